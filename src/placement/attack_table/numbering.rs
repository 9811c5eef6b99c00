//! The eight ways in which a solver may number the squares of the 8x8 board.

use crate::piece::square_of;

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
        self.transposed(self.mirrored(ours))
    }

    /// Converts a bitboard from the solver's numbering to ours.
    pub fn set(self, theirs: u64) -> u64 {
        self.mirrored(self.transposed(theirs))
    }

    fn mirrored(self, set: u64) -> u64 {
        match self.flip {
            0 => set,
            56 => set.swap_bytes(),
            7 => set.reverse_bits().swap_bytes(),
            _ => set.reverse_bits(),
        }
    }

    /// `set` with its ranks and files exchanged, if the solver numbers along the files.
    fn transposed(self, mut set: u64) -> u64 {
        if self.by_files {
            // Blocks of 4x4, of 2x2 and of one square trade places across the diagonal.
            for (above, shift) in
                [(0x0f0f_0f0f_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)]
            {
                let differences = above & (set ^ set << shift);
                set ^= differences | differences >> shift;
            }
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bitboard_is_renumbered_as_its_squares_are() {
        for (numbering, bit) in Numbering::all().flat_map(|it| (0..64).map(move |bit| (it, bit))) {
            let (theirs, ours) = (1 << bit, 1 << numbering.square(bit));
            assert_eq!((numbering.set(theirs), numbering.theirs(ours)), (ours, theirs));
        }
    }
}
