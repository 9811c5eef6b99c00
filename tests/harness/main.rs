//! The harness must never pass a wrong solver. These tests are quick, because cargo-mutants runs them.

mod bridge;
mod files;
mod running;
#[path = "../support/scripted.rs"]
mod scripted;
mod verdicts;
