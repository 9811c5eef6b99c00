//! Runs a failing input under AddressSanitizer and UBSan, and says in a sentence what they found.

use crate::facts::calls::Calls;
use crate::facts::entry::short_name;
use crate::facts::outline::{Function, Outline};
use crate::facts::words::identifiers;
use crate::language::{Language, Purpose, SANITIZER_LOG};
use crate::submission::Options;
use crate::submission::crash::{Cause, innermost_line, recursive_call};
use crate::submission::example::{Example, Examples, first_wrong_reply};
use crate::submission::source::Source;
use crate::submission::{Setup, Submission};
use std::fs;

/// Words of a report, the fault's name, and what to say. `{array}` is the array that the report is about.
/// The first row that fits counts.
const FINDINGS: [(&str, &str, &str); 13] = [
    ("end of a value-returning function", "missing-return", "this function ends without a return."),
    ("runtime error: index -", "out-of-bounds", "index {index} is before the start of {array}."),
    ("runtime error: index ", "out-of-bounds", "index {index} is past the end of {array}."),
    (
        "shift exponent",
        "bad-shift",
        "it shifts by a negative number, or by as many bits as its type has or more.",
    ),
    ("division by zero", "exception", "it divides by zero."),
    ("!this->empty()", "out-of-bounds", "it takes from a container that is empty."),
    ("size()' failed", "out-of-bounds", "an index is outside its container."),
    ("buffer-underflow", "out-of-bounds", "it {uses} before the start of {array}."),
    ("buffer-overflow", "out-of-bounds", "it {uses} outside {array}."),
    ("use-after-", "bad-pointer", "it {uses} memory that has been freed or has gone out of scope."),
    ("null pointer", "bad-pointer", "it uses a null pointer."),
    ("SEGV", "bad-pointer", "it uses an address outside its memory, as a wild index or pointer does."),
    ("terminate called after throwing", "exception", "it throws an exception that nothing catches."),
];

const OVERFLOW: &str = "runtime error: signed integer overflow: ";

/// The same for the compiler's warnings that point to a wrong answer.
const WARNINGS: [(&str, &str, &str); 3] = [
    (
        "is used uninitialized",
        "uninitialised",
        "the compiler warns that a variable is used before it is set.",
    ),
    (
        "is uninitialized when used here",
        "uninitialised",
        "the compiler warns that a variable is used before it is set.",
    ),
    ("no return statement", "missing-return", "the compiler warns that this function has no return."),
];

/// What the sanitizers or the compiler find on the failure that is shown. `None` for a language without
/// sanitizers, or if they find nothing in the user's own code. `entry` is the function that was called, or empty.
pub fn cause(
    submission: &Submission,
    setup: &Setup,
    entry: &str,
    examples: &Examples,
    game_files: &[Source],
) -> Option<Cause> {
    let source =
        submission.source().filter(|_| submission.language().is_some_and(Language::has_sanitizers))?;
    let options = Options { purpose: Purpose::Sanitize, ..submission.options.clone() };
    let rebuilt = Submission::new(submission.given.clone(), &options, submission.call.clone()).ok()?;
    let runnable = rebuilt.open(setup).ok()?;
    runnable.runner.begin_testing(options.timeout());
    let folder = runnable.launch.folder.as_ref()?;
    let report_on = |examples: &[Example], batch_size: usize| {
        // GCC's UBSan writes to stderr, whatever it is asked.
        let wrong = first_wrong_reply(&runnable.runner, examples, batch_size);
        let mut report =
            wrong.or_else(|| examples.last()?.reply(&runnable.runner)).unwrap_or_default().stderr.to_string();
        for file in fs::read_dir(folder.path()).into_iter().flatten().flatten() {
            if file.file_name().to_string_lossy().starts_with(SANITIZER_LOG) {
                report += &format!("\n{}", fs::read_to_string(file.path()).unwrap_or_default());
                drop(fs::remove_file(file.path()));
            }
        }
        report
    };
    let report = report_on(&examples.shown, examples.batch_size);
    let (overflows, rest): (Vec<&str>, Vec<&str>) = report.lines().partition(|line| line.contains(OVERFLOW));
    // A hash overflows by design, and does so on the smallest input too.
    let overflow = || {
        let (line, what) =
            (innermost_line(overflows.first()?, source)?, overflows[0].split_once(OVERFLOW)?.1);
        let sentence =
            format!("a number overflows: {}.", what.replace("cannot be represented in type", "does not fit"));
        let is_new = !report_on(examples.others.get(..1)?, 1).contains(OVERFLOW);
        is_new.then_some(Cause { fault: "overflow", sentence, line: Some(line) })
    };
    if let Some(cause) = game_files.iter().find_map(|file| finding_in(&rest.join("\n"), file)?.in_file(file))
    {
        return Some(cause);
    }
    let warnings = &runnable.launch.warnings;
    let mut cause = finding_in(&rest.join("\n"), source)
        .or_else(|| warning_in(warnings, source, entry))
        .or_else(overflow)?;
    if cause.fault == "missing-return" {
        cause.line = cause.line.map(|heading| end_of_function(heading, warnings, source));
    }
    Some(cause)
}

