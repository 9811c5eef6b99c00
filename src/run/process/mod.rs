//! One run of a process, within limits of time and output.

pub mod confinement;
mod countdown;
pub mod group;
mod monitor;
pub mod usage;

use super::mirror::with_real_paths;
use crate::model::{FailureKind, Trouble};
use crate::text::grouped;
use countdown::{Countdown, TICK};
use group::Group;
use monitor::Monitor;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};
use usage::{MEGABYTE, MEMORY_LIMIT, Usage};

/// How much of stderr to keep. Some languages begin a trace with its innermost line, and some end it so.
const HEAD_BYTES: usize = 750;
const HEAD_LINES: usize = 8;
const TAIL_BYTES: usize = 1200;
const TAIL_LINES: usize = 10;

/// The most that a program's start-up is taken to be, as for a JVM or a large library.
pub const LONGEST_START_UP: Duration = Duration::from_secs(10);

/// The time for a compiler.
const BUILD_TIME: Duration = Duration::from_secs(300);

#[derive(Clone, Copy)]
pub struct RunLimits {
    /// The time allowed for each answer.
    pub silence: Duration,
    /// Further time for the first sign of progress.
    pub start_up: Duration,
    /// How long the process's children may outlast it.
    pub grace: Duration,
    /// Lines past this number earn no more time.
    pub lines: usize,
    /// The most output.
    pub bytes: usize,
}

/// A process to start.
pub struct Invocation {
    pub command: Command,
    /// The only folders that it may write to. `None` for a command of the user's own, which is not confined.
    pub writable: Option<Vec<PathBuf>>,
}

impl Invocation {
    /// Starts it from a thread that does nothing else, since that thread is confined too.
    fn spawn(mut self) -> io::Result<(Child, Group)> {
        self.writable.as_deref().map(confinement::confine_this_thread).transpose()?;
        group::spawn(&mut self.command)
    }
}

/// What a piece of stdout amounts to.
pub enum Heard {
    Nothing,
    /// The clock starts again.
    Progress,
    TooMuch,
}

type Listener<'a> = &'a mut dyn FnMut(&[u8]) -> Heard;

pub struct Finished {
    pub usage: Usage,
    pub stderr: String,
    /// `None` if it was killed.
    pub exit_code: Option<i32>,
    /// How long it took to make any progress.
    pub first_progress: Option<Duration>,
    /// What went wrong with the process itself, whatever it printed.
    pub trouble: Option<(FailureKind, String)>,
}

impl Finished {
    pub fn with_stderr(&self, (kind, detail): (FailureKind, String)) -> Box<Trouble> {
        Box::new(Trouble::new(kind, detail, self.stderr.clone()))
    }
}

enum Event {
    Out(Vec<u8>),
    Err(Vec<u8>),
    Closed,
    Exited(io::Result<(ExitStatus, Usage)>),
}

/// A process that is waiting for its input. Dropping it kills it.
pub struct Started {
    /// `None` if its stdin is a file.
    stdin: Option<ChildStdin>,
    group: Group,
    id: u32,
    events: Receiver<Event>,
}

/// A process that has its input, and what has been heard of it.
struct Watched {
    events: Receiver<Event>,
    monitor: Monitor,
    last_look: Instant,
    usage: Usage,
    start: Instant,
    first_progress: Option<Duration>,
    status: Option<ExitStatus>,
    stderr: Vec<u8>,
    open_pipes: u8,
}

