//! Runs groups of cases from the cheapest, and stops after the first group in which one fails.

use super::ask::Settings;
use super::batches::{Batches, Outcomes, StopRule, Tally};
use super::check::conclude;
use super::report::Report;
use super::verdict::Verdict;
use crate::corpus::KnownFailures;
use crate::model::{Case, Outcome, Problem, Solver};

/// After a failure, cases up to this cost are still run. More failures give a diagnosis more to go on.
const COST_AFTER_FAILING: u64 = 100_000;

/// One timeout is enough, since the later cases are larger.
fn is_enough(tally: Tally) -> bool {
    tally.timeouts > 0 || (tally.failures > 0 && tally.cost >= COST_AFTER_FAILING)
}

/// A check in stages, and what it has found so far.
pub struct StagedCheck<'a, P: Problem> {
    solver: &'a dyn Solver<P>,
    batches: Batches<'a, P>,
    cases: Vec<Case<P>>,
    outcomes: Outcomes<P>,
    has_failed: bool,
}

impl<'a, P: Problem> StagedCheck<'a, P> {
    pub fn new(solver: &'a dyn Solver<P>, known: &'a KnownFailures, settings: &Settings) -> Self {
        let batches = Batches::new(solver, known, settings);
        Self { solver, batches, cases: Vec::new(), outcomes: Vec::new(), has_failed: false }
    }

    pub fn is_over(&self) -> bool {
        self.has_failed && !self.batches.settings.scores
    }

    pub fn run(&mut self, stage: Vec<Case<P>>) {
        let scores = self.batches.settings.scores;
        // A solver that has yet to answer would only wait out its time again.
        let is_mute = self.has_failed && self.outcomes.iter().flatten().all(Outcome::is_late);
        let stop: StopRule = if scores { |tally| tally.timeouts > 0 } else { is_enough };
        // A solver that never answers would keep every job waiting, so the first stage has just one.
        let jobs = self.batches.settings.jobs;
        self.batches.settings.jobs = if self.cases.is_empty() { 1 } else { jobs };
        let outcomes = if is_mute {
            vec![None; stage.len()]
        } else {
            self.batches.run(&stage.iter().collect::<Vec<_>>(), stop)
        };
        self.batches.settings.jobs = if self.batches.runs_alone { 1 } else { jobs };
        for (case, outcome) in stage.into_iter().zip(outcomes) {
            let failure = |outcome| Verdict::<P>::of(&case.input, &case.expected, outcome).failure();
            self.has_failed |= outcome.as_ref().and_then(failure).is_some();
            if outcome.is_some() || scores {
                self.cases.push(case);
                self.outcomes.push(outcome);
            }
        }
    }

    pub fn report(self) -> Report<P> {
        let observations = || {
            let tried = self.cases.iter().zip(&self.outcomes);
            tried.filter_map(|(case, outcome)| Some((case.input.clone(), outcome.clone()?))).collect()
        };
        conclude(self.solver, &self.cases, &self.outcomes, &observations, &self.batches)
    }
}
