//! The project that a source stands in: its headers, its package and its other files. Nothing there is written.

use super::Language;
use super::crate_copy::CrateCopy;
use crate::facts::outline::Outline;
use crate::facts::words::identifiers;
use crate::run::mirror::{MOST_LEVELS_UP, Needs};
use crate::text::{decode, file};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// No more files of a project than this are read.
const MOST_FILES: usize = 400;

/// A folder that holds one of these is the top of a project.
const ROOT_MARKS: [&str; 4] = [".git", "Cargo.toml", "pyproject.toml", "package.json"];

/// Where projects keep their headers.
const INCLUDE_FOLDERS: [&str; 6] = ["include", "includes", "inc", "headers", "src", "source"];

/// The options of compilers that a path may follow without a space.
const PATH_OPTIONS: [&str; 7] = ["-I", "-L", "-iquote", "-isystem", "-idirafter", "-include", "@"];

/// The folder of the file at `path` and those above it, up to the top of its project.
pub fn folders_above(path: &Path) -> Vec<&Path> {
    let mut folders: Vec<&Path> = path.ancestors().skip(1).take(MOST_LEVELS_UP + 1).collect();
    let top = folders.iter().position(|folder| ROOT_MARKS.iter().any(|mark| folder.join(mark).exists()));
    folders.truncate(top.map_or(usize::MAX, |top| top + 1));
    folders
}

/// What `folder` holds, in order, without what is hidden.
pub fn contents(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    BTreeSet::from_iter(shown.map(|entry| entry.path())).into_iter().collect()
}

/// The text of a file, or nothing if it cannot be read.
pub fn text_of(path: &Path) -> String {
    let bytes = if path.is_file() { file::read_bytes(path, 4).unwrap_or_default() } else { Vec::new() };
    decode(&bytes)
}

pub fn has_extension(path: &Path, extensions: &[String]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The headers of its own project that a C or C++ source brings in.
pub struct Includes {
    /// The folders that the compiler must be told of.
    pub folders: Vec<PathBuf>,
    pub headers: Vec<PathBuf>,
}

impl Includes {
    /// Follows the includes of `code`, which stands at `path`. The folders among the user's `arguments` come first.
    pub fn of(code: &str, path: &Path, arguments: &[OsString]) -> Self {
        let given =
            arguments.iter().filter_map(|it| Some(PathBuf::from(it.to_str()?.trim_start_matches("-I"))));
        let mut found = Self { folders: given.filter(|it| it.is_dir()).collect(), headers: Vec::new() };
        let mut waiting: Vec<(String, PathBuf)> = vec![(code.to_owned(), path.to_owned())];
        while let Some((text, includer)) = waiting.pop() {
            for (name, is_quoted) in text.lines().filter_map(included) {
                let beside =
                    Some(includer.with_file_name(name)).filter(|header| is_quoted && header.is_file());
                let Some(header) = beside.or_else(|| found.search(name, is_quoted, path)) else { continue };
                let header = header.canonicalize().unwrap_or(header);
                if !found.headers.contains(&header) && found.headers.len() < MOST_FILES {
                    found.headers.push(header.clone());
                    waiting.push((text_of(&header), header));
                }
            }
        }
        found
    }

    /// Looks for the header `name` in the project of the source at `path`, and notes the folder that has it.
    fn search(&mut self, name: &str, is_quoted: bool, path: &Path) -> Option<PathBuf> {
        let mut places = self.folders.clone();
        // A name without an extension is the standard library's, and a folder such as /usr is no project's.
        for folder in folders_above(path).into_iter().filter(|it| name.contains('.') && it.iter().count() > 2)
        {
            let usual = INCLUDE_FOLDERS.map(|usual| folder.join(usual));
            let inner = usual.iter().filter(|_| is_quoted).flat_map(|usual| contents(usual));
            places.extend([folder.to_owned()].into_iter().chain(usual.clone()).chain(inner));
        }
        let place = places.into_iter().find(|place| place.join(name).is_file())?;
        if !self.folders.contains(&place) {
            self.folders.push(place.clone());
        }
        Some(place.join(name))
    }
}

/// What comes before the header at `path` in the first source beside it that includes it.
pub fn context_of(path: &Path, extensions: &[String]) -> Option<String> {
    let sources = contents(path.parent()?).into_iter().filter(|it| has_extension(it, extensions));
    sources.take(MOST_FILES).find_map(|source| {
        let text = text_of(&source);
        let at =
            text.lines().position(|line| included(line).is_some_and(|(name, _)| path.ends_with(name)))?;
        Some(text.split_inclusive('\n').take(at).collect())
    })
}

/// The header that `line` includes, and whether its name is in quotes.
fn included(line: &str) -> Option<(&str, bool)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    Some((rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?, rest.starts_with('"')))
}

