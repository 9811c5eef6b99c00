//! The files that a recipe puts in the build folder: embedded ones, and a user's own.

use crate::text::{Error, file};
use std::borrow::Cow;
use std::path::Path;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("built-in:", $name), include_bytes!(concat!("drivers/", $name)))),*]
    };
}

const EMBEDDED: &[(&str, &[u8])] = embedded![
    "driver.py",
    "driver.js",
    "driver.rb",
    "driver.pl",
    "engine.py",
    "engine.js",
    "judge.py",
    "judge.js",
    "salvage.py",
    "salvage.js",
    "salvage.rb",
    "modules.js",
    "python2.py",
    "typescript.js",
    "fork.py",
    "fork.js",
    "fork.rb",
    "fork.pl",
    "server.py",
    "server.rb",
    "shell.js",
    "stack.c",
    "runtime.c",
    "runtime.h",
    "driver.h",
    "driver.hpp",
    "driver.rs.in",
    "Driver.java",
    "Forker.java",
    "Parser.java",
    "Pair.java",
    "usual.hpp",
];

fn embedded(name: &str) -> Option<&'static [u8]> {
    EMBEDDED.iter().find(|(known, _)| *known == name).map(|&(_, bytes)| bytes)
}

/// What `read` takes for a driver that a table in `folder` names.
pub fn locate(name: &str, folder: &Path) -> Result<String, String> {
    if embedded(name).is_some() {
        return Ok(name.to_owned());
    }
    let path = folder.join(name);
    match path.to_str() {
        Some(found) if path.is_file() => Ok(found.to_owned()),
        _ => Err(format!("there is no driver at {}", path.display())),
    }
}

pub fn read(located: &str) -> Result<Cow<'static, [u8]>, Error> {
    match embedded(located) {
        Some(bytes) => Ok(bytes.into()),
        None => Ok(file::read_bytes(Path::new(located), 16)?.into()),
    }
}
