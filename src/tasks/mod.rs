//! Tasks and their conventions, with the types of their problems put away.
//!
//! A task is a problem, or a judge's part of one. Identification sees only [`AnyConvention`], so it is
//! compiled once and treats judges and problems alike.

mod as_given;
mod failure;
mod judge;
mod leniency;
mod open;

pub use judge::JudgeTask;
pub use open::Tasks;

use crate::exercise::Exercise;
use crate::harness::References;
use crate::harness::job::{Job, Plan, Tested};
use crate::harness::report::Report;
use crate::judge::Judge;
use crate::model::{FailureKind, Problem, Scope, Solver, Trial};
use crate::problems::list::Narrowing;
use crate::protocol::{
    ATTEMPT_LIKENESS, Convention, ConventionInfo, ConventionOptions, EXACT_LIKENESS, Protocol, Question,
};
use crate::run::call::{AnswerPlace, Call};
use crate::run::exchange::{Reply, Request};
use crate::run::launch::LoadError;
use crate::submission::example::Examples;
use crate::submission::solver::{Calling, Channel, External};
use crate::submission::timing::Timed;
use crate::submission::{Mode, Runnable, Submission};
use crate::text::Error;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// A solver whose entry, task and convention have been settled.
pub struct Settled<'a> {
    pub submission: &'a Submission,
    pub runnable: &'a Arc<Runnable>,
    pub call: Call,
    /// The id of a case to try first.
    pub last_failure: Option<&'a str>,
}

/// Why a test gave no report.
pub enum TestError {
    /// The options do not suit the task.
    Usage(Error),
    Solver(LoadError),
    /// It passes what it can be given, but some inputs do not fit the types of its parameters.
    Misfit,
}

/// A solver's report, and the inputs that show its failure.
pub type TestResult = Result<(Tested, Examples), TestError>;

/// Which task it is.
#[derive(Clone, Default)]
pub struct TaskName {
    /// It differs from task to task.
    pub key: String,
    /// The problem or the judge, as reports give it.
    pub name: String,
    /// The options that choose its variant of safe-squares, unless the user has given them.
    pub options: String,
    /// The judge, which may only stand for a signature of the solver's own.
    pub judge: Option<Arc<Judge>>,
}

/// What a solver may be for.
pub trait Task<P: Protocol> {
    fn name(&self) -> &TaskName;

    /// How strongly `trials` show that a solver is for this task: 0 if not beyond doubt.
    fn evidence(&self, trials: &[Trial<P>]) -> u32;

    fn test(&self, convention: &Arc<dyn Convention<P>>, solver: &Settled<'_>) -> TestResult;
}

/// A convention of some task, with its probes. A probe goes by its number.
pub trait AnyConvention {
    fn info(&self) -> &dyn ConventionInfo;

    fn task(&self) -> &TaskName;

    /// The probes that tell conventions apart, and then those at the limit of a task that nothing names.
    fn probes(&self) -> [Range<usize>; 2];

    /// The first question of a probe.
    fn question(&self, probe: usize) -> Question;

    fn requests(&self, probe: usize, call: Call, types: &[String]) -> Vec<Request>;

    /// The right answer to a probe, in a few words.
    fn wanted(&self, probe: usize) -> String;

    /// The ways to read the same replies, the likeliest first.
    fn variants(self: Rc<Self>) -> Vec<Rc<dyn AnyConvention>>;

    /// How near the answer in `texts` is to the right one, from 0 to [`EXACT_LIKENESS`]. `None` if they hold no answer.
    fn likeness(&self, probe: usize, texts: &[&str]) -> Option<u32>;

    /// The task's evidence, from the replies to each probe that has them.
    fn evidence(&self, call: Call, replies: &[Option<Vec<&Reply>>]) -> u32;

