//! A file, or standard input.

use super::output::Stop;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// No path, or `-`, means standard input.
pub struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    pub fn open(&self) -> Result<Box<dyn Read>, Stop> {
        let Some(path) = self.0 else { return Ok(Box::new(io::stdin())) };
        Ok(Box::new(File::open(path).map_err(|error| self.blame(error))?))
    }

    /// An error that names the source.
    pub fn blame(&self, cause: impl Display) -> Stop {
        Stop::because(format!("{}: {cause}", self.0.map_or("standard input".into(), Path::to_string_lossy)))
    }
}
