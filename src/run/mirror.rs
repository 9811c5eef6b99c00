//! Partial copies of the user's folders. A solver finds there what it would find in the real ones, but what it
//! writes or removes stays in the copy.
//!
//! A copy has each file at its whole path, under a scratch folder. It holds what the source names, what those files
//! name in turn, and a little of the rest.

use super::scratch;
use crate::facts::words::identifiers;
use crate::text::{decode, file};
use serde::Deserialize;
use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

const TOP: &str = "knightcheck_mirror";

/// How much is copied of the files that a source names, and how much of all others.
const NAMED: Allowance = Allowance { entries: 4096, bytes: 256 << 20 };
const OTHERS: Allowance = Allowance { entries: 256, bytes: 8 << 20 };

/// A project's root is at most so many folders above a source.
pub const MOST_LEVELS_UP: usize = 5;

/// No more names than this are looked at.
const MOST_LISTED: usize = 50_000;

/// Projects keep their modules in these, whether or not a source says so.
const USUAL_FOLDERS: [&str; 2] = ["lib", "src"];

/// What a language's files need of their project: the keys under `project` in its row.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Needs {
    /// Whether it is only read by a compiler, where it stands.
    pub in_place: bool,
    /// The extensions of the files that a source names by their stems alone.
    pub modules: Vec<String>,
    /// The names or the stems of files that count without being named.
    pub files: Vec<String>,
    /// Folders that are too large to copy.
    pub links: Vec<String>,
    /// The files from which a version manager chooses the tool.
    pub versions: Vec<String>,
}

/// How many more files or folders may be copied, and how many bytes.
struct Allowance {
    entries: usize,
    bytes: u64,
}

/// Where the `real` path stands in the copy under the folder `scratch`.
pub fn place(scratch: &Path, real: &Path) -> PathBuf {
    let parts = real.components().filter(|part| matches!(part, Component::Normal(_)));
    parts.fold(scratch.join(TOP), |path, part| path.join(part))
}

/// `text` with the user's own paths in place of those of any copy.
pub fn with_real_paths(text: &str) -> Cow<'_, str> {
    if !text.contains(TOP) {
        return text.into();
    }
    let (start, top) = (scratch::start_of_paths(), format!("{MAIN_SEPARATOR}{TOP}"));
    let without_scratch = |part: &str| match part.strip_suffix(&top).and_then(|it| it.rsplit_once(&start)) {
        Some((before, _)) => before.to_owned(),
        None => part.to_owned(),
    };
    text.split_inclusive(&top).map(without_scratch).collect::<String>().into()
}

/// Copies under `scratch` what `source` may want of the folder `home` and of those above it. What cannot be read is
/// left out.
pub fn copy(scratch: &Path, home: &Path, source: &str, needs: &Needs) {
    drop(scratch::create(&place(scratch, home), |path| fs::create_dir_all(path)));
    let mut names = Names::default();
    names.add(source);
    let above = home.ancestors().take(MOST_LEVELS_UP + 1).filter(|it| it.parent().is_some() || *it == home);
    let mut waiting: Vec<PathBuf> = above.clone().flat_map(contents).collect();
    let mut listed: HashSet<PathBuf> = above.map(Path::to_owned).collect();
    let (mut allowance, mut whole_folders) = (NAMED, VecDeque::from([home.to_owned()]));
    loop {
        let wanted: Vec<PathBuf> = waiting.extract_if(.., |path| names.want(path, needs)).collect();
        if wanted.is_empty() {
            break;
        }
        for path in wanted {
            let is_one_of = |names: &[String]| names.iter().any(|name| path.ends_with(name));
            if is_one_of(&needs.links) {
                drop(scratch::create(&place(scratch, &path), |copy| link(&path, copy)));
            } else if !path.is_dir() || is_one_of(&needs.files) {
                if allowance.copy(&path, scratch) && is_a_module(&path, needs) {
                    names.add(&decode(&file::read_bytes(&path, 1).unwrap_or_default()));
                }
            } else if waiting.len() < MOST_LISTED && listed.insert(scratch::resolved(&path)) {
                waiting.extend(contents(&path));
                whole_folders.extend(names.in_paths.contains(&*name_of(&path)).then_some(path));
            }
        }
    }
    let mut allowance = OTHERS;
    while let Some(folder) = whole_folders.pop_front().filter(|_| allowance.entries > 0) {
        drop(scratch::create(&place(scratch, &folder), |path| fs::create_dir_all(path)));
        for path in contents(&folder).into_iter().filter(|it| !name_of(it).starts_with('.')) {
            if allowance.copy(&path, scratch) && path.is_dir() {
                whole_folders.push_back(path);
            }
        }
    }
}

/// Copies into the folder `to` each file that chooses the version of a tool, from the nearest of `folders` or of
/// those above it that has one.
pub fn copy_versions(folders: &[&Path], to: &Path, needs: &Needs) {
    for name in &needs.versions {
        let mut files = folders.iter().flat_map(|folder| folder.ancestors()).map(|folder| folder.join(name));
        if let Some(bytes) = files.find_map(|path| file::read_bytes(&path, 1).ok()) {
            drop(scratch::create(&to.join(name), |copy| fs::write(copy, bytes)));
        }
    }
}

