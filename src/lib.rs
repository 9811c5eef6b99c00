//! A conformance suite and differential fuzzer for knight-move solvers. When a solver is wrong, it
//! shows the smallest failing board and says what the bug is.
//!
//! One line in a `#[test]` runs the whole corpus:
//!
//! ```
//! use knightcheck::safe_squares::{self, attacks};
//!
//! let count = |board: u64| (board | attacks(board)).count_zeros() as u8;
//! knightcheck::assert_conforms(&safe_squares::solver("mine", count));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Wrap a function as a [`Solver`] | `solver` in [`safe_squares`], [`safe_grid`], [`moves`], [`distance`], [`distance_map`] or [`reach`] |
//! | Test it | [`assert_conforms`], or [`Suite`] for a named test for each case |
//! | Test the table of a king, a pawn or another leaper | [`assert_attacks`] |
//! | Fuzz it | [`assert_agrees`] in a `cargo fuzz` target, or [`fuzz`] |
//! | Read the results | [`check`], which gives a [`Report`] with a [`Diagnosis`] |
//!
//! The `knightcheck` command checks solvers in other languages. Its manual is the README and the
//! `docs` folder of this package.

// The layers, from the top. Each imports only from those below it, and none through this file.
#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
mod examine;

#[cfg(feature = "cli")]
mod grading;

#[cfg(feature = "cli")]
mod suggest;

#[cfg(feature = "cli")]
mod identify;

#[cfg(feature = "cli")]
mod tasks;

#[cfg(feature = "cli")]
mod explain;

#[cfg(feature = "cli")]
mod judge;

#[cfg(feature = "cli")]
mod submission;

#[cfg(feature = "cli")]
mod language;

#[cfg(feature = "cli")]
mod run;

#[cfg(feature = "cli")]
mod verdict;

#[cfg(feature = "cli")]
mod exercise;

#[cfg(feature = "cli")]
mod facts;

mod harness;

mod corpus;

mod problems;

mod placement;

mod inference;

mod search;

#[cfg(feature = "cli")]
mod protocol;

mod model;

mod picture;

mod piece;

mod text;

pub use corpus::Corpus;
pub use harness::asserts::{assert_agrees, assert_attacks, assert_conforms};
pub use harness::check::{check, diagnose};
pub use harness::fuzz::fuzz;
pub use harness::report::{Failure, Report};
pub use harness::same::{Difference, assert_same, find_difference};
pub use harness::suite::Suite;
pub use model::{Case, Diagnosis, FailureKind, Outcome, Problem, Solver, Trouble, restrict};
pub use piece::{Jump, Piece, Square};
pub use problems::*;
pub use text::Error;

#[doc(hidden)]
pub mod internal;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
