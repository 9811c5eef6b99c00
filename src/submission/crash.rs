//! The error in a crashed solver's trace, and the user's line that raised it.

use super::source::Source;
use crate::model::FailureKind;
use crate::run::exchange::Reply;
use crate::text::one_line;
use std::path::Path;

/// What errors say when the input is not in the format that the program reads.
const MISREADING: [&str; 11] = [
    "invalid literal",
    "StopIteration",
    "could not convert",
    "EOFError",
    "end of file",
    "NumberFormatException",
    "InputMismatchException",
    "java.util.Scanner",
    "StringTokenizer",
    "ParseIntError",
    "invalid value for Integer",
];

/// What errors say when a module or a file is not on this machine. The solver may be right where it is.
const MISSING: [&str; 8] = [
    "ModuleNotFoundError",
    "Cannot find module",
    "LoadError",
    "Can't locate",
    "NoClassDefFoundError",
    "FileNotFound",
    "NoSuchFile",
    "No such file",
];

/// What errors say of a name that is not defined. No input format is to blame for that.
const UNDEFINED: [&str; 5] =
    ["NameError", "UnboundLocalError", "ReferenceError", "Undefined subroutine", "undefined local variable"];

/// What Python 3 says of things that Python 2 allows, and the built-in names that only Python 2 has.
const PYTHON_2_GAPS: [&str; 8] = [
    "not supported between instances",
    "'cmp' is an invalid keyword",
    "unexpected keyword argument 'cmp'",
    "takes no positional arguments",
    "AttributeError: module",
    "has no attribute 'next'",
    "changed size during iteration",
    "ImportError",
];
const PYTHON_2_NAMES: [&str; 9] =
    ["cmp", "unicode", "basestring", "apply", "file", "intern", "izip", "imap", "ifilter"];

/// What errors say when the stack is full.
const TOO_DEEP: [&str; 7] = [
    "RecursionError",
    "recursion depth",
    "Maximum call stack",
    "StackOverflowError",
    "StackOverflowException",
    "stack level too deep",
    "stack overflow",
];

pub const STACK_OVERFLOW: &str = "the stack overflows, because the recursion never ends or goes too deep. It needs a case at which it stops, and must not return to squares that it has seen.";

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

/// One crash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The error, on one line.
    pub message: String,
    /// The number and the text of the innermost line of the user's file.
    pub line: Option<(usize, String)>,
    /// Whether it failed while it read its input, as a program for another format does.
    pub is_misreading: bool,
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
        // A driver gives a function's error itself, and a program's is in its stderr.
        let (message, number) = match split_line_number(detail) {
            (message, None) if message.starts_with("it ended") => {
                let number = source.and_then(|source| innermost_line(stderr, source.path()));
                (error_in(stderr).unwrap_or_else(|| message.to_owned()), number)
            }
            // Perl's own message ends with its place.
            (message, None) => {
                (message.to_owned(), source.and_then(|source| innermost_line(message, source.path())))
            }
            (message, number) => (message.to_owned(), number),
        };
        let line = number.and_then(|number| Some((number, source?.line(number)?)));
        let language = source.and_then(|source| source.language.as_ref().ok());
        let is_on_reading_line = line.as_ref().is_some_and(|(_, text)| {
            text.contains("split") || language.is_some_and(|language| language.has_input_word(text))
        });
        let says_so = is_misreading(&message) || is_misreading(stderr);
        let mut crash = Self { message, line, is_misreading: false };
        crash.is_misreading = (says_so || is_on_reading_line) && !crash.is_undefined_name();
        crash
    }

    /// What to tell the user of it. `None` if it has neither a line nor a name, and so adds nothing to its failure.
    pub fn cause(&self) -> Option<Cause> {
        let line = self.line.as_ref().map(|(number, _)| *number);
        if is_too_deep(&self.message) {
            let sentence = format!("{STACK_OVERFLOW} ({})", shortened(&self.message));
            return Some(Cause { fault: "stack-overflow", sentence, line });
        }
        let message = self.message.strip_prefix("Exception in thread \"main\" ").unwrap_or(&self.message);
        line.map(|_| Cause { fault: "exception", sentence: one_line(message), line })
    }

    pub fn is_undefined_name(&self) -> bool {
        UNDEFINED.iter().any(|words| self.message.contains(words))
    }

    /// Whether a real Python 2 might not have failed, as it has the name or allows the operation.
    pub fn may_not_be_one_in_python_2(&self) -> bool {
        let is_old_name = self.is_undefined_name() && self.names().any(|name| PYTHON_2_NAMES.contains(&name));
        is_old_name || PYTHON_2_GAPS.iter().any(|words| self.message.contains(words))
    }

    /// Whether it lacks a module or a file.
    pub fn is_missing_something(&self) -> bool {
        MISSING.iter().any(|words| self.message.contains(words))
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

/// Whether `error` says that the input ran out, or was not in the format that was read.
pub fn is_misreading(error: &str) -> bool {
    MISREADING.iter().any(|words| error.contains(words))
}

pub fn is_too_deep(error: &str) -> bool {
    TOO_DEEP.iter().any(|words| error.contains(words))
}

/// An error as a driver gives it, `TEXT (line N)`, in its two parts.
pub fn split_line_number(error: &str) -> (&str, Option<usize>) {
    let parts = error.trim_end().strip_suffix(')').and_then(|rest| rest.rsplit_once(" (line "));
    match parts.and_then(|(message, number)| Some((message, number.parse().ok()?))) {
        Some((message, number)) => (message, Some(number)),
        None => (error, None),
    }
}

/// The line of `trace` that names the error, or else its last line.
fn error_in(trace: &str) -> Option<String> {
    let lines: Vec<&str> = trace.lines().filter(|line| !line.trim().is_empty()).collect();
    // Rust's message is on the line after its place.
    if let Some(at) = lines.iter().position(|line| line.contains("panicked at")) {
        return lines.get(at + 1).map(|line| format!("panic: {line}"));
    }
    let names_an_error = |line: &&&str| {
        !line.starts_with([' ', '\t']) && (line.contains("Error") || line.contains("Exception"))
    };
    lines.iter().rfind(names_an_error).or(lines.last()).map(|line| line.trim().to_owned())
}

/// The line of the user's file at which `trace` ends. A build may have given that file another name.
pub fn innermost_line(trace: &str, path: &Path) -> Option<usize> {
    let file = path.file_name()?.to_string_lossy();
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
    let mut numbers = trace.lines().filter_map(number_in);
    // Python alone lists the innermost frame last.
    if trace.contains("  File \"") { numbers.next_back() } else { numbers.next() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_trace_gives_its_error_and_its_innermost_line() {
        for (file, trace, error) in [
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
                (error_in(trace).as_deref(), innermost_line(trace, file.as_ref())),
                (Some(error), Some(4)),
                "{file}"
            );
        }
        let library = "  File \"/a/q.py\", line 4, in f\n  File \"/lib/heapq.py\", line 90, in g";
        assert_eq!(innermost_line(library, "q.py".as_ref()), Some(4));
        assert_eq!(split_line_number("NameError: K (line 12)"), ("NameError: K", Some(12)));
    }
}
