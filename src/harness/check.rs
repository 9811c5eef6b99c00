//! Runs a corpus against a solver.

use super::ask::{Settings, ask_in_parallel};
use super::foreign;
use super::investigate::{Observation, investigate};
use super::reference::References;
use super::report::{Failure, GroupTally, Report};
use super::verdict::Verdict;
use crate::corpus::{Corpus, KnownFailures};
use crate::model::{Case, FailureKind, Outcome, Problem, Solver};
use crate::text::{counted, json};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Runs every case against `solver`. If it is wrong, shrinks a failure and diagnoses it.
///
/// ```
/// use knightcheck::{Corpus, safe_squares};
///
/// let ignores_h8 = safe_squares::solver("mine", |board| safe_squares::count(board << 1 >> 1));
/// let report = knightcheck::check(&ignores_h8, &Corpus::built_in());
/// assert!(!report.is_ok());
/// assert_eq!(report.smallest.unwrap().input.0, 1 << 63);
/// ```
pub fn check<P: Problem>(solver: &dyn Solver<P>, corpus: &Corpus<P>) -> Report<P> {
    check_with(solver, corpus.cases(), &KnownFailures::default(), &Settings::default())
}

/// The time for the smaller cases of a solver that was given up for its timeouts.
const SECOND_CHANCE: Duration = Duration::from_secs(20);

/// Going through a batch's outcomes takes this long only if each failure is run again.
const CONFIRMING: Duration = Duration::from_secs(1);

/// Whether a solver is slow and keeps failing, so that more cases would only keep its author waiting.
fn is_hopeless(failures: usize, timeouts: usize, elapsed: Duration) -> bool {
    timeouts >= 3 || (failures >= 10 && elapsed >= Duration::from_secs(5))
}

/// [`check`], with the options of the command line.
pub fn check_with<P: Problem>(
    solver: &dyn Solver<P>,
    cases: &[Case<P>],
    known: &KnownFailures,
    settings: &Settings,
) -> Report<P> {
    let outcomes = match solver.unavailable() {
        Some(_) => vec![None; cases.len()],
        None => run(solver, cases, known, settings),
    };
    let objection: OnceCell<Option<String>> = OnceCell::new();
    // A failure of cases that are for another question must not be shrunk against ours.
    let observations = || match objection.get_or_init(|| foreign::objection(cases)) {
        Some(_) => Vec::new(),
        None => {
            let tried = cases.iter().zip(&outcomes).filter(|(case, _)| !known.contains(case));
            tried.filter_map(|(case, outcome)| Some((case.input.clone(), outcome.clone()?))).collect()
        }
    };
    let mut report = conclude(solver, cases, &outcomes, &observations, known, settings);
    if let Some(objection) = objection.into_inner().flatten() {
        report.details.advice.push(objection + " So no failure is shrunk, drawn or diagnosed.");
        report.failures.iter_mut().for_each(|failure| failure.picture = Some(json(&failure.input) + "\n"));
    }
    report
}

/// The report on `outcomes`. Its `observations` are in the order in which they were made.
pub(super) fn conclude<P: Problem>(
    solver: &dyn Solver<P>,
    cases: &[Case<P>],
    outcomes: &Outcomes<P>,
    observations: &dyn Fn() -> Vec<Observation<P>>,
    known: &KnownFailures,
    settings: &Settings,
) -> Report<P> {
    let mut report = Report::new(solver);
    if !report.details.is_unavailable {
        report.details.note = why_skipped(solver, outcomes);
        report.details.advice.extend(how_far(cases, outcomes));
    }
    tally(&mut report, cases, outcomes, known, settings);
    if report.passed + report.failed == 0 && !report.details.known_failures.is_empty() {
        report.details.advice.push("Nothing passed: every case that ran is a known failure.".into());
    }
    if report.failed > 0 {
        let references = References::of(solver);
        report.failures.iter_mut().for_each(|failure| blame_wrong_case(failure, &references));
        investigate(solver, &observations(), settings, &mut report);
    }
    report.concluded(solver)
}

/// An outcome for each case, or `None` where it was not run.
pub(super) type Outcomes<P> = Vec<Option<Outcome<<P as Problem>::Answer>>>;

fn is_late<A>(outcome: &Option<Outcome<A>>) -> bool {
    outcome.as_ref().is_some_and(Outcome::is_late)
}

