//! Runs as many inputs as there is time for, and stops at the first that fails.

use super::ask::Settings;
use super::check::{Outcomes, conclude, run_until};
use super::reference::References;
use super::report::Report;
use super::schedule::Schedule;
use super::verdict::Verdict;
use crate::corpus::KnownFailures;
use crate::model::{Case, FailureKind, Outcome, Problem, Solver};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// After one timeout, a wrong answer is looked for until this long has passed.
const PATIENCE: Duration = Duration::from_secs(9);

/// The name and the input at a place in the schedule's list.
pub type Inputs<'a, P> = &'a dyn Fn(usize) -> Option<(String, <P as Problem>::Input)>;

/// The report, and the places of the inputs that passed. One that is run twice counts once.
pub fn check_in_stages<P: Problem>(
    solver: &dyn Solver<P>,
    mut schedule: Schedule<'_>,
    inputs: Inputs<'_, P>,
    settings: &Settings,
) -> (Report<P>, Vec<usize>) {
    let (mut cases, mut outcomes): (Vec<Case<P>>, Outcomes<P>) = Default::default();
    let (mut rows, mut passed): (HashMap<usize, usize>, Vec<usize>) = Default::default();
    let (mut observed, mut is_wrong, mut is_late) = (Vec::new(), false, false);
    let known = &KnownFailures::default();
    let (references, begun) = (References::of(solver), Instant::now());
    while let Some((stage, run)) =
        schedule.next_run().filter(|_| !(is_wrong || is_late && begun.elapsed() > PATIENCE))
    {
        let case = |&place: &usize| {
            let (name, input) = inputs(place)?;
            let expected = references.answer(&input)?;
            Some((place, Case { group: stage.to_owned(), name, why: String::new(), input, expected }))
        };
        let (places, batch): (Vec<usize>, Vec<Case<P>>) = run.iter().filter_map(case).unzip();
        let start = Instant::now();
        let enough = |failures: usize, timeouts: usize, elapsed: Duration| {
            (timeouts > 0 && elapsed > PATIENCE) || (failures > timeouts && elapsed > Duration::from_secs(1))
        };
        let more = run_until(solver, &batch.iter().collect::<Vec<_>>(), known, settings, enough);
        schedule.record(&places, start.elapsed());
        for ((place, case), outcome) in places.into_iter().zip(batch).zip(more) {
            let Some(outcome): Option<Outcome<P::Answer>> = outcome else { continue };
            let verdict = Verdict::<P>::of(&case.input, &case.expected, &outcome);
            let has_passed = matches!(verdict, Verdict::Passed);
            passed.extend(has_passed.then_some(place));
            match verdict.failure().map(|failure| failure.kind) {
                Some(FailureKind::Timeout) => is_late = true,
                Some(_) => is_wrong = true,
                None => {}
            }
            observed.push((case.input.clone(), outcome.clone()));
            match *rows.entry(place).or_insert(cases.len()) {
                row if row == cases.len() => {
                    cases.push(case);
                    outcomes.push(Some(outcome));
                }
                row if !has_passed => outcomes[row] = Some(outcome),
                _ => {}
            }
        }
    }
    (conclude(solver, &cases, &outcomes, &|| observed.clone(), known, settings), passed)
}
