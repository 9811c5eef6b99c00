//! Ends the solvers when the command is interrupted.

use super::output::Stop;
use crate::run::{self, process::group};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Prints what is done so far.
pub type LastWords = Box<dyn FnOnce()>;

/// Gathers the last words. It is called before the solvers are killed, so that no death is taken for a crash.
type Gather = Box<dyn FnOnce() -> LastWords + Send>;

static GATHER: Mutex<Option<Gather>> = Mutex::new(None);

/// A reader that has stopped reading must not keep the command from ending.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_secs(10);

const INTERRUPTED: i32 = 130;

/// Call it before any solver starts.
pub fn guard_solvers() -> Result<(), Stop> {
    static IS_GUARDED: AtomicBool = AtomicBool::new(false);
    if IS_GUARDED.swap(true, Relaxed) {
        return Ok(());
    }
    group::adopt_orphans();
    group::on_interrupt(interrupted).map_err(Stop::because)
}

/// Sets what an interrupt prints, or with `None` that it prints nothing. Once one has come, it never returns.
pub fn set_last_words(gather: Option<Gather>) {
    *GATHER.lock().unwrap_or_else(PoisonError::into_inner) = gather;
}

fn interrupted() {
    // The lock is kept, so that the main thread cannot print a report of its own.
    let mut gather = GATHER.lock().unwrap_or_else(PoisonError::into_inner);
    let last_words = gather.take().map(|gather| gather());
    run::clean_up();
    if let Some(print) = last_words {
        drop(std::thread::Builder::new().spawn(|| {
            std::thread::sleep(TIME_FOR_LAST_WORDS);
            std::process::exit(INTERRUPTED);
        }));
        print();
    }
    std::process::exit(INTERRUPTED);
}
