//! The right answers to an exercise, and the judging of a solver's.
//!
//! They come from a reference, a built-in oracle or the search for a tour. Each is worked out once in a run. A
//! reference or a checker that fails is the exercise's fault: no more answers come, and the run ends in that error.

use super::Judge;
use super::checker::Checker;
use super::form::{Form, Layout, spaced};
use super::reference::{self, Reference, at_fault};
use super::table::{Answer as Kind, Origin};
use crate::exercise::tour::{self, A_TOUR, Found, NO_TOUR};
use crate::exercise::{self, Answer, Comparison, Rejection, Standard};
use crate::language::Languages;
use crate::model::random::seeded;
use crate::model::{Instance, Rules, Stage};
use crate::placement::conventions::whole_number;
use crate::run::parallel;
use crate::submission::Options;
use crate::text::{Error, quoted};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// A long fuzz run forgets its answers after so many, which bounds its memory.
const MOST_KNOWN: usize = 100_000;

/// How often a reference is asked again before a solver is blamed for differing from it.
const REPEATS: usize = 8;

#[derive(Default)]
pub struct Answers {
    pub reference: Option<Reference>,
    checker: Option<Checker>,
    /// No lock is held while a process runs, since that process may have to wait for another thread.
    known: Mutex<HashMap<Instance, Option<String>>>,
    fault: OnceLock<Error>,
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Answers")
    }
}

impl Answers {
    fn known(&self) -> MutexGuard<'_, HashMap<Instance, Option<String>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value of `result`. An error is kept as the exercise's fault.
    fn unless_faulty<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.fault.set(error)).ok()
    }
}

impl Judge {
    /// The same judge with the solution at `path`, if there is one. It is only there to be changed, since a problem
    /// gives the right answers.
    pub fn with_reference(mut self, path: Option<&Path>) -> Result<Self, Error> {
        if path.is_some() && (self.row.reference.is_some() || self.ranges.is_some() || self.wants_routes()) {
            return Err(Error::new(format!(
                "--reference is for a judge whose answer is a number of moves, and not for {}",
                self.name
            )));
        }
        self.row.reference = path.map(Into::into).or(self.row.reference);
        Ok(self)
    }

    /// The same judge with its reference and its checker built, and the answers to its fixed inputs known.
    pub fn prepared(mut self, languages: &Languages, options: &Options) -> Result<Self, Error> {
        let [reference, checker] = [&self.row.reference, &self.row.checker]
            .map(|path| path.as_ref().map(|it| reference::load(it, languages)).transpose());
        let reference = reference?.map(|source| Reference::build(&self, source, options)).transpose()?;
        let checker = checker?.map(|source| Checker::build(source, options)).transpose()?;
        self.answers = Arc::new(Answers { reference, checker, ..Answers::default() });
        if self.answers.reference.is_some() && self.ranges.is_some() {
            let mut seen: HashSet<Instance> = HashSet::new();
            let inputs = self.stages().into_iter().flat_map(|stage| stage.inputs);
            let inputs: Vec<Instance> = inputs.filter(|it| seen.insert(it.clone())).collect();
            self.learn(&inputs, options.jobs)?;
            // A checker that rejects the reference would fail every student.
            for (input, checker) in
                inputs.iter().take(3).flat_map(|it| Some(it).zip(self.answers.checker.as_ref()))
            {
                let (given, right) = (
                    self.usual_form().given(std::slice::from_ref(input)),
                    self.right_answer(input).unwrap_or_default(),
                );
                if let Some(why) = checker.objection(&given, &right, &right)? {
                    return Err(at_fault(
                        "checker",
                        checker.name(),
                        &format!("is given the reference's output, and {why}"),
                        &given,
                    ));
                }
            }
        }
        Ok(self)
    }

    /// Asks the reference for `inputs` in so many `jobs`. The error is for the first of them on which it fails.
    pub fn learn(&self, inputs: &[Instance], jobs: usize) -> Result<(), Error> {
        const ROUND: usize = 96;
        inputs.chunks(ROUND * jobs.max(1)).try_for_each(|round| {
            let parts: Vec<&[Instance]> = round.chunks(round.len().div_ceil(jobs.max(1))).collect();
            parallel::each(&parts, jobs, |part| self.work_out(part).map(drop)).into_iter().collect()
        })
    }

    /// The error, if its reference or its checker has failed. No verdict then means anything.
    pub fn fault(&self) -> Result<(), Error> {
        self.answers.fault.get().cloned().map_or(Ok(()), Err)
    }

