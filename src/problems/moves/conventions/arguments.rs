//! The arguments that a solver of moves may take, and the `--input` that lists them.

use super::cells::{Cells, literal};
use super::{ADAPTER, UCI};
use crate::piece::Square;
use crate::problems::moves::Position;
use crate::protocol::Value;
use crate::text::{Error, choose, json};
use std::str::FromStr;

pub use super::cells::RECORD_KEYS;

/// What an argument tells.
#[derive(Clone, Copy, PartialEq)]
enum Tells {
    Square,
    Board,
    Bitboard,
    Other,
}

pub(super) struct Argument {
    pub name: &'static str,
    /// Its kind as a variable of `--call`.
    pub kind: &'static str,
    pub about: &'static str,
    tells: Tells,
    value: fn(&Form, &Position, Square) -> Value,
}

const fn row(
    name: &'static str,
    kind: &'static str,
    about: &'static str,
    tells: Tells,
    value: fn(&Form, &Position, Square) -> Value,
) -> Argument {
    Argument { name, kind, about, tells, value }
}

/// So many of the first arguments are also variables of `--call`.
pub(super) const VARIABLES: usize = 11;

#[rustfmt::skip]
pub(super) static ARGUMENTS: [Argument; 25] = [
    row("fen", "text", "all six fields of a FEN", Tells::Board, |_, it, _| Value::Text(it.fen())),
    row("square", "int", "the knight's square, where 0 is a1", Tells::Square, |form, _, at| form.index(at)),
    row("name", "text", "the same, as \"g1\"", Tells::Square, |_, _, at| Value::Text(at.to_string())),
    row("row", "int", "its row, where 0 is rank 8", Tells::Square, |form, _, at| form.pair(at)[0].clone()),
    row("col", "int", "its column, where 0 is file a", Tells::Square, |form, _, at| form.pair(at)[1].clone()),
    row("board", "char-rows", "8 rows of a FEN's letters, with . for none", Tells::Board, |form, it, _| Value::list(form.rows(it), Value::List)),
    row("knight", "word", "a bitboard of the knight alone", Tells::Square, |_, _, at| Value::Big(1 << (8 * at.y + at.x))),
    row("own", "word", "a bitboard of its side", Tells::Bitboard, |_, it, _| Value::Big(it.own().into())),
    row("enemy", "word", "a bitboard of the other side", Tells::Bitboard, |_, it, _| Value::Big(it.enemy().into())),
    row("occupied", "word", "a bitboard of both", Tells::Bitboard, |_, it, _| Value::Big(it.occupied().into())),
    row("white", "truth", "whether the knight is white", Tells::Other, |_, it, _| Value::Bool(it.is_white())),
    row("black", "", "", Tells::Other, |_, it, _| Value::Bool(!it.is_white())),
    row("colour", "", "", Tells::Other, |form, it, _| form.sides[usize::from(!it.is_white())].clone()),
    row("piece", "", "", Tells::Other, |form, it, at| form.cell(it, at)),
    row("out", "", "", Tells::Other, |_, _, _| Value::Typed("out", Vec::new())),
    row("vacant", "", "", Tells::Bitboard, |_, it, _| Value::Big((!it.occupied()).into())),
    row("whites", "", "", Tells::Bitboard, |_, it, _| Value::Big(if it.is_white() { it.own() } else { it.enemy() }.into())),
    row("blacks", "", "", Tells::Bitboard, |_, it, _| Value::Big(if it.is_white() { it.enemy() } else { it.own() }.into())),
    row("strings", "", "", Tells::Board, |form, it, _| Value::list(form.rows(it), |row| Value::Text(crate::protocol::Spelling::Parted("").joined(&row, "")))),
    row("flat", "", "", Tells::Board, |form, it, _| form.flat(it)),
    row("json", "", "", Tells::Board, |form, it, _| form.json(it)),
    row("pair", "", "", Tells::Square, |form, _, at| Value::List(form.pair(at).into())),
    row("tuple", "", "", Tells::Square, |form, _, at| Value::Typed("tuple", form.pair(at).into())),
    row("record", "", "", Tells::Square, |form, _, at| Value::Record(["row", "col"].into_iter().zip(form.pair(at)).collect())),
    row("point", "", "", Tells::Square, |form, _, at| Value::Record(["y", "x"].into_iter().zip(form.pair(at)).collect())),
];

