//! Bit-parallel frontiers in tiles of 256 bits, by the fastest back end.

use crate::model::{Solvers, one_by_one};
use crate::problems::distance::{Distance, Journey, as_answer, moves};

pub fn solvers() -> Solvers<Distance> {
    let solver = one_by_one("simd".into(), |journey: &Journey| Some(as_answer(moves(journey))));
    vec![Box::new(solver.described("16x16 tiles"))]
}
