//! The folders that a user's file runs in. Each stands in for the user's own working folder.
//!
//! A solver can read the data files that it would find there, but what it writes or removes stays in the
//! stand-in. No two processes share one, so a solver's scratch files do not clash.

use super::scratch;
use super::scratch::Folder;
use crate::text::Error;
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// How much is copied of the files and folders that the source names, and how much of all others.
const NAMED: Allowance = Allowance { entries: 4096, bytes: 256 << 20 };
const OTHERS: Allowance = Allowance { entries: 256, bytes: 8 << 20 };

/// A solver may reach so many folders up, with `../`.
const MOST_LEVELS_UP: usize = 3;

/// The working folders of one solver.
#[derive(Debug)]
pub struct WorkingFolders {
    /// The solver's source, which says which files it may want.
    source: String,
    unused: Mutex<Vec<StandIn>>,
}

/// A scratch folder, and the place in it that stands for the user's working folder.
type StandIn = (Folder, PathBuf);

/// A working folder that one process is using.
pub struct Lease {
    folder: StandIn,
    owner: Arc<WorkingFolders>,
}

impl WorkingFolders {
    pub fn new(source: &str) -> Arc<Self> {
        Arc::new(Self { source: source.to_owned(), unused: Mutex::default() })
    }

    /// A folder that no other process has.
    pub fn lease(self: &Arc<Self>) -> Result<Lease, Error> {
        let unused = self.unused.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let folder = match unused {
            Some(folder) => folder,
            None => self.new_stand_in()?,
        };
        Ok(Lease { folder, owner: Arc::clone(self) })
    }

    /// A mirror of the user's working folder, inside mirrors of those above it that the source reaches.
    fn new_stand_in(&self) -> Result<StandIn, Error> {
        let (scratch, real) = (scratch::folder()?, std::env::current_dir().unwrap_or_default());
        let levels = (1..=MOST_LEVELS_UP).filter(|&up| self.source.contains(&"../".repeat(up))).count();
        let top = real.ancestors().take(levels + 1).last().unwrap_or(&real);
        let place = scratch.path().join(real.strip_prefix(top).unwrap_or(&real));
        fs::create_dir_all(&place).map_err(|error| Error::in_file(&place, error))?;
        for (from, to) in real.ancestors().zip(place.ancestors()).take(levels + 1) {
            mirror(from, to, &self.source);
        }
        Ok((scratch, place))
    }
}

impl Lease {
    pub fn path(&self) -> &Path {
        &self.folder.1
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.owner.unused.lock().unwrap_or_else(PoisonError::into_inner).push(self.folder.clone());
    }
}

/// Fills the empty folder `to` with copies of what `from` holds. Nothing is linked, since a solver could write
/// through a link. What `source` names comes first, and what cannot be read is left out.
pub fn mirror(from: &Path, to: &Path, source: &str) {
    let (mut named, mut others) = (NAMED, OTHERS);
    let mut folders: VecDeque<(PathBuf, PathBuf)> = VecDeque::from([(from.to_owned(), to.to_owned())]);
    while let Some((from, to)) = folders.pop_front() {
        let mut names: Vec<OsString> =
            fs::read_dir(&from).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
        names.sort();
        for name in names {
            let is_named = is_named_in(source, &name);
            let allowance = if is_named { &mut named } else { &mut others };
            let is_hidden = name.as_encoded_bytes().starts_with(b".");
            if allowance.entries == 0 || (is_hidden && !is_named) {
                continue;
            }
            let (original, copy) = (from.join(&name), to.join(&name));
            let Ok(about) = fs::metadata(&original) else { continue };
            if about.is_dir() && fs::create_dir(&copy).is_ok() {
                allowance.entries -= 1;
                if is_named {
                    folders.push_front((original, copy));
                } else {
                    folders.push_back((original, copy));
                }
            } else if about.is_file() && about.len() <= allowance.bytes && fs::copy(original, copy).is_ok() {
                allowance.entries -= 1;
                allowance.bytes -= about.len();
            }
        }
    }
}

/// How many more files or folders may be copied, and how many bytes.
struct Allowance {
    entries: usize,
    bytes: u64,
}

/// Whether `name` stands in `source` as a path or a part of one.
fn is_named_in(source: &str, name: &OsStr) -> bool {
    let follows_a_quote = |at: usize| source[..at].ends_with(['"', '\'', '`', '/', '\\', '<', '>']);
    source.match_indices(&*name.to_string_lossy()).any(|(at, _)| follows_a_quote(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_can_be_read_in_the_mirror_and_a_change_to_it_stays_there() {
        let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (large, huge) = ("x".repeat(100_000), "x".repeat(9 << 20));
        let files = [("small", "x"), ("named", &huge), ("data/deep", &large), ("other/large", &large)];
        for (name, text) in files.into_iter().chain([("other/huge", &*huge)]) {
            fs::create_dir_all(from.path().join(name).parent().unwrap()).unwrap();
            fs::write(from.path().join(name), text).unwrap();
        }
        mirror(from.path(), to.path(), "open('named'); open(\"data/deep\")");
        for (name, text) in files {
            assert!(fs::read_to_string(to.path().join(name)).unwrap() == text, "{name}");
            fs::write(to.path().join(name), "changed").unwrap();
            assert!(fs::read_to_string(from.path().join(name)).unwrap() == text, "{name}");
        }
        assert!(!to.path().join("other/huge").exists());
    }
}
