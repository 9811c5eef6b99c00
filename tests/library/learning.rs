//! A solver's own jumps, bounds and rule are learnt from its answers, in every problem.

use knightcheck::distance::{self, Distance, Journey};
use knightcheck::reach::{self, Query, Region};
use knightcheck::{Diagnosis, Jump, Piece, Solver, diagnose, distance_map, restrict, safe_squares};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashMap};

type Point = (i64, i64);

const KNIGHT: [Point; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The moves to each square that `allows` the jump there, as far as `target`.
fn search(
    jumps: &[Point],
    start: Point,
    target: Option<Point>,
    mut allows: impl FnMut(Point, Point) -> bool,
) -> HashMap<Point, i128> {
    let (mut moves, mut queue, mut head) = (HashMap::from([(start, 0)]), vec![start], 0);
    while let Some(&here) =
        queue.get(head).filter(|_| target.is_none_or(|target| !moves.contains_key(&target)))
    {
        head += 1;
        for there in jumps.iter().map(|(dx, dy)| (here.0 + dx, here.1 + dy)) {
            if !moves.contains_key(&there) && allows(here, there) {
                moves.insert(there, moves[&here] + 1);
                queue.push(there);
            }
        }
    }
    moves
}

/// Whether a square is within these margins of the left, right, bottom and top.
fn within(
    width: usize,
    height: usize,
    [left, right, bottom, top]: [i64; 4],
) -> impl Fn(Point, Point) -> bool {
    move |_, (x, y)| (-left..width as i64 + right).contains(&x) && (-bottom..height as i64 + top).contains(&y)
}

fn point(square: knightcheck::Square) -> Point {
    (square.x as i64, square.y as i64)
}

/// For the knight on open boards of moderate size.
fn on_boards(moves: impl Fn(&Journey) -> i128 + Send + Sync) -> impl Solver<Distance> {
    let answers = distance::solver("mine", move |journey| moves(journey).try_into().ok());
    restrict(answers, |it: &Journey| {
        *it.piece() == Piece::knight() && it.blockers().next().is_none() && it.width().max(it.height()) < 200
    })
}

fn walk(journey: &Journey, jumps: &[Point], margins: [i64; 4]) -> i128 {
    let (start, target) = (point(journey.start()), point(journey.target()));
    *search(jumps, start, Some(target), within(journey.width(), journey.height(), margins))
        .get(&target)
        .unwrap_or(&-1)
}

fn on_the_plane(most: i64, moves: impl Fn(Point) -> Option<i128> + Send + Sync) -> Diagnosis {
    let solver = reach::solver("mine", |query| moves(query.target().into()).map(|moves| moves as u128));
    let takes = |it: &Query| {
        (it.piece(), it.region(), it.start()) == (&Piece::knight(), Region::Plane, [0, 0])
            && it.target().iter().all(|side| side.abs() <= most)
    };
    diagnose(&restrict(solver, takes)).unwrap()
}

fn in_a_box(jumps: &[Point], target: Point, mut allows: impl FnMut(Point, Point) -> bool) -> Option<i128> {
    let room = 2 * target.0.abs().max(target.1.abs()) + 12;
    search(jumps, (0, 0), Some(target), |from, to| to.0.abs().max(to.1.abs()) <= room && allows(from, to))
        .get(&target)
        .copied()
}

fn of_counts(jumps: &[Point]) -> [Diagnosis; 2] {
    let attacks = |board: u64| {
        let landings = (0..64)
            .filter(|at| board >> at & 1 == 1)
            .flat_map(|at| jumps.iter().map(move |(dx, dy)| (at % 8 + dx, at / 8 + dy)));
        landings.filter(|&to| within(8, 8, [0; 4])(to, to)).fold(0, |set: u64, (x, y)| set | 1 << (8 * y + x))
    };
    let counting = safe_squares::solver("count", |board| (board | attacks(board)).count_zeros() as u8);
    [diagnose(&counting).unwrap(), diagnose(&safe_squares::mask_solver("mask", attacks)).unwrap()]
}

/// The knight's jumps less some, and with some more up to `reach`.
fn wrong_jumps(reach: i64) -> impl Strategy<Value = Vec<Point>> {
    let extra = prop::collection::btree_set((-reach..=reach, -reach..=reach), 0..3);
    (prop::sample::subsequence(KNIGHT.to_vec(), 6..=8), extra)
        .prop_map(|(kept, extra)| {
            extra
                .into_iter()
                .filter(|jump| *jump != (0, 0) && !KNIGHT.contains(jump))
                .chain(kept)
                .collect::<Vec<Point>>()
        })
        .prop_filter("it must be wrong", |jumps| jumps[..] != KNIGHT)
}

fn one_wrong_bound() -> impl Strategy<Value = [i64; 4]> {
    (0..4usize, -1..=1i64)
        .prop_map(|(side, margin)| std::array::from_fn(|at| if at == side { margin } else { 0 }))
}

#[track_caller]
fn assert_lists(diagnosis: &Diagnosis, jumps: &[Point]) {
    let only = |has: &[Point], lacks: &[Point]| {
        let jumps =
            has.iter().filter(|jump| !lacks.contains(jump)).map(|&(dx, dy)| Jump::new(dx as i32, dy as i32));
        Vec::from_iter(jumps.collect::<BTreeSet<Jump>>())
    };
    assert_eq!(
        (&diagnosis.missing_jumps, &diagnosis.extra_jumps),
        (&only(&KNIGHT, jumps), &only(jumps, &KNIGHT)),
        "{}",
        diagnosis.text
    );
}

#[track_caller]
fn assert_bound(diagnosis: &Diagnosis, margins: [i64; 4]) {
    let edges = ["left column", "right column", "bottom row", "top row"];
    for (edge, margin) in edges.into_iter().zip(margins) {
        let said = [format!("never lands on the {edge}"), format!("off the board past the {edge}")]
            .map(|words| diagnosis.text.contains(&words));
        assert_eq!(said, [margin < 0, margin > 0], "{}", diagnosis.text);
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(12))]

    #[test]
    fn a_list_of_jumps_is_learnt_from_counts_and_masks(jumps in wrong_jumps(5)) {
        of_counts(&jumps).iter().for_each(|diagnosis| assert_lists(diagnosis, &jumps));
    }

    #[test]
    fn a_loose_test_of_distance_is_learnt_from_counts(leapers in prop::collection::vec((0..7i64, 3..8i64), 1..9)) {
        let is_leap = |&(dx, dy): &Point| [(1, 2)].iter().chain(&leapers).any(|&leaper| [(dx.abs(), dy.abs()), (dy.abs(), dx.abs())].contains(&leaper));
        let jumps: Vec<Point> = (-7..=7).flat_map(|dx| (-7..=7).map(move |dy| (dx, dy))).filter(is_leap).collect();
        for diagnosis in of_counts(&jumps) {
            assert_lists(&diagnosis, &jumps);
            prop_assert!(diagnosis.faults.iter().all(|fault| ["extra-jump", "manhattan"].contains(fault)), "{}", diagnosis.text);
        }
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
    fn a_short_bound_is_learnt_from_counts(side in 0..4usize) {
        let (edge, squares) = [("file a", 0x0101_0101_0101_0101), ("file h", 0x8080_8080_8080_8080), ("rank 1", 0xff), ("rank 8", 0xff_u64 << 56)][side];
        let short = safe_squares::solver("short", |board| (board | safe_squares::attacks(board) & !squares).count_zeros() as u8);
        prop_assert_eq!(diagnose(&short).unwrap().text, format!("A loop or a bounds check stops short: no attack lands on {edge}."));
    }

    #[test]
    fn jumps_and_bounds_are_learnt_from_distances(jumps in wrong_jumps(4), margins in one_wrong_bound()) {
        let diagnosis = diagnose(&on_boards(|journey| walk(journey, &jumps, margins))).unwrap();
        assert_lists(&diagnosis, &jumps);
        assert_bound(&diagnosis, margins);
    }

    #[test]
    fn jumps_and_bounds_are_learnt_from_maps(jumps in wrong_jumps(4), margins in one_wrong_bound()) {
        let rows = |board: &distance_map::Board| {
            let moves = search(&jumps, point(board.starts().next().unwrap()), None, within(board.width(), board.height(), margins));
            let row = |y: usize| (0..board.width()).map(|x| *moves.get(&(x as i64, y as i64)).unwrap_or(&-1) as i32).collect();
            (0..board.height()).rev().map(row).collect()
        };
        let takes = |it: &distance_map::Board| *it.piece() == Piece::knight() && it.starts().count() == 1 && it.blockers().next().is_none();
        let diagnosis = diagnose(&restrict(distance_map::solver("mine", rows), takes)).unwrap();
        assert_lists(&diagnosis, &jumps);
        assert_bound(&diagnosis, margins);
    }

    #[test]
    fn jumps_are_learnt_on_the_plane(jumps in wrong_jumps(3)) {
        assert_lists(&on_the_plane(30, |target| in_a_box(&jumps, target, |_, _| true)), &jumps);
    }

    #[test]
    fn the_edge_of_a_box_on_the_plane_is_found(most in 12..60i64) {
        let diagnosis = on_the_plane(100, |target| in_a_box(&KNIGHT, target, |_, (x, y)| x.abs().max(y.abs()) <= most));
        prop_assert!(diagnosis.text.starts_with(&format!("Right up to a coordinate of {most}, and wrong from {}", most + 1)), "{}", diagnosis.text);
    }
}

#[test]
fn wrong_jumps_are_told_briefly_and_drawn() {
    let typo = KNIGHT.map(|jump| if jump == (-1, -2) { (-1, -1) } else { jump });
    let [diagnosis, _] = of_counts(&typo);
    assert_eq!(diagnosis.text, "It jumps 1 left, 1 down instead of 1 left, 2 down. That looks like a typo.");
    assert!(diagnosis.picture.contains("-1  o  +  .  .  o\n-2  .  -  .  o  ."), "{}", diagnosis.picture);
    let squares = (-7..=7).flat_map(|dx| (-7..=7).map(move |dy| (dx, dy)));
    let shifted: Vec<Point> = squares
        .filter(|&(dx, dy)| (dx, dy) != (0, 0) && [0, 5].contains(&((dx * dx + dy * dy) % 32)))
        .collect();
    assert_eq!(of_counts(&shifted)[0].text, "It also jumps as a (1,6) leaper and a (4,4) leaper.");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn each_rule_on_a_board_is_named() {
    let right = |journey: &Journey| distance::moves(journey).map_or(-1, i128::from);
    let depth = |it: &Journey| {
        search(&KNIGHT, point(it.start()), None, within(it.width(), it.height(), [0; 4]))
            .into_values()
            .max()
            .unwrap()
    };
    type Moves<'a> = &'a (dyn Fn(&Journey) -> i128 + Sync);
    let solvers: [(Moves, &[&str], &str); 11] = [
        (&|it| right(it) + i128::from(right(it) >= 0), &["offset"], "Every answer is 1 too high"),
        (
            &|it| if right(it) == 0 { 2 } else { right(it) },
            &["same-square"],
            "When the start is the target, it gives 2",
        ),
        (&|it| if right(it) < 0 { depth(it) } else { right(it) }, &["unreachable"], "the last depth"),
        (&|it| walk(it, &KNIGHT, [9; 4]), &["ignores-edges"], "formula for the plane"),
        (
            // Like the plane in a corner, but not on the edge of a 4x4 board.
            &|it| {
                if it.start().x.abs_diff(it.target().x) * it.start().y.abs_diff(it.target().y) == 1 {
                    2
                } else {
                    right(it)
                }
            },
            &[],
            "No known fault",
        ),
        (&|it| walk(it, &KNIGHT, [1, -1, 1, -1]), &["shifted-bounds"], "count from 1 and bounds from 0"),
        (
            &|it| if it.width().max(it.height()) > 100 { -1 } else { right(it) },
            &["size-limit"],
            "up to a side of 100, and wrong from 101",
        ),
        (&|it| if right(it) > 20 { -1 } else { right(it) }, &["move-limit"], "up to 20 moves"),
        (
            &|it| if it.width() != it.height() && right(it) > 0 { 77 } else { right(it) },
            &[],
            "Exactly when the board is not square, it gives 77",
        ),
        (&|it| if right(it) == 3 { 5 } else { right(it) }, &[], "never with too few moves"),
        (&|it| walk(it, &KNIGHT[1..], [0; 4]).max(0), &["missing-jump", "unreachable"], "1 right, 2 up"),
    ];
    for (moves, faults, words) in solvers {
        let diagnosis = diagnose(&on_boards(moves)).unwrap();
        assert!(diagnosis.faults == faults && diagnosis.text.contains(words), "{words}: {diagnosis:?}");
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn a_search_that_is_fenced_in_is_not_taken_for_a_closed_form() {
    let folded = |(x, y): Point| (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let with_joined_keys = |target: Point| {
        let mut keys = BTreeSet::from(["00".to_owned()]);
        in_a_box(&KNIGHT, target, |_, (x, y)| keys.insert(format!("{x}{y}")))
    };
    let gap = |from: Point, to: Point| (from.0 - to.0).abs() + (from.1 - to.1).abs();
    type Moves<'a> = &'a (dyn Fn(Point) -> Option<i128> + Sync);
    let solvers: [(Moves, &[&str]); 5] = [
        (
            &|(x, y)| {
                in_a_box(&KNIGHT, (x.abs(), y.abs()), |_, to| {
                    to.0.min(to.1) >= -2 && to.0 <= x.abs() && to.1 <= y.abs()
                })
            },
            &[],
        ),
        (
            &|target| in_a_box(&KNIGHT, folded(target), |_, (x, y)| y <= x && y >= 0),
            &["narrow-box", "plane-as-quadrant", "wedge"],
        ),
        (
            &|target| in_a_box(&KNIGHT, target, |from, to| gap(to, target) <= gap(from, target)),
            &["never-steps-away"],
        ),
        (&with_joined_keys, &["key-collision"]),
        (&|target| in_a_box(&KNIGHT, target, |_, to| to != (1, 2) || target == to), &[]),
    ];
    for (moves, faults) in solvers {
        let diagnosis = on_the_plane(30, moves);
        assert_eq!(diagnosis.faults, faults, "{}", diagnosis.text);
    }
    // With signs dropped, a quadrant and one missing jump give the very same answers.
    let text = on_the_plane(30, solvers[0].0).text;
    assert!(
        ["never goes past the target", "as a quadrant", "is never made"]
            .iter()
            .all(|cause| text.contains(cause)),
        "{text}"
    );
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn each_rule_of_safe_squares_is_named() {
    use safe_squares::{attacks, count};
    let safe = |covered: u64| covered.count_zeros() as u8;
    type Count<'a> = &'a (dyn Fn(u64) -> u8 + Sync);
    let solvers: [(Count, &str, &str); 8] = [
        (
            &|board| {
                safe(
                    (board | attacks(board))
                        .to_le_bytes()
                        .into_iter()
                        .fold(0, |all, row| all | u64::from(row))
                        * (u64::MAX / 255),
                )
            },
            "shared-rows",
            "one same list",
        ),
        (
            &|board| if board == 0 { panic!() } else { count(board) },
            "empty-board",
            "Exactly when the board is empty, it gives no answer.",
        ),
        (&|board| count(board).max(1), "zero-answer", "Exactly when no square is safe, it gives 1."),
        (&|board| safe(board | attacks(board & board.wrapping_neg())), "one-knight", "a1, b1"),
        (
            &|board| safe(board | board.checked_ilog2().map_or(0, |last| attacks(1 << last))),
            "one-knight",
            "h8, g8",
        ),
        (&|board| count((board as f64 % 2f64.powi(64)) as u64), "floating-point", "float"),
        (&|board| count(board as i32 as u64), "32-bit", "32 bits"),
        (&|board| count(board.checked_shl(board.leading_zeros()).unwrap_or(0)), "unpadded", "leading zeros"),
    ];
    for (count, fault, words) in solvers {
        let diagnosis = diagnose(&safe_squares::solver("mine", count)).unwrap();
        assert!(diagnosis.faults == [fault] && diagnosis.text.contains(words), "{fault}: {}", diagnosis.text);
    }
    let int_shifts = |from: u8| {
        (0..64)
            .filter(|to| attacks(1 << from) >> to & 1 == 1)
            .fold(0, |set, to| set | 1_i32.wrapping_shl(to) as u64)
    };
    assert_eq!(diagnose(&safe_squares::table_solver("int", int_shifts)).unwrap().faults, ["32-bit"]);
}
