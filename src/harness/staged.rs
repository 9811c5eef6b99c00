//! Runs groups of cases from the cheapest, and stops after the first group in which one fails.

use super::ask::Settings;
use super::batches::{Batches, Outcomes, Tally};
use super::check::conclude;
use super::report::Report;
use super::verdict::Verdict;
use crate::corpus::KnownFailures;
use crate::model::{Case, Problem, Solver};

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

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn run(&mut self, stage: Vec<Case<P>>) {
        let outcomes = self.batches.run(&stage.iter().collect::<Vec<_>>(), is_enough);
        for (case, outcome) in stage.into_iter().zip(outcomes) {
            let Some(outcome) = outcome else { break };
            self.has_failed |= Verdict::<P>::of(&case.input, &case.expected, &outcome).failure().is_some();
            self.cases.push(case);
            self.outcomes.push(Some(outcome));
        }
    }

    pub fn report(self) -> Report<P> {
        let observations = || {
            let inputs = self.cases.iter().map(|case| case.input.clone());
            inputs.zip(self.outcomes.iter().flatten().cloned()).collect()
        };
        conclude(self.solver, &self.cases, &self.outcomes, &observations, &self.batches)
    }
}
