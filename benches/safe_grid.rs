//! The bit-parallel solver against the naive one, on the fuzzer's boards.

mod timing;

use knightcheck::Problem;
use knightcheck::internal::{Generate, Scope, seeded};
use knightcheck::safe_grid::{Board, SafeGrid};
use std::hint::black_box;
use timing::{contender, race};

fn main() {
    for (piece, side) in [("knight", 16), ("camel", 16), ("knight", 32)] {
        let scope = Scope::of_variant(piece.parse().expect("it is named"), [side; 2]);
        let boards: Vec<Board> =
            (0..256).map(|run| SafeGrid::generate(&mut seeded(0, run), &scope)).collect();
        let solvers = SafeGrid::solvers();
        let contenders =
            solvers.iter().rev().map(|solver| contender(solver.name(), || solver.solve(black_box(&boards))));
        race(&format!("{piece} on {side}x{side}, time a board"), boards.len(), contenders.collect());
    }
}
