//! Runs batches of requests, and finds the one at fault when a process goes wrong.

use super::exchange::{Attempt, Reply, Request, Target};
use super::process::Limits;
use crate::model::FailureKind;
use crate::text::Error;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The most that a program's start-up is taken to be, as for a JVM or a large library.
pub const LONGEST_START_UP: Duration = Duration::from_secs(10);

/// A run this quick has no start-up worth allowing for.
const PROMPT: Duration = Duration::from_millis(20);

/// The limits, and what the runs so far say of the solver's speed.
#[derive(Default)]
struct Pace {
    timeout: Duration,
    grace: Duration,
    /// The time for each request in the last whole batch.
    each: Option<Duration>,
    quickest_run: Option<Duration>,
    /// What to allow for start-up until a run has ended.
    first_start_up: Duration,
    /// Further silence allowed for each request, to a solver that is slow and does not flush.
    patience: Duration,
    /// The size of a batch, where it does not follow the pace.
    fixed_batch: Option<usize>,
}

pub struct Runner {
    pub target: Box<dyn Target>,
    pub jobs: usize,
    pace: Mutex<Pace>,
}

/// The limits for a batch of `requests`, with `silence` for each.
pub fn limits(requests: &[Request], silence: Duration) -> Limits {
    let numbers: usize = requests.iter().map(|request| request.shape.numbers()).sum();
    Limits {
        silence,
        start_up: Duration::ZERO,
        grace: Duration::from_millis(100),
        lines: if requests.len() > 1 { numbers } else { 0 },
        bytes: (1 << 18) + 200 * requests.len() + 24 * numbers,
    }
}

impl Runner {
    pub fn new(target: impl Target + 'static, jobs: usize) -> Self {
        Self { target: Box::new(target), jobs: jobs.max(1), pace: Mutex::default() }
    }

    /// Sets the time for a probe. Left-over processes get little, since detection does not judge them.
    pub fn begin_probing(&self, timeout: Duration) {
        let mut pace = self.pace();
        (pace.timeout, pace.grace, pace.first_start_up) =
            (timeout, Duration::from_millis(100), LONGEST_START_UP);
    }

    /// Sets the time for a case. Probes in wrong conventions fail fast, so their pace is forgotten.
    pub fn begin_testing(&self, timeout: Duration) {
        let mut pace = self.pace();
        (pace.timeout, pace.grace, pace.each) = (timeout, Duration::from_secs(1), None);
    }

    pub fn set_timeout(&self, timeout: Duration) {
        self.pace().timeout = timeout;
    }

    /// For a caller that keeps to a budget of its own, or a solver that takes only so many cases.
    pub fn fix_batch_size(&self, size: usize) {
        self.pace().fixed_batch = Some(size);
    }

    /// The most requests that one process may get.
    pub fn most_requests(&self) -> usize {
        if self.target.takes_batches() { self.pace().fixed_batch.unwrap_or(usize::MAX) } else { 1 }
    }

    /// Allows for the start-up of a program that has not run yet.
    pub fn expect_start_up(&self) {
        self.pace().first_start_up = LONGEST_START_UP;
    }

