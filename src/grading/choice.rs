//! Chooses a few of a judge's runs that catch as much as they all do.

use super::{Grade, Test};
use crate::judge::Judge;
use crate::model::{Instance, Stage};
use crate::piece::{Piece, Trip};
use crate::search::trips::moves;
use crate::text::Error;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

/// So many runs are few enough already.
const FEW: usize = 16;

/// How many runs of each stage are taken, before any that only one fault needs.
const FOR_EACH_STAGE: usize = 3;

/// The runs worth keeping, in their order. For an exercise with a reference, some may be new.
pub fn strong_runs(judge: &Judge, runs: Vec<Stage>) -> Result<Vec<Stage>, Error> {
    if runs.len() <= FEW {
        return Ok(runs);
    }
    let answers: Vec<String> = runs.iter().map(|run| judge.usual_form().outputs(&run.inputs)).collect();
    let caught: Vec<BTreeSet<usize>> =
        runs.iter().map(|run| run.inputs.iter().flat_map(|it| faults_caught(judge, it)).collect()).collect();
    let mut kept: BTreeSet<usize> = BTreeSet::new();
    let places: Vec<usize> = (0..runs.len()).collect();
    let stages: Vec<&[usize]> = places.chunk_by(|&one, &other| runs[one].name == runs[other].name).collect();
    for stage in &stages {
        // A stage that holds every input is taken in parts, so that its small inputs and its large ones are both kept.
        let count = if stages.len() <= 2 { FEW } else { FOR_EACH_STAGE };
        for part in
            stage.chunks(if runs[stage[0]].name == "sample" { 1 } else { stage.len().div_ceil(count) })
        {
            let given: HashSet<&String> = kept.iter().map(|&at| &answers[at]).collect();
            // Of equals the last is the largest, and in a trip's largest stage the first is the hardest.
            let worth =
                |&&at: &&usize| (caught[at].contains(&0), caught[at].len(), !given.contains(&answers[at]));
            // In a maze, a run on which the blockers make no difference tells little.
            let is_telling = |&&at: &&usize| {
                !judge.limits.has_blockers
                    || judge.ranges.is_some()
                    || caught[at].contains(&0)
                    || runs[at].name == "sample"
            };
            kept.extend(part.iter().max_by_key(worth).filter(is_telling));
        }
        kept.extend(stage.first().filter(|&&at| ["tiny", "largest", "all"].contains(&runs[at].name)));
    }
    let mut left: BTreeSet<usize> = caught.iter().flatten().copied().collect();
    kept.iter().for_each(|&at| left.retain(|fault| !caught[at].contains(fault)));
    while let Some(best) = (0..runs.len())
        .min_by_key(|&at| Reverse(caught[at].intersection(&left).count()))
        .filter(|_| !left.is_empty())
    {
        left.retain(|fault| !caught[best].contains(fault));
        kept.insert(best);
    }
    let (kept, rest): (Vec<_>, Vec<_>) = runs.into_iter().enumerate().partition(|(at, _)| kept.contains(at));
    let [mut kept, rest]: [Vec<Stage>; 2] =
        [kept, rest].map(|runs| runs.into_iter().map(|it| it.1).collect());
    if let Some(reference) = judge.reference().filter(|_| !judge.wants_tours()) {
        let tests: Vec<Test> =
            kept.iter().flat_map(|run| Test::of_run(judge, reference, &run.inputs)).map(|it| it.1).collect();
        kept.extend(Grade::of(judge, &tests, &rest)?.completion);
    }
    Ok(kept)
}

/// The numbers of the usual faults of a search that change the answer to `input`. The first ignores the blockers.
fn faults_caught(judge: &Judge, input: &Instance) -> Vec<usize> {
    if judge.ranges.is_some() {
        return Vec::new();
    }
    let (trip, form) = (input.trip(), judge.usual_form());
    // A board that is larger or smaller by one square, at its far edges or its near ones.
    let resized = |more: i64, shift: i64| {
        let moved = |point: [i64; 2]| point.map(|it| it + shift);
        let size = trip.size.map(|size| size.map(|side| side + more));
        Trip::new(&trip.piece, size, moved(trip.start), moved(trip.target))
            .blocked_by(trip.blockers.iter().copied().map(moved))
    };
    let turned = Trip { start: [trip.start[1], trip.start[0]], ..trip.clone() };
    let mut faulty = vec![
        Trip { blockers: Vec::new(), ..trip.clone() },
        resized(1, 0),
        resized(1, 1),
        resized(-1, 0),
        resized(-1, -1),
        turned,
    ];
    let jumps = trip.piece.jumps();
    let without = |gone| Piece::new(jumps.iter().copied().filter(|jump| jump != gone)).ok();
    faulty.extend(
        jumps
            .iter()
            .filter(|_| judge.limits.piece.is_some())
            .filter_map(without)
            .map(|piece| Trip { piece, ..trip.clone() }),
    );
    let right = form.outputs(std::slice::from_ref(input));
    let is_caught = |it: &Trip| {
        let is_valid = [it.start, it.target].iter().all(|&end| it.is_on_board(end) && !it.is_blocked(end));
        let is_comparable = it.size == trip.size || form.table_size(input).is_none();
        is_valid
            && is_comparable
            && if form.table_size(input).is_some() {
                form.outputs(&[it.clone().into()]) != right
            } else {
                moves(it) != moves(&trip)
            }
    };
    // No route, and a route of no moves, each take code of their own.
    let special = [moves(&trip) < 0, moves(&trip) == 0];
    faulty
        .iter()
        .map(is_caught)
        .chain(special)
        .enumerate()
        .filter_map(|(at, is_caught)| is_caught.then_some(at))
        .collect()
}
