//! The failures that may be this machine's and not the solver's. None of them makes a solver wrong.

use crate::facts::files::absolute_paths;
use crate::harness::report::AnyReport;
use crate::judge::Judge;
use crate::language::Language;
use crate::model::FailureKind;
use crate::run::errors::Sign;
use crate::run::process::confinement;
use crate::submission::crash::{Crash, error_words};
use crate::submission::{Setup, Submission};
use crate::verdict::Excuse;
use std::path::Path;

/// Why the failure in `report` may not be one where the solver is meant to run.
pub fn excuse(report: &dyn AnyReport, submission: &Submission, judge: Option<&Judge>) -> Option<Excuse> {
    let view = report.view();
    let failure = view.drawn()?;
    if submission.hints(Language::returns_as_only_gcc_does) {
        return Some(Excuse::NeedsGcc);
    }
    let said = format!("{}\n{}", failure.detail, failure.stderr);
    if let Some(denial) = Denial::of(submission, &said) {
        return Some(Excuse::Denied { error: denial.error });
    }
    if failure.kind == FailureKind::BadOutput && judge.is_some_and(Judge::is_loose) {
        return Some(Excuse::UnknownForm);
    }
    let crash = Some(failure).filter(|it| it.kind == FailureKind::Crash)?;
    let crash = Crash::described(crash.detail, crash.stderr, submission.source());
    let error = crash.message.clone();
    if crash.shows(Sign::Missing) {
        return Some(Excuse::LacksModuleOrFile { error });
    }
    let judge = judge?;
    if crash.is_undefined_name()
        && let Some(command) = crash.names().find_map(|name| judge.command_to_install(name))
    {
        return Some(Excuse::LacksLibrary { error, command: command.clone() });
    }
    let language = submission.language().filter(|language| language.old_tool().is_none())?;
    let opens_as = |dialect: &String| submission.open(&Setup::JudgeFunctions(dialect.clone())).is_ok();
    let may_be_old =
        submission.hints(Language::seems_old) || judge.dialect(&language.name).is_some_and(opens_as);
    (may_be_old && crash.shows(Sign::TooOld)).then_some(Excuse::MayBePython2 { error })
}

/// Something that a solver was kept from doing.
pub struct Denial {
    /// The line in which it says so. It is empty if its language says nothing.
    pub error: String,
    /// Where it tried to write.
    pub path: Option<String>,
}

impl Denial {
    /// The denial that a failing `submission` has `said` it met, or that its source shows.
    pub fn of(submission: &Submission, said: &str) -> Option<Self> {
        let words = error_words(Some(submission.source().filter(|_| confinement::is_available())?));
        let is_forbidden = |path: &&str| path.starts_with('/') && confinement::forbids(Path::new(path));
        let in_source = absolute_paths(&submission.facts.code).find(is_forbidden);
        let Some(error) = said.lines().find(|line| words.show(Sign::Denied, line)) else {
            let path = in_source.filter(|_| submission.hints(Language::may_write_quietly))?;
            return Some(Self { error: String::new(), path: Some(path.into()) });
        };
        // A quoted path may hold spaces. A message may also give the place of the error, before the path.
        let own = submission.source()?.path().file_name()?.to_string_lossy();
        let mut paths = error.split(['\'', '"']).skip(1).step_by(2).chain(error.split([' ', ':', '(', ')']));
        let named = paths.find(|path| is_forbidden(path) && !path.ends_with(&*own));
        Some(Self { error: error.trim().into(), path: named.or(in_source).map(String::from) })
    }
}
