//! How languages word their errors and traces: the keys under `errors` in the table of languages.
//!
//! The words of all languages are looked for at once, since a command may be in any, and one may call another.

use serde::Deserialize;
use std::collections::BTreeMap;

/// What some words in an error show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    /// The input ran out, or is not in the format that the program reads.
    Misreading,
    /// A module or a file is not on this machine.
    Missing,
    /// A compiler does not find a header or a package.
    NoLibrary,
    /// A write or a connection was refused.
    Denied,
    /// A name is not defined. No input format is to blame for that.
    Undefined,
    TooDeep,
    /// The script is missing or broken.
    NotLoaded,
    /// An old form of the language would have allowed it.
    TooOld,
    /// It begins the line of a trace that holds the message.
    Message,
    /// It stands on the line above the message.
    AboveMessage,
    /// The trace lists its innermost frame last.
    InnermostLast,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct ErrorWords(BTreeMap<Sign, Vec<String>>);

impl ErrorWords {
    pub fn of_all<'a>(each: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for (&sign, words) in each.flat_map(|it| &it.0) {
            all.0.entry(sign).or_default().extend(words.iter().filter(|it| !it.is_empty()).cloned());
        }
        all
    }

    fn words(&self, sign: Sign) -> impl Iterator<Item = &String> {
        self.0.get(&sign).into_iter().flatten()
    }

    pub fn show(&self, sign: Sign, error: &str) -> bool {
        self.words(sign).any(|words| error.contains(words))
    }

    /// The line of `trace` that names the error, or else its last line.
    pub fn message_in(&self, trace: &str) -> Option<String> {
        let lines: Vec<&str> = trace.lines().filter(|line| !line.trim().is_empty()).collect();
        if let Some(at) = lines.iter().position(|line| self.show(Sign::AboveMessage, line)) {
            return lines.get(at + 1).map(|line| format!("panic: {line}"));
        }
        let begins_so = |line: &&&str| self.words(Sign::Message).any(|words| line.starts_with(words));
        let names_an_error = |line: &&&str| {
            !line.starts_with([' ', '\t']) && (line.contains("Error") || line.contains("Exception"))
        };
        let line = lines.iter().find(begins_so).or(lines.iter().rfind(names_an_error)).or(lines.last());
        line.map(|line| line.trim().to_owned())
    }
}
