//! What the harness needs to know about a problem.

use crate::dice::Dice;
use crate::harness::probe::Prober;
use crate::scope::{Scope, Trait};
use crate::{Case, Diagnosis, Error, Solver};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

/// Keeps [`Problem`] inside the crate, so that it can gain methods.
pub trait Sealed {}

/// A kind of question: what an input and an answer are. Only this crate implements it.
///
/// ```
/// use knightcheck::Problem;
/// use knightcheck::safe_squares::SafeSquares;
///
/// assert_eq!(SafeSquares::NAME, "safe-squares");
/// assert!(SafeSquares::solvers().iter().any(|solver| solver.name() == "naive"));
/// ```
pub trait Problem: Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The name on the command line and in case files.
    const NAME: &'static str;

    /// A question.
    type Input: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + Sync;

    /// An answer, right or wrong.
    type Answer: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + Sync;

    /// The built-in solvers, including those that this CPU cannot run.
    fn solvers() -> Vec<Box<dyn Solver<Self>>>;

    /// The built-in solvers that judge generated inputs, the first choice first.
    #[doc(hidden)]
    const JUDGES: &'static [&'static str];

    /// The groups of cases to run first.
    #[doc(hidden)]
    const STRONGEST_GROUPS: &'static [&'static str];

    /// The most generated inputs to hold at once for each job.
    #[doc(hidden)]
    const BATCH_LIMIT: usize;

    /// The traits by which a scope can narrow it.
    #[doc(hidden)]
    const TRAITS: &'static [Trait];

    /// A random input that `scope` admits.
    #[doc(hidden)]
    fn generate(dice: &mut impl Dice, scope: &Scope) -> Self::Input;

    /// Whether `input` lies in `scope`.
    #[doc(hidden)]
    fn admits(scope: &Scope, input: &Self::Input) -> bool;

    /// Inputs a step smaller, the boldest step first.
    #[doc(hidden)]
    fn smaller(input: &Self::Input) -> Vec<Self::Input>;

    /// A measure that every step of `smaller` lowers.
    #[doc(hidden)]
    fn size(input: &Self::Input) -> u128;

    /// What the solver should have said, or `None` if `actual` is right.
    #[doc(hidden)]
    #[inline]
    fn correction(_: &Self::Input, expected: &Self::Answer, actual: &Self::Answer) -> Option<Self::Answer> {
        (expected != actual).then(|| expected.clone())
    }

    /// Refuses an expected answer that no input of this shape can have.
    #[doc(hidden)]
    fn validate(input: &Self::Input, expected: &Self::Answer) -> Result<(), String>;

    /// An answer in a few words.
    #[doc(hidden)]
    fn describe(answer: &Self::Answer) -> String;

    /// How a wrong answer differs from the right one, in a few words.
    #[doc(hidden)]
    fn contrast(expected: &Self::Answer, actual: &Self::Answer) -> String {
        format!("expected {}, got {}", Self::describe(expected), Self::describe(actual))
    }

    /// A picture of a failure, in lines that each end with a newline.
    #[doc(hidden)]
    fn draw(input: &Self::Input, expected: &Self::Answer, actual: Option<&Self::Answer>) -> String;

    /// Probes a solver that failed on `failing`, and says what is wrong with it.
    #[doc(hidden)]
    fn diagnose(prober: &Prober<'_, Self>, failing: &[Self::Input]) -> Option<Diagnosis>;

    /// A name for a saved case, the same for the same input.
    #[doc(hidden)]
    fn case_name(input: &Self::Input) -> String {
        // FNV-1a, because the standard hasher may change between releases of Rust.
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("{:016x}", crate::text::json(input).bytes().fold(0xcbf2_9ce4_8422_2325, step))
    }

    /// Reads `[input, answer]` pairs, for a problem whose cases are passed around in that form.
    #[doc(hidden)]
    fn read_pasted(_text: &str) -> Result<Vec<Case<Self>>, Error> {
        Err(Error::new(format!("a {} case file is a JSON object, not a list", Self::NAME)))
    }
}
