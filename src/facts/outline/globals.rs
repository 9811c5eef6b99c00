//! Declarations of variables, and the statements that assign to them.

use super::Enclosure;
use super::lexer::{Token, has_word, inside, names_in, outermost, place_of, spelled, text_at};
use super::parameters::split;

/// A statement that starts with one of these declares no variable of this file.
const OTHER_STATEMENTS: [&str; 8] =
    ["extern", "using", "typedef", "type", "template", "friend", "return", "mod"];

/// Methods that add to a collection.
const ADDING: [&str; 9] =
    ["push", "push_back", "emplace_back", "insert", "add", "put", "set", "set_bit", "fill"];

#[derive(Clone, Debug, Default)]
pub struct Global {
    pub name: String,
    pub scopes: Vec<Enclosure>,
    /// Its declaration without its name and its value, as in `static U64 [64]`.
    pub kind: String,
    /// Whether it is declared with a value that is more than room to fill.
    pub has_value: bool,
    /// How many items that value lists, if it is a list of several.
    pub items: Option<usize>,
    /// The names that its value uses.
    pub words: String,
}

impl Global {
    /// The class that it is a member of.
    pub fn owner(&self) -> Option<&str> {
        self.scopes.last().filter(|scope| !scope.is_namespace).map(|scope| scope.name.as_str())
    }
}

/// The variables that `statement` declares. It has no semicolon.
pub fn declared(statement: &[Token], scopes: &[Enclosure]) -> Vec<Global> {
    if OTHER_STATEMENTS.contains(&text_at(statement, 0)) {
        return Vec::new();
    }
    let mut base: Option<String> = None;
    let declare = |part: &[Token]| {
        let end =
            outermost(part).find(|(_, it)| matches!(it.text, "=" | "{")).map_or(part.len(), |(at, _)| at);
        let (head, value) = (&part[..end], &part[end + usize::from(text_at(part, end) == "=")..]);
        let colon = place_of(head, ":");
        let is_a_name = |it: &Token| it.is_name() && it.text != "__attribute__";
        let (at, name) = outermost(&head[..colon.unwrap_or(end)]).filter(|(_, it)| is_a_name(it)).last()?;
        // A prototype has types between its parentheses, and `vector<U64> table(64)` a number.
        if text_at(head, at + 1) == "(" && text_at(head, at + 2) != "64" {
            return None;
        }
        let (scopes, start) = qualified(head, at, scopes, true);
        let kind = match colon {
            Some(colon) => spelled(&head[colon + 1..]),
            None => format!(
                "{} {}",
                base.get_or_insert_with(|| spelled(&head[..start])),
                spelled(&head[at + 1..])
            ),
        };
        let items = listed_items(value);
        let is_room = matches!(text_at(value, 0), "" | "{" | "new" | "null")
            && outermost(value).all(|(at, it)| {
                it.text != "{" || inside(value, at).iter().all(|it| !matches!(it.text, ";" | "("))
            });
        let has_value = items.is_some() || !(is_room || head.iter().any(|it| it.text == "mut"));
        Some(Global { name: name.text.into(), scopes, kind, has_value, items, words: names_in(value) })
    };
    split(statement, ",").into_iter().filter_map(declare).collect()
}

/// The `outer` scopes with those that qualify the name at `at`, as in `a::b::name`, and the place of the first.
pub fn qualified(
    tokens: &[Token],
    mut at: usize,
    outer: &[Enclosure],
    is_namespace: bool,
) -> (Vec<Enclosure>, usize) {
    let mut scopes = outer.to_vec();
    while at >= 2 && tokens[at - 1].text == "::" {
        at -= 2;
        scopes.insert(outer.len(), Enclosure { name: tokens[at].text.into(), is_namespace });
    }
    (scopes, at)
}

/// How many items stand in the list that `value` ends with, if they are several.
fn listed_items(value: &[Token]) -> Option<usize> {
    let (at, _) = outermost(value).last().filter(|(_, it)| matches!(it.text, "{" | "["))?;
    let list = inside(value, at);
    if has_word(list, ";") {
        return None;
    }
    let commas = outermost(list).filter(|(at, it)| it.text == "," && at + 1 < list.len()).count();
    match commas {
        // A std::array may have two pairs of braces.
        0 if text_at(list, 0) == "{" => has_word(inside(list, 0), ",").then_some(64),
        0 => None,
        _ => Some(commas + 1),
    }
}

/// The names that `body` gives a value or adds to, whole or at an index.
pub fn assigned_in(body: &[Token]) -> Vec<String> {
    let is_assigned = |at: usize| {
        let mut next = at + 1;
        while text_at(body, next) == "[" && body[next].reach > 0 {
            next += body[next].reach + 1;
        }
        match [0, 1, 2].map(|further| text_at(body, next + further)) {
            ["=", second, _] => !matches!(second, "=" | ">"),
            ["|" | "&" | "^" | "+", "=", _] | ["+", "+", _] => true,
            [".", method, "("] => ADDING.contains(&method),
            _ => matches!(text_at(body, at.wrapping_sub(2)), "set_bit" | "SET_BIT" | "setBit"),
        }
    };
    let assigned: Vec<Token> =
        (0..body.len()).filter(|&at| body[at].is_name() && is_assigned(at)).map(|at| body[at]).collect();
    names_in(&assigned).split_whitespace().map(String::from).collect()
}
