//! A built solver and its convention, as a [`Solver`].

use super::{Runnable, Submission};
use crate::language::Language;
use crate::model::{FailureKind, Outcome, Solver, Trouble};
use crate::protocol::{Convention, Protocol};
use crate::run::call::{Call, unreadable};
use crate::run::errors::Sign;
use crate::run::exchange::{Reply, Request};
use crate::run::launch::LoadError;
use crate::run::process::usage::{Excess, ResourceLimits, Usage};
use crate::run::runner::Runner;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// The most input, and the most cases, that all jobs send at once. That bounds the memory.
const BYTES_IN_FLIGHT: usize = 4 << 20;
const CASES_IN_FLIGHT: usize = 1 << 17;

/// The most cases for one process that calls functions or reads a stream, and for one that forks.
const MOST_CALLS: usize = 1 << 16;
const MOST_FORKS: usize = 32;

/// Enough for the built-in cases, and a bound on the memory for a fuzz run.
const MOST_ASIDES: usize = 4096;

/// What a case [costs](Solver::cost) if it shares its process with others.
const CALL_COST: u64 = 20;

/// Printing, reading and checking so many numbers of a table costs as much as a script's search of one square.
const NUMBERS_FOR_ONE_COST: u64 = 4;

/// What it costs when a judge's solver in C or C++ crashes. That ends its process, often after it has filled
/// a deep stack.
const NATIVE_CRASH_COST: u64 = 100_000;

/// A virtual machine with a deep stack takes seconds to fill it and report that.
const OVERFLOW_COST: u64 = 1_000_000;

/// Compiled code searches about so many times as quickly as a script.
const COMPILED_SPEED: u64 = 32;

/// All that says how to call a solver.
#[derive(Clone)]
pub struct Calling<P: Protocol> {
    pub convention: Arc<dyn Convention<P>>,
    pub call: Call,
}

impl<P: Protocol> Calling<P> {
    pub fn requests(&self, input: &P::Input, types: &[String]) -> Vec<Request> {
        let (shape, call_settings) = (self.convention.shape(input), self.convention.call_settings(input));
        let questions = self.convention.questions(input).into_iter();
        questions.map(|question| self.call.request(question, shape, call_settings.clone(), types)).collect()
    }

    /// What the replies to an input's requests come to. If `is_lenient`, an answer counts even before a crash.
    pub fn outcome(&self, input: &P::Input, replies: &[&Reply], is_lenient: bool) -> Outcome<P::Answer> {
        if replies.iter().any(|reply| reply.is_misfit) {
            return Outcome::Declined;
        }
        let texts = match self.call.texts(replies, is_lenient) {
            Ok(texts) => texts,
            Err(trouble) => return Outcome::Failed(trouble),
        };
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        match self.convention.outcome(input, &texts) {
            Ok(Outcome::Failed(trouble)) => {
                Outcome::Failed(Box::new(Trouble { stderr: replies[0].asides(), ..*trouble }))
            }
            Ok(outcome) => outcome,
            Err((at, wanted)) => Outcome::Failed(unreadable(replies[at], texts[at], &wanted)),
        }
    }
}

