//! `knightcheck compare`

use super::many;
use super::output::{Exit, Stop};
use super::testing::{SharedArgs, Testing};
use crate::harness::job::Work;
use crate::harness::report::Overview;
use crate::harness::report::ranking::Measure;
use crate::text::Error;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  knightcheck compare answers/
  knightcheck compare answers/ --report html > answers.html
  knightcheck compare class/ --judge week4.toml --feedback notes --report csv > marks.csv
  knightcheck compare --rank speed mine.rs --solver bitboard --solver naive";

/// Test and time many solvers, and rank the right ones
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rank the right solvers by this [default: bytes, or nothing with --judge]
    #[arg(long, value_enum, value_name = "MEASURE")]
    rank: Option<Measure>,
    /// Write a text report for each solver into this folder. No file is overwritten
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Make the random inputs, and those for timing, from this seed
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Give each solver this many random inputs too
    #[arg(long, value_name = "N", default_value = "0")]
    runs: u64,
    #[command(flatten)]
    shared: SharedArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    let solvers = &args.shared.solvers;
    let testing = Testing::new(Work::Compare { seed: args.seed, runs: args.runs }, &args.shared);
    if solvers.function.is_some() || !solvers.command.is_empty() {
        return Err(Stop::because(
            "compare takes files, folders and --solver, and no --function or -- COMMAND",
        ));
    }
    if let Some((missing, error)) = solvers.files().iter().find_map(|it| Some((it, it.metadata().err()?))) {
        return Err(Error::in_file(missing, error).into());
    }
    let contents = testing.contents()?;
    let ranked_by = match args.rank {
        // A built-in solver has no size.
        _ if solvers.files().is_empty() => Some(Measure::Speed),
        None if solvers.judge.is_none() => Some(Measure::Bytes),
        rank => rank,
    };
    let overview = Overview { ranked_by, is_comparison: true, notes: contents.notes(), ..testing.overview() };
    let has_built_in = solvers.files().is_empty() || !solvers.solver.is_empty();
    let built_in = if has_built_in { testing.test_built_in()? } else { Vec::new() };
    many::run(&testing, built_in, contents.submissions, &overview, args.feedback.as_deref())
}
