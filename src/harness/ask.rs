//! Puts inputs to a solver: in batches, on several threads, and safe from its panics.

use super::panics::quietly;
use crate::model::{FailureKind, Outcome, Problem, Scope, Solver};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

/// What `check` and `fuzz` share.
#[derive(Clone, Default)]
pub struct Settings {
    /// How many batches to run at once. 0 means 1.
    pub jobs: usize,
    /// The inputs that the solver claims to handle.
    pub scope: Scope,
    /// Whether to keep the ids of passed and skipped cases, which only JUnit shows.
    pub lists_every_case: bool,
    /// Whether a failure is left as it is found, and neither shrunk nor diagnosed.
    pub wants_only_verdicts: bool,
    /// Whether failures do not end a check, and its report gets a score.
    pub scores: bool,
    /// Told of each further number of inputs done.
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

impl Settings {
    pub(super) fn advance(&self, done: usize) {
        if let Some(progress) = &self.progress {
            progress(done as u64);
        }
    }
}

/// The outcomes of one or more of the first `inputs`, which must not be empty.
pub(super) fn ask_some<P: Problem>(solver: &dyn Solver<P>, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
    let (kind, detail) = match quietly::<P, _>(solver.name(), inputs, || solver.solve(inputs)) {
        Ok(outcomes) if (1..=inputs.len()).contains(&outcomes.len()) => return outcomes,
        Ok(outcomes) => {
            (FailureKind::BadOutput, format!("gave {} answers for {}", outcomes.len(), inputs.len()))
        }
        Err(message) => (FailureKind::Crash, message),
    };
    if inputs.len() == 1 {
        return vec![Outcome::failed(kind, detail)];
    }
    let (front, back) = inputs.split_at(inputs.len() / 2);
    let mut outcomes = ask_all(solver, front);
    outcomes.extend(ask_all(solver, back));
    if !outcomes.iter().any(|outcome| matches!(outcome, Outcome::Failed(_))) {
        // No input fails alone, yet the batch did, and that must not pass.
        outcomes[inputs.len() - 1] =
            Outcome::failed(kind, format!("in a batch of {}: {detail}", inputs.len()));
    }
    outcomes
}

/// One outcome for each of `inputs`.
pub fn ask_all<P: Problem>(solver: &dyn Solver<P>, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
    let mut outcomes: Vec<Outcome<P::Answer>> = Vec::new();
    while outcomes.len() < inputs.len() {
        let rest = &inputs[outcomes.len()..];
        let more = ask_some(solver, &rest[..rest.len().min(batch_size(solver))]);
        if outcomes.is_empty() { outcomes = more } else { outcomes.extend(more) }
    }
    outcomes
}

pub(super) fn batch_size<P: Problem>(solver: &dyn Solver<P>) -> usize {
    solver.batch_size().max(1)
}

/// The size of the batch that begins at the input number `start`.
///
/// A solver that takes a great many inputs at once gets small batches first. They spread a corpus over the
/// jobs, and show a failure soon.
pub(super) fn batch_size_at<P: Problem>(solver: &dyn Solver<P>, start: u64) -> usize {
    const GREAT_MANY: usize = 1 << 13;
    const SMALL: u64 = 384;
    let most = batch_size(solver);
    if most < GREAT_MANY {
        most
    } else if start < 2 * SMALL {
        SMALL as usize
    } else {
        start.saturating_mul(2).min(most as u64) as usize
    }
}

/// Hands out `0..total` in rising ranges to `jobs` threads, until `work` breaks. Every range handed
/// out is worked on, and the end of the last is returned. `size_at` gives a range's size from its start.
pub(super) fn in_batches(
    size_at: &(dyn Fn(u64) -> usize + Sync),
    total: u64,
    jobs: usize,
    work: &(dyn Fn(Range<u64>) -> ControlFlow<()> + Sync),
) -> u64 {
    let (cursor, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let worker = || {
        while !stopped.load(Relaxed) {
            let mut end = 0;
            let claim = cursor.fetch_update(Relaxed, Relaxed, |start| {
                end = start.saturating_add(size_at(start) as u64).min(total);
                (start < total).then_some(end)
            });
            match claim {
                Ok(start) if work(start..end).is_continue() => {}
                _ => stopped.store(true, Relaxed),
            }
        }
    };
    thread::scope(|threads| {
        for _ in 1..total.min(jobs as u64) {
            threads.spawn(worker);
        }
        worker();
    });
    cursor.into_inner()
}

type OnOutcomes<'a, P> = &'a (dyn Fn(&[Outcome<<P as Problem>::Answer>]) -> ControlFlow<()> + Sync);

/// The outcome of each input, or `None` where it was not run. `heard` is told of each run of outcomes,
/// and can end the work early.
pub(super) fn ask_in_parallel<P: Problem>(
    solver: &dyn Solver<P>,
    inputs: &[P::Input],
    jobs: usize,
    heard: OnOutcomes<'_, P>,
) -> Vec<Option<Outcome<P::Answer>>> {
    let slots: Mutex<Vec<Option<Outcome<P::Answer>>>> = Mutex::new(vec![None; inputs.len()]);
    in_batches(&|start| batch_size_at(solver, start), inputs.len() as u64, jobs, &|range| {
        let (mut at, end) = (range.start as usize, range.end as usize);
        while at < end {
            let outcomes = ask_some(solver, &inputs[at..end]);
            let flow = heard(&outcomes);
            let mut slots = slots.lock().unwrap_or_else(PoisonError::into_inner);
            for outcome in outcomes {
                slots[at] = Some(outcome);
                at += 1;
            }
            flow?;
        }
        ControlFlow::Continue(())
    });
    slots.into_inner().unwrap_or_else(PoisonError::into_inner)
}
