//! The loop that tests each solver, for `check`, `fuzz` and `compare` alike.

use super::exercise_args::named_judge;
use super::output::{self, Exit, Stop};
use super::progress::Terminal;
use super::reporting::{self, ReportKind};
use super::selection::ScopeArgs;
use super::solver_args::SolverArgs;
use super::{languages, many, signals, solvers};
use crate::examine::folder::{Contents, Loaded};
use crate::examine::{Examiner, Instructions, Memory};
use crate::harness::job::{Job, Plan, Tested, Work};
use crate::harness::report::Overview;
use crate::harness::timing::BuiltIn;
use crate::model::Solver;
use crate::problems::list::{ProblemKind, with_problem};
use crate::protocol::Protocol;
use crate::run::process::confinement;
use crate::submission::source::Source;
use crate::submission::{Given, Options};
use crate::text::{Error, choose, listed};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use std::sync::Arc;

// The options of `check`, `fuzz` and `compare`. A doc comment here would replace their own in `--help`.
#[derive(clap::Args)]
pub struct SharedArgs {
    /// Write the report in this form
    #[arg(long, value_enum, value_name = "KIND", default_value = "text")]
    pub report: ReportKind,
    /// Put everything in a text report: each board, the counts by group, and more failures
    #[arg(long)]
    pub verbose: bool,
    /// Run every stage in spite of failures, and give a score from 0 to 1
    #[arg(long, hide_short_help = true)]
    pub score: bool,
    #[command(flatten)]
    pub scope: ScopeArgs,
    #[command(flatten)]
    pub solvers: SolverArgs,
}

/// The error for folders in which there is nothing to check.
pub fn no_solver(overview: &Overview) -> Stop {
    Stop::because(format!("no solver was found\n{}", overview.notes.join("\n")))
}

/// One run of `check`, `fuzz` or `compare`.
pub struct Testing<'a> {
    pub args: &'a SharedArgs,
    job: Job,
    pub terminal: Arc<Terminal>,
    /// Whether `--suggest` was given.
    pub suggests: bool,
}

impl<'a> Testing<'a> {
    pub fn new(work: Work, args: &'a SharedArgs) -> Self {
        let terminal = Arc::new(Terminal::default());
        let (threads, lists_every_case) = (args.solvers.jobs(), args.report.lists_every_case());
        let job = Job {
            work,
            threads,
            lists_every_case,
            wants_only_verdicts: false,
            scores: args.score,
            progress: terminal.clone(),
        };
        Self { args, job, terminal, suggests: false }
    }

    pub fn overview(&self) -> Overview {
        Overview { seed: self.job.seed(), is_verbose: self.args.verbose, ..Overview::default() }
    }

    /// Tests every solver that the arguments name, and prints the reports.
    pub fn run(&self) -> Result<Exit, Stop> {
        let solvers = &self.args.solvers;
        let has_others = solvers.function.is_some() || !solvers.command.is_empty();
        if let Some(file) = solvers.files().first()
            && (has_others || !solvers.solver.is_empty())
        {
            let names =
                listed(ProblemKind::value_variants().iter().map(|problem| problem.name()), usize::MAX);
            return Err(Stop::because(format!(
                "{} is none of the problems {names}, and a FILE cannot be used with --solver, --function or -- COMMAND",
                file.display()
            )));
        }
        let mut overview = self.overview();
        let tested = if has_others || !solvers.files().is_empty() {
            let contents = self.contents()?;
            overview.notes = contents.notes();
            let mut files = match &solvers.function {
                Some(file) => self.load(vec![file.clone()])?,
                None => contents.submissions,
            };
            if files.len() != 1 && !has_others {
                return many::run(self, Vec::new(), files, &overview, None);
            }
            if matches!((self.args.report, &files[..]), (ReportKind::Text, [(_, Ok(code))]) if code.len() == 1)
            {
                self.terminal.allow_preview(self.args.verbose);
            }
            self.test_one(&self.examiner(1)?, files.pop(), &mut Vec::new())?
        } else {
            self.test_built_in()?
        };
        self.terminal.clear();
        reporting::conclude(&tested, &overview, self.args.report, &self.terminal)
    }

    pub fn test_built_in(&self) -> Result<Vec<Tested>, Stop> {
        let solvers = &self.args.solvers;
        // A forgotten solver must not look like a pass.
        if std::env::args_os().next_back().is_some_and(|word| word == "--") {
            return Err(Stop::because("no command follows --"));
        }
        if solvers.files().is_empty() {
            if let Some((option, _)) = solvers.describing_options().first() {
                return Err(Stop::because(format!(
                    "{option} describes a solver of yours: add its FILE, --function FILE or -- COMMAND"
                )));
            }
            if self.suggests {
                return Err(Stop::because("--suggest looks for a change to a file of yours: add its FILE"));
            }
            if let Some(word) = solvers.problem().map(ProblemKind::name).filter(|it| Path::new(it).is_dir()) {
                output::note(format!("warning: {word} names a problem here. For the folder, write {word}/"));
            }
            if solvers.timeout.is_some() {
                output::note("warning: --timeout has no effect on a built-in solver");
            }
        }
        let problem = self.args.scope.narrowing().applied_to(solvers.problem().unwrap_or_default());
        Ok(with_problem!(problem, P => self.test_built_in_of::<P>())?)
    }

