//! Draws a position beside the knight's moves.

use super::Position;
use crate::picture::{Axes, side_by_side, sketch};
use crate::piece::bit_of;

/// The pieces in the letters of a FEN, and the `right` moves with any that a solver's `actual` ones add or lack.
pub(super) fn failure(position: &Position, right: u64, actual: Option<u64>) -> String {
    let (axes, actual) = (Axes::of_board(8, 8), actual.unwrap_or(right));
    let pieces = sketch(axes, |at| char::from(position.letters()[8 * at.y + at.x]));
    let moves = sketch(axes, |at| match [right, actual].map(|set| set & bit_of(at) != 0) {
        [true, true] => 'o',
        [true, false] => '-',
        [false, true] => '+',
        _ if at == position.place() => 'N',
        _ => '.',
    });
    let key = "\nN the knight\no right move\n+ wrongly given\n- wrongly left out".to_owned();
    let colour = if position.is_white() { "white" } else { "black" };
    let title = format!("the {colour} knight on {} in {}", position.place(), position.fen());
    format!("{title}\n{}", side_by_side(&[pieces, moves, key]))
}
