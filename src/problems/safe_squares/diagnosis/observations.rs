//! Collects the answers that a solver gives to the probes of a diagnosis.

use crate::model::{Outcome, Probe};
use crate::problems::safe_squares::fault_models::table_model::{AnswerForm, BoardAnswer, TableModel};
use crate::problems::safe_squares::{Answer, Board, SafeSquares};

/// Every board that the solver was asked about, and what came of it.
pub struct Observations {
    pub form: AnswerForm,
    pub samples: Vec<BoardAnswer>,
    /// The boards that it declined, or failed to answer.
    pub unanswered: Vec<u64>,
}

impl Observations {
    /// Asks about `boards` and records the answers. Returns `None` if the solver is too slow for that.
    pub fn gather(
        &mut self,
        prober: &dyn Probe<SafeSquares>,
        boards: impl Iterator<Item = u64>,
    ) -> Option<()> {
        let boards: Vec<Board> = boards.map(Board).collect();
        for (board, outcome) in boards.iter().zip(prober.ask(&boards)?) {
            match outcome {
                // A count just below zero comes out of a byte as one just below 256.
                Outcome::Answer(Answer::Count(count @ 224..=255)) => {
                    self.samples.push((board.0, count - 256))
                }
                Outcome::Answer(Answer::Count(count)) => self.samples.push((board.0, count)),
                Outcome::Answer(Answer::Mask(mask)) => {
                    self.form = AnswerForm::Mask;
                    self.samples.push((board.0, mask as i128));
                }
                Outcome::Declined | Outcome::Failed(_) => self.unanswered.push(board.0),
            }
        }
        Some(())
    }

    /// Every board, with the solver's answer if it gave one.
    pub fn replies(&self) -> impl Iterator<Item = (u64, Option<i128>)> {
        let answered = self.samples.iter().map(|&(board, said)| (board, Some(said)));
        answered.chain(self.unanswered.iter().map(|&board| (board, None)))
    }

    pub fn has_failures(&self) -> bool {
        !self.unanswered.is_empty() || TableModel::right(self.form).loss(&self.samples) > 0
    }

    /// The solver's answer for `board`, if it was asked and gave one.
    pub fn said(&self, board: u64) -> Option<i128> {
        self.samples.iter().find(|sample| sample.0 == board).map(|sample| sample.1)
    }
}
