//! Puts probes to a solver. Each is asked once, the budget counts them, and a timeout leaves one unknown.

use super::reading::{Family, Reading};
use crate::model::FailureKind;
use crate::run::exchange::{Delivery, Reply, Request};
use crate::run::function::CAREFUL_BATCH;
use crate::run::launch::LoadError;
use crate::run::parallel;
use crate::submission::Options;
use crate::submission::{Mode, Runnable, Setup};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

/// What the probes of one entry may [cost](crate::model::Solver::cost). A function's call costs this, and a
/// program's run costs its start.
const BUDGET: u64 = 4_000_000;
const CALL_COST: u64 = 200;

/// The first time for a probe is short, because a wrong convention often makes a solver hang. A whole process
/// gets more, since its start counts too.
const QUICK_CALL: Duration = Duration::from_millis(300);
const QUICK_PROCESS: Duration = Duration::from_secs(1);

/// Screening ends after so many quick timeouts, or after the second number if nothing has ever come in time.
const MOST_TIMEOUTS: usize = 12;
const MOST_TIMEOUTS_ALONE: usize = 3;

/// How many new probes are screened with the whole timeout. The first that runs out of it is the last.
const PATIENT_PROBES: usize = 48;

/// A slow solver may time out on this many probes and still be exact, as on the fullest boards.
pub const MOST_LATE: usize = 3;

/// So many different inputs with one same reply show that a delivery is not read, unless that reply may come
/// from misreading them. Then it takes the second number.
const UNHEEDED: usize = 24;
const UNHEEDED_IF_MISREAD: usize = 160;

type Key = (Setup, Delivery, String);

fn key(runnable: &Runnable, request: &Request) -> Key {
    (runnable.setup.clone(), request.delivery, request.payload.clone())
}

/// The replies to one delivery, as far as it takes to tell whether they depend on the input.
#[derive(Default)]
struct RepliesSoFar {
    count: usize,
    first: Option<Reply>,
    varies: bool,
}

pub struct Prober<'a> {
    options: &'a Options,
    replies: HashMap<Key, Reply>,
    heard: HashMap<Delivery, RepliesSoFar>,
    /// The families that timed out, with the task and the probe on which they did.
    hangs: HashSet<(Family, String, usize)>,
    timeouts: usize,
    budget_left: u64,
    /// How many more probes get the whole timeout, once the quick ones have shown nothing.
    patient_probes_left: Option<usize>,
    /// How many more probes may run out of the whole timeout. After those, each gets the short time again.
    long_waits_left: usize,
    /// The quick timeouts that were set aside, to be asked again with the whole timeout.
    set_aside: Vec<(Key, Reply)>,
    /// Whether each call has a process to itself.
    is_isolating: bool,
}

