//! How a solver of moves in another process is called.
//!
//! A convention is a list of arguments and a way to write the pieces, which `--input` spells out. There are too many
//! to try them all, so those of a function are read from its source.

mod arguments;
mod cells;
mod replies;

pub use arguments::{Form, RECORD_KEYS};

use super::generator::{arranged, generate};
use super::legality::is_legal;
use super::{Answer, Moves, Position};
use crate::model::random::seeded;
use crate::model::{Problem, Scope, Trial};
use crate::picture::Coordinates;
use crate::piece::{Square, knight_attacks};
use crate::protocol::{
    Callee, Convention, ConventionInfo, ConventionOptions, EXACT_LIKENESS, Protocol, Question, Shape,
    Spelling, Value,
};
use crate::text::{Error, shell_word};
use arguments::{ARGUMENTS, VARIABLES};

/// The `--input` of an adapter, and of a program unless the user names another.
pub const ADAPTER: &str = "fen,name";

/// The `--input` that `--uci` stands for.
pub const UCI: &str = "uci";

/// The square of the first two probes. It is on no diagonal, so a board that is read the wrong way round shows.
const D3: u8 = 19;

impl Protocol for Moves {
    type Convention = Form;

    fn formats() -> Vec<[&'static str; 3]> {
        ARGUMENTS[..VARIABLES].iter().map(|it| [it.name, it.kind, it.about]).collect()
    }

    fn conventions(
        options: &ConventionOptions,
        _: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<Form>>, Error> {
        options.check_is_plain(Self::NAME)?;
        let ConventionOptions { input, variables, .. } = options;
        let input = match (input, &variables[..]) {
            (Some(input), []) => input.clone(),
            (None, []) => ADAPTER.into(),
            (None, _) => variables.join(","),
            _ => return Err(Error::new("for moves, --input cannot be used with --call")),
        };
        let form =
            Form { is_for_function: callee.is_function, is_a_call: !variables.is_empty(), ..input.parse()? };
        Ok(vec![vec![form]])
    }

    fn likeness(expected: &Answer, actual: &Answer) -> u32 {
        let (right, given) = (expected.squares(), actual.squares());
        (EXACT_LIKENESS - 1) * (right & given).count_ones() / (right | given).count_ones().max(1)
    }

    /// A knight alone in the middle must get a good part of its eight squares, and little else.
    fn evidence(trials: &[Trial<Self>]) -> u32 {
        let likeness =
            |it: &Trial<Self>| it.actual.as_ref().map_or(0, |given| Self::likeness(&it.expected, given));
        let is_a_knight = trials.iter().take(2).any(|trial| likeness(trial) >= EXACT_LIKENESS / 3);
        if is_a_knight { trials.iter().map(likeness).sum() } else { 0 }
    }
}

impl ConventionInfo for Form {
    fn format(&self) -> &'static str {
        if self.has_pieces() { "position" } else { "square" }
    }

    fn name(&self) -> String {
        self.text.clone()
    }

    fn options(&self) -> String {
        match &*self.text {
            _ if self.is_a_call => String::new(),
            UCI => "--uci".into(),
            text => format!("--input {}", shell_word(text)),
        }
    }

    fn coordinates(&self) -> Option<Coordinates> {
        let is_row_first = self.place_of("row") <= self.place_of("col") && !self.has("point");
        let takes_a_pair = ["row", "pair", "tuple", "record", "point"].iter().any(|it| self.has(it));
        takes_a_pair.then_some(Coordinates {
            size: [8, 8],
            first: 0,
            flips: [false, !self.is_from_a1],
            is_row_first,
        })
    }
}

impl Convention<Moves> for Form {
    fn probes(&self, _: &Scope) -> Vec<Position> {
        // After d3 for each side come b1, h6, g8, a3, b7, g2 and f5.
        let squares = [D3, D3, 1, 47, 62, 16, 49, 14, 37].into_iter().zip(0..);
        let alone: Vec<Position> =
            squares.filter_map(|(at, seed)| arranged(at, seed % 2 == 0, 0, 0, seed)).collect();
        let meets_both_sides = |it: &Position| {
            [it.own(), it.enemy()].iter().all(|side| side & knight_attacks(1 << it.square()) != 0)
        };
        let crowded = (0..).map(|run| generate(&mut seeded(0, run))).filter(meets_both_sides).take(8);
        let probes = alone[..2].iter().cloned().chain(crowded).chain(alone[2..].iter().cloned());
        probes.filter(|it| self.can_express(it)).collect()
    }

    fn can_express(&self, position: &Position) -> bool {
        match self.has_pieces() {
            true => !self.has_a_board() || is_legal(position),
            false => position.own() & knight_attacks(1 << position.square()) == 0,
        }
    }

    fn limits(&self) -> String {
        match self.has_pieces() {
            true => {
                "a game is given only legal positions, with both kings, no check and no pin on the knight"
                    .into()
            }
            false => "it is given no pieces, so none of its own may stand on a target".into(),
        }
    }

    fn questions(&self, position: &Position) -> Vec<Question> {
        let question = |to: Square| match self.values(position, to) {
            values if self.is_for_function => values,
            values => vec![Value::Text(Spelling::Parted(" ").joined(&values, " "))],
        };
        self.asked_squares(position).into_iter().map(question).collect()
    }

    /// In a stream, each answer has a line of its own.
    fn shape(&self, _: &Position) -> Shape {
        Shape::Table(1, 1)
    }

    fn answer(&self, position: &Position, outputs: &[&str]) -> Result<Answer, (usize, String)> {
        match self.is_a_predicate() {
            true => replies::yes_or_no(&self.asked_squares(position), outputs),
            false => replies::squares(self, position, outputs[0])
                .ok_or((0, "a list of squares or moves, or a mask".into())),
        }
    }
}
