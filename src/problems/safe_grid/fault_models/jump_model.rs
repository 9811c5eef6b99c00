//! Models a variant's solver as a list of jumps, each with what becomes of it at the edges.

use crate::inference::jump_search::count_loss;
use crate::model::Trial;
use crate::piece::{Jump, Square};
use crate::placement::Placement;
use crate::placement::edges::Edges;
use crate::problems::safe_grid::{Answer, Board, SafeGrid};

pub type GridTrial = Trial<SafeGrid>;

#[derive(Clone, Default)]
pub struct JumpModel {
    pub jumps: Vec<(Jump, Edges)>,
    /// The part of each jump that is shifted first, if it is made in two shifts: 1 along x and 0 along y, or the
    /// reverse. A bit that leaves the board then is lost.
    pub first_shift: [i32; 2],
    /// Whether a square that holds a piece counts as safe.
    pub spares_pieces: bool,
    /// A constant that is added to each count.
    pub offset: i128,
}

impl JumpModel {
    /// A solver that makes `jumps`, and has no other fault.
    pub fn of(jumps: &[Jump]) -> Self {
        Self::with_edges(jumps, Edges::default())
    }

    pub fn with_edges(jumps: &[Jump], edges: Edges) -> Self {
        Self { jumps: jumps.iter().map(|&jump| (jump, edges)).collect(), ..Self::default() }
    }

    fn attacks(&self, board: &Placement) -> Placement {
        let attacks_of = |&(jump, edges): &(Jump, Edges)| {
            if edges == Edges::default() {
                return board.attacks(&[jump]);
            }
            let first = Jump::new(jump.dx * self.first_shift[0], jump.dy * self.first_shift[1]);
            let unmasked = Edges { mask: Default::default(), ..edges };
            let target = |from: Square| {
                unmasked.target(board.size(), from, first).and(edges.target(board.size(), from, jump))
            };
            Placement::of(board.size(), board.squares().filter_map(target))
        };
        self.jumps.iter().map(attacks_of).fold(Placement::empty(board.size()), |all, more| all.or(&more))
    }

    /// How far the solver's answer in `trial` is from this model's.
    pub fn miss(&self, trial: &GridTrial) -> i64 {
        self.miss_with(self.attacks(&trial.input.placement), trial)
    }

    fn miss_with(&self, attacked: Placement, trial: &GridTrial) -> i64 {
        let board = &trial.input.placement;
        match &trial.actual {
            Some(Answer::Count(said)) => {
                let covered = if self.spares_pieces { attacked } else { attacked.or(board) };
                let safe = board.area() as i128 - i128::from(covered.count()) + self.offset;
                safe.saturating_sub(*said).clamp(-1024, 1024) as i64
            }
            Some(Answer::Attacks(said)) => {
                attacked.with(&Placement::of(board.size(), said.iter().copied()), |a, b| a ^ b).count().into()
            }
            None => 1024,
        }
    }

    pub fn fits(&self, trials: &[GridTrial]) -> bool {
        trials.iter().all(|trial| self.miss(trial) == 0)
    }
}

/// The loss of a solver that makes `jumps` and has no other fault. It is 0 only if that explains all of `trials`.
pub fn loss_of_jumps(jumps: &[Jump], trials: &[GridTrial], bound: u64) -> u64 {
    let miss =
        |trial: &GridTrial| JumpModel::default().miss_with(trial.input.placement.attacks(jumps), trial);
    count_loss(trials.iter().map(|trial| (trial.input.placement.count(), miss(trial))), bound)
}

/// Those of `jumps` that are short enough to be made on `board`, sorted and without repeats.
pub fn usable(board: &Board, jumps: impl IntoIterator<Item = Jump>) -> Vec<Jump> {
    let fits = |it: &Jump| it.length() > 0 && it.fits(board.width(), board.height());
    let mut jumps: Vec<Jump> = jumps.into_iter().filter(fits).collect();
    jumps.sort_unstable();
    jumps.dedup();
    jumps
}

/// The jumps of the board's piece that can be made on it.
pub fn right_jumps(board: &Board) -> Vec<Jump> {
    usable(board, board.piece().jumps().iter().copied())
}
