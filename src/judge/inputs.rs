//! A judge's fixed list of inputs, in stages from the cheapest. Every solver gets the same, on every machine.
//!
//! The list is short, and chosen for the faults that it shows: every tiny board, the corners and edges of
//! small ones, a few sides just past round numbers, and the hardest inputs at the judge's limit.

use super::Judge;
use super::table::Cases;
use crate::exercise::Exercise;
use crate::model::random::{Rng, seeded};
use crate::model::{Catalogue, Corner, Ground, Instance, Limits, Problem, Stage};
use crate::piece::{Piece, Point, Square, Trip, points};
use crate::problems::distance_map::generator::maze;
use crate::problems::list::ProblemKind;
use std::collections::HashSet;
use std::hash::Hash;

/// So many inputs can all be listed.
const MOST_LISTED: i64 = 250_000;

/// Inputs with so many squares in all are all run.
const FEW_SQUARES: i64 = 2_000_000;

/// The longest side of the stage `small`, and the sides of the stage `middle`. A fault that begins at some size
/// stays at all larger ones, so a few are enough. These are of both parities.
const SMALL: i64 = 17;
const MIDDLE_SIDES: [i64; 4] = [26, 33, 66, 129];

/// How many squares the searches on one side may meet in all, in the stages `middle` and `largest`. A script searches about half a million squares a second.
const MIDDLE_SQUARES: u64 = 20_000;
const LARGEST_SQUARES: u64 = 300_000;

/// So many of a side's inputs are run whatever they cost: the longest route, a small board after it, and the widest
/// search.
const HARDEST: usize = 3;

/// How many random inputs there are, where the judge's are too many to run.
const RANDOM: u64 = 200;

/// The most inputs in a stage, for a judge that starts a program for each.
const MOST_IF_ONE_AT_A_TIME: usize = 48;

impl Judge {
    pub(crate) fn stages(&self) -> Vec<Stage> {
        if let Some(ranges) = &self.ranges {
            return self.exercise_stages(ranges);
        }
        let limits = &self.limits;
        let mut stages =
            vec![("tiny", tiny(limits)), ("sample", self.sample.iter().map(Instance::trip).collect())];
        if self.is_listed_whole() {
            stages.push(("all", every_trip(limits).unwrap_or_default()));
        } else {
            let most = limits.most();
            let small = (1..=12).chain([15, 16, SMALL]).filter(|&side| side < most);
            let middle = MIDDLE_SIDES.into_iter().filter(|&side| side < most);
            let random = (0..RANDOM).map(|run| limits.generate_up_to(&mut seeded(0, run), [4, 20], true));
            stages.extend([
                ("small", small.flat_map(|side| telling(limits, side)).collect()),
                ("random", random.collect()),
                ("mixed", after_larger_boards(limits)),
                (
                    "middle",
                    middle.flat_map(|side| self.within(MIDDLE_SQUARES, telling(limits, side))).collect(),
                ),
                ("largest", self.within(LARGEST_SQUARES, telling(limits, most))),
            ]);
        }
        let is_one_at_a_time =
            self.row.stdin.is_some() && self.row.cases == Cases::One && !self.is_listed_whole();
        let stage = |(name, mut trips): (&'static str, Vec<Trip>)| {
            let mut seen: HashSet<Trip> = HashSet::new();
            trips.retain(|trip| limits.admits(trip) && seen.insert(trip.clone()));
            if is_one_at_a_time && trips.len() > MOST_IF_ONE_AT_A_TIME {
                trips = spread(trips, MOST_IF_ONE_AT_A_TIME);
            }
            Stage { name, inputs: trips.into_iter().map(Instance::from).collect() }
        };
        stages.into_iter().map(stage).collect()
    }

    /// The stages, with only the inputs whose id holds `filter`.
    pub(crate) fn stages_matching(&self, filter: &str) -> Vec<Stage> {
        let mut stages = self.stages();
        if !filter.is_empty() {
            for Stage { name, inputs } in &mut stages {
                let problem = self.problem().map_or(Exercise::NAME, ProblemKind::name);
                inputs
                    .retain(|input| format!("{problem}/{name}/{}", case_name(self, input)).contains(filter));
            }
        }
        stages
    }

