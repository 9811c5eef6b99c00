//! Cases on disk: case files, the built-in corpus, known failures, and saving.

pub mod case_file;
mod collection;
mod known_failures;
mod pasted;
#[cfg(feature = "cli")]
mod replace;
#[cfg(feature = "cli")]
pub mod save;

pub use collection::Corpus;
#[cfg(feature = "cli")]
pub use collection::narrow;
pub use known_failures::KnownFailures;
