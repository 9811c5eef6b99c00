//! Every solver and back end gives the same count.
#![no_main]

use knightcheck::safe_squares::{Board, SafeSquares};
use knightcheck::{Problem, Solver};
use std::sync::LazyLock;

static SOLVERS: LazyLock<Vec<Box<dyn Solver<SafeSquares>>>> = LazyLock::new(|| {
    SafeSquares::solvers().into_iter().filter(|solver| solver.unavailable().is_none()).collect()
});

libfuzzer_sys::fuzz_target!(|board: Board| {
    let first = SOLVERS[0].solve(&[board]);
    // Only a disagreement pays for a judge, shrinking and a diagnosis.
    if SOLVERS[1..].iter().any(|solver| solver.solve(&[board]) != first) {
        SOLVERS.iter().for_each(|solver| knightcheck::assert_agrees(solver.as_ref(), &[board]));
    }
});
