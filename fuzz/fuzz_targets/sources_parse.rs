//! The readers of posts and of tables of languages and judges never panic, and a block of a post is
//! found on its line.
#![no_main]

use knightcheck::internal::{Languages, parse_judges, post_blocks};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for block in post_blocks(text, &|heading| heading.get(..2).map(String::from)) {
        assert!((1..=text.lines().count() + 1).contains(&block.line), "{block:?}");
    }
    drop(Languages::with(text, "absent".as_ref()));
    drop(parse_judges(text));
});
