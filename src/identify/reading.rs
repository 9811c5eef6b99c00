//! A way in which a solver might be meant to be called.

use crate::facts::entry::Entry;
use crate::facts::game::reads_a_position;
use crate::judge::Judge;
use crate::run::call::{AnswerPlace, Call, word_for};
use crate::run::exchange::{Delivery, Request};
use crate::submission::{Given, Mode, Runnable, Submission};
use crate::tasks::AnyConvention;
use crate::verdict::Doubt;
use std::rc::Rc;
use std::sync::Arc;

/// An entry, a task and a convention.
#[derive(Clone)]
pub struct Reading {
    pub runnable: Arc<Runnable>,
    pub convention: Rc<dyn AnyConvention>,
    pub call: Call,
}

/// Readings that are likely to hang alike: a format, and how it is passed.
pub type Family = (&'static str, Delivery);

/// How another entry, or an earlier version of this one, was called.
#[derive(Clone)]
pub struct Hint {
    pub convention: Rc<dyn AnyConvention>,
    pub call: Call,
    /// Whether it is of an earlier version, which a slip must not hide.
    pub is_remembered: bool,
}

impl Reading {
    pub fn requests(&self, probe: usize) -> Vec<Request> {
        self.convention.requests(probe, self.call, &self.runnable.types)
    }

    pub fn family(&self) -> Family {
        (self.convention.info().format(), self.call.delivery)
    }

    /// Its judge, unless that only stands for a signature of the solver's own.
    pub fn judge(&self) -> Option<&Arc<Judge>> {
        self.convention.task().judge.as_ref().filter(|judge| judge.signature().is_none())
    }

    pub fn hint(&self, is_remembered: bool) -> Hint {
        Hint { convention: Rc::clone(&self.convention), call: self.call, is_remembered }
    }

    /// The options that select it again.
    pub fn options(&self) -> String {
        if self.judge().is_some() {
            return self.convention.info().options();
        }
        format!("{} {}", self.convention.task().options, self.call.options(self.convention.info()))
            .trim()
            .into()
    }

    /// Whether a probe's number means the same input to both.
    pub fn shares_probes(&self, other: &Self) -> bool {
        let (one, other) = (&self.convention, &other.convention);
        one.task().key == other.task().key
            && one.probes() == other.probes()
            && one.info().domain().is_some() == other.info().domain().is_some()
    }

    /// Whether its answer is lost when it crashes, as a function's return value is.
    pub fn returns_its_answer(&self) -> bool {
        self.runnable.setup.mode() == Mode::Function && self.call.place == AnswerPlace::Plain
    }

    /// The doubt about it that the source and the options give, before any probe.
    pub fn doubt(&self, submission: &Submission, entry: &Entry) -> Option<Doubt> {
        let (options, info, reading) = (&submission.options, self.convention.info(), self.call.place);
        let doubt = |condition: &str, options: String| {
            Some(Doubt { condition: condition.into(), options: Some(options) })
        };
        if options.place.is_none() && reading == AnswerPlace::Unary {
            return doubt(
                "its answer is read as one mark repeated",
                format!("--answer {}", word_for(reading)),
            );
        }
        if options.place.is_none() && reading == AnswerPlace::ExitCode {
            return doubt("its exit code is its answer", format!("--answer {}", word_for(reading)));
        }
        if info.is_partial() && entry.promises_a_count() && options.convention.answer.is_none() {
            let condition =
                format!("{} should give the attacked squares, though its name promises a count", entry.name);
            return doubt(&condition, self.options());
        }
        let function = self.runnable.functions.get(self.call.function);
        if info.domain().is_some()
            && info.is_partial()
            && options.convention.input.is_none()
            && function.is_some_and(reads_a_position)
        {
            let condition = format!("the board that {} looks at is always empty", entry.name);
            return Some(Doubt { condition, options: None });
        }
        let source = submission.source().map_or("", |source| &source.text);
        doubt(&info.doubt(&options.convention, source)?, self.options())
    }

    /// The doubt about it if it crashed after each right answer. A command gets a verdict all the same.
    pub fn doubt_after_crashing(&self, submission: &Submission) -> Option<Doubt> {
        let is_held_to_it = self.judge().is_some() || !matches!(submission.given, Given::File(_));
        if is_held_to_it || submission.options.ignores_exit_code || self.call.place == AnswerPlace::ExitCode {
            return None;
        }
        Some(Doubt {
            condition: "it may crash after each answer".into(),
            options: Some("--ignore-exit-code".into()),
        })
    }

    /// The doubt about it if it is right on small inputs, and wrong at the limit of a task that nothing names.
    pub fn doubt_at_limit(&self) -> Doubt {
        let task = &self.convention.task().name;
        let (condition, options) = match (&self.convention.task().judge, self.judge()) {
            (_, Some(_)) => (
                format!("it is meant for smaller inputs than those of {task}, which it seems to be for"),
                self.options(),
            ),
            (Some(_), None) => ("it is meant only for small boards".into(), self.options()),
            (None, None) => (
                format!(
                    "it is meant for targets near the start. If it is not, name the problem: check {task} FILE"
                ),
                "--only near".into(),
            ),
        };
        Doubt { condition, options: Some(options) }
    }
}
