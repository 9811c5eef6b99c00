//! Runs requests, and parts the solver's own time from that of its process.

use crate::external::exchange::{Attempt, Reply, Request, Times};
use crate::external::process::Limits;
use crate::external::runner::{LONGEST_START_UP, Runner, limits};
use crate::harness::timing::Overhead;
use std::time::{Duration, Instant};

/// A stream's requests are repeated until its own time is this many start-ups, or it has had the most.
const START_UPS: u32 = 2;
const MOST_REPEATED: usize = 1 << 15;

pub struct Track<'a> {
    pub runner: &'a Runner,
    /// The most requests for one process.
    pub batch: usize,
    pub timeout: Duration,
}

/// What came of some requests. The replies end at the first that is missing.
#[derive(Default)]
struct Heat {
    replies: Vec<Reply>,
    /// Without what is known to be start-up.
    elapsed: Duration,
    /// By the driver's own clock.
    calls: Option<Duration>,
}

impl Track<'_> {
    /// The replies to `requests`, and if all came, their time and what it includes.
    pub fn time(&self, requests: &[Request]) -> (Vec<Reply>, Option<(Duration, Overhead)>) {
        // One that is asked knight by knight is asked nothing on an empty board.
        let Some(first) = requests.first() else {
            return (Vec::new(), Some((Duration::ZERO, Overhead::Nothing)));
        };
        let is_call = first.delivery.is_for_function();
        let heat = self.run(requests, is_call);
        let time = match heat.calls {
            _ if heat.replies.len() < requests.len() => None,
            Some(calls) => Some((calls, Overhead::Nothing)),
            None if is_call => Some((heat.elapsed, Overhead::Pipe)),
            None if self.batch == 1 || self.runner.target.has_driver() => {
                Some((heat.elapsed, Overhead::Process))
            }
            None => match self.beyond_start_up(requests) {
                Some(own) => Some((own, Overhead::Pipe)),
                None => Some((heat.elapsed, Overhead::Process)),
            },
        };
        (heat.replies, time)
    }

    /// A driver does not time its first call, so with `warms_up` each process gets one more request.
    fn run(&self, requests: &[Request], warms_up: bool) -> Heat {
        let mut heat = Heat::default();
        for chunk in requests.chunks(self.batch) {
            let spare = usize::from(warms_up);
            let sent = [&chunk[chunk.len() - spare..], chunk].concat();
            let extra_time: Duration = sent.iter().map(|request| request.terms.extra_time).sum();
            // A driver is silent while it times its calls, and a stream need not flush.
            let limits =
                Limits { start_up: LONGEST_START_UP, ..limits(&sent, 4 * self.timeout + extra_time) };
            let start = Instant::now();
            let Ok(Attempt::Replies(replies, Times { start_up, calls })) =
                self.runner.target.attempt(&sent, limits)
            else {
                break;
            };
            heat.elapsed += start.elapsed().saturating_sub(start_up);
            heat.calls =
                calls.filter(|calls| !calls.is_zero()).map(|calls| calls + heat.calls.unwrap_or_default());
            let is_whole = replies.len() == sent.len();
            heat.replies.extend(replies.into_iter().skip(spare));
            if !is_whole {
                break;
            }
        }
        heat
    }

    /// The time of a stream, from as many more cases as it takes to show that. `None` if it does not take them.
    fn beyond_start_up(&self, requests: &[Request]) -> Option<Duration> {
        let time = |requests: &[Request]| {
            let heat = Self { batch: usize::MAX, ..*self }.run(requests, false);
            (heat.replies.len() == requests.len()).then_some(heat.elapsed)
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
