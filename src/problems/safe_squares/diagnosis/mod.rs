//! Probes a wrong solver, recovers its attack table, and says what the bug is.
//!
//! A model is believed only if it explains every probe, the failures that led here, and then a batch
//! of fresh boards. Otherwise the diagnosis says only what was observed.

mod assignment;
mod descent;
mod entries;
mod evidence;
mod findings;
mod fit;
mod geometry;
mod guesses;
mod integers;
mod jumps;
mod leftovers;
mod loops;
mod model;
mod naming;
mod observed;
mod outline;
mod relabel;
mod rules;
mod wrapping;

use super::faults::CHALLENGE;
use super::{Board, SafeSquares, generator};
use crate::learn::Remark;
use crate::model::dice::{self, Dice};
use crate::model::{Diagnosis, Probe};
use crate::piece::bits;
use evidence::Evidence;
use model::{Mode, Model};

/// The boards added before each attempt at a model. With the checks, that is under 1,700 probes.
const ROUNDS: [usize; 3] = [256, 400, 400];

/// The fresh boards that a model must predict. One wrong entry shows on about one board in 20.
const CHECK: usize = 160;

pub(super) fn diagnose(prober: &dyn Probe<SafeSquares>, failing: &[Board]) -> Diagnosis {
    probe(prober, failing).unwrap_or_else(Diagnosis::cut_short)
}

/// Whether these boards' counts are wrong, and just what a plain fault would give.
pub(super) fn has_a_plain_fault(samples: Vec<(u64, i128)>) -> bool {
    let evidence = Evidence { mode: Mode::Count, samples, unanswered: Vec::new() };
    evidence.has_failures() && (guesses::is_misread(&evidence) || jumps::fits_short_jumps(&evidence.samples))
}

fn probe(prober: &dyn Probe<SafeSquares>, failing: &[Board]) -> Option<Diagnosis> {
    let mut evidence = Evidence { mode: Mode::Count, samples: Vec::new(), unanswered: Vec::new() };
    let mut dice = dice::seeded(0, 0);
    let singles = (0..64).map(|square| 1 << square);
    evidence.gather(
        prober,
        singles.chain([0]).chain(CHALLENGE.iter().copied()).chain(failing.iter().map(|board| board.0)),
    )?;
    if guesses::beyond_tables(&evidence).is_some() {
        evidence.gather(prober, (0..CHECK).map(|_| generator::generate(&mut dice)))?;
        if let Some(diagnosis) = guesses::beyond_tables(&evidence) {
            return Some(diagnosis);
        }
    }
    let focus =
        failing.first().filter(|board| board.0.count_ones() == 1).map(|board| board.0.ilog2() as usize);
    if evidence.unanswered.iter().any(|board| board.count_ones() <= 1) {
        return Some(observed::describe(&evidence));
    }
    let fitter = fit::Fitter::default();
    let mut suspects: Vec<usize> = Vec::new();
    for boards in ROUNDS {
        evidence.gather(prober, (0..boards).map(|_| telling_board(&mut dice, &suspects)))?;
        // No table gives a constant count, and the search for one is slow.
        if evidence.mode == Mode::Count && observed::is_mostly_constant(&evidence) {
            break;
        }
        let model = fitter.fit(&evidence)?;
        if model.loss(&evidence.samples) == 0 {
            let fresh = |at: usize| {
                if at.is_multiple_of(2) {
                    generator::generate(&mut dice)
                } else {
                    telling_board(&mut dice, &wrong_rows(&model))
                }
            };
            evidence.gather(prober, (0..CHECK).map(fresh))?;
            match model.loss(&evidence.samples) {
                0 if model == Model::right(model.mode) => break,
                0 => return Some(conclude(naming::name(&model, focus), &evidence)),
                _ => {}
            }
        }
        suspects = wrong_rows(&model);
    }
    Some(conclude(None, &evidence))
}

/// What the table `named`, unless it is a mere list of entries that a narrow integer accounts for.
fn conclude(named: Option<Diagnosis>, evidence: &Evidence) -> Diagnosis {
    let is_a_list = named.as_ref().is_none_or(|named| named.faults.contains(&"wrong-entry"));
    match (is_a_list.then(|| guesses::of_integers(evidence)).flatten(), named) {
        (Some(Remark { faults, sentence }), named) => {
            Diagnosis { faults, text: sentence, ..named.unwrap_or_default() }
        }
        (None, named) => named.unwrap_or_else(|| observed::describe(evidence)),
    }
}

/// About eight knights, which leave a square uncovered about half the time: that tells most about each
/// entry. One of them is a suspect, if there are any.
fn telling_board(dice: &mut impl Dice, suspects: &[usize]) -> u64 {
    let suspect = if suspects.is_empty() || dice.one_in(4) { 0 } else { 1 << dice.pick(suspects) };
    (0..dice.between(4, 12)).fold(suspect, |board, _| board | 1 << dice.below(64))
}

fn wrong_rows(model: &Model) -> Vec<usize> {
    let right = Model::right(model.mode);
    bits(u64::MAX).filter(|&row| model.rows[row] != right.rows[row]).collect()
}
