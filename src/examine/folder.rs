//! The submissions in the folders that a user names. Only the sources decide what is one, and never a run.
//!
//! A folder inside a named one is taken for a student's. Files that serve another are no solvers of their own.

use crate::facts::words::{Words, identifiers};
use crate::language::Language;
use crate::submission::source::{Source, is_an_archive};
use crate::text::{Error, listed};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Folders that tools make.
const TOOLS_FOLDERS: [&str; 3] = ["__pycache__", "__MACOSX", "node_modules"];

/// The names that say which of a student's files is the solver.
const MAIN_NAMES: [&str; 2] = ["main", "solution"];

/// Words in the name of a file that tries the solver beside it.
const TEST_WORDS: [&str; 4] = ["test", "spec", "demo", "example"];

/// What a script defines a function with.
const FUNCTION_WORDS: [&str; 4] = ["def", "lambda", "function", "sub"];
const ARROWS: [&str; 2] = ["=>", "->"];

/// What Java declares the type with that gives its file its name.
const TYPE_WORDS: [&str; 4] = ["class", "interface", "enum", "record"];

const MOST_LISTED: usize = 50;

/// A file, and its code or why that cannot be had.
pub type Loaded = (PathBuf, Result<Vec<Source>, Error>);

/// What some files and folders hold.
#[derive(Default)]
pub struct Contents {
    /// The files to check. A student's folder that holds none stands here with the reason.
    pub submissions: Vec<Loaded>,
    without_code: Vec<String>,
    /// The files that serve a submission, or go with it.
    companions: Vec<String>,
}

impl Contents {
    /// Reads the `named` files, and the `named` folders to any depth. `load` reads the code in one file.
    pub fn of(named: &[PathBuf], load: &dyn Fn(&Path) -> Result<Vec<Source>, Error>) -> Result<Self, Error> {
        let mut groups: Vec<Group> = Vec::new();
        for path in named {
            if !path.is_dir() {
                groups.push(Group::Named((path.clone(), load(path))));
                continue;
            }
            let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
                walk(path, 1)?.into_iter().partition(|path| path.is_dir() && !path.is_symlink());
            let mut loose = Folder::read(path, files, false, load);
            let mut inner: Vec<Folder> = Vec::new();
            for folder in folders {
                let mut files = walk(&folder, usize::MAX)?;
                files.retain(|path| path.is_symlink() || !path.is_dir());
                inner.push(Folder::read(&folder, files, true, load));
            }
            // Among several, a named folder may be a student's, as in `compare class/*`.
            let is_among_students = named.len() > 1 && (inner.is_empty() || !loose.code.is_empty());
            if is_among_students || inner.iter().any(|folder| folder.belongs_to(&loose)) {
                loose.is_a_students = true;
                for folder in inner.drain(..) {
                    loose.code.extend(folder.code);
                    loose.others.extend(folder.others);
                }
            }
            if inner.is_empty() || !loose.is_empty() {
                groups.push(Group::Folder(loose));
            }
            groups.extend(inner.into_iter().map(Group::Folder));
        }
        // Beside loose answers, a folder without code is more likely to hold pictures than to be a student's.
        let is_a_class = groups
            .iter()
            .any(|it| matches!(it, Group::Folder(it) if it.is_a_students && !it.code.is_empty()));
        let mut contents = Self::default();
        for group in groups {
            match group {
                Group::Named(file) => contents.submissions.push(file),
                Group::Folder(folder) => contents.add(folder, is_a_class, load),
            }
        }
        Ok(contents)
    }

    fn add(
        &mut self,
        mut folder: Folder,
        is_a_class: bool,
        load: &dyn Fn(&Path) -> Result<Vec<Source>, Error>,
    ) {
        // An archive that has not been unpacked may be all that a student handed in, so it gets a row.
        let may_be_packed = !folder.is_a_students || folder.code.is_empty();
        let is_packed =
            |it: &mut PathBuf| may_be_packed && is_an_archive(it) && !it.with_extension("").is_dir();
        let archives: Vec<PathBuf> = folder.others.extract_if(.., is_packed).collect();
        self.submissions.extend(archives.iter().map(|path| (path.clone(), load(path))));
        if !archives.is_empty() && folder.code.is_empty() {
            return self.without_code.extend(folder.others.iter().map(|path| path.display().to_string()));
        }
        let name = folder.path.display();
        if folder.is_empty() {
            match is_a_class && folder.is_a_students {
                true => self
                    .submissions
                    .push((folder.path.clone(), Err(Error::new(format!("{name} is an empty folder."))))),
                false => self.without_code.push(format!("{name} (an empty folder)")),
            }
        } else if folder.code.is_empty() && is_a_class && folder.is_a_students {
            let inside = folder.others.iter().map(|it| it.strip_prefix(&folder.path).unwrap_or(it).display());
            let why = format!("{name} holds no code in a known language, only {}.", listed(inside, 5));
            self.submissions.push((folder.path.clone(), Err(Error::new(why))));
        } else {
            self.without_code.extend(folder.others.iter().map(|path| path.display().to_string()));
            for (is_solver, file) in folder.solvers().into_iter().zip(&folder.code) {
                match is_solver {
                    true => self.submissions.push((file.path.clone(), Ok(folder.sources_of(file)))),
                    false => self.companions.push(file.path.display().to_string()),
                }
            }
        }
    }

