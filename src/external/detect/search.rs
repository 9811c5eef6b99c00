//! The search of one function's, or one program's, conventions.
//!
//! One probe screens each. A convention that is exact on it and on the next few settles the matter. Failing
//! that, the nearest are asked every probe, and the best is taken only if the problem finds evidence in
//! its answers. The rest are then screened by a probe that the best gets wrong.

use super::bench::{Bench, Family};
use super::miss::Exchange;
use crate::external::exchange::{Reply, Request};
use crate::external::manner::{Manner, Reading};
use crate::external::solver::Calling;
use crate::external::subject::Way;
use crate::harness::References;
use crate::model::{FailureKind, Outcome, Problem, Scope, Trial};
use crate::protocol::{Convention, EXACT, Protocol, SURE_PROBES, Spelling};
use crate::text::{Error, quoted};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// After this long, no further conventions are screened.
const SCREENING_TIME: Duration = Duration::from_secs(25);

/// How many of the first probes may serve to screen the likeliest conventions.
const SCREENING_PROBES: usize = 3;

/// A slow solver may be late on this many of the sure probes: the full board, and what follows it.
const MOST_LATE: usize = 3;

/// How many conventions are asked every probe at a time, and how many in a round. A right one is among the
/// first few unless the solver is far off, and each costs a slow program seconds.
const AT_A_TIME: usize = 4;
const MOST_WEIGHED: usize = 48;
const MOST_WEIGHED_IF_COSTLY: usize = 8;

/// How many conventions are tried in fresh processes, for a solver that keeps state.
const MOST_ISOLATED: usize = 32;

/// An input with its right answer.
pub type Solved<P> = (<P as Problem>::Input, <P as Problem>::Answer);

type ProbeFor<'f, S, P> = &'f dyn Fn(&mut S, &Calling<P>) -> Option<Solved<P>>;
type ChooseProbes<'f, P> = &'f dyn Fn(&[Solved<P>]) -> Vec<Solved<P>>;

/// A convention, and how well it did.
#[derive(Clone)]
pub struct Fit<P: Protocol> {
    pub calling: Calling<P>,
    /// The summed likeness of the sure probes.
    score: u32,
    /// How strong the evidence for it is.
    evidence: u32,
    /// A probe that it gets wrong, or `None` if it is exact on all that it was asked.
    pub flaw: Option<Solved<P>>,
}

impl<P: Protocol> Fit<P> {
    /// Whether its answers to the sure probes are on the whole less than half way to right.
    pub fn is_far_off(&self) -> bool {
        self.score < EXACT * SURE_PROBES as u32 / 2
    }

    fn exact(calling: Calling<P>) -> Self {
        Self { calling, score: u32::MAX, evidence: u32::MAX, flaw: None }
    }
}

pub struct Search<'a, P: Protocol> {
    pub bench: Bench<'a>,
    way: &'a Way,
    scope: &'a Scope,
    readings: Vec<Reading>,
    /// Whether an answer counts even before a crash, which is then a bug for the check to report.
    pub is_lenient: bool,
    /// Whether each request may take seconds, so that none is sent before it is needed.
    pub is_slow: bool,
    probes: HashMap<&'static str, Rc<[Solved<P>]>>,
    /// What each convention made of the screening probe, in the order asked.
    screened: Vec<(u32, Calling<P>)>,
    start: Instant,
}

impl<'a, P: Protocol> Search<'a, P> {
    pub fn new(way: &'a Way, scope: &'a Scope, readings: Vec<Reading>, timeout: Duration) -> Self {
        let (bench, probes, screened) = (Bench::new(way, timeout), HashMap::new(), Vec::new());
        Self {
            bench,
            way,
            scope,
            readings,
            is_lenient: true,
            is_slow: false,
            probes,
            screened,
            start: Instant::now(),
        }
    }

    /// Looks for the answer in other places of the same replies.
    pub fn read_as(&mut self, readings: Vec<Reading>) {
        (self.readings, self.start) = (readings, Instant::now());
    }

