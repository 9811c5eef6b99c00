//! The failures that may be this machine's and not the solver's. None of them makes a solver wrong.

use crate::harness::report::AnyReport;
use crate::judge::Judge;
use crate::language::Language;
use crate::model::FailureKind;
use crate::submission::crash::Crash;
use crate::submission::{Setup, Submission};
use crate::verdict::Excuse;

/// Why the failure in `report` may not be one where the solver is meant to run.
pub fn excuse(report: &dyn AnyReport, submission: &Submission, judge: Option<&Judge>) -> Option<Excuse> {
    let view = report.view();
    let failure = view.drawn()?;
    if submission.hints(Language::returns_as_only_gcc_does) {
        return Some(Excuse::NeedsGcc);
    }
    let crash = Some(failure).filter(|it| it.kind == FailureKind::Crash)?;
    let crash = Crash::described(crash.detail, crash.stderr, submission.source());
    let error = crash.message.clone();
    if crash.is_missing_something() {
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
    (may_be_old && crash.may_not_be_one_in_python_2()).then_some(Excuse::MayBePython2 { error })
}
