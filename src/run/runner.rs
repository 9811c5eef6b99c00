//! Runs batches of requests, and finds the one at fault when a process goes wrong.

use super::exchange::{Attempt, Reply, Request, Target};
use super::launch::LoadError;
use super::process::{LONGEST_START_UP, RunLimits};
use crate::model::FailureKind;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A run this quick has no start-up worth allowing for.
const PROMPT: Duration = Duration::from_millis(20);

/// A program's batch gets no longer than this at first. A hang is then pinned on its case, which gets the whole
/// timeout, without a wait of that length for the batch too.
const FIRST_TIME_FOR_A_BATCH: Duration = Duration::from_millis(1500);

/// All that decides the limits of a run.
#[derive(Default)]
struct RunSettings {
    /// The time for one request.
    each: Duration,
    is_probing: bool,
    is_measured: bool,
    /// Twice this is allowed for start-up, since no run is quicker than its start-up.
    quickest_run: Option<Duration>,
    /// What to allow for start-up until a run has ended.
    first_start_up: Duration,
    /// Further silence allowed for each request, to a solver that is slow and does not flush. It is `None` until a
    /// batch has been late although each of its parts was in time.
    patience: Option<Duration>,
}

pub struct Runner {
    pub target: Box<dyn Target>,
    settings: Mutex<RunSettings>,
}

/// The limits for a batch of `requests`, with `silence` for each.
pub fn limits(requests: &[Request], silence: Duration) -> RunLimits {
    let numbers: usize = requests.iter().map(|request| request.shape.numbers()).sum();
    RunLimits {
        silence,
        start_up: Duration::ZERO,
        grace: Duration::from_millis(100),
        lines: if requests.len() > 1 { numbers } else { 0 },
        bytes: (1 << 18) + 200 * requests.len() + 24 * numbers,
        is_for_a_probe: false,
        is_measured: false,
    }
}

impl Runner {
    pub fn new(target: impl Target + 'static) -> Self {
        Self { target: Box::new(target), settings: Mutex::default() }
    }

    /// Sets the time for a probe. Left-over processes get little, since a probe does not judge them.
    pub fn begin_probing(&self, timeout: Duration) {
        let mut settings = self.settings();
        (settings.each, settings.is_probing) = (timeout, true);
    }

    /// Sets the time for a case.
    pub fn begin_testing(&self, timeout: Duration) {
        let mut settings = self.settings();
        (settings.each, settings.is_probing) = (timeout, false);
    }

    /// Allows for the start-up of a program that has not run yet, and whose cases get this `timeout`.
    pub fn expect_start_up(&self, timeout: Duration) {
        self.settings().first_start_up =
            timeout.saturating_mul(2).clamp(Duration::from_secs(1), LONGEST_START_UP);
    }

    /// Has each further run tell its exact peak of memory.
    pub fn measure_memory(&self) {
        self.settings().is_measured = true;
    }

    fn settings(&self) -> MutexGuard<'_, RunSettings> {
        self.settings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replies to one or more of the first requests, if there are any.
    pub fn run(&self, requests: &[Request]) -> Result<Vec<Reply>, LoadError> {
        match requests {
            [] => Ok(Vec::new()),
            _ if self.target.takes_batches() => self.run_batch(requests, true),
            _ => self.run_batch(&requests[..1], true),
        }
    }

    /// The same in one process. If that goes wrong, every request fails, and none is run again to find the cause.
    pub fn run_once(&self, requests: &[Request]) -> Result<Vec<Reply>, LoadError> {
        let requests = if self.target.takes_batches() { requests } else { &requests[..1] };
        Ok(match self.attempt(requests, self.limits_for(requests))? {
            Attempt::Replies(replies, _) => replies,
            Attempt::Troubled { trouble, .. } => {
                let stderr = trouble.stderr.as_str().into();
                vec![Reply { stderr, trouble: Some(trouble), ..Reply::default() }; requests.len()]
            }
        })
    }

