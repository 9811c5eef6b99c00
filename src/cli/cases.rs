//! `knightcheck cases`

use super::exercise_args::ExerciseArgs;
use super::output::{self, Exit, Stop};
use super::progress::Terminal;
use super::selection::{CaseArgs, ScopeArgs};
use crate::corpus::case_file::CaseFile;
use crate::corpus::narrow;
use crate::exercise::Exercise;
use crate::grading::strong_runs;
use crate::judge::ExportLayout;
use crate::model::{Case, Rules, Scope};
use crate::problems::list::{ProblemKind, with_problem};
use crate::protocol::{Callee, Convention, ConventionInfo, ConventionOptions, Protocol, Spelling};
use crate::text::{counted, json, one_line, printable, quoted, table};
use std::path::PathBuf;
use std::sync::Arc;

/// List the cases, or print their inputs for a solver to read
#[derive(clap::Args)]
#[command(mut_arg("judge", |judge| judge.conflicts_with_all(["cases", "only", "region"])), after_help = "\
Examples:
  knightcheck cases --filter challenge
  knightcheck cases --input hex | ./solver > mine.txt
  knightcheck cases --expected | diff - mine.txt
  knightcheck cases --piece camel --size 6x6 --input json --pairs
  knightcheck cases --judge uva-439 --input judge | ./a.out
  knightcheck cases --judge homework.toml --export tests")]
pub struct Args {
    /// The problem whose cases to list [default: safe-squares]
    #[arg(value_enum)]
    problem: Option<ProblemKind>,
    #[command(flatten)]
    exercise: ExerciseArgs,
    /// Write a small, strong set of the judge's tests to this folder
    #[arg(long, value_name = "FOLDER", requires = "exercise", conflicts_with_all = ["input", "expected", "pairs", "cases"])]
    export: Option<PathBuf>,
    /// Name the exported files in this way
    #[arg(
        long,
        value_enum,
        value_name = "KIND",
        default_value = "plain",
        requires = "export",
        hide_short_help = true
    )]
    layout: ExportLayout,
    /// Export every input that a check runs
    #[arg(long, requires = "export", hide_short_help = true)]
    all: bool,
    #[command(flatten)]
    cases: CaseArgs,
    /// Print only the inputs, one after another, in this format (`knightcheck formats` lists them)
    #[arg(long, value_name = "FORMAT")]
    input: Option<String>,
    /// Write a knight as X, and an empty square as Y
    #[arg(long, value_name = "XY", requires = "input", conflicts_with = "judge", allow_hyphen_values = true)]
    chars: Option<String>,
    /// Make bit 0 of a bitboard a1, a8, h1 or h8 [default: a1]
    #[arg(long, value_name = "SQUARE", requires = "input", conflicts_with = "judge")]
    origin: Option<String>,
    /// Print only the expected answers, one a line
    #[arg(long)]
    expected: bool,
    /// Print INPUT -> ANSWER for each case, as --cases and grade read it
    #[arg(long, conflicts_with_all = ["expected", "judge"])]
    pairs: bool,
    #[command(flatten)]
    scope: ScopeArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    let narrowing = args.scope.narrowing();
    let Some(judge) = args.exercise.judge(args.problem, &narrowing)?.map(Arc::new) else {
        let problem = narrowing.applied_to(args.problem.unwrap_or_default());
        return with_problem!(problem, P => of_problem::<P>(args, &narrowing.scope::<P>()?));
    };
    if args.exercise.against.is_some() && args.export.is_none() {
        return of_problem::<Exercise>(args, &judge.scope());
    }
    let filter = args.cases.filter.as_deref().unwrap_or_default();
    if let Some(format) = args.input.as_ref().filter(|format| *format != "judge") {
        return Err(Stop::because(format!(
            "with --judge, the only format is judge, and not {}",
            quoted(format)
        )));
    }
    judge.warning().inspect(|warning| output::note(format!("warning: {warning}")));
    if let Some(folder) = &args.export {
        let runs = if args.all { judge.runs(filter)? } else { strong_runs(&judge, judge.runs(filter)?)? };
        runs.iter().take(8).for_each(|run| judge.ask_again(&run.inputs));
        judge.export(&runs, folder, args.layout)?;
        let (pairs, extension) = (counted(runs.len(), "pair"), args.layout.extension());
        let text = format!(
            "Wrote {pairs} of .in and .{extension} files to {}.\n{}",
            folder.display(),
            judge.export_caveat()
        );
        return output::finish(&printable(&text), Exit::AllWell);
    }
    let (text, warning) = judge.cases(filter, [!args.expected, args.expected || args.input.is_none()])?;
    warning.inspect(|warning| output::note(format!("warning: {warning}")));
    output::finish(&printable(&text), Exit::AllWell)
}

fn of_problem<P: Protocol>(args: &Args, scope: &Scope) -> Result<Exit, Stop> {
    let choice = args.cases.choice();
    let mut corpus = choice.select(choice.load::<P>(scope, &Terminal::default())?, scope)?;
    let [input, chars, origin] = [&args.input, &args.chars, &args.origin].map(Clone::clone);
    let options = ConventionOptions { input, chars, origin, ..ConventionOptions::default() };
    let mut convention: Option<P::Convention> = None;
    if args.input.is_some() {
        let named = P::conventions(&options, scope, Callee::default())?.swap_remove(0).swap_remove(0);
        for option in named.ignored(&options) {
            output::note(format!("warning: {option} has no effect with --input {}", named.name()));
        }
        corpus = narrow(corpus, &named.options(), &|case| named.can_express(&case.input))?;
        convention = Some(named);
    }
    let cases = corpus.cases().iter();
    let row = |case: &Case<P>| vec![one_line(&case.id()), P::describe(&case.expected), one_line(&case.why)];
    let text: String = match convention {
        _ if args.pairs => pairs(corpus.cases(), convention.as_ref(), scope)?,
        _ if args.expected => cases.map(|case| json(&case.expected) + "\n").collect(),
        Some(convention) => cases
            .flat_map(|case| convention.questions(&case.input))
            .map(|question| Spelling::Parted(" ").lines(&question) + "\n")
            .collect(),
        None => table(&cases.map(row).collect::<Vec<Vec<String>>>()),
    };
    output::finish(&text, Exit::AllWell)
}

/// An error if the text would not be read back as the same cases.
fn pairs<P: Protocol>(
    cases: &[Case<P>],
    convention: Option<&P::Convention>,
    scope: &Scope,
) -> Result<String, Stop> {
    let input = |case: &Case<P>| match convention {
        Some(convention) => Spelling::Parted(" ").lines(&convention.questions(&case.input).concat()),
        None => P::write_input(&case.input, scope),
    };
    let text: String =
        cases.iter().map(|case| format!("{} -> {}\n", input(case), json(&case.expected))).collect();
    let read =
        CaseFile::<P>::parse_in("pairs".as_ref(), &text, scope).map(|file| file.cases).unwrap_or_default();
    if read.len() != cases.len() || read.iter().zip(cases).any(|(read, case)| read.input != case.input) {
        return Err(Stop::because(
            "pairs in that format could not be read back: use --input json, in the usual characters",
        ));
    }
    Ok(text)
}