/// The line at which the function that starts at `heading` ends without a return. UBSan gives only the heading,
/// but the compiler warns at the closing brace.
fn end_of_function(heading: usize, warnings: &str, source: &Source) -> usize {
    let is_about_a_return = |warning: &&str| warning.contains("-Wreturn-type");
    let lines = warnings.lines().filter(is_about_a_return).filter_map(|it| innermost_line(it, source));
    lines.filter(|&line| line >= heading).min().unwrap_or(heading)
}

fn finding_in(report: &str, source: &Source) -> Option<Cause> {
    // The legend at the end of a report names every kind of finding.
    let report = report.split("Shadow bytes").next()?;
    if !report.contains("runtime error:") && !report.contains("AddressSanitizer") {
        return None;
    }
    if report.contains("AddressSanitizer: stack-overflow") {
        return Some(Cause::stack_overflow(recursive_call(report, source)));
    }
    let &(_, fault, template) = FINDINGS.iter().find(|(words, ..)| report.contains(words))?;
    let line = innermost_line(report, source)?;
    let after = |mark: &str| report.split_once(mark).map(|(_, rest)| rest);
    let index = after("runtime error: index ").and_then(|rest| rest.split(' ').next()).unwrap_or_default();
    let global = after("global variable '").and_then(|rest| rest.split('\'').next());
    let local =
        report.lines().find(|line| line.contains("<== Memory access")).and_then(|it| it.split('\'').nth(1));
    let code = source.line(line).unwrap_or_default();
    // An overrun can land nearer to the next global than to its own.
    let is_on_the_line = |name: &&str| identifiers(&code).any(|it| it == *name);
    let array = local.or(global).filter(is_on_the_line).or_else(|| only_array_in(&code));
    let sentence = template
        .replace("{index}", index)
        .replace("{uses}", if report.contains("WRITE of size") { "writes" } else { "reads" })
        .replace("{array}", &array.map_or("an array".into(), |name| format!("`{name}`")));
    Some(Cause { fault, sentence, line: Some(line) })
}

/// A warning counts only in a function that the check came to call.
fn warning_in(warnings: &str, source: &Source, entry: &str) -> Option<Cause> {
    let text = source.text_byte_for_byte();
    let outline = Outline::of(&text);
    let called = Calls::of(&outline).reached(if entry.is_empty() { "main" } else { short_name(entry) });
    let holds = |function: &Function, line: usize| {
        let [first, last] =
            [function.span.start, function.span.end].map(|at| 1 + text[..at].matches('\n').count());
        (first..=last).contains(&line)
    };
    warnings.lines().find_map(|warning| {
        let &(_, fault, sentence) = WARNINGS.iter().find(|(words, ..)| warning.contains(words))?;
        let line = innermost_line(warning, source)?;
        // Golfed C leaves out `return` and relies on zeroed variables by design.
        let is_meant = source.text.contains("return ") && called.iter().any(|it| holds(it, line));
        is_meant.then(|| Cause { fault, sentence: sentence.into(), line: Some(line) })
    })
}

/// The name of the array that `code` indexes, if there is just one.
fn only_array_in(code: &str) -> Option<&str> {
    let before_brackets = code.match_indices('[').map(|(at, _)| code[..at].trim_end());
    let mut names =
        before_brackets.filter(|it| !it.ends_with(']')).filter_map(|it| identifiers(it).next_back());
    let first = names.next()?;
    names.all(|name| name == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_is_named_only_if_its_line_has_no_other() {
        assert_eq!(only_array_in("if (seen[a][b]) seen [a][b] = 1;"), Some("seen"));
        assert_eq!(only_array_in("seen[x + dx[k]] = 1;"), None);
    }
}
