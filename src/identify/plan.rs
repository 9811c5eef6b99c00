//! The readings of one entry, ranked by what its source says.

use super::reading::Reading;
use super::subject::Subject;
use crate::facts::Facts;
use crate::judge::Judge;
use crate::language::Language;
use crate::run::launch::LoadError;
use crate::submission::{Given, Mode};
use crate::tasks::{AnyProblem, Rounds};
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

/// The first probe may be just where a bug strikes, so the likeliest readings are screened with these too.
const FURTHER_PROBES: [usize; 2] = [1, 2];

/// The most rounds of conventions that a problem has.
const MOST_ROUNDS: usize = 4;

/// Readings that are screened together.
#[derive(Clone, Copy)]
pub enum Group {
    Hinted,
    /// By its place among the open judges.
    Judge {
        at: usize,
        gives_routes: bool,
    },
    Signatures {
        gives_routes: bool,
    },
    /// One round of the conventions of a problem.
    Problem {
        at: usize,
        round: usize,
    },
    /// A problem's likeliest conventions, passed to a program in the rarer ways.
    RareDeliveries {
        at: usize,
    },
    /// The likeliest conventions of safe-squares, on a board with this side.
    Side(usize),
}

#[derive(Clone, Copy)]
pub enum Step {
    /// Asks each reading of a group the probe with this number.
    Screen(Group, usize),
    /// Screens the judge at this place, if the source or some reply speaks of a tour.
    Homework { at: usize, has_start: bool },
    /// Looks for a judge whose input the program takes in, whatever it answers.
    Intake { of_grids: bool },
    /// Screens again with a process for each call, if the function keeps state.
    Isolate,
    /// Puts a probe that the leading reading gets wrong to all the others of its task.
    Challenge,
}

impl Step {
    /// Whether it may find a neighbour of the `leader`: another judge, signature, size or way to write its input.
    pub fn may_rival(self, leader: &Reading) -> bool {
        let is_a_trip = leader.convention.task().judge.is_some();
        let exercise = leader.judge().and_then(|judge| Some((judge, judge.ranges.as_ref()?)));
        match self {
            // A solver that heeds its start is not to be passed for what it does without one.
            Self::Homework { has_start, .. } => {
                exercise.is_some_and(|(judge, ranges)| judge.wants_tours() && has_start == ranges.has_ends[0])
            }
            _ if exercise.is_some() => false,
            // A judge's program with the wrong wording is no right one with an order of its own.
            Self::Screen(Group::Signatures { .. }, _) if leader.runnable.setup.mode() == Mode::Program => {
                false
            }
            // The count in a sentence must not pass for a solver whose route beside it is wrong.
            Self::Screen(Group::Judge { gives_routes, .. } | Group::Signatures { gives_routes }, _) => {
                is_a_trip && gives_routes == leader.convention.info().gives_routes()
            }
            Self::Screen(Group::Side(_), _) | Self::Isolate | Self::Challenge => !is_a_trip,
            _ => false,
        }
    }
}

pub struct Plan<'a> {
    subject: &'a Subject<'a>,
    /// The likeliest first, each with its conventions once they are needed.
    problems: Vec<(Rc<dyn AnyProblem>, OnceCell<Rounds>)>,
}

impl<'a> Plan<'a> {
    pub fn of(subject: &'a Subject<'a>) -> Self {
        if let Some(calling) = &subject.entry.moves {
            let with_rounds = |problem: Rc<dyn AnyProblem>| {
                let rounds = Rc::clone(&problem).conventions_named(subject.submission, &calling.inputs);
                (problem, OnceCell::from(rounds))
            };
            return Self { subject, problems: subject.tasks.moves().into_iter().map(with_rounds).collect() };
        }
        let problems: Vec<Rc<dyn AnyProblem>> = match subject.entry.piece {
            Some(piece) => subject.tasks.variant(Some(piece), None).into_iter().collect(),
            None => subject.tasks.problems().flatten().collect(),
        };
        Self { subject, problems: problems.into_iter().map(|it| (it, OnceCell::new())).collect() }
    }

