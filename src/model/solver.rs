//! What a solver is, and what it can say.

use super::route::Route;
use super::{Problem, Reference};
use serde::Serialize;
use std::fmt;

/// Something that answers a [`Problem`].
///
/// Each problem has a `solver` function that wraps a plain function, such as
/// [`safe_squares::solver`](crate::safe_squares::solver). Implement the trait yourself for more control:
///
/// ```
/// use knightcheck::safe_squares::{self, Answer, Board, SafeSquares};
/// use knightcheck::{Corpus, Outcome, Solver};
///
/// struct SparseOnly;
///
/// impl Solver<SafeSquares> for SparseOnly {
///     fn name(&self) -> &str {
///         "sparse-only"
///     }
///
///     fn solve(&self, boards: &[Board]) -> Vec<Outcome<Answer>> {
///         let answer = |board: &Board| match board.0.count_ones() {
///             0..=8 => Outcome::Answer(Answer::Count(safe_squares::count(board.0).into())),
///             _ => Outcome::Declined,
///         };
///         boards.iter().map(answer).collect()
///     }
/// }
///
/// let report = knightcheck::check(&SparseOnly, &Corpus::built_in());
/// assert!(report.is_ok() && report.skipped > 0);
/// ```
pub trait Solver<P: Problem>: Send + Sync {
    /// The name shown in reports and test names.
    fn name(&self) -> &str;

    /// One outcome for each input, in order. A panic fails the input that caused it.
    ///
    /// A solver may stop early, after at least one outcome. It is then asked for the rest.
    fn solve(&self, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>>;

    /// Why the solver cannot run here, such as a missing CPU feature. Its cases count as skipped.
    fn unavailable(&self) -> Option<String> {
        None
    }

    /// A few words shown beside the name.
    fn description(&self) -> String {
        String::new()
    }

    /// The most inputs to pass to the next call of [`solve`](Self::solve).
    fn batch_size(&self) -> usize {
        // A prime, so that a vector solver meets a tail in every batch.
        1021
    }

    /// The reference solver that this is, if any: none is checked against itself.
    #[doc(hidden)]
    fn as_reference(&self) -> Option<&Reference<P>> {
        None
    }

    /// Converts `expected` to the form in which this solver answers, such as a mask in place of a count.
    #[doc(hidden)]
    fn restate(&self, _input: &P::Input, expected: P::Answer) -> P::Answer {
        expected
    }

    /// The reason for the inputs that it declined.
    #[doc(hidden)]
    fn declines_because(&self) -> String {
        "the solver declines them".into()
    }

    /// Whether each call of `solve` begins with no state from the one before.
    #[doc(hidden)]
    fn starts_afresh(&self) -> bool {
        false
    }

    /// What it costs to ask `input`, in units of one square searched by a script. Budgets count these
    /// units and not seconds, so that a busy machine changes no report.
    #[doc(hidden)]
    fn cost(&self, _input: &P::Input) -> u64 {
        0
    }

    /// What it costs beyond that when an input gets no answer, as when a batch must be run again in parts.
    #[doc(hidden)]
    fn cost_of_trouble(&self) -> u64 {
        0
    }

    /// Shortens its time limit for each input. A probe that hangs reveals nothing, and so should cost little.
    #[doc(hidden)]
    fn hurry(&self) {}

    /// Whether it runs in other processes, where a failure may be the doing of a neighbour or of a shortcut.
    #[doc(hidden)]
    fn runs_apart(&self) -> bool {
        false
    }

    /// With `true`, has it do without shortcuts such as forks, until as many calls with `false` have come.
    #[doc(hidden)]
    fn take_care(&self, _begins: bool) {}

    /// The end of what it printed on standard error for `input`. If the failure `is_shown` to the user, it is
    /// worth running the solver again to get that.
    #[doc(hidden)]
    fn stderr_on(&self, _input: &P::Input, _is_shown: bool) -> String {
        String::new()
    }
}

/// Lets a pointer to a solver stand for it.
macro_rules! forward_solver {
    ($($pointer:ty),+) => {$(
        impl<P: Problem, S: Solver<P> + ?Sized> Solver<P> for $pointer {
            fn name(&self) -> &str {
                (**self).name()
            }

            fn solve(&self, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
                (**self).solve(inputs)
            }

            fn unavailable(&self) -> Option<String> {
                (**self).unavailable()
            }

            fn description(&self) -> String {
                (**self).description()
            }

            fn batch_size(&self) -> usize {
                (**self).batch_size()
            }

            fn as_reference(&self) -> Option<&Reference<P>> {
                (**self).as_reference()
            }

            fn restate(&self, input: &P::Input, expected: P::Answer) -> P::Answer {
                (**self).restate(input, expected)
            }

            fn declines_because(&self) -> String {
                (**self).declines_because()
            }

            fn starts_afresh(&self) -> bool {
                (**self).starts_afresh()
            }

            fn cost(&self, input: &P::Input) -> u64 {
                (**self).cost(input)
            }

            fn cost_of_trouble(&self) -> u64 {
                (**self).cost_of_trouble()
            }

            fn hurry(&self) {
                (**self).hurry()
            }

            fn runs_apart(&self) -> bool {
                (**self).runs_apart()
            }

            fn take_care(&self, begins: bool) {
                (**self).take_care(begins)
            }

            fn stderr_on(&self, input: &P::Input, is_shown: bool) -> String {
                (**self).stderr_on(input, is_shown)
            }
        }
    )+};
}
forward_solver!(&S, Box<S>);

/// What a solver said about one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<A> {
    /// An answer, right or wrong.
    Answer(A),
    /// The input is out of the solver's range. It counts as skipped, never as passed.
    Declined,
    /// No usable answer came.
    Failed(Box<Trouble>),
}

