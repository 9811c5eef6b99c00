//! One-line checks for a `#[test]` or a fuzz target.

use super::ask::{Settings, ask_all};
use super::check::check_with;
use super::fuzz::found_case;
use super::investigate::{Asked, investigate};
use super::reference::References;
use super::report::{Failure, Report};
use super::verdict::Verdict;
use crate::corpus::Corpus;
use crate::model::{Problem, Scope, Solver, one_by_one};
use crate::piece::{Piece, bits, square_of};
use crate::problems::safe_grid::{Answer, Board, SafeGrid};
use crate::text;

/// Runs the built-in corpus against `solver`.
///
/// ```
/// use knightcheck::safe_squares;
///
/// knightcheck::assert_conforms(&safe_squares::solver("mine", safe_squares::count));
/// ```
///
/// # Panics
/// With the smallest failure and a diagnosis, if a case fails. Also if no case passes.
#[track_caller]
pub fn assert_conforms<P: Problem>(solver: &dyn Solver<P>) {
    let report = super::check::check(solver, &Corpus::built_in());
    assert!(report.is_ok(), "\n{report}");
}

/// Checks all 64 entries of an engine's table of attacks, in which 0 is a1. `piece` is a name such as "king", "pawn"
/// (which is white's) or "black-pawn", or any other notation of a [`Piece`].
///
/// ```
/// let (not_a, not_h) = (!0x0101_0101_0101_0101_u64, !0x8080_8080_8080_8080_u64);
/// knightcheck::assert_attacks("pawn", |square| (1 << square & not_a) << 7 | (1 << square & not_h) << 9);
/// ```
///
/// # Panics
/// With the smallest failure and a diagnosis, if an entry is wrong. Also if there is no such piece.
#[track_caller]
pub fn assert_attacks(piece: &str, attacks: impl Fn(u8) -> u64 + Send + Sync) {
    let scope = Scope::of_variant(piece.parse::<Piece>().unwrap_or_else(|error| panic!("{error}")), [8, 8]);
    let solver = one_by_one(piece.to_owned(), |board: &Board| {
        let mask = board.squares().fold(0, |mask, from| mask | attacks((8 * from.y + from.x) as u8));
        Some(Answer::Attacks(bits(mask).map(square_of).collect()))
    });
    let corpus = Corpus::<SafeGrid>::built_in_for(&scope);
    let report =
        check_with(&solver, corpus.cases(), &Default::default(), &Settings { scope, ..Settings::default() });
    assert!(report.is_ok(), "\n{report}");
}

/// Compares `solver` with the built-in solvers on `inputs`, given as one batch.
///
/// ```
/// use knightcheck::safe_squares::{self, Board};
///
/// knightcheck::assert_agrees(&safe_squares::solver("mine", safe_squares::count), &[Board(0x42)]);
/// ```
///
/// # Panics
/// If they disagree, with the shrunk input as a case ready to paste into a case file.
#[track_caller]
pub fn assert_agrees<P: Problem>(solver: &dyn Solver<P>, inputs: &[P::Input]) {
    if solver.unavailable().is_some() {
        return;
    }
    let observations: Vec<Asked<P>> = inputs.iter().cloned().zip(ask_all(solver, inputs)).collect();
    let failures: Vec<Failure<P>> = (observations.iter().zip(References::of(solver).answers(inputs)))
        .filter_map(|((input, outcome), right)| Verdict::of(input, right.answer()?, outcome).failure())
        .collect();
    if !failures.is_empty() {
        let mut report = Report { failed: failures.len() as u64, failures, ..Report::new(solver) };
        investigate(solver, &observations, &Settings::default(), &mut report);
        let report = report.concluded(solver);
        let case = found_case(&report).map(|case| text::json(&case)).unwrap_or_default();
        panic!("\n{report}\nAs a case for cases/{}/:\n{case}\n", P::NAME);
    }
}
