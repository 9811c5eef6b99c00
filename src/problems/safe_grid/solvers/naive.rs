//! The definition: a loop over the squares, and one over the jumps.

use crate::model::{Reference, Solvers, each};
use crate::piece::Square;
use crate::problems::safe_grid::{Answer, Board, SafeGrid};

pub static REFERENCE: Reference<SafeGrid> = Reference {
    name: "naive",
    description: "a grid and loops",
    solve: |inputs| each(inputs, |board| Some(Answer::Count(count(board) as i128))),
};

pub fn solvers() -> Solvers<SafeGrid> {
    vec![Box::new(&REFERENCE)]
}

fn count(board: &Board) -> usize {
    let is_attacked = |square: Square| {
        let mut origins = board.piece().jumps().iter().filter_map(|jump| square.offset(-jump.dx, -jump.dy));
        origins.any(|origin| board.holds(origin))
    };
    let squares = (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| Square::new(x, y)));
    squares.filter(|&square| !board.holds(square) && !is_attacked(square)).count()
}
