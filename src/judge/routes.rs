//! A judge's format, where the answer is a route.

use super::form::{ANSWER, Form, spaced, square_value};
use crate::model::route::Route;
use crate::model::{Instance, Outcome, TripProblem};
use crate::piece::{Point, Square, Trip};
use crate::problems::distance::{self, Distance};
use crate::protocol::route::{self, PARTING};
use crate::protocol::{Spelling, Value};
use crate::search::trips;
use crate::text::quoted;

impl Form<'_> {
    /// A shortest route in the judge's notation, if there is one.
    pub(crate) fn shortest_route(&self, trip: &Trip) -> Option<String> {
        let squares: Vec<Point> =
            distance::route(&Distance::input(trip)?)?.into_iter().map(Square::point).collect();
        let written = self.written(&squares, trip.size);
        if self.is_function {
            return Some(Spelling::Json.spell(&Value::list(written, square_value)));
        }
        let gap = if written[0].len() == 1 { " " } else { "\n" };
        Some(written.iter().map(|words| words.join(" ")).collect::<Vec<String>>().join(gap))
    }

    /// What the route in a solver's `output` comes to, or what should have been there.
    pub(crate) fn read_route(&self, input: &Instance, output: &str) -> Result<Outcome<i128>, String> {
        let trip = &input.trip();
        let (row, fewest) = (&self.judge.row, trips::moves(trip));
        let words = spaced(&output.replace(PARTING, " "));
        let unreachable = row.unreachable.as_ref().map(|it| spaced(&self.filled(it, input)));
        if unreachable.as_ref() == Some(&words) {
            return Ok(Outcome::Answer(-1));
        }
        let template = row.output.as_ref().map(|it| spaced(&self.filled(it, input)));
        let read = |text: &str| route::read(text, self.notation(), trip, fewest);
        let found = match &template {
            Some(template) => within(template, &words)
                .and_then(|(squares, count)| Some(Route { count, ..read(squares)? }))
                .or_else(|| (words == "-1").then(Route::default)),
            None => read(output),
        };
        let Some(found) = found.filter(|route| !route.squares.is_empty() || unreachable.is_none()) else {
            let worded = template.map_or(route::WANTED.into(), |it| format!("worded as {}", quoted(&it)));
            return Err(
                worded + &unreachable.map(|words| format!(" or {}", quoted(&words))).unwrap_or_default()
            );
        };
        Ok(found.judged(trip, fewest, self.judge.limits.numbered_from))
    }
}

/// The part of `words` that stands for the answer in `template`, and the number that stands for its moves.
fn within<'a>(template: &str, words: &'a str) -> Option<(&'a str, Option<i128>)> {
    let (before, after) = template.split_once(ANSWER)?;
    let (mut rest, mut count) = (words, None);
    for (at, part) in before.split("{moves}").enumerate() {
        if at > 0 {
            let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
            (count, rest) = (Some(rest[..digits].parse().ok()?), &rest[digits..]);
        }
        rest = rest.strip_prefix(part)?;
    }
    for (at, part) in after.rsplit("{moves}").enumerate() {
        if at > 0 {
            let kept = rest.trim_end_matches(|c: char| c.is_ascii_digit());
            (count, rest) = (Some(rest[kept.len()..].parse().ok()?), kept);
        }
        rest = rest.strip_suffix(part)?;
    }
    Some((rest, count))
}
