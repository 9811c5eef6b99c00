//! A model of a solver of distances: a breadth-first search that may have wrong jumps, wrong bounds or other
//! faults.
//!
//! Running the model on the trips that the solver was asked shows whether those faults explain its answers.

use super::observation::TripObservation;
use crate::piece::{Jump, Point, Trip, is_within};
use std::collections::HashSet;

/// The most that one wrong prediction adds to the loss. It is the square of an error of 3 moves.
const WORST: u64 = 9;

/// The values of [`SearchModel::box_margins`] that people use in a search that drops the target's signs.
pub const USUAL_BOX_MARGINS: [[Option<i64>; 2]; 4] =
    [[None; 2], [Some(2), None], [Some(1), None], [Some(2); 2]];

/// The values in a [`DistanceTable`] that are not numbers of moves.
const UNVISITED: i32 = -1;
const BLOCKED: i32 = -2;

/// How a solver on the plane uses symmetry to move the target before it searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TargetFolding {
    #[default]
    Nothing,
    /// It takes the absolute value of each coordinate.
    Signs,
    /// It does that, and puts the larger coordinate first.
    SignsAndOrder,
}

/// Steps that a search on the plane does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// It skips squares whose y exceeds their x by more than this.
    Wedge(i64),
    /// It skips steps that lead away from the target, as measured by |dx|^power + |dy|^power. If `is_strict`,
    /// it also skips those that come no nearer.
    Away { power: u32, is_strict: bool },
    /// It skips steps that go away from the target along either axis.
    Backwards,
}

/// A search and its faults. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchModel {
    /// The jumps that it makes, or `None` for those of the piece.
    pub jumps: Option<Vec<Jump>>,
    /// How many squares it may go past the left, right, bottom and top edge of a board. At -1, it never lands
    /// on the line along that edge.
    pub margins: [i64; 4],
    /// On the plane, how far it may go below 0, and how far past the target. `None` means that there is no
    /// bound.
    pub box_margins: [Option<i64>; 2],
    pub pruning: Option<Pruning>,
    /// A constant that it adds to each answer.
    pub offset: i128,
    pub ignores_blockers: bool,
    /// Whether its bounds have the width and the height swapped.
    pub swaps_sides: bool,
    /// Set if it marks a square as visited by the digits of x and y, with no separator. The value is the
    /// number from which it counts coordinates.
    pub joins_keys_from: Option<i64>,
    // The last three are not faults, but they change the answers that a fault leads to.
    pub folding: TargetFolding,
    /// Whether it searches from the target towards the start.
    pub starts_at_target: bool,
    /// Whether it tests a new square for being the target before it tests the bounds. It then finds a target
    /// that lies outside them.
    pub checks_target_before_bounds: bool,
}

/// The answer that a model gives for a trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prediction {
    Moves(i128),
    /// It finds no route, and its search ends at this depth.
    NoRoute(i128),
}

/// The result of one search: the number of moves to each square of a rectangle.
struct DistanceTable {
    /// The bottom left square.
    low: Point,
    size: Point,
    cells: Vec<i32>,
    /// The most moves to any square that was reached.
    depth: i32,
}

impl DistanceTable {
    /// The index of `point` in `cells`, or `None` outside the rectangle.
    fn cell(&self, point: Point) -> Option<usize> {
        let [x, y] = [point[0] - self.low[0], point[1] - self.low[1]];
        is_within(self.size, [x, y]).then(|| (y * self.size[0] + x) as usize)
    }

    /// Does nothing outside the rectangle.
    fn set(&mut self, point: Point, value: i32) {
        if let Some(cell) = self.cell(point) {
            self.cells[cell] = value;
        }
    }

    fn moves(&self, point: Point) -> Option<i32> {
        self.cell(point).map(|cell| self.cells[cell]).filter(|&moves| moves >= 0)
    }
}

fn after(point: Point, jump: Jump, times: i64) -> Point {
    [point[0] + times * i64::from(jump.dx), point[1] + times * i64::from(jump.dy)]
}

/// The number that the digits of x and y spell together. `None` where no other square can have the same key, because
/// x is 0 or a minus sign separates the two.
fn joined_key([x, y]: Point) -> Option<i64> {
    if x == 0 || y < 0 {
        return None;
    }
    let digits_of_y = y.max(1).ilog10() + 1;
    Some(x * 10_i64.pow(digits_of_y) + x.signum() * y)
}

impl Pruning {
    fn allows(self, from: Point, to: Point, target: Point) -> bool {
        match self {
            Self::Wedge(slack) => to[1] <= to[0] + slack,
            Self::Away { power, is_strict } => {
                let gap = |point: Point| {
                    (0..2).map(|axis| (point[axis] - target[axis]).abs().pow(power)).sum::<i64>()
                };
                gap(to) + i64::from(is_strict) <= gap(from)
            }
            Self::Backwards => (0..2).all(|axis| (to[axis] - from[axis]) * (target[axis] - from[axis]) >= 0),
        }
    }
}