    fn test_built_in_of<P: Protocol>(&self) -> Result<Vec<Tested>, Error> {
        let named = self.args.solvers.solver.iter().map(|name| solvers::built_in(name));
        let named = named.collect::<Result<Vec<_>, Error>>()?;
        let solvers = if named.is_empty() { P::solvers() } else { named };
        let available = solvers.iter().filter(|solver| solver.unavailable().is_none()).count();
        let scope = self.args.scope.narrowing().scope::<P>()?;
        let plan = Plan::<P>::new(&self.job.shared_by(available), &scope)?;
        let test = |solver: Box<dyn Solver<P>>| {
            let report = plan.run(&*solver, &self.job.settings(scope.clone()), None, None);
            plan.finish(report, || Box::new(BuiltIn::new(solver, scope.clone(), plan.inputs())))
        };
        Ok(solvers.into_iter().map(test).collect())
    }

    /// What the files and folders in the arguments hold.
    pub fn contents(&self) -> Result<Contents, Error> {
        Contents::of(self.args.solvers.files(), &self.loader()?)
    }

    pub fn load(&self, paths: Vec<PathBuf>) -> Result<Vec<Loaded>, Error> {
        let load = self.loader()?;
        Ok(paths.into_iter().map(|path| (path.clone(), load(&path))).collect())
    }

    /// What reads a file's code. An error if the options name a language or a table that cannot be had.
    fn loader(&self) -> Result<impl Fn(&Path) -> Result<Vec<Source>, Error>, Error> {
        let languages = languages::table(self.args.solvers.languages.as_deref())?
            .with_build_args(&self.args.solvers.build_arg);
        let by_name: Vec<_> =
            languages.all().iter().map(|language| (language.name.as_str(), language)).collect();
        let find = |name: &str| languages.named(name).map_or_else(|| choose("language", name, &by_name), Ok);
        let named = self.args.solvers.language.as_deref().map(find).transpose()?.cloned();
        Ok(move |path: &Path| Source::load(path, named.as_ref(), &languages))
    }

    /// The examiner for so many `files`.
    pub fn examiner(&self, files: usize) -> Result<Examiner, Stop> {
        self.instructions(files).map(Examiner::new)
    }

    /// What is to be done to each of so many `files`.
    pub fn instructions(&self, files: usize) -> Result<Instructions, Stop> {
        let solvers = &self.args.solvers;
        let (options, problem) =
            (Options { suggests: self.suggests, ..solvers.options()? }, solvers.problem());
        let mut repeated_options: Vec<String> =
            problem.iter().map(|problem| problem.name().to_owned()).collect();
        let timeout = solvers.timeout.map(|time| ("--timeout", Some(time.as_secs_f64().to_string())));
        for (option, value) in
            [solvers.describing_options(), self.args.scope.options(), timeout.into_iter().collect()].concat()
        {
            repeated_options.extend([option.to_owned()].into_iter().chain(value));
        }
        signals::guard_solvers()?;
        confinement::allow_writes(&solvers.allow_write)?;
        if solvers.command.is_empty() && !confinement::is_available() {
            output::note("warning: this system cannot confine a solver, so one can write wherever you can");
        }
        let (named, languages) = (
            [solvers.judge.as_deref(), solvers.against.as_deref()],
            languages::table(solvers.languages.as_deref())?,
        );
        let judge = named_judge(named, problem, &self.args.scope.narrowing())?;
        let judge = judge.map(|judge| judge.prepared(&languages, &options)).transpose()?;
        Ok(Instructions {
            job: self.job.shared_by(files),
            options,
            narrowing: self.args.scope.narrowing(),
            problem,
            judge,
            has_files: !solvers.files().is_empty(),
            repeated_options,
        })
    }

    /// Tests one `file`, or else the command. A watched file has a `memory` for each piece of its code.
    pub fn test_one(
        &self,
        examiner: &Examiner,
        file: Option<Loaded>,
        memory: &mut Vec<Memory>,
    ) -> Result<Vec<Tested>, Stop> {
        let solvers = &self.args.solvers;
        let are_files = !solvers.files().is_empty();
        let given: Vec<Given> = match file {
            Some((_, sources)) => {
                sources?.into_iter().map(if are_files { Given::File } else { Given::Function }).collect()
            }
            None => vec![Given::Command(solvers.command.clone())],
        };
        memory.resize_with(given.len(), Memory::default);
        let mut tested: Vec<Tested> = Vec::new();
        for (given, memory) in given.into_iter().zip(memory) {
            tested.extend(examiner.examine(given, memory)?);
        }
        self.terminal.clear();
        // For a command or `--function`, not being understood is an error of usage.
        if let ([only], false, ReportKind::Text) = (&tested[..], are_files, self.args.report)
            && only.report.view().is_not_understood()
        {
            return Err(Stop::because(only.report.view().details.note.clone().unwrap_or_default()));
        }
        Ok(tested)
    }
}
