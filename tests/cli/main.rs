//! The binary, as a user runs it.

mod check;
mod grade;
mod map;
#[path = "../support/run.rs"]
mod run;
mod solve;
