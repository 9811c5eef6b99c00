//! Bit-parallel frontiers in tiles of one `u64`. Jumps longer than 8 go to the queue.

use crate::model::{Reference, Solvers, each};
use crate::problems::distance_map::DistanceMap;
use crate::search::back_end;

pub static REFERENCE: Reference<DistanceMap> = Reference {
    name: "bitboard",
    description: "frontiers of bits, in 8x8 tiles",
    solve: |inputs| each(inputs, |board| Some(back_end::words(board))),
};

pub fn solvers() -> Solvers<DistanceMap> {
    vec![Box::new(&REFERENCE)]
}
