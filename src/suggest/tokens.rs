//! The tokens of a source in any language, as far as small edits need them.

use std::ops::Range;

/// The signs of several characters. Any other sign is one character.
const LONG_SIGNS: [&str; 26] = [
    ">>>", "===", "!==", "<=>", "...", "..=", "<=", ">=", "==", "!=", "&&", "||", "<<", ">>", "++", "--",
    "+=", "-=", "|=", "^=", "&=", "//", "->", "=>", "::", "..",
];

/// A line that begins with one of these brings in a library, and holds nothing to mend.
const IMPORTS: [&str; 6] = ["#include", "import ", "from ", "using ", "use ", "require "];

/// A minus sign after one of these words belongs to its number.
const KEYWORDS: [&str; 8] = ["return", "in", "else", "and", "or", "if", "print", "case"];

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// A word, a sign, or a number with any minus sign of its own.
    pub text: &'a str,
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
    /// Whether it stands between double quotes.
    pub is_quoted: bool,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Its value, if it is a plain decimal number.
    pub fn number(&self) -> Option<i64> {
        self.text.parse::<i32>().ok().map(i64::from)
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }
}

/// The tokens of `code`, without its comments, its imports and the brackets of its generic types.
pub fn tokens<'a>(code: &'a str, comments: &[[String; 2]]) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token<'a>> = Vec::new();
    let (mut start, mut line, mut is_quoted) = (0, 1, false);
    while let Some(first) = code[start..].chars().next() {
        let (before, rest) = code.split_at(start);
        let is_line_start = tokens.last().is_none_or(|last| last.line < line);
        // In golfed code, a comment's mark that follows no space is as likely to be an operator.
        let may_be_comment = !is_quoted && (start == 0 || before.ends_with(char::is_whitespace));
        let comment = comments.iter().find(|[opening, _]| may_be_comment && rest.starts_with(opening));
        let length = if let Some([opening, closing]) = comment {
            rest[opening.len()..].find(closing).map_or(rest.len(), |end| opening.len() + end + closing.len())
        } else if is_line_start && IMPORTS.iter().any(|word| rest.starts_with(word)) {
            rest.find(['\n', ';']).unwrap_or(rest.len())
        } else if first.is_whitespace() {
            first.len_utf8()
        } else if let Some(length) = type_arguments(before, rest) {
            length
        } else {
            let text = &rest[..token_length(rest, tokens.last())];
            is_quoted ^= text == "\"";
            tokens.push(Token { text, start, line, is_quoted });
            text.len()
        };
        let line_ends = rest[..length].matches('\n').count();
        (start, line, is_quoted) = (start + length, line + line_ends, is_quoted && line_ends == 0);
    }
    tokens
}

/// The length of the `<...>` at the start of `rest`, if that follows a name and holds only types.
fn type_arguments(before: &str, rest: &str) -> Option<usize> {
    if !rest.starts_with('<') || !before.ends_with(|c: char| c.is_alphanumeric() || c == ':') {
        return None;
    }
    let is_part = |c: char| c.is_alphanumeric() || "<>_,:[]() ".contains(c);
    let mut depth = 0;
    for (at, c) in rest.char_indices().take(80).take_while(|(_, c)| is_part(*c)) {
        depth += i32::from(c == '<') - i32::from(c == '>');
        if depth == 0 {
            // A comparison such as `x<8>y` has a number or a short name there.
            let first_word = rest[1..].split(|c: char| !c.is_alphanumeric()).find(|it| !it.is_empty());
            return (at == 1 || first_word.is_some_and(|word| word.len() >= 3)).then_some(at + 1);
        }
    }
    None
}

fn token_length(rest: &str, previous: Option<&Token<'_>>) -> usize {
    let is_word_part = |c: char| c.is_alphanumeric() || c == '_';
    let word_length = |text: &str| text.find(|c: char| !is_word_part(c)).unwrap_or(text.len());
    let ends_a_value = |it: &Token<'_>| {
        it.text.ends_with(|c: char| is_word_part(c) || ")]'\"".contains(c)) && !KEYWORDS.contains(&it.text)
    };
    match rest.strip_prefix('-') {
        Some(digits)
            if digits.starts_with(|c: char| c.is_ascii_digit()) && !previous.is_some_and(ends_a_value) =>
        {
            1 + number_length(digits, word_length(digits))
        }
        _ if rest.starts_with(|c: char| c.is_ascii_digit()) => number_length(rest, word_length(rest)),
        _ if rest.starts_with(is_word_part) => word_length(rest),
        _ => match LONG_SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            Some(sign) => sign.len(),
            None => rest.chars().next().map_or(0, char::len_utf8),
        },
    }
}

/// A decimal number ends with its digits, since golfed code may put a keyword straight after it.
fn number_length(text: &str, word_length: usize) -> usize {
    if text.starts_with("0x") {
        word_length
    } else {
        text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_a_fault_is_left_out() {
        let comments = [["//".to_owned(), "\n".to_owned()]];
        let code = "#include <queue>\nqueue<pair<int,int>> q; // 7\nif(x<8>y-1)return -2for";
        let tokens = tokens(code, &comments);
        let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        assert_eq!(texts.join(" "), "queue q ; if ( x < 8 > y - 1 ) return -2 for");
        assert_eq!(tokens.last().unwrap().line, 3);
    }
}
