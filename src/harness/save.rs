//! Adds cases to a file, and leaves the text that is there as it is.

use super::case_file::{self, Case, CaseFile, Form};
use crate::text::{self, json, markup};
use crate::{Error, Problem};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

/// The file at `path`, or an empty one where there is none yet.
pub fn open<P: Problem>(path: &Path) -> Result<CaseFile<P>, Error> {
    let text =
        if path.exists() { text::file::read(path, case_file::LIMIT_MEGABYTES)? } else { String::new() };
    if !folder_of(path).is_dir() {
        return Err(Error::in_file(path, "its folder does not exist"));
    }
    let empty =
        || case_file::write::<P>("Found by knightcheck fuzz. The answers are its built-in solvers'.", &[]);
    CaseFile::parse(path, if text.trim().is_empty() { empty() } else { text })
}

/// Adds those of `cases` whose inputs the file lacks, and returns how many that was.
pub fn add<P: Problem>(path: &Path, cases: &[Case<P>]) -> Result<usize, Error> {
    // Fuzzers on several seeds may share a file. Where a folder cannot be locked, go on without.
    let _lock = File::open(folder_of(path)).and_then(|folder| folder.lock().map(|()| folder));
    let file = open::<P>(path)?;
    let mut fresh: Vec<Case<P>> = Vec::new();
    for case in cases {
        if !file.cases.iter().chain(&fresh).any(|old| old.input == case.input) {
            fresh.push(case.clone());
        }
    }
    if !fresh.is_empty() {
        text::file::replace(path, &extended(&file, &fresh).map_err(|error| Error::in_file(path, error))?)?;
    }
    Ok(fresh.len())
}

/// The text of `file` with `cases` after its own, in its own form.
pub fn extended<P: Problem>(file: &CaseFile<P>, cases: &[Case<P>]) -> Result<String, Error> {
    if cases.is_empty() {
        return Ok(file.text.clone());
    }
    let data = markup::without_wrapping(&file.text);
    let (places, entries) = match file.form {
        Form::Ours => (vec![end_of_last_case(&data)?], our_entries(file, cases)),
        Form::Pasted => (closing_brackets(&data), cases.iter().map(pasted_entry).collect()),
    };
    let comma = if file.cases.is_empty() { "" } else { "," };
    let inputs = || file.cases.iter().chain(cases).map(|case| &case.input);
    // Reading the result back shows which bracket ended the last pair, and that nothing was lost.
    let reads_back = |text: &String| {
        let read = CaseFile::<P>::parse(Path::new(""), text.clone());
        read.is_ok_and(|read| read.cases.iter().map(|case| &case.input).eq(inputs()))
    };
    let insert = |at: usize| format!("{}{comma}{}{}", &file.text[..at], entries.join(","), &file.text[at..]);
    places.into_iter().map(insert).find(reads_back).ok_or_else(|| Error::new("found no place to add a case"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn end_of_last_case(data: &str) -> Result<usize, Error> {
    #[derive(Deserialize)]
    struct Outline<'a> {
        #[serde(borrow)]
        cases: &'a RawValue,
    }
    let list = serde_json::from_str::<Outline>(data).map_err(Error::new)?.cases.get();
    let start = list.as_ptr().addr() - data.as_ptr().addr();
    Ok(start + list[..list.len() - 1].trim_end().len())
}

/// The places after the last few `]`, last first.
fn closing_brackets(data: &str) -> Vec<usize> {
    data.rmatch_indices(']').take(8).map(|(at, _)| at + 1).collect()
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

fn pasted_entry<P: Problem>(case: &Case<P>) -> String {
    let pair = serde_json::to_string_pretty(&(&case.input, &case.expected)).unwrap_or_default();
    pair.lines().flat_map(|line| ["\n", line.trim_start()]).collect()
}
