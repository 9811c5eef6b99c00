//! Further questions for a solver that has failed, within a budget of time.

use super::ask::{Settings, ask_all, ask_in_parallel, batch_size};
use super::reference::References;
use super::report::Failure;
use super::verdict::Verdict;
use crate::model::{Outcome, Probe, Problem, Scope, Solver, Survey, Trial, Trouble, dice};
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The time for each stage of an investigation.
const BUDGET: Duration = Duration::from_secs(30);

/// How long to watch a solver before concluding that it will overrun the budget.
const SAMPLE: Duration = Duration::from_secs(2);

/// After so many timeouts, the rest of the probes would only take as long.
const MOST_TIMEOUTS: usize = 2;

/// Asks a solver about inputs of the asker's choosing.
pub struct Prober<'a, P: Problem> {
    solver: &'a dyn Solver<P>,
    references: References<P>,
    settings: &'a Settings,
    /// Only the solver's own time counts, so a slow machine does not make it look slow.
    time_left: Cell<Duration>,
    /// The smallest failure that it knows of, once it has been given one to beat.
    pub(super) smallest: RefCell<Option<Failure<P>>>,
}

impl<'a, P: Problem> Prober<'a, P> {
    /// A prober with its whole budget.
    pub fn new(solver: &'a dyn Solver<P>, settings: &'a Settings) -> Self {
        Self {
            solver,
            references: References::of(solver),
            settings,
            time_left: Cell::new(BUDGET),
            smallest: RefCell::new(None),
        }
    }

    /// How `outcome` fails on `input`, if it does.
    pub(super) fn failure(&self, input: &P::Input, outcome: &Outcome<P::Answer>) -> Option<Failure<P>> {
        Verdict::of(input, &self.expected(input)?, outcome).failure()
    }

    /// `failure` as the solver confirms it, if it does.
    pub(super) fn confirmed(&self, failure: Failure<P>) -> Option<Failure<P>> {
        let Failure { kind, input, actual, detail, stderr, .. } = failure;
        let mut outcome = actual
            .map_or_else(|| Outcome::Failed(Box::new(Trouble { kind, detail, stderr })), Outcome::Answer);
        self.solver.confirm(&input, &mut outcome);
        self.failure(&input, &outcome)
    }

    /// The most inputs that the solver takes at once.
    pub(super) fn batch_size(&self) -> usize {
        batch_size(self.solver)
    }

    pub(super) fn jobs(&self) -> usize {
        self.settings.jobs.max(1)
    }

    /// The outcomes of `inputs` as one batch, while there is time.
    pub(super) fn ask_together(&self, inputs: &[P::Input]) -> Option<Vec<Outcome<P::Answer>>> {
        let (start, time_left) = (Instant::now(), Some(self.time_left.get()).filter(|left| !left.is_zero())?);
        let outcomes = ask_all(self.solver, inputs);
        self.time_left.set(time_left.saturating_sub(start.elapsed()));
        Some(outcomes)
    }

    /// How `input` fails in a batch of its own, if it does.
    pub(super) fn failure_alone(&self, input: &P::Input) -> Option<Failure<P>> {
        self.failure(input, &self.ask_together(std::slice::from_ref(input))?[0])
    }
}

impl<P: Problem> Probe<P> for Prober<'_, P> {
    fn scope(&self) -> &Scope {
        &self.settings.scope
    }

    fn expected(&self, input: &P::Input) -> Option<P::Answer> {
        self.references.answer(input)
    }

    fn ask(&self, inputs: &[P::Input]) -> Option<Vec<Outcome<P::Answer>>> {
        let (start, done) = (Instant::now(), AtomicUsize::new(0));
        let time_left = Some(self.time_left.get()).filter(|left| !left.is_zero())?;
        let heard = |_: usize, outcomes: &mut Vec<Outcome<P::Answer>>| {
            let done = done.fetch_add(outcomes.len(), Relaxed) + outcomes.len();
            match will_overrun(start.elapsed(), done, inputs.len(), time_left) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let outcomes = ask_in_parallel(self.solver, inputs, self.settings.jobs, &heard);
        self.time_left.set(time_left.saturating_sub(start.elapsed()));
        outcomes.into_iter().collect()
    }

    fn ask_in_time(&self, inputs: &[P::Input]) -> Vec<Option<Outcome<P::Answer>>> {
        let (start, timeouts, time_left) = (Instant::now(), AtomicUsize::new(0), self.time_left.get());
        if time_left.is_zero() {
            return vec![None; inputs.len()];
        }
        self.solver.hurry();
        let heard = |_: usize, outcomes: &mut Vec<Outcome<P::Answer>>| {
            let late = outcomes.iter().filter(|outcome| outcome.is_late()).count();
            match timeouts.fetch_add(late, Relaxed) + late >= MOST_TIMEOUTS || start.elapsed() > time_left / 2
            {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let outcomes = ask_in_parallel(self.solver, inputs, self.settings.jobs, &heard);
        self.time_left.set(time_left.saturating_sub(start.elapsed()));
        let outcomes: Vec<_> =
            outcomes.into_iter().map(|outcome| outcome.filter(|it| !it.is_late())).collect();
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
        inputs.extend((0..fresh).map(|run| P::generate(&mut dice::seeded(0, run), self.scope())));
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

fn will_overrun(elapsed: Duration, done: usize, total: usize, time_left: Duration) -> bool {
    elapsed >= SAMPLE && elapsed.mul_f64(total as f64 / done as f64) > time_left
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overrun_is_foreseen_only_from_a_fair_sample() {
        let seconds = Duration::from_secs;
        assert!(will_overrun(seconds(2), 10, 200, seconds(30)));
        assert!(!will_overrun(seconds(2), 10, 150, seconds(30)));
        assert!(!will_overrun(seconds(1), 1, 200, seconds(30)));
    }
}
