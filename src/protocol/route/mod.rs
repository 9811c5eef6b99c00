//! Finds the route in what a solver returned or printed.
//!
//! People write a route among headings, echoes of the question and debug prints. So the squares of a text are cut
//! into *runs* wherever words come between them, and any runs that together make a right route are accepted. A
//! fault cannot hide in that leniency, since it would have to do so on every input.

mod notation;

pub use notation::{Notation, Written};

use super::NO_VALUES;
use crate::model::route::{Route, is_jump};
use crate::piece::{Point, Trip};
use crate::text::integer;
use notation::{Mention, numbers_in, words_in};
use std::ops::Range;

/// What stands between a function's printed text and its returned value, when both are read.
pub const PARTING: char = '\x1e';

/// What should have been in a reply that holds no route.
pub const WANTED: &str = "a route: the squares from the start to the target";

const UNITS: [&str; 5] = ["move", "step", "jump", "turn", "hop"];

/// How solvers say that they found no route.
const NO_ROUTE_PHRASES: [&str; 8] =
    ["no path", "no route", "no valid", "no solution", "not found", "reachable", "possible", "reach"];
const NO_ROUTE_VALUES: [&str; 9] = ["", "[]", "{}", "-1", "false", "none", "null", "nil", "undefined"];

/// A text with more counts than this is tracing its search.
const MOST_COUNTS: usize = 2;

/// The route in `reply`, which is a right one if any reading of it is. It has no squares if the solver says that
/// there is no route. A shortest route takes `fewest` moves.
pub fn read(reply: &str, notation: Notation, trip: &Trip, fewest: i128) -> Option<Route> {
    let reply = anstream::adapter::strip_str(&reply.replace(PARTING, "\u{e000}")).to_string();
    let (printed, returned) = reply.split_once('\u{e000}').unwrap_or((&reply, ""));
    let [in_print, in_value] = [printed, returned].map(|text| Found::in_text(text, notation, trip, fewest));
    let counts: Vec<i128> = [&in_print.counts[..], &in_value.counts].concat();
    let has_heading = !in_print.counts.is_empty();
    let squares = match (in_print.squares, in_value.squares) {
        // A route under a count of its moves is the answer. What is returned beside it may be anything.
        (Some(squares), _) if has_heading && squares.len() > 2 => squares,
        // A function that returns a number has answered with that, and what it printed is only talk.
        (Some(squares), _)
            if !has_heading && fewest > 0 && integer(returned.trim()).is_some_and(|it| it >= 0) =>
        {
            Some(squares).filter(|it| Route::through(it.clone()).flaw(trip, fewest).is_none())?
        }
        (Some(printed), Some(returned)) => nearest([returned, printed], trip, fewest)?,
        (Some(squares), None) | (None, Some(squares)) => squares,
        (None, None) => without_squares(&format!("{printed} {returned}"), trip)?,
    };
    let mut route = Route::through(squares);
    route.count = counts.iter().find(|&&count| count == route.moves()).or(counts.last()).copied();
    let stands_for_a_count = |value: &&str| {
        UNITS.iter().any(|unit| {
            reply.contains(&format!("{value} {unit}")) || reply.contains(&format!("{unit}s: {value}"))
        })
    };
    route.lost_count = NO_VALUES.into_iter().find(stands_for_a_count);
    Some(route)
}

/// What a `text` that names no route means. It may say that the piece is there already.
fn without_squares(text: &str, trip: &Trip) -> Option<Vec<Point>> {
    let text = text.trim().to_lowercase();
    let denies = ["no", "not", "t", "cannot", "unreachable", "impossible"]
        .iter()
        .any(|denial| words_in(&text).any(|(_, word)| word == *denial));
    let finds_none = NO_ROUTE_VALUES.contains(&text.as_str())
        || text.ends_with(" -1")
        || (denies && NO_ROUTE_PHRASES.iter().any(|phrase| text.contains(phrase)));
    if finds_none { Some(Vec::new()) } else { (trip.start == trip.target).then(|| vec![trip.start]) }
}

/// What one text holds.
struct Found {
    squares: Option<Vec<Point>>,
    /// The numbers that it gives as counts of moves.
    counts: Vec<i128>,
}

impl Found {
    fn in_text(text: &str, notation: Notation, trip: &Trip, fewest: i128) -> Self {
        let readings = notation.readings(text, trip.size.unwrap_or([1, 1]));
        let mut best: Option<(_, Vec<Mention>)> = None;
        for route in readings.flat_map(|mentions| routes_in(text, &mentions, trip, fewest)) {
            let key @ (is_right, ..) = nearness(&squares_of(&route), trip, fewest);
            if best.as_ref().is_none_or(|(bar, _)| key > *bar) {
                best = Some((key, route));
            }
            if is_right {
                break;
            }
        }
        let best = best.map(|(_, route)| route);
        let taken: Vec<Range<usize>> = best.iter().flatten().map(|it| it.place.clone()).collect();
        // Any number could be an index, so squares count only if they have something to do with the trip.
        let is_about_the_trip = |squares: &Vec<Point>| {
            squares.iter().any(|&it| it == trip.start || it == trip.target || is_jump(trip, trip.start, it))
        };
        let squares = best.as_deref().map(squares_of).filter(is_about_the_trip);
        let counts = counts_in(text, if squares.is_some() { &taken } else { &[] });
        Self { squares, counts: if counts.len() > MOST_COUNTS { Vec::new() } else { counts } }
    }
}

