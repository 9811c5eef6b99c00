//! What a source says, as plain data: its words, its functions with their parameters, who calls whom, and its
//! tables. Nothing here starts a process, and nothing here depends on a solver's answers.
//!
//! `outline` reads a compiled language, and a script's driver lists the same things for `script`. From there on
//! all languages share one path: `calls` finds the initialisers, `tables` the tables, and `entry` what to check.

pub mod calls;
pub mod definitions;
pub mod entry;
pub mod files;
pub mod game;
pub mod names;
pub mod numbering;
pub mod outline;
mod parameters;
mod pieces;
pub mod position;
pub mod script;
mod signature;
pub mod tables;
pub mod words;

pub use signature::{Agreement, Signature};

use numbering::Numbering;
use words::{Words, identifiers};

/// Words that only a search for routes has, and words that such a search often has.
const SEARCH_WORDS: [&str; 7] = ["bfs", "dfs", "queue", "deque", "popleft", "shortest", "frontier"];
const LIKELY_SEARCH_WORDS: [&str; 12] =
    ["q", "dist", "distance", "visited", "visit", "vis", "seen", "stack", "todo", "front", "level", "depth"];

/// Words after which a source gives the side of its one board, as in `N = 10`.
const SIDE_WORDS: [&str; 9] = ["n", "size", "side", "dim", "dimension", "width", "row", "board", "len"];

/// Words that repeat a piece of code, in any language.
const LOOP_WORDS: [&str; 16] = [
    "for", "while", "loop", "until", "goto", "each", "times", "upto", "downto", "map", "reduce", "inject",
    "iterate", "range", "foreach", "step",
];

/// The facts that come from the text of a source alone. A command has none.
#[derive(Default)]
pub struct Facts {
    /// Its code without the comments that begin a line.
    pub code: String,
    pub words: Words,
    /// The same with its comments, which say what it is for but not what it does.
    pub all_words: Words,
    /// How it numbers squares and colours. That is looked for only if it has pawns.
    pub numbering: Numbering,
}

impl Facts {
    /// Whether its code is plainly a search for routes, and so no count of safe squares.
    pub fn is_a_search(&self) -> bool {
        self.words.has_any(&SEARCH_WORDS) && !self.words.has_any(&["safe square", "attack", "attacked"])
    }

    pub fn may_be_a_search(&self) -> bool {
        self.words.has_any(&SEARCH_WORDS) || self.words.has_any(&LIKELY_SEARCH_WORDS)
    }

    /// Whether it compares something with a side times itself and keeps no queue, as a search for a tour does.
    pub fn may_be_a_tour(&self) -> bool {
        let is_an_area = |rest: &str| {
            let rest = rest.trim_start_matches([' ', '(', '=']);
            let side = identifiers(rest).next().filter(|side| side.starts_with(char::is_alphabetic));
            let other = side.and_then(|side| rest.strip_prefix(side)?.trim_start().strip_prefix('*'));
            other.is_some_and(|other| identifiers(other).next() == side)
        };
        let mut compared = self.code.match_indices("==").chain(self.code.match_indices(">"));
        !self.words.has_any(&["queue", "deque", "bfs"])
            && compared.any(|(at, sign)| is_an_area(&self.code[at + sign.len()..]))
    }

    pub fn has_loops(&self) -> bool {
        self.words.has_any(&LOOP_WORDS)
    }

    /// Whether it is a part of a chess game or an engine, whose main program is the game and no solver.
    pub fn is_of_a_game(&self) -> bool {
        let pieces = ["pawn", "bishop", "rook", "queen", "king"].iter().filter(|it| self.words.has(it));
        pieces.count() >= 2 || self.words.has_any(&["uciok", "readyok", "xboard"])
    }

    /// The leaper that it is about, if it names one and never the knight.
    pub fn other_piece(&self) -> Option<&'static str> {
        let named = names::LEAPERS.into_iter().find(|piece| self.all_words.has(piece))?;
        (named != "knight").then_some(named)
    }

    /// The sides other than 8 that its board may have: those that it names, and then those that it compares with.
    /// A bound of 7 or 9 is left out, since it is the usual slip on a chessboard.
    pub fn other_sides(&self) -> Vec<usize> {
        const MOST: usize = 3;
        let words: Vec<&str> = self.words.phrase().split(' ').collect();
        let is_a_side = |word: &str| SIDE_WORDS.contains(&word.strip_suffix('s').unwrap_or(word));
        let named = words.windows(2).filter(|it| is_a_side(it[0])).filter_map(|it| it[1].parse().ok());
        let bounds = self.code.match_indices(['<', '>']).filter_map(|(at, sign)| {
            let rest = &self.code[at + 1..];
            let is_a_shift = rest.starts_with(sign) || self.code[..at].ends_with(sign);
            let number = rest.trim_start_matches(['=', ' ']);
            let bound: usize =
                identifiers(number).next().filter(|it| number.starts_with(it))?.parse().ok()?;
            let side = bound + usize::from((sign == "<") == rest.starts_with('='));
            // Counted from 1, the last square has the number of the side.
            (!is_a_shift).then_some([side, bound])
        });
        let mut sides: Vec<usize> = Vec::new();
        for side in named.chain(bounds.flatten().filter(|side| !(7..=9).contains(side))) {
            if side != 8 && (4..=100).contains(&side) && side != 63 && side != 64 && !sides.contains(&side) {
                sides.push(side);
            }
        }
        sides.truncate(MOST);
        sides
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_named_or_compared_with_but_a_slip_on_a_chessboard_is_none() {
        let sides = |code: &str| {
            Facts { code: code.into(), words: Words::of(code), ..Facts::default() }.other_sides()
        };
        assert_eq!(sides("SIZE = 9"), [9]);
        assert_eq!(sides("if 0 <= x < 10 and y <= 5"), [10, 6, 5]);
        assert_eq!(sides("x <= 8 && y < 7 && s < 64 && (b << 17)"), [0; 0]);
    }
}
