//! The readers of a solver's code and of a compiler's errors never panic, and no line of the code is lost.
#![no_main]

use knightcheck::internal::{Callee, ConventionOptions, Languages, Protocol, decode, read_code};
use knightcheck::safe_squares::SafeSquares;
use std::sync::LazyLock;

static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::built_in);

libfuzzer_sys::fuzz_target!(|code: &[u8]| {
    let lines = |code: &[u8]| code.iter().filter(|&&byte| byte == b'\n').count();
    for adapted in read_code(&LANGUAGES, code) {
        // A class that is put round loose functions closes on a line of its own.
        assert!((lines(code)..=lines(code) + 1).contains(&lines(&adapted)));
    }
    let options = ConventionOptions { input: Some("grid".into()), ..Default::default() };
    let callee = Callee { source: &decode(code), ..Callee::default() };
    assert!(SafeSquares::conventions(&options, &Default::default(), callee).is_ok());
});
