//! Cases as people paste them: `[input, answer]` pairs, `input -> answer` lines, or a Markdown table.

mod items;

use super::case_file::{CaseFile, CaseSyntax};
use crate::model::{Problem, Scope, new_case};
use crate::text::brackets::{Mark, marks};
use crate::text::markup::{self, is_invisible};
use crate::text::{Error, quoted};
use items::{PastedItem, is_gap};
use std::collections::HashMap;
use std::ops::Range;

/// Why a text was refused.
pub struct PasteError {
    pub error: Error,
    /// Whether some other case in it could be read, so that it is meant as a file of this problem's cases.
    pub has_cases: bool,
}

struct PastedReader<'a, P: Problem> {
    text: &'a str,
    scope: &'a Scope,
    found: CaseFile<P>,
    times_seen: HashMap<String, usize>,
    /// The length of the longest input so far. That one shows the spelling best, as an empty board shows none.
    longest: usize,
    /// The place and cause of the first thing that could not be read.
    flaw: Option<(usize, String)>,
}

pub fn read<P: Problem>(text: &str, scope: &Scope) -> Result<CaseFile<P>, PasteError> {
    let (items, found) = (items::items(text), CaseFile::of(CaseSyntax::Pairs, Vec::new()));
    let mut reader =
        PastedReader::<P> { text, scope, found, times_seen: HashMap::new(), longest: 0, flaw: None };
    let has_arrows = items.iter().any(|item| matches!(item, PastedItem::Arrow { .. }));
    for item in items {
        match item {
            PastedItem::Brackets(place) => reader.brackets(place, true),
            PastedItem::Arrow { input, answer } => {
                let words = text[answer.clone()].split(" #").next().unwrap_or_default();
                reader.case(CaseSyntax::Arrows, input.start..answer.end, &text[input], words);
            }
            PastedItem::Stray(place) => reader.refuse(
                place.start,
                format!("{} is not a case, but may be part of one", quoted(&text[place])),
            ),
            PastedItem::Damaged(error) if reader.flaw.is_none() => {
                return Err(PasteError { error, has_cases: !reader.found.cases.is_empty() });
            }
            PastedItem::Damaged(_) => {}
            PastedItem::Row(place) => reader.row(place),
            // In a file of arrows, a board with no answer is a mistake. Beside pairs it is only a picture.
            PastedItem::Unanswered(place) if has_arrows => {
                reader.refuse(place.start, "no answer follows this input".into())
            }
            PastedItem::Unanswered(place) | PastedItem::Prose(place) => {
                reader.found.prose.push(text[place].to_owned())
            }
        }
    }
    let has_cases = !reader.found.cases.is_empty();
    let error = match reader.flaw {
        Some((at, cause)) => Error::at_byte(text, at, cause),
        None if has_cases => return Ok(reader.found),
        None => Error::new(
            "no cases found: expected a JSON case file, [input, answer] pairs, input -> answer lines or a table",
        ),
    };
    Err(PasteError { error, has_cases })
}

/// `text` without its comments and what surrounds it.
fn bare(text: &str) -> String {
    let (mut bare, mut from) = (String::new(), 0);
    for (at, mark) in marks(text) {
        if let Mark::Comment(end) = mark {
            bare += &text[from..at];
            from = end;
        }
    }
    (bare + &text[from..]).replace(is_invisible, "").trim_matches(|c: char| is_gap(c) || c == '`').to_owned()
}

/// Which of the other spellings of `input` is `written`. Order, spaces, padding with zeros and the kinds of quotes
/// and brackets may differ.
fn spelling_of<P: Problem>(written: &str, input: &P::Input) -> Option<usize> {
    let sorted = |text: &str| {
        let text = text.replace('\'', "\"").replace('(', "[").replace(')', "]").to_lowercase();
        let mut chars: Vec<char> = text.chars().filter(|&c| !c.is_whitespace() && c != '0').collect();
        chars.sort_unstable();
        chars
    };
    // An input that takes several lines is a grid.
    let own = Some(sorted(written)).filter(|_| !written.contains('\n'))?;
    P::other_spellings(input).iter().position(|spelling| sorted(spelling) == own)
}

impl<P: Problem> PastedReader<'_, P> {
    fn refuse(&mut self, at: usize, cause: String) {
        self.flaw.get_or_insert((at, cause));
    }

    fn case(&mut self, syntax: CaseSyntax, place: Range<usize>, input: &str, answer: &str) {
        let written = bare(input);
        match P::read_input(&written, self.scope)
            .and_then(|input| Ok((input, P::read_answer(&bare(answer))?)))
        {
            Ok((input, answer)) => {
                if written.len() > self.longest {
                    (self.longest, self.found.spelling) = (written.len(), spelling_of::<P>(&written, &input));
                }
                let name = P::case_name(&input);
                let times = *self.times_seen.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1);
                let name = if times == 1 { name } else { format!("{name}-{times}") };
                self.found.cases.push(new_case(&name, "", input, answer));
                (self.found.syntax, self.found.end) = (syntax, place.end);
            }
            Err(cause) => self.refuse(place.start, cause),
        }
    }

    /// Reads a pair in brackets, whose last part is the answer. If it `may_be_list`, it may instead be a list
    /// of such pairs.
    fn brackets(&mut self, place: Range<usize>, may_be_list: bool) {
        let (text, inside) = (self.text, place.start + 1..place.end - 1);
        let parts = parts(text, inside.clone());
        let is_list = |part: &Range<usize>| text[part.clone()].starts_with(['[', '(']);
        match &parts[..] {
            [.., last]
                if may_be_list
                    && parts.iter().all(is_list)
                    && P::read_answer(&bare(&text[last.clone()])).is_err() =>
            {
                parts.into_iter().for_each(|part| self.brackets(part, false));
            }
            [first, .., last] => {
                self.case(CaseSyntax::Pairs, place, &text[first.start..last.start], &text[last.clone()])
            }
            _ => self.refuse(place.start, format!("{} is not a pair [input, answer]", quoted(&text[place]))),
        }
    }

    /// Reads a row of a table, whose last cell is the answer. A row with no number there is taken for prose,
    /// unless it seems to hold a board.
    fn row(&mut self, place: Range<usize>) {
        let line = self.text[place.clone()].trim().trim_matches('|').replace('`', "").replace("<br>", "\n");
        match line.rsplit_once('|') {
            Some((input, answer))
                if answer.contains(|c: char| c.is_ascii_digit()) || markup::could_be_data(input) =>
            {
                self.case(CaseSyntax::Table, place, &input.replace('|', " "), answer);
            }
            _ => self.found.prose.push(line),
        }
    }
}

/// What stands between the commas of a list. A part in brackets is given without the comments beside it.
fn parts(text: &str, inside: Range<usize>) -> Vec<Range<usize>> {
    let mut parts: Vec<Range<usize>> = Vec::new();
    let (mut from, mut depth): (usize, usize) = (inside.start, 0);
    let mut end_part = |part: Range<usize>| {
        if !bare(&text[part.clone()]).is_empty() {
            parts.push(part);
        }
    };
    for (at, mark) in marks(&text[inside.clone()]).map(|(at, mark)| (inside.start + at, mark)) {
        match (mark, depth) {
            (Mark::Open, 0) => {
                end_part(from..at);
                (from, depth) = (at, 1);
            }
            (Mark::Open, _) => depth += 1,
            (Mark::Close, 1) | (Mark::Comma, 0) => {
                end_part(from..at + usize::from(mark == Mark::Close));
                (from, depth) = (at + 1, 0);
            }
            (Mark::Close, _) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    end_part(from..inside.end);
    parts
}
