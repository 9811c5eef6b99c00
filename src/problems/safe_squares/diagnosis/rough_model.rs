//! Makes a first guess at a table that is wrong in hundreds of entries, from a few traits of the whole
//! solver, such as what it does at an edge.
//!
//! The guess only gives `descent` a place to start. Faults are named from the entries of the final table
//! alone.

use crate::inference::jump_search::{climb, count_loss, switched, within};
use crate::inference::jumps::leaper_of;
use crate::piece::{Jump, Piece, bits, square_of};
use crate::placement::attack_table::Numbering;
use crate::placement::edges::{Edges, FileMask};
use crate::problems::safe_squares::fault_models::misreadings::{folded, same, sign_extended};
use crate::problems::safe_squares::fault_models::table_model::{
    ALWAYS, AnswerForm, BoardAnswer, Rule, TableModel, WITH_SQUARES_PAST_THE_BOARD,
};
use std::collections::HashMap;

/// What becomes of a jump off the first or last rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ends {
    Dropped,
    WrapLow,
    WrapBoth,
    /// It lands past the board; with `unmasked`, even if it also left by a side.
    Past {
        unmasked: bool,
    },
    /// Any flat index is kept, even a negative one.
    Unchecked,
}

type Change = fn(u64) -> u64;

/// What shifts of a 32-bit integer may do. The first of each pair gives the squares on which the solver sees a knight,
/// and the second those that it marks for an attack. The first pair has no fault.
const SHIFTS: [[Change; 2]; 8] = [
    [same, same],
    [same, folded],
    [same, |marked| sign_extended(folded(marked))],
    [same, |marked| in_both_halves(folded(marked))],
    [in_both_halves, same],
    [in_both_halves, folded],
    [seen_through_signed_masks, same],
    [seen_through_signed_masks, |marked| sign_extended(folded(marked))],
];

/// The lower half of `set`, and a copy of it in the upper.
fn in_both_halves(set: u64) -> u64 {
    set << 32 | set & 0xffff_ffff
}

/// The mask for bit 31 is negative, and so takes in all the bits above.
fn seen_through_signed_masks(board: u64) -> u64 {
    in_both_halves(board | u64::from(board >> 32 != 0) << 31)
}

/// Which knights cover their own square: all, none, or those whose square survives the same faults as an
/// attack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Own {
    All,
    None,
    LikeAttacks,
}

/// The squares that loops and masks commonly keep.
const KEPT: [u64; 5] =
    [u64::MAX, 0x007f_7f7f_7f7f_7f7f, 0x00ff_ffff_ffff_ffff, 0x007e_7e7e_7e7e_7e00, 0xffff_ffff];

/// The longest jump of a rough model, along either axis.
const REACH: i32 = 3;

/// For each treatment of the edges that has been met, the table of every jump by itself. A search builds many
/// thousands of models from a few dozen of these.
type JumpTables = HashMap<(Edges, Ends), Vec<[u128; 64]>>;

/// The place of `jump` among those tables.
fn place(jump: Jump) -> usize {
    ((2 * REACH + 1) * (jump.dx + REACH) + jump.dy + REACH) as usize
}

/// A solver described by its traits.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RoughModel {
    jumps: Vec<Jump>,
    /// What becomes of a jump off the first or last file, in the solver's numbering.
    sides: Edges,
    ends: Ends,
    /// An index into [`SHIFTS`].
    shifts: usize,
    own: Own,
    /// The squares from which a knight attacks.
    sources: u64,
    /// The squares on which an attack can land.
    targets: u64,
    /// The squares that can be counted as safe.
    counted: u64,
}

impl RoughModel {
    fn right() -> Self {
        Self {
            jumps: Piece::knight().jumps().to_vec(),
            sides: Edges::default(),
            ends: Ends::Dropped,
            shifts: 0,
            own: Own::All,
            sources: u64::MAX,
            targets: u64::MAX,
            counted: u64::MAX,
        }
    }

