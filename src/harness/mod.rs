//! Loads, runs, fuzzes, shrinks and reports. It knows no problem by name.
//!
//! Data goes one way: case or generator, solver, verdict, shrink, diagnosis, report.

mod ask;
pub mod asserts;
pub mod case_file;
pub mod check;
pub mod corpus;
pub mod fuzz;
pub mod investigate;
mod judge;
pub mod known_failures;
pub mod probe;
pub mod report;
pub mod save;
mod shrink;
pub mod suite;
mod verdict;

pub use ask::{Settings, ask_all};
pub(crate) use judge::Judge;
