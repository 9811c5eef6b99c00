//! The readers of pieces, squares, known failures and solvers' answers never panic, and a piece or a
//! square prints in a form that reads back.
#![no_main]

use knightcheck::distance_map::DistanceMap;
use knightcheck::internal::{Callee, Convention, ConventionOptions, KnownFailures, Protocol};
use knightcheck::safe_squares::SafeSquares;
use knightcheck::{Corpus, Piece, Square};
use std::sync::LazyLock;

static CORPUS: LazyLock<Corpus<SafeSquares>> =
    LazyLock::new(|| Corpus::built_in().filter("cover").expect("the group exists"));

fn read_answer<P: Protocol>(text: &str, input: &str) {
    let options = ConventionOptions { input: Some(input.into()), ..Default::default() };
    let rounds = P::conventions(&options, &Default::default(), Callee::default());
    for convention in rounds.iter().flatten().flatten().flat_map(Convention::variants) {
        for probe in convention.probes(&Default::default()).iter().take(1) {
            drop(convention.answer(probe, &[text]));
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(piece) = text.parse::<Piece>() {
        assert_eq!(piece.to_string().parse(), Ok(piece));
    }
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    assert!(KnownFailures::parse(text, &CORPUS).strays.len() <= text.lines().count());
    read_answer::<SafeSquares>(text, "square");
    read_answer::<SafeSquares>(text, text);
    read_answer::<DistanceMap>(text, "json");
});
