//! A search that marks squares by a key in which two of them can be the same.

use super::Remark;
use super::walker::{Fold, Guess, Walker};
use super::witness::{Sighting, Witness};
use crate::model::dice::{Dice, seeded};
use crate::piece::Jump;

/// Which of two squares gets a key first can depend on the order of the jumps. So many orders are tried.
const ORDERS: u64 = 10;

/// So many wrong answers must be foretold.
const FEWEST_FORETOLD: usize = 4;

/// The solver's own order may still differ from all those tried, on one sighting in so many.
const RARELY: usize = 100;

/// Whether keys that join x and y give the solver's answers, wherever the order of the jumps does not matter.
pub fn collide(witness: &Witness<'_>, sightings: &[Sighting]) -> bool {
    let Some(piece) = &witness.limits.piece else { return false };
    let fits = |(fold, fence, knows_target_before_bounds): (Fold, [Option<i64>; 2], bool)| {
        let joins_keys_from = Some(witness.limits.numbered_from.unwrap_or(0));
        let in_order = |order: u64| {
            let (mut jumps, mut dice): (Vec<Jump>, _) = (piece.jumps().to_vec(), seeded(7, order));
            jumps.sort_by_cached_key(|_| dice.bits());
            let walker = Walker {
                jumps: Some(jumps),
                joins_keys_from,
                fold,
                fence,
                knows_target_before_bounds,
                ..Walker::default()
            };
            walker
                .guesses(sightings)
                .map(|(sighting, guess)| (guess, walker.error(sighting, guess) == 0))
                .collect()
        };
        let guesses: Vec<Vec<(Guess, bool)>> = (0..ORDERS).map(in_order).collect();
        let is_foretold = |at: &usize| guesses.iter().any(|order| order[*at].1);
        let is_needed =
            |at: &usize| guesses.iter().all(|order| order[*at].0 != Guess::Moves(sightings[*at].right));
        let missed = (0..sightings.len()).filter(|at| !is_foretold(at)).count();
        let foretold = (0..sightings.len())
            .filter(|at| sightings[*at].right > 0 && is_needed(at) && is_foretold(at))
            .count();
        foretold >= FEWEST_FORETOLD.max(4 * missed) && missed * RARELY <= sightings.len()
    };
    let mut searches = vec![(Fold::Nothing, [None; 2])];
    if witness.limits.size_near([1; 2]).is_none() {
        searches.extend(
            [[None; 2], [Some(2), None], [Some(1), None], [Some(2); 2]].map(|fence| (Fold::Signs, fence)),
        );
    }
    searches.into_iter().any(|(fold, fence)| fits((fold, fence, false)) || fits((fold, fence, true)))
}

pub fn remark() -> Remark {
    Remark::new(
        "key-collision",
        "It takes some squares for others that it has visited, as when a key joins x and y with no separator: \
         (1,11) and (11,1) are then one.",
    )
}
