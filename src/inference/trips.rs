//! Diagnoses a solver of distances: on a board, on the plane, or of whole maps.
//!
//! It probes the solver with small trips and looks for a [`SearchModel`] that gives the same answers. If
//! there is none, it tries a simple condition, a depth-first search, a limit of size and colliding keys. If
//! those fail too, it says only what it saw.
//!
//! 1. The solver is asked for every target from the middle and the corners of a small board, or near the
//!    origin, and for random small inputs. So its far failures and its timeouts hide nothing. A probe gets a
//!    fifth of `--timeout`.
//! 2. The models that take the fewest slips to write are held to 160 fresh probes, with sides or offsets up
//!    to 26, and to some on which they foretell a wrong answer. If several remain, each is described.
//! 3. A limit of size is found by bisection. A key that collides is accepted if it gives the answers for some
//!    order of the jumps.
//!
//! A fault that belongs to only one problem is named only if it accounts for every probe that went wrong,
//! except that `floating-point` can stand beside another.
//!
//! The method has these limits:
//!
//! - A solver that drops signs and is wrong only at (1,1) may search a quadrant, never pass its target, or
//!   lack one jump. No answer tells these apart, so all three are described and none is named.
//! - Where one end is fixed in a corner, or the solver drops signs, some jumps never help. If a missing jump
//!   could have been mistyped as one of those, the text says so, and the lists of jumps stay empty.
//! - Jumps are not learnt for HackerRank's `KnightL`, whose piece varies, nor for a piece with over 24 jumps
//!   or one longer than 8.

use super::closed_form;
use super::condition::{self, BEYOND_CHANCE, is_exactly_when};
use super::move_limit::{self, MoveLimit};

use super::observation::{TripObservation, magnitude};
use super::search_model::{Prediction, SearchModel};
use super::trip_prober::{MIDDLE, TripProber};
use super::{Remark, either, joined, keys, routes, search_fit, threshold};
use crate::model::{Diagnosis, Probe, TripProblem};
use crate::piece::{Piece, Point, Trip};

use std::collections::HashSet;

/// How many times the models are fitted, if fresh probes keep refuting them.
const ROUNDS: u64 = 3;

/// The largest of the solver's failures that a model is checked against. Larger ones take too long to search.
const LARGEST_REPLAYED: i64 = 400;

/// A piece with a longer jump than this hardly moves on the small boards of the probes, and is not diagnosed.
const LONGEST_JUMP: u32 = 8;

/// Says what is wrong with a solver that fails on the inputs `failing`, which are sorted from the smallest.
///
/// Returns `None` if those inputs are not trips, or if no trip can be found that it fails.
pub fn diagnose<P: TripProblem>(probe: &dyn Probe<P>, failing: &[P::Input]) -> Option<Diagnosis> {
    let example = P::trip(failing.first()?).filter(|trip| trip.piece.longest() <= LONGEST_JUMP)?;
    let prober = TripProber::new(probe, &example);
    let mut diagnosis =
        examine(&prober, failing.iter().filter_map(P::trip).filter(|it| prober.limits.admits(it)).collect())?;
    // The user named no piece, so say which one the diagnosis is about.
    if let Some(piece) = &prober.limits.piece
        && !piece.is_knight()
        && probe.scope().piece.is_none()
    {
        diagnosis.text += &format!("\nThat is for the piece {piece}.");
    }
    if prober.was_cut_short.get() {
        diagnosis.text += "\nSome further inputs are left out: they timed out, or would have taken too long.";
    }
    Some(diagnosis)
}

fn examine(prober: &TripProber<'_>, failing: Vec<Trip>) -> Option<Diagnosis> {
    let (near, far): (Vec<Trip>, Vec<Trip>) = failing.into_iter().partition(|trip| magnitude(trip) <= MIDDLE);
    let seen = prober.ask(prober.near_probes().into_iter().chain(near));
    if let Some(slip) = routes::slip(&seen) {
        return Some(joined([slip]));
    }
    let broken_rules = joined(routes::broken_rules(&seen));
    match examine_lengths(prober, seen, far) {
        by_length if broken_rules.faults.is_empty() => by_length,
        Some(by_length) if !by_length.faults.is_empty() => Some(Diagnosis {
            faults: [broken_rules.faults, by_length.faults.clone()].concat(),
            text: broken_rules.text + "\n" + &by_length.text,
            ..by_length
        }),
        _ => Some(broken_rules),
    }
}

