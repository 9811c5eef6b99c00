//! A change that mends a solver, as the text and the page show it.

use crate::text::{one_line, printable};
use std::fmt;

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub file: String,
    pub changes: Vec<Change>,
    /// What the changed file passed, in words that follow "it passes".
    pub passed: String,
}

/// A line of the user's file, before and after.
#[derive(Clone, Debug)]
pub struct Change {
    /// Counted from 1.
    pub number: usize,
    pub old: String,
    pub new: String,
}

impl Suggestion {
    pub(super) fn place(&self, change: &Change) -> String {
        format!("{}, line {}", one_line(&self.file), change.number)
    }

    pub(super) fn sentence(&self) -> String {
        format!("With this change it passes {}.", self.passed)
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for change in &self.changes {
            let [old, new] =
                [&change.old, &change.new].map(|it| printable(&it.trim_end().replace('\t', "    ")));
            writeln!(f, "{}\n-{old}\n+{new}", self.place(change))?;
        }
        writeln!(f, "{}", self.sentence())
    }
}
