//! Further questions for a solver that has failed, within a budget.
//!
//! A budget counts work and not seconds. An input's cost is estimated from its size, the solver's language,
//! and whether it needs a process of its own.

use super::alone::{self, Clock};
use super::ask::{Settings, ask_all, ask_in_parallel, ask_some, batch_size};
use super::batches::Outcomes;
use super::reference::References;
use super::report::Failure;
use super::verdict::Verdict;
use crate::model::{Outcome, Probe, Problem, Scope, Solver, Survey, Trial, random};
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// What each stage of an investigation may [cost](Solver::cost).
const BUDGET: u64 = 4_000_000;

/// The timeout of a stage, for a solver that is far slower than its costs suggest.
const TIMEOUT: Duration = Duration::from_secs(60);

/// After so many timeouts, the rest of the probes would only take as long.
pub const MOST_TIMEOUTS: usize = 2;

/// Asks a solver about inputs of the asker's choosing.
pub struct Investigator<'a, P: Problem> {
    solver: &'a dyn Solver<P>,
    references: References<P>,
    settings: &'a Settings,
    budget_left: Cell<u64>,
    /// Whether the solver is known to answer some input.
    pub(super) has_answered: Cell<bool>,
    /// What is left of the stage's timeout. Only the time spent waiting for the solver counts.
    time_left: Cell<Duration>,
    /// The smallest failure that it knows of, once it has been given one to beat.
    pub(super) smallest: RefCell<Option<Failure<P>>>,
}

impl<'a, P: Problem> Investigator<'a, P> {
    /// An investigator with its whole budget.
    pub fn new(solver: &'a dyn Solver<P>, settings: &'a Settings) -> Self {
        Self {
            solver,
            references: References::of(solver).within(&settings.scope),
            settings,
            budget_left: Cell::new(BUDGET),
            has_answered: Cell::new(false),
            time_left: Cell::new(TIMEOUT),
            smallest: RefCell::new(None),
        }
    }

    /// How `outcome` fails on `input`, if it does.
    pub(super) fn failure(&self, input: &P::Input, outcome: &Outcome<P::Answer>) -> Option<Failure<P>> {
        Verdict::of(input, &self.expected(input)?, outcome).failure()
    }

    /// `failure` as it comes again alone, if it does.
    pub(super) fn confirmed(&self, failure: Failure<P>) -> Option<Failure<P>> {
        if !self.solver.runs_apart() {
            return Some(failure);
        }
        let mut again: Option<Failure<P>> = None;
        alone::confirm(self.solver, || {
            again =
                self.failure(&failure.input, &ask_all(self.solver, std::slice::from_ref(&failure.input))[0]);
            again.is_some()
        });
        again
    }

    /// The most inputs that the solver takes at once.
    pub(super) fn batch_size(&self) -> usize {
        batch_size(self.solver)
    }

    /// How many of the first `inputs` together cost no more than `budget`.
    pub(super) fn affordable(&self, inputs: &[P::Input], budget: u64) -> usize {
        let mut total = 0;
        let fits = |input: &&P::Input| {
            total += self.solver.cost(input);
            total <= budget
        };
        inputs.iter().take_while(fits).count()
    }

    /// The outcomes that `ask` gets of the first `inputs`, whose cost and time are charged. `None` if the budget
    /// does not cover them all, or the time is up.
    fn spend(&self, inputs: &[P::Input], ask: impl FnOnce() -> Outcomes<P>) -> Option<Outcomes<P>> {
        let (start, budget) = (Clock::start(), self.budget_left.get());
        if self.time_left.get().is_zero() || self.affordable(inputs, budget) < inputs.len() {
            return None;
        }
        self.references.expect(inputs);
        let outcomes = ask();
        let mut cost = 0;
        for (input, outcome) in inputs.iter().zip(&outcomes) {
            cost += outcome.as_ref().map_or(0, |it| self.solver.cost(input) + self.cost_of_trouble(it));
        }
        if outcomes.iter().flatten().any(Outcome::is_readable) {
            self.has_answered.set(true);
        }
        self.budget_left.set(budget.saturating_sub(cost));
        self.time_left.set(self.time_left.get().saturating_sub(start.elapsed()));
        Some(outcomes)
    }

    fn cost_of_trouble(&self, outcome: &Outcome<P::Answer>) -> u64 {
        if matches!(outcome, Outcome::Failed(_)) { self.solver.cost_of_trouble() } else { 0 }
    }

