//! Compares two functions of one input, for a question that has no built-in solver.

use super::panics::quietly;
use crate::model::{Problem, Scope, random};
use crate::text::json;
use std::fmt::{self, Debug};

/// How many inputs [`assert_same`] tries.
const RUNS: u64 = 10_000;

/// The smallest input that was found on which two functions differ. It prints as a short report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference<P: Problem, A> {
    /// The input.
    pub input: P::Input,
    /// The reference's answer.
    pub expected: A,
    /// The solver's answer, or the message with which it panicked.
    pub actual: Result<A, String>,
}

/// Compares `solver` with `reference` on so many generated inputs of the problem `P`, the same ones for the same
/// `seed`, and shrinks the first on which they differ. They may answer any question about such an input.
///
/// ```
/// use knightcheck::safe_squares::{Board, SafeSquares};
///
/// let knights = |board: &Board| board.0.count_ones();
/// let in_the_lower_half = |board: &Board| (board.0 as u32).count_ones();
/// let difference = knightcheck::find_difference::<SafeSquares, _>(knights, in_the_lower_half, 7, 1000).unwrap();
/// assert_eq!((difference.input.0.count_ones(), difference.expected, difference.actual), (1, 1, Ok(0)));
/// ```
///
/// # Panics
/// If `reference` does.
pub fn find_difference<P: Problem, A: PartialEq>(
    reference: impl Fn(&P::Input) -> A,
    solver: impl Fn(&P::Input) -> A,
    seed: u64,
    runs: u64,
) -> Option<Difference<P, A>> {
    let difference = |input: P::Input| {
        let (expected, actual) = (
            reference(&input),
            quietly::<P, _>("the solver", std::slice::from_ref(&input), || solver(&input)),
        );
        (actual.as_ref() != Ok(&expected)).then_some(Difference { input, expected, actual })
    };
    let scope = Scope::default();
    let mut found =
        (0..runs).find_map(|run| difference(P::generate(&mut random::in_turn(seed, run), &scope)))?;
    while let Some(smaller) = P::smaller(&found.input).into_iter().find_map(difference) {
        found = smaller;
    }
    Some(found)
}

/// [`find_difference`] on 10,000 inputs, for a `#[test]`.
///
/// ```
/// use knightcheck::safe_squares::{Board, SafeSquares};
///
/// let one_by_one = |board: &Board| (0..64).filter(|bit| board.0 >> bit & 1 == 1).count();
/// knightcheck::assert_same::<SafeSquares, _>(one_by_one, |board| board.0.count_ones() as usize);
/// ```
///
/// # Panics
/// With the smallest input on which the two differ.
#[track_caller]
pub fn assert_same<P: Problem, A: PartialEq + Debug>(
    reference: impl Fn(&P::Input) -> A,
    solver: impl Fn(&P::Input) -> A,
) {
    if let Some(difference) = find_difference::<P, A>(reference, solver, 0, RUNS) {
        panic!("\n{difference}");
    }
}

impl<P: Problem, A: Debug> fmt::Display for Difference<P, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Smallest input on which they differ:\n{}", json(&self.input))?;
        match &self.actual {
            Ok(actual) => writeln!(f, "expected {:?}, got {actual:?}", self.expected),
            Err(message) => writeln!(f, "expected {:?}, but it {message}", self.expected),
        }
    }
}
