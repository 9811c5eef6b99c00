//! The search of one entry's readings. It records what it sees, and decides nothing.
//!
//! One probe screens each reading. Those that are exact on it get all the probes. If none stays exact, the
//! nearest few get them too, and the task says whether their answers are evidence.
//!
//! The readings come in rounds, from the likeliest. Characters and separators in the source are tried
//! early, and `numpy` only where the source names it. A probe that a near reading gets wrong is first put
//! to the others, in case one of those is exact.
//!
//! The search ends after a fixed amount of work, and not after a fixed time. A probe gets a short time at
//! first, and the whole `--timeout` if nothing else fits. One that times out is evidence of nothing. A
//! function that keeps state is recognised by probes in fresh processes.

use super::prober::{MOST_LATE, Prober};
use super::reading::{Family, Reading};
use super::subject::Subject;
use crate::facts::Agreement;
use crate::facts::words::Words;
use crate::judge::Judge;
use crate::model::FailureKind;
use crate::protocol::{EXACT_LIKENESS, PROBES_TO_BE_SURE};
use crate::run::call::AnswerPlace;
use crate::run::errors::Sign;
use crate::run::exchange::{Reply, Request};
use crate::run::launch::LoadError;
use crate::submission::Mode;
use crate::submission::crash::Crash;
use crate::verdict::{Answers, Doubt, Observed, Probed, Support, best};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

/// What the rivals of a flawed reading may cost. The nearest go first, and an exact one is among those.
const RIVALS_BUDGET: u64 = 500_000;

/// How many readings are tried with a process for each call, for a function that keeps state.
const MOST_ISOLATED: usize = 32;

/// How many of the nearest readings get the first few probes, and how many of those then get all. A program
/// gets the second number of each pair, since each of its probes costs a process.
const SCORED: [usize; 2] = [48, 8];
const WEIGHED: [usize; 2] = [8, 2];

/// A reading that the probes bear out, or that the user or the source claims.
#[derive(Clone)]
pub struct Finding {
    pub reading: Reading,
    observed: Observed,
    /// A probe that it gets wrong.
    flaw: Option<usize>,
    /// Its place in the order of screening, which goes from the likeliest.
    place: usize,
}

/// A reading after one probe.
#[derive(Clone)]
pub struct Screened {
    pub reading: Reading,
    pub probe: usize,
    pub likeness: u32,
    place: usize,
}

pub struct Search<'a> {
    pub subject: Subject<'a>,
    pub prober: Prober<'a>,
    /// The likeliest first.
    pub findings: Vec<Finding>,
    /// Each reading that was asked, in the reading of its reply that came nearest.
    pub screened: Vec<Screened>,
    /// Those that were asked the first probe, with each way to read a reply still open.
    asked: Vec<Reading>,
}

impl<'a> Search<'a> {
    pub fn new(subject: Subject<'a>, prober: Prober<'a>) -> Self {
        Self { subject, prober, findings: Vec::new(), screened: Vec::new(), asked: Vec::new() }
    }

    /// All that it has seen, as far as a verdict may rest on it.
    pub fn observations(&self) -> Probed {
        let is_a_sibling = self.subject.hint.as_ref().is_some_and(|hint| !hint.is_remembered);
        let hinted = self.subject.as_hinted().unwrap_or_default();
        Probed {
            readings: self.findings.iter().map(|finding| finding.observed.clone()).collect(),
            cannot_run: false,
            ignores_its_input: self.subject.mode() == Mode::Program
                && self.prober.hears_the_same().is_some_and(|it| it.trouble.is_none()),
            answers_like_the_leader: is_a_sibling && hinted.iter().any(|it| self.is_readable(it, 0)),
        }
    }

    fn best(&self) -> Option<&Finding> {
        Some(&self.findings[best(&self.findings.iter().map(|it| it.observed.clone()).collect::<Vec<_>>())?])
    }

    /// The reading that fits best so far.
    pub fn leader(&self) -> Option<&Reading> {
        self.best().map(|finding| &finding.reading)
    }

    /// Whether some reply looked like a tour, if not like the one that was asked for.
    pub fn has_seen_a_tour(&self) -> bool {
        self.screened.iter().any(|it| {
            it.likeness > 0
                && it.reading.judge().is_some_and(|it| it.wants_tours())
                && self.is_readable(&it.reading, it.probe)
        })
    }

