//! `knightcheck grade`

use super::exercise_args::ExerciseArgs;
use super::output::{self, Exit, Stop};
use super::selection::VariantArgs;
use crate::corpus::save::OpenFile;
use crate::exercise::Exercise;
use crate::grading::{self, Test, in_folder, reference_of};
use crate::harness::other_answers;
use crate::judge::{ExportLayout, Judge, write_all_new};
use crate::model::{Case, Instance, Rules, Stage, new_case};
use crate::placement::grade::{Grade, Graded, right};
use crate::problems::safe_grid::SafeGrid;
use crate::problems::safe_squares::SafeSquares;
use crate::text::{self, Error, counted};
use serde::Serialize;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, clap::ValueEnum)]
enum GradeReport {
    Text,
    Json,
}

/// Say which faults a set of cases would let through
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knightcheck grade tests.txt
  knightcheck grade tests.txt --complete better.txt
  knightcheck grade mine.txt --piece zebra --size 10x10
  knightcheck grade --judge week4.toml tests --complete tests
  knightcheck grade --against answer.py tests.txt")]
pub struct Args {
    /// A case file, or pasted cases: pairs, arrows, a table or a whole post. For an exercise, also a folder of .in files
    #[arg(value_name = "FILE|FOLDER", required_unless_present = "exercise")]
    file: Option<PathBuf>,
    #[command(flatten)]
    exercise: ExerciseArgs,
    /// Write the same cases, in the same form, plus a few that catch every fault
    #[arg(long, value_name = "OUT")]
    complete: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, value_name = "KIND", default_value = "text")]
    report: GradeReport,
    #[command(flatten)]
    variant: VariantArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    match (args.exercise.judge(None, &args.variant.narrowing())?, &args.file) {
        (Some(judge), _) => of_exercise(args, &Arc::new(judge)),
        (None, Some(path)) if args.variant.is_variant() => grade::<SafeGrid>(args, path),
        (None, path) => grade::<SafeSquares>(args, path.as_deref().expect("the parser requires a file")),
    }
}

fn show(args: &Args, grade: &(impl Display + Serialize), is_sound: bool) -> Result<Exit, Stop> {
    let report = match args.report {
        GradeReport::Text => grade.to_string(),
        GradeReport::Json => text::terminal_safe_json(grade) + "\n",
    };
    if let Some(out) = args.complete.as_ref().filter(|_| !is_sound) {
        output::note(format!("{} was not written: mend the expected values first", out.display()));
    }
    output::finish(&report, if is_sound { Exit::AllWell } else { Exit::Wrong })
}

const ADDED: &str = "Added by knightcheck grade --complete.";

