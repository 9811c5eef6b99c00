//! The part of a Rust source that an error stands in, and that can be taken out whole.

use super::lexer::{Token, inside, outermost, text_at, tokens};
use std::ops::Range;

/// Where the smallest such part round the byte at `place` stands: a name in an import or a `derive`, an attribute,
/// a method, or an item.
pub fn removable(source: &str, place: usize) -> Option<Range<usize>> {
    let all = tokens(source);
    let mut block = &all[..];
    loop {
        let item = item_at(block, place)?;
        let (at, token) = outermost(item).take_while(|(_, token)| token.start <= place).last()?;
        let has = |word: &str| outermost(&item[..at]).any(|(_, token)| token.text == word);
        let is_an_attribute = token.text == "[" && matches!(text_at(item, at.wrapping_sub(1)), "#" | "!");
        return match token.text {
            "{" if has("use") => element_at(inside(item, at), place),
            "[" if is_an_attribute && text_at(item, at + 1) == "derive" => {
                element_at(inside(item, at + 2), place)
            }
            "[" if is_an_attribute => {
                Some(source[..token.start].rfind('#')?..item.get(at + token.reach)?.end())
            }
            // A trait needs all its methods.
            "{" if has("mod") || (has("impl") && !has("for") && !has("fn")) => {
                block = inside(item, at);
                continue;
            }
            _ => Some(item[0].start..item[item.len() - 1].end()),
        };
    }
}

/// The item of `block` that holds `place`, with its attributes.
fn item_at<'t, 'a>(block: &'t [Token<'a>], place: usize) -> Option<&'t [Token<'a>]> {
    let mut start = 0;
    for (at, token) in outermost(block) {
        let last = at + token.reach;
        if token.text == ";" || (token.text == "{" && !matches!(text_at(block, last + 1), ";" | "." | "else"))
        {
            if block.get(last)?.end() > place {
                return Some(&block[start..=last]);
            }
            start = last + 1;
        }
    }
    None
}

/// The element of `list` that holds `place`, with the comma after it.
fn element_at(list: &[Token], place: usize) -> Option<Range<usize>> {
    let commas = || outermost(list).map(|(_, token)| token).filter(|token| token.text == ",");
    let start =
        commas().take_while(|comma| comma.start < place).last().map_or(list.first()?.start, |it| it.end());
    Some(start..commas().find(|comma| comma.start >= place).unwrap_or(*list.last()?).end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_whole_part_is_found() {
        let source = "use a::{b, BAD1, c}; use BAD2::d; #[derive(Copy, BAD3)] #[BAD4(x)] struct S;\n\
                      impl S { fn f() {} #[inline] fn g() { BAD5 } } impl T for S { fn h() { BAD6 } }";
        let expected = [
            " BAD1,",
            "use BAD2::d;",
            " BAD3",
            "#[BAD4(x)]",
            "#[inline] fn g() { BAD5 }",
            "impl T for S { fn h() { BAD6 } }",
        ];
        let parts = source.match_indices("BAD").map(|(place, _)| &source[removable(source, place).unwrap()]);
        assert_eq!(parts.collect::<Vec<_>>(), expected);
    }
}
