//! A square of a finite board.

use crate::text::{Error, quoted};
use serde::{Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

/// A square of a finite board, counted from `a1` = `0,0` at the bottom left.
///
/// ```
/// use knightcheck::Square;
///
/// assert_eq!("c2".parse(), Ok(Square::new(2, 1)));
/// assert_eq!("2,1".parse(), Ok(Square::new(2, 1)));
/// assert_eq!(Square::new(2, 1).to_string(), "c2");
/// assert_eq!(Square::new(30, 1).to_string(), "30,1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Squares to the right of the a-file.
    pub x: usize,
    /// Squares above the first rank.
    pub y: usize,
}

impl Square {
    /// The square `x` to the right and `y` up.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// Every square of a board, bottom row first.
    pub(crate) fn all(width: usize, height: usize) -> impl Iterator<Item = Self> + Clone {
        (0..height).flat_map(move |y| (0..width).map(move |x| Self::new(x, y)))
    }

    /// The square `dx` to the right and `dy` up, unless that is left of the a-file or below the first rank.
    #[inline]
    pub(crate) fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        Some(Self::new(self.x.checked_add_signed(dx as isize)?, self.y.checked_add_signed(dy as isize)?))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (('a'..='z').nth(self.x), self.y.checked_add(1)) {
            (Some(file), Some(rank)) => write!(f, "{file}{rank}"),
            _ => write!(f, "{},{}", self.x, self.y),
        }
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |text: &str| -> Option<Self> {
            if let Some((x, y)) = text.trim_matches(['(', ')']).split_once(',') {
                return Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
            }
            let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
            let rank: usize = text[1..].parse().ok()?;
            Some(Self::new(usize::from(file - b'a'), rank.checked_sub(1)?))
        };
        let hint = "write a name such as c2, or x,y from 0,0 at the bottom left";
        parse(text.trim()).ok_or_else(|| Error::new(format!("{} is not a square: {hint}", quoted(text))))
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
