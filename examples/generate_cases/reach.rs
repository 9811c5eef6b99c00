//! The reach groups.

use crate::{File, file};
use knightcheck::Case;
use knightcheck::internal::new_case;
use knightcheck::reach::{Query, Reach, Region};
use std::collections::HashMap;

const SEARCHED: &str =
    "Made by examples/generate_cases, which finds each answer by a plain search of its own.";
const E18: i64 = 1_000_000_000_000_000_000;

type Point = [i64; 2];

fn query(piece: &str, region: Region, start: Point, target: Point) -> Query {
    Query::new(piece.parse().expect("this is a piece"), region, start, target).expect("this is a journey")
}

/// The moves to each square that can be reached without going 120 from the origin, which is ample here.
fn search(piece: &str, region: Region, start: Point) -> HashMap<Point, i128> {
    let (query, low) = (query(piece, region, start, start), if region == Region::Plane { -120 } else { 0 });
    let (mut moves, mut level): (HashMap<Point, i128>, Vec<Point>) = (HashMap::new(), vec![start]);
    for count in 0.. {
        level.retain(|&point| {
            point.iter().all(|side| (low..=120).contains(side))
                && !moves.contains_key(&point)
                && moves.insert(point, count).is_none()
        });
        if level.is_empty() {
            break;
        }
        let onward = |&[x, y]: &Point| {
            query.piece().jumps().iter().map(move |jump| [x + i64::from(jump.dx), y + i64::from(jump.dy)])
        };
        level = level.iter().flat_map(onward).collect();
    }
    moves
}

fn case(label: &str, why: &str, query: Query, expected: i128) -> Case<Reach> {
    let from = if query.start() == [0, 0] {
        String::new()
    } else {
        format!("-from-{},{}", query.start()[0], query.start()[1])
    };
    new_case(
        &format!("{label}-{}{from}-to-{},{}", query.region(), query.target()[0], query.target()[1]),
        why,
        query,
        expected,
    )
}

fn searched(
    label: &str,
    why: &str,
    piece: &str,
    region: Region,
    start: Point,
    targets: &[Point],
) -> Vec<Case<Reach>> {
    let moves = search(piece, region, start);
    targets
        .iter()
        .map(|&target| {
            case(label, why, query(piece, region, start, target), moves.get(&target).copied().unwrap_or(-1))
        })
        .collect()
}

fn rectangle(xs: std::ops::RangeInclusive<i64>, ys: std::ops::RangeInclusive<i64>) -> Vec<Point> {
    ys.flat_map(|y| xs.clone().map(move |x| [x, y])).collect()
}

pub fn files() -> Vec<File> {
    vec![
        published(),
        file("knight", SEARCHED, knights()),
        majors(),
        file("piece", SEARCHED, pieces()),
        middle(),
        far(),
        huge(),
    ]
}

fn published() -> File {
    let [plane, quadrant] = [Region::Plane, Region::Quadrant].map(|region| search("knight", region, [0, 0]));
    let knight = |label: &str, region: Region, target: Point, moves: i128| {
        assert_eq!(if region == Region::Plane { plane[&target] } else { quadrant[&target] }, moves);
        case(label, "The answer is published.", query("knight", region, [0, 0], target), moves)
    };
    let along_axis = (0..)
        .zip([0, 3, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7])
        .map(|(x, moves)| knight("a018837", Region::Plane, [x, 0], moves));
    let mut cases: Vec<Case<Reach>> = along_axis.collect();
    cases.extend([
        knight("a049604", Region::Quadrant, [1, 1], 4),
        knight("a049604", Region::Plane, [1, 1], 2),
        knight("leetcode-1197", Region::Plane, [2, 1], 1),
        knight("leetcode-1197", Region::Plane, [5, 5], 4),
    ]);
    file("published", "The knight's distances from OEIS A018837 and A049604, and from LeetCode 1197.", cases)
}

