//! The knight's boards with their attacks marked.

use super::{Answer, Board, attacks};
use crate::picture::Drawing;
use crate::placement::{Placement, draw};

fn set(squares: u64) -> Placement {
    Board(squares).into()
}

#[cfg(feature = "cli")]
pub fn with_attacks(board: Board, colour: bool) -> String {
    draw::with_attacks(&board.into(), &set(attacks(board.0)), colour)
}

/// The board with its right attacks, and beside it a solver's mask, if it gave one.
pub(super) fn failure(board: Board, expected: Answer, actual: Option<Answer>) -> Drawing {
    let said = match (expected, actual) {
        (Answer::Mask(_), Some(Answer::Mask(mask))) => Some(set(mask as u64)),
        _ => None,
    };
    draw::failure("knight", &board.into(), &set(attacks(board.0)), said.as_ref())
}
