//! Boards to another process, and counts or attacks back.
//!
//! A convention is a format from the table in `forms`, and a few independent `choices`.

mod alphabets;
mod answers;
mod candidates;
mod choices;
mod evidence;
mod forms;

use super::board::square_of;
use super::formats::{ORIGINS, Origin};
use super::{Answer, Board, SafeSquares, attacks};
use crate::model::{Scope, Trial};
use crate::piece::bits;
use crate::protocol::{self, Callee, ConventionOptions, Domain, Protocol, Question, Shape, Spelling, Value};
use crate::text::{Error, shell_word};
use answers::{ANSWER_KINDS, AnswerKind};
use choices::Choices;
use forms::{FORMS, Form, MadeOf, Takes};

/// All that says how a solver takes a board and answers.
#[derive(Clone, Debug)]
pub struct Convention {
    /// One format, or under `--call` one for each variable.
    forms: Vec<&'static Form>,
    choices: Choices,
    /// `None` until it is given or found.
    answer: Option<AnswerKind>,
    is_origin_open: bool,
    is_for_function: bool,
    is_for_call: bool,
}

impl Protocol for SafeSquares {
    type Convention = Convention;

    fn formats() -> Vec<[&'static str; 3]> {
        FORMS.iter().map(|form| [form.name, form.kind, form.about]).collect()
    }

    fn conventions(
        options: &ConventionOptions,
        _: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<Convention>>, Error> {
        candidates::rounds(options, callee)
    }

    fn likeness(expected: &Answer, actual: &Answer) -> u32 {
        evidence::likeness(expected, actual)
    }

    fn evidence(trials: &[Trial<Self>]) -> u32 {
        evidence::strength(trials)
    }
}

impl Convention {
    fn takes(&self) -> Takes {
        self.forms[0].takes
    }

    fn is_made_of(&self, stuff: MadeOf) -> bool {
        self.forms.iter().any(|form| form.made_of == stuff)
    }

    fn kind(&self) -> AnswerKind {
        match (self.takes(), self.answer) {
            (Takes::Board(_), None) => AnswerKind::Count,
            (Takes::Move, _) | (Takes::Square, None | Some(AnswerKind::Count)) => AnswerKind::Mask,
            (_, Some(kind)) => kind,
        }
    }

    /// Whether `--origin` changes what is sent.
    fn sends_numbers(&self) -> bool {
        self.is_made_of(MadeOf::Numbers) && !self.choices.has("name") && self.fixed_text(Board(0)).is_none()
    }

    fn argument_count(&self) -> usize {
        self.question(self.arguments(Board(0))).len()
    }

    fn arguments(&self, board: Board) -> Vec<Value> {
        let of = |form: &&Form| match form.takes {
            Takes::Board(arguments) => self.as_variable(arguments(board, &self.choices)),
            _ => Vec::new(),
        };
        self.forms.iter().flat_map(of).collect()
    }

    /// A variable of `--call` is one value.
    fn as_variable(&self, arguments: Vec<Value>) -> Vec<Value> {
        if self.is_for_call && arguments.len() > 1 { vec![Value::List(arguments)] } else { arguments }
    }

    /// What a program gets, where the table says.
    fn fixed_text(&self, board: Board) -> Option<String> {
        let format =
            self.forms[0].for_program.filter(|_| !self.is_for_function && self.choices.modifiers.is_empty());
        Some(format?.write(board, self.choices.chars, self.choices.origin))
    }

    fn question(&self, arguments: Vec<Value>) -> Question {
        let arguments = self.choices.with_extras(arguments);
        if self.is_for_function {
            return arguments;
        }
        let text = match (self.choices.spelling(), self.takes()) {
            (Some(spelling), _) => spelling.lines(&arguments),
            (None, Takes::Board(_)) => Spelling::Parted(" ").lines(&arguments),
            (None, _) => Spelling::Parted(" ").joined(&arguments, " "),
        };
        vec![Value::Text(text)]
    }
}

impl protocol::Convention<SafeSquares> for Convention {
    fn format(&self) -> &'static str {
        self.forms[0].name
    }

    fn name(&self) -> String {
        [&[self.format()], &self.choices.modifiers[..]].concat().join(",")
    }

    fn options(&self) -> String {
        let Choices { chars, separator, origin, modifiers } = &self.choices;
        let options = [
            (!self.is_for_call || !modifiers.is_empty(), "--input", self.name()),
            (self.is_made_of(MadeOf::Characters), "--chars", chars.to_string()),
            (self.format() == "grid" && **separator != *"\n", "--separator", alphabets::escaped(separator)),
            (*origin != Origin::A1, "--origin", ORIGINS[*origin as usize].0.to_owned()),
        ];
        let needed = options.into_iter().filter(|(is_needed, ..)| *is_needed);
        needed
            .map(|(_, option, value)| format!("{option} {}", shell_word(&value)))
            .collect::<Vec<String>>()
            .join(" ")
    }

