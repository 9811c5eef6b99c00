//! `knightcheck solvers`

use crate::output::{self, Exit, Stop};
use crate::problems::{ProblemName, for_problem};
use clap::ValueEnum;
use knightcheck::internal::text::{choose, table};
use knightcheck::{Problem, Solver};

pub fn run() -> Result<Exit, Stop> {
    let rows: Vec<Vec<String>> =
        ProblemName::value_variants().iter().flat_map(|name| for_problem!(name, rows())).collect();
    output::finish(&table(&rows), Exit::AllWell)
}

fn rows<P: Problem>() -> Vec<Vec<String>> {
    let row = |solver: Box<dyn Solver<P>>| {
        let about =
            solver.unavailable().map_or_else(|| solver.description(), |why| format!("skipped: {why}"));
        vec![P::NAME.to_owned(), solver.name().to_owned(), about]
    };
    P::solvers().into_iter().map(row).collect()
}

/// The built-in solver called `name`.
pub fn built_in<P: Problem>(name: &str) -> Result<Box<dyn Solver<P>>, Stop> {
    let mut solvers = P::solvers();
    let names: Vec<(&str, usize)> = solvers.iter().map(|solver| solver.name()).zip(0..).collect();
    let place = choose(&format!("{} solver", P::NAME), name, &names)?;
    Ok(solvers.swap_remove(place))
}