fn why_skipped<P: Problem>(solver: &dyn Solver<P>, outcomes: &Outcomes<P>) -> Option<String> {
    let not_run = outcomes.iter().filter(|outcome| outcome.is_none()).count();
    let declined = outcomes.iter().flatten().filter(|outcome| **outcome == Outcome::Declined).count();
    let reasons = [
        (not_run > 0).then(|| {
            format!("gave up early on a slow or failing solver: {} not run", counted(not_run, "case"))
        }),
        (declined > 0)
            .then(|| format!("{} not asked: {}", counted(declined, "case"), solver.declines_because())),
    ];
    reasons.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

/// For a solver that is only late, the size up to which it is not.
fn how_far<P: Problem>(cases: &[Case<P>], outcomes: &Outcomes<P>) -> Option<String> {
    let tried = || cases.iter().zip(outcomes);
    let (late, _) =
        tried().filter(|(_, outcome)| is_late(outcome)).min_by_key(|(case, _)| P::size(&case.input))?;
    let mut largest_right: Option<&P::Input> = None;
    for (case, outcome) in tried().filter(|(_, outcome)| !is_late(outcome)) {
        match outcome.as_ref().map(|outcome| Verdict::<P>::of(&case.input, &case.expected, outcome)) {
            Some(Verdict::Failed(_)) => return None,
            Some(Verdict::Passed) if P::size(&case.input) < P::size(&late.input) => {
                largest_right =
                    largest_right.into_iter().chain([&case.input]).max_by_key(|input| P::size(input));
            }
            _ => {}
        }
    }
    let right =
        largest_right.map(|input| format!("It is right up to {}. ", P::magnitude(input))).unwrap_or_default();
    Some(format!(
        "{right}It first runs out of time at {}. --timeout gives it more.",
        P::magnitude(&late.input)
    ))
}

fn run<P: Problem>(
    solver: &dyn Solver<P>,
    cases: &[Case<P>],
    known: &KnownFailures,
    settings: &Settings,
) -> Outcomes<P> {
    let mut outcomes = run_until(solver, &cases.iter().collect::<Vec<_>>(), known, settings, is_hopeless);
    // A slow solver still gets the smaller cases, the smallest first, to find where it slows down.
    let late = cases.iter().zip(&outcomes).filter(|(_, outcome)| is_late(outcome));
    if let Some(limit) = late.map(|(case, _)| P::size(&case.input)).min() {
        let mut rest: Vec<usize> = (0..cases.len())
            .filter(|&at| outcomes[at].is_none() && P::size(&cases[at].input) < limit)
            .collect();
        rest.sort_by_cached_key(|&at| P::size(&cases[at].input));
        let smaller: Vec<&Case<P>> = rest.iter().map(|&at| &cases[at]).collect();
        let more = run_until(solver, &smaller, known, settings, |failures, _, elapsed| {
            failures > 0 || elapsed > SECOND_CHANCE
        });
        rest.into_iter().zip(more).for_each(|(at, outcome)| outcomes[at] = outcome);
    }
    outcomes
}

/// Runs `cases` until the failures, the timeouts among them and the time taken are `enough`.
pub(super) fn run_until<P: Problem>(
    solver: &dyn Solver<P>,
    cases: &[&Case<P>],
    known: &KnownFailures,
    settings: &Settings,
    enough: fn(usize, usize, Duration) -> bool,
) -> Outcomes<P> {
    let inputs: Vec<P::Input> = cases.iter().map(|case| case.input.clone()).collect();
    let (failures, timeouts, start) = (AtomicUsize::new(0), AtomicUsize::new(0), Instant::now());
    let has_had_enough = || enough(failures.load(Relaxed), timeouts.load(Relaxed), start.elapsed());
    ask_in_parallel(solver, &inputs, settings.jobs, &|first, outcomes| {
        settings.advance(outcomes.len());
        let received = Instant::now();
        for (at, case) in cases[first..].iter().take(outcomes.len()).enumerate() {
            if let Verdict::Failed(failure) =
                Verdict::confirmed(solver, &case.input, &case.expected, &mut outcomes[at])
                && !known.contains(case)
            {
                failures.fetch_add(1, Relaxed);
                timeouts.fetch_add(usize::from(failure.kind == FailureKind::Timeout), Relaxed);
                // Confirming is slow, and what is not confirmed is not reported.
                if received.elapsed() > CONFIRMING && has_had_enough() {
                    outcomes.truncate(at + 1);
                    break;
                }
            }
        }
        if has_had_enough() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

fn tally<P: Problem>(
    report: &mut Report<P>,
    cases: &[Case<P>],
    outcomes: &[Option<Outcome<P::Answer>>],
    known: &KnownFailures,
    settings: &Settings,
) {
    let mut places: HashMap<&str, usize> = HashMap::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        let place = *places.entry(&case.group).or_insert_with(|| {
            report.details.groups.push(GroupTally { name: case.group.clone(), ..GroupTally::default() });
            report.details.groups.len() - 1
        });
        let (group, listed) =
            (&mut report.details.groups[place], || settings.lists_every_case.then(|| case.id()));
        match Verdict::of(&case.input, &case.expected, outcome.as_ref().unwrap_or(&Outcome::Declined)) {
            Verdict::Passed => {
                group.passed += 1;
                if known.contains(case) {
                    report.details.unexpected_passes.push(case.id());
                }
                report.details.passed_cases.extend(listed());
            }
            Verdict::Failed(failure) if !known.contains(case) => {
                group.failed += 1;
                report.failures.push(Failure { case: case.id(), ..*failure });
            }
            Verdict::Failed(_) => {
                group.skipped += 1;
                report.details.known_failures.push(case.id());
            }
            Verdict::Skipped => {
                group.skipped += 1;
                report.details.skipped_cases.extend(listed());
            }
        }
    }
    for group in &report.details.groups {
        report.passed += group.passed;
        report.failed += group.failed;
        report.skipped += group.skipped;
    }
}

/// Says so if the case, and not the solver, is at fault.
pub(super) fn blame_wrong_case<P: Problem>(failure: &mut Failure<P>, references: &References<P>) {
    if let (Some(right), Some(actual)) = (references.answer(&failure.input), &failure.actual)
        && P::correction(&failure.input, &right, actual).is_none()
    {
        failure.detail = "the case looks wrong: the reference solver gives this answer too".into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_and_failing_solver_is_hopeless() {
        let seconds = Duration::from_secs;
        assert!(is_hopeless(10, 0, seconds(5)));
        assert!(is_hopeless(3, 3, seconds(0)));
        assert!(!is_hopeless(9, 2, seconds(600)));
        assert!(!is_hopeless(900, 0, seconds(4)));
    }
}
