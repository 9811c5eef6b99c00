//! A file or a command as a [`Solver`](crate::model::Solver).
//!
//! A [`Source`] is built into a `Way` to run it. `detect` finds its convention, and [`examine`] tests it.

mod detect;
mod entries;
mod examine;
mod exchange;
mod forked;
mod function;
pub mod judge;
pub mod language;
mod manner;
pub mod post;
mod process;
mod program;
mod records;
pub mod rehearsal;
mod runner;
mod scratch;
mod solver;
mod source;
mod stopwatch;
mod subject;

pub use detect::Miss;
pub use examine::{Examined, examine};
pub use manner::{DELIVERIES, READINGS};
pub use process::group::{adopt_orphans, on_interrupt};
pub use source::Source;
pub use subject::{Given, Mode, Subject};

use crate::protocol::ConventionOptions;
use manner::{Delivery, Reading};
use std::time::Duration;

/// The time for one case, unless the user sets it.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// What the user said of a solver. What is not said is detected.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub convention: ConventionOptions,
    pub delivery: Option<Delivery>,
    pub reading: Option<Reading>,
    /// The function to call.
    pub name: Option<String>,
    pub call: Option<String>,
    pub is_stream: bool,
    pub ignores_exit_code: bool,
    /// Whether to keep every probe of a solver that is not understood.
    pub keeps_transcript: bool,
    pub timeout: Option<Duration>,
    pub jobs: usize,
    /// The options of a convention to try before the others.
    pub likely: Option<String>,
    pub purpose: language::Purpose,
}

impl Options {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

/// Kills every solver process and removes what was built. Call it only to exit.
pub fn clean_up() {
    process::group::kill_everything();
    scratch::remove_all();
}
