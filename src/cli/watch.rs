//! `knightcheck check --watch`

use super::output::{self, Exit, Stop};
use super::testing::Testing;
use crate::examine::Memory;
use crate::harness::report::AnyReport;
use crate::harness::report::text::SCREEN;
use crate::text::{counted, indented, one_line, printable};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

/// The path is looked at this often. Unlike a watch on the file itself, that survives a save by renaming.
const PAUSE: Duration = Duration::from_millis(80);

/// It ends only when it is interrupted, or on an error of usage.
pub fn run(testing: &Testing<'_>, files: &[PathBuf]) -> Result<Exit, Stop> {
    let [path] = files else { return Err(Stop::because("--watch takes one FILE")) };
    let examiner = testing.examiner(1)?;
    output::note(format!("watching {}; Ctrl-C ends it", path.display()));
    let room = (!testing.args.verbose).then_some(SCREEN);
    let mut memory: Vec<Memory> = Vec::new();
    let (mut last_right, mut is_first): (Option<usize>, bool) = (None, true);
    loop {
        let checked = stamp(path);
        let mut files = testing.load(vec![path.clone()])?;
        for source in files.iter_mut().flat_map(|(_, sources)| sources).flatten() {
            source.is_snapshot = true;
        }
        match testing.test_one(&examiner, files.pop(), &mut memory) {
            Ok(tested) => {
                for solver in tested {
                    output::print(told(solver.report.as_ref(), room, &mut last_right).as_bytes())?;
                }
            }
            Err(Stop::Error(message)) if !is_first => output::note(format!("error: {message}")),
            Err(stop) => return Err(stop),
        }
        is_first = false;
        wait_for_a_save(path, checked);
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// Returns once the file is there, has changed, and has stopped changing.
fn wait_for_a_save(path: &Path, checked: Option<(SystemTime, u64)>) {
    let mut before = checked;
    loop {
        sleep(PAUSE);
        let now = stamp(path);
        if now.is_some() && now != checked && now == before {
            return;
        }
        before = now;
    }
}

/// `last_right` is the size of the last version that was right.
fn told(report: &dyn AnyReport, room: Option<usize>, last_right: &mut Option<usize>) -> String {
    let view = report.view();
    let bytes = view.details.bytes.unwrap_or(0);
    let change =
        last_right.map(|last| format!(" ({:+} since the last right version)", bytes as i64 - last as i64));
    *last_right = view.is_right().then_some(bytes).or(*last_right);
    let refusal = view.details.note.as_deref().filter(|_| view.is_not_understood());
    let more = refusal.map_or_else(|| view.findings(room) + &view.suggestion(), printable);
    let advice = view.details.advice.iter().filter(|_| !view.is_right());
    let more = more + &advice.map(|sentence| one_line(sentence) + "\n").collect::<String>();
    let (name, verdict) = (one_line(view.name), view.verdict().to_uppercase());
    format!(
        "{name}: {verdict}, {}{}\n{}",
        counted(bytes, "byte"),
        change.unwrap_or_default(),
        indented("  ", &more)
    )
}
