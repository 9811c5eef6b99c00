//! People's own signatures for a distance function, and their own orders for a program's input.
//!
//! A signature is a row of `SQUARES` with a row of `SIZES`. It is checked as a judge that nobody has published:
//! it gets a fixed list of inputs, on boards small enough for any plain search.

use super::Judge;
use super::table::{Answer, Argument, JudgeRow, NeverAsked, Origin};
use crate::facts::Facts;
use crate::piece::{Piece, Trip};
use crate::text::{Error, quoted};
use std::fmt;

/// The longest side for a function that is given its size.
const LONGEST_SIDE: i64 = 40;

/// A board without edges is asked about on so many squares a side, with the first at this negative number.
const ENDLESS_SIDE: i64 = 24;
const ENDLESS_FIRST: i8 = -8;

/// A way to pass the start and the target.
struct Squares {
    /// Its word in `--input`.
    name: &'static str,
    /// The arguments for one square, whose placeholders begin with `end`.
    arguments: fn(end: &str) -> Vec<Argument>,
    is_numbered: bool,
    /// Pieces of source, of which it takes one for this way to be tried. With none, it is always tried.
    hints: &'static [&'static str],
}

/// Four numbers, of which both x come first.
const BY_AXIS: &str = "by-axis";

const SQUARES: [Squares; 9] = [
    Squares {
        name: "two-pairs",
        arguments: |end| vec![Argument::List(xy(end))],
        is_numbered: true,
        hints: &[],
    },
    Squares {
        name: "two-tuples",
        arguments: |end| vec![Argument::Tuple(xy(end))],
        is_numbered: true,
        hints: &[],
    },
    Squares { name: "four-numbers", arguments: xy, is_numbered: true, hints: &[] },
    Squares { name: BY_AXIS, arguments: xy, is_numbered: true, hints: &[] },
    Squares {
        name: "two-names",
        arguments: |end| vec![part(end, "name")],
        is_numbered: false,
        hints: &["ord", "Code", "charAt", "bytes", "'a'", "\"a\"", "abcdefgh", "96", "97", "ower", "pper"],
    },
    Squares {
        name: "two-capitals",
        arguments: |end| vec![part(end, "capital")],
        is_numbered: false,
        hints: &["'A'", "\"A\"", "ABCDEFGH", "64", "65"],
    },
    Squares {
        name: "two-indices",
        arguments: |end| vec![part(end, "index")],
        is_numbered: true,
        hints: &["%", "divmod", "& 7", "&7", "17"],
    },
    Squares {
        name: "two-points",
        arguments: |end| vec![Argument::Record(["x", "y"].into_iter().zip(xy(end)).collect())],
        is_numbered: true,
        hints: &[".x", "'x'", "\"x\"", "{ x", "{x"],
    },
    Squares {
        name: "two-cells",
        arguments: |end| vec![Argument::Record(["row", "col"].into_iter().zip(xy(end)).collect())],
        is_numbered: true,
        hints: &[".row", "'row'", "\"row\"", "{ row", "{row"],
    },
];

/// The ways to pass the size: the word in `--input`, and the arguments before the squares and after them.
const SIZES: [(&str, &[&str], &[&str]); 6] = [
    ("size-first", &["{side}"], &[]),
    ("size-last", &[], &["{side}"]),
    ("sides-first", &["{width}", "{height}"], &[]),
    ("sides-last", &[], &["{width}", "{height}"]),
    ("height-width-first", &["{height}", "{width}"], &[]),
    ("height-width-last", &[], &["{height}", "{width}"]),
];

/// The ways to lay out a program's input: the word in `--input`, and what parts the size from the squares, one
/// square from the other, and the values within each.
const LINES: [(&str, [&str; 3]); 4] = [
    ("one-line", [" ", " ", " "]),
    ("square-lines", ["\n", "\n", " "]),
    ("size-line", ["\n", " ", " "]),
    ("value-lines", ["\n", "\n", "\n"]),
];

/// Only these can be typed.
const TYPED: [&str; 3] = ["four-numbers", "two-names", "two-capitals"];

fn part(end: &str, part: &str) -> Argument {
    Argument::One(format!("{{{end}-{part}}}"))
}

fn xy(end: &str) -> Vec<Argument> {
    vec![part(end, "x"), part(end, "y")]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Board {
    /// The function is given its size, in this row of `SIZES`.
    Given(usize),
    Fixed(i64),
    Endless,
}

/// How a function of someone's own design takes a trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnSignature {
    /// Its row of `SQUARES`.
    squares: usize,
    board: Board,
    is_from_1: bool,
    /// For a program, its row of `LINES`.
    lines: Option<usize>,
}

