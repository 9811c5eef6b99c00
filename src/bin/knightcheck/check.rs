//! `knightcheck check`

use crate::output::{self, Exit, Stop};
use crate::problems::ProblemName;
use crate::selection::CaseArgs;
use knightcheck::Problem;
use knightcheck::internal::harness::report::{self, Status};

/// Run the corpus against solvers
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value_t)]
    pub problem: ProblemName,
    #[command(flatten)]
    cases: CaseArgs,
    #[arg(long)]
    solver: Vec<String>,
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    report: String,
}

pub fn run<P: Problem>(args: &Args) -> Result<Exit, Stop> {
    let corpus = args.cases.filter(args.cases.load::<P>()?)?;
    let named =
        args.solver.iter().map(|name| crate::solvers::built_in(name)).collect::<Result<Vec<_>, Stop>>()?;
    let solvers = if named.is_empty() { P::solvers() } else { named };
    let reports: Vec<_> = solvers.iter().map(|solver| knightcheck::check(solver.as_ref(), &corpus)).collect();
    let write = if args.report == "json" { report::json::write } else { report::text::write };
    match Status::of(&reports) {
        Status::Passed => output::finish(&write(&reports, None), Exit::AllWell),
        Status::Failed => output::finish(&write(&reports, None), Exit::Wrong),
        Status::NothingRan => Err(Stop::because("no case was run")),
    }
}
