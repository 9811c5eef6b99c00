//! Grades a set of cases for the `grade` command: which faults would a solver get past them?
//!
//! The basic fault is a solver that is right but for one attack, which it adds or drops. A set of cases
//! catches that fault if one of its boards gets a different count.

mod text;

use super::fault_cover::{Effort, few_boards};
use super::fault_set::{Faults, indices, words};
use super::{Placement, PlacementProblem, RawAnswer};
use crate::model::{Case, Scope};
use crate::piece::{Square, bits};
use serde::Serialize;

/// A problem whose sets of cases can be graded.
pub trait Graded: PlacementProblem {
    /// Every fault of the variant of `scope`.
    fn faults(scope: &Scope) -> Faults;

    /// The effort of `--complete` on a board of this `area`, which should come to a few seconds at most.
    fn effort(area: usize) -> Effort;

    fn input(placement: Placement, scope: &Scope) -> Self::Input;

    /// As few further inputs as can be found quickly that catch every fault that `cases` let through.
    fn completion(cases: &[Case<Self>], scope: &Scope) -> Vec<Self::Input> {
        let missed = missed_by(cases, Self::faults(scope));
        let boards = few_boards(&missed, 0, Self::effort(missed.area()));
        boards.iter().map(|board| Self::input(placement(board, &missed), scope)).collect()
    }
}

fn missed_by<P: PlacementProblem>(cases: &[Case<P>], faults: Faults) -> Faults {
    faults.missed_by(cases.iter().map(|case| words(&P::placement(&case.input))))
}

fn placement(words: &[u64], faults: &Faults) -> Placement {
    let blank = Placement::empty(faults.size);
    Placement::of(faults.size, indices(words).map(|index| blank.square(index)))
}

/// The strength of a set of cases. It prints as the text report, and serialises as the JSON one.
#[derive(Serialize)]
pub struct Grade {
    format: u32,
    cases: usize,
    wrong_cases: Vec<WrongCase>,
    #[serde(flatten)]
    strength: Strength,
}

/// How many faults of each kind a set of cases catches.
#[derive(Serialize)]
struct Strength {
    /// The faults that add or drop one attack.
    #[serde(flatten)]
    one_attack: FaultCount,
    dropped: FaultCount,
    added: FaultCount,
    /// The faults that move one attack to another square. This and the next two are only for the knight on
    /// 8x8.
    moved: Option<FaultCount>,
    /// The kinds of fault that people write, such as `file-wrap`.
    named: Option<FaultCount>,
    /// The names of those kinds that are not caught.
    named_missed: Vec<&'static str>,
    /// The one-attack faults let through, by the piece's square, top row first.
    missed_from: Vec<Vec<u32>>,
    /// The same faults, counted by the attacked square.
    missed_to: Vec<Vec<u32>>,
}

/// How many faults of one kind there are, and how many of them are caught.
#[derive(Clone, Copy, Serialize)]
struct FaultCount {
    caught: u32,
    faults: u32,
}

/// A case whose expected answer is not the right one.
#[derive(Serialize)]
struct WrongCase {
    case: String,
    number: usize,
    input: serde_json::Value,
    expected: serde_json::Value,
    right: u32,
}

impl FaultCount {
    fn new(faults: u32, missed: u32) -> Self {
        Self { caught: faults - missed, faults }
    }
}

impl Strength {
    /// `missed` are those of `all` the faults that no case catches.
    fn new(all: &Faults, missed: &Faults) -> Self {
        let board = Placement::empty(all.size);
        let targets = |faults: &Faults| -> Vec<Placement> {
            (0..board.area()).map(|from| placement(faults.targets(from), faults)).collect()
        };
        // How many of the faults drop, add and move an attack, and the kinds of its wrong solvers. A kind is caught
        // only if all of its solvers are.
        let sorted = |faults: &Faults| {
            let (mut dropped, mut added) = (0, 0);
            for (targets, attacks) in targets(faults).iter().zip(&*faults.attacks) {
                let real = targets.and(&placement(attacks, faults)).count();
                (dropped, added) = (dropped + real, added + targets.count() - real);
            }
            let solvers = faults.open[faults.open.len() - 1];
            let mut kinds: Vec<&str> = bits(solvers).map(|at| faults.wrong_solvers[at].fault).collect();
            kinds.dedup();
            ([dropped, added, faults.total() - dropped - added - solvers.count_ones()], kinds)
        };
        let ((faults, kinds), (uncaught, named_missed)) = (sorted(all), sorted(missed));
        let [dropped, added, moved] = [0, 1, 2].map(|sort| FaultCount::new(faults[sort], uncaught[sort]));
        let map = |count: &dyn Fn(Square) -> u32| {
            (0..board.height())
                .rev()
                .map(|y| (0..board.width()).map(|x| count(Square::new(x, y))).collect())
                .collect()
        };
        let missed = targets(missed);
        Self {
            one_attack: FaultCount::new(faults[0] + faults[1], uncaught[0] + uncaught[1]),
            dropped,
            added,
            moved: (moved.faults > 0).then_some(moved),
            named: (!kinds.is_empty())
                .then(|| FaultCount::new(kinds.len() as u32, named_missed.len() as u32)),
            named_missed,
            missed_from: map(&|from| missed[board.index(from)].count()),
            missed_to: map(&|to| missed.iter().filter(|targets| targets.has(to)).count() as u32),
        }
    }
}

/// The right answer to `input`.
pub fn right<P: PlacementProblem>(input: &P::Input) -> P::Answer {
    P::answer(RawAnswer::Count(count::<P>(input).into())).expect("a count is an answer")
}

fn count<P: PlacementProblem>(input: &P::Input) -> u32 {
    P::placement(input).safe(P::piece(input).jumps())
}

impl Grade {
    /// Grades the boards of `cases`, and checks their answers.
    pub fn of<P: Graded>(cases: &[Case<P>], scope: &Scope) -> Self {
        let wrong_case = |(number, case): (usize, &Case<P>)| WrongCase {
            case: case.id(),
            number,
            input: serde_json::json!(case.input),
            expected: serde_json::json!(case.expected),
            right: count::<P>(&case.input),
        };
        let wrong = (1..).zip(cases).filter(|(_, case)| case.expected != right::<P>(&case.input));
        let faults = P::faults(scope);
        Self {
            format: 1,
            cases: cases.len(),
            wrong_cases: wrong.map(wrong_case).collect(),
            strength: Strength::new(&faults, &missed_by(cases, faults.clone())),
        }
    }

    /// Whether every expected answer is right.
    pub fn is_sound(&self) -> bool {
        self.wrong_cases.is_empty()
    }
}
