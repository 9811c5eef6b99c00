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

/// Hands out `0..total` in rising ranges to `jobs` threads, until `work` breaks. Every range handed
/// out is worked on, and the end of the last is returned.
pub(super) fn in_batches(
    batch_size: &(dyn Fn() -> usize + Sync),
    total: u64,
    jobs: usize,
    work: &(dyn Fn(Range<u64>) -> ControlFlow<()> + Sync),
) -> u64 {
    let (cursor, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let worker = || {
        while !stopped.load(Relaxed) {
            let size = batch_size() as u64;
            let end_of = |start: u64| start.saturating_add(size).min(total);
            let claim = cursor.fetch_update(Relaxed, Relaxed, |start| (start < total).then(|| end_of(start)));
            match claim {
                Ok(start) if work(start..end_of(start)).is_continue() => {}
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

type Heard<'a, P> = &'a (dyn Fn(usize, &mut Vec<Outcome<<P as Problem>::Answer>>) -> ControlFlow<()> + Sync);

/// The outcome of each input, or `None` where it was not run. `heard` is told of each run of outcomes,
/// with the index of the first. It can change them, drop the last ones, and end the work early.
pub(super) fn ask_in_parallel<P: Problem>(
    solver: &dyn Solver<P>,
    inputs: &[P::Input],
    jobs: usize,
    heard: Heard<'_, P>,
) -> Vec<Option<Outcome<P::Answer>>> {
    let slots: Mutex<Vec<Option<Outcome<P::Answer>>>> = Mutex::new(vec![None; inputs.len()]);
    in_batches(&|| batch_size(solver), inputs.len() as u64, jobs, &|range| {
        let (mut at, end) = (range.start as usize, range.end as usize);
        while at < end {
            let mut outcomes = ask_some(solver, &inputs[at..end]);
            let flow = heard(at, &mut outcomes);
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
