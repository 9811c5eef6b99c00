//! The trait through which shared code reaches the inputs and answers of safe-squares and of safe-grid.

use super::{Placement, Size};
use crate::model::{Problem, Scope};
use crate::piece::Piece;

/// A solver's answer as a convention reads it, before it becomes the answer type of one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawAnswer {
    Count(i128),
    /// The attacked squares, and any bits of its mask that lie past the board.
    Attacks(Placement, u128),
}

/// A problem that asks how many squares of a board are safe.
pub trait PlacementProblem: Problem {
    /// Whether its inputs differ in their piece and their size.
    const HAS_VARIANTS: bool = false;

    fn piece(input: &Self::Input) -> Piece;

    fn placement(input: &Self::Input) -> Placement;

    /// `said` as this problem's answer, or `None` if that type cannot hold it.
    fn answer(said: RawAnswer) -> Option<Self::Answer>;

    /// The inputs that tell conventions apart. If `is_lone`, each has just one piece, for a function of one
    /// square.
    fn probes(scope: &Scope, piece: &Piece, size: Size, is_lone: bool) -> Vec<Self::Input>;
}
