//! The inputs for a judge's solver, in stages from the cheapest.

use super::Judge;
use crate::harness::schedule::{Effort, Stage};
use crate::model::dice::{Dice, seeded};
use crate::model::{Corner, Ground, Limits};
use crate::piece::{Piece, Point, Square, Trip, points};
use crate::problems::distance_map::generator::maze;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// So many inputs can all be run, if the solver is fast.
const MOST_LISTED: i64 = 250_000;

/// Inputs with so many squares in all are all run, whatever the solver.
const FEW_SQUARES: f64 = 2e6;

/// How many random inputs follow, where there are too many to list.
const RANDOM: u64 = 3000;

/// The longest sides of the stages `small` and `middle`.
const SMALL: i64 = 17;
const MIDDLE: i64 = 129;

#[derive(Default)]
pub struct Inputs {
    pub trips: Vec<Trip>,
    pub efforts: Vec<Effort>,
    pub stages: Vec<Stage>,
    /// Whether `trips` are all that the judge can ask.
    pub is_complete: bool,
    /// The stages from this one on only use up the time that is left.
    pub first_filler: usize,
    places: HashMap<Trip, usize>,
}

/// One for the case, the squares of its board, and those that a search from its start meets before the target.
pub fn effort(trip: &Trip) -> Effort {
    let [dx, dy] = trip.offset().map(|side| side.abs() as f64);
    let moves = (dx.max(dy) / 2.0).max((dx + dy) / 3.0) + 2.0;
    // A knight reaches about 14 n² squares in n moves.
    let met = 14.0 * moves * moves;
    match trip.size.map(|[width, height]| (width * height) as f64) {
        Some(squares) => [1.0, squares, met.min(squares)],
        None => [1.0, (dx + 5.0) * (dy + 5.0), met],
    }
}

impl Inputs {
    /// Those of `judge` that it `takes`.
    pub fn of(judge: &Judge, takes: &dyn Fn(&Trip) -> bool) -> Self {
        let (limits, mut inputs) = (&judge.limits, Self::default());
        let mut add =
            |name: &'static str, trips: Vec<Trip>, required: usize, [time, deadline, finishing]: [f64; 3]| {
                let mut seen: HashSet<usize> = HashSet::new();
                let trips = trips.into_iter().filter(|trip| limits.admits(trip) && takes(trip));
                let places: Vec<usize> =
                    trips.map(|trip| inputs.place(trip)).filter(|&place| seen.insert(place)).collect();
                let [time, deadline, worth_finishing] =
                    [time, deadline, finishing].map(Duration::from_secs_f64);
                inputs.stages.push(Stage { name, inputs: places, required, time, deadline, worth_finishing });
            };
        let (all, most) = (every_trip(limits), limits.most());
        let is_few = all
            .as_ref()
            .is_some_and(|all| all.iter().map(|trip| effort(trip)[1]).sum::<f64>() <= FEW_SQUARES);
        add("sample", judge.sample.clone(), usize::MAX, [0.0; 3]);
        add("tiny", tiny(limits), 32, [2.0, 3.0, 0.0]);
        if !is_few {
            let on_sides =
                |sides: Vec<i64>| sides.into_iter().flat_map(|side| telling(limits, side)).collect();
            let between = |least: i64, end: i64| boundaries(least..end.min(most));
            add(
                "small",
                on_sides((1..=12).chain(between(13, SMALL + 1)).filter(|&side| side < most).collect()),
                0,
                [2.0, 4.5, 0.0],
            );
            add("middle", on_sides(between(SMALL + 1, MIDDLE + 1)), 0, [2.5, 6.0, 0.0]);
            add("largest", on_sides(vec![most]), 1, [6.0, 11.0, 0.0]);
            add("large", on_sides(between(MIDDLE + 1, most)), 0, [4.0, 11.0, 0.0]);
        }
        let is_complete = all.is_some();
        match all {
            Some(all) if is_few => add("all", all, 1, [60.0, 60.0, 0.0]),
            Some(all) => add("all", mixed(all), 0, [0.5, 11.0, 5.0]),
            None => add(
                "random",
                (0..RANDOM).map(|run| limits.generate(&mut seeded(0, run))).collect(),
                0,
                [0.4, 11.0, 0.0],
            ),
        }
        Self { is_complete, first_filler: inputs.stages.len() - usize::from(!is_few), ..inputs }
    }

    fn place(&mut self, trip: Trip) -> usize {
        *self.places.entry(trip).or_insert_with_key(|trip| {
            self.trips.push(trip.clone());
            self.efforts.push(effort(trip));
            self.trips.len() - 1
        })
    }
}

