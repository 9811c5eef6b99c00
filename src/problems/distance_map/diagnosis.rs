//! Diagnoses a solver of distance-map. It first tries the faults that only whole maps show, and then those
//! that any search can have. A fault is named only if it accounts for every probe that went wrong.

use super::generator::generate;
use super::{Board, DistanceMap, Distances, distances};
use crate::inference::condition::BEYOND_CHANCE;
use crate::inference::move_limit::{BYTE_DISTANCES, MoveLimit, RouteResult};
use crate::inference::{Remark, joined, trips};
use crate::model::random::seeded;
use crate::model::{Diagnosis, Probe, Property, Survey, Trial};
use crate::piece::{Jump, Piece, Square};

/// Enough that each kind of generated board, down to the one in 32 that is long, turns up.
const FRESH_PROBES: u64 = 96;

type MapTrial = Trial<DistanceMap>;

pub(super) fn diagnose(prober: &dyn Probe<DistanceMap>, failing: &[Board]) -> Option<Diagnosis> {
    // Each failure again without its blockers, to see whether they matter.
    let cleared = failing.iter().filter_map(|board| {
        Board::new(board.width(), board.height(), board.piece().clone(), board.starts(), []).ok()
    });
    // Few generated boards are square, and only square ones hide a swap of width and height.
    let only_square = prober.scope().and(Property::Square);
    let square = (0..16).map(|run| generate(&mut seeded(1, run), &only_square));
    let Survey { right, wrong } =
        prober.survey(failing.iter().cloned().chain(cleared).chain(square).collect(), FRESH_PROBES)?;
    if let Some(remark) = fault_of_maps(&right, &wrong) {
        return Some(joined([remark]));
    }
    let inferred = trips::diagnose(prober, failing);
    if inferred.as_ref().is_some_and(|diagnosis| !diagnosis.faults.is_empty()) {
        return inferred;
    }
    // These two signs are weaker, so they count only where no model of the search has named a fault.
    if wrong.iter().all(is_some_search_tree) {
        return Some(joined([Remark::depth_first()]));
    }
    if fails_only_oblong_boards(&right, &wrong) {
        return Some(Diagnosis::named(
            "swapped-axes",
            "It is right on square boards only: width and height, or x and y, are swapped.",
        ));
    }
    inferred.or(Some(Diagnosis::unexplained(wrong.len(), right.len() + wrong.len())))
}

/// The fault that accounts for all of `wrong`, among those that can be seen by comparing whole maps.
fn fault_of_maps(right: &[MapTrial], wrong: &[MapTrial]) -> Option<Remark> {
    let all = |holds: fn(&MapTrial) -> bool| wrong.iter().all(holds);
    let transposes_board = wrong.iter().any(is_transposed)
        && all(|probe| is_transposed(probe) || has_a_start_that_cannot_turn(probe));
    if transposes_board
        || all(|probe| reads_moves_as(probe, |dx, dy| (dy, dx)))
        || all(|probe| reads_moves_as(probe, |dx, dy| (dy, -dx)))
    {
        let sentence =
            "x and y are swapped: the map is right for the board, or the jumps, turned on the diagonal.";
        return Some(Remark::new("swapped-axes", sentence));
    }
    if all(|probe| reads_moves_as(probe, |dx, dy| (dx, -dy))) {
        let sentence = "Jumps up go down: dy counts upwards, but the rows are listed from the top.";
        return Some(Remark::new("upside-down", sentence));
    }
    if all(overflows_a_byte) && wrong.iter().any(|probe| probe.actual.is_some()) {
        return Some(Remark::new(BYTE_DISTANCES, "Distances are right until they outgrow a byte."));
    }
    if let Some(remark) = stops_short(right, wrong) {
        return Some(remark);
    }
    if all(uses_one_start) {
        return Some(Remark::new("first-start", "Only one of the starts is used."));
    }
    if all(ignores_blockers) {
        return Some(Remark::new(
            "ignores-blockers",
            "The piece lands on friendly pieces, and moves on from them.",
        ));
    }
    if all(is_held_up_by_blockers) {
        let sentence = "It is right on an open board, but friendly pieces hold it up: they should block the landing only, not the leap.";
        return Some(Remark::new("blockers-stop-leap", sentence));
    }
    None
}

fn fails_only_oblong_boards(right: &[MapTrial], wrong: &[MapTrial]) -> bool {
    let is_oblong = |probe: &MapTrial| probe.input.width() != probe.input.height();
    let right_square_boards = right.iter().filter(|probe| !is_oblong(probe)).count();
    wrong.len() >= BEYOND_CHANCE && wrong.iter().all(is_oblong) && right_square_boards >= BEYOND_CHANCE
}

/// The solver's map, if it has the size of the board.
fn whole_map(probe: &MapTrial) -> Option<&Distances> {
    let size = (probe.input.width(), probe.input.height());
    probe.actual.as_ref().filter(|map| (map.width(), map.height()) == size)
}

/// Whether the solver gave a map of the right size, and `holds` is true on every square of it. `holds` is
/// given the square, the right distance and the solver's.
fn everywhere(probe: &MapTrial, holds: impl Fn(Square, i32, i32) -> bool) -> bool {
    whole_map(probe).is_some_and(|actual| {
        probe.input.squares().all(|square| holds(square, probe.expected.raw(square), actual.raw(square)))
    })
}

