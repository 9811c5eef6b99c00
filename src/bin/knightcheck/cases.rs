//! `knightcheck cases`

use crate::output::{self, Exit, Stop};
use crate::problems::ProblemName;
use crate::selection::CaseArgs;
use knightcheck::internal::text::{one_line, table};
use knightcheck::{Case, Problem};

/// List the cases, or print their inputs
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value_t)]
    pub problem: ProblemName,
    #[command(flatten)]
    cases: CaseArgs,
}

pub fn run<P: Problem>(args: &Args) -> Result<Exit, Stop> {
    let corpus = args.cases.filter(args.cases.load::<P>()?)?;
    let row = |case: &Case<P>| vec![one_line(&case.id()), P::describe(&case.expected), one_line(&case.why)];
    output::finish(&table(&corpus.cases().iter().map(row).collect::<Vec<_>>()), Exit::AllWell)
}
