//! A user's solver, built again to be timed. Every answer that is timed is checked too.

mod track;

use super::Options;
use super::exchange::{Reply, Request};
use super::language::Purpose;
use super::solver::{Calling, External};
use super::subject::{Given, Origin, Subject, Way};
use crate::corpus::KnownFailures;
use crate::harness::check::check_with;
use crate::harness::report::AnyReport;
use crate::harness::timing::{Draw, Lap, Stopwatch};
use crate::harness::{References, Settings, Verdict};
use crate::model::{Case, Scope, new_case};
use crate::protocol::{Convention, Protocol};
use track::Track;

/// A solver that is asked square by square gets fewer inputs, so as not to pass this.
const MOST_REQUESTS: usize = 1 << 15;

/// All that it takes to build and run a solver again.
struct Rebuild {
    given: Given,
    options: Options,
    origin: Origin,
    may_fork: bool,
    batch: usize,
    /// Whether the build for timing is optimised beyond the one that was checked.
    is_optimised: bool,
    way: Option<Way>,
}

impl Rebuild {
    fn new(subject: &Subject<'_>, way: &Way, may_fork: bool) -> Self {
        Self {
            given: subject.given.clone(),
            options: Options { purpose: Purpose::Time, ..subject.options.clone() },
            origin: way.origin.clone(),
            may_fork,
            batch: way.runner(may_fork).most_requests(),
            is_optimised: subject.language().is_some_and(|language| language.has_levels()),
            way: None,
        }
    }

    fn build(&mut self) {
        let subject = Subject::new(self.given.clone(), &self.options);
        self.way = subject.and_then(|subject| subject.open(self.origin.clone())).ok();
    }

    /// A lap over `requests`, if `are_right` holds of the replies. Code that fails is tried unoptimised too.
    fn lap(&mut self, requests: &[Request], are_right: &dyn Fn(&[Reply]) -> bool) -> Option<Lap> {
        let timed = self.way.as_ref().and_then(|way| {
            let track = Track {
                runner: way.runner(self.may_fork),
                batch: self.batch,
                timeout: self.options.timeout(),
            };
            let (replies, time) = track.time(requests);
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
pub struct Kept<P: Protocol, C> {
    rebuild: Rebuild,
    calling: Calling<P, C>,
    scope: Scope,
    cases: Vec<Case<P>>,
    types: Vec<String>,
    /// The cases of a lap that failed.
    suspects: usize,
}

impl<P: Protocol, C: Convention<P>> Kept<P, C> {
    pub fn new(subject: &Subject<'_>, solver: &External<'_, P, C>, scope: Scope) -> Self {
        let rebuild = Rebuild::new(subject, solver.way, solver.may_fork());
        let (calling, types) = (solver.calling.clone(), solver.way.types.clone());
        Self { rebuild, calling, scope, cases: Vec::new(), types, suspects: 0 }
    }
}

impl<P: Protocol, C: Convention<P>> Stopwatch for Kept<P, C> {
    fn scope(&self) -> Scope {
        self.scope.clone()
    }

    fn takes(&self, draw: &Draw) -> Vec<bool> {
        let takes = |input: &P::Input| {
            self.calling.convention.can_express(input) && References::<P>::all().answer(input).is_some()
        };
        draw.inputs::<P>().iter().map(takes).collect()
    }

    fn ready(&mut self, draw: &Draw) -> usize {
        let mut requests: usize = 0;
        for input in draw.inputs::<P>() {
            let expected = References::<P>::all().answer(&input);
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
        let lap = self.rebuild.lap(&requests, &|replies| {
            let mut replies = replies.iter();
            self.cases.iter().zip(&counts).all(|(case, &count)| {
                let own: Vec<&Reply> = replies.by_ref().take(count).collect();
                let outcome = self.calling.outcome(&case.input, &own, is_lenient);
                matches!(Verdict::<P>::of(&case.input, &case.expected, &outcome), Verdict::Passed)
            })
        });
        self.suspects = if lap.is_some() { 0 } else { cases };
        lap
    }

    fn failure(&self) -> Option<Box<dyn AnyReport>> {
        let Rebuild { given, options, origin, batch, .. } = &self.rebuild;
        let options = Options { purpose: Purpose::Check, ..options.clone() };
        let subject = Subject::new(given.clone(), &options).ok().filter(|_| self.suspects > 0)?;
        let way = subject.open(origin.clone()).ok()?;
        way.runner.fix_batch_size((*batch).min(self.suspects));
        let solver = External::new(&subject.name, &way, self.calling.clone(), &options);
        let settings = Settings { scope: self.scope.clone(), ..Settings::default() };
        let report = check_with(&solver, &self.cases[..self.suspects], &KnownFailures::default(), &settings);
        (report.failed > 0).then(|| Box::new(report) as Box<dyn AnyReport>)
    }
}