/// The right map for the probe's board with another piece and other starts and blockers.
fn map_with(
    probe: &MapTrial,
    piece: Piece,
    starts: impl Iterator<Item = Square>,
    blockers: impl Iterator<Item = Square>,
) -> Option<Distances> {
    Board::new(probe.input.width(), probe.input.height(), piece, starts, blockers)
        .ok()
        .as_ref()
        .map(distances)
}

/// `square` mirrored across each diagonal of `board`.
fn turned(board: &Board, Square { x, y }: Square) -> [Square; 2] {
    [Square::new(y, x), Square::new(board.height() - 1 - y, board.width() - 1 - x)]
}

/// Whether the solver's map is the right one mirrored across a diagonal, or the right one for starts mirrored
/// so.
fn is_transposed(probe: &MapTrial) -> bool {
    let (board, Some(map)) = (&probe.input, &probe.actual) else { return false };
    let has_turned_size = (map.width(), map.height()) == (board.height(), board.width());
    (0..2).any(|diagonal| {
        let turn = |at: Square| turned(board, at)[diagonal];
        (has_turned_size && board.squares().all(|at| map.raw(turn(at)) == probe.expected.raw(at)))
            || map_with(probe, board.piece().clone(), board.starts().map(turn), board.blockers())
                == probe.actual
    })
}

/// Swapping x and y may put a start off the board or on a friendly piece, and then anything can happen.
fn has_a_start_that_cannot_turn(probe: &MapTrial) -> bool {
    let board = &probe.input;
    let mut starts = board.starts().flat_map(|start| turned(board, start));
    board.width() != board.height() || starts.any(|square| board.is_blocked(square))
}

/// Whether the solver's map is the right one for a piece whose jumps are each changed by `misread`.
fn reads_moves_as(probe: &MapTrial, misread: fn(i32, i32) -> (i32, i32)) -> bool {
    let board = &probe.input;
    let matches = |sign: i32| {
        let jumps = board
            .piece()
            .jumps()
            .iter()
            .map(|jump| misread(jump.dx, sign * jump.dy))
            .map(|(dx, dy)| Jump::new(dx, sign * dy));
        let map =
            Piece::new(jumps).ok().and_then(|piece| map_with(probe, piece, board.starts(), board.blockers()));
        map.is_some() && map == probe.actual
    };
    // The solver may count y from the top before it swaps.
    matches(1) || matches(-1)
}

/// Whether the board has distances too large for a byte, and the solver either crashes or first goes wrong
/// there.
fn overflows_a_byte(probe: &MapTrial) -> bool {
    let farthest = probe.input.squares().map(|square| probe.expected.raw(square)).max().unwrap_or(0);
    let first_wrong_is_about = |limit: i32| {
        let right_below = |moves: i32| everywhere(probe, |_, right, said| right >= moves || right == said);
        right_below(limit - 1) && !right_below(limit + 2)
    };
    farthest >= 127 && (probe.actual.is_none() || first_wrong_is_about(128) || first_wrong_is_about(255))
}

/// Recognises a search that stops at a fixed depth, and leaves every farther square at -1.
fn stops_short(right: &[MapTrial], wrong: &[MapTrial]) -> Option<Remark> {
    let mut routes: Vec<RouteResult> = Vec::new();
    for probe in right.iter().chain(wrong) {
        let actual = whole_map(probe)?;
        routes.extend(probe.input.squares().map(|square| {
            let (moves, said) = (probe.expected.raw(square), actual.raw(square));
            RouteResult { moves: moves.into(), is_wrong: said != moves, found_no_route: said == -1 }
        }));
    }
    MoveLimit::find(&routes)?.stopped_search()
}

fn uses_one_start(probe: &MapTrial) -> bool {
    let board = &probe.input;
    let is_map_from = |start: Square| {
        let map = map_with(probe, board.piece().clone(), [start].into_iter(), board.blockers());
        map.is_some_and(|map| {
            everywhere(probe, |square, right, said| said == map.raw(square) || (right == 0 && said == 0))
        })
    };
    board.starts().nth(1).is_some() && board.starts().take(64).any(is_map_from)
}

fn ignores_blockers(probe: &MapTrial) -> bool {
    let board = &probe.input;
    let open = map_with(probe, board.piece().clone(), board.starts(), [].into_iter());
    open.is_some_and(|open| {
        everywhere(probe, |square, _, said| {
            said == open.raw(square) || (board.is_blocked(square) && said == -1)
        })
    })
}

/// Whether the board has blockers, and every wrong distance is too long or missing.
fn is_held_up_by_blockers(probe: &MapTrial) -> bool {
    probe.input.blockers().next().is_some()
        && everywhere(probe, |_, right, said| said == right || (right > 0 && (said == -1 || said > right)))
}

/// Whether every wrong distance is too long, but is one more than that of a square one jump before it. A
/// depth-first search gives such a map.
fn is_some_search_tree(probe: &MapTrial) -> bool {
    let Some(actual) = &probe.actual else { return false };
    let follows = |square: Square, moves: i32| {
        let mut origins =
            probe.input.piece().jumps().iter().filter_map(|jump| square.offset(-jump.dx, -jump.dy));
        origins.any(|origin| actual.get(origin) == Some(moves as u32 - 1))
    };
    everywhere(probe, |square, right, said| {
        said == right || (right >= 0 && said > right && follows(square, said))
    })
}
