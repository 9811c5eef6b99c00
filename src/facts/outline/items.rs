//! The part of a source that an error stands in, and that can be taken out whole.

use super::lexer::{Token, has_word, inside, outermost, text_at, tokens};
use std::ops::Range;

/// Where the smallest such part round the byte at `place` stands: a name in an import or a `derive`, an attribute,
/// an annotation, a member, or an item with the comments above it.
pub fn removable(source: &str, place: usize) -> Option<Range<usize>> {
    let all = tokens(source);
    let mut block = &all[..];
    loop {
        let item = item_at(block, place)?;
        let (at, token) = outermost(item).take_while(|(_, token)| token.start <= place).last()?;
        let has = |word: &str| has_word(&item[..at], word);
        let is_an_attribute = token.text == "[" && matches!(text_at(item, at.wrapping_sub(1)), "#" | "!");
        return match token.text {
            "@" => Some(
                token.start
                    ..item
                        .get(at + 2)
                        .filter(|it| it.text == "(")
                        .map_or(item.get(at + 1), |it| item.get(at + 2 + it.reach))?
                        .end(),
            ),
            "{" if has("use") => element_at(inside(item, at), place),
            "[" if is_an_attribute && text_at(item, at + 1) == "derive" => {
                element_at(inside(item, at + 2), place)
            }
            "[" if is_an_attribute => {
                Some(source[..token.start].rfind('#')?..item.get(at + token.reach)?.end())
            }
            // A trait needs all its methods.
            "{" if ["mod", "namespace", "class"].into_iter().any(has) && !has("(")
                || (has("impl") && !has("for") && !has("fn")) =>
            {
                block = inside(item, at);
                continue;
            }
            _ => {
                // Rust refuses a doc comment with no item after it. In C, a directive may stand there.
                let before =
                    all[..all.partition_point(|it| it.start < item[0].start)].last().map_or(0, Token::end);
                let has_directive =
                    source[before..item[0].start].lines().any(|it| it.trim_start().starts_with('#'));
                Some(if has_directive { item[0].start } else { before }..item[item.len() - 1].end())
            }
        };
    }
}

/// The item of `block` that holds `place`, with its attributes.
fn item_at<'t, 'a>(block: &'t [Token<'a>], place: usize) -> Option<&'t [Token<'a>]> {
    let mut start = 0;
    for (at, token) in outermost(block) {
        let last = at + token.reach;
        let goes_on =
            matches!(text_at(block, last + 1), ";" | "," | "." | "else") || block[start].text == "typedef";
        if token.text == ";" || (token.text == "{" && !goes_on) {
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
                      impl S { fn f() {} /** G. */ #[inline] fn g() { BAD5 } } impl T for S { fn h() { BAD6 } }";
        let expected = [
            " BAD1,",
            " use BAD2::d;",
            " BAD3",
            "#[BAD4(x)]",
            " /** G. */ #[inline] fn g() { BAD5 }",
            " impl T for S { fn h() { BAD6 } }",
        ];
        let parts = source.match_indices("BAD").map(|(place, _)| &source[removable(source, place).unwrap()]);
        assert_eq!(parts.collect::<Vec<_>>(), expected);
    }
}
