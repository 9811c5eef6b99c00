//! Finds the set of jumps that explains a solver's answers, whatever kind of answer they are.
//!
//! This is a local search. The caller gives a loss function, which is 0 for a set that explains every answer.
//! The search adds or removes single jumps and whole leapers for as long as that lowers the loss. A leaper is
//! a jump together with all its turns and reflections.

use super::jumps::leaper_of;
use crate::model::random::{Rng, seeded};
use crate::piece::Jump;

/// How many times [`descend_with_restarts`] starts again when it is stuck.
const RESTARTS: usize = 24;
/// The most changes that it makes after each start.
const MOST_LEAPERS: usize = 20;

/// Measures how badly a set of jumps explains the answers. The second argument is a bound: once the loss has
/// reached it, the exact value does not matter, and the function may stop counting.
pub type Loss<'a> = &'a dyn Fn(&[Jump], u64) -> u64;

/// A loss, and the set of jumps that has it.
pub type Scored = (u64, Vec<Jump>);

/// The ways in which one step of the search can change a set of jumps.
#[derive(Clone, Copy)]
pub enum Change {
    /// Adds or removes one leaper.
    Leaper,
    /// Does that for two leapers at once, which helps where neither change is a gain by itself.
    TwoLeapers,
    /// Adds or removes one jump.
    Single,
    /// Replaces one jump by another.
    Swap,
}

/// The changes that find a typo in a list of jumps.
pub const SINGLES_FIRST: &[Change] = &[Change::Single, Change::Swap];
/// The changes that find a loose test of distance, such as |dx|+|dy| = 3, which admits whole leapers.
pub const LEAPERS_FIRST: &[Change] = &[Change::Leaper, Change::TwoLeapers, Change::Single, Change::Swap];

/// Every jump of up to `reach` squares along each axis.
pub fn within(reach: i32) -> impl Iterator<Item = Jump> + Clone {
    let all = (-reach..=reach).flat_map(move |dx| (-reach..=reach).map(move |dy| Jump::new(dx, dy)));
    all.filter(|jump| jump.length() > 0)
}

/// Removes `changed` from `jumps` if all of them are there, and otherwise adds those that are missing.
pub fn switched(jumps: &[Jump], changed: &[Jump]) -> Vec<Jump> {
    let others = jumps.iter().filter(|jump| !changed.contains(jump));
    let is_on = changed.iter().all(|jump| jumps.contains(jump));
    others.chain(if is_on { &[] } else { changed }).copied().collect()
}

impl Change {
    /// Every set that this kind of change makes of `jumps`.
    fn applied_to(self, jumps: &[Jump], reach: i32) -> Vec<Vec<Jump>> {
        let leapers = || within(reach).filter(|it| (0..=it.dy).contains(&it.dx)).map(leaper_of);
        match self {
            Self::Leaper => leapers().map(|leaper| switched(jumps, &leaper)).collect(),
            Self::TwoLeapers => {
                let leapers: Vec<Vec<Jump>> = leapers().collect();
                let pairs = leapers
                    .iter()
                    .enumerate()
                    .flat_map(|(at, first)| leapers[..at].iter().map(move |it| (first, it)));
                pairs.map(|(first, second)| switched(&switched(jumps, first), second)).collect()
            }
            Self::Single => within(reach).map(|jump| switched(jumps, &[jump])).collect(),
            Self::Swap => {
                let absent = within(reach).filter(|new| !jumps.contains(new));
                let fewer = jumps.iter().map(|old| switched(jumps, &[*old]));
                fewer.flat_map(|fewer| absent.clone().map(move |new| switched(&fewer, &[new]))).collect()
            }
        }
    }
}

/// Replaces `best` by the first of `models` with the least loss, if that is lower. Returns whether it was.
fn improve<M>(best: &mut (u64, M), models: Vec<M>, mut loss: impl FnMut(&M, u64) -> u64) -> bool {
    let loss_before = best.0;
    for model in models {
        let its_loss = loss(&model, best.0);
        if its_loss < best.0 {
            *best = (its_loss, model);
        }
    }
    best.0 < loss_before
}

/// Improves `start` one change at a time, until no change helps or it has made `most` of them.
///
/// Each time, it takes the best change of the first kind in `changes` that lowers the loss at all.
pub fn descend(start: Vec<Jump>, changes: &[Change], reach: i32, most: usize, loss: Loss<'_>) -> Scored {
    let mut best = (loss(&start, u64::MAX), start);
    for _ in 0..most {
        let jumps = best.1.clone();
        let helps = |change: &Change| {
            best.0 > 0 && improve(&mut best, change.applied_to(&jumps, reach), |it, bound| loss(it, bound))
        };
        if !changes.iter().any(helps) {
            break;
        }
    }
    best
}

/// The same search for a model of any kind: it moves to the best of the `neighbours` for as long as that lowers the
/// `loss`, which is given a bound as a [`Loss`] is. Returns the last loss and model.
pub fn climb<M>(
    start: M,
    neighbours: impl Fn(&M) -> Vec<M>,
    mut loss: impl FnMut(&M, u64) -> u64,
) -> (u64, M) {
    let mut best = (loss(&start, u64::MAX), start);
    while best.0 > 0 {
        let models = neighbours(&best.1);
        if !improve(&mut best, models, &mut loss) {
            break;
        }
    }
    best
}