    /// The best of the callings in `rounds`, if it is exact or there is evidence for it.
    pub fn best(
        &mut self,
        rounds: &mut dyn Iterator<Item = Vec<Calling<P>>>,
    ) -> Result<Option<Fit<P>>, Error> {
        let mut best: Option<Fit<P>> = None;
        let mut first_round: Vec<Calling<P>> = Vec::new();
        for round in rounds {
            if first_round.is_empty() {
                first_round.clone_from(&round);
            }
            best = self.improve(best, round, 0)?;
            if best.as_ref().is_some_and(|best| best.flaw.is_none()) || self.is_over() {
                return Ok(best);
            }
        }
        // The first probe may be just where the solver's bug strikes, so the likeliest get others.
        for other in 1..SCREENING_PROBES {
            let was_found = best.is_some();
            if best.as_ref().is_none_or(|best| best.flaw.is_some()) && !self.is_over() {
                if was_found {
                    self.bench.forget_hangs();
                }
                best = self.improve(best, first_round.clone(), other)?;
            }
            if was_found {
                break;
            }
        }
        Ok(best)
    }

    /// A calling that is exact on the sure probes and on all of `failed`, which `old` is not.
    pub fn rescue(
        &mut self,
        rounds: &mut dyn Iterator<Item = Vec<Calling<P>>>,
        old: &Calling<P>,
        failed: &[Solved<P>],
    ) -> Result<Option<Calling<P>>, Error> {
        for mut round in rounds {
            round.retain(|calling| self.is_rival(calling, old));
            for chunk in round.chunks(self.chunk_size()) {
                if self.is_over() {
                    return Ok(None);
                }
                let exact = self
                    .screen(chunk, &|_, _| Some(failed[0].clone()))?
                    .into_iter()
                    .filter(|(likeness, _)| *likeness == EXACT);
                if let Some(found) = self.first_exact(exact.map(|(_, calling)| calling).collect(), failed)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// A calling that is exact when each probe has a process to itself. One probe in a wrong convention
    /// can spoil the state of a function for all that follow.
    pub fn isolated(&mut self) -> Result<Option<Fit<P>>, Error> {
        let mut seen: HashSet<(String, Manner)> = HashSet::new();
        let mut callings: Vec<Calling<P>> =
            self.screened.clone().into_iter().map(|(_, calling)| calling).collect();
        callings.retain(|calling| {
            let has_answered =
                self.probe(calling, 0).is_some_and(|probe| self.answer(calling, &probe.0).is_some());
            has_answered
                && calling.convention.domain().is_none()
                && seen.insert((calling.convention.name(), calling.manner))
        });
        'callings: for calling in callings.into_iter().take(MOST_ISOLATED) {
            let probes = self.probes(&calling);
            for probe in probes.iter().take(SURE_PROBES) {
                for request in calling.requests(&probe.0, &self.way.types) {
                    self.bench.ask_alone(request)?;
                }
                if self.likeness(&calling, probe) != Some(EXACT) {
                    continue 'callings;
                }
            }
            return Ok(Some(Fit::exact(calling)));
        }
        Ok(None)
    }

    /// What was sent in each convention, and what came back.
    pub fn exchanges(&mut self, is_whole: bool) -> Vec<Exchange> {
        let mut screened = std::mem::take(&mut self.screened);
        let mut exchanges: Vec<Exchange> = Vec::new();
        if !is_whole {
            // Among equals, the first that ran to its end tells most.
            screened.sort_by_cached_key(|(likeness, calling)| {
                let reply = self
                    .probe(calling, 0)
                    .and_then(|probe| self.replies(calling, &probe.0)?.first().copied());
                (
                    Reverse(*likeness),
                    reply.map_or((true, true), |reply| (reply.is_misfit, reply.trouble.is_some())),
                )
            });
        }
        for (likeness, calling) in screened {
            exchanges.extend(self.exchange(likeness, &calling));
            if !is_whole && !exchanges.is_empty() {
                break;
            }
        }
        exchanges
    }

    /// The first probe that `calling` is known to get wrong.
    fn exchange(&mut self, likeness: u32, calling: &Calling<P>) -> Option<Exchange> {
        let probes = self.probes(calling);
        let (input, expected) = probes.iter().find(|probe| self.likeness(calling, probe) != Some(EXACT))?;
        let reply = *self.replies(calling, input)?.first()?;
        let question = calling.convention.questions(input).swap_remove(0);
        let spelling =
            if calling.manner.delivery.is_for_function() { Spelling::Python } else { Spelling::Parted(" ") };
        Some(Exchange {
            likeness,
            options: calling.options(),
            entry: calling.manner.entry,
            sent: spelling.joined(&question, ", "),
            wanted: P::describe(&calling.convention.restate(input, expected.clone())),
            got: match &reply.trouble {
                Some(trouble) => format!("{}: {}", trouble.kind, trouble.detail),
                None => quoted(&reply.output),
            },
            asides: reply.asides(),
        })
    }

    pub fn is_out_of_time(&self) -> bool {
        self.start.elapsed() > SCREENING_TIME
    }

    fn is_over(&self) -> bool {
        self.is_out_of_time() || self.bench.is_unheeded()
    }

    /// Whether `calling` is worth trying against `best`. Only a cheap solver is tried in other formats.
    fn is_rival(&self, calling: &Calling<P>, best: &Calling<P>) -> bool {
        let (new, old) = (&calling.convention, &best.convention);
        new.format() == old.format()
            || (new.domain().is_none() && old.domain().is_none() && !self.way.runner.is_costly())
    }

    /// How many callings to screen before looking at the replies.
    fn chunk_size(&self) -> usize {
        match self.way.runner.target.has_driver() {
            _ if self.is_slow => 1,
            true if self.way.unforked.is_none() => usize::MAX,
            true => 128,
            false => 16,
        }
    }

    /// `best`, or one of `round` that does better. Without a `best`, they are screened by probe number `first`.
    fn improve(
        &mut self,
        best: Option<Fit<P>>,
        mut round: Vec<Calling<P>>,
        first: usize,
    ) -> Result<Option<Fit<P>>, Error> {
        let flaw = best.as_ref().and_then(|best| best.flaw.clone());
        let mut bar = 0;
        if let (Some(best), Some(flaw)) = (&best, &flaw) {
            round.retain(|calling| self.is_rival(calling, &best.calling));
            bar = self.likeness(&best.calling, flaw).unwrap_or(0);
        }
        let mut plausible: Vec<(u32, Calling<P>)> = Vec::new();
        for chunk in round.chunks(self.chunk_size()) {
            let screened =
                self.screen(chunk, &|search, calling| flaw.clone().or_else(|| search.probe(calling, first)))?;
            let exact = screened
                .iter()
                .filter(|(likeness, _)| *likeness == EXACT)
                .map(|(_, calling)| calling.clone());
            if let Some(calling) = self.first_exact(exact.collect(), &[])? {
                return Ok(Some(Fit::exact(calling)));
            }
            plausible.extend(screened.into_iter().filter(|(likeness, _)| *likeness > bar));
            if self.is_over() {
                break;
            }
        }
        let rival = self.weigh(plausible, best.as_ref())?;
        Ok(rival.or(best))
    }

    /// Asks each of `callings` one probe. Returns every way to read the replies that is at all like the answer.
    fn screen(
        &mut self,
        callings: &[Calling<P>],
        probe_for: ProbeFor<'_, Self, P>,
    ) -> Result<Vec<(u32, Calling<P>)>, Error> {
        let mut asked: Vec<(&Calling<P>, Solved<P>, Vec<Request>)> = Vec::new();
        for calling in callings {
            if let Some(probe) = probe_for(self, calling).filter(|_| !self.bench.hangs(family(calling))) {
                asked.push((calling, probe.clone(), calling.requests(&probe.0, &self.way.types)));
            }
        }
        let requests = asked.iter().flat_map(|(calling, _, requests)| {
            requests.iter().map(|request| (family(calling), request.clone()))
        });
        self.bench.ask(requests.collect(), 0)?;
        let mut plausible: Vec<(u32, Calling<P>)> = Vec::new();
        for (calling, probe, requests) in asked {
            let Some(replies) =
                requests.iter().map(|request| self.bench.reply(request)).collect::<Option<Vec<&Reply>>>()
            else {
                continue;
            };
            let before = plausible.len();
            let is_silent_failure = |reply: &&Reply| {
                reply.trouble.is_some() && reply.output.is_empty() && reply.printed.is_empty()
            };
            if !replies.iter().any(is_silent_failure) || self.readings.contains(&Reading::ExitCode) {
                for convention in calling.convention.variants() {
                    let mut variant = Calling::<P>::new(convention, calling.manner);
                    for &reading in &self.readings {
                        variant.manner.reading = reading;
                        let likeness =
                            likeness_of::<P>(&probe, &variant.outcome(&probe.0, &replies, self.is_lenient));
                        plausible.extend(
                            likeness
                                .filter(|&likeness| likeness > 0)
                                .map(|likeness| (likeness, variant.clone())),
                        );
                    }
                }
            }
            let nearest = plausible[before..].iter().min_by_key(|(likeness, _)| Reverse(*likeness));
            self.screened.push(nearest.cloned().unwrap_or_else(|| (0, calling.clone())));
        }
        Ok(plausible)
    }

    /// The first of `callings` that is exact on the sure probes and on `more`. What one gets wrong weeds the rest.
    fn first_exact(
        &mut self,
        mut callings: Vec<Calling<P>>,
        more: &[Solved<P>],
    ) -> Result<Option<Calling<P>>, Error> {
        while !callings.is_empty() {
            let first = callings.remove(0);
            let mut probes: Vec<Solved<P>> = self.probes(&first).iter().take(SURE_PROBES).cloned().collect();
            probes.splice(0..0, more.iter().cloned());
            self.ask(std::slice::from_ref(&first), &|_| probes.clone())?;
            let likenesses: Vec<Option<u32>> =
                probes.iter().map(|probe| self.likeness(&first, probe)).collect();
            let is_flaw = |at: &usize| likenesses[*at].map_or(*at < more.len(), |likeness| likeness != EXACT);
            let Some(flaw) = (0..probes.len()).find(is_flaw).map(|at| &probes[at]) else {
                if likenesses.iter().filter(|likeness| likeness.is_none()).count() <= MOST_LATE {
                    return Ok(Some(first));
                }
                continue;
            };
            let is_alike = |other: &Calling<P>| {
                other.convention.domain().is_none() || first.convention.domain().is_some()
            };
            let alike: Vec<Calling<P>> = callings.iter().filter(|other| is_alike(other)).cloned().collect();
            self.ask(&alike, &|_| vec![flaw.clone()])?;
            callings.retain(|other| !is_alike(other) || self.likeness(other, flaw) == Some(EXACT));
        }
        Ok(None)
    }

    /// The best of `plausible` for which there is evidence, if it does better than `old`.
    fn weigh(
        &mut self,
        mut plausible: Vec<(u32, Calling<P>)>,
        old: Option<&Fit<P>>,
    ) -> Result<Option<Fit<P>>, Error> {
        // Characters and separators that screen alike mostly behave alike.
        let mut seen = HashSet::new();
        plausible.retain(|(likeness, Calling { convention, manner, .. })| {
            seen.insert((*likeness, convention.name(), convention.answer_kind(), *manner))
        });
        let is_costly = self.way.runner.is_costly() || self.is_slow;
        let mut nearest: Vec<&(u32, Calling<P>)> = plausible.iter().collect();
        nearest.sort_by_cached_key(|(likeness, _)| Reverse(*likeness));
        nearest.truncate(if is_costly { MOST_WEIGHED_IF_COSTLY } else { MOST_WEIGHED });
        let callings: Vec<Calling<P>> = nearest.into_iter().map(|(_, calling)| calling.clone()).collect();
        self.ask(&callings, &|probes| probes.iter().take(SURE_PROBES).cloned().collect())?;
        let mut fits: Vec<Fit<P>> = callings.into_iter().map(|calling| self.fit(calling)).collect();
        fits.retain(|fit| old.is_none_or(|old| fit.score > old.score));
        fits.sort_by_cached_key(|fit| Reverse(fit.score));
        for few in fits.chunks(if is_costly { 1 } else { AT_A_TIME }).take(if old.is_some() {
            1
        } else {
            usize::MAX
        }) {
            let Some(found) = self.strongest(few.iter().map(|fit| fit.calling.clone()).collect())? else {
                continue;
            };
            // A misreading can cancel part of a bug, and so look nearer. Its plainer kin must have their turn,
            // and so must the likeliest of all.
            let is_kin = |calling: &&Calling<P>| {
                family(calling) == family(&found.calling)
                    && calling.convention.answer_kind() == found.calling.convention.answer_kind()
            };
            let kin = plausible.iter().map(|(_, calling)| calling).filter(is_kin).take(if is_costly {
                1
            } else {
                AT_A_TIME
            });
            let likeliest =
                plausible.iter().map(|(_, calling)| calling).take(if is_costly { 0 } else { AT_A_TIME });
            let best = self.strongest(kin.chain([&found.calling]).chain(likeliest).cloned().collect())?;
            return Ok(best.filter(|best| old.is_none_or(|old| is_clearly_more(best.evidence, old.evidence))));
        }
        Ok(None)
    }

    /// The first of `callings` with about the most evidence, once they have been asked every probe.
    fn strongest(&mut self, callings: Vec<Calling<P>>) -> Result<Option<Fit<P>>, Error> {
        self.ask(&callings, &<[_]>::to_vec)?;
        let weighed = callings
            .into_iter()
            .map(|calling| Fit { evidence: self.evidence(&calling), ..self.fit(calling) });
        let weighed: Vec<Fit<P>> = weighed.filter(|fit| fit.evidence > 0 && fit.flaw.is_some()).collect();
        let most = weighed.iter().map(|fit| fit.evidence).max().unwrap_or(0);
        Ok(weighed.into_iter().find(|fit| !is_clearly_more(most, fit.evidence)))
    }

    fn fit(&mut self, calling: Calling<P>) -> Fit<P> {
        let probes = self.probes(&calling);
        let sure = || {
            probes.iter().take(SURE_PROBES).map(|probe| (self.likeness(&calling, probe).unwrap_or(0), probe))
        };
        let (score, flaw) =
            (sure().map(|(likeness, _)| likeness).sum(), sure().find(|(likeness, _)| *likeness != EXACT));
        Fit { flaw: flaw.map(|(_, probe)| probe.clone()), score, evidence: 0, calling }
    }

    fn evidence(&mut self, calling: &Calling<P>) -> u32 {
        let probes = self.probes(calling);
        let trial = |(input, expected): &Solved<P>| Trial {
            input: input.clone(),
            expected: expected.clone(),
            actual: self.answer(calling, input),
        };
        P::evidence(&probes.iter().map(trial).collect::<Vec<Trial<P>>>())
    }

    /// Asks each of `callings` the probes that `choose` takes from its own.
    fn ask(&mut self, callings: &[Calling<P>], choose: ChooseProbes<'_, P>) -> Result<(), Error> {
        let mut requests: Vec<(Family, Request)> = Vec::new();
        for calling in callings {
            for (input, _) in choose(&self.probes(calling)) {
                requests.extend(
                    calling
                        .requests(&input, &self.way.types)
                        .into_iter()
                        .map(|request| (family(calling), request)),
                );
            }
        }
        self.bench.ask(requests, MOST_LATE)
    }

    fn probes(&mut self, calling: &Calling<P>) -> Rc<[Solved<P>]> {
        let convention = &calling.convention;
        let probes = self.probes.entry(convention.format()).or_insert_with(|| {
            let (inputs, references) = (convention.probes(self.scope), References::<P>::all());
            inputs.into_iter().filter_map(|input| Some((input.clone(), references.answer(&input)?))).collect()
        });
        Rc::clone(probes)
    }

    fn probe(&mut self, calling: &Calling<P>, number: usize) -> Option<Solved<P>> {
        self.probes(calling).get(number).cloned()
    }

    fn replies(&self, calling: &Calling<P>, input: &P::Input) -> Option<Vec<&Reply>> {
        calling.requests(input, &self.way.types).iter().map(|request| self.bench.reply(request)).collect()
    }

    fn answer(&self, calling: &Calling<P>, input: &P::Input) -> Option<P::Answer> {
        calling.outcome(input, &self.replies(calling, input)?, self.is_lenient).answer().cloned()
    }

    /// `None` if the probe was not answered in time, or not asked.
    fn likeness(&self, calling: &Calling<P>, probe: &Solved<P>) -> Option<u32> {
        likeness_of::<P>(
            probe,
            &calling.outcome(&probe.0, &self.replies(calling, &probe.0)?, self.is_lenient),
        )
    }
}

/// A mirrored or shifted reading of one same bug can get a tenth more by luck.
fn is_clearly_more(evidence: u32, other: u32) -> bool {
    u64::from(evidence) * 8 > u64::from(other) * 9
}

pub fn family<P: Protocol>(calling: &Calling<P>) -> Family {
    (calling.convention.format(), calling.manner.delivery)
}

fn likeness_of<P: Protocol>((input, expected): &Solved<P>, outcome: &Outcome<P::Answer>) -> Option<u32> {
    match outcome {
        Outcome::Answer(actual) => {
            Some(P::correction(input, expected, actual).map_or(EXACT, |right| P::likeness(&right, actual)))
        }
        Outcome::Failed(trouble) if trouble.kind == FailureKind::Timeout => None,
        _ => Some(0),
    }
}
