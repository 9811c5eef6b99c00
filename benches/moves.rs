//! The knight's moves against cozy-chess's, and the time that an engine or a script takes to get its verdict.

mod timing;

use cozy_chess::{Board, Color, Square, get_knight_moves};
use knightcheck::Corpus;
use knightcheck::moves::{Moves, Position, targets};
use std::hint::black_box;
use std::process::Command;
use timing::{contender, race};

fn main() {
    let positions: Vec<Position> =
        Corpus::<Moves>::built_in().cases().iter().map(|it| it.input.clone()).collect();
    let of_position = |it: &Position| {
        let board: Board = it.fen().parse().expect("the corpus is legal");
        (Square::index(it.square().into()), board.side_to_move(), board)
    };
    let boards: Vec<(Square, Color, Board)> = positions.iter().map(of_position).collect();
    let by_table =
        |(square, side, board): &(Square, Color, Board)| (get_knight_moves(*square) & !board.colors(*side)).0;
    let by_generator = |(square, _, board): &(Square, Color, Board)| {
        let mut mask = 0;
        board.generate_moves_for(square.bitboard(), |moves| {
            mask |= moves.to.0;
            false
        });
        mask
    };
    assert!(
        positions
            .iter()
            .zip(&boards)
            .all(|(it, board)| [by_table(board), by_generator(board)] == [targets(it); 2])
    );
    let contenders = vec![
        contender("moves::targets", || black_box(&positions).iter().map(targets).fold(0, u64::wrapping_add)),
        contender("cozy-chess, its table less its own side", || {
            black_box(&boards).iter().map(by_table).fold(0, u64::wrapping_add)
        }),
        contender("cozy-chess, generate_moves_for", || {
            black_box(&boards).iter().map(by_generator).fold(0, u64::wrapping_add)
        }),
    ];
    race("the corpus of moves, time a position", positions.len(), contenders);

    let lines = [
        "moves --uci -- stockfish",
        "moves --uci -- fairy-stockfish",
        "moves --uci -- python3 examples/game/engine.py",
        "examples/game/rules.py",
        "examples/game/knight_adapter.py",
    ];
    let check = |line: &str| {
        let output =
            Command::new(env!("CARGO_BIN_EXE_knightcheck")).arg("check").args(line.split(' ')).output();
        output.expect("knightcheck starts").status.code()
    };
    // One that is not installed gets no verdict, and is left out.
    let installed = lines.into_iter().filter(|line| check(line) != Some(2));
    race("a whole check of moves", 1, installed.map(|line| contender(line, move || check(line))).collect());
}
