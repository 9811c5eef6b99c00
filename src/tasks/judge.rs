//! A judge as a task: its conventions for one solver, and the test of that solver on its inputs.

use super::{AnyConvention, Probes, Settled, Task, TaskConvention, TestError, TestResult, check_that_it_ran};
use super::{TaskName, failure, leniency};
use crate::corpus::KnownFailures;
use crate::exercise::Exercise;
use crate::facts::entry::is_a_formula;
use crate::harness::job::{Job, Plan, Work};
use crate::harness::report::{Details, Failure, Report, SolverVerdict};
use crate::harness::staged::StagedCheck;
use crate::harness::{References, Settings, Verdict};
use crate::judge::{
    Cases, Form, Judge, JudgeConvention, JudgeProblem, Judged, Layout, NeverAsked, Origin, case_name,
    instance_of,
};
use crate::language::Language;
use crate::model::{Case, Diagnosis, FailureKind, Instance, Outcome, Solver, Stage, Trial};
use crate::problems::distance::Distance;
use crate::problems::distance_map::DistanceMap;
use crate::problems::reach::Reach;
use crate::protocol::Convention;
use crate::run::launch::LoadError;
use crate::run::process::usage::{Excess, Usage};
use crate::submission::Setup;
use crate::submission::example::Examples;
use crate::submission::solver::{Calling, Channel, External};
use crate::submission::timing::Timed;
use crate::text::quoted;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub struct JudgeTask {
    name: TaskName,
    /// It has the judge's own layout.
    convention: JudgeConvention,
    job: Job,
}

impl JudgeTask {
    pub fn new(convention: JudgeConvention, job: &Job) -> Self {
        let judge = &convention.judge;
        let name = judge.real_name().or(judge.problem().map(|it| it.name().into())).unwrap_or_default();
        let mut key = judge.name.clone();
        if judge.is_loose() {
            key += &format!(" {}", convention.form().given(&judge.probes()[..1]).escape_debug());
        }
        let name = TaskName { key, name, judge: Some(Arc::clone(judge)), ..TaskName::default() };
        Self { name, convention, job: job.clone() }
    }

    /// The judge's own convention. If nothing names the judge, so that it `is_a_guess`, others follow that differ
    /// from it only in how the squares are laid out: a solver that is right in one of those is for another judge.
    pub fn conventions(self, is_a_guess: bool) -> Vec<Rc<dyn AnyConvention>> {
        match self.convention.judge.row.problem {
            JudgeProblem::Distance => self.conventions_of::<Distance>(is_a_guess),
            JudgeProblem::DistanceMap => self.conventions_of::<DistanceMap>(is_a_guess),
            JudgeProblem::Reach => self.conventions_of::<Reach>(is_a_guess),
            JudgeProblem::Exercise => self.conventions_of::<Exercise>(is_a_guess),
        }
    }

    fn conventions_of<P: Judged>(self, is_a_guess: bool) -> Vec<Rc<dyn AnyConvention>> {
        let own = self.convention.clone();
        // A program's input shows its judge, but a function's parameters say nothing of its limits.
        let probes = Probes::<P>::of(&own, &own.judge.scope(), is_a_guess && own.is_function);
        let task: Rc<dyn Task<P>> = Rc::new(self);
        let mut layouts = vec![Layout::AsJudged];
        if is_a_guess && own.judge.signature().is_none() && !own.judge.wants_routes() {
            layouts.extend(own.form().other_layouts());
        }
        let in_layout = |layout: Layout| -> Rc<dyn AnyConvention> {
            let convention = Arc::new(JudgeConvention { layout, ..own.clone() });
            Rc::new(TaskConvention { task: Rc::clone(&task), convention, probes: Rc::clone(&probes) })
        };
        layouts.into_iter().map(in_layout).collect()
    }

    fn judge(&self) -> &Judge {
        &self.convention.judge
    }

    /// Says what the runs of a solver used, and why its judge might refuse it although it passed.
    fn describe_runs(&self, details: &mut Details, settled: &Settled<'_>, usage: Usage) {
        let (judge, form) = (self.judge(), self.convention.form());
        let seconds = usage.processor_time.as_secs_f64();
        if usage.peak_bytes > 0 {
            (details.slowest_seconds, details.peak_bytes) = (Some(seconds), Some(usage.peak_bytes));
        }
        if details.verdict != Some(SolverVerdict::Right) {
            return;
        }
        if let Some(limit) =
            judge.resource_limits(settled.submission.language()).seconds.filter(|&it| seconds > it)
        {
            details.advice.push(format!(
                "Warning: {} may refuse it, as a run took {seconds:.2} s, over the limit of {limit} s. Computers differ, so only twice that fails here.",
                judge.name
            ));
        }
        if matches!(&settled.runnable.setup, Setup::JudgeFunctions(dialect) if !dialect.is_empty()) {
            details.advice.push(
                "Warning: it is right only in the older version of its language, so choose that version when you submit it.".into(),
            );
        }
        if !form.is_function {
            details.advice.extend(leniency::warnings(form, settled.submission, &settled.runnable.runner));
        }
    }

