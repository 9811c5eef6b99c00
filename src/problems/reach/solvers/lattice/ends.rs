//! A lower bound in the quadrant: a route's first and last moves keep to it, and the rest may use the plane.

use crate::piece::Point;
use crate::problems::reach::Query;
use crate::problems::reach::solvers::search::MOST_SQUARES;
use crate::problems::reach::solvers::window::Window;
use std::collections::BTreeSet;

/// The moves at each end. A route of fewer than twice this many lies in the smallest window searched.
const MOVES: i64 = 3;

/// A number of moves that no route of at least `2 * MOVES` moves undercuts, if a search can find one.
pub fn at_least(query: &Query) -> Option<u128> {
    // The middle part can be ordered to stay within 4 jumps' lengths of the line between its ends.
    let margin = (MOVES + 4) * i64::from(query.piece().longest());
    let window = Window::around(&query.on_the_plane(), margin, MOST_SQUARES).ok()?;
    let from_start = |[x, y]: Point| [x - query.start()[0], y - query.start()[1]];
    let mut level: Vec<Point> = after_opening(query).into_iter().map(from_start).collect();
    let lasts: Vec<usize> =
        after_opening(&query.reversed()).into_iter().filter_map(|at| window.index(from_start(at))).collect();
    let mut seen: Vec<bool> = vec![false; window.side(0) * window.side(1)];
    let mut moves = 2 * MOVES as u128;
    loop {
        level.retain(|&at| window.index(at).is_some_and(|at| !std::mem::replace(&mut seen[at], true)));
        if level.is_empty() || lasts.iter().any(|&at| seen[at]) {
            return Some(moves);
        }
        level = level.iter().flat_map(|&at| query.piece().landings(at)).collect();
        moves += 1;
    }
}

/// Where the piece can stand after exactly [`MOVES`] moves.
fn after_opening(query: &Query) -> BTreeSet<Point> {
    (0..MOVES).fold(BTreeSet::from([query.start()]), |squares, _| {
        let landings = squares.into_iter().flat_map(|at| query.piece().landings(at));
        landings.filter(|&at| query.allows(at)).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::piece::Piece;
    use crate::problems::reach::Region;
    use crate::problems::reach::route;

    #[test]
    fn the_bound_never_passes_the_fewest_moves_and_can_pass_the_planes() {
        let mut gains = 0;
        for (a, b, target) in [(1, 2), (1, 6), (1, 8), (2, 7), (7, 8)]
            .into_iter()
            .flat_map(|(a, b)| (0..144).map(move |at| (a, b, [at % 12, at / 12 * 3])))
        {
            let query = Query::new(Piece::leaper(a, b).unwrap(), Region::Quadrant, [0, 0], target).unwrap();
            let moves = |query: &Query| route(query).unwrap().unwrap().moves();
            let least = at_least(&query).unwrap();
            assert!(moves(&query) < 6 || least <= moves(&query), "{query}");
            gains += usize::from(least > moves(&query.on_the_plane()).max(6));
        }
        assert!(gains > 0);
    }
}
