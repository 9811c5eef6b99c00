//! The code blocks of a Markdown post, each with the language that the post gives it.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::collections::HashSet;

/// One block of code.
#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    /// The line on which its code starts, from 1.
    pub line: usize,
    /// Without its indentation and its final newline.
    pub code: String,
    /// The first word after its fence. It may be empty.
    pub tag: String,
    /// The last heading above it that names a language. It may be empty.
    pub language: String,
    /// Whether it is the first block under that heading, and so the answer itself.
    pub is_first: bool,
}

impl Block {
    /// Whether it is another version of the answer `first`: much the same code, and about as long or shorter.
    /// An explanation is much longer, and a test harness or a sample output shares little.
    pub fn is_version_of(&self, first: &Self) -> bool {
        let [own, answer] = [self, first]
            .map(|block| block.code.chars().filter(|c| !c.is_whitespace()).collect::<Vec<char>>());
        let known: HashSet<&[char]> = answer.windows(3).collect();
        let shared = own.windows(3).filter(|run| known.contains(run)).count();
        let is_about_as_long = (answer.len() / 3..=answer.len() * 5 / 4).contains(&own.len());
        first.is_first && first.language == self.language && is_about_as_long && shared * 2 > own.len()
    }
}

/// The blocks of `post`. `language_in` finds a language's name in a heading.
pub fn blocks(post: &str, language_in: &dyn Fn(&str) -> Option<String>) -> Vec<Block> {
    let (mut blocks, mut language, mut is_first): (Vec<Block>, String, bool) =
        (Vec::new(), String::new(), true);
    let (mut is_in_code, mut line, mut counted_to) = (false, 1, 0);
    for (event, range) in Parser::new(post).into_offset_iter() {
        let heading = match event {
            Event::Start(Tag::Heading { .. }) => &post[range],
            // A first line in bold, with a score, serves as a heading.
            Event::Start(Tag::Paragraph)
                if post[range.clone()].starts_with("**") && post[range.clone()].contains("byte") =>
            {
                &post[range]
            }
            Event::Html(comment) if comment.contains("language") && language.is_empty() => &post[range],
            Event::Start(Tag::CodeBlock(kind)) => {
                line += post[counted_to..range.start].matches('\n').count();
                counted_to = range.start;
                let (tag, line) = match &kind {
                    CodeBlockKind::Fenced(info) => {
                        (info.split([' ', ',', '{']).next().unwrap_or_default(), line + 1)
                    }
                    CodeBlockKind::Indented => ("", line),
                };
                let tag = tag.trim_start_matches("lang-").to_owned();
                blocks.push(Block { line, code: String::new(), tag, language: language.clone(), is_first });
                (is_in_code, is_first) = (true, false);
                continue;
            }
            Event::Text(text) if is_in_code => {
                blocks.last_mut().into_iter().for_each(|block| block.code += &text);
                continue;
            }
            Event::End(TagEnd::CodeBlock) => {
                is_in_code = false;
                continue;
            }
            _ => continue,
        };
        if let Some(named) = language_in(heading) {
            // A heading such as "Ungolfed Python" starts no new answer.
            is_first |= named != language || heading.contains("byte");
            language = named;
        }
    }
    blocks.iter_mut().for_each(|block| block.code.truncate(block.code.trim_end_matches('\n').len()));
    blocks.retain(|block| !block.code.trim().is_empty());
    blocks
}

/// Whether a file that is named as source code is a post all the same. A fence after the opening of a
/// long string or comment belongs to that.
pub fn has_fences(text: &str) -> bool {
    let opens_string =
        |line: &str| ["\"\"\"", "'''", "/*", "=begin", "=pod", "<<"].iter().any(|mark| line.contains(mark));
    let first_fence = text.lines().position(|line| line.starts_with("```"));
    first_fence.is_some_and(|at| !text.lines().take(at).any(opens_string))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_lines_and_follow_their_headings() {
        let post = "# [Ruby], 3 bytes\n\n    a\n     b\n\nOld:\n\n```lang-rb\nc\n```\n**Perl**, 1 byte\n\n~~~\nd\n~~~\n";
        let language_in = |heading: &str| {
            ["Ruby", "Perl"].into_iter().find(|name| heading.contains(name)).map(String::from)
        };
        let found = blocks(post, &language_in);
        let found: Vec<_> = found
            .iter()
            .map(|block| (block.line, &*block.code, &*block.tag, &*block.language, block.is_first))
            .collect();
        assert_eq!(
            found,
            [(3, "a\n b", "", "Ruby", true), (9, "c", "rb", "Ruby", false), (14, "d", "", "Perl", true)]
        );
    }
}
