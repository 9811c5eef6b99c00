//! The answer of safe-squares, which is a count or a mask of attacks, and how it is compared with the right
//! one.

use super::{Board, attacks, count};
use crate::placement::{self, Placement};
use crate::text::listed;
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// What a solver says about a board. The integers are wide enough to hold wrong answers too.
///
/// ```
/// use knightcheck::safe_squares::Answer;
///
/// assert_eq!(Answer::Count(47).to_string(), "47");
/// assert_eq!(Answer::Mask(0x20400).to_string(), "mask 0x0000000000020400");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// The number of safe squares.
    Count(i128),
    /// The squares a knight's move from some knight, with a1 as bit 0.
    Mask(u128),
}

/// What the solver should have said, in the form in which it answered, or `None` if it is right.
#[inline]
pub(super) fn correction(board: u64, expected: Answer, actual: Answer) -> Option<Answer> {
    match actual {
        // Most wrong masks give the right count, so the mask itself is compared.
        Answer::Mask(mask) if mask != attacks(board).into() => Some(Answer::Mask(attacks(board).into())),
        Answer::Mask(_) => (expected != Answer::Count(count(board).into())).then_some(expected),
        Answer::Count(_) => (expected != actual).then_some(expected),
    }
}

impl Answer {
    pub(super) fn count(self) -> Option<i128> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }
    /// `None` for a count, or for a mask with bits beyond the board.
    pub(super) fn squares_by_name(self) -> Option<String> {
        let Self::Mask(mask) = self else { return None };
        Some(match u64::try_from(mask).ok()? {
            0 => "no attack".into(),
            mask => format!("attacks on {}", listed(Placement::from(Board(mask)).squares(), 16)),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Mask(mask) => write!(f, "mask {mask:#018x}"),
        }
    }
}

/// Case files hold counts only.
impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        placement::count::deserialize(deserializer).map(Self::Count)
    }
}
