//! The inputs that rival solvers are timed on. They are among those that each has passed, so timing finds no new fault.

use crate::model::random::{Rng, seeded};
use crate::model::{Problem, Scope};

/// How many are drawn where all cost about the same. A processor would learn the branches of fewer.
const EVEN_RUNS: u64 = 1000;

/// How many are drawn where they vary greatly in cost. The largest would outweigh the rest, and are not kept.
const UNEVEN_RUNS: u64 = 64;
pub const UNEVEN_KEPT: usize = 48;

/// A problem that is fuzzed in batches of this size has inputs of about one cost.
const EVEN_BATCH: usize = 1 << 12;

/// A seeded choice of inputs.
pub struct Workload {
    pub(super) seed: u64,
    pub(super) scope: Scope,
    /// The places of those that some solver does not take.
    pub(super) left_out: Vec<usize>,
}

impl Workload {
    /// Some of those that were `passed`, in an order in which the first few are a fair sample of the sizes.
    pub fn inputs<P: Problem>(&self, passed: &[P::Input]) -> Vec<P::Input> {
        let (drawn, kept) = if P::BATCH_LIMIT < EVEN_BATCH {
            (UNEVEN_RUNS, UNEVEN_KEPT)
        } else {
            (EVEN_RUNS, EVEN_RUNS as usize)
        };
        let mut inputs: Vec<&P::Input> =
            passed.iter().filter(|input| P::admits(&self.scope, input)).collect();
        let mut dice = seeded(self.seed, 0);
        (1..inputs.len()).for_each(|at| inputs.swap(at, dice.below(at as u64 + 1) as usize));
        inputs.truncate(drawn as usize);
        let (sizes, kept): (Vec<u128>, usize) =
            (inputs.iter().copied().map(P::size).collect(), kept.min(inputs.len()));
        self.order(&sizes, kept).into_iter().map(|run| inputs[run].clone()).collect()
    }

    /// The runs with the `kept` least `sizes`, but for those left out.
    fn order(&self, sizes: &[u128], kept: usize) -> Vec<usize> {
        let mut by_size: Vec<usize> = (0..sizes.len()).collect();
        by_size.sort_by_cached_key(|&run| sizes[run]);
        // Reversed bits count through the halves, then the quarters, and so on.
        let bits = kept.next_power_of_two().ilog2().max(1);
        let ranks = (0..1_usize << bits).map(|count| count.reverse_bits() >> (usize::BITS - bits));
        let runs = ranks.filter(|&rank| rank < kept).map(|rank| by_size[rank]).enumerate();
        runs.filter(|(place, _)| !self.left_out.contains(place)).map(|(_, run)| run).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_inputs_are_spread_over_the_sizes() {
        let order = |left_out| {
            let sizes = [90, 70, 60, 50, 40, 30, 20, 10, 0];
            Workload { seed: 0, scope: Scope::default(), left_out }
                .order(&sizes, 7)
                .into_iter()
                .map(|run| sizes[run])
                .collect::<Vec<_>>()
        };
        assert_eq!(order(vec![]), [0, 40, 20, 60, 10, 50, 30]);
        assert_eq!(order(vec![1, 6]), [0, 20, 60, 10, 50]);
    }
}
