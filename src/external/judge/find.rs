//! Finds which judge a solver was written for, by its function's name and by its answers.

use super::Judge;
use super::form::Form;
use super::sitting::{Sitting, functions, plain_name};
use crate::external::Miss;
use crate::external::detect::Exchange;
use crate::external::exchange::Reply;
use crate::external::subject::{Mode, Origin, Subject};
use crate::model::FailureKind;
use crate::model::dice::seeded;
use crate::piece::Trip;
use crate::protocol::moves::agreement;
use crate::protocol::{SURE_PROBES, integer};
use crate::search::trips::moves;
use crate::text::{Error, listed, quoted};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

/// The time for a probe, beyond start-up. A program that gets another judge's input may well hang.
const PROBE_TIME: Duration = Duration::from_secs(1);

const PROBES: u64 = 20;

/// A first answer further off than this is the answer to some other question.
const FAR_OFF: u128 = 12;

/// What to look at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// A whole program, and functions that have a judge's name.
    Likely,
    /// Functions with other names. Those may have limits of their own, so only a right one is taken.
    Nameless,
}

pub enum Finding<'a> {
    Sure(Sitting<'a>),
    /// It is nearly a judge's solver, and no other kind.
    Unsure(Miss),
    /// The judges to whose inputs it gives some kind of answer. There may be none.
    Candidates(Vec<&'a str>),
}

/// How well a solver's answers fit a judge, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Silent,
    /// It gives answers that can be read.
    Readable,
    /// They vary, too.
    Varied,
    /// Each could be the length of some route.
    Roundabout,
    /// They would be right in the judge's words.
    Reworded,
    /// They would be right if squares were numbered in the other way.
    Renumbered,
    /// They follow the right ones beyond doubt.
    Evident,
    Exact,
}

impl Judge {
    /// Small trips away from the limits, with answers that vary, and then the sample.
    fn probes(&self) -> Vec<Trip> {
        let sides = if self.limits.ends.contains(&None) { [8, 10] } else { [5, 8] };
        let small = (0..10 * PROBES).map(|run| self.limits.generate_up_to(&mut seeded(5, run), sides, false));
        let mut small: Vec<Trip> = small.filter(|trip| self.doubt(trip).is_none()).collect();
        let mut times: HashMap<i128, u64> = HashMap::new();
        // The first with each answer, then the second with each, and so on.
        small.sort_by_cached_key(|trip| {
            *times.entry(moves(trip)).and_modify(|times| *times += 1).or_default()
        });
        small.into_iter().take(PROBES as usize).chain(self.sample.iter().cloned()).collect()
    }

    /// Whether nothing else would have a function of that name and shape.
    fn has_telling_name(&self) -> bool {
        self.has_compound_name() || self.row.arguments.len() > 4
    }

    fn has_compound_name(&self) -> bool {
        self.row.function.as_ref().is_some_and(|name| plain_name(name) != *name)
    }

    fn is_mentioned_in(&self, subject: &Subject<'_>) -> bool {
        let (Some(name), Some(source)) = (&self.row.function, subject.source()) else { return false };
        source
            .text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| plain_name(word) == plain_name(name))
    }
}

/// For each number that answers `trips`, the right one and the solver's.
fn pairs(form: Form<'_>, trips: &[Trip], replies: &[Reply]) -> Vec<(i128, Option<i128>)> {
    let of_trip = |(at, trip): (usize, &Trip)| {
        // An answer counts even before a crash, which is then a bug for the check to report.
        let output = replies.get(at).map_or("", |reply| reply.output.trim());
        let said = form.read(trip, output).unwrap_or_else(|_| form.skim(trip, output).into_iter().collect());
        form.right(trip).into_iter().enumerate().map(move |(at, right)| (right, said.get(at).copied()))
    };
    trips.iter().enumerate().flat_map(of_trip).collect()
}

fn is_exact(pairs: &[(i128, Option<i128>)]) -> bool {
    pairs.iter().all(|&(right, said)| said == Some(right))
}

/// Whether the solver's answer is no less than the right one, and has its parity.
fn is_some_route(&(right, said): &(i128, Option<i128>)) -> bool {
    said.is_some_and(|said| said >= right && said.abs_diff(right).is_multiple_of(2))
}

impl<'a> Sitting<'a> {
    /// Whether each reply ends in the right number for its trip, whatever else it holds.
    fn ends_well(&self, trips: &[Trip], replies: &[Reply]) -> bool {
        let ends_well = |(trip, reply): (&Trip, &Reply)| {
            let words = reply.output.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
            words.filter_map(integer).next_back().as_slice() == self.form.right(trip)
        };
        replies.len() == trips.len() && trips.iter().zip(replies).all(ends_well)
    }

    fn answers(&self, trips: &[Trip], are_together: bool) -> Result<Vec<(i128, Option<i128>)>, Error> {
        Ok(pairs(self.form, trips, &self.hear(trips, are_together)?))
    }

