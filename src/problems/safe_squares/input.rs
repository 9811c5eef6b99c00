//! The knights on an 8x8 board.

use crate::placement::Placement;
use crate::placement::chars::Chars;
use serde::{Serialize, Serializer};
use std::fmt;

/// The knights on an 8x8 board. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
///
/// It parses from any format that `knightcheck solve` reads, and prints as a grid that parses back.
/// As an [`Arbitrary`](arbitrary::Arbitrary) it is anything from sparse to nearly full.
///
/// ```
/// use knightcheck::safe_squares::Board;
///
/// assert_eq!("b1 g1".parse(), Ok(Board(0x42)));
/// assert_eq!(Board(0x42).to_string().lines().last(), Some("*N****N*"));
/// assert_eq!(format!("{:#?}", Board(0x42)).parse(), Ok(Board(0x42)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub u64);

impl Board {
    /// The rows, top first.
    pub(super) fn rows(self, chars: Chars) -> Vec<String> {
        Placement::from(self).lines(chars)
    }
}

#[doc(hidden)]
impl From<Board> for Placement {
    fn from(board: Board) -> Self {
        Self::of_number([8, 8], board.0.into())
    }
}

#[doc(hidden)]
impl From<Placement> for Board {
    fn from(placement: Placement) -> Self {
        Self(placement.number() as u64)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows(Chars::default()).join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { write!(f, "\n{self}") } else { write!(f, "Board({:#018x})", self.0) }
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows(Chars::default()).serialize(serializer)
    }
}
