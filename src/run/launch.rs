//! The command line that starts a built solver.

use super::errors::ErrorWords;
use super::process::Invocation;
use super::scratch::Folder;
use super::surroundings;
use super::working_folder::{Lease, WorkingFolders};
use crate::facts::Signature;
use crate::text::{Error, quoted};
use std::ffi::{OsStr, OsString};
use std::io;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

/// How to start what was built.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// What to add to the environment.
    pub variables: Vec<(String, OsString)>,
    /// Whether nothing else may run beside it.
    pub runs_alone: bool,
    /// Whether its driver can be a server of [warm starts](super::warm).
    pub starts_warm: bool,
    /// Which of its recipe's tries built it.
    pub attempt: usize,
    /// Where it was built.
    pub folder: Option<Folder>,
    /// Where it runs. A command after `--` has none, and runs in the user's own folder.
    pub working_folders: Option<Arc<WorkingFolders>>,
    /// What its compiler said.
    pub warnings: String,
    /// The functions and tables of its source that were left out of the build, each with its obstacle.
    pub unserved: Vec<Signature>,
    pub errors: Arc<ErrorWords>,
}

impl Launch {
    /// A command for `program`, without arguments. Keep the lease on its working folder until it has ended.
    pub fn command(&self, program: &OsStr) -> Result<(Invocation, Option<Lease>), Error> {
        let Some(lease) = self.working_folders.as_ref().map(WorkingFolders::lease).transpose()? else {
            return Ok((
                Invocation { command: Command::new(program), writable: None, has_deep_stack: false },
                None,
            ));
        };
        let mut command = surroundings::command(program, &lease.path(), lease.scratch());
        command.envs(self.variables.iter().cloned());
        let folders = self.folder.iter().map(|folder| folder.path()).chain([lease.scratch()]);
        let writable = Some(folders.map(Into::into).collect());
        Ok((Invocation { command, writable, has_deep_stack: true }, Some(lease)))
    }
}

/// Why a solver cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// Its language is unknown, or its compiler, interpreter or command cannot be started.
    NoTool(Error),
    Build(Error),
    /// It was built, but its process did not get as far as an answer.
    Load(Error),
    /// The code outside its functions was still running after this long.
    Late(Duration),
}

impl LoadError {
    pub fn cannot_start(program: &OsStr, error: &io::Error) -> Self {
        Self::NoTool(Error::new(format!("cannot start {}: {error}", quoted(&program.to_string_lossy()))))
    }
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        Self::Load(error)
    }
}
