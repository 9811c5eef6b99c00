//! A built solver and its convention, as a [`Solver`].

use super::Options;
use super::exchange::{Reply, Request};
use super::manner::{DELIVERIES, Delivery, Manner, READINGS, Reading};
use super::runner::Runner;
use super::subject::Way;
use crate::model::{FailureKind, Outcome, Solver, Trouble};
use crate::protocol::{Convention, Protocol};
use crate::text::{Error, quoted};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The most input that all jobs send at once. The rest of a batch waits, which bounds the memory.
const BYTES_IN_FLIGHT: usize = 4 << 20;

/// Enough for the built-in cases, and a bound on the memory for a fuzz run.
const MOST_ASIDES: usize = 4096;

/// All that says how to call a solver.
#[derive(Clone)]
pub struct Calling<P: Protocol, C = <P as Protocol>::Convention> {
    pub convention: C,
    pub manner: Manner,
    problem: PhantomData<P>,
}

impl<P: Protocol, C: Convention<P>> Calling<P, C> {
    pub fn new(convention: C, manner: Manner) -> Self {
        Self { convention, manner, problem: PhantomData }
    }

    pub fn requests(&self, input: &P::Input, types: &[String]) -> Vec<Request> {
        let (shape, terms) = (self.convention.shape(input), self.convention.terms(input));
        self.convention
            .questions(input)
            .into_iter()
            .map(|question| self.manner.request(question, shape, terms.clone(), types))
            .collect()
    }

    /// What the replies to an input's requests come to. If `is_lenient`, an answer counts even before a crash.
    pub fn outcome(&self, input: &P::Input, replies: &[&Reply], is_lenient: bool) -> Outcome<P::Answer> {
        let reading = self.manner.reading;
        let mut texts: Vec<Cow<'_, str>> = Vec::with_capacity(replies.len());
        for reply in replies {
            let text = reading.text(reply);
            let has_answered = text.as_ref().is_ok_and(|text| !text.is_empty());
            let is_excused = has_answered
                && (is_lenient || reading == Reading::ExitCode)
                && reply.has_trouble(FailureKind::Crash);
            match (&reply.trouble, text) {
                _ if reply.is_misfit && P::TYPES_MAY_NARROW => return Outcome::Declined,
                (Some(trouble), _) if !is_excused => return Outcome::Failed(trouble.clone()),
                (_, Ok(text)) => texts.push(text),
                (_, Err(wanted)) => return unreadable(reply, reply.output.trim(), wanted),
            }
        }
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        match self.convention.answer(input, &texts) {
            Ok(answer) => Outcome::Answer(answer),
            Err((at, wanted)) => unreadable(replies[at], texts[at], &wanted),
        }
    }

    /// The options that select it again.
    pub fn options(&self) -> String {
        let Manner { delivery, reading, .. } = self.manner;
        let reading = (reading != Reading::Plain).then(|| READINGS[reading as usize].0);
        let answer: Vec<&str> = self.convention.answer_kind().into_iter().chain(reading).collect();
        let is_usual = matches!(delivery, Delivery::Arguments | Delivery::Stdin);
        let options = [
            Some(self.convention.options()).filter(|options| !options.is_empty()),
            (!is_usual).then(|| format!("--pass {}", DELIVERIES[delivery as usize].0)),
            (!answer.is_empty()).then(|| format!("--answer {}", answer.join(","))),
        ];
        options.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }
}

fn unreadable<A>(reply: &Reply, text: &str, wanted: &str) -> Outcome<A> {
    let detail =
        if text.is_empty() { "no output".into() } else { format!("{} is not {wanted}", quoted(text)) };
    let bad_output = Trouble { kind: FailureKind::BadOutput, detail, stderr: reply.asides() };
    Outcome::Failed(reply.trouble.clone().unwrap_or(Box::new(bad_output)))
}