    /// Whether its stages hold every input that it can give.
    pub(crate) fn is_listed_whole(&self) -> bool {
        if let Some(ranges) = &self.ranges {
            return self.every_input(ranges).is_some();
        }
        let squares =
            |trip: &Trip| trip.size.map_or(trip.squares_searched() as i64, |[width, height]| width * height);
        let is_small = self.limits.most() <= 200;
        is_small
            && every_trip(&self.limits).is_some_and(|all| all.iter().map(squares).sum::<i64>() <= FEW_SQUARES)
    }

    /// For a judge on the plane, all its inputs but those `done`.
    pub(crate) fn rest_of_the_plane(&self, done: &[Instance]) -> Vec<Instance> {
        let (Ground::Plane(_), None) = (self.limits.ground, &self.ranges) else { return Vec::new() };
        let done: HashSet<Point> = done.iter().filter_map(|input| input.target).collect();
        let all = every_trip(&self.limits).unwrap_or_default().into_iter();
        all.filter(|trip| !done.contains(&trip.target)).map(Instance::from).collect()
    }

    /// Its hardest trip, unless all its boards are small.
    pub(crate) fn hardest(&self) -> Option<Instance> {
        let has_one = !self.is_listed_whole() && self.ranges.is_none();
        has_one.then(|| telling(&self.limits, self.limits.most()).into_iter().next())?.map(Instance::from)
    }

    /// The hardest inputs of sizes that grow by about a fifth each time, up to its limit.
    pub(crate) fn ladder(&self) -> impl Iterator<Item = Trip> {
        let most = self.limits.most();
        let sides = std::iter::successors(Some(most.min(4)), move |&side| {
            (side < most).then(|| most.min(side + side / 5 + 1))
        });
        sides.filter_map(|side| telling(&self.limits, side).into_iter().next())
    }

    /// About how many squares a plain search visits to answer `trip`.
    pub(crate) fn squares_searched(&self, trip: &Trip) -> u64 {
        match trip.size {
            Some([width, height]) if self.row.problem.is_map() => (width * height) as u64,
            // A search that ends at once still has to clear its board.
            Some([width, height]) => trip.squares_searched().max((width * height) as u64 / 64),
            // Most solvers search only the target's quadrant.
            None => trip.squares_searched() / 3,
        }
    }

    /// The hardest of `trips`, which come first, and those of the rest that fit in so many `squares`.
    fn within(&self, squares: u64, mut trips: Vec<Trip>) -> Vec<Trip> {
        let (mut left, mut place) = (squares, 0);
        trips.retain(|trip| {
            let rest = left.checked_sub(self.squares_searched(trip));
            (left, place) = (rest.unwrap_or(left), place + 1);
            rest.is_some() || place <= HARDEST
        });
        trips
    }
}

/// In the judge's coordinates.
pub fn case_name(judge: &Judge, input: &Instance) -> String {
    if judge.ranges.is_some() {
        return Exercise::case_name(input);
    }
    let (trip, from) = (input.trip(), judge.limits.numbered_from);
    let Some([width, height]) = trip.size else { return format!("to-{},{}", trip.target[0], trip.target[1]) };
    let piece = if trip.piece.is_knight() { String::new() } else { format!("{}-", trip.piece) };
    let blocked =
        if trip.blockers.is_empty() { String::new() } else { format!("-{}-blocked", trip.blockers.len()) };
    let [start, target] = [trip.start, trip.target].map(|point| match from {
        Some(from) => format!("{},{}", point[0] + from, point[1] + from),
        None => Square::at(point).to_string(),
    });
    format!("{piece}{width}x{height}-{start}-to-{target}{blocked}")
}

