//! The environment of a build or a solver. It is a judge's, whatever the user's shell has set.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// The variables that find tools and libraries, where `*` stands for anything. No other is passed on, since
/// countless ones change how a program runs or prints.
const KEPT: &str = "*PATH *HOME *ROOT *_DIR *_DIRS *_PREFIX *_VERSION *LIB *LIBDIR USER LOGNAME \
    VIRTUAL_ENV PYTHONUSERBASE RUSTUP_* CONDA_* PYENV_* RBENV_* ASDF_* MISE_* NVM_* NIX_* GHC_* JULIA_PROJECT \
    MACOSX_DEPLOYMENT_TARGET SYSTEM* WINDIR COMSPEC PATHEXT USERPROFILE *APPDATA PROGRAM* INCLUDE";

/// These only look like such variables.
const DROPPED: [&str; 3] = ["PYTHONSAFEPATH", "PYENV_DIR", "RBENV_DIR"];

/// A command for `program` that runs in the folder `working`, and keeps its temporary files in `temporary`.
pub fn command(program: &OsStr, working: &Path, temporary: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(std::env::vars_os().filter(|(name, _)| is_kept(&name.to_string_lossy())));
    command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, temporary)));
    // Errors are recognised by their English words. A compiler's cache would write outside the build folder.
    command.env("LANG", "C.UTF-8").env("CCACHE_DISABLE", "1").env("PWD", working).current_dir(working);
    command
}

fn is_kept(name: &str) -> bool {
    let name = name.to_uppercase();
    let fits = |pattern: &str| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    };
    KEPT.split_whitespace().any(fits) && !DROPPED.contains(&&*name)
}

#[cfg(test)]
mod tests {
    use super::is_kept;

    #[test]
    fn only_what_finds_a_tool_or_a_library_is_kept() {
        for name in
            ["PATH", "Path", "PYTHONPATH", "JAVA_HOME", "GOROOT", "PERL5LIB", "RUSTUP_TOOLCHAIN", "HOME"]
        {
            assert!(is_kept(name), "{name}");
        }
        for name in [
            "FORCE_COLOR",
            "PYTHON_COLORS",
            "JAVA_TOOL_OPTIONS",
            "LC_ALL",
            "RUST_BACKTRACE",
            "NODE_OPTIONS",
            "API_KEY",
        ] {
            assert!(!is_kept(name), "{name}");
        }
    }
}
