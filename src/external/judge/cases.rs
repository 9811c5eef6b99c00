//! A judge's own inputs as cases: run against a solver, or printed.

use super::Judge;
use super::plan::Inputs;
use super::table::Cases;
use crate::harness::Settings;
use crate::harness::report::{Report, Standing};
use crate::harness::schedule::Schedule;
use crate::harness::staged::check_in_stages;
use crate::model::{Ground, Solver, Travel};
use crate::piece::{Square, Trip};
use crate::text::{counted, grouped};
use std::collections::HashSet;

/// A judge's own inputs, for one solver.
pub struct Plan<'a> {
    pub(super) judge: &'a Judge,
    pub(super) takes: &'a dyn Fn(&Trip) -> bool,
}

/// In the judge's coordinates.
fn case_name(judge: &Judge, trip: &Trip) -> String {
    let from = judge.limits.numbered_from;
    let Some([width, height]) = trip.size else { return format!("to-{},{}", trip.target[0], trip.target[1]) };
    let piece = if trip.piece.is_knight() { String::new() } else { format!("{}-", trip.piece) };
    let blocked =
        if trip.blockers.is_empty() { String::new() } else { format!("-{}-blocked", trip.blockers.len()) };
    let [start, target] = [trip.start, trip.target].map(|point| match from {
        Some(from) => format!("{},{}", point[0] + from, point[1] + from),
        None => Square::at(point).to_string(),
    });
    format!("{piece}{width}x{height}-{start}-to-{target}{blocked}")
}

impl Plan<'_> {
    /// Runs those whose id holds `filter`, as far as the time goes.
    pub fn check<P: Travel>(&self, solver: &dyn Solver<P>, filter: &str, settings: &Settings) -> Report<P> {
        let mut inputs = Inputs::of(self.judge, self.takes);
        inputs.keep(self.judge, P::NAME, filter);
        let input = |place: usize| {
            Some((case_name(self.judge, &inputs.trips[place]), P::input(&inputs.trips[place])?))
        };
        let schedule = Schedule::new(inputs.stages.clone(), &inputs.efforts);
        let (mut report, passed) = check_in_stages(solver, schedule, &input, settings);
        let ran = report.passed + report.failed;
        report.details.exhaustive = inputs.is_complete && ran == inputs.trips.len() as u64;
        if report.details.verdict == Some(Standing::Right) {
            report.details.advice.push(self.judge.how_much(&inputs, &passed, report.details.exhaustive));
        }
        report
    }
}

impl Inputs {
    fn keep(&mut self, judge: &Judge, problem: &str, filter: &str) {
        for stage in self.stages.iter_mut().filter(|_| !filter.is_empty()) {
            let id =
                |place: usize| format!("{problem}/{}/{}", stage.name, case_name(judge, &self.trips[place]));
            stage.inputs = stage.inputs.iter().copied().filter(|&place| id(place).contains(filter)).collect();
        }
    }
}

impl Judge {
    /// A sentence on the inputs that `passed`.
    fn how_much(&self, inputs: &Inputs, passed: &[usize], is_all: bool) -> String {
        let places: HashSet<usize> = passed.iter().copied().collect();
        let trips = || places.iter().map(|&place| &inputs.trips[place]);
        let count = |trips: &mut dyn Iterator<Item = &Trip>| match self.limits.piece {
            Some(_) => trips.count(),
            None => trips.map(|trip| trip.size).collect::<HashSet<_>>().len(),
        };
        let (ran, noun) = (
            count(&mut trips()),
            match (self.limits.ground, self.limits.ends) {
                (Ground::Plane(_), _) => "targets",
                (_, [Some(_), Some(_)]) => "sizes",
                (Ground::Boards { sides: [least, most], .. }, [None, None]) if least == most => {
                    "pairs of squares"
                }
                _ => "inputs",
            },
        );
        if is_all {
            return format!("It is right on all {} {noun}: every input that it can be given.", grouped(ran));
        }
        let largest = |trip: &Trip| {
            trip.size.map_or(trip.target[0].abs() + trip.target[1].abs(), |it| it[0].max(it[1]))
        };
        let measure = if matches!(self.limits.ground, Ground::Plane(_)) { "|x|+|y| =" } else { "a side of" };
        let part = match inputs.is_complete {
            true => format!("{} of the {} {noun}", grouped(ran), grouped(count(&mut inputs.trips.iter()))),
            false => counted(ran, "input"),
        };
        let most = trips().map(largest).max().unwrap_or(0);
        format!("It is right on {part}, up to {measure} {}. That is not all, and so no proof.", grouped(most))
    }

    /// Its planned inputs whose id holds `filter`, their answers, or both.
    pub fn cases(&self, problem: &str, filter: &str, [has_inputs, has_answers]: [bool; 2]) -> Option<String> {
        let (form, mut inputs) = (self.usual_form(), Inputs::of(self, &|trip| self.doubt(trip).is_none()));
        inputs.keep(self, problem, filter);
        let mut seen: HashSet<String> = HashSet::new();
        let planned = inputs.stages[..inputs.first_filler].iter().flat_map(|stage| &stage.inputs);
        let trips = planned.map(|&place| inputs.trips[place].clone());
        let trips: Vec<Trip> =
            trips.filter(|trip| seen.insert(form.given(std::slice::from_ref(trip)))).collect();
        let answers = |trips: &[Trip]| trips.iter().map(|trip| form.output(trip) + "\n").collect::<String>();
        let shown = |trips: &[Trip]| match (has_inputs, has_answers) {
            (true, false) => form.given(trips),
            (false, _) => answers(trips),
            _ if form.is_function => format!("{} -> {}", form.given(trips).trim_end(), answers(trips)),
            _ => format!("Input\n{}Output\n{}\n", form.given(trips), answers(trips)),
        };
        let is_one_by_one = form.is_function || self.row.cases == Cases::One;
        (!trips.is_empty())
            .then(|| trips.chunks(if is_one_by_one { 1 } else { trips.len() }).map(shown).collect())
    }
}