    fn answer_kind(&self) -> Option<&'static str> {
        let is_default = self.kind() == AnswerKind::Count || matches!(self.takes(), Takes::Move);
        (!is_default).then(|| ANSWER_KINDS[self.kind() as usize].0)
    }

    fn ignored(&self, options: &ConventionOptions) -> Vec<&'static str> {
        let given = [
            ("--chars", &options.chars, self.is_made_of(MadeOf::Characters)),
            ("--separator", &options.separator, self.forms.iter().any(|form| form.name == "grid")),
            ("--origin", &options.origin, self.sends_numbers() || self.kind() != AnswerKind::Count),
            ("--answer", &options.answer, !matches!(self.takes(), Takes::Move)),
        ];
        given
            .into_iter()
            .filter(|(_, value, matters)| value.is_some() && !matters)
            .map(|(name, ..)| name)
            .collect()
    }

    fn variants(&self) -> Vec<Self> {
        let kinds = match (self.answer, self.takes()) {
            (Some(_), _) | (_, Takes::Move) => vec![self.kind()],
            (None, Takes::Square) => vec![AnswerKind::Mask, AnswerKind::Squares, AnswerKind::Hex],
            (None, Takes::Board(_)) => ANSWER_KINDS.map(|(_, kind)| kind).to_vec(),
        };
        let origins = |kind: AnswerKind| match self.is_origin_open
            && kind != AnswerKind::Count
            && !self.sends_numbers()
        {
            true => ORIGINS.map(|(_, origin)| origin).to_vec(),
            false => vec![self.choices.origin],
        };
        let variant = |kind: AnswerKind, origin: Origin| {
            let mut variant = Self { answer: Some(kind), ..self.clone() };
            variant.choices.origin = origin;
            variant
        };
        kinds
            .into_iter()
            .flat_map(|kind| origins(kind).into_iter().map(move |origin| variant(kind, origin)))
            .collect()
    }

    fn probes(&self, _: &Scope) -> Vec<Board> {
        if matches!(self.takes(), Takes::Board(_)) { evidence::boards() } else { evidence::lone_knights() }
    }

    fn is_partial(&self) -> bool {
        self.kind() != AnswerKind::Count
    }

    fn domain(&self) -> Option<Domain> {
        match self.takes() {
            Takes::Board(_) => None,
            Takes::Square => Some(Domain { group: "single", words: "64 squares" }),
            Takes::Move => Some(Domain { group: "single", words: "4,096 pairs of squares" }),
        }
    }

    fn questions(&self, board: &Board) -> Vec<Question> {
        let square = |index: usize| self.choices.square(square_of(index));
        let ask = |arguments: Vec<Value>| self.question(self.as_variable(arguments));
        match (self.takes(), self.fixed_text(*board)) {
            (_, Some(text)) => vec![vec![Value::Text(text)]],
            (Takes::Board(_), _) => vec![self.question(self.arguments(*board))],
            (Takes::Square, _) => bits(board.0).map(|from| ask(square(from))).collect(),
            (Takes::Move, _) => {
                let moves = bits(board.0).flat_map(|from| (0..64).map(move |to| (from, to)));
                moves.map(|(from, to)| ask([square(from), square(to)].concat())).collect()
            }
        }
    }

    fn shape(&self, _: &Board) -> Shape {
        if self.kind() == AnswerKind::Squares { Shape::Table(1, 64) } else { Shape::Word }
    }

    fn answer(&self, _: &Board, outputs: &[&str]) -> Result<Answer, (usize, String)> {
        let kind = self.kind();
        if kind == AnswerKind::Count {
            return answers::count(outputs[0]).map(Answer::Count).ok_or_else(|| (0, kind.wanted().into()));
        }
        let mut mask: u128 = 0;
        for (at, output) in outputs.iter().enumerate() {
            mask |= match self.takes() {
                Takes::Move => {
                    u128::from(answers::truth(output).ok_or_else(|| (at, "true or false".into()))?)
                        << (at % 64)
                }
                _ => kind.attacks(output, &self.choices).ok_or_else(|| (at, kind.wanted().into()))?,
            };
        }
        Ok(Answer::Mask(mask))
    }

    fn restate(&self, board: &Board, expected: Answer) -> Answer {
        if self.is_partial() { Answer::Mask(attacks(board.0).into()) } else { expected }
    }
}
