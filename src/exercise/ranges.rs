//! The values that an exercise's inputs may have, and the making of such inputs.

use super::tour;
use crate::model::random::Rng;
use crate::model::{Ground, Instance, Limits};
use crate::piece::{Piece, Point, Trip, is_within, points};
use serde::Deserialize;
use std::collections::HashSet;

/// One end of a number's range.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a bound must be a whole number, or the name of an earlier value")]
pub enum Bound {
    Fixed(i64),
    Named(String),
}

#[derive(Clone, Debug)]
pub struct Number {
    pub name: String,
    pub bounds: [Bound; 2],
}

#[derive(Clone, Debug)]
pub struct Ranges {
    /// The board and its ends. An end that the inputs lack is free here, and is dropped.
    pub limits: Limits,
    pub has_board: bool,
    /// The one size of its board, where the limits cannot say that.
    pub only_size: Option<Point>,
    /// Whether the inputs have a start, and whether a target.
    pub has_ends: [bool; 2],
    pub knights: Option<[i64; 2]>,
    /// A bound may name only a number that comes before it.
    pub numbers: Vec<Number>,
    pub has_numbered_board: bool,
}

impl Bound {
    /// What a bound may name, beside the numbers.
    pub const NAMES: [&str; 5] = ["side", "width", "height", "knight-count", "blocker-count"];

    fn of(&self, instance: &Instance) -> Option<i64> {
        match self {
            Self::Fixed(number) => Some(*number),
            Self::Named(name) => match name.as_str() {
                "side" | "width" => instance.size.map(|size| size[0]),
                "height" => instance.size.map(|size| size[1]),
                "knight-count" => Some(instance.knights.len() as i64),
                "blocker-count" => Some(instance.blockers.len() as i64),
                _ => instance.numbers.get(name).copied(),
            },
        }
    }
}

impl Number {
    /// Its range in `instance`, as far as that lies within `reach` of the value nearest to 0. `None` if it is empty.
    fn range(&self, instance: &Instance, reach: i64) -> Option<[i64; 2]> {
        within([self.bounds[0].of(instance)?, self.bounds[1].of(instance)?], reach)
    }
}

fn within([least, most]: [i64; 2], reach: i64) -> Option<[i64; 2]> {
    let nearest = (least <= most).then(|| 0.clamp(least, most))?;
    Some([nearest.saturating_sub(reach).max(least), nearest.saturating_add(reach).min(most)])
}

impl Ranges {
    pub fn admits(&self, instance: &Instance) -> bool {
        let Instance { size, start, target, blockers, knights, numbers, .. } = instance;
        let piece = self.limits.pieces(*size).swap_remove(0);
        let trip = Trip::new(&piece, *size, start.unwrap_or_default(), target.unwrap_or_default());
        let mut taken: HashSet<Point> = start.iter().chain(target).copied().collect();
        let [fewest, most] = self.knights.unwrap_or_default();
        let is_in_range = |number: &Number| {
            let range = number.range(instance, i64::MAX).zip(numbers.get(&number.name));
            range.is_some_and(|([least, most], value)| (least..=most).contains(value))
        };
        let rows = instance.numbered_board.iter().map(|row| row.len() as i64);
        let mut steps = instance.numbered_board.concat();
        steps.sort_unstable();
        [start.is_some(), target.is_some()] == self.has_ends
            && (if self.has_board { self.limits.admits(&trip) } else { size.is_none() })
            && self.only_size.is_none_or(|only| *size == Some(only))
            && (self.limits.has_blockers || blockers.is_empty())
            && blockers.is_sorted()
            && (fewest..=most).contains(&(knights.len() as i64))
            && blockers.iter().chain(knights).all(|&it| instance.is_on_board(it) && taken.insert(it))
            && numbers.len() == self.numbers.len()
            && self.numbers.iter().all(is_in_range)
            && { rows }.all(|width| size.is_some_and(|size| size[0] == width))
            && steps.into_iter().eq(0..if self.has_numbered_board { instance.area() } else { 0 })
    }

    /// The parts of `trip` that the inputs have.
    pub fn bare(&self, trip: &Trip) -> Instance {
        Instance {
            size: self.only_size.or(trip.size.filter(|_| self.has_board)),
            start: self.has_ends[0].then_some(trip.start),
            target: self.has_ends[1].then_some(trip.target),
            blockers: trip.blockers.clone(),
            ..Instance::default()
        }
    }

