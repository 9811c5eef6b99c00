//! The binary, as a user runs it.

mod check;
mod grade;
mod map;
mod own_solver;
mod pasted;
mod reach;
mod release;
mod released;
mod replay;
#[path = "../support/run.rs"]
mod run;
#[path = "../support/samples.rs"]
mod samples;
mod solve;
mod variants;
#[cfg(unix)]
mod writing;