    /// Sentences that name the files which are not checked.
    pub fn notes(&self) -> Vec<String> {
        let kinds = [
            ("Passed over, as no code in a known language", &self.without_code),
            ("Not checked alone, as they go with a solver beside them", &self.companions),
        ];
        let found = kinds.into_iter().filter(|(_, names)| !names.is_empty());
        found.map(|(why, names)| format!("{why}: {}.", listed(names, MOST_LISTED))).collect()
    }
}

/// All that lies in `folder` down to this `depth`, but for what is hidden.
fn walk(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, Error> {
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !TOOLS_FOLDERS.contains(&&*name)
    };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).map(|entry| entry.map(DirEntry::into_path).map_err(Error::new)).collect()
}

enum Group {
    Named(Loaded),
    Folder(Folder),
}

/// A student's files, or those that lie loose in a named folder.
struct Folder {
    path: PathBuf,
    is_a_students: bool,
    code: Vec<File>,
    /// The files with no code in a known language.
    others: Vec<PathBuf>,
}

impl Folder {
    fn read(
        path: &Path,
        files: Vec<PathBuf>,
        is_a_students: bool,
        load: &dyn Fn(&Path) -> Result<Vec<Source>, Error>,
    ) -> Self {
        let mut folder = Self { path: path.to_owned(), is_a_students, code: Vec::new(), others: Vec::new() };
        for path in files {
            // Reading a pipe or a device might never end.
            let sources = if path.is_file() { load(&path).unwrap_or_default() } else { Vec::new() };
            match File::of(&path, sources) {
                Some(file) => folder.code.push(file),
                None => folder.others.push(path),
            }
        }
        folder
    }

    fn is_empty(&self) -> bool {
        self.code.is_empty() && self.others.is_empty()
    }

    /// Whether it is a part of the project whose top holds the files of `top`.
    fn belongs_to(&self, top: &Self) -> bool {
        self.path.ends_with("src") || top.code.iter().any(|user| self.code.iter().any(|file| user.uses(file)))
    }

    /// For each file of code, whether it is to be checked. At least one is.
    fn solvers(&self) -> Vec<bool> {
        let files = &self.code;
        let only_drives = |file: &File| {
            let used = || files.iter().filter(|other| file.uses(other));
            // A main may leave the reading to a class that is no program itself.
            let has_a_reader = used().any(|it| it.language.has_input_word(&it.code) && !it.reads_input());
            (file.is_named_as_a_test() || (file.has_nothing_to_check() && !has_a_reader))
                && used().next().is_some()
        };
        let users: Vec<&File> = files.iter().filter(|file| !only_drives(file)).collect();
        let mut kept: Vec<&File> = users.clone();
        let mut drop_where = |is_companion: &dyn Fn(&File, &[&File]) -> bool| {
            let rest: Vec<&File> = kept.iter().copied().filter(|file| !is_companion(file, &kept)).collect();
            if !rest.is_empty() {
                kept = rest;
            }
        };
        drop_where(&|file, _| users.iter().any(|user| file.is_part_of(user)));
        drop_where(&|file, _| file.language.is_header(&file.path));
        drop_where(&|file, _| file.is_post && file.stem.eq_ignore_ascii_case("readme"));
        if self.is_a_students {
            drop_where(&|file, _| file.code.trim().is_empty() && !file.is_named_as_main());
            drop_where(&|file, _| file.is_named_as_a_test());
            drop_where(&|file, kept| file.has_nothing_to_check() && kept.iter().any(|it| it.mentions(file)));
            // Another whole program may be another answer, so it is checked too.
            drop_where(&|file, kept| {
                !file.is_named_as_main()
                    && !file.reads_input()
                    && kept
                        .iter()
                        .any(|it| it.is_named_as_main() && file.path.starts_with(it.path.with_file_name("")))
            });
        }
        files.iter().map(|file| kept.is_empty() || kept.iter().any(|it| it.path == file.path)).collect()
    }

