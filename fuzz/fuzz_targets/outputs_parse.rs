//! The readers of a solver's output never panic, and a driver's records do not depend on how they arrive.
#![no_main]

use knightcheck::internal::{Convention, ConventionOptions, Judge, Protocol, Scope};
use knightcheck::internal::{built_in_judges, read_output, read_records};
use knightcheck::{Piece, distance, distance_map, moves, reach, safe_grid, safe_squares};
use std::sync::{Arc, LazyLock};

type Reader = Box<dyn Fn(&str) + Send + Sync>;

/// One for each way to answer in the format `input`.
fn readers<P: Protocol>(input: &str, scope: &Scope) -> Vec<Reader> {
    let options = ConventionOptions { input: Some(input.into()), ..Default::default() };
    let rounds = P::conventions(&options, scope, Default::default()).expect("the format exists");
    let reader = |convention: Arc<dyn Convention<P>>| -> Reader {
        let probe = convention.probes(scope).swap_remove(0);
        let questions = convention.questions(&probe).len();
        Box::new(move |text| drop(convention.answer(&probe, &vec![text; questions])))
    };
    let likeliest: Arc<dyn Convention<P>> = Arc::new(rounds[0][0].clone());
    likeliest.variants().into_iter().chain([likeliest]).map(reader).collect()
}

static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| {
    let (any, variant) = (Scope::default(), Scope::of_variant(Piece::knight(), [5, 3]));
    let readers = [
        readers::<safe_squares::SafeSquares>("bitboard", &any),
        readers::<safe_squares::SafeSquares>("square", &any),
        readers::<safe_grid::SafeGrid>("bitboard", &variant),
        readers::<distance::Distance>("text", &any),
        readers::<distance_map::DistanceMap>("json", &any),
        readers::<moves::Moves>("board,row,col", &any),
        readers::<moves::Moves>("flat,square,0x88", &any),
        readers::<reach::Reach>("text", &any),
    ];
    readers.into_iter().flatten().collect()
});

static JUDGES: LazyLock<Vec<Judge>> = LazyLock::new(built_in_judges);

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    assert_eq!(read_records(output, 3), read_records(output, usize::MAX));
    let text = String::from_utf8_lossy(output);
    read_output(&JUDGES, &text);
    READERS.iter().for_each(|read| read(&text));
});
