//! A header that is compiled once and kept in the cache, since it takes longer than most solvers do.

use super::recipe::LargeHeader;
use super::template::Values;
use crate::run::process::{Invocation, run_tool};
use crate::run::surroundings;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// To compile it takes as long as several builds save, so the first few builds do without it.
const BUILDS_WITHOUT: usize = 2;

impl LargeHeader {
    /// Whether `code`, which has no comments, begins with it. Only then may a compiler use the result.
    pub fn opens(&self, code: &str) -> bool {
        let first_line = code.lines().next().unwrap_or_default();
        first_line.replace(char::is_whitespace, "").starts_with(&self.line.replace(' ', ""))
    }

    /// The folder in `cache` that holds it, compiled with these `values` and `more` options. It is made once
    /// it has been wanted often enough. The compiler itself checks that the result suits a build, and otherwise
    /// reads the header as usual.
    pub fn folder(&self, cache: &Path, values: &Values, more: &[OsString]) -> Option<PathBuf> {
        static MAKING: Mutex<()> = Mutex::new(());
        let _making = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut words = values.words(&self.build);
        words.extend_from_slice(more);
        let (program, arguments) = words.split_first()?;
        let (folder, tool) = (cache.join("headers").join(digest(&words)), fs::metadata(program).ok()?);
        // This empty file names the compiler's version, so that a newer one's result replaces the old.
        let stamp = digest((tool.len(), tool.modified().ok()));
        if !folder.join(&stamp).exists() {
            fs::create_dir_all(&folder).ok()?;
            let wishes = fs::read(folder.join("wishes")).unwrap_or_default().len();
            if wishes < BUILDS_WITHOUT {
                drop(fs::write(folder.join("wishes"), ".".repeat(wishes + 1)));
                return None;
            }
            let making = tempfile::tempdir_in(folder.parent()?).ok()?;
            let (place, header) = (making.path(), making.path().join(&self.name));
            fs::create_dir_all(header.parent()?).and_then(|()| fs::write(&header, &self.text)).ok()?;
            let mut command = surroundings::command(program, place, place);
            command.args(arguments);
            // If it fails, the folder still works, and says that there is no use in trying again.
            run_tool(Invocation { command, writable: Some(vec![place.into()]), has_deep_stack: false })
                .ok()?;
            // Another check may have been quicker, and be using its own by now.
            if !folder.join(&stamp).exists() {
                drop(fs::remove_dir_all(&folder));
                fs::write(place.join(stamp), "").and_then(|()| fs::rename(place, &folder)).ok()?;
            }
        }
        Some(folder)
    }
}

fn digest(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}
