//! The bridge to `cargo test`: a named test for each solver and case.

use super::ask::{Settings, ask_all};
use super::check::{blame_wrong_case, check_with};
use super::reference::References;
use super::report::AnyReport;
use super::verdict::Verdict;
use crate::corpus::{Corpus, KnownFailures};
use crate::model::{Outcome, Problem, Solver};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::fmt;
use std::ops::Range;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

/// The `main` of a test target with `harness = false`. Tests are named `<solver>::<case id>`.
///
/// ```no_run
/// use knightcheck::{Corpus, Suite, safe_squares};
///
/// fn main() -> std::process::ExitCode {
///     let mine = safe_squares::solver("mine", safe_squares::count);
///     Suite::new().test(mine, &Corpus::built_in()).run()
/// }
/// ```
#[derive(Default)]
#[must_use = "nothing is tested until `run`"]
pub struct Suite {
    trials: Vec<Trial>,
}

impl fmt::Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Suite").field("tests", &self.trials.len()).finish()
    }
}

impl Suite {
    /// A suite with no tests.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the tests of `solver` on `corpus`.
    pub fn test<P: Problem>(self, solver: impl Solver<P> + 'static, corpus: &Corpus<P>) -> Self {
        self.test_boxed(Box::new(solver), Arc::new(corpus.clone()))
    }

    /// Adds the tests of every built-in solver on `corpus`.
    pub fn test_built_ins<P: Problem>(self, corpus: &Corpus<P>) -> Self {
        let corpus = Arc::new(corpus.clone());
        P::solvers().into_iter().fold(self, |suite, solver| suite.test_boxed(solver, Arc::clone(&corpus)))
    }

    /// Runs the tests that the command line selects, and prints their results.
    pub fn run(mut self) -> ExitCode {
        let (options, filters) = options_and_filters(std::env::args());
        let arguments = Arguments::from_iter(options);
        let selects = |trial: &Trial, filter: &String| {
            if arguments.exact { trial.name() == filter } else { trial.name().contains(filter) }
        };
        self.trials.retain(|trial| filters.is_empty() || filters.iter().any(|filter| selects(trial, filter)));
        libtest_mimic::run(&arguments, self.trials).exit_code()
    }

    fn test_boxed<P: Problem>(mut self, solver: Box<dyn Solver<P>>, corpus: Arc<Corpus<P>>) -> Self {
        let unavailable = solver.unavailable().is_some();
        let subject = Arc::new(Subject { solver, corpus, findings: OnceLock::new() });
        let under_nextest = std::env::var_os("NEXTEST").is_some();
        let is_listing = under_nextest && std::env::args().any(|word| word == "--list");
        let mut add = |name: String, cases: Range<usize>| {
            // nextest shows a test that is ignored while it runs as passed, so set the flag beforehand.
            let ignored = unavailable || (is_listing && subject.declines_all(cases.clone()));
            let (name, subject) = (format!("{}::{name}", subject.solver.name()), Arc::clone(&subject));
            self.trials
                .push(Trial::ignorable_test(name, move || subject.run(cases)).with_ignored_flag(ignored));
        };
        // nextest starts a process for each test, so there it gets whole groups only.
        let case_by_case = !unavailable && !under_nextest;
        let mut start = 0;
        for group in subject.corpus.cases().chunk_by(|a, b| a.group == b.group) {
            add(format!("{}/{}", P::NAME, group[0].group), start..start + group.len());
            for (at, case) in (start..).zip(group).filter(|_| case_by_case) {
                add(case.id(), at..at + 1);
            }
            start += group.len();
        }
        self
    }
}

/// libtest takes any number of filters, and `--no-capture`. libtest-mimic takes neither.
fn options_and_filters(mut words: impl Iterator<Item = String>) -> (Vec<String>, Vec<String>) {
    const WITH_VALUE: [&str; 6] = ["--skip", "--test-threads", "--logfile", "--color", "--format", "-Z"];
    let (mut options, mut filters): (Vec<String>, Vec<String>) =
        (words.next().into_iter().collect(), Vec::new());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--" => filters.extend(words.by_ref()),
            // Nothing is ever captured.
            "--no-capture" | "--nocapture" => {}
            option if WITH_VALUE.contains(&option) => options.extend([word].into_iter().chain(words.next())),
            option if option.starts_with('-') => options.push(word),
            _ => filters.push(word),
        }
    }
    (options, filters)
}

/// The tests of `suite`, for a test of the bridge itself.
pub fn into_trials(suite: Suite) -> Vec<Trial> {
    suite.trials
}

/// A solver under test.
struct Subject<P: Problem> {
    solver: Box<dyn Solver<P>>,
    corpus: Arc<Corpus<P>>,
    /// The smallest failure and the diagnosis, worked out once for all failing tests.
    findings: OnceLock<String>,
}

impl<P: Problem> Subject<P> {
    fn run(&self, cases: Range<usize>) -> Result<Completion, Failed> {
        let (solver, cases) = (self.solver.as_ref(), &self.corpus.cases()[cases]);
        if let Some(reason) = solver.unavailable() {
            return Ok(Completion::ignored_with(reason));
        }
        let inputs: Vec<P::Input> = cases.iter().map(|case| case.input.clone()).collect();
        let mut completion = Completion::ignored_with("the solver declines it");
        for (case, outcome) in cases.iter().zip(ask_all(solver, &inputs)) {
            match Verdict::of(&case.input, &case.expected, &outcome) {
                Verdict::Passed => completion = Completion::Completed,
                Verdict::Skipped => {}
                Verdict::Failed(mut failure) => {
                    blame_wrong_case(&mut failure, &References::of(solver));
                    failure.restate(solver);
                    return Err(format!("{}\n{failure}\n{}", case.id(), self.findings()).into());
                }
            }
        }
        Ok(completion)
    }

    fn declines_all(&self, cases: Range<usize>) -> bool {
        let declines = |input: &P::Input| {
            ask_all(self.solver.as_ref(), std::slice::from_ref(input)) == [Outcome::Declined]
        };
        self.corpus.cases()[cases].iter().all(|case| declines(&case.input))
    }

    fn findings(&self) -> &str {
        self.findings.get_or_init(|| {
            let (known, settings) = (KnownFailures::default(), Settings::default());
            check_with(self.solver.as_ref(), self.corpus.cases(), &known, &settings).view().findings(None)
        })
    }
}
