//! The one problem behind every exercise that is described and not programmed.
//!
//! Its input is an [`Instance`], and its answer is text. The exercise's [`Rules`] reach it through the scope:
//! they say which inputs there are, and give the right answers.

mod answer;
mod boards;
mod draw;
pub mod oracles;
mod ranges;
mod shrink;
pub mod tour;

pub use answer::{Answer, Comparison, Rejection, Standard};
pub use boards::WANTED;
use draw::brief;
pub use draw::picture;
pub use ranges::{Bound, Number, Ranges};

use crate::model::random::Rng;
use crate::model::{
    Case, Catalogue, Diagnosis, Explain, Generate, Instance, Outcome, Probe, Problem, Property, Reference,
    Rules, Scope, Solver, new_case,
};
use crate::picture::Drawing;
use crate::placement::conventions::whole_number;
use crate::protocol::route::Notation;
use crate::text::{as_json_object, json};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exercise;

fn rules(scope: &Scope) -> &dyn Rules {
    scope.rules.as_deref().expect("an exercise is only run within its rules")
}

impl Exercise {
    /// Those of `inputs` that have a right answer, as cases of one `group`.
    pub fn cases(rules: &dyn Rules, group: &str, inputs: &[Instance]) -> Vec<Case<Self>> {
        let case = |(input, answer): (&Instance, Option<String>)| {
            let case = new_case(&Self::case_name(input), "", input.clone(), Answer::of(answer?));
            Some(Case { group: group.into(), ..case })
        };
        inputs.iter().zip(rules.answers(inputs)).filter_map(case).collect()
    }
}

impl Problem for Exercise {
    const NAME: &'static str = "exercise";
    const REFERENCES: &'static [&'static Reference<Self>] = &[];

    type Input = Instance;
    type Answer = Answer;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        Vec::new()
    }

    fn answers_in(scope: &Scope, inputs: &[Instance]) -> Option<Vec<Outcome<Answer>>> {
        let outcome = |text: Option<String>| text.map(Answer::of).map_or(Outcome::Declined, Outcome::Answer);
        Some(scope.rules.as_ref()?.answers(inputs).into_iter().map(outcome).collect())
    }

    fn correction(_: &Instance, expected: &Answer, actual: &Answer) -> Option<Answer> {
        (!actual.is_right(expected)).then(|| expected.clone())
    }
}

impl Generate<Self> for Exercise {
    const BATCH_LIMIT: usize = 256;
    const PROPERTIES: &'static [Property] = &[];

    fn generate(rng: &mut impl Rng, scope: &Scope) -> Instance {
        rules(scope).generate(rng.bits())
    }

    fn admits(scope: &Scope, instance: &Instance) -> bool {
        rules(scope).admits(instance)
    }

    fn smaller(instance: &Instance) -> Vec<Instance> {
        shrink::smaller(instance)
    }

    fn size(instance: &Instance) -> u128 {
        shrink::size(instance)
    }
}

impl Explain<Self> for Exercise {
    fn describe(answer: &Answer) -> String {
        answer.abridged()
    }

    fn contrast(expected: &Answer, actual: &Answer) -> String {
        actual.contrast(expected)
    }

    fn magnitude(instance: &Instance) -> String {
        brief(instance, Notation::CHESS)
    }

    fn draw(instance: &Instance, _: &Answer, actual: Option<&Answer>) -> Drawing {
        picture(instance, Notation::CHESS, actual)
    }

    /// Only a tour has faults that are known. Of another exercise, nothing is known but its answers.
    fn diagnose(prober: &dyn Probe<Self>, failing: &[Instance]) -> Option<Diagnosis> {
        let outcomes = prober.ask(&failing[..1])?;
        let Standard::Rejected(rejection) = &outcomes[0].answer()?.standard else { return None };
        rejection.fault.map(|(name, sentence)| Diagnosis::named(name, sentence))
    }
}

impl Catalogue<Self> for Exercise {
    const STRONGEST_GROUPS: &'static [&'static str] = &[];

    fn validate(_: &Instance, _: &Answer) -> Result<(), String> {
        Ok(())
    }

    fn case_name(instance: &Instance) -> String {
        draw::name(instance)
    }

    fn read_input(text: &str, scope: &Scope) -> Result<Instance, String> {
        as_json_object(text).unwrap_or_else(|| boards::read(text, scope))
    }

    fn write_input(instance: &Instance, scope: &Scope) -> String {
        if scope.variant().is_some() { json(&boards::rows(instance)) } else { json(instance) }
    }

    fn read_answer(text: &str) -> Result<Answer, String> {
        whole_number(text).map(Answer::of_number).ok_or_else(|| boards::WANTED.into())
    }

    fn made_for(scope: &Scope) -> Option<Vec<Case<Self>>> {
        let stages = rules(scope).stages();
        Some(stages.iter().flat_map(|stage| Self::cases(rules(scope), stage.name, &stage.inputs)).collect())
    }
}
