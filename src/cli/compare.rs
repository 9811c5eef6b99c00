//! `knightcheck compare`

use super::check::Check;
use super::output::{self, Exit, Stop};
use super::subjects::{self, SharedArgs};
use super::task::{Job, Task, Tested};
use crate::harness::fuzz::{Campaign, fuzz_with};
use crate::harness::report::ranking::{self, Measure};
use crate::harness::report::{GroupTally, Report};
use crate::harness::{Settings, timing};
use crate::model::{Scope, Solver};
use crate::protocol::{Domain, Protocol};
use crate::text::{Error, listed};
use std::path::PathBuf;
use std::time::Duration;
use walkdir::WalkDir;

const EXAMPLES: &str = "\
Examples:
  knightcheck compare answers/
  knightcheck compare answers/ --report html > answers.html
  knightcheck compare --rank speed mine.rs --solver bitboard --solver naive";

/// A solver that is too slow for all the runs gets as many as fit in this time.
const FUZZ_TIME: Duration = Duration::from_secs(3);

/// Check, fuzz and time many solvers, in files or folders, and rank the right ones
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to rank the right solvers by
    #[arg(long, value_enum, value_name = "MEASURE", default_value = "bytes")]
    rank: Measure,
    /// Decides the inputs for fuzzing and for timing
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// How many random inputs each solver gets, after the corpus
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: u64,
    #[command(flatten)]
    shared: SharedArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    let (task, solvers) = (Task::Compare(args), &args.shared.solvers);
    if solvers.function.is_some() || !solvers.command.is_empty() {
        return Err(Stop::because(
            "compare takes files, folders and --solver, and no --function or -- COMMAND",
        ));
    }
    let (files, mut tested): (Vec<PathBuf>, Vec<Tested>) = (solver_files(&args.shared)?, Vec::new());
    if solvers.files().is_empty() || !solvers.solver.is_empty() {
        tested.extend(subjects::test_built_in(task, &args.shared)?);
    }
    if !files.is_empty() {
        tested.extend(subjects::test_external(task, &args.shared, &files)?);
    }
    if tested.is_empty() {
        return Err(Stop::because("no solver was found"));
    }
    ranking::sort(&mut tested, |it| it.report.as_ref(), args.rank);
    subjects::conclude(&tested, task, &args.shared)
}

/// The files that are named, and those in the named folders that hold code in a known language.
fn solver_files(args: &SharedArgs) -> Result<Vec<PathBuf>, Error> {
    let languages = super::languages::table(args.solvers.languages.as_deref())?;
    let (mut files, mut passed_over): (Vec<PathBuf>, Vec<String>) = Default::default();
    for named in args.solvers.files() {
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(named).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let path = entry.map_err(|error| Error::new(error.to_string()))?.into_path();
            let has_code = || -> Result<bool, Error> {
                let sources = subjects::load(&path, args.solvers.language.as_deref(), &languages)?;
                Ok(sources.is_ok_and(|sources| sources.iter().any(|source| source.language.is_ok())))
            };
            if path.is_dir() && !path.is_symlink() || path == *named && path.is_dir() {
                continue;
            } else if path == *named || (path.is_file() && has_code()?) {
                files.push(path);
            } else {
                passed_over.push(path.display().to_string());
            }
        }
    }
    if !passed_over.is_empty() {
        output::note(format!("passed over, as no code in a known language: {}", listed(passed_over, 50)));
    }
    Ok(files)
}

impl Args {
    /// `report`, which is on the corpus, and if all is well so far, the rest of the comparison.
    pub fn fuzz_and_time<P: Protocol>(
        &self,
        mut report: Report<P>,
        solver: &dyn Solver<P>,
        settings: &Settings,
    ) -> Report<P> {
        if !report.is_ok() {
            return report;
        }
        if !report.details.exhaustive {
            let fuzzed = fuzz_with(
                solver,
                Campaign { seed: self.seed, runs: self.runs, time: Some(FUZZ_TIME) },
                settings,
            );
            let Report { passed, failed, skipped, .. } = fuzzed;
            let mut groups = std::mem::take(&mut report.details.groups);
            groups.push(GroupTally { name: "fuzz".into(), passed, failed, skipped });
            let (passed, skipped) = (report.passed + passed, report.skipped + skipped);
            report = Report { passed, skipped, ..if failed > 0 { fuzzed } else { report } };
            report.details.groups = groups;
        }
        report.details.timing =
            report.is_ok().then(|| timing::measure(solver, self.seed, &settings.scope)).flatten();
        report
    }
}

pub struct Compare<'a, P: Protocol> {
    args: &'a Args,
    check: Check<P>,
}

impl<'a, P: Protocol> Compare<'a, P> {
    pub fn new(args: &'a Args, scope: &Scope) -> Result<Self, Error> {
        Ok(Self { args, check: Check::whole(scope)? })
    }
}

impl<P: Protocol> Job<P> for Compare<'_, P> {
    fn total(&self) -> Option<u64> {
        self.check.total().map(|cases| cases.saturating_add(self.args.runs))
    }

    fn test(&self, solver: &dyn Solver<P>, settings: &Settings, domain: Option<Domain>) -> Report<P> {
        self.args.fuzz_and_time(self.check.test(solver, settings, domain), solver, settings)
    }
}
