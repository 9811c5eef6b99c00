//! The values that a solver's function is called with, in a form that does not depend on its language.

use crate::piece::Piece;
use crate::text::json;
use std::fmt::{self, Write};

/// A value in the solver's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i128),
    /// A number that JavaScript needs as a BigInt.
    Big(i128),
    Bool(bool),
    /// What a game puts on an empty square, in a language that has the type `null`.
    Null,
    Text(String),
    List(Vec<Value>),
    /// A list in a type that only some languages have: a `tuple`, `set`, `array`, `bytes` or `complex`. An
    /// `object` holds one record, and `out` is an empty list for the function to fill.
    Typed(&'static str, Vec<Value>),
    /// A dict, an object or a hash.
    Record(Vec<(&'static str, Value)>),
}

impl Value {
    /// The jumps of `piece`, as pairs of `number`s.
    pub fn jumps(piece: &Piece, number: fn(i128) -> Self) -> Self {
        Self::list(piece.jumps(), |jump| Self::list([jump.dx, jump.dy], |side| number(side.into())))
    }

    /// A list of `items`.
    pub fn list<T>(items: impl IntoIterator<Item = T>, value: impl Fn(T) -> Self) -> Self {
        Self::List(items.into_iter().map(value).collect())
    }

    /// What it holds, if it is a collection.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Typed(_, items) => Some(items),
            _ => None,
        }
    }

    /// Whether a language with these optional `types` can hold it as it is.
    pub fn fits(&self, types: &[String]) -> bool {
        let has = |name: &str| types.iter().any(|known| known == name);
        match self {
            Self::Null => has("null"),
            Self::Typed(name, _) if !has(name) => false,
            _ => self.items().is_none_or(|items| items.iter().all(|item| item.fits(types))),
        }
    }

    /// Appends it as `src/run/records.rs` defines it. A type that is not among `types` becomes a
    /// plain one.
    pub fn write(&self, types: &[String], out: &mut String) -> fmt::Result {
        let has = |name: &str| types.iter().any(|known| known == name);
        match self {
            Self::Big(number) if has("big") => write!(out, r#"{{"big":"{number}"}}"#),
            Self::Number(number) | Self::Big(number) => write!(out, "{number}"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Null => out.write_str("null"),
            Self::Text(text) => out.write_str(&json(text)),
            Self::Typed(name, items) if has(name) => {
                write!(out, r#"{{"{name}":"#)?;
                Self::write_list(items, types, out)?;
                out.write_char('}')
            }
            Self::List(items) | Self::Typed(_, items) => Self::write_list(items, types, out),
            Self::Record(fields) => {
                let pair =
                    |(key, value): &(&str, Self)| Self::List(vec![Self::Text((*key).into()), value.clone()]);
                out.write_str(r#"{"record":"#)?;
                Self::list(fields, pair).write(types, out)?;
                out.write_char('}')
            }
        }
    }

    /// Appends `items` in brackets.
    pub fn write_list(items: &[Self], types: &[String], out: &mut String) -> fmt::Result {
        out.push('[');
        for (at, item) in items.iter().enumerate() {
            out.push_str(if at > 0 { "," } else { "" });
            item.write(types, out)?;
        }
        out.write_char(']')
    }
}
