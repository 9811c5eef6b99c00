//! Squares, jumps and pieces.
//!
//! ```
//! use knightcheck::{Jump, Piece};
//!
//! let major: Piece = "fFfsC".parse()?;
//! assert_eq!(major, "1,1 -1,1 3,1 -3,1".parse()?);
//! assert!(major.jumps().contains(&Jump::new(-3, 1)));
//! # Ok::<(), knightcheck::Error>(())
//! ```

mod betza;
mod bitboard;
mod bits;
pub mod diagram;
pub mod fen;
mod grid_json;
mod notation;
mod region;
mod square;
mod trip;

pub use bitboard::{FILE_A, bit_of, knight_attacks, square_of};
pub use bits::bits;
pub(crate) use grid_json::GridJson;
pub use notation::NAMED_PIECES;
#[cfg(feature = "cli")]
pub use notation::SLIDERS;
pub use region::Region;
pub use square::Square;
pub use trip::{Point, Trip, is_within, points};

use crate::text::{Error, grouped};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// The longest jump along an axis.
const LENGTH_LIMIT: u32 = 1_000_000;

/// The most jumps that a piece can have.
const JUMPS_LIMIT: usize = 1024;

/// One move of a piece. It leaps over whatever stands between.
///
/// ```
/// assert_eq!(knightcheck::Jump::new(-1, 2).to_string(), "(-1,2)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Jump {
    /// Squares to the right.
    pub dx: i32,
    /// Squares up.
    pub dy: i32,
}

impl Jump {
    /// The jump `dx` to the right and `dy` up.
    pub const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy }
    }

    /// The longer of its two sides.
    pub(crate) fn length(self) -> u32 {
        self.dx.unsigned_abs().max(self.dy.unsigned_abs())
    }

    /// Whether it is short enough to be made on such a board.
    #[inline]
    pub(crate) fn fits(self, width: usize, height: usize) -> bool {
        (self.dx.unsigned_abs() as usize) < width && (self.dy.unsigned_abs() as usize) < height
    }

    /// Its eight turns and reflections, some of which may be the same.
    fn images(self) -> impl Iterator<Item = Self> {
        let signs = |(a, b): (i32, i32)| [(a, b), (-a, b), (a, -b), (-a, -b)].map(|(dx, dy)| Self { dx, dy });
        [(self.dx, self.dy), (self.dy, self.dx)].into_iter().flat_map(signs)
    }
}

impl From<[i32; 2]> for Jump {
    fn from([dx, dy]: [i32; 2]) -> Self {
        Self { dx, dy }
    }
}

impl From<Jump> for [i32; 2] {
    fn from(jump: Jump) -> Self {
        [jump.dx, jump.dy]
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.dx, self.dy)
    }
}

/// A set of jumps. It parses from all that `--piece` takes, and prints in a form that parses back.
///
/// ```
/// use knightcheck::Piece;
///
/// for spelling in ["knight", "N", "1,2", "2,1"] {
///     assert_eq!(spelling.parse(), Ok(Piece::knight()));
/// }
/// assert_eq!(Piece::leaper(3, 1)?.to_string(), "camel");
/// assert_eq!("+1,+2".parse::<Piece>()?.jumps().len(), 1);
/// # Ok::<(), knightcheck::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Jump>", into = "Vec<Jump>")]
pub struct Piece {
    jumps: Arc<[Jump]>,
    leaper: Option<(u32, u32)>,
}

impl Piece {
    /// The piece with these jumps, in any order.
    ///
    /// # Errors
    /// No jump, the jump (0,0), one longer than 1,000,000 squares, or more than 1,024 of them.
    pub fn new(jumps: impl IntoIterator<Item = Jump>) -> Result<Self, Error> {
        Self::of_list(jumps.into_iter().collect())
    }

    fn of_list(mut jumps: Vec<Jump>) -> Result<Self, Error> {
        jumps.sort_unstable();
        jumps.dedup();
        jumps.iter().try_for_each(|&jump| check_length(jump))?;
        let first = *jumps.first().ok_or_else(|| Error::new("the piece has no jumps"))?;
        if jumps.len() > JUMPS_LIMIT {
            return Err(Error::new(format!(
                "the piece has more than the limit of {} jumps",
                grouped(JUMPS_LIMIT)
            )));
        }
        let is_leaper = first.images().all(|image| jumps.contains(&image))
            && jumps.iter().all(|&jump| first.images().any(|image| image == jump));
        let leaper =
            is_leaper.then(|| (first.dx.unsigned_abs().min(first.dy.unsigned_abs()), first.length()));
        Ok(Self { jumps: jumps.into(), leaper })
    }

    /// The piece with every jump (±a,±b) and (±b,±a).
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn leaper(a: u32, b: u32) -> Result<Self, Error> {
        let jump = Jump::new(a.try_into().unwrap_or(i32::MAX), b.try_into().unwrap_or(i32::MAX));
        check_length(jump).and_then(|()| Self::new(jump.images()))
    }

    /// The (1,2) leaper.
    pub fn knight() -> Self {
        static KNIGHT: LazyLock<Piece> = LazyLock::new(|| Piece::leaper(1, 2).expect("a knight is a piece"));
        KNIGHT.clone()
    }

    /// Its jumps, sorted.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// Its (a,b) with a ≤ b, if it is a leaper.
    pub(crate) fn as_leaper(&self) -> Option<(u32, u32)> {
        self.leaper
    }

    pub(crate) fn is_knight(&self) -> bool {
        self.leaper == Some((1, 2))
    }

    /// Whether its jumps are the attacks of a pawn of either colour.
    #[cfg(feature = "cli")]
    pub(crate) fn is_pawn(&self) -> bool {
        *self.jumps == [Jump::new(-1, 1), Jump::new(1, 1)] || self.is_black_pawn()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_black_pawn(&self) -> bool {
        *self.jumps == [Jump::new(-1, -1), Jump::new(1, -1)]
    }

    /// The length of its longest jump.
    pub(crate) fn longest(&self) -> u32 {
        self.jumps.iter().map(|jump| jump.length()).max().unwrap_or(0)
    }

    /// Simpler pieces, for shrinking: the knight, and this one less a jump.
    pub(crate) fn simpler(&self) -> Vec<Self> {
        let without = |gone: &Jump| Self::new(self.jumps.iter().copied().filter(|jump| jump != gone)).ok();
        let mut pieces: Vec<Self> =
            [Self::knight()].into_iter().chain(self.jumps.iter().filter_map(without)).collect();
        pieces.retain(|piece| piece.complexity() < self.complexity());
        pieces
    }

    /// A measure that [`simpler`](Self::simpler) lowers. The knight is the easiest piece for a reader to
    /// follow, then other leapers, then pieces with few jumps.
    pub(crate) fn complexity(&self) -> usize {
        if self.leaper.is_some() { usize::from(!self.is_knight()) } else { 1 + self.jumps.len() }
    }
}

fn check_length(jump: Jump) -> Result<(), Error> {
    match jump.length() {
        0 => Err(Error::new("the jump 0,0 goes nowhere")),
        1..=LENGTH_LIMIT => Ok(()),
        _ => {
            Err(Error::new(format!("the jump {jump} is longer than the limit of {}", grouped(LENGTH_LIMIT))))
        }
    }
}

impl TryFrom<Vec<Jump>> for Piece {
    type Error = Error;

    fn try_from(jumps: Vec<Jump>) -> Result<Self, Error> {
        Self::new(jumps)
    }
}

impl From<Piece> for Vec<Jump> {
    fn from(piece: Piece) -> Self {
        piece.jumps.to_vec()
    }
}
