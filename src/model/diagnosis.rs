//! What is wrong with a solver, in words.

use crate::picture::Drawing;
use crate::piece::{Jump, Square};
use serde::Serialize;

/// What is wrong with a solver. Get one from [`Report::diagnosis`](crate::Report::diagnosis) or
/// [`diagnose`](crate::diagnose).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The names of the faults found, as `docs/reference/diagnosis.md` lists them. Empty where `text` only
    /// says what was observed.
    pub faults: Vec<&'static str>,
    /// A sentence for each fault, one a line.
    pub text: String,
    /// Attacks that the solver leaves out, as `(from, to)`.
    pub missing: Vec<(Square, Square)>,
    /// Attacks that the solver invents, as `(from, to)`.
    pub extra: Vec<(Square, Square)>,
    /// Jumps that the solver never makes, where its jumps are the same from every square.
    pub missing_jumps: Vec<Jump>,
    /// Jumps that it makes and its piece cannot, on the same terms.
    pub extra_jumps: Vec<Jump>,
    /// A drawing of the fault. It may be empty.
    #[serde(skip)]
    pub picture: String,
    /// The same as a value.
    #[serde(skip)]
    pub(crate) drawing: Drawing,
}

impl Diagnosis {
    pub(crate) fn named(fault: &'static str, text: impl Into<String>) -> Self {
        Self { faults: vec![fault], ..Self::observed(text) }
    }

    pub(crate) fn draw(&mut self, drawing: Drawing) {
        (self.picture, self.drawing) = (drawing.to_string(), drawing);
    }

    pub(crate) fn cut_short() -> Self {
        Self::observed(
            "The diagnosis was cut short: the solver is too slow to answer more inputs. If it is started for each case, try --stream.",
        )
    }

    /// For when no known fault accounts for the `wrong` among so many `probes`.
    pub(crate) fn unexplained(wrong: usize, probes: usize) -> Self {
        Self::observed(format!(
            "No known fault accounts for its answers. In the search for a cause, it failed {wrong} of {probes} inputs."
        ))
    }

    pub(crate) fn observed(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
