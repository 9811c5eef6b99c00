//! The library, through its API.

mod corpus;
mod diagnosis;
mod distance;
mod distance_map;
mod layers;
mod learning;
mod moves;
mod reach;
mod released_api;
mod safe_grid;
mod safe_squares;
#[path = "../support/scripted.rs"]
mod scripted;

/// How many random inputs a test takes: `long` under `cargo long-tests`, and a twentieth of that unoptimised.
fn runs(long: u64) -> u64 {
    if cfg!(debug_assertions) { long.div_ceil(20) } else { long }
}

/// Seeded, quick, and with no file of regressions.
fn seeded_cases(long: u64) -> proptest::test_runner::Config {
    let cases = runs(long) as u32;
    let rng_seed = proptest::test_runner::RngSeed::Fixed(287_131);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
