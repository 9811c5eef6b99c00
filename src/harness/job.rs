//! What is done to each solver: a check, a fuzz run, or both for a comparison.

use super::ask::Settings;
use super::check::check_with;
use super::fuzz::{Campaign, found_case, fuzz_with};
use super::other_answers;
use super::report::{AnyReport, GroupTally, Report};
use super::timing::Stopwatch;
use crate::corpus::{Corpus, KnownFailures, narrow, save};
use crate::model::{Case, Problem, Scope, Solver, random};
use crate::protocol::Domain;
use crate::text::{Error, counted, quoted};
use std::path::PathBuf;
use std::sync::Arc;

/// In a comparison, a solver gets no more random inputs than fit in this [cost](Solver::cost).
const COMPARISON_BUDGET: u64 = 1_200_000;

/// Where the user hears of a run while it goes on.
pub trait Progress: Send + Sync {
    /// A step begins, which has `total` inputs if that is known.
    fn begin(&self, activity: &str, total: Option<u64>);

    /// So many more inputs are done.
    fn advance(&self, done: u64);

    /// A line to show at once, such as a warning.
    fn note(&self, line: &str);

    /// A `report` is whole but for the search for a fix, which can take minutes.
    fn preview(&self, _report: &dyn AnyReport) {}
}

/// The cases that `--cases` and `--filter` choose.
#[derive(Clone, Default)]
pub struct CaseChoice {
    /// If there are none, the built-in cases are meant.
    pub paths: Vec<PathBuf>,
    pub filter: Option<String>,
}

impl CaseChoice {
    /// Whether it leaves the built-in corpus whole.
    fn is_whole_corpus(&self) -> bool {
        self.paths.is_empty() && self.filter.is_none()
    }

    pub fn load<P: Problem>(&self, scope: &Scope, progress: &dyn Progress) -> Result<Corpus<P>, Error> {
        if self.paths.is_empty() {
            return Ok(Corpus::built_in_for(scope));
        }
        let corpus = Corpus::load_in(&self.paths, scope)?;
        if let Some(objection) = other_answers::objection(corpus.cases(), scope) {
            progress.note(&format!("warning: {objection}"));
        }
        for file in corpus.passed_over() {
            progress.note(&format!("warning: {file}"));
        }
        Ok(corpus)
    }

    /// The cases of `corpus` that pass the filter and lie in `scope`. An error if there are none.
    pub fn select<P: Problem>(&self, corpus: Corpus<P>, scope: &Scope) -> Result<Corpus<P>, Error> {
        let filtered = if let Some(text) = &self.filter { corpus.filter(text)? } else { corpus };
        let rule = if scope.limits.is_some() || scope.rules.is_some() {
            "the judge"
        } else {
            "--only, with --piece, --size and --region,"
        };
        narrow(filtered, rule, &|case| P::admits(scope, &case.input))
    }
}

#[derive(Clone)]
pub enum Work {
    Check {
        cases: CaseChoice,
        known_failures: Option<PathBuf>,
    },
    /// The smallest failure is added to the case file `save`.
    Fuzz {
        campaign: Campaign,
        save: Option<PathBuf>,
    },
    /// The whole corpus, and then so many random inputs.
    Compare {
        seed: u64,
        runs: u64,
    },
}

#[derive(Clone)]
pub struct Job {
    pub work: Work,
    /// How many batches to run at once.
    pub threads: usize,
    /// Whether the report keeps the ids of passed and skipped cases.
    pub lists_every_case: bool,
    /// Whether a failure is left as it is found, and neither shrunk nor explained.
    pub wants_only_verdicts: bool,
    /// Whether failures do not end a check, and its report gets a score.
    pub scores: bool,
    pub progress: Arc<dyn Progress>,
}

/// For a job that runs within another, whose progress is shown.
struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: Option<u64>) {}

    fn advance(&self, _: u64) {}

    fn note(&self, _: &str) {}
}

impl Job {
    /// A job that does other `work` for its verdicts alone, and shows nothing.
    pub fn quietly(&self, work: Work) -> Self {
        Self { work, wants_only_verdicts: true, scores: false, progress: Arc::new(Silent), ..self.clone() }
    }

