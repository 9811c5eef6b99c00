//! The table of formats that `--input` can name. `formats`, `--call` and detection all take their lists from
//! it.

use super::choices::{Choices, Modifier};
use crate::piece::Square;
use crate::placement::formats::{Format, hex_digits};
use crate::placement::{Placement, Size};
use crate::protocol::{Spelling, Value};

/// What the solver is given in one call.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// The whole board. The function turns it into arguments.
    Board(fn(&Placement, &Choices) -> Vec<Value>),
    /// The square of one knight. The solver answers with the squares that it attacks.
    Square,
    /// Two squares. The solver answers whether they are a move apart.
    Move,
}

/// What a format writes a board with. That decides whether `--chars` and `--origin` affect it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MadeOf {
    Characters,
    /// Cells or names, which no option changes.
    Fixed,
    /// Bits, indices or coordinates.
    Numbers,
}

/// One format.
#[derive(Debug)]
pub struct InputFormat {
    pub name: &'static str,
    /// Its description in `knightcheck formats`.
    pub about: &'static str,
    /// The type that it has as a variable of `--call`.
    pub kind: &'static str,
    pub made_of: MadeOf,
    /// The modifiers that it allows, in groups. A convention takes at most one from each group.
    pub choices: &'static [&'static [Modifier]],
    /// The text format that a program gets. If `None`, it gets the values with spaces between them.
    pub for_program: Option<Format>,
    pub takes: Takes,
}

/// The modifiers that say how values are written as text. They mean nothing to a function.
pub const SPELLINGS: &[Modifier] = &["json", "commas", "lines", "python", "spaces"];

/// The modifiers that pass the board's size, which any format may do for a board other than 8x8. `sizes` is
/// the width and then the height, and `shape` is the height and then the width.
pub const ANY_SIZES: &[Modifier] =
    &["then-size", "size-first", "then-sizes", "sizes-first", "then-shape", "shape-first"];

/// The modifiers that pass a pawn's colour.
pub const COLOURS: &[Modifier] = &["colour-first", "then-colour"];

const SIZES: &[Modifier] = &["then-size", "size-first", "then-sizes", "sizes-first"];
const LENGTHS: &[Modifier] = &["then-length", "length-first", "then-size", "size-first"];
const ENDS: &[Modifier] = &["then-length", "length-first", "terminated", "then-size", "size-first"];
const STRIDES: &[Modifier] = &["stride-10", "stride-16", "stride-9", "stride-12"];
const NOTATIONS: &[Modifier] = &["name", "xy", "pair", "point", "stride-16", "stride-10"];
const FROM_1: &[Modifier] = &["from-1"];
const INVERTED: &[Modifier] = &["inverted"];
const TRANSPOSED: &[Modifier] = &["transposed"];
const BYTES: &[Modifier] = &["bytes"];

impl InputFormat {
    /// Whether it can hold a board of this size.
    pub fn holds(&self, [width, height]: Size) -> bool {
        match self.name {
            "bitboard" => width * height <= 127,
            "halves" => width * height <= 64,
            "names" | "words" => width <= 26,
            "squarepair" => width * height <= 256,
            _ => true,
        }
    }

    /// Its groups of modifiers for a board of this size. Off 8x8, the size may be passed as well, and
    /// modifiers that cannot work at this size are left out.
    pub fn choices_for(&self, size @ [width, height]: Size) -> Vec<Vec<Modifier>> {
        let mut choices: Vec<Vec<Modifier>> = self.choices.iter().map(|choice| choice.to_vec()).collect();
        if size == [8, 8] {
            return choices;
        }
        let is_further =
            |choice: &Vec<Modifier>| choice.iter().any(|it| ANY_SIZES.contains(it) || *it == "then-0");
        let mut further: Vec<Modifier> =
            choices.extract_if(.., |choice| is_further(choice)).flatten().collect();
        further.retain(|modifier| !ANY_SIZES.contains(modifier));
        choices.push([if width == height { &ANY_SIZES[..4] } else { &ANY_SIZES[2..] }, &further].concat());
        let is_possible = |modifier: &Modifier| match modifier.strip_prefix("stride-") {
            Some(stride) => stride.parse().is_ok_and(|stride: usize| stride > width.max(height)),
            None => (*modifier != "signed" || width * height <= 64) && (*modifier != "name" || width <= 26),
        };
        choices.iter_mut().for_each(|choice| choice.retain(is_possible));
        choices
    }
}

