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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::safe_squares::{SafeSquares, solver};

    #[test]
    fn the_panel_is_the_problems_judges_in_order_less_the_solver() {
        let panel = |name: &str| {
            Judge::<SafeSquares>::of(&solver(name, |_| 0))
                .panel
                .iter()
                .map(|judge| judge.name().to_owned())
                .collect::<Vec<_>>()
        };
        assert_eq!(panel("mine"), ["bitboard", "naive"]);
        assert_eq!(panel("bitboard"), ["naive"]);
    }

    #[test]
    fn a_later_judge_answers_only_what_an_earlier_one_declines() {
        use crate::reach::{self, Query, Reach, Region};
        let to = |x: i64| Query::new(crate::Piece::knight(), Region::Plane, [0, 0], [x, 0]).unwrap();
        let first = crate::restrict(reach::solver("first", |_| Some(1)), |query| query.target()[0] == 0);
        let judge =
            Judge::<Reach> { panel: vec![Box::new(first), Box::new(reach::solver("second", |_| Some(2)))] };
        assert_eq!(judge.answers(&[to(0), to(1)]), [Outcome::Answer(1), Outcome::Answer(2)]);
    }
}
