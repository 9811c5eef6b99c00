//! Finding a compiler or an interpreter.

use crate::run::process::{Invocation, run_tool};
use crate::text::Error;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The path of the first of `names` that is installed.
pub fn find(names: &[String]) -> Result<String, Error> {
    let mut found = names.iter().flat_map(|name| places(name)).filter(|path| is_runnable(path));
    found
        .find_map(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok())
        .ok_or_else(|| missing(names.first().map_or("its tool", String::as_str)))
}

/// What the tool at `path` says of its version, if it runs at all.
pub fn version(path: &str) -> Option<String> {
    let mut command = Command::new(path);
    command.arg("--version");
    let (succeeded, said) = run_tool(Invocation { command, writable: None, has_deep_stack: false }).ok()?;
    succeeded.then_some(said)
}

pub fn missing(name: &str) -> Error {
    Error::new(format!("{name} is not installed, or not on the PATH"))
}

fn places(name: &str) -> Vec<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };
    let folders: Vec<PathBuf> = if name.contains(std::path::is_separator) {
        vec![PathBuf::new()]
    } else {
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
    };
    folders.iter().flat_map(|folder| endings.iter().map(|end| folder.join(format!("{name}{end}")))).collect()
}

#[cfg(unix)]
fn is_runnable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_runnable(path: &Path) -> bool {
    if path.extension().is_none() || !path.symlink_metadata().is_ok_and(|file| !file.is_dir()) {
        return false;
    }
    // The Store's stub for Python looks just like a Python from the Store. Only running it tells.
    if path.components().any(|part| part.as_os_str().eq_ignore_ascii_case("WindowsApps")) {
        return version(&path.to_string_lossy()).is_some();
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_tool_that_exists_is_found_and_a_missing_one_is_named() {
        let this = env::current_exe().unwrap().to_str().unwrap().to_owned();
        assert_eq!(find(&["no-such-tool".into(), this.clone()]), Ok(this));
        assert_eq!(find(&["no-such-tool".into()]), Err(missing("no-such-tool")));
    }
}
