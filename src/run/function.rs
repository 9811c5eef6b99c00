//! A file's functions, called by a driver.

use super::exchange::{Attempt, Reply, Request, Target, Times};
use super::launch::{Launch, LoadError};
use super::process::RunLimits;
use super::records::{Driver, FIELD, Record, Run};
use crate::facts::Signature;
use crate::facts::outline::Outline;
use crate::model::FailureKind;
use crate::text::Error;
use std::sync::Arc;
use std::time::Duration;

/// Up to this many calls, the driver flushes each answer, so a hang or a crash names its case.
pub const CAREFUL_BATCH: usize = 1024;

/// How often it flushes in a larger batch.
const FLUSH_EVERY: usize = 256;

/// How much of an error's message is kept.
const ERROR_CHARACTERS: usize = 300;

/// What a driver says of its source once that has loaded.
#[derive(Default)]
pub struct Listing {
    pub functions: Vec<Signature>,
    /// The names of the initialisers that it called.
    pub initialisers: Vec<String>,
    /// It is empty unless the driver was asked for it.
    pub outline: Outline,
}

pub struct Functions(Driver);

impl Functions {
    pub fn new(launch: Launch) -> Self {
        Self(Driver::new(launch))
    }

    /// Loads the source once, to learn what it holds.
    pub fn list(&self, limits: RunLimits) -> Result<Listing, LoadError> {
        let mut listing = Listing::default();
        listing.outline.is_loaded = true;
        for Record { mark, text, .. } in self.0.run("1\n".into(), limits)?.functions {
            let fields: Vec<&str> = text.split(FIELD).collect();
            match (mark, &fields[..]) {
                (b'*', _) => listing.initialisers.push(text.clone()),
                (b'%', &[a, b, c, d, e]) => listing.outline.add_listed_function([a, b, c, d, e]),
                (b'$', &[a, b, c, d]) => listing.outline.add_listed_variable([a, b, c, d]),
                (b'@', [name, least, most, names_used, more @ ..]) => listing.functions.push(Signature {
                    name: name.trim_end_matches("[]").into(),
                    is_table: name.ends_with("[]"),
                    least: least.parse().unwrap_or(0),
                    most: most.parse().unwrap_or(usize::MAX),
                    parameters: more
                        .iter()
                        .flat_map(|it| it.split_terminator(','))
                        .map(String::from)
                        .collect(),
                    names_used: (*names_used).into(),
                    obstacle: None,
                }),
                _ => return Err(Error::new("its driver writes a record with too few fields").into()),
            }
        }
        Ok(listing)
    }
}

impl Target for Functions {
    fn interpreter(&self) -> Option<&String> {
        self.0.interpreter()
    }

    fn attempt(&self, requests: &[Request], limits: RunLimits) -> Result<Attempt, LoadError> {
        let is_careful = requests.len() <= CAREFUL_BATCH || requests[0].needs_print;
        let mut input = format!("{}\n", if is_careful { 1 } else { FLUSH_EVERY });
        input.extend(requests.iter().flat_map(|request| [&request.payload, "\n"]));
        let Run { mut answers, printed, finished, .. } = self.0.run(input, limits)?;
        let calls = answers.pop_if(|record| record.mark == b'#').and_then(|record| record.text.parse().ok());
        let start_up = finished.first_progress.unwrap_or_default();
        let times = Times { start_up, calls: calls.map(Duration::from_nanos) };
        let blank =
            Reply { stderr: Arc::from(finished.stderr.as_str()), usage: finished.usage, ..Reply::default() };
        let reply = |Record { mark, text, printed }: Record| {
            let reply = Reply { printed, is_misfit: mark == b'?', ..blank.clone() };
            match mark {
                b'=' => Reply { output: text, ..reply },
                b'?' => reply.troubled((
                    FailureKind::Crash,
                    "the input does not fit the types of its parameters".into(),
                )),
                _ => {
                    let message: String = text.trim_end().chars().take(ERROR_CHARACTERS).collect();
                    reply.troubled((FailureKind::Crash, message.replace('\n', " ")))
                }
            }
        };
        let mut replies: Vec<Reply> = answers.into_iter().take(requests.len()).map(reply).collect();
        let answered = replies.len();
        let trouble = match finished.trouble.clone() {
            None if answered == requests.len() => return Ok(Attempt::Replies(replies, times)),
            None => (FailureKind::Crash, "the process ended before the function returned".into()),
            Some(trouble) => trouble,
        };
        if requests.len() == 1 || (is_careful && answered < requests.len()) {
            let last =
                if answered == requests.len() { replies.remove(0) } else { Reply { printed, ..blank } };
            replies.push(last.ended_by(trouble, &finished));
            return Ok(Attempt::Replies(replies, times));
        }
        Ok(Attempt::Troubled { answered, trouble: finished.with_stderr(trouble) })
    }
}
