//! The answer to an exercise, and the ways in which one is held to the right one.

use crate::picture::Sketch;
use crate::placement::conventions::whole_number;
use crate::text::{counted, one_line};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

/// An answer of more characters is cut short in a sentence.
const MOST_SHOWN: usize = 40;

/// What a program printed, or a function returned. A case file holds it as a number or a string.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Value", into = "Value")]
pub struct Answer {
    pub text: String,
    pub standard: Standard,
}

/// How it is known whether an answer is right.
#[derive(Clone, Debug)]
pub enum Standard {
    Compared(Comparison),
    /// A checker has decided already.
    Accepted,
    Rejected(Arc<Rejection>),
}

/// Why a checker did not accept an answer.
#[derive(Clone, Debug, Default)]
pub struct Rejection {
    pub why: String,
    /// The fault's name in `docs/reference/diagnosis.md`, and a sentence on it.
    pub fault: Option<(&'static str, &'static str)>,
    /// A drawing of the answer.
    pub picture: Option<Sketch>,
    /// Whether it is so nearly right that the solver must have been trying for this very input.
    pub is_an_attempt: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    /// By how much two numbers may differ, absolutely or relatively.
    pub tolerance: Option<f64>,
    pub is_in_any_order: bool,
    /// Whether a function gave the solver's answer, and whether one gave the right answer. A function's values are
    /// compared as values, so that 3.0 is 3 and true is 1. A program's words are compared as words.
    pub are_values: [bool; 2],
}

/// A line of a program's output or an item of a returned list, in words.
type Item<'a> = Vec<&'a str>;

impl Comparison {
    fn items<'a>(&self, text: &'a str, is_a_value: bool) -> Vec<Item<'a>> {
        if !is_a_value {
            let lines = text.lines().map(|line| line.split_whitespace().collect::<Item<'_>>());
            return lines.filter(|words| !words.is_empty()).collect();
        }
        // A program's output has no brackets to compare with.
        let keeps_brackets = self.are_values == [true; 2];
        let (mut items, mut depth): (Vec<Item<'_>>, i64) = (vec![Vec::new()], 0);
        for piece in text.split_inclusive(|c: char| "[],".contains(c) || c.is_whitespace()) {
            let word = piece.trim_end_matches(|c: char| "[],".contains(c) || c.is_whitespace());
            let (mark, item) = (&piece[word.len()..], items.last_mut().expect("it starts with one"));
            item.extend(Some(word.trim_matches('"')).filter(|_| !word.is_empty()));
            depth -= i64::from(mark == "]");
            item.extend(Some(mark).filter(|it| keeps_brackets && depth > 0 && ["[", "]"].contains(it)));
            depth += i64::from(mark == "[");
            if mark == "," && depth == 1 {
                items.push(Vec::new());
            }
        }
        items.retain(|item| !item.is_empty());
        items
    }

    /// The items of the solver's answer, and those of the right one.
    fn both<'a>(&self, texts: [&'a str; 2]) -> [Vec<Item<'a>>; 2] {
        [0, 1].map(|side| {
            let mut items = self.items(texts[side], self.are_values[side]);
            if self.is_in_any_order {
                items.sort_by_cached_key(|item| item.iter().map(|it| self.place_of(it)).collect::<Vec<_>>());
            }
            items
        })
    }

    /// A key by which words that count as the same are sorted together.
    fn place_of<'a>(&self, word: &'a str) -> (Option<i128>, &'a str) {
        match (self.whole(word), self.fraction(word)) {
            (Some(whole), _) => (whole.checked_mul(1 << 40), ""),
            (_, Some(fraction)) => (Some((fraction * (1_u64 << 40) as f64) as i128), ""),
            _ => (None, word),
        }
    }

    fn whole(&self, word: &str) -> Option<i128> {
        whole_number(word).filter(|_| self.are_values.contains(&true))
    }

    fn fraction(&self, word: &str) -> Option<f64> {
        let is_by_value = self.tolerance.is_some() || self.are_values.contains(&true);
        word.parse().ok().filter(|number: &f64| is_by_value && number.is_finite())
    }

    fn are_same(&self, said: &str, right: &str) -> bool {
        let is_near = |(said, right): (f64, f64)| {
            (said - right).abs() <= self.tolerance.unwrap_or(0.0) * right.abs().max(1.0)
        };
        // A float would round a long whole number.
        let are_long =
            [said, right].iter().all(|word| word.bytes().all(|it| it.is_ascii_digit() || it == b'-'));
        match (self.whole(said).zip(self.whole(right)), self.tolerance) {
            _ if said == right => true,
            (Some((said, right)), None) => said == right,
            (None, None) if are_long => false,
            _ => self.fraction(said).zip(self.fraction(right)).is_some_and(is_near),
        }
    }

    /// How `said` differs from `right`, if it does.
    pub fn difference(&self, said: &str, right: &str) -> Option<String> {
        let [said_items, right_items] = self.both([said, right]);
        let are_same = |one: &[&str], other: &[&str]| {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| self.are_same(one, other))
        };
        let is_list = |text: &str| text.trim_start().starts_with('[');
        let is_right = if self.is_in_any_order {
            said_items.len() == right_items.len()
                && said_items.iter().zip(&right_items).all(|(one, other)| are_same(one, other))
        } else {
            are_same(&said_items.concat(), &right_items.concat())
        };
        if is_right && (self.are_values != [true; 2] || is_list(said) == is_list(right)) {
            return None;
        }
        let whole = format!("expected {}, got {}", abridged(right), abridged(said));
        if said.len().max(right.len()) <= MOST_SHOWN || is_right {
            return Some(whole);
        }
        let noun = if self.are_values[0] { "item" } else { "line" };
        let at = said_items.iter().zip(&right_items).take_while(|(one, other)| are_same(one, other)).count();
        let shown = |item: &Item<'_>| abridged(&item.join(" "));
        Some(match (said_items.get(at), right_items.get(at)) {
            (said, Some(right)) if self.is_in_any_order => match said {
                Some(said) if !right_items.contains(said) || said_items.contains(right) => {
                    format!("its answer has one {noun} too many: {}", shown(said))
                }
                _ => format!("its answer lacks the {noun} {}", shown(right)),
            },
            (Some(said), Some(right)) if at > 0 || right_items.len() > 1 => {
                format!("in {noun} {}, expected {}, got {}", at + 1, shown(right), shown(said))
            }
            (Some(said), Some(right)) => {
                let at = said.iter().zip(right).take_while(|(one, other)| self.are_same(one, other)).count();
                let [said, right] =
                    [said, right].map(|it| it.get(at).map_or("nothing".into(), |it| abridged(it)));
                format!("in word {}, expected {right}, got {said}", at + 1)
            }
            _ => format!("expected {}, got {}", counted(right_items.len(), noun), said_items.len()),
        })
    }
}