impl<A> Outcome<A> {
    /// A failure of the given kind, with a few words on what happened.
    ///
    /// ```
    /// use knightcheck::{FailureKind, Outcome};
    /// let outcome = Outcome::<u8>::failed(FailureKind::Timeout, "no reply in 5 s");
    /// assert_eq!(outcome.answer(), None);
    /// ```
    pub fn failed(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self::Failed(Box::new(Trouble::new(kind, detail.into(), String::new())))
    }

    /// Whether it is an answer or a route, right or wrong.
    pub(crate) fn is_readable(&self) -> bool {
        self.answer().is_some() || self.wrong_route().is_some()
    }

    /// The route that it gave, if that was wrong.
    pub(crate) fn wrong_route(&self) -> Option<&Route> {
        match self {
            Self::Failed(trouble) => trouble.route.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn is_late(&self) -> bool {
        matches!(self, Self::Failed(trouble) if trouble.kind == FailureKind::Timeout)
    }

    /// Whether it ran out of time by its own work. To wait for that again would show nothing new.
    pub(crate) fn is_late_by_itself(&self) -> bool {
        matches!(self, Self::Failed(trouble) if trouble.was_working)
    }

    /// The answer, if there is one.
    pub fn answer(&self) -> Option<&A> {
        match self {
            Self::Answer(answer) => Some(answer),
            _ => None,
        }
    }
}

/// Why no usable answer came. Made by [`Outcome::failed`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trouble {
    /// The kind of failure.
    pub kind: FailureKind,
    /// What happened.
    pub detail: String,
    /// The end of a program's standard error.
    pub stderr: String,
    /// The route that it gave, where that is what was wrong.
    pub(crate) route: Option<Route>,
    /// Whether a timeout came while the solver was computing, so that nothing else can have held it up.
    pub(crate) was_working: bool,
}

impl Trouble {
    pub(crate) fn new(kind: FailureKind, detail: String, stderr: String) -> Self {
        Self { kind, detail, stderr, route: None, was_working: false }
    }
}

/// How a solver failed a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FailureKind {
    /// It gave an answer, but not the right one.
    WrongAnswer,
    /// Its output was missing, too long, or not an answer.
    BadOutput,
    /// It panicked, raised an error or did not end cleanly.
    Crash,
    /// It took too long.
    Timeout,
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
