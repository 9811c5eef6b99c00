//! Seeded differential fuzzing against the built-in solvers.

use super::alone::{self, RAN_ALONE};
use super::ask::{Settings, ask_some, batch_size_at, in_batches};
use super::investigate::{Asked, investigate};
use super::reference::References;
use super::report::{Failure, Report};
use super::verdict::Verdict;
use crate::model::{Case, Problem, Solver, new_case, random};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Tries `runs` generated inputs, the same ones for the same `seed`, and stops at the first failure.
///
/// ```
/// use knightcheck::safe_squares;
///
/// let report = knightcheck::fuzz(&safe_squares::solver("mine", safe_squares::count), 7, 1000);
/// assert_eq!((report.passed, report.failed), (1000, 0));
/// ```
pub fn fuzz<P: Problem>(solver: &dyn Solver<P>, seed: u64, runs: u64) -> Report<P> {
    fuzz_with(solver, Campaign { seed, runs, time: None }, &Settings::default())
}

/// Which inputs to try, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Campaign {
    /// Decides the input of each run.
    pub seed: u64,
    /// The most runs.
    pub runs: u64,
    /// No batch starts after this long.
    pub time: Option<Duration>,
}

/// What a batch found, besides passes.
struct BatchResult<P: Problem> {
    runs: Range<u64>,
    /// Runs skipped before any failure.
    skipped: u64,
    failure: Option<(u64, Failure<P>, Vec<Asked<P>>)>,
}

/// [`fuzz`], with the options of the command line.
pub fn fuzz_with<P: Problem>(solver: &dyn Solver<P>, campaign: Campaign, settings: &Settings) -> Report<P> {
    if let Some(report) = attempt(solver, campaign, settings, solver.runs_apart() || settings.jobs > 1) {
        return report;
    }
    let one_job = Settings { jobs: 1, ..settings.clone() };
    let mut report =
        alone::run(|| attempt(solver, campaign, &one_job, false)).unwrap_or_else(|| Report::new(solver));
    report.details.advice.push(RAN_ALONE.into());
    report
}

/// The report on a campaign, or `None` if it `confirms` its failure and that does not come again.
fn attempt<P: Problem>(
    solver: &dyn Solver<P>,
    campaign: Campaign,
    settings: &Settings,
    confirms: bool,
) -> Option<Report<P>> {
    if solver.unavailable().is_some() {
        return Some(Report::new(solver));
    }
    let (references, start) = (References::of(solver).within(&settings.scope), Instant::now());
    let done = AtomicU64::new(0);
    let size_at = |run: u64| {
        let largest = batch_size_at(solver, run).min(P::BATCH_LIMIT);
        let Some(time) = campaign.time else { return largest };
        largest.min(affordable(done.load(Relaxed) / settings.jobs.max(1) as u64, start.elapsed(), time))
    };
    let findings: Mutex<Vec<BatchResult<P>>> = Mutex::default();
    let mut judged = in_batches(&size_at, campaign.runs, settings.jobs, &|runs| {
        let finding = run_batch(solver, &references, campaign.seed, runs.clone(), settings);
        done.fetch_add(runs.end - runs.start, Relaxed);
        let stop = finding.failure.is_some() || campaign.time.is_some_and(|time| start.elapsed() >= time);
        if finding.failure.is_some() || finding.skipped > 0 {
            findings.lock().unwrap_or_else(PoisonError::into_inner).push(finding);
        }
        if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    // Only what came before the first failure counts, so the number of jobs makes no difference.
    let mut findings = findings.into_inner().unwrap_or_else(PoisonError::into_inner);
    findings.sort_by_cached_key(|finding| finding.runs.start);
    let mut report = Report::new(solver);
    for finding in findings {
        report.skipped += finding.skipped;
        if let Some((run, failure, observations)) = finding.failure {
            let fails_again = || {
                let runs = if solver.batch_size() == 1 { run..run + 1 } else { finding.runs };
                run_batch(solver, &references, campaign.seed, runs, settings).failure.is_some()
            };
            let is_its_own = observations.last().is_some_and(|(_, outcome)| outcome.is_late_by_itself());
            if confirms && !is_its_own && !alone::confirm(solver, fails_again) {
                return None;
            }
            judged = run;
            report.failed = 1;
            report
                .failures
                .push(Failure { case: format!("{}/fuzz/{}-{run}", P::NAME, campaign.seed), ..failure });
            investigate(solver, &observations, settings, &mut report);
            break;
        }
    }
    report.passed = judged - report.skipped;
    if report.skipped > 0 {
        report.details.note = Some(format!("{}, or no reference can answer them", solver.declines_because()));
    }
    Some(report.concluded(solver))
}

/// How many more runs fit in half of what is left of `time`, at the pace of the `done` so far. It is no more
/// than twice `done`, so that a few quick runs do not vouch for many.
fn affordable(done: u64, elapsed: Duration, time: Duration) -> usize {
    let share = time.saturating_sub(elapsed).div_duration_f64(elapsed) / 2.0;
    ((done as f64 * share.min(2.0)) as usize).max(1)
}

fn run_batch<P: Problem>(
    solver: &dyn Solver<P>,
    references: &References<P>,
    seed: u64,
    runs: Range<u64>,
    settings: &Settings,
) -> BatchResult<P> {
    let mut finding = BatchResult { runs: runs.clone(), skipped: 0, failure: None };
    let inputs: Vec<P::Input> =
        runs.map(|run| P::generate(&mut random::in_turn(seed, run), &settings.scope)).collect();
    let expected = references.answers(&inputs);
    let mut done = 0;
    while done < inputs.len() {
        let outcomes = ask_some(solver, &inputs[done..]);
        for (at, outcome) in (done..).zip(&outcomes) {
            if Verdict::<P>::is_plain_pass(&expected[at], outcome) {
                continue;
            }
            let verdict = |right: &P::Answer| Verdict::of(&inputs[at], right, outcome);
            match expected[at].answer().map_or(Verdict::Skipped, verdict) {
                Verdict::Passed => {}
                Verdict::Skipped => finding.skipped += 1,
                Verdict::Failed(failure) => {
                    let observed = inputs[done..=at].iter().cloned().zip(outcomes).collect();
                    finding.failure = Some((finding.runs.start + at as u64, *failure, observed));
                    return finding;
                }
            }
        }
        done += outcomes.len();
        settings.advance(outcomes.len());
    }
    finding
}

/// The smallest failure in `report`, as a case to keep.
pub fn found_case<P: Problem>(report: &Report<P>) -> Option<Case<P>> {
    let Failure { input, actual, expected, .. } = report.smallest.as_ref().or(report.failures.first())?;
    // The first reference may be the very solver that failed.
    let answers = P::REFERENCES
        .iter()
        .filter_map(|reference| reference.solve(std::slice::from_ref(input))[0].answer().cloned());
    let expected = answers.chain([expected.clone()]).find(|answer| Some(answer) != actual.as_ref())?;
    Some(new_case(&P::case_name(input), "Found by fuzzing.", input.clone(), expected))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_grows_with_what_is_known_and_shrinks_with_the_time_left() {
        let size = |done: u64, elapsed: u64| {
            affordable(done, Duration::from_secs(elapsed), Duration::from_secs(100))
        };
        assert_eq!(
            [size(0, 0), size(10, 1), size(1000, 50), size(1000, 80), size(1000, 200)],
            [1, 20, 500, 125, 1]
        );
    }
}
