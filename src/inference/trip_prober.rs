//! Asks a solver of distances about trips, and chooses the trips that reveal the most about it.
//!
//! It hides which problem the solver is for, so that one diagnosis serves distance, distance-map and reach.

use super::jumps::JumpWording;
use super::observation::TripObservation;
use crate::model::random::seeded;
use crate::model::{Corner, Ground, Limits, Outcome, Probe, Property, TripProblem};
use crate::piece::{Point, Trip, points};
use std::cell::Cell;
use std::collections::HashSet;

/// The largest board side, or offset on the plane, of a near probe.
pub const NEAR: i64 = 9;
/// The same for a probe at a middle distance.
pub const MIDDLE: i64 = 26;

/// From a map with more squares than this, only an even sample and the nearest wrong square are kept.
const MOST_SQUARES: usize = 1000;

/// The longest side that is probed, where no judge sets one.
const LONGEST_SIDE: i64 = 2500;

/// Asks the solver. It returns the observations, and whether every trip was answered in time.
type Ask<'a> = Box<dyn Fn(&[Trip]) -> (Vec<TripObservation>, bool) + 'a>;

/// A solver of distances that can be asked about trips.
pub struct TripProber<'a> {
    /// The trips that it may be asked about.
    pub limits: Limits,
    /// Whether the solver was too slow to answer all that it was asked.
    pub was_cut_short: Cell<bool>,
    is_map: bool,
    ask: Ask<'a>,
}

impl<'a> TripProber<'a> {
    /// Under a judge, the solver is asked only what that judge could ask. Otherwise it is asked about trips
    /// like `example`, with the same piece.
    pub fn new<P: TripProblem>(probe: &'a dyn Probe<P>, example: &Trip) -> Self {
        let scope = probe.scope();
        let limits = scope.limits.clone().unwrap_or_else(|| Limits {
            piece: Some(example.piece.clone()),
            ground: match example.size {
                Some(_) => {
                    Ground::Boards { sides: [1, LONGEST_SIDE], is_oblong: !scope.has(Property::Square) }
                }
                None => Ground::Plane(1 << 42),
            },
            ends: [None; 2],
            has_blockers: !example.blockers.is_empty(),
            are_ends_apart: false,
            numbered_from: example.size.is_none().then_some(0),
        });
        Self {
            limits,
            was_cut_short: Cell::new(false),
            is_map: P::IS_MAP,
            ask: Box::new(|trips| ask(probe, trips)),
        }
    }

    pub fn wording(&self) -> JumpWording {
        if self.limits.numbered_from.is_some() { JumpWording::Pairs } else { JumpWording::Directions }
    }

    /// Asks about those of `trips` that are within the limits, each once. A map gives an observation for each
    /// square.
    pub fn ask(&self, trips: impl IntoIterator<Item = Trip>) -> Vec<TripObservation> {
        let mut asked: HashSet<Trip> = HashSet::new();
        let mut distinct: Vec<Trip> = Vec::new();
        for mut trip in trips.into_iter().filter(|trip| self.limits.admits(trip)) {
            if self.is_map {
                // One map answers for every target, so trips that differ only in theirs are the same question.
                trip.target = trip.start;
            }
            if asked.insert(trip.clone()) {
                distinct.push(trip);
            }
        }
        let (observations, were_all_answered) = (self.ask)(&distinct);
        if !were_all_answered {
            self.was_cut_short.set(true);
        }
        observations
    }

    /// The first trips to ask. They go from the middle and the corners of one small board to every square of
    /// it, which shows each jump by itself. Random trips follow. Tiny boards come last, because a solver is
    /// likeliest to hang there.
    pub fn near_probes(&self) -> Vec<Trip> {
        let limits = &self.limits;
        let Some(size) = limits.size_near([NEAR; 2]) else {
            let piece = &limits.pieces(None)[0];
            let mut targets: Vec<Point> = points([15, 15]).map(|point| point.map(|side| side - 7)).collect();
            targets.sort_by_cached_key(|[x, y]| x.abs() + y.abs());
            return targets.into_iter().map(|target| Trip::new(piece, None, [0, 0], target)).collect();
        };
        let mut trips: Vec<Trip> = Vec::new();
        for piece in limits.pieces(Some(size)) {
            for hub in
                [size.map(|side| side / 2)].into_iter().chain(Corner::ALL.map(|corner| corner.of(size)))
            {
                let ends = |other: Point| if limits.ends[1].is_some() { [other, hub] } else { [hub, other] };
                trips.extend(
                    points(size)
                        .take(NEAR.pow(2) as usize)
                        .map(|other| limits.trip(&piece, Some(size), ends(other))),
                );
            }
        }
        trips.extend(self.random(0, 80, [4, NEAR]));
        trips.extend(self.random(1, 40, [1, 4]));
        trips
    }

