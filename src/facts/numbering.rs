//! Which square an engine numbers 0, and what it takes for white and for black.
//!
//! A pawn that attacks backwards is a right one as seen from a8, or a black one. So these must come from what the
//! source says, and never from the answers.

use super::words::{Words, identifiers};
use crate::protocol::Value;

/// Each corner, with the squares that follow it where it is the first.
const RUNS: [[&str; 4]; 4] =
    [["a1", "b1", "c1", "d1"], ["a8", "b8", "c8", "d8"], ["h1", "g1", "f1", "e1"], ["h8", "g8", "f8", "e8"]];

/// A colour's name, and then the other's.
type Sides = [&'static str; 2];

#[derive(Debug, Default, PartialEq)]
pub struct Numbering {
    pub first_square: Option<&'static str>,
    /// White, and then black.
    pub colours: [Option<Value>; 2],
    /// Whether the source brings in other files, so that more of its project may say what these do not.
    pub is_in_a_project: bool,
}

impl Numbering {
    /// What `own` says, or else the first of the `other` files of its project that says anything.
    pub fn of(own: &str, others: &[String]) -> Self {
        let texts = || [own].into_iter().chain(others.iter().map(String::as_str));
        let colours = [["white", "black"], ["black", "white"]].map(|sides| {
            colour_parameter(own, sides)
                .or_else(|| texts().find_map(|text| colour_constant(text, sides)))
                .unwrap_or_else(|| colour_literal(own, sides))
        });
        Self { first_square: texts().find_map(first_square), colours, is_in_a_project: !others.is_empty() }
    }
}

/// Each name in `text`, in lower case and without a prefix such as `SQ_`, with the text before and after it.
fn names(text: &str) -> impl Iterator<Item = (&str, String, &str)> {
    identifiers(text).filter(|name| !name.starts_with(char::is_numeric)).map(move |name| {
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        let last = name.rsplit('_').next().unwrap_or(name).to_lowercase();
        (&text[..start], last, &text[start + name.len()..])
    })
}

/// The value that is given to the name before `after`, as in `= 0`, `: 0`, `: u8 = 0` or, in a macro, ` 0`.
fn value_given<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    // In `BLACK, WHITE = 0, 1`, the first value is not the last name's.
    let line = before.rsplit('\n').next()?;
    if line.trim_end().ends_with(',') && !line.contains(['=', ':']) {
        return None;
    }
    let statement = after.split([',', ';', '\n', '}', ')', '#', '/']).next()?.trim();
    let value = match statement.split_once('=') {
        Some((kind, value)) if kind.is_empty() || kind.starts_with(':') => value,
        None if before.trim_end().ends_with("define") => statement,
        _ => statement.strip_prefix(':')?,
    };
    Some(value.trim()).filter(|value| !value.is_empty() && !value.starts_with(['=', '>', ':']))
}

fn first_square(text: &str) -> Option<&'static str> {
    let is_a_square = |name: &str| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let squares: Vec<_> = names(text).filter(|(_, name, _)| is_a_square(name)).collect();
    let is_zero = |(before, _, after): &(&str, String, &str)| {
        let said_before = before.trim_end().strip_suffix(['=', ':']).or(before.trim_end().strip_suffix("is"));
        let has_zero_before = said_before.is_some_and(|it| it.trim_end().ends_with(" 0"));
        value_given(before, after).is_some_and(|it| identifiers(it).next() == Some("0")) || has_zero_before
    };
    let corner = |name: &str| RUNS.into_iter().map(|run| run[0]).find(|corner| *corner == name);
    let stated = squares.iter().filter(|square| is_zero(square)).find_map(|(_, name, _)| corner(name));
    // A list of the squares that gives their numbers may be in any order, and a comment may draw a board.
    let starts_a_list = |four: &[(&str, String, &str)]| {
        let is_listed =
            |(_, _, after): &(&str, String, &str)| after.trim_start_matches(['"', '\'']).starts_with(',');
        let run = RUNS.into_iter().find(|run| four.iter().map(|it| &it.1).eq(run))?;
        four.iter().all(is_listed).then_some(run[0])
    };
    stated.or_else(|| squares.windows(4).find_map(starts_a_list))
}

/// What a pawn's function takes for a colour, if its parameter is a truth value such as `is_white`.
fn colour_parameter(text: &str, [own, other]: Sides) -> Option<Option<Value>> {
    let of_line = |line: &str| {
        let (name, rest) = line.split_once('(')?;
        let (name, parameters) = (Words::of(name), rest.split(')').next()?);
        let has = |colour: &str| {
            let is_a_flag = |it: &str| identifiers(it).any(|word| word.starts_with("bool"));
            let is_asked = |it: &str| Words::of(it).has(&format!("is {colour}"));
            parameters.split(',').any(|it| is_asked(it) || (is_a_flag(it) && Words::of(it).has(colour)))
        };
        (name.has("pawn") && has(own) != has(other)).then(|| Some(Value::Bool(has(own))))
    };
    text.lines().find_map(of_line)
}

