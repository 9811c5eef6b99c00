//! Runs changed copies of a solver on a few inputs, to find those that are worth a full check.

use super::switched::{Bodies, Built};
use super::{Change, MORE_BUILDS, changed};
use crate::language::{Language, Purpose};
use crate::run::exchange::Reply;
use crate::run::launch::Launch;
use crate::run::parallel;
use crate::run::runner::Runner;
use crate::submission::example::{Examples, first_wrong_reply};
use crate::submission::source::Source;
use crate::submission::{Mode, Runnable, Submission};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Many edits make a solver hang, so a screening gets little time. An interpreter's start-up may count too.
const LEAST_TIME: Duration = Duration::from_millis(200);
const LEAST_TIME_WITH_A_START: Duration = Duration::from_millis(500);

/// The first build holds just so many edits, since the likeliest often has the fix.
const FIRST_WAVE: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Passes,
    Fails,
    Hangs,
    /// It would have needed a build of its own, and there have been enough of those.
    NotTried,
}

pub struct Screen<'a> {
    submission: &'a Submission,
    runnable: &'a Runnable,
    source: &'a Source,
    /// `None` if each change needs a build of its own.
    bodies: Option<Bodies<'a>>,
    timeout: Duration,
    builds_left: usize,
    wave: usize,
    /// The changes, in order: those with an outcome, those that have been through a shared build, and the rest.
    screened: VecDeque<Outcome>,
    built: VecDeque<(&'a Change<'a>, Built)>,
    waiting: &'a [Change<'a>],
}

impl<'a> Screen<'a> {
    pub fn new(
        submission: &'a Submission,
        runnable: &'a Runnable,
        source: &'a Source,
        examples: &Examples,
        waiting: &'a [Change<'a>],
    ) -> Self {
        let switch = submission.language().and_then(Language::switch);
        let has_a_start = runnable.setup.mode() == Mode::Program
            && submission.language().is_some_and(Language::starts_slowly);
        let least = if has_a_start { LEAST_TIME_WITH_A_START } else { LEAST_TIME };
        // A solver that is slow to give its first answer gets more.
        let (cheapest, start) = (&examples.others[..examples.others.len().min(1)], Instant::now());
        let is_late = first_wrong_reply(runnable.runner(false), cheapest, 1).is_some_and(|it| it.is_late());
        // The files of a game are not switched, so each change to them is built alone.
        let is_of_one_file = waiting.iter().all(|(file, _)| file.path() == source.path());
        let builds_left =
            switch.map_or(usize::MAX, |it| it.most_builds * if is_of_one_file { 1 } else { MORE_BUILDS });
        let switch = switch.filter(|_| is_of_one_file);
        Self {
            submission,
            runnable,
            source,
            bodies: switch.map(|it| Bodies::of(source.bytes(), &source.text_byte_for_byte(), it)),
            timeout: if is_late { least } else { least.max(2 * start.elapsed()) },
            builds_left,
            wave: FIRST_WAVE,
            screened: VecDeque::new(),
            built: VecDeque::new(),
            waiting,
        }
    }

    /// How the next change fares on the `examples`. As many are run at once as there are jobs.
    pub fn next(&mut self, examples: &Examples) -> Outcome {
        if self.screened.is_empty() {
            if self.built.is_empty() {
                self.build_a_wave(examples);
            }
            let jobs = self.submission.options.jobs.max(1);
            let mut some: Vec<(Option<Source>, Built)> = Vec::new();
            for (change, built) in self.built.drain(..jobs.min(self.built.len())) {
                let needs_a_build = matches!(built, Built::LeftOut) && self.builds_left > 0;
                self.builds_left -= usize::from(needs_a_build);
                some.push((needs_a_build.then(|| changed(self.source, change)), built));
            }
            let (runnable, call, timeout) = (self.runnable, self.submission.call.as_ref(), self.timeout);
            let is_stream = self.submission.options.is_stream;
            let try_out =
                |launch: Launch| outcome(&runnable.runner_of_copy(launch, is_stream), timeout, examples);
            self.screened.extend(parallel::each(&some, jobs, |it| match it {
                (Some(copy), _) => {
                    runnable.build_copy(copy, call, Purpose::Check).map_or(Outcome::Fails, try_out)
                }
                (_, Built::Runs(launch)) => try_out(launch.clone()),
                (_, Built::DoesNotCompile) => Outcome::Fails,
                (_, Built::LeftOut) => Outcome::NotTried,
            }));
        }
        self.screened.pop_front().unwrap_or(Outcome::NotTried)
    }

    fn build_a_wave(&mut self, examples: &Examples) {
        let edits: Vec<_> = self.waiting.iter().take(self.wave).map(|(_, edit)| edit).collect();
        let count =
            self.bodies.as_ref().map_or(edits.len(), |bodies| bodies.fitting(&edits).min(edits.len()));
        let build = |code: Vec<u8>| {
            self.runnable.build_copy(
                &self.source.changed_to(code),
                self.submission.call.as_ref(),
                Purpose::Switch,
            )
        };
        let built = self.bodies.as_ref().map(|bodies| bodies.build(&edits[..count], &build));
        let built =
            built.filter(|(_, unchanged)| unchanged.as_ref().is_none_or(|it| self.is_faithful(it, examples)));
        let built = built.map_or_else(|| (0..count).map(|_| Built::LeftOut).collect(), |(built, _)| built);
        self.built.extend(self.waiting.split_off(..count).unwrap_or_default().iter().zip(built));
        self.wave = usize::MAX;
    }

    /// Whether a shared build with no edit switched on still answers a small input wherever the solver does.
    fn is_faithful(&self, unchanged: &Launch, examples: &Examples) -> bool {
        let runner = self.runnable.runner_of_copy(unchanged.clone(), self.submission.options.is_stream);
        let original = self.runnable.runner(false);
        [&runner, original].iter().for_each(|it| it.begin_probing(self.timeout));
        let answers = |runner: &Runner| {
            examples.others.first().and_then(|it| it.reply(runner)).is_some_and(|it| it.trouble.is_none())
        };
        answers(&runner) || !answers(original)
    }
}

fn outcome(runner: &Runner, timeout: Duration, examples: &Examples) -> Outcome {
    runner.begin_probing(timeout);
    let flaw: Option<Reply> = [&examples.shown, &examples.others]
        .into_iter()
        .find_map(|list| first_wrong_reply(runner, list, examples.batch_size));
    match flaw {
        None => Outcome::Passes,
        Some(reply) if reply.is_late() => Outcome::Hangs,
        Some(_) => Outcome::Fails,
    }
}
