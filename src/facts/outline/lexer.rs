//! The tokens of a language with braces, without its comments and preprocessor lines.

use crate::text::brackets::string_length;
use std::collections::HashSet;

/// A word, a literal or a sign.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// For an opening bracket, how many tokens further its partner stands. Otherwise 0.
    pub reach: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| is_name_part(c) && !c.is_ascii_digit())
    }
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut start = 0;
    while start < source.len() {
        let rest = &source[start..];
        if let Some(length) = ignored_length(rest) {
            start += length;
            continue;
        }
        let text = &rest[..token_length(rest)];
        match text {
            "(" | "[" | "{" => open.push(tokens.len()),
            ")" | "]" | "}" => {
                if let Some(opening) = open.pop() {
                    tokens[opening].reach = tokens.len() - opening;
                }
            }
            _ => {}
        }
        tokens.push(Token { text, start, reach: 0 });
        start += text.len();
    }
    tokens
}

/// The tokens that stand outside all brackets, and the opening brackets, with their places.
pub fn outermost<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = (usize, Token<'a>)> {
    let first = tokens.first().map(|&token| (0, token));
    std::iter::successors(first, |&(at, token)| {
        let next = at + token.reach + 1;
        Some((next, *tokens.get(next)?))
    })
}

/// The place of the first token with this `text` that stands outside all brackets.
pub fn place_of(tokens: &[Token], text: &str) -> Option<usize> {
    outermost(tokens).find(|(_, token)| token.text == text).map(|(at, _)| at)
}

pub fn has_word(tokens: &[Token], word: &str) -> bool {
    place_of(tokens, word).is_some()
}

/// What the bracket at `at` encloses.
pub fn inside<'t, 'a>(tokens: &'t [Token<'a>], at: usize) -> &'t [Token<'a>] {
    tokens.get(at).and_then(|bracket| tokens.get(at + 1..at + bracket.reach)).unwrap_or_default()
}

/// The text of the token at `at`, or nothing past the end.
pub fn text_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

/// The tokens on one line, with a space wherever the source parts them.
pub fn spelled(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        if at > 0 && tokens[at - 1].end() != token.start {
            text.push(' ');
        }
        text.push_str(token.text);
    }
    text
}

/// Each name among `tokens`, once, with spaces between them.
pub fn names_in(tokens: &[Token]) -> String {
    let mut seen = HashSet::new();
    let names = tokens.iter().filter(|it| it.is_name() && seen.insert(it.text)).map(|it| it.text);
    names.collect::<Vec<&str>>().join(" ")
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn ignored_length(rest: &str) -> Option<usize> {
    let is_directive = rest.starts_with('#') && !rest.starts_with("#[") && !rest.starts_with("#![");
    if is_directive || rest.starts_with("//") {
        let is_continued = |end: usize| is_directive && rest[..end].trim_end_matches('\r').ends_with('\\');
        let mut ends = rest.match_indices('\n').map(|(end, _)| end);
        return Some(ends.find(|&end| !is_continued(end)).unwrap_or(rest.len()));
    }
    if let Some(comment) = rest.strip_prefix("/*") {
        return Some(comment.find("*/").map_or(rest.len(), |end| end + 4));
    }
    rest.chars().next().filter(|&c| c.is_whitespace() || c == '\u{feff}').map(char::len_utf8)
}

fn token_length(rest: &str) -> usize {
    let first = rest.chars().next().unwrap_or(' ');
    match first {
        '"' => quoted_length(rest, '"'),
        '\'' if is_character(&rest[1..]) => quoted_length(rest, '\''),
        _ if is_name_part(first) => {
            let is_part = |c: char| is_name_part(c) || (c == '\'' && first.is_ascii_digit());
            rest.find(|c| !is_part(c)).unwrap_or(rest.len())
        }
        _ if rest.starts_with("::") || rest.starts_with("->") => 2,
        _ => first.len_utf8(),
    }
}

/// Whether what follows an apostrophe is a character, as against a lifetime.
fn is_character(after: &str) -> bool {
    !after.starts_with(is_name_part) || after.trim_start_matches(is_name_part).starts_with('\'')
}

fn quoted_length(rest: &str, quote: char) -> usize {
    string_length(&rest[1..], quote).map_or(rest.len(), |length| 1 + length)
}
