//! The folders that a user's file runs in. Each is a [mirror](super::mirror) of the user's own working folder.
//!
//! No two processes share one, so a solver's scratch files do not clash.

use super::mirror::{self, Needs};
use super::scratch::{self, Folder};
use crate::text::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The working folders of one solver.
#[derive(Debug)]
pub struct WorkingFolders {
    /// The solver's source, which says which files it may want.
    source: String,
    /// The folder of its file.
    home: PathBuf,
    needs: Needs,
    /// The user's working folder.
    real: PathBuf,
    unused: Mutex<Vec<Folder>>,
}

/// A working folder that one process is using.
pub struct Lease {
    scratch: Folder,
    owner: Arc<WorkingFolders>,
}

impl WorkingFolders {
    pub fn new(source: String, home: &Path, needs: &Needs) -> Arc<Self> {
        let (home, real) = (home.to_owned(), std::env::current_dir().unwrap_or_default());
        Arc::new(Self { source, home, needs: needs.clone(), real, unused: Mutex::default() })
    }

    /// A folder that no other process has.
    pub fn lease(self: &Arc<Self>) -> Result<Lease, Error> {
        let unused = self.unused.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let is_new = unused.is_none();
        let lease = Lease { scratch: unused.map_or_else(scratch::folder, Ok)?, owner: Arc::clone(self) };
        if is_new {
            mirror::copy(lease.scratch(), &self.real, &self.source, &self.needs);
            mirror::copy_versions(&[&self.home, &self.real], &lease.path(), &self.needs);
        }
        Ok(lease)
    }
}

impl Lease {
    pub fn path(&self) -> PathBuf {
        mirror::place(self.scratch(), &self.owner.real)
    }

    /// The folder round it, which also takes the process's temporary files.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.owner.unused.lock().unwrap_or_else(PoisonError::into_inner).push(self.scratch.clone());
    }
}