/// One way to call a solver of moves.
#[derive(Clone)]
pub struct Form {
    /// The value of `--input`.
    pub(super) text: String,
    /// Each argument, and whether it is about the square to move to.
    pub(super) arguments: Vec<(&'static Argument, bool)>,
    pub(super) cells: Cells,
    /// What stands for white, and for black.
    pub(super) sides: [Value; 2],
    /// Whether row 0 is rank 1.
    pub(super) is_from_a1: bool,
    /// Whether the board is a list of columns.
    pub(super) is_transposed: bool,
    /// The step from the index of a square to that of the one above it.
    pub(super) stride: i128,
    pub(super) is_for_function: bool,
    /// Whether `--call` gave it.
    pub(super) is_a_call: bool,
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut form = Self {
            text: text.into(),
            arguments: Vec::new(),
            cells: Cells::default(),
            sides: ["white", "black"].map(literal),
            is_from_a1: false,
            is_transposed: false,
            stride: 8,
            is_for_function: true,
            is_a_call: false,
        };
        let known: Vec<(&str, &Argument)> = ARGUMENTS.iter().map(|it| (it.name, it)).collect();
        for word in if text == UCI { ADAPTER } else { text }.split(',') {
            match word.split_once('=').unwrap_or((word, "")) {
                ("as", knight) => form.cells.set_knight(knight)?,
                ("empty", cell) => form.cells.empty = literal(cell),
                ("objects", "") => form.cells.are_objects = true,
                ("sides", sides) => {
                    let sides = sides.split_once('/').ok_or(Error::new("write sides as in sides=w/b"))?;
                    form.sides = <[&str; 2]>::from(sides).map(literal);
                }
                ("from-a1", "") => form.is_from_a1 = true,
                ("transposed", "") => form.is_transposed = true,
                ("0x88", "") => form.stride = 16,
                _ => {
                    let name = word.strip_prefix("to-").unwrap_or(word);
                    form.arguments.push((choose("argument of moves", name, &known)?, name != word));
                }
            }
        }
        let has_a_square = form.arguments.iter().any(|&(it, is_to)| it.tells == Tells::Square && !is_to);
        if (!has_a_square && !form.has("json")) || form.has("row") != form.has("col") {
            return Err(Error::new(
                "moves needs the knight's square: give square, name, knight, or row and col",
            ));
        }
        Ok(form)
    }
}

impl Form {
    /// Whether `input` can only be meant for moves, since it has both a square and the other pieces or a list to fill.
    pub fn is_meant_by(input: &str) -> bool {
        input != "json" && input.parse::<Self>().is_ok_and(|form| form.has_pieces() || form.has("out"))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.place_of(name).is_some()
    }

    pub(super) fn place_of(&self, name: &str) -> Option<usize> {
        self.arguments.iter().position(|(it, _)| it.name == name)
    }

    pub(super) fn has_a_board(&self) -> bool {
        self.arguments.iter().any(|(it, _)| it.tells == Tells::Board)
    }

    pub(super) fn has_pieces(&self) -> bool {
        self.has_a_board() || self.arguments.iter().any(|(it, _)| it.tells == Tells::Bitboard)
    }

    /// Whether it says yes or no for a pair of squares.
    pub(super) fn is_a_predicate(&self) -> bool {
        self.arguments.iter().any(|&(_, is_to)| is_to)
    }

    /// One square for each call. A game seldom asks whether a piece may stay where it is, and so neither do we.
    pub(super) fn asked_squares(&self, position: &Position) -> Vec<Square> {
        Square::all(8, 8).filter(|&to| (to != position.place()) == self.is_a_predicate()).collect()
    }

    pub(super) fn values(&self, position: &Position, to: Square) -> Vec<Value> {
        let value = |&(it, is_to): &(&Argument, bool)| {
            (it.value)(self, position, if is_to { to } else { position.place() })
        };
        self.arguments.iter().map(value).collect()
    }

    /// The row of a rank, and also the rank of a row.
    pub(super) fn flipped(&self, y: i128) -> i128 {
        if self.is_from_a1 { y } else { 7 - y }
    }

    pub(super) fn index(&self, at: Square) -> Value {
        Value::Number(self.stride * at.y as i128 + at.x as i128)
    }

    fn pair(&self, at: Square) -> [Value; 2] {
        [self.flipped(at.y as i128), at.x as i128].map(Value::Number)
    }

    fn cell(&self, position: &Position, at: Square) -> Value {
        self.cells.of(position.letters()[8 * at.y + at.x])
    }

    fn rows(&self, position: &Position) -> Vec<Vec<Value>> {
        let cell = |outer: usize, inner: usize| {
            let [row, col] = if self.is_transposed { [inner, outer] } else { [outer, inner] };
            self.cell(position, Square::new(col, self.flipped(row as i128) as usize))
        };
        (0..8).map(|outer| (0..8).map(|inner| cell(outer, inner)).collect()).collect()
    }

    fn flat(&self, position: &Position) -> Value {
        let cell = |at: Square| if at.x < 8 { self.cell(position, at) } else { self.cells.empty.clone() };
        Value::list(Square::all(self.stride as usize, 8), cell)
    }

    fn json(&self, position: &Position) -> Value {
        let fields = [("fen", position.fen()), ("square", position.place().to_string())];
        match self.is_for_function {
            true => Value::Record(fields.map(|(key, text)| (key, Value::Text(text))).into()),
            false => Value::Text(json(position)),
        }
    }
}