    /// The rough models that differ from this one in one trait, or in two that often go together.
    fn neighbours(&self) -> Vec<Self> {
        let copy = || self.clone();
        let right = Self::right().jumps;
        // One step may also correct a wrong jump and make another wrong in its place.
        let wrong_jumps = within(REACH).filter(|jump| self.jumps.contains(jump) != is_knights(jump)).take(4);
        let exchanges = wrong_jumps.flat_map(|old| {
            let alike = within(REACH).filter(move |new| is_knights(new) == is_knights(&old));
            alike.map(move |new| switched(&switched(&self.jumps, &[old]), &[new]))
        });
        let jump_sets = within(REACH).map(|jump| switched(&self.jumps, &[jump])).chain(exchanges).chain([
            right.iter().map(|jump| Jump::new(jump.dx, jump.dy.signum())).collect(),
            [&self.jumps[..], &leaper_of(Jump::new(0, 3))].concat(),
            right.iter().map(|jump| Jump::new(jump.dy, jump.dy)).collect(),
        ]);
        let [dropped, wraps_low, wraps_both] = [[false, false], [true, false], [true, true]]
            .map(|[left, right]| Edges::wrapping([left, right, false, false]));
        let [flat, with_newlines] = [0, 1].map(|gap| Edges::flat(1, gap, FileMask::None));
        let mirrored = [false, true].map(|before| Edges::flat(1, 0, FileMask::Mirrored { before }));
        let sides = [dropped, flat, with_newlines, wraps_low, wraps_both].into_iter().chain(mirrored);
        let ends = [
            Ends::Dropped,
            Ends::WrapLow,
            Ends::WrapBoth,
            Ends::Past { unmasked: false },
            Ends::Past { unmasked: true },
        ];
        let mut neighbours: Vec<Self> = jump_sets.map(|jumps| Self { jumps, ..copy() }).collect();
        neighbours.iter_mut().for_each(|neighbour| neighbour.jumps.sort_unstable());

        // Each trait is changed together with `own`, because a fault that raises counts can hide one that
        // lowers them.
        for own in [Own::All, Own::None, Own::LikeAttacks] {
            neighbours.extend(sides.clone().map(|sides| Self { sides, own, ..copy() }));
            neighbours.extend(ends.map(|ends| Self { ends, own, ..copy() }));
            neighbours.extend(
                [
                    (wraps_low, Ends::WrapLow),
                    (wraps_both, Ends::WrapBoth),
                    (flat, Ends::WrapLow),
                    (flat, Ends::Unchecked),
                    (dropped, Ends::Unchecked),
                ]
                .map(|(sides, ends)| Self { sides, ends, own, ..copy() }),
            );
            neighbours.extend((0..SHIFTS.len()).map(|shifts| Self { shifts, own, ..copy() }));
            neighbours.extend(KEPT.map(|sources| Self { sources, own, ..copy() }));
            neighbours.extend(KEPT.map(|targets| Self { targets, own, ..copy() }));
        }
        neighbours.extend(KEPT.map(|counted| Self { counted, ..copy() }));
        neighbours
    }

    /// The square that `jump` attacks from `from`, both in the solver's numbering.
    fn target(&self, from: usize, jump: Jump) -> Option<usize> {
        let mut edges = self.sides;
        edges.far_side[2] = matches!(self.ends, Ends::WrapLow | Ends::WrapBoth);
        edges.far_side[3] = self.ends == Ends::WrapBoth;
        let [x, y] = edges.land([8, 8], square_of(from), jump)?;
        let (index, is_on_a_file) = (8 * y + x, (0..8).contains(&x));
        match (index, self.ends) {
            (64.., Ends::Past { unmasked: true }) => Some(index as usize),
            _ if !is_on_a_file => None,
            (0..64, _) | (64.., Ends::Past { .. } | Ends::Unchecked) => Some(index as usize),
            (_, Ends::Unchecked) => Some(WITH_SQUARES_PAST_THE_BOARD - 1 + index.unsigned_abs() as usize),
            _ => None,
        }
    }

    fn jump_tables(&self) -> Vec<[u128; 64]> {
        let mut tables = vec![[0; 64]; place(Jump::new(REACH, REACH)) + 1];
        for jump in within(REACH) {
            tables[place(jump)] = std::array::from_fn(|from| self.target(from, jump).map_or(0, |to| 1 << to));
        }
        tables
    }

