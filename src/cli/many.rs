//! Tests many solvers, and still reports on them if the user interrupts.

use super::output::{self, Exit, Stop};
use super::testing::{Testing, no_solver};
use super::{reporting, signals};
use crate::examine::folder::Loaded;
use crate::examine::{Examiner, side_by_side};
use crate::harness::comparison::Comparison;
use crate::harness::job::Tested;
use crate::harness::report::ranking::{self, Measure};
use crate::harness::report::{AnyReport, Overview, feedback};
use crate::submission::Given;
use std::path::Path;
use std::sync::Arc;

/// Examines `files`, and prints their reports after those that are `done`. Each also goes to any folder for `feedback`.
pub fn run(
    testing: &Testing<'_>,
    mut done: Vec<Tested>,
    files: Vec<Loaded>,
    overview: &Overview,
    feedback: Option<&Path>,
) -> Result<Exit, Stop> {
    let instructions = testing.instructions(files.len())?;
    let waiting = line_up(files, &Examiner::new(instructions.clone()), &mut done);
    if done.is_empty() {
        return Err(no_solver(overview));
    }
    // A file that is in the way is refused now, and not after the whole class has been checked.
    feedback.map(|folder| feedback::paths(folder, &reports(&done))).transpose()?;
    let comparison = Arc::new(Comparison::new(done, waiting.len(), testing.terminal.clone()));
    let (kind, terminal, folder) =
        (testing.args.report, testing.terminal.clone(), feedback.map(Path::to_owned));
    let conclude = move |mut tested: Vec<Tested>, overview: &Overview| {
        terminal.close();
        let noted =
            folder.iter().try_for_each(|it| feedback::write(it, &reports(&tested), overview.is_verbose));
        if let Some(measure) = overview.ranked_by {
            ranking::sort(&mut tested, |it| it.report.as_ref(), measure);
        }
        let exit = reporting::conclude(&tested, overview, kind, &terminal);
        noted?;
        exit
    };
    let (so_far, conclude_early, mut cut_short) = (comparison.clone(), conclude.clone(), overview.clone());
    cut_short.notes.push("It was interrupted, so this report holds only what was done.".into());
    signals::set_last_words(Some(Box::new(move || {
        let tested = so_far.take();
        Box::new(move || {
            if let Err(Stop::Error(message)) = conclude_early(tested, &cut_short) {
                output::note(format!("error: {message}"));
            }
        })
    })));
    let jobs = testing.args.solvers.jobs();
    let workers = if overview.is_comparison { jobs } else { 1 };
    let examined = side_by_side::examine_all(&instructions, &waiting, workers, &|place, it| {
        comparison.record(place, it)
    });
    let is_timed = overview.ranked_by.is_some_and(|it| kind.shows_times() || it == Measure::Speed);
    if let Some(seed) = overview.seed.filter(|_| examined.is_ok() && is_timed) {
        comparison.time(seed, jobs);
    }
    signals::set_last_words(None);
    testing.terminal.clear();
    examined?;
    conclude(comparison.take(), overview)
}

fn reports(tested: &[Tested]) -> Vec<&dyn AnyReport> {
    tested.iter().map(|it| it.report.as_ref()).collect()
}

/// Adds to `reports` one for each piece of code in `files`, and returns those pieces with their places.
fn line_up(files: Vec<Loaded>, examiner: &Examiner, reports: &mut Vec<Tested>) -> Vec<(usize, Given)> {
    let mut waiting: Vec<(usize, Given)> = Vec::new();
    for (path, sources) in files {
        reports.extend(sources.as_ref().err().map(|error| examiner.without_code(&path, error)));
        for source in sources.into_iter().flatten() {
            reports.push(examiner.not_reached(&source.name));
            waiting.push((reports.len() - 1, Given::File(source)));
        }
    }
    waiting
}
