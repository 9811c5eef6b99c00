//! A solver as a table of which square attacks which, and a rule for putting the rows together.

use super::geometry::Frame;
use crate::bits::bits;
use crate::safe_squares::attacks;

/// The row of squares that are covered on every board, even an empty one.
pub const ALWAYS: usize = 64;

/// For each square, what a knight there covers. Bits from 64 up are squares past the board.
pub type Rows = [u128; 65];

/// What the solver answers with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A row holds the knight's own square.
    Count,
    /// A row does not.
    Mask,
}

/// A board, and the count or mask that the solver gave.
pub type Sample = (u64, i128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The right one.
    Union,
    /// No occupied square is covered.
    SpareKnights,
    /// An even number of attacks cancel; with `knights_too`, a knight counts as one.
    Xor { knights_too: bool },
    /// A knight and the attacks on it cancel.
    XorKnights,
    /// Each attack is subtracted; with `onto_knights`, even one on an occupied square.
    Sum { onto_knights: bool },
    /// The rows are added as numbers.
    Carry,
    /// Squares are visited in the frame's order, and a knight that is marked first is lost.
    Erase(Frame),
    /// The count is off by a constant.
    Offset(i128),
    /// The covered squares are counted.
    Complement,
}

impl Rule {
    /// The rules other than the right one, for a solver that gives `when_empty` for the empty board.
    pub fn wrong_ones(when_empty: i128) -> Vec<Self> {
        let mut rules = vec![Self::SpareKnights, Self::XorKnights, Self::Carry, Self::Complement];
        rules.extend(
            [false, true]
                .into_iter()
                .flat_map(|flag| [Self::Xor { knights_too: flag }, Self::Sum { onto_knights: flag }]),
        );
        rules.extend(Frame::all().map(Self::Erase));
        rules.extend((when_empty != 64).then_some(Self::Offset(when_empty.saturating_sub(64))));
        rules
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    pub rows: Rows,
    pub rule: Rule,
    pub mode: Mode,
}

impl Model {
    /// A solver with no fault.
    pub fn right(mode: Mode) -> Self {
        let own = |square: usize| u64::from(mode == Mode::Count) << square;
        let row =
            |square: usize| if square == ALWAYS { 0 } else { u128::from(attacks(1 << square) | own(square)) };
        Self { rows: std::array::from_fn(row), rule: Rule::Union, mode }
    }

    pub fn union(&self, board: u64) -> u128 {
        bits(board).fold(self.rows[ALWAYS], |covered, knight| covered | self.rows[knight])
    }

    pub fn predict(&self, board: u64) -> i128 {
        let knights = u128::from(board);
        let attacks_of = |knight: usize| self.rows[knight] & !(1 << knight);
        let occupied = self.rows[ALWAYS] | if self.mode == Mode::Count { knights } else { 0 };
        let covered: u128 = match self.rule {
            Rule::Union | Rule::Offset(_) | Rule::Complement => self.union(board),
            Rule::SpareKnights => self.union(board) & !knights,
            Rule::Xor { knights_too: true } => {
                bits(board).fold(occupied, |set, knight| set ^ attacks_of(knight))
            }
            Rule::Xor { knights_too: false } => {
                occupied | bits(board).fold(0, |set, knight| set ^ attacks_of(knight))
            }
            Rule::XorKnights => {
                knights ^ bits(board).fold(self.rows[ALWAYS], |set, knight| set | attacks_of(knight))
            }
            Rule::Carry => {
                occupied
                    | u128::from(
                        bits(board).fold(0_u64, |sum, knight| sum.wrapping_add(attacks_of(knight) as u64)),
                    )
            }
            Rule::Erase(frame) => {
                let visited =
                    (0..64).map(|theirs| frame.square(theirs)).filter(|square| board >> square & 1 == 1);
                occupied
                    | visited.fold(0, |marked, knight| {
                        if marked >> knight & 1 == 0 { marked | attacks_of(knight) } else { marked }
                    })
            }
            Rule::Sum { onto_knights } => {
                let counted = if onto_knights { u128::MAX } else { !knights };
                let attacks: u32 =
                    bits(board).map(|knight| (attacks_of(knight) & counted).count_ones()).sum();
                return 64 - i128::from(occupied.count_ones() + attacks);
            }
        };
        match (self.mode, self.rule) {
            (Mode::Mask, _) => covered as i128,
            (_, Rule::Complement) => covered.count_ones().into(),
            (_, Rule::Offset(offset)) => offset.saturating_add(64 - i128::from(covered.count_ones())),
            _ => 64 - i128::from(covered.count_ones()),
        }
    }

    /// By how much the prediction misses the sample. 0 means that the model explains it.
    pub fn miss(&self, (board, said): Sample) -> i64 {
        match self.predict(board) {
            // A sum below zero may be clamped, or may wrap at any width.
            ..0 if matches!(self.rule, Rule::Sum { .. }) => 0,
            predicted if self.mode == Mode::Mask => i64::from(predicted != said),
            predicted => predicted.saturating_sub(said).clamp(-64, 64) as i64,
        }
    }

    pub fn error(&self, sample: Sample) -> u64 {
        self.miss(sample).unsigned_abs().pow(2)
    }

    pub fn loss(&self, samples: &[Sample]) -> u64 {
        samples.iter().map(|&sample| self.error(sample)).sum()
    }
}