    /// An input on the board of `trip`, whose other values lie within `reach` of their smallest. They are at an end
    /// of their range `edges` times in four, and from 5 up always at its top. `None` if some range is empty there.
    pub fn filled(&self, trip: &Trip, rng: &mut impl Rng, reach: i64, edges: u64) -> Option<Instance> {
        fn pick(rng: &mut impl Rng, [least, most]: [i64; 2], edges: u64) -> i64 {
            let edge = rng.pick(&[least, least + 1, most - 1, most, most]).clamp(least, most);
            match edges {
                5.. => most,
                _ if rng.below(4) < edges => edge,
                _ => rng.between(least, most),
            }
        }
        let mut instance = self.bare(trip);
        if let Some([fewest, most]) = self.knights {
            let mut taken: HashSet<Point> = instance.blockers.iter().copied().collect();
            taken.extend(instance.start.iter().chain(&instance.target));
            let count =
                pick(rng, within([fewest, most.min(instance.area() - taken.len() as i64)], reach)?, edges);
            instance.knights = scattered(&trip.piece, instance.size?, count, taken, rng);
        }
        for number in &self.numbers {
            let value = pick(rng, number.range(&instance, reach)?, edges);
            instance.numbers.insert(number.name.clone(), value);
        }
        if self.has_numbered_board {
            instance.numbered_board = tour::tour_or_near_miss(instance.size?, rng);
        }
        Some(instance)
    }

    /// A random input, or `None` if some range is empty for the values that were drawn. Large ones are rare.
    pub fn generate(&self, rng: &mut impl Rng) -> Option<Instance> {
        let anywhere = i64::MAX >> rng.below(56);
        let reach = if rng.one_in(32) { anywhere } else { rng.pick(&[3, 6, 12, 40, 128]) };
        self.filled(&self.limits.generate(rng), rng, reach, 1)
    }

    /// Whether an input has parts that are too many to list.
    pub fn has_patterns(&self) -> bool {
        self.limits.has_blockers || self.knights.is_some() || self.has_numbered_board
    }

    /// Every choice of the size, the ends and the numbers, if there are at most `most`. The sides and the numbers
    /// lie within `reach` of their smallest.
    pub fn every(&self, reach: i64, most: usize) -> Option<Vec<Instance>> {
        let Ground::Boards { sides, is_oblong } = self.limits.ground else { return None };
        let [least, longest] = within(sides, reach)?;
        let heights = |width: i64| if is_oblong { least..=longest } else { width..=width };
        let sizes = (least..=longest).flat_map(|width| heights(width).map(move |height| [width, height]));
        let on = |size: Point| Instance { size: self.has_board.then_some(size), ..Instance::default() };
        let mut all: Vec<Instance> = sizes.map(on).take(most + 1).collect();
        let mut vary = |choices: &dyn Fn(&Instance) -> Box<dyn Iterator<Item = Instance>>| {
            all = all.iter().flat_map(choices).take(most + 1).collect();
            (all.len() <= most).then_some(())
        };
        vary(&|instance| Box::new(std::iter::once(instance.clone())))?;
        for end in (0..2).filter(|&end| self.has_ends[end]) {
            vary(&|instance| {
                let (instance, size) = (instance.clone(), instance.size.unwrap_or_default());
                let fixed = self.limits.ends[end].map(|corner| corner.of(size));
                let squares = fixed.into_iter().chain(points(size).take_while(move |_| fixed.is_none()));
                Box::new(squares.map(move |square| match end {
                    0 => Instance { start: Some(square), ..instance.clone() },
                    _ => Instance { target: Some(square), ..instance.clone() },
                }))
            })?;
        }
        for number in &self.numbers {
            vary(&|instance| {
                let [least, most] = number.range(instance, reach).unwrap_or([1, 0]);
                let (instance, name) = (instance.clone(), number.name.clone());
                Box::new((least..=most).map(move |value| {
                    let mut instance = instance.clone();
                    instance.numbers.insert(name.clone(), value);
                    instance
                }))
            })?;
        }
        Some(all)
    }
}

/// So many different squares that are not `taken`. They lie anywhere, near the edges, in a cluster, or a jump apart.
fn scattered(
    piece: &Piece,
    size: Point,
    count: i64,
    mut taken: HashSet<Point>,
    rng: &mut impl Rng,
) -> Vec<Point> {
    const TRIES: usize = 12;
    let (style, mut squares): (u64, Vec<Point>) = (rng.below(5), Vec::new());
    let mut rest = points(size);
    for _ in 0..count {
        let mut draw = |style: u64| {
            let near = (!squares.is_empty()).then(|| rng.pick(&squares));
            let jump = rng.pick(piece.jumps());
            [0, 1].map(|axis| match (style, near) {
                (0, Some(near)) => near[axis] + rng.between(-3, 3),
                (1, Some(near)) => near[axis] + i64::from([jump.dx, jump.dy][axis]),
                (2, _) if !rng.one_in(3) => rng.pick(&[0, 1, size[axis] - 2, size[axis] - 1]),
                _ => rng.between(0, size[axis] - 1),
            })
        };
        let is_free = |it: &Point| is_within(size, *it) && !taken.contains(it);
        let drawn =
            (0..4 * TRIES).map(|turn| draw(if turn < TRIES { style } else { u64::MAX })).find(is_free);
        squares.extend(drawn.or_else(|| rest.find(is_free)));
        taken.extend(squares.last());
    }
    squares
}
