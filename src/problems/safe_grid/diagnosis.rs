//! Diagnoses a solver of a variant of safe-squares. It finds the jumps that the solver really makes, and says
//! how they are wrong.
//!
//! A model is fitted to lone pieces and sparse boards. It is believed only if it then predicts fresh boards
//! too.
//!
//! Jumps are learnt up to a length of 9, for pieces of up to 64 jumps, and are held to 120 fresh boards. A
//! wrong mask of files is named for pieces of up to 24 jumps. A fault in one square's table entry is shown as
//! a smallest board, but is not named.

use super::fault_models::{
    Fault, GridTrial, JumpModel, LONGEST, MOST_JUMPS, known_fault, loss_of_jumps, right_jumps, usable,
};
use super::generator::{generate, informative_count, scattered};
use super::{Answer, Board, SafeGrid, count};
use crate::inference::condition::{CountResult, special_board};
use crate::inference::jump_search::{from_counts, simplified};
use crate::inference::jumps::{JumpWording, WrongJumps};
use crate::inference::{Remark, joined};
use crate::model::random::{Rng, seeded};
use crate::model::{Diagnosis, Probe, Problem, Scope, Trial};
use crate::piece::Jump;
use crate::placement::Placement;

/// The most boards with a lone piece that a model is fitted to.
const LONE: usize = 100;
/// How many sparse boards it is fitted to.
const FITTED: u64 = 140;
/// How many fresh boards it must then predict.
const FRESH: u64 = 120;

/// Looks for one set of jumps that explains all of `trials`.
fn search(board: &Board, trials: &[GridTrial]) -> Option<Vec<Jump>> {
    /// The slower search among whole leapers is tried only on boards of up to this many squares.
    const LARGEST_FOR_LEAPERS: usize = 144;
    let right = right_jumps(board);
    let loss = |jumps: &[Jump], bound| loss_of_jumps(jumps, trials, bound);
    let reach = (board.width().max(board.height()) as i32 - 1).min(LONGEST);
    let found = if let Some(Answer::Attacks(_)) = trials[0].actual {
        let jumps = usable(board, trials.iter().flat_map(jumps_of_lone_piece));
        if loss(&jumps, 1) > 0 {
            return None;
        }
        simplified(jumps, &right, &loss)
    } else if right.len() > MOST_JUMPS {
        return None;
    } else if let Some(jumps) = from_counts(&right, reach, false, &loss) {
        jumps
    } else if board.piece().as_leaper().is_some() && board.placement.area() <= LARGEST_FOR_LEAPERS {
        from_counts(&right, reach, true, &loss)?
    } else {
        return None;
    };
    Some(usable(board, found))
}

/// The jumps that a solver shows directly, by giving the attacks of a board with one piece. Empty for any other trial.
fn jumps_of_lone_piece(trial: &GridTrial) -> Vec<Jump> {
    match (&trial.actual, trial.input.squares().next()) {
        (Some(Answer::Attacks(attacked)), Some(from)) if trial.input.placement.count() == 1 => attacked
            .iter()
            .map(|to| Jump::new(to.x as i32 - from.x as i32, to.y as i32 - from.y as i32))
            .collect(),
        _ => Vec::new(),
    }
}

/// Recognises a solver that fails only on one special kind of board, such as the empty one.
fn condition(trials: &[GridTrial]) -> Option<Remark> {
    let counted = |Trial { input, expected, actual }: &GridTrial| CountResult {
        pieces: input.placement.count(),
        area: input.placement.area() as u32,
        safe: count(input),
        said: actual.as_ref().map(|said| said.count().unwrap_or(0)),
        has_failed: actual.as_ref().is_none_or(|said| SafeGrid::correction(input, expected, said).is_some()),
    };
    special_board(&trials.iter().map(counted).collect::<Vec<CountResult>>())
}

pub(super) fn diagnose(prober: &dyn Probe<SafeGrid>, failing: &[Board]) -> Option<Diagnosis> {
    let first = failing.first()?;
    let size = first.placement.size();
    let blank = Placement::empty(size);
    let mut rng = seeded(0, 0);
    let ask = |boards: Vec<Board>| -> Vec<GridTrial> {
        let outcomes = prober.ask_in_time(&boards);
        let trial = |(input, outcome): (Board, Option<crate::model::Outcome<Answer>>)| {
            Some(Trial { actual: outcome?.answer().cloned(), expected: prober.expected(&input)?, input })
        };
        boards.into_iter().zip(outcomes).filter_map(trial).collect()
    };
    let lone =
        blank.all_squares().step_by(blank.area().div_ceil(LONE) | 1).map(|square| blank.flipped(square));
    let picks = informative_count(first.piece(), size).min(24);
    let sparse: Vec<Placement> = (0..FITTED)
        .map(|_| {
            let picks = picks / 2 + rng.below(4) as usize * picks.div_ceil(4);
            scattered(&mut rng, size, picks)
        })
        .collect();
    let mut trials = ask(lone.chain(sparse).map(|placement| first.with(placement)).collect());
    let fitted = trials.len();

    let variant = Scope::of_variant(first.piece().clone(), size);
    let alike =
        failing.iter().filter(|it| it.piece() == first.piece() && it.placement.size() == size).cloned();
    let fresh = (0..FRESH).map(|run| generate(&mut seeded(1, run), &variant));
    trials
        .extend(ask(alike.chain([blank, blank.inverted()].map(|it| first.with(it))).chain(fresh).collect()));
    if fitted < FITTED as usize || trials.len() < fitted + FRESH as usize / 2 {
        return Some(Diagnosis::cut_short());
    }
    Some(explain(first, &trials, fitted).unwrap_or_else(|| {
        let right = JumpModel::of(&right_jumps(first));
        Diagnosis::unexplained(trials.iter().filter(|it| right.miss(it) != 0).count(), trials.len())
    }))
}

/// Looks for a cause that explains all of `trials`. Only the first `fitted` of them are used to search for
/// wrong jumps, so that the rest can test the result.
fn explain(board: &Board, trials: &[GridTrial], fitted: usize) -> Option<Diagnosis> {
    let right = right_jumps(board);
    if let Some(remark) = condition(trials) {
        return Some(joined([remark]));
    }
    if JumpModel::of(&right).fits(trials) || trials.iter().any(|trial| trial.actual.is_none()) {
        return None;
    }
    let (remarks, jumps) = match known_fault(board, trials, fitted) {
        Some(Fault { remarks, other_piece: Some(jumps), .. }) => (remarks, jumps),
        Some(fault) => return Some(joined(fault.remarks)),
        None => {
            (Vec::new(), search(board, &trials[..fitted]).filter(|it| loss_of_jumps(it, trials, 1) == 0)?)
        }
    };
    let wrong = WrongJumps::between(&right, &jumps);
    // One or two wrong jumps are a simpler cause than a mirrored or different piece that has the same jumps.
    let mut diagnosis = if remarks.is_empty() || (wrong.count() <= 2 && right.len() > 2) {
        joined(wrong.remarks(JumpWording::Directions).into_iter().map(|(remark, _)| remark))
    } else {
        joined(remarks)
    };
    wrong.show_in(&mut diagnosis);
    Some(diagnosis)
}
