//! The fewest moves from a start to a target on a finite board, around friendly pieces.
//!
//! ```
//! use knightcheck::distance::{self, Journey};
//! use knightcheck::Piece;
//!
//! let journey = Journey::new(8, 8, Piece::knight(), "a1".parse()?, "b2".parse()?, [])?;
//! assert_eq!(distance::moves(&journey), Some(4));
//! # Ok::<(), knightcheck::Error>(())
//! ```

#[cfg(feature = "cli")]
mod conventions;
mod diagnosis;
pub(crate) mod draw;
mod generator;
mod input;
mod solvers;

pub use input::Journey;

use crate::model;
use crate::model::random::Rng;
use crate::model::route::Route;
use crate::model::{
    Catalogue, Diagnosis, Explain, FailureKind, FnSolver, Generate, Outcome, Probe, Problem, Property,
    Reference, Scope, Solver, TripProblem, one_by_one,
};
use crate::picture::Drawing;
use crate::piece::{Point, Square, Trip};
use crate::search::{back_end, trips};

/// The fewest moves, or `None` if the target cannot be reached.
pub fn moves(journey: &Journey) -> Option<u32> {
    back_end::distances(&journey.board()).get(journey.target())
}

/// A solver from a function that gives the fewest moves, or `None` if there is no route. To spare it
/// some inputs, [`restrict`](crate::restrict) it.
///
/// ```
/// use knightcheck::distance;
///
/// knightcheck::assert_conforms(&distance::solver("mine", distance::moves));
/// ```
pub fn solver<F: Fn(&Journey) -> Option<u32> + Send + Sync>(
    name: &str,
    moves: F,
) -> impl Solver<Distance> + use<F> {
    one_by_one(name.to_owned(), move |journey: &Journey| Some(as_answer(moves(journey))))
}

/// A solver from a function that gives a route: each square from the start to the target, or `None` if there is
/// no route. Any route is right that the piece can follow, and that is as short as any.
///
/// ```
/// use knightcheck::distance::{self, Journey};
///
/// let backwards = |journey: &Journey| Some(distance::route(journey)?.into_iter().rev().collect());
/// let report = knightcheck::check(&distance::route_solver("mine", backwards), &knightcheck::Corpus::built_in());
/// assert_eq!(report.diagnosis.unwrap().faults, ["backwards"]);
/// ```
pub fn route_solver<F: Fn(&Journey) -> Option<Vec<Square>> + Send + Sync>(
    name: &str,
    route: F,
) -> impl Solver<Distance> + use<F> {
    let outcome = move |(at, journey): (usize, &Journey)| {
        model::position::set(at);
        match route(journey) {
            None => Outcome::Answer(-1),
            Some(squares) if squares.is_empty() => {
                Outcome::failed(FailureKind::BadOutput, "its route has no squares, not even the start")
            }
            Some(squares) => {
                let route = Route::through(squares.into_iter().map(Square::point).collect());
                route.judged(&journey.0, as_answer(moves(journey)), draw::first_number(journey))
            }
        }
    };
    FnSolver::new(name.to_owned(), move |journeys: &[Journey]| {
        journeys.iter().enumerate().map(&outcome).collect()
    })
}

/// A shortest route, from the start to the target, or `None` if the target cannot be reached.
pub fn route(journey: &Journey) -> Option<Vec<Square>> {
    let board = journey.board();
    back_end::distances(&board).route(&board, journey.target())
}

fn as_answer(moves: Option<u32>) -> i128 {
    moves.map_or(-1, i128::from)
}

/// The distance [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distance;

impl Problem for Distance {
    const NAME: &'static str = "distance";
    const REFERENCES: &'static [&'static Reference<Self>] =
        &[&solvers::bitboard::REFERENCE, &solvers::naive::REFERENCE];

    type Input = Journey;
    type Answer = i128;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        solvers::all()
    }
}

impl Generate<Self> for Distance {
    const BATCH_LIMIT: usize = 1024;
    const PROPERTIES: &'static [Property] =
        &[Property::Knight, Property::Leaper, Property::Square, Property::NoBlockers];

    fn generate(rng: &mut impl Rng, scope: &Scope) -> Journey {
        scope.limited_input::<Self>(rng).unwrap_or_else(|| generator::generate(rng, scope))
    }

    fn admits(scope: &Scope, journey: &Journey) -> bool {
        let facts = [
            (Property::Square, journey.width() == journey.height()),
            (Property::NoBlockers, journey.0.blockers.is_empty()),
        ];
        scope.admits(journey.piece(), &facts) && scope.keeps_limits::<Self>(journey)
    }

    fn smaller(journey: &Journey) -> Vec<Journey> {
        trips::smaller(&journey.0).into_iter().map(Journey).collect()
    }

    fn size(journey: &Journey) -> u128 {
        trips::size(&journey.0)
    }
}

impl TripProblem for Distance {
    fn input(trip: &Trip) -> Option<Journey> {
        Journey::of(trip.clone()).ok()
    }

    fn trip(journey: &Journey) -> Option<Trip> {
        Some(journey.0.clone())
    }

    #[cfg(feature = "cli")]
    fn answer(_: &Trip, numbers: &[i128]) -> Option<i128> {
        numbers.first().copied()
    }

    fn entries(trip: &Trip, moves: &i128) -> Vec<(Point, i128)> {
        vec![(trip.target, *moves)]
    }
}

impl Explain<Self> for Distance {
    fn describe(moves: &i128) -> String {
        moves.to_string()
    }

    fn magnitude(journey: &Journey) -> String {
        format!("{}x{}", journey.width(), journey.height())
    }

    fn draw(journey: &Journey, _: &i128, _: Option<&i128>) -> Drawing {
        draw::route(journey, None, None)
    }

    fn draw_route(journey: &Journey, wrong: &Route) -> Option<Drawing> {
        Some(draw::route(journey, None, Some(wrong)))
    }

    fn diagnose(prober: &dyn Probe<Self>, failing: &[Journey]) -> Option<Diagnosis> {
        diagnosis::diagnose(prober, failing)
    }
}

impl Catalogue<Self> for Distance {
    const STRONGEST_GROUPS: &'static [&'static str] = &["published", "knight"];

    fn validate(_: &Journey, expected: &i128) -> Result<(), String> {
        model::moves::validate(*expected)
    }

    fn read_input(text: &str, _: &Scope) -> Result<Journey, String> {
        input::read(text)
    }

    fn read_answer(text: &str) -> Result<i128, String> {
        model::moves::read(text)
    }
}
