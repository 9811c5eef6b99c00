//! The part of a convention that no problem knows of: how a question is passed, and where the answer is.

use super::exchange::{Delivery, Reply, Request};
use crate::facts::Signature;
use crate::model::{FailureKind, Trouble};
use crate::protocol::route::PARTING;
use crate::protocol::{CallSettings, ConventionInfo, Question, Shape, Value, integer};
use crate::text::quoted;
use clap::ValueEnum;
use std::borrow::Cow;

impl Delivery {
    /// Whether a function can be given `question` in this way.
    pub fn suits(self, function: &Signature, question: &Question) -> bool {
        match (self, &question[..]) {
            (Self::Items, [list]) => {
                list.items().is_some_and(|items| function.most != 1 && function.takes(items.len()))
            }
            (Self::Items, _) => false,
            (Self::Curried, _) => question.len() > 1 && function.most == 1,
            _ => function.takes(question.len()),
        }
    }
}

/// Where the answer is: the further words of `--answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum AnswerPlace {
    /// All that a function returns, or a program prints.
    Plain,
    Printed,
    LastNumber,
    FirstNumber,
    Unary,
    ExitCode,
    /// What a function prints and then what it returns. A route may be in either.
    #[value(skip)]
    Everything,
}

impl AnswerPlace {
    /// Where the answer is under `convention`, unless the user says.
    pub fn usual(convention: &dyn ConventionInfo) -> Self {
        if convention.may_print() { Self::Everything } else { Self::Plain }
    }

    /// The answer in `reply`, or what should have been there.
    pub fn text(self, reply: &Reply) -> Result<Cow<'_, str>, &'static str> {
        let (output, printed) = (reply.output.trim(), reply.printed.trim());
        let sentence = if printed.is_empty() { output } else { printed };
        let in_words = "a sentence with a number";
        match self {
            Self::Plain => Ok(output.into()),
            Self::Printed => Ok(printed.into()),
            Self::Everything if printed.is_empty() && output.is_empty() => Ok("".into()),
            // A program's output is printed, and it returns nothing.
            Self::Everything if reply.exit_code.is_some() => Ok(output.into()),
            Self::Everything => Ok(format!("{printed}{PARTING}{output}").into()),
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
pub struct Call {
    /// Its place among the driver's functions. A program's is 0.
    pub function: usize,
    pub delivery: Delivery,
    pub place: AnswerPlace,
}

impl Call {
    /// `question` for a solver whose language has `types`.
    pub fn request(
        self,
        mut question: Question,
        shape: Shape,
        call_settings: CallSettings,
        types: &[String],
    ) -> Request {
        let payload = match (self.delivery, question.pop()) {
            (delivery, Some(Value::Text(text))) if !delivery.is_for_function() => text,
            (delivery, last) => {
                match last.as_ref().and_then(Value::items) {
                    Some(items) if delivery == Delivery::Items => question.extend_from_slice(items),
                    _ => question.extend(last),
                }
                let mut line = format!("[{},{}", self.function, u8::from(delivery == Delivery::Curried));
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
            call_settings,
            needs_print: self.place != AnswerPlace::Plain,
        }
    }

    /// The text of the answer in each of `replies`, or else the trouble. If `is_lenient`, an answer counts even
    /// before a crash.
    pub fn texts<'r>(
        self,
        replies: &[&'r Reply],
        is_lenient: bool,
    ) -> Result<Vec<Cow<'r, str>>, Box<Trouble>> {
        let forgives_crash = is_lenient || self.place == AnswerPlace::ExitCode;
        let text_of = |reply: &&'r Reply| {
            let text = self.place.text(reply);
            let has_answered = text.as_ref().is_ok_and(|text| !text.is_empty());
            let is_forgiven = has_answered && forgives_crash && reply.has_trouble(FailureKind::Crash);
            match &reply.trouble {
                Some(trouble) if !is_forgiven => Err(trouble.clone()),
                _ => text.map_err(|wanted| unreadable(reply, reply.output.trim(), wanted)),
            }
        };
        replies.iter().map(text_of).collect()
    }

    /// The options that select it and `convention` again.
    pub fn options(self, convention: &dyn ConventionInfo) -> String {
        let mut options = vec![convention.options()];
        if !matches!(self.delivery, Delivery::Arguments | Delivery::Stdin) {
            options.push(format!("--pass {}", word_for(self.delivery)));
        }
        let mut answer: Vec<String> = convention.answer_kind().into_iter().collect();
        if self.place != AnswerPlace::usual(convention) {
            answer.push(word_for(self.place));
        }
        if !answer.is_empty() {
            options.push(format!("--answer {}", answer.join(",")));
        }
        options.join(" ").trim_start().to_owned()
    }
}

/// The word for `value` on the command line.
pub fn word_for(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The trouble with a `reply` whose answer is `text`, and should have been `wanted`.
pub fn unreadable(reply: &Reply, text: &str, wanted: &str) -> Box<Trouble> {
    let text = text.replace(PARTING, " ");
    let text = text.trim();
    let detail =
        if text.is_empty() { "no output".into() } else { format!("{} is not {wanted}", quoted(text)) };
    let bad_output = Trouble::new(FailureKind::BadOutput, detail, reply.asides());
    reply.trouble.clone().unwrap_or(Box::new(bad_output))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reading_finds_its_answer_or_none() {
        for (reading, output, answer) in [
            (AnswerPlace::LastNumber, "Row 1: Safe squares: 47.", Some("47")),
            (AnswerPlace::FirstNumber, "Row 1:\n47.0 of 64 are safe", Some("47.0")),
            (AnswerPlace::LastNumber, "48\n48", None),
            (AnswerPlace::Unary, "1 11\n", Some("3")),
            (AnswerPlace::Unary, "[10,10]", Some("2")),
            (AnswerPlace::Unary, "", Some("0")),
            (AnswerPlace::Unary, "47", None),
            (AnswerPlace::ExitCode, "47", None),
        ] {
            let reply = Reply { output: output.into(), ..Reply::default() };
            assert_eq!(reading.text(&reply).ok().as_deref(), answer, "{output}");
        }
    }
}
