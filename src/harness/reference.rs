//! The right answer to an input that no case file holds.

use crate::model::{Outcome, Problem, Reference, Scope, Solver};

/// Reference solvers, each answering what the one before declines.
pub struct References<P: Problem>(Vec<&'static Reference<P>>, Scope);

impl<P: Problem> References<P> {
    /// Those that `solver` is compared with. None is compared with itself: that check could not fail.
    pub fn of(solver: &dyn Solver<P>) -> Self {
        let is_solver =
            |other: &Reference<P>| solver.as_reference().is_some_and(|own| std::ptr::eq(own, other));
        Self(
            P::REFERENCES.iter().copied().filter(|reference| !is_solver(reference)).collect(),
            Scope::default(),
        )
    }

    /// All of them.
    pub fn all() -> Self {
        Self(P::REFERENCES.to_vec(), Scope::default())
    }

    /// The same, unless `scope` has right answers of its own, as an exercise has.
    pub fn within(self, scope: &Scope) -> Self {
        Self(self.0, scope.clone())
    }

    /// Has such answers worked out together, since they may cost a process.
    pub fn expect(&self, inputs: &[P::Input]) {
        P::answers_in(&self.1, inputs);
    }

    /// The right answer to each input, or `Declined` where all decline.
    pub fn answers(&self, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
        let mut outcomes = match (P::answers_in(&self.1, inputs), self.0.first()) {
            (None, Some(first)) => first.solve(inputs),
            (own, _) => return own.unwrap_or_else(|| vec![Outcome::Declined; inputs.len()]),
        };
        for reference in &self.0[1..] {
            for (outcome, input) in outcomes.iter_mut().zip(inputs) {
                if outcome.answer().is_none() {
                    *outcome = reference.solve(std::slice::from_ref(input)).swap_remove(0);
                }
            }
        }
        outcomes
    }

    /// The right answer to `input`, unless all decline.
    pub fn answer(&self, input: &P::Input) -> Option<P::Answer> {
        self.answers(std::slice::from_ref(input))[0].answer().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::each;
    use crate::problems::safe_squares::Answer;
    use crate::problems::safe_squares::Board;
    use crate::problems::safe_squares::SafeSquares;
    use crate::problems::safe_squares::solver;

    #[test]
    fn only_the_reference_itself_is_left_out_and_not_its_namesake() {
        let names = |solver: &dyn Solver<SafeSquares>| -> Vec<&str> {
            References::of(solver).0.iter().map(|reference| reference.name).collect()
        };
        assert_eq!(names(&solver("bitboard", |_| 0)), ["bitboard", "naive"]);
        assert_eq!(names(&SafeSquares::solvers()[1]), ["naive"]);
    }

    #[test]
    fn a_later_reference_answers_only_what_an_earlier_one_declines() {
        static FIRST: Reference<SafeSquares> = Reference {
            name: "",
            description: "",
            solve: |boards| each(boards, |board| (board.0 == 0).then_some(Answer::Count(1))),
        };
        static SECOND: Reference<SafeSquares> =
            Reference { name: "", description: "", solve: |boards| each(boards, |_| Some(Answer::Count(2))) };
        let answers = References(vec![&FIRST, &SECOND], Scope::default()).answers(&[Board(0), Board(1)]);
        assert_eq!(answers, [1, 2].map(|count| Outcome::Answer(Answer::Count(count))));
    }
}