fn abridged(text: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(MOST_SHOWN);
    let text = one_line(&lines.collect::<Vec<&str>>().join(" / "));
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None if text.is_empty() => "nothing".into(),
        None => text,
    }
}

impl Answer {
    pub fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), standard: Standard::Compared(Comparison::default()) }
    }

    pub fn of_number(number: i128) -> Self {
        Self::of(number.to_string())
    }

    pub fn is_right(&self, expected: &Self) -> bool {
        match &self.standard {
            Standard::Compared(comparison) => comparison.difference(&self.text, &expected.text).is_none(),
            Standard::Accepted => true,
            Standard::Rejected(_) => false,
        }
    }

    pub(super) fn abridged(&self) -> String {
        abridged(&self.text)
    }

    pub(super) fn contrast(&self, expected: &Self) -> String {
        match &self.standard {
            Standard::Compared(comparison) => {
                comparison.difference(&self.text, &expected.text).unwrap_or_default()
            }
            Standard::Accepted => String::new(),
            Standard::Rejected(rejection) => one_line(&rejection.why),
        }
    }
}

/// Two right answers are as one, so that a solver which picks one at random is not said to change its mind.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        match (&self.standard, &other.standard) {
            (Standard::Accepted, Standard::Accepted) => true,
            (Standard::Compared(comparison), Standard::Compared(_)) if comparison.is_in_any_order => {
                let are_values = [comparison.are_values[0]; 2];
                Comparison { are_values, ..*comparison }.difference(&self.text, &other.text).is_none()
            }
            (one, another) => {
                std::mem::discriminant(one) == std::mem::discriminant(another) && self.text == other.text
            }
        }
    }
}

impl Eq for Answer {}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        match value {
            Value::String(text) => Self::of(text),
            Value::Bool(truth) => Self::of_number(truth.into()),
            other => Self::of(other.to_string()),
        }
    }
}

impl From<Answer> for Value {
    fn from(Answer { text, .. }: Answer) -> Self {
        text.parse::<i64>().ok().filter(|number| number.to_string() == text).map_or(text.into(), Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_compared_as_words_and_values_as_values() {
        let (words, values) =
            (Comparison::default(), Comparison { are_values: [true; 2], ..Comparison::default() });
        let near = Comparison { tolerance: Some(1e-5), ..words };
        let any = |comparison| Comparison { is_in_any_order: true, ..comparison };
        for (comparison, said, right, is_same) in [
            (words, "1  2\n3\n", "1 2 3", true),
            (words, "3.0", "3", false),
            (words, "yes", "YES", false),
            (values, "[3.0, true]", "[3,1]", true),
            (values, "[5]", "5", false),
            (values, "[[1],[2,3]]", "[[1,2],[3]]", false),
            (values, "9007199254740993", "9007199254740992", false),
            (values, &"9".repeat(50), &("9".repeat(49) + "8"), false),
            (Comparison { are_values: [true, false], ..words }, "[[1,2],[3,4]]", "1 2\n3 4", true),
            (near, "0.500009", "0.5", true),
            (near, "0.50002", "0.5", false),
            (near, "1000009", "1000000", true),
            (near, "nan", "0.5", false),
            (any(words), "3 4\n1 2", "1 2\n3 4", true),
            (any(words), "2 1\n3 4", "1 2\n3 4", false),
            (any(words), "1\n1\n2", "1\n2\n2", false),
            (any(values), "[[3,4.0],[10,2]]", "[[10,2],[3,4]]", true),
            (any(near), "10.0\n9.9", "9.9000001\n10", true),
        ] {
            assert_eq!(comparison.difference(said, right).is_none(), is_same, "{said} for {right}");
        }
    }

    #[test]
    fn a_long_answer_is_told_by_its_first_wrong_line() {
        let right: String = (1..=30).map(|line| format!("{}\n", line * line)).collect();
        let difference = |said: &str| Comparison::default().difference(said, &right).unwrap();
        assert_eq!(difference(&right.replace("144", "-7")), "in line 12, expected 144, got -7");
        assert_eq!(difference(&right.replace("900", "")), "expected 30 lines, got 29");
    }
}
