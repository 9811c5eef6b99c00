//! The binary, as a user runs it.

mod check;
#[path = "../support/run.rs"]
mod run;
mod solve;
