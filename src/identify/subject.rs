//! One entry, and the readings that its parameters allow.

use super::reading::{Hint, Reading};
use crate::facts::entry::Entry;
use crate::facts::{Agreement, Signature};
use crate::judge::{Judge, JudgeConvention, Layout, OwnSignature};
use crate::language::Language;
use crate::protocol::Meaning;
use crate::run::call::{AnswerPlace, Call};
use crate::run::exchange::Delivery;
use crate::run::launch::LoadError;
use crate::submission::{Mode, Runnable, Setup, Submission};
use crate::tasks::{AnyConvention, JudgeTask, Tasks};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Subject<'a> {
    pub submission: &'a Submission,
    pub tasks: &'a Tasks,
    pub entry: Entry,
    /// The submission as it was loaded to list its entries.
    pub listed: Arc<Runnable>,
    /// The reading to try first.
    pub hint: Option<Hint>,
}

impl Subject<'_> {
    pub fn mode(&self) -> Mode {
        self.listed.setup.mode()
    }

    /// Its functions: several if its name is overloaded, and none for a program.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.entry.functions.iter().filter_map(|&at| self.listed.functions.get(at))
    }

    pub fn is_called_by(&self, judge: &Judge) -> bool {
        self.signatures().any(|function| judge.calls(function))
    }

    /// Whether the user has named the convention, and so takes a verdict under it. A later block of a post must
    /// still show that it is a solver.
    pub fn is_convention_named(&self) -> bool {
        let is_aside = self.submission.source().is_some_and(|source| source.is_aside);
        self.submission.options.convention.input.is_some() && self.submission.call.is_none() && !is_aside
    }

    pub fn is_an_adapter(&self) -> bool {
        self.entry.moves.as_ref().is_some_and(|it| it.is_an_adapter)
    }

    /// How the names of its parameters compare with what `reading` gives them.
    pub fn agreement(&self, reading: &Reading) -> Agreement {
        let meanings: Vec<Meaning> = reading.convention.info().arguments().iter().map(|it| it.0).collect();
        match reading.runnable.functions.get(reading.call.function) {
            Some(function) if function.is_table => Agreement::Confirms,
            // Each item is a part of the board. The items of one square are a format of their own.
            Some(function) if reading.call.delivery == Delivery::Items => match meanings[..] {
                [Meaning::Board] => function.agreement(&vec![Meaning::Board; function.parameters.len()]),
                _ => Agreement::Contradicts,
            },
            Some(function) => function.agreement(&meanings),
            None => Agreement::Open,
        }
    }

    /// A reading for each of its functions and each of `deliveries` that can pass a problem's `conventions` to it.
    pub(super) fn ways_to_pass(
        &self,
        conventions: &[Rc<dyn AnyConvention>],
        deliveries: &[Delivery],
    ) -> Result<Vec<Reading>, LoadError> {
        let Some(runnable) = self.plain_runnable()? else { return Ok(Vec::new()) };
        let options = &self.submission.options;
        // Where the user names a type that the language lacks, a list stands in for it.
        let is_chosen =
            options.convention.input.is_some() || options.call.is_some() || options.delivery.is_some();
        let mut readings: Vec<Reading> = Vec::new();
        for convention in conventions {
            let is_asked = self.mode() == Mode::Function && !convention.probes()[0].is_empty();
            let question = is_asked.then(|| convention.question(0));
            if !is_chosen && question.iter().flatten().any(|value| !value.fits(&runnable.types)) {
                continue;
            }
            for (&function, &delivery) in
                self.entry.functions.iter().flat_map(|at| deliveries.iter().map(move |it| (at, it)))
            {
                let suits = question.as_ref().is_none_or(|question| {
                    let signature = &runnable.functions[function];
                    // A table's index is a square.
                    delivery.suits(signature, question)
                        && (!signature.is_table || convention.info().domain().is_some())
                });
                let reading = self.reading(&runnable, convention, function, delivery);
                if suits && (is_chosen || self.agreement(&reading) > Agreement::Contradicts) {
                    readings.push(reading);
                }
            }
        }
        Ok(readings)
    }

    pub(super) fn reading(
        &self,
        runnable: &Arc<Runnable>,
        convention: &Rc<dyn AnyConvention>,
        function: usize,
        delivery: Delivery,
    ) -> Reading {
        let place = self.submission.options.place.unwrap_or(AnswerPlace::usual(convention.info()));
        Reading {
            runnable: Arc::clone(runnable),
            convention: Rc::clone(convention),
            call: Call { function, delivery, place },
        }
    }

    /// The entry as a solver for `judge`, in each dialect that the judge may run it in. If the judge `is_a_guess`,
    /// its neighbours follow: the same format with the squares laid out otherwise.
    pub(super) fn for_judge(&self, judge: &Arc<Judge>, is_a_guess: bool) -> Vec<Reading> {
        let (mut setups, mut functions): (Vec<Setup>, Vec<usize>) =
            (Vec::new(), self.entry.functions.clone());
        match (self.mode(), judge.function()) {
            // A program has hundreds of possible orders of input, and a fork tries one many times as quickly.
            (Mode::Program, _)
                if judge.signature().is_some()
                    && judge.takes_programs()
                    && !self.submission.hints(Language::seems_old) =>
            {
                setups.push(Setup::JudgeForks);
            }
            (Mode::Program, _) if judge.takes_programs() => setups.push(Setup::JudgeProgram),
            (Mode::Function, Some(_)) => {
                functions.retain(|&at| self.could_take(&self.listed.functions[at], &judge.meanings()));
                let old = self.submission.language().and_then(|language| judge.dialect(&language.name));
                setups.extend([String::new()].into_iter().chain(old.cloned()).map(Setup::JudgeFunctions));
            }
            _ => {}
        }
        if setups.is_empty() || functions.is_empty() {
            return Vec::new();
        }
        let convention = JudgeConvention {
            judge: match judge.signature().is_some() || judge.is_loose() {
                true => Arc::new(Judge::clone(judge).calling(&self.entry.name)),
                false => Arc::clone(judge),
            },
            is_function: self.mode() == Mode::Function,
            layout: Layout::AsJudged,
            scales_time: self.submission.options.timeout.is_none(),
            time_limit: Duration::ZERO,
            excused: None,
        };
        let delivery = convention.form().delivery();
        let conventions = JudgeTask::new(convention, &self.tasks.job).conventions(is_a_guess);
        let mut readings: Vec<Reading> = Vec::new();
        for runnable in setups.iter().filter_map(|setup| self.loaded_alike(setup)) {
            for convention in &conventions {
                readings
                    .extend(functions.iter().map(|&at| self.reading(&runnable, convention, at, delivery)));
            }
        }
        readings
    }

    fn could_take(&self, function: &Signature, arguments: &[Meaning]) -> bool {
        let agrees =
            self.tasks.named_judge().is_some() || function.agreement(arguments) > Agreement::Contradicts;
        function.takes(arguments.len()) && !function.is_table && agrees
    }

    /// The entry under each signature of its own that its parameters and its source leave open.
    pub(super) fn for_own_signatures(&self, gives_routes: bool) -> Vec<Reading> {
        let (facts, has_tuples) = (&self.submission.facts, self.listed.types.iter().any(|it| it == "tuple"));
        let mut signatures = match self.mode() {
            Mode::Program => {
                OwnSignature::likely_for_a_program(facts, self.submission.hints(Language::reads_by_line))
            }
            Mode::Function => OwnSignature::likely_in(facts, has_tuples),
        };
        signatures.retain(|signature| {
            let meanings: Vec<Meaning> = signature.arguments().iter().map(|it| it.meaning()).collect();
            (self.mode() == Mode::Program || self.signatures().any(|it| self.could_take(it, &meanings)))
                && !(gives_routes && signature.is_endless())
        });
        let judge = |it: OwnSignature| Arc::new(it.judge(self.tasks.narrowing.piece.as_ref(), gives_routes));
        signatures.into_iter().flat_map(|it| self.for_judge(&judge(it), true)).collect()
    }

    /// The entry, called as its hint says.
    pub(super) fn as_hinted(&self) -> Result<Vec<Reading>, LoadError> {
        let is_for_this_mode =
            |hint: &&Hint| hint.call.delivery.is_for_function() == (self.mode() == Mode::Function);
        let Some(Hint { convention, call, .. }) = self.hint.as_ref().filter(is_for_this_mode) else {
            return Ok(Vec::new());
        };
        let mut readings = match &convention.task().judge {
            Some(judge) => self.for_judge(judge, false),
            None => self.ways_to_pass(std::slice::from_ref(convention), &[call.delivery])?,
        };
        readings.truncate(1);
        readings.iter_mut().for_each(|reading| reading.call.place = call.place);
        Ok(readings)
    }

    /// The submission without what judges supply, or `None` if it loads only with that.
    pub(super) fn plain_runnable(&self) -> Result<Option<Arc<Runnable>>, LoadError> {
        match self.mode() {
            Mode::Program => self.submission.open(&Setup::Program).map(Some),
            Mode::Function => Ok(self.loaded_alike(&Setup::Functions)),
        }
    }

    /// The functions in `setup`, if they load and are those that were listed.
    fn loaded_alike(&self, setup: &Setup) -> Option<Arc<Runnable>> {
        let opened = self.submission.open(setup).ok();
        opened.filter(|runnable| runnable.functions.len() == self.listed.functions.len())
    }
}