    /// Whether a reading is exact beyond doubt, so that no other can do better.
    pub fn is_done(&self) -> bool {
        self.findings.iter().any(|it| it.observed.answers == Answers::Exact && it.observed.doubt.is_none())
    }

    fn finding(&self, reading: &Reading, answers: Answers, doubt: Option<Doubt>, place: usize) -> Finding {
        let (convention, subject) = (&reading.convention, &self.subject);
        let [probes, _] = convention.probes();
        let mut replies = probes.clone().filter_map(|probe| self.prober.replies(reading, probe)).flatten();
        let is_its_judges = |judge: &Judge| {
            !judge.is_loose() && (subject.mode() == Mode::Program || subject.is_called_by(judge))
        };
        let observed = Observed {
            task: convention.task().key.clone(),
            options: reading.options(),
            arguments: if probes.is_empty() { 0 } else { convention.question(0).len() },
            is_partial: convention.info().is_partial(),
            is_its_judges: reading.judge().is_some_and(|judge| is_its_judges(judge)),
            support: subject.support(reading),
            answers,
            has_crashed: replies.any(|it| it.has_trouble(FailureKind::Crash)),
            doubt,
            test: None,
        };
        let flaw = { probes }.find(|&probe| self.is_wrong(reading, probe));
        Finding { reading: reading.clone(), observed, flaw, place }
    }

    /// Records a reading that has this `support`, whatever it answers.
    pub fn claim(&mut self, reading: &Reading, support: Support, answers: Answers) {
        let mut finding = self.finding(reading, answers, None, usize::MAX);
        finding.observed.support = support;
        self.findings.push(finding);
    }

    /// Records the first of the `stated` readings that runs. If nothing fits, it then looks for one that the names
    /// in the source pin down, and whose calls go through.
    pub fn add_claims(&mut self, stated: Vec<Reading>) -> Result<(), LoadError> {
        let replies = |reading: &Reading| self.prober.replies(reading, 0).unwrap_or_default();
        // A function that only has a judge's name must take that judge's arguments, and not return a list for a number.
        let is_possible = |it: &&Reading| {
            let is_a_list = |reply: &Reply| reply.output.starts_with('[') && !self.is_readable(it, 0);
            let is_unnamed = self.subject.tasks.named_judge().is_none() && self.subject.hint.is_none();
            it.judge().is_none()
                || !replies(it).iter().any(|it| it.is_misfit || (is_unnamed && is_a_list(it)))
        };
        let possible = || stated.iter().filter(is_possible);
        let running = possible().find(|it| replies(it).iter().any(|reply| reply.trouble.is_none()));
        // An adapter that never answers may only be unfinished.
        if let Some(reading) = running.or(possible().next().filter(|_| !self.subject.is_an_adapter())) {
            let is_remembered = self.subject.hint.as_ref().is_some_and(|hint| hint.is_remembered);
            self.claim(
                reading,
                if is_remembered { Support::Remembered } else { Support::Stated },
                Answers::None,
            );
        }
        if !self.findings.is_empty() {
            return Ok(());
        }
        let asked = self.screened.iter().filter(|it| it.probe == 0).map(|it| &it.reading);
        let pinned = asked.filter(|it| self.subject.support(it) == Support::Pinned).flat_map(|reading| {
            let variants = Rc::clone(&reading.convention).variants().into_iter();
            variants.map(|convention| Reading { convention, ..reading.clone() })
        });
        for reading in pinned.filter(|it| self.goes_through(it, 0)).take(WEIGHED[0]).collect::<Vec<Reading>>()
        {
            let probes = 0..reading.convention.probes()[0].end.min(PROBES_TO_BE_SURE);
            if self.prober.replies(&reading, 0).is_some_and(|replies| !replies[0].is_late()) {
                self.prober.ask(&probes.clone().map(|probe| (&reading, probe)).collect::<Vec<_>>(), 0)?;
            }
            if { probes }.all(|probe| self.goes_through(&reading, probe))
                && self.doubt_about(&reading).is_none()
            {
                self.claim(&reading, Support::Pinned, Answers::Readable);
                break;
            }
        }
        Ok(())
    }