impl OwnSignature {
    /// This row of `SQUARES` with no modifier.
    fn plain(squares: usize) -> Self {
        Self { squares, board: Board::Fixed(8), is_from_1: false, lines: None }
    }

    /// Each word that `--input` may begin with, and the call that it stands for.
    pub fn formats() -> impl Iterator<Item = [String; 2]> {
        (0..SQUARES.len()).map(|squares| {
            let judge = Self::plain(squares).judge(None, false);
            let trip = Trip::new(&Piece::knight(), Some([8, 8]), [0, 0], [1, 2]);
            [SQUARES[squares].name.to_owned(), judge.form(true).case(&trip.into()).trim_end().to_owned()]
        })
    }

    /// Those that a source leaves open, the likeliest first.
    pub fn likely_in(facts: &Facts, has_tuples: bool) -> Vec<Self> {
        let (code, mut boards) = (&facts.code, vec![Board::Fixed(8)]);
        boards.extend(facts.other_sides().into_iter().map(|side| Board::Fixed(side as i64)));
        boards.extend((0..SIZES.len()).map(Board::Given).chain([Board::Endless]));
        let mut signatures: Vec<Self> = Vec::new();
        for is_from_1 in [false, true] {
            for (squares, Squares { name, hints, .. }) in SQUARES.iter().enumerate() {
                let is_hinted = hints.is_empty() || hints.iter().any(|hint| code.contains(hint));
                if is_hinted && (has_tuples || *name != "two-tuples") {
                    let base = Self { is_from_1, ..Self::plain(squares) };
                    signatures.extend(boards.iter().map(|&board| Self { board, ..base }));
                }
            }
        }
        signatures.retain(|signature| signature.is_possible());
        signatures
    }

    /// The same for a program. One that `reads_by_line` minds how its values are laid out.
    pub fn likely_for_a_program(facts: &Facts, reads_by_line: bool) -> Vec<Self> {
        let (signatures, layouts) =
            (Self::likely_in(facts, false), if reads_by_line { LINES.len() } else { 1 });
        let in_layout = |row: usize| signatures.iter().map(move |&it| Self { lines: Some(row), ..it });
        (0..layouts).flat_map(in_layout).filter(|it| it.is_possible()).collect()
    }

    /// The signature that the value of `--input` names, if it begins as one does.
    pub fn parse(input: &str) -> Option<Result<Self, Error>> {
        let mut words = input.split(',');
        let first = words.next()?;
        let squares = SQUARES.iter().position(|squares| squares.name == first)?;
        let mut signature = Self::plain(squares);
        for word in words {
            let side = word.strip_prefix("side-").and_then(|side| side.parse().ok());
            match (word, SIZES.iter().position(|size| size.0 == word), side) {
                ("from-1", ..) => signature.is_from_1 = true,
                _ if LINES.iter().any(|it| it.0 == word) => {
                    signature.lines = LINES.iter().position(|it| it.0 == word)
                }
                ("endless", ..) => signature.board = Board::Endless,
                (_, Some(row), _) => signature.board = Board::Given(row),
                (_, _, Some(side @ 1..=100)) => signature.board = Board::Fixed(side),
                _ => {
                    let sizes = SIZES.map(|size| size.0).join(", ");
                    let known = format!(
                        "from-1, side-1 to side-100, endless, {sizes}, {}",
                        LINES.map(|it| it.0).join(", ")
                    );
                    return Some(Err(Error::new(format!("{} is none of {known}", quoted(word)))));
                }
            }
        }
        let impossible = || Error::new(format!("squares cannot be given as {input}"));
        Some(signature.is_possible().then_some(signature).ok_or_else(impossible))
    }

    /// For `--call`, which is given the size if it `asks_for_size`.
    pub fn of_call(asks_for_size: bool) -> Self {
        if asks_for_size { Self { board: Board::Given(0), ..Self::plain(0) } } else { Self::plain(0) }
    }

    fn is_possible(self) -> bool {
        let Squares { name, is_numbered, .. } = SQUARES[self.squares];
        match self.board {
            _ if self.lines.is_some() && !TYPED.contains(&name) => false,
            Board::Endless => is_numbered && !self.is_from_1 && name != "two-indices",
            Board::Fixed(side) if !is_numbered => side <= 26 && !self.is_from_1,
            _ => is_numbered || !self.is_from_1,
        }
    }

    pub fn is_endless(self) -> bool {
        self.board == Board::Endless
    }

