//! Whole files: read within a limit, and replaced all at once.

use super::decode;
use crate::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// The text of a file of at most `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<String, Error> {
    Ok(decode(&read_bytes(path, megabytes)?))
}

/// The bytes of a file of at most `megabytes`.
pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>, Error> {
    let limit = megabytes << 20;
    let read = || -> io::Result<Vec<u8>> {
        let too_large = || io::Error::other(format!("the file is larger than the limit of {megabytes} MB"));
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        // A pipe or a device has no length to check beforehand.
        if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(too_large());
        }
        Ok(bytes)
    };
    read().map_err(|error| Error::in_file(path, error))
}

/// Writes `text` to `path`, so that an interruption leaves either the old file or the new one.
pub fn replace(path: &Path, text: &str) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return fs::write(path, text);
        }
        // Following a link replaces the file that it names, and keeps the link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        draft.write_all(text.as_bytes())?;
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|error| Error::in_file(path, format!("cannot write: {error}")))
}