impl SearchModel {
    /// The square that its search starts from, and the square that it looks for.
    fn ends(&self, trip: &Trip) -> [Point; 2] {
        let [x, y] = trip.target.map(i64::abs);
        match self.folding {
            TargetFolding::Signs => [trip.start, [x, y]],
            TargetFolding::SignsAndOrder => [trip.start, [x.max(y), x.min(y)]],
            TargetFolding::Nothing if self.starts_at_target => [trip.target, trip.start],
            TargetFolding::Nothing => [trip.start, trip.target],
        }
    }

    /// The bottom left and top right squares that it may land on. On the plane, an unbounded search is given
    /// enough room for any target whose coordinates are at most `extent`.
    fn bounds(&self, trip: &Trip, extent: i64) -> [Point; 2] {
        let Some([width, height]) = trip.size else {
            let longest = self.jumps(trip).iter().map(|jump| i64::from(jump.length())).max().unwrap_or(0);
            let room = extent + 4 * longest + if self.joins_keys_from.is_some() { extent / 2 } else { 0 };
            let high =
                self.ends(trip)[1].map(|side| self.box_margins[1].map_or(room, |margin| side + margin));
            return [[-self.box_margins[0].unwrap_or(room); 2], high];
        };
        let [left, right, bottom, top] = self.margins;
        let [width, height] = if self.swaps_sides { [height, width] } else { [width, height] };
        [[-left, -bottom], [width - 1 + right, height - 1 + top]]
    }

    fn jumps<'a>(&'a self, trip: &'a Trip) -> &'a [Jump] {
        self.jumps.as_deref().unwrap_or(trip.piece.jumps())
    }

    /// Runs the breadth-first search for `trip`, until it has visited all that it can.
    fn search(&self, trip: &Trip, extent: i64) -> DistanceTable {
        let [start, target] = self.ends(trip);
        let [low, high] = self.bounds(trip, extent);
        let size = [0, 1].map(|axis| (high[axis] - low[axis] + 1).max(0));
        let mut table =
            DistanceTable { low, size, cells: vec![UNVISITED; (size[0] * size[1]) as usize], depth: 0 };
        if !self.ignores_blockers {
            for &blocker in &trip.blockers {
                table.set(blocker, BLOCKED);
            }
        }
        table.set(start, 0);
        let key =
            |point: Point| self.joins_keys_from.and_then(|from| joined_key(point.map(|side| side + from)));
        let mut keys: HashSet<i64> = key(start).into_iter().collect();
        let mut queue: Vec<(Point, i32)> = vec![(start, 0)];
        let mut head = 0;
        while let Some(&(here, moves)) = queue.get(head) {
            head += 1;
            table.depth = moves;
            for there in self.jumps(trip).iter().map(|&jump| after(here, jump, 1)) {
                if let Some(cell) = table.cell(there).filter(|&cell| table.cells[cell] == UNVISITED)
                    && self.pruning.is_none_or(|pruning| pruning.allows(here, there, target))
                    && key(there).is_none_or(|key| keys.insert(key))
                {
                    table.cells[cell] = moves + 1;
                    queue.push((there, moves + 1));
                }
            }
        }
        table
    }

    /// Reads its answer for `trip` from the `table` of a finished search.
    fn look_up(&self, table: &DistanceTable, trip: &Trip) -> Prediction {
        let [start, target] = self.ends(trip);
        let moves = if start == target {
            Some(0)
        } else if self.checks_target_before_bounds {
            // The target itself may be out of bounds, so look at the squares that are one jump before it.
            let moves_before = |&jump: &Jump| {
                let before = after(target, jump, -1);
                if before == start { Some(0) } else { table.moves(before) }
            };
            self.jumps(trip).iter().filter_map(moves_before).min().map(|moves| moves + 1)
        } else {
            table.moves(target)
        };
        match moves {
            Some(moves) => Prediction::Moves(i128::from(moves) + self.offset),
            None => Prediction::NoRoute(table.depth.into()),
        }
    }

