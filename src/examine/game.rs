//! What to say of a game that fails: where its knight is, and whether a right one might fail in the same way.

use crate::facts::position::Calling;
use crate::harness::report::AnyReport;
use crate::model::FailureKind;
use crate::submission::game::knights_place;
use crate::submission::source::Source;
use crate::text::one_line;
use crate::verdict::Excuse;

/// Why the failure in `report` may come from how the function was called.
pub fn excuse(report: &dyn AnyReport, calling: &Calling) -> Option<Excuse> {
    let view = report.view();
    view.drawn().filter(|_| !calling.is_an_adapter)?;
    let faults = view.diagnosis.map(|it| it.faults.join(" ")).unwrap_or_default();
    let applies = |fault: &str| {
        fault == "*" || fault == faults || (fault == "fails-at-a-piece" && faults.contains(fault))
    };
    let why = match calling.excuses.iter().find(|(fault, _)| applies(fault)) {
        Some((_, why)) => why,
        None if view.failures.iter().any(|it| it.kind == FailureKind::BadOutput) => {
            "some of its answers are in no known form"
        }
        None => return None,
    };
    Some(Excuse::MayBeMiscalled { why: why.into() })
}

/// Where the knight's moves are made, among the `files` behind an adapter.
pub fn whereabouts(files: &[Source]) -> Option<String> {
    let (file, method, first) = knights_place(files)?;
    let last = first + method.text.trim_end().lines().count() - 1;
    Some(format!(
        "The game's own code for the knight is {}, in {}, lines {first} to {last}.",
        method.name,
        one_line(&file.name)
    ))
}