    /// The full table that these traits give, for a solver with this `numbering` and `rule`.
    fn model(&self, numbering: Numbering, rule: Rule, known: &mut JumpTables) -> TableModel {
        let [seen, marked] = SHIFTS[self.shifts];
        let tables = known.entry((self.sides, self.ends)).or_insert_with(|| self.jump_tables());
        let mut attacks = [0_u128; 64];
        for &jump in &self.jumps {
            for (row, more) in attacks.iter_mut().zip(&tables[place(jump)]) {
                *row |= more;
            }
        }
        let wraps_at_32 = marked(1 << 32) != 1 << 32;
        let mut rows = [0; 65];
        for knight in 0..64 {
            let sources = seen(1 << knight) & self.sources;
            let own = if self.own == Own::LikeAttacks { sources } else { 0 };
            let row = bits(sources).fold(u128::from(own), |row, from| row | attacks[from]);
            let (mut on_board, mut past) = (row as u64 & self.targets, row >> 64);
            if wraps_at_32 {
                // A shift that wraps at 32 brings the squares past the board back onto it.
                on_board |= std::mem::take(&mut past) as u64;
            }
            let own = u64::from(self.own == Own::All) << knight;
            rows[numbering.square(knight)] = past << 64 | u128::from(numbering.set(marked(on_board) | own));
        }
        rows[ALWAYS] = numbering.set(!self.counted).into();
        TableModel { rows, rule, form: AnswerForm::Count }
    }
}

fn is_knights(jump: &Jump) -> bool {
    (jump.dx * jump.dy).abs() == 2
}

/// Climbs towards `samples` by changing one trait at a time, from several starts and under each numbering.
/// Returns the tables that it ends at, the best first.
pub fn guesses(samples: &[BoardAnswer], rule: Rule) -> Vec<TableModel> {
    // The climbs cross each other's paths, so most models are met several times. Each loss is kept with whether it
    // is exact, or was cut short at a bound.
    let mut losses: HashMap<(Numbering, RoughModel), (u64, bool)> = HashMap::new();
    let mut tables = JumpTables::new();
    // At first, any trait that shifts the counts the right way looks good, and may lead astray. So each climb
    // begins with only one sort of change: none, missing jumps, any jumps, or anything but jumps.
    let head_starts: [fn(&RoughModel, &RoughModel) -> bool; 4] = [
        |_, _| false,
        |old, new| old.jumps != new.jumps && new.jumps.iter().all(is_knights),
        |old, new| old.jumps != new.jumps,
        |old, new| old.jumps == new.jumps,
    ];
    let mut models: Vec<(u64, TableModel)> = Vec::new();
    let head_starts = head_starts.into_iter().take(if rule == Rule::Union { usize::MAX } else { 1 });
    for (head_start, numbering) in
        head_starts.flat_map(|head_start| Numbering::all().map(move |numbering| (head_start, numbering)))
    {
        let mut loss = |rough: &RoughModel, bound: u64| {
            let (loss, is_exact) = losses.entry((numbering, rough.clone())).or_default();
            if !*is_exact && *loss < bound {
                let model = rough.model(numbering, rule, &mut tables);
                // The fuller boards stand last, and rule a model out soonest.
                let misses = samples.iter().rev().map(|&sample| (sample.0.count_ones(), model.miss(sample)));
                *loss = count_loss(misses, bound);
                *is_exact = *loss < bound;
            }
            *loss
        };
        let first_steps =
            |old: &RoughModel| old.neighbours().into_iter().filter(|new| head_start(old, new)).collect();
        let (_, start) = climb(RoughModel::right(), first_steps, &mut loss);
        let (loss, rough) = climb(start, RoughModel::neighbours, loss);
        let model = rough.model(numbering, rule, &mut tables);
        if loss == 0 {
            return vec![model];
        }
        if models.iter().all(|(_, earlier)| *earlier != model) {
            models.push((loss, model));
        }
    }
    models.sort_by_cached_key(|(loss, _)| *loss);
    models.into_iter().map(|(_, model)| model).collect()
}
