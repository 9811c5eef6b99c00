//! The fewest moves between two squares of an infinite board, for any piece.
//!
//! ```
//! use knightcheck::reach::{self, Query, Region};
//!
//! let far = 1_000_000_000_000_000_000;
//! let query = Query::new("8,7 -8,-7 7,6 -7,-6".parse()?, Region::Plane, [0, 0], [far, -far])?;
//! assert_eq!(reach::route(&query)?.unwrap().moves(), 28_000_000_000_000_000_000);
//! # Ok::<(), knightcheck::Error>(())
//! ```

#[cfg(feature = "cli")]
mod conventions;
mod diagnosis;
pub(crate) mod draw;
#[cfg(feature = "cli")]
pub(crate) mod facts;
mod generator;
mod input;
#[cfg(feature = "cli")]
pub(crate) mod neighbourhood;
mod route;
mod solvers;
mod vector;

pub use crate::piece::Region;
pub use input::Query;
pub use route::{Leg, Route};

use crate::model::moves;
use crate::model::random::Rng;
use crate::model::{
    Catalogue, Diagnosis, Explain, Generate, Probe, Problem, Property, Reference, Scope, Solver, TripProblem,
    one_by_one,
};
use crate::picture::Drawing;
use crate::piece::{Point, Trip};
use crate::text::Error;

/// A shortest route, or `None` if the target cannot be reached. The answer is exact.
///
/// ```
/// use knightcheck::reach::{Query, Region, route};
/// use knightcheck::Piece;
///
/// let moves = |region| route(&Query::new(Piece::knight(), region, [0, 0], [1, 1]).unwrap()).unwrap().unwrap().moves();
/// assert_eq!((moves(Region::Plane), moves(Region::Quadrant)), (2, 4));
/// ```
///
/// # Errors
/// Where it cannot be sure. That never happens on the plane for jumps of up to 8 squares along each
/// axis; `docs/reference/maps.md` gives the range in the quadrant.
pub fn route(query: &Query) -> Result<Option<Route>, Error> {
    solvers::lattice::route(query).map_err(|solvers::Unsure| {
        Error::new(match query.region() {
            Region::Quadrant if query.piece().longest() <= 8 => {
                "cannot be sure of the answer: in the quadrant, this piece is searched only near the start and the target"
            }
            _ => "cannot be sure of the answer: with jumps longer than 8 squares, this target is past the limit of the search",
        })
    })
}

/// A solver from a function that gives the fewest moves, or `None` if there is no route. To spare it
/// some inputs, [`restrict`](crate::restrict) it.
///
/// ```
/// use knightcheck::reach;
///
/// let mine = reach::solver("mine", |query| reach::route(query).unwrap().map(|route| route.moves()));
/// knightcheck::assert_conforms(&mine);
/// ```
pub fn solver<F: Fn(&Query) -> Option<u128> + Send + Sync>(
    name: &str,
    moves: F,
) -> impl Solver<Reach> + use<F> {
    let answer = |moves: u128| moves.try_into().unwrap_or(i128::MAX);
    one_by_one(name.to_owned(), move |query: &Query| Some(moves(query).map_or(-1, answer)))
}

/// The reach [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach;

impl Problem for Reach {
    const NAME: &'static str = "reach";
    const REFERENCES: &'static [&'static Reference<Self>] =
        &[&solvers::lattice::REFERENCE, &solvers::naive::REFERENCE];

    type Input = Query;
    type Answer = i128;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        solvers::all()
    }
}

impl Generate<Self> for Reach {
    const BATCH_LIMIT: usize = 256;
    const PROPERTIES: &'static [Property] = &[
        Property::Knight,
        Property::Leaper,
        Property::Plane,
        Property::Quadrant,
        Property::FromOrigin,
        Property::Near,
    ];

    fn generate(rng: &mut impl Rng, scope: &Scope) -> Query {
        scope.limited_input::<Self>(rng).unwrap_or_else(|| generator::generate(rng, scope))
    }

    fn admits(scope: &Scope, query: &Query) -> bool {
        let facts = [
            (Property::FromOrigin, query.start() == [0, 0]),
            (Property::Near, query.extent() <= generator::NEAR),
        ];
        scope.region.is_none_or(|region| region == query.region())
            && scope.admits(query.piece(), &facts)
            && scope.keeps_limits::<Self>(query)
    }

    fn smaller(query: &Query) -> Vec<Query> {
        generator::smaller(query)
    }

    fn size(query: &Query) -> u128 {
        generator::size(query)
    }
}

impl TripProblem for Reach {
    fn input(trip: &Trip) -> Option<Query> {
        if trip.size.is_some() {
            return None;
        }
        Query::new(trip.piece.clone(), Region::Plane, trip.start, trip.target).ok()
    }

    fn trip(query: &Query) -> Option<Trip> {
        (query.region() == Region::Plane)
            .then(|| Trip::new(query.piece(), None, query.start(), query.target()))
    }

    #[cfg(feature = "cli")]
    fn answer(_: &Trip, numbers: &[i128]) -> Option<i128> {
        numbers.first().copied()
    }

    fn entries(trip: &Trip, moves: &i128) -> Vec<(Point, i128)> {
        vec![(trip.target, *moves)]
    }
}

impl Explain<Self> for Reach {
    fn describe(moves: &i128) -> String {
        moves.to_string()
    }

    fn magnitude(query: &Query) -> String {
        format!("an offset of {}", input::point(query.offset()))
    }

    fn draw(query: &Query, _: &i128, _: Option<&i128>) -> Drawing {
        draw::failure(query)
    }

    fn diagnose(prober: &dyn Probe<Self>, failing: &[Query]) -> Option<Diagnosis> {
        diagnosis::diagnose(prober, failing)
    }
}

impl Catalogue<Self> for Reach {
    const STRONGEST_GROUPS: &'static [&'static str] = &["published", "knight", "major"];

    fn validate(_: &Query, expected: &i128) -> Result<(), String> {
        moves::validate(*expected)
    }

    fn read_input(text: &str, _: &Scope) -> Result<Query, String> {
        input::read(text)
    }

    fn read_answer(text: &str) -> Result<i128, String> {
        moves::read(text)
    }
}
