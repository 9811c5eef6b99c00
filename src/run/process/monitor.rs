//! How long a running process has had a processor or waited for one, and how much memory it holds. Only Linux
//! tells, and elsewhere all read as zero.

use super::usage::peak_bytes;
use std::collections::HashMap;
use std::fs;
use std::time::Duration;

/// The most processes to look at, so that one which forks without end cannot stall the harness.
const MOST_PROCESSES: usize = 64;

/// Watches a process and its descendants.
pub struct Monitor {
    process: u32,
    /// The nanoseconds that each thread had worked, and had waited, at the last look.
    times: HashMap<String, [u64; 2]>,
    /// The most memory that any one of them has been seen to hold.
    pub peak_bytes: u64,
}

impl Monitor {
    pub fn of(process: u32) -> Self {
        Self { process, times: HashMap::new(), peak_bytes: peak_bytes(&process.to_string()) }
    }

    /// Their processor time as of the last look.
    pub fn worked(&self) -> Duration {
        Duration::from_nanos(self.times.values().map(|[worked, _]| worked).sum())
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
                let numbers: Vec<u64> =
                    read("schedstat").split(' ').map_while(|it| it.parse().ok()).collect();
                if let [worked, waited, ..] = numbers[..] {
                    let name = thread.file_name().to_string_lossy().into_owned();
                    let [_, before] = self.times.insert(name, [worked, waited]).unwrap_or_default();
                    longest = longest.max(waited.saturating_sub(before));
                }
            }
        }
        Duration::from_nanos(longest)
    }
}
