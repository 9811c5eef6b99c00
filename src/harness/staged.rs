//! Runs groups of cases from the cheapest, and stops after the first group in which one fails.

use super::ask::Settings;
use super::batches::{Batches, Outcomes, StopRule, Tally};
use super::check::conclude;
use super::report::Report;
use super::verdict::Verdict;
use crate::corpus::KnownFailures;
use crate::model::random::{Rng, seeded};
use crate::model::{Case, Outcome, Problem, Solver};

/// After a failure, cases up to this cost are still run. More failures give a diagnosis more to go on.
const COST_AFTER_FAILING: u64 = 100_000;

/// For a score, a stage goes on until so many failures have each cost further processes. A sample of this size then
/// stands for the rest of it.
const MOST_COSTLY_TROUBLES: usize = 8;
const SAMPLE: usize = 24;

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
    /// For each stage that was sampled, the passes that the sample lets us expect of the cases that were not run.
    credits: Vec<(String, f64)>,
}

impl<'a, P: Problem> StagedCheck<'a, P> {
    pub fn new(solver: &'a dyn Solver<P>, known: &'a KnownFailures, settings: &Settings) -> Self {
        let batches = Batches::new(solver, known, settings);
        Self {
            solver,
            batches,
            cases: Vec::new(),
            outcomes: Vec::new(),
            has_failed: false,
            credits: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.has_failed && !self.batches.settings.scores
    }

    pub fn run(&mut self, stage: Vec<Case<P>>) {
        let scores = self.batches.settings.scores;
        // A solver that has yet to answer would only wait out its time again.
        let is_mute = self.has_failed && self.outcomes.iter().flatten().all(Outcome::is_late);
        let stop: StopRule = if scores {
            |tally| tally.timeouts > 0 || tally.costly_troubles >= MOST_COSTLY_TROUBLES
        } else {
            is_enough
        };
        // A solver that never answers would keep every job waiting, so the first stage has just one.
        let jobs = self.batches.settings.jobs;
        self.batches.settings.jobs = if self.cases.is_empty() { 1 } else { jobs };
        let mut outcomes = if is_mute {
            vec![None; stage.len()]
        } else {
            self.batches.run(&stage.iter().collect::<Vec<_>>(), stop)
        };
        self.batches.settings.jobs = if self.batches.runs_alone { 1 } else { jobs };
        if scores && !is_mute && !outcomes.iter().flatten().any(Outcome::is_late) {
            self.sample_the_rest(&stage, &mut outcomes);
        }
        for (case, outcome) in stage.into_iter().zip(outcomes) {
            let failure = |outcome| Verdict::<P>::of(&case.input, &case.expected, outcome).failure();
            self.has_failed |= outcome.as_ref().and_then(failure).is_some();
            if outcome.is_some() || scores {
                self.cases.push(case);
                self.outcomes.push(outcome);
            }
        }
    }

    /// Runs a few of the cases of `stage` that have no outcome, picked at random.
    fn sample_the_rest(&mut self, stage: &[Case<P>], outcomes: &mut Outcomes<P>) {
        let mut places: Vec<usize> = (0..stage.len()).filter(|&at| outcomes[at].is_none()).collect();
        places.sort_by_cached_key(|&at| seeded(0, at as u64).bits());
        let Some(first) = places.first().map(|&at| &stage[at]) else { return };
        let (left_out, mut passed) = (places.split_off(SAMPLE.min(places.len())).len(), 0);
        let sample: Vec<&Case<P>> = places.iter().map(|&at| &stage[at]).collect();
        for (&at, outcome) in places.iter().zip(self.batches.run(&sample, |tally| tally.timeouts > 0)) {
            let verdict =
                outcome.as_ref().map(|it| Verdict::<P>::of(&stage[at].input, &stage[at].expected, it));
            passed += usize::from(matches!(verdict, Some(Verdict::Passed)));
            outcomes[at] = outcome;
        }
        self.credits.push((first.group.clone(), (left_out * passed) as f64 / places.len() as f64));
    }

    pub fn report(self) -> Report<P> {
        let observations = || {
            let tried = self.cases.iter().zip(&self.outcomes);
            tried.filter_map(|(case, outcome)| Some((case.input.clone(), outcome.clone()?))).collect()
        };
        conclude(self.solver, &self.cases, &self.outcomes, &self.credits, &observations, &self.batches)
    }
}