    /// Its prediction for each of `observations`. To save time, consecutive trips that differ only in their
    /// target share one search, unless the search itself depends on the target.
    pub fn predictions<'a>(
        &'a self,
        observations: &'a [TripObservation],
    ) -> impl Iterator<Item = (&'a TripObservation, Prediction)> {
        let heeds_target = self.starts_at_target || self.pruning.is_some() || self.box_margins[1].is_some();
        let are_alike = move |one: &TripObservation, other: &TripObservation| {
            let (a, b) = (&one.trip, &other.trip);
            !heeds_target
                && (a.size, a.start, &a.piece, &a.blockers) == (b.size, b.start, &b.piece, &b.blockers)
        };
        observations.chunk_by(are_alike).flat_map(move |alike| {
            let extent = alike.iter().flat_map(|it| it.trip.target).map(i64::abs).max().unwrap_or(0);
            let table = self.search(&alike[0].trip, extent);
            alike.iter().map(move |observation| (observation, self.look_up(&table, &observation.trip)))
        })
    }

    /// Whether `trip` has a route of one move or more, and the model gets its length wrong.
    pub fn errs_on(&self, trip: &Trip) -> bool {
        let observation = [TripObservation { trip: trip.clone(), right: 0, said: None, wrong_route: None }];
        let [own, right] =
            [self, &Self::default()].map(|model| model.predictions(&observation).next().map(|it| it.1));
        own != right && matches!(right, Some(Prediction::Moves(1..)))
    }

    /// Whether the start is past its left, right, bottom and top bound, and then the same for the target.
    fn bounds_exceeded(&self, trip: &Trip) -> [bool; 8] {
        if trip.size.is_none() {
            return [false; 8];
        }
        let [[left, bottom], [right, top]] = self.bounds(trip, 0);
        let exceeded = [trip.start, trip.target].map(|[x, y]| [x < left, x > right, y < bottom, y > top]);
        std::array::from_fn(|at| exceeded.as_flattened()[at])
    }

    /// Whether the start or the target is outside its bounds. A real solver's array has no cell for such a
    /// square, so it may crash there.
    pub fn has_end_out_of_bounds(&self, trip: &Trip) -> bool {
        self.bounds_exceeded(trip).contains(&true)
    }

    /// Counts the trips on which the model finds a route and the solver does not, because the start or the target is
    /// out of bounds.
    ///
    /// That explanation holds only if the solver always fails when that end is past that bound. If some such failure
    /// cannot be explained in this way, the result is `None`.
    pub fn out_of_bounds_failures(&self, observations: &[TripObservation]) -> Option<usize> {
        if self.margins.iter().all(|margin| *margin >= 0) && !self.swaps_sides {
            return Some(0);
        }
        let mut always_fails = [true; 8];
        for observation in observations.iter().filter(|it| it.right > 0 && !it.found_no_route()) {
            for (always_fails, is_exceeded) in
                always_fails.iter_mut().zip(self.bounds_exceeded(&observation.trip))
            {
                *always_fails &= !is_exceeded;
            }
        }
        let mut failures = 0;
        for (observation, prediction) in self.predictions(observations) {
            if observation.right > 0
                && observation.found_no_route()
                && matches!(prediction, Prediction::Moves(_))
            {
                let is_exceeded = self.bounds_exceeded(&observation.trip);
                if !(0..8).any(|bound| is_exceeded[bound] && always_fails[bound]) {
                    return None;
                }
                failures += 1;
            }
        }
        Some(failures)
    }

    /// How far its `prediction` is from what the solver said, from 0 to [`WORST`].
    ///
    /// What a solver says when the start is the target, or when there really is no route, is not held against a
    /// model. Those are separate faults, which `trips` describes.
    pub fn error(&self, observation: &TripObservation, prediction: Prediction) -> u64 {
        if observation.right == 0 {
            return 0;
        }
        let is_unreachable = observation.right < 0;
        let agrees = match prediction {
            Prediction::Moves(moves) => observation.said == Some(moves),
            Prediction::NoRoute(depth) => {
                // A search that runs out of squares often returns 0, or its counter of moves.
                let gave_up = observation.found_no_route()
                    || [0, depth, depth + 1].map(Some).contains(&observation.said);
                let has_right_jumps_and_bounds = self.jumps.is_none() && self.margins == [0; 4];
                (gave_up && (observation.is_wrong() || is_unreachable))
                    || (is_unreachable && has_right_jumps_and_bounds)
            }
        };
        if agrees || (observation.found_no_route() && self.has_end_out_of_bounds(&observation.trip)) {
            return 0;
        }
        match (prediction, observation.said) {
            (Prediction::Moves(moves), Some(said)) if said >= 0 => said.abs_diff(moves).min(3).pow(2) as u64,
            _ => WORST,
        }
    }

    /// The sum of its errors. To save time, it stops counting once the sum reaches `bound`.
    pub fn loss(&self, observations: &[TripObservation], bound: u64) -> u64 {
        let mut loss = 0;
        for (observation, prediction) in self.predictions(observations) {
            loss += self.error(observation, prediction);
            if loss >= bound {
                break;
            }
        }
        loss
    }

    /// Whether it explains every one of `observations`.
    pub fn fits(&self, observations: &[TripObservation]) -> bool {
        self.loss(observations, 1) == 0 && self.out_of_bounds_failures(observations).is_some()
    }
}
