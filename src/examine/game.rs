//! What to say where a game's function fails, and a right one might fail in the same way.

use crate::facts::position::Calling;
use crate::harness::report::AnyReport;
use crate::model::FailureKind;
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