/// Every size within `limits` whose sides are at most `most`.
fn sizes(limits: &Limits, most: i64) -> Vec<Point> {
    let Ground::Boards { sides: [least, _], is_oblong } = limits.ground else { return Vec::new() };
    let sides = move || least..=most.min(limits.most());
    sides()
        .flat_map(|width| {
            sides().filter(move |&height| is_oblong || height == width).map(move |it| [width, it])
        })
        .collect()
}

/// The targets on the plane up to `radius`, for the piece of `limits`.
fn diamond(limits: &Limits, radius: i64) -> Vec<Trip> {
    let piece = &limits.pieces(None)[0];
    let targets = (-radius..=radius).flat_map(|x| (x.abs() - radius..=radius - x.abs()).map(move |y| [x, y]));
    targets.map(|target| Trip::new(piece, None, [0, 0], target)).collect()
}

/// All that `limits` admit, unless they are too many.
fn every_trip(limits: &Limits) -> Option<Vec<Trip>> {
    if let Ground::Plane(radius) = limits.ground {
        return (2 * radius * (radius + 1) < MOST_LISTED).then(|| diamond(limits, radius));
    }
    let (sizes, free_ends) =
        (sizes(limits, i64::MAX), limits.ends.iter().filter(|end| end.is_none()).count());
    let mut left = MOST_LISTED;
    let is_few = sizes.iter().all(|&size @ [width, height]| {
        left -= (width * height).pow(free_ends as u32) * limits.pieces(Some(size)).len() as i64;
        left >= 0
    });
    (is_few && !limits.has_blockers).then(|| sizes.into_iter().flat_map(|size| limits.all_on(size)).collect())
}

/// In an order in which any stretch is a fair sample.
fn mixed(mut trips: Vec<Trip>) -> Vec<Trip> {
    let mut dice = seeded(0, 0);
    (1..trips.len()).for_each(|at| trips.swap(at, dice.below(at as u64 + 1) as usize));
    trips
}

/// Every trip on the boards up to 4x4; without such boards, a few on the least; on the plane, the nearest.
fn tiny(limits: &Limits) -> Vec<Trip> {
    let mut trips = match limits.ground {
        Ground::Plane(_) => diamond(limits, 6),
        Ground::Boards { sides: [least, _], .. } if least > 4 => telling(limits, least),
        Ground::Boards { .. } => {
            mixed(sizes(limits, 4).into_iter().flat_map(|size| limits.all_on(size)).collect())
        }
    };
    trips.sort_by_cached_key(|trip| {
        trip.size.map_or_else(|| trip.target[0].abs() + trip.target[1].abs(), |_| 0)
    });
    trips
}

/// The powers of two and of ten in `sides`, their neighbours, and the last of `sides`.
fn boundaries(sides: std::ops::Range<i64>) -> Vec<i64> {
    let is_round = |side: i64| (side as u64).is_power_of_two() || 10_i64.pow(side.ilog10()) == side;
    sides.clone().filter(|&side| (side - 1..=side + 1).any(is_round) || side + 1 == sides.end).collect()
}

/// The trips that tell most on a board with this `side`, or at this distance on the plane. The hardest is first.
fn telling(limits: &Limits, side: i64) -> Vec<Trip> {
    let Ground::Boards { sides: [least, _], is_oblong } = limits.ground else {
        let (half, third) = (side / 2, side / 3);
        let targets = [
            [side, 0],
            [-half, half - side],
            [0, -side],
            [side - third, -third],
            [-1, side - 1],
            [side - half, half],
            [-side, 0],
            [0, side],
            [-third, side - third],
            [half, half - side],
        ];
        return targets.map(|target| Trip::new(&limits.pieces(None)[0], None, [0, 0], target)).to_vec();
    };
    if side < least {
        return Vec::new();
    }
    let oblong =
        [[side, 2], [3, side], [side, side / 2], [1, side], [4, side]].into_iter().filter(|_| is_oblong);
    let sizes = [[side; 2]].into_iter().chain(oblong).filter_map(|size| limits.size_near(size));
    let mut trips: Vec<Trip> = Vec::new();
    for size in sizes {
        let piece = &limits.pieces(Some(size))[0];
        let open: Vec<Trip> =
            ends(size).into_iter().map(|ends| limits.trip(piece, Some(size), ends)).collect();
        let blocked = open.iter().take(if limits.has_blockers { 4 } else { 0 }).zip(0..).map(blocked);
        let blocked: Vec<Trip> =
            blocked.chain(limits.has_blockers.then(|| winding(limits, piece, size))).collect();
        trips.extend(open.into_iter().chain(blocked));
    }
    // What a large board leaves behind shows on a small one.
    let small = limits.generate_up_to(&mut seeded(1, side as u64), [4, 8], false);
    trips.insert(1, small);
    trips
}