    fn fit(&self) -> Result<Fit, Error> {
        let timeout = self.subject.options.timeout();
        self.way.runner.begin_probing(if self.is_named { timeout } else { PROBE_TIME.min(timeout) });
        let probes = self.judge().probes();
        // The first probe may be just where its bug strikes.
        let is_near = |pair: &(i128, Option<i128>)| {
            pair.1.is_some_and(|said| said >= 0 && said.abs_diff(pair.0) <= FAR_OFF) || is_some_route(pair)
        };
        let mut is_worth_asking = self.is_named;
        for probe in probes.chunks(1).take(if self.is_named { 0 } else { 2 }) {
            let replies = self.hear(probe, false)?;
            is_worth_asking =
                pairs(self.form, probe, &replies).iter().any(is_near) || self.ends_well(probe, &replies);
            if is_worth_asking || replies.iter().any(|reply| reply.has_trouble(FailureKind::Timeout)) {
                break;
            }
        }
        if !is_worth_asking {
            return Ok(Fit::Silent);
        }
        let mut answers = self.answers(&probes, true)?;
        if is_exact(&answers) {
            return Ok(Fit::Exact);
        }
        let few = &probes[..SURE_PROBES.min(probes.len())];
        let is_unread =
            agreement(&answers) == 0 && !self.is_named && answers.iter().any(|pair| pair.1.is_none());
        if is_unread && self.ends_well(few, &self.hear(few, false)?) && !is_exact(&self.answers(few, false)?)
        {
            return Ok(Fit::Reworded);
        }
        let renumbered = Self { form: Form { from: 1 - self.form.from, ..self.form }, ..self.clone() };
        let is_numbered = self.judge().limits.numbered_from.is_some() && probes[0].size.is_some();
        let is_told = self.is_named && self.judge().has_telling_name();
        if is_numbered && !is_told && is_exact(&renumbered.answers(&probes, true)?) {
            return Ok(Fit::Renumbered);
        }
        // What one case leaves behind can spoil all that follow.
        if agreement(&answers) == 0 && !is_told && self.takes_many_cases() && is_exact(&answers[..1]) {
            answers = self.answers(&probes, false)?;
        }
        let said: HashSet<i128> = answers.iter().filter_map(|pair| pair.1).collect();
        Ok(match said.len() {
            0 => Fit::Silent,
            _ if is_told || agreement(&answers) > 0 => Fit::Evident,
            1 | 2 => Fit::Readable,
            _ if answers.iter().all(is_some_route) => Fit::Roundabout,
            _ => Fit::Varied,
        })
    }

    /// Its fit, in its judge's old dialect if that is the better.
    fn best_fit(self) -> Result<(Fit, Self), Error> {
        let fit = self.fit()?;
        let Some(old) = Some(&self).filter(|_| fit < Fit::Exact).and_then(Self::in_dialect) else {
            return Ok((fit, self));
        };
        let old_fit = old.fit()?;
        Ok(if old_fit >= fit { (old_fit, old) } else { (fit, self) })
    }

    /// What to say of it if it gives no answer of any kind.
    fn silence(&self) -> Result<Option<Miss>, Error> {
        self.way.runner.begin_probing(self.subject.options.timeout());
        let probes: Vec<Trip> = self.judge().probes().into_iter().rev().take(3).collect();
        let replies = self.hear(&probes, false)?;
        let is_mute = |reply: &Reply| reply.output.trim().is_empty();
        let Some(reply) = replies.first().filter(|_| replies.iter().all(is_mute)) else { return Ok(None) };
        let got =
            reply.trouble.as_ref().map_or_else(|| quoted(""), |it| format!("{}: {}", it.kind, it.detail));
        let exchange = Exchange {
            likeness: 0,
            options: format!("It gives no answer as a {} for {}:", self.title(), self.judge().name),
            entry: 0,
            sent: self.form.given(&probes[..1]).trim_end().into(),
            wanted: self.form.output(&probes[0]),
            got,
            asides: reply.asides(),
        };
        Ok(Some(Miss::Mute(exchange.shown(""))))
    }