impl<'a> Prober<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            replies: HashMap::new(),
            heard: HashMap::new(),
            hangs: HashSet::new(),
            timeouts: 0,
            budget_left: BUDGET,
            patient_probes_left: None,
            long_waits_left: 0,
            set_aside: Vec::new(),
            is_isolating: false,
        }
    }

    /// A prober that starts a new process for each call, so that none leaves state for the next.
    pub fn isolating(options: &'a Options) -> Self {
        Self { is_isolating: true, ..Self::new(options) }
    }

    /// Forgets the probes that timed out, and gives the next ones the whole timeout. False if none timed out.
    pub fn become_patient(&mut self) -> bool {
        if !self.replies.values().any(Reply::is_late) || self.patient_probes_left.is_some() {
            return false;
        }
        self.set_aside = self.replies.extract_if(|_, reply| reply.is_late()).collect();
        self.long_waits_left = MOST_LATE + 1;
        self.hangs.clear();
        (self.timeouts, self.patient_probes_left) = (0, Some(PATIENT_PROBES));
        true
    }

    /// Whether each probe is so costly that few should be asked at a time.
    pub fn is_sparing(&self) -> bool {
        self.is_isolating || self.patient_probes_left.is_some()
    }

    pub fn limit_budget(&mut self, budget: u64) {
        self.budget_left = self.budget_left.min(budget);
    }

    /// Whether no more readings should be screened.
    pub fn is_spent(&self) -> bool {
        let most_timeouts = match self.patient_probes_left {
            Some(_) => 1,
            None if self.heard.is_empty() => MOST_TIMEOUTS_ALONE,
            None => MOST_TIMEOUTS,
        };
        self.budget_left == 0 || self.patient_probes_left == Some(0) || self.timeouts >= most_timeouts
    }

    /// Whether screening `reading` with `probe` could show anything.
    pub fn is_worth_screening(&self, reading: &Reading, probe: usize) -> bool {
        let hang = (reading.family(), reading.convention.task().key.to_owned(), probe);
        !self.hangs.contains(&hang) && !self.ignores(reading.call.delivery)
    }

    /// Whether the solver says the same whatever it is given in this way.
    fn ignores(&self, delivery: Delivery) -> bool {
        let Some(RepliesSoFar { count, first: Some(reply), varies: false }) = self.heard.get(&delivery)
        else {
            return false;
        };
        // A solver that finds no knights in many wrong formats says the same to them all, as does one that fails.
        let may_be_misread = reply.trouble.is_some() || ["", "0", "64"].contains(&reply.output.trim());
        let reads_another = !delivery.is_for_function() && self.heard.values().any(|heard| heard.varies);
        *count >= if may_be_misread && !reads_another { UNHEEDED_IF_MISREAD } else { UNHEEDED }
    }

    /// The one reply that a program has given, if its input has made no difference.
    pub fn hears_the_same(&self) -> Option<&Reply> {
        let mut replies = self.replies.values();
        replies.next().filter(|first| replies.all(|it| it.says_the_same(first)))
    }

    /// The replies to a probe of `reading`, if it has been asked. One of them may have timed out.
    pub fn replies(&self, reading: &Reading, probe: usize) -> Option<Vec<&Reply>> {
        let requests = reading.requests(probe);
        requests.iter().map(|request| self.replies.get(&key(&reading.runnable, request))).collect()
    }

    /// Asks each reading the probe that goes with it. A family that times out more than `tolerance` times
    /// is asked no more of them.
    pub fn ask(&mut self, probes: &[(&Reading, usize)], tolerance: usize) -> Result<(), LoadError> {
        for alike in probes.chunk_by(|(one, _), (other, _)| Arc::ptr_eq(&one.runnable, &other.runnable)) {
            self.ask_one_runnable(&alike[0].0.runnable, alike, tolerance)?;
        }
        Ok(())
    }

    fn ask_one_runnable(
        &mut self,
        runnable: &Runnable,
        probes: &[(&Reading, usize)],
        tolerance: usize,
    ) -> Result<(), LoadError> {
        let mut seen: HashSet<Key> = HashSet::new();
        let mut pending: Vec<(&Reading, usize, Request)> = Vec::new();
        for &(reading, probe) in probes {
            for request in reading.requests(probe) {
                let key = key(runnable, &request);
                if !self.replies.contains_key(&key) && seen.insert(key) {
                    pending.push((reading, probe, request));
                }
            }
        }
        let is_screening = tolerance == 0;
        let mut timeouts: HashMap<(Family, &str), usize> = HashMap::new();
        while !(pending.is_empty() || is_screening && self.is_spent()) {
            let requests: Vec<&Request> = pending.iter().map(|(.., request)| request).collect();
            let mut replies = self.run(runnable, &requests)?.into_iter();
            let mut unanswered = Vec::new();
            for (reading, probe, request) in pending {
                let Some(reply) = replies.next().flatten() else {
                    unanswered.push((reading, probe, request));
                    continue;
                };
                // Output without end is as costly as a hang.
                if reply.is_late() || reply.has_trouble(FailureKind::BadOutput) {
                    *timeouts.entry((reading.family(), &reading.convention.task().key)).or_default() += 1;
                    let is_new =
                        self.hangs.insert((reading.family(), reading.convention.task().key.clone(), probe));
                    self.timeouts += usize::from(is_new && is_screening);
                    self.count_a_wait(is_screening);
                }
                self.record(
                    runnable,
                    &request,
                    reply,
                    is_screening && reading.convention.task().judge.is_none(),
                );
            }
            let is_dropped = |reading: &Reading| {
                timeouts
                    .get(&(reading.family(), &*reading.convention.task().key))
                    .is_some_and(|&count| count > tolerance)
            };
            unanswered.retain(|(reading, ..)| !is_dropped(reading));
            pending = unanswered;
        }
        Ok(())
    }

    /// A reading that is being followed up may be slow on a few probes. One that is only screened gets one wait.
    fn count_a_wait(&mut self, is_screening: bool) {
        self.long_waits_left = if is_screening { 0 } else { self.long_waits_left.saturating_sub(1) };
        for (key, reply) in self.set_aside.extract_if(.., |_| self.long_waits_left == 0) {
            self.replies.entry(key).or_insert(reply);
        }
    }

    fn record(&mut self, runnable: &Runnable, request: &Request, reply: Reply, is_screening: bool) {
        let is_a_call = runnable.setup.mode() == Mode::Function && !self.is_isolating;
        self.budget_left =
            self.budget_left.saturating_sub(if is_a_call { CALL_COST } else { runnable.start_cost });
        if is_screening {
            self.patient_probes_left = self.patient_probes_left.map(|left| left.saturating_sub(1));
        }
        if is_screening && !reply.is_late() && !reply.is_misfit {
            let heard = self.heard.entry(request.delivery).or_default();
            heard.count += 1;
            heard.varies |= !heard.first.get_or_insert_with(|| reply.clone()).says_the_same(&reply);
        }
        self.replies.insert(key(runnable, request), reply);
    }

    /// Runs the first of `requests`, with a batch for each job. A reply is `None` where its batch ended early.
    pub fn run(&self, runnable: &Runnable, requests: &[&Request]) -> Result<Vec<Option<Reply>>, LoadError> {
        let (runner, jobs) = (&runnable.runner, self.options.jobs.max(1));
        let quick = if runner.target.has_driver() { QUICK_CALL } else { QUICK_PROCESS };
        let timeout = self.options.timeout();
        runner.begin_probing(if self.long_waits_left > 0 { timeout } else { quick.min(timeout) });
        // The requests are in different conventions, which only a driver can keep apart.
        let batch = match runnable.setup.mode() {
            _ if self.is_isolating || !runner.target.has_driver() => 1,
            Mode::Function => CAREFUL_BATCH,
            Mode::Program => requests.len().div_ceil(jobs).min(CAREFUL_BATCH),
        };
        let run_batch = |requests: &[&Request]| {
            let replies = runner.run(&requests.iter().copied().cloned().collect::<Vec<Request>>())?;
            let mut replies: Vec<Option<Reply>> = replies.into_iter().map(Some).collect();
            replies.resize(requests.len(), None);
            Ok(replies)
        };
        let batches: Vec<&[&Request]> = requests.chunks(batch).take(jobs).collect();
        let replies: Result<Vec<_>, LoadError> =
            parallel::each(&batches, jobs, |it| run_batch(it)).into_iter().collect();
        Ok(replies?.concat())
    }
}