    /// Whether what came of a probe is the function's own doing, and no sign that it was called or read wrongly.
    fn goes_through(&self, reading: &Reading, probe: usize) -> bool {
        let (subject, info) = (&self.subject, reading.convention.info());
        let Some(reply) = self.prober.replies(reading, probe).and_then(|it| it.first().copied()) else {
            // A signature of the function's own is only a guess until it has been seen to answer.
            return probe > 0 || reading.judge().is_some() || reading.convention.task().judge.is_none();
        };
        let is_silent = reply.output.is_empty() && reply.printed.trim().is_empty();
        match reading.judge() {
            _ if reply.is_misfit || reading.doubt(subject.submission, &subject.entry).is_some() => false,
            // A method may only lack the set-up that its file gives it.
            Some(judge) if reply.trouble.is_some() => {
                let lacks_a_name =
                    Crash::of(reply, subject.submission.source()).is_some_and(|it| it.is_undefined_name());
                let is_confirmed = subject.agreement(reading) == Agreement::Confirms
                    || judge.is_hinted_in(&subject.submission.facts.code);
                is_confirmed && !lacks_a_name && !subject.entry.name.contains('.')
            }
            // A right function may keep its route to itself, or draw it on a web page.
            Some(_) if is_silent && info.gives_routes() => subject.signatures().any(|it| {
                Words::of(&it.names_used).has_any(&["print", "println", "printf", "console", "puts", "cout"])
            }),
            Some(_) if info.gives_routes() => self.likeness(reading, probe) > Some(0),
            Some(_) => is_silent || self.is_readable(reading, probe),
            // Any number could be a mask, but a list of squares cannot be anything else.
            None if ["0", "[]"].contains(&&*reply.output) => {
                self.is_readable(reading, probe) && subject.is_filled_as_in_the_program()
            }
            None => reply.output.starts_with('[') && self.is_readable(reading, probe),
        }
    }

    /// Why the reading's replies may not mean what it takes them for.
    fn doubt_about(&self, reading: &Reading) -> Option<Doubt> {
        let replies =
            reading.convention.probes()[0].clone().filter_map(|probe| self.prober.replies(reading, probe));
        let outputs: Vec<&str> = replies.flatten().map(|reply| reply.output.as_str()).collect();
        Some(Doubt { condition: reading.convention.info().doubt_about(&outputs)?, options: None })
    }

    /// Screens `readings` with a `probe`, and follows up those that come near.
    pub fn screen(&mut self, readings: &[Reading], probe: usize) -> Result<(), LoadError> {
        self.screen_above(readings, probe, 0)
    }

    /// Screens those of `rivals` that are for the leader's task with a probe that it gets wrong, from the one whose
    /// options differ least.
    pub fn challenge_leader(&mut self, mut rivals: Vec<Reading>) -> Result<(), LoadError> {
        let Some(Finding { reading: leader, flaw, .. }) = self.best() else { return Ok(()) };
        let words = |reading: &Reading| -> HashSet<String> {
            reading.options().split([' ', ',']).map(String::from).collect()
        };
        let own = words(leader);
        rivals.retain(|rival| rival.shares_probes(leader));
        rivals.sort_by_cached_key(|rival| words(rival).symmetric_difference(&own).count());
        let (probe, bar) =
            (flaw.unwrap_or(0), flaw.map_or(EXACT_LIKENESS, |it| self.likeness(leader, it).unwrap_or(0)));
        self.prober.limit_budget(RIVALS_BUDGET);
        self.screen_above(&rivals, probe, bar)
    }

    /// If the function keeps state, screens again with a process for each call.
    pub fn screen_in_isolation(&mut self) -> Result<(), LoadError> {
        if !self.keeps_state()? {
            return Ok(());
        }
        let (mut readings, mut seen) = (self.answered(), HashSet::new());
        readings.retain(|it| {
            seen.insert((it.convention.task().key.clone(), it.convention.info().options(), it.call))
        });
        // Each format has its turn before any has a second.
        let mut turns: HashMap<Family, usize> = HashMap::new();
        readings
            .sort_by_cached_key(|it| *turns.entry(it.family()).and_modify(|turn| *turn += 1).or_default());
        readings.truncate(MOST_ISOLATED);
        let mut isolated =
            Self::new(self.subject.clone(), Prober::isolating(&self.subject.submission.options));
        isolated.screen(&readings, 0)?;
        if isolated.is_done() {
            self.findings = isolated.findings;
        }
        Ok(())
    }