/// Starts a process whose stdin is the file `input` or else a pipe.
///
/// No thread here is ever joined: a process that escaped its group could hold a pipe for ever.
pub fn start(mut invocation: Invocation, input: Option<File>) -> io::Result<Started> {
    invocation.command.stdin(input.map_or_else(Stdio::piped, Stdio::from));
    let (deliver, delivery) = mpsc::channel::<io::Result<Started>>();
    // Linux kills the child when the thread that started it ends, so that is the thread that waits for it.
    thread::Builder::new().spawn(move || {
        let (sender, events) = mpsc::sync_channel::<Event>(16);
        match spawn_piped(invocation, &sender) {
            Ok((mut child, group)) => {
                drop(deliver.send(Ok(Started { stdin: child.stdin.take(), group, id: child.id(), events })));
                drop(sender.send(Event::Exited(group::wait(child))));
            }
            Err(error) => drop(deliver.send(Err(error))),
        }
    })?;
    delivery.recv().map_err(io::Error::other)?
}

/// Runs a compiler. Returns whether it succeeded, and the start of what it said.
pub fn run_tool(mut invocation: Invocation) -> io::Result<(bool, String)> {
    let mut log = tempfile::tempfile()?;
    invocation.command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let ((deliver, delivery), (sender, ended)) = (mpsc::channel(), mpsc::channel::<io::Result<ExitStatus>>());
    thread::Builder::new().spawn(move || match invocation.spawn() {
        Ok((mut child, group)) => drop((deliver.send(Ok(group)), sender.send(child.wait()))),
        Err(error) => drop(deliver.send(Err(error))),
    })?;
    let _group: Group = delivery.recv().map_err(io::Error::other)??;
    let late = |_| io::Error::other(format!("not done after {} s", BUILD_TIME.as_secs()));
    let status = ended.recv_timeout(BUILD_TIME).map_err(late)??;
    let mut said: Vec<u8> = Vec::new();
    log.rewind()?;
    log.take(1 << 16).read_to_end(&mut said)?;
    Ok((status.success(), with_real_paths(&String::from_utf8_lossy(&said)).into_owned()))
}

fn spawn_piped(mut invocation: Invocation, sender: &SyncSender<Event>) -> io::Result<(Child, Group)> {
    invocation.command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, group) = invocation.spawn()?;
    let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
        return Err(io::Error::other("its pipes did not open"));
    };
    forward(stdout, Event::Out, sender.clone())?;
    forward(stderr, Event::Err, sender.clone())?;
    Ok((child, group))
}

impl Started {
    /// Its stdin, for a caller that answers what it hears.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.stdin.take()
    }

    /// Sends `input` to its stdin if that is a pipe, and passes its stdout to `listen` until it ends.
    pub fn finish(self, input: Vec<u8>, limits: RunLimits, listen: Listener<'_>) -> io::Result<Finished> {
        let Self { stdin, group, id, events } = self;
        let start = Instant::now();
        if let Some(mut stdin) = stdin {
            // A solver need not read its input, so a failed write is no error.
            thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        }
        let mut watched = Watched {
            events,
            monitor: Monitor::of(id),
            last_look: start,
            usage: Usage::default(),
            start,
            first_progress: None,
            status: None,
            stderr: Vec::new(),
            open_pipes: 2,
        };
        let trouble = watched.until_done(&group, limits, listen)?;
        drop(group);
        // A process that ended by itself has had its grace already.
        if matches!(trouble, Some((FailureKind::Timeout | FailureKind::BadOutput, _))) {
            watched.drain_stderr(limits.grace);
        }
        // On Linux a process begins with the peak of the one that started it, so a lower figure is not its own.
        if watched.usage.peak_bytes <= usage::peak_bytes("self") {
            watched.usage.peak_bytes = watched.monitor.peak_bytes;
        }
        Ok(Finished {
            usage: watched.usage,
            stderr: both_ends(&with_real_paths(&String::from_utf8_lossy(&watched.stderr))),
            exit_code: watched.status.and_then(|status| status.code()),
            first_progress: watched.first_progress,
            trouble,
        })
    }
}