impl Allowance {
    /// Copies a file, or makes a folder, unless it is there already. Nothing is linked, since a solver could write
    /// through a link.
    fn copy(&mut self, path: &Path, scratch: &Path) -> bool {
        let copy = place(scratch, path);
        let Some(about) = fs::metadata(path).ok().filter(|_| self.entries > 0) else { return false };
        let is_copied = match copy.symlink_metadata() {
            Ok(there) => return there.is_dir(),
            Err(_) if about.is_dir() => scratch::create(&copy, |copy| fs::create_dir(copy)).is_ok(),
            Err(_) if about.is_file() && about.len() <= self.bytes => {
                self.bytes -= about.len();
                scratch::create(&copy, |copy| fs::copy(path, copy)).is_ok()
            }
            Err(_) => false,
        };
        self.entries -= usize::from(is_copied);
        is_copied
    }
}

/// The names in the sources that have been copied so far.
#[derive(Default)]
struct Names {
    words: HashSet<String>,
    /// Those that follow a quote or a slash, as the parts of a path do.
    in_paths: HashSet<String>,
}

impl Names {
    fn add(&mut self, source: &str) {
        self.words.extend(identifiers(source).map(simplified));
        let parts = source.split(['"', '\'', '`', '/', '\\', '<', '>']).skip(1);
        for part in parts.filter(|part| part.len() < 256) {
            let word = part.split([' ', '\n', ')', ';']).next().unwrap_or_default();
            self.in_paths.extend([part, word].map(String::from));
        }
    }

    fn want(&self, path: &Path, needs: &Needs) -> bool {
        let (name, stem) = (name_of(path), path.file_stem().unwrap_or_default().to_string_lossy());
        let is_listed = |it: &String| *it == name || (*it == stem && is_a_module(path, needs));
        let has_its_stem = self.in_paths.contains(&*stem) || self.words.contains(&simplified(&stem));
        self.in_paths.contains(&*name)
            || needs.files.iter().chain(&needs.links).any(is_listed)
            || ((has_its_stem || USUAL_FOLDERS.contains(&&*name))
                && !name.starts_with('.')
                && (is_a_module(path, needs) || (!needs.modules.is_empty() && path.is_dir())))
    }
}

/// The class `ChessBoard` may be in `chess_board.rb`.
fn simplified(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], "")
}

fn is_a_module(path: &Path, needs: &Needs) -> bool {
    path.extension().is_some_and(|own| needs.modules.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// What `folder` holds, in order, without our own scratch folders, unless it lies in one.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let (entries, ours) = (fs::read_dir(folder).into_iter().flatten().flatten(), scratch::start_of_paths());
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).take(MOST_LISTED).collect();
    paths.retain(|path| {
        !path.to_string_lossy().starts_with(&ours) || folder.to_string_lossy().starts_with(&ours)
    });
    paths.sort();
    paths
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as link;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_named_is_copied_with_what_it_names_and_a_change_stays_in_the_copy() {
        let ([from, to], huge) = ([(); 2].map(|()| tempfile::tempdir().unwrap()), "x".repeat(9 << 20));
        let wanted = [
            ("home/small", "x"),
            ("home/named", &huge),
            ("data/deep", "x"),
            ("game/chess_board.py", "import squares"),
            ("game/__init__.py", ""),
            ("lib/squares.py", ""),
        ];
        let unwanted =
            [("home/huge", &*huge), ("game/menu.py", ""), ("squares.csv", ""), ("home/.secret", "")];
        for (name, text) in wanted.into_iter().chain(unwanted) {
            scratch::create(&from.path().join(name), |path| fs::write(path, text)).unwrap();
        }
        let needs = Needs { modules: vec!["py".into()], files: vec!["__init__".into()], ..Needs::default() };
        let source = "open('named'); os.listdir('../data'); from game import ChessBoard";
        copy(to.path(), &from.path().join("home"), source, &needs);
        let copy_of = |name: &str| place(to.path(), &from.path().join(name));
        for (name, text) in wanted {
            assert!(fs::read_to_string(copy_of(name)).unwrap() == text, "{name}");
            fs::write(copy_of(name), "changed").unwrap();
            assert!(fs::read_to_string(from.path().join(name)).unwrap() == text, "{name}");
        }
        assert!(unwanted.iter().all(|(name, _)| !copy_of(name).exists()));
    }

    #[test]
    fn a_message_names_the_users_own_file() {
        let folder = scratch::folder().unwrap();
        let (real, copy) = (Path::new("/a/s.py"), place(folder.path(), "/a/s.py".as_ref()));
        let trace = |path: &Path| format!("File \"{0}\", line 2\n at {0}:4", path.display());
        assert_eq!(with_real_paths(&trace(&copy)).replace('\\', "/"), trace(real));
    }
}
