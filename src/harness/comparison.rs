//! The reports of a comparison, as they come in and as they are timed. They can be taken at any moment.

use super::job::{Progress, Tested};
use super::timing::{Stopwatch, TURNS, race};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A place for each solver. Until it is checked, it holds a report which says that it was not.
type Places = Vec<Option<Tested>>;

/// The place of a right solver, and the means to time it.
type Rival = (usize, Box<dyn Stopwatch>);

pub struct Comparison {
    state: Mutex<State>,
    progress: Arc<dyn Progress>,
}

struct State {
    places: Places,
    /// How many solvers have their verdicts, and how many are to get one.
    done: usize,
    total: usize,
}

impl Comparison {
    /// It begins with these reports, of which so many are `waiting` to be replaced.
    pub fn new(reports: Vec<Tested>, waiting: usize, progress: Arc<dyn Progress>) -> Self {
        let state = State { places: reports.into_iter().map(Some).collect(), done: 0, total: waiting };
        Self { state: Mutex::new(state), progress }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in the report on the solver at `place`, and tells the user its verdict.
    pub fn record(&self, place: usize, tested: Option<Tested>) {
        let mut state = self.state();
        state.done += 1;
        let count = format!("[{}/{}]", state.done, state.total);
        let Some(kept) = state.places.get_mut(place) else { return };
        if let Some(tested) = &tested {
            self.progress.note(&format!("{count} {}", tested.report.view().verdict_line()));
        }
        *kept = tested;
    }

    /// Takes the reports as they stand. Whatever is found later is dropped.
    pub fn take(&self) -> Vec<Tested> {
        std::mem::take(&mut self.state().places).into_iter().flatten().collect()
    }

    /// Times the right solvers, among those for the same question. So many `threads` build them.
    pub fn time(&self, seed: u64, threads: usize) {
        let mut rivals: BTreeMap<String, Vec<Rival>> = BTreeMap::new();
        for (place, tested) in self.state().places.iter_mut().enumerate() {
            if let Some(Tested { report, stopwatch, .. }) = tested
                && let Some(stopwatch) = stopwatch.take()
            {
                report.details_mut().why_untimed = Some("the timing was interrupted");
                rivals.entry(report.view().question()).or_default().push((place, stopwatch));
            }
        }
        let count = rivals.values().flatten().count();
        if count > 0 && self.state().total > 1 {
            self.progress.note("Timing the right solvers, one at a time. Ctrl-C keeps the verdicts.");
        }
        self.progress.begin("turns at being timed", Some((count * (TURNS + 1)) as u64));
        for mut rivals in rivals.into_values() {
            let mut stopwatches: Vec<&mut dyn Stopwatch> =
                rivals.iter_mut().map(|(_, it)| it.as_mut() as &mut dyn Stopwatch).collect();
            let timings = race(&mut stopwatches, seed, threads, &|| self.progress.advance(1));
            for ((place, _), timing) in rivals.into_iter().zip(timings) {
                let mut state = self.state();
                let Some(Some(Tested { report, .. })) = state.places.get_mut(place) else { return };
                let details = report.details_mut();
                (details.timing, details.why_untimed) = (timing.ok(), timing.err());
            }
        }
    }
}
