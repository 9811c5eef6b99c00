//! How a solver of a variant in another process is called, and what in its answers shows that it read the
//! boards correctly. The conventions are those of `placement`.

use super::fault_models::{GridTrial, LONGEST, MOST_JUMPS, known_fault, loss_of_jumps, right_jumps, usable};
use super::generator::rim;
use super::{Answer, Board, SafeGrid};
use crate::inference::jump_search::{SINGLES_FIRST, descend};
use crate::inference::jumps::WrongJumps;
use crate::model::random::{Rng, seeded};
use crate::model::{Problem, Scope, Trial};
use crate::piece::{Jump, Piece, Square};
use crate::placement::conventions::{PlacementConvention, formats, rounds};
use crate::placement::likeness::{self, LEAST_CORRELATION};
use crate::placement::{Placement, PlacementProblem, RawAnswer, Size};
use crate::protocol::{Callee, ConventionOptions, Protocol};
use crate::text::Error;
use std::collections::{BTreeMap, HashSet};

/// The number of boards in one set of probes. All of them have equally many pieces.
const SET: usize = 12;

impl Protocol for SafeGrid {
    type Convention = PlacementConvention;

    fn formats() -> Vec<[&'static str; 3]> {
        formats()
    }

    fn conventions(
        options: &ConventionOptions,
        scope: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<PlacementConvention>>, Error> {
        let (piece, size) =
            scope.variant().ok_or_else(|| Error::new("name the variant with --piece, --size or both"))?;
        rounds(options, callee, &piece, size)
    }

    fn likeness(expected: &Answer, actual: &Answer) -> u32 {
        match (expected, actual) {
            // The board's area is not known here. The first probes leave most of it safe, so twice that is a bound.
            (Answer::Count(right), Answer::Count(said)) => likeness::of_counts(*right, *said, 2 * right + 9),
            // Any count would do for the name of one square.
            (Answer::Attacks(right), Answer::Attacks(said)) if said.len() > 1 => {
                let shared = said.iter().filter(|square| right.contains(square)).count();
                // A mirrored piece may share no square with the right one, but attacks as many.
                ((90 * shared / (right.len() + said.len() - shared)) as u32)
                    .max((said.len() == right.len()).into())
            }
            _ => 0,
        }
    }

    /// A solver that misreads a board still gives counts that fall as pieces are added, so only boards with
    /// equally many are compared.
    fn evidence(trials: &[Trial<Self>]) -> u32 {
        let is_exact = |it: &&Trial<Self>| {
            it.actual.as_ref().is_some_and(|said| Self::correction(&it.input, &it.expected, said).is_none())
        };
        let mut sets: BTreeMap<u32, Vec<(i128, Option<i128>)>> = BTreeMap::new();
        for trial in trials {
            let pair = (trial.expected.count().unwrap_or(0), trial.actual.as_ref().and_then(Answer::count));
            sets.entry(trial.input.placement.count()).or_default().push(pair);
        }
        let sets: Vec<Vec<(i128, Option<i128>)>> = sets.into_values().collect();
        let kinds = |set: &Vec<(i128, Option<i128>)>| {
            set.iter().filter_map(|pair| pair.1).collect::<HashSet<i128>>().len()
        };
        let has_attacks =
            trials.iter().any(|it| matches!(&it.actual, Some(Answer::Attacks(squares)) if squares.len() > 1));
        if !has_attacks && sets.iter().all(|set| kinds(set) < 3) {
            return 0;
        }
        let (exact, correlation) =
            (100 * trials.iter().filter(is_exact).count() / trials.len(), likeness::correlation(&sets));
        // Wrong jumps may explain the answers under several conventions. The one that needs the fewest scores
        // highest.
        let explained = has_plain_jumps(trials).map_or(0, |wrong| 2000 / (1 + wrong as u32) + 300);
        let is_shown = explained > 0 || exact >= 50 || correlation >= LEAST_CORRELATION;
        if is_shown { 1 + exact as u32 + (100.0 * correlation.max(0.0)) as u32 + explained } else { 0 }
    }
}

impl PlacementProblem for SafeGrid {
    const HAS_VARIANTS: bool = true;

