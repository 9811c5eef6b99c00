//! The working state while the faults of a table are named: the wrong entries that are not yet explained, and
//! the remarks made so far.

use super::AttackTable;
use crate::inference::Remark;
use crate::piece::{Jump, Piece, bits, square_of};
use crate::text::listed;

pub const EVERYWHERE: u64 = u64::MAX;

#[derive(Clone)]
pub struct Findings {
    /// The solver's attacks.
    pub table: AttackTable,
    /// The right attacks that the solver lacks, and that no remark explains yet.
    pub missing: AttackTable,
    /// The wrong attacks that it has, and that no remark explains yet.
    pub extra: AttackTable,
    /// The entries that can still show a fault. Once a remark says that a whole rank is never attacked, for
    /// example, the entries onto that rank say nothing about the solver's jumps.
    pub live: AttackTable,
    /// The jumps that the solver makes.
    pub jumps: Vec<Jump>,
    /// The squares that are counted as safe even with a knight on them.
    pub occupied_but_safe: u64,
    /// The squares that are never counted as safe, even on an empty board.
    pub uncounted: u64,
    pub remarks: Vec<Remark>,
    /// The square of the knight to draw.
    pub example: Option<usize>,
    /// The square of the knight in the smallest failure, if that has only one. The user has seen it, so it
    /// makes the best example.
    pub focus: Option<usize>,
}

impl Findings {
    /// Everything that is wrong in `table`, with nothing explained yet. The solver takes the squares `uncounted` to
    /// be attacked on every board.
    pub fn of(table: AttackTable, uncounted: u64) -> Self {
        Self {
            table,
            missing: AttackTable::right().without(table),
            extra: table.without(AttackTable::right()),
            live: AttackTable::between(EVERYWHERE, !uncounted),
            jumps: Piece::knight().jumps().to_vec(),
            occupied_but_safe: 0,
            uncounted,
            remarks: Vec::new(),
            example: None,
            focus: None,
        }
    }

    /// Marks `squares` as explained. If occupied squares are safe everywhere, that is a fault of its own, and
    /// is kept.
    pub fn excuse(&mut self, squares: u64) {
        self.uncounted &= !squares;
        if self.occupied_but_safe != EVERYWHERE {
            self.occupied_but_safe &= !squares;
        }
    }

    /// Records a fault, and marks the wrong entries within `explained` as explained.
    pub fn report(&mut self, fault: &'static str, explained: AttackTable, sentence: impl Into<String>) {
        self.remark(Remark::new(fault, sentence), explained);
    }

    pub fn remark(&mut self, remark: Remark, explained: AttackTable) {
        let taken = self.missing.or(self.extra).and(explained);
        if taken.count() > 0 {
            // An extra attack is easier to see in a picture than a missing one.
            let extra = self.extra.and(explained);
            let shown = if extra.count() > 0 { extra } else { taken };
            let example = match self.focus {
                Some(focus) if taken.0[focus] != 0 => focus,
                _ => shown.example(None),
            };
            self.example.get_or_insert(example);
        }
        (self.missing, self.extra) = (self.missing.without(explained), self.extra.without(explained));
        self.remarks.push(remark);
    }

    /// An example of the `extra` attacks in words, such as "a knight on h1 also attacks b1, b3 and a4".
    pub fn also_attacks(&self, extra: AttackTable) -> String {
        let from = extra.example(self.focus);
        format!("a knight on {} also attacks {}", square_of(from), squares(extra.0[from]))
    }
}

/// The names of the squares in `set`, for a sentence.
pub fn squares(set: u64) -> String {
    listed(bits(set).map(square_of), 6)
}