/// A solver in another process.
pub struct External<'a, P: Protocol, C = <P as Protocol>::Convention> {
    name: &'a str,
    pub way: &'a Way,
    pub calling: Calling<P, C>,
    is_lenient: bool,
    timeout: Duration,
    /// The replies so far, where the questions are few and many inputs share them.
    known: Mutex<HashMap<String, Reply>>,
    /// What was said beside some of the answers, by the request's payload.
    asides: Mutex<HashMap<String, String>>,
    distrusts_forks: AtomicBool,
    has_misfits: AtomicBool,
    fatal: OnceLock<Error>,
}

impl<'a, P: Protocol, C: Convention<P>> External<'a, P, C> {
    pub fn new(name: &'a str, way: &'a Way, calling: Calling<P, C>, options: &Options) -> Self {
        way.runner.begin_testing(options.timeout());
        if let Some(unforked) = &way.unforked {
            unforked.begin_testing(options.timeout());
            unforked.expect_start_up();
        }
        let (known, asides, distrusts_forks, has_misfits, fatal) = Default::default();
        Self {
            name,
            way,
            calling,
            is_lenient: options.ignores_exit_code,
            timeout: options.timeout(),
            known,
            asides,
            distrusts_forks,
            has_misfits,
            fatal,
        }
    }

    /// A fork must not pass what a real process would fail, so `probe` is asked of both.
    pub fn compare_forks(&self, probe: Option<&P::Input>) {
        if let Some(probe) = probe.filter(|_| self.way.unforked.is_some()) {
            self.confirm(probe, &mut self.solve(std::slice::from_ref(probe)).swap_remove(0));
        }
    }

    /// The error, if the solver could not be started or loaded. From then on it declines every input,
    /// and the report means nothing.
    pub fn fatal(&self) -> Result<(), Error> {
        self.fatal.get().cloned().map_or(Ok(()), Err)
    }

    /// False once a fork and a real process have disagreed.
    pub fn may_fork(&self) -> bool {
        !self.distrusts_forks.load(Relaxed)
    }

    fn runner(&self) -> &Runner {
        self.way.runner(self.may_fork())
    }

    /// The outcomes of one or more of the first `inputs`.
    fn ask(&self, runner: &Runner, inputs: &[P::Input]) -> Result<Vec<Outcome<P::Answer>>, Error> {
        self.fatal()?;
        // For each input, how many requests it takes, or `None` if it cannot be put.
        let mut counts: Vec<Option<usize>> = Vec::with_capacity(inputs.len());
        let (mut requests, mut room): (Vec<Request>, usize) = (Vec::new(), BYTES_IN_FLIGHT / runner.jobs);
        for input in inputs {
            let more = self
                .calling
                .convention
                .can_express(input)
                .then(|| self.calling.requests(input, &self.way.types));
            counts.push(more.as_ref().map(Vec::len));
            room = room.saturating_sub(more.iter().flatten().map(|request| request.payload.len()).sum());
            requests.extend(more.into_iter().flatten());
            if room == 0 {
                break;
            }
        }
        let replies = match self.calling.convention.domain() {
            Some(_) => self.recall(runner, &requests)?,
            None => runner.run(&requests)?,
        };
        self.keep_asides(&requests, &replies);
        let replies: Vec<&Reply> = replies.iter().collect();
        self.has_misfits.fetch_or(replies.iter().any(|reply| reply.is_misfit), Relaxed);
        let mut rest = &replies[..];
        let outcome = |(input, count): (&P::Input, Option<usize>)| match count {
            Some(count) => Some(self.calling.outcome(input, rest.split_off(..count)?, self.is_lenient)),
            None => Some(Outcome::Declined),
        };
        Ok(inputs.iter().zip(counts).map_while(outcome).collect())
    }

