//! Inputs that a solver has been tested on, in a form that any build of it can be asked again.

use super::solver::External;
use crate::harness::report::Report;
use crate::harness::{References, Verdict};
use crate::model::{Scope, Solver};
use crate::protocol::Protocol;
use crate::run::exchange::{Reply, Request};
use crate::run::runner::Runner;
use std::sync::Arc;

type Judgement = Arc<dyn Fn(&[&Reply]) -> bool + Send + Sync>;

/// One input, without the type of its problem.
#[derive(Clone)]
pub struct Example {
    requests: Vec<Request>,
    /// Whether the replies to those requests are right.
    are_right: Judgement,
}

impl Example {
    /// What `runner` replies to its first request, right or wrong.
    pub fn reply(&self, runner: &Runner) -> Option<Reply> {
        runner.run_once(self.requests.get(..1)?).ok()?.pop()
    }
}

/// What a failed test leaves for those who explain it or look for a fix.
#[derive(Clone, Default)]
pub struct Examples {
    /// The failure that the report shows, after any cases that must come before it.
    pub shown: Vec<Example>,
    /// Some other failures and small inputs, the cheapest first.
    pub others: Vec<Example>,
    /// The most cases for one process.
    pub batch_size: usize,
}

impl Examples {
    /// It is empty if nothing failed.
    pub fn of<P: Protocol>(report: &Report<P>, solver: &External<P>, scope: &Scope) -> Self {
        const MOST_OF_A_KIND: usize = 6;
        let Some(shown) = report.smallest.as_ref().or(report.failures.first()) else {
            return Self::default();
        };
        let (references, mut probes) =
            (References::<P>::all().within(scope), solver.calling.convention.probes(scope));
        let example = |input: &P::Input| {
            let (expected, calling) = (references.answer(input)?, solver.calling.clone());
            let (requests, input, is_lenient) =
                (solver.requests(input), input.clone(), solver.channel.is_lenient);
            let are_right = move |replies: &[&Reply]| {
                let outcome = calling.outcome(&input, replies, is_lenient);
                matches!(Verdict::<P>::of(&input, &expected, &outcome), Verdict::Passed)
            };
            Some(Example { requests, are_right: Arc::new(are_right) })
        };
        let failures = report.failures.iter().step_by(report.failures.len().div_ceil(MOST_OF_A_KIND).max(1));
        probes.retain(|probe| solver.calling.convention.can_express(probe));
        probes.truncate(MOST_OF_A_KIND);
        probes.extend(failures.map(|failure| failure.input.clone()));
        probes.sort_by_cached_key(|input| solver.cost(input));
        let earlier = shown.earlier.iter().map(|case| &case.input);
        Self {
            shown: earlier.chain([&shown.input]).filter_map(example).collect(),
            others: probes.iter().filter_map(example).collect(),
            // Each fork stands for a process of its own.
            batch_size: if solver.channel.runnable.unforked.is_some() {
                1
            } else {
                solver.channel.batch_size
            },
        }
    }
}

/// Asks `runner` the `examples`, so many at a time, and returns the reply at which one first goes wrong.
pub fn first_wrong_reply(runner: &Runner, examples: &[Example], batch_size: usize) -> Option<Reply> {
    let batch_size = if runner.target.takes_batches() { batch_size.max(1) } else { 1 };
    for batch in examples.chunks(batch_size) {
        let requests: Vec<Request> = batch.iter().flat_map(|example| example.requests.clone()).collect();
        let mut replies: Vec<Reply> = Vec::new();
        while replies.len() < requests.len() {
            let Ok(more) = runner.run_once(&requests[replies.len()..]) else { return Some(Reply::default()) };
            if let Some(late) = more.iter().find(|reply| reply.is_late()) {
                return Some(late.clone());
            }
            replies.extend(more);
        }
        let mut replies = replies.iter();
        for example in batch {
            let own: Vec<&Reply> = replies.by_ref().take(example.requests.len()).collect();
            if !(example.are_right)(&own) {
                return Some(own.last().copied().cloned().unwrap_or_default());
            }
        }
    }
    None
}
