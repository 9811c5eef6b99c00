//! The loop that tests each solver, for `check`, `fuzz` and `compare` alike.

use super::judges;
use super::output::{self, Exit, Stop};
use super::problems::{self, AnyProblem, PROBLEMS};
use super::reporting::{self, ReportKind};
use super::selection::ScopeArgs;
use super::solver_args::SolverArgs;
use super::task::{Task, Tested};
use crate::external::judge::{self, Finding, Judge, Search, Sitting};
use crate::external::{Given, Miss, Mode, Options, Source, Subject};
use crate::harness::report::{AnyReport, Details, Standing};
use crate::text::{Error, choose, listed};
use std::cell::RefCell;
use std::path::PathBuf;

// The options of `check`, `fuzz` and `compare`. A doc comment here would replace their own in `--help`.
#[derive(clap::Args)]
pub struct SharedArgs {
    /// The form of the report
    #[arg(long, value_enum, value_name = "KIND", default_value = "text")]
    pub report: ReportKind,
    #[command(flatten)]
    pub scope: ScopeArgs,
    #[command(flatten)]
    pub solvers: SolverArgs,
    #[arg(skip)]
    pub last: RefCell<super::watch::Memory>,
    /// What the progress bar says of the file's place among several.
    #[arg(skip)]
    pub place: RefCell<String>,
}

/// Does `task` to every solver that `args` name, and prints the reports.
pub fn run(task: Task<'_>, args: &SharedArgs) -> Result<Exit, Stop> {
    let solvers = &args.solvers;
    let is_external =
        solvers.function.is_some() || !solvers.command.is_empty() || !solvers.files().is_empty();
    if !solvers.files().is_empty()
        && (solvers.function.is_some() || !solvers.command.is_empty() || !solvers.solver.is_empty())
    {
        let names = listed(PROBLEMS.iter().map(|problem| problem.name()), usize::MAX);
        let word = solvers.files()[0].display();
        return Err(Stop::because(format!(
            "{word} is none of the problems {names}, and a FILE cannot be used with --solver, --function or -- COMMAND"
        )));
    }
    let tested = if is_external { test_files(task, args)? } else { test_built_in(task, args)? };
    conclude(&tested, &[], task, args)
}

/// Prints the reports, and saves what is to be saved.
pub fn conclude(
    tested: &[Tested],
    passed_over: &[String],
    task: Task<'_>,
    args: &SharedArgs,
) -> Result<Exit, Stop> {
    let reports: Vec<&dyn AnyReport> = tested.iter().map(|tested| tested.report.as_ref()).collect();
    reports
        .iter()
        .flat_map(|report| &report.view().details.warnings)
        .for_each(|warning| output::note(format!("warning: {warning}")));
    let exit = reporting::conclude(&reports, passed_over, args.report, task);
    // The report comes first, so that a file that cannot be written loses nothing.
    tested.iter().filter_map(|tested| tested.save.as_ref()).try_for_each(|save| save())?;
    exit
}

pub fn test_built_in(task: Task<'_>, args: &SharedArgs) -> Result<Vec<Tested>, Stop> {
    // A forgotten solver must not look like a pass.
    if std::env::args_os().next_back().is_some_and(|word| word == "--") {
        return Err(Stop::because("no command follows --"));
    }
    let is_alone = args.solvers.files().is_empty();
    if let Some(option) = args.solvers.describing_option().filter(|_| is_alone) {
        return Err(Stop::because(format!(
            "{option} describes a solver of yours: add its FILE, --function FILE or -- COMMAND"
        )));
    }
    if is_alone && args.solvers.has_timeout() {
        output::note("warning: --timeout has no effect on a built-in solver");
    }
    Ok(problems::in_variant(args.solvers.problem().unwrap_or(PROBLEMS[0]), &args.scope.variant)
        .test_built_in(task, args)?)
}

/// A file, and its code or why that cannot be read.
pub type Loaded = (PathBuf, Result<Vec<Source>, Error>);

