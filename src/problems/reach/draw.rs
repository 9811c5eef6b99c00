//! Routes and failures as text.

use super::{Query, Route};
use crate::picture::{Axes, Drawing, Sketch, sketch};
use crate::piece::Square;

/// "3 × (1,2), then 1 × (-2,1)"
pub fn in_words(route: &Route) -> String {
    route
        .legs()
        .iter()
        .map(|leg| format!("{} × {}", leg.times, leg.jump))
        .collect::<Vec<String>>()
        .join(", then ")
}

/// The query and a shortest route, which is drawn too if it is small.
pub(super) fn failure(query: &Query) -> Drawing {
    let Some(route) = super::route(query).ok().flatten().filter(|route| route.moves() > 0) else {
        return Drawing::of(&query.to_string(), []);
    };
    Drawing::of(&format!("{query}\nA shortest route: {}", in_words(&route)), small_sketch(query, &route))
}

fn small_sketch(query: &Query, route: &Route) -> Option<Sketch> {
    if route.moves() > 9 || query.extent() >= 1000 {
        return None;
    }
    let stops: Vec<[i128; 2]> = route.stops(query.start().map(i128::from)).collect();
    let span = |axis: usize| {
        let along = stops.iter().map(|stop| stop[axis]);
        let (low, high) = (along.clone().min()?, along.max()?);
        Some((low, (high - low + 1) as usize)).filter(|&(_, length)| length <= 16)
    };
    let ((left, width), (bottom, height)) = (span(0)?, span(1)?);
    let mark = |at: Square| {
        let moves = stops.iter().position(|&stop| stop == [left + at.x as i128, bottom + at.y as i128]);
        moves.map_or(".".into(), |moves| moves.to_string())
    };
    Some(sketch(Axes { width, height, corner: Some((left, bottom)) }, mark).titled("Expected route", &[]))
}
