//! Journeys to another process, and a number of moves back.

use super::{Query, Reach, Region};
use crate::external::protocol::{Format, FormatOptions, Native, Protocol, Style, generated_probes, integer};
use crate::scope::{Scope, Trait};
use crate::{Error, Piece, text};

/// All that says how a solver takes a journey.
#[derive(Clone, Debug)]
pub struct Convention {
    style: Style,
    /// What `text` leaves unsaid.
    piece: Piece,
    region: Region,
    needs_big_numbers: bool,
}

impl Protocol for Reach {
    type Format = Convention;

    const MOST_ARGUMENTS: usize = 2;
    const ADVICE: &'static str = "The probes are for the knight on the plane, unless --piece and --region say otherwise.\n\
        A JavaScript function gets BigInt; for plain numbers, add --only near.\n";

    fn formats(options: &FormatOptions, scope: &Scope) -> Result<Vec<Convention>, Error> {
        let convention = |style: Style| Convention {
            style,
            piece: scope.piece.clone().unwrap_or_else(Piece::knight),
            region: scope.region.unwrap_or_default(),
            needs_big_numbers: !scope.has(Trait::Near),
        };
        Ok(Style::candidates::<Self>(options)?.into_iter().map(convention).collect())
    }

    fn probes(scope: &Scope) -> Vec<Query> {
        let is_easy =
            |query: &Query| (3..=40).contains(&query.extent()) && matches!(super::route(query), Ok(Some(_)));
        generated_probes::<Self>(&scope.and(Trait::Near).and(Trait::FromOrigin), is_easy)
    }

    fn likeness(_: &i128, _: &i128) -> u32 {
        40
    }
}

impl Format<Reach> for Convention {
    fn name(&self) -> String {
        self.style.to_string()
    }

    fn can_express(&self, query: &Query) -> bool {
        self.style == Style::Json
            || (query.piece(), query.region(), query.start()) == (&self.piece, self.region, [0, 0])
    }

    fn narrow(&self, scope: &Scope) -> Scope {
        match self.style {
            Style::Json => scope.clone(),
            Style::Text => Scope {
                piece: Some(self.piece.clone()),
                region: Some(self.region),
                ..scope.and(Trait::FromOrigin)
            },
        }
    }

    fn text(&self, query: &Query) -> String {
        match self.style {
            Style::Json => text::json(query),
            Style::Text => format!("{} {}", query.target()[0], query.target()[1]),
        }
    }

    fn native(&self, query: &Query) -> Native {
        let number: fn(i128) -> Native = if self.needs_big_numbers { Native::Big } else { Native::Number };
        let pair = |point: [i64; 2]| point.map(|side| number(side.into())).to_vec();
        match self.style {
            Style::Text => Native::Spread(pair(query.target())),
            Style::Json => Native::Record(vec![
                ("moves", Native::jumps(query.piece(), number)),
                ("region", Native::Text(query.region().to_string())),
                ("start", Native::List(pair(query.start()))),
                ("target", Native::List(pair(query.target()))),
            ]),
        }
    }

    fn parse(&self, text: &str) -> Result<i128, String> {
        integer(text).ok_or_else(|| "one whole number".into())
    }
}
