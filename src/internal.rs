//! What this repository's binary, tests, benchmarks and fuzz targets need beyond the public API.
//! It is no part of that API, and may change in any release.

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::corpus::KnownFailures;
pub use crate::corpus::case_file::{CaseFile, write as write_cases};
#[cfg(feature = "cli")]
pub use crate::corpus::save::{add as save_cases, open as open_for_saving};
#[cfg(feature = "cli")]
pub use crate::examine::fuzzing::{read_code, read_output, read_records};
pub use crate::harness::check::check_with;
pub use crate::harness::fuzz::{Campaign, found_case, fuzz_with};
pub use crate::harness::report::Status;
pub use crate::harness::report::json::write as json_report;
pub use crate::harness::suite::into_trials;
pub use crate::harness::{Settings, ask_all};
#[cfg(feature = "cli")]
pub use crate::judge::{Judge, built_in as built_in_judges, parse as parse_judges};
#[cfg(feature = "cli")]
pub use crate::language::Languages;
pub use crate::model::random::{Rng, in_turn, seeded};
pub use crate::model::{Catalogue, Generate, Property, Scope, new_case};
pub use crate::piece::NAMED_PIECES;
pub use crate::placement::chars::Chars;
pub use crate::placement::formats::FORMATS;
pub use crate::placement::origin::Origin;
#[cfg(feature = "cli")]
pub use crate::placement::read::boards as read_variant_boards;
pub use crate::problems::distance_map::generator::maze;
pub use crate::problems::moves::generator::arranged;
pub use crate::problems::safe_squares::faults::{WRONG_SOLVERS, essential_boards};
pub use crate::problems::safe_squares::read::{BoardReader, Notation};
pub use crate::problems::safe_squares::solvers::simd::available_back_ends;
#[cfg(feature = "cli")]
pub use crate::protocol::{Callee, Convention, ConventionOptions, Protocol};
pub use crate::search::grid::Grid;
#[cfg(feature = "cli")]
pub use crate::submission::post::blocks as post_blocks;
pub use crate::text::decode;
#[cfg(feature = "cli")]
pub use crate::verdict::replay;
