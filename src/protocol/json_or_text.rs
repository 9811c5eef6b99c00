//! The conventions of the problems that have just two input formats, JSON and plain text.

use super::{Callee, ConventionInfo, ConventionOptions, PROBES_TO_BE_SURE};
use crate::model::{Problem, Property, Scope, random};
use crate::piece::Piece;
use crate::text::{Error, choose};

/// The formats of a problem that has no choice of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonOrText {
    /// The case's input, on one line.
    Json,
    /// As in a programming contest.
    Text,
}

impl JsonOrText {
    /// The formats that `options` leave open, of `choices`.
    pub(crate) fn candidates<P: Problem, T: Clone>(
        options: &ConventionOptions,
        choices: &[(&str, T)],
    ) -> Result<Vec<T>, Error> {
        options.check_is_plain(P::NAME)?;
        let named = match options.variables[..] {
            [] => options.input.as_deref(),
            [variable] => Some(variable),
            _ => return Err(Error::new(format!("--call takes one format of {}", P::NAME))),
        };
        match named {
            Some(name) => Ok(vec![choose(&format!("{} format", P::NAME), name, choices)?]),
            None => Ok(choices.iter().map(|(_, choice)| choice.clone()).collect()),
        }
    }

    /// The value of `--input`.
    pub fn name(self) -> &'static str {
        if self == Self::Json { "json" } else { "text" }
    }
}

/// A convention that is little more than a choice between those two formats.
#[derive(Clone, Copy, Debug)]
pub struct PlainConvention {
    pub format: JsonOrText,
    /// A function gets JSON as a record.
    pub is_for_function: bool,
    /// Whether the answer is a route, and not the number of its moves.
    pub gives_routes: bool,
}

impl ConventionInfo for PlainConvention {
    fn format(&self) -> &'static str {
        self.format.name()
    }

    fn answer_kind(&self) -> Option<String> {
        self.gives_routes.then(|| "route".into())
    }
}

impl PlainConvention {
    pub(crate) fn rounds<P: Problem>(
        options: &ConventionOptions,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<Self>>, Error> {
        let plain = |format| Self { format, is_for_function: callee.is_function, gives_routes: false };
        let choices = [JsonOrText::Json, JsonOrText::Text].map(|format| (format.name(), plain(format)));
        Ok(vec![JsonOrText::candidates::<P, _>(options, &choices)?])
    }

    /// `scope`, narrowed to the inputs that this format can express. Text needs the properties `text_needs`.
    pub(crate) fn within(&self, scope: &Scope, text_needs: &[Property]) -> Scope {
        match self.format {
            JsonOrText::Json => scope.clone(),
            JsonOrText::Text => text_needs.iter().fold(scope.clone(), |scope, &need| scope.and(need)),
        }
    }
}

/// A few generated inputs in `scope` that are `easy`, for the knight unless the scope names a piece.
pub(crate) fn generated_probes<P: Problem>(scope: &Scope, easy: impl Fn(&P::Input) -> bool) -> Vec<P::Input> {
    let scope = Scope { piece: scope.piece.clone().or_else(|| Some(Piece::knight())), ..scope.clone() };
    (0..1000)
        .map(|run| P::generate(&mut random::seeded(0, run), &scope))
        .filter(easy)
        .take(2 * PROBES_TO_BE_SURE)
        .collect()
}
