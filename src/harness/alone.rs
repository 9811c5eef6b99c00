//! Confirms a failure: it counts only if it comes again while nothing else runs, and without any shortcut.

use crate::model::{Problem, Solver};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

/// What to tell the user when a failure did not come again.
pub const RAN_ALONE: &str = "A case failed once and then passed alone, so the cases were run one at a time.";

/// It is shared by all the runs that are under way.
static MACHINE: RwLock<()> = RwLock::new(());

/// For how many microseconds in all the other threads have been kept waiting.
static PAUSED: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// Waits until no other thread runs alone. Keep the result for as long as one process of a solver runs.
#[cfg(feature = "cli")]
pub fn take_turn() -> impl Sized {
    (!IS_ALONE.get()).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner))
}

/// Whether the failure that `fails_again` repeats is the solver's own. If it is not, the solver takes no more
/// shortcuts, and its caller should [`run`] the rest alone.
pub fn confirm<P: Problem>(solver: &dyn Solver<P>, fails_again: impl FnOnce() -> bool) -> bool {
    solver.take_care(true);
    let is_confirmed = run(fails_again);
    if is_confirmed {
        solver.take_care(false);
    }
    is_confirmed
}

/// Does `work` once the runs under way have ended, and lets no other begin meanwhile. It must start its own
/// runs from this thread.
pub fn run<T>(work: impl FnOnce() -> T) -> T {
    if IS_ALONE.get() {
        return work();
    }
    // Only the first in line counts the pause, so that it is not counted twice.
    static LINE: Mutex<()> = Mutex::new(());
    let _first = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    let start = Instant::now();
    let _machine = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
    IS_ALONE.set(true);
    let result = work();
    IS_ALONE.set(false);
    PAUSED.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
    result
}

/// A clock that stands still while another solver runs alone.
pub struct Clock {
    start: Instant,
    paused_before: u64,
}

impl Clock {
    pub fn start() -> Self {
        Self { start: Instant::now(), paused_before: PAUSED.load(Relaxed) }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed().saturating_sub(Duration::from_micros(PAUSED.load(Relaxed) - self.paused_before))
    }
}
