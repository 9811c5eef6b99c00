//! Finds the jumps that a variant's solver really makes, and says how they are wrong.

use super::generator::{generate, scattered, telling};
use super::{Answer, Board, SafeGrid};
use crate::cover::Placement;
use crate::cover::formats::{ORIGINS, Origin};
use crate::learn::condition::{is_exactly_when, symptom};
use crate::learn::jump_search::{SINGLES_FIRST, descend, from_counts, misfit, plainest};
use crate::learn::jumps::{Speech, WrongJumps, leaper_of};
use crate::learn::{Remark, joined};
use crate::model::dice::{Dice, seeded};
use crate::model::{Diagnosis, Probe, Problem, Scope, Trial};
use crate::piece::Jump;

/// The longest jump that is searched for, and the most jumps of a piece for which that is done.
const LONGEST: i32 = 9;
const MOST_JUMPS: usize = 64;

/// A solver for another leaper is known as such up to this length.
const LONGEST_OTHER_LEAP: i32 = 4;

/// The boards that a model is fitted to, and those that it must then foretell.
const LONE: usize = 100;
const FITTED: u64 = 140;
const FRESH: u64 = 120;

type Tried = Trial<SafeGrid>;

/// A solver as one set of jumps for every square.
#[derive(Clone)]
struct Model {
    jumps: Vec<Jump>,
    covers_own_square: bool,
    offset: i128,
}

impl Model {
    fn of(jumps: &[Jump]) -> Self {
        Self { jumps: jumps.to_vec(), covers_own_square: true, offset: 0 }
    }

    fn miss(&self, jumps: &[Jump], trial: &Tried) -> i64 {
        let board = &trial.input.placement;
        let attacked = board.attacks(jumps);
        match &trial.actual {
            Some(Answer::Count(said)) => {
                let covered = if self.covers_own_square { attacked.or(board) } else { attacked };
                let safe = board.area() as i128 - i128::from(covered.count()) + self.offset;
                safe.saturating_sub(*said).clamp(-1024, 1024) as i64
            }
            Some(Answer::Attacks(said)) => {
                attacked.with(&Placement::of(board.size(), said.iter().copied()), |a, b| a ^ b).count().into()
            }
            None => 1024,
        }
    }

    fn loss(&self, jumps: &[Jump], trials: &[Tried]) -> u64 {
        misfit(trials.iter().map(|trial| (trial.input.placement.count(), self.miss(jumps, trial))))
    }

    fn fits(&self, trials: &[Tried]) -> bool {
        trials.iter().all(|trial| self.miss(&self.jumps, trial) == 0)
    }
}

/// The jumps of the piece that can be made on its board.
fn usable(board: &Board, jumps: impl IntoIterator<Item = Jump>) -> Vec<Jump> {
    let fits = |it: &Jump| {
        it.length() > 0
            && (it.dx.unsigned_abs() as usize) < board.width()
            && (it.dy.unsigned_abs() as usize) < board.height()
    };
    let mut jumps: Vec<Jump> = jumps.into_iter().filter(fits).collect();
    jumps.sort_unstable();
    jumps.dedup();
    jumps
}

fn right_jumps(board: &Board) -> Vec<Jump> {
    usable(board, board.piece().jumps().iter().copied())
}

