//! Grades a variant's cases, by the faults that add or drop one attack.

use super::{Board, SafeGrid};
use crate::model::Scope;
use crate::piece::Piece;
use crate::placement::fault_cover::Effort;
use crate::placement::fault_set::Faults;
use crate::placement::grade::Graded;
use crate::placement::{Placement, Size};

/// The budget of `--complete`. One visit of its search costs about the square of the board's area.
const COMPLETION_WORK: usize = 4_000_000;
const MOST_VISITS: usize = 2000;

fn variant(scope: &Scope) -> (Piece, Size) {
    scope.variant().unwrap_or((Piece::knight(), [8, 8]))
}

impl Graded for SafeGrid {
    fn faults(scope: &Scope) -> Faults {
        let (piece, size) = variant(scope);
        Faults::all(&piece, size, false, &[])
    }

    fn effort(area: usize) -> Effort {
        let affordable = (COMPLETION_WORK / area.pow(2)).min(MOST_VISITS);
        // With so few visits the search would gain nothing, and the greedy choice is kept.
        let visits = if affordable < 50 { 0 } else { affordable };
        Effort { starts: (400 / area).clamp(1, 8), changes: 3 * area, visits }
    }

    fn input(placement: Placement, scope: &Scope) -> Board {
        Board { placement, piece: variant(scope).0 }
    }
}
