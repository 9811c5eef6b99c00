//! The attacks that a solver gives a knight on each square of the 8x8 board, and the faults that show in them.
//!
//! [`name`] looks for known patterns among the wrong attacks of an [`AttackTable`]. So a name does not depend on
//! how the bug was written or how the table was learnt, and two faults get two names.

mod findings;
mod integers;
mod jumps;
mod leftovers;
mod loops;
mod naming;
mod numbering;
mod wrapping;

pub use findings::{Findings, squares};
pub use naming::name;
pub use numbering::Numbering;

use super::edges::Edges;
use crate::piece::{Jump, Square, bit_of, bits, knight_attacks, square_of};

/// The longest jump that fits on the board, along either axis.
pub const REACH: i32 = 7;

/// For each square that a knight may stand on, a bitboard of attacked squares. That is called the square's
/// row, and each attack in it an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackTable(pub [u64; 64]);

impl AttackTable {
    pub const NONE: Self = Self([0; 64]);

    pub fn by_row(row: impl Fn(usize) -> u64) -> Self {
        Self(std::array::from_fn(row))
    }

    pub fn right() -> Self {
        Self::by_row(|from| knight_attacks(1 << from))
    }

    /// The attacks that `jump` makes in a solver with these `edges`.
    fn of_jump(jump: Jump, edges: Edges) -> Self {
        Self::by_row(|from| edges.target([8, 8], square_of(from), jump).map_or(0, bit_of))
    }

    /// The attacks that any of `jumps` makes where it stays on the board.
    pub fn of_jumps(jumps: &[Jump]) -> Self {
        jumps.iter().map(|&jump| Self::of_jump(jump, Edges::default())).collect()
    }

    /// From each square to itself.
    pub fn own_squares() -> Self {
        Self::by_row(|from| 1 << from)
    }

    /// Every entry from one of `sources` to one of `targets`.
    pub fn between(sources: u64, targets: u64) -> Self {
        Self::by_row(|from| if sources >> from & 1 == 1 { targets } else { 0 })
    }

    pub fn and(self, other: Self) -> Self {
        Self::by_row(|from| self.0[from] & other.0[from])
    }

    pub fn or(self, other: Self) -> Self {
        Self::by_row(|from| self.0[from] | other.0[from])
    }

    pub fn without(self, other: Self) -> Self {
        Self::by_row(|from| self.0[from] & !other.0[from])
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Whether this table holds at least `percent` of the entries of `class`. It is false for a `class` so
    /// small that it could be matched by chance.
    pub fn covers_most_of(self, class: Self, percent: u32) -> bool {
        // Up to three wrong entries may line up by accident.
        class.count() >= 4 && self.and(class).count() * 100 >= class.count() * percent
    }

    pub fn pairs(self) -> Vec<(Square, Square)> {
        (0..64).flat_map(|from| bits(self.0[from]).map(move |to| (square_of(from), square_of(to)))).collect()
    }

    /// The square from which these entries are best shown in a picture. That is `focus` if it has any entries, or else
    /// a corner that has several, or else the square with the most.
    pub fn example(self, focus: Option<usize>) -> usize {
        const D4: usize = 27;
        if let Some(focus) = focus
            && self.0[focus] != 0
        {
            return focus;
        }
        if let Some(corner) = [7, 0, 63, 56].into_iter().find(|&corner| self.0[corner].count_ones() >= 3) {
            return corner;
        }
        // Among squares with equally many, one near the middle is best.
        (0..64)
            .max_by_key(|&from: &usize| (self.0[from].count_ones(), std::cmp::Reverse(from.abs_diff(D4))))
            .unwrap_or(0)
    }
}

impl FromIterator<AttackTable> for AttackTable {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::or)
    }
}
