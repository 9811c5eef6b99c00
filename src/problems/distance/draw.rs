//! A journey with a shortest route, and with a solver's wrong one.

use super::Journey;
use crate::model::route::{Route, square_name};
use crate::picture::{Axes, Drawing, sketch_around};
use crate::piece::{Point, Square};
use crate::search::back_end;
use crate::text::listed;

/// The most files and ranks that are drawn.
pub const WINDOW: usize = 16;

/// The most squares of a route that are listed from each end.
const MOST_LISTED: usize = 4;

/// The squares of a board that is too large to draw whole are numbered from this, and not named.
pub fn first_number(journey: &Journey) -> Option<i64> {
    (journey.width().max(journey.height()) > WINDOW).then_some(0)
}

/// Draws `journey` with a shortest route, and with a `wrong` one beside it. Squares have their chess names,
/// unless they are `numbered_from` some number, or the board is too large to draw whole.
pub fn route(journey: &Journey, numbered_from: Option<i64>, wrong: Option<&Route>) -> Drawing {
    let (width, height, trip) = (journey.width(), journey.height(), &journey.0);
    let first = numbered_from.or(first_number(journey));
    let whole = Axes { width, height, corner: first.map(|first| (first.into(), first.into())) };
    let name = |point: Point| square_name(trip, point, first);
    let list = |stops: &[Point]| {
        let mut names: Vec<String> = stops.iter().copied().map(name).collect();
        if names.len() > 2 * MOST_LISTED + 1 {
            names.splice(MOST_LISTED..names.len() - MOST_LISTED, ["...".to_owned()]);
        }
        names.join(" ")
    };
    let sketch = |stops: &[Point]| {
        let mark = |square: Square| match square.point() {
            point if point == trip.start => "N".into(),
            point if point == trip.target => "T".into(),
            point if trip.is_blocked(point) => "#".into(),
            point => {
                stops.iter().position(|&stop| stop == point).map_or(".".into(), |moves| moves.to_string())
            }
        };
        sketch_around(whole, journey.target(), [WINDOW; 2], &mark)
    };

    let board = journey.board();
    let shortest = back_end::distances(&board).route(&board, journey.target()).unwrap_or_default();
    let shortest: Vec<Point> = shortest.into_iter().map(Square::point).collect();
    let mut lists = match shortest.len() {
        0 => "There is no route.\n".into(),
        1 => String::new(),
        _ => format!("A shortest route: {}\n", list(&shortest)),
    };
    let key = [["N", "start"], ["T", "target"], ["#", "blocked"]];
    let key = &key[..2 + usize::from(!trip.blockers.is_empty())];
    let mut boards =
        vec![sketch(&shortest).titled("Expected route", if wrong.is_some() { &[] } else { key })];
    if let Some(wrong) = wrong {
        lists += &format!("Its route:        {}\n", list(&wrong.squares));
        boards.push(sketch(&wrong.squares).titled("Its route", key));
    }
    let blocked = match &trip.blockers[..] {
        [] => String::new(),
        blockers => format!(", with {} blocked", listed(blockers.iter().copied().map(name), MOST_LISTED)),
    };
    let (piece, [start, target]) = (journey.piece().title(), [trip.start, trip.target].map(name));
    Drawing::of(&format!("{piece} from {start} to {target}, on {width}x{height}{blocked}\n{lists}"), boards)
}
