//! A function as its driver lists it, and what the names of its parameters say that it takes.

use super::words::Words;
use crate::protocol::Meaning::{self, Board, Colour, Coordinate, Nothing, Number, Pieces, Size, Square};

/// Words in the name of a parameter, and what it may then be given. The first row that fits counts.
const NAMES: [(&[&str], &[Meaning]); 10] = [
    (&["side"], &[Size, Colour]),
    (&["size", "dim", "dimension", "width", "height", "length", "len"], &[Size, Number]),
    (&["rows", "cols", "columns", "files", "ranks", "xs", "ys"], &[Size, Board]),
    (
        &["x", "y", "row", "col", "column", "file", "rank", "sx", "sy", "tx", "ty", "ex", "ey"],
        &[Coordinate, Board],
    ),
    (&["color", "colour", "turn", "player", "stm"], &[Colour]),
    (&["white", "black"], &[Colour, Pieces]),
    (&["own", "friendly", "friends", "ours", "allies", "enemy", "enemies", "theirs", "opponent"], &[Pieces]),
    (&["occ", "occupied", "occupancy", "blockers"], &[Pieces, Board, Nothing]),
    // A square may come as a bitboard of one bit, and a position may be a whole board.
    (
        &[
            "sq",
            "square",
            "pos",
            "position",
            "cell",
            "start",
            "end",
            "src",
            "source",
            "dest",
            "destination",
            "target",
            "goal",
            "finish",
            "origin",
            "from",
            "to",
        ],
        &[Square, Board],
    ),
    (&["board", "grid", "knights", "bitboard", "bb", "squares", "positions"], &[Board]),
];

/// What a name of one letter usually stands for. Golfers use any letter for anything, so it rules nothing out.
const LETTERS: [(&str, Meaning); 3] = [("xyrcfij", Coordinate), ("nm", Size), ("s", Square)];

/// One function or table.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// With its class or module. It is empty for a bare lambda.
    pub name: String,
    /// The fewest and the most arguments that it is given.
    pub least: usize,
    pub most: usize,
    /// The names of its parameters, those with a default included. It is empty if its driver does not tell.
    pub parameters: Vec<String>,
    /// The names that its body uses, with anything between them.
    pub names_used: String,
    /// Whether it is a table, which the driver serves as a function of its indices.
    pub is_table: bool,
    /// Why it cannot be called, if it cannot.
    pub obstacle: Option<String>,
}

/// How the names of a function's parameters compare with what it would be given, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// A name says that its parameter is something else.
    Contradicts,
    /// A name says nothing.
    Open,
    Confirms,
}

impl Signature {
    pub fn takes(&self, arguments: usize) -> bool {
        (self.least..=self.most).contains(&arguments)
    }

    /// Has it be given a colour or other pieces even where it has a default, since that would hide half of its work.
    /// A square that has a default may be given too, since a target's default is only an example.
    pub fn require_telling_defaults(&mut self) {
        while let Some(name) = self.parameters.get(self.most).filter(|_| self.most > 0) {
            let is = |meaning| agreement(name, meaning) == Agreement::Confirms;
            if is(Colour) || is(Pieces) {
                self.least = self.most + 1;
            } else if !is(Square) {
                break;
            }
            self.most += 1;
        }
    }

    pub fn agreement(&self, arguments: &[Meaning]) -> Agreement {
        let name = |at: usize| self.parameters.get(at).map_or("", String::as_str);
        let each = arguments.iter().enumerate().map(|(at, &meaning)| agreement(name(at), meaning));
        each.min().unwrap_or(Agreement::Open)
    }
}

fn agreement(name: &str, meaning: Meaning) -> Agreement {
    let words = Words::of(name);
    if let [letter] = words.phrase().as_bytes() {
        let is_usual =
            LETTERS.iter().any(|(letters, it)| letters.as_bytes().contains(letter) && *it == meaning);
        return if is_usual { Agreement::Confirms } else { Agreement::Open };
    }
    match NAMES.iter().find(|(names, _)| words.phrase().split(' ').any(|word| names.contains(&word))) {
        Some((_, [first, ..])) if *first == meaning => Agreement::Confirms,
        Some((_, meanings)) if !meanings.contains(&meaning) => Agreement::Contradicts,
        _ => Agreement::Open,
    }
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Confirms, Contradicts, Open};
    use super::*;

    #[test]
    fn a_name_rules_out_only_what_it_plainly_is_not() {
        for (parameters, arguments, expected) in [
            ("start end", &[Coordinate, Coordinate][..], Contradicts),
            ("x y", &[Coordinate, Coordinate], Confirms),
            ("x y", &[Square, Square], Open),
            ("sq own", &[Square, Size], Contradicts),
            ("KnightPos TargetPos N", &[Square, Square, Size], Confirms),
            ("board_size start_row", &[Size, Coordinate], Confirms),
            ("p1 p2", &[Square, Square], Open),
            ("", &[Board], Open),
        ] {
            let function = Signature {
                parameters: parameters.split(' ').map(String::from).collect(),
                ..Signature::default()
            };
            assert_eq!(function.agreement(arguments), expected, "{parameters}");
        }
    }
}
