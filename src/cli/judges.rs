//! `knightcheck judges`, and what `--judge` does.

use super::output::{self, Exit, Stop};
use super::problems::AnyProblem;
use super::subjects::SharedArgs;
use super::task::{Task, Tested, test_judged};
use crate::external::Miss;
use crate::external::judge::{self, Judge, Kind, Sitting};
use crate::problems::distance::Distance;
use crate::problems::distance_map::DistanceMap;
use crate::problems::reach::Reach;
use crate::text::{Error, table};
use std::path::Path;

pub fn run() -> Result<Exit, Stop> {
    let rows: Vec<Vec<String>> = judge::built_in().iter().map(|judge| judge.summary().to_vec()).collect();
    output::finish(&table(&rows), Exit::AllWell)
}

pub fn problem_of(judge: &Judge) -> &'static dyn AnyProblem {
    match judge.problem() {
        Kind::Distance => &Distance,
        Kind::DistanceMap => &DistanceMap,
        Kind::Reach => &Reach,
    }
}

/// The judge that `--judge` names, unless it is not for the `problem` that was named too.
pub fn named(word: &Path, problem: Option<&dyn AnyProblem>) -> Result<Judge, Error> {
    let judge = judge::named(word)?;
    let own = problem_of(&judge).name();
    match problem.map(|problem| problem.name()).filter(|&name| name != own) {
        Some(other) => Err(Error::new(format!("the problem of {} is {own}, and not {other}", judge.name))),
        None => Ok(judge),
    }
}

pub fn test(task: Task<'_>, args: &SharedArgs, sitting: &Sitting<'_>) -> Result<Result<Tested, Miss>, Error> {
    match sitting.judge().problem() {
        Kind::Distance => test_judged::<Distance>(task, args, sitting),
        Kind::DistanceMap => test_judged::<DistanceMap>(task, args, sitting),
        Kind::Reach => test_judged::<Reach>(task, args, sitting),
    }
}
