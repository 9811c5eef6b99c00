//! Every item of each release, used as a program written against it would. Only add to this file.

use arbitrary::{Arbitrary, Unstructured};
use knightcheck::distance::{self, Distance, Journey};
use knightcheck::distance_map::{self, DistanceMap, Distances};
use knightcheck::reach::{self, Leg, Query, Reach, Region, Route};
use knightcheck::safe_grid::{self, SafeGrid};
use knightcheck::safe_squares::{self, Answer, Board, SafeSquares};
use knightcheck::{
    Case, Corpus, Diagnosis, Error, Failure, FailureKind, Jump, Outcome, Piece, Problem, Report, Solver,
    Square, Suite, Trouble,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;

/// Compiles only if each type has its traits.
macro_rules! implement {
    ($($type:ty: [$($bound:tt)+];)+) => {$(
        const _: fn() = || {
            fn has<T: Clone + Debug + Send + Sync + Unpin + $($bound)+>() {}
            has::<$type>();
        };
    )+};
}

implement! {
    Error: [Eq + std::error::Error];
    Diagnosis: [Default + Eq + Serialize];
    Case<Reach>: [Eq + Serialize + DeserializeOwned];
    Corpus<Reach>: [Sized];
    Report<Reach>: [Display + Serialize];
    Failure<Reach>: [Eq + Display + Serialize];
    FailureKind: [Copy + Eq + Hash + Display + Serialize];
    Outcome<u8>: [Eq];
    Trouble: [Eq];
    Jump: [Copy + Ord + Hash + Display + Serialize + DeserializeOwned + From<[i32; 2]> + Into<[i32; 2]>];
    Piece: [Eq + Hash + Display + FromStr<Err = Error> + Serialize + DeserializeOwned];
    Piece: [TryFrom<Vec<Jump>, Error = Error> + Into<Vec<Jump>>];
    Square: [Copy + Ord + Hash + Display + FromStr<Err = Error> + Serialize];
    Board: [Copy + Default + Ord + Hash + Display + FromStr<Err = Error> + Serialize + DeserializeOwned];
    Answer: [Copy + Eq + Hash + Display + Serialize + DeserializeOwned];
    distance_map::Board: [Eq + Hash + Display + Serialize + DeserializeOwned];
    Distances: [Eq + Serialize + DeserializeOwned + TryFrom<Vec<Vec<i32>>, Error = Error>];
    Query: [Eq + Hash + Display + Serialize + DeserializeOwned];
    Region: [Copy + Default + Eq + Hash + Display + FromStr<Err = Error> + Serialize + DeserializeOwned];
    Route: [Default + Eq + Serialize];
    Leg: [Copy + Eq + Serialize];
    SafeSquares: [Default + Problem<Input = Board, Answer = Answer>];
    DistanceMap: [Default + Problem<Input = distance_map::Board, Answer = Distances>];
    Reach: [Default + Problem<Input = Query, Answer = i128>];
}

struct Unruly;

impl Solver<SafeSquares> for Unruly {
    fn name(&self) -> &str {
        "unruly"
    }

    fn solve(&self, boards: &[<SafeSquares as Problem>::Input]) -> Vec<Outcome<Answer>> {
        let outcome = |board: &Board| match board.0.count_ones() {
            0 => Outcome::failed(FailureKind::Crash, "no knights"),
            1 => Outcome::Answer(Answer::Mask(0)),
            _ => Outcome::Declined,
        };
        boards.iter().map(outcome).collect()
    }

    fn unavailable(&self) -> Option<String> {
        None
    }

    fn description(&self) -> String {
        "by hand".into()
    }

    fn batch_size(&self) -> usize {
        7
    }
}

fn conforms<P: Problem>(solver: impl Solver<P> + 'static, name: &str)
where
    P::Input: for<'a> Arbitrary<'a>,
{
    let corpus: Corpus<P> = Corpus::built_in();
    let Case { group, name: case, why, input, expected, .. } = corpus.cases()[0].clone();
    assert_eq!((P::NAME, corpus.cases()[0].id()), (name, format!("{name}/{group}/{case}")));
    let _: String = why;
    assert_eq!(P::solvers()[0].solve(&[input])[0].answer(), Some(&expected));
    knightcheck::assert_conforms(&solver);
    knightcheck::assert_agrees(&&solver, &[Unstructured::new(&[7; 64]).arbitrary().unwrap()]);
    assert_eq!(knightcheck::fuzz(&solver, 1_u64, 5_u64).failed, 0);
    assert_eq!(knightcheck::diagnose(&solver), None);
    let nothing = knightcheck::restrict(Box::new(solver), |_: &P::Input| false);
    assert_eq!(knightcheck::check(&nothing, &corpus).skipped, corpus.cases().len() as u64);
    assert_ne!(
        format!("{:?}", Suite::new().test(nothing, &corpus).test_built_ins(&corpus)),
        format!("{:?}", Suite::default())
    );
}

#[test]
fn every_plug_in_goes_through_every_entry_point() {
    const _: fn(Suite) -> ExitCode = Suite::run;
    const FROM_A1: u64 = safe_squares::attacks(1);
    assert_eq!(FROM_A1, 0x20400);
    conforms(safe_squares::solver("a", safe_squares::count), "safe-squares");
    conforms(safe_squares::mask_solver("b", safe_squares::attacks), "safe-squares");
    conforms(safe_squares::batch_solver("c", safe_squares::count_many), "safe-squares");
    conforms(distance_map::solver("d", |board| distance_map::distances(board).rows()), "distance-map");
    conforms(reach::solver("e", |query| reach::route(query).unwrap().as_ref().map(Route::moves)), "reach");
}

#[test]
fn a_report_has_its_fields() -> Result<(), Error> {
    let corpus = Corpus::load(["tests/fixtures/challenge-tests.txt"])?.filter("0x0000000000000000")?;
    let report = knightcheck::check(&Unruly, &corpus);
    assert!(!report.is_ok());
    let Report { name, passed, failed, skipped, failures, smallest, diagnosis, .. } = report;
    assert_eq!((name.as_str(), [passed, failed, skipped], failures.len()), ("unruly", [0_u64, 1, 0], 1));
    let Failure { case, kind, input, expected, actual, detail, stderr, .. } = smallest.unwrap();
    assert_eq!((kind, input, expected, actual), (FailureKind::Crash, Board(0), Answer::Count(64), None));
    assert_eq!([case, detail, stderr], ["", "no knights", ""]);
    let Diagnosis { faults, text, missing, extra, picture, .. } = diagnosis.unwrap();
    type Attacks = Vec<(Square, Square)>;
    let _: (Vec<&'static str>, [Attacks; 2], [String; 2]) = (faults, [missing, extra], [text, picture]);
    for kind in [FailureKind::WrongAnswer, FailureKind::BadOutput, FailureKind::Timeout] {
        let Outcome::<u8>::Failed(trouble) = Outcome::failed(kind, "why") else { panic!("it failed") };
        assert_eq!((trouble.kind, trouble.detail.as_str(), trouble.stderr.as_str()), (kind, "why", ""));
    }
    Ok(())
}

#[test]
fn boards_and_journeys_have_their_methods() -> Result<(), Error> {
    const UP_RIGHT: Jump = Jump::new(1, 2);
    const A1: Square = Square::new(0, 0);
    let (piece, b3) = (Piece::new([Jump { dx: 1, dy: 2 }])?, Square { x: 1, y: 2 });
    assert_eq!((piece.jumps(), Piece::leaper(1_u32, 2)?), (&[UP_RIGHT][..], Piece::knight()));
    let board = distance_map::Board::new(2, 3, piece.clone(), [A1], [Square::new(1, 0)])?;
    assert_eq!(board, distance_map::Board::from_rows(&["..", "..", "N#"], piece.clone())?);
    assert_eq!((board.width(), board.height(), board.piece()), (2_usize, 3_usize, &piece));
    assert!(board.starts().eq([A1]) && board.blockers().all(|square| board.is_blocked(square)));
    let map = distance_map::distances(&board);
    assert_eq!(
        (map.width(), map.height(), map.get(b3), map.route(&board, b3)),
        (2, 3, Some(1_u32), Some(vec![A1, b3]))
    );
    let query = Query::new(piece.clone(), Region::Quadrant, [0_i64, 0], [2, 4])?;
    assert_eq!((query.piece(), query.start(), query.target()), (&piece, [0, 0], [2, 4]));
    assert_ne!(query.region(), Region::Plane);
    let Leg { jump, times, .. } = reach::route(&query)?.unwrap().legs()[0];
    assert_eq!((jump, times), (UP_RIGHT, 2_u128));
    Ok(())
}

// The second release added all that follows, except for the routes of `distance`, which came in the third.

implement! {
    Journey: [Eq + Hash + Serialize + DeserializeOwned];
    safe_grid::Board: [Eq + Hash + Display + Serialize + DeserializeOwned];
    safe_grid::Answer: [Eq + Serialize + DeserializeOwned];
    Distance: [Default + Problem<Input = Journey, Answer = i128>];
    SafeGrid: [Default + Problem<Input = safe_grid::Board, Answer = safe_grid::Answer>];
}

#[test]
fn every_later_plug_in_goes_through_every_entry_point() {
    conforms(
        safe_squares::table_solver("f", |square: u8| safe_squares::attacks(1 << square)),
        "safe-squares",
    );
    conforms(safe_grid::solver("g", safe_grid::count), "safe-grid");
    conforms(distance::solver("h", distance::moves), "distance");
    conforms(distance::route_solver("i", distance::route), "distance");
}

#[test]
fn a_diagnosis_has_its_jumps() {
    let one_more = safe_squares::mask_solver("one more", |board| safe_squares::attacks(board) | board << 8);
    let Diagnosis { missing_jumps, extra_jumps, .. } = knightcheck::diagnose(&one_more).unwrap();
    assert_eq!([missing_jumps, extra_jumps], [vec![], vec![Jump::new(0, 1)]]);
}

#[test]
fn a_trip_has_its_methods_and_its_case_file() -> Result<(), Error> {
    let (piece, [a1, b3, c5]) = (Piece::new([Jump::new(1, 2)])?, [0, 1, 2].map(|x| Square::new(x, 2 * x)));
    let open = Journey::new(3_usize, 5_usize, piece.clone(), a1, c5, [])?;
    assert_eq!((open.width(), open.height(), open.piece()), (3_usize, 5_usize, &piece));
    assert_eq!((open.start(), open.target()), (a1, c5));
    assert_eq!((distance::moves(&open), distance::route(&open)), (Some(2_u32), Some(vec![a1, b3, c5])));
    let corpus = Corpus::<Distance>::load(["tests/fixtures/format-1/trips.json"])?;
    assert_eq!(corpus.passed_over(), &[] as &[String]);
    let Case { input, expected, .. } = corpus.cases()[0].clone();
    assert!(input.blockers().eq([b3]) && input.is_blocked(b3));
    assert_eq!((input, expected), (Journey::new(3, 5, piece, a1, c5, [b3])?, -1));
    Ok(())
}

#[test]
fn a_variant_has_its_methods_and_its_case_file() -> Result<(), Error> {
    const _: fn(Vec<Square>) -> safe_grid::Answer = safe_grid::Answer::Attacks;
    let (piece, a1) = (Piece::new([Jump::new(2, 1)])?, Square::new(0, 0));
    let board = safe_grid::Board::new(3_usize, 2_usize, piece.clone(), [a1])?;
    assert_eq!(board, safe_grid::Board::from_rows(&["***", "N**"], piece.clone())?);
    assert_eq!((board.width(), board.height(), board.piece()), (3_usize, 2_usize, &piece));
    assert!(board.squares().eq([a1]) && board.holds(a1));
    assert_eq!(safe_grid::count(&board), 4_u32);
    let saved = Corpus::<SafeGrid>::load(["tests/fixtures/format-1/variants.json"])?;
    let made = Corpus::of_variant(piece, 3_usize, 2_usize)?.filter("single/a1")?;
    for case in [&saved.cases()[0], &made.cases()[0]] {
        assert_eq!((&case.input, &case.expected), (&board, &safe_grid::Answer::Count(4_i128)));
    }
    Ok(())
}
