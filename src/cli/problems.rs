//! The list of problems.

use super::output::{Exit, Stop};
use super::selection::VariantArgs;
use super::subjects::SharedArgs;
use super::task::{self, Task, Tested};
use super::{cases, solvers};
use crate::external::{Miss, Subject};
use crate::harness::report::{Details, Report};
use crate::problems::{distance, distance_map, reach, safe_grid, safe_squares};
use crate::protocol::Protocol;
use crate::text::Error;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The default comes first, and its variants last. A new problem is a folder in `problems/`, and a line here.
pub const PROBLEMS: &[&dyn AnyProblem] = &[
    &safe_squares::SafeSquares,
    &distance_map::DistanceMap,
    &reach::Reach,
    &distance::Distance,
    &safe_grid::SafeGrid,
];

/// The commands that need a problem's types.
pub trait AnyProblem: Sync {
    fn name(&self) -> &'static str;
    fn formats(&self) -> Vec<[&'static str; 3]>;
    fn test_built_in(&self, task: Task<'_>, args: &SharedArgs) -> Result<Vec<Tested>, Error>;
    fn test_external(
        &self,
        task: Task<'_>,
        args: &SharedArgs,
        subject: &Subject<'_>,
    ) -> Result<Result<Tested, Miss>, Error>;
    /// The report on a solver that did not run.
    fn blank(&self, name: &str, details: Details) -> Tested;
    fn cases(&self, args: &cases::Args) -> Result<Exit, Stop>;
    fn solver_rows(&self) -> Vec<Vec<String>>;
}

impl<P: Protocol> AnyProblem for P {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn formats(&self) -> Vec<[&'static str; 3]> {
        P::formats()
    }

    fn test_built_in(&self, task: Task<'_>, args: &SharedArgs) -> Result<Vec<Tested>, Error> {
        task::test_built_in::<P>(task, args)
    }

    fn test_external(
        &self,
        task: Task<'_>,
        args: &SharedArgs,
        subject: &Subject<'_>,
    ) -> Result<Result<Tested, Miss>, Error> {
        task::test_external::<P>(task, args, subject)
    }

    fn blank(&self, name: &str, details: Details) -> Tested {
        Tested { report: Box::new(Report::<P>::blank(name, details)), save: None, stopwatch: None }
    }

    fn cases(&self, args: &cases::Args) -> Result<Exit, Stop> {
        cases::of_problem::<P>(args)
    }

    fn solver_rows(&self) -> Vec<Vec<String>> {
        solvers::rows::<P>()
    }
}

/// `problem`, unless that is safe-squares and the options ask for a variant of it.
pub fn in_variant(problem: &'static dyn AnyProblem, variant: &VariantArgs) -> &'static dyn AnyProblem {
    if variant.is_variant() && problem.name() == PROBLEMS[0].name() { &safe_grid::SafeGrid } else { problem }
}

/// Those that a file may be found to solve. A variant is never found, but named by its options.
pub fn findable() -> &'static [&'static dyn AnyProblem] {
    &PROBLEMS[..PROBLEMS.len() - 1]
}

pub fn named(name: &str) -> Option<&'static dyn AnyProblem> {
    PROBLEMS.iter().copied().find(|problem| problem.name() == name)
}

/// Reads a problem's name from the command line.
pub fn by_name() -> impl TypedValueParser<Value = &'static dyn AnyProblem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name()));
    names.map(|name| named(&name).expect("only their names get here"))
}
