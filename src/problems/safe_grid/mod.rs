//! Safe squares for any piece, on any board of up to 32 a side.
//!
//! ```
//! use knightcheck::safe_grid::{self, Board};
//!
//! let board = Board::from_rows(&["*****",
//!                                "*****",
//!                                "*N***"], "camel".parse()?)?;
//! assert_eq!(safe_grid::count(&board), 13);
//! # Ok::<(), knightcheck::Error>(())
//! ```

mod answer;
#[cfg(feature = "cli")]
mod conventions;
pub(crate) mod corpus;
mod diagnosis;
mod draw;
mod fault_models;
mod generator;
#[cfg(feature = "cli")]
mod grade;
mod input;
mod solvers;

pub use answer::Answer;
pub use input::Board;

use crate::model::random::Rng;
use crate::model::{
    Case, Catalogue, Diagnosis, Explain, Generate, Probe, Problem, Property, Reference, Scope, Solver,
    one_by_one,
};
use crate::picture::Drawing;
use crate::placement;
use crate::text::{counted, json, listed};

/// The number of squares that neither hold a piece nor are one of its jumps from one.
#[inline]
pub fn count(board: &Board) -> u32 {
    board.placement.safe(board.piece().jumps())
}

/// A solver from a function that counts the safe squares. For one that takes a single variant, see
/// [`Corpus::of_variant`](crate::Corpus::of_variant).
///
/// ```
/// use knightcheck::safe_grid;
///
/// knightcheck::assert_conforms(&safe_grid::solver("mine", safe_grid::count));
/// ```
pub fn solver<F: Fn(&Board) -> u32 + Send + Sync>(name: &str, count: F) -> impl Solver<SafeGrid> + use<F> {
    one_by_one(name.to_owned(), move |board: &Board| Some(Answer::Count(count(board).into())))
}

/// The safe-grid [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SafeGrid;

impl Problem for SafeGrid {
    const NAME: &'static str = "safe-grid";
    const REFERENCES: &'static [&'static Reference<Self>] =
        &[&solvers::bitboard::REFERENCE, &solvers::naive::REFERENCE];

    type Input = Board;
    type Answer = Answer;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        solvers::all()
    }

    fn correction(board: &Board, expected: &Answer, actual: &Answer) -> Option<Answer> {
        answer::correction(board, expected, actual)
    }
}

impl Generate<Self> for SafeGrid {
    const BATCH_LIMIT: usize = 1 << 12;
    const PROPERTIES: &'static [Property] = &[Property::Knight, Property::Leaper, Property::Square];

    fn generate(rng: &mut impl Rng, scope: &Scope) -> Board {
        generator::generate(rng, scope)
    }

    fn admits(scope: &Scope, board: &Board) -> bool {
        scope.size.is_none_or(|size| size == board.placement.size())
            && scope.admits(board.piece(), &[(Property::Square, board.width() == board.height())])
    }

    fn smaller(board: &Board) -> Vec<Board> {
        generator::smaller(board)
    }

    fn size(board: &Board) -> u128 {
        u128::from(board.placement.count()) << 32 | board.placement.area() as u128
    }
}

impl Explain<Self> for SafeGrid {
    fn describe(answer: &Answer) -> String {
        match answer {
            Answer::Count(count) => count.to_string(),
            Answer::Attacks(squares) if squares.is_empty() => "no attack".into(),
            Answer::Attacks(squares) => format!("attacks on {}", listed(squares, 8)),
        }
    }

    fn magnitude(board: &Board) -> String {
        counted(board.placement.count(), "piece")
    }

    fn brief(board: &Board, _: &Answer) -> String {
        placement::draw::brief("piece", &board.placement)
    }

    fn draw(board: &Board, _: &Answer, actual: Option<&Answer>) -> Drawing {
        draw::failure(board, actual)
    }

    fn diagnose(prober: &dyn Probe<Self>, failing: &[Board]) -> Option<Diagnosis> {
        diagnosis::diagnose(prober, failing)
    }
}

impl Catalogue<Self> for SafeGrid {
    const STRONGEST_GROUPS: &'static [&'static str] = &["published"];

    fn validate(board: &Board, expected: &Answer) -> Result<(), String> {
        let most = board.placement.area() as i128;
        match expected {
            Answer::Count(count) if (0..=most).contains(count) => Ok(()),
            _ => Err(format!("the expected answer {} is not from 0 to {most}", Self::describe(expected))),
        }
    }

    fn read_input(text: &str, scope: &Scope) -> Result<Board, String> {
        input::read(text, scope)
    }

    fn write_input(board: &Board, scope: &Scope) -> String {
        if scope.variant().is_some() { json(&board.rows()) } else { json(board) }
    }

    fn read_answer(text: &str) -> Result<Answer, String> {
        placement::count::read(text).map(Answer::Count)
    }

    fn made_for(scope: &Scope) -> Option<Vec<Case<Self>>> {
        scope.variant().map(|(piece, size)| corpus::cases(&piece, size))
    }

    fn other_piece(cases: &[Case<Self>]) -> Option<&'static str> {
        let counts = cases.iter().map(|case| Some((case.input.placement, case.expected.count()?)));
        placement::count::piece_that_fits(counts)
    }
}
