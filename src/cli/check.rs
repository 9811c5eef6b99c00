//! `knightcheck check`

use super::output::{self, Exit, Stop};
use super::selection::CaseArgs;
use super::solver_args;
use super::subjects::{self, SharedArgs};
use super::task::{Job, Task};
use crate::corpus::{Corpus, KnownFailures};
use crate::harness::Settings;
use crate::harness::check::check_with;
use crate::harness::report::Report;
use crate::model::{Case, Scope, Solver};
use crate::protocol::{Domain, Protocol};
use crate::text::{Error, quoted};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  knightcheck check
  knightcheck check answer.py knights.cpp post.md
  knightcheck check --watch answer.py
  knightcheck check --piece camel --size 10x10 answer.py
  knightcheck check --judge boj-7562 Main.java
  knightcheck check answer.py --call 'f(set(tuples), 8)'
  knightcheck check --answer mask --stream -- ./engine
  knightcheck check reach --piece major --input text -- python3 major.py";

/// Run the corpus against a solver, and say what is wrong with it
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", solver_args::help()))]
pub struct Args {
    #[command(flatten)]
    pub cases: CaseArgs,
    /// A file of case ids that may fail; one that passes is reported
    #[arg(long, value_name = "FILE", conflicts_with = "judge")]
    pub known_failures: Option<PathBuf>,
    /// Check the file again at each save
    #[arg(long, conflicts_with_all = ["solver", "command", "function", "report"])]
    watch: bool,
    #[command(flatten)]
    pub shared: SharedArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    if args.watch { super::watch::run(args) } else { subjects::run(Task::Check(args), &args.shared) }
}

pub struct Check<P: Protocol> {
    corpus: Corpus<P>,
    is_whole: bool,
    known: KnownFailures,
    /// The id of the case that failed the last time.
    last_failure: Option<String>,
}

impl<P: Protocol> Check<P> {
    pub fn new(args: &Args, scope: &Scope) -> Result<Self, Error> {
        let corpus = args.cases.load::<P>(scope)?;
        let mut known = KnownFailures::default();
        if let Some(path) = &args.known_failures {
            known = KnownFailures::load(path, &corpus)?;
            for (line, text) in known.strays.iter().take(10) {
                output::note(format!(
                    "warning: {}: line {line}: {} names no case",
                    path.display(),
                    quoted(text)
                ));
            }
        }
        Ok(Self {
            corpus: args.cases.select(corpus, scope)?,
            is_whole: args.cases.are_all_built_in(),
            known,
            last_failure: args.shared.last.borrow().failure.clone(),
        })
    }

    /// With the whole built-in corpus.
    pub fn whole(scope: &Scope) -> Result<Self, Error> {
        let corpus = CaseArgs::default().select(Corpus::built_in_for(scope), scope)?;
        Ok(Self { corpus, is_whole: true, known: KnownFailures::default(), last_failure: None })
    }
}

impl<P: Protocol> Job<P> for Check<P> {
    fn total(&self) -> Option<u64> {
        Some(self.corpus.cases().len() as u64)
    }

    fn test(&self, solver: &dyn Solver<P>, settings: &Settings, domain: Option<Domain>) -> Report<P> {
        let last = self
            .last_failure
            .as_ref()
            .and_then(|id| self.corpus.cases().iter().find(|case| case.id() == *id));
        let again = last.map(|case| check_with(solver, std::slice::from_ref(case), &self.known, settings));
        if let Some(report) = again.filter(|report| report.failed > 0) {
            return report;
        }
        let Some(Domain { group, words }) = domain.filter(|_| self.is_whole) else {
            return check_with(solver, self.corpus.cases(), &self.known, settings);
        };
        let cases: Vec<Case<P>> =
            self.corpus.cases().iter().filter(|case| case.group == group).cloned().collect();
        let mut report = check_with(solver, &cases, &self.known, settings);
        report.details.exhaustive = report.skipped == 0;
        if report.details.exhaustive {
            let how = if report.failed == 0 { "is right" } else { "was run" };
            report.details.advice.push(format!("It {how} on all {words}: every input that it can be given."));
        }
        report
    }
}
