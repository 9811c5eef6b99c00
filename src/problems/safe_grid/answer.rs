//! The answer of safe-grid, which is a count or a list of attacked squares, and how it is compared with the
//! right one.

use super::{Board, count};
use crate::piece::Square;
use crate::placement::{self, Placement};
use serde::{Deserialize, Deserializer, Serialize};

/// What a solver says about a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// The number of safe squares.
    Count(i128),
    /// The squares that are one jump from some piece, occupied or not, from a1 along the ranks.
    Attacks(Vec<Square>),
}

/// Case files hold counts only.
impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        placement::count::deserialize(deserializer).map(Self::Count)
    }
}

impl Answer {
    pub(super) fn count(&self) -> Option<i128> {
        if let Self::Count(count) = self { Some(*count) } else { None }
    }
    pub(super) fn of_attacks(attacked: Placement) -> Self {
        Self::Attacks(attacked.squares().collect())
    }
}

/// What the solver should have said, in the form in which it answered, or `None` if it is right.
pub(super) fn correction(board: &Board, expected: &Answer, actual: &Answer) -> Option<Answer> {
    let is_right = match actual {
        Answer::Count(_) => expected == actual,
        Answer::Attacks(_) => {
            let right_attacks = Answer::of_attacks(board.attacks());
            if *actual != right_attacks {
                return Some(right_attacks);
            }
            // The right attacks imply the true count, so the solver passes if that is what the case expects.
            *expected == Answer::Count(count(board).into())
        }
    };
    if is_right { None } else { Some(expected.clone()) }
}
