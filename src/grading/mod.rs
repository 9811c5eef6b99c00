//! How strong a set of tests is, and the choice of a strong one.
//!
//! A test is strong if it catches small changes to the reference, which stand for the slips that solvers make.
//! A change that no input catches may well be harmless, so it counts neither way.

mod choice;
mod mutants;
mod tests;

pub use choice::strong_runs;
pub use tests::{Test, in_folder};

use crate::judge::{Judge, Reference};
use crate::model::{Instance, Rules, Stage};
use crate::text::{Error, counted, indented, one_line, printable};
use mutants::Fate;
use serde::Serialize;
use std::collections::HashSet;
use std::fmt;

/// How many random inputs are tried beside a judge's own, how many if a run takes several, and their seed.
const FURTHER_INPUTS: usize = 200;
const FURTHER_IF_TOGETHER: usize = 2000;
const SEED: u64 = 32;

/// The report lists at most so many of the changes that were let through.
const MOST_LISTED: usize = 12;

#[derive(Serialize)]
pub struct Grade {
    reference: String,
    tests: usize,
    /// How many changes some input tells from the reference, and how many of those the tests catch.
    changes: usize,
    caught: usize,
    missed: Vec<Missed>,
    /// How many changes no input tells from the reference.
    without_effect: usize,
    /// The tests whose saved answer is not the reference's.
    wrong_answers: Vec<String>,
    /// A few further runs that catch all that was missed.
    #[serde(skip)]
    pub completion: Vec<Stage>,
}

/// A change that the tests let through.
#[derive(Serialize)]
struct Missed {
    line: usize,
    before: String,
    after: String,
    /// An input that catches it.
    input: String,
}

/// The reference of `judge`, or the error that it has none.
pub fn reference_of(judge: &Judge) -> Result<&Reference, Error> {
    if judge.wants_tours() {
        return Err(Error::new("a tour is checked and not compared, so tests for one cannot be graded"));
    }
    judge.reference().ok_or_else(|| {
        Error::new(format!(
            "tests are graded by changing a right solution, and {} names none. Give one with --reference",
            judge.name
        ))
    })
}

impl Grade {
    /// The grade of `tests`, in which each of `runs` and some random inputs may be added.
    pub fn of(judge: &Judge, tests: &[Test], runs: &[Stage]) -> Result<Self, Error> {
        let reference = reference_of(judge)?;
        let (form, mut seen) =
            (judge.usual_form(), HashSet::<&Instance>::from_iter(runs.iter().flat_map(|run| &run.inputs)));
        let count = if form.most_cases() > 1 && !reference.is_function() {
            FURTHER_IF_TOGETHER
        } else {
            FURTHER_INPUTS
        };
        let drawn: Vec<Instance> = (0..count as u64).map(|run| judge.generate(SEED << 32 | run)).collect();
        let is_new = |input: &&Instance| judge.why_never_asked(input).is_none();
        let random: Vec<Instance> =
            drawn.iter().filter(is_new).filter(|input| seen.insert(input)).cloned().collect();
        if judge.ranges.is_some() {
            judge.learn(&random, reference.options.jobs)?;
        }
        let together = if reference.is_function() { 1 } else { form.most_cases() };
        let random = random.chunks(together).map(|inputs| Stage { name: "random", inputs: inputs.to_vec() });
        let (runs, pool): (Vec<Stage>, Vec<Test>) = runs
            .iter()
            .cloned()
            .chain(random)
            .flat_map(|run| {
                Test::of_run(judge, reference, &run.inputs)
                    .into_iter()
                    .map(move |(inputs, test)| (Stage { name: run.name, inputs }, test))
            })
            .unzip();
        let (fates, chosen) = mutants::try_all(judge, reference, tests, &pool)?;
        judge.fault()?;
        let missed = fates.iter().filter_map(|(change, fate)| {
            let Fate::Missed(at) = fate else { return None };
            let (line, [before, after]) = change.clone();
            Some(Missed { line, before, after, input: pool[*at].given.clone() })
        });
        let mut missed: Vec<Missed> = missed.collect();
        missed.sort_by_key(|it| it.line);
        let count = |wanted: Fate| fates.iter().filter(|(_, fate)| *fate == wanted).count();
        Ok(Self {
            reference: reference.source.name.clone(),
            tests: tests.iter().map(|test| &test.name).collect::<HashSet<_>>().len(),
            changes: count(Fate::Caught) + missed.len(),
            caught: count(Fate::Caught),
            missed,
            without_effect: count(Fate::WithoutEffect),
            wrong_answers: tests.iter().filter_map(|test| test.saved_fault(judge, reference)).collect(),
            completion: chosen.into_iter().map(|at| runs[at].clone()).collect(),
        })
    }

    /// Whether each saved answer is right.
    pub fn is_sound(&self) -> bool {
        self.wrong_answers.is_empty()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tests, changes) = (counted(self.tests, "test"), counted(self.changes, "small change"));
        let verb = if self.tests == 1 { "catches" } else { "catch" };
        writeln!(f, "{tests} {verb} {} of {changes} to {}.", self.caught, one_line(&self.reference))?;
        for Missed { line, before, after, input } in self.missed.iter().take(MOST_LISTED) {
            writeln!(f, "\nLet through, at line {line}:\n  - {}\n  + {}", one_line(before), one_line(after))?;
            if input.lines().count() <= 10 && input.len() <= 400 {
                write!(f, "  This input catches it:\n{}", indented("    ", &printable(input)))?;
            }
        }
        if let Some(rest) = self.missed.get(MOST_LISTED..).filter(|rest| !rest.is_empty()) {
            let mut lines: Vec<String> = rest.iter().map(|it| it.line.to_string()).collect();
            lines.dedup();
            writeln!(
                f,
                "\nAnd {} more, at line {}. --report json lists them all.",
                rest.len(),
                lines.join(", ")
            )?;
        }
        if !self.missed.is_empty() {
            writeln!(
                f,
                "\n{} would catch them all. --complete adds those.",
                counted(self.completion.len(), "more test")
            )?;
        }
        if self.without_effect > 0 {
            let changes = counted(self.without_effect, "other change");
            writeln!(f, "For {changes}, no input was found that makes a difference.")?;
        }
        self.wrong_answers.iter().try_for_each(|fault| writeln!(f, "{}", one_line(fault)))
    }
}
