//! Finds how to call a solver, even one with a bug, or says why it cannot.

mod bench;
mod miss;
mod search;

pub use miss::{Exchange, Miss};
pub use search::Solved;

use super::entries::{Choice, ranked};
use super::language::CallExpression;
use super::manner::{Delivery, Manner, READINGS, Reading};
use super::solver::Calling;
use super::subject::{Given, Mode, Subject, Way};
use crate::model::Scope;
use crate::protocol::{Convention, ConventionOptions, Protocol, Question};
use crate::text::{Error, shell_word};
use search::{Fit, Search, family};
use std::collections::HashMap;
use std::time::Duration;

/// The time for a probe at first. It is short, because a wrong convention often makes a solver hang.
const QUICK: Duration = Duration::from_millis(300);

/// A function with an answer this near the right one may well be the solver, and a wrong one.
const NEARLY: u32 = 45;

/// How a solver is to be called.
pub struct Detected<'a, P: Protocol> {
    pub way: &'a Way,
    pub calling: Calling<P>,
    /// The function's name and overloads. A program has one with no name.
    pub choice: Choice,
    /// Whether its answers led here, and not just the options.
    pub is_tested: bool,
    /// Whether it is wrong on a probe, which the other conventions have then been asked already.
    is_flawed: bool,
    /// Other functions that could be solvers.
    pub others: Vec<String>,
}

/// The search for one subject's calling, in one problem.
pub struct Detector<'a, P: Protocol> {
    subject: &'a Subject<'a>,
    scope: &'a Scope,
    call: Option<CallExpression>,
    /// The rounds of conventions, for each mode.
    rounds: [Vec<Vec<P::Convention>>; 2],
}

impl<'a, P: Protocol> Detector<'a, P> {
    /// An error if the options make no sense for this problem.
    pub fn new(subject: &'a Subject<'a>, scope: &'a Scope) -> Result<Self, Error> {
        let call = subject.options.call.as_deref().map(call_expression::<P>).transpose()?;
        let is_used =
            |name: &&str| call.iter().flat_map(|call| &call.variables).any(|(used, _)| used == name);
        let variables = P::formats().into_iter().map(|[name, ..]| name).filter(is_used).collect();
        let options = ConventionOptions { variables, ..subject.options.convention.clone() };
        let mut rounds: [Vec<Vec<P::Convention>>; 2] = Default::default();
        for mode in subject.modes() {
            rounds[mode as usize] = P::conventions(&options, scope, subject.callee(mode))?;
            let rounds = &mut rounds[mode as usize];
            let likely = subject.options.likely.as_ref().and_then(|likely| {
                rounds.iter_mut().find_map(|round| {
                    Some(round.remove(round.iter().position(|it| it.options() == *likely)?))
                })
            });
            rounds[0].splice(..0, likely);
        }
        Ok(Self { subject, scope, call, rounds })
    }

    /// Whether the user has named the convention, and so takes a verdict under it. A later block of a post
    /// must still show that it is a solver.
    fn is_named(&self) -> bool {
        self.subject.options.convention.input.is_some()
            && self.call.is_none()
            && !self.subject.source().is_some_and(|source| source.is_aside)
    }