fn knights() -> Vec<Case<Reach>> {
    let knight = |why: &str, region: Region, start: Point, targets: &[Point]| {
        searched("knight", why, "knight", region, start, targets)
    };
    [
        knight(
            "Closed forms have their exceptions near the start.",
            Region::Plane,
            [0, 0],
            &rectangle(-3..=4, -3..=4),
        ),
        knight(
            "Either side of the line where the closed form changes.",
            Region::Plane,
            [0, 0],
            &[[40, 19], [40, 20], [41, 21], [-7, 99], [100, -100], [61, 60]],
        ),
        knight("The edges matter near the corner.", Region::Quadrant, [0, 0], &rectangle(-1..=3, -1..=3)),
        knight(
            "The start is not the origin.",
            Region::Plane,
            [5, -7],
            &[[5, -7], [6, -6], [0, 0], [-20, 13]],
        ),
        knight("The start is not the origin.", Region::Quadrant, [1, 1], &[[0, 0], [2, 2], [0, 2], [30, 0]]),
    ]
    .concat()
}

fn majors() -> File {
    let reached = search("major-long", Region::Quadrant, [0, 0]);
    let rows = (0..=6).map(|y| reached.keys().filter(|point| point[1] == y).count());
    assert!(rows.eq([1, 1, 3, 4, 7, 8, 10]));
    let mut cases: Vec<Case<Reach>> = Vec::new();
    for (piece, why) in [
        ("major", "The Major of the exercise's question."),
        ("major-long", "The Major of the exercise's published answer."),
    ] {
        let plane = [
            rectangle(-4..=4, 0..=2),
            vec![[0, -2], [6, 2], [8, 2], [-9, 3], [-11, 3], [5, 3], [30, 20], [31, 20], [32, 20]],
        ]
        .concat();
        cases.extend(searched(piece, why, piece, Region::Plane, [0, 0], &plane));
        cases.extend(searched(
            piece,
            why,
            piece,
            Region::Quadrant,
            [0, 0],
            &[rectangle(0..=6, 1..=4), vec![[-1, 1], [0, 40]]].concat(),
        ));
    }
    file("major", SEARCHED, cases)
}

fn pieces() -> Vec<Case<Reach>> {
    let targets: [Point; 6] = [[1, 0], [1, 1], [0, 2], [-2, 4], [12, 6], [25, 31]];
    let pieces = [
        ("camel", "camel", "It keeps to one colour."),
        ("zebra", "zebra", "A neighbour is several moves away."),
        ("giraffe", "giraffe", "A neighbour is many moves away."),
        ("wazir", "wazir", "The distance is |x| + |y|."),
        ("ferz", "ferz", "It keeps to one colour."),
        ("king", "king", "Several jumps are equally good."),
        ("leaper-2-4", "2,4", "It reaches a quarter of the squares."),
        ("leaper-7-8", "7,8", "The quadrant's corner hampers it."),
        ("one-jump", "+2,+1", "It has one jump."),
        ("line", "2,1 -6,-3", "It keeps to a line, but goes both ways."),
        ("coins", "3,0 5,0 0,1", "Small sums of 3 and 5 have gaps."),
        ("forward-knight", "fhN", "It only goes forward."),
        ("twelve-jumps", "WN", "It has more jumps than a knight."),
        ("pinwheel", "1,2 -3,-1 2,-2", "No jump has its opposite."),
    ];
    let both = |(label, piece, why): (&str, &str, &str)| {
        [Region::Plane, Region::Quadrant]
            .map(|region| searched(label, why, piece, region, [0, 0], &targets))
            .concat()
    };
    pieces.into_iter().flat_map(both).collect()
}