/// Descends by whole leapers. Each time that it is stuck, it switches three leapers at random and descends again.
fn descend_with_restarts(start: Vec<Jump>, reach: i32, loss: Loss<'_>) -> Scored {
    let changes = &[Change::Leaper, Change::TwoLeapers];
    let all: Vec<Jump> = within(reach).collect();
    let mut rng = seeded(0, 0);
    let mut best = descend(start, changes, reach, MOST_LEAPERS, loss);
    for _ in 0..RESTARTS {
        let (best_loss, best_jumps) = &best;
        if *best_loss == 0 {
            break;
        }
        let mut restart = best_jumps.clone();
        for _ in 0..3 {
            let among = if rng.one_in(2) && !restart.is_empty() { &restart } else { &all };
            restart = switched(&restart, &leaper_of(rng.pick(among)));
        }
        best = best.min(descend(restart, changes, reach, MOST_LEAPERS, loss));
    }
    best
}

/// Takes `jumps`, whose loss is 0, and undoes each difference from the `right` jumps that no answer depends
/// on. The diagnosis then blames no more jumps than it must.
pub fn simplified(mut jumps: Vec<Jump>, right: &[Jump], loss: Loss<'_>) -> Vec<Jump> {
    let differences: Vec<Jump> =
        jumps.iter().chain(right).copied().filter(|it| jumps.contains(it) != right.contains(it)).collect();
    for difference in differences {
        let undone = switched(&jumps, &[difference]);
        if loss(&undone, 1) == 0 {
            jumps = undone;
        }
    }
    jumps.sort_unstable();
    jumps
}

/// The loss of a model that predicts counts of safe squares. It is 0 only for a perfect fit.
///
/// Each of `misses` is the number of pieces on a board, and the model's error on that board. The loss is the sum of
/// the squared errors, less 15/16 of the part that boards with equally many pieces have in common. A change is then
/// judged by which boards it affects, even where a second fault moves all the counts the other way.
///
/// Once the loss is sure to reach `bound`, the result is a number from `bound` up to the loss.
pub fn count_loss(misses: impl Iterator<Item = (u32, i64)>, bound: u64) -> u64 {
    const GROUPS: usize = 65;
    const BOARDS_BETWEEN_CHECKS: usize = 16;
    let total = |squared_errors: i64, groups: &[(i64, i64)]| {
        let in_common =
            groups.iter().filter(|(_, boards)| *boards > 0).map(|(sum, boards)| 15 * sum * sum / boards);
        (16 * squared_errors - in_common.sum::<i64>()) as u64
    };
    let mut squared_errors: i64 = 0;
    // For each number of pieces, the sum of the errors and the number of boards.
    let mut groups: [(i64, i64); GROUPS] = [(0, 0); GROUPS];
    for (seen, (pieces, error)) in (1_usize..).zip(misses) {
        squared_errors += error * error;
        let (sum, boards) = &mut groups[pieces as usize % GROUPS];
        *sum += error;
        *boards += 1;
        if seen.is_multiple_of(BOARDS_BETWEEN_CHECKS) && 16 * squared_errors as u64 >= bound {
            // A further board never lowers the loss, except by the rounding of each group's part.
            let at_least = total(squared_errors, &groups).saturating_sub(GROUPS as u64);
            if at_least >= bound {
                return at_least;
            }
        }
    }
    total(squared_errors, &groups)
}

/// Finds the set of jumps nearest to `right` that explains a solver's counts. `loss` should be a [`count_loss`].
///
/// If the counts suggest that the set `is_symmetric`, a slower search among whole leapers comes first.
pub fn from_counts(right: &[Jump], reach: i32, is_symmetric: bool, loss: Loss<'_>) -> Option<Vec<Jump>> {
    /// No set that people write is more changes than this away from the right one.
    const MOST_CHANGES: usize = 40;
    if is_symmetric && let (0, found) = descend_with_restarts(right.to_vec(), reach, loss) {
        return Some(simplified(found, right, loss));
    }
    for changes in [SINGLES_FIRST, LEAPERS_FIRST] {
        if let (0, found) = descend(right.to_vec(), changes, reach, MOST_CHANGES, loss) {
            return Some(simplified(found, right, loss));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_cut_short_only_where_it_reaches_its_bound() {
        for run in 0..200 {
            let mut rng = seeded(0, run);
            let misses: Vec<(u32, i64)> =
                (0..50).map(|_| (rng.below(5) as u32, rng.between(-1, 3))).collect();
            let loss = |bound: u64| count_loss(misses.iter().copied(), bound);
            let whole = loss(u64::MAX);
            assert_eq!(loss(whole + 1), whole);
            assert!([1, whole / 2, whole].iter().all(|&bound| (bound..=whole).contains(&loss(bound))));
        }
    }
}
