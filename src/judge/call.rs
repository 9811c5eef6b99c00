//! `--call` under a judge: the expression takes the place of the judge's own function.

use super::Judge;
use super::table::{Argument, PLACEHOLDERS};
use crate::facts::words::identifiers;
use crate::language::CallExpression;
use crate::protocol::route::Written;
use crate::text::Error;
use std::sync::Arc;

impl Judge {
    /// The judge without any `--call`, as its reference knows it.
    pub(super) fn as_written(&self) -> &Self {
        self.as_written.as_deref().unwrap_or(self)
    }

    /// Whether `expression` uses a square as a variable.
    pub fn has_square_in(expression: &str) -> bool {
        identifiers(expression).any(|name| matches!(name.split('_').next(), Some("start" | "target")))
    }

    /// The same judge, for a solver that is called by `expression`. Its variables are the placeholders, with `_`
    /// for `-`, and `start` and `target` as the judge writes squares.
    pub fn called_by(&self, expression: &str) -> Result<(Self, CallExpression), Error> {
        let one = |name: &str| Argument::One(format!("{{{name}}}"));
        let mut known: Vec<(String, &'static str, Argument)> = Vec::new();
        let notation = self.usual_form().notation();
        for end in ["start", "target"] {
            let part = |part: &str| one(&format!("{end}-{part}"));
            let mut pair = if notation.is_from_top { ["column", "row"] } else { ["x", "y"] };
            pair.rotate_left(usize::from(notation.is_row_first));
            known.push(match notation.written {
                Written::Pair => (end.into(), "ints", Argument::List(pair.map(part).into())),
                Written::Name => (end.into(), "text", part("name")),
                Written::Index => (end.into(), "int", part("index")),
            });
        }
        for name in
            PLACEHOLDERS.into_iter().chain(self.row.numbers.keys().map(|name| name.get_ref().as_str()))
        {
            let kind = match name.rsplit('-').next() {
                Some("name" | "capital") => "text",
                Some("grid") => "texts",
                Some("blockers" | "knights" | "board") => "int-rows",
                _ => "int",
            };
            known.push((name.replace('-', "_"), kind, one(name)));
        }
        // A name before a bracket or after a dot is the solver's own.
        let is_used = |name: &str| {
            let is_part_of_a_name = |c: char| c.is_alphanumeric() || c == '_';
            expression.match_indices(name).any(|(at, _)| {
                !expression[..at].ends_with(|c: char| is_part_of_a_name(c) || c == '.')
                    && !expression[at + name.len()..].starts_with(|c: char| is_part_of_a_name(c) || c == '(')
            })
        };
        known.retain(|(name, ..)| is_used(name));

        let mut row = self.row.clone();
        if row.function.is_none() && self.ranges.is_none() {
            // The wording was for a program's output.
            (row.output, row.unreachable) = (None, None);
        }
        (row.stdin, row.function) = (None, Some(expression.to_owned()));
        row.arguments = known.iter().map(|(.., argument)| argument.clone()).collect();
        row.check_form(&row.arguments_text(), &self.limits).map_err(|fault| {
            Error::new(format!(
                "in --call, {fault}. Its variables include start, target, side, start_x and start_y"
            ))
        })?;
        let variables: Vec<(String, &'static str)> =
            known.into_iter().map(|(name, kind, _)| (name, kind)).collect();
        let (as_written, other_forms) = (Some(Arc::new(self.as_written().clone())), Vec::new());
        let judge = Self {
            row,
            variables: variables.iter().map(|it| it.0.clone()).collect(),
            as_written,
            other_forms,
            ..self.clone()
        };
        Ok((judge, CallExpression { expression: expression.to_owned(), variables }))
    }
}