    /// Only an answer that is exact, or nearer than `bar`, is followed up.
    fn screen_above(&mut self, mut readings: &[Reading], probe: usize, bar: u32) -> Result<(), LoadError> {
        let mut near: Vec<Screened> = Vec::new();
        let mut count = 0;
        while !readings.is_empty() && !self.is_done() {
            count = self.next_count(&readings[0], count).min(readings.len());
            let mut screened = self.screen_once(readings.split_off(..count).unwrap_or_default(), probe)?;
            self.confirm(screened.iter().filter(|it| it.likeness == EXACT_LIKENESS).cloned().collect())?;
            screened.retain(|it| it.likeness > bar || it.likeness == EXACT_LIKENESS);
            near.extend(screened);
        }
        if self.is_done() { Ok(()) } else { self.weigh(near) }
    }

    /// How many readings to ask before looking at the replies, if the last time it was `count`.
    fn next_count(&self, reading: &Reading, count: usize) -> usize {
        let runnable = &reading.runnable;
        match runnable.setup.mode() {
            _ if self.prober.is_sparing() => 1,
            Mode::Function => (count * 8).max(128),
            Mode::Program if runnable.runner.target.has_driver() => (count * 2).clamp(32, 256),
            Mode::Program => (count * 2).clamp(8, 32),
        }
    }

    /// Asks each reading one probe. Returns every reading of the replies that is at all like the answer.
    fn screen_once(&mut self, readings: &[Reading], probe: usize) -> Result<Vec<Screened>, LoadError> {
        let has_probe = |reading: &&Reading| reading.convention.probes()[0].contains(&probe);
        let readings =
            readings.iter().filter(has_probe).filter(|it| self.prober.is_worth_screening(it, probe));
        let asked: Vec<(&Reading, usize)> = readings.map(|reading| (reading, probe)).collect();
        self.prober.ask(&asked, 0)?;
        let mut alike: Vec<Screened> = Vec::new();
        for (reading, _) in asked {
            let Some(replies) = self.prober.replies(reading, probe) else { continue };
            let (first, place) = (alike.len(), self.screened.len());
            for (reading, likeness) in self.readings_of(reading, probe, &replies) {
                alike.push(Screened { reading, probe, likeness, place });
            }
            self.asked.extend((probe == 0).then(|| reading.clone()));
            let nearest = alike[first..].iter().min_by_key(|it| Reverse(it.likeness)).cloned();
            self.screened.push(nearest.unwrap_or(Screened {
                reading: reading.clone(),
                probe,
                likeness: 0,
                place,
            }));
        }
        Ok(alike)
    }

    /// Each way to read `replies` that is at all like the answer, with its likeness.
    fn readings_of(&self, reading: &Reading, probe: usize, replies: &[&Reply]) -> Vec<(Reading, u32)> {
        let mut texts_seen = Vec::new();
        let mut alike: Vec<(Reading, u32)> = Vec::new();
        for place in self.places(reading) {
            let mut reading = reading.clone();
            reading.call.place = place;
            let Ok(texts) = reading.call.texts(replies, true) else { continue };
            if texts_seen.contains(&texts) {
                continue;
            }
            let borrowed: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
            for convention in Rc::clone(&reading.convention).variants() {
                let likeness = convention.likeness(probe, &borrowed).unwrap_or(0);
                if likeness > 0 {
                    let variant = Reading { convention, ..reading.clone() };
                    if likeness == EXACT_LIKENESS
                        || variant.doubt(self.subject.submission, &self.subject.entry).is_none()
                    {
                        alike.push((variant, likeness));
                    }
                }
            }
            texts_seen.push(texts);
        }
        alike
    }

    /// The places where the answer may be, the likeliest first.
    fn places(&self, reading: &Reading) -> Vec<AnswerPlace> {
        use AnswerPlace::{ExitCode, FirstNumber, LastNumber, Plain, Printed, Unary};
        let options = &self.subject.submission.options;
        match (options.place, reading.runnable.setup.mode()) {
            (Some(place), _) => vec![place],
            _ if reading.call.place == AnswerPlace::Everything => vec![AnswerPlace::Everything],
            _ if options.is_stream || reading.judge().is_some() => vec![Plain],
            (None, Mode::Function) => vec![Plain, Printed, LastNumber, FirstNumber, Unary],
            (None, Mode::Program) => vec![Plain, LastNumber, FirstNumber, Unary, ExitCode],
        }
    }

