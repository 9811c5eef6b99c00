//! A failure in its judge's own terms: the output that was wanted, and the time for inputs of each size.

use crate::explain::growth;
use crate::explain::growth::{RUNG_TIMEOUT, Rung};
use crate::explain::slips;
use crate::judge::Form;
use crate::model::{Diagnosis, FailureKind, Instance};
use crate::piece::Trip;
use crate::run::call::Call;
use crate::run::exchange::Reply;
use crate::run::runner::Runner;
use crate::text::{counted, indented, printable};
use std::time::Duration;

/// How much of an output is shown.
const MOST_LINES: usize = 6;
const MOST_COLUMNS: usize = 100;

/// What a program prints for `trips` beside what it should print, in lines.
pub fn outputs(form: Form<'_>, runner: &Runner, trips: &[Instance]) -> String {
    let Ok(reply) = form.run_whole(runner, trips) else { return String::new() };
    format!("Expected output:\n{}Its output:\n{}", excerpt(&form.whole_output(trips)), excerpt(&reply.output))
}

fn excerpt(output: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => format!("{}...\n", &line[..end]),
        None => format!("{line}\n"),
    };
    let shown: String = output.lines().take(MOST_LINES).map(cut).collect();
    let more = match output.lines().count() {
        0 => "  (nothing)\n".into(),
        count if count > MOST_LINES => format!("  and {}\n", counted(count - MOST_LINES, "more line")),
        _ => String::new(),
    };
    indented("  | ", &printable(&shown)) + &more
}

/// The slip of output that a program makes on several small inputs, if there is one.
pub fn slip(form: Form<'_>, runner: &Runner) -> Option<Diagnosis> {
    const INPUTS: usize = 8;
    let mut trips = form.judge.probes();
    trips.truncate(INPUTS);
    let slip_of = |run: &[Instance]| {
        let reply = form.run_whole(runner, run).ok()?;
        let was_stopped = reply.has_trouble(FailureKind::BadOutput);
        slips::slip(&form.whole_output(run), &reply.output, was_stopped)
            .filter(|_| was_stopped || reply.trouble.is_none())
    };
    let slips: Vec<Diagnosis> =
        trips.chunks(form.one_run_of(&trips).len().max(1)).map(slip_of).collect::<Option<_>>()?;
    let mut slip = slips.first().filter(|first| slips.iter().all(|it| it.faults == first.faults))?.clone();
    if slip.faults == ["one-case-only"] {
        // One row of a table is no whole case.
        return form.table_size(&trips[0]).is_none().then_some(slip);
    }
    slip.text +=
        &format!("\nApart from that, it is right on the {} small inputs that were tried.", trips.len());
    Some(slip)
}

/// Why the solver did not finish `late` in the time `allowed`. If a whole run `has_finished` too late, no one
/// input is to blame, and the hardest stands for them.
pub fn slowness(
    form: Form<'_>,
    runner: &Runner,
    call: Call,
    late: &Trip,
    allowed: Duration,
    has_finished: bool,
) -> Diagnosis {
    let judge = form.judge;
    let hardest = judge.ladder().last().filter(|_| has_finished);
    let late = hardest.as_ref().unwrap_or(late);
    let rung = |trip: &Trip, time: Duration, was_stopped: bool| {
        let (size, squares) = match trip.size {
            // A table of every leaper takes about as many searches as the board has squares.
            Some([side, _]) if judge.limits.piece.is_none() => (format!("{side}x{side}"), side.pow(4)),
            Some([width, height]) => (format!("{width}x{height}"), width * height),
            None => {
                let distance = trip.target[0].abs() + trip.target[1].abs();
                (format!("|x|+|y| = {distance}"), distance * distance)
            }
        };
        Rung { size, squares: squares as u64, time, was_stopped }
    };
    let run = |trip: Trip| {
        let input = Instance::from(trip.clone());
        let request = call.request(form.question(&input), form.shape(&input), judge.call_settings(), &[]);
        let reply: Reply = runner.run(&[request]).ok()?.pop()?;
        match reply.trouble {
            Some(_) if reply.is_late() => Some(rung(&trip, RUNG_TIMEOUT, true)),
            Some(_) => None,
            // Where the system does not tell the time, there is nothing to go by.
            None => Some(rung(&trip, reply.usage.processor_time, false)).filter(|_| cfg!(unix)),
        }
    };
    runner.begin_testing(RUNG_TIMEOUT);
    growth::explain(&rung(late, allowed, true), &|at| judge.ladder().nth(at).and_then(run))
}
