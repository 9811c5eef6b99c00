//! Random positions, positions made to order, and smaller ones. All are calm, and none needs a promotion.

use super::Position;
use super::input::{EMPTY, Letters};
use super::legality::{is_calm, is_legal};
use crate::model::random::{Rng, seeded};
use crate::model::shrink::fewer;
use crate::piece::{bits, knight_attacks};
use arbitrary::{Arbitrary, Unstructured};

/// The pieces that each side may have beside its king and the knight that moves.
const BAG: &[u8] = b"PPPPPPPPNBBRRQ";

/// A position that is being set up.
struct Setup {
    letters: Letters,
    square: u8,
    /// The pieces that the enemy has left, and then those of the knight's side.
    bags: [Vec<u8>; 2],
}

impl Setup {
    fn new(square: u8, is_white: bool) -> Self {
        let mut letters = [EMPTY; 64];
        letters[usize::from(square)] = if is_white { b'N' } else { b'n' };
        Self { letters, square, bags: [BAG.to_vec(), BAG.to_vec()] }
    }

    fn put(&mut self, at: usize, kind: u8, is_own: bool) {
        let is_white = is_own == (self.letters[usize::from(self.square)] == b'N');
        self.letters[at] = if is_white { kind } else { kind.to_ascii_lowercase() };
    }

    fn draw(&mut self, rng: &mut impl Rng, at: usize, is_own: bool) {
        let bag = &mut self.bags[usize::from(is_own)];
        if !bag.is_empty() {
            let kind = bag.swap_remove(rng.below(bag.len() as u64) as usize);
            self.put(at, kind, is_own);
        }
    }

    /// Puts both kings on free squares that are not `barred`, so that it is calm. False if there are none.
    fn crown(&mut self, rng: &mut impl Rng, barred: u64) -> bool {
        let free: Vec<usize> = bits(!barred & !self.position().occupied()).collect();
        let pairs = free.len() * free.len();
        // A prime step comes to every pair, and moves both kings each time.
        let (first, step) = (rng.below(pairs as u64) as usize, 1009);
        for pair in (0..pairs).map(|turn| (first + turn * step) % pairs) {
            let [own, other] = [free[pair / free.len()], free[pair % free.len()]];
            self.put(own, b'K', true);
            self.put(other, b'K', false);
            if is_calm(&self.position()) {
                return true;
            }
            (self.letters[own], self.letters[other]) = (EMPTY, EMPTY);
        }
        false
    }

    fn position(&self) -> Position {
        Position::of(self.letters, self.square)
    }
}

/// The squares that a knight on `square` passes over, on one way or another to its targets.
fn between(square: u8) -> u64 {
    bits(knight_attacks(1 << square)).fold(0, |all, to| all | on_the_way(square, to))
}

/// The four other squares of the rectangle that a jump spans.
pub(super) fn on_the_way(from: u8, to: usize) -> u64 {
    let is_within = |at: usize, axis: fn(usize) -> usize| {
        let ends = [axis(from.into()), axis(to)];
        (ends[0].min(ends[1])..=ends[0].max(ends[1])).contains(&axis(at))
    };
    let spanned = (0..64).filter(|&at| is_within(at, |it| it % 8) && is_within(at, |it| it / 8));
    spanned.map(|at| 1 << at).sum::<u64>() & !(1 << from | 1 << to)
}

/// A knight with pieces on the squares of `own` and `enemy`, and two kings out of its way. The `seed` chooses the
/// kinds and the kings' squares. `None` if no such position was found that is calm.
pub fn arranged(square: u8, is_white: bool, own: u64, enemy: u64, seed: u64) -> Option<Position> {
    const TRIES: u64 = 64;
    (0..TRIES).find_map(|run| {
        let (mut rng, mut setup) = (seeded(seed, run), Setup::new(square, is_white));
        bits(own | enemy).for_each(|at| setup.draw(&mut rng, at, own >> at & 1 == 1));
        let has_a_stray_pawn = bits(0xff00_0000_0000_00ff).any(|at| b"Pp".contains(&setup.letters[at]));
        let barred = knight_attacks(1 << square) | between(square);
        (!has_a_stray_pawn && setup.crown(&mut rng, barred)).then(|| setup.position())
    })
}

pub(super) fn generate(rng: &mut impl Rng) -> Position {
    let mut setup = Setup::new(rng.below(64) as u8, rng.one_in(2));
    setup.crown(rng, 0);
    let targets = knight_attacks(1 << setup.square);
    let places = [targets, targets | between(setup.square), u64::MAX].map(|it| bits(it).collect::<Vec<_>>());
    let most = rng.pick(&[4, 12, 40]);
    for _ in 0..=rng.below(most) {
        let choices = &places[rng.below(3) as usize];
        let (at, is_own) = (rng.pick(choices), rng.one_in(2));
        if setup.letters[at] == EMPTY {
            setup.draw(rng, at, is_own);
            if !is_calm(&setup.position()) {
                setup.letters[at] = EMPTY;
            }
        }
    }
    setup.position()
}

/// `position` with fewer pieces. It stays as calm or as legal as it is.
pub(super) fn smaller(position: &Position) -> Vec<Position> {
    let is_spare = |&at: &usize| !b"Kk".contains(&position.letters()[at]);
    let spare: Vec<usize> = bits(position.occupied() ^ 1 << position.square()).filter(is_spare).collect();
    let with_only = |kept: &Vec<usize>| {
        let mut letters = *position.letters();
        spare.iter().filter(|at| !kept.contains(at)).for_each(|&at| letters[at] = EMPTY);
        Position::of(letters, position.square())
    };
    let rule = [is_calm, is_legal].into_iter().find(|rule| rule(position));
    fewer(&spare).iter().map(with_only).filter(|it| rule.is_none_or(|rule| rule(it))).collect()
}

impl<'a> Arbitrary<'a> for Position {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(generate(bytes))
    }
}
