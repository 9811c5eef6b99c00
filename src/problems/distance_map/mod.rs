//! The fewest moves to every square of a board, from several starts, around friendly pieces.
//!
//! ```
//! use knightcheck::distance_map::{self, Board};
//! use knightcheck::Piece;
//!
//! let board = Board::from_rows(&["..#.",
//!                                "....",
//!                                "N..."], Piece::knight())?;
//! assert_eq!(distance_map::distances(&board).rows(), [[2, 1, -1, 3],
//!                                                     [3, 4,  1, 2],
//!                                                     [0, 3,  2, 5]]);
//! # Ok::<(), knightcheck::Error>(())
//! ```

#[cfg(feature = "cli")]
mod conventions;
mod diagnosis;
pub(crate) mod draw;
pub(crate) mod generator;
mod input;
mod solvers;

pub use crate::search::{Board, Distances};

use crate::model::random::Rng;
use crate::model::{
    Catalogue, Diagnosis, Explain, FailureKind, FnSolver, Generate, Outcome, Probe, Problem, Property,
    Reference, Scope, Solver, TripProblem, position,
};
use crate::picture::Drawing;
use crate::piece::{Point, Square, Trip, points};
use crate::search::trips;
use crate::text::quoted;

/// The fewest moves to each square, by the fastest path this CPU has.
///
/// ```
/// use knightcheck::distance_map::{Board, distances};
/// use knightcheck::{Piece, Square};
///
/// let board = Board::new(8, 8, Piece::knight(), [Square::new(0, 0)], [])?;
/// assert_eq!(distances(&board).get(Square::new(7, 7)), Some(6));
/// # Ok::<(), knightcheck::Error>(())
/// ```
#[inline]
pub fn distances(board: &Board) -> Distances {
    crate::search::back_end::distances(board)
}

/// A solver from a function that gives the rows of distances, top first, with -1 for none.
///
/// ```
/// use knightcheck::distance_map;
///
/// let mine = distance_map::solver("mine", |board| distance_map::distances(board).rows());
/// knightcheck::assert_conforms(&mine);
/// ```
pub fn solver<F: Fn(&Board) -> Vec<Vec<i32>> + Send + Sync>(
    name: &str,
    rows: F,
) -> impl Solver<DistanceMap> + use<F> {
    FnSolver::new(name.to_owned(), move |boards: &[Board]| {
        let unreadable =
            |error: crate::text::Error| Outcome::failed(FailureKind::BadOutput, error.to_string());
        (0..)
            .zip(boards)
            .inspect(|(at, _)| position::set(*at))
            .map(|(_, board)| Distances::try_from(rows(board)).map_or_else(unreadable, Outcome::Answer))
            .collect()
    })
}

/// The distance-map [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DistanceMap;

impl Problem for DistanceMap {
    const NAME: &'static str = "distance-map";
    const REFERENCES: &'static [&'static Reference<Self>] =
        &[&solvers::naive::REFERENCE, &solvers::bitboard::REFERENCE];

    type Input = Board;
    type Answer = Distances;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        solvers::all()
    }
}

impl Generate<Self> for DistanceMap {
    const BATCH_LIMIT: usize = 512;
    const PROPERTIES: &'static [Property] =
        &[Property::Knight, Property::Leaper, Property::Square, Property::OneStart, Property::NoBlockers];

    fn generate(rng: &mut impl Rng, scope: &Scope) -> Board {
        scope.limited_input::<Self>(rng).unwrap_or_else(|| generator::generate(rng, scope))
    }

    fn admits(scope: &Scope, board: &Board) -> bool {
        let facts = [
            (Property::Square, board.width() == board.height()),
            (Property::OneStart, board.starts().nth(1).is_none()),
            (Property::NoBlockers, board.blockers().next().is_none()),
        ];
        scope.admits(board.piece(), &facts) && scope.keeps_limits::<Self>(board)
    }

    fn smaller(board: &Board) -> Vec<Board> {
        generator::smaller(board)
    }

    fn size(board: &Board) -> u128 {
        let pieces = board.starts().count() + board.blockers().count();
        ((board.width() * board.height()) as u128) << 64
            | (pieces as u128) << 32
            | board.piece().complexity() as u128
    }
}

impl TripProblem for DistanceMap {
    const IS_MAP: bool = true;

    fn input(trip: &Trip) -> Option<Board> {
        trips::board(trip).ok()
    }

    fn trip(board: &Board) -> Option<Trip> {
        let mut starts = board.starts();
        let (Some(start), None) = (starts.next().map(Square::point), starts.next()) else { return None };
        let size = [board.width() as i64, board.height() as i64];
        Some(
            Trip::new(board.piece(), Some(size), start, start)
                .blocked_by(board.blockers().map(Square::point)),
        )
    }

    #[cfg(feature = "cli")]
    fn answer(trip: &Trip, numbers: &[i128]) -> Option<Distances> {
        let row = |row: &[i128]| row.iter().map(|&number| number.try_into().ok()).collect();
        let rows: Option<Vec<Vec<i32>>> = numbers.chunks(trip.size?[0] as usize).map(row).collect();
        rows?.try_into().ok()
    }

    fn entries(trip: &Trip, map: &Distances) -> Vec<(Point, i128)> {
        let size = trip.size.filter(|&size| size == [map.width() as i64, map.height() as i64]);
        size.into_iter().flat_map(points).map(|point| (point, map.raw(Square::at(point)).into())).collect()
    }
}

impl Explain<Self> for DistanceMap {
    fn describe(distances: &Distances) -> String {
        draw::outline(distances)
    }

    fn contrast(expected: &Distances, actual: &Distances) -> String {
        draw::contrast(expected, actual)
    }

    fn magnitude(board: &Board) -> String {
        format!("{}x{}", board.width(), board.height())
    }

    fn draw(board: &Board, expected: &Distances, actual: Option<&Distances>) -> Drawing {
        draw::failure(board, expected, actual)
    }

    fn diagnose(prober: &dyn Probe<Self>, failing: &[Board]) -> Option<Diagnosis> {
        diagnosis::diagnose(prober, failing)
    }
}

impl Catalogue<Self> for DistanceMap {
    const STRONGEST_GROUPS: &'static [&'static str] = &["scenario", "published"];

    fn validate(board: &Board, expected: &Distances) -> Result<(), String> {
        let (width, height) = (board.width(), board.height());
        if (expected.width(), expected.height()) != (width, height) {
            return Err(format!(
                "the board is {width}x{height}, but its answer is {}x{}",
                expected.width(),
                expected.height()
            ));
        }
        match board.squares().find(|&square| expected.raw(square) < -1) {
            Some(square) => Err(format!("the expected distance to {square} is below -1")),
            None => Ok(()),
        }
    }

    fn read_input(text: &str, _: &Scope) -> Result<Board, String> {
        input::read(text)
    }

    fn read_answer(text: &str) -> Result<Distances, String> {
        serde_json::from_str(text).map_err(|_| format!("{} is not a list of rows of distances", quoted(text)))
    }
}
