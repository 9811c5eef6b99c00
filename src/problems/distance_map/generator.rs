//! Random boards, and smaller ones.

use super::Board;
use crate::model::dice::{self, Dice};
use crate::model::shrink::removals;
use crate::model::{Property, Scope};
use crate::piece::{Piece, Square};
use crate::search::trips::cuts;
use arbitrary::{Arbitrary, Unstructured};
use std::collections::HashSet;
use std::ops::Range;

pub(super) fn generate(dice: &mut impl Dice, scope: &Scope) -> Board {
    // Past 16, to reach the jumps that are too long for a tile.
    let piece = scope.random_piece(dice, 18);
    let (width, height) = match dice.below(32) {
        0..20 => (dice.between(1, 9), dice.between(1, 9)),
        20..28 => (dice.between(1, 20), dice.between(1, 20)),
        28..31 => (dice.between(14, 50), dice.between(14, 50)),
        // Long enough for distances that do not fit in a byte.
        _ if scope.has(Property::Square) => (70, 70),
        _ => {
            let long = if dice.one_in(8) { dice.between(2050, 2200) } else { dice.between(520, 700) };
            let short = dice.between(2, 5);
            dice.pick(&[(long, short), (short, long)])
        }
    };
    let (width, height) = (width as usize, if scope.has(Property::Square) { width } else { height } as usize);
    let most_starts =
        if scope.has(Property::OneStart) || dice.one_in(2) { 1 } else { dice.pick(&[5, 5, 5, 80]) };
    let count = dice.between(most_starts.min(2), most_starts);
    let mut coordinate = |side: usize| {
        if dice.one_in(2) { dice.pick(&[0, side - 1]) } else { dice.below(side as u64) as usize }
    };
    let starts: Vec<Square> =
        (0..count).map(|_| Square::new(coordinate(width), coordinate(height))).collect();
    let percent = if scope.has(Property::NoBlockers) { 0 } else { dice.pick(&[0, 0, 5, 20, 40, 60]) };
    // A seed, so that a large board does not use up libFuzzer's bytes.
    let mut scatter = dice::seeded(dice.bits(), 0);
    if percent > 0 && width.min(height) >= 14 && scatter.one_in(4) {
        return maze((width, height), piece, starts[0], &mut scatter);
    }
    let blockers =
        Square::all(width, height).filter(|square| scatter.below(100) < percent && !starts.contains(square));
    Board::new(width, height, piece, starts.iter().copied(), blockers)
        .expect("the starts are open squares of the board")
}

/// A board blocked but for winding passages from `start`, so that a small one has long distances.
pub fn maze((width, height): (usize, usize), piece: Piece, start: Square, dice: &mut impl Dice) -> Board {
    let (mut open, mut trail): (HashSet<Square>, Vec<Square>) = ([start].into(), vec![start]);
    while let Some(&here) = trail.last() {
        let ways_in = |to: &Square| {
            let origins = piece.jumps().iter().filter_map(|jump| to.offset(-jump.dx, -jump.dy));
            origins.filter(|origin| open.contains(origin)).count()
        };
        let onward: Vec<Square> = (piece.jumps().iter().filter_map(|jump| here.offset(jump.dx, jump.dy)))
            .filter(|to| to.x < width && to.y < height && !open.contains(to) && ways_in(to) == 1)
            .collect();
        if onward.is_empty() {
            trail.pop();
        } else {
            let next = dice.pick(&onward);
            open.insert(next);
            trail.push(next);
        }
    }
    let blockers = Square::all(width, height).filter(|at| !open.contains(at));
    Board::new(width, height, piece, [start], blockers).expect("the start is an open square of the board")
}

/// `board` with ranks or files cut out, with blockers or starts removed, or with a simpler piece.
pub(super) fn smaller(board: &Board) -> Vec<Board> {
    let (starts, blockers): (Vec<Square>, Vec<Square>) =
        (board.starts().collect(), board.blockers().collect());
    let rebuilt = |piece: Piece, starts: &[Square], blockers: &[Square]| {
        Board::new(board.width(), board.height(), piece, starts.iter().copied(), blockers.iter().copied())
    };
    let cut = |[files, ranks]: [Range<usize>; 2]| {
        let moved = |at: usize, gone: &Range<usize>| {
            (!gone.contains(&at)).then(|| if at < gone.start { at } else { at - gone.len() })
        };
        let moved = |square: &Square| Some(Square::new(moved(square.x, &files)?, moved(square.y, &ranks)?));
        let (width, height) = (board.width() - files.len(), board.height() - ranks.len());
        Board::new(
            width,
            height,
            board.piece().clone(),
            starts.iter().filter_map(moved),
            blockers.iter().filter_map(moved),
        )
    };
    let piece = || board.piece().clone();
    let without_blockers = removals(&blockers).map(|blockers| rebuilt(piece(), &starts, &blockers));
    let without_starts = removals(&starts).map(|starts| rebuilt(piece(), &starts, &blockers));
    let simpler = board.piece().simpler().into_iter().map(|piece| rebuilt(piece, &starts, &blockers));
    cuts([board.width(), board.height()])
        .into_iter()
        .map(cut)
        .chain(without_blockers)
        .chain(without_starts)
        .chain(simpler)
        .flatten()
        .collect()
}

impl<'a> Arbitrary<'a> for Board {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(generate(bytes, &Scope::default()))
    }
}
