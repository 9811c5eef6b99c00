//! The processor time and the memory that a process uses.

use crate::text::grouped;
use std::time::Duration;
use std::{fmt, fs};

pub const MEGABYTE: u64 = 1 << 20;

/// A solver that holds more memory than this is stopped.
pub const MEMORY_LIMIT: u64 = 2048 * MEGABYTE;

/// What one run used. Both are zero where the system does not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub processor_time: Duration,
    pub peak_bytes: u64,
}

impl Usage {
    /// The greater time and the greater memory of the two.
    pub fn max(self, other: Self) -> Self {
        Self {
            processor_time: self.processor_time.max(other.processor_time),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }
}

/// The limits for one run in one language, as far as they are known.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResourceLimits {
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    /// Whether the time was set for another computer, so that only twice as much is surely too long.
    pub is_for_another_machine: bool,
}

/// A limit that a run passed, with what it used and what is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Time { used: f64, limit: f64 },
    Memory { used: u64, limit: f64 },
}

impl ResourceLimits {
    pub fn are_known(self) -> bool {
        self.seconds.is_some() || self.megabytes.is_some()
    }

    /// The processor time past which a run fails.
    pub fn most_seconds(self) -> Option<f64> {
        self.seconds.map(|limit| if self.is_for_another_machine { 2.0 * limit } else { limit })
    }

    /// The limit that makes a run with this `usage` fail, if there is one.
    pub fn excess(self, usage: Usage) -> Option<Excess> {
        let (seconds, used) = (usage.processor_time.as_secs_f64(), usage.peak_bytes.div_ceil(MEGABYTE));
        let time = self.seconds.filter(|_| self.most_seconds().is_some_and(|most| seconds > most));
        let memory = self.megabytes.filter(|&limit| used as f64 > limit);
        time.map(|limit| Excess::Time { used: seconds, limit })
            .or(memory.map(|limit| Excess::Memory { used, limit }))
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time { used, limit } => {
                write!(f, "{used:.2} s of processor time, over the limit of {limit} s")
            }
            Self::Memory { used, limit } => {
                write!(f, "{} MB of memory, over the limit of {limit} MB", grouped(used))
            }
        }
    }
}

/// The most memory that a running `process` has held so far. Only Linux tells, and elsewhere it is zero.
pub fn peak_bytes(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|kilobytes| kilobytes.trim().parse::<u64>().ok()).unwrap_or(0) * 1024
}