    fn limits_for(&self, requests: &[Request]) -> RunLimits {
        let settings = self.settings();
        let start_up = match settings.quickest_run {
            Some(quickest) if quickest > PROMPT => (2 * quickest).min(LONGEST_START_UP),
            Some(_) => Duration::ZERO,
            None => settings.first_start_up,
        };
        let extra_time =
            requests.iter().map(|request| request.call_settings.extra_time).max().unwrap_or_default();
        let silence =
            settings.each + extra_time + settings.patience.unwrap_or_default() * (requests.len() as u32 - 1);
        let grace = Duration::from_millis(if settings.is_probing { 100 } else { 1000 });
        let (is_for_a_probe, is_measured) = (settings.is_probing, settings.is_measured);
        RunLimits { start_up, grace, is_for_a_probe, is_measured, ..limits(requests, silence) }
    }

    fn attempt(&self, requests: &[Request], limits: RunLimits) -> Result<Attempt, LoadError> {
        let start = Instant::now();
        let attempt = self.target.attempt(requests, limits)?;
        if let Attempt::Replies(replies, _) = &attempt {
            let (mut settings, elapsed) = (self.settings(), start.elapsed());
            if replies.iter().any(Reply::is_late) {
                settings.first_start_up = Duration::ZERO;
            } else if replies.len() == requests.len() {
                settings.quickest_run = Some(settings.quickest_run.unwrap_or(elapsed).min(elapsed));
            }
        }
        Ok(attempt)
    }

    /// Splits a troubled batch until one request shows the trouble alone.
    fn run_batch(&self, requests: &[Request], use_hint: bool) -> Result<Vec<Reply>, LoadError> {
        let mut limits = self.limits_for(requests);
        if requests.len() > 1 && !self.target.has_driver() && self.settings().patience.is_none() {
            limits.silence = limits.silence.min(FIRST_TIME_FOR_A_BATCH);
        }
        let (mut answered, mut trouble) = match self.attempt(requests, limits)? {
            Attempt::Replies(replies, _) => return Ok(replies),
            Attempt::Troubled { answered, trouble } => (answered, trouble),
        };
        let suspect = if use_hint && answered < requests.len() { answered } else { 0 };
        let (start, mut replies) = (Instant::now(), Vec::new());
        for part in parts(requests.len(), suspect, trouble.kind) {
            replies.extend(self.run_batch(&requests[part.clone()], part.start > 0)?);
            let mut pairs = replies[part.start..].iter().zip(&requests[part]);
            if pairs.any(|(reply, request)| could_upset_a_batch(reply, request)) {
                return Ok(replies);
            }
        }
        if trouble.kind == FailureKind::Timeout {
            // Every part is in time. Either the solver is slow and silent, or it hangs only in a batch.
            self.settings().patience = Some(start.elapsed() * 2 / requests.len() as u32);
            match self.attempt(requests, self.limits_for(requests))? {
                Attempt::Replies(replies, _) => return Ok(replies),
                Attempt::Troubled { answered: now, trouble: again } => (answered, trouble) = (now, again),
            }
            self.settings().patience = Some(Duration::ZERO);
        }
        trouble.detail += &format!(", in a batch of {} cases that each pass alone", requests.len());
        replies[answered.min(requests.len() - 1)].trouble = Some(trouble);
        Ok(replies)
    }
}

fn could_upset_a_batch(reply: &Reply, request: &Request) -> bool {
    let mut rest = reply.output.as_str();
    reply.trouble.is_some() || request.shape.cut(&mut rest).is_none() || !rest.trim().is_empty()
}

/// The requests before the suspect, the suspect, and the rest in many small parts. A part that hangs costs a
/// whole timeout, so after a timeout the parts of a short batch are single requests.
fn parts(total: usize, suspect: usize, trouble: FailureKind) -> impl Iterator<Item = Range<usize>> {
    const SHORT_BATCH: usize = 128;
    let size = if trouble == FailureKind::Timeout && total <= SHORT_BATCH { 1 } else { total.isqrt() };
    let rest = (suspect + 1..total).step_by(size).map(move |start| start..total.min(start + size));
    [0..suspect, suspect..suspect + 1].into_iter().chain(rest).filter(|part| !part.is_empty())
}
