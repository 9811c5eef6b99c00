//! What goes to a solver's process, and what comes back.

use super::launch::LoadError;
use super::process::Finished;
use super::process::usage::Usage;
use super::process::{RunLimits, both_ends};
use crate::model::{FailureKind, Trouble};
use crate::protocol::{CallSettings, Shape};
use clap::ValueEnum;
use std::sync::Arc;
use std::time::Duration;

/// How a question reaches the solver: the values of `--pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Delivery {
    Arguments,
    Items,
    Curried,
    Stdin,
    Argument,
    NoNewline,
    Words,
    Counted,
}

impl Delivery {
    pub fn is_for_function(self) -> bool {
        matches!(self, Self::Arguments | Self::Items | Self::Curried)
    }
}

/// One question, written for its target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    /// A program's text, or a line for a function's driver.
    pub payload: String,
    pub delivery: Delivery,
    pub shape: Shape,
    pub call_settings: CallSettings,
    /// Whether it matters what a function prints during this call.
    pub needs_print: bool,
}

/// What came back for one request.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// What a program printed, or a function returned.
    pub output: String,
    /// What a function printed.
    pub printed: String,
    pub exit_code: Option<i32>,
    pub stderr: Arc<str>,
    /// Whether the arguments did not fit the function's types.
    pub is_misfit: bool,
    pub trouble: Option<Box<Trouble>>,
    /// How far a program has read its stdin, where that is a file.
    pub bytes_read: Option<u64>,
    /// What the whole process used, with any other requests of its batch. It is zero for a fork.
    pub usage: Usage,
}

/// What a driver tells of the time of a run.
#[derive(Clone, Copy, Default)]
pub struct Times {
    pub start_up: Duration,
    /// Of the calls after the first, if it timed them.
    pub calls: Option<Duration>,
}

/// One run of one process.
pub enum Attempt {
    /// Replies to one or more of the first requests.
    Replies(Vec<Reply>, Times),
    /// Something went wrong, perhaps just after the first `answered` requests.
    Troubled { answered: usize, trouble: Box<Trouble> },
}

/// Something that runs requests in a process.
pub trait Target: Send + Sync {
    fn attempt(&self, requests: &[Request], limits: RunLimits) -> Result<Attempt, LoadError>;

    fn takes_batches(&self) -> bool {
        true
    }

    /// Whether a driver says when it has loaded, and keeps requests in different conventions apart.
    fn has_driver(&self) -> bool {
        true
    }

    /// The interpreter itself, behind any wrapper, if a driver has named it.
    fn interpreter(&self) -> Option<&String> {
        None
    }
}

impl Reply {
    pub fn has_trouble(&self, kind: FailureKind) -> bool {
        self.trouble.as_ref().is_some_and(|trouble| trouble.kind == kind)
    }

    /// Whether nothing tells it from `other`: neither what was said, nor how the run ended.
    pub fn says_the_same(&self, other: &Self) -> bool {
        let detail = |reply: &Self| reply.trouble.as_ref().map(|trouble| trouble.detail.clone());
        let is_output_same = self.output == other.output && self.printed == other.printed;
        is_output_same
            && without_ids(&self.stderr).eq(without_ids(&other.stderr))
            && detail(self) == detail(other)
    }

    pub fn is_late(&self) -> bool {
        self.has_trouble(FailureKind::Timeout)
    }

    /// The start and the end of all that it said beside its answer.
    pub fn asides(&self) -> String {
        both_ends([self.printed.trim_end(), &self.stderr].join("\n").trim_start_matches('\n'))
    }

    /// Itself, with the `trouble` that its process `finished` in.
    pub fn ended_by(self, trouble: (FailureKind, String), finished: &Finished) -> Self {
        let mut reply = self.troubled(trouble);
        reply.trouble.iter_mut().for_each(|it| it.was_working = finished.was_working);
        reply
    }

    /// Itself, with something gone wrong.
    pub fn troubled(self, (kind, detail): (FailureKind, String)) -> Self {
        Self { trouble: Some(Box::new(Trouble::new(kind, detail, self.asides()))), ..self }
    }
}

/// The words of `stderr`, but for the numbers of threads and the addresses, which differ from run to run.
fn without_ids(stderr: &str) -> impl Iterator<Item = &str> {
    let is_an_id = |word: &str| {
        word.contains("0x") || word.strip_prefix('(').and_then(|it| it.strip_suffix(')')).is_some()
    };
    stderr.split_whitespace().filter(move |word| !is_an_id(word))
}

/// The stdin and the arguments that give `requests` to a program. Only stdin takes more than one.
pub fn feed(requests: &[Request]) -> (String, Vec<&str>) {
    let Some(first) = requests.first() else { return Default::default() };
    let payloads = requests.iter().map(|request| request.payload.as_str());
    let lines = payloads.chain(first.call_settings.last_line.as_deref());
    let lines = || lines.flat_map(|line| [line, "\n"]).collect::<String>();
    match first.delivery {
        Delivery::Argument => (String::new(), vec![&first.payload]),
        Delivery::Words => (String::new(), first.payload.split_whitespace().collect()),
        Delivery::NoNewline => (first.payload.clone(), Vec::new()),
        Delivery::Counted => (format!("{}\n{}", requests.len(), lines()), Vec::new()),
        _ => (lines(), Vec::new()),
    }
}