/// The value of a constant for a colour. It is `Some(None)` if there is one that we cannot pass.
fn colour_constant(text: &str, [own, other]: Sides) -> Option<Option<Value>> {
    let all: Vec<_> = names(text).collect();
    let of_place = |at: usize| {
        let (before, _, after) = &all[at];
        let name = Words::of(&text[before.len()..text.len() - after.len()]);
        let is_a_colour = name.phrase() == own || name.has_any(&["color", "colour", "side"]);
        // The members of Python's plain Enum are equal to no number and no string.
        let is_opaque = before.rsplit("class ").next().is_some_and(|class| {
            let heading = class.lines().next().unwrap_or_default();
            heading.contains("(Enum)") || heading.contains("(enum.Enum)")
        });
        if let Some(value) = value_given(before, after).and_then(literal).filter(|_| is_a_colour) {
            return Some((!is_opaque).then_some(value));
        }
        let is_other = |at: Option<usize>| at.and_then(|it| all.get(it)).is_some_and(|it| it.1 == other);
        let place = [is_other(Some(at + 1)), is_other(at.checked_sub(1))].iter().position(|&is| is)?;
        // It stands beside the other colour at the start of an enum, or of `WHITE, BLACK = 0, 1`.
        let (opening, _, rest) = &all[at - place];
        let heading = opening.trim_end().strip_suffix('{').and_then(|it| it.rsplit([';', '}']).next());
        let rest = rest.strip_prefix(" = 0").unwrap_or(rest);
        if heading.is_some_and(|it| identifiers(it).any(|word| word == "enum")) && rest.starts_with(',') {
            return Some(Some(Value::Number(place as i128)));
        }
        let (_, values) = rest.lines().next()?.split_once(" = ").filter(|_| rest.starts_with(','))?;
        let values = values.replace("range(2)", "0, 1");
        Some(Some(literal(values.split(',').nth(place)?.trim_matches([' ', '(', ')', '[', ']']))?))
    };
    let is_a_definition = |at: &usize| all[*at].1 == own;
    (0..all.len()).filter(is_a_definition).find_map(of_place)
}

/// The string for a colour, spelt as the one for either colour that the source compares with.
fn colour_literal(text: &str, [own, other]: Sides) -> Option<Value> {
    let spellings = |colour: &str| {
        let (initial, capital) = (&colour[..1], colour[..1].to_uppercase());
        [colour.into(), colour.to_uppercase(), capital.clone() + &colour[1..], initial.into(), capital]
    };
    text.split("==").skip(1).find_map(|rest| {
        let word =
            rest.trim_start_matches(['=', ' ']).strip_prefix(['"', '\''])?.split(['"', '\'']).next()?;
        // A lone `b` may as well be a bishop.
        let place = [own, other].into_iter().find_map(|it| spellings(it).iter().position(|it| it == word));
        let place = place.filter(|_| !word.eq_ignore_ascii_case("b"))?;
        Some(Value::Text(spellings(own)[place].clone()))
    })
}

fn literal(text: &str) -> Option<Value> {
    let unquoted = text.trim_matches(['"', '\'']);
    match &*unquoted.to_lowercase() {
        "white" | "w" | "black" | "b" if unquoted != text => Some(Value::Text(unquoted.into())),
        "true" | "false" => Some(Value::Bool(unquoted.starts_with(['t', 'T']))),
        number => number.parse().ok().filter(|it| (-1..=16).contains(it)).map(Value::Number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_square_is_read_from_the_source() {
        for (text, square) in [
            ("enum { a8, b8, c8, d8, e8, a1, b1, c1, d1, };", Some("a8")),
            ("enum Square { SQ_A8 = 56, SQ_B8, SQ_C8, SQ_D8, SQ_A1 = 0, SQ_B1 };", Some("a1")),
            ("A1, B1, C1, D1, E1, F1, G1, H1 = 0, 1, 2, 3, 4, 5, 6, 7", Some("a1")),
            ("pub const H1: u8 = 0;", Some("h1")),
            ("// Bit 0 is a8, and bit 63 is h1.", Some("a8")),
            ("// a8 b8 c8 d8\nif (A1 == 0) {}", None),
        ] {
            assert_eq!(first_square(text), square, "{text}");
        }
    }

    #[test]
    fn white_is_read_from_the_source() {
        let number = |number: i128| Some(Value::Number(number));
        for (text, white) in [
            ("enum Color { WHITE, BLACK };", number(0)),
            ("pub enum Side {\n    Black,\n    White,\n}", number(1)),
            ("enum { black = 0, white };", number(1)),
            ("#define WHITE 1\n", number(1)),
            ("pub const WHITE: usize = 0;", number(0)),
            ("BLACK, WHITE = range(2)", number(1)),
            ("BLACK, WHITE = 0, 1", number(1)),
            ("const Color = { WHITE: 'w', BLACK: 'b' };", Some(Value::Text("w".into()))),
            ("if colour == \"white\":", Some(Value::Text("white".into()))),
            ("enum { WHITE, BLACK };\nU64 pawn_attacks(int s, bool isWhite) {", Some(Value::Bool(true))),
            ("class Color(Enum):\n    WHITE = 0", None),
            ("both(WHITE, BLACK); if (c == WHITE) {}", None),
        ] {
            assert_eq!(Numbering::of(text, &[]).colours[0], white, "{text}");
        }
    }

    #[test]
    fn black_is_read_from_the_source_and_never_guessed() {
        for (text, black) in [
            ("enum Color { WHITE, BLACK };", Some(Value::Number(1))),
            ("enum { black = 0, white };", Some(Value::Number(0))),
            ("WHITE, BLACK = 1, -1", Some(Value::Number(-1))),
            ("WHITE = 1", None),
            ("if colour == 'White':", Some(Value::Text("Black".into()))),
            ("U64 pawn_attacks(int s, bool isWhite) {", Some(Value::Bool(false))),
        ] {
            assert_eq!(Numbering::of(text, &[]).colours[1], black, "{text}");
        }
    }
}
