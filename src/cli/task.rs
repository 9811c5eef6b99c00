//! What is done to each solver, once its problem is known.

use super::subjects::SharedArgs;
use super::{check, compare, fuzz, progress, solvers};
use crate::external::judge::{self, Sitting};
use crate::external::{Examined, Miss, Subject, examine};
use crate::harness::Settings;
use crate::harness::report::{AnyReport, Report, Standing};
use crate::harness::timing::{BuiltIn, Stopwatch};
use crate::model::{Property, Scope, Solver, Travel};
use crate::protocol::{Domain, Protocol};
use crate::text::Error;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Task<'a> {
    Check(&'a check::Args),
    /// With its seed.
    Fuzz(&'a fuzz::Args, u64),
    Compare(&'a compare::Args),
}

impl Task<'_> {
    pub fn seed(self) -> Option<u64> {
        match self {
            Self::Check(_) => None,
            Self::Fuzz(_, seed) => Some(seed),
            Self::Compare(args) => Some(args.seed),
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Compare(_))
    }

    /// Whether the user has chosen the cases, which are then for a problem and not for a judge.
    pub fn chooses_cases(self) -> bool {
        matches!(self, Self::Check(args) if !args.cases.are_all_built_in() || args.known_failures.is_some())
    }
}

/// Writes down what a test found.
pub type Save = Box<dyn Fn() -> Result<(), Error>>;

/// What came of one solver.
pub struct Tested {
    pub report: Box<dyn AnyReport>,
    pub save: Option<Save>,
    /// For a solver that is right.
    pub stopwatch: Option<Box<dyn Stopwatch>>,
}

impl Tested {
    fn new<P: Protocol>((report, stopwatch): Examined<P>, job: Option<&dyn Job<P>>) -> Self {
        let (save, stopwatch) = (job.and_then(|job| job.save(&report)), report.is_ok().then_some(stopwatch));
        Self { report: Box::new(report), save, stopwatch }
    }
}

/// A task, made ready for one problem.
pub trait Job<P: Protocol> {
    /// How many inputs there are, if that is known.
    fn total(&self) -> Option<u64>;

    fn test(&self, solver: &dyn Solver<P>, settings: &Settings, domain: Option<Domain>) -> Report<P>;

    fn save(&self, _report: &Report<P>) -> Option<Save> {
        None
    }
}

/// `sharers` is the number of solvers that share its time.
fn job<'a, P: Protocol>(
    task: Task<'a>,
    scope: &Scope,
    sharers: usize,
) -> Result<Box<dyn Job<P> + 'a>, Error> {
    Ok(match task {
        Task::Check(args) => Box::new(check::Check::new(args, scope)?),
        Task::Fuzz(args, seed) => Box::new(fuzz::Fuzz::new::<P>(args, seed, sharers, scope)?),
        Task::Compare(args) => Box::new(compare::Compare::new(args, scope)?),
    })
}

pub fn test_built_in<P: Protocol>(task: Task<'_>, args: &SharedArgs) -> Result<Vec<Tested>, Error> {
    let named =
        args.solvers.solver.iter().map(|name| solvers::built_in(name)).collect::<Result<Vec<_>, Error>>()?;
    let solvers = if named.is_empty() { P::solvers() } else { named };
    let scope = args.scope.scope::<P>()?;
    let job = job::<P>(task, &scope, solvers.iter().filter(|solver| solver.unavailable().is_none()).count())?;
    let test = |solver: Box<dyn Solver<P>>| {
        let report = run_job(&*job, &*solver, args, scope.clone(), None);
        Tested::new((report, Box::new(BuiltIn::new(solver, scope.clone()))), Some(&*job))
    };
    Ok(solvers.into_iter().map(test).collect())
}

pub fn test_external<P: Protocol>(
    task: Task<'_>,
    args: &SharedArgs,
    subject: &Subject<'_>,
) -> Result<Result<Tested, Miss>, Error> {
    let scope = args.scope.scope::<P>()?;
    let job = job::<P>(task, &scope, args.solvers.files().len())?;
    let report =
        examine::<P>(subject, &scope, &|solver, scope, domain| run_job(&*job, solver, args, scope, domain))?;
    Ok(report.and_then(|examined| {
        match args.solvers.problem().is_none() && is_wrong_only_far_off(&examined.0, &scope) {
            true => Err(Miss::needs(
                format!("--only near; if not, name the problem: check {} FILE", P::NAME),
                "is right near the start and wrong far off, as if it had a limit",
            )),
            false => Ok(Tested::new(examined, Some(&*job))),
        }
    }))
}

pub fn test_judged<P: Protocol + Travel>(
    task: Task<'_>,
    args: &SharedArgs,
    sitting: &Sitting<'_>,
) -> Result<Result<Tested, Miss>, Error> {
    let planned = match task {
        Task::Check(check) if !check.cases.names_files() => {
            Some(check.cases.filter.as_deref().unwrap_or_default())
        }
        Task::Compare(_) => Some(""),
        _ => None,
    };
    if let Some(filter) = planned {
        let report = judge::examine::<P>(sitting, &|solver, scope, plan| {
            with_progress(None, solver, args, scope, &|settings| {
                let again = args.last.borrow().failure.as_ref().map(|id| plan.check(solver, id, settings));
                let report = again
                    .filter(|report| report.failed > 0)
                    .unwrap_or_else(|| plan.check(solver, filter, settings));
                if let Task::Compare(args) = task { args.then_fuzz(report, solver, settings) } else { report }
            })
        });
        return Ok(report.map(|examined| Tested::new(examined, None)));
    }
    let job = job::<P>(task, &Scope::within(sitting.judge().limits.clone()), args.solvers.files().len())?;
    let report = judge::examine::<P>(sitting, &|solver, scope, _| run_job(&*job, solver, args, scope, None));
    Ok(report.map(|examined| Tested::new(examined, Some(&*job))))
}

/// A solver that was not said to be for a problem without limits may have limits of its own.
fn is_wrong_only_far_off<P: Protocol>(report: &Report<P>, scope: &Scope) -> bool {
    let near = scope.and(Property::Near);
    let mut failures = report.failures.iter().chain(&report.smallest);
    report.details.verdict == Some(Standing::Wrong)
        && failures.all(|failure| !P::admits(&near, &failure.input))
}

fn run_job<P: Protocol>(
    job: &dyn Job<P>,
    solver: &dyn Solver<P>,
    args: &SharedArgs,
    scope: Scope,
    domain: Option<Domain>,
) -> Report<P> {
    with_progress(job.total(), solver, args, scope, &|settings| job.test(solver, settings, domain))
}

fn with_progress<P: Protocol>(
    total: Option<u64>,
    solver: &dyn Solver<P>,
    args: &SharedArgs,
    scope: Scope,
    test: &dyn Fn(&Settings) -> Report<P>,
) -> Report<P> {
    let bar = progress::bar(total, &(args.place.borrow().clone() + solver.name()));
    let progress: Arc<dyn Fn(u64) + Send + Sync> = Arc::new(move |done| bar.inc(done));
    let settings = Settings {
        jobs: args.solvers.jobs(),
        scope,
        progress: Some(progress),
        lists_every_case: args.report.lists_every_case(),
    };
    test(&settings)
}
