//! All knights at once, by shifts of one `u64`.

use crate::safe_squares::{Answer, Board, SafeSquares};
use crate::solver::{Solvers, one_by_one};

pub fn solvers() -> Solvers<SafeSquares> {
    let solver = one_by_one("bitboard".into(), |board: &Board| Some(Answer::Count(count(board.0).into())));
    vec![Box::new(solver.described("set-wise shifts of one u64"))]
}

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILES_AB: u64 = FILE_A | FILE_A << 1;

#[inline]
pub const fn attacks(board: u64) -> u64 {
    let one_file = (board & !FILE_A) >> 1 | (board << 1) & !FILE_A;
    let two_files = (board & !FILES_AB) >> 2 | (board << 2) & !FILES_AB;
    one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8
}

#[inline]
pub fn count(board: u64) -> u8 {
    (board | attacks(board)).count_zeros() as u8
}