    pub fn steps(&self) -> Vec<Step> {
        let Subject { submission, tasks, hint, entry, .. } = self.subject;
        let screen = |group: Group| Step::Screen(group, 0);
        if entry.moves.is_some() {
            return (0..self.problems.len())
                .flat_map(|at| [0, 1].map(|probe| Step::Screen(Group::Problem { at, round: 0 }, probe)))
                .collect();
        }
        if let Some(at) = self.subject.stated_judge() {
            return vec![screen(Group::Judge { at, gives_routes: tasks.judges[at].wants_routes() })];
        }
        let is_homework = tasks.is_for_homework(&submission.facts);
        if is_homework && (tasks.named_judge().is_some() || self.is_only_about_tours()) {
            return self.exercises();
        }
        // With `--input`, a command is taken at its word.
        if self.subject.is_convention_named() && matches!(submission.given, Given::Command(_)) {
            return Vec::new();
        }
        let (facts, is_program) = (&submission.facts, self.subject.mode() == Mode::Program);
        let hinted = hint.iter().map(|_| screen(Group::Hinted));
        let problems =
            || (0..self.problems.len()).filter(|&at| !(is_program && self.is_ruled_out(at, facts)));
        let likeliest = problems().map(|at| screen(Group::Problem { at, round: 0 }));
        if hint.as_ref().is_some_and(|it| !it.is_remembered) {
            // A sibling is only compared with the leader, so it gets the likeliest conventions of a problem at most.
            let is_a_trip = hint.as_ref().is_some_and(|it| it.convention.task().judge.is_some());
            return hinted.chain(likeliest.take(usize::from(!is_a_trip))).collect();
        }
        let trips = if entry.piece.is_none() { self.trips() } else { Vec::new() };
        let is_for_a_trip =
            is_program || facts.is_a_search() || tasks.judges.iter().any(|it| self.subject.is_called_by(it));
        let (before, after) = if is_for_a_trip && tasks.named_problem.is_none() {
            (trips, Vec::new())
        } else {
            (Vec::new(), trips)
        };

        let exercises = if entry.piece.is_none() { self.exercises() } else { Vec::new() };
        let is_named = is_homework
            || (is_program && facts.may_be_a_tour())
            || tasks.judges.iter().any(|it| it.ranges.is_some() && self.subject.is_called_by(it));
        let before = if is_named { [exercises, before] } else { [before, exercises] }.concat();
        let mut steps: Vec<Step> = hinted.chain(before).chain(likeliest).collect();
        steps.push(if is_program { Step::Intake { of_grids: true } } else { Step::Isolate });
        if is_program && facts.may_be_a_search() {
            steps.extend(
                tasks
                    .signature_answers
                    .iter()
                    .map(|&gives_routes| screen(Group::Signatures { gives_routes })),
            );
        }
        if tasks.allow_variants() && entry.piece.is_none() && !facts.is_a_search() {
            steps.extend(facts.other_sides().into_iter().map(|side| screen(Group::Side(side))));
        }
        let deeper = || problems().filter(|&at| !self.is_ruled_out(at, facts));
        for at in deeper().filter(|_| !facts.is_a_search()) {
            steps.push(screen(Group::RareDeliveries { at }));
            steps.extend((1..MOST_ROUNDS).map(|round| screen(Group::Problem { at, round })));
        }
        for probe in FURTHER_PROBES {
            steps.extend(deeper().map(|at| Step::Screen(Group::Problem { at, round: 0 }, probe)));
        }
        [steps, vec![Step::Challenge], after].concat()
    }

    /// Whether a problem is a count of safe squares, where the source is plainly a search for routes.
    fn is_ruled_out(&self, at: usize, facts: &Facts) -> bool {
        let is_first_a_count = self.subject.tasks.problems().next().is_some_and(|first| first.is_ok());
        at == 0
            && is_first_a_count
            && self.problems.len() > 1
            && facts.is_a_search()
            && !facts.all_words.has("safe")
    }

    /// Whether its code names a tour, or it is a program with no input. Any other format could only make it hang.
    fn is_only_about_tours(&self) -> bool {
        let (submission, words) = (self.subject.submission, &self.subject.submission.facts.words);
        self.subject.tasks.judges.iter().any(|judge| judge.is_described_by(words, words))
            || (self.subject.mode() == Mode::Program && !submission.hints(Language::reads_input))
    }

    /// The steps for exercises. A function is tried only for one whose name it has, or as homework.
    fn exercises(&self) -> Vec<Step> {
        let Subject { submission, tasks, .. } = self.subject;
        let is_program = self.subject.mode() == Mode::Program;
        let reads_input = submission.hints(Language::reads_input) || submission.source().is_none();
        let step = |(at, judge): (usize, &Arc<Judge>)| match &judge.ranges {
            _ if is_program && judge.has_input() != reads_input && submission.source().is_some() => None,
            Some(ranges) if judge.is_loose() => Some(Step::Homework { at, has_start: ranges.has_ends[0] }),
            Some(_) if is_program || self.subject.is_called_by(judge) => {
                let may_hang = !judge.wants_tours() && tasks.is_for_homework(&submission.facts);
                Some(Step::Screen(Group::Judge { at, gives_routes: false }, 0)).filter(|_| !may_hang)
            }
            _ => None,
        };
        tasks.judges.iter().enumerate().filter_map(step).collect()
    }

