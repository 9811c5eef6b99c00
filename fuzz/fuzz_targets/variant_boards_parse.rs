//! The reader of boards of any size never panics, and a board that it reads can be printed and read again.
#![no_main]

use knightcheck::internal::{Chars, decode, read_variant_boards};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [width, height, text @ ..] = bytes else { return };
    let size = [width, height].map(|side| usize::from(side % 32) + 1);
    let chars = [None, "XO".parse().ok()][usize::from(width / 128)];
    for board in read_variant_boards(&decode(text), size, chars).unwrap_or_default() {
        assert_eq!(
            read_variant_boards(&board.lines(Chars::default()).join("\n"), size, None),
            Ok(vec![board])
        );
    }
});
