//! The time that a process has left. A busy machine does not use it up.

use std::time::{Duration, Instant};

/// The longest wait between looks at the clock.
pub const TICK: Duration = Duration::from_millis(25);

/// A longer gap than this means that the harness was suspended or starved. The process may have
/// finished meanwhile, with its output not yet read, so the rest of the gap is not charged to it.
const LONGEST_GAP: Duration = Duration::from_millis(50);

/// A process gets back at most this many times its limit. One that starts a great many threads keeps itself
/// waiting, and must still end.
const MOST_REFUNDS: u32 = 20;

pub struct Countdown {
    limit: Duration,
    used: Duration,
    refunded: Duration,
    last_look: Instant,
}

impl Countdown {
    pub fn of(limit: Duration) -> Self {
        Self { limit, used: Duration::ZERO, refunded: Duration::ZERO, last_look: Instant::now() }
    }

    /// Gives back `time` that the process spent waiting for a processor.
    pub fn refund(&mut self, time: Duration) {
        let time = time.min(self.used).min((self.limit * MOST_REFUNDS).saturating_sub(self.refunded));
        self.used -= time;
        self.refunded += time;
    }

    /// How long to wait before asking again, or `None` if the time is up.
    pub fn next_wait(&mut self) -> Option<Duration> {
        self.next_wait_at(Instant::now())
    }

    fn next_wait_at(&mut self, now: Instant) -> Option<Duration> {
        self.used += (now - self.last_look).min(LONGEST_GAP);
        self.last_look = now;
        Some(self.limit.saturating_sub(self.used).min(TICK)).filter(|wait| !wait.is_zero())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn watched_time_is_charged_and_a_suspension_is_not() {
        let milliseconds = Duration::from_millis;
        let mut countdown = Countdown::of(milliseconds(100));
        let start = countdown.last_look;
        let waits = [20, 60_000, 60_020, 60_030].map(|at| countdown.next_wait_at(start + milliseconds(at)));
        assert_eq!(waits, [Some(TICK), Some(TICK), Some(milliseconds(10)), None]);
    }

    #[test]
    fn waiting_for_a_processor_is_not_charged_but_cannot_go_on_for_ever() {
        let ticks_until_the_end = |waiting: Duration| {
            let mut countdown = Countdown::of(4 * TICK);
            let start = countdown.last_look;
            let goes_on = |tick: &u32| {
                let wait = countdown.next_wait_at(start + TICK * *tick);
                countdown.refund(waiting);
                wait.is_some()
            };
            (1..).take_while(goes_on).count() as u32 + 1
        };
        assert_eq!([Duration::ZERO, TICK / 2, TICK].map(ticks_until_the_end), [4, 7, 4 * MOST_REFUNDS + 4]);
    }
}
