//! Runs a corpus against a solver.

use super::alone::RAN_ALONE;
use super::ask::Settings;
use super::batches::{Batches, Outcomes, StopRule, Tally};
use super::investigate::{Asked, investigate};
use super::other_answers;
use super::reference::References;
use super::report::{Failure, GroupTally, Report};
use super::verdict::Verdict;
use crate::corpus::{Corpus, KnownFailures};
use crate::model::{Case, Diagnosis, Outcome, Problem, Solver};
use crate::picture::Drawing;
use crate::text::{counted, json};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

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

/// Says what is wrong with `solver`, or `None` if the built-in corpus shows nothing to explain.
///
/// ```
/// use knightcheck::safe_squares::{self, attacks};
///
/// let mine = safe_squares::solver("mine", |board| attacks(board).count_zeros() as u8);
/// assert_eq!(knightcheck::diagnose(&mine).unwrap().faults, ["occupied-safe"]);
/// ```
pub fn diagnose<P: Problem>(solver: &dyn Solver<P>) -> Option<Diagnosis> {
    check(solver, &Corpus::built_in()).diagnosis
}

/// Whether a solver is costly and keeps failing, so that more cases would only keep its author waiting.
fn is_hopeless(tally: Tally) -> bool {
    tally.timeouts >= 2 || (tally.failures >= 10 && tally.cost >= 250_000)
}

/// [`check`], with the options of the command line.
pub fn check_with<P: Problem>(
    solver: &dyn Solver<P>,
    cases: &[Case<P>],
    known: &KnownFailures,
    settings: &Settings,
) -> Report<P> {
    let mut batches = Batches::new(solver, known, settings);
    let outcomes = match solver.unavailable() {
        Some(_) => vec![None; cases.len()],
        None => run(&mut batches, cases),
    };
    let objection: OnceCell<Option<String>> = OnceCell::new();
    // A failure of cases that are for another question must not be shrunk against ours.
    let observations = || match objection.get_or_init(|| other_answers::objection(cases, &settings.scope)) {
        Some(_) => Vec::new(),
        None => {
            let tried = cases.iter().zip(&outcomes).filter(|(case, _)| !known.contains(case));
            tried.filter_map(|(case, outcome)| Some((case.input.clone(), outcome.clone()?))).collect()
        }
    };
    let mut report = conclude(solver, cases, &outcomes, &[], &observations, &batches);
    if let Some(objection) = objection.into_inner().flatten() {
        report.details.advice.push(objection + " So no failure is shrunk, drawn or diagnosed.");
        report
            .failures
            .iter_mut()
            .for_each(|failure| failure.picture = Some(Drawing::of(&json(&failure.input), [])));
    }
    report
}

/// The report on `outcomes`. Its `observations` are in the order in which they were made, and `credits` go to its [`score`].
pub(super) fn conclude<P: Problem>(
    solver: &dyn Solver<P>,
    cases: &[Case<P>],
    outcomes: &Outcomes<P>,
    credits: &[(String, f64)],
    observations: &dyn Fn() -> Vec<Asked<P>>,
    batches: &Batches<'_, P>,
) -> Report<P> {
    let (known, settings) = (batches.known, &batches.settings);
    let mut report = Report::new(solver);
    if batches.runs_alone {
        report.details.advice.push(RAN_ALONE.into());
    }
    if !report.details.is_unavailable {
        report.details.note = why_skipped(solver, outcomes);
        report.diagnosis = how_far(cases, outcomes).map(Diagnosis::observed);
    }
    tally(&mut report, cases, outcomes, known, settings);
    report.details.score = settings.scores.then(|| score(cases, outcomes, credits)).flatten();
    if report.passed + report.failed == 0 && !report.details.known_failures.is_empty() {
        report.details.advice.push("Nothing passed: every case that ran is a known failure.".into());
    }
    if report.failed > 0 {
        let references = References::of(solver).within(&settings.scope);
        report.failures.iter_mut().for_each(|failure| blame_wrong_case(failure, &references));
        investigate(solver, &observations(), settings, &mut report);
    }
    report.concluded(solver)
}

/// The mean over the groups of the share that was passed. A case that the solver was too slow to reach counts against it.
/// `credits` give some groups further passes, among the cases that were not run.
fn score<P: Problem>(cases: &[Case<P>], outcomes: &Outcomes<P>, credits: &[(String, f64)]) -> Option<f64> {
    let mut groups: BTreeMap<&str, [f64; 2]> = BTreeMap::new();
    for (case, outcome) in cases.iter().zip(outcomes).filter(|(_, it)| **it != Some(Outcome::Declined)) {
        let is_passed = |it| matches!(Verdict::<P>::of(&case.input, &case.expected, it), Verdict::Passed);
        let [passed, all] = groups.entry(&case.group).or_default();
        (*passed, *all) = (*passed + f64::from(outcome.as_ref().is_some_and(is_passed)), *all + 1.0);
    }
    credits.iter().for_each(|(group, credit)| groups.entry(group).or_default()[0] += credit);
    let mean = groups.values().map(|[passed, all]| passed / all).sum::<f64>() / groups.len() as f64;
    // Rounded down, so that only a solver which passes everything gets 1.
    mean.is_finite().then(|| (mean * 1000.0).floor() / 1000.0)
}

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

/// For a solver that is only late, the sizes at which it was and was not.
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
    let late = P::magnitude(&late.input);
    Some(match largest_right.map(P::magnitude) {
        Some(right) => format!(
            "It answered in time at {right}, and first ran out of time at {late}. If it is only slow, --timeout gives it more."
        ),
        None => {
            format!("It ran out of time at {late}, and nothing smaller passed. It may have an endless loop.")
        }
    })
}

fn run<P: Problem>(batches: &mut Batches<'_, P>, cases: &[Case<P>]) -> Outcomes<P> {
    let stop: StopRule = if batches.settings.scores { |tally| tally.timeouts >= 3 } else { is_hopeless };
    let mut outcomes = batches.run(&cases.iter().collect::<Vec<_>>(), stop);
    // A slow solver still gets the smaller cases, the smallest first, to find where it slows down.
    let late = cases.iter().zip(&outcomes).filter(|(_, outcome)| is_late(outcome));
    if let Some(limit) = late.map(|(case, _)| P::size(&case.input)).min() {
        let mut rest: Vec<usize> = (0..cases.len())
            .filter(|&at| outcomes[at].is_none() && P::size(&cases[at].input) < limit)
            .collect();
        rest.sort_by_cached_key(|&at| P::size(&cases[at].input));
        let smaller: Vec<&Case<P>> = rest.iter().map(|&at| &cases[at]).collect();
        let more = batches.run(&smaller, |tally| tally.failures > 0 || tally.cost >= 2_000_000);
        rest.into_iter().zip(more).for_each(|(at, outcome)| outcomes[at] = outcome);
    }
    outcomes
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
    fn only_a_costly_and_failing_solver_is_hopeless() {
        let is_hopeless =
            |failures, timeouts, cost| is_hopeless(Tally { failures, timeouts, cost, costly_troubles: 0 });
        assert!(is_hopeless(10, 0, 250_000));
        assert!(is_hopeless(2, 2, 0));
        assert!(!is_hopeless(9, 1, 9_000_000));
        assert!(!is_hopeless(900, 0, 249_999));
    }
}
