//! `knightcheck fuzz`

use super::output::{self, Exit, Stop};
use super::solver_args::{self, seconds};
use super::testing::{SharedArgs, Testing};
use crate::harness::fuzz::Campaign;
use crate::harness::job::Work;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Without --runs or --time, it stops after 100,000 runs or 10 seconds.

Examples:
  knightcheck fuzz answer.py
  knightcheck fuzz --time 60 --save found.json --stream -- node fast.js
  knightcheck fuzz distance-map --only knight,one-start --seed 7 -- ./bfs";

/// Test a solver on random inputs
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", solver_args::HELP))]
pub struct Args {
    /// Make the inputs from this seed, to repeat a run [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// Stop after this long. Several solvers share the time
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time: Option<Duration>,
    /// Add the smallest failure to this case file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    if args.shared.score {
        return Err(Stop::because(
            "--score is for check and compare, since a fuzz run ends at its first failure",
        ));
    }
    // 32 bits are short to type, and exact in every JSON reader.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    output::note(format!("fuzzing with --seed {seed}"));
    let (runs, time) = match (args.runs, args.time) {
        (None, None) => (100_000, Some(Duration::from_secs(10))),
        (runs, time) => (runs.unwrap_or(u64::MAX), time),
    };
    Testing::new(
        Work::Fuzz { campaign: Campaign { seed, runs, time }, save: args.save.clone() },
        &args.shared,
    )
    .run()
}
