//! The binary, as a user runs it.

mod check;
mod run;
mod solve;
