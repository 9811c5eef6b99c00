//! How a game writes what stands on a square. The way in which it writes a white knight gives all the rest.

use crate::problems::moves::input::EMPTY;
use crate::protocol::Value;
use crate::text::{Error, choose};

/// The keys that a record may have for the kind of a piece, and for its colour.
pub const RECORD_KEYS: [&[&str]; 2] = [
    &["type", "kind", "piece", "name", "role", "pieceType", "piece_type"],
    &["color", "colour", "side", "player", "team", "owner", "isWhite", "is_white", "white"],
];

/// Each letter, its name, and its number where a knight is 2 and where a knight is 3.
const KINDS: [(char, &str, [i128; 2]); 6] = [
    ('P', "pawn", [1, 1]),
    ('N', "knight", [2, 3]),
    ('B', "bishop", [3, 4]),
    ('R', "rook", [4, 2]),
    ('Q', "queen", [5, 5]),
    ('K', "king", [6, 6]),
];

#[derive(Clone)]
pub struct Cells {
    white_knight: Value,
    pub empty: Value,
    /// Whether a record's fields are attributes, in a language where those are not keys.
    pub are_objects: bool,
}

impl Default for Cells {
    fn default() -> Self {
        Self { white_knight: literal("N"), empty: literal("."), are_objects: false }
    }
}

/// A number, a truth value, `null`, or else a text, which may stand in double quotes.
pub fn literal(text: &str) -> Value {
    match (text.parse(), text.parse()) {
        (Ok(number), _) => Value::Number(number),
        (_, Ok(truth)) => Value::Bool(truth),
        _ if text == "null" => Value::Null,
        _ => Value::Text(text.trim_matches('"').into()),
    }
}

impl Cells {
    /// Takes a white knight as in `N`, `wN`, `white_knight`, `2` or `type:knight/color:white`.
    pub fn set_knight(&mut self, text: &str) -> Result<(), Error> {
        let keys: Vec<(&str, &str)> = RECORD_KEYS.concat().into_iter().map(|key| (key, key)).collect();
        let field = |field: &str| {
            let (key, value) = field.split_once(':').unwrap_or((field, ""));
            Ok((choose("key of a piece", key, &keys)?, literal(value)))
        };
        self.white_knight = match literal(text) {
            _ if text.contains(':') => {
                Value::Record(text.split('/').map(field).collect::<Result<_, Error>>()?)
            }
            number @ Value::Number(2 | 3) => {
                self.empty = Value::Number(0);
                number
            }
            Value::Text(text) if text.contains(['N', 'n']) => Value::Text(text),
            _ => {
                return Err(Error::new(
                    "write a white knight as in as=N, as=wN, as=2 or as=type:knight/color:white",
                ));
            }
        };
        Ok(())
    }

    /// The cell for a letter of a FEN.
    pub fn of(&self, letter: u8) -> Value {
        match &self.white_knight {
            _ if letter == EMPTY => self.empty.clone(),
            Value::Text(text) if text.len() == 1 => {
                let is_upper = letter.is_ascii_uppercase() == (text == "N");
                Value::Text(char::from(if is_upper { letter & !32 } else { letter | 32 }).into())
            }
            Value::Record(fields) => {
                let record =
                    Value::Record(fields.iter().map(|(key, it)| (*key, respelt(it, letter))).collect());
                if self.are_objects { Value::Typed("object", vec![record]) } else { record }
            }
            other => respelt(other, letter),
        }
    }
}

/// What a white knight's cell or field is for the piece with this `letter`.
fn respelt(white_knight: &Value, letter: u8) -> Value {
    let is_white = letter.is_ascii_uppercase();
    let (kind, name, numbers) =
        *KINDS.iter().find(|it| it.0 == char::from(letter.to_ascii_uppercase())).expect("it is a piece");
    match white_knight {
        Value::Number(knight) => {
            Value::Number(numbers[usize::from(*knight == 3)] * if is_white { 1 } else { -1 })
        }
        Value::Text(text) if is_white => Value::Text(replaced(text, ["knight", name], ['N', kind])),
        Value::Text(text) => {
            let black = replaced(text, ["white", "black"], ['W', 'B']);
            Value::Text(replaced(&black, ["knight", name], ['N', kind]))
        }
        _ => Value::Bool(is_white),
    }
}

/// `text` with one word for another, or else one initial for another, in the case that it has there.
fn replaced(text: &str, words: [&str; 2], [initial, other]: [char; 2]) -> String {
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    let initials = [initial, other].map(String::from);
    let lower_initials = initials.each_ref().map(|it| it.to_lowercase());
    let pairs =
        [words.map(String::from), words.map(capital), words.map(str::to_uppercase), initials, lower_initials];
    pairs
        .iter()
        .find(|[old, _]| text.contains(old))
        .map_or(text.into(), |[old, new]| text.replacen(old, new, 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Spelling;

    #[test]
    fn a_white_knight_gives_the_spelling_of_every_piece() {
        for (knight, black_queen) in [
            ("N", r#""q""#),
            ("n", r#""Q""#),
            ("wN", r#""bQ""#),
            ("Nw", r#""Qb""#),
            ("WHITE_KNIGHT", r#""BLACK_QUEEN""#),
            ("w-Knight", r#""b-Queen""#),
            ("3", "-5"),
            ("type:n/color:w", r#"{"type":"q","color":"b"}"#),
            ("kind:knight/isWhite:true", r#"{"kind":"queen","isWhite":false}"#),
        ] {
            let mut cells = Cells::default();
            cells.set_knight(knight).unwrap();
            assert_eq!(Spelling::Json.spell(&cells.of(b'q')), black_queen);
        }
    }
}
