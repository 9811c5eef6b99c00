//! The right answer to an input that no case file holds.

use crate::{Outcome, Problem, Solver};

/// Built-in solvers, each answering what the one before declines.
pub struct Judge<P: Problem> {
    panel: Vec<Box<dyn Solver<P>>>,
}

impl<P: Problem> Judge<P> {
    /// The judges of `solver`. None judges itself: that check could not fail.
    pub fn of(solver: &dyn Solver<P>) -> Self {
        let mut judge = Self::full();
        judge.panel.retain(|member| member.name() != solver.name());
        judge
    }

    /// Every judge.
    pub fn full() -> Self {
        let seat = |judge: &dyn Solver<P>| P::JUDGES.iter().position(|name| *name == judge.name());
        let mut panel = P::solvers();
        panel.retain(|judge| seat(judge.as_ref()).is_some());
        panel.sort_by_key(|judge| seat(judge.as_ref()));
        Self { panel }
    }

    /// The right answer to each input, or `Declined` where every judge declines.
    pub fn answers(&self, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
        let mut outcomes = self.panel[0].solve(inputs);
        for judge in &self.panel[1..] {
            for (outcome, input) in outcomes.iter_mut().zip(inputs) {
                if outcome.answer().is_none() {
                    *outcome = judge.solve(std::slice::from_ref(input)).swap_remove(0);
                }
            }
        }
        outcomes
    }

    /// The right answer to `input`, unless every judge declines.
    pub fn answer(&self, input: &P::Input) -> Option<P::Answer> {
        self.answers(std::slice::from_ref(input))[0].answer().cloned()
    }
}
