//! Bit-parallel frontiers in tiles of one `u64`. Jumps longer than 8 go to `naive`.

use super::tiles::{self, Word};
use crate::distance_map::{Board, DistanceMap};
use crate::solver::{Solvers, one_by_one};

pub fn solvers() -> Solvers<DistanceMap> {
    let solver = one_by_one("bitboard".into(), |board: &Board| Some(tiles::distances::<Word>(board)));
    vec![Box::new(solver.described("frontiers of bits, in 8x8 tiles"))]
}