    /// `subject` as a solver for `judge`, which the user has named.
    pub fn named(judge: &'a Judge, subject: &'a Subject<'a>) -> Result<Self, Miss> {
        let mut modes = subject.modes();
        modes.retain(|mode| {
            if *mode == Mode::Program { judge.row.stdin.is_some() } else { judge.row.function.is_some() }
        });
        if modes.is_empty() {
            modes.push(if judge.row.stdin.is_some() { Mode::Program } else { Mode::Function });
        }
        let mut first_miss: Option<Miss> = None;
        for mode in modes {
            let attempt = || -> Result<Self, Miss> {
                let mut sittings = match mode {
                    Mode::Program => {
                        vec![Self::of_program(judge, subject, &Rc::new(subject.open(Origin::Stream)?))]
                    }
                    Mode::Function => Self::of_functions(judge, subject, &functions(subject, "")?)?,
                };
                let mut best = sittings.remove(0).best_fit()?;
                for other in sittings.into_iter().take_while(|_| best.0 < Fit::Evident).collect::<Vec<Self>>()
                {
                    best = Some(other.best_fit()?).filter(|other| other.0 > best.0).unwrap_or(best);
                }
                match best {
                    (Fit::Silent, sitting) => sitting.silence()?.map_or(Ok(sitting), Err),
                    // With another name, it may be any helper.
                    (fit, sitting)
                        if fit < Fit::Renumbered
                            && mode == Mode::Function
                            && !sitting.is_named
                            && subject.options.name.is_none() =>
                    {
                        let name = judge.row.function.as_deref().unwrap_or_default();
                        Err(Miss::Empty(format!(
                            "it defines no function {name}, and none that answers like one. Choose with --name."
                        )))
                    }
                    (_, sitting) => Ok(sitting),
                }
            };
            match attempt() {
                Ok(sitting) => return Ok(sitting),
                Err(miss) => first_miss = first_miss.or(Some(miss)),
            }
        }
        Err(first_miss.expect("there is a mode"))
    }

    /// Which of `judges` the `subject` is for. What does not build or load is for none.
    pub fn find(judges: &[&'a Judge], subject: &'a Subject<'a>, search: Search) -> Finding<'a> {
        let modes = subject.modes();
        let is_program = modes[0] == Mode::Program && search == Search::Likely;
        let (stream, loaded) = (std::cell::OnceCell::new(), std::cell::OnceCell::new());
        let as_program = |judge: &'a Judge| {
            let way = (is_program && judge.row.stdin.is_some())
                .then(|| stream.get_or_init(|| subject.open(Origin::Stream).map(Rc::new)));
            way.and_then(|way| Some(Self::of_program(judge, subject, way.as_ref().ok()?)))
        };
        let as_functions = |judge: &'a Judge| {
            let is_likely = judge.row.function.is_some()
                && (search == Search::Nameless || judge.is_mentioned_in(subject));
            let way = (is_likely && modes.contains(&Mode::Function))
                .then(|| loaded.get_or_init(|| functions(subject, "")));
            let sittings = way.and_then(|way| Self::of_functions(judge, subject, way.as_ref().ok()?).ok());
            let is_wanted = move |it: &Self| {
                (it.is_named || subject.options.name.is_some()) == (search == Search::Likely)
            };
            sittings.into_iter().flatten().filter(is_wanted)
        };
        // A telling name goes before any driver's main. A plain word is not worth a build until the program has failed.
        let is_first = |judge: &&Judge| judge.has_compound_name() && judge.is_mentioned_in(subject);
        let (first, rest) =
            (judges.iter().copied().filter(is_first), judges.iter().copied().filter(|it| !is_first(it)));
        let sittings = (first.flat_map(|judge| {
            as_program(judge).into_iter().chain(std::iter::once(judge).flat_map(as_functions))
        }))
        .chain(rest.clone().filter_map(as_program))
        .chain(rest.flat_map(as_functions));
        let mut fits: Vec<(Fit, Self)> = Vec::new();
        for (fit, sitting) in sittings.filter_map(|sitting| sitting.best_fit().ok()) {
            if fit == Fit::Exact || (fit == Fit::Evident && sitting.is_named) {
                return Finding::Sure(sitting);
            }
            fits.push((fit, sitting));
        }
        conclude(fits, search)
    }
}

fn conclude<'a>(mut fits: Vec<(Fit, Sitting<'a>)>, search: Search) -> Finding<'a> {
    let best = fits.iter().map(|(fit, _)| *fit).max().unwrap_or(Fit::Silent);
    // A function that has a telling name and fails every call is shown with its error.
    let told =
        fits.iter().find(|(_, it)| best < Fit::Varied && it.is_named && it.judge().has_compound_name());
    if let Some(Ok(Some(miss))) = told.map(|(_, sitting)| sitting.silence()) {
        return Finding::Unsure(miss);
    }
    fits.retain(|(fit, _)| *fit == best && best >= Fit::Varied);
    let mut names: Vec<&str> = fits.iter().map(|(_, sitting)| sitting.judge().name.as_str()).collect();
    names.dedup();
    let options =
        listed(names.iter().map(|name| format!("--judge {name}")), usize::MAX).replace(" and ", " or ");
    let because = match (best, fits.pop()) {
        (Fit::Evident, Some((_, sitting))) if names.len() == 1 && search == Search::Likely => {
            return Finding::Sure(sitting);
        }
        (Fit::Evident, _) => "answers nearly as a judge's solver does",
        (Fit::Renumbered, _) => {
            "reads a judge's input, but numbers its squares in another way, which that judge would fail"
        }
        (Fit::Reworded, _) => {
            "gives a judge's answers, but writes them in another way, which that judge would fail"
        }
        (Fit::Roundabout, _) => "reads a judge's input, but seems to give longer routes than the shortest",
        _ => return Finding::Candidates(names),
    };
    Finding::Unsure(Miss::needs(options, because))
}
