//! What a run found, and the ways to write it down.

#[cfg(feature = "cli")]
mod brief;
#[cfg(feature = "cli")]
pub mod csv;
#[cfg(feature = "cli")]
pub mod feedback;
#[cfg(feature = "cli")]
pub mod html;
pub mod json;
#[cfg(feature = "cli")]
pub mod junit;
#[cfg(feature = "cli")]
pub mod markdown;
#[cfg(feature = "cli")]
pub mod ranking;
mod suggestion;
pub mod text;
#[cfg(feature = "cli")]
pub mod timing;
mod view;

#[cfg(feature = "cli")]
pub use suggestion::Change;
pub use suggestion::Suggestion;
pub use view::{AnyReport, Status};

use crate::model::route::Route;
use crate::model::{Case, Diagnosis, FailureKind, Problem, Solver};
use crate::picture::{Coordinates, Drawing};
use serde::Serialize;

/// How one solver did in [`check`](crate::check) or [`fuzz`](crate::fuzz). It prints as the text
/// report, and serialises as an entry of `solvers` in the JSON report.
///
/// ```
/// use knightcheck::{Corpus, safe_squares};
///
/// let report = knightcheck::check(&safe_squares::solver("always-0", |_| 0), &Corpus::built_in());
/// assert_eq!(report.failed, report.failures.len() as u64);
/// assert!(report.to_string().contains("expected 64, got 0"));
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Report<P: Problem> {
    /// The solver's name.
    pub name: String,
    /// How many inputs it got right.
    pub passed: u64,
    /// How many it failed.
    pub failed: u64,
    /// How many it declined or was not given.
    pub skipped: u64,
    /// Every failure, in the order of the cases.
    pub failures: Vec<Failure<P>>,
    /// A failure, shrunk as far as it goes. Its `case` is empty.
    pub smallest: Option<Failure<P>>,
    /// What is wrong with the solver, where that could be worked out.
    pub diagnosis: Option<Diagnosis>,
    #[serde(flatten)]
    pub(crate) details: Details,
}

/// What a report on several solvers says beside their own reports.
#[cfg(feature = "cli")]
#[derive(Clone, Debug, Default)]
pub struct Overview {
    /// That of the random inputs, if there were any.
    pub seed: Option<u64>,
    /// What the right solvers are in order of. `None` if they stand as the user named them.
    pub ranked_by: Option<ranking::Measure>,
    /// Whether it is of a comparison, whose text has only a line or two for each solver.
    pub is_comparison: bool,
    /// Whether a text report holds everything.
    pub is_verbose: bool,
    /// Sentences on what was left out.
    pub notes: Vec<String>,
}

/// The code of a solver.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub text: String,
    /// How many lines of its file come before it, as in a post.
    pub lines_before: usize,
    /// Whether it only stands beside the answer of a post, as an ungolfed version does. It then gets no rank.
    pub is_aside: bool,
    /// The name and the text of each file beside it that a program uses.
    pub neighbours: Vec<(String, String)>,
}

/// How a solver answers that gives attacked squares, and not the number of safe ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attacks {
    pub takes_one_square: bool,
    pub lists_squares: bool,
}

/// The verdict on one solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SolverVerdict {
    Right,
    Wrong,
    /// No answer that came was wrong, but some did not come within the limits.
    TooSlow,
    /// It does not build or load, or no way to call it was found.
    NotUnderstood,
}

