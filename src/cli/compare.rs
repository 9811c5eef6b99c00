//! `knightcheck compare`

use super::check::Check;
use super::output::{Exit, Stop};
use super::progress;
use super::solver_args::SolverArgs;
use super::subjects::{self, Loaded, SharedArgs};
use super::task::{Job, Task, Tested};
use crate::harness::Settings;
use crate::harness::fuzz::{Campaign, fuzz_with};
use crate::harness::report::ranking::{self, Measure};
use crate::harness::report::{Details, GroupTally, Report};
use crate::harness::timing::{self, Stopwatch};
use crate::model::{Scope, Solver};
use crate::protocol::{Domain, Protocol};
use crate::text::Error;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;
use walkdir::{DirEntry, WalkDir};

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
    let (files, passed_over) = solver_files(solvers)?;
    let mut tested: Vec<Tested> = Vec::new();
    if solvers.files().is_empty() || !solvers.solver.is_empty() {
        tested.extend(subjects::test_built_in(task, &args.shared)?);
    }
    if !files.is_empty() {
        tested.extend(subjects::test_loaded(task, &args.shared, files)?);
    }
    if tested.is_empty() {
        return Err(Stop::because(format!(
            "no solver was found\n{}",
            ranking::passed_over(&passed_over).unwrap_or_default()
        )));
    }
    time(&mut tested, args.seed);
    ranking::sort(&mut tested, |it| it.report.as_ref(), args.rank);
    subjects::conclude(&tested, &passed_over, task, &args.shared)
}

/// The files that are named and those in the named folders that hold code, and then the names of the others.
fn solver_files(solvers: &SolverArgs) -> Result<(Vec<Loaded>, Vec<String>), Error> {
    let (mut paths, mut passed_over): (Vec<PathBuf>, Vec<PathBuf>) = Default::default();
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for named in solvers.files() {
        for entry in WalkDir::new(named).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let path = entry.map_err(Error::new)?.into_path();
            if path.is_file() || (path == *named && !path.is_dir()) {
                paths.push(path);
            } else if path != *named && (path.is_symlink() || !path.is_dir()) {
                passed_over.push(path);
            }
        }
    }
    let mut files: Vec<Loaded> = Vec::new();
    for (path, sources) in subjects::load(paths, solvers)? {
        let has_code = sources.iter().flatten().any(|source| source.language.is_ok());
        if has_code || solvers.files().contains(&path) {
            files.push((path, sources))
        } else {
            passed_over.push(path)
        }
    }
    Ok((files, passed_over.iter().map(|path| path.display().to_string()).collect()))
}

/// Times the right solvers, among those for the same question.
fn time(tested: &mut [Tested], seed: u64) {
    let mut rivals: HashMap<String, Vec<&mut Tested>> = HashMap::new();
    for solver in tested.iter_mut().filter(|solver| solver.stopwatch.is_some()) {
        rivals.entry(solver.report.view().question().to_owned()).or_default().push(solver);
    }
    let turns = rivals.values().flatten().count() * (timing::TURNS + 1);
    let bar = progress::bar(Some(turns as u64), "turns at being timed");
    for mut rivals in rivals.into_values() {
        let stopwatches =
            rivals.iter_mut().filter_map(|it| Some(it.stopwatch.as_deref_mut()? as &mut dyn Stopwatch));
        let timings = timing::race(&mut stopwatches.collect::<Vec<_>>(), seed, &|| bar.inc(1));
        for (rival, timing) in rivals.into_iter().zip(timings) {
            rival.report.details_mut().timing = timing;
            if let Some(failed) = rival.stopwatch.take().and_then(|stopwatch| stopwatch.failure()) {
                let before = std::mem::take(std::mem::replace(&mut rival.report, failed).details_mut());
                let Details { description, bytes, judge, code, groups, .. } = before;
                let details = rival.report.details_mut();
                let groups = [groups, std::mem::take(&mut details.groups)].concat();
                *details = Details { description, bytes, judge, code, groups, ..std::mem::take(details) };
            }
        }
    }
}

impl Args {
    /// `report`, which is on the corpus, and if all is well so far, the fuzz run.
    pub fn then_fuzz<P: Protocol>(
        &self,
        mut report: Report<P>,
        solver: &dyn Solver<P>,
        settings: &Settings,
    ) -> Report<P> {
        if !report.is_ok() || report.details.exhaustive {
            return report;
        }
        let fuzzed =
            fuzz_with(solver, Campaign { seed: self.seed, runs: self.runs, time: Some(FUZZ_TIME) }, settings);
        let Report { passed, failed, skipped, .. } = fuzzed;
        let mut groups = std::mem::take(&mut report.details.groups);
        groups.push(GroupTally { name: "fuzz".into(), passed, failed, skipped });
        let (passed, skipped) = (report.passed + passed, report.skipped + skipped);
        report = Report { passed, skipped, ..if failed > 0 { fuzzed } else { report } };
        report.details.groups = groups;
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
        self.args.then_fuzz(self.check.test(solver, settings, domain), solver, settings)
    }
}
