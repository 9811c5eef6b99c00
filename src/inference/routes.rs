//! Names the faults that show in a solver's routes themselves, and not only in their lengths.

use super::Remark;
use super::condition::BEYOND_CHANCE;
use super::observation::TripObservation;
use crate::model::route::{Flaw, Route, is_jump};
use crate::piece::{Point, Trip};
use std::collections::HashSet;

/// A way to write a route down wrongly, though the search that found it may be right.
struct Slip {
    fault: &'static str,
    sentence: &'static str,
    is_made_in: fn(&Trip, &Route) -> bool,
}

const SLIPS: [Slip; 8] = [
    Slip {
        fault: "squares-for-moves",
        sentence: "It counts the squares of its route and not the moves, so its count is 1 too high.",
        is_made_in: |trip, route| is_legal(trip, &[&route.squares]) && route.count == Some(route.moves() + 1),
    },
    Slip {
        fault: "wrong-count",
        sentence: "The number of moves that it gives is not that of its route.",
        is_made_in: |trip, route| {
            is_legal(trip, &[&route.squares])
                && route.count.map_or(route.lost_count.is_some(), |count| count != route.moves())
        },
    },
    Slip {
        fault: "backwards",
        sentence: "It gives the route backwards, from the target to the start.",
        is_made_in: |trip, route| is_legal(trip, &[&route.squares.iter().rev().copied().collect::<Vec<_>>()]),
    },
    Slip {
        fault: "missing-end",
        sentence: "It leaves the start out of the route.",
        is_made_in: |trip, route| is_legal(trip, &[&[trip.start], &route.squares]),
    },
    Slip {
        fault: "missing-end",
        sentence: "It leaves the target out of the route.",
        is_made_in: |trip, route| is_legal(trip, &[&route.squares, &[trip.target]]),
    },
    Slip {
        fault: "missing-end",
        sentence: "It leaves both the start and the target out of the route.",
        is_made_in: |trip, route| is_legal(trip, &[&[trip.start], &route.squares, &[trip.target]]),
    },
    Slip {
        fault: "repeated-square",
        sentence: "It lists a square of the route twice in a row.",
        is_made_in: |trip, route| {
            let mut squares = route.squares.clone();
            squares.dedup();
            squares.len() < route.squares.len() && is_legal(trip, &[&squares])
        },
    },
    Slip {
        fault: "visited-squares",
        sentence: "It lists the squares that its search visited, and not the route. Record the square from which \
                   each was reached, and follow those back from the target.",
        is_made_in: lists_visited_squares,
    },
];

/// Whether these `parts`, one after the other, are a legal route.
fn is_legal(trip: &Trip, parts: &[&[Point]]) -> bool {
    Route::through(parts.concat()).illegality(trip).is_none()
}

/// Whether it spreads out from the start by jumps until it meets the target, but cannot be followed.
fn lists_visited_squares(trip: &Trip, route: &Route) -> bool {
    let mut met: HashSet<Point> = HashSet::from([trip.start]);
    for &[x, y] in &route.squares {
        let mut before = trip.piece.jumps().iter().map(|it| [x - i64::from(it.dx), y - i64::from(it.dy)]);
        if [x, y] != trip.start && !before.any(|square| met.contains(&square)) {
            return false;
        }
        met.insert([x, y]);
    }
    let gets_there = route.squares.iter().any(|&it| it == trip.target || is_jump(trip, it, trip.target));
    gets_there && route.squares.len() > 2 && route.illegality(trip).is_some()
}

/// Whether a wrong `route` is near enough to a right one to show that the solver was looking for one.
#[cfg(feature = "cli")]
pub fn is_an_attempt(trip: &Trip, route: &Route) -> bool {
    let jumps = route.squares.windows(2).filter(|pair| is_jump(trip, pair[0], pair[1])).count();
    (route.joins_the_ends(trip) && 2 * jumps as i128 >= route.moves())
        || SLIPS.iter().any(|slip| (slip.is_made_in)(trip, route))
}

/// The slip that the solver makes on nearly every trip of two moves or more, if there is one. Shorter trips
/// cannot tell one slip from another.
pub(super) fn slip(seen: &[TripObservation]) -> Option<Remark> {
    let telling: Vec<&TripObservation> = seen.iter().filter(|it| it.right >= 2).collect();
    let is_usual = |slip: &&Slip| {
        let is_made = |it: &&&TripObservation| {
            it.wrong_route.as_ref().is_some_and(|route| (slip.is_made_in)(&it.trip, route))
        };
        let times = telling.iter().filter(is_made).count();
        times >= BEYOND_CHANCE && 10 * times >= 9 * telling.len()
    };
    SLIPS.iter().find(is_usual).map(|slip| Remark::new(slip.fault, slip.sentence))
}

/// A remark for each rule that some route from the start to the target breaks.
pub(super) fn broken_rules(seen: &[TripObservation]) -> Vec<Remark> {
    let mut remarks: Vec<Remark> = Vec::new();
    for TripObservation { trip, right, wrong_route, .. } in seen.iter().filter(|it| it.right != 0) {
        let route = wrong_route.as_ref().filter(|route| route.joins_the_ends(trip));
        let (fault, sentence) = match route.and_then(|route| route.flaw(trip, *right)) {
            Some(Flaw::NoJump(_)) => {
                ("not-a-jump", "Some of its routes have a step that the piece cannot make.")
            }
            Some(Flaw::OffBoard(_)) => ("off-board", "Some of its routes leave the board."),
            Some(Flaw::Blocked(_)) => ("on-blocker", "Some of its routes land on a blocked square."),
            Some(Flaw::TooLong) => {
                ("too-long", "Some of its routes are legal, but longer than the shortest.")
            }
            Some(Flaw::WrongCount(_)) => {
                ("wrong-count", "At times its count of moves is not that of its route.")
            }
            _ => continue,
        };
        if remarks.iter().all(|remark| remark.sentence != sentence) {
            remarks.push(Remark::new(fault, sentence));
        }
    }
    remarks
}
