//! The cases of one problem, from many files.

use super::case_file::{self, CaseFile, LIMIT_MEGABYTES};
use super::pasted;
use crate::model::{Case, Problem, Scope};
use crate::piece::Piece;
use crate::placement::check_size;
use crate::problems::safe_grid::SafeGrid;
use crate::text::{self, Error};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The problem, path and bytes of each file in `cases/`.
const EMBEDDED: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded_cases.rs"));

/// How far to follow folders, which also ends a loop of links.
const FOLDER_DEPTH_LIMIT: usize = 16;

/// The cases of one problem, strongest first. It is never empty, and its ids are unique.
///
/// ```
/// use knightcheck::Corpus;
/// use knightcheck::safe_squares::SafeSquares;
///
/// let challenge = Corpus::<SafeSquares>::built_in().filter("challenge")?;
/// assert_eq!(challenge.cases().len(), 21);
///
/// let pasted = Corpus::<SafeSquares>::load(["tests/fixtures/challenge-tests.txt"])?;
/// assert_eq!(pasted.cases().len(), 21);
/// # Ok::<(), knightcheck::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Corpus<P: Problem> {
    cases: Vec<Case<P>>,
    passed_over: Vec<String>,
}

impl<P: Problem> Corpus<P> {
    /// The cases that ship inside the library.
    pub fn built_in() -> Self {
        let files = EMBEDDED.iter().filter(|(problem, ..)| *problem == P::NAME);
        let files = files.map(|&(_, path, bytes)| (PathBuf::from(path), text::decode(bytes)));
        Self::from_files(files, &Scope::default())
            .unwrap_or_else(|error| panic!("the built-in corpus is broken: {error}"))
    }

    /// Reads case files. A folder stands for the `.json`, `.txt` and `.md` files below it that
    /// hold cases of this problem; [`passed_over`](Self::passed_over) names the rest.
    ///
    /// # Errors
    /// A file that is missing or broken, a duplicate id, or no case at all.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        Self::load_in(paths, &Scope::default())
    }

    /// The built-in cases, or those that are made for `scope`.
    pub(crate) fn built_in_for(scope: &Scope) -> Self {
        P::made_for(scope).map_or_else(Self::built_in, |cases| Self { cases, passed_over: Vec::new() })
    }

    /// [`load`](Self::load), where `scope` says what a pasted case leaves out.
    pub(crate) fn load_in(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        scope: &Scope,
    ) -> Result<Self, Error> {
        let mut files: Vec<(PathBuf, bool)> = Vec::new();
        for path in paths {
            find_files(path.as_ref(), 0, &mut files)?;
        }
        let (mut texts, mut passed_over): (Vec<(PathBuf, String)>, Vec<String>) = Default::default();
        for (path, is_in_folder) in files {
            if !is_in_folder {
                let text = text::file::read(&path, LIMIT_MEGABYTES)?;
                texts.push((path, text));
                continue;
            }
            match examine::<P>(&path, scope)? {
                FolderFile::Cases(text) => texts.push((path, text)),
                FolderFile::PassedOver(why) => {
                    passed_over.push(Error::in_file(&path, format!("passed over: {why}")).to_string())
                }
            }
        }
        let with_names =
            |error: Error| Error::new([&[error.to_string()], &passed_over[..]].concat().join("\n"));
        let corpus = Self::from_files(texts.into_iter(), scope).map_err(with_names)?;
        Ok(Self { passed_over, ..corpus })
    }

    /// For each file in a folder that was not read, a line with its path and the reason.
    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// The cases whose id contains `text`.
    ///
    /// # Errors
    /// No id contains it.
    pub fn filter(self, text: &str) -> Result<Self, Error> {
        narrow(self, &format!("the filter {}", text::quoted(text)), &|case| case.id().contains(text))
    }

    /// The cases, in the order in which they run.
    pub fn cases(&self) -> &[Case<P>] {
        &self.cases
    }

    fn from_files(files: impl Iterator<Item = (PathBuf, String)>, scope: &Scope) -> Result<Self, Error> {
        let read = |(path, text): (PathBuf, String)| {
            let cases = CaseFile::<P>::parse_in(&path, &text, scope)?.cases;
            for case in &cases {
                P::validate(&case.input, &case.expected).map_err(|cause| {
                    Error::in_file(&path, format!("case {}: {cause}", text::quoted(&case.name)))
                })?;
            }
            Ok((path, cases))
        };
        let mut files: Vec<(PathBuf, Vec<Case<P>>)> = files.map(read).collect::<Result<_, Error>>()?;
        files.retain(|(_, cases)| !cases.is_empty());
        let mut ids: HashSet<(&str, &str)> =
            HashSet::with_capacity(files.iter().map(|(_, cases)| cases.len()).sum());
        for (path, cases) in &files {
            if let Some(case) = cases.iter().find(|case| !ids.insert((&case.group, &case.name))) {
                return Err(Error::in_file(path, format!("duplicate id {}", case.id())));
            }
        }
        files.sort_by_cached_key(|(_, cases)| {
            P::STRONGEST_GROUPS.iter().take_while(|group| **group != cases[0].group).count()
        });
        let joined = files.into_iter().map(|(_, cases)| cases).reduce(|mut all, more| {
            all.extend(more);
            all
        });
        let empty = || Error::new(format!("the corpus is empty: no {} case was found", P::NAME));
        Ok(Self { cases: joined.ok_or_else(empty)?, passed_over: Vec::new() })
    }
}

