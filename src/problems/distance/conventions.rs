//! How a solver of distance in another process is called. An online judge has conventions of its own.

use super::{Distance, Journey};
use crate::inference::routes;
use crate::model::route::Route;
use crate::model::{Outcome, Property, Scope, Trial};
use crate::piece::Point;
use crate::protocol::{
    self, Callee, ConventionOptions, JsonOrText, PlainConvention, Protocol, Question, Shape, Spelling, Value,
    generated_probes, moves, route,
};
use crate::search::trips;
use crate::text::{Error, choose, json};

/// What `--input text` needs of an input.
const TEXT_NEEDS: [Property; 2] = [Property::Leaper, Property::NoBlockers];

impl Protocol for Distance {
    type Convention = PlainConvention;

    fn formats() -> Vec<[&'static str; 3]> {
        vec![
            ["json", "record", r#"{"size", "moves", "start", "target", "blockers"}"#],
            ["text", "text", "W H A B, the start's X Y and the target's"],
        ]
    }

    fn conventions(
        options: &ConventionOptions,
        _: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<PlainConvention>>, Error> {
        let kinds = match &options.answer {
            Some(kind) => vec![choose("answer of distance", kind, &[("moves", false), ("route", true)])?],
            None => vec![false, true],
        };
        let rounds =
            PlainConvention::rounds::<Self>(&ConventionOptions { answer: None, ..options.clone() }, callee)?;
        let of_kind = |gives_routes| rounds[0].iter().map(move |&it| PlainConvention { gives_routes, ..it });
        Ok(vec![kinds.into_iter().flat_map(of_kind).collect()])
    }

    fn is_an_attempt(journey: &Journey, wrong: &Route) -> bool {
        routes::is_an_attempt(&journey.0, wrong)
    }

    fn likeness(expected: &i128, actual: &i128) -> u32 {
        moves::likeness(*expected, *actual)
    }

    fn evidence(trials: &[Trial<Self>]) -> u32 {
        moves::evidence(trials)
    }
}

impl protocol::Convention<Distance> for PlainConvention {
    /// Open square boards: the kind that even a limited solver gets right.
    fn probes(&self, scope: &Scope) -> Vec<Journey> {
        let scope = self.within(scope, &TEXT_NEEDS).and(Property::Square).and(Property::NoBlockers);
        generated_probes::<Distance>(&scope, |journey| {
            (6..=20).contains(&journey.width()) && super::moves(journey) > Some(0)
        })
    }

    fn squares_searched(&self, journey: &Journey) -> u64 {
        journey.0.squares_searched()
    }

    fn can_express(&self, journey: &Journey) -> bool {
        self.format == JsonOrText::Json
            || (journey.piece().as_leaper().is_some() && journey.0.blockers.is_empty())
    }

    fn limits(&self) -> String {
        "--input text can give only an (a,b) leaper, and no blockers".into()
    }

    fn narrow(&self, scope: &Scope) -> Scope {
        self.within(scope, &TEXT_NEEDS)
    }

    fn questions(&self, journey: &Journey) -> Vec<Question> {
        let (trip, size) = (&journey.0, journey.0.size.unwrap_or_default());
        let pair = |point: Point| Value::list(point, |side| Value::Number(side.into()));
        let argument = match (self.format, trip.piece.as_leaper()) {
            (JsonOrText::Text, Some((a, b))) => {
                let pairs = [size, [a.into(), b.into()], trip.start, trip.target].map(pair);
                Value::Text(Spelling::Parted(" ").joined(&pairs, " "))
            }
            _ if self.is_for_function => Value::Record(vec![
                ("size", pair(size)),
                ("moves", Value::jumps(&trip.piece, Value::Number)),
                ("start", pair(trip.start)),
                ("target", pair(trip.target)),
                ("blockers", Value::list(trip.blockers.iter().copied(), pair)),
            ]),
            _ => Value::Text(json(journey)),
        };
        vec![vec![argument]]
    }

    fn answer(&self, _: &Journey, outputs: &[&str]) -> Result<i128, (usize, String)> {
        moves::answer(outputs[0])
    }

    /// In a stream, each route has a line of its own.
    fn shape(&self, _: &Journey) -> Shape {
        if self.gives_routes { Shape::Table(1, 1) } else { Shape::Word }
    }

    fn outcome(&self, journey: &Journey, outputs: &[&str]) -> Result<Outcome<i128>, (usize, String)> {
        if !self.gives_routes {
            return moves::answer(outputs[0]).map(Outcome::Answer);
        }
        let (trip, fewest) = (&journey.0, trips::moves(&journey.0));
        let found = route::read(outputs[0], route::Notation::default(), trip, fewest);
        Ok(found.ok_or_else(|| (0, route::WANTED.to_owned()))?.judged(trip, fewest, Some(0)))
    }
}
