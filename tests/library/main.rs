//! The library, through its API.

mod corpus;
mod diagnosis;
mod distance;
mod distance_map;
mod layers;
mod learning;
mod reach;
mod released_api;
mod safe_grid;
mod safe_squares;
#[path = "../support/scripted.rs"]
mod scripted;

/// Seeded, quick, and with no file of regressions.
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(287_131);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
