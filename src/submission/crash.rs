//! The error in a crashed solver's trace, and the user's line that raised it.

use super::source::Source;
use crate::language::Languages;
use crate::model::FailureKind;
use crate::run::errors::{ErrorWords, Sign};
use crate::run::exchange::Reply;
use crate::text::one_line;
use std::path::Path;
use std::sync::Arc;

const ENDLESS_RECURSION: &str = "the stack overflows, because the recursion never ends or goes too deep. It needs a case at which it stops, and must not return to squares that it has seen.";
const FULL_STACK: &str =
    "the stack overflows. Either a local array is too large for it, or a recursion goes too deep.";

/// A line that stands this often in a trace is a recursive call. A heading or a summary may name any line twice.
const RECURRING: usize = 3;

/// The most characters of a line that are shown.
const MOST_COLUMNS: usize = 100;

/// What stands before a file's name in a trace, so that `q.py` is not found in `heapq.py`.
const BEFORE_NAME: [char; 6] = ['/', '\\', '(', '"', '\'', ' '];

/// What follows a file's name in a trace, before the number of the line.
const BEFORE_LINE: [&str; 4] = ["\", line ", " line ", " on line ", ":"];

/// A fault that a trace or a tool has shown.
pub struct Cause {
    /// Its name in `docs/reference/diagnosis.md`.
    pub fault: &'static str,
    /// What happens, to follow "Line 7: ".
    pub sentence: String,
    pub line: Option<usize>,
}

impl Cause {
    /// Recursion is blamed only if a trace has shown the line of its call.
    pub fn stack_overflow(recursive_call: Option<usize>) -> Self {
        let sentence = if recursive_call.is_some() { ENDLESS_RECURSION } else { FULL_STACK };
        Self { fault: "stack-overflow", sentence: sentence.into(), line: recursive_call }
    }

    /// The same, where its line is one of another `file` than the solver's own.
    pub fn in_file(self, file: &Source) -> Option<Self> {
        let (number, name) = (self.line?, one_line(&file.name));
        let sentence = format!(
            "in {name}, line {number}: {}\n{}",
            self.sentence,
            quoted_line(number, &file.line(number)?)
        );
        Some(Self { sentence, line: None, ..self })
    }
}

/// One crash.
#[derive(Clone, Debug)]
pub struct Crash {
    /// The error, on one line.
    pub message: String,
    /// The number and the text of the innermost line of the user's file, or of the call that overflowed the stack.
    pub line: Option<(usize, String)>,
    /// Whether it failed while it read its input, as a program for another format does.
    pub is_misreading: bool,
    words: Arc<ErrorWords>,
}

impl Crash {
    /// The crash in `reply`, if there is one. A `source` gives it a line.
    pub fn of(reply: &Reply, source: Option<&Source>) -> Option<Self> {
        let trouble =
            reply.trouble.as_ref().filter(|it| it.kind == FailureKind::Crash && !reply.is_misfit)?;
        Some(Self::described(&trouble.detail, &reply.stderr, source))
    }

    /// The crash that a failure's `detail` and `stderr` tell of.
    pub fn described(detail: &str, stderr: &str, source: Option<&Source>) -> Self {
        let words = Arc::clone(error_words(source));
        // A driver gives a function's error itself, and a program's is in its stderr.
        let (message, number) = match split_line_number(detail) {
            (message, None) if message.starts_with("it ended") => {
                let message = words.message_in(stderr).unwrap_or_else(|| message.to_owned());
                let find = if words.show(Sign::TooDeep, &message) { recursive_call } else { innermost_line };
                (message, source.and_then(|source| find(stderr, source)))
            }
            // Perl's own message ends with its place.
            (message, None) => {
                (message.to_owned(), source.and_then(|source| innermost_line(message, source)))
            }
            (message, number) => (message.to_owned(), number),
        };
        let line = number.and_then(|number| Some((number, source?.line(number)?)));
        let language = source.and_then(|source| source.language.as_ref().ok());
        let is_on_reading_line = line.as_ref().is_some_and(|(_, text)| {
            text.contains("split") || language.is_some_and(|language| language.has_input_word(text))
        });
        let says_so = words.show(Sign::Misreading, &message) || words.show(Sign::Misreading, stderr);
        let mut crash = Self { message, line, is_misreading: false, words };
        crash.is_misreading = (says_so || is_on_reading_line)
            && ![Sign::Undefined, Sign::Missing, Sign::Denied].into_iter().any(|sign| crash.shows(sign));
        crash
    }

    /// What to tell the user of it. `None` if it has neither a line nor a name, and so adds nothing to its failure.
    pub fn cause(&self) -> Option<Cause> {
        let line = self.line.as_ref().map(|(number, _)| *number);
        if self.shows(Sign::TooDeep) {
            let mut cause = Cause::stack_overflow(line);
            cause.sentence += &format!(" ({})", shortened(&self.message));
            return Some(cause);
        }
        let message = self.message.strip_prefix("Exception in thread \"main\" ").unwrap_or(&self.message);
        line.map(|_| Cause { fault: "exception", sentence: one_line(message), line })
    }

    pub fn shows(&self, sign: Sign) -> bool {
        self.words.show(sign, &self.message)
    }

    pub fn is_undefined_name(&self) -> bool {
        self.shows(Sign::Undefined)
    }

