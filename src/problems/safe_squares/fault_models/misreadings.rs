//! Faults that change the board before a right solver sees it, or change the attacks after it has found them.

use super::table_model::{AnswerForm, BoardAnswer};
use crate::inference::Remark;
use crate::placement::attack_table::Numbering;
use crate::problems::safe_squares::attacks;

/// A fault's name, its sentence, what it does to the board as that is read, and what it does to the marked
/// squares.
///
/// Both functions work in the solver's own numbering of the bits. In the sentence, `{order}` is replaced by
/// the first squares of that numbering.
pub type Misreading = (&'static str, &'static str, fn(u64) -> u64, fn(u64) -> u64);

/// The faults that no attack table can describe, because one knight's attacks depend on the other knights or
/// on a whole row.
pub const MISREADINGS: [Misreading; 6] = [
    (
        "one-knight",
        "Only one knight attacks, the first in the order {order}: as with = for |=, or a search that stops at its first find.",
        lowest,
        same,
    ),
    (
        "one-per-row",
        "Only the first knight of each line attacks, in the order {order}.",
        |board| each_row(board, |rows, at| lowest(rows[at].into()) as u8),
        same,
    ),
    (
        "floating-point",
        "The board passes through a float, which keeps only its highest 53 bits.",
        |board| board as f64 as u128 as u64,
        same,
    ),
    (
        "unpadded",
        "The board's leading zeros are dropped, so its knights slide to the first square: it is not padded to 64 digits.",
        |board| board << (board.leading_zeros() % 64),
        same,
    ),
    (
        "equal-rows",
        "A row that equals an earlier one is taken for that one, as when a row's number is found by searching for it.",
        |board| each_row(board, |rows, at| if rows[..at].contains(&rows[at]) { 0 } else { rows[at] }),
        same,
    ),
    (
        "shared-rows",
        "What is marked in one row is marked in all, as when the rows are one same list.",
        same,
        |marked| each_row(marked, |rows, _| rows.iter().fold(0, |all, row| all | row)),
    ),
];

/// The faults of a 32-bit integer. A table can describe these too, and its diagnosis says more, so they are
/// used only where no pattern was found in the table.
pub const INTEGER_MISREADINGS: [Misreading; 4] = [
    (
        "32-bit",
        "Only 32 bits work: the board is cut to its lower half, and that is sign-extended.",
        sign_extended,
        same,
    ),
    (
        "32-bit",
        "Only 32 bits work: the attacks are cut to their lower half, and that is sign-extended.",
        same,
        sign_extended,
    ),
    (
        "32-bit",
        "Only 32 bits work, as with 1 << square in a 32-bit integer: the upper half falls on the lower, and bit 31 fills the upper.",
        same,
        |marked| sign_extended(folded(marked)),
    ),
    ("32-bit", "Only 32 bits work, as with 1u << square: the upper half falls on the lower.", same, folded),
];

pub fn same(board: u64) -> u64 {
    board
}

/// The upper half of `set` laid on the lower.
pub fn folded(set: u64) -> u64 {
    (set | set >> 32) & 0xffff_ffff
}

pub fn sign_extended(set: u64) -> u64 {
    set as i32 as u64
}

fn lowest(board: u64) -> u64 {
    board & board.wrapping_neg()
}

/// Builds a board row by row. `row` is given all the rows of `board`, and the index of the one to make.
fn each_row(board: u64, row: fn(&[u8; 8], usize) -> u8) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|at| row(&board.to_le_bytes(), at)))
}

/// A remark for each of `misreadings` that explains all of `samples`, under some numbering of the squares.
pub fn matching(misreadings: &[Misreading], form: AnswerForm, samples: &[BoardAnswer]) -> Vec<Remark> {
    let mut remarks: Vec<Remark> = Vec::new();
    for &(fault, sentence, read, mark) in misreadings {
        // A solver may take the knights' own squares from the board as it misread it. Or it takes them from the
        // true board, and adds them either before the fault in marking or after it.
        let predictions = |numbering: Numbering, ours: u64| {
            let board = numbering.theirs(ours);
            let (seen, attacked) = (read(board), attacks(read(board)));
            if form == AnswerForm::Mask {
                return [i128::from(numbering.set(mark(attacked))); 3];
            }
            let covered = [mark(attacked | seen), mark(attacked | board), mark(attacked) | board];
            covered.map(|covered| covered.count_zeros().into())
        };
        let fits = |&numbering: &Numbering| {
            (0..3).any(|way| samples.iter().all(|&(board, said)| said == predictions(numbering, board)[way]))
        };
        if let Some(numbering) = Numbering::all().find(fits) {
            remarks.push(Remark::new(fault, sentence.replace("{order}", &numbering.order())));
        }
    }
    remarks
}
