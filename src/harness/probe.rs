//! Further questions for a solver that has failed, within a budget of time.

use super::ask::{Settings, ask_in_parallel, batch_size};
use super::judge::Judge;
use super::report::Failure;
use super::verdict::Verdict;
use crate::scope::Scope;
use crate::{Outcome, Problem, Solver, dice};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The time for each stage of an investigation.
const BUDGET: Duration = Duration::from_secs(30);

/// How long to watch a solver before concluding that it will overrun the budget.
const SAMPLE: Duration = Duration::from_secs(2);

/// An input, its right answer, and the solver's, if it gave one.
pub struct Trial<P: Problem> {
    /// The question.
    pub input: P::Input,
    /// The right answer.
    pub expected: P::Answer,
    /// The solver's answer.
    pub actual: Option<P::Answer>,
}

/// Asks a solver about inputs of the asker's choosing.
pub struct Prober<'a, P: Problem> {
    solver: &'a dyn Solver<P>,
    judge: Judge<P>,
    settings: &'a Settings,
    /// Only the solver's own time counts, so a slow machine does not make it look slow.
    time_left: Cell<Duration>,
}

impl<'a, P: Problem> Prober<'a, P> {
    /// A prober with its whole budget.
    pub fn new(solver: &'a dyn Solver<P>, settings: &'a Settings) -> Self {
        Self { solver, judge: Judge::of(solver), settings, time_left: Cell::new(BUDGET) }
    }

    /// The inputs that the solver claims to handle.
    pub fn scope(&self) -> &Scope {
        &self.settings.scope
    }

    /// The right answer to `input`, if it is known.
    pub fn expected(&self, input: &P::Input) -> Option<P::Answer> {
        self.judge.answer(input)
    }

    /// The solver's outcomes, or `None` as soon as it is clear that they would take too long.
    pub fn ask(&self, inputs: &[P::Input]) -> Option<Vec<Outcome<P::Answer>>> {
        let (start, done) = (Instant::now(), AtomicUsize::new(0));
        let time_left = Some(self.time_left.get()).filter(|left| !left.is_zero())?;
        let heard = |_: usize, outcomes: &[Outcome<P::Answer>]| {
            let done = done.fetch_add(outcomes.len(), Relaxed) + outcomes.len();
            match will_overrun(start.elapsed(), done, inputs.len(), time_left) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let outcomes = ask_in_parallel(self.solver, inputs, self.settings.jobs, heard);
        self.time_left.set(time_left.saturating_sub(start.elapsed()));
        outcomes.into_iter().collect()
    }

    /// Tries those of `chosen` that are in scope, and `fresh` generated inputs. Returns the trials that
    /// went right and those that went wrong, unless none went wrong or time ran out.
    pub fn survey(&self, chosen: impl Iterator<Item = P::Input>, fresh: u64) -> Option<[Vec<Trial<P>>; 2]> {
        let generated = (0..fresh).map(|run| P::generate(&mut dice::seeded(0, run), self.scope()));
        let inputs: Vec<P::Input> =
            chosen.filter(|input| P::admits(self.scope(), input)).chain(generated).collect();
        let mut trials: [Vec<Trial<P>>; 2] = Default::default();
        for (outcome, input) in self.ask(&inputs)?.into_iter().zip(inputs) {
            if let Some(expected) = self.expected(&input).filter(|_| outcome != Outcome::Declined) {
                let is_wrong = Verdict::<P>::of(&input, &expected, &outcome).failure().is_some();
                trials[usize::from(is_wrong)].push(Trial {
                    input,
                    expected,
                    actual: outcome.answer().cloned(),
                });
            }
        }
        Some(trials).filter(|[_, wrong]| !wrong.is_empty())
    }

    /// How `outcome` fails on `input`, if it does.
    pub(super) fn failure(&self, input: &P::Input, outcome: &Outcome<P::Answer>) -> Option<Failure<P>> {
        Verdict::of(input, &self.expected(input)?, outcome).failure()
    }

    /// How many inputs cost no more time than one.
    pub(super) fn round_size(&self) -> usize {
        batch_size(self.solver) * self.settings.jobs.max(1)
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
