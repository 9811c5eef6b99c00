//! A copy of the Rust crate that a source is a module of, to be built without Cargo and without its dependencies.

use super::cutting::{MOST_ROUNDS, cut, errors_in};
use super::project::{contents, folders_above, text_of};
use crate::facts::outline::{Class, Outline};
use crate::facts::words::identifiers;
use std::path::{Path, PathBuf};

/// The copy's folder, inside the build folder.
pub const FOLDER: &str = "crate";

pub const NO_DEPENDENCIES: &str = "A crate is built without its dependencies. If this file needs one, test it from Rust: see docs/reference/plugging-in.md.";

/// No more files than this are copied.
const MOST_FILES: usize = 2000;

pub struct Module {
    /// Its path from the build folder.
    pub name: String,
    pub text: String,
}

pub struct CrateCopy {
    /// The folder of the real crate's root.
    pub home: PathBuf,
    pub edition: String,
    pub modules: Vec<Module>,
    /// The places among those of the root, and of the user's file.
    pub root: usize,
    pub own: usize,
    rounds: usize,
    /// Whether the user's own file imports what is not there, so that parts of it cannot build either.
    lacks_imports: bool,
}

impl CrateCopy {
    /// The crate of the file at `path`, which now holds `code`. `None` if no crate has it as a module.
    pub fn of(path: &Path, code: &str) -> Option<Self> {
        let root = root_of(path, code)?;
        let home = root.parent()?;
        let (mut files, mut waiting) = (Vec::new(), contents(home));
        for _ in 0..MOST_FILES {
            let Some(next) = waiting.pop() else { break };
            match next.extension() {
                Some(extension) if extension == "rs" => files.push(next),
                _ if !next.ends_with("target") => waiting.extend(contents(&next)),
                _ => {}
            }
        }
        let module = |file: &PathBuf| {
            let name = Path::new(FOLDER).join(file.strip_prefix(home).unwrap_or(file));
            let text = if file == path { code.to_owned() } else { text_of(file) };
            // The driver needs the standard library.
            Module { name: name.to_string_lossy().into_owned(), text: text.replace("#![no_std]", "") }
        };
        let manifests = folders_above(path).into_iter().map(|folder| text_of(&folder.join("Cargo.toml")));
        let edition = manifests.into_iter().find_map(|text| {
            Some(text.parse::<toml::Table>().ok()?.get("package")?.get("edition")?.as_str()?.to_owned())
        });
        Some(Self {
            home: home.to_owned(),
            // The driver needs 2021, as which nearly all older code builds.
            edition: edition.filter(|edition| edition.as_str() > "2021").unwrap_or("2021".into()),
            modules: files.iter().map(module).collect(),
            root: files.iter().position(|file| *file == root)?,
            own: files.iter().position(|file| file == path)?,
            rounds: 0,
            lacks_imports: false,
        })
    }

    /// The types of the other modules that the user's file names, each with the place of its module.
    pub fn types_used(&self) -> Vec<(usize, Class)> {
        let is_used =
            |class: &Class| identifiers(&self.modules[self.own].text).any(|name| name == class.name);
        let others = self.modules.iter().enumerate().filter(|(at, _)| *at != self.own);
        let classes = others
            .flat_map(|(at, it)| Outline::of(&it.text).classes.into_iter().map(move |class| (at, class)));
        classes.filter(|(_, class)| is_used(class)).collect()
    }

    /// Takes out the items that the compiler's `output` finds fault with, as it does with all that need a dependency.
    /// What is checked then builds only if it needs none of them. False if nothing was taken out.
    pub fn drop_failed_items(&mut self, output: &str) -> bool {
        let mut has_changed = false;
        self.rounds += 1;
        for (at, module) in self.modules.iter_mut().enumerate().filter(|_| self.rounds <= MOST_ROUNDS) {
            let errors = errors_in(output, &module.name);
            if at == self.own {
                self.lacks_imports |= errors.iter().any(|it| !missing_imports(it).is_empty());
            }
            has_changed |= (at != self.own || self.lacks_imports) && cut(&mut module.text, &errors);
        }
        has_changed
    }
}

/// The lines of a compiler's `output` that are about an import which is not there.
pub fn missing_imports(output: &str) -> String {
    let is_missing = |line: &&str| line.contains("unresolved") || line.contains("find crate");
    output.lines().filter(is_missing).collect::<Vec<&str>>().join("\n")
}

/// The nearest root above `path` that declares the module which the file is in, or the file itself if it declares any.
fn root_of(path: &Path, code: &str) -> Option<PathBuf> {
    let of_folder = |folder: &Path| {
        let top = Path::new(path.strip_prefix(folder).ok()?.iter().next()?).file_stem()?.to_str()?;
        let declares = |root: &PathBuf| {
            let text = text_of(root);
            identifiers(&text).zip(identifiers(&text).skip(1)).any(|pair| pair == ("mod", top))
        };
        ["lib.rs", "main.rs"].map(|name| folder.join(name)).into_iter().find(declares)
    };
    let is_a_root = path.ends_with("lib.rs")
        || path.ends_with("main.rs")
        || code.lines().any(|line| line.contains("mod ") && line.trim_end().ends_with(';'));
    folders_above(path).into_iter().find_map(of_folder).or_else(|| is_a_root.then(|| path.to_owned()))
}
