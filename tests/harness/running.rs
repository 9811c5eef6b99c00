//! Counts, jobs, known failures, giving up and shrinking.

use crate::scripted::{Scripted, checked, right};
use knightcheck::distance_map::DistanceMap;
use knightcheck::internal::{
    Campaign, Generate, KnownFailures, Property, Scope, Settings, Status, ask_all, check_with, found_case,
    fuzz_with, in_turn, json_report,
};
use knightcheck::safe_squares::{Answer, Board, SafeSquares, attacks, count, mask_solver, solver};
use knightcheck::{Corpus, FailureKind, Outcome, Problem, Report, Solver, check, fuzz};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

fn singles() -> Corpus<SafeSquares> {
    Corpus::built_in().filter("/single/").unwrap()
}

fn as_json<P: Problem>(reports: &[Report<P>]) -> Value {
    serde_json::from_str(&json_report(&reports.iter().map(|report| report as _).collect::<Vec<_>>(), None))
        .unwrap()
}

/// One board at a time: `outcome` for those in `chosen`, and the right answer for the rest.
fn except(chosen: fn(u64) -> bool, outcome: Outcome<Answer>) -> impl Solver<SafeSquares> {
    Scripted(move |boards: &[Board]| {
        vec![if chosen(boards[0].0) { outcome.clone() } else { right(&boards[0]) }]
    })
}

fn unreadable() -> Outcome<Answer> {
    Outcome::failed(FailureKind::BadOutput, "noise")
}

#[test]
fn every_case_is_counted_once_whatever_the_jobs() {
    let corpus = Corpus::<SafeSquares>::built_in();
    let mixed = Scripted(|boards: &[Board]| {
        let outcome = |board: &Board| {
            [right(board), Outcome::Declined, unreadable()][board.0.count_ones() as usize % 3].clone()
        };
        boards.iter().take(7).map(outcome).collect()
    });
    let expected = [0, 2, 1].map(|rest| {
        corpus.cases().iter().filter(|case| case.input.0.count_ones() % 3 == rest).count() as u64
    });
    for jobs in [1, 3] {
        let done = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&done);
        let settings = Settings {
            jobs,
            progress: Some(Arc::new(move |more| _ = counter.fetch_add(more, Relaxed))),
            ..Settings::default()
        };
        let report = check_with(&mixed, corpus.cases(), &KnownFailures::default(), &settings);
        assert_eq!(
            ([report.passed, report.failed, report.skipped], done.load(Relaxed)),
            (expected, corpus.cases().len() as u64)
        );
        let json = as_json(&[report.clone(), report]);
        assert_eq!(
            ["passed", "failed", "skipped"].map(|key| json[key].as_u64().unwrap()),
            expected.map(|count| 2 * count)
        );
        assert_eq!(
            json["solvers"][0]["groups"][2],
            json!({"name": "single", "passed": 0, "failed": 0, "skipped": 64})
        );
        assert!(json["solvers"][0]["note"].as_str().unwrap().contains("the solver declines them"));
        assert!(json["solvers"][0]["diagnosis"].is_null());
    }
}

#[test]
fn one_wrong_solver_fails_the_whole_run() {
    let report = |outcome: Outcome<Answer>| check(&except(|_| true, outcome), &singles());
    let (good, bad, idle) =
        (check(&solver("good", count), &singles()), report(unreadable()), report(Outcome::Declined));
    assert_eq!(Status::of(&[&good.clone(), &bad, &idle.clone()]), Status::Failed);
    assert_eq!(Status::of(&[&idle.clone(), &good]), Status::Passed);
    assert_eq!(Status::of(&[&idle]), Status::NothingRan);
}

#[test]
fn known_failures_are_excused_one_by_one() {
    let run = |list: &str, corpus: Corpus<SafeSquares>| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, list).unwrap();
        let known = KnownFailures::load(file.path(), &singles()).unwrap();
        let report = check_with(
            &except(|board| board < 4, unreadable()),
            corpus.cases(),
            &known,
            &Settings::default(),
        );
        (report.is_ok(), report.failed, report.skipped, report.smallest.is_some(), known.strays.len())
    };
    let both = "// note\n```\nsafe-squares/single/a1\n\n- SAFE-squares/single/B1, # why\n";
    assert_eq!(run(both, singles()), (true, 0, 2, false, 0));
    assert_eq!(run(both, singles().filter("a1").unwrap()), (true, 0, 1, false, 0));
    assert_eq!(run("safe-squares/single/a1\nsafe-squares/single/b", singles()), (false, 1, 1, true, 1));
    assert_eq!(run(&format!("{both}safe-squares/single/c1"), singles()), (false, 0, 2, false, 0));
}

#[test]
fn two_timeouts_end_a_run_unless_they_are_known() {
    let hangs =
        except(|board| board.trailing_zeros() % 8 == 1, Outcome::failed(FailureKind::Timeout, "asleep"));
    let report = check(&hangs, &singles());
    assert_eq!((report.passed, report.failed, report.skipped, report.smallest.is_none()), (8, 2, 54, true));
    assert!(report.to_string().contains("54 cases not run"));
    let list: String = (1..=8).map(|rank| format!("safe-squares/single/b{rank}\n")).collect();
    assert_eq!(
        check_with(&hangs, singles().cases(), &KnownFailures::parse(&list, &singles()), &Settings::default())
            .passed,
        56
    );
    assert_eq!(check(&except(|_| true, unreadable()), &singles()).failed, 64);
}

