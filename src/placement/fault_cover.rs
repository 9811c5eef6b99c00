//! Finds a small set of boards that between them catch every fault in a given set. `grade --complete` uses
//! it.
//!
//! This is a set-cover problem, solved by local search. A fault that stays uncaught gains weight, until some
//! board gives up other faults to catch it. Plain annealing, with all faults weighted alike, needs about
//! three boards more.

use super::fault_set::{Faults, Words, indices};
use crate::model::random::{self, Rng};
use crate::piece::bits;

/// Weights start here, rise by 1 for each visit that leaves a fault uncaught, and decay back.
const BASE_WEIGHT: u64 = 100;
const VISITS_A_DECAY: usize = 1000;

/// How hard the search tries.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many boards to start from in search of the next one.
    pub starts: usize,
    /// How many changes to try on each.
    pub changes: usize,
    /// How many times to change a board so that another can be dropped.
    pub visits: usize,
}

/// Finds a small set of boards that catches all of `faults`. The same arguments give the same boards.
///
/// It first picks boards greedily. Then it drops one board at a time, and changes the others to catch what
/// that one caught. It stops when its visits are not enough for that.
pub fn few_boards(faults: &Faults, seed: u64, effort: Effort) -> Vec<Words> {
    let mut rng = random::seeded(seed, 0);
    let mut boards: Vec<Words> = Vec::new();
    let mut missed = faults.clone();
    while missed.total() > 0 {
        let score = |_, caught: u64| caught.count_ones().into();
        let tries =
            (0..effort.starts).map(|_| climb(&missed, start(&missed, &mut rng), score, effort, &mut rng));
        if let Some((1.., board)) = tries.max_by_key(|(score, _)| *score) {
            missed = missed.missed_by([&board]);
            boards.push(board);
        }
    }
    if effort.visits == 0 {
        return boards;
    }
    while let Some(least_needed) = (0..boards.len()).min_by_key(|&at| needing(faults, &boards, at).total()) {
        let mut fewer = boards.clone();
        fewer.swap_remove(least_needed);
        if !mend(faults, &mut fewer, effort, &mut rng) {
            break;
        }
        boards = fewer;
    }
    boards
}

/// A board to start from. Some wrong solvers show only on a crowded one. Otherwise it is a lone piece, which shows
/// every fault of its square, so that the search always gains something.
fn start(faults: &Faults, rng: &mut impl Rng) -> Words {
    if !faults.wrong_solvers.is_empty() {
        return vec![rng.bits() & rng.bits()];
    }
    let area = faults.area();
    let first = rng.below(area as u64) as usize;
    let from = (first..area).chain(0..first).find(|&from| indices(faults.targets(from)).next().is_some());
    let mut board = vec![0; area.div_ceil(64)];
    flip(&mut board, from.unwrap_or(0));
    board
}

fn flip(board: &mut Words, square: usize) {
    board[square / 64] ^= 1 << (square % 64);
}

/// The faults that would go uncaught without the board at index `at`.
fn needing(faults: &Faults, boards: &[Words], at: usize) -> Faults {
    faults.clone().missed_by(boards[..at].iter().chain(&boards[at + 1..]))
}

/// Changes `boards`, one at a time, so that they catch every fault. Returns whether that succeeded.
fn mend(faults: &Faults, boards: &mut [Words], effort: Effort, rng: &mut impl Rng) -> bool {
    let mut weights: Vec<u64> = vec![BASE_WEIGHT; 64 * faults.open.len()];
    for (turn, at) in (1..=effort.visits).zip((0..boards.len()).cycle()) {
        let needed = needing(faults, boards, at);
        let weight = |word: usize, caught: u64| bits(caught).map(|bit| weights[64 * word + bit]).sum();
        (_, boards[at]) = climb(&needed, boards[at].clone(), weight, effort, rng);
        let missed = needed.missed_by([&boards[at]]);
        if missed.total() == 0 {
            return true;
        }
        indices(&missed.open).for_each(|fault| weights[fault] += 1);
        if turn.is_multiple_of(VISITS_A_DECAY) {
            weights.iter_mut().for_each(|weight| *weight = (*weight * 7 + BASE_WEIGHT) / 8);
        }
    }
    false
}

/// Makes small changes to `board`, and keeps each that does not lower its score. That is the sum of what each word of
/// the faults that it catches is `worth`. Returns the last score and board.
fn climb(
    faults: &Faults,
    mut board: Words,
    worth: impl Fn(usize, u64) -> u64,
    effort: Effort,
    rng: &mut impl Rng,
) -> (u64, Words) {
    let score = |board: &Words| {
        let mut score = 0;
        faults.for_each_caught(board, |at, caught| score += worth(at, caught));
        score
    };
    let (mut best, mut next, area) = (score(&board), board.clone(), faults.area() as u64);
    for _ in 0..effort.changes {
        next.clone_from(&board);
        let (square, kind) = (rng.below(area) as usize, rng.below(4));
        // Half of the changes make a square safe, and half of those then change another.
        if kind < 2 {
            next.iter_mut().zip(&faults.guards[square]).for_each(|(pieces, guard)| *pieces &= guard);
        }
        if kind > 0 {
            flip(&mut next, if kind == 1 { rng.below(area) as usize } else { square });
        }
        if next != board
            && let next_score = score(&next)
            && next_score >= best
        {
            std::mem::swap(&mut board, &mut next);
            best = next_score;
        }
    }
    (best, board)
}
