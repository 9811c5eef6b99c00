//! Draws a board that a solver of safe-grid failed on.

use super::{Answer, Board};
use crate::picture::Drawing;
use crate::placement::Placement;
use crate::placement::draw;

/// The board with its right attacks, and where a solver gave its own, how they differ.
pub(super) fn failure(board: &Board, actual: Option<&Answer>) -> Drawing {
    let said = match actual {
        Some(Answer::Attacks(squares)) => {
            Some(Placement::of(board.placement.size(), squares.iter().copied()))
        }
        _ => None,
    };
    let picture = draw::failure("piece", &board.placement, &board.attacks(), said.as_ref());
    Drawing::of(&format!("{} on {}x{}", board.piece().title(), board.width(), board.height()), [])
        .then(picture)
}
