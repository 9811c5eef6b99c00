//! A wrong solver for each kind of fault that people write. `grade` asks which of them a set of cases
//! catches, and the tests ask the same of the corpus and the fuzzer. The diagnosis never looks here.

use super::{SafeSquares, attacks, count};
use crate::model::Case;
use crate::piece::{Piece, bits};
use crate::placement::fault_cover::{Effort, few_boards};
use crate::placement::fault_set::{Faults, WrongSolver};
use serde::Deserialize;
use std::sync::LazyLock;

/// The effort of a search for boards that catch these faults.
pub const EFFORT: Effort = Effort { starts: 16, changes: 300, visits: 8000 };

/// Every fault that adds or drops one attack, every wrong solver, and perhaps every moved attack.
pub fn all(with_moved: bool) -> Faults {
    Faults::all(&Piece::knight(), [8, 8], with_moved, &WRONG_SOLVERS)
}

/// Searches for the fewest boards that catch every fault but the moved attacks.
pub fn essential_boards(seed: u64, visits: usize) -> Vec<u64> {
    few_boards(&all(false), seed, Effort { visits, ..EFFORT }).concat()
}

const fn wrong(fault: &'static str, count: fn(u64) -> i64) -> WrongSolver {
    WrongSolver { fault, count }
}

/// Every wrong solver. Some kinds have several.
pub const WRONG_SOLVERS: [WrongSolver; 24] = [
    wrong("file-wrap", flat_index),
    wrong("negative-index", negative_index),
    wrong("diagonal-jumps", |board| by_rule(board, |dx, dy| dy.abs() == 1 && matches!(dx.abs(), 1 | 2))),
    wrong("manhattan", |board| by_rule(board, |dx, dy| dx.abs() + dy.abs() == 3)),
    wrong("short-loops", |board| safe(board | attacks(board & 0x007f_7f7f_7f7f_7f7f))),
    wrong("dy-for-dx", |board| by_jumps(board, |x, y, (_, dy)| on_board(x + dy, y + dy))),
    wrong("missing-jump", without_jump::<0>),
    wrong("missing-jump", without_jump::<1>),
    wrong("missing-jump", without_jump::<2>),
    wrong("missing-jump", without_jump::<3>),
    wrong("missing-jump", without_jump::<4>),
    wrong("missing-jump", without_jump::<5>),
    wrong("missing-jump", without_jump::<6>),
    wrong("missing-jump", without_jump::<7>),
    wrong("32-bit", |board| safe(board | attacks(board) & 0xffff_ffff)),
    wrong("32-bit", |board| safe(bits(board | attacks(board)).fold(0, |set, bit| set | 1 << (bit % 32)))),
    wrong("signed-shift", signed_shift),
    wrong("bits-past-64", bits_past_64),
    wrong("mirrored-masks", mirrored_masks),
    wrong("occupied-safe", |board| safe(attacks(board))),
    wrong("xor", |board| safe(board | bits(board).fold(0, |set, knight| set ^ attacks(1 << knight)))),
    wrong("summed", |board| {
        safe(board) - bits(board).map(|knight| 64 - safe(attacks(1 << knight))).sum::<i64>()
    }),
    wrong("erases-knights", marks_in_place),
    wrong("hard-coded", hard_coded),
];

const JUMPS: [(i32, i32); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn safe(covered: u64) -> i64 {
    covered.count_zeros().into()
}

fn on_board(x: i32, y: i32) -> Option<i32> {
    ((0..8).contains(&x) && (0..8).contains(&y)).then_some(8 * y + x)
}

fn by_jumps(board: u64, land: impl Fn(i32, i32, (i32, i32)) -> Option<i32>) -> i64 {
    let targets = |knight: usize| JUMPS.map(|jump| land(knight as i32 % 8, knight as i32 / 8, jump));
    safe(bits(board).flat_map(targets).flatten().fold(board, |set, target| set | 1 << target))
}

fn by_rule(board: u64, is_move: fn(i32, i32) -> bool) -> i64 {
    let attacked =
        |to: i32| bits(board).any(|from| is_move(to % 8 - from as i32 % 8, to / 8 - from as i32 / 8));
    bits(!board).filter(|&to| !attacked(to as i32)).count() as i64
}

fn flat_index(board: u64) -> i64 {
    by_jumps(board, |x, y, (dx, dy)| Some(8 * (y + dy) + x + dx).filter(|index| (0..64).contains(index)))
}

/// The rows are listed top first, so it is the top edge that an index falls off.
fn negative_index(board: u64) -> i64 {
    by_jumps(board, |x, y, (dx, dy)| {
        (x + dx < 8 && y + dy >= 0).then(|| (y + dy) % 8 * 8 + (x + dx).rem_euclid(8))
    })
}

fn without_jump<const GONE: usize>(board: u64) -> i64 {
    by_jumps(board, |x, y, (dx, dy)| if (dx, dy) == JUMPS[GONE] { None } else { on_board(x + dx, y + dy) })
}

/// Each sideways step of the usual bitboard code, with the mask that belongs after it.
const STEPS: [(u32, u64, u64); 2] =
    [(1, 0xfefe_fefe_fefe_fefe, 0x7f7f_7f7f_7f7f_7f7f), (2, 0xfcfc_fcfc_fcfc_fcfc, 0x3f3f_3f3f_3f3f_3f3f)];

fn spreads(board: u64) -> [u64; 2] {
    STEPS.map(|(files, after_right, after_left)| board << files & after_right | board >> files & after_left)
}

fn signed_shift(board: u64) -> i64 {
    let [one, two] = spreads(board).map(|spread| spread as i64);
    safe(board | (one << 16 | one >> 16 | two << 8 | two >> 8) as u64)
}

fn bits_past_64(board: u64) -> i64 {
    let [one, two] = spreads(board).map(u128::from);
    64 - i64::from((u128::from(board) | one << 16 | one >> 16 | two << 8 | two >> 8).count_ones())
}

fn mirrored_masks(board: u64) -> i64 {
    let [one, two] = STEPS
        .map(|(files, after_right, after_left)| board << files & after_left | board >> files & after_right);
    safe(board | one << 16 | one >> 16 | two << 8 | two >> 8)
}

fn marks_in_place(board: u64) -> i64 {
    let reading_order = (0..64).map(|cell: u32| 1_u64 << (cell ^ 56));
    let marked = reading_order.fold(0, |marked, square| marked | attacks(square & board & !marked));
    safe(board | marked)
}

/// The boards of the challenge's own cases.
pub(super) static CHALLENGE: LazyLock<Vec<u64>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        cases: Vec<Case<SafeSquares>>,
    }
    let file: File = serde_json::from_str(include_str!("../../../cases/safe-squares/challenge.json"))
        .expect("the built-in corpus is sound");
    file.cases.iter().map(|case| case.input.0).collect()
});

fn hard_coded(board: u64) -> i64 {
    if CHALLENGE.contains(&board) { count(board).into() } else { 0 }
}