    /// Random trips, near and at a middle distance. Each `round` has different ones.
    pub fn fresh_probes(&self, round: u64) -> Vec<Trip> {
        [self.random(10 + round, 90, [4, NEAR + 3]), self.random(20 + round, 70, [NEAR + 3, MIDDLE])].concat()
    }

    /// A sample of the trips for which `is_telling` holds, taken from the smallest boards and from random
    /// trips.
    pub fn telling_probes(&self, round: u64, is_telling: &dyn Fn(&Trip) -> bool) -> Vec<Trip> {
        const MOST: usize = 48;
        let sizes = (3..=5).filter_map(|side| self.limits.size_near([side; 2])).filter(|size| size[0] <= 5);
        let tiny = sizes.flat_map(|size| self.limits.all_on(size));
        let trips: Vec<Trip> =
            tiny.chain(self.random(40 + round, 400, [4, NEAR + 3])).filter(is_telling).collect();
        trips.iter().step_by(trips.len().div_ceil(MOST).max(1)).cloned().collect()
    }

    /// About `count` random trips whose sizes are within `sides`. A map says more and costs more, so it gets
    /// fewer.
    pub fn random(&self, seed: u64, count: u64, sides: [i64; 2]) -> Vec<Trip> {
        let count = if self.is_map { count.div_ceil(4) } else { count };
        (0..count).map(|run| self.limits.generate_up_to(&mut seeded(100 + seed, run), sides, true)).collect()
    }
}

/// Asks the solver behind `probe`. Returns the observations, and whether every trip was answered in time.
fn ask<P: TripProblem>(probe: &dyn Probe<P>, trips: &[Trip]) -> (Vec<TripObservation>, bool) {
    let with_input = |trip| Some((trip, P::input(trip).filter(|input| P::admits(probe.scope(), input))?));
    let (trips, inputs): (Vec<&Trip>, Vec<P::Input>) = trips.iter().filter_map(with_input).unzip();
    let outcomes = probe.ask_in_time(&inputs);
    let mut observations: Vec<TripObservation> = Vec::new();
    for ((trip, input), outcome) in trips.into_iter().zip(&inputs).zip(&outcomes) {
        let Some(outcome) = outcome.as_ref().filter(|outcome| **outcome != Outcome::Declined) else {
            continue;
        };
        let Some(expected) = probe.expected(input) else { continue };
        if let Some(route) = outcome.wrong_route() {
            // The length of a wrong route still tells how the solver moves, if it joins the right squares.
            let said = route.joins_the_ends(trip).then(|| route.moves());
            let (trip, right) = (trip.clone(), P::entries(trip, &expected)[0].1);
            observations.push(TripObservation { trip, right, said, wrong_route: Some(route.clone()) });
            continue;
        }
        let said = outcome.answer().map(|answer| P::entries(trip, answer));
        observations.extend(compare(trip, P::entries(trip, &expected), said));
    }
    (observations, outcomes.iter().all(Option::is_some))
}

/// Makes an observation for each target of one answer. `right` and `said` give the moves to each target.
fn compare(trip: &Trip, right: Vec<(Point, i128)>, said: Option<Vec<(Point, i128)>>) -> Vec<TripObservation> {
    let observation = |(target, right): (Point, i128), said: Option<i128>| TripObservation {
        trip: Trip { target, ..trip.clone() },
        right,
        said,
        wrong_route: None,
    };
    let Some(said) = said.filter(|said| said.len() == right.len()) else {
        // The solver gave no usable answer. That counts as one failure, on the farthest target.
        let farthest = right.into_iter().max_by_key(|&(_, moves)| moves);
        return Vec::from_iter(farthest.map(|farthest| observation(farthest, None)));
    };
    let stride = right.len().div_ceil(MOST_SQUARES);
    let nearest_wrong = (0..right.len()).filter(|&at| right[at] != said[at]).min_by_key(|&at| right[at].1);
    let mut observations = Vec::new();
    for (at, (&(target, moves), &(_, said_moves))) in right.iter().zip(&said).enumerate() {
        let is_sampled = at % stride == 0 || Some(at) == nearest_wrong;
        let is_blocked_in_map = trip.is_blocked(target) && target != trip.target;
        if is_sampled && !is_blocked_in_map {
            observations.push(observation((target, moves), Some(said_moves)));
        }
    }
    observations
}