/// Diagnoses the numbers of moves in what was `seen`. `far` are failures too large to have been asked again.
fn examine_lengths(
    prober: &TripProber<'_>,
    mut seen: Vec<TripObservation>,
    far: Vec<Trip>,
) -> Option<Diagnosis> {
    // A solver that never finds a route would fit any model that finds none, so no cause can be named.
    if seen.iter().any(|it| it.right > 0) && seen.iter().all(|it| it.right <= 0 || it.found_no_route()) {
        let said = || seen.iter().filter(|it| it.right > 0).map(|it| it.said);
        let is_unanswered = said().all(|said| said.is_none());
        let symptom = if is_unanswered { "it gives no usable answer".into() } else { symptom(said()) };
        return Some(Diagnosis::observed(format!("On every input tried that has a route, {symptom}.")));
    }
    let models = confirmed_models(prober, &mut seen);
    // This comes before the models, because on a small board a search that stops early can also look like one
    // that keeps off an edge.
    if let Some(remark) =
        MoveLimit::find(&move_limit::results(&seen)).and_then(|limit| limit.stopped_search())
    {
        return Some(joined([remark]));
    }
    let causes = models.iter().filter_map(|model| explain(model, prober, &seen)).collect();
    if let Some(mut diagnosis) = either(causes) {
        let replayed = prober.ask(far.into_iter().filter(|trip| magnitude(trip) <= LARGEST_REPLAYED).take(4));
        if !models.iter().any(|model| model.fits(&replayed)) {
            diagnosis.text += "\nThat does not account for all its failures on larger inputs.";
        }
        return Some(diagnosis);
    }
    let failures = seen.iter().filter(|it| it.is_wrong()).map(|it| &it.trip).chain(&far);
    let smallest = failures.map(magnitude).min()?;
    Some(joined([without_a_model(prober, &seen, smallest)]))
}

/// The simplest models that fit what was `seen` and then predict fresh probes. Those probes are added to `seen`.
fn confirmed_models(prober: &TripProber<'_>, seen: &mut Vec<TripObservation>) -> Vec<SearchModel> {
    for round in 0..ROUNDS {
        let mut models = search_fit::simplest(&prober.limits, seen);
        let had_models = !models.is_empty();
        let seen_before = seen.len();
        seen.extend(prober.ask(prober.fresh_probes(round)));
        // Random probes seldom meet a fault that shows only in a corner or on a tiny board, so also ask about trips
        // that the models expect the solver to fail.
        let is_expected_to_fail = |trip: &Trip| models.iter().any(|model| model.errs_on(trip));
        seen.extend(prober.ask(prober.telling_probes(round, &is_expected_to_fail)));
        // A model is not believed unless enough fresh probes were answered to test it.
        let is_tested = seen.len() >= seen_before + BEYOND_CHANCE;
        models.retain(|model| is_tested && model.fits(seen));
        if !models.is_empty() || !had_models {
            return models;
        }
    }
    Vec::new()
}

/// The best that can be said of a solver that no model fits. `smallest` is the size of its smallest failure.
fn without_a_model(prober: &TripProber<'_>, seen: &[TripObservation], smallest: i64) -> Remark {
    if let Some(remark) = condition(seen) {
        return remark;
    }
    if looks_depth_first(seen) {
        return Remark::depth_first();
    }
    let threshold = threshold::find(prober, seen, smallest);
    // Keys first collide where coordinates get two digits, which can look like an inexact limit of size.
    let is_exact = threshold.as_ref().is_some_and(|threshold| threshold.is_exact);
    let may_collide = !is_exact && (BEYOND_CHANCE as i64..=MIDDLE).contains(&smallest);
    if may_collide && keys::collide(prober, seen) {
        return keys::remark();
    }
    match threshold {
        Some(threshold) => threshold.remark,
        None => observed(seen, smallest),
    }
}

