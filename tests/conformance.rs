//! Every file in `cases/` against every built-in solver.

use knightcheck::distance::Distance;
use knightcheck::distance_map::DistanceMap;
use knightcheck::moves::Moves;
use knightcheck::reach::Reach;
use knightcheck::safe_grid::SafeGrid;
use knightcheck::safe_squares::SafeSquares;
use knightcheck::{Corpus, Problem, Suite};
use std::process::ExitCode;

fn corpus<P: Problem>() -> Corpus<P> {
    Corpus::load([concat!(env!("CARGO_MANIFEST_DIR"), "/cases")])
        .unwrap_or_else(|error| panic!("broken corpus: {error}"))
}

fn main() -> ExitCode {
    Suite::new()
        .test_built_ins(&corpus::<SafeSquares>())
        .test_built_ins(&corpus::<SafeGrid>())
        .test_built_ins(&corpus::<Distance>())
        .test_built_ins(&corpus::<DistanceMap>())
        .test_built_ins(&corpus::<Reach>())
        .test_built_ins(&corpus::<Moves>())
        .run()
}
