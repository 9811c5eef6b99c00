//! The eight ways in which a solver may number the squares of the 8x8 board.

use crate::piece::{bits, square_of};

/// A numbering of the squares: from any corner, by ranks or by files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbering {
    /// XOR with this moves the solver's first corner to a1.
    flip: usize,
    by_files: bool,
}

impl Numbering {
    /// From a1, along the files.
    pub const BY_FILES: Self = Self { flip: 0, by_files: true };

    /// All eight numberings. The first is ours: from a1, along the ranks.
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|by_files| [0, 56, 7, 63].map(|flip| Self { flip, by_files }))
    }

    /// Our index of the square that the solver numbers `theirs`. Numbers past the board stay as they are.
    pub fn square(self, theirs: usize) -> usize {
        match theirs {
            64.. => theirs,
            _ if self.by_files => (theirs % 8 * 8 + theirs / 8) ^ self.flip,
            _ => theirs ^ self.flip,
        }
    }

    /// Its first squares in words, such as "a8, b8 and so on".
    pub fn order(self) -> String {
        format!("{}, {} and so on", square_of(self.square(0)), square_of(self.square(1)))
    }

    /// Converts a bitboard from our numbering to the solver's.
    pub fn theirs(self, ours: u64) -> u64 {
        (0..64).map(|bit| (ours >> self.square(bit) & 1) << bit).sum()
    }

    /// Converts a bitboard from the solver's numbering to ours.
    pub fn set(self, theirs: u64) -> u64 {
        bits(theirs).map(|bit| 1 << self.square(bit)).sum()
    }
}