    /// Adds what more runs show of the failure in `report`: a slip of output, or why it is slow.
    fn explain<P: Judged>(&self, report: &mut Report<P>, settled: &Settled<'_>, excess: Option<Excess>) {
        let Some(shown) = report.smallest.as_ref().or(report.failures.first()) else { return };
        let (form, runner, instance) =
            (self.convention.form(), &settled.runnable.runner, instance_of::<P>(&shown.input));
        let timeout = settled.submission.options.timeout();
        let is_an_exercise = self.judge().ranges.is_some();
        let found = if shown.kind == FailureKind::BadOutput
            && !form.is_function
            && !self.judge().wants_tours()
        {
            let mut instances: Vec<Instance> =
                shown.earlier.iter().map(|case| instance_of::<P>(&case.input)).collect();
            instances.push(instance);
            runner.begin_testing(timeout);
            if report.details.as_given.is_some()
                && form.table_size(&instances[0]).is_none_or(|size| size <= 64)
            {
                report.details.outputs = failure::outputs(form, runner, &instances);
            }
            // Another route than ours is no slip.
            failure::slip(form, runner).filter(|_| !self.judge().has_many_right_answers())
        } else if is_an_exercise {
            // Nothing says how the work of an exercise should grow.
            excess.map(|excess| Diagnosis::observed(format!("It finishes, but one run used {excess}.")))
        } else if shown.kind == FailureKind::Timeout {
            let allowed = timeout + Convention::<P>::call_settings(&self.convention, &shown.input).extra_time;
            self.job.progress.begin("finding the size at which it becomes slow", None);
            let growth =
                || failure::slowness(form, runner, settled.call, &instance.trip(), allowed, excess.is_some());
            let over =
                excess.map(|excess| Diagnosis::observed(format!("It finishes, but one run used {excess}.")));
            match excess {
                None => Some(growth()),
                Some(Excess::Time { .. }) => Some(growth()).filter(|it| !it.faults.is_empty()).or(over),
                Some(Excess::Memory { .. }) => over,
            }
        } else {
            None
        };
        if found.is_some() {
            // The probes of the search itself could not read its answers, so they have nothing to add.
            report.diagnosis = found;
        }
    }

    /// The channel for the test, which gives a process as many cases as the judge may.
    fn channel(&self, settled: &Settled<'_>) -> Result<Channel, LoadError> {
        let (row, submission) = (&self.judge().row, settled.submission);
        let limits = self.judge().resource_limits(submission.language());
        let channel = Channel::new(submission, settled.runnable).with_limits(limits, self.judge().is_loose());
        // A built-in judge's limits are met at its largest inputs, which always get real processes.
        let is_measured =
            limits.are_known() && (self.judge().origin == Origin::File || self.judge().wants_tours());
        let needs_a_process =
            row.output_variable.is_some() || is_measured || submission.hints(Language::seems_old);
        let is_one_at_a_time = row.cases == Cases::One || self.judge().has_many_right_answers();
        let batch_size = if self.convention.is_function {
            row.most_calls.map_or(channel.batch_size, usize::from)
        } else if !is_one_at_a_time {
            self.convention.form().most_cases()
        } else if needs_a_process {
            1
        } else {
            match submission.open(&Setup::JudgeForks)? {
                forking if forking.unforked.is_some() => {
                    return Ok(
                        Channel::new(submission, &forking).with_limits(limits, self.judge().is_loose())
                    );
                }
                _ => 1,
            }
        };
        Ok(channel.with_batch_size(batch_size))
    }