/// The part of an external solver that is the same for every problem.
pub struct Channel {
    name: String,
    pub runnable: Arc<Runnable>,
    /// The most cases for one process.
    pub batch_size: usize,
    /// Whether an answer counts even before a crash.
    pub is_lenient: bool,
    /// How many times as quickly as a script it searches, or `None` if its code is no search.
    search_speed: Option<u64>,
    /// What a crash costs, as far as that is known.
    crash_cost: AtomicU64,
    overflow_cost: u64,
    timeout: Duration,
    jobs: usize,
    /// The replies so far, where the questions are few and many inputs share them.
    known: Mutex<HashMap<String, Reply>>,
    /// What was said beside some of the answers, by the request's payload.
    asides: Mutex<HashMap<String, String>>,
    /// How many reasons there are to do without forks and remembered replies.
    cares: AtomicI32,
    has_misfits: AtomicBool,
    /// The limits that each run must keep to.
    limits: ResourceLimits,
    /// Whether it is not failed for running out of time. It is then asked no input of that size or more.
    is_untimed: bool,
    least_late_size: Mutex<Option<u128>>,
    /// The most that any run has used.
    usage: Mutex<Usage>,
    /// The last limit that a run passed, though it came to its end.
    excess: Mutex<Option<Excess>>,
    fatal: OnceLock<LoadError>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Channel {
    pub fn new(submission: &Submission, runnable: &Arc<Runnable>) -> Self {
        let (options, jobs) = (&submission.options, submission.options.jobs.max(1));
        for runner in [&runnable.runner].into_iter().chain(&runnable.unforked) {
            runner.begin_testing(options.timeout());
            runner.expect_start_up(options.timeout());
        }
        let batch_size = if !runnable.runner.target.takes_batches() {
            1
        } else if runnable.unforked.is_some() {
            MOST_FORKS
        } else {
            (CASES_IN_FLIGHT / jobs.min(16)).min(MOST_CALLS)
        };
        let search_speed = match submission.language() {
            Some(_) if !submission.facts.may_be_a_search() => None,
            language => Some(if language.is_some_and(Language::is_compiled) { COMPILED_SPEED } else { 1 }),
        };
        let is_a_native_search =
            submission.language().is_some_and(Language::has_sanitizers) && runnable.setup.is_for_a_judge();
        Self {
            name: submission.name.clone(),
            runnable: Arc::clone(runnable),
            batch_size,
            is_lenient: options.ignores_exit_code,
            search_speed,
            crash_cost: AtomicU64::new(if is_a_native_search { NATIVE_CRASH_COST } else { 0 }),
            overflow_cost: match submission.language() {
                Some(language) if language.is_compiled() && language.starts_slowly() => OVERFLOW_COST,
                _ => 0,
            },
            timeout: options.timeout(),
            jobs,
            known: Mutex::default(),
            asides: Mutex::default(),
            cares: AtomicI32::new(0),
            has_misfits: AtomicBool::new(false),
            limits: ResourceLimits::default(),
            is_untimed: false,
            least_late_size: Mutex::default(),
            usage: Mutex::default(),
            excess: Mutex::default(),
            fatal: OnceLock::new(),
        }
    }

    pub fn with_batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// A solver that `is_untimed` fails no input by being slow.
    pub fn with_limits(self, limits: ResourceLimits, is_untimed: bool) -> Self {
        if limits.megabytes.is_some() && self.runnable.unforked.is_none() {
            self.runnable.runner.measure_memory();
        }
        Self { limits, is_untimed, ..self }
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    pub fn excess(&self) -> Option<Excess> {
        *lock(&self.excess)
    }

    /// Whether some input did not fit the types of its parameters, and so was skipped.
    pub fn has_misfits(&self) -> bool {
        self.has_misfits.load(Relaxed)
    }

    /// Gives every further case a real process, whose time and memory can be measured.
    pub fn stop_forking(&self) {
        self.cares.fetch_add(self.runnable.unforked.is_some().into(), Relaxed);
    }

    /// Runs one batch. If it passes a limit, its last request fails.
    fn run(&self, runner: &Runner, requests: &[Request]) -> Result<Vec<Reply>, LoadError> {
        let mut replies = runner.run(requests)?;
        let usage = replies.iter().fold(Usage::default(), |most, reply| most.max(reply.usage));
        if let Some(excess) = self.limits.excess(usage) {
            let count = replies.len();
            // How many calls share a process is our own choice, so only one call can pass a limit.
            if count > 1 && runner.target.has_driver() {
                return self.run(runner, &requests[..count / 2]);
            }
            let last = replies.pop_if(|last| last.trouble.is_none());
            let cases = if count > 1 { format!(", in a run of {count} cases") } else { String::new() };
            *lock(&self.excess) = last.as_ref().map(|_| excess);
            replies
                .extend(last.map(|last| last.troubled((FailureKind::Timeout, format!("{excess}{cases}")))));
        }
        let mut most = lock(&self.usage);
        *most = most.max(usage);
        Ok(replies)
    }

    /// The error, if the solver could not be started or loaded. From then on it declines every input,
    /// and the report means nothing.
    pub fn fatal(&self) -> Result<(), LoadError> {
        self.fatal.get().cloned().map_or(Ok(()), Err)
    }

    pub fn may_fork(&self) -> bool {
        self.runnable.unforked.is_none() || self.cares.load(Relaxed) == 0
    }

    pub fn runner(&self) -> &Runner {
        self.runnable.runner(self.may_fork())
    }

    /// Replies to one or more of the first `requests`. If they `recur`, each is run once and then remembered.
    fn ask(&self, runner: &Runner, requests: &[Request], recur: bool) -> Result<Vec<Reply>, LoadError> {
        self.fatal()?;
        let replies = if recur { self.recall(runner, requests) } else { self.run(runner, requests) };
        let replies = replies.inspect_err(|error| drop(self.fatal.set(error.clone())))?;
        self.has_misfits.fetch_or(replies.iter().any(|reply| reply.is_misfit), Relaxed);
        let mut troubles = replies.iter().filter_map(|reply| reply.trouble.as_ref());
        let is_too_deep = |error: &str| self.runnable.launch.errors.show(Sign::TooDeep, error);
        if troubles.any(|it| is_too_deep(&it.detail) || is_too_deep(&it.stderr)) {
            self.crash_cost.fetch_max(self.overflow_cost, Relaxed);
        }
        let mut asides = lock(&self.asides);
        for (request, reply) in requests.iter().zip(&replies) {
            if asides.len() < MOST_ASIDES && !(reply.stderr.is_empty() && reply.printed.is_empty()) {
                asides.insert(request.payload.clone(), reply.asides());
            }
        }
        Ok(replies)
    }

    /// A reply to each of `requests`, of which only the new ones are run, unless it is taking care.
    fn recall(&self, runner: &Runner, requests: &[Request]) -> Result<Vec<Reply>, LoadError> {
        let mut seen: HashSet<&str> = HashSet::new();
        let mut new: Vec<Request> = Vec::new();
        let is_confirming = self.cares.load(Relaxed) > 0;
        for request in requests {
            let is_known = !is_confirming && lock(&self.known).contains_key(&request.payload);
            if seen.insert(&request.payload) && !is_known {
                new.push(request.clone());
            }
        }
        let mut rest = &new[..];
        while !rest.is_empty() {
            let replies = self.run(runner, rest)?;
            let answered = rest.split_off(..replies.len()).unwrap_or_default();
            lock(&self.known).extend(answered.iter().map(|request| request.payload.clone()).zip(replies));
        }
        let known = lock(&self.known);
        Ok(requests.iter().map(|request| known[&request.payload].clone()).collect())
    }

    /// What it said beside its answer to `request`. A batch has one stderr for all its cases, so a failure
    /// that `is_shown` is run again alone.
    fn asides_of(&self, request: &Request, is_shown: bool) -> String {
        let is_talkative = !lock(&self.asides).is_empty();
        if is_shown
            && is_talkative
            && let Ok(replies) = self.runner().run(std::slice::from_ref(request))
        {
            return replies.first().map(Reply::asides).unwrap_or_default();
        }
        lock(&self.asides).get(&request.payload).cloned().unwrap_or_default()
    }
}

/// A solver in another process.
pub struct External<P: Protocol> {
    pub channel: Channel,
    pub calling: Calling<P>,
}

impl<P: Protocol> External<P> {
    /// A fork must not pass what a real process would fail, so `probe` is asked of both.
    pub fn compare_forks(&self, probe: Option<&P::Input>) {
        let Some((probe, unforked)) =
            probe.map(std::slice::from_ref).zip(self.channel.runnable.unforked.as_ref())
        else {
            return;
        };
        let forked = self.solve(probe);
        self.take_care(true);
        if self.ask(unforked, probe)[0].answer() == forked[0].answer() {
            self.take_care(false);
        }
    }

    pub fn requests(&self, input: &P::Input) -> Vec<Request> {
        self.calling.requests(input, &self.channel.runnable.types)
    }

    /// The outcomes of one or more of the first `inputs`.
    fn ask(&self, runner: &Runner, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
        let convention = &self.calling.convention;
        // For each input, how many requests it takes, or `None` if it cannot be put.
        let mut counts: Vec<Option<usize>> = Vec::with_capacity(inputs.len());
        let (mut requests, mut room): (Vec<Request>, usize) =
            (Vec::new(), BYTES_IN_FLIGHT / self.channel.jobs);
        for input in inputs {
            let more = convention.can_express(input).then(|| self.requests(input));
            counts.push(more.as_ref().map(Vec::len));
            room = room.saturating_sub(more.iter().flatten().map(|request| request.payload.len()).sum());
            requests.extend(more.into_iter().flatten());
            if room == 0 {
                break;
            }
        }
        let Ok(replies) = self.channel.ask(runner, &requests, convention.domain().is_some()) else {
            return vec![Outcome::Declined; inputs.len()];
        };
        let replies: Vec<&Reply> = replies.iter().collect();
        let mut rest = &replies[..];
        let outcome = |(input, count): (&P::Input, Option<usize>)| match count {
            Some(count) => {
                Some(self.calling.outcome(input, rest.split_off(..count)?, self.channel.is_lenient))
            }
            None => Some(Outcome::Declined),
        };
        inputs.iter().zip(counts).map_while(outcome).collect()
    }
}

impl<P: Protocol> Solver<P> for External<P> {
    fn name(&self) -> &str {
        &self.channel.name
    }

    fn solve(&self, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
        let (channel, late) = (&self.channel, *lock(&self.channel.least_late_size));
        let are_in_reach =
            inputs.iter().take(self.batch_size()).take_while(|it| late.is_none_or(|late| P::size(it) < late));
        let mut outcomes = match are_in_reach.count() {
            0 => vec![Outcome::Declined],
            count => self.ask(channel.runner(), &inputs[..count]),
        };
        for (outcome, input) in
            outcomes.iter_mut().zip(inputs).filter(|it| channel.is_untimed && it.0.is_late())
        {
            let mut least = lock(&channel.least_late_size);
            (*least, *outcome) = (Some(least.unwrap_or(u128::MAX).min(P::size(input))), Outcome::Declined);
        }
        outcomes
    }

    fn batch_size(&self) -> usize {
        if self.channel.may_fork() { self.channel.batch_size } else { 1 }
    }

    fn starts_afresh(&self) -> bool {
        self.calling.convention.domain().is_none()
    }

    fn cost(&self, input: &P::Input) -> u64 {
        let (channel, convention) = (&self.channel, &self.calling.convention);
        let is_started_for_each = channel.batch_size == 1 || channel.runnable.unforked.is_some();
        let start =
            if is_started_for_each && self.starts_afresh() { channel.runnable.start_cost } else { CALL_COST };
        let search = channel.search_speed.map_or(0, |speed| convention.squares_searched(input) / speed);
        start + search + convention.shape(input).numbers() as u64 / NUMBERS_FOR_ONE_COST
    }

    fn cost_of_trouble(&self) -> u64 {
        // A stream that goes wrong takes several processes to pin on one case, and each ends in a long trace.
        let is_a_stream = self.channel.batch_size > 1 && !self.channel.runner().target.has_driver();
        let pinning = if is_a_stream { 100_000 + 20 * self.channel.runnable.start_cost } else { 0 };
        pinning.max(self.channel.crash_cost.load(Relaxed))
    }

    fn hurry(&self) {
        self.channel.runner().begin_testing(self.channel.timeout / 5);
    }

    fn restate(&self, input: &P::Input, expected: P::Answer) -> P::Answer {
        self.calling.convention.restate(input, expected)
    }

    fn declines_because(&self) -> String {
        let mut reasons = vec![self.calling.convention.limits()];
        if self.channel.has_misfits() {
            reasons.push("some do not fit the types of its parameters".into());
        }
        if lock(&self.channel.least_late_size).is_some() {
            reasons.push(
                "it ran out of time on one, and this exercise sets no limit. --timeout gives it more".into(),
            );
        }
        reasons.retain(|reason| !reason.is_empty());
        reasons.join(", and ")
    }

    fn runs_apart(&self) -> bool {
        true
    }

    fn take_care(&self, begins: bool) {
        self.channel.cares.fetch_add(if begins { 1 } else { -1 }, Relaxed);
    }

    fn stderr_on(&self, input: &P::Input, is_shown: bool) -> String {
        self.requests(input)
            .last()
            .map(|request| self.channel.asides_of(request, is_shown))
            .unwrap_or_default()
    }
}
