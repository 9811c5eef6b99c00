//! Models a solver as a table of which square attacks which, and a rule for combining the rows of the knights
//! on a board.

use crate::piece::bits;
use crate::placement::attack_table::Numbering;
use crate::problems::safe_squares::attacks;

/// The index of an extra row, which holds the squares that count as covered on every board, even an empty
/// one.
pub const ALWAYS: usize = 64;

/// How many squares a solver with unbounded integers can mark: its highest is h8 shifted up by 17. In a row,
/// the bits above those stand for the indices -1, -2 and so on of a flat array.
pub const WITH_SQUARES_PAST_THE_BOARD: usize = 81;

/// For each square, what a knight there covers. Bits from 64 up are squares past the board.
pub type Rows = [u128; 65];

/// What the solver answers with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerForm {
    /// The number of safe squares. A row of the table then includes the knight's own square.
    Count,
    /// The attacked squares. A row then leaves out the knight's own square.
    Mask,
}

/// A board, and the count or mask that the solver gave.
pub type BoardAnswer = (u64, i128);

/// How a solver combines the attacks of several knights into its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The right rule: a square is covered if any row has it.
    Union,
    /// No occupied square is covered.
    SpareKnights,
    /// Attacks on one square cancel in pairs. With `knights_too`, a knight on that square counts as one of
    /// them.
    Xor { knights_too: bool },
    /// A knight and the attacks on it cancel.
    XorKnights,
    /// Squares are visited in the order of this numbering. A knight marks its own square, and flips those
    /// that it attacks.
    XorInPlace(Numbering),
    /// The knights and the attacked squares are each subtracted.
    SumOfSets,
    /// Each attack is subtracted; with `onto_knights`, even one on an occupied square.
    Sum { onto_knights: bool },
    /// The rows are added as numbers.
    Carry,
    /// Squares are visited in the order of this numbering, and marks overwrite the board. A knight that is
    /// attacked before it is visited is lost.
    Erase(Numbering),
    /// Attacks that land off the board are counted, up to this many squares past its left, right, bottom and
    /// top.
    OffBoard([i32; 4]),
    /// The count is off by a constant.
    Offset(i128),
    /// The covered squares are counted instead of the safe ones.
    Complement,
}

impl Rule {
    /// The rules other than the right one, for a solver that gives `when_empty` for the empty board.
    pub fn wrong_ones(when_empty: i128) -> Vec<Self> {
        let mut rules =
            vec![Self::SpareKnights, Self::XorKnights, Self::SumOfSets, Self::Carry, Self::Complement];
        rules.extend(
            [false, true]
                .into_iter()
                .flat_map(|flag| [Self::Xor { knights_too: flag }, Self::Sum { onto_knights: flag }]),
        );
        rules.extend(
            Numbering::all().flat_map(|numbering| [Self::Erase(numbering), Self::XorInPlace(numbering)]),
        );
        if when_empty != 64 {
            rules.push(Self::Offset(when_empty.saturating_sub(64)));
        }
        rules
    }

    /// The rules for every way in which bounds checks can be missing (a margin of 2) or one too wide (a
    /// margin of 1). A single missing check is left out, because a table describes that as squares past the
    /// board.
    pub fn off_board_ones() -> impl Iterator<Item = Self> {
        let margins = (1..81).map(|code: i32| [1, 3, 9, 27].map(|place| code / place % 3));
        margins
            .filter(|margins| !(margins.contains(&2) && margins.iter().sum::<i32>() == 2))
            .map(Self::OffBoard)
    }
}

