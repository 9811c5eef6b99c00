//! The temporary folders that solvers are built and run in.

use crate::text::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};
use std::{env, fs, io};
use tempfile::TempDir;

/// It is removed once nothing that was built in it is left.
pub type Folder = Arc<TempDir>;

const PREFIX: &str = "knightcheck-";

/// Where they are made. It has no link in it, since programs report their real paths.
static PARENT: LazyLock<PathBuf> = LazyLock::new(|| resolved(&env::temp_dir()));

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Each write holds it for reading, so that none can follow [`remove_all`].
static WRITING: RwLock<()> = RwLock::new(());

/// A new, empty folder.
pub fn folder() -> Result<Folder, Error> {
    let mut folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = TempDir::with_prefix_in(PREFIX, &*PARENT)
        .map(Arc::new)
        .map_err(|error| Error::new(format!("cannot make a folder to build in: {error}")))?;
    folders.push(folder.path().to_owned());
    Ok(folder)
}

/// Has `make` create `path` in such a folder, after the folders that lead to it.
pub fn create<T>(path: &Path, make: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Error> {
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    let made = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| make(path));
    made.map_err(|error| Error::in_file(path, error))
}

/// How the path of each such folder begins.
pub fn start_of_paths() -> String {
    PARENT.join(PREFIX).to_string_lossy().into_owned()
}

/// `path` without links or `..`. On Windows that would give a form which many tools cannot take.
pub fn resolved(path: &Path) -> PathBuf {
    let resolved = if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() };
    resolved.unwrap_or_else(|_| path.to_owned())
}

/// Removes them all, and stops every thread that would write another file. Call it only to exit.
pub fn remove_all() {
    let locks = (FOLDERS.lock().unwrap_or_else(PoisonError::into_inner), WRITING.write());
    locks.0.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
    std::mem::forget(locks);
}
