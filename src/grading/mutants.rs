//! Runs changed copies of a reference on tests.

use super::tests::Test;
use crate::judge::{Judge, Reference};
use crate::language::Purpose;
use crate::run::exchange::Request;
use crate::run::launch::LoadError;
use crate::run::parallel;
use crate::run::runner::Runner;
use crate::submission::source::Source;
use crate::suggest::changed_copies;
use crate::text::Error;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// Many changes make a solver hang. One is taken to do so after this long, and some times what the reference needs.
const LEAST_TIME: Duration = Duration::from_millis(300);
const TIMES_THE_REFERENCE: u32 = 5;

/// Most changes fail at once, so a driver that forks is started only for one that has passed so many tests.
const WITHOUT_FORKS: usize = 4;

/// The number of the first line that differs, and that line before and after.
pub type Change = (usize, [String; 2]);

pub type Fates = Vec<(Change, Fate)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Caught,
    /// It passes the tests, but not the one at this place in the pool.
    Missed(usize),
    WithoutEffect,
}

struct Trials<'a> {
    judge: &'a Judge,
    reference: &'a Reference,
    timeout: Duration,
}

impl Trials<'_> {
    /// The place of the first of `tests` that `runner` fails. They are asked in growing batches.
    fn first_failed(&self, runner: &Runner, tests: &[&Test]) -> Result<Option<usize>, LoadError> {
        runner.begin_probing(self.timeout);
        let mut done = 0;
        while done < tests.len() {
            let batch = &tests[done..tests.len().min(8 * done + WITHOUT_FORKS)];
            let requests: Vec<Request> = batch.iter().take(64).map(|test| test.request.clone()).collect();
            for reply in Reference::some_replies(runner, &requests)? {
                let (test, output) = (tests[done], reply.output.trim_end());
                if reply.trouble.is_some()
                    || (output != test.right && test.objection(self.judge, self.reference, output).is_some())
                {
                    return Ok(Some(done));
                }
                done += 1;
            }
        }
        Ok(None)
    }

    /// The place of the first of `tests` that `copy` fails, or `None` if it does not build.
    fn run(&self, copy: &Source, tests: &[&Test]) -> Option<Option<usize>> {
        let runnable = &self.reference.runnable;
        let quick = if runnable.unforked.is_some() { tests.len().min(WITHOUT_FORKS) } else { tests.len() };
        let runner = runnable.runner_of_copy(runnable.build_copy(copy, None, Purpose::Check).ok()?, false);
        let failed = self.first_failed(&runner, &tests[..quick]).ok()?;
        if failed.is_some() || quick == tests.len() {
            return Some(failed);
        }
        let forking = Reference::build(self.judge, copy.clone(), &self.reference.options).ok()?;
        Some(self.first_failed(&forking.runnable.runner, &tests[quick..]).ok()?.map(|at| quick + at))
    }
}

/// The fate of each change that builds, and the places of a few tests in `pool` that catch those which `tests` miss.
pub fn try_all(
    judge: &Judge,
    reference: &Reference,
    tests: &[Test],
    pool: &[Test],
) -> Result<(Fates, Vec<usize>), Error> {
    let all: Vec<&Test> = tests.iter().chain(pool).collect();
    // The reference itself must pass. No one test takes longer than the tenth of them that it is in.
    let mut slowest = Duration::ZERO;
    for some in all.chunks(all.len().div_ceil(10).max(1)) {
        let (requests, start): (Vec<Request>, _) =
            (some.iter().map(|it| it.request.clone()).collect(), Instant::now());
        let answers = reference.answers(&requests, &|at| some[at].given.clone())?;
        slowest = slowest.max(start.elapsed());
        if let Some((test, why)) = some
            .iter()
            .zip(answers)
            .find_map(|(test, answer)| Some((test, test.objection(judge, reference, &answer)?)))
        {
            return Err(
                reference.at_fault(&format!("does not always give the right answer: {why}"), &test.given)
            );
        }
    }
    let timeout = LEAST_TIME.max(slowest * TIMES_THE_REFERENCE).min(reference.options.timeout());
    let (trials, jobs) = (Trials { judge, reference, timeout }, reference.options.jobs);
    let copies = changed_copies(&reference.source, judge.limits.most());
    let results = copies.iter().zip(parallel::each(&copies, jobs, |copy| trials.run(copy, &all)));
    let fate = |failed: Option<usize>| match failed.map(|at| at.checked_sub(tests.len())) {
        Some(Some(at)) => Fate::Missed(at),
        Some(None) => Fate::Caught,
        None => Fate::WithoutEffect,
    };
    let fates: Vec<(&Source, Fate)> =
        results.filter_map(|(copy, failed)| Some((copy, fate(failed?)))).collect();

    // A larger input tends to catch more, so each missed change is tried on those that were found, from the last.
    let missed: Vec<(&Source, usize)> = fates
        .iter()
        .filter_map(|it| if let Fate::Missed(at) = it.1 { Some((it.0, at)) } else { None })
        .collect();
    let found: Vec<usize> =
        missed.iter().map(|it| it.1).collect::<BTreeSet<usize>>().into_iter().rev().collect();
    let later: Vec<&Test> = found.iter().map(|&at| &pool[at]).collect();
    let chosen = parallel::each(&missed, jobs, |&(copy, own)| {
        trials.run(copy, &later).flatten().map_or(own, |at| found[at])
    });
    let changes = fates.into_iter().map(|(copy, fate)| (change(&reference.source, copy), fate));
    Ok((changes.collect(), chosen.into_iter().collect::<BTreeSet<usize>>().into_iter().collect()))
}

fn change(original: &Source, copy: &Source) -> Change {
    let [before, after] = [original, copy].map(|source| crate::text::decode(source.bytes()));
    let differing = (1..).zip(before.lines().zip(after.lines())).find(|(_, (before, after))| before != after);
    differing
        .map(|(line, (before, after))| (line, [before, after].map(|it| it.trim().into())))
        .unwrap_or_default()
}