    /// Finds the first of `exact` that stays exact. A probe that one gets wrong weeds out the rest.
    fn confirm(&mut self, mut exact: Vec<Screened>) -> Result<(), LoadError> {
        while !exact.is_empty() && !self.is_done() {
            let Screened { reading, place, .. } = exact.remove(0);
            let mut doubt = reading.doubt(self.subject.submission, &self.subject.entry);
            if doubt.is_some()
                && self.findings.iter().any(|finding| finding.observed.answers == Answers::Exact)
            {
                continue;
            }
            let probes = self.confirming_probes(&reading);
            if let Some(flaw) = self.first_flaw(&reading, probes.clone())? {
                let rest = exact.iter().map(|it| &it.reading).filter(|other| other.shares_probes(&reading));
                self.prober.ask(&rest.map(|other| (other, flaw)).collect::<Vec<_>>(), MOST_LATE)?;
                exact.retain(|it| !it.reading.shares_probes(&reading) || !self.is_wrong(&it.reading, flaw));
                continue;
            }
            let sure = probes.start..probes.end.min(PROBES_TO_BE_SURE);
            let known = sure.clone().filter(|&probe| self.likeness(&reading, probe).is_some()).count();
            if known + MOST_LATE < sure.len() {
                continue;
            }
            let has_crashed = |probe: usize| {
                let replies = self.prober.replies(&reading, probe).unwrap_or_default();
                replies.iter().all(|reply| reply.has_trouble(FailureKind::Crash))
            };
            if doubt.is_none() && sure.clone().all(has_crashed) {
                doubt = reading.doubt_after_crashing(self.subject.submission);
            }
            if doubt.is_none() && self.first_flaw(&reading, reading.convention.probes()[1].clone())?.is_some()
            {
                doubt = Some(reading.doubt_at_limit());
            }
            self.findings.push(self.finding(&reading, Answers::Exact, doubt, place));
        }
        Ok(())
    }

    /// A few exact answers rule out chance. The rest tell apart conventions that differ only on some inputs,
    /// which a judge's program does not have.
    fn confirming_probes(&self, reading: &Reading) -> Range<usize> {
        const FOR_A_JUDGES_PROGRAM: usize = 6;
        let [all, _] = reading.convention.probes();
        let is_judges_program = reading.judge().is_some() && reading.runnable.setup.mode() == Mode::Program;
        if is_judges_program {
            0..all.end.min(FOR_A_JUDGES_PROGRAM)
        } else if self.prober.is_sparing() {
            0..all.end.min(PROBES_TO_BE_SURE)
        } else {
            all
        }
    }

    /// The first of `probes` that `reading` gets wrong. A program is asked in growing parts, to stop early.
    fn first_flaw(&mut self, reading: &Reading, probes: Range<usize>) -> Result<Option<usize>, LoadError> {
        let has_driver = reading.runnable.runner.target.has_driver();
        let middle = if has_driver { probes.start } else { probes.end.min(probes.start + PROBES_TO_BE_SURE) };
        for part in [probes.start..middle, middle..probes.end] {
            self.prober.ask(&part.clone().map(|probe| (reading, probe)).collect::<Vec<_>>(), MOST_LATE)?;
            if let Some(flaw) = { part }.find(|&probe| self.is_wrong(reading, probe)) {
                return Ok(Some(flaw));
            }
        }
        Ok(None)
    }

