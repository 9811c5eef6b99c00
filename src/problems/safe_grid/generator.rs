//! Random boards, and smaller ones. As for the knight, most are sparse, or else full around a few safe squares.

use super::Board;
use crate::cover::{Placement, Size};
use crate::model::dice::{self, Dice};
use crate::model::shrink::fewer;
use crate::model::{Property, Scope};
use crate::piece::Piece;
use arbitrary::{Arbitrary, Unstructured};

pub(super) fn generate(dice: &mut impl Dice, scope: &Scope) -> Board {
    let (kind, piece) = (dice.below(8), scope.random_piece(dice, 18));
    let size = scope.size.unwrap_or_else(|| {
        let most = dice.pick(&[6, 12, 12, 18, 32]);
        let [width, height] = [0; 2].map(|_| dice.between(1, most) as usize);
        [width, if scope.has(Property::Square) { width } else { height }]
    });
    // A seed, so that a large board does not use up libFuzzer's bytes.
    let dice = &mut dice::seeded(dice.bits(), 0);
    let (area, few) = (size[0] * size[1], dice.between(1, 3) as usize);
    let placement = match kind {
        0 => scattered(dice, size, few),
        1..=3 => scattered(dice, size, telling(&piece, size) * kind as usize / 2),
        4 => scattered(dice, size, area * few / 2),
        5 => scattered(dice, size, area / 4).and(&rim(size, 2)),
        6 => scattered(dice, size, few).guard(piece.jumps()).or(&scattered(dice, size, area / 16)),
        _ => scattered(dice, size, few).guard(piece.jumps()).and(&scattered(dice, size, area)),
    };
    Board { placement, piece }
}

/// So many pieces leave about a third of the squares safe, which tells most about each attack.
pub(super) fn telling(piece: &Piece, [width, height]: Size) -> usize {
    (width * height / (piece.jumps().len() + 1)).max(2)
}

/// The squares of so many `throws`.
pub(super) fn scattered(dice: &mut impl Dice, size: Size, throws: usize) -> Placement {
    let blank = Placement::empty(size);
    Placement::of(size, (0..throws).map(|_| blank.square(dice.below(blank.area() as u64) as usize)))
}

/// The squares within `depth` of an edge.
pub(super) fn rim(size @ [width, height]: Size, depth: usize) -> Placement {
    Placement::of_those(size, |at| at.x.min(width - 1 - at.x).min(at.y).min(height - 1 - at.y) < depth)
}

/// `board` with all but one of its pieces removed, or with a run of them.
pub(super) fn smaller(board: &Board) -> Vec<Board> {
    let (squares, size): (Vec<_>, Size) = (board.squares().collect(), board.placement.size());
    fewer(&squares).into_iter().map(|kept| board.with(Placement::of(size, kept))).collect()
}

impl<'a> Arbitrary<'a> for Board {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(generate(bytes, &Scope::default()))
    }
}
