//! The time that a solver takes for one case, without its start-up.

use super::ask::{ask_all, batch_size};
use crate::model::dice::seeded;
use crate::model::{Overhead, Problem, Scope, Solver};
use serde::Serialize;
use std::time::{Duration, Instant};

/// The inputs that are drawn. Where they vary greatly in cost, only the smallest quarter is kept.
const DRAWN: u64 = 64;

/// A problem that is fuzzed in batches of this size has inputs of about one cost.
const EVEN_BATCH: usize = 1 << 12;

const MOST_CASES: usize = 1 << 14;
const SHORTEST_SAMPLE: Duration = Duration::from_millis(30);
const SAMPLES: usize = 5;

/// After this long, two samples will do.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timing {
    /// The median of the samples.
    pub seconds_per_case: f64,
    /// Half the range of the samples.
    pub seconds_spread: f64,
    pub time_includes: Overhead,
}

/// On the inputs that `seed` gives within `scope`. `None` unless it answers them all.
pub fn measure<P: Problem>(solver: &dyn Solver<P>, seed: u64, scope: &Scope) -> Option<Timing> {
    let time_includes = solver.overhead()?;
    let mut inputs: Vec<P::Input> =
        (0..DRAWN).map(|run| P::generate(&mut seeded(seed, run), scope)).collect();
    if P::BATCH_LIMIT < EVEN_BATCH {
        inputs.sort_by_cached_key(P::size);
        inputs.truncate(inputs.len() / 4);
    }
    let time = |inputs: &[P::Input]| {
        let (start, batches) = (Instant::now(), inputs.len().div_ceil(batch_size(solver)));
        let outcomes = ask_all(solver, inputs);
        let elapsed = start.elapsed();
        outcomes.iter().all(|outcome| outcome.answer().is_some()).then_some((elapsed, batches as u32))
    };
    // A driver may have a process waiting, so one run alone does not show the start-up.
    let start_up = match time_includes {
        Overhead::Pipe => {
            let mut runs: Vec<Duration> =
                (0..SAMPLES).map(|_| Some(time(&inputs[..1])?.0)).collect::<Option<_>>()?;
            runs.sort();
            runs[SAMPLES / 2]
        }
        _ => Duration::ZERO,
    };
    while inputs.len() < MOST_CASES && time(&inputs)?.0 < SHORTEST_SAMPLE.max(4 * start_up) {
        inputs = [&inputs[..]; 4].concat();
    }
    let (begun, mut samples): (Instant, Vec<f64>) = (Instant::now(), Vec::new());
    while samples.len() < 2 || (samples.len() < SAMPLES && begun.elapsed() < PATIENCE) {
        let (mut own, mut whole, mut cases) = (0.0, Duration::ZERO, 0);
        while whole < SHORTEST_SAMPLE {
            let (elapsed, batches) = time(&inputs)?;
            own += elapsed.as_secs_f64() - (start_up * batches).as_secs_f64();
            (whole, cases) = (whole + elapsed, cases + inputs.len());
        }
        samples.push(own / cases as f64);
    }
    samples.sort_by(f64::total_cmp);
    let (seconds_per_case, range) = (samples[samples.len() / 2], samples[samples.len() - 1] - samples[0]);
    (seconds_per_case > 0.0).then_some(Timing {
        seconds_per_case,
        seconds_spread: range / 2.0,
        time_includes,
    })
}
