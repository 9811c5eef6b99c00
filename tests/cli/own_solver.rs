//! The commands that take a user's solver. It is in Rust, so that these tests need nothing else installed.

use crate::run::{Folder, run};
use serde_json::json;

/// An engine's attacks from one square.
pub const RIGHT: &str = "fn knight_attacks(from: usize) -> u64 {
    let is_a_jump = |to: &usize| (from % 8).abs_diff(to % 8) * (from / 8).abs_diff(to / 8) == 2;
    (0..64).filter(is_a_jump).map(|to| 1 << to).sum()
}";

#[test]
fn a_file_is_checked_and_fuzzed() {
    let folder = Folder::with("right.rs", RIGHT);
    folder.run("check right.rs").exits(0).prints("function knight_attacks").prints("64 passed");
    folder.write("wrong.rs", RIGHT.replace("0..64", "1..64"));
    folder.run("fuzz wrong.rs --seed 1").exits(1).prints("WRONG").prints("a1");
}

#[test]
fn solvers_are_compared() {
    let report = run("compare --solver naive --solver bitboard --runs 10 --report json").exits(0).json();
    assert_eq!((&report["passed"], &report["solvers"][1]["verdict"]), (&json!(2 * 774), &json!("right")));
}

#[test]
fn languages_and_judges_are_listed() {
    run("languages").exits(0).prints("rustc");
    run("judges").exits(0).prints("leetcode-1197");
}