/// Formulas that owe nothing to the library's method. Each is first held to the search.
fn closed_form(piece: &str, [x, y]: Point) -> i128 {
    let (long, short) = (i128::from(x.abs().max(y.abs())), i128::from(x.abs().min(y.abs())));
    let knight = |long: i128, short: i128| {
        let least = ((long + 1) / 2).max((long + short + 2) / 3);
        least + (least + long + short) % 2 + 2 * i128::from(matches!((long, short), (1, 0) | (2, 2)))
    };
    let on_colour = |moves: i128| if (long + short) % 2 == 0 { moves } else { -1 };
    match piece {
        "knight" => knight(long, short),
        // A camel is a knight on the squares of one colour, turned by 45 degrees.
        "camel" => on_colour(knight((long + short) / 2, (long - short) / 2)),
        "wazir" => long + short,
        "king" => long,
        "ferz" => on_colour(long),
        _ if y >= 0 && i128::from(x.abs()) <= 3 * i128::from(y) => on_colour(y.into()),
        _ => -1,
    }
}

fn middle() -> File {
    let targets: [Point; 16] = [
        [101, 0],
        [126, 3],
        [-3, 129],
        [150, 150],
        [-200, -100],
        [257, -2],
        [0, 300],
        [-300, 0],
        [301, 302],
        [513, 255],
        [-5, -1000],
        [1001, 1000],
        [1025, -512],
        [-2049, 7],
        [4097, 4096],
        [9999, -5000],
    ];
    let why = "Past the array or the box that a search often has.";
    let knight = |target: Point| {
        case("knight", why, query("knight", Region::Plane, [0, 0], target), closed_form("knight", target))
    };
    file("middle", "Answers by the closed form in examples/generate_cases.", targets.map(knight))
}

fn far() -> File {
    let mut cases: Vec<Case<Reach>> = Vec::new();
    let targets: [Point; 9] = [
        [10_000, 3],
        [-(1 << 31) - 1, 1 << 32],
        [(1 << 53) + 1, 2],
        [E18, E18],
        [E18, 0],
        [E18 - 1, E18 / 2],
        [-E18 + 1, E18 / 3],
        [E18 - 7, -E18 + 12_345],
        [123_456_789_012_345_677, 987_654_321_098_765_433],
    ];
    for piece in ["knight", "camel", "wazir", "king", "ferz", "major"] {
        let near = search(piece, Region::Plane, [0, 0]);
        assert!(
            rectangle(-40..=40, -40..=40)
                .into_iter()
                .all(|point| closed_form(piece, point) == near.get(&point).copied().unwrap_or(-1))
        );
        let far = |region: Region, target: Point| {
            case(
                piece,
                "Too far to search, or to hold in a float.",
                query(piece, region, [0, 0], target),
                closed_form(piece, target),
            )
        };
        cases.extend(targets.map(|target| far(Region::Plane, target)));
        if piece == "major" {
            // On the rim of its wedge and just outside, which a float cannot tell apart.
            let rim = [
                [3 * (E18 / 10), E18 / 10],
                [3 * (E18 / 10) + 2, E18 / 10],
                [-3 * (E18 / 4) - 5, E18 / 4 + 1],
            ];
            cases.extend(rim.map(|target| far(Region::Plane, target)));
        }
        // For these two, the quadrant changes no distance far from the corner.
        if piece == "knight" || piece == "major" {
            cases.extend(
                [[E18, E18], [0, E18], [E18 - 1, E18 / 3]].map(|target| far(Region::Quadrant, target)),
            );
        }
    }
    file(
        "far",
        "Answers by the closed forms in examples/generate_cases, each first checked by search near the start.",
        cases,
    )
}

fn huge() -> File {
    // The two jumps span an area of 1, so there is one way to the target: 13 and 15 times 10^18.
    let (x, y) = (i128::from(E18), i128::from(-E18));
    let moves = (7 * y - 6 * x).abs() + (7 * x - 8 * y).abs();
    let query = query("8,7 -8,-7 7,6 -7,-6", Region::Plane, [0, 0], [E18, -E18]);
    file::<Reach>(
        "huge",
        "Solved as two linear equations.",
        [new_case("past-64-bits", "The count does not fit in 64 bits.", query, moves)],
    )
}