    pub fn seed(&self) -> Option<u64> {
        match self.work {
            Work::Check { .. } => None,
            Work::Fuzz { campaign, .. } => Some(campaign.seed),
            Work::Compare { seed, .. } => Some(seed),
        }
    }

    pub fn is_comparison(&self) -> bool {
        matches!(self.work, Work::Compare { .. })
    }

    /// Whether the user has chosen the cases, which are then for a problem and not for a judge.
    pub fn chooses_cases(&self) -> bool {
        matches!(&self.work, Work::Check { cases, known_failures } if !cases.is_whole_corpus() || known_failures.is_some())
    }

    /// Whether it has files or a filter of the user's, which may not suit a problem.
    pub fn names_files(&self) -> bool {
        self.chooses_cases() || matches!(self.work, Work::Fuzz { save: Some(_), .. })
    }

    /// The same job for each of so many `solvers`, which share any limit of time.
    pub fn shared_by(&self, solvers: usize) -> Self {
        let mut job = self.clone();
        if let Work::Fuzz { campaign, .. } = &mut job.work {
            campaign.time = campaign.time.map(|time| time / solvers.max(1) as u32);
        }
        job
    }

    pub fn settings(&self, scope: Scope) -> Settings {
        let progress = Arc::clone(&self.progress);
        Settings {
            jobs: self.threads,
            scope,
            progress: Some(Arc::new(move |done| progress.advance(done))),
            lists_every_case: self.lists_every_case,
            wants_only_verdicts: self.wants_only_verdicts,
            scores: self.scores,
        }
    }

    /// In a comparison, adds the fuzz run to the `report` on a solver that has passed its cases.
    pub fn then_fuzz<P: Problem>(
        &self,
        mut report: Report<P>,
        solver: &dyn Solver<P>,
        settings: &Settings,
    ) -> Report<P> {
        let Work::Compare { seed, runs } = self.work else { return report };
        if runs == 0 || !report.is_ok() || report.details.exhaustive {
            return report;
        }
        let runs = runs.min(affordable_runs(solver, seed, &settings.scope));
        self.progress.begin(solver.name(), Some(runs));
        let fuzzed = fuzz_with(solver, Campaign { seed, runs, time: None }, settings);
        let Report { passed, failed, skipped, .. } = fuzzed;
        let mut groups = std::mem::take(&mut report.details.groups);
        groups.push(GroupTally { name: "fuzz".into(), passed, failed, skipped });
        let score = report.details.score;
        let (passed, skipped) = (report.passed + passed, report.skipped + skipped);
        report = Report { passed, skipped, ..if failed > 0 { fuzzed } else { report } };
        (report.details.groups, report.details.score) = (groups, score);
        report
    }
}

/// How many random inputs fit in the budget of a comparison, going by the cost of the first ones.
fn affordable_runs<P: Problem>(solver: &dyn Solver<P>, seed: u64, scope: &Scope) -> u64 {
    const SAMPLED: u64 = 128;
    let cost = |run: u64| solver.cost(&P::generate(&mut random::in_turn(seed, run), scope));
    (COMPARISON_BUDGET * SAMPLED).checked_div((0..SAMPLED).map(cost).sum()).unwrap_or(u64::MAX)
}

/// Writes down what a fuzz run found.
pub type Save = Box<dyn Fn() -> Result<(), Error> + Send>;

/// What came of one solver.
pub struct Tested {
    pub report: Box<dyn AnyReport>,
    pub save: Option<Save>,
    /// In a comparison, the means to time a solver that is right.
    pub stopwatch: Option<Box<dyn Stopwatch>>,
}

/// A job with its files read, for one problem.
pub struct Plan<P: Problem> {
    pub job: Job,
    scope: Scope,
    /// `None` for a fuzz run.
    corpus: Option<Corpus<P>>,
    known: KnownFailures,
}

