//! A judge's limits of time and memory, with its allowances for slow languages.

use super::Judge;
use super::table::Origin;
use crate::language::Language;
use crate::run::process::usage::ResourceLimits;
use serde::Deserialize;

/// What a judge adds to its limits for one language. A limit is multiplied first.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Allowance {
    times_seconds: f64,
    more_seconds: f64,
    times_megabytes: f64,
    more_megabytes: f64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { times_seconds: 1.0, more_seconds: 0.0, times_megabytes: 1.0, more_megabytes: 0.0 }
    }
}

impl Allowance {
    pub(crate) fn numbers(&self) -> [f64; 4] {
        [self.times_seconds, self.more_seconds, self.times_megabytes, self.more_megabytes]
    }
}

impl Judge {
    pub(crate) fn resource_limits(&self, language: Option<&Language>) -> ResourceLimits {
        let allowance =
            language.and_then(|it| self.row.allowances.get(&it.name)).copied().unwrap_or_default();
        ResourceLimits {
            seconds: self
                .row
                .time_limit
                .map(|limit| limit * allowance.times_seconds + allowance.more_seconds),
            megabytes: (self.row.memory_limit)
                .map(|limit| limit * allowance.times_megabytes + allowance.more_megabytes),
            is_for_another_machine: self.origin == Origin::BuiltIn,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::judge::named;
    use crate::language::Languages;
    use crate::run::process::usage::{MEGABYTE, Usage};
    use std::time::Duration;

    #[test]
    fn a_built_in_judge_fails_a_run_over_its_memory_or_over_twice_its_time_after_allowances() {
        let (judge, languages) = (named("boj-7562".as_ref()).unwrap(), Languages::built_in());
        let excess = |language: &str, seconds: u64, megabytes: u64| {
            let usage =
                Usage { processor_time: Duration::from_secs(seconds), peak_bytes: megabytes * MEGABYTE };
            judge.resource_limits(languages.named(language)).excess(usage).map(|it| it.to_string())
        };
        assert_eq!(
            [excess("python", 9, 530), excess("java", 5, 500), excess("c", 2, 256)],
            [None, None, None]
        );
        assert_eq!(excess("java", 7, 1).unwrap(), "7.00 s of processor time, over the limit of 3 s");
        assert_eq!(excess("java", 1, 530).unwrap(), "530 MB of memory, over the limit of 528 MB");
    }
}
