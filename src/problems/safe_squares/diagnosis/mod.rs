//! Probes a wrong solver of safe-squares, recovers its attack table, and says what the bug is.
//!
//! The steps are these. `observations` collects the solver's answers. `formulas` tries the faults that no
//! table can describe. Otherwise `fit` finds a table that gives the same answers, and
//! `placement::attack_table` looks for known patterns among its wrong entries.
//!
//! A model is believed only if it explains every probe, the failures that led here, and then a batch of fresh
//! boards. Otherwise `observed` says only what was seen.
//!
//! The model is a table of which square attacks which, and a rule that joins its rows. One set of jumps for
//! all squares is tried before any other table.
//!
//! 1. A mask shows each row directly. Counts do not, so the table is fitted to lone knights and a few hundred
//!    boards of about eight knights. An entry matters only where nothing else covers its target, and that
//!    pattern singles out the target. Guard boards would read one entry a probe, but only in a table that is
//!    nearly right, and there are 4,032 entries.
//! 2. The model must then predict 160 fresh boards. If it does not, more boards are added, up to 1,700 probes
//!    in all.
//!
//! The method has these limits:
//!
//! - A jump that wraps round the board is also one long jump, the same from every square. Four or more such
//!   jumps are called a wrap, and are not listed as jumps. Fewer are described both ways.
//! - Where many entries fit no pattern, a pattern among them may be chance, and no name is given. Up to 48
//!   such entries are listed. Past that, only a mask shows them for certain.
//! - A count cannot show an attack on a square that the solver never counts, so such entries are taken to be
//!   right.

mod assignment;
mod descent;
mod fit;
mod formulas;
mod observations;
mod observed;
mod relabel;
mod rough_model;
mod rules;

use super::faults::CHALLENGE;
use super::{Board, SafeSquares, generator};
use crate::inference::Remark;
use crate::model::random::{self, Rng};
use crate::model::{Diagnosis, Probe};
use crate::piece::bits;
use crate::placement::attack_table::{self, AttackTable, Findings};
use crate::problems::safe_squares::fault_models::table_model::{ALWAYS, AnswerForm, TableModel};
use observations::Observations;

/// How many boards are asked before each attempt to fit a model. With the checks, that is under 1,700 probes.
const ROUNDS: [usize; 3] = [256, 400, 400];

/// How many fresh boards a model must predict. One wrong entry shows on about one board in 20.
const CHECK: usize = 160;

pub(super) fn diagnose(prober: &dyn Probe<SafeSquares>, failing: &[Board]) -> Diagnosis {
    probe(prober, failing).unwrap_or_else(Diagnosis::cut_short)
}

/// Returns `None` if the solver is too slow to answer the probes.
fn probe(prober: &dyn Probe<SafeSquares>, failing: &[Board]) -> Option<Diagnosis> {
    let mut observations =
        Observations { form: AnswerForm::Count, samples: Vec::new(), unanswered: Vec::new() };
    let mut rng = random::seeded(0, 0);
    let singles = (0..64).map(|square| 1 << square);
    observations.gather(
        prober,
        singles.chain([0]).chain(CHALLENGE.iter().copied()).chain(failing.iter().map(|board| board.0)),
    )?;
    if formulas::beyond_tables(&observations).is_some() {
        observations.gather(prober, (0..CHECK).map(|_| generator::generate(&mut rng)))?;
        if let Some(diagnosis) = formulas::beyond_tables(&observations) {
            return Some(diagnosis);
        }
    }
    // If the smallest failure is a lone knight, the diagnosis takes its examples from that square.
    let focus = match failing.first() {
        Some(board) if board.0.count_ones() == 1 => Some(board.0.ilog2() as usize),
        _ => None,
    };
    // No table can be fitted without the answers for the empty board and for each lone knight.
    if observations.unanswered.iter().any(|board| board.count_ones() <= 1) {
        return Some(observed::describe(&observations));
    }
    let fitter = fit::Fitter::default();
    let mut suspects: Vec<usize> = Vec::new();
    for boards in ROUNDS {
        observations.gather(prober, (0..boards).map(|_| informative_board(&mut rng, &suspects)))?;
        // No table gives a constant count, and the search for one is slow.
        if observations.form == AnswerForm::Count && observed::is_mostly_constant(&observations) {
            break;
        }
        let model = fitter.fit(&observations)?;
        if model.loss(&observations.samples) == 0 {
            let fresh = |at: usize| {
                if at.is_multiple_of(2) {
                    generator::generate(&mut rng)
                } else {
                    informative_board(&mut rng, &wrong_rows(&model))
                }
            };
            observations.gather(prober, (0..CHECK).map(fresh))?;
            match model.loss(&observations.samples) {
                0 if model == TableModel::right(model.form) => break,
                0 => return Some(conclude(name(&model, focus), &observations)),
                _ => {}
            }
        }
        suspects = wrong_rows(&model);
    }
    Some(conclude(None, &observations))
}

/// Names the faults of `model`. The examples have a knight on `focus` where they can.
fn name(model: &TableModel, focus: Option<usize>) -> Option<Diagnosis> {
    let findings = |model: &TableModel| {
        let rows = AttackTable::by_row(|from| model.rows[from] as u64);
        // Only the rows behind a count should have the knight's own square.
        let own =
            if model.form == AnswerForm::Count { AttackTable::own_squares() } else { AttackTable::NONE };
        Findings {
            occupied_but_safe: own.without(rows).0.iter().sum(),
            remarks: rules::remarks(model),
            focus,
            ..Findings::of(rows.without(own), model.rows[ALWAYS] as u64)
        }
    };
    match model.form {
        AnswerForm::Mask => attack_table::name(&[findings(model)], true),
        AnswerForm::Count => {
            attack_table::name(&[model, &relabel::nearest_equivalent(model)].map(findings), false)
        }
    }
}

/// Chooses the final diagnosis. `named` is the one made from the table, if there is one. Where that only lists wrong
/// entries, a 32-bit integer that gives the same answers is the better explanation.
fn conclude(named: Option<Diagnosis>, observations: &Observations) -> Diagnosis {
    let has_no_pattern = named.as_ref().is_none_or(|named| named.faults.contains(&"wrong-entry"));
    if has_no_pattern && let Some(Remark { faults, sentence }) = formulas::of_integers(observations) {
        return Diagnosis { faults, text: sentence, ..named.unwrap_or_default() };
    }
    named.unwrap_or_else(|| observed::describe(observations))
}

/// A random board of about eight knights. Those leave a square uncovered about half the time, which reveals
/// the most about each entry of the table. Usually one knight stands on one of the `suspects`, whose rows
/// seem wrong.
fn informative_board(rng: &mut impl Rng, suspects: &[usize]) -> u64 {
    let suspect = if suspects.is_empty() || rng.one_in(4) { 0 } else { 1 << rng.pick(suspects) };
    (0..rng.between(4, 12)).fold(suspect, |board, _| board | 1 << rng.below(64))
}

/// The squares from which `model` has wrong attacks.
fn wrong_rows(model: &TableModel) -> Vec<usize> {
    let right = TableModel::right(model.form);
    bits(u64::MAX).filter(|&row| model.rows[row] != right.rows[row]).collect()
}