    /// Asks the nearest of `near` every probe, and records those whose answers are evidence.
    fn weigh(&mut self, mut near: Vec<Screened>) -> Result<(), LoadError> {
        // Characters and separators that screen alike mostly behave alike.
        let mut seen = HashSet::new();
        near.retain(|Screened { reading, likeness, .. }| {
            let (info, task) = (reading.convention.info(), reading.convention.task().key.to_owned());
            reading.doubt(self.subject.submission, &self.subject.entry).is_none()
                && seen.insert((
                    *likeness,
                    task,
                    info.name(),
                    info.answer_kind(),
                    reading.call,
                    reading.runnable.setup.clone(),
                ))
        });
        let Some(first) = near.first() else { return Ok(()) };
        let is_costly =
            usize::from(first.reading.runnable.setup.mode() == Mode::Program || self.prober.is_sparing());

        let mut nearest = near.clone();
        nearest.sort_by_key(|it| Reverse(it.likeness));
        nearest.truncate(SCORED[is_costly]);
        self.ask_up_to(&nearest, PROBES_TO_BE_SURE)?;
        nearest.sort_by_cached_key(|it| Reverse(self.score(&it.reading)));
        let bar = self.best().filter(|best| best.flaw.is_some()).map_or(0, |best| self.score(&best.reading));
        nearest.retain(|it| self.score(&it.reading) > bar);
        nearest.truncate(WEIGHED[is_costly]);
        let Some(top) = nearest.first().map(|it| it.reading.clone()) else { return Ok(()) };

        // A misreading can cancel part of a bug, and so look nearer. The plainer conventions of the same format
        // must have their turn, and so must the likeliest of all.
        let is_kin = |it: &&Screened| {
            it.reading.family() == top.family()
                && it.reading.convention.info().answer_kind() == top.convention.info().answer_kind()
        };
        let more = WEIGHED[is_costly] / 2;
        nearest.extend(near.iter().filter(is_kin).take(more).chain(near.iter().take(more)).cloned());
        // A solver that counts from 1 is often right from 0 too, and must not be blamed for its bounds.
        let unnumbered = |it: &Reading| it.convention.task().key.replace(",from-1", "");
        let twin = |Screened { reading, .. }: &Screened| {
            let is_other = |it: &Reading| it.convention.task().key != reading.convention.task().key;
            let it = self
                .screened
                .iter()
                .find(|it| is_other(&it.reading) && unnumbered(&it.reading) == unnumbered(reading))?;
            Some(Screened { reading: Reading { call: reading.call, ..it.reading.clone() }, ..it.clone() })
        };
        nearest.extend(nearest.iter().filter_map(twin).collect::<Vec<Screened>>());
        self.ask_up_to(&nearest, usize::MAX)?;
        let mut weighed: HashSet<(String, usize)> = HashSet::new();
        for screened in nearest {
            if weighed.insert((screened.reading.options(), screened.place)) {
                self.record_evidence(screened);
            }
        }
        self.findings.sort_by_key(|finding| finding.place);
        Ok(())
    }

    fn record_evidence(&mut self, Screened { reading, place, .. }: Screened) {
        let [probes, _] = reading.convention.probes();
        let replies: Vec<Option<Vec<&Reply>>> =
            probes.clone().map(|probe| self.prober.replies(&reading, probe)).collect();
        let is_flawed = probes.clone().any(|probe| self.is_wrong(&reading, probe));
        let evidence = if is_flawed { reading.convention.evidence(reading.call, &replies) } else { 0 };
        if evidence > 0 {
            let exact = probes
                .clone()
                .filter(|&probe| self.likeness(&reading, probe) == Some(EXACT_LIKENESS))
                .count();
            // One or two may be chance, however few the probes are.
            let exact = if exact > 2 { exact } else { 0 };
            let answers = Answers::Alike { evidence, exact: (100 * exact / probes.len()) as u32 };
            self.findings.push(self.finding(&reading, answers, self.doubt_about(&reading), place));
        }
    }

    /// Whether a function answers some probes differently in a new process and in another order. One probe in
    /// a wrong convention may then have spoilt all that followed.
    fn keeps_state(&self) -> Result<bool, LoadError> {
        const ASKED_AGAIN: usize = 12;
        let answered = self.answered();
        let Some(runnable) = answered.last().map(|reading| &reading.runnable) else { return Ok(false) };
        // Formats that it cannot read may all leave its state as it was, so they are taken from the whole list.
        let spread = answered.iter().rev().step_by(answered.len().div_ceil(ASKED_AGAIN));
        let again = spread.filter(|it| it.runnable.setup == runnable.setup);
        let (mut requests, mut before): (Vec<Request>, Vec<&Reply>) = Default::default();
        for reading in again {
            requests.extend(reading.requests(0));
            before.extend(self.prober.replies(reading, 0).unwrap_or_default());
        }
        let after = self.prober.run(runnable, &requests.iter().collect::<Vec<_>>())?;
        Ok(after
            .iter()
            .zip(before)
            .any(|(after, before)| after.as_ref().is_some_and(|it| it.output != before.output)))
    }

    /// The first reply to each probe that was screened.
    pub fn screening_replies(&self) -> Vec<(&Screened, &Reply)> {
        let with_reply = |it| Some((it, *self.replies_to(it)?.first()?));
        self.screened.iter().filter_map(with_reply).collect()
    }

