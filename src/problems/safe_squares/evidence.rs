//! Decides whether a solver's answers show that it reads boards in the convention in which they were sent.
//! The probes for that are here too.
//!
//! Only then may a solver with wrong answers be called wrong, and not just misunderstood. Even a solver that
//! misreads its boards gives lower counts for more knights, so only boards with equally many knights are
//! compared.

use crate::inference::jump_search::{SINGLES_FIRST, descend};
use crate::model::random::{Rng, seeded};
use crate::model::{Problem, Trial};
use crate::piece::{Jump, Piece};
use crate::placement::likeness::{self, LEAST_CORRELATION};
use crate::problems::safe_squares::fault_models::jump_sets::count_loss_of;
use crate::problems::safe_squares::fault_models::misreadings::{self, MISREADINGS};
use crate::problems::safe_squares::fault_models::table_model::{AnswerForm, BoardAnswer};
use crate::problems::safe_squares::faults::{CHALLENGE, WRONG_SOLVERS};
use crate::problems::safe_squares::{Answer, Board, SafeSquares, attacks, count};
use std::collections::HashSet;
use std::sync::LazyLock;

/// The probes that are asked first.
///
/// Every convention is screened with the first. It has a knight on the top rank, which makes its bitboard too
/// large a number for a solver to loop up to. The second is the challenge's own example, and the third is a
/// lone knight. The rest try the edges, the empty board, and whether each square is read in its place.
const FIRST_PROBES: [&str; 9] = [
    "g8 a5 d4 h2",
    "c6 g2 a1",
    "c6",
    "e6 d4",
    "-",
    "a8 h8 h1 d5",
    "a1 b3 c1 h6 e8 f5 d7",
    "NNNNNNNN/NNN1N1NN/NN1NNN1N/NNNN1NNN/NN1NNN1N/NNN1N1NN/NNNNNNNN/NNNNNNNN",
    "c1 e2",
];

/// The probes include sets of boards that are compared with each other. Every board of a set has this many
/// knights.
const KNIGHTS: u32 = 4;

/// The number of boards in a set. Their answers differ from each other.
const SET: usize = 6;

/// For each set, the squares where its knights may stand and those where they must. Most bugs are at the
/// edges, and some are hidden by knights on the first and last squares.
const PLACES: [(u64, u64); 4] =
    [(0x0000_3c3c_3c3c_0000, 0), (u64::MAX, 1 | 1 << 63), (u64::MAX, 0), (0xffff_c3c3_c3c3_ffff, 0)];

/// This many boards of the sets are also asked in their mirror images.
const MIRRORED: usize = 6;

/// Lone knights on b3 and d6, which are mirrored too. They still get different answers from a solver with so
/// many extra jumps that four knights cover everything.
const LONE: [u64; 2] = [1 << 17, 1 << 43];

const MIRRORS: [fn(u64) -> u64; 2] = [u64::swap_bytes, |board| board.reverse_bits().swap_bytes()];

/// The squares that are left safe on otherwise full boards. They lie in each half of the board, far enough
/// from the edges that no wrapping jump reaches them.
const GUARDED: [u32; 4] = [18, 28, 35, 45];

/// The boards of all the sets, one set after another.
static SETS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let set = |(run, (allowed, required)): (u64, (u64, u64))| {
        let mut rng = seeded(0, run);
        let mut boards: Vec<u64> = (0..400)
            .map(|_| required | allowed & rng.bits() & rng.bits() & rng.bits() & rng.bits())
            .collect();
        boards.retain(|board| board.count_ones() == KNIGHTS);
        boards.sort_by_cached_key(|&board| count(board));
        boards.dedup_by_key(|board| count(*board));
        (0..SET).map(move |step| boards[step * (boards.len() - 1) / (SET - 1)])
    };
    (0..).zip(PLACES).flat_map(set).collect()
});

/// The boards whose mirror images are asked too.
fn originals() -> impl Iterator<Item = u64> {
    SETS[2 * SET..].iter().copied().step_by(2 * SET / MIRRORED).chain(LONE)
}

/// Knights everywhere but on `square` and its attackers.
fn guard(square: u32) -> u64 {
    !(1 << square | attacks(1 << square))
}

/// The probes for a solver of whole boards.
pub fn boards() -> Vec<Board> {
    let first = FIRST_PROBES.iter().map(|text| text.parse().expect("the probes are boards"));
    let images = originals().flat_map(|board| MIRRORS.map(|mirror| mirror(board)));
    // More of the challenge's, for a solver that knows only those.
    let known = ["d7 f8", "0xffffffffffffffff"].map(|text| text.parse().expect("the probes are boards"));
    first
        .chain(SETS.iter().copied().chain(LONE).chain(images).chain(GUARDED.map(guard)).map(Board))
        .chain(known)
        .chain(crowded_boards())
        .collect()
}

