//! A list of cases that are allowed to fail.

use super::collection::Corpus;
use crate::model::{Case, Problem};
use crate::text::{self, Error, markup};
use std::collections::{HashMap, HashSet};
use std::path::Path;

const LIMIT_MEGABYTES: u64 = 16;

/// The ids in a known-failures file.
#[derive(Debug, Default)]
pub struct KnownFailures {
    ids: HashSet<String>,
    /// The lines that name no case, with their numbers: titles, typing errors and cases since removed.
    pub strays: Vec<(usize, String)>,
}

impl KnownFailures {
    /// Reads the file at `path`.
    pub fn load<P: Problem>(path: &Path, corpus: &Corpus<P>) -> Result<Self, Error> {
        Ok(Self::parse(&text::file::read(path, LIMIT_MEGABYTES)?, corpus))
    }

    /// Reads one id a line, and matches each to a case of `corpus`.
    pub fn parse<P: Problem>(text: &str, corpus: &Corpus<P>) -> Self {
        Self::of_ids(text, corpus.cases().iter().map(Case::id).collect())
    }

    fn of_ids(text: &str, ids: Vec<String>) -> Self {
        let folded: HashMap<String, String> = ids.iter().map(|id| (id.to_lowercase(), id.clone())).collect();
        let exact: HashSet<String> = ids.into_iter().collect();
        let find = |id: &str| exact.get(id).or_else(|| folded.get(&id.to_lowercase()));
        let decoration = |c: char| {
            c.is_whitespace()
                || markup::is_invisible(c)
                || c == markup::STRAY_BYTE
                || "-*•`'\"“”‘’,;".contains(c)
        };
        let mut known = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            let bare = line.split('#').next().unwrap_or_default().trim_matches(decoration);
            match find(line.trim()).or_else(|| find(bare)) {
                Some(id) => known.ids.extend([id.clone()]),
                None if bare.is_empty() || markup::is_fence(line) || markup::is_comment(line) => {}
                None => known.strays.push((number, bare.to_owned())),
            }
        }
        known
    }

    /// Whether `case` is listed.
    pub fn contains<P: Problem>(&self, case: &Case<P>) -> bool {
        !self.ids.is_empty() && self.ids.contains(&case.id())
    }
}
