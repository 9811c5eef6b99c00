//! Describes the faults that are not wrong entries among a table's 64 squares: attacks past the board, and a
//! wrong rule for combining the rows.

use crate::inference::Remark;
use crate::placement::attack_table::squares;
use crate::problems::safe_squares::fault_models::table_model::{
    AnswerForm, Rule, TableModel, WITH_SQUARES_PAST_THE_BOARD,
};
use crate::text::listed;

pub fn remarks(model: &TableModel) -> Vec<Remark> {
    past_the_board(model).into_iter().chain(wrong_rule(model)).collect()
}

fn past_the_board(model: &TableModel) -> Option<Remark> {
    if model.form == AnswerForm::Count && model.rows.iter().any(|row| row >> WITH_SQUARES_PAST_THE_BOARD != 0)
    {
        let sentence = "Attacks that land off either end of the board are counted, as when an index is not held to 0..63.";
        return Some(Remark::new("off-board", sentence));
    }
    let sources: u64 = (0..64).filter(|&from| model.rows[from] >> 64 != 0).map(|from| 1 << from).sum();
    let cause = "Attacks past the end of the board are kept, as in an integer of more than 64 bits";
    let is_kept = model.rows.iter().any(|row| row >> 64 != 0);
    is_kept.then(|| Remark::new("bits-past-64", format!("{cause}: those from {}.", squares(sources))))
}

fn wrong_rule(model: &TableModel) -> Option<Remark> {
    let (fault, sentence) = match model.rule {
        Rule::Union => return None,
        Rule::SpareKnights if model.form == AnswerForm::Mask => {
            ("occupied-safe", "The mask leaves out attacks on occupied squares.".into())
        }
        Rule::SpareKnights => ("occupied-safe", "A square that holds a knight is counted as safe.".into()),
        Rule::Xor { .. } | Rule::XorInPlace(_) => {
            ("xor", "Attacks cancel in pairs, as with XOR for OR: a square attacked twice is safe.".into())
        }
        Rule::XorKnights => (
            "xor",
            "Knights and attacks are joined by XOR for OR: an attacked knight's square is safe.".into(),
        ),
        Rule::Sum { .. } => {
            ("summed", "Attacks are summed, not united: a square attacked twice is taken off twice.".into())
        }
        Rule::SumOfSets => ("summed", "Knights and attacked squares are summed, not united: an attacked knight's square is taken off twice.".into()),
        Rule::Carry => (
            "summed",
            "Attack masks are added, not united: a square attacked twice carries into the next.".into(),
        ),
        Rule::Erase(numbering) => (
            "erases-knights",
            format!("Marking in place erases knights: visiting {}, it loses each knight that an earlier one attacks.", numbering.order()),
        ),
        Rule::OffBoard(margins) => ("off-board", off_board(margins)),
        Rule::Offset(offset) => return Some(Remark::offset(offset)),
        Rule::Complement => ("inverted", "It counts the squares that are not safe.".into()),
    };
    Some(Remark::new(fault, sentence))
}

/// Describes the rule [`Rule::OffBoard`] with these `margins`.
fn off_board(margins: [i32; 4]) -> String {
    let mut sentences: Vec<String> = Vec::new();
    for (margin, how_far, cause) in
        [(2, "off", "with no bounds check"), (1, "one square off", "when a bound is one too wide")]
    {
        if margins.contains(&margin) {
            let edges =
                ["left", "right", "bottom", "top"].into_iter().zip(margins).filter(|edge| edge.1 == margin);
            let edges = listed(edges.map(|edge| edge.0), 4);
            sentences.push(format!(
                "Attacks that land {how_far} the {edges} of the board are counted, as {cause}."
            ));
        }
    }
    sentences.join(" ")
}
