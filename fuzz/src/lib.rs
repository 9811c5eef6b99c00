//! What the differential targets share.

use knightcheck::{Outcome, Problem, Solver};

/// Every built-in solver and back end that this CPU can run.
pub struct Panel<P: Problem>(Vec<Box<dyn Solver<P>>>);

impl<P: Problem> Default for Panel<P> {
    fn default() -> Self {
        Self(P::solvers().into_iter().filter(|solver| solver.unavailable().is_none()).collect())
    }
}

impl<P: Problem> Panel<P> {
    /// Panics with a shrunk case, ready to paste, unless all that answer give the same answer.
    pub fn assert_unanimous(&self, input: P::Input) {
        let inputs = [input];
        let mut outcomes = self
            .0
            .iter()
            .flat_map(|solver| solver.solve(&inputs))
            .filter(|outcome| *outcome != Outcome::Declined);
        // Only a disagreement pays for a judge, shrinking and a diagnosis.
        if outcomes.next().is_some_and(|first| outcomes.any(|other| other != first)) {
            // The later solvers are the cleverer ones, and so the likelier to be at fault.
            self.0.iter().rev().for_each(|solver| knightcheck::assert_agrees(solver.as_ref(), &inputs));
        }
    }
}
