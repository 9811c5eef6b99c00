//! Draws a position with the knight's moves.

use super::Position;
use crate::picture::{Axes, Drawing, sketch};
use crate::piece::bit_of;

const KEY: [[&str; 2]; 4] =
    [["o", "right move"], ["+", "wrongly given"], ["-", "wrongly left out"], ["K", "white; k is black"]];

/// The pieces in the letters of a FEN, and the `right` moves with any that a solver's `actual` ones add or lack.
pub(super) fn failure(position: &Position, right: u64, actual: Option<u64>) -> Drawing {
    let board = sketch(Axes::of_board(8, 8), |at| {
        let mark = match [right, actual.unwrap_or(right)].map(|set| set & bit_of(at) != 0) {
            [true, true] => "o",
            [true, false] => "-",
            [false, true] => "+",
            [false, false] => "",
        };
        match char::from(position.letters()[8 * at.y + at.x]) {
            '.' if !mark.is_empty() => mark.into(),
            letter => format!("{mark}{letter}"),
        }
    });
    let colour = if position.is_white() { "white" } else { "black" };
    let title = format!("the {colour} knight on {} in {}", position.place(), position.fen());
    Drawing::of(&title, [board.titled("Moves", &KEY)])
}
