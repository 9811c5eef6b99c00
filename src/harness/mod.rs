//! Runs, fuzzes, shrinks and reports. It knows no problem by name.
//!
//! Data goes one way: case or generator, solver, verdict, shrink, diagnosis, report.

mod ask;
pub mod asserts;
pub mod check;
pub mod foreign;
pub mod fuzz;
pub mod investigate;
mod panics;
mod probe;
mod reference;
pub mod report;
pub mod schedule;
mod sequence;
mod shrink;
pub mod staged;
pub mod suite;
pub mod timing;
mod verdict;

pub use ask::{Settings, ask_all};
pub use reference::References;
pub use verdict::Verdict;
