//! The processor time from `check` to its verdict, beside that of another build. It needs Linux, and a machine that
//! is doing nothing else, since it counts all the work of every core.
//!
//! `cargo bench --bench verdicts -- [--baseline OTHER_BINARY] [--suggest] [--class] [FILE | FOLDER]...`
//!
//! A folder stands for the files in its `manifest.json`, each with its `options`. With `--class`, a folder is
//! checked in one command instead. Without paths, it takes the samples in `tests/fixtures`.

use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

/// The check of one file is stopped after this long, and counts with the time that it had used.
const LONGEST: Duration = Duration::from_secs(90);

/// The totals tell the files on which the baseline takes longer than this from the others.
const SLOW_SECONDS: f64 = 10.0;

#[derive(Deserialize)]
struct Sample {
    file: PathBuf,
    #[serde(default)]
    options: Vec<String>,
}

/// The seconds that all cores have worked since the machine started. A count of one process's children would miss
/// those that were killed.
fn busy_seconds() -> io::Result<f64> {
    let counts = fs::read_to_string("/proc/stat")?;
    let user_nice_and_system = counts.split_whitespace().skip(1).take(3);
    Ok(user_nice_and_system.filter_map(|it| it.parse::<f64>().ok()).sum::<f64>() / 100.0)
}

/// The seconds that `binary` takes, and its exit code unless it was stopped.
fn check(binary: &Path, options: &[&str], sample: &Sample) -> io::Result<(f64, Option<i32>)> {
    let (folder, start, before) = (tempfile::tempdir()?, Instant::now(), busy_seconds()?);
    let mut command = Command::new(binary);
    command.arg("check").args(options).args(&sample.options).arg(&sample.file).current_dir(&folder);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() && (sample.file.is_dir() || start.elapsed() < LONGEST) {
        thread::sleep(Duration::from_millis(10));
    }
    let is_stopped = child.try_wait()?.is_none();
    if is_stopped {
        // It then ends its solvers too.
        Command::new("kill").arg(child.id().to_string()).status()?;
    }
    let code = child.wait()?.code().filter(|_| !is_stopped);
    Ok((busy_seconds()? - before, code))
}

fn samples_in(path: &Path, is_a_class: bool) -> io::Result<Vec<Sample>> {
    let path = fs::canonicalize(path)?;
    if is_a_class || !path.is_dir() {
        return Ok(vec![Sample { file: path, options: Vec::new() }]);
    }
    let listed: Vec<Sample> = serde_json::from_slice(&fs::read(path.join("manifest.json"))?)?;
    let placed = |Sample { file, options }: Sample| Sample {
        file: path.join(file),
        options: options.iter().map(|word| word.replace("{folder}", &path.to_string_lossy())).collect(),
    };
    Ok(listed.into_iter().map(placed).collect())
}

fn main() -> io::Result<()> {
    let (mut baseline, mut options, mut paths): (Option<PathBuf>, Vec<&str>, Vec<PathBuf>) =
        Default::default();
    let (mut arguments, mut is_a_class) = (env::args().skip(1), false);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--baseline" => baseline = arguments.next().map(fs::canonicalize).transpose()?,
            "--suggest" => options.push("--suggest"),
            "--class" => is_a_class = true,
            "--bench" => {}
            _ => paths.push(argument.into()),
        }
    }
    if paths.is_empty() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        paths = ["solvers", "entries", "routes", "grounds"].map(|it| fixtures.join(it)).into();
    }
    let shown = |(seconds, code): (f64, Option<i32>)| {
        format!("{seconds:>5.1} s  {:<7}", code.map_or("stopped".into(), |code| format!("exit {code}")))
    };
    // This build's seconds and the baseline's, for each file.
    let mut times: Vec<[f64; 2]> = Vec::new();
    for path in &paths {
        for sample in samples_in(path, is_a_class)? {
            let now = check(env!("CARGO_BIN_EXE_knightcheck").as_ref(), &options, &sample)?;
            let before = baseline.as_ref().map(|it| check(it, &options, &sample)).transpose()?;
            let beside = before.map(|it| format!("  baseline {}", shown(it))).unwrap_or_default();
            println!("{:<32} {}{beside}", sample.file.file_name().unwrap_or_default().display(), shown(now));
            times.extend(before.map(|before| [now.0, before.0]));
        }
    }
    for (title, least) in [("All", -1.0), ("The baseline's slow ones", SLOW_SECONDS)] {
        let chosen: Vec<&[f64; 2]> = times.iter().filter(|it| it[1] > least).collect();
        let [now, before] = [0, 1].map(|side| chosen.iter().map(|it| it[side]).sum::<f64>());
        if !chosen.is_empty() {
            println!(
                "{title}, {} in all: {now:.1} s against {before:.1} s, {:.2} times",
                chosen.len(),
                now / before
            );
        }
    }
    Ok(())
}
