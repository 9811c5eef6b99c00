//! The time that solvers take for one case, without their start-up. They take turns, one running at a time.

mod built_in;
mod workload;

pub use built_in::BuiltIn;
pub use workload::Workload;

use super::report::timing::{Overhead, Timing};
use crate::model::Scope;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// How many laps count, for each solver.
pub const TURNS: usize = 5;

/// A solver gets as many of the inputs as fit in this time.
const USUAL_LAP: Duration = Duration::from_millis(500);

/// Many rivals share this time for a turn, so that a class is not timed for minutes, but each gets the least lap.
const USUAL_TURN: Duration = Duration::from_secs(4);
const LEAST_LAP: Duration = Duration::from_millis(100);

/// It gets this many even so, as far as they fit in the longest lap.
const FEWEST_CASES: usize = workload::UNEVEN_KEPT;
const LONGEST_LAP: Duration = Duration::from_secs(4);

/// One run over some inputs.
pub struct Lap {
    pub time: Duration,
    pub includes: Overhead,
    pub is_unoptimised: bool,
}

/// A right solver, kept to be timed. Nothing of it runs between its laps.
pub trait Stopwatch: Send {
    fn scope(&self) -> Scope;

    /// Whether it can be given each input.
    fn takes(&self, workload: &Workload) -> Vec<bool>;

    /// Takes in the inputs, and returns how many of them it has room for.
    fn ready(&mut self, workload: &Workload) -> usize;

    /// Runs the first `cases` of those. `None` unless it answers them all.
    fn lap(&mut self, cases: usize) -> Option<Lap>;
}

/// Times `rivals`, which answer one question, on inputs that all take. So many `threads` get them ready, before
/// any is timed. `step` is called after each one's turn, the trial turn included. One without a time gets the reason.
pub fn race(
    rivals: &mut [&mut dyn Stopwatch],
    seed: u64,
    threads: usize,
    step: &dyn Fn(),
) -> Vec<Result<Timing, &'static str>> {
    let scope = rivals.iter().map(|rival| rival.scope()).fold(Scope::default(), Scope::meet);
    let mut workload = Workload { seed, scope, left_out: Vec::new() };
    // One that takes none must not leave the others with none.
    let taken = rivals.iter().map(|rival| rival.takes(&workload)).filter(|takes| takes.contains(&true));
    workload.left_out =
        taken.flat_map(|takes| (0..takes.len()).filter(move |&place| !takes[place])).collect();
    let mut records: Vec<Option<(usize, Vec<Lap>)>> = Vec::new();
    let usual_lap = (USUAL_TURN / rivals.len().max(1) as u32).clamp(LEAST_LAP, USUAL_LAP);
    let room = get_ready(rivals, &workload, threads);
    for (rival, available) in rivals.iter_mut().zip(room.clone()) {
        records.push(affordable_cases(*rival, available, usual_lap).map(|cases| (cases, Vec::new())));
        step();
    }
    for _ in 0..TURNS {
        for (rival, record) in rivals.iter_mut().zip(&mut records) {
            *record = record.take().and_then(|(cases, mut laps)| {
                laps.push(rival.lap(cases)?);
                Some((cases, laps))
            });
            step();
        }
    }
    let timing = |(record, available): (Option<(usize, Vec<Lap>)>, usize)| match record {
        Some((cases, laps)) => Ok(summary(cases, laps)),
        None if available == 0 => Err("it could not be given the inputs for timing"),
        None => Err("it failed or ran out of time on an input for timing"),
    };
    records.into_iter().zip(room).map(timing).collect()
}

/// How many of the inputs each of `rivals` has room for. Most of the work is their builds.
fn get_ready(rivals: &mut [&mut dyn Stopwatch], workload: &Workload, threads: usize) -> Vec<usize> {
    let mut room = vec![0; rivals.len()];
    let waiting = Mutex::new(rivals.iter_mut().zip(&mut room));
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || std::iter::from_fn(next).for_each(|(rival, room)| *room = rival.ready(workload));
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    room
}

/// How many of the `available` inputs `rival` has time for, from trial laps.
fn affordable_cases(rival: &mut dyn Stopwatch, available: usize, usual_lap: Duration) -> Option<usize> {
    // The first input is the smallest, and vouches for only so many.
    const SECOND_TRIAL: usize = 8;
    let (available, mut cases) = (Some(available).filter(|&count| count > 0)?, 1);
    for most in [SECOND_TRIAL, usize::MAX] {
        let each = rival.lap(cases)?.time.as_secs_f64() / cases as f64;
        let fitting = |lap: Duration| (lap.as_secs_f64() / each) as usize;
        cases = fitting(usual_lap).max(fitting(LONGEST_LAP).min(FEWEST_CASES)).clamp(1, most.min(available));
    }
    Some(cases)
}

fn summary(cases: usize, mut laps: Vec<Lap>) -> Timing {
    laps.sort_by_cached_key(|lap| lap.time.as_nanos());
    let Lap { time, includes, is_unoptimised } = laps[TURNS / 2];
    // A program's start-up may hide its time in only some laps.
    laps.retain(|lap| lap.includes == includes);
    let for_a_case = |time: Duration| time.as_secs_f64() / cases as f64;
    Timing {
        seconds_per_case: for_a_case(time),
        seconds_spread: for_a_case(laps[laps.len() - 1].time - laps[0].time) / 2.0,
        timed_cases: cases,
        time_includes: includes,
        timed_unoptimised: is_unoptimised,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::safe_squares::SafeSquares;

    /// It claims `micros` for each case, and as much again for each lap before.
    struct Claimant<'a> {
        name: char,
        micros: u64,
        declined: usize,
        log: &'a Mutex<String>,
    }

    fn count_of(workload: &Workload) -> usize {
        workload.inputs::<SafeSquares>(&[crate::safe_squares::Board::default(); 1000]).len()
    }

    impl Stopwatch for Claimant<'_> {
        fn scope(&self) -> Scope {
            Scope::default()
        }

        fn takes(&self, workload: &Workload) -> Vec<bool> {
            (0..count_of(workload)).map(|place| place >= self.declined).collect()
        }

        fn ready(&mut self, workload: &Workload) -> usize {
            count_of(workload)
        }

        fn lap(&mut self, cases: usize) -> Option<Lap> {
            self.log.lock().unwrap().push(self.name);
            let time = Duration::from_micros(
                self.micros * (cases * self.log.lock().unwrap().matches(self.name).count()) as u64,
            );
            (self.micros > 0).then_some(Lap { time, includes: Overhead::Nothing, is_unoptimised: false })
        }
    }

    #[test]
    fn rivals_take_turns_on_the_inputs_that_all_take() {
        let log = Mutex::default();
        let mut rivals = [('a', 1, 0), ('b', 2500, 10), ('c', 0, 1000), ('d', 100_000, 0)]
            .map(|(name, micros, declined)| Claimant { name, micros, declined, log: &log });
        let timings = race(&mut rivals.each_mut().map(|it| it as &mut dyn Stopwatch), 1, 2, &|| ());
        assert_eq!(log.into_inner().unwrap(), "aabbcdd".to_owned() + &"abd".repeat(5));
        let cases: Vec<_> = timings.iter().map(|timing| timing.ok().map(|it| it.timed_cases)).collect();
        assert_eq!(cases, [Some(990), Some(100), None, Some(20)]);
        let Timing { seconds_per_case, seconds_spread, .. } = timings[0].unwrap();
        assert_eq!([seconds_per_case, seconds_spread].map(|it| (it * 1e9).round()), [5000.0, 2000.0]);
    }
}
