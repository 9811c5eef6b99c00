//! The knight on an 8x8 board in one `u64`, with a1 as bit 0.

use super::Square;

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILES_AB: u64 = FILE_A | FILE_A << 1;

/// The squares a knight's move from some knight.
#[inline]
pub const fn knight_attacks(board: u64) -> u64 {
    let one_file = (board & !FILE_A) >> 1 | (board << 1) & !FILE_A;
    let two_files = (board & !FILES_AB) >> 2 | (board << 2) & !FILES_AB;
    one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8
}

/// The square of bit `index`.
pub fn square_of(index: usize) -> Square {
    Square::new(index % 8, index / 8)
}

/// The set that holds just `square`.
pub fn bit_of(square: Square) -> u64 {
    1 << (square.y * 8 + square.x)
}