    /// The kind of unconfirmed input that `solver` does not answer as we would, if there is one.
    fn excused<P: Judged>(&self, solver: &dyn Solver<P>) -> Option<NeverAsked> {
        const MOST_ASKED: usize = 100;
        let judge = self.judge();
        if judge.row.unconfirmed.is_empty() {
            return None;
        }
        let instances = judge.stages().into_iter().flat_map(|stage| stage.inputs);
        let instances: Vec<Instance> =
            instances.filter(|instance| judge.why_never_asked(instance).is_some()).take(MOST_ASKED).collect();
        let mut cases = &self.cases::<P>("", &instances)[..];
        solver.hurry();
        while !cases.is_empty() {
            let inputs: Vec<P::Input> =
                cases.iter().take(solver.batch_size()).map(|it| it.input.clone()).collect();
            for outcome in solver.solve(&inputs) {
                let case = cases.split_off_first()?;
                if outcome == Outcome::Declined && judge.is_loose() {
                    return Some(NeverAsked::Unreachable);
                } else if Verdict::<P>::of(&case.input, &case.expected, &outcome).failure().is_some() {
                    let instance = instance_of::<P>(&case.input);
                    // A function of someone's own may have any mark for no route, but not a number of moves.
                    let is_a_mark = match outcome.answer() {
                        Some(answer) => P::may_mean_none(&instance, answer),
                        None => outcome.wrong_route().is_none() && !outcome.is_late(),
                    };
                    return judge
                        .why_never_asked(&instance)
                        .filter(|_| is_a_mark || (judge.signature().is_none() && !judge.is_loose()));
                }
            }
        }
        None
    }

    fn cases<P: Judged>(&self, group: &str, instances: &[Instance]) -> Vec<Case<P>> {
        let references = References::<P>::all().within(&self.convention.judge.scope());
        let case = |instance: &Instance| {
            let input = P::of_instance(instance)?;
            let (name, expected) = (case_name(self.judge(), instance), references.answer(&input)?);
            Some(Case { group: group.to_owned(), name, why: String::new(), input, expected })
        };
        instances.iter().filter_map(case).collect()
    }

    /// Runs those of the judge's inputs that `convention` takes, and whose id holds `filter`. A solver that
    /// `is_a_formula` answers at once, and so gets the whole plane.
    fn check<P: Judged>(
        &self,
        solver: &External<P>,
        convention: &JudgeConvention,
        filter: &str,
        is_a_formula: bool,
        settings: &Settings,
    ) -> Report<P> {
        let (judge, known) = (self.judge(), KnownFailures::default());
        let mut stages: Vec<Stage> = judge.stages_matching(filter);
        stages.iter_mut().for_each(|stage| stage.inputs.retain(|instance| convention.takes(instance)));
        let mut instances: Vec<Instance> = stages.iter().flat_map(|stage| stage.inputs.clone()).collect();
        let rest =
            if filter.is_empty() && is_a_formula { judge.rest_of_the_plane(&instances) } else { Vec::new() };
        let is_whole =
            !rest.is_empty() || (filter.is_empty() && judge.is_listed_whole() && !judge.is_loose());
        instances.extend(rest.clone());
        stages.push(Stage { name: "all", inputs: rest });
        self.job.progress.begin(solver.name(), Some(instances.len() as u64));
        let mut check = StagedCheck::new(solver, &known, settings);
        for stage in stages.iter().filter(|stage| !stage.inputs.is_empty()) {
            if !check.is_over() {
                if stage.name == "largest" {
                    solver.channel.stop_forking();
                }
                check.run(self.cases(stage.name, &stage.inputs));
            }
        }
        let mut report = check.report();
        report.details.exhaustive = is_whole && report.passed + report.failed == instances.len() as u64;
        if !judge.has_input() {
            report
                .details
                .advice
                .push("It takes no input, so only the one tour that it gives was checked.".into());
        } else if report.details.exhaustive {
            report.details.domain = judge.domain(&instances);
        } else if report.details.verdict == Some(SolverVerdict::Right) && report.skipped == 0 {
            report.details.advice.push(judge.how_much(&instances));
        }
        report
    }
}

impl<P: Judged> Task<P> for JudgeTask {
    fn name(&self) -> &TaskName {
        &self.name
    }

    fn evidence(&self, trials: &[Trial<P>]) -> u32 {
        P::evidence_of_judge(trials)
    }

