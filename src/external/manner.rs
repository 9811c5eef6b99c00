//! The part of a convention that no problem knows of: how a question is passed, and where the answer is.

use super::entries::Entry;
use super::exchange::{Reply, Request};
use crate::protocol::{Question, Shape, Terms, Value, integer};
use std::borrow::Cow;

/// How a question reaches the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Delivery {
    Arguments,
    Items,
    Curried,
    Stdin,
    Argument,
    NoNewline,
    Words,
    Counted,
}

/// The values of `--pass`, in the order of [`Delivery`].
pub const DELIVERIES: [(&str, Delivery); 8] = [
    ("arguments", Delivery::Arguments),
    ("items", Delivery::Items),
    ("curried", Delivery::Curried),
    ("stdin", Delivery::Stdin),
    ("argument", Delivery::Argument),
    ("no-newline", Delivery::NoNewline),
    ("words", Delivery::Words),
    ("counted", Delivery::Counted),
];

impl Delivery {
    pub fn is_for_function(self) -> bool {
        matches!(self, Self::Arguments | Self::Items | Self::Curried)
    }

    /// Whether a function can be given `question` in this way.
    pub fn suits(self, entry: &Entry, question: &Question) -> bool {
        match (self, &question[..]) {
            (Self::Items, [list]) => {
                list.items().is_some_and(|items| entry.most != 1 && entry.takes(items.len()))
            }
            (Self::Items, _) => false,
            (Self::Curried, _) => question.len() > 1 && entry.most == 1,
            _ => entry.takes(question.len()),
        }
    }
}

/// Where the answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// All that a function returns, or a program prints.
    Plain,
    Printed,
    LastNumber,
    FirstNumber,
    Unary,
    ExitCode,
}

/// The further words of `--answer`, in the order of [`Reading`].
pub const READINGS: [(&str, Reading); 6] = [
    ("plain", Reading::Plain),
    ("printed", Reading::Printed),
    ("last-number", Reading::LastNumber),
    ("first-number", Reading::FirstNumber),
    ("unary", Reading::Unary),
    ("exit-code", Reading::ExitCode),
];

impl Reading {
    /// The answer in `reply`, or what should have been there.
    pub fn text(self, reply: &Reply) -> Result<Cow<'_, str>, &'static str> {
        let (output, printed) = (reply.output.trim(), reply.printed.trim());
        let sentence = if printed.is_empty() { output } else { printed };
        let in_words = "a sentence with a number";
        match self {
            Self::Plain => Ok(output.into()),
            Self::Printed => Ok(printed.into()),
            Self::LastNumber => numbers_in(sentence).last().map(Cow::from).ok_or(in_words),
            Self::FirstNumber => {
                numbers_in(sentence.lines().last().unwrap_or_default()).next().map(Cow::from).ok_or(in_words)
            }
            Self::Unary => unary(if output.is_empty() { printed } else { output })
                .map(|count| count.to_string().into())
                .ok_or("one mark repeated"),
            Self::ExitCode => reply.exit_code.map(|code| code.to_string().into()).ok_or("an exit code"),
        }
    }
}

/// None unless there are words too: numbers alone are not a sentence, but extra output.
fn numbers_in(sentence: &str) -> impl Iterator<Item = &str> {
    let words = sentence
        .split(|c: char| !c.is_alphanumeric() && !"-.".contains(c))
        .map(|word| word.trim_matches('.'));
    let is_number = |word: &&str| integer(word).is_some() || word.starts_with("0x");
    let has_words = words.clone().any(|word| word.starts_with(char::is_alphabetic));
    words.filter(move |word| has_words && is_number(word))
}

/// The length of a run of one character, or of a list of like items.
fn unary(text: &str) -> Option<usize> {
    let marks: Vec<&str> = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) => items.split_terminator(',').collect(),
        None => text.matches(|c: char| !c.is_whitespace()).collect(),
    };
    marks.iter().all(|mark| *mark == marks[0]).then_some(marks.len())
}

/// Which function is called, how, and where its answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Manner {
    /// Its place among the driver's functions. A program's is 0.
    pub entry: usize,
    pub delivery: Delivery,
    pub reading: Reading,
}

impl Manner {
    /// `question` for a solver whose language has `types`.
    pub fn request(self, mut question: Question, shape: Shape, terms: Terms, types: &[String]) -> Request {
        let payload = match (self.delivery, question.pop()) {
            (delivery, Some(Value::Text(text))) if !delivery.is_for_function() => text,
            (delivery, last) => {
                match last.as_ref().and_then(Value::items) {
                    Some(items) if delivery == Delivery::Items => question.extend_from_slice(items),
                    _ => question.extend(last),
                }
                let mut line = format!("[{},{}", self.entry, u8::from(delivery == Delivery::Curried));
                for argument in &question {
                    line.push(',');
                    argument.write(types, &mut line).expect("writing to a string cannot fail");
                }
                line + "]"
            }
        };
        Request {
            payload,
            delivery: self.delivery,
            shape,
            terms,
            needs_print: self.reading != Reading::Plain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reading_finds_its_answer_or_none() {
        for (reading, output, answer) in [
            (Reading::LastNumber, "Row 1: Safe squares: 47.", Some("47")),
            (Reading::FirstNumber, "Row 1:\n47.0 of 64 are safe", Some("47.0")),
            (Reading::LastNumber, "48\n48", None),
            (Reading::Unary, "1 11\n", Some("3")),
            (Reading::Unary, "[10,10]", Some("2")),
            (Reading::Unary, "", Some("0")),
            (Reading::Unary, "47", None),
            (Reading::ExitCode, "47", None),
        ] {
            let reply = Reply { output: output.into(), ..Reply::default() };
            assert_eq!(reading.text(&reply).ok().as_deref(), answer, "{output}");
        }
    }
}
