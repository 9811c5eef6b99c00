//! A plain condition that parts a solver's failures from its passes.

/// So many inputs do not all fall on one side by accident.
pub const BEYOND_CHANCE: usize = 8;

/// Whether a solver fails exactly where a condition holds. Each trial says whether it holds and whether the
/// solver failed. There must be `fewest` failures.
pub fn is_exactly_when(trials: impl IntoIterator<Item = (bool, bool)>, fewest: usize) -> bool {
    let (mut passes, mut failures) = (0, 0);
    for (holds, has_failed) in trials {
        if holds != has_failed {
            return false;
        }
        *if has_failed { &mut failures } else { &mut passes } += 1;
    }
    passes >= BEYOND_CHANCE && failures >= fewest
}

/// What a solver does on the inputs that it fails: "it gives 2", "it gives no answer" or "it is wrong".
pub fn symptom(answers: impl IntoIterator<Item = Option<i128>>) -> String {
    let mut answers = answers.into_iter();
    match answers.next().filter(|first| answers.all(|other| other == *first)) {
        Some(Some(answer)) => format!("it gives {answer}"),
        Some(None) => "it gives no answer".into(),
        None => "it is wrong".into(),
    }
}