    fn piece(board: &Board) -> Piece {
        board.piece.clone()
    }

    fn placement(board: &Board) -> Placement {
        board.placement
    }

    fn answer(said: RawAnswer) -> Option<Answer> {
        match said {
            RawAnswer::Count(count) => Some(Answer::Count(count)),
            RawAnswer::Attacks(attacked, past) => (past == 0).then(|| Answer::of_attacks(attacked)),
        }
    }

    /// Builds several sets of boards whose answers vary, and takes one from each set in turn, so that the
    /// first few probes are of every kind.
    fn probes(_: &Scope, piece: &Piece, size: Size, is_lone: bool) -> Vec<Board> {
        let (blank, jumps) = (Placement::empty(size), piece.jumps());
        let set = |(run, (picks, allowed)): (u64, (usize, Placement))| {
            let mut rng = seeded(0, run);
            let squares: Vec<Square> = allowed.squares().collect();
            let mut board = || Placement::of(size, (0..picks).map(|_| rng.pick(&squares)));
            let mut boards: Vec<Placement> = (0..300).map(|_| board()).collect();
            let most = boards.iter().map(Placement::count).max().unwrap_or(0);
            boards.retain(|board| board.count() == most);
            boards.sort_by_cached_key(|board| board.safe(jumps));
            boards.dedup();
            // From the middle of the range outwards.
            (0..SET)
                .map(|step| boards[(step * 5 + 6) % SET * (boards.len() - 1) / (SET - 1)])
                .collect::<Vec<Placement>>()
        };
        let (whole, few) = (blank.inverted(), (blank.area() / 8).clamp(1, 4));
        let kinds = if is_lone {
            vec![(1, whole)]
        } else {
            vec![(few, whole), (1, whole), (few, rim(size, 2)), (2 * few, whole)]
        };
        let sets: Vec<Vec<Placement>> = (0..).zip(kinds).map(set).collect();
        let mut boards: Vec<Placement> =
            (0..SET).flat_map(|at| sets.iter().map(move |set| set[at])).collect();
        if !is_lone {
            let middle = blank.flipped(Square::new(size[0] / 2, size[1] / 2));
            boards.splice(5..5, [blank, middle.guard(jumps)]);
        }
        boards.into_iter().map(|placement| Board { placement, piece: piece.clone() }).collect()
    }
}

/// How many mistakes separate the solver from a right one, if a fault of the whole piece or a few wrong short jumps
/// explain all of `trials`.
fn has_plain_jumps(trials: &[GridTrial]) -> Option<usize> {
    let board = &trials.first()?.input;
    let right = right_jumps(board);
    let answers_all = trials.iter().all(|trial| trial.actual.is_some());
    if !answers_all || loss_of_jumps(&right, trials, 1) == 0 || right.len() > MOST_JUMPS {
        return None;
    }
    // A mirrored piece more likely means that the board was sent the wrong way round. It counts for more than any
    // typo, so that the convention which undoes the mirror wins. A pawn is the exception: its origin is never
    // taken from its answers, and to attack backwards is its commonest fault.
    if let Some(fault) = known_fault(board, trials, trials.len()) {
        return Some(if fault.other_piece.is_some() && !board.piece().is_pawn() {
            8
        } else {
            fault.mistakes
        });
    }
    let reach = (board.piece().longest() as i32 + 1).min(LONGEST);
    let loss = |jumps: &[Jump], bound| loss_of_jumps(jumps, trials, bound);
    let (loss, found) = descend(right.clone(), SINGLES_FIRST, reach, 6, &loss);
    (loss == 0).then(|| WrongJumps::between(&right, &usable(board, found)).count())
}
