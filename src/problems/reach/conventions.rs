//! How a solver of reach in another process is called.

use super::input::within;
use super::{Query, Reach, Region};
use crate::model::{Generate, Property, Scope, Trial};
use crate::piece::Piece;
use crate::protocol::{
    self, Callee, ConventionInfo, ConventionOptions, JsonOrText, Meaning, Protocol, Question, Value,
    generated_probes, moves,
};
use crate::text::{Error, json};

/// How a function gets its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Numbers {
    /// As BigInt in JavaScript, unless all are near.
    Exact,
    /// As JavaScript's own numbers.
    Plain,
    /// `text` as one string.
    InString,
}

const NAMES: [(&str, (JsonOrText, Numbers)); 5] = [
    ("json", (JsonOrText::Json, Numbers::Exact)),
    ("text", (JsonOrText::Text, Numbers::Exact)),
    ("text,string", (JsonOrText::Text, Numbers::InString)),
    ("json,plain", (JsonOrText::Json, Numbers::Plain)),
    ("text,plain", (JsonOrText::Text, Numbers::Plain)),
];

/// Sums and products of coordinates this large are still exact in a float.
const PLAIN_LIMIT: i64 = 1 << 48;

/// All that says how a solver takes a query.
#[derive(Clone, Debug)]
pub struct ReachConvention {
    format: JsonOrText,
    numbers: Numbers,
    is_for_function: bool,
    is_near: bool,
    /// The `text` format sends only the target, so the solver must assume this piece and this region.
    piece: Piece,
    region: Region,
}

impl Protocol for Reach {
    type Convention = ReachConvention;

    const TYPES_MAY_NARROW: bool = true;

    fn formats() -> Vec<[&'static str; 3]> {
        vec![["json", "record", r#"{"moves", "region", "start", "target"}"#], ["text", "text", "X Y"]]
    }

    fn conventions(
        options: &ConventionOptions,
        scope: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<ReachConvention>>, Error> {
        let mut choices = JsonOrText::candidates::<Self, _>(options, &NAMES)?;
        match choices[..] {
            [(JsonOrText::Text, _)] if !options.variables.is_empty() => choices[0].1 = Numbers::InString,
            // A function of one parameter gets `text` as a string.
            [(JsonOrText::Text, Numbers::Exact)] => choices.push((JsonOrText::Text, Numbers::InString)),
            _ => {}
        }
        let convention = |(format, numbers): (JsonOrText, Numbers)| ReachConvention {
            format,
            numbers,
            is_for_function: callee.is_function,
            is_near: scope.has(Property::Near),
            piece: scope.piece.clone().unwrap_or_else(Piece::knight),
            region: scope.region.unwrap_or_default(),
        };
        Ok(vec![choices.into_iter().map(convention).collect()])
    }

    fn likeness(expected: &i128, actual: &i128) -> u32 {
        moves::likeness(*expected, *actual)
    }

    fn evidence(trials: &[Trial<Self>]) -> u32 {
        moves::evidence(trials)
    }
}

impl ConventionInfo for ReachConvention {
    fn format(&self) -> &'static str {
        self.format.name()
    }

    fn name(&self) -> String {
        let named = NAMES.iter().find(|(_, choice)| *choice == (self.format, self.numbers));
        named.map_or(self.format(), |(name, _)| name).to_owned()
    }

    fn arguments(&self) -> Vec<(Meaning, Option<Value>)> {
        match (self.format, self.numbers) {
            (JsonOrText::Text, Numbers::Exact | Numbers::Plain) => vec![(Meaning::Coordinate, None); 2],
            _ => vec![(Meaning::Board, None)],
        }
    }
}

impl protocol::Convention<Reach> for ReachConvention {
    fn probes(&self, scope: &Scope) -> Vec<Query> {
        let is_easy =
            |query: &Query| (3..=40).contains(&query.extent()) && matches!(super::route(query), Ok(Some(_)));
        generated_probes::<Reach>(&self.narrow(scope).and(Property::Near).and(Property::FromOrigin), is_easy)
    }

    /// Targets at several distances, since a search, a 32-bit integer and a float each give out at another.
    fn probes_at_limit(&self, scope: &Scope) -> Vec<Query> {
        let far = |digits: u32| {
            let side = 10_i64.pow(digits);
            let target = [side - 1, side / 3];
            Query::new(self.piece.clone(), self.region, [0, 0], target).ok()
        };
        let queries = [18, 14, 9, 4].into_iter().filter_map(far);
        queries.filter(|query| Reach::admits(scope, query) && self.can_express(query)).collect()
    }

    fn can_express(&self, query: &Query) -> bool {
        let is_implied = (query.piece(), query.region(), query.start()) == (&self.piece, self.region, [0, 0]);
        (self.format == JsonOrText::Json || is_implied)
            && (self.numbers != Numbers::Plain || query.extent() < PLAIN_LIMIT)
    }

    fn limits(&self) -> String {
        let implied = format!("--input text means --piece {} from 0,0 {}", self.piece, within(self.region));
        let floats = "plain numbers are not exact past 2^48";
        match (self.format, self.numbers) {
            (JsonOrText::Json, _) => floats.into(),
            (_, Numbers::Plain) => format!("{implied}, and {floats}"),
            _ => implied,
        }
    }

    fn narrow(&self, scope: &Scope) -> Scope {
        match self.format {
            JsonOrText::Json => scope.clone(),
            JsonOrText::Text => Scope {
                piece: Some(self.piece.clone()),
                region: Some(self.region),
                ..scope.and(Property::FromOrigin)
            },
        }
    }

    fn questions(&self, query: &Query) -> Vec<Question> {
        let is_plain = self.is_near || self.numbers == Numbers::Plain;
        let number: fn(i128) -> Value = if is_plain { Value::Number } else { Value::Big };
        let pair = |point: [i64; 2]| point.map(|side| number(side.into())).to_vec();
        let [x, y] = query.target();
        vec![match (self.format, self.is_for_function && self.numbers != Numbers::InString) {
            (JsonOrText::Text, true) => pair([x, y]),
            (JsonOrText::Text, false) => vec![Value::Text(format!("{x} {y}"))],
            (JsonOrText::Json, true) => vec![Value::Record(vec![
                ("moves", Value::jumps(query.piece(), number)),
                ("region", Value::Text(query.region().to_string())),
                ("start", Value::List(pair(query.start()))),
                ("target", Value::List(pair(query.target()))),
            ])],
            (JsonOrText::Json, false) => vec![Value::Text(json(query))],
        }]
    }

    fn answer(&self, _: &Query, outputs: &[&str]) -> Result<i128, (usize, String)> {
        moves::answer(outputs[0])
    }
}