/// Every format, the likeliest first.
pub static INPUT_FORMATS: [InputFormat; 23] = [
    InputFormat {
        name: "grid",
        about: "8 lines of 8 characters",
        kind: "text",
        made_of: MadeOf::Characters,
        choices: &[&["trailing", "leading"], BYTES, SIZES],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let end = |modifier: Modifier| if choices.has(modifier) { &*choices.separator } else { "" };
            let rows = board.lines(choices.chars).join(&choices.separator);
            vec![choices.string([end("leading"), &rows, end("trailing")].concat())]
        }),
    },
    InputFormat {
        name: "line",
        about: "64 characters",
        kind: "text",
        made_of: MadeOf::Characters,
        choices: &[BYTES, LENGTHS, &["json"]],
        for_program: None,
        takes: Takes::Board(|board, choices| vec![choices.string(board.lines(choices.chars).concat())]),
    },
    InputFormat {
        name: "json",
        about: "a list of 8 strings",
        kind: "texts",
        made_of: MadeOf::Characters,
        choices: &[BYTES, &["tuple"], SIZES],
        for_program: Some(Format::Json),
        takes: Takes::Board(|board, choices| {
            vec![choices.collection(board.lines(choices.chars).into_iter().map(|row| choices.string(row)))]
        }),
    },
    InputFormat {
        name: "matrix",
        about: "8 rows of 8 numbers, 0 or 1",
        kind: "int-rows",
        made_of: MadeOf::Fixed,
        choices: &[&["numpy"], &["bools"], INVERTED, SIZES, SPELLINGS],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            vec![choices.collection(board.cells().map(|row| Value::list(row, |cell| choices.digit(cell))))]
        }),
    },
    InputFormat {
        name: "cells",
        about: "8 lists of 8 characters",
        kind: "char-rows",
        made_of: MadeOf::Characters,
        choices: &[&["numpy"], SIZES, &["spaces", "commas"]],
        for_program: Some(Format::Cells),
        takes: Takes::Board(|board, choices| {
            vec![
                choices.collection(board.cells().map(|row| Value::list(row, |cell| choices.character(cell)))),
            ]
        }),
    },
    InputFormat {
        name: "flat",
        about: "64 numbers, 0 or 1",
        kind: "ints",
        made_of: MadeOf::Fixed,
        choices: &[&["numpy", "tuple", "packed"], &["bools"], INVERTED, STRIDES, LENGTHS, SPELLINGS],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let padded =
                |row| Iterator::chain(row, (board.width()..choices.stride().unwrap_or(0)).map(|_| false));
            vec![choices.collection(board.cells().flat_map(padded).map(|cell| choices.digit(cell)))]
        }),
    },
    InputFormat {
        name: "bitboard",
        about: "one integer, in decimal",
        kind: "word",
        made_of: MadeOf::Numbers,
        choices: &[&["signed"], INVERTED, &["string"], &["then-0", "colour-first", "then-colour"]],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let bits = choices.bits(board).number();
            let number: i128 = if choices.has("signed") { (bits as i64).into() } else { bits.cast_signed() };
            vec![if choices.has("string") { Value::Text(number.to_string()) } else { Value::Big(number) }]
        }),
    },
    InputFormat {
        name: "hex",
        about: "0x and 16 digits",
        kind: "text",
        made_of: MadeOf::Numbers,
        choices: &[&["bare"], INVERTED],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let prefix = if choices.has("bare") { "" } else { "0x" };
            vec![Value::Text(format!("{prefix}{}", hex_digits(&choices.bits(board))))]
        }),
    },
    InputFormat {
        name: "squares",
        about: "a list of [x,y]; to a program, c6 g2 a1, or - for none",
        kind: "int-rows",
        made_of: MadeOf::Numbers,
        choices: &[FROM_1, &["numpy"], TRANSPOSED, INVERTED, LENGTHS],
        for_program: Some(Format::Squares),
        takes: Takes::Board(pairs),
    },
    InputFormat {
        name: "fen",
        about: "the piece placement of a FEN",
        kind: "text",
        made_of: MadeOf::Fixed,
        choices: &[&["full"]],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let rest = if choices.has("full") { " w - - 0 1" } else { "" };
            vec![Value::Text(Format::Fen.write(*board, choices.chars, choices.origin) + rest)]
        }),
    },
    InputFormat {
        name: "tuples",
        about: "squares, with (x,y) for [x,y]",
        kind: "int-rows",
        made_of: MadeOf::Numbers,
        choices: &[FROM_1, &["set", "tuple"], TRANSPOSED, INVERTED, LENGTHS, &["python"]],
        for_program: Some(Format::Squares),
        takes: Takes::Board(|board, choices| {
            listed(board, choices, |at| Value::Typed("tuple", choices.pair(at)))
        }),
    },
    InputFormat {
        name: "indices",
        about: "a list of the knights' numbers, 0 to 63",
        kind: "ints",
        made_of: MadeOf::Numbers,
        choices: &[
            FROM_1,
            &["set", "numpy", "tuple", "packed"],
            STRIDES,
            &["sorted"],
            INVERTED,
            ENDS,
            SPELLINGS,
        ],
        for_program: None,
        takes: Takes::Board(|board, choices| listed(board, choices, |at| Value::Number(choices.index(at)))),
    },
    InputFormat {
        name: "names",
        about: "a list of names, such as c6",
        kind: "texts",
        made_of: MadeOf::Fixed,
        choices: &[&["set"], &["upper"], LENGTHS, SPELLINGS],
        for_program: None,
        takes: Takes::Board(|board, choices| listed(board, choices, |at| choices.name(at))),
    },
    InputFormat {
        name: "pairs",
        about: "squares, but numbers to a program too",
        kind: "int-rows",
        made_of: MadeOf::Numbers,
        choices: &[FROM_1, LENGTHS, SPELLINGS],
        for_program: None,
        takes: Takes::Board(pairs),
    },
    InputFormat {
        name: "complex",
        about: "a list of x + yi",
        kind: "int-rows",
        made_of: MadeOf::Numbers,
        choices: &[FROM_1, &["set", "numpy"], &["python"]],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            listed(board, choices, |at| Value::Typed("complex", choices.pair(at)))
        }),
    },
    InputFormat {
        name: "lists",
        about: "two arguments: every x, and every y",
        kind: "int-rows",
        made_of: MadeOf::Numbers,
        choices: &[FROM_1, &["numpy"], ENDS, SPELLINGS],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            [0, 1]
                .iter()
                .flat_map(|&axis| listed(board, choices, |at| choices.pair(at).swap_remove(axis)))
                .collect()
        }),
    },
    InputFormat {
        name: "rows",
        about: "8 integers, a bit for each square of a row",
        kind: "ints",
        made_of: MadeOf::Numbers,
        choices: &[&["packed", "numpy"], INVERTED, LENGTHS, SPELLINGS],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            vec![choices.collection(choices.bits(board).rows().iter().map(|&row| Value::Number(row.into())))]
        }),
    },
    InputFormat {
        name: "chars",
        about: "a list of 64 characters",
        kind: "chars",
        made_of: MadeOf::Characters,
        choices: &[&["numpy"], SPELLINGS],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            vec![choices.collection(board.cells().flatten().map(|cell| choices.character(cell)))]
        }),
    },
    InputFormat {
        name: "words",
        about: "the names in one string, with spaces",
        kind: "text",
        made_of: MadeOf::Fixed,
        choices: &[&["joined", "comma-joined"], &["upper"]],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let gap = if choices.has("joined") {
                ""
            } else if choices.has("comma-joined") {
                ","
            } else {
                " "
            };
            let names: Vec<Value> = choices.knights(board).into_iter().map(|at| choices.name(at)).collect();
            vec![Value::Text(Spelling::Parted(gap).joined(&names, gap))]
        }),
    },
    InputFormat {
        name: "points",
        about: "a list of records with x and y",
        kind: "record",
        made_of: MadeOf::Numbers,
        choices: &[FROM_1],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            listed(board, choices, |at| Value::Record(["x", "y"].into_iter().zip(choices.pair(at)).collect()))
        }),
    },
    InputFormat {
        name: "halves",
        about: "two arguments: the low 32 bits, and the high",
        kind: "ints",
        made_of: MadeOf::Numbers,
        choices: &[&["high-first"]],
        for_program: None,
        takes: Takes::Board(|board, choices| {
            let shifts = if choices.has("high-first") { [32, 0] } else { [0, 32] };
            shifts
                .map(|shift| Value::Number(((choices.bits(board).number() >> shift) as u32).into()))
                .to_vec()
        }),
    },
    InputFormat {
        name: "square",
        about: "one square's number, for the squares that it attacks",
        kind: "int",
        made_of: MadeOf::Numbers,
        choices: &[
            NOTATIONS,
            FROM_1,
            &["transposed", "gives-row-first"],
            &["upper"],
            &["then-size", "size-first", "then-0", "colour-first", "then-colour"],
        ],
        for_program: None,
        takes: Takes::Square,
    },
    InputFormat {
        name: "squarepair",
        about: "two squares' numbers, for whether that is a move",
        kind: "ints",
        made_of: MadeOf::Numbers,
        choices: &[NOTATIONS, FROM_1],
        for_program: None,
        takes: Takes::Move,
    },
];

/// One argument: a list with the `value` of each knight's square.
fn listed(board: &Placement, choices: &Choices, value: impl Fn(Square) -> Value) -> Vec<Value> {
    vec![choices.collection(choices.knights(board).into_iter().map(value))]
}

fn pairs(board: &Placement, choices: &Choices) -> Vec<Value> {
    listed(board, choices, |square| Value::List(choices.pair(square)))
}