    /// The steps for judges of trips, and for signatures of the solver's own.
    fn trips(&self) -> Vec<Step> {
        let (subject, tasks) = (self.subject, self.subject.tasks);
        let mut judges: Vec<usize> =
            (0..tasks.judges.len()).filter(|&at| tasks.judges[at].ranges.is_none()).collect();
        judges.sort_by_key(|&at| {
            let judge = &tasks.judges[at];
            !subject.is_called_by(judge) && judge.is_worded_in(&subject.submission.facts.words) != Some(true)
        });
        let mut groups: Vec<Group> = Vec::new();
        for gives_routes in [true, false] {
            let of_this_kind = judges.iter().filter(|&&at| tasks.judges[at].wants_routes() == gives_routes);
            groups.extend(of_this_kind.map(|&at| Group::Judge { at, gives_routes }));
            if tasks.signature_answers.contains(&gives_routes) && subject.mode() == Mode::Function {
                groups.push(Group::Signatures { gives_routes });
            }
        }
        let intake = (subject.mode() == Mode::Program).then_some(Step::Intake { of_grids: false });
        groups.into_iter().map(|group| Step::Screen(group, 0)).chain(intake).collect()
    }

    pub fn readings(&self, group: Group) -> Result<Vec<Reading>, LoadError> {
        let subject = self.subject;
        let (usual, rare) = subject.submission.deliveries(subject.mode());
        let round = |at: usize, round: usize| self.rounds(at).get(round).map_or(&[][..], Vec::as_slice);
        match group {
            Group::Hinted => subject.as_hinted(),
            Group::Judge { at, .. } => {
                Ok(subject.for_judge(&subject.tasks.judges[at], !subject.is_named_for(at)))
            }
            Group::Signatures { gives_routes } => Ok(subject.for_own_signatures(gives_routes)),
            Group::Problem { at, round: number } => subject.ways_to_pass(round(at, number), &usual),
            Group::RareDeliveries { at } => subject.ways_to_pass(round(at, 0), &rare),
            Group::Side(side) => {
                let variant = subject.tasks.variant(None, Some(side));
                let rounds = variant.and_then(|it| it.conventions(subject.submission, subject.mode()));
                subject.ways_to_pass(rounds.unwrap_or_default().first().map_or(&[], Vec::as_slice), &usual)
            }
        }
    }

    /// It is empty if the options make no sense for that problem.
    fn rounds(&self, at: usize) -> &Rounds {
        let (problem, rounds) = &self.problems[at];
        rounds.get_or_init(|| {
            Rc::clone(problem).conventions(self.subject.submission, self.subject.mode()).unwrap_or_default()
        })
    }

    /// Every reading for a problem that has been looked at.
    pub fn all_readings(&self) -> Result<Vec<Reading>, LoadError> {
        let mut readings: Vec<Reading> = Vec::new();
        for at in (0..self.problems.len()).filter(|&at| self.problems[at].1.get().is_some()) {
            let rounds = (0..MOST_ROUNDS).map(|round| Group::Problem { at, round });
            for group in rounds.chain([Group::RareDeliveries { at }]) {
                readings.extend(self.readings(group)?);
            }
        }
        Ok(readings)
    }

    /// Those that hold whatever the entry answers. The user's convention does so even if it does not suit the
    /// function's parameters.
    pub fn stated_readings(&self) -> Result<Vec<Reading>, LoadError> {
        let subject = self.subject;
        if subject.is_an_adapter() && !self.problems.is_empty() {
            return self.readings(Group::Problem { at: 0, round: 0 });
        }
        if let Some(at) = subject.stated_judge().filter(|_| subject.entry.moves.is_none()) {
            return Ok(subject.for_judge(&subject.tasks.judges[at], false));
        }
        if subject.hint.as_ref().is_some_and(|hint| hint.is_remembered) {
            return subject.as_hinted();
        }
        let named = (0..self.problems.len())
            .filter(|_| subject.is_convention_named())
            .find(|&at| !self.rounds(at).is_empty());
        let (Some(at), Some(runnable)) =
            (named, named.and(subject.plain_runnable().transpose()).transpose()?)
        else {
            return Ok(Vec::new());
        };
        let delivery = subject.submission.deliveries(subject.mode()).0[0];
        let regardless =
            subject.reading(&runnable, &self.rounds(at)[0][0], subject.entry.functions[0], delivery);
        Ok([self.readings(Group::Problem { at, round: 0 })?, vec![regardless]].concat())
    }
}
