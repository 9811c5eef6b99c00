//! `knightcheck fuzz`

use super::output::{self, Exit, Stop};
use super::solver_args::{self, seconds};
use super::subjects::{self, SharedArgs};
use super::task::{Job, Save, Task};
use crate::corpus::save;
use crate::harness::Settings;
use crate::harness::fuzz::{Campaign, found_case, fuzz_with};
use crate::harness::report::Report;
use crate::model::{Scope, Solver};
use crate::protocol::{Domain, Protocol};
use crate::text::{Error, counted};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Without --runs or --time, it stops after 100,000 runs or 10 seconds.

Examples:
  knightcheck fuzz answer.py
  knightcheck fuzz --time 60 --save found.json --stream -- node fast.js
  knightcheck fuzz distance-map --only knight,one-start --seed 7 -- ./bfs";

/// Compare a solver with the built-in ones on random inputs
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", solver_args::help()))]
pub struct Args {
    /// The same seed gives the same inputs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// Stop after this long, shared among the solvers
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time: Option<Duration>,
    /// Add the shrunk failure to this case file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    // 32 bits are short to type, and exact in every JSON reader.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    output::note(format!("fuzzing with --seed {seed}"));
    subjects::run(Task::Fuzz(args, seed), &args.shared)
}

pub struct Fuzz {
    campaign: Campaign,
    save: Option<PathBuf>,
    scope: Scope,
}

impl Fuzz {
    /// The time is split among so many `sharers`.
    pub fn new<P: Protocol>(args: &Args, seed: u64, sharers: usize, scope: &Scope) -> Result<Self, Error> {
        if let Some(path) = &args.save {
            // A file that cannot take the case is refused now, and not after an hour's fuzzing.
            save::open::<P>(path, scope)?;
        }
        let (runs, time) = match (args.runs, args.time) {
            (None, None) => (Some(100_000), Some(Duration::from_secs(10))),
            limits => limits,
        };
        let time = time.map(|time| time / sharers.max(1) as u32);
        Ok(Self {
            campaign: Campaign { seed, runs: runs.unwrap_or(u64::MAX), time },
            save: args.save.clone(),
            scope: scope.clone(),
        })
    }
}

impl<P: Protocol> Job<P> for Fuzz {
    fn total(&self) -> Option<u64> {
        Some(self.campaign.runs).filter(|&runs| runs < u64::MAX)
    }

    fn test(&self, solver: &dyn Solver<P>, settings: &Settings, _: Option<Domain>) -> Report<P> {
        fuzz_with(solver, self.campaign, settings)
    }

    fn save(&self, report: &Report<P>) -> Option<Save> {
        let (path, case, scope) = (self.save.clone()?, found_case(report)?, self.scope.clone());
        Some(Box::new(move || {
            let added = save::add(&path, std::slice::from_ref(&case), &scope)?;
            output::note(format!("added {} to {}", counted(added, "new case"), path.display()));
            Ok(())
        }))
    }
}
