//! Reads one file of cases, whether in knightcheck's own JSON form or as pasted from a challenge, and writes
//! the JSON form.

use super::pasted;
use crate::model::{Case, Problem, Scope};
use crate::text::brackets::{Mark, end_of_bracket, marks};
use crate::text::integer;
use crate::text::{Error, json, markup, quoted};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::HashSet;
use std::path::Path;

/// The newest version of the case-file format.
pub const FORMAT: u64 = 1;

/// The largest case file.
pub const LIMIT_MEGABYTES: u64 = 64;

/// The ways to write a file of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseSyntax {
    /// The object that `cases/schema.json` describes.
    Ours,
    /// `[input, answer]`
    Pairs,
    /// `input -> answer`
    Arrows,
    /// `| input | answer |`
    Table,
}

/// A file as it was read.
#[derive(Debug)]
pub struct CaseFile<P: Problem> {
    /// How its last case is written.
    pub syntax: CaseSyntax,
    /// For pasted cases, the byte of the text at which the last one ends.
    pub end: usize,
    /// For pasted cases, which of the problem's other spellings their inputs have, if any.
    pub spelling: Option<usize>,
    /// Its cases, in order.
    pub cases: Vec<Case<P>>,
    /// The lines around pasted cases.
    pub prose: Vec<String>,
}

/// The fields that are read first, ignoring all others, so that a file of a newer format is reported as newer
/// and not as broken.
#[derive(Deserialize)]
struct Header {
    format: u64,
    problem: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Body<P: Problem> {
    #[serde(default, rename = "$schema")]
    _schema: String,
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "problem")]
    _problem: String,
    #[serde(default, rename = "source")]
    _source: String,
    cases: Vec<Case<P>>,
}

impl<P: Problem> CaseFile<P> {
    pub(super) fn of(syntax: CaseSyntax, cases: Vec<Case<P>>) -> Self {
        Self { syntax, end: 0, spelling: None, cases, prose: Vec::new() }
    }

    /// Reads `text` as the file `path`, whose stem is the group.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        Self::parse_in(path, text, &Scope::default())
    }

    /// The same, where `scope` says what a pasted case leaves out.
    pub fn parse_in(path: &Path, text: &str, scope: &Scope) -> Result<Self, Error> {
        let file =
            if is_ours(text) { read_ours(text) } else { pasted::read(text, scope).map_err(|it| it.error) };
        let mut file: Self = file.map_err(|error| error.with_file(path))?;
        let cases = &mut file.cases;
        let group = path.file_stem().unwrap_or_default().to_string_lossy();
        cases.iter_mut().for_each(|case| case.group = group.to_string());
        let mut names: HashSet<&str> = HashSet::with_capacity(cases.len());
        for (number, case) in (1..).zip(cases.iter()) {
            let name = case.name.as_str();
            let cause = if name.is_empty() || name.contains(|c: char| c == '/' || c.is_control()) {
                format!("the name {} must be one line of text, without \"/\"", quoted(name))
            } else if !names.insert(name) {
                format!("duplicate id {}", case.id())
            } else {
                continue;
            };
            return Err(Error::in_file(path, format!("case {number}: {cause}")));
        }
        Ok(file)
    }
}

/// The problem that a file in our form says it is for.
pub fn declared_problem(text: &str) -> Option<String> {
    serde_json::from_str::<Header>(&markup::without_wrapping(text)).ok()?.problem
}

/// Whether `text` is one JSON object, and not pasted cases whose inputs are objects.
pub(super) fn is_ours(text: &str) -> bool {
    let data = markup::without_wrapping(text);
    let after = end_of_bracket(&data, 0).map_or("", |end| data[end..].trim_start());
    data.trim_start().starts_with('{') && !after.starts_with(['-', '=', '→'])
}

/// Rewrites numbers such as 64.0 as integers. The schema allows them, since JSON does not tell the two apart,
/// but serde does not. Line numbers are unchanged.
fn with_whole_numbers(data: &str) -> String {
    let strings = marks(data)
        .filter_map(|(at, mark)| if let Mark::Quoted(end) = mark { Some((at, end)) } else { None });
    let (mut whole, mut from) = (String::with_capacity(data.len()), 0);
    let is_between = |c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c);
    for (start, end) in strings.chain([(data.len(), data.len())]) {
        for piece in data[from..start].split_inclusive(is_between) {
            let word = piece.trim_end_matches(is_between);
            match integer(word) {
                Some(number) if word.contains(['.', 'e', 'E']) => {
                    whole += &format!("{number}{}", &piece[word.len()..])
                }
                _ => whole += piece,
            }
        }
        whole += &data[start..end];
        from = end;
    }
    whole
}

fn read_ours<P: Problem>(text: &str) -> Result<CaseFile<P>, Error> {
    let data = markup::without_wrapping(text);
    let cases = cases_in(&data).or_else(|_| cases_in(&with_whole_numbers(&data)))?;
    Ok(CaseFile::of(CaseSyntax::Ours, cases))
}

fn cases_in<P: Problem>(data: &str) -> Result<Vec<Case<P>>, Error> {
    let header: Header = serde_json::from_str(data).map_err(Error::new)?;
    if header.format > FORMAT {
        let format = header.format;
        let advice = format!("this knightcheck reads format {FORMAT}: upgrade it");
        return Err(Error::new(format!("format {format} is from a newer release; {advice}")));
    }
    if header.format == 0 {
        return Err(Error::new(format!("there is no format 0: write \"format\": {FORMAT}")));
    }
    if let Some(problem) = header.problem.filter(|problem| problem != P::NAME) {
        return Err(Error::new(format!(
            "its problem is {}, but {} was asked for",
            quoted(&problem),
            P::NAME
        )));
    }
    Ok(serde_json::from_str::<Body<P>>(data).map_err(Error::new)?.cases)
}

/// The text of a new file, with one case a line.
pub fn write<P: Problem>(source: &str, cases: &[Case<P>]) -> String {
    let lines: Vec<String> = cases.iter().map(|case| format!("\n    {}", json(case))).collect();
    format!(
        "{{\n  \"format\": {FORMAT},\n  \"problem\": \"{}\",\n  \"source\": {},\n  \"cases\": [{}\n  ]\n}}\n",
        P::NAME,
        json(&source),
        lines.join(",")
    )
}
