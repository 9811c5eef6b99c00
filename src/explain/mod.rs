//! What a failure shows beyond its wrong answer: the line, the slip of output, or how the work grows.

pub mod growth;
pub mod sanitizer;
pub mod slips;

use crate::harness::report::AnyReport;
use crate::model::{Diagnosis, FailureKind};
use crate::submission::crash::{Cause, Crash, innermost_line, quoted_line};
use crate::submission::example::Examples;
use crate::submission::source::Source;
use crate::submission::{Setup, Submission};

/// Adds to `report` the cause of its failure, where a trace or the sanitizers show one.
pub fn locate(
    report: &mut dyn AnyReport,
    submission: &Submission,
    setup: &Setup,
    entry: &str,
    examples: &Examples,
    game_files: &[Source],
) {
    let view = report.view();
    let (Some(failure), Some(source)) = (view.drawn(), submission.source()) else { return };
    // A slip of output or a list of wrong jumps explains its failure fully, and the sanitizers cost a build.
    let has_wrong_jumps =
        view.diagnosis.is_some_and(|it| !it.missing_jumps.is_empty() || !it.extra_jumps.is_empty());
    let is_a_slip = failure.kind == FailureKind::BadOutput && view.diagnosis.is_some_and(slips::is_a_slip);
    let is_explained = is_a_slip || (failure.kind == FailureKind::WrongAnswer && has_wrong_jumps);
    let mut cause: Option<Cause> = None;
    if failure.kind != FailureKind::Timeout && !is_explained {
        cause = sanitizer::cause(submission, setup, entry, examples, game_files);
    }
    if cause.is_none() && failure.kind == FailureKind::Crash {
        let crash = Crash::described(failure.detail, failure.stderr, Some(source));
        let in_the_game = |file: &Source| {
            let (message, _) = crash.message.rsplit_once(", in ")?;
            let line = Some((innermost_line(&crash.message, file)?, String::new()));
            let mut crash = crash.clone();
            (crash.message, crash.line) = (message.into(), line);
            crash.cause()?.in_file(file)
        };
        cause = game_files.iter().find_map(in_the_game).or(crash.cause());
    }
    let Some(Cause { fault, sentence, line }) = cause else { return };
    let text = match line.and_then(|number| Some((number, source.line(number)?))) {
        Some((number, code)) => format!("Line {number}: {sentence}\n{}", quoted_line(number, &code)),
        None => sentence[..1].to_uppercase() + &sentence[1..],
    };
    report.details_mut().lines.extend(line);
    lead_with(report.diagnosis_mut(), Diagnosis::named(fault, text));
}

/// Puts `first` before what `diagnosis` says. A diagnosis that names no fault adds nothing to it, and goes.
pub fn lead_with(diagnosis: &mut Option<Diagnosis>, first: Diagnosis) {
    *diagnosis = Some(match diagnosis.take().filter(|rest| !rest.faults.is_empty()) {
        Some(rest) => {
            let (faults, text) =
                ([first.faults, rest.faults.clone()].concat(), first.text + "\n" + &rest.text);
            Diagnosis { faults, text, ..rest }
        }
        None => first,
    });
}