    fn test(&self, solver: &Settled<'_>) -> TestResult;
}

/// Inputs with their right answers.
pub struct Probes<P: Problem> {
    solved: Vec<(P::Input, P::Answer)>,
    /// Where those at the task's limit begin.
    first_at_limit: usize,
}

impl<P: Protocol> Probes<P> {
    /// Those of `convention`. A task that `is_a_guess` has some at its limit too.
    pub fn of(convention: &dyn Convention<P>, scope: &Scope, is_a_guess: bool) -> Rc<Self> {
        let references = References::<P>::all().within(scope);
        let solve = |input: P::Input| references.answer(&input).map(|answer| (input, answer));
        let mut solved: Vec<_> = convention.probes(scope).into_iter().filter_map(solve).collect();
        let first_at_limit = solved.len();
        if is_a_guess {
            solved.extend(convention.probes_at_limit(scope).into_iter().filter_map(solve));
        }
        Rc::new(Self { solved, first_at_limit })
    }
}

/// The one implementation of [`AnyConvention`].
pub struct TaskConvention<P: Protocol> {
    pub task: Rc<dyn Task<P>>,
    pub convention: Arc<dyn Convention<P>>,
    pub probes: Rc<Probes<P>>,
}

impl<P: Protocol> TaskConvention<P> {
    fn calling(&self, call: Call) -> Calling<P> {
        Calling { convention: Arc::clone(&self.convention), call }
    }

    /// No route comes by chance, so it is enough that half the replies are right routes, or attempts at one.
    fn evidence_of_routes(&self, call: Call, replies: &[Option<Vec<&Reply>>]) -> u32 {
        let likeness = |(probe, replies): (usize, &Option<Vec<&Reply>>)| {
            let texts = call.texts(replies.as_ref()?, true).ok()?;
            self.likeness(probe, &[&texts[0]]).filter(|&likeness| likeness >= ATTEMPT_LIKENESS)
        };
        let routes: Vec<u32> = replies.iter().enumerate().filter_map(likeness).collect();
        if 2 * routes.len() < replies.len() { 0 } else { routes.iter().sum::<u32>() / replies.len() as u32 }
    }
}

impl<P: Protocol> AnyConvention for TaskConvention<P> {
    fn info(&self) -> &dyn ConventionInfo {
        &*self.convention
    }

    fn task(&self) -> &TaskName {
        self.task.name()
    }

    fn probes(&self) -> [Range<usize>; 2] {
        let Probes { solved, first_at_limit } = &*self.probes;
        [0..*first_at_limit, *first_at_limit..solved.len()]
    }

    fn question(&self, probe: usize) -> Question {
        self.convention.questions(&self.probes.solved[probe].0).into_iter().next().unwrap_or_default()
    }

    fn requests(&self, probe: usize, call: Call, types: &[String]) -> Vec<Request> {
        self.calling(call).requests(&self.probes.solved[probe].0, types)
    }

    fn wanted(&self, probe: usize) -> String {
        let (input, expected) = &self.probes.solved[probe];
        P::describe(&self.convention.restate(input, expected.clone()))
    }

    fn variants(self: Rc<Self>) -> Vec<Rc<dyn AnyConvention>> {
        let variant = |convention| -> Rc<dyn AnyConvention> {
            Rc::new(Self { task: Rc::clone(&self.task), convention, probes: Rc::clone(&self.probes) })
        };
        let variants: Vec<_> = self.convention.variants().into_iter().map(variant).collect();
        if variants.is_empty() { vec![self] } else { variants }
    }

    fn likeness(&self, probe: usize, texts: &[&str]) -> Option<u32> {
        let (input, expected) = &self.probes.solved[probe];
        let outcome = self.convention.outcome(input, texts).ok()?;
        let Some(actual) = outcome.answer() else {
            return outcome
                .wrong_route()
                .filter(|route| P::is_an_attempt(input, route))
                .map(|_| ATTEMPT_LIKENESS);
        };
        Some(
            P::correction(input, expected, actual)
                .map_or(EXACT_LIKENESS, |right| P::likeness(&right, actual)),
        )
    }