    /// The reading that came nearest, if over a third of its first answers are exact. Any other may be near by chance.
    pub fn nearest_miss(&self) -> Option<&Screened> {
        let exact = |it: &&Screened| {
            let probes = it.reading.convention.probes()[0].clone().take(PROBES_TO_BE_SURE);
            probes.filter(|&probe| self.likeness(&it.reading, probe) == Some(EXACT_LIKENESS)).count()
        };
        let alike = self.screened.iter().filter(|it| it.likeness > 0);
        alike.min_by_key(|it| Reverse(exact(it))).filter(|it| 3 * exact(it) > PROBES_TO_BE_SURE)
    }

    fn replies_to(&self, screened: &Screened) -> Option<Vec<&Reply>> {
        self.prober.replies(&screened.reading, screened.probe)
    }

    /// A name or a module that is missing, or else the commonest crash of a solver that never ran to its end.
    pub fn own_crash(&self) -> Option<Crash> {
        let replies: Vec<&Reply> = self.screening_replies().into_iter().map(|(_, reply)| reply).collect();
        let mut crashes: Vec<Crash> =
            replies.iter().filter_map(|it| Crash::of(it, self.subject.submission.source())).collect();
        crashes.retain(|crash| !crash.is_misreading);
        if let Some(missing) = crashes.iter().find(|it| it.is_undefined_name() || it.shows(Sign::Missing)) {
            return Some(missing.clone());
        }
        if replies.iter().any(|reply| reply.trouble.is_none() || reply.is_late()) {
            return None;
        }
        let mut counts: HashMap<&str, usize> = HashMap::new();
        crashes.iter().for_each(|crash| *counts.entry(&crash.message).or_default() += 1);
        crashes.iter().min_by_key(|crash| Reverse(counts[&*crash.message])).cloned()
    }

    /// The readings for whole inputs whose first probe ran to its end, the likeliest first.
    fn answered(&self) -> Vec<Reading> {
        let has_answered = |reading: &&Reading| {
            let replies = self.prober.replies(reading, 0);
            reading.convention.info().domain().is_none()
                && replies.is_some_and(|it| it.iter().all(|it| it.trouble.is_none()))
        };
        self.asked.iter().filter(has_answered).cloned().collect()
    }

    /// Asks each reading its first `count` probes.
    fn ask_up_to(&mut self, screened: &[Screened], count: usize) -> Result<(), LoadError> {
        let mut probes: Vec<(&Reading, usize)> = Vec::new();
        for Screened { reading, .. } in screened {
            probes.extend(reading.convention.probes()[0].clone().take(count).map(|probe| (reading, probe)));
        }
        self.prober.ask(&probes, MOST_LATE)
    }

    /// The summed likeness of the first few probes.
    fn score(&self, reading: &Reading) -> u32 {
        let probes = reading.convention.probes()[0].clone().take(PROBES_TO_BE_SURE);
        probes.filter_map(|probe| self.likeness(reading, probe)).sum()
    }

    fn is_wrong(&self, reading: &Reading, probe: usize) -> bool {
        self.likeness(reading, probe).is_some_and(|likeness| likeness != EXACT_LIKENESS)
    }

    /// `None` if the probe is unknown: it was not asked, it timed out, or it is past the range of a type.
    /// An answer counts even before a crash, which is then a bug for the test to report.
    pub fn likeness(&self, reading: &Reading, probe: usize) -> Option<u32> {
        let replies = self.prober.replies(reading, probe)?;
        let is_at_limit = reading.convention.probes()[1].contains(&probe);
        if replies.iter().any(|reply| reply.is_late() || (reply.is_misfit && is_at_limit)) {
            return None;
        }
        let Ok(texts) = reading.call.texts(&replies, true) else { return Some(0) };
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        Some(reading.convention.likeness(probe, &texts).unwrap_or(0))
    }

    /// Whether the reply to a probe holds an answer of the kind that `reading` wants, right or wrong.
    fn is_readable(&self, reading: &Reading, probe: usize) -> bool {
        let texts = self.prober.replies(reading, probe).and_then(|it| reading.call.texts(&it, false).ok());
        texts.is_some_and(|it| {
            reading.convention.likeness(probe, &it.iter().map(AsRef::as_ref).collect::<Vec<_>>()).is_some()
        })
    }
}
