//! Models of what a wrong solver of a variant may be doing.
//!
//! The diagnosis uses them to name a fault. The evidence for a calling convention uses them too, because answers
//! that a simple fault explains show that the solver read its boards correctly.

mod file_masks;
mod jump_model;
mod whole_piece;

pub use jump_model::{GridTrial, JumpModel, loss_of_jumps, right_jumps, usable};

use super::Board;
use crate::inference::Remark;
use crate::piece::Jump;

/// The longest jump that a search for wrong jumps considers.
pub const LONGEST: i32 = 9;

/// For a piece with more jumps than this, that search would take too long.
pub const MOST_JUMPS: usize = 64;

pub struct Fault {
    pub remarks: Vec<Remark>,
    /// The solver's jumps, if it moves as some other piece.
    pub other_piece: Option<Vec<Jump>>,
    /// How many mistakes it takes to write.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub mistakes: usize,
}

/// The fault of the whole piece, or else of its file masks, that explains all of `trials`. Only the first `fitted`
/// of them are used to search for masks, so that the rest can test the result.
pub fn known_fault(board: &Board, trials: &[GridTrial], fitted: usize) -> Option<Fault> {
    whole_piece::find(board, trials).or_else(|| file_masks::find(board, trials, fitted))
}
