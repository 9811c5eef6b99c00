//! One run of a process, within limits of time and output.

pub mod confinement;
mod countdown;
pub mod group;
mod monitor;
#[cfg_attr(not(target_os = "linux"), path = "no_server.rs")]
pub mod server;
pub mod usage;

use super::mirror::with_real_paths;
use crate::model::{FailureKind, Trouble};
use crate::text::grouped;
use countdown::{Countdown, TICK};
use group::Group;
use monitor::Monitor;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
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

/// A process that computed for this share of its time was not waiting for anything.
const BUSY_SHARE: f64 = 0.75;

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
    /// Whether no verdict rests on the run, so that a fork may stand in for a real process.
    pub is_for_a_probe: bool,
    /// Whether its peak of memory is held to a limit. Only a real process tells that exactly.
    pub is_measured: bool,
}

/// A process to start.
pub struct Invocation {
    pub command: Command,
    /// The only folders that it may write to. `None` for a command of the user's own, which is not confined.
    pub writable: Option<Vec<PathBuf>>,
    /// Whether it gets the deep stack that judges give.
    pub has_deep_stack: bool,
}

impl Invocation {
    /// Starts it from a thread that does nothing else, since that thread is confined too.
    fn spawn(mut self) -> io::Result<(Child, Group)> {
        self.writable.as_deref().map(confinement::confine_this_thread).transpose()?;
        group::spawn(&mut self.command, self.has_deep_stack)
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
    /// Whether it was stopped for its own work or memory, and so not for waiting on anything else.
    pub was_working: bool,
}

impl Finished {
    pub fn with_stderr(&self, (kind, detail): (FailureKind, String)) -> Box<Trouble> {
        Box::new(Trouble { was_working: self.was_working, ..Trouble::new(kind, detail, self.stderr.clone()) })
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
    stdin: Option<PipeWriter>,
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
    was_working: bool,
}

/// Starts a process whose stdin is the file `input` or else a pipe.
///
/// No thread here is ever joined: a process that escaped its group could hold a pipe for ever.
pub fn start(mut invocation: Invocation, input: Option<File>) -> io::Result<Started> {
    let (stdin, feed) = io::pipe()?;
    let ((out, stdout), (err, stderr), feed) = (io::pipe()?, io::pipe()?, input.is_none().then_some(feed));
    invocation.command.stdin(input.map_or(stdin.into(), Stdio::from)).stdout(stdout).stderr(stderr);
    watch(feed, [out, err], move || {
        let (child, group) = invocation.spawn()?;
        Ok((child.id(), group, move || group::wait(child)))
    })
}

/// Has `begin` start a process on a new thread, which then waits for it. It gives the process's number, its group,
/// and the way to wait.
fn watch<Wait: FnOnce() -> io::Result<(ExitStatus, Usage)>>(
    stdin: Option<PipeWriter>,
    [out, err]: [PipeReader; 2],
    begin: impl FnOnce() -> io::Result<(u32, Group, Wait)> + Send + 'static,
) -> io::Result<Started> {
    let ((deliver, delivery), (sender, events)) = (mpsc::channel(), mpsc::sync_channel::<Event>(16));
    forward(out, Event::Out, sender.clone())?;
    forward(err, Event::Err, sender.clone())?;
    thread::Builder::new().spawn(move || match begin() {
        Ok((id, group, wait)) => {
            drop(deliver.send(Ok((id, group))));
            drop(sender.send(Event::Exited(wait())));
        }
        Err(error) => drop(deliver.send(Err(error))),
    })?;
    let (id, group) = delivery.recv().map_err(io::Error::other)??;
    Ok(Started { stdin, group, id, events })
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
    log.take(1 << 22).read_to_end(&mut said)?;
    Ok((status.success(), with_real_paths(&String::from_utf8_lossy(&said)).into_owned()))
}

impl Started {
    /// Its stdin, for a caller that answers what it hears.
    pub fn take_stdin(&mut self) -> Option<PipeWriter> {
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
            was_working: false,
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
            was_working: watched.was_working,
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
        let mut work_at_progress = Duration::ZERO;
        loop {
            let status = self.status;
            let settled = status.is_some() && self.open_pipes == 0 && group.is_empty();
            let wait = match (status, countdown.next_wait()) {
                (Some(status), wait) if settled || wait.is_none() => return Ok(after_exit(status, settled)),
                (_, Some(wait)) => wait,
                (_, None) => {
                    self.was_working = self.monitor.worked().saturating_sub(work_at_progress)
                        > limits.silence.mul_f64(BUSY_SHARE);
                    let detail = format!("not done after {} s", in_seconds(limits.silence));
                    return Ok(Some((FailureKind::Timeout, detail)));
                }
            };
            match self.events.recv_timeout(wait) {
                Ok(Event::Out(bytes)) => match listen(&bytes) {
                    Heard::Progress if status.is_none() => {
                        self.first_progress.get_or_insert_with(|| self.start.elapsed());
                        (countdown, work_at_progress) =
                            (Countdown::of(limits.silence), self.monitor.worked());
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
                    self.was_working = true;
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

fn forward(mut pipe: PipeReader, event: fn(Vec<u8>) -> Event, sender: SyncSender<Event>) -> io::Result<()> {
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