/// Boards with from about 8 to about 48 knights. A convention can suit a solver on sparse boards only, as a
/// list does one that needs a set.
fn crowded_boards() -> [Board; 4] {
    let mut rng = seeded(1, 0);
    let [a, b, c] = [(); 3].map(|()| rng.bits());
    [a & b & c, a & b, c, a | b].map(Board)
}

/// The probes for a function of one square or two: the middle, the corners, and each edge.
pub fn lone_knights() -> Vec<Board> {
    [28, 42, 0, 63, 7, 56, 33, 14, 59, 19, 37, 10].map(|square| Board(1 << square)).to_vec()
}

/// How close a wrong answer is to the right one, as `Protocol::likeness` defines it.
pub fn likeness(expected: &Answer, actual: &Answer) -> u32 {
    match (*expected, *actual) {
        // What a solver says when it sees nothing but knights.
        (_, Answer::Mask(said)) if said as u64 == u64::MAX => 0,
        // Any count would do for the name of one square.
        (_, Answer::Mask(said)) if said.is_power_of_two() => 0,
        (Answer::Mask(right), Answer::Mask(said)) => {
            90 * (right & said).count_ones() / (right | said).count_ones().max(1)
        }
        (Answer::Count(right), Answer::Count(said)) => likeness::of_counts(right, said, 64),
        _ => 0,
    }
}

/// How strongly `trials` show that the solver reads its boards as they were sent. It is 0 if that is in
/// doubt.
pub fn strength(trials: &[Trial<SafeSquares>]) -> u32 {
    let mut masks: Vec<(u64, u64)> = Vec::new();
    for trial in trials {
        if let Some(Answer::Mask(mask)) = trial.actual {
            masks.push((trial.input.0, mask as u64));
        }
    }
    let said = |board: u64| trials.iter().find(|trial| trial.input.0 == board)?.actual?.count();
    let is_exact = |trial: &&Trial<SafeSquares>| {
        trial
            .actual
            .is_some_and(|actual| SafeSquares::correction(&trial.input, &trial.expected, &actual).is_none())
    };
    // Exact answers, correlation with the right ones and symmetry each give up to 100 points.
    let exact = (100 * trials.iter().filter(is_exact).count() / trials.len()) as u32;
    let counts: Option<Vec<(u64, i128)>> =
        trials.iter().map(|it| Some((it.input.0, said(it.input.0)?))).collect();
    // A simple fault that explains every answer is stronger evidence than all three together.
    let is_explained = varies(&said) && counts.as_deref().is_some_and(has_a_plain_fault);
    if masks.is_empty() && (is_explained || counts_show_it(&said)) {
        let likeness = exact + (100.0 * correlation(&said).abs()) as u32 + 50 * mirrors_survived(&said);
        1 + likeness + 300 * u32::from(is_explained)
    } else if masks_show_it(&masks) {
        let nearness = |&(board, said): &(u64, u64)| {
            likeness(&Answer::Mask(attacks(board).into()), &Answer::Mask(said.into()))
        };
        1 + exact + masks.iter().map(nearness).sum::<u32>() / trials.len() as u32
    } else {
        0
    }
}

/// Whether some of these counts are wrong, and all of them are exactly what one simple fault would give.
fn has_a_plain_fault(samples: &[BoardAnswer]) -> bool {
    if samples.iter().all(|&(board, said)| said == i128::from(count(board))) {
        return false;
    }
    let is_misread = !misreadings::matching(&MISREADINGS, AnswerForm::Count, samples).is_empty();
    is_misread || fits_short_jumps(samples)
}

/// Whether some set of short jumps gives the counts of a few dozen `samples`.
fn fits_short_jumps(samples: &[BoardAnswer]) -> bool {
    const LONGEST_JUMP: i32 = 3;
    const MOST_CHANGES: usize = 12;
    let loss = count_loss_of(samples, true);
    // A solver that adds one offset to both axes jumps along a diagonal. That is too far from the knight's jumps for
    // the search to find, so it is tried by itself.
    let is_diagonal = |slope: i32| loss(&[-2, -1, 1, 2].map(|step| Jump::new(step, slope * step)), 1) == 0;
    if is_diagonal(1) || is_diagonal(-1) {
        return true;
    }
    let (least_loss, _) =
        descend(Piece::knight().jumps().to_vec(), SINGLES_FIRST, LONGEST_JUMP, MOST_CHANGES, &loss);
    least_loss == 0
}

