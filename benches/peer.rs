//! A whole `check` beside `oj test` on the same tests, which knightcheck exports.
//!
//! `cargo bench --bench peer` needs Python and `pip install online-judge-tools`.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// Each judge, with a solver for it.
const ROWS: [(&str, &str); 3] = [
    ("{examples}/exercise/visits.toml", "exercise/visits.py"),
    ("{examples}/exercise/visits.toml", "exercise/visits_student.py"),
    ("boj-7562", "solvers/boj_7562.py"),
];

/// The least of three times that `words` take in `folder`, by the clock, and whether they succeed.
fn seconds(folder: &Path, words: &[&str]) -> io::Result<(f64, bool)> {
    let mut best = (f64::MAX, false);
    for _ in 0..3 {
        let (start, mut command) = (Instant::now(), Command::new(words[0]));
        let status = command
            .args(&words[1..])
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        best = (best.0.min(start.elapsed().as_secs_f64()), status.success());
    }
    Ok(best)
}

fn main() -> io::Result<()> {
    let knightcheck = env!("CARGO_BIN_EXE_knightcheck");
    let jobs = std::thread::available_parallelism()?.to_string();
    for (judge, solver) in ROWS {
        let (folder, file) = (tempfile::tempdir()?, format!("{EXAMPLES}/{solver}"));
        let (judge, folder) = (judge.replace("{examples}", EXAMPLES), folder.path());
        Command::new(knightcheck)
            .args(["cases", "--judge", &judge, "--all", "--export", "test"])
            .current_dir(folder)
            .output()?;
        let tests = std::fs::read_dir(folder.join("test"))?.count() / 2;
        let (ours, passes) = seconds(folder, &[knightcheck, "check", "--judge", &judge, &file])?;
        let (theirs, passes_there) =
            seconds(folder, &["oj", "test", "-j", &jobs, "-c", &format!("python3 '{file}'")])?;
        assert_eq!(passes, passes_there, "they differ on {solver}");
        let verdict = if passes { "right" } else { "wrong" };
        println!(
            "{solver:<24} {verdict}, {tests:>3} tests: check {ours:.2} s, oj test {theirs:.2} s, {:.2} times",
            ours / theirs
        );
    }
    Ok(())
}
