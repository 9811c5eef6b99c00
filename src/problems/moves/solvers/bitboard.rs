//! A table of attacks, less the knight's own side.

use crate::model::{Reference, Solvers, each};
use crate::piece::knight_attacks;
use crate::problems::moves::{Moves, Position};

pub static REFERENCE: Reference<Moves> = Reference {
    name: "bitboard",
    description: "a table of 64 masks",
    solve: |inputs| each(inputs, |position| Some(targets(position).into())),
};

pub fn solvers() -> Solvers<Moves> {
    vec![Box::new(&REFERENCE)]
}

/// It has an entry for every `u8`, so that a look-up needs no check of bounds.
static ATTACKS: [u64; 256] = {
    let (mut table, mut square) = ([0; 256], 0);
    while square < 64 {
        table[square] = knight_attacks(1 << square);
        square += 1;
    }
    table
};

#[inline]
pub fn targets(position: &Position) -> u64 {
    ATTACKS[usize::from(position.square())] & !position.own()
}