    fn ask(&self, reference: &Reference, inputs: &[Instance]) -> Result<Vec<String>, Error> {
        let judge = self.as_written();
        let given = |at: usize| judge.form(reference.is_function()).given(&inputs[at..=at]);
        let requests: Vec<_> = inputs.chunks(1).map(|input| reference.request_for(judge, input)).collect();
        let mut answers = reference.answers(&requests, &given)?;
        for (at, answer) in answers.iter_mut().enumerate().filter(|_| self.origin == Origin::Against) {
            let what = || format!("gives {}, which is not {}", quoted(answer), exercise::WANTED);
            let number = whole_number(answer.trim());
            *answer = number.ok_or_else(|| reference.at_fault(&what(), &given(at)))?.to_string();
        }
        Ok(answers)
    }

    fn work_out(&self, inputs: &[Instance]) -> Result<Vec<Option<String>>, Error> {
        let mut answers: HashMap<&Instance, Option<String>> = HashMap::new();
        let mut new: Vec<Instance> = Vec::new();
        for input in inputs {
            let known = self.answers.known().get(input).cloned();
            if answers.insert(input, known.clone().flatten()).is_none() && known.is_none() {
                new.push(input.clone());
            }
        }
        let worked_out: Vec<Option<String>> = match (&self.answers.reference, self.row.oracle) {
            (Some(reference), _) => self.ask(reference, &new)?.into_iter().map(Some).collect(),
            (None, Some(oracle)) => new.iter().map(|input| oracle.answer(input)).collect(),
            (None, None) if self.wants_tours() => new.iter().map(|input| self.any_tour(input)).collect(),
            // A checker alone gets an empty answer.
            (None, None) => vec![Some(String::new()); new.len()],
        };
        answers.extend(new.iter().zip(worked_out.clone()));
        let mut known = self.answers.known();
        if known.len() > MOST_KNOWN {
            known.clear();
        }
        known.extend(new.iter().cloned().zip(worked_out));
        Ok(inputs.iter().map(|input| answers[input].clone()).collect())
    }

    pub(crate) fn right_answer(&self, input: &Instance) -> Option<String> {
        Rules::answers(self, std::slice::from_ref(input)).pop().flatten()
    }

    /// Whether `input` has a tour, if that can be shown.
    pub(crate) fn has_a_tour(&self, input: &Instance) -> Option<bool> {
        let answer =
            if self.answers.reference.is_some() { self.any_tour(input) } else { self.right_answer(input) };
        answer.map(|answer| answer != self.words_for_no_tour())
    }

    fn words_for_no_tour(&self) -> &str {
        self.row.unreachable.as_deref().unwrap_or(NO_TOUR)
    }

    /// A tour as a numbered board, or the words for none. With no start given, a corner has one if any square has.
    fn any_tour(&self, input: &Instance) -> Option<String> {
        let Some(size) = input.size else { return Some(A_TOUR.into()) };
        match tour::find(
            size,
            input.start.unwrap_or([0, size[1] - 1]),
            self.row.answer == Kind::ClosedTour,
            0,
        ) {
            Found::Tour(path) => {
                let rows = tour::numbered(size, &path, self.row.first_step.unwrap_or(1));
                Some(self.usual_form().table_in_words(rows.iter().map(Vec::as_slice)))
            }
            Found::None => Some(self.words_for_no_tour().into()),
            Found::Unknown => None,
        }
    }

    /// How an answer is compared with the right one, if a function gave it and if a program did.
    pub(crate) fn comparison(&self, is_function: bool) -> Comparison {
        let is_right_a_value =
            self.answers.reference.as_ref().map_or(self.function().is_some(), Reference::is_function);
        Comparison {
            tolerance: self.row.tolerance,
            is_in_any_order: self.row.answer == Kind::AnyOrder,
            are_values: [is_function || self.origin == Origin::Against, is_right_a_value],
        }
    }

    /// Whether a checker accepts `output` for the input that is `given`. `None` if there is none, or it fails.
    pub(crate) fn checked(&self, given: &str, right: &str, output: &str) -> Option<Standard> {
        let checker = self.answers.checker.as_ref().filter(|_| self.fault().is_ok())?;
        Some(match self.answers.unless_faulty(checker.objection(given, right, output))? {
            Some(why) => Standard::Rejected(Arc::new(Rejection { why, ..Rejection::default() })),
            None => Standard::Accepted,
        })
    }

