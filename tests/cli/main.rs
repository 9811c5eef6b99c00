//! The binary, as a user runs it.

mod check;
mod grade;
#[path = "../support/run.rs"]
mod run;
mod solve;
