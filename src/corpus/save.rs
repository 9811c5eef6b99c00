//! Adds cases to a file, and leaves the bytes that are there as they are.

use super::case_file::{self, CaseFile, CaseSyntax};
use super::replace::{check_writable, replace};

use crate::model::{Case, Problem, Scope};
use crate::text::{self, Error, json, markup};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A case file that can be given more cases.
pub struct OpenFile<P: Problem> {
    /// As on disk, but UTF-8 where that was UTF-16.
    bytes: Vec<u8>,
    /// What it holds.
    pub contents: CaseFile<P>,
    /// Gives the piece and the size for pasted cases, which do not state them.
    scope: Scope,
}

impl<P: Problem> OpenFile<P> {
    /// The file at `path`, which must hold cases.
    pub fn load(path: &Path, scope: &Scope) -> Result<Self, Error> {
        Self::of(path, &text::file::read_bytes(path, case_file::LIMIT_MEGABYTES)?, scope)
    }

    fn of(path: &Path, saved: &[u8], scope: &Scope) -> Result<Self, Error> {
        let mut bytes: Vec<u8> = Vec::new();
        text::utf8_stream(saved).read_to_end(&mut bytes).map_err(|error| Error::in_file(path, error))?;
        let decoded = text::decode(&bytes);
        if !saved.ends_with(&bytes) && decoded.contains(markup::STRAY_BYTE) {
            return Err(Error::in_file(path, "part of it is not valid UTF-16, and would be lost"));
        }
        Ok(Self { contents: CaseFile::parse_in(path, &decoded, scope)?, bytes, scope: scope.clone() })
    }

    /// Refuses a `path` at which writing this file would lose something other than cases.
    pub fn check_may_replace(&self, path: &Path) -> Result<(), Error> {
        let saved = text::decode(&bytes_to_replace(path)?);
        // A solver may have its tests in it, and its code then reads as prose.
        let own: HashSet<&String> = self.contents.prose.iter().collect();
        let loses_nothing =
            |old: CaseFile<P>| old.prose.iter().all(|line| own.contains(line) || markup::is_fence(line));
        if saved.trim().is_empty()
            || CaseFile::<P>::parse_in(path, &saved, &self.scope).is_ok_and(loses_nothing)
        {
            return Ok(());
        }
        Err(Error::in_file(
            path,
            format!("it holds something other than {} cases, and is not replaced", P::NAME),
        ))
    }

    /// Writes it to `path`, with `cases` after its own.
    pub fn write_extended(&self, path: &Path, cases: &[Case<P>]) -> Result<(), Error> {
        replace(path, &self.extended(cases).map_err(|error| error.with_file(path))?)
    }

    /// Its bytes with `cases` after its own, in its own form.
    fn extended(&self, cases: &[Case<P>]) -> Result<Vec<u8>, Error> {
        if cases.is_empty() {
            return Ok(self.bytes.clone());
        }
        let text = text::decode(&self.bytes);
        let (end, added): (usize, String) = match self.contents.syntax {
            CaseSyntax::Ours => {
                let comma = if self.contents.cases.is_empty() { "" } else { "," };
                (
                    end_of_last_case(&markup::without_wrapping(&text))?,
                    comma.to_owned() + &our_entries(&self.contents, cases).join(","),
                )
            }
            _ => (
                self.contents.end,
                cases.iter().map(|case| pasted_entry(&self.contents, case, &self.scope)).collect(),
            ),
        };
        // `end` is a place in the decoded text, whose line ends may differ from the file's. Decoding keeps
        // every visible ASCII character, so counting those finds the same place in the bytes.
        let visible = text[..end].bytes().filter(u8::is_ascii_graphic).count();
        let places = (1..).zip(&self.bytes).filter(|(_, byte)| byte.is_ascii_graphic());
        let mut at = places.map(|(after, _)| after).take(visible).last().unwrap_or(0);
        if matches!(self.contents.syntax, CaseSyntax::Arrows | CaseSyntax::Table) {
            at += self.bytes[at..].iter().take_while(|byte| !b"\r\n".contains(byte)).count();
        }
        let line_end = if self.bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        Ok([&self.bytes[..at], added.replace('\n', line_end).as_bytes(), &self.bytes[at..]].concat())
    }
}

/// What is at `path`, which must be writable. It may be nothing yet.
fn bytes_to_replace(path: &Path) -> Result<Vec<u8>, Error> {
    check_writable(path)?;
    if path.is_file() { text::file::read_bytes(path, case_file::LIMIT_MEGABYTES) } else { Ok(Vec::new()) }
}

/// The file at `path`, or an empty one where there is none yet.
pub fn open<P: Problem>(path: &Path, scope: &Scope) -> Result<OpenFile<P>, Error> {
    let saved = bytes_to_replace(path)?;
    if !text::decode(&saved).trim().is_empty() {
        return OpenFile::of(path, &saved, scope);
    }
    let empty = case_file::write::<P>("Found by knightcheck fuzz. The answers are its reference's.", &[]);
    OpenFile::of(path, empty.as_bytes(), scope)
}

/// Adds those of `cases` whose inputs the file lacks, and returns how many that was.
pub fn add<P: Problem>(path: &Path, cases: &[Case<P>], scope: &Scope) -> Result<usize, Error> {
    // Fuzzers on several seeds may share a file. Where a folder cannot be locked, go on without.
    let _lock = File::open(folder_of(path)).and_then(|folder| folder.lock().map(|()| folder));
    let file = open::<P>(path, scope)?;
    let mut fresh: Vec<Case<P>> = Vec::new();
    for case in cases {
        if !file.contents.cases.iter().chain(&fresh).any(|old| old.input == case.input) {
            fresh.push(case.clone());
        }
    }
    if !fresh.is_empty() {
        file.write_extended(path, &fresh)?;
    }
    Ok(fresh.len())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn end_of_last_case(data: &str) -> Result<usize, Error> {
    #[derive(Deserialize)]
    struct CaseList<'a> {
        #[serde(borrow)]
        cases: &'a RawValue,
    }
    let list = serde_json::from_str::<CaseList>(data).map_err(Error::new)?.cases.get();
    let start = list.as_ptr().addr() - data.as_ptr().addr();
    Ok(start + list[..list.len() - 1].trim_end().len())
}

fn our_entries<P: Problem>(file: &CaseFile<P>, cases: &[Case<P>]) -> Vec<String> {
    let mut names: HashSet<String> = file.cases.iter().map(|case| case.name.clone()).collect();
    let entry = |case: &Case<P>| {
        let mut case = case.clone();
        while !names.insert(case.name.clone()) {
            case.name.push_str("-again");
        }
        format!("\n    {}", json(&case))
    };
    cases.iter().map(entry).collect()
}

fn pasted_entry<P: Problem>(file: &CaseFile<P>, case: &Case<P>, scope: &Scope) -> String {
    let input = match file.spelling {
        Some(at) => P::other_spellings(&case.input).swap_remove(at),
        None => P::write_input(&case.input, scope),
    };
    let answer = json(&case.expected);
    match file.syntax {
        CaseSyntax::Arrows => format!("\n{input} -> {answer}"),
        CaseSyntax::Table => format!("\n| `{input}` | {answer} |"),
        _ if file.spelling.is_some() => format!(",\n[{input}, {answer}]"),
        _ => {
            let input: serde_json::Value = serde_json::from_str(&input).unwrap_or_default();
            let pair = serde_json::to_string_pretty(&(input, &case.expected)).unwrap_or_default();
            [","].into_iter().chain(pair.lines().flat_map(|line| ["\n", line.trim_start()])).collect()
        }
    }
}