    fn keep_asides(&self, requests: &[Request], replies: &[Reply]) {
        let talkative = requests
            .iter()
            .zip(replies)
            .filter(|(_, reply)| !reply.stderr.is_empty() || !reply.printed.is_empty());
        let mut asides = self.asides.lock().unwrap_or_else(PoisonError::into_inner);
        for (request, reply) in talkative.take(MOST_ASIDES.saturating_sub(asides.len())) {
            asides.insert(request.payload.clone(), reply.asides());
        }
    }

    /// A reply to each of `requests`, of which only the new ones are run.
    fn recall(&self, runner: &Runner, requests: &[Request]) -> Result<Vec<Reply>, Error> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut new: Vec<Request> =
            requests.iter().filter(|request| !known().contains_key(&request.payload)).cloned().collect();
        let mut seen = HashSet::new();
        new.retain(|request| seen.insert(request.payload.clone()));
        let mut rest = &new[..];
        while !rest.is_empty() {
            let replies = runner.run(rest)?;
            let answered = rest.split_off(..replies.len()).unwrap_or_default();
            known().extend(answered.iter().map(|request| request.payload.clone()).zip(replies));
        }
        let known = known();
        Ok(requests.iter().map(|request| known[&request.payload].clone()).collect())
    }

    fn or_declined(
        &self,
        asked: Result<Vec<Outcome<P::Answer>>, Error>,
        inputs: usize,
    ) -> Vec<Outcome<P::Answer>> {
        asked.map_err(|error| self.fatal.set(error)).unwrap_or_else(|_| vec![Outcome::Declined; inputs])
    }
}

impl<P: Protocol, C: Convention<P>> Solver<P> for External<'_, P, C> {
    fn name(&self) -> &str {
        self.name
    }

    fn solve(&self, inputs: &[P::Input]) -> Vec<Outcome<P::Answer>> {
        self.or_declined(self.ask(self.runner(), inputs), inputs.len())
    }

    fn batch_size(&self) -> usize {
        self.runner().batch_size()
    }

    fn starts_afresh(&self) -> bool {
        self.calling.convention.domain().is_none()
    }

    fn hurry(&self) {
        self.runner().set_timeout(self.timeout / 5);
    }

    fn restate(&self, input: &P::Input, expected: P::Answer) -> P::Answer {
        self.calling.convention.restate(input, expected)
    }

    fn declines_because(&self) -> String {
        let misfits =
            self.has_misfits.load(Relaxed).then(|| "some do not fit the types of its parameters".to_owned());
        let reasons = [self.calling.convention.limits()].into_iter().chain(misfits);
        reasons.filter(|reason| !reason.is_empty()).collect::<Vec<String>>().join(", and ")
    }

    fn confirm(&self, input: &P::Input, outcome: &mut Outcome<P::Answer>) {
        let Some(unforked) = self.way.unforked.as_ref().filter(|_| self.may_fork()) else {
            return;
        };
        if self.calling.convention.domain().is_some() {
            let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
            self.calling
                .requests(input, &self.way.types)
                .iter()
                .for_each(|request| drop(known.remove(&request.payload)));
        }
        let asked = self.ask(unforked, std::slice::from_ref(input));
        let real = self.or_declined(asked, 1).swap_remove(0);
        self.distrusts_forks.fetch_or(real.answer() != outcome.answer(), Relaxed);
        *outcome = real;
    }

    fn stderr_on(&self, input: &P::Input, is_shown: bool) -> String {
        let Some(request) = self.calling.requests(input, &self.way.types).pop() else { return String::new() };
        let asides = || self.asides.lock().unwrap_or_else(PoisonError::into_inner);
        let is_talkative = !asides().is_empty();
        // A batch has one stderr for all its cases, so the failure that is shown is run again alone.
        let alone = || self.runner().run(std::slice::from_ref(&request)).ok()?.first().map(Reply::asides);
        (is_shown && is_talkative)
            .then(alone)
            .flatten()
            .or_else(|| asides().get(&request.payload).cloned())
            .unwrap_or_default()
    }
}