/// The part of a report that is the same for every problem, and no part of the Rust API.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Details {
    /// `None` if nothing ran.
    pub verdict: Option<SolverVerdict>,
    /// With `--score`, the share of inputs that it passed, where each group weighs the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The size of its code.
    pub bytes: Option<usize>,
    /// The function that was checked. It is `None` for a whole program.
    pub entry: Option<String>,
    /// The problem, judge or reference that it was checked for.
    pub task: Option<String>,
    /// The piece and the board of that task, unless it is the usual one.
    #[serde(skip)]
    pub variant: Option<String>,
    /// The online judge that it was written for.
    pub judge: Option<String>,
    /// The failure that is shown, as the solver's stdin or call.
    pub as_given: Option<String>,
    /// Lines of the user's file at which the fault is or shows itself, the likeliest first.
    pub lines: Vec<usize>,
    /// With `--suggest`, a unified diff that makes it right.
    pub patch: Option<String>,
    /// The same change for people, with what it passed.
    #[serde(skip)]
    pub suggestion: Option<Suggestion>,
    /// What a judge's program printed beside what it should have, in lines.
    #[serde(skip)]
    pub outputs: String,
    /// For a judge's solver, the processor time of its slowest run, and its peak memory.
    pub slowest_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// Whether every input that it can be given was run.
    pub exhaustive: bool,
    /// What those inputs are, as in "64 squares".
    #[serde(skip)]
    pub domain: String,
    /// In a comparison, the time of a right solver.
    #[cfg(feature = "cli")]
    #[serde(flatten)]
    pub timing: Option<timing::Timing>,
    /// Why a right solver in a comparison has no time, if it was tried.
    #[serde(skip)]
    pub why_untimed: Option<&'static str>,
    /// Its source.
    #[serde(skip)]
    pub code: Listing,
    /// It is set if the solver gives attacked squares, and so does only a part of the work.
    #[serde(skip)]
    pub attacks: Option<Attacks>,
    /// The command to paste next: the one that ends a refusal, or the one that looks for a fix.
    #[serde(skip)]
    pub command: Option<String>,
    /// Sentences for the user, after the verdict.
    pub advice: Vec<String>,
    /// Options that made no difference.
    #[serde(skip)]
    pub warnings: Vec<String>,
    pub description: String,
    /// Why cases were not run.
    pub note: Option<String>,
    pub groups: Vec<GroupTally>,
    pub known_failures: Vec<String>,
    pub unexpected_passes: Vec<String>,
    /// Whether the solver cannot run on this machine at all.
    #[serde(skip)]
    pub is_unavailable: bool,
    /// Whether shrinking ran to its end.
    #[serde(skip)]
    pub is_minimal: bool,
    #[serde(skip)]
    pub passed_cases: Vec<String>,
    #[serde(skip)]
    pub skipped_cases: Vec<String>,
}

impl<P: Problem> Report<P> {
    pub(crate) fn new(solver: &dyn Solver<P>) -> Self {
        let note = solver.unavailable();
        let details = Details {
            description: solver.description(),
            task: Some(P::NAME.into()),
            is_unavailable: note.is_some(),
            note,
            ..Details::default()
        };
        Self::blank(solver.name(), details)
    }

    /// A report in which nothing ran.
    pub(crate) fn blank(name: &str, details: Details) -> Self {
        let (failures, smallest, diagnosis) = Default::default();
        Self {
            name: name.to_owned(),
            passed: 0,
            failed: 0,
            skipped: 0,
            failures,
            smallest,
            diagnosis,
            details,
        }
    }

    /// Gives the verdict, and puts the failures in the solver's own terms.
    pub(crate) fn concluded(mut self, solver: &dyn Solver<P>) -> Self {
        self.failures.iter_mut().chain(&mut self.smallest).for_each(|failure| failure.restate(solver));
        for (at, failure) in self.smallest.iter_mut().chain(&mut self.failures).enumerate() {
            if failure.actual.is_some() {
                failure.stderr = solver.stderr_on(&failure.input, at < 2);
            }
        }
        self.details.verdict = match &self.failures[..] {
            [] => (self.passed > 0).then_some(SolverVerdict::Right),
            failures if failures.iter().all(|failure| failure.kind == FailureKind::Timeout) => {
                Some(SolverVerdict::TooSlow)
            }
            _ => Some(SolverVerdict::Wrong),
        };
        self
    }

    /// Whether something ran and nothing failed.
    pub fn is_ok(&self) -> bool {
        Status::of(&[self]) == Status::Passed
    }
}

/// One input that a solver failed. It prints as a picture with the expected and actual answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Failure<P: Problem> {
    /// The id of the case.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub case: String,
    /// How it failed.
    pub kind: FailureKind,
    /// The question.
    pub input: P::Input,
    /// The right answer.
    pub expected: P::Answer,
    /// The solver's answer, if it gave one.
    pub actual: Option<P::Answer>,
    /// What happened, where the answers do not say. It may be empty.
    pub detail: String,
    /// The end of a program's standard error.
    pub stderr: String,
    /// The route that it gave, where that is what was wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) route: Option<Route>,
    /// The cases that must come before it, in the same batch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) earlier: Vec<Case<P>>,
    /// In place of the problem's own picture.
    #[serde(skip)]
    pub(crate) picture: Option<Drawing>,
    /// The first line of its own part of that picture, which may begin with the earlier cases.
    #[serde(skip)]
    pub(crate) headline: Option<String>,
    /// What its judge writes in place of -1.
    #[serde(skip)]
    pub(crate) words_for_no_route: Option<String>,
    /// How the solver writes a square of this input, if not as chess does.
    #[serde(skip)]
    pub(crate) coordinates: Option<Coordinates>,
}

impl<P: Problem> Failure<P> {
    /// Where no answer came, names the one wanted in the form that `solver` gives.
    pub(crate) fn restate(&mut self, solver: &dyn Solver<P>) {
        if self.actual.is_none() {
            self.expected = solver.restate(&self.input, self.expected.clone());
        }
    }
}

/// The counts for one group of cases.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GroupTally {
    pub name: String,
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
}