    /// The words of its message, among which is any name that it speaks of.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.message.split([' ', '\''])
    }
}

/// A line of the user's file, as reports show it.
pub fn quoted_line(number: usize, text: &str) -> String {
    format!("line {number} | {}", shortened(text))
}

/// The start of `text`, on one line.
pub fn shortened(text: &str) -> String {
    let text = one_line(text);
    let start: String = text.chars().take(MOST_COLUMNS).collect();
    if start.len() < text.len() { start + "..." } else { start }
}

/// How errors are worded, by the table that `source` was read with.
pub fn error_words(source: Option<&Source>) -> &Arc<ErrorWords> {
    let language = source.and_then(|source| source.language.as_ref().ok());
    language.map_or(Languages::built_in_errors(), |language| &language.errors)
}

/// An error as a driver gives it, `TEXT (line N)`, in its two parts.
pub fn split_line_number(error: &str) -> (&str, Option<usize>) {
    let parts = error.trim_end().strip_suffix(')').and_then(|rest| rest.rsplit_once(" (line "));
    match parts.and_then(|(message, number)| Some((message, number.parse().ok()?))) {
        Some((message, number)) => (message, Some(number)),
        None => (error, None),
    }
}

/// The line of the user's file at which `trace` ends. A build may have given that file another name.
pub fn innermost_line(trace: &str, source: &Source) -> Option<usize> {
    lines_in(trace, source.path(), error_words(Some(source))).first().copied()
}

/// The line of the user's file that fills `trace`. The innermost one is only where the stack happened to run out.
pub fn recursive_call(trace: &str, source: &Source) -> Option<usize> {
    let mut lines = lines_in(trace, source.path(), error_words(Some(source)));
    lines.sort_unstable();
    let commonest = lines.chunk_by(usize::eq).max_by_key(|frames| frames.len())?;
    (commonest.len() >= RECURRING).then(|| commonest[0])
}

/// The lines of the file at `path` in `trace`, from the innermost.
fn lines_in(trace: &str, path: &Path, words: &ErrorWords) -> Vec<usize> {
    let Some(file) = path.file_name().map(|name| name.to_string_lossy()) else { return Vec::new() };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let copies = [format!("knightcheck_source.{extension}"), "knightcheck_source.js".into()];
    let number_in = |frame: &str| {
        let mut names = vec![&*file, &copies[0], &copies[1]];
        // A Java file is named after its class. The library's frames name their module, before a slash.
        let java = frame.rsplit_once('(').and_then(|(_, place)| place.split_once(':')).map(|(name, _)| name);
        let is_own = |name: &&str| {
            name.ends_with(".java") && !name.starts_with("Knightcheck") && !path.with_file_name(name).exists()
        };
        names.extend(java.filter(|_| !frame.contains('/')).filter(is_own));
        let splits = names.into_iter().filter_map(|name| frame.rsplit_once(name));
        let (_, after_name) =
            { splits }.find(|(before, _)| before.is_empty() || before.ends_with(BEFORE_NAME))?;
        let digits = BEFORE_LINE.iter().find_map(|before| after_name.strip_prefix(before))?;
        digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    let numbers = trace.lines().filter_map(number_in);
    if words.show(Sign::InnermostLast, trace) { numbers.rev().collect() } else { numbers.collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_trace_gives_its_error_and_its_innermost_line() {
        let words = error_words(None);
        for (file, trace, error) in [
            (
                "s.go",
                "panic: index out of range\n\ngoroutine 1:\nmain.main()\n\t/a/s.go:4 +0x1d",
                "panic: index out of range",
            ),
            (
                "s.py",
                "Traceback:\n  File \"/a/s.py\", line 9, in x\n    raise KeyError\n  File \"/a/s.py\", line 4, in f\nKeyError: 1",
                "KeyError: 1",
            ),
            (
                "s.java",
                "Exception in thread \"main\" X\n\tat java.base/java.util.A.b(A.java:7)\n\tat Main.f(Main.java:4)\n\tat Main.main(Main.java:9)",
                "Exception in thread \"main\" X",
            ),
            (
                "s.js",
                "/a/s.js:4\n  x.y\n  ^\n\nTypeError: no\n    at f (/a/s.js:4:3)\n\nNode.js v20",
                "TypeError: no",
            ),
            (
                "s.rb",
                "/a/s.rb:4:in `f': no (TypeError)\n\tfrom /a/s.rb:9",
                "/a/s.rb:4:in `f': no (TypeError)",
            ),
            ("s.pl", "Illegal division at /a/s.pl line 4.", "Illegal division at /a/s.pl line 4."),
            (
                "s.rs",
                "thread 'main' panicked at /a/s.rs:4:5:\nout of bounds\nnote: run with",
                "panic: out of bounds",
            ),
        ] {
            assert_eq!(
                (words.message_in(trace).as_deref(), lines_in(trace, file.as_ref(), words)[0]),
                (Some(error), 4),
                "{file}"
            );
        }
        let library = "  File \"/a/q.py\", line 4, in f\n  File \"/lib/heapq.py\", line 90, in g";
        assert_eq!(lines_in(library, "q.py".as_ref(), words), [4]);
        assert_eq!(split_line_number("NameError: K (line 12)"), ("NameError: K", Some(12)));
    }
}