    fn evidence(&self, call: Call, replies: &[Option<Vec<&Reply>>]) -> u32 {
        if self.convention.gives_routes() {
            return self.evidence_of_routes(call, replies);
        }
        let calling = self.calling(call);
        let mut trials: Vec<Trial<P>> = Vec::new();
        for ((input, expected), replies) in self.probes.solved.iter().zip(replies) {
            let actual = replies.as_ref().and_then(|it| calling.outcome(input, it, true).answer().cloned());
            trials.push(Trial { input: input.clone(), expected: expected.clone(), actual });
        }
        self.task.evidence(&trials)
    }

    fn test(&self, solver: &Settled<'_>) -> TestResult {
        self.task.test(&self.convention, solver)
    }
}

/// Conventions in rounds, from the likeliest.
pub type Rounds = Vec<Vec<Rc<dyn AnyConvention>>>;

/// A problem, with the job's files read for it.
pub trait AnyProblem {
    /// The conventions that the options leave open. An error if the options make no sense for this problem.
    fn conventions(self: Rc<Self>, submission: &Submission, mode: Mode) -> Result<Rounds, Error>;

    /// Those of a function that have these values of `--input`, in one round.
    fn conventions_named(self: Rc<Self>, submission: &Submission, inputs: &[String]) -> Rounds;
}

pub struct ProblemTask<P: Protocol> {
    name: TaskName,
    scope: Scope,
    job: Job,
    plan: OnceCell<Result<Plan<P>, Error>>,
    /// Whether the user has not named it.
    is_a_guess: bool,
}

impl<P: Protocol> ProblemTask<P> {
    /// An error if the narrowing or the job does not suit the problem. The `options` say how that narrowing differs
    /// from the user's.
    pub fn prepare(
        job: &Job,
        narrowing: &Narrowing,
        options: &str,
        is_a_guess: bool,
    ) -> Result<Rc<dyn AnyProblem>, Error> {
        let scope = narrowing.scope::<P>()?;
        let name = TaskName {
            key: format!("{} {options}", P::NAME).trim_end().into(),
            name: P::NAME.into(),
            options: options.into(),
            judge: None,
        };
        Self::within(name, scope, job, is_a_guess, !narrowing.only.is_empty())
    }

    fn within(
        name: TaskName,
        scope: Scope,
        job: &Job,
        is_a_guess: bool,
        is_narrowed: bool,
    ) -> Result<Rc<dyn AnyProblem>, Error> {
        let task = Self { name, scope, job: job.clone(), plan: OnceCell::new(), is_a_guess };
        // The built-in cases suit any solver, so they can wait until one is tested.
        if job.names_files() || is_narrowed {
            task.plan()?;
        }
        Ok(Rc::new(task))
    }

    fn with_probes(self: Rc<Self>, rounds: Vec<Vec<P::Convention>>) -> Rounds {
        let mut probes: HashMap<&str, Rc<Probes<P>>> = HashMap::new();
        let mut with_probes = |convention: P::Convention| -> Rc<dyn AnyConvention> {
            let make = || Probes::of(&convention, &self.scope, self.is_a_guess);
            let probes = Rc::clone(probes.entry(convention.format()).or_insert_with(make));
            Rc::new(TaskConvention { task: self.clone(), convention: Arc::new(convention), probes })
        };
        rounds.into_iter().map(|round| round.into_iter().map(&mut with_probes).collect()).collect()
    }

    fn plan(&self) -> Result<&Plan<P>, Error> {
        self.plan.get_or_init(|| Plan::new(&self.job, &self.scope)).as_ref().map_err(Error::clone)
    }
}

impl ProblemTask<Exercise> {
    /// The question of `--against`, which its `judge` stands for.
    pub fn against(judge: &Arc<Judge>, job: &Job) -> Result<Rc<dyn AnyProblem>, Error> {
        let name = TaskName { key: judge.name.clone(), name: judge.name.clone(), ..TaskName::default() };
        Self::within(name, judge.scope(), job, false, false)
    }
}

impl<P: Protocol> AnyProblem for ProblemTask<P> {
    fn conventions(self: Rc<Self>, submission: &Submission, mode: Mode) -> Result<Rounds, Error> {
        let mut variables: Vec<&'static str> = Vec::new();
        for (used, _) in submission.call.iter().flat_map(|call| &call.variables) {
            let format = P::formats().into_iter().find(|[name, ..]| name == used);
            variables.push(format.ok_or_else(|| Error::new(format!("{} has no format {used}", P::NAME)))?[0]);
        }
        let options = ConventionOptions { variables, ..submission.options.convention.clone() };
        let rounds = P::conventions(&options, &self.scope, submission.callee(mode))?;
        Ok(self.with_probes(rounds))
    }

