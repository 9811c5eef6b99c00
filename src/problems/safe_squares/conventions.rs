//! How a solver of safe-squares in another process is called. The conventions are those of `placement`, for
//! the knight on 8x8.

use super::{Answer, Board, SafeSquares, evidence};
use crate::model::{Scope, Trial};
use crate::piece::Piece;
use crate::placement::conventions::{PlacementConvention, formats, rounds};
use crate::placement::{Placement, PlacementProblem, RawAnswer, Size};
use crate::protocol::{Callee, ConventionOptions, Protocol};
use crate::text::Error;

impl Protocol for SafeSquares {
    type Convention = PlacementConvention;

    fn formats() -> Vec<[&'static str; 3]> {
        formats()
    }

    fn conventions(
        options: &ConventionOptions,
        _: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<PlacementConvention>>, Error> {
        rounds(options, callee, &Piece::knight(), [8, 8])
    }

    fn likeness(expected: &Answer, actual: &Answer) -> u32 {
        evidence::likeness(expected, actual)
    }

    fn evidence(trials: &[Trial<Self>]) -> u32 {
        evidence::strength(trials)
    }
}

impl PlacementProblem for SafeSquares {
    fn piece(_: &Board) -> Piece {
        Piece::knight()
    }

    fn placement(board: &Board) -> Placement {
        (*board).into()
    }

    fn answer(said: RawAnswer) -> Option<Answer> {
        Some(match said {
            RawAnswer::Count(count) => Answer::Count(count),
            // Bits past the board are kept: they are a wrong answer with a known cause.
            RawAnswer::Attacks(attacked, past) => Answer::Mask(attacked.number() | past),
        })
    }

    fn probes(_: &Scope, _: &Piece, _: Size, is_lone: bool) -> Vec<Board> {
        if is_lone { evidence::lone_knights() } else { evidence::boards() }
    }
}
