//! Processes that are forked from a waiting interpreter, which spares each of them that interpreter's start.

use super::launch::Launch;
use super::process::Started;
use super::process::server::Server;
use super::working_folder::Lease;
use std::ffi::OsStr;
use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A driver that finds this set is a [`Server`]. Its value says what each fork is to be.
const SERVER_VARIABLE: &str = "KNIGHTCHECK_SERVER";

/// The servers of one launch. Each has its own working folder, and one fork at a time.
pub struct WarmStarts {
    /// `driver`, or `program` for one run of the program that a driver of forked programs has loaded.
    role: &'static str,
    idle: Mutex<Vec<(Server, Option<Lease>)>>,
    is_usable: AtomicBool,
    /// Last, so that its folder outlives the servers.
    pub launch: Launch,
}

impl WarmStarts {
    pub fn new(launch: Launch, role: &'static str) -> Self {
        let is_usable = AtomicBool::new(launch.starts_warm && !launch.runs_alone);
        Self { role, idle: Mutex::default(), is_usable, launch }
    }

    /// What `finish` makes of a fork of the `interpreter`. `None` if there is none to be had, so that the caller
    /// must start a process anew.
    pub fn run<T>(
        &self,
        interpreter: &OsStr,
        input: Option<&File>,
        finish: impl FnOnce(Started) -> T,
    ) -> Option<T> {
        if !self.is_usable.load(Relaxed) {
            return None;
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let forked =
            waiting.or_else(|| self.start(interpreter)).and_then(|mut it| Some((it.0.fork(input).ok()?, it)));
        self.is_usable.fetch_and(forked.is_some(), Relaxed);
        let (started, server) = forked?;
        let result = finish(started);
        idle().push(server);
        Some(result)
    }

    fn start(&self, interpreter: &OsStr) -> Option<(Server, Option<Lease>)> {
        let (mut invocation, working_folder) = self.launch.command(interpreter).ok()?;
        invocation.command.args(&self.launch.words[1..]).env(SERVER_VARIABLE, self.role);
        Some((Server::start(invocation).ok()?, working_folder))
    }
}
