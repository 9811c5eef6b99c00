//! What the harness needs to know about a problem, in a trait for each job.
//!
//! Only [`Problem`] is exported. No other crate can name its supertraits, which seals it.

use super::random::Rng;
use super::route::Route;
use super::{Case, Diagnosis, Outcome, Probe, Property, Reference, Scope, Solver};
use crate::picture::Drawing;
use crate::text::json;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

/// A kind of question: what an input and an answer are. Only this crate implements it.
///
/// ```
/// use knightcheck::Problem;
/// use knightcheck::safe_squares::SafeSquares;
///
/// assert_eq!(SafeSquares::NAME, "safe-squares");
/// assert!(SafeSquares::solvers().iter().any(|solver| solver.name() == "naive"));
/// ```
pub trait Problem:
    Generate<Self> + Explain<Self> + Catalogue<Self> + Copy + Debug + Eq + Send + Sync + 'static
{
    /// The name on the command line and in case files.
    const NAME: &'static str;

    /// A question.
    type Input: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + Sync;

    /// An answer, right or wrong.
    type Answer: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + Sync;

    /// The built-in solvers, including those that this CPU cannot run.
    fn solvers() -> Vec<Box<dyn Solver<Self>>>;

    /// The solvers that answer generated inputs, the first choice first. There are at least two.
    #[doc(hidden)]
    const REFERENCES: &'static [&'static Reference<Self>];

    /// The right answers, if `scope` has a source of its own for them.
    #[doc(hidden)]
    fn answers_in(_: &Scope, _: &[Self::Input]) -> Option<Vec<Outcome<Self::Answer>>> {
        None
    }

    /// What the solver should have said, or `None` if `actual` is right.
    #[doc(hidden)]
    #[inline]
    fn correction(_: &Self::Input, expected: &Self::Answer, actual: &Self::Answer) -> Option<Self::Answer> {
        (expected != actual).then(|| expected.clone())
    }
}

/// How a problem's inputs are made, narrowed and shrunk.
pub trait Generate<P: Problem> {
    /// The most generated inputs to hold at once for each job.
    const BATCH_LIMIT: usize;

    /// The properties by which a scope can narrow it.
    const PROPERTIES: &'static [Property];

    /// A random input that `scope` admits.
    fn generate(rng: &mut impl Rng, scope: &Scope) -> P::Input;

    /// Whether `input` lies in `scope`.
    fn admits(scope: &Scope, input: &P::Input) -> bool;

    /// Inputs a step smaller, the boldest step first.
    fn smaller(input: &P::Input) -> Vec<P::Input>;

    /// A measure that every step of `smaller` lowers.
    fn size(input: &P::Input) -> u128;
}

/// How a problem's failures are shown and diagnosed.
pub trait Explain<P: Problem> {
    /// An answer in a few words.
    fn describe(answer: &P::Answer) -> String;

    /// How a wrong answer differs from the right one, in a few words.
    fn contrast(expected: &P::Answer, actual: &P::Answer) -> String {
        format!("expected {}, got {}", Self::describe(expected), Self::describe(actual))
    }

    /// The squares of an answer that is a mask, by name.
    fn name_squares(_answer: &P::Answer) -> Option<String> {
        None
    }

    /// How large an input is, in a few words.
    fn magnitude(input: &P::Input) -> String;

    /// An input, on one line.
    fn brief(input: &P::Input, expected: &P::Answer) -> String {
        Self::draw(input, expected, None).lines().next().unwrap_or_default().to_owned()
    }

    /// A picture of a failure.
    fn draw(input: &P::Input, expected: &P::Answer, actual: Option<&P::Answer>) -> Drawing;

    /// A picture of a wrong route beside a right one, if an answer can be a route.
    fn draw_route(_input: &P::Input, _wrong: &Route) -> Option<Drawing> {
        None
    }

    /// Probes a solver that failed on `failing`, and says what is wrong with it.
    fn diagnose(prober: &dyn Probe<P>, failing: &[P::Input]) -> Option<Diagnosis>;
}

/// How a problem's cases are named, ordered and read.
pub trait Catalogue<P: Problem> {
    /// The groups of cases to run first.
    const STRONGEST_GROUPS: &'static [&'static str];

    /// Refuses an expected answer that no input of this shape can have.
    fn validate(input: &P::Input, expected: &P::Answer) -> Result<(), String>;

    /// A name for a saved case, the same for the same input.
    fn case_name(input: &P::Input) -> String {
        format!("{:016x}", fingerprint(&json(input)))
    }

    /// An input in any of the problem's formats, as it stands in a pasted case. `scope` says what that leaves out.
    fn read_input(text: &str, scope: &Scope) -> Result<P::Input, String>;

    /// Writes an input as JSON, in a form that [`read_input`](Self::read_input) reads back.
    fn write_input(input: &P::Input, _scope: &Scope) -> String {
        json(input)
    }

    /// Other ways in which people write an input on one line. They come in the same order for every input.
    fn other_spellings(_input: &P::Input) -> Vec<String> {
        Vec::new()
    }

    /// Reads the answer of a pasted case.
    fn read_answer(text: &str) -> Result<P::Answer, String>;

    /// The cases to use in place of the built-in ones, if `scope` needs cases of its own, as a variant does.
    fn made_for(_scope: &Scope) -> Option<Vec<Case<P>>> {
        None
    }

    /// A named piece for which all of `cases` would have the right answers.
    fn other_piece(_cases: &[Case<P>]) -> Option<&'static str> {
        None
    }
}

/// FNV-1a, because the standard hasher may change between releases of Rust.
pub fn fingerprint(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