    /// Whether each request costs a process that is slow to start.
    pub fn is_costly(&self) -> bool {
        !self.target.has_driver() && self.pace().quickest_run.is_none_or(|quickest| quickest > PROMPT / 4)
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Enough requests for one to three seconds: long beside start-up, and short beside a user's patience.
    pub fn batch_size(&self) -> usize {
        const FEWEST: usize = 16;
        const MOST_IN_FLIGHT: usize = 1 << 16;
        let pace = self.pace();
        match (pace.each, pace.quickest_run) {
            _ if !self.target.takes_batches() => 1,
            _ if pace.fixed_batch.is_some() => pace.fixed_batch.unwrap_or(FEWEST),
            (Some(each), Some(quickest)) => {
                let span = (quickest * 30).clamp(Duration::from_secs(1), Duration::from_secs(3));
                (span.div_duration_f64(each) as usize).min(MOST_IN_FLIGHT / self.jobs).max(FEWEST)
            }
            _ => FEWEST,
        }
    }

    /// Replies to one or more of the first requests, if there are any.
    pub fn run(&self, requests: &[Request]) -> Result<Vec<Reply>, Error> {
        match requests {
            [] => Ok(Vec::new()),
            _ if self.target.takes_batches() => self.run_batch(requests, true),
            _ => self.run_batch(&requests[..1], true),
        }
    }

    fn attempt(&self, requests: &[Request]) -> Result<Attempt, Error> {
        let limits = {
            let pace = self.pace();
            // No run is quicker than its start-up. Twice that allows for a busy machine.
            let start_up = match pace.quickest_run {
                Some(quickest) if quickest > PROMPT => (2 * quickest).min(LONGEST_START_UP),
                Some(_) => Duration::ZERO,
                None => pace.first_start_up,
            };
            let extra_time =
                requests.iter().map(|request| request.terms.extra_time).max().unwrap_or_default();
            let silence = pace.timeout + extra_time + pace.patience * (requests.len() as u32 - 1);
            Limits { start_up, grace: pace.grace, ..limits(requests, silence) }
        };
        let start = Instant::now();
        let attempt = self.target.attempt(requests, limits)?;
        let (mut pace, elapsed) = (self.pace(), start.elapsed());
        match &attempt {
            Attempt::Replies(replies, _)
                if replies.iter().any(|reply| reply.has_trouble(FailureKind::Timeout)) =>
            {
                pace.first_start_up = Duration::ZERO;
            }
            Attempt::Replies(replies, times) if replies.len() == requests.len() => {
                pace.quickest_run = Some(pace.quickest_run.map_or(elapsed, |quickest| quickest.min(elapsed)));
                // In a smaller batch, the noise of start-up hides the pace.
                if requests.len() >= 8 {
                    pace.each = Some(elapsed.saturating_sub(times.start_up) / requests.len() as u32);
                }
            }
            _ => {}
        }
        Ok(attempt)
    }

    /// Splits a troubled batch until one request shows the trouble alone.
    fn run_batch(&self, requests: &[Request], use_hint: bool) -> Result<Vec<Reply>, Error> {
        let (mut answered, mut trouble) = match self.attempt(requests)? {
            Attempt::Replies(replies, _) => return Ok(replies),
            Attempt::Troubled { answered, trouble } => (answered, trouble),
        };
        let suspect = if use_hint && answered < requests.len() { answered } else { 0 };
        let (start, mut replies) = (Instant::now(), Vec::new());
        for part in parts(requests.len(), suspect) {
            replies.extend(self.run_batch(&requests[part.clone()], part.start > 0)?);
            let mut pairs = replies[part.start..].iter().zip(&requests[part]);
            if pairs.any(|(reply, request)| could_upset_a_batch(reply, request)) {
                return Ok(replies);
            }
        }
        if trouble.kind == FailureKind::Timeout {
            // Every part is in time. Either the solver is slow and silent, or it hangs only in a batch.
            self.pace().patience = start.elapsed() * 2 / requests.len() as u32;
            match self.attempt(requests)? {
                Attempt::Replies(replies, _) => return Ok(replies),
                Attempt::Troubled { answered: now, trouble: again } => (answered, trouble) = (now, again),
            }
            self.pace().patience = Duration::ZERO;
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

/// The requests before the suspect, the suspect, and the rest in many small parts: a part that passes
/// costs little, and one that hangs costs a whole timeout.
fn parts(total: usize, suspect: usize) -> impl Iterator<Item = Range<usize>> {
    let size = total.isqrt();
    let rest = (suspect + 1..total).step_by(size).map(move |start| start..total.min(start + size));
    [0..suspect, suspect..suspect + 1].into_iter().chain(rest).filter(|part| !part.is_empty())
}
