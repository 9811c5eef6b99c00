//! The faults against which cases are graded, and which of them a board catches.
//!
//! A fault drops or adds one attack, for any piece on any size. On a board of up to 64 squares it may also move one
//! attack, or be a whole wrong solver.

use super::{Placement, Size};
use crate::piece::{Piece, bits};
use std::rc::Rc;

/// A solver with one known fault.
pub struct WrongSolver {
    /// The fault, as a diagnosis names it.
    pub fault: &'static str,
    /// Its answer.
    pub count: fn(u64) -> i64,
}

/// A set of squares, 64 to a word, from a1 along the ranks. The chessboard is then one word, and needs no code of
/// its own to be quick.
pub type Words = Vec<u64>;

pub fn words(set: &Placement) -> Words {
    let mut words = vec![0; set.area().div_ceil(64)];
    set.squares().map(|square| set.index(square)).for_each(|index| words[index / 64] |= 1 << (index % 64));
    words
}

/// The indices of the bits in `words`, lowest first.
pub fn indices(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| bits(word).map(move |bit| 64 * at + bit))
}

/// A set of faults.
#[derive(Clone)]
pub struct Faults {
    pub size: Size,
    /// For each square, what a piece there attacks.
    pub attacks: Rc<[Words]>,
    /// For each square, the fullest board on which it is safe.
    pub guards: Rc<[Words]>,
    pub wrong_solvers: &'static [WrongSolver],
    /// How many words each square has in `open`.
    stride: usize,
    /// A bit for each fault. Each square has the targets of an attack that is dropped or added. If attacks may move,
    /// it also has a word for each attack, of where that could move to. The last word is for the wrong solvers.
    pub open: Vec<u64>,
}

impl Faults {
    /// Every fault that adds or drops one attack, each of `wrong_solvers`, and perhaps every moved attack.
    pub fn all(piece: &Piece, size: Size, with_moved: bool, wrong_solvers: &'static [WrongSolver]) -> Self {
        let (blank, jumps) = (Placement::empty(size), piece.jumps());
        let lone = || blank.all_squares().map(|square| blank.flipped(square));
        let most_moved = if with_moved { jumps.len() } else { 0 };
        let mut open: Vec<u64> = Vec::new();
        for board in lone() {
            let (attacks, safe) = (board.attacks(jumps), board.attacks(jumps).or(&board).inverted());
            open.extend(words(&board.inverted()));
            open.extend(
                (0..most_moved).map(|at| if at < attacks.count() as usize { words(&safe)[0] } else { 0 }),
            );
        }
        let stride = open.len() / blank.area();
        open.push((1 << wrong_solvers.len()) - 1);
        let attacks = lone().map(|board| words(&board.attacks(jumps))).collect();
        let guards = lone().map(|board| words(&board.guard(jumps))).collect();
        Self { size, attacks, guards, wrong_solvers, stride, open }
    }

    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn total(&self) -> u32 {
        self.open.iter().map(|word| word.count_ones()).sum()
    }

    /// The targets of the dropped and added attacks from the square `from`.
    pub fn targets(&self, from: usize) -> &[u64] {
        &self.open[from * self.stride..][..self.attacks[from].len()]
    }

    /// Calls `each` with the faults that `board` catches, as an index into `open` and the bits there.
    #[inline]
    pub fn for_each_caught(&self, board: &[u64], each: impl FnMut(usize, u64)) {
        // With its length known, a board of one word needs no loops over words.
        if let &[word] = board { self.catch(&[word], each) } else { self.catch(board, each) }
    }

    #[inline(always)]
    fn catch(&self, board: &[u64], mut each: impl FnMut(usize, u64)) {
        let mut caught = |at: usize, shown: u64| each(at, self.open[at] & shown);
        for (word, &pieces) in board.iter().enumerate() {
            let (mut once, mut twice): (u64, u64) = (0, 0);
            for (at, &set) in board.iter().enumerate() {
                for attacks in bits(set).map(|bit| self.attacks[64 * at + bit][word]) {
                    twice |= once & attacks;
                    once |= attacks;
                }
            }
            // An extra attack shows on a safe square, and a dropped one on an empty square with just one attacker.
            let (safe, sole) = (!(pieces | once), once & !twice & !pieces);
            for (at, &set) in board.iter().enumerate() {
                for from in bits(set).map(|bit| 64 * at + bit) {
                    let (first, attacks) = (from * self.stride, self.attacks[from][word]);
                    caught(first + word, attacks & sole | safe);
                    let moved = first + board.len()..first + self.stride;
                    if self.open[moved.clone()].iter().fold(0, |any, word| any | word) == 0 {
                        continue;
                    }
                    // A moved attack shows if exactly one of its two squares changes between safe and unsafe.
                    for (at, target) in moved.zip(bits(attacks)) {
                        caught(at, if sole >> target & 1 == 1 { !safe } else { safe });
                    }
                }
            }
            let is_wrong =
                |&solver: &usize| (self.wrong_solvers[solver].count)(pieces) != i64::from(safe.count_ones());
            let last = self.open.len() - 1;
            caught(last, bits(self.open[last]).filter(is_wrong).map(|solver| 1 << solver).sum());
        }
    }

    /// The faults that none of `boards` catches.
    pub fn missed_by(mut self, boards: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Self {
        let mut caught: Vec<(usize, u64)> = Vec::new();
        for board in boards {
            self.for_each_caught(board.as_ref(), |at, faults| caught.push((at, faults)));
            caught.drain(..).for_each(|(at, faults)| self.open[at] &= !faults);
        }
        self
    }
}
