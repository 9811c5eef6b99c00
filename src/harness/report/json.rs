//! The report for programs.

use super::{Report, totals};
use crate::{Problem, text};
use serde::Serialize;

#[derive(Serialize)]
#[serde(bound = "")]
struct Document<'a, P: Problem> {
    format: u32,
    problem: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    passed: u64,
    failed: u64,
    skipped: u64,
    solvers: &'a [Report<P>],
}

/// `reports` as one JSON object. `seed` is that of a fuzz run.
pub fn write<P: Problem>(reports: &[Report<P>], seed: Option<u64>) -> String {
    let [passed, failed, skipped] = totals(reports);
    let document = Document { format: 1, problem: P::NAME, seed, passed, failed, skipped, solvers: reports };
    text::terminal_safe_json(&document) + "\n"
}