impl Corpus<SafeGrid> {
    /// The cases for one piece on one size of board. They catch every fault that adds or drops one attack.
    ///
    /// ```
    /// use knightcheck::{Corpus, safe_grid};
    ///
    /// let camels = Corpus::of_variant("camel".parse()?, 10, 10)?;
    /// assert!(knightcheck::check(&safe_grid::solver("mine", safe_grid::count), &camels).is_ok());
    /// # Ok::<(), knightcheck::Error>(())
    /// ```
    ///
    /// # Errors
    /// A side of 0, or over 32.
    pub fn of_variant(piece: Piece, width: usize, height: usize) -> Result<Self, Error> {
        check_size([width, height])?;
        Ok(Self::built_in_for(&Scope::of_variant(piece, [width, height])))
    }
}

/// The cases that `keep` selects. `rule` names it in the error for selecting none.
pub fn narrow<P: Problem>(
    mut corpus: Corpus<P>,
    rule: &str,
    keep: &dyn Fn(&Case<P>) -> bool,
) -> Result<Corpus<P>, Error> {
    let before = text::counted(corpus.cases.len(), "case");
    corpus.cases.retain(keep);
    if corpus.cases.is_empty() {
        return Err(Error::new(format!("{rule} selects none of {before}")));
    }
    Ok(corpus)
}

/// What a file that was found in a folder turns out to be.
enum FolderFile {
    /// Cases of this problem, with the file's text.
    Cases(String),
    /// Something else, with the reason for passing it over.
    PassedOver(String),
}

/// Decides whether a file in a folder belongs to the corpus. A file that is meant as this problem's cases counts even
/// if it is damaged, so that the user gets an error and no cases are lost silently.
fn examine<P: Problem>(path: &Path, scope: &Scope) -> Result<FolderFile, Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_json = name.ends_with(".json");
    if name == "schema.json" || !(is_json || name.ends_with(".txt") || name.ends_with(".md")) {
        return Ok(FolderFile::PassedOver("it is not named as a file of cases".into()));
    }
    let text = text::file::read(path, LIMIT_MEGABYTES)?;
    let declared = case_file::declared_problem(&text);
    // Only a real problem counts as another one. A misspelt name is reported as an error later.
    if let Some(other) = &declared
        && other != P::NAME
        && EMBEDDED.iter().any(|(problem, ..)| problem == other)
    {
        return Ok(FolderFile::PassedOver(format!("its cases are for {other}")));
    }
    let may_be_notes = !is_json && declared.is_none();
    if may_be_notes
        && let Err(failure) = pasted::read::<P>(&text, scope)
        && !failure.has_cases
    {
        return Ok(FolderFile::PassedOver(failure.error.to_string()));
    }
    Ok(FolderFile::Cases(text))
}

/// Adds the files at `path`, each with whether a folder held it.
fn find_files(path: &Path, depth: usize, files: &mut Vec<(PathBuf, bool)>) -> Result<(), Error> {
    if !path.is_dir() {
        files.push((path.to_owned(), depth > 0));
        return Ok(());
    }
    if depth == FOLDER_DEPTH_LIMIT {
        return Err(Error::in_file(
            path,
            format!("folders are nested past the limit of {FOLDER_DEPTH_LIMIT}"),
        ));
    }
    let mut entries: Vec<PathBuf> = fs::read_dir(path)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| Error::in_file(path, error))?;
    entries.sort();
    for entry in entries {
        if !entry.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".") {
            find_files(&entry, depth + 1, files)?;
        }
    }
    Ok(())
}
