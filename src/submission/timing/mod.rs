//! A user's solver, built again to be timed. A lap with a wrong answer gives no time.

mod runs;

use super::Options;
use super::solver::{Calling, Channel, External};
use super::{Given, Runnable, Setup, Submission};
use crate::harness::timing::{Lap, Stopwatch, Workload};
use crate::harness::{References, Verdict};
use crate::language::{CallExpression, Purpose};
use crate::model::{Case, Scope, new_case};
use crate::protocol::Protocol;
use crate::run::exchange::{Reply, Request};
use runs::TimedRunner;
use std::sync::Arc;

/// A solver that is asked square by square gets fewer inputs, so as not to pass this.
const MOST_REQUESTS: usize = 1 << 15;

/// All that it takes to build and run a solver again.
struct Rebuild {
    given: Given,
    options: Options,
    call: Option<CallExpression>,
    setup: Setup,
    may_fork: bool,
    batch: usize,
    /// Whether the build for timing is optimised beyond the one that was checked.
    is_optimised: bool,
    runnable: Option<Arc<Runnable>>,
}

impl Rebuild {
    fn new(submission: &Submission, channel: &Channel) -> Self {
        let is_one_by_one = channel.batch_size == 1 || !channel.runner().target.takes_batches();
        Self {
            given: submission.given.clone(),
            options: Options { purpose: Purpose::Time, ..submission.options.clone() },
            call: submission.call.clone(),
            setup: channel.runnable.setup.clone(),
            may_fork: channel.may_fork(),
            batch: if is_one_by_one { 1 } else { channel.batch_size },
            is_optimised: submission.language().is_some_and(|language| language.has_levels()),
            runnable: None,
        }
    }

    fn open(&self, purpose: Purpose) -> Option<(Submission, Arc<Runnable>)> {
        let options = Options { purpose, ..self.options.clone() };
        let submission = Submission::new(self.given.clone(), &options, self.call.clone()).ok()?;
        let runnable = submission.open(&self.setup).ok()?;
        Some((submission, runnable))
    }

    fn build(&mut self) {
        self.runnable = self.open(self.options.purpose).map(|(_, runnable)| runnable);
    }

    /// A lap over `requests`, if `are_right` holds of the replies. Code that fails is tried unoptimised too.
    fn lap(&mut self, requests: &[Request], are_right: &dyn Fn(&[Reply]) -> bool) -> Option<Lap> {
        let timed = self.runnable.as_ref().and_then(|runnable| {
            let runner = TimedRunner {
                runner: runnable.runner(self.may_fork),
                batch: self.batch,
                timeout: self.options.timeout(),
            };
            let (replies, time) = runner.time(requests);
            time.filter(|_| are_right(&replies))
        });
        if timed.is_none() && std::mem::take(&mut self.is_optimised) {
            self.options.purpose = Purpose::TimeUnoptimised;
            self.build();
            return self.lap(requests, are_right);
        }
        timed.map(|(time, includes)| Lap {
            time,
            includes,
            is_unoptimised: self.options.purpose != Purpose::Time,
        })
    }
}

/// A solver that has been checked, and how to call it.
pub struct Timed<P: Protocol> {
    rebuild: Rebuild,
    calling: Calling<P>,
    scope: Scope,
    passed: Vec<P::Input>,
    cases: Vec<Case<P>>,
    types: Vec<String>,
}

impl<P: Protocol> Timed<P> {
    pub fn new(submission: &Submission, solver: &External<P>, scope: Scope, passed: Vec<P::Input>) -> Self {
        let rebuild = Rebuild::new(submission, &solver.channel);
        let (calling, types) = (solver.calling.clone(), solver.channel.runnable.types.clone());
        Self { rebuild, calling, scope, passed, cases: Vec::new(), types }
    }
}

impl<P: Protocol> Stopwatch for Timed<P> {
    fn scope(&self) -> Scope {
        self.scope.clone()
    }

    fn takes(&self, workload: &Workload) -> Vec<bool> {
        let takes = |input: &P::Input| {
            self.calling.convention.can_express(input)
                && References::<P>::all().within(&self.scope).answer(input).is_some()
        };
        workload.inputs::<P>(&self.passed).iter().map(takes).collect()
    }

    fn ready(&mut self, workload: &Workload) -> usize {
        let mut requests: usize = 0;
        for input in workload.inputs::<P>(&self.passed) {
            let expected = References::<P>::all().within(&self.scope).answer(&input);
            let Some(expected) = expected.filter(|_| self.calling.convention.can_express(&input)) else {
                return 0;
            };
            requests += self.calling.convention.questions(&input).len();
            let case = new_case(&self.cases.len().to_string(), "", input, expected);
            self.cases.push(Case { group: "timing".into(), ..case });
            if requests > MOST_REQUESTS {
                break;
            }
        }
        self.rebuild.build();
        self.cases.len()
    }

    fn lap(&mut self, cases: usize) -> Option<Lap> {
        let (mut requests, mut counts): (Vec<Request>, Vec<usize>) = Default::default();
        for case in &self.cases[..cases] {
            let more = self.calling.requests(&case.input, &self.types);
            counts.push(more.len());
            requests.extend(more);
        }
        let is_lenient = self.rebuild.options.ignores_exit_code;
        self.rebuild.lap(&requests, &|replies| {
            let mut replies = replies.iter();
            self.cases.iter().zip(&counts).all(|(case, &count)| {
                let own: Vec<&Reply> = replies.by_ref().take(count).collect();
                let outcome = self.calling.outcome(&case.input, &own, is_lenient);
                matches!(Verdict::<P>::of(&case.input, &case.expected, &outcome), Verdict::Passed)
            })
        })
    }
}
