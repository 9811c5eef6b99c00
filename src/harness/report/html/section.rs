//! All that was found of one solver: the cause, the failing input, the code and the cases.

use super::markup::{Html, holding, tag, text};
use super::{Listed, board};
use crate::harness::report::brief::quoted_number;
use crate::harness::report::view::{FailureView, View};
use crate::harness::report::{Change, GroupTally, Listing, Suggestion};
use crate::text::{grouped, listed, one_line};

/// It links back to its row if the page `has_table`.
pub fn section(solver: &Listed<'_>, has_table: bool) -> Html {
    let (view, details) = (solver.view, solver.view.details);
    let back = has_table.then(|| tag("a", &[("href", &solver.link("row"))], [text("↑ Its row")]));
    let heading = [holding("h3", "", &solver.name), solver.badges()].into_iter().chain(back);
    let mut parts = vec![tag("div", &[("class", "heading")], heading)];
    parts.extend(details.variant.as_ref().map(|_| holding("p", "note", format!("For {}", view.question()))));
    parts.extend((!details.description.is_empty()).then(|| holding("p", "note", &details.description)));
    let warnings = view.warnings();
    parts.extend(warnings.iter().map(|warning| holding("p", "warning", warning)));
    if view.passed + view.failed == 0 {
        parts.extend(details.note.as_deref().map(|note| refusal(note, details.command.as_deref())));
    }
    let findings = diagnosis(view).into_iter().chain(view.drawn().map(|it| failure(view, it)));
    parts.push(tag("div", &[("class", "pair")], findings));
    parts.extend(details.suggestion.as_ref().map(suggestion));
    if !details.code.text.trim().is_empty() {
        // A refusal quotes the line at which the solver did not load, or crashed.
        let quoted = details.note.iter().flat_map(|note| note.lines()).filter_map(quoted_number);
        parts.push(code(&details.code, &details.lines.iter().copied().chain(quoted).collect::<Vec<usize>>()));
    }
    for (name, words) in &details.code.neighbours {
        parts.push(part(&format!("Code of {}", one_line(name)), [listing(words, 1, &[])]));
    }
    // A check has no random inputs, so it would find nothing to mend where only they fail.
    let fails_a_check = details.groups.iter().any(|group| group.failed > 0 && group.name != "fuzz");
    let command = details.command.as_deref().filter(|_| fails_a_check);
    parts.extend(command.map(|it| to_copy("To look for a small change that mends it", it)));
    if !details.groups.is_empty() {
        parts.push(part(
            "Cases passed",
            [tag("ul", &[("class", "groups")], details.groups.iter().filter_map(group))],
        ));
    }
    let remarks = view.remarks();
    let is_new =
        |line: &&str| !warnings.iter().any(|it| it == line) && !command.is_some_and(|it| line.ends_with(it));
    parts.extend(remarks.lines().filter(is_new).map(|line| holding("p", "note", line)));
    tag("article", &[("class", "panel"), ("id", &solver.id("solver")), ("tabindex", "-1")], parts)
}

fn part(heading: &str, body: impl IntoIterator<Item = Html>) -> Html {
    tag("div", &[], [holding("h4", "", heading)].into_iter().chain(body))
}

/// It can be scrolled by keyboard too.
fn block(words: &str) -> Html {
    // HTML drops a newline that comes first in a `pre`.
    tag("pre", &[("class", "code"), ("tabindex", "0")], [text(format!("\n{}", words.trim_end()))])
}

/// `words` under a `label`, with a button that copies them exactly.
fn to_copy(label: &str, words: &str) -> Html {
    let attributes =
        [("class", "copy"), ("aria-live", "polite"), ("data-ending", &words[words.trim_end().len()..])];
    let heading = [holding("h4", "", label), tag("button", &attributes, [text("Copy")])];
    tag("div", &[("class", "to-copy")], [tag("div", &[], heading), block(words)])
}

/// Why nothing ran. If there is a `command`, the note ends with it, after a line that says what it is for.
fn refusal(note: &str, command: Option<&str>) -> Html {
    let split = command.and_then(|it| Some((note.strip_suffix(it)?.trim_end().rsplit_once('\n')?, it)));
    let Some(((cause, purpose), command)) = split else { return holding("p", "lines", note) };
    [part("Why", [block(cause)]), to_copy(purpose.trim_end_matches(':'), command)].into_iter().collect()
}