/// The faults that change every jump alike. A jump that wraps round the board is one more long jump.
fn whole_faults(board: &Board) -> Vec<(Remark, Model, bool)> {
    let (right, [width, height]) = (right_jumps(board), board.placement.size().map(|side| side as i32));
    let changed = |change: &dyn Fn(Jump) -> Vec<Jump>| {
        Model::of(&usable(board, board.piece().jumps().iter().flat_map(|&jump| change(jump))))
    };
    let mut faults: Vec<(Remark, Model, bool)> = Vec::new();
    let mut add = |fault: &'static str, sentence: &str, model: Model, lists_jumps: bool| {
        faults.push((Remark::new(fault, sentence), model, lists_jumps))
    };
    add(
        "occupied-safe",
        "A square that holds a piece is counted as safe, unless another attacks it.",
        Model { covers_own_square: false, ..Model::of(&right) },
        false,
    );
    for (offset, way) in [(1, "high"), (-1, "low")] {
        add("offset", &format!("Every answer is 1 too {way}."), Model { offset, ..Model::of(&right) }, false);
    }
    for (_, origin) in ORIGINS.into_iter().skip(1) {
        let (fault, how) = if origin == Origin::A8 {
            ("upside-down", "top to bottom")
        } else {
            ("mirrored", "left to right, or both ways")
        };
        add(
            fault,
            &format!("Its jumps are the piece's, mirrored {how}."),
            changed(&|jump| vec![origin.turn(jump)]),
            true,
        );
    }
    for origin in ORIGINS.map(|(_, origin)| origin) {
        add(
            "swapped-axes",
            "Its jumps are the piece's with x and y swapped.",
            changed(&|it| vec![origin.turn(Jump::new(it.dy, it.dx))]),
            true,
        );
    }
    for (next, stride) in [(1, width), (-1, width), (1, width + 1), (-1, width + 1)] {
        let run_on =
            |it: Jump| vec![it, Jump::new(it.dx - it.dx.signum() * stride, it.dy + next * it.dx.signum())];
        add(
            "file-wrap",
            "Attacks wrap round the side of the board, as with a flat index.",
            changed(&run_on),
            false,
        );
    }
    let wrapped = |it: Jump, ways: [&[i32]; 2]| {
        let along = |step: i32, side: i32, ways: &[i32]| {
            [step, step - if ways.contains(&step.signum()) { step.signum() * side } else { 0 }]
        };
        along(it.dx, width, ways[0])
            .into_iter()
            .flat_map(|dx| along(it.dy, height, ways[1]).map(|dy| Jump::new(dx, dy)))
            .collect()
    };
    add(
        "torus",
        "Attacks off each edge come back on the far side, as with an index modulo the size.",
        changed(&|it| wrapped(it, [&[-1, 1]; 2])),
        false,
    );
    for ways in [
        [&[-1][..], &[1]],
        [&[-1], &[-1]],
        [&[1], &[1]],
        [&[1], &[-1]],
        [&[-1], &[]],
        [&[], &[1]],
        [&[], &[-1]],
    ] {
        add(
            "negative-index",
            "Attacks off some edges come back on the far side, as with a negative index in Python.",
            changed(&|it| wrapped(it, ways)),
            false,
        );
    }
    for (a, b) in (1..=LONGEST_OTHER_LEAP).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        let remark = Remark {
            faults: vec!["missing-jump", "extra-jump"],
            sentence: format!("It moves as a ({a},{b}) leaper."),
        };
        let jumps = usable(board, leaper_of(Jump::new(a, b)));
        let is_other =
            !jumps.is_empty() && !right.is_empty() && jumps.iter().all(|jump| !right.contains(jump));
        faults.extend(is_other.then(|| (remark, Model::of(&jumps), true)));
    }
    faults
}

/// How many slips a solver is from the piece, if a fault of the whole or a few short jumps give all of `trials`.
pub(super) fn has_plain_jumps(trials: &[Tried]) -> Option<usize> {
    let board = &trials.first()?.input;
    let (right, is_whole) =
        (Model::of(&right_jumps(board)), trials.iter().all(|trial| trial.actual.is_some()));
    if !is_whole || right.fits(trials) || right.jumps.len() > MOST_JUMPS {
        return None;
    }
    // A mirror is for detection to undo, and so counts for more than any typo.
    if let Some((_, _, is_mirror)) = whole_faults(board).into_iter().find(|(_, model, _)| model.fits(trials))
    {
        return Some(if is_mirror { 8 } else { 1 });
    }
    let reach = (board.piece().longest() as i32 + 1).min(LONGEST);
    let (loss, found) =
        descend(right.jumps.clone(), SINGLES_FIRST, reach, 6, &|jumps, _| right.loss(jumps, trials));
    (loss == 0).then(|| WrongJumps::between(&right.jumps, &usable(board, found)).count())
}

fn search(board: &Board, trials: &[Tried]) -> Option<Model> {
    let right = Model::of(&right_jumps(board));
    let loss = |jumps: &[Jump], _| right.loss(jumps, trials);
    let reach = (board.width().max(board.height()) as i32 - 1).min(LONGEST);
    let found = match trials[0].actual {
        // A lone piece's attacks are its jumps.
        Some(Answer::Attacks(_)) => {
            let offsets = |trial: &Tried| match (&trial.actual, trial.input.squares().next()) {
                (Some(Answer::Attacks(said)), Some(from)) if trial.input.placement.count() == 1 => said
                    .iter()
                    .map(|to| Jump::new(to.x as i32 - from.x as i32, to.y as i32 - from.y as i32))
                    .collect(),
                _ => Vec::new(),
            };
            Some(usable(board, trials.iter().flat_map(offsets)))
                .filter(|it| loss(it, 1) == 0)
                .map(|it| plainest(it, &right.jumps, &loss))
        }
        _ if right.jumps.len() > MOST_JUMPS => None,
        _ => from_counts(&right.jumps, reach, false, &loss).or_else(|| {
            let is_worth_it = board.piece().as_leaper().is_some() && board.placement.area() <= 144;
            is_worth_it.then(|| from_counts(&right.jumps, reach, true, &loss)).flatten()
        }),
    };
    Some(Model::of(&usable(board, found?)))
}

