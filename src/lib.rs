#![doc = include_str!("../README.md")]

pub mod distance_map;
pub mod reach;
pub mod safe_squares;

mod bits;
mod diagnosis;
mod dice;
mod error;
mod external;
mod harness;
mod picture;
mod piece;
mod problem;
mod restrict;
mod scope;
mod solver;
mod text;

pub use diagnosis::Diagnosis;
pub use error::Error;
pub use harness::asserts::{assert_agrees, assert_conforms};
pub use harness::case_file::Case;
pub use harness::check::check;
pub use harness::corpus::Corpus;
pub use harness::fuzz::fuzz;
pub use harness::investigate::diagnose;
pub use harness::report::{Failure, Report};
pub use harness::suite::Suite;
pub use piece::{Jump, Piece, Square};
pub use problem::Problem;
pub use restrict::restrict;
pub use solver::{FailureKind, Outcome, Solver, Trouble};

#[doc(hidden)]
pub mod internal;
