//! The squares that a solver gives, with any that it gives twice or that are off the board.

use crate::piece::{Square, bit_of, bits, square_of};
use crate::text::{listed, quoted};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Where a solver says that the knight can move. A case file has it as a sorted list of names.
///
/// ```
/// let answer = knightcheck::moves::Answer::from(1 << 21 | 1 << 23);
/// assert_eq!(answer.to_string(), "f3 and h3");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Answer {
    squares: u64,
    pub(super) twice: u64,
    /// What is no square of the board, as the solver wrote it.
    pub(super) strays: Vec<String>,
    /// Whether those are indices of a 0x88 board.
    pub(super) is_of_0x88: bool,
}

impl Answer {
    /// Its squares on the board, with a1 as bit 0.
    pub fn squares(&self) -> u64 {
        self.squares
    }

    pub(super) fn add(&mut self, square: Square) {
        self.twice |= self.squares & bit_of(square);
        self.squares |= bit_of(square);
    }

    /// The expected answer of a case.
    pub(super) fn of_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut answer = Self::default();
        for name in names {
            let square = name.parse::<Square>().ok().filter(|it| it.x < 8 && it.y < 8);
            answer.add(square.ok_or_else(|| format!("{} is no square of a chessboard", quoted(name)))?);
            if answer.twice != 0 {
                return Err(format!("{name} is given twice"));
            }
        }
        Ok(answer)
    }

    /// How it differs from the `right` answer, in a few words.
    pub(super) fn contrast(&self, right: &Self) -> String {
        let clauses = [
            ("leaves out ", names(right.squares & !self.squares), ""),
            ("also gives ", names(self.squares & !right.squares), ""),
            ("gives ", names(self.twice), " twice"),
            ("gives ", self.strays.clone(), ", off the board"),
        ];
        let told = clauses.into_iter().filter(|(_, squares, _)| !squares.is_empty());
        let told = told.map(|(verb, squares, more)| format!("it {verb}{}{more}", listed(squares, 8)));
        told.collect::<Vec<String>>().join("; ")
    }
}

fn names(set: u64) -> Vec<String> {
    let mut names: Vec<String> = bits(set).map(|at| square_of(at).to_string()).collect();
    names.sort();
    names
}

impl From<u64> for Answer {
    #[inline]
    fn from(squares: u64) -> Self {
        Self { squares, ..Self::default() }
    }
}

impl From<Answer> for Vec<String> {
    fn from(answer: Answer) -> Self {
        let mut all = [names(answer.squares), names(answer.twice)].concat();
        all.sort();
        [all, answer.strays].concat()
    }
}

impl TryFrom<Vec<String>> for Answer {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        Self::of_names(names.iter().map(String::as_str))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.clone().into();
        f.write_str(&if names.is_empty() { "no move".into() } else { listed(names, 12) })
    }
}