/// Whether these masks show that their boards were read correctly. On sparse boards, a mask for a misread
/// board shares at most a fifth of its squares with the right one.
fn masks_show_it(masks: &[(u64, u64)]) -> bool {
    let sparse = || masks.iter().filter(|(board, _)| (1..=KNIGHTS).contains(&board.count_ones()));
    let total = |part: fn(u64, u64) -> u64| -> u32 {
        sparse().map(|&(board, said)| part(attacks(board), said).count_ones()).sum()
    };
    let (shared, right, said) =
        (total(|right, said| right & said), total(|right, _| right), total(|_, said| said));
    let is_wholly_right = shared * 10 >= said * 9 && shared * 5 >= right;
    // A sign extension floods some masks, and leaves others exact.
    let exact = sparse().filter(|&&(board, said)| attacks(board) == said).count();
    exact >= 2 || sparse().count() >= 3 && (is_wholly_right || shared * 5 >= right.max(said) * 2)
}

/// The solver's count for a board, if it was asked and gave one.
type Counts<'a> = &'a dyn Fn(u64) -> Option<i128>;

/// Whether the solver's counts show, by any one sign, that their boards were read correctly.
fn counts_show_it(said: Counts<'_>) -> bool {
    is_often_exact(said)
        || correlation(said).abs() >= LEAST_CORRELATION
        || is_symmetric(said)
        || is_a_known_fault(said)
}

/// Whether the counts are exactly those of a known wrong solver. A few of those are too far off for the other
/// signs.
fn is_a_known_fault(said: Counts<'_>) -> bool {
    let is_it = |count: fn(u64) -> i64| SETS.iter().all(|&board| said(board) == Some(count(board).into()));
    varies(said) && WRONG_SOLVERS.iter().any(|solver| is_it(solver.count))
}

fn varies(said: Counts<'_>) -> bool {
    SETS.iter().any(|&board| said(board) != said(SETS[0]))
}

/// Exact on a whole set, on half of all the sets' boards, or on every one of the challenge's.
fn is_often_exact(said: Counts<'_>) -> bool {
    let is_exact = |board: &u64| said(*board) == Some(count(*board).into());
    let challenge = CHALLENGE.iter().copied();
    let asked: Vec<u64> = challenge.filter(|board| said(*board).is_some()).collect();
    let knows_the_challenge = asked.len() >= SET && asked.iter().all(is_exact);
    SETS.chunks(SET).any(|set| set.iter().all(is_exact))
        || SETS.iter().filter(|board| is_exact(board)).count() * 2 >= SETS.len()
        || knows_the_challenge
}

fn correlation(said: Counts<'_>) -> f64 {
    let pairs = |set: &[u64]| set.iter().map(|&board| (count(board).into(), said(board))).collect();
    likeness::correlation(&SETS.chunks(SET).map(pairs).collect::<Vec<_>>())
}

/// For how many of the two mirrors every mirrored board gets the same count as its original.
fn mirrors_survived(said: Counts<'_>) -> u32 {
    let survive = |mirror: &&fn(u64) -> u64| {
        originals().all(|board| said(board).is_some() && said(mirror(board)) == said(board))
    };
    MIRRORS.iter().filter(survive).count() as u32
}

