//! Runs, fuzzes, shrinks and reports. It knows no problem by name.
//!
//! Data goes one way: case or generator, solver, verdict, shrink, diagnosis, report.

pub mod alone;
mod ask;
pub mod asserts;
mod batches;
pub mod check;
#[cfg(feature = "cli")]
pub mod comparison;
pub mod fuzz;
mod investigate;
#[cfg(feature = "cli")]
pub mod job;
pub mod other_answers;
mod panics;
mod probe;
mod reference;
pub mod report;
pub mod same;
mod sequence;
mod shrink;
#[cfg(feature = "cli")]
pub mod staged;
pub mod suite;
#[cfg(feature = "cli")]
pub mod timing;
mod verdict;

pub use ask::{Settings, ask_all};
#[cfg(feature = "cli")]
pub use reference::References;
#[cfg(feature = "cli")]
pub use verdict::Verdict;
