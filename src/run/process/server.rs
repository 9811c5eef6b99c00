//! An interpreter that has started once, and forks a process whenever one is wanted.
//!
//! Its stdin is a socket. For each process it gets one byte there, with four open files: the process's stdin,
//! stdout and stderr, and one that the process only has to keep. It puts the fork in a group of its own, and
//! answers with two lines: `ID`, and at the fork's end `WAIT_STATUS MICROSECONDS KILOBYTES`. It ends with its socket.

use super::group::send_files;
use super::usage::Usage;
use super::{Invocation, LONGEST_START_UP, Started, start, watch};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::mpsc;
use std::time::Duration;

pub struct Server {
    process: Started,
    /// The socket comes back here once the last fork has ended.
    socket: mpsc::Receiver<Socket>,
}

type Socket = BufReader<UnixStream>;

impl Server {
    pub fn start(invocation: Invocation) -> io::Result<Self> {
        let ((ours, its), (give_back, socket)) = (UnixStream::pair()?, mpsc::channel());
        drop(give_back.send(BufReader::new(ours)));
        Ok(Self { process: start(invocation, Some(OwnedFd::from(its).into()))?, socket })
    }

    /// Starts a process whose stdin is the file `input` or else a pipe. The one before it must have been dropped.
    /// After an error, the server is of no more use.
    pub fn fork(&mut self, input: Option<&File>) -> io::Result<Started> {
        let (give_back, next) = mpsc::channel();
        let mut socket = std::mem::replace(&mut self.socket, next).recv().map_err(io::Error::other)?;
        let [(stdin, feed), (out, stdout), (err, stderr), lifeline] =
            [io::pipe()?, io::pipe()?, io::pipe()?, io::pipe()?];
        let stdin = input.map_or(stdin.as_raw_fd(), File::as_raw_fd);
        send_files(
            socket.get_ref(),
            [stdin, stdout.as_raw_fd(), stderr.as_raw_fd(), lifeline.0.as_raw_fd()],
        )?;
        let [id] = numbers(&mut socket, Some(LONGEST_START_UP))?;
        let group = self.process.group.of_fork(id as u32, lifeline);
        let wait = move || {
            // A solver can kill the server, and that is then its own crash.
            let Ok([status, microseconds, kilobytes]) = numbers(&mut socket, None) else {
                return Ok((ExitStatus::from_raw(libc::SIGKILL), Usage::default()));
            };
            drop(give_back.send(socket));
            let usage =
                Usage { processor_time: Duration::from_micros(microseconds), peak_bytes: 1024 * kilobytes };
            Ok((ExitStatus::from_raw(status as i32), usage))
        };
        watch(input.is_none().then_some(feed), [out, err], move || Ok((id as u32, group, wait)))
    }
}

/// The numbers of the server's next line.
fn numbers<const COUNT: usize>(socket: &mut Socket, timeout: Option<Duration>) -> io::Result<[u64; COUNT]> {
    let mut line = String::new();
    socket.get_ref().set_read_timeout(timeout)?;
    socket.read_line(&mut line)?;
    let numbers: Vec<u64> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
    numbers.try_into().map_err(|_| io::ErrorKind::InvalidData.into())
}
