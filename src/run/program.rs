//! A program, started for each case or for each batch.

use super::errors::Sign;
use super::exchange::{Attempt, Reply, Request, Target, Times, feed};
use super::launch::{Launch, LoadError};
use super::process;
use super::process::{Finished, Heard, RunLimits, Started};
use super::warm::WarmStarts;
use crate::harness::alone;
use crate::model::FailureKind;
use crate::text::{Error, counted, quoted};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tempfile::NamedTempFile;

/// The argument that a case replaces.
pub const PLACEHOLDER: &str = "{}";

/// A command line, run without a shell.
pub struct Program {
    launch: Launch,
    /// Whether one process takes a whole batch.
    is_stream: bool,
    /// A judge says how many cases a program must take, and gives them in a file.
    is_for_judge: bool,
    has_run: AtomicBool,
    /// Forks that may stand in for it while it is only being probed.
    stand_ins: Option<WarmStarts>,
    /// Further time for the start of a real process, which those forks do not show.
    start_up: Duration,
}

/// One run of a program.
struct Ran {
    finished: Finished,
    stdout: String,
    bytes_read: Option<u64>,
}

impl Program {
    pub fn new(launch: Launch, is_stream: bool) -> Self {
        Self {
            launch,
            is_stream,
            is_for_judge: false,
            has_run: AtomicBool::new(false),
            stand_ins: None,
            start_up: Duration::ZERO,
        }
    }

    pub fn for_judge(launch: Launch) -> Self {
        Self { is_for_judge: true, ..Self::new(launch, true) }
    }

    /// Has its probes forked by the driver that `forker` starts, if that can. The driver took `load_time` to load it.
    pub fn probed_through(self, forker: Launch, load_time: Duration) -> Self {
        Self { stand_ins: Some(WarmStarts::new(forker, "program")), start_up: 2 * load_time, ..self }
    }

    fn run(&self, requests: &[Request], limits: RunLimits) -> Result<Ran, LoadError> {
        let _turn = alone::take_turn();
        let ((stdin, case), words) = (feed(requests), &self.launch.words);
        let (mut invocation, working_folder) = self.launch.command(&words[0])?;
        let command = &mut invocation.command;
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
        let variable = requests.first().and_then(|request| request.call_settings.output_variable.as_deref());
        let folder = || working_folder.as_ref().map_or_else(std::env::temp_dir, |it| it.scratch().into());
        let file = variable.map(|_| NamedTempFile::new_in(folder())).transpose().map_err(Error::new)?;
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
        let mut input = self.is_for_judge.then(|| file_of(&stdin)).transpose().map_err(Error::new)?;
        let shared_input = input.as_ref().map(File::try_clone).transpose().map_err(Error::new)?;
        let limits = RunLimits { start_up: limits.start_up.max(self.start_up), ..limits };
        let mut finish = |started: Started| started.finish(stdin.clone().into_bytes(), limits, &mut listen);
        let stand_ins =
            self.stand_ins.as_ref().filter(|_| limits.is_for_a_probe && case.is_empty() && file.is_none());
        let finished = stand_ins
            .and_then(|it| it.run(&words[0], input.as_ref(), &mut finish))
            .unwrap_or_else(|| process::start(invocation, shared_input).and_then(finish))
            .map_err(|error| LoadError::cannot_start(&words[0], &error))?;
        // Once it has written to the file, what it printed is only talk.
        let mut written: Vec<u8> = Vec::new();
        if let Some(file) = file.and_then(|file| File::open(file.path()).ok()) {
            file.take(limits.bytes as u64).read_to_end(&mut written).map_err(Error::new)?;
        }
        let stdout = if written.is_empty() { stdout } else { written };
        let stdout = String::from_utf8_lossy(&stdout).trim_start_matches('\u{feff}').to_owned();
        // The program's handle shares its position with ours.
        Ok(Ran { finished, stdout, bytes_read: input.as_mut().and_then(|file| file.stream_position().ok()) })
    }

    /// An error if `finished` shows an interpreter that could not load its script. A script that cannot parse
    /// its input may use the same words, but not the very same when it gets none.
    fn check_loaded(&self, finished: &Finished, limits: RunLimits) -> Result<(), LoadError> {
        let is_suspect = matches!(finished.trouble, Some((FailureKind::Crash, _)))
            && self.launch.errors.show(Sign::NotLoaded, &finished.stderr);
        if is_suspect && self.run(&[], limits)?.finished.stderr == finished.stderr {
            return Err(Error::new(&finished.stderr).into());
        }
        Ok(())
    }
}

/// `reply` as it would be worded if its `case` were the only one, so that it reads the same in any batch.
fn as_first_case(reply: Reply, case: usize) -> Reply {
    let (before, rest) = reply.output.split_at(reply.output.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let (number, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    if number == case.to_string() {
        return Reply { output: format!("{before}1{after}"), ..reply };
    }
    let detail = format!("{} should be numbered as case {case}", quoted(&reply.output));
    reply.troubled((FailureKind::BadOutput, detail))
}

/// A file without a name that holds `text`, ready to be read.
fn file_of(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

impl Target for Program {
    fn takes_batches(&self) -> bool {
        self.is_stream
    }

    fn has_driver(&self) -> bool {
        false
    }

    fn attempt(&self, requests: &[Request], limits: RunLimits) -> Result<Attempt, LoadError> {
        let Ran { finished, stdout, bytes_read } = self.run(requests, limits)?;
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
            bytes_read,
            usage: finished.usage,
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
        let mut replies: Vec<Reply> =
            requests.iter().map_while(|request| request.shape.cut(&mut rest).map(reply)).collect();
        if requests[0].call_settings.numbers_its_cases {
            replies = (1..).zip(replies).map(|(case, reply)| as_first_case(reply, case)).collect();
        }
        let (answered, trouble) = match finished.trouble.clone() {
            Some(trouble) => (replies.len(), trouble),
            None if !rest.trim().is_empty() => {
                (requests.len(), (FailureKind::BadOutput, format!("extra output {}", quoted(rest.trim()))))
            }
            None if replies.len() == 1 => {
                let advice =
                    if self.is_for_judge { "" } else { " (if it reads just one case, drop --stream)" };
                (1, (FailureKind::BadOutput, format!("only 1 answer{advice}")))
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
