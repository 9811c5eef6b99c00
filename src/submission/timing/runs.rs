//! Runs requests, and parts the solver's own time from that of its process.

use crate::harness::report::timing::Overhead;
use crate::run::exchange::{Attempt, Reply, Request, Times};
use crate::run::process::LONGEST_START_UP;
use crate::run::process::RunLimits;
use crate::run::runner::{Runner, limits};
use std::time::{Duration, Instant};

/// A stream's requests are repeated until its own time is this many start-ups, or it has had the most.
const START_UPS: u32 = 2;
const MOST_REPEATED: usize = 1 << 15;

pub struct TimedRunner<'a> {
    pub runner: &'a Runner,
    /// The most requests for one process.
    pub batch: usize,
    pub timeout: Duration,
}

/// What came of some requests. The replies end at the first that is missing.
#[derive(Default)]
struct Measured {
    replies: Vec<Reply>,
    /// Without what is known to be start-up.
    elapsed: Duration,
    /// By the driver's own clock.
    calls: Option<Duration>,
}

impl TimedRunner<'_> {
    /// The replies to `requests`, and if all came, their time and what it includes.
    pub fn time(&self, requests: &[Request]) -> (Vec<Reply>, Option<(Duration, Overhead)>) {
        // One that is asked knight by knight is asked nothing on an empty board.
        let Some(first) = requests.first() else {
            return (Vec::new(), Some((Duration::ZERO, Overhead::Nothing)));
        };
        let is_call = first.delivery.is_for_function();
        let measured = self.run(requests, is_call);
        let time = match measured.calls {
            _ if measured.replies.len() < requests.len() => None,
            Some(calls) => Some((calls, Overhead::Nothing)),
            None if is_call => Some((measured.elapsed, Overhead::Pipe)),
            None if self.batch == 1 || self.runner.target.has_driver() => {
                Some((measured.elapsed, Overhead::Process))
            }
            None => match self.beyond_start_up(requests) {
                Some(own) => Some((own, Overhead::Pipe)),
                None => Some((measured.elapsed, Overhead::Process)),
            },
        };
        (measured.replies, time)
    }

    /// A driver does not time its first call, so with `warms_up` each process gets one more request.
    fn run(&self, requests: &[Request], warms_up: bool) -> Measured {
        let mut measured = Measured::default();
        for chunk in requests.chunks(self.batch) {
            let spare = usize::from(warms_up);
            let sent = [&chunk[chunk.len() - spare..], chunk].concat();
            let extra_time: Duration = sent.iter().map(|request| request.call_settings.extra_time).sum();
            // A driver is silent while it times its calls, and a stream need not flush.
            let limits =
                RunLimits { start_up: LONGEST_START_UP, ..limits(&sent, 4 * self.timeout + extra_time) };
            let start = Instant::now();
            let Ok(Attempt::Replies(replies, Times { start_up, calls })) =
                self.runner.target.attempt(&sent, limits)
            else {
                break;
            };
            measured.elapsed += start.elapsed().saturating_sub(start_up);
            measured.calls = calls
                .filter(|calls| !calls.is_zero())
                .map(|calls| calls + measured.calls.unwrap_or_default());
            let is_whole = replies.len() == sent.len();
            measured.replies.extend(replies.into_iter().skip(spare));
            if !is_whole {
                break;
            }
        }
        measured
    }

    /// The time of a stream, from as many more cases as it takes to show that. `None` if it does not take them.
    fn beyond_start_up(&self, requests: &[Request]) -> Option<Duration> {
        let time = |requests: &[Request]| {
            let measured = Self { batch: usize::MAX, ..*self }.run(requests, false);
            (measured.replies.len() == requests.len()).then_some(measured.elapsed)
        };
        // The first request is the smallest.
        let start_up = (0..3).map(|_| time(&requests[..1])).min()??;
        let (mut repeated, mut times): (Vec<Request>, u32) = (requests.to_vec(), 1);
        loop {
            let (own, is_last) = (time(&repeated)?.saturating_sub(start_up), repeated.len() >= MOST_REPEATED);
            if own >= START_UPS * start_up || is_last {
                return (own >= start_up).then_some(own / times);
            }
            (repeated, times) = ([&repeated[..]; 4].concat(), times * 4);
        }
    }
}
