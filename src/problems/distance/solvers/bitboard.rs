//! Bit-parallel frontiers in tiles of one `u64`.

use crate::model::{Reference, Solvers, each};
use crate::problems::distance::{Distance, as_answer};
use crate::search::back_end;

pub static REFERENCE: Reference<Distance> = Reference {
    name: "bitboard",
    description: "frontiers of bits, in 8x8 tiles",
    solve: |inputs| each(inputs, |it| Some(as_answer(back_end::words(&it.board()).get(it.target())))),
};

pub fn solvers() -> Solvers<Distance> {
    vec![Box::new(&REFERENCE)]
}
