//! Slips of output: the answers may be right, but a judge would not find them.

use crate::model::Diagnosis;
use crate::text::quoted;

/// The slips that only the code which prints can cause. An overrun can change a letter or end a loop early.
const SURE_SLIPS: [&str; 5] = ["endless-output", "repeated-answer", "no-newline", "debug-print", "prompt"];

/// Whether `diagnosis` is of a slip that needs no other explanation.
pub fn is_a_slip(diagnosis: &Diagnosis) -> bool {
    diagnosis.faults.iter().any(|fault| SURE_SLIPS.contains(fault))
}

/// The slip that turns `expected` into `printed`, if one does so exactly. The answers under it are then right.
/// `was_stopped` says that it printed more than is allowed.
pub fn slip(expected: &str, printed: &str, was_stopped: bool) -> Option<Diagnosis> {
    let (wanted, got) = (lines(expected), lines(printed));
    let kept = |text: &str, keeps: fn(&char) -> bool| text.chars().filter(keeps).collect::<String>();
    let is_same_in = |keeps: fn(&char) -> bool| kept(expected, keeps) == kept(printed, keeps);
    let is_same_but_for_case = |keeps: fn(&char) -> bool| {
        kept(expected, keeps).to_lowercase() == kept(printed, keeps).to_lowercase()
    };
    let has_as_many_lines = wanted.len() == got.len();
    let (fault, sentence): (&str, String) = if wanted == got {
        return None;
    } else if was_stopped && got.starts_with(&wanted) {
        (
            "endless-output",
            "It goes on printing after its input has ended. Its loop must stop when reading fails.".into(),
        )
    } else if got.len() == wanted.len() + 1 && got.starts_with(&wanted) && got.last() == wanted.last() {
        (
            "repeated-answer",
            "It prints the last answer twice. Test for the end of the input after reading, not before."
                .into(),
        )
    } else if got.len() == 1 && wanted.len() > 2 && got[0] == wanted[0] {
        ("one-case-only", "It answers only the first case. It must go on to read the others.".into())
    } else if got.len() < wanted.len() && is_same_in(|c| !c.is_whitespace()) {
        (
            "no-newline",
            format!("It runs its answers together, as {}. Print a newline after each.", quoted(&got[0])),
        )
    } else if has_as_many_lines
        && !is_same_in(|c| !c.is_whitespace())
        && is_same_but_for_case(|c| !c.is_whitespace())
    {
        ("letter-case", format!("Its capital letters differ: {}", contrast(&wanted, &got)))
    } else if has_as_many_lines && is_same_but_for_case(|c| c.is_alphanumeric() || *c == '-') {
        ("punctuation", format!("Its punctuation or spacing differs: {}", contrast(&wanted, &got)))
    } else {
        added_text(&wanted, &got)?
    };
    Some(Diagnosis::named(fault, sentence))
}

/// The lines that are not blank, with single spaces.
fn lines(text: &str) -> Vec<String> {
    let spaced = text.lines().map(|line| line.split_whitespace().collect::<Vec<&str>>().join(" "));
    spaced.filter(|line| !line.is_empty()).collect()
}

fn contrast(wanted: &[String], got: &[String]) -> String {
    let difference = got.iter().zip(wanted).find(|(got, wanted)| got != wanted);
    difference
        .map(|(got, wanted)| format!("it prints {} for {}.", quoted(got), quoted(wanted)))
        .unwrap_or_default()
}

/// The slip if `got` is `wanted` with further lines, or with words before the answers.
fn added_text(wanted: &[String], got: &[String]) -> Option<(&'static str, String)> {
    let has_letters = |text: &str| text.contains(char::is_alphabetic);
    let words_before = |line: &'_ str, answer: &str| -> Option<usize> {
        let before = line.strip_suffix(answer)?;
        (has_letters(before) && !before.ends_with(|c: char| c.is_ascii_digit() || c == '-'))
            .then_some(before.len())
    };
    if wanted.len() == got.len()
        && got.iter().zip(wanted).all(|(line, it)| line == it || words_before(line, it).is_some())
    {
        let prompt = got.iter().zip(wanted).find_map(|(line, it)| Some(&line[..words_before(line, it)?]))?;
        let advice = "A judge takes a prompt or a label for a part of the answer, so print only the answer.";
        return Some(("prompt", format!("It prints {} before an answer. {advice}", quoted(prompt))));
    }
    // Only a line that could be no answer may be left out, or any answers could be picked from a long output.
    let is_like_an_answer = |line: &&String| {
        let outline = |text: &str| text.split(' ').map(has_letters).collect::<Vec<bool>>();
        wanted.contains(line) || (outline(line) == outline(&wanted[0]) && !has_letters(line))
    };
    let (answers, others): (Vec<&String>, Vec<&String>) = got.iter().partition(is_like_an_answer);
    let first = others.first().filter(|_| answers.iter().copied().eq(wanted))?;
    Some((
        "debug-print",
        format!("It prints lines that are no answers, such as {}. Remove that print.", quoted(first)),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_named_only_if_the_answers_under_it_are_right() {
        let sentences = "It takes 2 moves.\nIt takes 3 moves.\n";
        for (expected, printed, fault) in [
            ("2\n3\n4\n", "234", Some("no-newline")),
            ("2\n3\n4\n", "2 3 4 ", Some("no-newline")),
            ("2\n3\n4\n", "2\n", Some("one-case-only")),
            ("2\n3\n", "2\n3\n3\n", Some("repeated-answer")),
            ("2\n3\n", "Cases: Side: 2\nSide: 3\n", Some("prompt")),
            ("2\n3\n", "at 0 0\n2\n1 1\n3\n", Some("debug-print")),
            (sentences, "it takes 2 moves.\nit takes 3 moves.\n", Some("letter-case")),
            (sentences, "It takes 2 moves\nIt takes 3 moves\n", Some("punctuation")),
            ("2\n3\n", "2\n\n3 \n", None),
            ("2\n3\n", "24", None),
            ("2\n3\n", "Side: 12\nSide: 3\n", None),
            ("2\n3\n", "1\n2\n3\n4\n", None),
            ("2\n3\n", "-2\n-3\n", None),
        ] {
            assert_eq!(slip(expected, printed, false).map(|it| it.faults[0]), fault, "{printed}");
        }
        assert_eq!(slip("2\n", "2\n2\n2\n", true).unwrap().faults, ["endless-output"]);
    }
}
