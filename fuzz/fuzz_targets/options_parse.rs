//! The readers of pieces, squares, known failures and a convention's options never panic, and a piece or a
//! square prints in a form that reads back.
#![no_main]

use knightcheck::internal::{Callee, ConventionOptions, KnownFailures, Protocol};
use knightcheck::safe_squares::SafeSquares;
use knightcheck::{Corpus, Piece, Square};
use std::sync::LazyLock;

static CORPUS: LazyLock<Corpus<SafeSquares>> =
    LazyLock::new(|| Corpus::built_in().filter("cover").expect("the group exists"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(piece) = text.parse::<Piece>() {
        assert_eq!(piece.to_string().parse(), Ok(piece));
    }
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    assert!(KnownFailures::parse(text, &CORPUS).strays.len() <= text.lines().count());
    let mut words = text.split('\n').map(String::from);
    let [input, chars, separator, answer, origin] = [(); 5].map(|()| words.next());
    let options = ConventionOptions { input, chars, separator, answer, origin, variables: Vec::new() };
    drop(SafeSquares::conventions(&options, &Default::default(), Callee::default()));
});