    /// An error if the reference does not give its answers to `inputs` again: alone, or one after another in a run.
    fn compare_again(&self, reference: &Reference, inputs: &[Instance]) -> Result<(), Error> {
        let form = self.form(reference.is_function());
        let comparison = self.comparison(reference.is_function());
        let repeated: Vec<Instance> =
            inputs.iter().cycle().take(inputs.len().max(REPEATS)).cloned().collect();
        for (input, again) in repeated.iter().zip(self.ask(reference, &repeated)?) {
            let first = self.right_answer(input).unwrap_or_default();
            if comparison.difference(&again, &first).is_some() {
                let what =
                    format!("gives two answers to one input: {} and {}", quoted(&first), quoted(&again));
                return Err(reference.at_fault(&what, &form.given(std::slice::from_ref(input))));
            }
        }
        let run = &repeated[..repeated.len().min(form.most_cases())];
        if !reference.is_function() && run.len() > 1 && !comparison.is_in_any_order {
            let together = reference.answers(&[reference.request_for(self, run)], &|_| form.given(run))?;
            if let Some(difference) = comparison.difference(&together[0], &form.outputs(run)) {
                let advice = "If it numbers its cases, say so, as in output = \"Case {case}: {answer}\".";
                let what =
                    format!("answers a case otherwise when it comes after others: {difference}.\n{advice}");
                return Err(reference.at_fault(&what, &form.given(run)));
            }
        }
        Ok(())
    }
}

impl Rules for Judge {
    fn generate(&self, seed: u64) -> Instance {
        let Some(ranges) = &self.ranges else { return self.limits.generate(&mut seeded(seed, 0)).into() };
        let drawn =
            (0..1000).filter_map(|turn| ranges.generate(&mut seeded(seed, turn))).find(|it| self.admits(it));
        drawn.unwrap_or_else(|| self.stages().into_iter().flat_map(|it| it.inputs).next().unwrap_or_default())
    }

    fn admits(&self, instance: &Instance) -> bool {
        match &self.ranges {
            Some(ranges) => {
                ranges.admits(instance)
                    && (!self.row.always_solvable || self.has_a_tour(instance) == Some(true))
            }
            None => self.limits.admits(&instance.trip()),
        }
    }

    fn stages(&self) -> Vec<Stage> {
        Judge::stages(self)
    }

    fn answers(&self, inputs: &[Instance]) -> Vec<Option<String>> {
        let answers = self.fault().ok().and_then(|()| self.answers.unless_faulty(self.work_out(inputs)));
        answers.unwrap_or_else(|| vec![None; inputs.len()])
    }

    fn ask_again(&self, inputs: &[Instance]) {
        // Where many answers are right, a reference may give any of them.
        let is_compared = self.ranges.is_some() && !self.has_many_right_answers();
        if let Some(reference) = self.answers.reference.as_ref().filter(|_| is_compared && !inputs.is_empty())
        {
            self.answers.unless_faulty(self.as_written().compare_again(reference, inputs));
        }
    }
}

impl Form<'_> {
    /// A solver's `output` as an answer to an exercise, or what should have been there. `None` if nothing can judge it.
    pub(crate) fn judged(&self, input: &Instance, output: &str) -> Result<Option<Answer>, String> {
        let (judge, row) = (self.judge, &self.judge.row);
        let answer = |standard: Standard| Answer { text: output.to_owned(), standard };
        if row.checker.is_some() {
            let given = judge.as_written().usual_form().given(std::slice::from_ref(input));
            return Ok(judge
                .right_answer(input)
                .and_then(|right| judge.checked(&given, &right, output))
                .map(answer));
        } else if !judge.wants_tours() {
            return Ok(Some(answer(Standard::Compared(judge.comparison(self.is_function)))));
        }
        let is_loose = judge.is_loose() || self.layout != Layout::AsJudged;
        let (is_closed, first_step) = (row.answer == Kind::ClosedTour, row.first_step.filter(|_| !is_loose));
        let rule = tour::Rule { is_closed, first_step, notation: self.notation(), is_loose };
        let judged = |has_a_tour: bool| match &row.unreachable {
            Some(words) if !has_a_tour && spaced(output) != spaced(words) => Ok(Answer::of(output)),
            _ => rule.judge(input, output, has_a_tour),
        };
        judge.has_a_tour(input).map(judged).transpose()
    }
}