/// The folder that holds the Java `package` of the file at `path`, if the file stands where its package says.
pub fn package_root<'a>(package: &str, path: &'a Path) -> Option<&'a Path> {
    let folders = PathBuf::from_iter(package.split('.'));
    path.parent().filter(|home| home.ends_with(&folders))?.ancestors().nth(folders.iter().count())
}

/// A user's `argument` for the compiler. A path in it is made absolute, since builds happen in another folder.
pub fn absolute_argument(argument: &str) -> OsString {
    let after_equals = argument.find('=').filter(|_| !argument.starts_with("-D")).map(|at| at + 1);
    let options =
        PATH_OPTIONS.iter().filter(|option| argument.starts_with(**option)).map(|option| option.len());
    let absolute = |start: usize| {
        let path = std::path::absolute(&argument[start..]).ok().filter(|path| path.exists())?;
        Some(OsString::from_iter([argument[..start].as_ref(), path.as_os_str()]))
    };
    [0].into_iter().chain(options).chain(after_equals).find_map(absolute).unwrap_or_else(|| argument.into())
}

impl Language {
    pub fn needs(&self) -> &Needs {
        &self.row.project
    }

    /// The extensions of all the files that its sources may bring in.
    pub fn source_extensions(&self) -> Vec<String> {
        [&self.extensions[..], &self.row.headers, &self.row.project.modules].concat()
    }

    /// The texts of the files that the source at `path` brings in, by their names.
    pub fn project_texts(&self, path: &Path) -> Vec<String> {
        let own = text_of(path);
        if !self.row.include_options.is_empty() {
            return Includes::of(&own, path, &self.build_args)
                .headers
                .iter()
                .map(|header| text_of(header))
                .collect();
        }
        if let Some(copy) =
            self.row.function.as_ref().and_then(|it| it.module.as_ref().and(CrateCopy::of(path, &own)))
        {
            let others = copy.modules.into_iter().enumerate().filter(|(at, _)| *at != copy.own);
            return others.map(|(_, module)| module.text).collect();
        }
        // A folder of unrelated solvers must say nothing about this one. A class needs no import.
        let is_an_import =
            |line: &&str| identifiers(line).any(|word| ["import", "from", "require"].contains(&word));
        let classes =
            identifiers(&own).filter(|name| self.row.glue.is_some() && name.starts_with(char::is_uppercase));
        let names: BTreeSet<&str> =
            own.lines().filter(is_an_import).flat_map(identifiers).chain(classes).collect();
        let stem = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_named = |file: &PathBuf| file != path && names.contains(&*stem(file));
        let mut waiting: Vec<PathBuf> =
            folders_above(path).into_iter().rev().flat_map(contents).filter(is_named).collect();
        let mut texts = Vec::new();
        for _ in 0..MOST_FILES {
            let Some(next) = waiting.pop() else { break };
            if has_extension(&next, &self.extensions) {
                texts.push(text_of(&next));
            } else {
                let is_an_index = |file: &PathBuf| ["__init__", "index"].contains(&&*stem(file));
                waiting.extend(contents(&next).into_iter().filter(|it| is_named(it) || is_an_index(it)));
            }
        }
        texts
    }

    /// Those of the `sources` that include one of these `headers`, and so are of the same program.
    pub(super) fn fellows(&self, mut sources: Vec<PathBuf>, headers: &[PathBuf]) -> Vec<PathBuf> {
        sources.retain(|it| {
            let own = Includes::of(&text_of(it), it, &self.build_args).headers;
            !headers.contains(it) && own.iter().any(|header| headers.contains(header))
        });
        sources
    }

    /// The sources near the one at `path` that define any of `names`.
    pub(super) fn sources_defining(&self, names: &BTreeSet<&str>, path: &Path) -> Vec<PathBuf> {
        let folders = folders_above(path).into_iter().take(3).enumerate();
        let folders = folders.flat_map(|(up, folder)| {
            [folder.join("src")].into_iter().chain((up == 0).then(|| folder.to_owned()))
        });
        let sources: BTreeSet<PathBuf> = folders.flat_map(|folder| contents(&folder)).collect();
        let defines = |source: &PathBuf| {
            let Outline { functions, globals, .. } = Outline::of(&text_of(source));
            let defined = || functions.iter().map(|it| &*it.name).chain(globals.iter().map(|it| &*it.name));
            defined().any(|name| names.contains(name)) && defined().all(|name| name != "main")
        };
        let others = sources.into_iter().filter(|it| it != path && has_extension(it, &self.extensions));
        others.take(MOST_FILES).filter(defines).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_in_an_argument_is_made_absolute() {
        let here = std::env::current_dir().unwrap();
        assert_eq!(absolute_argument("-Isrc"), *format!("-I{}", here.join("src").display()));
        assert_eq!(absolute_argument("Cargo.toml"), here.join("Cargo.toml"));
        for kept in ["-DFOLDER=src", "-march=native", "-Inowhere", "-I", ""] {
            assert_eq!(absolute_argument(kept), kept);
        }
    }
}
