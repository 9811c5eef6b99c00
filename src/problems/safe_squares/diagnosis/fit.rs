//! Finds the [`TableModel`] that best explains a solver's answers. The simplest and cheapest kinds of model
//! are tried first.

use super::observations::Observations;
use super::{descent, rough_model};
use crate::inference::jump_search::from_counts;
use crate::piece::Piece;
use crate::placement::attack_table::{AttackTable, REACH};
use crate::problems::safe_squares::count;
use crate::problems::safe_squares::fault_models::jump_sets::count_loss_of;
use crate::problems::safe_squares::fault_models::table_model::{
    ALWAYS, AnswerForm, BoardAnswer, Rule, TableModel,
};
use std::cell::{Cell, OnceCell};

/// Fits a model after each round of probes. It keeps the slow first guesses from one round to the next, since
/// further boards would not change them.
#[derive(Default)]
pub struct Fitter {
    /// Set once it is known that no single set of jumps explains the answers.
    is_not_uniform: Cell<bool>,
    /// The rough models under the right rule.
    unions: OnceCell<Vec<TableModel>>,
    /// The rough models under the likeliest wrong rules.
    other_rules: OnceCell<Vec<TableModel>>,
}

impl Fitter {
    /// The model with the least loss that can be found. `None` if the solver did not answer the boards that
    /// it needs.
    pub fn fit(&self, observations: &Observations) -> Option<TableModel> {
        let (samples, when_empty) = (&observations.samples[..], observations.said(0)?);
        let mut base = TableModel::right(observations.form);
        if observations.form == AnswerForm::Mask {
            for square in 0..64 {
                base.rows[square] = observations.said(1 << square)? as u128;
            }
            base.rows[ALWAYS] = when_empty as u128;
        }
        let with_rule = |rule: Rule| TableModel { rule, ..base.clone() };
        let mut plain: Vec<TableModel> =
            [Rule::Union].into_iter().chain(Rule::wrong_ones(when_empty)).map(with_rule).collect();
        // There are dozens of off-board rules. Only the best is kept, or they would crowd out the other
        // rules.
        plain.extend(Rule::off_board_ones().map(with_rule).min_by_key(|model| model.loss(samples)));
        plain.sort_by_cached_key(|model| model.loss(samples));
        if observations.form == AnswerForm::Mask || plain[0].loss(samples) == 0 {
            return Some(plain.swap_remove(0));
        }

        // Rough models and sets of jumps need few boards, and sparse boards are the cheapest to evaluate.
        let sparse: Vec<BoardAnswer> =
            samples.iter().copied().filter(|sample| sample.0.count_ones() <= 12).take(200).collect();
        if !self.is_not_uniform.get() {
            // The further boards tell apart the jumps that seldom land on the board.
            let exact =
                |model: TableModel| if model.loss(samples) == 0 { Some(model) } else { same_jumps(samples) };
            match same_jumps(&sparse).and_then(exact) {
                Some(model) => return Some(model),
                None => self.is_not_uniform.set(true),
            }
        }
        let guesses = |rule: Rule, most: usize| rough_model::guesses(&sparse, rule).into_iter().take(most);
        let polished = |mut model: TableModel| {
            descent::descend(&mut model, samples);
            model
        };
        let mut best = base.clone();
        // Returns the first of `models` that fits exactly, and otherwise remembers the best so far.
        let mut first_exact = |models: Vec<TableModel>| {
            for mut model in models {
                let loss = model.loss(samples);
                if loss == 0 {
                    descent::drop_unneeded_faults(&mut model, samples);
                    return Some(model);
                }
                if loss < best.loss(samples) {
                    best = model;
                }
            }
            None
        };

        // The first 64 samples are the lone knights. If under a quarter of them are wrong, the descent can start from
        // the right table.
        let wrong_lone_knights = samples.iter().take(64).filter(|&&sample| base.error(sample) > 0).count();
        if wrong_lone_knights < 16
            && let Some(model) = first_exact(vec![polished(base.clone())])
        {
            return Some(model);
        }
        let unions = self.unions.get_or_init(|| guesses(Rule::Union, 3).chain([base.clone()]).collect());
        if let Some(model) = first_exact(unions.iter().cloned().map(polished).collect()) {
            return Some(model);
        }
        let other_rules = self
            .other_rules
            .get_or_init(|| likeliest_rules(&plain).into_iter().flat_map(|rule| guesses(rule, 1)).collect());
        first_exact(other_rules.clone()).or(Some(best))
    }
}

/// The model with one set of jumps for every square that gives the counts of `samples`, if one is found.
fn same_jumps(samples: &[BoardAnswer]) -> Option<TableModel> {
    let lone = |square: usize| samples.iter().find(|sample| sample.0 == 1 << square).map(|sample| sample.1);
    let is_as_a_knight =
        |more: i128| (0..64).all(|square| lone(square) == Some(i128::from(count(1 << square)) + more));
    // The cause is not a wrong jump if the empty board is wrong, or if every lone knight gets the right count
    // or one more than that.
    if !samples.contains(&(0, 64)) || is_as_a_knight(0) || is_as_a_knight(1) {
        return None;
    }
    let is_symmetric =
        (0..64).all(|square| [square ^ 7, square % 8 * 8 + square / 8].map(lone) == [lone(square); 2]);
    let attempt = |covers_own_square: bool| {
        let loss = count_loss_of(samples, covers_own_square);
        let table = AttackTable::of_jumps(&from_counts(Piece::knight().jumps(), REACH, is_symmetric, &loss)?);
        let mut model = TableModel::right(AnswerForm::Count);
        for from in 0..64 {
            model.rows[from] = (table.0[from] | u64::from(covers_own_square) << from).into();
        }
        Some(model)
    };
    attempt(true).or_else(|| attempt(false))
}

/// The wrong rules of the best of `models`, which are sorted by their loss. Each rule costs a search, so few are kept.
fn likeliest_rules(models: &[TableModel]) -> Vec<Rule> {
    const MOST: usize = 6;
    let is_xor_in_place = |rule: &Rule| matches!(rule, Rule::XorInPlace(_));
    let mut rules: Vec<Rule> = Vec::new();
    for rule in models.iter().map(|model| model.rule) {
        // This rule comes in eight numberings, which must not crowd out the other rules.
        let is_repeat = is_xor_in_place(&rule) && rules.iter().any(is_xor_in_place);
        if rule != Rule::Union && !is_repeat {
            rules.push(rule);
        }
    }
    rules.truncate(MOST);
    rules
}
