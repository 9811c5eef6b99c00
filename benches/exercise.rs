//! The time to check a script against a script's reference, beside what the two need for the same inputs in a
//! plain loop. `cargo bench --bench exercise` needs Python.

use std::io;
use std::process::{Command, Stdio};
use std::time::Instant;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/exercise");

/// It runs a program or a function twice on each exported input, in one process.
const PLAIN_LOOP: &str = "
import contextlib, glob, io, sys
code, names = compile(open(sys.argv[1]).read(), 'solver', 'exec'), {}
for path in 2 * glob.glob(sys.argv[2] + '/*.in'):
    sys.stdin = open(path)
    if 'lonely' in names:
        names['lonely'](sys.stdin.read().split())
    else:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(code, names)
";

/// The least of a few times that `program` takes.
fn seconds(program: &str, arguments: &[&str], times: usize) -> io::Result<f64> {
    let mut least = f64::MAX;
    for _ in 0..times {
        let start = Instant::now();
        let status =
            Command::new(program).args(arguments).current_dir(EXAMPLES).stdout(Stdio::null()).status()?;
        assert!(status.success(), "{program} {arguments:?} failed");
        least = least.min(start.elapsed().as_secs_f64());
    }
    Ok(least)
}

fn main() -> io::Result<()> {
    let knightcheck = env!("CARGO_BIN_EXE_knightcheck");
    for [option, exercise, solver] in
        [["--judge", "visits.toml", "visits.py"], ["--against", "lonely.py", "lonely.py"]]
    {
        let folder = tempfile::tempdir()?;
        let inputs = folder.path().to_string_lossy();
        seconds(knightcheck, &["cases", option, exercise, "--all", "--export", &inputs], 1)?;
        let plain = seconds("python3", &["-c", PLAIN_LOOP, solver, &inputs], 3)?;
        let checked = seconds(knightcheck, &["check", option, exercise, solver], 3)?;
        println!(
            "{solver:<10} check {checked:.2} s, plain loop {plain:.2} s, target {:.2} s",
            3.0 * plain + 1.0
        );
    }
    Ok(())
}