/// Whether the counts vary with the board and stay the same under both mirrors. One mirror is enough if the
/// solver also finds the safe square of the guard boards.
///
/// A half turn would prove nothing. It only reverses the cells, so it keeps the count even if the solver
/// takes the rows for a different length.
fn is_symmetric(said: Counts<'_>) -> bool {
    let answers = |boards: &[u64]| boards.iter().filter_map(|&board| said(board)).collect::<HashSet<i128>>();
    // Among the mirrored boards themselves, since any function survives on boards that it does not tell apart.
    let varies =
        answers(&originals().take(MIRRORED).collect::<Vec<u64>>()).len() >= 3 || answers(&LONE).len() >= 2;
    let is_a_count = answers(&SETS).iter().all(|answer| (0..64).contains(answer))
        && said(0).is_none_or(|empty| empty == 64);
    // A hole in a full board is safe only if it and its eight attackers are read in their places.
    let sees_hole = |square: &&u32| {
        said(guard(**square)).zip(said(u64::MAX)).is_some_and(|(guarded, full)| guarded > full)
    };
    let sees_holes = GUARDED.iter().filter(sees_hole).count() * 2 >= GUARDED.len();
    let mirrors = mirrors_survived(said);
    varies && ((mirrors == 2 && is_a_count) || (mirrors >= 1 && sees_holes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::piece::bits;

    /// A right solver that finds each knight at `place` of its bit.
    fn misreading(place: impl Fn(i64) -> (i64, i64)) -> impl Fn(u64) -> Option<i128> {
        move |board| {
            let knights: Vec<(i64, i64)> = bits(board).map(|bit| place(bit as i64)).collect();
            let is_safe = |at: &i64| {
                knights.iter().all(|(x, y)| ![0, 5].contains(&((at % 8 - x).pow(2) + (at / 8 - y).pow(2))))
            };
            Some((0..64).filter(is_safe).count() as i128)
        }
    }

    #[test]
    fn no_misreading_counts_as_evidence() {
        type Misplacement = Box<dyn Fn(i64) -> (i64, i64)>;
        let mut places: Vec<Misplacement> = Vec::new();
        for stride in [5, 6, 7, 9, 10, 11, 12, 16] {
            places.push(Box::new(move |bit| (bit % stride, bit / stride)));
            places.push(Box::new(move |bit| {
                ((bit / 8 * stride + bit % 8) % 8, (bit / 8 * stride + bit % 8) / 8)
            }));
        }
        for shift in [-4, -3, -2, 2, 3] {
            places.push(Box::new(move |bit| (bit % 8 + shift, bit / 8 + shift)));
            places.push(Box::new(move |bit| ((bit + shift).rem_euclid(8), (bit + shift).div_euclid(8))));
        }
        places.extend(
            [3, 5, 27].map(|step| Box::new(move |bit: i64| (bit * step % 8, bit * step % 64 / 8)) as _),
        );
        let believed = places.iter().map(misreading).enumerate().filter(|(_, said)| counts_show_it(said));
        assert_eq!(believed.map(|(at, said)| (at, correlation(&said))).collect::<Vec<_>>(), []);
    }

    #[test]
    fn what_reads_no_board_is_no_evidence() {
        let solvers: [fn(u64) -> i128; 6] = [
            |_| 47,
            |board| board.to_string().len() as i128,
            |board| 64 - i128::from((board >> 1).count_ones()),
            |board| 64 - i128::from(board.count_ones()),
            |board| (board % 61).into(),
            |board| count(!board).into(),
        ];
        for solver in solvers {
            assert!(!counts_show_it(&|board| Some(solver(board))));
        }
        let masks = |mask: fn(u64) -> u64| {
            masks_show_it(&boards().iter().map(|board| (board.0, mask(board.0))).collect::<Vec<_>>())
        };
        assert!(
            !masks(|_| u64::MAX)
                && !masks(|_| 0)
                && !masks(|board| board << 8 | board >> 8)
                && !masks(|board| !attacks(board))
        );
        assert!(
            masks(|board| attacks(board) & 0xffff_ffff)
                && masks(|board| attacks(board & board.wrapping_neg()))
        );
    }

    #[test]
    fn a_guard_board_has_one_safe_square_and_nine_empty() {
        assert_eq!(GUARDED.map(|square| (count(guard(square)), guard(square).count_zeros())), [(1, 9); 4]);
    }

    #[test]
    fn a_nearer_answer_is_more_alike() {
        let counts = [44, 43, 19, 35, 20, 64].map(|said| likeness(&Answer::Count(45), &Answer::Count(said)));
        let masks =
            [0xfe, 0x1fe, 0x0f, 0x181, 0x80].map(|said| likeness(&Answer::Mask(0xff), &Answer::Mask(said)));
        for falling in [&counts[..], &masks] {
            assert!(falling.is_sorted_by(|a, b| a > b) && falling.ends_with(&[0]), "{falling:?}");
        }
    }

    #[test]
    fn a_smaller_bug_leaves_stronger_evidence() {
        let of = |solver: fn(u64) -> Answer| {
            let trial = |input: Board| Trial {
                input,
                expected: Answer::Count(count(input.0).into()),
                actual: Some(solver(input.0)),
            };
            strength(&boards().into_iter().map(trial).collect::<Vec<_>>())
        };
        let counts = [
            of(|board| Answer::Count(i128::from(count(board)) + i128::from(board == 0))),
            of(|board| Answer::Count(i128::from(count(board)) + 1)),
            of(|board| Answer::Count(i128::from(count(board)) + 1 + i128::from(board % 3 == 0))),
            of(|_| Answer::Count(47)),
        ];
        let masks = [
            of(|board| Answer::Mask((attacks(board) & !1).into())),
            of(|board| Answer::Mask((attacks(board) & 0xffff_ffff).into())),
            of(|_| Answer::Mask(0)),
        ];
        for falling in [&counts[..], &masks] {
            assert!(falling.is_sorted_by(|a, b| a > b) && falling.ends_with(&[0]), "{falling:?}");
            assert!(falling[0] <= 301, "three parts of 100, and one: {falling:?}");
        }
    }

    #[test]
    fn every_known_fault_leaves_evidence() {
        let asked = boards();
        let doubted = WRONG_SOLVERS.iter().filter_map(|solver| {
            let said = |board: u64| asked.contains(&Board(board)).then(|| (solver.count)(board).into());
            (!counts_show_it(&said)).then(|| (solver.fault, correlation(&said)))
        });
        assert_eq!(doubted.collect::<Vec<_>>(), []);
    }
}