/// Describes every fault of a solver that `model` fits. `None` if it has none.
fn explain(model: &SearchModel, prober: &TripProber<'_>, seen: &[TripObservation]) -> Option<Diagnosis> {
    let piece = prober.limits.piece.as_ref();
    let mut remarks: Vec<Remark> = Vec::new();
    let mut jumps_to_draw = None;
    if let Some(wrong) = model.wrong_jumps(piece) {
        if piece.is_some_and(Piece::is_knight) && closed_form::is_mistaken_for_jumps(model, &wrong, seen) {
            remarks.push(closed_form::lacks_knight_exceptions(seen));
        } else {
            remarks.extend(wrong.remarks(prober.wording()).into_iter().map(|(remark, _)| remark));
            if model.may_hide_a_typo(&wrong, seen) {
                remarks.push(Remark::observed(
                    "A wrong jump may stand in its place: no input would show one that never helps.",
                ));
            } else {
                jumps_to_draw = Some(wrong);
            }
        }
    }
    remarks.extend(model.remarks(prober.wording()));

    let predictions: Vec<(&TripObservation, Prediction)> = model
        .predictions(seen)
        .filter(|(observation, _)| !model.has_end_out_of_bounds(&observation.trip))
        .collect();
    remarks.extend(same_square(&predictions));
    remarks.extend(unreachable(&predictions));
    if remarks.is_empty() {
        return None;
    }
    let mut diagnosis = joined(remarks);
    if let Some(wrong) = jumps_to_draw {
        wrong.show_in(&mut diagnosis);
    }
    Some(diagnosis)
}

/// Whether every answer could be the length of some route, and most are far from the shortest.
fn looks_depth_first(seen: &[TripObservation]) -> bool {
    let routes = || seen.iter().filter(|it| it.right > 0);
    let excess = |it: &TripObservation| match it.said {
        Some(said) if !it.found_no_route() => Some(said - it.right),
        _ => None,
    };
    // A depth-first search gives many different answers for one true distance. A solver that adds a constant,
    // or multiplies by one, does not.
    let for_one_distance: HashSet<Option<i128>> =
        routes().filter(|it| it.right == 3).map(|it| it.said).collect();
    routes().all(|it| excess(it).is_some_and(|excess| excess >= 0 && excess % 2 == 0))
        && 2 * routes().filter(|it| excess(it) > Some(it.right)).count() > routes().count()
        && for_one_distance.len() >= BEYOND_CHANCE
}

/// Describes the wrong answers for a start that is also the target, where the model does not already predict
/// them.
fn same_square(predictions: &[(&TripObservation, Prediction)]) -> Option<Remark> {
    let trials = predictions.iter().filter(|(observation, _)| observation.right == 0);
    let is_foretold = |(observation, prediction): &&(&TripObservation, Prediction)| {
        !observation.is_wrong() || observation.said.map(Prediction::Moves) == Some(*prediction)
    };
    let (right, wrong): (Vec<_>, Vec<_>) = trials.partition(is_foretold);
    let symptom = symptom(wrong.iter().map(|(observation, _)| observation.said));
    let when = if right.is_empty() { "When" } else { "At times, when" };
    if wrong.is_empty() {
        return None;
    }
    Some(Remark::new("same-square", format!("{when} the start is the target, {symptom}; the answer is 0.")))
}

/// What the wrong `answers` have in common. Each judge has its own words for no route, so -1 is never shown.
fn symptom(answers: impl IntoIterator<Item = Option<i128>>) -> String {
    let mut answers: Vec<Option<i128>> = answers.into_iter().collect();
    answers.dedup();
    match answers[..] {
        [Some(-1)] => "it finds no route".into(),
        // It may well print something, such as -1 where its judge wants a word.
        [None] => "it does not answer in the form that is asked for".into(),
        _ => condition::symptom(answers),
    }
}

