//! How long a running process has waited for a processor, and how much memory it holds. Only Linux tells, and
//! elsewhere both read as zero.

use super::usage::peak_bytes;
use std::collections::HashMap;
use std::fs;
use std::time::Duration;

/// The most processes to look at, so that one which forks without end cannot stall the harness.
const MOST_PROCESSES: usize = 64;

/// Watches a process and its descendants.
pub struct Monitor {
    process: u32,
    /// The nanoseconds that each thread had waited at the last look.
    waited: HashMap<String, u64>,
    /// The most memory that any one of them has been seen to hold.
    pub peak_bytes: u64,
}

impl Monitor {
    pub fn of(process: u32) -> Self {
        Self { process, waited: HashMap::new(), peak_bytes: peak_bytes(&process.to_string()) }
    }

    /// Looks at them again. Returns the longest that any of their threads has waited since the last look.
    pub fn look(&mut self) -> Duration {
        let (mut unvisited, mut longest) = (vec![self.process.to_string()], 0);
        for _ in 0..MOST_PROCESSES {
            let Some(process) = unvisited.pop() else { break };
            self.peak_bytes = self.peak_bytes.max(peak_bytes(&process));
            for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
                let read = |name: &str| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
                unvisited.extend(read("children").split_whitespace().map(String::from));
                let waited: u64 =
                    read("schedstat").split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0);
                let before = self.waited.insert(thread.file_name().to_string_lossy().into_owned(), waited);
                longest = longest.max(waited.saturating_sub(before.unwrap_or(0)));
            }
        }
        Duration::from_nanos(longest)
    }
}