fn diagnosis(view: &View<'_>) -> Option<Html> {
    let diagnosis = view.diagnosis?;
    let names =
        tag("p", &[("class", "faults")], diagnosis.faults.iter().map(|fault| holding("code", "", fault)));
    let line =
        |line: &str| if quoted_number(line).is_some() { block(line) } else { holding("p", "lines", line) };
    let is_drawn_already =
        view.drawn().is_some_and(|it| it.drawing().last_board() == diagnosis.drawing.last_board());
    let picture =
        if is_drawn_already { Html::default() } else { board::picture(&diagnosis.drawing, &diagnosis.text) };
    Some(part("Diagnosis", diagnosis.text.lines().map(line).chain([names, picture])))
}

fn failure(view: &View<'_>, failure: &FailureView<'_>) -> Html {
    let (details, summary) = (view.details, failure.summary());
    let mut body = vec![holding("p", "outcome", &summary)];
    // A list is read more easily than a mask, even by one who wrote the mask.
    body.extend(failure.in_squares().filter(|it| *it != summary).map(|it| holding("p", "note", it)));
    let usual = if details.entry.is_some() { "The call" } else { "Its input" };
    let label =
        details.judge.as_ref().map_or(usual.into(), |it| format!("Input, as {} gives it", one_line(it)));
    body.extend(details.as_given.as_deref().map(|input| to_copy(&label, input)));
    body.extend((!details.outputs.is_empty()).then(|| block(&details.outputs)));
    body.push(board::picture(&failure.drawing(), &failure.brief()));
    if !failure.stderr.is_empty() {
        let heading = if details.entry.is_some() { "What it printed" } else { "Its stderr" };
        body.push(part(heading, [block(failure.stderr)]));
    }
    part(if details.is_minimal { "Smallest failing input" } else { "A failing input" }, body)
}

fn suggestion(suggestion: &Suggestion) -> Html {
    let change = |change: &Change| {
        let [old, new] = [&change.old, &change.new].map(|line| words_and_signs(line.trim_end()));
        let same = |pair: &(&&str, &&str)| pair.0 == pair.1;
        let before = old.iter().zip(&new).take_while(same).count();
        let after = old[before..].iter().rev().zip(new[before..].iter().rev()).take_while(same).count();
        let line = |sign: &str, name: &'static str, words: &[&str]| {
            let (kept, end) = words.split_at(words.len() - after);
            let changed = holding(name, "", kept[before..].concat());
            [text(format!("{sign}{}", kept[..before].concat())), changed, text(end.concat() + "\n")]
        };
        let lines = [line("-", "del", &old), line("+", "ins", &new)].concat();
        [
            holding("p", "note", suggestion.place(change)),
            tag("pre", &[("class", "code"), ("tabindex", "0")], lines),
        ]
    };
    part(
        "Suggested change",
        suggestion.changes.iter().flat_map(change).chain([holding("p", "", suggestion.sentence())]),
    )
}

/// The pieces of a `line` of code, so that a change is never marked in the middle of a word or an operator.
fn words_and_signs(line: &str) -> Vec<&str> {
    let kind = |byte: &u8| {
        (byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii(), b"<>=!".contains(byte))
    };
    let runs = line.as_bytes().chunk_by(|one, next| kind(one) == kind(next) && kind(one) != (false, false));
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

/// The solver's own code, under a heading that names the `faulty` lines.
fn code(code: &Listing, faulty: &[usize]) -> Html {
    let heading = match faulty {
        [] => "Code".into(),
        [line] => format!("Code, with line {line} marked"),
        lines => format!("Code, with lines {} marked", listed(lines, 6)),
    };
    part(&heading, [listing(&code.text, code.lines_before + 1, faulty)])
}

/// `code` with its lines numbered from `first`, and the `faulty` ones marked.
fn listing(code: &str, first: usize, faulty: &[usize]) -> Html {
    let line = |(number, line): (usize, &str)| {
        let name = if faulty.contains(&number) { "mark" } else { "span" };
        tag(name, &[("data-line", &number.to_string())], [text(format!("{line}\n"))])
    };
    tag(
        "pre",
        &[("class", "code listing"), ("tabindex", "0")],
        (first..).zip(code.trim_end().lines()).map(line),
    )
}

fn group(group: &GroupTally) -> Option<Html> {
    let (name, passed) = (one_line(&group.name), grouped(group.passed));
    match (group.passed, group.failed) {
        (0, 0) => None,
        (_, 0) => Some(holding("li", "right", format!("✓ {name} {passed}"))),
        (right, wrong) => {
            Some(holding("li", "wrong", format!("✗ {name} {passed} of {}", grouped(right + wrong))))
        }
    }
}
