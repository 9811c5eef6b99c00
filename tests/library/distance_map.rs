//! The distance-map solvers, and the diagnosis of wrong ones.

use knightcheck::distance_map::{Board, DistanceMap, distances, solver};
use knightcheck::internal::{Generate, Property, Rng, Scope, seeded};
use knightcheck::{Corpus, Jump, Piece, Problem, Square, assert_agrees, check, fuzz};
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Fault {
    None,
    MoveLimit,
    SwappedStart,
    SwappedOutput,
    SwappedBounds,
    RowPlusDx,
    UpsideDown,
    FirstStart,
    LameLeap,
    IgnoresBlockers,
    DepthFirst,
    Byte,
}

/// A student's search, with one fault.
fn search(board: &Board, fault: Fault) -> Vec<Vec<i32>> {
    let (width, height) = (board.width(), board.height());
    let mut rows = vec![vec![-1; width]; height];
    let starts = board.starts().take(if fault == Fault::FirstStart { 1 } else { usize::MAX });
    let mut queue: VecDeque<Square> =
        starts.map(|at| if fault == Fault::SwappedStart { Square::new(at.y, at.x) } else { at }).collect();
    queue.iter().for_each(|start| rows[start.y][start.x] = 0);
    while let Some(here) = if fault == Fault::DepthFirst { queue.pop_back() } else { queue.pop_front() } {
        let moves = rows[here.y][here.x] + 1;
        for &Jump { dx, dy } in board.piece().jumps() {
            let step = |dx: i32, dy: i32| {
                Square::new(here.x.wrapping_add_signed(dx as isize), here.y.wrapping_add_signed(dy as isize))
            };
            let there = match fault {
                Fault::UpsideDown => step(dx, -dy),
                Fault::RowPlusDx => step(dy, -dx),
                _ => step(dx, dy),
            };
            let blocked = match fault {
                _ if there.x >= width || there.y >= height => true,
                Fault::MoveLimit if moves > 7 => true,
                Fault::SwappedBounds if there.x >= height || there.y >= width => true,
                Fault::LameLeap if board.is_blocked(step(dx / 2, dy / 2)) => true,
                Fault::IgnoresBlockers => false,
                _ => board.is_blocked(there),
            };
            if !blocked && rows[there.y][there.x] < 0 {
                rows[there.y][there.x] = moves;
                queue.push_back(there);
            }
        }
    }
    rows.reverse();
    match fault {
        Fault::Byte => rows.iter().map(|row| row.iter().map(|&moves| moves % 256).collect()).collect(),
        Fault::SwappedOutput => (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect(),
        _ => rows,
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn each_kind_is_caught_shrunk_and_named() {
    for (fault, name, most_squares) in [
        (Fault::MoveLimit, "move-limit", 40),
        (Fault::SwappedStart, "swapped-axes", 4),
        (Fault::SwappedOutput, "swapped-axes", 4),
        (Fault::SwappedBounds, "swapped-axes", 40),
        (Fault::RowPlusDx, "swapped-axes", 40),
        (Fault::UpsideDown, "upside-down", 40),
        (Fault::FirstStart, "first-start", 4),
        (Fault::LameLeap, "blockers-stop-leap", 40),
        (Fault::IgnoresBlockers, "ignores-blockers", 40),
        (Fault::DepthFirst, "depth-first", 60),
        (Fault::Byte, "byte-distances", 2000),
    ] {
        let wrong = solver("wrong", move |board| search(board, fault));
        for report in [check(&wrong, &Corpus::built_in()), fuzz(&wrong, 1, 2000)] {
            assert_eq!(
                report.diagnosis.as_ref().map(|diagnosis| &diagnosis.faults[..]),
                Some(&[name][..]),
                "{fault:?}\n{report}"
            );
            let smallest = &report.smallest.as_ref().unwrap().input;
            assert!(smallest.width() * smallest.height() <= most_squares, "{fault:?}\n{report}");
            let is_wrong_answer = |board: &Board| {
                std::panic::catch_unwind(|| search(board, fault))
                    .is_ok_and(|rows| rows != search(board, Fault::None))
            };
            // On an emulator, shrinking a long corridor can run out of time, and then the report says so.
            let was_cut_short =
                fault == Fault::Byte && report.to_string().contains("Smallest failing input seen");
            assert!(was_cut_short || !DistanceMap::smaller(smallest).iter().any(is_wrong_answer));
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn small_arrays_and_small_infinities_are_caught() {
    fn keeping(board: &Board, jumps: usize, starts: usize) -> Vec<Vec<i32>> {
        let piece = Piece::new(board.piece().jumps().iter().copied().take(jumps)).unwrap();
        let kept =
            Board::new(board.width(), board.height(), piece, board.starts().take(starts), board.blockers());
        search(&kept.unwrap(), Fault::None)
    }
    let below_999 = |board: &Board| {
        let cut = |row: Vec<i32>| row.into_iter().map(|moves| if moves < 999 { moves } else { -1 }).collect();
        search(board, Fault::None).into_iter().map(cut).collect()
    };
    type Rows = fn(&Board) -> Vec<Vec<i32>>;
    let solvers: [(Rows, &[Property]); 4] = [
        (|board| keeping(board, 8, usize::MAX), &[]),
        (|board| keeping(board, usize::MAX, 16), &[]),
        (below_999, &[]),
        (|board| search(board, Fault::Byte), &[Property::Knight, Property::Square]),
    ];
    for (rows, traits) in solvers {
        let scope = Scope::new::<DistanceMap>(traits, None, None).unwrap();
        let catches =
            |board: &Board| DistanceMap::admits(&scope, board) && rows(board) != search(board, Fault::None);
        assert!(Corpus::<DistanceMap>::built_in().cases().iter().any(|case| catches(&case.input)));
        assert!((0..20_000).any(|run| catches(&DistanceMap::generate(&mut seeded(1, run), &scope))));
    }
}

#[test]
fn a_failure_draws_both_maps_and_an_unknown_fault_is_not_named() {
    let odd = solver("odd", |board| {
        search(board, Fault::None)
            .into_iter()
            .map(|row| row.into_iter().map(|moves| if moves == 1 { 9 } else { moves }).collect())
            .collect()
    });
    let report = check(&odd, &Corpus::built_in());
    let text = report.to_string();
    assert!(
        ["expected", "actual", "!1", "!9", "1 wrong square"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert!(report.diagnosis.unwrap().faults.is_empty());
    assert_eq!(
        check(&solver("ragged", |_| vec![vec![0], vec![]]), &Corpus::built_in()).failures[0].kind,
        knightcheck::FailureKind::BadOutput
    );
}

#[test]
fn every_solver_agrees_with_a_plain_search() {
    let runs = crate::runs(1500);
    assert!(fuzz(&solver("plain", |board| search(board, Fault::None)), 2, runs).is_ok());
    for built_in in DistanceMap::solvers().iter().filter(|solver| solver.unavailable().is_none()) {
        let report = fuzz(built_in.as_ref(), 3, runs);
        assert_eq!(report.passed, runs, "{report}");
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn large_boards_and_distances_past_16_bits_agree() {
    let board = |width: usize, height: usize, piece: &str, is_wall: &mut dyn FnMut(Square) -> bool| {
        let walls =
            (1..width * height).map(|at| Square::new(at % width, at / width)).filter(|&at| is_wall(at));
        Board::new(width, height, piece.parse().unwrap(), [Square::new(0, 0)], walls).unwrap()
    };
    let is_in_a_corridor = |at: Square, side: usize| {
        let (turn, lane) = (if (at.y / 4).is_multiple_of(2) { side - 4 } else { 0 }, at.y % 4);
        (lane < 2 && at.x % 4 == 2 * lane && at.x <= side - 4) || (lane == 2 && at.x == turn + 1)
    };
    let mut dice = seeded(0, 0);
    let boards = [
        board(401, 401, "wazir", &mut |at| at.y % 2 == 1 && at.x != if at.y % 4 == 1 { 400 } else { 0 }),
        // A frontier that stays thick past 65,535 moves.
        board(66_000, 16, "king", &mut |_| false),
        board(300, 500, "knight", &mut |at| at.x + at.y > 8 && dice.below(100) < 55),
        board(700, 90, "3,4", &mut |at| at.x + at.y > 8 && dice.one_in(5)),
        // A knight's winding corridor, with a fork or a room here and there.
        board(800, 800, "knight", &mut |at| !is_in_a_corridor(at, 800)),
        board(400, 400, "knight", &mut |at| !(is_in_a_corridor(at, 400) || at.y > 20 && dice.one_in(300))),
    ];
    assert!(distances(&boards[4]).get(Square::new(0, 796)) > Some(70_000));
    assert_eq!(distances(&boards[1]).get(Square::new(65_999, 3)), Some(65_999));
    assert_eq!(distances(&boards[0]).get(Square::new(400, 400)), Some(201 * 400 + 400));
    DistanceMap::solvers().iter().for_each(|built_in| assert_agrees(built_in.as_ref(), &boards));
}

#[test]
fn generated_boards_keep_to_their_scope_and_have_legal_routes() {
    let traits = [Property::Leaper, Property::Square, Property::OneStart, Property::NoBlockers];
    let scope = Scope::new::<DistanceMap>(&traits, None, None).unwrap();
    for run in 0..300 {
        let narrow = DistanceMap::generate(&mut seeded(4, run), &scope);
        assert!(
            DistanceMap::admits(&scope, &narrow)
                && narrow.width() == narrow.height()
                && narrow.starts().count() == 1
        );
        let board = DistanceMap::generate(&mut seeded(4, run), &Scope::default());
        let (map, target) = (distances(&board), Square::new(board.width() - 1, board.height() / 2));
        let route = map.route(&board, target).unwrap_or_default();
        assert_eq!(
            route.len() as i32 - 1,
            search(&board, Fault::None)[board.height() - 1 - target.y][target.x]
        );
        let is_legal = |leg: &[Square]| {
            board
                .piece()
                .jumps()
                .contains(&Jump::new(leg[1].x as i32 - leg[0].x as i32, leg[1].y as i32 - leg[0].y as i32))
        };
        assert!(route.windows(2).all(is_legal) && route.iter().all(|&square| !board.is_blocked(square)));
    }
}

#[test]
fn betza_matches_fairy_stockfish() {
    for line in include_str!("../fixtures/betza.txt").lines().skip(1) {
        let (betza, jumps) = line.split_once(' ').unwrap_or((line, ""));
        let listed = format!("+{jumps}").replace("+-", "-").parse::<Piece>();
        assert_eq!(betza.parse::<Piece>().ok(), listed.ok(), "{line}");
    }
}

#[test]
fn every_form_of_piece_is_read_or_refused_by_name() {
    for (first, second) in [
        ("major", "1,1 -1,1 3,1 -3,1"),
        ("Major-Long", "(1, 1), (-1, 1), (3, 2), (-3, 2)"),
        ("3,3", "G"),
        ("0,2", "D"),
        ("king", "WF"),
        ("+1,+2", "rfN"),
        ("giraffe", "4,1"),
    ] {
        let piece: Piece = first.parse().unwrap();
        assert_eq!((second.parse().as_ref(), piece.to_string().parse().as_ref()), (Ok(&piece), Ok(&piece)));
    }
    for (text, cause) in [
        ("0,0", "0,0 goes nowhere"),
        ("NN", "NN is a rider"),
        ("N0", "N0 is a rider"),
        ("R", "R is a rider"),
        ("B", "rider"),
        ("L", "C for the camel"),
        ("J", "Z for the zebra"),
        ("rook", "slides"),
        ("dragon", "the names are"),
        ("1,2,3", "two numbers"),
        ("mN", "not supported"),
        ("1,9999999", "limit"),
        ("", "no jumps"),
        ("é", "no capital"),
    ] {
        let error = text.parse::<Piece>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
