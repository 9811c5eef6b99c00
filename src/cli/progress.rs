//! The progress line, which shows only on a terminal.

use super::output;
use crate::harness::job::Progress;
use crate::harness::report::AnyReport;
use crate::text::one_line;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// It keeps moving while a compiler or a solver is silent.
const TICK: Duration = Duration::from_millis(150);

/// Progress on stderr. The line is cleared when the next step begins, and by [`clear`](Self::clear).
#[derive(Default)]
pub struct Terminal {
    bar: Mutex<Option<ProgressBar>>,
    /// Whether a report that waits for `--suggest` is printed at once, and then whether it is verbose.
    previews: OnceLock<bool>,
    /// What has been printed of it.
    printed: Mutex<String>,
    is_closed: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Terminal {
    pub fn allow_preview(&self, is_verbose: bool) {
        self.previews.get_or_init(|| is_verbose);
    }

    /// What is left to print of a whole `report`.
    pub fn rest_of<'a>(&self, report: &'a str) -> &'a str {
        report.strip_prefix(&*lock(&self.printed)).unwrap_or(report)
    }

    pub fn clear(&self) {
        lock(&self.bar).take();
    }

    /// Clears the line for good, although other threads may still be at work.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
        self.clear();
    }
}

impl Progress for Terminal {
    fn begin(&self, activity: &str, total: Option<u64>) {
        self.clear();
        if self.is_closed.load(Relaxed) {
            return;
        }
        let template = match total {
            Some(_) => "{bar:24} {human_pos}/{human_len} {elapsed} {wide_msg}",
            None => "{spinner} {elapsed} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are sound");
        let bar = ProgressBar::new(total.unwrap_or(u64::MAX))
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        bar.set_message(one_line(activity));
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        *lock(&self.bar) = Some(bar);
    }

    fn advance(&self, done: u64) {
        if let Some(bar) = &*lock(&self.bar) {
            bar.inc(done);
        }
    }

    fn preview(&self, report: &dyn AnyReport) {
        let Some(&is_verbose) = self.previews.get() else { return };
        self.clear();
        let text = report.view().text(is_verbose);
        if output::print(text.as_bytes()).is_ok() {
            *lock(&self.printed) = text;
        }
    }

    fn note(&self, line: &str) {
        match &*lock(&self.bar) {
            Some(bar) => bar.suspend(|| output::note(line)),
            None => output::note(line),
        }
    }
}
