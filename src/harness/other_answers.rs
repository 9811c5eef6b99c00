//! Cases whose answers are for some other question, such as another piece's.

use super::reference::References;
use crate::model::{Case, Problem, Scope};
use crate::text::counted;

/// What to say of `cases`, if their answers are not the reference's. A few slips among them are not enough: each
/// of those is named where a solver fails it.
pub fn objection<P: Problem>(cases: &[Case<P>], scope: &Scope) -> Option<String> {
    let inputs: Vec<P::Input> = cases.iter().map(|case| case.input.clone()).collect();
    let answers = References::<P>::all().within(scope).answers(&inputs);
    let differing = cases
        .iter()
        .zip(&answers)
        .filter(|(case, right)| right.answer().is_some_and(|it| *it != case.expected))
        .count();
    let piece = (differing > 0).then(|| P::other_piece(cases)).flatten();
    let fits = piece
        .map(|name| format!(" They fit the {name}: if that is meant, add --piece {name}."))
        .unwrap_or_default();
    let objection = format!(
        "The cases disagree with the reference solver on {differing} of {}.{fits}",
        counted(cases.len(), "answer")
    );
    (piece.is_some() || 3 * differing > cases.len()).then_some(objection)
}
