//! An exercise's fixed list of inputs. It comes from the ranges alone, in stages from the cheapest.

use super::Judge;
use super::inputs::{mixed, spread, telling};
use super::table::Origin;
use crate::exercise::{Exercise, Ranges};
use crate::model::random::seeded;
use crate::model::{Generate, Ground, Instance, Rules, Stage};
use crate::piece::{Piece, Point, Trip, points};
use std::collections::{HashMap, HashSet};

/// So many inputs are all run.
const MOST_LISTED: usize = 512;

/// The most inputs in each stage. A question about one board gets several times as many, as nothing else varies.
const SIZES: [(&str, usize); 5] =
    [("tiny", 64), ("edges", 64), ("random", 128), ("middle", 16), ("largest", 8)];
const FOR_ONE_BOARD: usize = 6;

/// A value beyond this is no longer small.
const SMALL: i64 = 128;

impl Judge {
    /// All the inputs that it has, if they are few.
    pub(super) fn every_input(&self, ranges: &Ranges) -> Option<Vec<Instance>> {
        ranges.every(i64::MAX, MOST_LISTED).filter(|_| !ranges.has_patterns())
    }

    /// Small inputs whose answers vary. Those for a tour have one, on a board that a plain search gets through at once.
    pub(super) fn exercise_probes(&self, ranges: &Ranges) -> Vec<Instance> {
        const PROBES: usize = 12;
        if self.is_loose() {
            // Each start lies otherwise to the edges, so that no turn of the board makes it another.
            let starts = |side: i64| [[0, side - 1], [2, side - 3], [2, side - 1]];
            let least = 5.max(self.row.sides.unwrap_or_default()[0]);
            let trip = |side: i64, start: Point| {
                ranges.bare(&Trip::new(&Piece::knight(), Some([side; 2]), start, start))
            };
            let mut probes: Vec<Instance> = starts(least).map(|start| trip(least, start)).into();
            probes.extend(Some(trip(6, starts(6)[0])).filter(|it| ranges.admits(it) && it.start.is_none()));
            probes.dedup();
            return probes;
        }
        let stages = self.stages().into_iter().filter(|stage| !["middle", "largest"].contains(&stage.name));
        let mut inputs: Vec<Instance> = stages.flat_map(|stage| stage.inputs).collect();
        inputs.sort_by_cached_key(Exercise::size);
        if self.wants_tours() {
            inputs.retain(|input| input.area() != 1 && self.has_a_tour(input) == Some(true));
            let least = inputs.first().map(Instance::area);
            inputs.retain(|input| Some(input.area()) == least);
            return mixed(inputs).into_iter().take(PROBES).collect();
        }
        inputs.truncate(inputs.len().div_ceil(2).max(PROBES));
        // The first with each answer, then the second with each, and so on. The very smallest tell least.
        let mut times: HashMap<Option<String>, usize> = HashMap::new();
        let turn = inputs.len().min(3);
        inputs.rotate_left(turn);
        inputs.sort_by_cached_key(|input| {
            *times.entry(self.right_answer(input)).and_modify(|it| *it += 1).or_default()
        });
        inputs.truncate(PROBES);
        inputs
    }

    pub(super) fn exercise_stages(&self, ranges: &Ranges) -> Vec<Stage> {
        let times = if self.origin == Origin::Against { FOR_ONE_BOARD } else { 1 };
        let mut stages: Vec<(&str, Vec<Instance>, usize)> = match self.every_input(ranges) {
            Some(all) => vec![("all", all, MOST_LISTED)],
            None => {
                SIZES.map(|(name, most)| (name, candidates(ranges, name, most * times), most * times)).into()
            }
        };
        stages.insert(usize::from(stages.len() > 1), ("sample", self.sample.clone(), usize::MAX));
        let mut seen: HashSet<Instance> = self.sample.iter().cloned().collect();
        let stage = |(name, mut inputs, most): (&'static str, Vec<Instance>, usize)| {
            if name != "sample" {
                inputs.retain(|input| self.admits(input) && seen.insert(input.clone()));
                inputs.truncate(most);
                inputs.sort_by_cached_key(Exercise::size);
            }
            Stage { name, inputs }
        };
        stages.into_iter().map(stage).collect()
    }
}

/// The inputs for the stage of this `name`, of which the first so many that are new and valid are taken.
fn candidates(ranges: &Ranges, name: &str, count: usize) -> Vec<Instance> {
    let (limits, most) = (&ranges.limits, ranges.limits.most());
    let least = if let Ground::Boards { sides, .. } = limits.ground { sides[0] } else { 1 };
    let on_sides = |sides: &[i64]| {
        mixed(sides.iter().flat_map(|side| telling(limits, *side.min(&most).max(&least))).collect())
    };
    let random = |most: i64| -> Vec<Trip> {
        (0..2 * count as u64).map(|run| limits.generate_up_to(&mut seeded(6, run), [1, most], true)).collect()
    };
    // Each turn has the reach of its values, and how often in four they are at an end of that.
    let filled = |trips: Vec<Trip>, turn: &dyn Fn(usize) -> (i64, u64)| -> Vec<Instance> {
        let fill = |(at, trip): (usize, &Trip)| {
            ranges.filled(trip, &mut seeded(count as u64, at as u64), turn(at).0, turn(at).1)
        };
        trips.iter().cycle().take(3 * count).enumerate().filter_map(fill).collect()
    };
    match name {
        "tiny" if ranges.has_patterns() => {
            [lone_knights(ranges, count), filled(random(least + 2), &|at| (1 + at as i64 % 4, 0))].concat()
        }
        "tiny" => {
            let lists = (0..count as i64).map_while(|reach| ranges.every(reach, count));
            let further = ranges.every(3, MOST_LISTED).map(|all| spread(all, count));
            lists
                .last()
                .into_iter()
                .chain(further)
                .chain([filled(random(least + 2), &|_| (3, 0))])
                .flatten()
                .collect()
        }
        "edges" => filled(on_sides(&[least, least + 1, 4, 5, 8, 9]), &|at| ([SMALL, 8][at % 2], 3)),
        "random" => filled(random(20), &|at| ([6, 12, 40, SMALL][at % 4], 0)),
        // A fault that begins at some size stays at all larger ones, so a few of each order of magnitude are enough.
        "middle" => filled(on_sides(&[12, 17, 26, 33, 66]), &|at| (SMALL << (at % 16 * (at % 16) / 5), 1)),
        _ => filled(telling(limits, most), &|at| (i64::MAX, [5, 4, 5, 2][at % 4])),
    }
}

/// No knight, and then one on each square, where the board has one size and the stage has room.
fn lone_knights(ranges: &Ranges, room: usize) -> Vec<Instance> {
    let trip = ranges.limits.generate_up_to(&mut seeded(0, 0), [1, 1], false);
    let base = ranges
        .filled(&trip, &mut seeded(0, 0), 0, 0)
        .filter(|it| ranges.knights.is_some() && 2 * it.area() < room as i64);
    let with_each = |base: Instance| {
        let lone = points(base.size.unwrap_or_default())
            .map(|square| Instance { knights: vec![square], ..base.clone() });
        [vec![base.clone()], lone.collect()].concat()
    };
    base.map(with_each).unwrap_or_default()
}
