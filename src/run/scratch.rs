//! The temporary folders that solvers are built in.

use crate::text::Error;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use tempfile::TempDir;

/// It is removed once nothing that was built in it is left.
pub type Folder = Arc<TempDir>;

static FOLDERS: Mutex<Vec<Weak<TempDir>>> = Mutex::new(Vec::new());

/// A new, empty folder.
pub fn folder() -> Result<Folder, Error> {
    let folder = TempDir::with_prefix("knightcheck-")
        .map(Arc::new)
        .map_err(|error| Error::new(format!("cannot make a folder to build in: {error}")))?;
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&folder));
    Ok(folder)
}

/// Removes them all. An interrupt runs no destructor, so this is called to exit.
pub fn remove_all() {
    let folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    folders.iter().filter_map(Weak::upgrade).for_each(|folder| drop(std::fs::remove_dir_all(folder.path())));
}