/// An error if the options name a language or a table that cannot be had.
pub fn load(paths: Vec<PathBuf>, solvers: &SolverArgs) -> Result<impl Iterator<Item = Loaded>, Error> {
    let languages = super::languages::table(solvers.languages.as_deref())?;
    let by_name: Vec<_> = languages.all().iter().map(|language| (language.name.as_str(), language)).collect();
    let find = |name: &str| languages.named(name).map_or_else(|| choose("language", name, &by_name), Ok);
    let named = solvers.language.as_deref().map(find).transpose()?.cloned();
    Ok(paths.into_iter().map(move |path| (path.clone(), Source::load(&path, named.as_ref(), &languages))))
}

/// Tests the files, the function or the command that `args` name.
pub fn test_files(task: Task<'_>, args: &SharedArgs) -> Result<Vec<Tested>, Stop> {
    let paths = args.solvers.function.iter().chain(args.solvers.files()).cloned().collect();
    test_loaded(task, args, load(paths, &args.solvers)?.collect())
}

/// Tests the `files`, or else the command that `args` name.
pub fn test_loaded(task: Task<'_>, args: &SharedArgs, files: Vec<Loaded>) -> Result<Vec<Tested>, Stop> {
    let (solvers, has_files, count) = (&args.solvers, !args.solvers.files().is_empty(), files.len());
    let options = Options { likely: args.last.borrow().convention.clone(), ..solvers.options()? };
    let judge = solvers.judge.as_deref().map(|word| judges::named(word, solvers.problem())).transpose()?;
    let problems = match judge.as_ref().map(judges::problem_of).or(solvers.problem()) {
        Some(named) => vec![named],
        None if has_files => problems::findable().to_vec(),
        None => vec![PROBLEMS[0]],
    };
    let problems: Vec<_> =
        problems.into_iter().map(|it| problems::in_variant(it, &args.scope.variant)).collect();
    super::signals::guard_solvers()?;
    let is_open =
        judge.is_none() && !solvers.names_convention() && args.scope.is_empty() && !task.chooses_cases();
    let mut candidates = if is_open { judge::built_in() } else { Vec::new() };
    candidates
        .retain(|judge| problems.iter().any(|problem| problem.name() == judges::problem_of(judge).name()));
    let run = Run { task, args, options: &options, problems: &problems, judge, candidates };
    if !solvers.command.is_empty() {
        return run.each(vec![Given::Command(solvers.command.clone())]);
    }
    let mut tested: Vec<Tested> = Vec::new();
    for (number, (path, sources)) in (1..).zip(files) {
        args.place.replace(if count > 1 { format!("[{number}/{count}] ") } else { String::new() });
        match sources {
            Ok(sources) => tested.extend(run.each(
                sources.into_iter().map(if has_files { Given::File } else { Given::Function }).collect(),
            )?),
            Err(error) if count == 1 && !task.is_comparison() => return Err(error.into()),
            Err(error) => {
                tested.push(problems[0].blank(&path.display().to_string(), not_understood(error.to_string())))
            }
        }
    }
    Ok(tested)
}

fn not_understood(why: String) -> Details {
    Details { verdict: Some(Standing::NotUnderstood), note: Some(why), ..Details::default() }
}

struct Run<'a> {
    task: Task<'a>,
    args: &'a SharedArgs,
    options: &'a Options,
    /// Those that a solver may be for, the likeliest first.
    problems: &'a [&'static dyn AnyProblem],
    /// The judge that was named.
    judge: Option<Judge>,
    /// The judges that a solver may be found to be for.
    candidates: Vec<Judge>,
}

