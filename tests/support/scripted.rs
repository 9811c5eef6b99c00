//! A solver that says whatever a closure says.

// Each test target uses its own part of this.
#![allow(dead_code)]

use knightcheck::safe_squares::{Answer, Board, SafeSquares, count};
use knightcheck::{Corpus, Outcome, Report, Solver, check};

pub struct Scripted<F>(pub F);

impl<F: Fn(&[Board]) -> Vec<Outcome<Answer>> + Send + Sync> Solver<SafeSquares> for Scripted<F> {
    fn name(&self) -> &str {
        "scripted"
    }

    fn solve(&self, boards: &[Board]) -> Vec<Outcome<Answer>> {
        self.0(boards)
    }
}

pub fn right(board: &Board) -> Outcome<Answer> {
    Outcome::Answer(Answer::Count(count(board.0).into()))
}

pub fn checked(solver: &dyn Solver<SafeSquares>) -> Report<SafeSquares> {
    check(solver, &Corpus::built_in())
}
