//! All pieces at once, by shifts of whole rows.

use crate::model::{Reference, Solvers, each};
use crate::problems::safe_grid::{Answer, SafeGrid, count};

pub static REFERENCE: Reference<SafeGrid> = Reference {
    name: "bitboard",
    description: "set-wise shifts of rows of bits",
    solve: |inputs| each(inputs, |board| Some(Answer::Count(count(board).into()))),
};

pub fn solvers() -> Solvers<SafeGrid> {
    vec![Box::new(&REFERENCE)]
}
