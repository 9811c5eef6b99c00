//! Boards to another process, and counts or attacks back, by the conventions that every variant shares.

use super::{Answer, Board, SafeSquares, evidence};
use crate::cover::conventions::{Convention, formats, rounds};
use crate::cover::{Cover, Placement, Said, Size};
use crate::model::{Scope, Trial};
use crate::piece::Piece;
use crate::protocol::{Callee, ConventionOptions, Protocol};
use crate::text::Error;

impl Protocol for SafeSquares {
    type Convention = Convention;

    fn formats() -> Vec<[&'static str; 3]> {
        formats()
    }

    fn conventions(
        options: &ConventionOptions,
        _: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<Convention>>, Error> {
        rounds(options, callee, &Piece::knight(), [8, 8])
    }

    fn likeness(expected: &Answer, actual: &Answer) -> u32 {
        evidence::likeness(expected, actual)
    }

    fn evidence(trials: &[Trial<Self>]) -> u32 {
        evidence::strength(trials)
    }
}

impl Cover for SafeSquares {
    fn piece(_: &Board) -> Piece {
        Piece::knight()
    }

    fn placement(board: &Board) -> Placement {
        (*board).into()
    }

    fn answer(said: Said) -> Option<Answer> {
        Some(match said {
            Said::Count(count) => Answer::Count(count),
            // Bits past the board are kept: they are a wrong answer with a known cause.
            Said::Attacks(attacked, past) => Answer::Mask(attacked.number() | past),
        })
    }

    fn probes(_: &Piece, _: Size, is_lone: bool) -> Vec<Board> {
        if is_lone { evidence::lone_knights() } else { evidence::boards() }
    }
}
