//! What a build or a solver may do to this machine. On Linux, Landlock enforces it.

use crate::text::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Everything may write to these. Python's `multiprocessing` keeps its locks in the last.
const SHARED: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/shm"];

static ALLOWED_BY_USER: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// Lets every solver write to `paths` too. An error if one is not there.
pub fn allow_writes(paths: &[PathBuf]) -> Result<(), Error> {
    let missing = |path: &Path| Error::in_file(path, "--allow-write needs a file or a folder that exists");
    let resolved = paths.iter().map(|path| path.canonicalize().map_err(|_| missing(path)));
    let resolved = resolved.collect::<Result<Vec<PathBuf>, Error>>()?;
    ALLOWED_BY_USER.get_or_init(|| resolved);
    Ok(())
}

/// Whether a solver is kept from writing to this absolute `path` of the user's.
pub fn forbids(path: &Path) -> bool {
    is_available() && !always_writable().any(|it| path.starts_with(it))
}

fn always_writable<'a>() -> impl Iterator<Item = &'a Path> {
    SHARED.map(Path::new).into_iter().chain(ALLOWED_BY_USER.get().into_iter().flatten().map(PathBuf::as_path))
}

/// Whether this system can confine a process.
pub fn is_available() -> bool {
    static IS_AVAILABLE: OnceLock<bool> = OnceLock::new();
    *IS_AVAILABLE.get_or_init(|| matches!(std::thread::spawn(|| restrict(&[])).join(), Ok(Ok(true))))
}

/// For good, keeps this thread and all that it starts from writing outside `folders`, where that can be done.
pub fn confine_this_thread(folders: &[PathBuf]) -> io::Result<()> {
    if is_available() { restrict(folders).map(drop) } else { Ok(()) }
}

/// Returns whether the kernel enforces any of it. An older kernel leaves out the rules that it does not know.
#[cfg(target_os = "linux")]
fn restrict(folders: &[PathBuf]) -> io::Result<bool> {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
        RulesetStatus, Scope, path_beneath_rules,
    };
    let writes = AccessFs::from_write(ABI::V4);
    let enforce = || -> Result<RulesetStatus, RulesetError> {
        let rules = Ruleset::default().handle_access(writes)?.handle_access(AccessNet::from_all(ABI::V4))?;
        let paths = folders.iter().map(PathBuf::as_path).chain(always_writable());
        let rules = rules.scope(Scope::Signal)?.create()?.add_rules(path_beneath_rules(paths, writes))?;
        Ok(rules.restrict_self()?.ruleset)
    };
    enforce().map(|status| status != RulesetStatus::NotEnforced).map_err(io::Error::other)
}

#[cfg(not(target_os = "linux"))]
fn restrict(_: &[PathBuf]) -> io::Result<bool> {
    Ok(false)
}
