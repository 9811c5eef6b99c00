//! The reach solvers, and the diagnosis of wrong ones.

use knightcheck::internal::{Generate, Rng, Scope, seeded};
use knightcheck::reach::{Query, Reach, Region, route, solver};
use knightcheck::{Corpus, Jump, Piece, Problem, Square, assert_agrees, check, distance_map, fuzz, restrict};

fn query(piece: &Piece, region: Region, start: [i64; 2], target: [i64; 2]) -> Query {
    Query::new(piece.clone(), region, start, target).unwrap()
}

/// The fewest moves, after playing the route.
fn replayed(query: &Query) -> Option<i128> {
    let Some(route) = route(query).ok()? else { return Some(-1) };
    let mut here = query.start().map(i128::from);
    for leg in route.legs() {
        here = [
            here[0] + i128::from(leg.jump.dx) * leg.times as i128,
            here[1] + i128::from(leg.jump.dy) * leg.times as i128,
        ];
        assert!(leg.times > 0 && query.piece().jumps().contains(&leg.jump), "{query}");
        assert!(query.region() == Region::Plane || (here[0] >= 0 && here[1] >= 0), "{query}");
    }
    assert_eq!(here, query.target().map(i128::from), "{query}");
    Some(route.moves() as i128)
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn the_solvers_agree_and_every_route_can_be_played() {
    let runs = 400;
    for built_in in Reach::solvers() {
        let report = fuzz(built_in.as_ref(), 1, runs);
        assert!(report.is_ok() && report.passed * 10 > runs * 7 && report.skipped > 0, "{report}");
    }
    for run in 0..2000 {
        let query = Reach::generate(&mut seeded(2, run), &Scope::default());
        let goes_up = query.piece().jumps().iter().all(|jump| jump.dy > 0);
        assert!(replayed(&query).is_some() || (query.region() == Region::Quadrant && !goes_up), "{query}");
    }
}

#[test]
fn the_lattice_declines_no_case() {
    let report =
        check(&solver("replayed", |query| replayed(query).unwrap().try_into().ok()), &Corpus::built_in());
    assert_eq!((report.failed, report.skipped), (0, 0));
}

#[test]
fn awkward_pieces_agree_with_the_search_near_the_start() {
    let lattice = Reach::solvers().pop().unwrap();
    let mut dice = seeded(3, 0);
    for _ in 0..60 {
        let jumps: Vec<Jump> = (0..dice.between(2, 5))
            .map(|_| Jump::new(dice.between(-8, 8) as i32, dice.between(-2, 8) as i32))
            .collect();
        let Ok(piece) = Piece::new(jumps) else { continue };
        let queries: Vec<Query> = (0..30)
            .map(|_| query(&piece, Region::Plane, [0, 0], [dice.between(-40, 40), dice.between(-5, 60)]))
            .collect();
        assert_agrees(lattice.as_ref(), &queries);
    }
}

#[test]
fn every_leaper_is_exact_in_the_quadrant_up_to_1000() {
    for piece in (0..=8).flat_map(|a| (a.max(1)..=8).map(move |b| Piece::leaper(a, b).unwrap())) {
        for (start, target) in [
            ([0, 0], [1, 1]),
            ([0, 0], [1000, 0]),
            ([0, 0], [999, 1000]),
            ([1, 0], [0, 997]),
            ([1000, 0], [1000, 1]),
            ([840, 840], [0, 0]),
        ] {
            let (quadrant, plane) =
                (query(&piece, Region::Quadrant, start, target), query(&piece, Region::Plane, start, target));
            assert!(replayed(&quadrant) >= replayed(&plane), "{quadrant}");
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn a_long_leaper_is_exact_in_the_corner() {
    let piece = Piece::leaper(1, 60).unwrap();
    let board = distance_map::Board::new(4000, 4000, piece.clone(), [Square::new(0, 0)], []).unwrap();
    // No route of 120 moves that comes back goes further than 3,600 squares.
    assert_eq!(distance_map::distances(&board).get(Square::new(1, 1)), Some(120));
    assert_eq!(replayed(&query(&piece, Region::Quadrant, [0, 0], [1, 1])), Some(120));
}

#[test]
fn the_published_counts_of_squares_hold() {
    for (piece, counts) in
        [("knight", [1, 8, 32, 68, 96, 120, 148, 176]), ("zebra", [1, 8, 32, 88, 192, 304, 372, 416])]
    {
        let piece: Piece = piece.parse().unwrap();
        let moves: Vec<i128> = (-21..=21)
            .flat_map(|x| (-21..=21).map(move |y| [x, y]))
            .filter_map(|target| replayed(&query(&piece, Region::Plane, [0, 0], target)))
            .collect();
        assert_eq!(
            [0, 1, 2, 3, 4, 5, 6, 7].map(|wanted| moves.iter().filter(|&&moves| moves == wanted).count()),
            counts
        );
    }
}

/// The knight's closed form, without its exceptions.
fn formula([x, y]: [i64; 2]) -> i128 {
    let (long, short) = (i128::from(x.abs().max(y.abs())), i128::from(x.abs().min(y.abs())));
    let least = ((long + 1) / 2).max((long + short + 2) / 3);
    least + (least + long + short) % 2
}

fn greedy([mut x, mut y]: [i64; 2]) -> i128 {
    let mut moves = 0;
    while x != 0 && y != 0 && moves < 1000 {
        let (dx, dy) = if x.abs() > y.abs() { (2, 1) } else { (1, 2) };
        (x, y, moves) = (x - dx * x.signum(), y - dy * y.signum(), moves + 1);
    }
    moves
}

#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn each_kind_is_caught_shrunk_and_named() {
    let knight = |region: Region, target: [i64; 2]| {
        replayed(&query(&Piece::knight(), region, [0, 0], target)).unwrap_or(-1)
    };
    type Moves<'a> = &'a (dyn Fn([i64; 2]) -> i128 + Sync);
    let solvers: [(Moves, Region, &str, i64); 5] = [
        (&formula, Region::Plane, "missing-exceptions", 2),
        (
            &|[x, y]| (i128::from(x.abs().max(y.abs())) / 2).max(knight(Region::Plane, [x, y]) - 1),
            Region::Plane,
            "rounding",
            2,
        ),
        (&greedy, Region::Plane, "stops-early", 4),
        (
            &|[x, y]| if x < 0 || y < 0 { -1 } else { knight(Region::Plane, [x, y]) },
            Region::Quadrant,
            "leaves-quadrant",
            1,
        ),
        (
            &|target| knight(Region::Plane, target.map(|side| side as f64 as i64)),
            Region::Plane,
            "floating-point",
            1 << 56,
        ),
    ];
    for (moves, region, fault, extent) in solvers {
        let applies = |query: &Query| {
            (query.piece(), query.region(), query.start()) == (&Piece::knight(), region, [0, 0])
        };
        let wrong = restrict(solver("wrong", |query| moves(query.target()).try_into().ok()), applies);
        for report in [check(&wrong, &Corpus::built_in()), fuzz(&wrong, 1, 20_000)] {
            assert_eq!(report.diagnosis.as_ref().expect(fault).faults, [fault], "{report}");
            assert!(
                report.smallest.as_ref().unwrap().input.target().iter().all(|side| side.abs() <= extent),
                "{report}"
            );
        }
    }
    assert_eq!((formula([1, 0]), greedy([1, 0])), (1, 0));
}

#[test]
fn floating_point_is_caught_for_the_major_and_named_beside_another_fault() {
    let faults = |piece: &str, moves: fn([i64; 2]) -> Option<u128>| {
        let piece: Piece = piece.parse().unwrap();
        let applies =
            |query: &Query| (query.piece(), query.region(), query.start()) == (&piece, Region::Plane, [0, 0]);
        let wrong = restrict(solver("wrong", |query| moves(query.target())), applies);
        check(&wrong, &Corpus::built_in()).diagnosis.unwrap().faults
    };
    let wedge =
        |[x, y]: [i64; 2]| (x.abs() as f64 / 3.0 <= y as f64 && (x + y) % 2 == 0).then_some(y as u128);
    assert_eq!(faults("major", wedge), ["floating-point"]);
    let in_floats = |target: [i64; 2]| Some(formula(target.map(|side| side as f64 as i64)) as u128);
    assert_eq!(faults("knight", in_floats), ["missing-exceptions", "floating-point"]);
}