fn squares_of(mentions: &[Mention]) -> Vec<Point> {
    mentions.iter().map(|mention| mention.square).collect()
}

/// A key by which the route that a solver most likely means is the greatest.
fn nearness(squares: &[Point], trip: &Trip, fewest: i128) -> (bool, bool, i64) {
    let route = Route::through(squares.to_vec());
    // A misreading makes a jump or meets an end only by chance, and seldom in the right place.
    let step = |it: &[Point]| i64::from(is_jump(trip, it[0], it[1]) || is_jump(trip, it[1], it[0]));
    let ends = [squares.first(), squares.last()].into_iter().flatten();
    let ends = ends.filter(|&&end| end == trip.start || end == trip.target).count() as i64;
    let jumps = 4 * squares.windows(2).map(step).sum::<i64>() / route.moves().max(1) as i64;
    (route.flaw(trip, fewest).is_none(), route.illegality(trip).is_none(), 4 * ends + jumps)
}

fn nearest(routes: [Vec<Point>; 2], trip: &Trip, fewest: i128) -> Option<Vec<Point>> {
    routes.into_iter().rev().max_by_key(|squares| nearness(squares, trip, fewest))
}

/// The stretches of `mentions` that may be the route, the likeliest first.
fn routes_in(text: &str, mentions: &[Mention], trip: &Trip, fewest: i128) -> Vec<Vec<Mention>> {
    let is_parted = |one: &Mention, next: &Mention| {
        let gap = &text[one.place.end..next.place.start];
        let line_so_far = || text[..one.place.start].rsplit('\n').next().unwrap_or_default();
        gap.contains(|c: char| c.is_alphabetic() || c == ':')
            || (gap.contains('\n') && line_so_far().contains(char::is_alphabetic))
            || (trip.start != trip.target && [one.square, next.square] == [trip.target, trip.start])
    };
    let mut cuts: Vec<usize> =
        (1..mentions.len()).filter(|&at| is_parted(&mentions[at - 1], &mentions[at])).collect();
    cuts.insert(0, 0);
    cuts.push(mentions.len());

    // "From a1 to c2" before the route, or in place of one that was not found, only repeats the question.
    let is_echoed = cuts.contains(&2) && squares_of(&mentions[..2]) == [trip.start, trip.target];
    let is_alone = mentions.len() == 2 && (fewest == 1 || !text.contains(char::is_alphabetic));
    let skipped = if is_echoed && !is_alone { 2 } else { 0 };
    let (rest, length) = (&mentions[skipped..], fewest.max(0) as usize + 1);
    let is_whole = |&&start: &&usize| {
        start >= skipped
            && cuts.binary_search(&(start + length)).is_ok()
            && Route::through(squares_of(&mentions[start..start + length])).joins_the_ends(trip)
    };
    let mut routes: Vec<Vec<Mention>> =
        cuts.iter().filter(is_whole).map(|&start| mentions[start..start + length].to_vec()).collect();
    let runs = cuts.windows(2).map(|cut| &mentions[cut[0]..cut[1]]);
    let longest = runs.max_by_key(|run| run.len()).filter(|run| run.len() > 2);
    routes.push(longest.unwrap_or(rest).to_vec());
    // Each move may have a line of its own, as in "a1 -> b3" and "b3 -> d4".
    let is_chain = |squares: &[Mention]| {
        let has_words_or_lines = |it: &[Mention]| {
            text[it[0].place.end..it[1].place.start]
                .contains(|c: char| c == '\n' || c.is_alphabetic() || c == ']')
        };
        squares.len() >= 4
            && squares.len().is_multiple_of(2)
            && squares[1..].chunks_exact(2).all(|it| it[0].square == it[1].square && has_words_or_lines(it))
    };
    for chain in [mentions, rest].into_iter().filter(|it| is_chain(it)) {
        routes.push(chain.iter().step_by(2).chain(chain.last()).cloned().collect());
    }
    routes.retain(|route| !route.is_empty());
    routes
}