fn condition(trials: &[Tried]) -> Option<Remark> {
    let has_failed = |it: &&Tried| {
        it.actual.as_ref().is_none_or(|said| SafeGrid::correction(&it.input, &it.expected, said).is_some())
    };
    type Condition = (&'static str, &'static str, fn(&Tried) -> bool);
    let conditions: [Condition; 2] = [
        ("empty-board", "the board is empty", |it| it.input.placement.count() == 0),
        ("zero-answer", "no square is safe", |it| it.expected == Answer::Count(0)),
    ];
    let (fault, words, _) = conditions
        .into_iter()
        .find(|(.., holds)| is_exactly_when(trials.iter().map(|it| (holds(it), has_failed(&it))), 1))?;
    let said = |trial: &Tried| {
        trial.actual.as_ref().map(|it| if let Answer::Count(count) = it { *count } else { 0 })
    };
    Some(Remark::new(
        fault,
        format!("Exactly when {words}, {}.", symptom(trials.iter().filter(has_failed).map(said))),
    ))
}

pub(super) fn diagnose(prober: &dyn Probe<SafeGrid>, failing: &[Board]) -> Option<Diagnosis> {
    let first = failing.first()?;
    let (size, blank, mut dice) =
        (first.placement.size(), Placement::empty(first.placement.size()), seeded(0, 0));
    let ask = |boards: Vec<Board>| -> Vec<Tried> {
        let outcomes = prober.ask_in_time(&boards);
        let trial = |(input, outcome): (Board, Option<crate::model::Outcome<Answer>>)| {
            Some(Trial { actual: outcome?.answer().cloned(), expected: prober.expected(&input)?, input })
        };
        boards.into_iter().zip(outcomes).filter_map(trial).collect()
    };
    let lone =
        blank.all_squares().step_by(blank.area().div_ceil(LONE) | 1).map(|square| blank.flipped(square));
    let throws = telling(first.piece(), size).min(24);
    let sparse: Vec<Placement> = (0..FITTED)
        .map(|_| {
            let throws = throws / 2 + dice.below(4) as usize * throws.div_ceil(4);
            scattered(&mut dice, size, throws)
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
        return Some(Diagnosis::observed(
            "The diagnosis was cut short: the solver is too slow to answer its probes.",
        ));
    }
    Some(explain(first, &trials, fitted).unwrap_or_else(|| {
        let right = Model::of(&right_jumps(first));
        Diagnosis::unexplained(
            trials.iter().filter(|it| right.miss(&right.jumps, it) != 0).count(),
            trials.len(),
        )
    }))
}

/// A cause that gives all of `trials`, though it was fitted only to the first so many.
fn explain(board: &Board, trials: &[Tried], fitted: usize) -> Option<Diagnosis> {
    let right = right_jumps(board);
    if let Some(remark) = condition(trials) {
        return Some(joined([remark]));
    }
    if Model::of(&right).fits(trials) || trials.iter().any(|trial| trial.actual.is_none()) {
        return None;
    }
    let (remark, model, lists_jumps) =
        match whole_faults(board).into_iter().find(|(_, model, _)| model.fits(trials)) {
            Some((remark, model, lists_jumps)) => (Some(remark), model, lists_jumps),
            None => (None, search(board, &trials[..fitted]).filter(|model| model.fits(trials))?, true),
        };
    let wrong = WrongJumps::between(&right, &model.jumps);
    // One or two jumps are a simpler cause than a turn of the whole piece that comes to the same.
    let remark = remark.filter(|_| !lists_jumps || wrong.count() > 2 || right.len() <= 2);
    let by_jumps = || wrong.remarks(Speech::Directions).into_iter().map(|(remark, _)| remark).collect();
    let mut diagnosis = joined(remark.map_or_else(by_jumps, |remark| vec![remark]));
    if lists_jumps {
        wrong.show_in(&mut diagnosis);
    }
    Some(diagnosis)
}
