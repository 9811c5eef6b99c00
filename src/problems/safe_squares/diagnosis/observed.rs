//! Says what was seen of a solver whose answers no model explains.

use super::observations::Observations;
use crate::model::Diagnosis;
use crate::picture::{Axes, Drawing, sketch};
use crate::piece::bit_of;
use crate::problems::safe_squares::fault_models::table_model::{AnswerForm, BoardAnswer, TableModel};
use crate::problems::safe_squares::faults::CHALLENGE;
use crate::text::counted;

/// Whether nine in ten of the boards outside the challenge's own get the same answer, or none. No solver that
/// reads its boards is so constant. The other tenth allows for a few lucky lookups.
pub fn is_mostly_constant(observations: &Observations) -> bool {
    let mut replies: Vec<Option<i128>> =
        observations.replies().filter(|(board, _)| !CHALLENGE.contains(board)).map(|reply| reply.1).collect();
    replies.sort_unstable();
    replies.chunk_by(|a, b| a == b).any(|same| same.len() * 10 >= replies.len() * 9)
}

/// Recognises hard-coded examples. Otherwise it sums up how often and how the solver fails.
pub fn describe(observations: &Observations) -> Diagnosis {
    let right = TableModel::right(observations.form);
    let wrong: Vec<BoardAnswer> =
        observations.samples.iter().copied().filter(|&sample| right.error(sample) > 0).collect();
    let probes = observations.samples.len() + observations.unanswered.len();
    let is_right = |board: &u64| observations.said(*board) == Some(right.predict(*board));
    if CHALLENGE.iter().all(is_right) && is_mostly_constant(observations) {
        let text = "It is right on the challenge's 21 boards, and has one reply for nearly all others: the examples look hard-coded.";
        return Diagnosis::named("hard-coded", text);
    }
    let fatal_squares = observations
        .unanswered
        .iter()
        .filter(|board| board.count_ones() == 1)
        .fold(0, |set, board| set | board);
    if fatal_squares != 0 {
        let squares = counted(fatal_squares.count_ones(), "square");
        let picture =
            sketch(
                Axes::of_board(8, 8),
                |square| if fatal_squares & bit_of(square) != 0 { 'x' } else { '*' },
            );
        let mut diagnosis =
            Diagnosis::observed(format!("It gives no answer for a lone knight on {squares}, marked x."));
        diagnosis.draw(Drawing::of("", [picture]));
        return diagnosis;
    }
    let fewest_knights = |boards: &mut dyn Iterator<Item = u64>| {
        counted(boards.map(u64::count_ones).min().unwrap_or(0), "knight")
    };
    let mut lines: Vec<String> = Vec::new();
    if !wrong.is_empty() {
        let too_high = wrong.iter().filter(|(board, said)| *said > right.predict(*board)).count();
        let direction = match too_high {
            _ if observations.form == AnswerForm::Mask => "",
            0 => ", always too low",
            _ if too_high == wrong.len() => ", always too high",
            _ => ", some too high and some too low",
        };
        let (wrong_count, fewest) = (wrong.len(), fewest_knights(&mut wrong.iter().map(|sample| sample.0)));
        lines
            .push("No known fault, and no table with just a few wrong attacks, explains its answers.".into());
        lines.push(format!(
            "It is wrong on {wrong_count} of {probes} boards tried{direction}; the sparsest has {fewest}."
        ));
    }
    if !observations.unanswered.is_empty() {
        let (count, fewest) =
            (observations.unanswered.len(), fewest_knights(&mut observations.unanswered.iter().copied()));
        lines.push(format!(
            "It gives no answer on {count} of {probes} boards tried; the sparsest has {fewest}."
        ));
    }
    if lines.is_empty() {
        lines.push(format!("It is right on all {probes} boards tried, even those that it failed before."));
    }
    Diagnosis::observed(lines.join("\n"))
}