    fn conventions_named(self: Rc<Self>, submission: &Submission, inputs: &[String]) -> Rounds {
        let named = |input: &String| {
            let options = ConventionOptions { input: Some(input.clone()), ..ConventionOptions::default() };
            P::conventions(&options, &self.scope, submission.callee(Mode::Function))
                .unwrap_or_default()
                .concat()
        };
        let round = inputs.iter().flat_map(named).collect();
        self.with_probes(vec![round])
    }
}

impl<P: Protocol> Task<P> for ProblemTask<P> {
    fn name(&self) -> &TaskName {
        &self.name
    }

    fn evidence(&self, trials: &[Trial<P>]) -> u32 {
        P::evidence(trials)
    }

    fn test(&self, convention: &Arc<dyn Convention<P>>, settled: &Settled<'_>) -> TestResult {
        let calling = Calling { convention: Arc::clone(convention), call: settled.call };
        let mut solver = External { channel: Channel::new(settled.submission, settled.runnable), calling };
        solver.compare_forks(convention.probes(&self.scope).first());
        let scope = convention.narrow(&self.scope);
        let (plan, settings) = (self.plan().map_err(TestError::Usage)?, self.job.settings(scope.clone()));
        let mut report = plan.run(&solver, &settings, convention.domain(), settled.last_failure);
        check_that_it_ran(&solver, &report, &scope)?;
        let examples = Examples::of(&report, &solver, &self.scope);
        as_given::restate(&mut report, &solver, settled);
        if crashes_after_answering(&mut solver, &report) {
            let advice = "Its answer is right before it crashes. To accept that, add --ignore-exit-code.";
            report.details.advice.push(advice.into());
        }
        Ok((
            plan.finish(report, || Box::new(Timed::new(settled.submission, &solver, scope, plan.inputs()))),
            examples,
        ))
    }
}

/// An error if `report` means nothing, because the solver could not be started or given all its inputs.
pub fn check_that_it_ran<P: Protocol>(
    solver: &External<P>,
    report: &Report<P>,
    scope: &Scope,
) -> Result<(), TestError> {
    for failure in report.smallest.iter().chain(&report.failures).take(1) {
        let earlier = failure.earlier.iter().map(|case| case.input.clone());
        P::confirm_answers(scope, &earlier.chain([failure.input.clone()]).collect::<Vec<P::Input>>());
    }
    solver.channel.fatal().map_err(TestError::Solver)?;
    if report.failed == 0 && solver.channel.has_misfits() && !P::TYPES_MAY_NARROW {
        return Err(TestError::Misfit);
    }
    Ok(())
}

/// Whether the failure that `report` shows is a crash that comes after the right answer.
fn crashes_after_answering<P: Protocol>(solver: &mut External<P>, report: &Report<P>) -> bool {
    let Some(failure) = report.smallest.as_ref().filter(|it| it.kind == FailureKind::Crash) else {
        return false;
    };
    let call = solver.calling.call;
    let returns_its_answer = call.delivery.is_for_function() && call.place == AnswerPlace::Plain;
    if solver.channel.is_lenient || returns_its_answer {
        return false;
    }
    solver.channel.is_lenient = true;
    let outcomes = solver.solve(std::slice::from_ref(&failure.input));
    outcomes[0]
        .answer()
        .is_some_and(|actual| P::correction(&failure.input, &failure.expected, actual).is_none())
}