    /// The outcomes of `inputs`, with `None` for those after too many timeouts, or too much other trouble.
    fn ask_while_sound(&self, inputs: &[P::Input]) -> Option<Outcomes<P>> {
        let (start, time_left, each) = (Clock::start(), self.time_left.get(), self.solver.cost_of_trouble());
        let most_troubles =
            (self.budget_left.get() / 2).checked_div(each).map_or(usize::MAX, |it| it as usize);
        // Where trouble counts, one job keeps the place at which the budget ends the same in every run.
        let jobs = if each > 0 { 1 } else { self.settings.jobs };
        let [timeouts, troubles] = [0, 0].map(AtomicUsize::new);
        let heard = |outcomes: &[Outcome<P::Answer>]| {
            for outcome in outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Failed(_))) {
                troubles.fetch_add(1, Relaxed);
                timeouts.fetch_add(usize::from(outcome.is_late()), Relaxed);
            }
            let is_over = timeouts.load(Relaxed) >= MOST_TIMEOUTS || troubles.load(Relaxed) > most_troubles;
            if is_over || start.elapsed() > time_left {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        self.spend(inputs, || ask_in_parallel(self.solver, inputs, jobs, &heard))
    }

    /// The outcomes of as many of the first `inputs` as half of the budget covers. A solver that has not given
    /// one answer yet gets just a few of them first, and no more if it answers none of those.
    fn ask_unless_mute(&self, inputs: &[P::Input]) -> Outcomes<P> {
        const FEW: usize = 5;
        if !self.has_answered.get() && self.solver.starts_afresh() && inputs.len() > 4 * FEW {
            let places: Vec<usize> = (0..FEW).map(|part| (2 * part + 1) * inputs.len() / (2 * FEW)).collect();
            let few: Vec<P::Input> = places.iter().map(|&at| inputs[at].clone()).collect();
            let heard = self.ask_while_sound(&few).unwrap_or_default();
            if !self.has_answered.get() && !heard.is_empty() {
                self.budget_left.set(0);
                let mut outcomes: Outcomes<P> = vec![None; inputs.len()];
                places.into_iter().zip(heard).for_each(|(at, outcome)| outcomes[at] = outcome);
                return outcomes;
            }
        }
        let asked = &inputs[..self.affordable(inputs, self.budget_left.get() / 2)];
        self.ask_while_sound(asked).unwrap_or_default()
    }

    /// The outcomes of one or more of the first `inputs`, from one batch, while the budget lasts.
    pub(super) fn ask_first(&self, inputs: &[P::Input]) -> Option<Vec<Outcome<P::Answer>>> {
        let inputs = &inputs[..inputs.len().min(self.batch_size())];
        self.spend(inputs, || ask_some(self.solver, inputs).into_iter().map(Some).collect())?
            .into_iter()
            .collect()
    }

    /// The outcomes of `inputs` as one batch, while the budget lasts.
    pub(super) fn ask_together(&self, inputs: &[P::Input]) -> Option<Vec<Outcome<P::Answer>>> {
        self.spend(inputs, || ask_all(self.solver, inputs).into_iter().map(Some).collect())?
            .into_iter()
            .collect()
    }

    /// How `input` fails in a batch of its own, if it does.
    pub(super) fn failure_alone(&self, input: &P::Input) -> Option<Failure<P>> {
        self.failure(input, &self.ask_together(std::slice::from_ref(input))?[0])
    }
}

impl<P: Problem> Probe<P> for Investigator<'_, P> {
    fn scope(&self) -> &Scope {
        &self.settings.scope
    }

    fn expected(&self, input: &P::Input) -> Option<P::Answer> {
        self.references.answer(input)
    }

    fn ask(&self, inputs: &[P::Input]) -> Option<Vec<Outcome<P::Answer>>> {
        self.ask_while_sound(inputs)?.into_iter().collect()
    }

    fn ask_in_time(&self, inputs: &[P::Input]) -> Vec<Option<Outcome<P::Answer>>> {
        self.solver.hurry();
        let mut outcomes = self.ask_unless_mute(inputs);
        outcomes.resize(inputs.len(), None);
        for outcome in &mut outcomes {
            outcome.take_if(|outcome| outcome.is_late());
        }
        if let Some(smallest) = self.smallest.borrow_mut().as_mut() {
            for (input, outcome) in inputs.iter().zip(&outcomes) {
                let outcome = outcome.as_ref().filter(|_| P::size(input) < P::size(&smallest.input));
                if let Some(smaller) = outcome.and_then(|outcome| self.failure(input, outcome)) {
                    *smallest = smaller;
                }
            }
        }
        outcomes
    }

    fn survey(&self, mut inputs: Vec<P::Input>, fresh: u64) -> Option<Survey<P>> {
        inputs.retain(|input| P::admits(self.scope(), input));
        inputs.extend((0..fresh).map(|run| P::generate(&mut random::seeded(0, run), self.scope())));
        let mut survey = Survey { right: Vec::new(), wrong: Vec::new() };
        inputs.sort_by_cached_key(P::size);
        for (outcome, input) in self.ask_in_time(&inputs).into_iter().zip(inputs) {
            let Some((outcome, expected)) = outcome.zip(self.expected(&input)) else { continue };
            let trials = match Verdict::<P>::of(&input, &expected, &outcome) {
                Verdict::Passed => &mut survey.right,
                Verdict::Failed(_) => &mut survey.wrong,
                Verdict::Skipped => continue,
            };
            trials.push(Trial { input, expected, actual: outcome.answer().cloned() });
        }
        Some(survey).filter(|survey| !survey.wrong.is_empty())
    }
}