/// Describes the wrong answers for a target that cannot be reached.
fn unreachable(predictions: &[(&TripObservation, Prediction)]) -> Option<Remark> {
    let depth = |&(observation, prediction): &(&TripObservation, Prediction)| match prediction {
        Prediction::NoRoute(depth) if observation.right < 0 => Some((observation.said, depth)),
        _ => None,
    };
    let trials: Vec<(Option<i128>, i128)> = predictions.iter().filter_map(depth).collect();
    let wrong = || trials.iter().map(|trial| trial.0).filter(|said| *said != Some(-1));
    let is_depth = |more: i128| {
        trials.iter().all(|&(said, depth)| said == Some(depth + more))
            && trials.iter().any(|it| it.1 != trials[0].1)
    };
    let symptom = if is_depth(0) || is_depth(1) {
        "it gives the last depth that it searched".into()
    } else {
        symptom(wrong())
    };
    let when = if wrong().count() == trials.len() { "When" } else { "At times, when" };
    if wrong().count() == 0 {
        return None;
    }
    Some(Remark::new(
        "unreachable",
        format!("{when} the target cannot be reached, {symptom}; it should say that there is no route."),
    ))
}

/// Looks for a simple condition that holds for all the failures and for none of the passes.
fn condition(seen: &[TripObservation]) -> Option<Remark> {
    let is_on_edge = |trip: &Trip, end: Point| {
        trip.size.is_some_and(|size| (0..2).any(|axis| end[axis] == 0 || end[axis] == size[axis] - 1))
    };
    type Condition<'a> = &'a dyn Fn(&Trip) -> bool;
    let conditions: [(&str, Condition<'_>); 8] = [
        ("the first coordinate is negative", &|trip| trip.target[0] < 0),
        ("the second coordinate is negative", &|trip| trip.target[1] < 0),
        ("a coordinate is negative", &|trip| trip.target[0].min(trip.target[1]) < 0),
        ("the start and the target share a row or a column", &|trip| trip.offset().contains(&0)),
        ("the board is not square", &|trip| trip.size.is_some_and(|[width, height]| width != height)),
        ("a square is blocked", &|trip| !trip.blockers.is_empty()),
        ("the start is on an edge", &|trip| is_on_edge(trip, trip.start)),
        ("the target is on an edge", &|trip| is_on_edge(trip, trip.target)),
    ];
    let (words, _) = conditions.into_iter().find(|(_, holds)| {
        is_exactly_when(
            seen.iter().filter(|it| it.right > 0).map(|it| (holds(&it.trip), it.is_wrong())),
            BEYOND_CHANCE,
        )
    })?;
    let symptom = symptom(seen.iter().filter(|it| it.is_wrong()).map(|it| it.said));
    Some(Remark::observed(format!("Exactly when {words}, {symptom}.")))
}

/// Sums up the failures, for when no cause was found.
fn observed(seen: &[TripObservation], smallest: i64) -> Remark {
    let wrong: Vec<&TripObservation> = seen.iter().filter(|it| it.is_wrong()).collect();
    let all =
        |holds: fn(&TripObservation) -> bool| wrong.iter().filter(|it| it.right > 0).all(|it| holds(it));
    let how = if all(|it| it.said.is_none()) {
        ", with no usable answer"
    } else if all(TripObservation::found_no_route) {
        ", by finding no route"
    } else if all(|it| it.found_no_route() || it.said > Some(it.right)) {
        ", never with too few moves"
    } else if all(|it| !it.found_no_route() && it.said < Some(it.right)) {
        ", always with too few moves"
    } else {
        ""
    };
    Remark::observed(match wrong.len() {
        0 => format!(
            "It is right on {} small inputs. No limit of size accounts for its failures, of which the smallest has size {smallest}.",
            seen.len()
        ),
        count => format!(
            "No known fault accounts for its answers. In the search for a cause, it failed {count} of {} inputs{how}.",
            seen.len()
        ),
    })
}
