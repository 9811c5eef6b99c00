//! Whether an outcome passes. Every path through the harness decides it here.

use super::report::Failure;
use crate::model::{FailureKind, Outcome, Problem};

pub enum Verdict<P: Problem> {
    Passed,
    Skipped,
    /// The failure's `case` is left for the caller to fill in.
    Failed(Box<Failure<P>>),
}

impl<P: Problem> Verdict<P> {
    #[inline]
    pub fn of(input: &P::Input, expected: &P::Answer, outcome: &Outcome<P::Answer>) -> Self {
        match outcome {
            Outcome::Declined => Self::Skipped,
            Outcome::Answer(actual) => match P::correction(input, expected, actual) {
                None => Self::Passed,
                Some(expected) => Self::Failed(Box::new(Failure {
                    actual: Some(actual.clone()),
                    ..unanswered(FailureKind::WrongAnswer, input, expected)
                })),
            },
            Outcome::Failed(trouble) => Self::Failed(Box::new(Failure {
                detail: trouble.detail.clone(),
                stderr: trouble.stderr.clone(),
                route: trouble.route.clone(),
                ..unanswered(trouble.kind, input, expected.clone())
            })),
        }
    }

    /// A shortcut for the common case: the solver gave the very answer that a reference gave.
    #[inline]
    pub fn is_plain_pass(reference: &Outcome<P::Answer>, outcome: &Outcome<P::Answer>) -> bool {
        matches!((reference, outcome), (Outcome::Answer(expected), Outcome::Answer(actual)) if expected == actual)
    }

    pub fn failure(self) -> Option<Failure<P>> {
        match self {
            Self::Failed(failure) => Some(*failure),
            _ => None,
        }
    }
}

fn unanswered<P: Problem>(kind: FailureKind, input: &P::Input, expected: P::Answer) -> Failure<P> {
    let (case, detail, stderr, route, earlier, picture, headline, words_for_no_route) = Default::default();
    Failure {
        case,
        kind,
        input: input.clone(),
        expected,
        actual: None,
        detail,
        stderr,
        route,
        earlier,
        picture,
        headline,
        words_for_no_route,
        coordinates: None,
    }
}
