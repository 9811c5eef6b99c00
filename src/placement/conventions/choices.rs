//! The details that can vary within one input format, such as counting from 1, and how each affects what is
//! sent.

use crate::piece::Square;
use crate::placement::chars::Chars;
use crate::placement::origin::Origin;
use crate::placement::{Placement, Size};
use crate::protocol::{Meaning, Spelling, Value};
use std::sync::Arc;

/// The words that may follow a format in `--input`. `docs/reference/conventions.md` defines each.
pub type Modifier = &'static str;

/// Everything about how a board is written, except for its format.
#[derive(Clone, Debug)]
pub struct Choices {
    pub modifiers: Vec<Modifier>,
    pub chars: Chars,
    /// What stands between the rows of `grid`.
    pub separator: Arc<str>,
    pub origin: Origin,
    pub size: Size,
    /// What the solver takes for the colour of the pawn.
    pub colour: Value,
}

impl Choices {
    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.contains(&modifier)
    }

    /// The entry of `table` whose modifier was chosen.
    fn among<T: Copy>(&self, table: &[(Modifier, T)]) -> Option<T> {
        table.iter().find(|(modifier, _)| self.has(modifier)).map(|(_, entry)| *entry)
    }

    /// The squares that the solver is told of: those with a piece, or under `inverted` the empty ones.
    fn marked(&self, board: &Placement) -> Placement {
        if self.has("inverted") { board.inverted() } else { *board }
    }

    /// The marked squares, mirrored so that the solver's origin is bit 0.
    pub fn bits(&self, board: &Placement) -> Placement {
        self.marked(board).seen_from(self.origin)
    }

    /// One cell as 0 or 1, or under `bools` as a boolean.
    pub fn digit(&self, is_knight: bool) -> Value {
        let is_set = is_knight != self.has("inverted");
        if self.has("bools") { Value::Bool(is_set) } else { Value::Number(is_set.into()) }
    }

    pub fn character(&self, is_knight: bool) -> Value {
        Value::Text(self.chars.of(is_knight).into())
    }

    /// `text` as a string, or under `bytes` as a byte string.
    pub fn string(&self, text: String) -> Value {
        if self.has("bytes") {
            Value::Typed("bytes", text.bytes().map(|byte| Value::Number(byte.into())).collect())
        } else {
            Value::Text(text)
        }
    }

    /// The outermost list, in the chosen type.
    pub fn collection(&self, items: impl IntoIterator<Item = Value>) -> Value {
        let mut items: Vec<Value> = items.into_iter().collect();
        if self.has("terminated") {
            items.push(Value::Number(-1));
        }
        match self.among(&[("tuple", "tuple"), ("set", "set"), ("numpy", "array"), ("packed", "bytes")]) {
            Some(name) => Value::Typed(name, items),
            None => Value::List(items),
        }
    }

    /// The distance from one row to the next in a flat list or an index, if the solver pads its rows.
    pub fn stride(&self) -> Option<usize> {
        self.among(&[("stride-9", 9), ("stride-10", 10), ("stride-12", 12), ("stride-16", 16)])
    }

    /// The number from which the solver counts coordinates.
    fn first(&self) -> i128 {
        self.has("from-1").into()
    }

    /// The marked squares in reading order, or under `sorted` in the order of the solver's indices.
    pub fn knights(&self, board: &Placement) -> Vec<Square> {
        let mut knights: Vec<Square> = self.marked(board).in_reading_order().collect();
        if self.has("sorted") {
            knights.sort_by_cached_key(|&square| self.index(square));
        }
        knights
    }

    /// Turns our square into the solver's, or the solver's into ours.
    fn oriented(&self, square: Square) -> Square {
        let turn =
            |axis: usize, at: usize| if self.origin.flips()[axis] { self.size[axis] - 1 - at } else { at };
        Square::new(turn(0, square.x), turn(1, square.y))
    }

    pub fn coordinates(&self, square: Square) -> [i128; 2] {
        let Square { x, y } = self.oriented(square);
        (if self.has("transposed") { [y, x] } else { [x, y] }).map(|side| side as i128 + self.first())
    }

    /// The solver's number for `square`. With a stride and `from-1`, the row is counted from 1 too, so that a
    /// stride of 10 makes the first square 11, whose digits are its coordinates.
    pub fn index(&self, square: Square) -> i128 {
        let [x, y] = self.coordinates(square);
        let row = self.size[usize::from(self.has("transposed"))] as i128;
        self.stride().map_or(row * (y - self.first()) + x, |stride| stride as i128 * y + x)
    }

    pub fn name(&self, square: Square) -> Value {
        Value::Text(if self.has("upper") { square.to_string().to_uppercase() } else { square.to_string() })
    }

    pub fn pair(&self, square: Square) -> Vec<Value> {
        self.coordinates(square).map(Value::Number).to_vec()
    }

    /// The arguments that stand for one square, in an engine's function.
    pub fn square(&self, square: Square) -> Vec<Value> {
        match self.among(&["name", "pair", "point", "xy"].map(|notation| (notation, notation))) {
            Some("name") => vec![self.name(square)],
            Some("pair") => vec![Value::List(self.pair(square))],
            Some("point") => vec![Value::Typed("tuple", self.pair(square))],
            Some(_) => self.pair(square),
            None => vec![Value::Number(self.index(square))],
        }
    }

    /// `arguments`, with those that a modifier asks for, such as the board's size, as `extra` makes them. The first
    /// of the others has this `length`.
    pub fn with_extras<T>(
        &self,
        mut arguments: Vec<T>,
        length: usize,
        extra: fn(Meaning, Value) -> T,
    ) -> Vec<T> {
        let [width, height] = self.size.map(|side| (Meaning::Size, Value::Number(side as i128)));
        for modifier in &self.modifiers {
            let first = modifier.strip_suffix("-first");
            let extras = match modifier.strip_prefix("then-").or(first) {
                Some("colour") => vec![(Meaning::Colour, self.colour.clone())],
                Some("length") => vec![(Meaning::Number, Value::Number(length as i128))],
                Some("size") => vec![width],
                Some("sizes") => vec![width, height],
                Some("shape") => vec![height, width],
                Some("0") => vec![(Meaning::Nothing, Value::Number(0))],
                _ => continue,
            };
            let at = if first.is_some() { 0 } else { arguments.len() };
            arguments.splice(at..at, extras.into_iter().map(|(meaning, value)| extra(meaning, value)));
            break;
        }
        arguments
    }

    /// How a program gets the values, if that was chosen.
    pub fn spelling(&self) -> Option<Spelling> {
        self.among(&[
            ("spaces", Spelling::Parted(" ")),
            ("commas", Spelling::Parted(",")),
            ("lines", Spelling::Parted("\n")),
            ("json", Spelling::Json),
            ("python", Spelling::Python),
        ])
    }
}
