//! From a user's solver to its report: detect, test, and before blaming it, look for a better convention.

use super::detect::{Detected, Detector, Miss, Solved};
use super::manner::Reading;
use super::solver::External;
use super::stopwatch::Kept;
use super::subject::{Given, Mode, Subject};
use crate::harness::References;
use crate::harness::report::Report;
use crate::harness::timing::Stopwatch;
use crate::model::{FailureKind, Scope, Solver};
use crate::protocol::{Convention, Domain, Protocol};
use crate::text::{Error, listed};

/// Each new convention costs a whole test, and must be right on all that the ones before failed.
const MOST_CONVENTIONS: usize = 4;

/// How many of a test's failures the next convention must get right.
const FAILURES_KEPT: usize = 4;

/// Tests a solver within a scope. Where its questions are few, they are given too.
pub type Test<'a, P> = &'a dyn Fn(&dyn Solver<P>, Scope, Option<Domain>) -> Report<P>;

/// A report, and the means to time its solver.
pub type Examined<P> = (Report<P>, Box<dyn Stopwatch>);

/// The report on `subject`, or why it is not understood. An error if the options do not suit the problem.
pub fn examine<'a, P: Protocol>(
    subject: &'a Subject<'a>,
    scope: &'a Scope,
    test: Test<'_, P>,
) -> Result<Result<Examined<P>, Miss>, Error> {
    let detector = Detector::<P>::new(subject, scope)?;
    Ok(detector.detect().and_then(|found| settle(&detector, found, subject, scope, test)))
}

fn settle<'a, P: Protocol>(
    detector: &Detector<'a, P>,
    mut found: Detected<'a, P>,
    subject: &Subject<'_>,
    scope: &Scope,
    test: Test<'_, P>,
) -> Result<Examined<P>, Miss> {
    let mut failed: Vec<Solved<P>> = Vec::new();
    let mut first: Option<Examined<P>> = None;
    for _ in 0..MOST_CONVENTIONS {
        let convention = &found.calling.convention;
        let solver = External::new(&subject.name, found.way, found.calling.clone(), subject.options);
        solver.compare_forks(convention.probes(scope).first());
        let mut report = test(&solver, convention.narrow(scope), convention.domain());
        solver.fatal()?;
        describe(&mut report, &found, subject);
        let more = counterexamples(&report);
        let stopwatch: Box<dyn Stopwatch> = Box::new(Kept::new(subject, &solver, convention.narrow(scope)));
        if more.is_empty() {
            return Ok((report, stopwatch));
        }
        failed.splice(0..0, more);
        let better = if found.is_tested { detector.rescue(&found, &failed)? } else { None };
        if better.is_none() && crashes_after_answering(&found, subject, &failed) {
            let because = "gives right answers, and then crashes every time";
            if report.passed == 0 && matches!(subject.given, Given::File(_)) {
                return Err(Miss::needs("--ignore-exit-code".into(), because));
            }
            report.details.advice.push(
                "Its answer is right before it crashes. To accept that, add --ignore-exit-code.".into(),
            );
        }
        // The likeliest convention tells the truest story of a solver that is wrong under all.
        first = first.or(Some((report, stopwatch)));
        let Some(better) = better else { break };
        found.calling = better;
    }
    Ok(first.expect("it was tested at least once"))
}

/// A few inputs on which the solver is wrong by the references, the smallest first.
fn counterexamples<P: Protocol>(report: &Report<P>) -> Vec<Solved<P>> {
    let references = References::<P>::all();
    let failures = report.smallest.iter().flat_map(|smallest| [smallest].into_iter().chain(&report.failures));
    let blamed = failures.filter(|failure| failure.kind != FailureKind::Timeout).take(FAILURES_KEPT);
    blamed.filter_map(|failure| Some((failure.input.clone(), references.answer(&failure.input)?))).collect()
}

/// Such a solver has no answer to show when it crashes.
fn returns_its_answer<P: Protocol>(found: &Detected<'_, P>) -> bool {
    found.way.mode == Mode::Function && found.calling.manner.reading == Reading::Plain
}

fn crashes_after_answering<P: Protocol>(
    found: &Detected<'_, P>,
    subject: &Subject<'_>,
    failed: &[Solved<P>],
) -> bool {
    if subject.options.ignores_exit_code || returns_its_answer(found) {
        return false;
    }
    let lenient = super::Options { ignores_exit_code: true, ..subject.options.clone() };
    let [strict, lenient] = [subject.options, &lenient]
        .map(|options| External::new("", found.way, found.calling.clone(), options));
    failed.iter().all(|(input, expected)| {
        let answer =
            |solver: &External<'_, P>| solver.solve(std::slice::from_ref(input))[0].answer().cloned();
        answer(&lenient).is_some_and(|actual| P::correction(input, expected, &actual).is_none())
            && answer(&strict).is_none()
    })
}

/// Says in `report` what was called and how, and which options made no difference.
fn describe<P: Protocol>(report: &mut Report<P>, found: &Detected<'_, P>, subject: &Subject<'_>) {
    let options = subject.options;
    let called = match (found.way.mode, &subject.given) {
        (Mode::Program, Given::File(_)) => Some("program".to_owned()),
        _ => Some(format!("function {}", found.choice.name)).filter(|_| !found.choice.name.is_empty()),
    };
    let how = match (&options.call, &options.convention.input) {
        (Some(_), _) => format!("--call {}", found.calling.options()).trim_end().to_owned(),
        (None, Some(_)) => found.calling.options(),
        (None, None) => format!("detected {}", found.calling.options()),
    };
    let parts = [subject.source().map(|source| source.size_in_words()), called, Some(how)];
    let details = &mut report.details;
    details.description = parts.into_iter().flatten().collect::<Vec<String>>().join("; ");
    details.convention = Some(found.calling.convention.options());
    details.bytes = subject.source().map(|source| source.size);

    let mut ignored = found.calling.convention.ignored(&options.convention);
    ignored.extend((options.ignores_exit_code && returns_its_answer(found)).then_some("--ignore-exit-code"));
    ignored.extend((options.call.is_some() && options.name.is_some()).then_some("--name"));
    details.warnings = ignored
        .iter()
        .map(|option| format!("{option} has no effect with {}", found.calling.options()))
        .collect();
    details.advice.extend(found.calling.convention.caveat().filter(|_| options.convention.input.is_none()));
    if !found.others.is_empty() {
        details.advice.push(format!(
            "Not checked: {}. To check another function, use --name.",
            listed(&found.others, 6)
        ));
    }
}
