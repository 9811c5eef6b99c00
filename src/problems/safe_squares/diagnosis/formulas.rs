//! Faults that are recognised without fitting a table, because a short formula gives all their answers: a
//! board that is misread, a board of the wrong size, and a failure on one special kind of board.

use super::observations::Observations;
use crate::inference::condition::{CountResult, special_board};
use crate::inference::{Remark, either, joined};
use crate::model::Diagnosis;
use crate::problems::safe_squares::count;
use crate::problems::safe_squares::fault_models::misreadings::{INTEGER_MISREADINGS, MISREADINGS, matching};
use crate::problems::safe_squares::fault_models::table_model::{AnswerForm, TableModel, attacked_off_board};
use crate::text::listed;

/// Recognises a solver that counts the squares of a board with one more line on some sides.
fn larger_board(observations: &Observations) -> Option<Remark> {
    if observations.form != AnswerForm::Count {
        return None;
    }
    let fits = |&sides @ [left, right, bottom, top]: &[i32; 4]| {
        let more_squares = i128::from((left + 8 + right) * (bottom + 8 + top) - 64);
        observations.samples.iter().all(|&(board, said)| {
            said == i128::from(count(board)) + more_squares - i128::from(attacked_off_board(board, sides))
        })
    };
    let sides = (1..16).map(|code: i32| [0, 1, 2, 3].map(|bit| code >> bit & 1)).find(fits)?;
    let lines = ["a file on the left", "a file on the right", "a rank below", "a rank above"];
    let lines = listed(lines.into_iter().zip(sides).filter(|line| line.1 == 1).map(|line| line.0), 4);
    Some(Remark::new(
        "wrong-size",
        format!("It counts the squares of a larger board, with {lines}: a loop runs one too far."),
    ))
}

/// Recognises a solver that fails only on one special kind of board, such as the empty one.
fn condition(observations: &Observations) -> Option<Remark> {
    let right = TableModel::right(observations.form);
    let counted = |(board, said): (u64, Option<i128>)| {
        let has_failed = said != Some(right.predict(board));
        CountResult { pieces: board.count_ones(), area: 64, safe: count(board).into(), said, has_failed }
    };
    special_board(&observations.replies().map(counted).collect::<Vec<CountResult>>())
}

/// The fault that explains all of `observations`, among those that no attack table can describe.
pub fn beyond_tables(observations: &Observations) -> Option<Diagnosis> {
    if !observations.has_failures() {
        return None;
    }
    if let Some(remark) = condition(observations) {
        return Some(joined([remark]));
    }
    if !observations.unanswered.is_empty() {
        return None;
    }
    let mut remarks = matching(&MISREADINGS, observations.form, &observations.samples);
    remarks.extend(larger_board(observations));
    either(remarks.into_iter().map(|remark| joined([remark])).collect())
}

/// The fault that gives all of `observations`, among those of a 32-bit integer.
pub fn of_integers(observations: &Observations) -> Option<Remark> {
    matching(&INTEGER_MISREADINGS, observations.form, &observations.samples).into_iter().next()
}
