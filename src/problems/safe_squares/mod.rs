//! How many squares of an 8x8 board neither hold a knight nor are attacked by one.
//!
//! ```
//! use knightcheck::safe_squares::{self, Board};
//!
//! let board: Board = "
//!     ********
//!     ********
//!     **N*****
//!     ********
//!     ********
//!     ********
//!     ******N*
//!     N*******"
//!     .parse()?;
//! assert_eq!(safe_squares::count(board.0), 47);
//! # Ok::<(), knightcheck::Error>(())
//! ```

mod answer;
#[cfg(feature = "cli")]
mod conventions;
mod diagnosis;
pub(crate) mod draw;
#[cfg(feature = "cli")]
mod evidence;
mod fault_models;
pub(crate) mod faults;
mod generator;
#[cfg(feature = "cli")]
mod grade;
mod input;
mod plug_in;
pub(crate) mod read;
pub(crate) mod solvers;

pub use answer::Answer;
pub use input::Board;
pub use plug_in::{batch_solver, mask_solver, solver, table_solver};

use crate::model::random::Rng;
use crate::model::{
    Case, Catalogue, Diagnosis, Explain, Generate, Probe, Problem, Property, Reference, Scope, Solver,
};
use crate::picture::Drawing;
use crate::placement;
use crate::text::counted;

/// The number of safe squares. Bit 0 of `board` is a1, bit 7 is h1 and bit 63 is h8.
///
/// ```
/// assert_eq!(knightcheck::safe_squares::count(1), 61);
/// ```
#[inline]
pub fn count(board: u64) -> u8 {
    solvers::bitboard::count(board)
}

/// [`count`] for each board, by the fastest path this CPU has.
///
/// ```
/// let mut counts = [0; 3];
/// knightcheck::safe_squares::count_many(&[0, 1, u64::MAX], &mut counts);
/// assert_eq!(counts, [64, 61, 0]);
/// ```
///
/// # Panics
/// If the slices differ in length.
pub fn count_many(boards: &[u64], counts: &mut [u8]) {
    solvers::simd::count_many(boards, counts);
}

/// The squares a knight's move from some knight, occupied or not.
///
/// ```
/// let (a1, c2, b3) = (1 << 0, 1 << 10, 1 << 17);
/// assert_eq!(knightcheck::safe_squares::attacks(a1), c2 | b3);
/// ```
#[inline]
pub const fn attacks(board: u64) -> u64 {
    crate::piece::knight_attacks(board)
}

/// The safe-squares [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SafeSquares;

impl Problem for SafeSquares {
    const NAME: &'static str = "safe-squares";
    const REFERENCES: &'static [&'static Reference<Self>] =
        &[&solvers::bitboard::REFERENCE, &solvers::naive::REFERENCE];

    type Input = Board;
    type Answer = Answer;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        solvers::all()
    }

    #[inline]
    fn correction(board: &Board, expected: &Answer, actual: &Answer) -> Option<Answer> {
        answer::correction(board.0, *expected, *actual)
    }
}

impl Generate<Self> for SafeSquares {
    const BATCH_LIMIT: usize = 1 << 16;
    const PROPERTIES: &'static [Property] = &[Property::Knight, Property::Square];

    #[inline]
    fn generate(rng: &mut impl Rng, _: &Scope) -> Board {
        Board(generator::generate(rng))
    }

    fn admits(_: &Scope, _: &Board) -> bool {
        true
    }

    fn smaller(board: &Board) -> Vec<Board> {
        generator::smaller(board.0).into_iter().map(Board).collect()
    }

    fn size(board: &Board) -> u128 {
        board.0.count_ones().into()
    }
}

impl Explain<Self> for SafeSquares {
    fn describe(answer: &Answer) -> String {
        answer.to_string()
    }

    fn name_squares(answer: &Answer) -> Option<String> {
        answer.squares_by_name()
    }

    fn magnitude(board: &Board) -> String {
        counted(board.0.count_ones(), "knight")
    }

    fn brief(board: &Board, _: &Answer) -> String {
        crate::placement::draw::brief("knight", &(*board).into())
    }

    fn draw(board: &Board, expected: &Answer, actual: Option<&Answer>) -> Drawing {
        draw::failure(*board, *expected, actual.copied())
    }

    fn diagnose(prober: &dyn Probe<Self>, failing: &[Board]) -> Option<Diagnosis> {
        Some(diagnosis::diagnose(prober, failing))
    }
}

impl Catalogue<Self> for SafeSquares {
    const STRONGEST_GROUPS: &'static [&'static str] = &["essential", "challenge", "single", "guard"];

    fn validate(_: &Board, expected: &Answer) -> Result<(), String> {
        match expected {
            Answer::Count(0..=64) => Ok(()),
            _ => Err(format!("the expected answer {expected} is not from 0 to 64")),
        }
    }

    fn case_name(board: &Board) -> String {
        format!("{:#018x}", board.0)
    }

    fn read_input(text: &str, _: &Scope) -> Result<Board, String> {
        read::board_of_case(text)
    }

    fn other_spellings(board: &Board) -> Vec<String> {
        read::spellings_of_case(*board)
    }

    fn other_piece(cases: &[Case<Self>]) -> Option<&'static str> {
        let counts = cases.iter().map(|case| Some((case.input.into(), case.expected.count()?)));
        placement::count::piece_that_fits(counts)
    }

    fn read_answer(text: &str) -> Result<Answer, String> {
        placement::count::read(text).map(Answer::Count)
    }
}