    /// The code of `file`. A program in C or C++ is built with the sources whose headers it reaches.
    fn sources_of(&self, file: &File) -> Vec<Source> {
        let mut reached: Vec<&File> = vec![file];
        let is_next = |other: &File, reached: &[&File]| {
            !other.language.has_main(&other.code)
                && reached.iter().all(|it| it.path != other.path)
                && reached.iter().any(|it| it.uses(other))
        };
        while let Some(next) = self.code.iter().find(|other| is_next(other, &reached)) {
            reached.push(next);
        }
        let is_linked = |other: &&&File| {
            let is_included =
                reached.iter().flat_map(|it| &it.neighbours).any(|name| other.path.ends_with(name));
            !is_included
                && !other.language.is_header(&other.path)
                && reached.iter().any(|it| it.has_header_of(other))
        };
        let mut sources = file.sources.clone();
        if let [Source { language: Ok(language), .. }] = &mut sources[..]
            && file.language.has_main(&file.code)
        {
            for other in reached[1..].iter().filter(is_linked) {
                let path = other.sources[0].path().as_os_str().to_owned();
                if !language.build_args.contains(&path) {
                    language.build_args.push(path);
                }
            }
        }
        sources
    }
}

/// A file with code in a known language.
struct File {
    path: PathBuf,
    stem: String,
    sources: Vec<Source>,
    is_post: bool,
    /// The language of its first piece of code, and that code without comments.
    language: Language,
    code: String,
    /// The names of the files beside it that it brings in.
    neighbours: Vec<String>,
}

impl File {
    fn of(path: &Path, sources: Vec<Source>) -> Option<Self> {
        let (source, language) = sources.iter().find_map(|it| Some((it, it.language.clone().ok()?)))?;
        let code = language.without_comments(&source.text);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Some(Self {
            path: path.to_owned(),
            stem: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            is_post: !language.extensions.contains(&extension) && !language.is_header(path),
            neighbours: language.neighbours_used(&code, source.path()),
            language,
            code,
            sources,
        })
    }

    fn reads_input(&self) -> bool {
        self.language.reads_input(&self.code)
    }

    fn is_named_as_main(&self) -> bool {
        MAIN_NAMES.iter().any(|name| self.stem.eq_ignore_ascii_case(name))
    }

    fn is_named_as_a_test(&self) -> bool {
        Words::of(&self.stem).has_any(&TEST_WORDS)
    }

    /// Whether it reads no input and has no function but a main, so that it can only show another file at work.
    fn has_nothing_to_check(&self) -> bool {
        let defines_a_function = match self.language.is_compiled() {
            true => self.code.contains('(') && !self.language.has_only_main(&self.code),
            false => {
                identifiers(&self.code).any(|word| FUNCTION_WORDS.contains(&word))
                    || ARROWS.iter().any(|arrow| self.code.contains(arrow))
            }
        };
        !self.reads_input() && !defines_a_function
    }

    /// Whether it brings in `other`, or the header of `other`.
    fn uses(&self, other: &Self) -> bool {
        let (Some(home), Some(others_home)) = (self.path.parent(), other.path.parent()) else { return false };
        if self.path == other.path || other.is_post || !other.can_be_named() {
            return false;
        }
        if home == others_home {
            let is_it = |name: &String| other.path.ends_with(name);
            return self.neighbours.iter().any(is_it) || self.has_header_of(other);
        }
        // A module in a folder below is brought in by its path, as in `from lib.bfs import search`.
        let Ok(below) = others_home.strip_prefix(home) else { return false };
        let folders: Vec<_> = below.iter().map(|folder| folder.to_string_lossy()).collect();
        self.language.name == other.language.name
            && [".", "/", "::"].iter().any(|it| self.code.contains(&(folders.join(it) + it + &other.stem)))
    }

    fn has_header_of(&self, other: &Self) -> bool {
        let mut headers = self.neighbours.iter().map(Path::new).filter(|it| self.language.is_header(it));
        self.path.parent() == other.path.parent()
            && headers.any(|it| it.file_stem() == other.path.file_stem())
    }

    fn mentions(&self, other: &Self) -> bool {
        self.path != other.path && identifiers(&self.code).any(|name| name == other.stem)
    }

    /// Java brings in a file through the type of that name. Without one, `a.length` has nothing to do with `a.java`.
    fn can_be_named(&self) -> bool {
        let words: Vec<&str> = identifiers(&self.code).collect();
        !self.language.keeps_functions_in_classes()
            || words.windows(2).any(|pair| TYPE_WORDS.contains(&pair[0]) && pair[1] == self.stem)
    }

    /// Whether it serves `user`. Of two files that use each other, the one that reads the input is served.
    fn is_part_of(&self, user: &Self) -> bool {
        user.uses(self)
            && match (self.reads_input(), user.reads_input()) {
                (true, false) => false,
                (false, true) => true,
                _ => !self.uses(user) || user.is_named_as_main(),
            }
    }
}