impl<P: Problem> Plan<P> {
    /// An error if the job's files or its filter do not suit this problem and `scope`.
    pub fn new(job: &Job, scope: &Scope) -> Result<Self, Error> {
        const MOST_WARNINGS: usize = 10;
        let mut plan = Self::without_cases(job, scope);
        match &job.work {
            Work::Check { cases, known_failures } => {
                let corpus = cases.load::<P>(scope, &*job.progress)?;
                if let Some(path) = known_failures {
                    plan.known = KnownFailures::load(path, &corpus)?;
                    for (line, text) in plan.known.strays.iter().take(MOST_WARNINGS) {
                        let (path, text) = (path.display(), quoted(text));
                        job.progress.note(&format!("warning: {path}: line {line}: {text} names no case"));
                    }
                }
                plan.corpus = Some(cases.select(corpus, scope)?);
            }
            Work::Compare { .. } => {
                plan.corpus = Some(CaseChoice::default().select(Corpus::built_in_for(scope), scope)?);
            }
            // A file that cannot take the case is refused now, and not after an hour's fuzzing.
            Work::Fuzz { save: Some(path), .. } => drop(save::open::<P>(path, scope)?),
            Work::Fuzz { save: None, .. } => {}
        }
        Ok(plan)
    }

    /// For a caller that brings the cases itself.
    pub fn without_cases(job: &Job, scope: &Scope) -> Self {
        Self { job: job.clone(), scope: scope.clone(), corpus: None, known: KnownFailures::default() }
    }

    /// Tests `solver`, whose questions are those of `domain` if they are few. If the case with the id
    /// `last_failure` still fails, no other is run.
    pub fn run(
        &self,
        solver: &dyn Solver<P>,
        settings: &Settings,
        domain: Option<Domain>,
        last_failure: Option<&str>,
    ) -> Report<P> {
        let is_whole_corpus = match &self.job.work {
            Work::Check { cases, .. } => cases.is_whole_corpus(),
            Work::Compare { .. } => true,
            Work::Fuzz { campaign, .. } => {
                self.job.progress.begin(solver.name(), (campaign.runs < u64::MAX).then_some(campaign.runs));
                return fuzz_with(solver, *campaign, settings);
            }
        };
        let check = |cases: &[Case<P>]| {
            self.job.progress.begin(solver.name(), Some(cases.len() as u64));
            check_with(solver, cases, &self.known, settings)
        };
        let cases = self.corpus.as_ref().map_or(&[][..], Corpus::cases);
        if let Some(case) = last_failure.and_then(|id| cases.iter().find(|case| case.id() == id)) {
            let report = check(std::slice::from_ref(case));
            if report.failed > 0 {
                return report;
            }
        }
        let report = match domain {
            Some(Domain { group, words }) if is_whole_corpus => {
                let cases: Vec<Case<P>> = cases.iter().filter(|case| case.group == group).cloned().collect();
                let mut report = check(&cases);
                (report.details.exhaustive, report.details.domain) = (report.skipped == 0, words.into());
                report
            }
            _ => check(cases),
        };
        self.job.then_fuzz(report, solver, settings)
    }

    /// The inputs of its cases.
    pub fn inputs(&self) -> Vec<P::Input> {
        self.corpus.iter().flat_map(Corpus::cases).map(|case| case.input.clone()).collect()
    }

    /// Packs up `report`. The `stopwatch` is made only if the solver is to be timed.
    pub fn finish(&self, mut report: Report<P>, stopwatch: impl FnOnce() -> Box<dyn Stopwatch>) -> Tested {
        report.details.variant =
            self.scope.variant().map(|(piece, [width, height])| format!("{piece} on {width}x{height}"));
        let stopwatch = (self.job.is_comparison() && report.is_ok()).then(stopwatch);
        Tested { save: self.save(&report), stopwatch, report: Box::new(report) }
    }

    fn save(&self, report: &Report<P>) -> Option<Save> {
        let Work::Fuzz { save: Some(path), .. } = &self.job.work else { return None };
        let (path, case, scope) = (path.clone(), found_case(report)?, self.scope.clone());
        let progress = Arc::clone(&self.job.progress);
        Some(Box::new(move || {
            let added = save::add(&path, std::slice::from_ref(&case), &scope)?;
            progress.note(&format!("added {} to {}", counted(added, "new case"), path.display()));
            Ok(())
        }))
    }
}
