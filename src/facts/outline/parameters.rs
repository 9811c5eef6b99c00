//! Parameter lists, old-style ones included.

use super::lexer::{Token, inside, outermost, place_of, spelled, text_at};

/// Words that end a declaration which gives no name.
const TYPE_WORDS: [&str; 9] =
    ["int", "long", "short", "char", "unsigned", "signed", "bool", "double", "const"];

/// A declaration, cut at its name: `int `, `board` and `[8][8]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub before: String,
    pub name: String,
    pub after: String,
    /// False for `auto`, and for a lambda's parameter that is only a name.
    pub is_typed: bool,
    pub is_optional: bool,
}

pub fn parameters(list: &[Token]) -> Vec<Parameter> {
    if spelled(list) == "void" { Vec::new() } else { split(list, ",").into_iter().map(parameter).collect() }
}

/// Whether `list` holds only names, as before C had prototypes.
pub fn is_old_style(list: &[Token]) -> bool {
    let is_name = |part: &&[Token]| matches!(part, [name] if name.is_name() && !is_reserved(name.text));
    !list.is_empty() && split(list, ",").iter().all(is_name)
}

fn is_reserved(word: &str) -> bool {
    TYPE_WORDS.contains(&word) || matches!(word, "void" | "self")
}

/// The parameters of `f(a,b,c)char*a,*b;`. Golfers declare locals so, and all but the first are optional.
pub fn old_style(list: &[Token], declarations: &[Token]) -> Vec<Parameter> {
    let names: Vec<&str> = list.iter().filter(|token| token.is_name()).map(|token| token.text).collect();
    let mut declared: Vec<Parameter> = Vec::new();
    for statement in split(declarations, ";") {
        let is_declarator = |token: &Token| matches!(token.text, "*" | "(") || names.contains(&token.text);
        let (base, declarators) = statement.split_at(statement.iter().position(is_declarator).unwrap_or(0));
        for declarator in split(declarators, ",") {
            let mut one = parameter(declarator);
            one.before = format!("{} {}", type_text(base), one.before);
            declared.push(one);
        }
    }
    let describe = |(index, name): (usize, &&str)| {
        let implicit = || Parameter { before: "int ".into(), name: name.to_string(), ..Parameter::default() };
        let found = declared.iter().find(|it| it.name == *name).cloned().unwrap_or_else(implicit);
        Parameter { is_typed: true, is_optional: index > 0, ..found }
    };
    names.iter().enumerate().map(describe).collect()
}

fn parameter(tokens: &[Token]) -> Parameter {
    let [default, colon, bracket] = ["=", ":", "["].map(|sign| place_of(tokens, sign));
    if let Some(colon) = colon.filter(|_| default.is_none()) {
        let (name, after) = (spelled(&tokens[..colon]), spelled(&tokens[colon..]));
        return Parameter { name, after, is_typed: true, ..Parameter::default() };
    }
    let tokens = &tokens[..default.unwrap_or(tokens.len())];
    let is_pattern =
        matches!(text_at(tokens, 0), "mut" | "&" | "(" | "[") && bracket.is_none_or(|at| at == 0);
    if is_pattern {
        return Parameter { name: spelled(tokens), ..Parameter::default() };
    }
    let is_typed = tokens.len() > 1 && tokens.iter().all(|token| !matches!(token.text, "auto" | "var"));
    let (before, name, after) = match name_place(tokens) {
        Some(at) => (&tokens[..at], tokens[at].text, &tokens[at + 1..]),
        None => (tokens, "", &[][..]),
    };
    Parameter {
        before: type_text(before) + " ",
        name: name.into(),
        after: spelled(after),
        is_typed: is_typed || name.is_empty(),
        is_optional: default.is_some(),
    }
}

/// A type as a `typedef` can have it.
fn type_text(tokens: &[Token]) -> String {
    spelled(&tokens.iter().copied().filter(|token| token.text != "register").collect::<Vec<Token>>())
}

fn name_place(tokens: &[Token]) -> Option<usize> {
    let (at, last) = outermost(tokens).filter(|(_, token)| token.text != "[").last()?;
    if last.text != "(" {
        return (last.is_name() && !TYPE_WORDS.contains(&last.text)).then_some(at);
    }
    // As in `int (&board)[8][8]`.
    let at = place_of(tokens, "(")?;
    Some(at + 1 + inside(tokens, at).iter().rposition(Token::is_name)?)
}

/// The parts between each `separator` that stands outside all brackets, angled ones too.
pub fn split<'t, 'a>(tokens: &'t [Token<'a>], separator: &str) -> Vec<&'t [Token<'a>]> {
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (at, token) in outermost(tokens) {
        match token.text {
            "<" => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            text if text == separator && depth == 0 => {
                parts.push(&tokens[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&tokens[start..]);
    parts.retain(|part| !part.is_empty());
    parts
}