/// How many places within `margins` of the board, and off it, the knights attack.
pub fn attacked_off_board(board: u64, [left, right, bottom, top]: [i32; 4]) -> u32 {
    // Ranks of 12, for two more files at each side.
    let files: u16 = (0xfff >> (2 - right)) & (0xfff << (2 - left));
    let rank = |y: i32| if (0..8).contains(&y) { u16::from((board >> (8 * y)) as u8) << 2 } else { 0 };
    let off_board = |y: i32| {
        let (near, far) = (rank(y - 1) | rank(y + 1), rank(y - 2) | rank(y + 2));
        let on_board: u16 = if (0..8).contains(&y) { 0xff << 2 } else { 0 };
        ((near << 2 | near >> 2 | far << 1 | far >> 1) & files & !on_board).count_ones()
    };
    (-bottom..8 + top).map(off_board).sum()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableModel {
    pub rows: Rows,
    pub rule: Rule,
    pub form: AnswerForm,
}

impl TableModel {
    /// A solver with no fault.
    pub fn right(form: AnswerForm) -> Self {
        let own = |square: usize| u64::from(form == AnswerForm::Count) << square;
        let row =
            |square: usize| if square == ALWAYS { 0 } else { u128::from(attacks(1 << square) | own(square)) };
        Self { rows: std::array::from_fn(row), rule: Rule::Union, form }
    }

    /// The squares that the knights of `board` cover under the right rule.
    pub fn union(&self, board: u64) -> u128 {
        bits(board).fold(self.rows[ALWAYS], |covered, knight| covered | self.rows[knight])
    }

    /// The count or the mask that this model gives for `board`.
    pub fn predict(&self, board: u64) -> i128 {
        let knights = u128::from(board);
        let attacks_of = |knight: usize| self.rows[knight] & !(1 << knight);
        let occupied = self.rows[ALWAYS] | if self.form == AnswerForm::Count { knights } else { 0 };
        let visited =
            |numbering: Numbering| bits(numbering.theirs(board)).map(move |bit| numbering.square(bit));
        let covered: u128 = match self.rule {
            Rule::Union | Rule::OffBoard(_) | Rule::Offset(_) | Rule::Complement => self.union(board),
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
            Rule::Erase(numbering) => {
                occupied
                    | visited(numbering).fold(0, |marked, knight| {
                        if marked >> knight & 1 == 0 { marked | attacks_of(knight) } else { marked }
                    })
            }
            Rule::XorInPlace(numbering) => visited(numbering)
                .fold(self.rows[ALWAYS], |set, knight| (set | 1 << knight) ^ attacks_of(knight)),
            Rule::SumOfSets => {
                let attacked = bits(board).fold(0, |set, knight| set | attacks_of(knight));
                return 64 - i128::from(occupied.count_ones() + attacked.count_ones());
            }
            Rule::Sum { onto_knights } => {
                let counted = if onto_knights { u128::MAX } else { !knights };
                let attacks: u32 =
                    bits(board).map(|knight| (attacks_of(knight) & counted).count_ones()).sum();
                return 64 - i128::from(occupied.count_ones() + attacks);
            }
        };
        match (self.form, self.rule) {
            (AnswerForm::Mask, _) => covered as i128,
            (_, Rule::Complement) => covered.count_ones().into(),
            (_, Rule::OffBoard(margins)) => {
                64 - i128::from(covered.count_ones() + attacked_off_board(board, margins))
            }
            (_, Rule::Offset(offset)) => offset.saturating_add(64 - i128::from(covered.count_ones())),
            _ => 64 - i128::from(covered.count_ones()),
        }
    }

    /// By how much the prediction misses the sample. 0 means that the model explains it.
    pub fn miss(&self, (board, said): BoardAnswer) -> i64 {
        match self.predict(board) {
            // A sum below zero may be clamped, or may wrap at any width.
            ..0 if matches!(self.rule, Rule::Sum { .. } | Rule::SumOfSets) => 0,
            predicted if self.form == AnswerForm::Mask => i64::from(predicted != said),
            predicted => predicted.saturating_sub(said).clamp(-64, 64) as i64,
        }
    }

    /// The square of [`miss`](Self::miss).
    pub fn error(&self, sample: BoardAnswer) -> u64 {
        self.miss(sample).unsigned_abs().pow(2)
    }

    pub fn loss(&self, samples: &[BoardAnswer]) -> u64 {
        samples.iter().map(|&sample| self.error(sample)).sum()
    }
}