/// The numbers in "3 moves" and in "moves: 3", but for those that are `taken` as parts of squares.
fn counts_in(text: &str, taken: &[Range<usize>]) -> Vec<i128> {
    let is_count = |place: &Range<usize>| {
        let after = text[place.end..].trim_start_matches(' ');
        let mut words_after = words_in(after).take(2).map(|(_, word)| word.to_lowercase());
        let unit_after = match words_after.next() {
            Some(word) if word == "knight" => words_after.next(),
            word => word,
        };
        let before = text[..place.start].trim_end_matches([' ', ':', '=', '"']);
        let label = words_in(before).rev().map(|(_, word)| word.to_lowercase()).find(|word| word != "is");
        let names = |word: Option<String>, endings: &[&str]| {
            word.is_some_and(|word| {
                UNITS.iter().any(|it| word.strip_prefix(it).is_some_and(|s| endings.contains(&s)))
            })
        };
        (after.starts_with(char::is_alphabetic) && names(unit_after, &["", "s"]))
            || (before.ends_with(char::is_alphabetic) && names(label, &["s"]))
    };
    let is_taken = |place: &Range<usize>| {
        taken.get(taken.partition_point(|it| it.end <= place.start)).is_some_and(|it| it.start <= place.start)
    };
    let numbers = numbers_in(text).into_iter().filter(|(place, _)| !is_taken(place) && is_count(place));
    numbers.map(|(_, count)| count.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::route::Flaw;
    use crate::piece::Piece;

    fn route(reply: &str, target: Point, fewest: i128) -> Option<(Trip, Route)> {
        let trip = Trip::new(&Piece::knight(), Some([8, 8]), [0, 0], target);
        read(reply, Notation::default(), &trip, fewest).map(|route| (trip, route))
    }

    #[test]
    fn a_right_route_is_found_however_it_is_written() {
        for reply in [
            "\x1e[[0,0],[1,2],[3,3]]",
            "\x1e0,0,2,1,3,3",
            "You made it in 2 moves! Here's your path:\n[ 0, 0 ]\n[ 1, 2 ]\n[ 3, 3 ]\n\x1e",
            "From [0, 0] to [3, 3] in 2 moves:\n[0, 0]\n[1, 2]\n[3, 3]\x1e[[3,3],[1,2],[0,0]]",
            "> knightMoves([0,0],[3,3])\n\x1b[32m(0, 0)\x1b[0m -> (1, 2) -> (3, 3)",
            "Start: [0,0]\nMove 1: [1,2]\nMove 2: [3,3]\nMoves: 2",
            "visiting 0,0\nvisiting 2,1\nvisiting 1,2\nvisiting 4,2\n\x1e[[0,0],[1,2],[3,3]]",
            "\x1e{moves:2,path:[{x:0,y:0},{x:1,y:2},{x:3,y:3}]}",
            "\x1e[[[row,0],[col,0]],[[row,1],[col,2]],[[row,3],[col,3]]]",
            "\x1e[2,[[0,0],[1,2],[3,3]]]",
            "\x1e[[[0,0],[1,2],[3,3]],[[0,0],[2,1],[3,3]]]",
            "[0,0] -> [1,2]\n[1,2] -> [3,3]",
            "A1-B3-D4",
            "a8 c7 d5",
            "2\n0 0\n1 2\n3 3",
            "\x1e[0,17,27]",
        ] {
            let (trip, route) = route(reply, [3, 3], 2).unwrap_or_else(|| panic!("{reply:?}"));
            assert_eq!(route.flaw(&trip, 2), None, "{reply:?}: {route:?}");
        }
    }

    #[test]
    fn a_wrong_route_keeps_its_flaw() {
        for (reply, flaw) in [
            ("That takes 3 moves:\n[0, 0]\n[1, 2]\n[3, 3]\x1e[[0,0],[1,2],[3,3]]", Flaw::WrongCount(3)),
            ("Moves: 3\x1e[[0,0],[1,2],[3,3]]", Flaw::WrongCount(3)),
            ("\x1e[[3,3],[1,2],[0,0]]", Flaw::WrongStart),
            ("From [0,0] to [3,3] in 4 moves: [0,0] [-1,2] [1,1] [2,-1] [3,3]", Flaw::OffBoard(1)),
            ("From [0,0] to [3,3]:\n[1,2]\n[3,3]", Flaw::WrongStart),
            ("\x1e[[0,0],[0,0],[1,2],[3,3]]", Flaw::NoJump(1)),
            ("\x1e[[0,0],[1,2],[2,1],[3,3]]", Flaw::NoJump(2)),
            ("\x1e[[0,0],[-1,2],[1,1],[3,2],[3,3]]", Flaw::OffBoard(1)),
            ("Step 0: 0,0\nStep 1: 1,2\nStep 2: 2,4\nStep 3: 4,5\nStep 4: 3,3", Flaw::TooLong),
        ] {
            let (trip, route) = route(reply, [3, 3], 2).unwrap_or_else(|| panic!("{reply:?}"));
            assert_eq!(route.flaw(&trip, 2), Some(flaw), "{reply:?}: {route:?}");
        }
    }

    #[test]
    fn a_reply_without_a_route_is_told_apart() {
        let squares = |reply, target, fewest| route(reply, target, fewest).map(|(_, route)| route.squares);
        for none in ["\x1e", "\x1e[]", "\x1e-1", "No path from [0,0] to [3,3]", "Target is unreachable"] {
            assert_eq!(squares(none, [3, 3], 2), Some(vec![]), "{none:?}");
        }
        assert_eq!(squares("You are already there!", [0, 0], 0), Some(vec![[0, 0]]));
        assert_eq!(squares("\x1e2", [3, 3], 2), None);
        assert_eq!(squares("0,0\n2,1\n1,2\n3,3\n\x1e2", [3, 3], 2), None);
    }
}