#[test]
fn a_wrong_case_fails_even_a_right_mask_and_is_blamed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pasted.txt");
    std::fs::write(&path, format!("[{}, 60]", serde_json::to_string(&Board(1)).unwrap())).unwrap();
    let corpus = Corpus::load([path]).unwrap();
    for report in [check(&mask_solver("mask", attacks), &corpus), check(&solver("count", count), &corpus)] {
        assert!(report.failures[0].detail.contains("the case looks wrong") && report.smallest.is_none());
    }
    assert_eq!(check(&solver("zero", |_| 0), &corpus).failures[0].detail, "");
}

#[test]
fn fuzzing_counts_up_to_the_first_failure_whatever_the_jobs() {
    let boards: Vec<u64> =
        (0..20_000).map(|run| SafeSquares::generate(&mut in_turn(4, run), &Scope::default()).0).collect();
    let is_fatal = |board: u64| board % 4099 == 7;
    let first = boards.iter().position(|&board| is_fatal(board)).unwrap();
    let skipped = boards[..first].iter().filter(|&&board| board % 5 == 0).count() as u64;
    assert!(first > 1021);
    let picky = Scripted(|boards: &[Board]| {
        let outcome = |board: &Board| {
            if is_fatal(board.0) {
                unreadable()
            } else if board.0.is_multiple_of(5) {
                Outcome::Declined
            } else {
                right(board)
            }
        };
        boards.iter().take(300).map(outcome).collect()
    });
    for jobs in [1, 4] {
        let report = fuzz_with(
            &picky,
            Campaign { seed: 4, runs: 20_000, time: None },
            &Settings { jobs, ..Settings::default() },
        );
        assert_eq!((report.passed, report.failed, report.skipped), (first as u64 - skipped, 1, skipped));
        assert_eq!(
            (&report.failures[0].case, report.failures[0].input.0),
            (&format!("safe-squares/fuzz/4-{first}"), boards[first])
        );
        assert_eq!(found_case(&report).unwrap().input, report.smallest.unwrap().input);
    }
}

#[test]
fn fuzzing_stops_at_its_time_or_its_runs() {
    let runs_made = |time: u64| {
        fuzz_with(
            &solver("good", count),
            Campaign { seed: 0, runs: 3000, time: Some(Duration::from_secs(time)) },
            &Settings::default(),
        )
        .passed
    };
    assert_eq!((runs_made(0), runs_made(3600)), (1, 3000));
}

#[test]
fn no_solver_is_its_own_reference() {
    // With `lattice` under test, far targets have no reference. A mere namesake has one.
    let moves = |query: &knightcheck::reach::Query| {
        knightcheck::reach::route(query).unwrap().map(|route| route.moves())
    };
    let scope =
        Scope::new::<knightcheck::reach::Reach>(&[Property::Plane], "+8,+7".parse().ok(), None).unwrap();
    let settings = Settings { scope, ..Settings::default() };
    let skipped = |solver: &dyn Solver<knightcheck::reach::Reach>| {
        fuzz_with(solver, Campaign { seed: 0, runs: 12, time: None }, &settings).skipped
    };
    assert!(skipped(&knightcheck::reach::Reach::solvers().pop().unwrap()) > 0);
    assert_eq!(skipped(&knightcheck::reach::solver("lattice", moves)), 0);
    assert_eq!(fuzz(&solver("bitboard", |_| 99), 0, 5).failed, 1);
}

#[test]
fn shrinking_keeps_the_kind_and_prefers_a_wrong_answer() {
    let two_faults = Scripted(|boards: &[Board]| {
        let outcome = |board: &Board| match board.0 {
            0 => unreadable(),
            set if set & 0x8100 == 0x8100 => Outcome::Answer(Answer::Count(99)),
            _ => right(board),
        };
        boards.iter().map(outcome).collect()
    });
    let report = checked(&two_faults);
    assert!(report.to_string().contains("Smallest failing input:\n") && report.diagnosis.is_some());
    assert_eq!(
        report.smallest.map(|smallest| (smallest.kind, smallest.input)),
        Some((FailureKind::WrongAnswer, Board(0x8100)))
    );
}

#[test]
fn shrinking_and_probing_stay_in_scope() {
    let scope = Scope::new::<DistanceMap>(&[Property::Square, Property::NoBlockers], None, None).unwrap();
    let strays = AtomicU64::new(0);
    let wrong = knightcheck::distance_map::solver("wrong", |board| {
        strays.fetch_add(u64::from(!DistanceMap::admits(&scope, board)), Relaxed);
        let rows = knightcheck::distance_map::distances(board).rows();
        if board.width() >= 3 { vec![vec![0]] } else { rows }
    });
    let report = fuzz_with(
        &wrong,
        Campaign { seed: 0, runs: 20, time: None },
        &Settings { scope: scope.clone(), ..Settings::default() },
    );
    assert_eq!((report.smallest.unwrap().input.height(), strays.load(Relaxed)), (3, 0));
    assert!(report.diagnosis.is_some_and(|it| it.faults.is_empty() && it.text.contains("no usable answer")));
}

#[test]
fn a_batch_that_panics_is_pinned_on_its_last_input() {
    let boards: Vec<Board> = (0..5).map(Board).collect();
    let outcomes = ask_all(
        &Scripted(|boards: &[Board]| {
            if boards.len() == 5 {
                std::panic::resume_unwind(Box::new(0))
            } else {
                boards.iter().map(right).collect()
            }
        }),
        &boards,
    );
    assert_eq!(outcomes[..4], boards[..4].iter().map(right).collect::<Vec<_>>());
    assert_eq!(outcomes[4], Outcome::failed(FailureKind::Crash, "in a batch of 5: panicked"));
}
