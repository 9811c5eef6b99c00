//! The simplest walkers that give a solver's answers.

use super::jump_search::{LEAPERS_FIRST, SINGLES_FIRST, descend, plainest, switched, within};
use super::jumps::{WrongJumps, is_typo};
use super::walker::{Fold, Pruning, Walker};
use super::witness::{NEAR, Sighting, magnitude};
use crate::model::{Ground, Limits};
use crate::piece::{Jump, Piece, Point};
use std::collections::HashMap;

/// A longer jump is found only where the solver puts a target at distance 1.
const REACH: i32 = 3;

/// Each costs some hundreds of searches of every probe.
const MOST_CHANGES: usize = 3;

/// A piece with more jumps, or longer ones, costs too much to search round.
const MOST_JUMPS: usize = 24;
const LONGEST_JUMP: u32 = 8;

impl Walker {
    /// How many slips it takes to write it.
    fn slips(&self, piece: Option<&Piece>) -> usize {
        let [left, right, bottom, top] = self.margins;
        let margins = self.margins.iter().filter(|margin| **margin != 0).count();
        let jumps = self.wrong_jumps(piece).map_or(0, |wrong| wrong.count());
        // These margins do a knight no harm by themselves, and serve a search that has other faults.
        let fences = self.fence.iter().flatten().filter(|&&margin| margin == 0 || jumps == 0).count();
        let flags = [self.pruning.is_some(), self.offset != 0, self.ignores_blockers, self.swaps_sides];
        let bounds = if (left, right) == (bottom, top) { margins.min(1) } else { margins };
        bounds + jumps + fences + flags.into_iter().filter(|flag| *flag).count()
    }

    pub fn wrong_jumps(&self, piece: Option<&Piece>) -> Option<WrongJumps> {
        Some(WrongJumps::between(piece?.jumps(), self.jumps.as_ref()?))
    }

    fn with_jumps(&self, jumps: &[Jump]) -> Self {
        Self { jumps: Some(jumps.to_vec()), ..self.clone() }
    }

    /// Whether a jump that it lacks could have been mistyped as one that changes no answer.
    pub fn may_hide_a_typo(&self, wrong: &WrongJumps, sightings: &[Sighting]) -> bool {
        let jumps = self.jumps.as_deref().unwrap_or_default();
        let typos = within(REACH).filter(|typed| {
            !jumps.contains(typed) && wrong.missing.iter().any(|&meant| is_typo(meant, *typed))
        });
        wrong.extra.len() < wrong.missing.len() && { typos }
            .any(|typed| self.with_jumps(&switched(jumps, &[typed])).fits(sightings))
    }
}

fn all_margins() -> impl Iterator<Item = [i64; 4]> {
    (0..256).map(|code: i64| [0, 2, 4, 6].map(|shift| [0, -1, 1, 2][(code >> shift & 3) as usize]))
}

/// Those with the right jumps.
fn with_other_faults(limits: &Limits) -> Vec<Walker> {
    let right = Walker::default;
    let mut walkers = vec![right(), Walker { offset: 1, ..right() }, Walker { offset: -1, ..right() }];
    if let Ground::Boards { is_oblong, .. } = limits.ground {
        walkers.extend(limits.has_blockers.then(|| Walker { ignores_blockers: true, ..right() }));
        walkers.extend(is_oblong.then(|| Walker { swaps_sides: true, ..right() }));
        for (starts_at_target, knows_target_before_bounds) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            walkers.extend(all_margins().skip(1).map(|margins| Walker {
                margins,
                starts_at_target,
                knows_target_before_bounds,
                ..right()
            }));
        }
        return walkers;
    }
    let away = [1, 2]
        .into_iter()
        .flat_map(|power| [false, true].map(|is_strict| Pruning::Away { power, is_strict }));
    let prunings =
        [Pruning::Wedge(0), Pruning::Wedge(1), Pruning::Backwards].into_iter().chain(away).map(Some);
    let margins = [None, Some(0), Some(1)];
    for pruning in [None].into_iter().chain(prunings) {
        for fence in margins.into_iter().flat_map(|low| margins.map(|high| [low, high])) {
            let folds = [Fold::Nothing, Fold::Signs, Fold::SignsAndOrder];
            walkers.extend(folds.map(|fold| Walker { fence, pruning, fold, ..right() }));
        }
    }
    walkers
}

/// The piece's jumps, put right wherever the solver was asked about a target just one jump away.
fn seen_directly(piece: &Piece, sightings: &[Sighting]) -> Vec<Jump> {
    let mut is_made: HashMap<Jump, bool> = HashMap::new();
    for sighting in sightings.iter().filter(|it| it.right != 0) {
        let [dx, dy] = sighting.trip.offset().map(|side| side as i32);
        *is_made.entry(Jump::new(dx, dy)).or_default() |= sighting.said == Some(1);
    }
    let unasked = piece.jumps().iter().filter(|jump| !is_made.contains_key(jump));
    let mut jumps: Vec<Jump> =
        is_made.iter().filter(|it| *it.1).map(|it| it.0).chain(unasked).copied().collect();
    jumps.sort_unstable();
    jumps
}

