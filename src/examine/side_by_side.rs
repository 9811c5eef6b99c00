//! Examines many solvers at once, one on each core, with the verdicts that each would get alone.

use super::{Examiner, Instructions, Memory};
use crate::harness::job::{Progress, Tested};
use crate::submission::Given;
use crate::text::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Hears of the report on the solver at a place. There is none on a block of a post that holds no solver.
pub type Listener<'a> = &'a (dyn Fn(usize, Option<Tested>) + Sync);

/// Examines the `solvers`, each of which comes with its place, so many at a time. An error if the options suit no task.
pub fn examine_all(
    instructions: &Instructions,
    solvers: &[(usize, Given)],
    most_workers: usize,
    tell: Listener<'_>,
) -> Result<(), Error> {
    let (progress, mut shared) = (&instructions.job.progress, instructions.clone());
    let workers = most_workers.min(solvers.len());
    if workers > 1 {
        shared.job.threads /= workers;
        shared.options.jobs = shared.job.threads;
        shared.job.progress = Arc::new(OnlyNotes(Arc::clone(progress)));
        progress.begin("solvers checked", Some(solvers.len() as u64));
    }
    let next = AtomicUsize::new(0);
    let work = || {
        let examiner = Examiner::new(shared.clone());
        while let Some((place, given)) = solvers.get(next.fetch_add(1, Relaxed)) {
            // After an error of usage, the other workers begin no more.
            let examined = examiner.examine(given.clone(), &mut Memory::default());
            tell(*place, examined.inspect_err(|_| next.store(solvers.len(), Relaxed))?);
            progress.advance(1);
        }
        Ok(())
    };
    thread::scope(|threads| {
        // The diagnoses are written for the main thread, whose stack is this large.
        let start = |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(threads, work);
        let running: Vec<_> = (0..workers).map(start).collect::<Result<_, _>>().map_err(Error::new)?;
        running
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The steps of several solvers cannot share one line of progress.
struct OnlyNotes(Arc<dyn Progress>);

impl Progress for OnlyNotes {
    fn begin(&self, _: &str, _: Option<u64>) {}

    fn advance(&self, _: u64) {}

    fn note(&self, line: &str) {
        self.0.note(line);
    }
}
