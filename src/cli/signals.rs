//! Ends the solvers when the command is interrupted.

use super::output::Stop;
use crate::external;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Call it before any solver starts.
pub fn guard_solvers() -> Result<(), Stop> {
    static IS_GUARDED: AtomicBool = AtomicBool::new(false);
    if IS_GUARDED.swap(true, Relaxed) {
        return Ok(());
    }
    external::adopt_orphans();
    let interrupted = || {
        external::clean_up();
        std::process::exit(130);
    };
    external::on_interrupt(interrupted).map_err(Stop::because)
}
