//! Makes a failing input as small as it can be.

use super::probe::Prober;
use super::report::Failure;
use crate::model::{Probe, Problem};
use std::time::{Duration, Instant};

/// How many inputs are tried at first, and about how long later rounds take. The boldest come first, so a
/// slow solver must not be made to answer the rest.
const FIRST_ROUND: usize = 16;
const ROUND_TIME: Duration = Duration::from_millis(700);

/// Takes smaller inputs that fail in the same way until there is none. Also returns whether it got
/// that far within the prober's time. If it `is_wary`, each must also fail in a batch of its own.
pub fn shrink<P: Problem>(
    prober: &Prober<'_, P>,
    mut failure: Failure<P>,
    is_wary: bool,
) -> (Failure<P>, bool) {
    let mut size = FIRST_ROUND;
    'smaller: loop {
        let mut candidates = P::smaller(&failure.input);
        candidates.retain(|candidate| P::admits(prober.scope(), candidate));
        let mut rest = &candidates[..];
        while !rest.is_empty() {
            let count = size.clamp(1, prober.batch_size() * prober.jobs()).min(rest.len());
            let (round, start) = (rest.split_off(..count).unwrap_or_default(), Instant::now());
            let Some(outcomes) = prober.ask(round) else {
                return (failure, false);
            };
            size = (count as f64 * ROUND_TIME.div_duration_f64(start.elapsed())) as usize;
            let failures = round.iter().zip(&outcomes).filter_map(|(input, got)| prober.failure(input, got));
            let mut failures =
                failures.filter_map(|it| if is_wary { prober.failure_alone(&it.input) } else { Some(it) });
            if let Some(smaller) = failures.find(|smaller| smaller.kind == failure.kind) {
                failure = smaller;
                continue 'smaller;
            }
        }
        return (failure, true);
    }
}
