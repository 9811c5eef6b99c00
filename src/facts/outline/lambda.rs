//! Lambdas and closures: `[](int a){...}`, `|a|...` and `a->...`.

use super::lexer::{Token, inside, outermost, text_at};
use super::parameters::{Parameter, parameters};

pub struct Head {
    /// Those of a curried lambda follow one another.
    pub parameters: Vec<Parameter>,
    /// How many tokens come before the body.
    pub length: usize,
}

/// The head of the lambda that `tokens` start with, if they do.
pub fn head(tokens: &[Token]) -> Option<Head> {
    let mut whole = one_head(tokens)?;
    while let Some(next) = tokens.get(whole.length..).and_then(one_head) {
        whole.parameters.extend(next.parameters);
        whole.length += next.length;
    }
    (whole.length < tokens.len()).then_some(whole)
}

fn one_head(tokens: &[Token]) -> Option<Head> {
    let first = tokens.first()?;
    let next = first.reach + 1;
    let (list, length) = match (first.text, text_at(tokens, next)) {
        ("[", "(") => (inside(tokens, next), next + tokens[next].reach + 1),
        ("(", "->") => (inside(tokens, 0), next + 1),
        (_, "->") if first.is_name() => (&tokens[..1], 2),
        ("|", _) | ("move", "|") => {
            let mut bars = outermost(tokens).filter(|(_, token)| token.text == "|").map(|(at, _)| at);
            let (opening, closing) = (bars.next()?, bars.next()?);
            (&tokens[opening + 1..closing], closing + 1)
        }
        _ => return None,
    };
    Some(Head { parameters: parameters(list), length })
}
