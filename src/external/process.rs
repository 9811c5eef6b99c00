//! One run of a process, within limits of time and output.

use super::group;
use crate::text::grouped;
use crate::{FailureKind, Trouble};
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// How much of the end of stderr to keep.
const STDERR_BYTES: usize = 1200;
const STDERR_LINES: usize = 16;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The time allowed for each line of output.
    pub silence: Duration,
    /// Further time for the first line.
    pub start_up: Duration,
    /// How long the process's children may outlast it.
    pub grace: Duration,
    /// Lines past this number earn no more time.
    pub lines: usize,
    pub bytes: usize,
}

pub struct Finished {
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// How long it took to print anything.
    pub first_output: Option<Duration>,
    /// What went wrong with the process itself, whatever it printed.
    pub trouble: Option<(FailureKind, String)>,
}

impl Finished {
    pub fn with_stderr(&self, (kind, detail): (FailureKind, String)) -> Box<Trouble> {
        Box::new(Trouble { kind, detail, stderr: self.stderr.clone() })
    }
}

enum Event {
    Out(Vec<u8>),
    Err(Vec<u8>),
    Closed,
    Exited(io::Result<ExitStatus>),
}

/// Runs `command` with `input` on its stdin. An error means that it could not be started.
pub fn run(mut command: Command, input: Vec<u8>, limits: Limits) -> io::Result<Finished> {
    let (start, mut first_output): (Instant, Option<Duration>) = (Instant::now(), None);
    let (mut child, group) =
        group::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(io::Error::other("its pipes did not open"));
    };
    // The threads are never joined: a process that escaped its group could hold a pipe for ever.
    let (sender, events) = mpsc::sync_channel::<Event>(16);
    // A solver need not read its input, so a failed write is no error.
    thread::Builder::new().spawn(move || stdin.write_all(&input))?;
    forward(stdout, Event::Out, sender.clone())?;
    forward(stderr, Event::Err, sender.clone())?;
    thread::Builder::new().spawn(move || sender.send(Event::Exited(child.wait())).is_ok())?;

    let (mut stdout, mut stderr): (Vec<u8>, Vec<u8>) = Default::default();
    let (mut open_pipes, mut lines): (u8, usize) = (2, 0);
    let mut status: Option<ExitStatus> = None;
    let mut deadline = Instant::now() + limits.start_up + limits.silence;
    let trouble = loop {
        let settled = status.is_some() && open_pipes == 0 && group.is_empty();
        let time_left = deadline.saturating_duration_since(Instant::now());
        match status {
            Some(status) if settled || time_left.is_zero() => break after_exit(status, settled),
            None if time_left.is_zero() => {
                break Some((
                    FailureKind::Timeout,
                    format!("not done after {} s", limits.silence.as_secs_f32()),
                ));
            }
            Some(_) if open_pipes == 0 => thread::sleep(Duration::from_millis(2)),
            _ => {}
        }
        match events.recv_timeout(time_left) {
            Ok(Event::Out(bytes)) => {
                first_output.get_or_insert_with(|| start.elapsed());
                let new_lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
                if new_lines > 0 && lines < limits.lines && status.is_none() {
                    deadline = Instant::now() + limits.silence;
                }
                lines += new_lines;
                stdout.extend(bytes);
                if stdout.len() > limits.bytes {
                    break Some((
                        FailureKind::BadOutput,
                        format!("printed more than {} bytes", grouped(limits.bytes)),
                    ));
                }
            }
            Ok(Event::Err(bytes)) => {
                stderr.extend(bytes);
                stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
            }
            Ok(Event::Closed) => open_pipes -= 1,
            Ok(Event::Exited(exit)) => (status, deadline) = (Some(exit?), Instant::now() + limits.grace),
            Err(_) => {}
        }
    };
    let stderr = String::from_utf8_lossy(&stderr);
    let last_lines: Vec<&str> = stderr.trim_end().lines().collect();
    Ok(Finished {
        stdout,
        first_output,
        stderr: last_lines[last_lines.len().saturating_sub(STDERR_LINES)..].join("\n"),
        trouble,
    })
}

fn after_exit(status: ExitStatus, settled: bool) -> Option<(FailureKind, String)> {
    match (status.success(), settled) {
        (true, true) => None,
        (true, false) => Some((FailureKind::Crash, "it left a process running".into())),
        (false, _) => Some((FailureKind::Crash, format!("it ended with {status}"))),
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let pump = move || {
        let mut buffer = [0; 1 << 15];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return sender.send(Event::Closed).ok(),
                Ok(length) => sender.send(event(buffer[..length].to_vec())).ok()?,
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}
