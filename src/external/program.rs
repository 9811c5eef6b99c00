//! A program, started for each case or for each batch.

use super::exchange::{Attempt, Reply, Request, Target, Times, feed};
use super::language::Launch;
use super::process::{self, Finished, Heard, Limits};
use crate::model::FailureKind;
use crate::text::{Error, counted, quoted};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tempfile::NamedTempFile;

/// The argument that a case replaces.
pub const PLACEHOLDER: &str = "{}";

/// What interpreters say of a script that is missing or broken, in lower case.
const LOAD_ERRORS: [&str; 10] = [
    "syntaxerror",
    "syntax error",
    "indentationerror",
    "taberror",
    "can't open",
    "cannot open",
    "can't locate",
    "cannot find module",
    "modulenotfounderror",
    "loaderror",
];

/// A command line, run without a shell.
pub struct Program {
    launch: Launch,
    /// Whether one process takes a whole batch.
    is_stream: bool,
    /// What to add when a batch gets just one answer.
    advice: &'static str,
    has_run: AtomicBool,
}

impl Program {
    pub fn new(launch: Launch, is_stream: bool) -> Self {
        let advice = " (if it reads just one case, drop --stream)";
        Self { launch, is_stream, advice, has_run: AtomicBool::new(false) }
    }

    /// Its judge says how many cases it must take.
    pub fn for_judge(launch: Launch) -> Self {
        Self { advice: "", ..Self::new(launch, true) }
    }

    /// How it ended, and its stdout.
    fn run(&self, requests: &[Request], limits: Limits) -> Result<(Finished, String), Error> {
        let ((stdin, case), Launch { words, variables, .. }) = (feed(requests), &self.launch);
        let mut command = Command::new(&words[0]);
        command.envs(variables.iter().cloned());
        for word in &words[1..] {
            if word == PLACEHOLDER {
                command.args(&case)
            } else {
                command.arg(word)
            };
        }
        if !words.iter().any(|word| word == PLACEHOLDER) {
            command.args(case.iter().map(OsStr::new));
        }
        let variable = requests.first().and_then(|request| request.terms.output_variable.as_deref());
        let file = variable.map(|_| NamedTempFile::new()).transpose().map_err(Error::new)?;
        command.envs(variable.zip(file.as_ref().map(NamedTempFile::path)));
        let (mut stdout, mut lines): (Vec<u8>, usize) = (Vec::new(), 0);
        let mut listen = |bytes: &[u8]| {
            let new_lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
            let is_progress = new_lines > 0 && lines < limits.lines;
            lines += new_lines;
            stdout.extend(bytes);
            match is_progress {
                _ if stdout.len() > limits.bytes => Heard::TooMuch,
                true => Heard::Progress,
                false => Heard::Nothing,
            }
        };
        let finished = process::start(command)
            .and_then(|started| started.finish(stdin.into_bytes(), limits, &mut listen))
            .map_err(|error| {
                Error::new(format!("cannot start {}: {error}", quoted(&words[0].to_string_lossy())))
            })?;
        // Once it has written to the file, what it printed is only talk.
        let mut written: Vec<u8> = Vec::new();
        if let Some(file) = file.and_then(|file| File::open(file.path()).ok()) {
            file.take(limits.bytes as u64).read_to_end(&mut written).map_err(Error::new)?;
        }
        let stdout = if written.is_empty() { stdout } else { written };
        Ok((finished, String::from_utf8_lossy(&stdout).trim_start_matches('\u{feff}').to_owned()))
    }

    /// An error if `finished` shows an interpreter that could not load its script. A script that cannot parse
    /// its input may use the same words, but not the very same when it gets none.
    fn check_loaded(&self, finished: &Finished, limits: Limits) -> Result<(), Error> {
        let stderr = finished.stderr.to_lowercase();
        let is_suspect = matches!(finished.trouble, Some((FailureKind::Crash, _)))
            && LOAD_ERRORS.iter().any(|words| stderr.contains(words));
        if is_suspect && self.run(&[], limits)?.0.stderr == finished.stderr {
            return Err(Error::new(&finished.stderr));
        }
        Ok(())
    }
}

impl Target for Program {
    fn takes_batches(&self) -> bool {
        self.is_stream
    }

    fn has_driver(&self) -> bool {
        false
    }

    fn attempt(&self, requests: &[Request], limits: Limits) -> Result<Attempt, Error> {
        let (finished, stdout) = self.run(requests, limits)?;
        // An empty stdin would make any script look like one that got no input.
        let has_input =
            self.launch.words.iter().any(|word| word == PLACEHOLDER) || !feed(requests).0.trim().is_empty();
        if has_input && !self.has_run.swap(true, Relaxed) && stdout.is_empty() {
            self.check_loaded(&finished, limits)?;
        }
        let mut rest = stdout.as_str();
        let blank = Reply {
            stderr: Arc::from(finished.stderr.as_str()),
            exit_code: finished.exit_code,
            ..Reply::default()
        };
        let reply = |output: &str| Reply { output: output.to_owned(), ..blank.clone() };
        if requests.len() == 1 {
            let trouble = finished.trouble.clone().map(|(kind, detail)| match rest.trim() {
                "" => finished.with_stderr((kind, detail)),
                output => finished.with_stderr((kind, format!("{detail} (output: {})", quoted(output)))),
            });
            return Ok(Attempt::Replies(vec![Reply { trouble, ..reply(rest) }], Times::default()));
        }
        let replies: Vec<Reply> =
            requests.iter().map_while(|request| request.shape.cut(&mut rest).map(reply)).collect();
        let (answered, trouble) = match finished.trouble.clone() {
            Some(trouble) => (replies.len(), trouble),
            None if !rest.trim().is_empty() => {
                (requests.len(), (FailureKind::BadOutput, format!("extra output {}", quoted(rest.trim()))))
            }
            None if replies.len() == 1 => {
                (1, (FailureKind::BadOutput, format!("only 1 answer{}", self.advice)))
            }
            None if replies.len() < requests.len() => (
                replies.len(),
                (FailureKind::BadOutput, format!("only {}", counted(replies.len(), "answer"))),
            ),
            None => return Ok(Attempt::Replies(replies, Times::default())),
        };
        Ok(Attempt::Troubled { answered, trouble: finished.with_stderr(trouble) })
    }
}