impl Run<'_> {
    /// Tests the pieces of code of one file, or one command.
    fn each(&self, pieces: Vec<Given>) -> Result<Vec<Tested>, Stop> {
        let (is_alone, mut tested): (bool, Vec<Tested>) = (pieces.len() == 1, Vec::new());
        for given in pieces {
            let subject = Subject::new(given, self.options)?;
            let code = subject.source().map(|source| source.text.clone()).unwrap_or_default();
            let miss = match self.as_anything(&subject)? {
                Ok(mut found) => {
                    found.report.details_mut().code.clone_from(&code);
                    tested.push(found);
                    continue;
                }
                Err(miss) => miss,
            };
            let (source, why) = (subject.source(), miss.message(&subject.name));
            if source.is_some_and(|source| source.is_aside) && !matches!(miss, Miss::Needs { .. }) {
                output::note(format!(
                    "warning: {} is passed over: no solver was found in that block",
                    subject.name
                ));
            } else if is_alone
                && matches!(self.args.report, ReportKind::Text)
                && !matches!(subject.given, Given::File(_))
            {
                return Err(Stop::because(why));
            } else {
                let (bytes, description) =
                    (source.map(|source| source.size), source.map(Source::size_in_words).unwrap_or_default());
                tested.push(self.problems[0].blank(
                    &subject.name,
                    Details {
                        bytes,
                        description,
                        code,
                        judge: self.judge.as_ref().map(|it| it.name.clone()),
                        ..not_understood(why)
                    },
                ));
            }
        }
        Ok(tested)
    }

    /// Tests `subject` for its judge, or else on its problem.
    fn as_anything(&self, subject: &Subject<'_>) -> Result<Result<Tested, Miss>, Error> {
        let test = |sitting: Sitting<'_>| judges::test(self.task, self.args, &sitting);
        if let Some(judge) = &self.judge {
            return Sitting::named(judge, subject).map_or_else(|miss| Ok(Err(miss)), test);
        }
        // To name a problem is to ask for all of it, and not just for the part that a judge takes.
        let steps = match self.args.solvers.problem() {
            Some(_) => [None, Some(Search::Likely), Some(Search::Nameless)],
            None => [Some(Search::Likely), None, Some(Search::Nameless)],
        };
        let (judges, mut candidates): (Vec<&Judge>, Vec<&str>) =
            (self.candidates.iter().collect(), Vec::new());
        let mut first_miss: Option<Miss> = None;
        for step in steps {
            match step.map(|search| (search, Sitting::find(&judges, subject, search))) {
                Some((Search::Likely, Finding::Sure(sitting))) => return test(sitting),
                Some((_, Finding::Sure(sitting))) => {
                    let options = format!("--judge {}", sitting.judge().name);
                    if subject.modes()[0] == Mode::Program {
                        let because = "is a program that is not understood, though one of its functions answers as a judge's does";
                        return Ok(Err(Miss::needs(options, because)));
                    }
                    let unsure =
                        Miss::needs(options, "is right on a judge's sample, but not on all its inputs");
                    return Ok(test(sitting)?
                        .and_then(|it| if it.report.view().failed == 0 { Ok(it) } else { Err(unsure) }));
                }
                Some((_, Finding::Unsure(miss))) => return Ok(Err(miss)),
                Some((_, Finding::Candidates(names))) => candidates.extend(names),
                None => match self.as_any_problem(subject)? {
                    Err(miss) if !matches!(miss, Miss::Needs { .. }) => first_miss = Some(miss),
                    settled => return Ok(settled),
                },
            }
        }
        Ok(Err(first_miss.expect("the problems were tried").with_candidates(&candidates)))
    }

    /// Tests `subject` on the first problem that it is understood to solve. An error if the options suit none.
    fn as_any_problem(&self, subject: &Subject<'_>) -> Result<Result<Tested, Miss>, Error> {
        let mut first_miss: Option<Miss> = None;
        let mut first_error: Option<Error> = None;
        for problem in self.problems {
            match problem.test_external(self.task, self.args, subject) {
                Ok(Ok(tested)) => return Ok(Ok(tested)),
                Ok(Err(miss @ Miss::NoFit { .. })) => first_miss = first_miss.or(Some(miss)),
                Ok(Err(miss)) => return Ok(Err(miss)),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_miss.map(Err).ok_or_else(|| first_error.expect("there is a problem"))
    }
}