/// Across the board and close by its corners; on a small one also from its middle, and at random.
fn ends(size: Point) -> Vec<[Point; 2]> {
    let [first, right, top, last] = Corner::ALL.map(|corner| corner.of(size));
    let inwards = |corner: Point, steps: Point| {
        [0, 1].map(|axis| (corner[axis] - steps[axis]).abs().min(size[axis] - 1))
    };
    let mut ends: Vec<[Point; 2]> =
        vec![[first, last], [last, inwards(last, [1, 1])], [right, top], [inwards(last, [2, 5]), last]];
    if size[0].max(size[1]) <= SMALL {
        let (mut dice, middle) = (seeded(2, (size[0] * 100 + size[1]) as u64), size.map(|side| side / 2));
        ends.extend([[last, first], [top, right], [first, first], [last, last], [middle, middle]]);
        ends.extend([first, right, top].map(|corner| [inwards(corner, [1, 1]), corner]));
        let around = Piece::knight()
            .jumps()
            .iter()
            .map(|it| [middle[0] + i64::from(it.dx), middle[1] + i64::from(it.dy)])
            .collect::<Vec<Point>>();
        ends.extend(around.into_iter().map(|target| [middle, target]));
        ends.extend((0..4).map(|_| [0; 2].map(|_| size.map(|side| dice.between(0, side - 1)))));
    }
    ends
}

/// With blockers at random, or with the start walled in.
fn blocked((trip, kind): (&Trip, usize)) -> Trip {
    let (size, [x, y]) = (trip.size.unwrap_or_default(), trip.start);
    let mut dice = seeded(3, (size[0] * 4) as u64 + kind as u64);
    match [15, 45, 30].get(kind) {
        Some(&percent) => trip.clone().blocked_by(points(size).filter(|_| dice.below(100) < percent)),
        None => trip
            .clone()
            .blocked_by(trip.piece.jumps().iter().map(|it| [x + i64::from(it.dx), y + i64::from(it.dy)])),
    }
}

/// From end to end of a maze, which makes for a very long route.
fn winding(limits: &Limits, piece: &Piece, size: Point) -> Trip {
    let [width, height] = size.map(|side| side as usize);
    let root = limits.ends.into_iter().flatten().next().map_or([0, 0], |corner| corner.of(size));
    let board = maze((width, height), piece.clone(), Square::at(root), &mut seeded(4, 0));
    let map = crate::search::back_end::distances(&board);
    let farthest = points(size).max_by_key(|&point| map.get(Square::at(point))).unwrap_or(root);
    let ends = if limits.ends[0].is_some() { [root, farthest] } else { [farthest, root] };
    limits.trip(piece, Some(size), ends).blocked_by(board.blockers().map(Square::point))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::external::judge::named;

    fn inputs(name: &str) -> Inputs {
        Inputs::of(&named(name.as_ref()).unwrap(), &|_| true)
    }

    #[test]
    fn the_small_domains_are_listed_whole() {
        let counts = ["uva-439", "foobar-volunteered", "leetcode-1197", "cses-3217"].map(|name| {
            let inputs = inputs(name);
            (inputs.is_complete, inputs.trips.len())
        });
        assert_eq!(counts, [(true, 4096), (true, 4096), (true, 180_601), (true, 997)]);
    }

    #[test]
    fn the_sides_reach_the_limits_and_lie_either_side_of_round_numbers() {
        let inputs = inputs("gfg-steps-by-knight");
        let planned = inputs.stages[..inputs.first_filler].iter().flat_map(|stage| &stage.inputs);
        let sides: HashSet<i64> = planned.map(|&at| inputs.trips[at].size.unwrap()[0]).collect();
        for side in [1, 2, 3, 9, 11, 15, 17, 31, 33, 63, 65, 99, 101, 127, 129, 255, 257, 511, 513, 999, 1000]
        {
            assert!(sides.contains(&side), "{side}");
        }
        assert_eq!(sides.iter().max(), Some(&1000));
    }
}
