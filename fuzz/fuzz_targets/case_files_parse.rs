//! The case-file readers never panic, and what they read can be written and read again.
#![no_main]

use knightcheck::Problem;
use knightcheck::internal::{CaseFile, decode, write_cases};
use knightcheck::safe_squares::SafeSquares;

fn round_trip<P: Problem>(text: &str) {
    if let Ok(file) = CaseFile::<P>::parse("group".as_ref(), text) {
        let again = CaseFile::<P>::parse("group".as_ref(), &write_cases("", &file.cases));
        assert_eq!(again.map(|again| again.cases), Ok(file.cases));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    round_trip::<SafeSquares>(&text);
    round_trip::<knightcheck::safe_grid::SafeGrid>(&text);
    round_trip::<knightcheck::distance::Distance>(&text);
    round_trip::<knightcheck::moves::Moves>(&text);
    round_trip::<knightcheck::reach::Reach>(&text);
    round_trip::<knightcheck::distance_map::DistanceMap>(&text);
});