/// So many of `trips`, picked at random and kept in their order.
pub(super) fn spread<T: Clone + Eq + Hash>(mut trips: Vec<T>, count: usize) -> Vec<T> {
    let kept: HashSet<T> = mixed(trips.clone()).into_iter().take(count).collect();
    trips.retain(|trip| kept.contains(trip));
    trips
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
pub(super) fn mixed<T>(mut trips: Vec<T>) -> Vec<T> {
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

/// The trips that tell most on a board with this `side`, or at this distance on the plane. The hardest is first.
pub(super) fn telling(limits: &Limits, side: i64) -> Vec<Trip> {
    let Ground::Boards { sides: [least, _], is_oblong } = limits.ground else {
        let (half, third) = (side / 2, side / 3);
        let targets = [
            [side, 0],
            [-1, 2],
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
        let blocked: Vec<Trip> = blocked.collect();
        // A maze's route is the longest there is, so it is not left for last.
        let maze = limits.has_blockers.then(|| winding(limits, piece, size));
        trips.extend(
            open.first().cloned().into_iter().chain(maze).chain(blocked).chain(open.into_iter().skip(1)),
        );
    }
    // What a large board leaves behind shows on a small one.
    let small = limits.generate_up_to(&mut seeded(1, side as u64), [4, 8], false);
    trips.insert(1, small);
    trips
}

/// Small boards, each after a larger one whose search either ends at once or covers it all. A solver that clears
/// only the squares of the board in hand then finds those beyond it free, or taken.
fn after_larger_boards(limits: &Limits) -> Vec<Trip> {
    let mut trips: Vec<Trip> = Vec::new();
    for (at, side) in (5..=10).enumerate() {
        let (Some(larger), Some(size)) = (limits.size_near([side + 3; 2]), limits.size_near([side; 2]))
        else {
            break;
        };
        let on = |size: Point, ends: [Point; 2]| limits.trip(&limits.pieces(Some(size))[0], Some(size), ends);
        let [first, right, top, last] = Corner::ALL.map(|corner| corner.of(size));
        let corner = [last, right, top][at / 2];
        let target = if at % 2 == 0 { [1, 2] } else { Corner::TopRight.of(larger) };
        trips.extend([on(larger, [first, target]), on(size, [corner, corner.map(|it| (it - 1).abs())])]);
    }
    trips
}

/// Across the board, out from its middle and close by its corners; on a small one also near its middle, and at random.
fn ends(size: Point) -> Vec<[Point; 2]> {
    let [first, right, top, last] = Corner::ALL.map(|corner| corner.of(size));
    let inwards = |corner: Point, steps: Point| {
        [0, 1].map(|axis| (corner[axis] - steps[axis]).abs().min(size[axis] - 1))
    };
    let middle = size.map(|side| side / 2);
    let mut ends: Vec<[Point; 2]> = vec![
        [first, last],
        [middle, first],
        [last, inwards(last, [1, 1])],
        [inwards(last, [2, 5]), last],
        [right, top],
    ];
    if size[0].max(size[1]) <= SMALL {
        let mut dice = seeded(2, (size[0] * 100 + size[1]) as u64);
        ends.extend([[last, first], [top, right], [first, first], [last, last], [middle, middle]]);
        ends.extend([first, right, top].map(|corner| [inwards(corner, [1, 1]), corner]));
        ends.extend(Piece::knight().landings(middle).map(|target| [middle, target]));
        ends.extend((0..4).map(|_| [0; 2].map(|_| size.map(|side| dice.between(0, side - 1)))));
    }
    ends
}

/// With blockers at random, or with the start walled in.
fn blocked((trip, kind): (&Trip, usize)) -> Trip {
    let size = trip.size.unwrap_or_default();
    let mut dice = seeded(3, (size[0] * 4) as u64 + kind as u64);
    match [15, 45, 30].get(kind) {
        Some(&percent) => trip.clone().blocked_by(points(size).filter(|_| dice.below(100) < percent)),
        None => trip.clone().blocked_by(trip.piece.landings(trip.start)),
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
    use crate::judge::named;

    fn trips(name: &str) -> Vec<Instance> {
        named(name.as_ref()).unwrap().stages().into_iter().flat_map(|stage| stage.inputs).collect()
    }

    #[test]
    fn the_small_domains_are_listed_whole() {
        for name in ["uva-439", "foobar-volunteered"] {
            assert_eq!(trips(name).into_iter().collect::<HashSet<_>>().len(), 64 * 64);
        }
        let fixed: HashSet<_> = trips("leetcode-1197").into_iter().collect();
        let rest = named("leetcode-1197".as_ref()).unwrap().rest_of_the_plane(&trips("leetcode-1197"));
        assert_eq!(fixed.len() + rest.len(), 2 * 300 * 301 + 1);
    }

    #[test]
    fn each_judges_inputs_reach_its_limit_and_are_cheap_to_search() {
        for judge in crate::judge::built_in().iter().filter(|it| it.ranges.is_none()) {
            let trips: Vec<Trip> = trips(&judge.name).iter().map(Instance::trip).collect();
            let size =
                |trip: &Trip| trip.size.map_or(trip.target[0].abs() + trip.target[1].abs(), |it| it[0]);
            assert_eq!(trips.iter().map(size).max(), Some(judge.limits.most()), "{}", judge.name);
            let squares: u64 = trips.iter().map(|trip| judge.squares_searched(trip)).sum();
            assert!(squares < 2_600_000, "{}: {squares}", judge.name);
        }
    }
}