    fn test(&self, _: &Arc<dyn Convention<P>>, settled: &Settled<'_>) -> TestResult {
        let (job, scope) = (&self.job, self.convention.judge.scope());
        let own_inputs: Option<&str> = match &job.work {
            Work::Check { cases, .. } if cases.paths.is_empty() => {
                Some(cases.filter.as_deref().unwrap_or_default())
            }
            Work::Compare { .. } => Some(""),
            _ => None,
        };
        let plan: Plan<P> = match own_inputs {
            Some(_) => Plan::without_cases(job, &scope),
            None => Plan::new(job, &scope).map_err(TestError::Usage)?,
        };
        let solver_by = |convention: &JudgeConvention| {
            let calling = Calling { convention: Arc::new(convention.clone()), call: settled.call };
            Ok(External::<P> { channel: self.channel(settled).map_err(TestError::Solver)?, calling })
        };
        let excused = self.excused(&solver_by(&self.convention)?);
        let limits = self.judge().resource_limits(settled.submission.language());
        // A run also spends a little time without a processor, so it gets a second beyond the limit.
        let needed = Duration::from_secs_f64(limits.most_seconds().map_or(0.0, |most| most + 1.0));
        // A timeout that the user has set holds, whatever the judge allows.
        let options = &settled.submission.options;
        let time_limit =
            if options.timeout.is_some() { Duration::ZERO } else { needed.saturating_sub(options.timeout()) };
        let convention = JudgeConvention { excused, time_limit, ..self.convention.clone() };
        let solver = solver_by(&convention)?;
        solver.compare_forks(self.judge().probes().iter().find_map(P::of_instance).as_ref());

        let settings = job.settings(scope.clone());
        let mut report = match own_inputs {
            Some(filter) => {
                let is_a_formula = is_a_formula(&settled.submission.facts, &settled.runnable.functions);
                let check = |filter: &str| self.check(&solver, &convention, filter, is_a_formula, &settings);
                match settled.last_failure.map(check) {
                    Some(report) if report.failed > 0 => report,
                    _ => job.then_fuzz(check(filter), &solver, &settings),
                }
            }
            None => plan.run(&solver, &settings, None, settled.last_failure),
        };
        check_that_it_ran(&solver, &report, &scope)?;
        let examples = Examples::of(&report, &solver, &scope);
        show_as_given(&mut report, &solver, convention.form());
        if !job.wants_only_verdicts {
            self.explain(&mut report, settled, solver.channel.excess());
            self.describe_runs(&mut report.details, settled, solver.channel.usage());
        }
        report.details.judge = self.judge().real_name();
        if report.failed > 0 {
            report.details.advice.extend(self.judge().warning().map(|warning| format!("Warning: {warning}")));
        }
        if let (Some(excused), Some(SolverVerdict::Right)) = (excused, report.details.verdict) {
            let inputs = match excused {
                NeverAsked::Unreachable if self.judge().wants_tours() => {
                    "It does not always say so in time when there is no tour"
                }
                NeverAsked::Unreachable => "It does not say so when the target cannot be reached",
                NeverAsked::SameSquare => "It does not give 0 when the start is the target",
            };
            let reason = match self.judge().signature().is_some() || self.judge().is_loose() {
                true => "Nothing says that it should",
                false => "The judge may never ask that",
            };
            report.details.advice.push(format!("{inputs}. {reason}, so it does not count."));
        }
        let inputs = || {
            self.judge().stages().iter().flat_map(|stage| &stage.inputs).filter_map(P::of_instance).collect()
        };
        Ok((
            plan.finish(report, || Box::new(Timed::new(settled.submission, &solver, scope, inputs()))),
            examples,
        ))
    }
}

/// Draws the failure that `report` shows in the judge's coordinates, and adds it in the judge's form.
fn show_as_given<P: Judged>(report: &mut Report<P>, solver: &dyn Solver<P>, form: Form<'_>) {
    for failure in
        report.failures.iter_mut().chain(&mut report.smallest).filter(|_| form.judge.ranges.is_none())
    {
        super::as_given::place_in_rows(failure, &instance_of::<P>(&failure.input), form);
        failure.words_for_no_route = match &form.judge.row.unreachable {
            Some(words) => {
                let numbered = words.replace("{case}", &(failure.earlier.len() + 1).to_string());
                Some(quoted(&form.filled(&numbered, &instance_of::<P>(&failure.input))))
            }
            None => form.judge.wants_routes().then(|| "no route".into()),
        };
    }
    let Some(failure): Option<&mut Failure<P>> = report.smallest.as_mut().or(report.failures.first_mut())
    else {
        return;
    };
    let draw =
        |input: &P::Input| P::draw_for(form, &instance_of::<P>(input), failure, *input == failure.input);
    if let Some(own) = draw(&failure.input) {
        let picture = failure.drawn_by(&|input, _, _| draw(input).unwrap_or_default());
        (failure.headline, failure.picture) = (own.lines().next().map(String::from), Some(picture));
    }
    // What is offered for pasting must show the failure.
    let is_unanswered = failure.actual.is_none() && failure.kind != FailureKind::Timeout;
    let passes_alone = is_unanswered
        && failure.earlier.is_empty()
        && solver.solve(std::slice::from_ref(&failure.input))[0].answer().is_some();
    if !passes_alone && form.judge.has_input() {
        let inputs = failure.earlier.iter().map(|case| &case.input).chain([&failure.input]);
        report.details.as_given = Some(form.given(&inputs.map(instance_of::<P>).collect::<Vec<Instance>>()));
    }
}
