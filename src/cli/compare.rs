//! `knightcheck compare`

use super::output::{self, Exit, Stop};
use super::reporting::{self, ReportKind};
use super::signals;
use super::testing::{SharedArgs, Testing, no_solver};
use crate::examine::folder::Loaded;
use crate::examine::{Examiner, side_by_side};
use crate::harness::comparison::Comparison;
use crate::harness::job::{Tested, Work};
use crate::harness::report::Overview;
use crate::harness::report::ranking::{self, Measure};
use crate::submission::Given;
use crate::text::Error;
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  knightcheck compare answers/
  knightcheck compare answers/ --report html > answers.html
  knightcheck compare class/ --judge week4.toml --report csv > marks.csv
  knightcheck compare --rank speed mine.rs --solver bitboard --solver naive";

/// Test and time many solvers, and rank the right ones
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rank the right solvers by this
    #[arg(long, value_enum, value_name = "MEASURE", default_value = "bytes")]
    rank: Measure,
    /// Make the random inputs, and those for timing, from this seed
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Give each solver this many random inputs too, beyond those of `check`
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
    let overview = Overview { seed: Some(args.seed), ranked_by: Some(args.rank), notes: contents.notes() };
    let has_built_in = solvers.files().is_empty() || !solvers.solver.is_empty();
    let mut reports: Vec<Tested> = if has_built_in { testing.test_built_in()? } else { Vec::new() };
    let instructions = testing.instructions(contents.submissions.len())?;
    let waiting = line_up(contents.submissions, &Examiner::new(instructions.clone()), &mut reports);
    if reports.is_empty() {
        return Err(no_solver(&overview));
    }

    let comparison = Arc::new(Comparison::new(reports, waiting.len(), testing.terminal.clone()));
    let (rank, kind) = (args.rank, args.shared.report);
    let (so_far, terminal, mut cut_short) = (comparison.clone(), testing.terminal.clone(), overview.clone());
    cut_short.notes.push("The comparison was interrupted, so this report holds only what was done.".into());
    signals::set_last_words(Some(Box::new(move || {
        let tested = so_far.take();
        Box::new(move || {
            terminal.close();
            if let Err(Stop::Error(message)) = conclude(tested, rank, &cut_short, kind) {
                output::note(format!("error: {message}"));
            }
        })
    })));
    let examined =
        side_by_side::examine_all(&instructions, &waiting, &|place, tested| comparison.record(place, tested));
    if examined.is_ok() && (kind.shows_times() || rank == Measure::Speed) {
        comparison.time(args.seed, solvers.jobs());
    }
    signals::set_last_words(None);
    testing.terminal.clear();
    examined?;
    conclude(comparison.take(), rank, &overview, kind)
}

/// Adds to `reports` one for each piece of code in `files`, and returns those pieces with their places.
fn line_up(files: Vec<Loaded>, examiner: &Examiner, reports: &mut Vec<Tested>) -> Vec<(usize, Given)> {
    let mut waiting: Vec<(usize, Given)> = Vec::new();
    for (path, sources) in files {
        reports.extend(sources.as_ref().err().map(|error| examiner.without_code(&path, error)));
        for source in sources.into_iter().flatten() {
            reports.push(examiner.not_reached(&source.name));
            waiting.push((reports.len() - 1, Given::File(source)));
        }
    }
    waiting
}

fn conclude(
    mut tested: Vec<Tested>,
    rank: Measure,
    overview: &Overview,
    kind: ReportKind,
) -> Result<Exit, Stop> {
    ranking::sort(&mut tested, |it| it.report.as_ref(), rank);
    reporting::conclude(&tested, overview, kind)
}