/// Grades the judge's own inputs, or those in a folder or a case file, by changes to its reference.
fn of_exercise(args: &Args, judge: &Arc<Judge>) -> Result<Exit, Stop> {
    let (reference, runs, scope) = (reference_of(judge)?, judge.runs("")?, judge.scope());
    let tests_of = |inputs: &[Instance]| Test::of_run(judge, reference, inputs).into_iter().map(|it| it.1);
    let folder = args.file.as_ref().filter(|path| path.is_dir());
    let file = args
        .file
        .as_ref()
        .filter(|_| folder.is_none())
        .map(|path| OpenFile::<Exercise>::load(path, &scope))
        .transpose()?;
    let (tests, paths): (Vec<Test>, Vec<PathBuf>) = match (folder, &file) {
        (Some(folder), _) => in_folder(judge, reference, folder)?,
        (None, Some(file)) => {
            args.complete.iter().try_for_each(|out| file.check_may_replace(out))?;
            let cases = &file.contents.cases;
            if let Some(stray) = cases.iter().find(|case| !judge.admits(&case.input)) {
                return Err(Stop::because(format!(
                    "case {} is outside the limits of {}",
                    text::quoted(&stray.name),
                    judge.name
                )));
            }
            let with_answer = |case: &Case<Exercise>| {
                let (name, saved) = (format!("case {}", case.name), Some(case.expected.text.clone()));
                tests_of(std::slice::from_ref(&case.input)).next().map(|test| Test { name, saved, ..test })
            };
            (cases.iter().filter_map(with_answer).collect(), Vec::new())
        }
        (None, None) => (runs.iter().flat_map(|run| tests_of(&run.inputs)).collect(), Vec::new()),
    };
    if let Some(path) = args.file.as_ref().filter(|_| tests.is_empty() && args.complete.is_none()) {
        return Err(Stop::because(format!("{}: there is no .in file or case to grade", path.display())));
    }
    let grade = grading::Grade::of(judge, &tests, if args.file.is_some() { &runs } else { &[] })?;
    let exit = show(args, &grade, grade.is_sound())?;
    let Some(out) = args.complete.as_ref().filter(|_| grade.is_sound()) else { return Ok(exit) };
    let mut count = grade.completion.len();
    match (folder, &file) {
        (None, Some(file)) => {
            let added = grade.completion.iter().flat_map(|run| Exercise::cases(&**judge, "", &run.inputs));
            let added: Vec<Case<Exercise>> = added.map(|case| Case { why: ADDED.into(), ..case }).collect();
            count = added.len();
            file.write_extended(out, &added)?;
        }
        (Some(folder), _) => complete_folder(judge, &grade.completion, folder, &paths, out)?,
        (None, None) => judge.export(&[runs, grade.completion].concat(), out, ExportLayout::Plain)?,
    }
    output::note(format!("wrote {}, with {}", out.display(), counted(count, "more test")));
    Ok(exit)
}

/// Writes the `added` runs to `out`, in the layout of the tests at `paths`. Those are copied too, unless `out` is
/// their own `folder`.
fn complete_folder(
    judge: &Judge,
    added: &[Stage],
    folder: &Path,
    paths: &[PathBuf],
    out: &Path,
) -> Result<(), Error> {
    let is_kattis = paths.iter().any(|path| path.extension().is_some_and(|it| it == "ans"));
    let layout = if is_kattis { ExportLayout::Kattis } else { ExportLayout::Plain };
    let group = if folder.join("secret").is_dir() { "secret" } else { "" };
    let is_free = |name: &String| !folder.join(group).join(name).with_extension("in").exists();
    let names = (1..).map(|number| format!("added-{number:02}")).filter(is_free);
    let mut files = judge.files(added, names.map(|name| out.join(group).join(name)), layout)?;
    if out.canonicalize().ok() != folder.canonicalize().ok() {
        for path in paths {
            let bytes = std::fs::read(path).map_err(|error| Error::in_file(path, error))?;
            files.push((out.join(path.strip_prefix(folder).unwrap_or(path)), bytes));
        }
    }
    write_all_new(&files)
}

fn grade<P: Graded>(args: &Args, path: &Path) -> Result<Exit, Stop> {
    let scope = args.variant.scope::<P>()?;
    let file = OpenFile::<P>::load(path, &scope)?;
    let cases = &file.contents.cases;
    if let Some(stray) = cases.iter().find(|case| !P::admits(&scope, &case.input)) {
        return Err(Stop::because(format!(
            "{}: case {} is for another piece or size",
            path.display(),
            text::quoted(&stray.name)
        )));
    }
    other_answers::objection(cases, &scope)
        .into_iter()
        .for_each(|objection| output::note(format!("warning: {objection}")));
    if cases.is_empty() && args.complete.is_none() {
        return Err(Stop::because(format!("{}: there is no case to grade", path.display())));
    }
    args.complete.iter().try_for_each(|out| file.check_may_replace(out))?;
    let grade = Grade::of(cases, &scope);
    let exit = show(args, &grade, grade.is_sound())?;
    if let Some(out) = args.complete.as_ref().filter(|_| grade.is_sound()) {
        let case =
            |input: P::Input| new_case(&P::case_name(&input), ADDED, input.clone(), right::<P>(&input));
        let added: Vec<Case<P>> = P::completion(cases, &scope).into_iter().map(case).collect();
        file.write_extended(out, &added)?;
        output::note(format!("wrote {}, with {}", out.display(), counted(added.len(), "more case")));
    }
    Ok(exit)
}
