//! What a run found, and the ways to write it down.

pub mod json;
#[cfg(feature = "cli")]
pub mod junit;
pub mod text;

use crate::{Diagnosis, FailureKind, Problem, Solver};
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
    pub(crate) description: String,
    /// How many inputs it got right.
    pub passed: u64,
    /// How many it failed.
    pub failed: u64,
    /// How many it declined or was not given.
    pub skipped: u64,
    /// Why cases were not run.
    pub(crate) note: Option<String>,
    pub(crate) groups: Vec<GroupTally>,
    /// Every failure, in the order of the cases.
    pub failures: Vec<Failure<P>>,
    /// A failure, shrunk as far as it goes. Its `case` is empty.
    pub smallest: Option<Failure<P>>,
    /// Whether shrinking `smallest` ran to its end.
    #[serde(skip)]
    pub(crate) minimal: bool,
    /// What is wrong with the solver, where that could be worked out.
    pub diagnosis: Option<Diagnosis>,
    pub(crate) known_failures: Vec<String>,
    pub(crate) unexpected_passes: Vec<String>,
    #[serde(skip)]
    pub(crate) passed_cases: Vec<String>,
    #[serde(skip)]
    pub(crate) skipped_cases: Vec<String>,
}

impl<P: Problem> Report<P> {
    /// Call it after the run: a solver may learn part of its description as it answers.
    pub(crate) fn new(solver: &dyn Solver<P>) -> Self {
        Self {
            name: solver.name().to_owned(),
            description: solver.description(),
            passed: 0,
            failed: 0,
            skipped: 0,
            note: solver.unavailable(),
            groups: Vec::new(),
            failures: Vec::new(),
            smallest: None,
            minimal: false,
            diagnosis: None,
            known_failures: Vec::new(),
            unexpected_passes: Vec::new(),
            passed_cases: Vec::new(),
            skipped_cases: Vec::new(),
        }
    }

    /// Whether something ran and nothing failed.
    pub fn is_ok(&self) -> bool {
        Status::of(std::slice::from_ref(self)) == Status::Passed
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
}

/// The counts for one group of cases.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct GroupTally {
    pub name: String,
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
}

/// The verdict on a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Something ran, and all is well.
    Passed,
    /// A solver is wrong, or a known failure now passes.
    Failed,
    /// Everything was skipped.
    NothingRan,
}

impl Status {
    /// The verdict on `reports` together.
    pub fn of<P: Problem>(reports: &[Report<P>]) -> Self {
        if reports.iter().any(|report| report.failed > 0 || !report.unexpected_passes.is_empty()) {
            Self::Failed
        } else if reports.iter().any(|report| report.passed > 0 || !report.known_failures.is_empty()) {
            Self::Passed
        } else {
            Self::NothingRan
        }
    }
}

/// The passed, failed and skipped counts of `reports` together.
fn totals<P: Problem>(reports: &[Report<P>]) -> [u64; 3] {
    reports.iter().fold([0; 3], |[passed, failed, skipped], report| {
        [passed + report.passed, failed + report.failed, skipped + report.skipped]
    })
}