impl Watched {
    /// Listens until the process ends or passes a limit, and says what went wrong, if anything.
    fn until_done(
        &mut self,
        group: &Group,
        limits: RunLimits,
        listen: Listener<'_>,
    ) -> io::Result<Option<(FailureKind, String)>> {
        let mut countdown = Countdown::of(limits.start_up + limits.silence);
        loop {
            let status = self.status;
            let settled = status.is_some() && self.open_pipes == 0 && group.is_empty();
            let wait = match (status, countdown.next_wait()) {
                (Some(status), wait) if settled || wait.is_none() => return Ok(after_exit(status, settled)),
                (_, Some(wait)) => wait,
                (_, None) => {
                    let detail = format!("not done after {} s", in_seconds(limits.silence));
                    return Ok(Some((FailureKind::Timeout, detail)));
                }
            };
            match self.events.recv_timeout(wait) {
                Ok(Event::Out(bytes)) => match listen(&bytes) {
                    Heard::Progress if status.is_none() => {
                        self.first_progress.get_or_insert_with(|| self.start.elapsed());
                        countdown = Countdown::of(limits.silence);
                    }
                    Heard::TooMuch => {
                        let detail = format!("printed more than {} bytes", grouped(limits.bytes));
                        return Ok(Some((FailureKind::BadOutput, detail)));
                    }
                    _ => {}
                },
                Ok(Event::Err(bytes)) => self.keep_stderr(bytes),
                Ok(Event::Closed) => self.open_pipes -= 1,
                Ok(Event::Exited(exit)) => {
                    let (status, usage) = exit?;
                    (self.status, self.usage, countdown) = (Some(status), usage, Countdown::of(limits.grace));
                }
                // Only the group is left to watch.
                Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_millis(2)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if self.status.is_none() && self.last_look.elapsed() >= wait.min(TICK) {
                countdown.refund(self.monitor.look());
                self.last_look = Instant::now();
                if self.monitor.peak_bytes > MEMORY_LIMIT {
                    // It counts as a timeout, since which of the two limits comes first depends on the machine.
                    let detail =
                        format!("over the limit of {} MB of memory", grouped(MEMORY_LIMIT / MEGABYTE));
                    return Ok(Some((FailureKind::Timeout, detail)));
                }
            }
        }
    }

    /// Reads what a killed process left in its stderr, which has its own thread and may lag behind stdout.
    fn drain_stderr(&mut self, time: Duration) {
        let mut countdown = Countdown::of(time);
        while self.open_pipes > 0
            && let Some(wait) = countdown.next_wait()
        {
            match self.events.recv_timeout(wait) {
                Ok(Event::Err(bytes)) => self.keep_stderr(bytes),
                Ok(Event::Closed) => self.open_pipes -= 1,
                _ => {}
            }
        }
    }

    fn keep_stderr(&mut self, bytes: Vec<u8>) {
        self.stderr.extend(bytes);
        if self.stderr.len() > 2 * (HEAD_BYTES + TAIL_BYTES) {
            self.stderr.drain(2 * HEAD_BYTES..self.stderr.len() - 2 * TAIL_BYTES);
        }
    }
}

/// As much of the start and the end of `text` as a report shows.
pub fn both_ends(text: &str) -> String {
    let text = text.trim_end();
    let head: usize = text.split_inclusive('\n').take(HEAD_LINES).map(str::len).sum();
    let tail: usize = text.split_inclusive('\n').rev().take(TAIL_LINES).map(str::len).sum();
    // A line that is cut short could end in a part of a line number.
    let most = text.floor_char_boundary(head.min(HEAD_BYTES));
    let head_end = text[..most].rfind('\n').map_or(most, |end| end + 1);
    let tail_start = text.ceil_char_boundary(text.len() - tail.min(TAIL_BYTES));
    if tail_start <= head_end {
        return text.to_owned();
    }
    format!("{}\n...\n{}", text[..head_end].trim_end(), &text[tail_start..])
}

/// To a tenth of a second, unless it is under one.
fn in_seconds(time: Duration) -> f32 {
    let seconds = time.as_secs_f32();
    if seconds < 1.0 { seconds } else { (seconds * 10.0).round() / 10.0 }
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