    pub fn detect(&self) -> Result<Detected<'a, P>, Miss> {
        let mut miss: Option<Miss> = None;
        let mut first: Option<Detected<'a, P>> = None;
        // Whether a program reads input and is not understood. Its functions may then be mere parts.
        let mut has_main = false;
        for mode in self.subject.modes() {
            // A file of functions that reads nothing is no program.
            if mode == Mode::Program && matches!(miss, Some(Miss::NoFit { .. } | Miss::Needs { .. })) {
                break;
            }
            let way = self.subject.way(mode, self.call.as_ref()).map_err(Miss::from);
            let found = way.and_then(|way| {
                first = first.take().or_else(|| self.as_named(way));
                match self.subject.given {
                    Given::Command(_) if self.is_named() => Err(Miss::Empty(String::new())),
                    _ => self.in_way(way, &mut has_main),
                }
            });
            match (found, miss) {
                (Ok(found), _) => return Ok(found),
                // If it loads as neither, the first error is the more likely to be about the code.
                (Err(Miss::NoFit { likeness: 0, .. }), Some(broken @ Miss::Broken(_))) if !has_main => {
                    miss = Some(broken)
                }
                (Err(later), Some(earlier)) => miss = Some(earlier.or(later)),
                (Err(only), None) => miss = Some(only),
            }
        }
        match miss.expect("there is a mode") {
            needs @ Miss::Needs { .. } => Err(needs),
            miss => first.ok_or(miss),
        }
    }

    /// A calling of the same function that is right on `failed`, and on the probes.
    pub fn rescue(&self, old: &Detected<'a, P>, failed: &[Solved<P>]) -> Result<Option<Calling<P>>, Error> {
        if old.is_flawed {
            return Ok(None);
        }
        let mut search = Search::new(old.way, self.scope, self.readings(old.way), QUICK);
        search.is_lenient = self.subject.options.ignores_exit_code;
        search.rescue(&mut self.callings(old.way, &old.choice), &old.calling, failed)
    }

    /// The first calling that the options allow, if they name the convention.
    fn as_named(&self, way: &'a Way) -> Option<Detected<'a, P>> {
        let choice = self.choices(way).into_iter().next().filter(|_| self.is_named())?;
        let manner = Manner {
            entry: choice.entries[0],
            delivery: self.subject.deliveries(way.mode)[0],
            reading: self.readings(way)[0],
        };
        let regardless = || Calling::new(self.rounds[way.mode as usize][0][0].clone(), manner);
        let calling = self.callings(way, &choice).flatten().next().unwrap_or_else(regardless);
        Some(Detected { way, calling, choice, is_tested: false, is_flawed: false, others: Vec::new() })
    }

    fn choices(&self, way: &Way) -> Vec<Choice> {
        match way.mode {
            Mode::Function if self.call.is_none() => {
                ranked(&way.entries, self.subject.options.name.as_deref())
            }
            _ => vec![Choice { name: String::new(), entries: vec![0], is_helper: false }],
        }
    }

    /// The first function that solves the whole problem, or else the first that is an engine's part of it.
    fn in_way(&self, way: &'a Way, has_main: &mut bool) -> Result<Detected<'a, P>, Miss> {
        let choices = self.choices(way);
        let mut others: Vec<String> =
            choices.iter().filter(|choice| !choice.is_helper).map(|choice| choice.name.clone()).collect();
        let mut miss = Miss::Empty(match &self.subject.options.name {
            Some(name) => format!("it defines no function called {name}"),
            None => "it defines no function that takes an argument".into(),
        });
        let mut found: Option<(Fit<P>, Choice)> = None;
        let mut failed: Vec<Choice> = Vec::new();
        for choice in choices {
            if choice.is_helper && found.is_some() {
                break;
            }
            // To pass a right helper would be to pass the solver that was not understood.
            let is_second_best = choice.is_helper
                || (way.mode == Mode::Function && *has_main)
                || matches!(miss, Miss::NoFit { likeness: NEARLY.., .. })
                || failed.iter().any(|failed| failed.outranks(&choice, &way.entries));
            match self.of_choice(way, &choice, has_main) {
                Ok(fit) if !fit.calling.convention.is_partial() && !is_second_best => {
                    found = Some((fit, choice));
                    break;
                }
                Ok(_) if found.is_some() => {}
                Ok(_) if is_second_best => {
                    let because = "is not understood as a whole, but one of its functions is";
                    miss = miss.or(Miss::needs(format!("--name {}", shell_word(&choice.name)), because));
                }
                Ok(fit) => found = Some((fit, choice)),
                Err(more) => {
                    miss = miss.or(more);
                    failed.push(choice);
                }
            }
        }
        let (Fit { calling, flaw, .. }, choice) = found.ok_or(miss)?;
        others.retain(|name| *name != choice.name && !name.is_empty());
        Ok(Detected { way, calling, choice, is_tested: true, is_flawed: flaw.is_some(), others })
    }

    fn of_choice(&self, way: &Way, choice: &Choice, has_main: &mut bool) -> Result<Fit<P>, Miss> {
        let options = self.subject.options;
        let mut search = Search::<P>::new(way, self.scope, self.readings(way), QUICK.min(options.timeout()));
        let mut best = search.best(&mut self.callings(way, choice))?;
        if best.as_ref().is_none_or(Fit::is_far_off) && search.bench.has_hangs() {
            // What seemed to hang may only be slow.
            let mut patient = Search::<P>::new(way, self.scope, self.readings(way), options.timeout());
            patient.is_slow = true;
            let hung = |mut round: Vec<Calling<P>>| {
                round.retain(|calling| search.bench.hangs(family(calling)));
                round
            };
            let slow = patient.best(&mut self.callings(way, choice).map(hung))?;
            best = slow.filter(|slow| best.is_none() || !slow.is_far_off()).or(best);
        }
        if best.is_none() && way.mode == Mode::Function {
            best = search.isolated()?;
        }
        if let Some(best) = best {
            return Ok(best);
        }
        *has_main |= way.mode == Mode::Program && search.bench.has_spoken() && !search.bench.is_unheeded();
        let caveat = if search.is_out_of_time() {
            "The search ran out of time before it had tried all.\n"
        } else {
            ""
        };
        let exchanges = search.exchanges(options.keeps_transcript);
        if options.reading.is_none() && !search.bench.is_unheeded() {
            search.read_as(vec![Reading::Unary, Reading::ExitCode]);
            if let Some(fit) =
                search.best(&mut self.callings(way, choice).take(1))?.filter(|fit| fit.flaw.is_none())
            {
                let because = match fit.calling.manner.reading {
                    Reading::Unary => "seems to answer in unary",
                    _ => "seems to answer by its exit code",
                };
                return Err(Miss::needs(
                    format!("--answer {}", READINGS[fit.calling.manner.reading as usize].0),
                    because,
                ));
            }
        }
        let shown = |exchange: &miss::Exchange| match way.entries.get(exchange.entry).map(|entry| &entry.name)
        {
            Some(name) if !name.is_empty() && self.call.is_none() => {
                exchange.shown(&format!("--name {} ", shell_word(name)))
            }
            _ => exchange.shown(""),
        };
        let nearest = exchanges.iter().rev().max_by_key(|exchange| exchange.likeness);
        Err(Miss::NoFit {
            likeness: nearest.map_or(0, |nearest| nearest.likeness),
            nearest: nearest.map(|nearest| shown(nearest) + caveat).unwrap_or_default(),
            transcript: exchanges.iter().filter(|_| options.keeps_transcript).map(shown).collect(),
        })
    }

    fn readings(&self, way: &Way) -> Vec<Reading> {
        match (self.subject.options.reading, way.mode) {
            (Some(reading), _) => vec![reading],
            _ if self.subject.options.is_stream => vec![Reading::Plain],
            (None, Mode::Function) => {
                vec![Reading::Plain, Reading::Printed, Reading::LastNumber, Reading::FirstNumber]
            }
            (None, Mode::Program) => vec![Reading::Plain, Reading::LastNumber, Reading::FirstNumber],
        }
    }

    /// The rounds of callings that `choice` can take. A program's rarer deliveries get a round of their own,
    /// with the likeliest conventions only.
    fn callings<'s>(
        &'s self,
        way: &'s Way,
        choice: &'s Choice,
    ) -> impl Iterator<Item = Vec<Calling<P>>> + 's {
        let (usual, rare): (Vec<Delivery>, Vec<Delivery>) =
            self.subject.deliveries(way.mode).into_iter().partition(|&each| self.subject.is_usual(each));
        let rounds = &self.rounds[way.mode as usize];
        let mut plan: Vec<(&[P::Convention], Vec<Delivery>)> =
            rounds.iter().map(|round| (&round[..], usual.clone())).collect();
        if !rare.is_empty() {
            plan.insert(1, (&rounds[0], rare));
        }
        let (reading, mut samples) = (self.readings(way)[0], HashMap::<&str, Option<P::Input>>::new());
        plan.into_iter().map(move |(conventions, deliveries)| {
            let mut callings: Vec<Calling<P>> = Vec::new();
            for convention in conventions {
                let sample = samples
                    .entry(convention.format())
                    .or_insert_with(|| convention.probes(self.scope).into_iter().next());
                let sample = sample.as_ref().filter(|_| way.mode == Mode::Function);
                let question = sample.and_then(|sample| convention.questions(sample).into_iter().next());
                for &entry in &choice.entries {
                    let suits = |delivery: &&Delivery| {
                        question
                            .as_ref()
                            .is_none_or(|question| self.can_pass(way, entry, **delivery, question))
                    };
                    let manners =
                        deliveries.iter().filter(suits).map(|&delivery| Manner { entry, delivery, reading });
                    callings.extend(manners.map(|manner| Calling::new(convention.clone(), manner)));
                }
            }
            callings
        })
    }

    /// Where the user names a type that the language lacks, a list stands in for it.
    fn can_pass(&self, way: &Way, entry: usize, delivery: Delivery, question: &Question) -> bool {
        let has_types =
            self.is_named() || self.call.is_some() || question.iter().all(|value| value.fits(&way.types));
        has_types && way.entries.get(entry).is_some_and(|entry| delivery.suits(entry, question))
    }
}

/// `expression`, with the formats of `P` that it names as its variables.
fn call_expression<P: Protocol>(expression: &str) -> Result<CallExpression, Error> {
    let words: Vec<&str> = expression.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let used = P::formats().into_iter().filter(|[name, ..]| words.contains(name));
    let variables: Vec<(String, &'static str)> =
        used.map(|[name, kind, _]| (name.to_owned(), kind)).collect();
    if variables.is_empty() {
        let names = P::formats().into_iter().map(|[name, ..]| name).collect::<Vec<&str>>().join(", ");
        return Err(Error::new(format!("--call must use the input, as one of these variables: {names}")));
    }
    Ok(CallExpression { expression: expression.to_owned(), variables })
}
