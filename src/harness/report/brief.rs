//! What a table of many solvers says of each, in a line.

use super::SolverVerdict;
use super::view::View;
use crate::text::{counted, listed, one_line};

/// Every verdict in words, in the order in which they are counted.
pub(super) const VERDICTS: [&str; 5] = ["right", "wrong", "too slow", "not understood", "not run"];

impl View<'_> {
    pub(crate) fn is_right(&self) -> bool {
        self.details.verdict == Some(SolverVerdict::Right)
    }

    /// Its judge, or else its problem.
    pub(crate) fn question(&self) -> String {
        self.with_variant(self.details.judge.as_deref().unwrap_or(self.problem))
    }

    pub(crate) fn verdict(&self) -> &'static str {
        VERDICTS[match self.details.verdict {
            Some(SolverVerdict::Right) => 0,
            Some(SolverVerdict::Wrong) => 1,
            Some(SolverVerdict::TooSlow) => 2,
            Some(SolverVerdict::NotUnderstood) => 3,
            None => 4,
        }]
    }

    /// "answer.py: WRONG"
    pub(crate) fn verdict_line(&self) -> String {
        format!("{}: {}", one_line(self.name), self.verdict().to_uppercase())
    }

    /// The failing input that is shown, and what went wrong on it.
    pub(super) fn failure_line(&self) -> Option<String> {
        let failure = self.drawn()?;
        Some(one_line(&format!("{}: {}.", failure.brief(), failure.summary())))
    }

    /// Why it is not right: the diagnosis, or else what went wrong, or why nothing ran.
    pub(super) fn cause(&self) -> String {
        let cause = match (self.diagnosis, self.drawn(), &self.details.note) {
            (Some(diagnosis), ..) => {
                let sentences = diagnosis.text.lines().filter(|line| quoted_number(line).is_none());
                // An error's own message has no full stop.
                let ended =
                    |line: &str| format!("{line}{}", if line.ends_with(['.', ':']) { "" } else { "." });
                sentences
                    .map(str::trim)
                    .filter(|line| !line.is_empty())
                    .map(ended)
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            (None, Some(_), _) => format!("It fails a case. {}", self.failure_line().unwrap_or_default()),
            (None, None, Some(note)) if !self.is_right() => opening(note),
            _ => String::new(),
        };
        one_line(&cause)
    }

    /// The failing input and the diagnosis, or why there are none, and then each warning. A right solver may
    /// have no lines.
    pub(super) fn story(&self) -> Vec<String> {
        let first = match (self.failure_line(), self.diagnosis) {
            (Some(failure), Some(_)) => format!("{failure} {}", self.cause()),
            (Some(failure), None) => failure,
            (None, _) => self.cause(),
        };
        [first].into_iter().chain(self.warnings()).filter(|line| !line.is_empty()).collect()
    }

    /// What its verdict does not show, and its author must know.
    pub(super) fn warnings(&self) -> Vec<String> {
        let (known, passing) = (&self.details.known_failures, &self.details.unexpected_passes);
        let mut warnings: Vec<String> = Vec::new();
        if !passing.is_empty() {
            warnings.push(format!("Listed as known failures, but now passing: {}.", listed(passing, 6)));
        }
        if !known.is_empty() {
            warnings.push(format!("It has {}: {}.", counted(known.len(), "known failure"), listed(known, 6)));
        }
        warnings.extend(self.details.advice.iter().filter(|it| it.starts_with("Warning")).cloned());
        warnings.iter().map(|warning| one_line(warning)).collect()
    }
}

/// The folder that holds every one of `views`, with its final slash.
pub(super) fn shared_folder<'a>(views: &[View<'a>]) -> &'a str {
    let first = views.first().map_or("", |view| view.name);
    let mut folders = first.rmatch_indices(['/', '\\']).map(|(at, _)| &first[..=at]);
    let holds =
        |folder: &str, view: &View<'_>| view.name.strip_prefix(folder).is_some_and(|it| !it.is_empty());
    folders.find(|folder| views.iter().all(|view| holds(folder, view))).unwrap_or_default()
}

/// For each of `views`, whose it is: the name of its own folder, or else of its file without the extension.
pub(super) fn students<'a>(views: &[View<'a>]) -> Vec<&'a str> {
    let folder = shared_folder(views);
    let student = |view: &View<'a>| {
        let own = view.name[folder.len()..].trim_end_matches(['/', '\\']);
        let stem = own.rsplit_once('.').filter(|_| !std::path::Path::new(view.name).is_dir());
        own.split_once(['/', '\\']).or(stem).map_or(own, |it| it.0)
    };
    views.iter().map(student).collect()
}

/// The number of the solver's line that `line` quotes, as in "line 7 | x = 1".
pub(super) fn quoted_number(line: &str) -> Option<usize> {
    line.trim_start().strip_prefix("line ")?.split_once(" | ")?.0.parse().ok()
}

/// The first line of `note`. If that only announces an error, the first line that tells of one follows.
fn opening(note: &str) -> String {
    let mut lines = note.lines();
    let first = lines.next().unwrap_or_default();
    let quoted: Vec<&str> = lines.take_while(|line| line.starts_with(' ')).map(str::trim).collect();
    let error = quoted.iter().find(|line| line.to_lowercase().contains("error")).or(quoted.first());
    match error {
        Some(error) if first.ends_with(':') => format!("{first} {error}"),
        _ => first.to_owned(),
    }
}