    /// What must hold for a solver that fits it to be right, where a slip on 8x8 would fit it too.
    pub fn doubt(self) -> Option<&'static str> {
        match self.board {
            Board::Endless => {
                Some("its board has no edges. For 8x8, leave `,endless` out of the command below")
            }
            Board::Fixed(7) => Some("its board is 7x7. For 8x8, leave `,side-7` out of the command below"),
            _ => None,
        }
    }

    /// The arguments before the squares, those of each square, and those after them.
    fn parts(self) -> [Vec<Argument>; 4] {
        let (_, before, after) =
            if let Board::Given(row) = self.board { SIZES[row] } else { ("", &[][..], &[][..]) };
        let sizes = |templates: &[&str]| templates.iter().map(|&it| Argument::One(it.into())).collect();
        let [mut start, mut target] = ["start", "target"].map(SQUARES[self.squares].arguments);
        if SQUARES[self.squares].name == BY_AXIS {
            std::mem::swap(&mut start[1], &mut target[0]);
        }
        [sizes(before), start, target, sizes(after)]
    }

    pub fn arguments(self) -> Vec<Argument> {
        self.parts().concat()
    }

    fn stdin(self) -> Option<String> {
        let [after_size, after_square, after_value] = LINES[self.lines?].1;
        let [before, start, target, after] = self
            .parts()
            .map(|part| part.iter().map(Argument::text).collect::<Vec<String>>().join(after_value));
        Some([before, start + after_square + &target, after].join(after_size).trim().into())
    }

    /// The judge that calls a function in this way.
    pub fn judge(self, piece: Option<&Piece>, gives_routes: bool) -> Judge {
        let (sides, from) = match self.board {
            // Many read just one digit of a name.
            Board::Given(_) if !SQUARES[self.squares].is_numbered => ([1, 8], 0),
            Board::Given(_) => ([1, LONGEST_SIDE], self.is_from_1.into()),
            Board::Fixed(side) => ([side; 2], self.is_from_1.into()),
            Board::Endless => ([ENDLESS_SIDE; 2], ENDLESS_FIRST),
        };
        let row = JudgeRow {
            sides: Some(sides),
            oblong: matches!(self.board, Board::Given(row) if SIZES[row].1.len() + SIZES[row].2.len() == 2),
            from,
            stdin: self.stdin(),
            function: self.lines.is_none().then(|| "f".into()),
            arguments: if self.lines.is_none() { self.arguments() } else { Vec::new() },
            answer: if gives_routes { Answer::Route } else { Answer::Moves },
            unconfirmed: vec![NeverAsked::Unreachable],
            ..JudgeRow::default()
        };
        let name = format!("{self}{}", if gives_routes { ",route" } else { "" });
        let mut judge =
            row.into_judge(&name, Origin::Signature(self)).expect("every possible signature is a valid row");
        judge.limits.piece = piece.cloned().or(judge.limits.piece);
        judge
    }
}

impl fmt::Display for OwnSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SQUARES[self.squares].name)?;
        match self.board {
            Board::Fixed(8) => {}
            Board::Fixed(side) => write!(f, ",side-{side}")?,
            Board::Given(row) => write!(f, ",{}", SIZES[row].0)?,
            Board::Endless => f.write_str(",endless")?,
        }
        f.write_str(if self.is_from_1 { ",from-1" } else { "" })?;
        self.lines.map_or(Ok(()), |row| write!(f, ",{}", LINES[row].0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_signature_makes_a_judge_and_is_read_back_from_its_name() {
        let code = "SIZE = 12; ord('A') % p.x, p.row";
        let facts =
            Facts { code: code.into(), words: crate::facts::words::Words::of(code), ..Facts::default() };
        let signatures = OwnSignature::likely_in(&facts, true);
        assert!(signatures.iter().any(|it| it.to_string() == "two-tuples,side-12,from-1"));
        for signature in signatures {
            assert_eq!(OwnSignature::parse(&signature.to_string()), Some(Ok(signature)));
            assert_eq!(signature.judge(None, false).function().unwrap().1, signature.arguments().len());
        }
        let program = OwnSignature::parse("four-numbers,size-first,size-line").unwrap().unwrap();
        assert_eq!(program.stdin().unwrap(), "{side}\n{start-x} {start-y} {target-x} {target-y}");
        assert!(OwnSignature::likely_for_a_program(&facts, true).contains(&program));
        assert!(OwnSignature::parse("two-names,endless").unwrap().is_err());
        assert_eq!(OwnSignature::parse("json"), None);
    }
}