/// `base` with jumps that make it fit, and every other set that is as near to the piece's. Where it `shows_all`, the
/// solver was asked about every jump by itself.
fn with_wrong_jumps(base: &Walker, piece: &Piece, sightings: &[Sighting], shows_all: bool) -> Vec<Walker> {
    let loss = |jumps: &[Jump], bound: u64| base.with_jumps(jumps).loss(sightings, bound);
    let direct = Some(seen_directly(piece, sightings))
        .filter(|jumps| jumps.len() <= 4 * MOST_JUMPS && base.fold == Fold::Nothing);
    let blind = [SINGLES_FIRST, LEAPERS_FIRST].map(|steps| (piece.jumps().to_vec(), steps));
    let starts = direct
        .map(|jumps| (jumps, SINGLES_FIRST))
        .into_iter()
        .chain(blind.into_iter().filter(|_| !shows_all));
    let most = if shows_all { 1 } else { MOST_CHANGES };
    let Some((_, found)) =
        starts.map(|(start, steps)| descend(start, steps, REACH, most, &loss)).find(|fit| fit.0 == 0)
    else {
        return Vec::new();
    };
    let found = plainest(found, piece.jumps(), &loss);
    let wrong = WrongJumps::between(piece.jumps(), &found);
    let mut sets = vec![found.clone()];
    for undone in wrong.missing.iter().chain(&wrong.extra).take(4) {
        let others = within(REACH)
            .filter(|other| other != undone)
            .map(|other| switched(&switched(&found, &[*undone]), &[other]));
        sets.extend(others.filter(|jumps| loss(jumps, 1) == 0));
    }
    sets.iter().map(|jumps| base.with_jumps(jumps)).collect()
}

/// The bounds to try wrong jumps within, the likeliest first.
fn bases(limits: &Limits, piece: &Piece, sightings: &[Sighting]) -> Vec<Walker> {
    let right = Walker::default();
    if let Ground::Plane(_) = limits.ground {
        let said: HashMap<Point, Option<i128>> =
            sightings.iter().map(|it| (it.trip.target, it.said)).collect();
        let drops_signs =
            said.iter().all(|(target, answer)| said.get(&target.map(i64::abs)).is_none_or(|it| it == answer));
        let folded = |fold: Fold, fence: [Option<i64>; 2]| Walker { fold, fence, ..Walker::default() };
        let fences = [[None; 2], [Some(2), None], [Some(1), None], [Some(2); 2]];
        let folded = fences
            .map(|fence| folded(Fold::Signs, fence))
            .into_iter()
            .chain([folded(Fold::SignsAndOrder, [None; 2])]);
        return [right].into_iter().chain(folded.filter(|_| drops_signs)).collect();
    }
    let jumps = Some(seen_directly(piece, sightings));
    let (mut least, mut best): (u64, Vec<Walker>) = (u64::MAX, Vec::new());
    for margins in all_margins() {
        let loss = Walker { margins, jumps: jumps.clone(), ..Walker::default() }
            .loss(sightings, least.saturating_add(1));
        best.truncate(if loss < least { 0 } else { best.len() });
        least = least.min(loss);
        best.extend(
            (loss == least && (loss == 0 || best.is_empty()))
                .then(|| Walker { margins, ..Walker::default() }),
        );
    }
    if least > 0 && !best.contains(&right) {
        best.push(right);
    }
    best
}

/// Every walker that fits `sightings` with the fewest slips.
pub fn simplest(limits: &Limits, sightings: &[Sighting]) -> Vec<Walker> {
    let mut walkers = with_other_faults(limits);
    walkers.retain(|walker| walker.fits(sightings));
    let piece = limits.piece.as_ref();
    let fewest = |walkers: &[Walker]| walkers.iter().map(|walker| walker.slips(piece)).min();
    let is_searched = |piece: &&Piece| piece.jumps().len() <= MOST_JUMPS && piece.longest() <= LONGEST_JUMP;
    if let Some(piece) = piece.filter(is_searched).filter(|_| fewest(&walkers) != Some(0)) {
        // The further sightings would only slow the search. They are for the test at its end.
        let is_near = |it: &&Sighting| magnitude(&it.trip) <= NEAR + 3;
        let near: Vec<Sighting> = sightings.iter().filter(is_near).cloned().collect();
        for base in bases(limits, piece, &near) {
            let is_folded = base.fold != Fold::Nothing;
            let upper =
                |it: &&Sighting| !is_folded || it.trip.target.iter().all(|side| (0..NEAR).contains(side));
            let near: Vec<Sighting> = near.iter().filter(upper).cloned().collect();
            let found = with_wrong_jumps(&base, piece, &near, !is_folded && limits.ends == [None; 2]);
            walkers.extend(found.into_iter().filter(|walker| walker.fits(sightings)));
        }
    }
    let least = fewest(&walkers);
    walkers.retain(|walker| Some(walker.slips(piece)) == least);
    let least = walkers.iter().map(|walker| walker.excuses(sightings)).min();
    walkers.retain(|walker| Some(walker.excuses(sightings)) == least);
    walkers
}
