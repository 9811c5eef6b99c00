//! Probes put to one way of running a solver. Each is asked once, and what hangs is not asked again.

use crate::external::exchange::{Reply, Request};
use crate::external::function::CAREFUL_BATCH;
use crate::external::manner::Delivery;
use crate::external::runner::Runner;
use crate::external::subject::Way;
use crate::model::FailureKind;
use crate::text::Error;
use std::collections::{HashMap, HashSet};
use std::thread;
use std::time::Duration;

/// Requests that are likely to hang alike: a format, and how it is passed.
pub type Family = (&'static str, Delivery);

/// A delivery that hangs in so many formats, and answers in none, is given up.
const HOPELESS_FORMATS: usize = 3;

/// So many different inputs with one same reply show that none is read.
const UNHEEDED: usize = 40;

/// A program may say nothing until it gets its format. By this many, it has had each plain one in each way.
const UNHEEDED_IN_SILENCE: usize = 100;

pub struct Bench<'a> {
    runner: &'a Runner,
    seems_to_read: bool,
    replies: HashMap<(Delivery, String), Reply>,
    hangs: HashSet<Family>,
    /// The deliveries for which some request ended in time.
    timely: HashSet<Delivery>,
}

fn key(request: &Request) -> (Delivery, String) {
    (request.delivery, request.payload.clone())
}

impl<'a> Bench<'a> {
    pub fn new(way: &'a Way, timeout: Duration) -> Self {
        let (runner, seems_to_read) = (&way.runner, way.seems_to_read);
        runner.begin_probing(timeout);
        Self { runner, seems_to_read, replies: HashMap::new(), hangs: HashSet::new(), timely: HashSet::new() }
    }

    /// `None` if it was not asked, as its family hangs.
    pub fn reply(&self, request: &Request) -> Option<&Reply> {
        self.replies.get(&key(request))
    }

    pub fn hangs(&self, family: Family) -> bool {
        let formats = self.hangs.iter().filter(|(_, delivery)| *delivery == family.1).count();
        self.hangs.contains(&family) || (formats >= HOPELESS_FORMATS && !self.timely.contains(&family.1))
    }

    pub fn has_hangs(&self) -> bool {
        !self.hangs.is_empty()
    }

    /// Whether some probe got output, or went wrong.
    pub fn has_spoken(&self) -> bool {
        self.replies.values().any(|reply| !reply.output.trim().is_empty() || reply.trouble.is_some())
    }

    /// Whether a program says the same whatever it is given, as a demonstration does. One that reads its
    /// input may also fail alike, or find no knights, in many wrong formats.
    pub fn is_unheeded(&self) -> bool {
        let said: HashSet<(&str, &str)> =
            self.replies.values().map(|reply| (reply.output.trim(), &*reply.stderr)).collect();
        let may_be_misreading = |reply: &Reply| {
            reply.trouble.is_some()
                || ["0", "64"].contains(&reply.output.trim())
                || (reply.output.is_empty() && self.replies.len() < UNHEEDED_IN_SILENCE)
        };
        let is_program = self.timely.iter().all(|delivery| !delivery.is_for_function());
        let is_excused = self.seems_to_read && self.replies.values().any(may_be_misreading);
        is_program && self.replies.len() >= UNHEEDED && said.len() == 1 && !is_excused
    }

    /// Lets the families that hung on one probe try another.
    pub fn forget_hangs(&mut self) {
        self.hangs.clear();
    }

    /// Runs those of `requests` that are new. A family that hangs more than `tolerance` times is dropped:
    /// with no tolerance, for good.
    pub fn ask(&mut self, mut requests: Vec<(Family, Request)>, tolerance: usize) -> Result<(), Error> {
        let mut seen: HashSet<(Delivery, String)> = HashSet::new();
        requests.retain(|(_, request)| self.reply(request).is_none() && seen.insert(key(request)));
        let mut hung: Vec<Family> = Vec::new();
        while !requests.is_empty() {
            let next: Vec<Request> =
                requests.iter().take(self.round_size()).map(|(_, request)| request.clone()).collect();
            let (replies, hung_before) = (self.run(&next)?, hung.len());
            for ((family, request), reply) in requests.drain(..replies.len()).zip(replies) {
                if reply.has_trouble(FailureKind::Timeout) {
                    hung.push(family);
                } else {
                    self.timely.insert(family.1);
                }
                self.replies.insert((request.delivery, request.payload), reply);
            }
            if hung.len() > hung_before {
                self.hangs.extend(hung.iter().filter(|_| tolerance == 0));
                let is_dropped = |family: Family| match tolerance {
                    0 => self.hangs(family),
                    _ => hung.iter().filter(|other| **other == family).count() > tolerance,
                };
                requests.retain(|(family, _)| !is_dropped(*family));
            }
        }
        Ok(())
    }

    fn round_size(&self) -> usize {
        if self.runner.target.has_driver() { CAREFUL_BATCH } else { self.runner.jobs }
    }

    /// They are in different conventions, so without a driver each gets a process of its own.
    fn run(&self, requests: &[Request]) -> Result<Vec<Reply>, Error> {
        if self.runner.target.has_driver() {
            return self.runner.run(requests);
        }
        let results: Result<Vec<Vec<Reply>>, Error> = thread::scope(|threads| {
            let running: Vec<_> =
                requests.chunks(1).map(|one| threads.spawn(|| self.runner.run(one))).collect();
            running
                .into_iter()
                .map(|thread| thread.join().expect("running a process does not panic"))
                .collect()
        });
        Ok(results?.concat())
    }

    /// Runs `request` in a fresh process, and keeps that reply in place of any other.
    pub fn ask_alone(&mut self, request: Request) -> Result<(), Error> {
        let reply = self.runner.run(std::slice::from_ref(&request))?.swap_remove(0);
        self.replies.insert((request.delivery, request.payload), reply);
        Ok(())
    }
}
