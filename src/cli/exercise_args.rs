//! The options that name a judge or a reference, for the commands that test no solver.

use super::output::Stop;
use super::{languages, signals};
use crate::judge::{self, Judge};
use crate::problems::list::{Narrowing, ProblemKind};
use crate::submission::Options;
use crate::text::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("exercise").args(["judge", "against"])))]
pub struct ExerciseArgs {
    /// Use this online judge, or your own judge file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["piece", "size"])]
    pub judge: Option<PathBuf>,
    /// Use the question about a board of knights that this solution answers
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// For a judge of the fewest moves, grade and export by changes to this right solution
    #[arg(long, value_name = "FILE", requires = "judge", hide_short_help = true)]
    reference: Option<PathBuf>,
    /// Read more languages for the reference from this table
    #[arg(long, value_name = "FILE", requires = "exercise", hide_short_help = true)]
    languages: Option<PathBuf>,
    /// Allow the reference this long for one case [default: 5]
    #[arg(long, value_name = "SECS", value_parser = super::solver_args::seconds, requires = "exercise", hide_short_help = true)]
    timeout: Option<Duration>,
}

impl ExerciseArgs {
    /// The judge that they name, if they name one.
    pub fn judge(&self, problem: Option<ProblemKind>, narrowing: &Narrowing) -> Result<Option<Judge>, Stop> {
        if self.judge.is_none() && self.against.is_none() {
            return Ok(None);
        }
        signals::guard_solvers()?;
        let options =
            Options { timeout: self.timeout, jobs: super::solver_args::cores(), ..Options::default() };
        let languages = languages::table(self.languages.as_deref())?;
        let judge = named_judge([self.judge.as_deref(), self.against.as_deref()], problem, narrowing)?;
        let with_reference =
            |judge: Judge| judge.with_reference(self.reference.as_deref())?.prepared(&languages, &options);
        Ok(judge.map(with_reference).transpose()?)
    }
}

/// The judge of `--judge` or of `--against`. Its reference is not yet built.
pub fn named_judge(
    [judge, against]: [Option<&Path>; 2],
    problem: Option<ProblemKind>,
    narrowing: &Narrowing,
) -> Result<Option<Judge>, Error> {
    let is_about_a_board =
        problem.is_none_or(|it| [ProblemKind::SafeSquares, ProblemKind::SafeGrid].contains(&it));
    let judge = match (judge, against) {
        (Some(word), _) => judge::named(word)?.for_problem(problem)?,
        (None, Some(_)) if !is_about_a_board || !narrowing.only.is_empty() || narrowing.region.is_some() => {
            return Err(Error::new(
                "--against is for a board of knights, which only --piece and --size can change",
            ));
        }
        (None, Some(path)) => {
            Judge::against(path, narrowing.piece.as_ref(), narrowing.size.unwrap_or([8, 8]))?
        }
        (None, None) => return Ok(None),
    };
    Ok(Some(judge))
}
