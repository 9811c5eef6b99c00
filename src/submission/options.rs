//! What the user said of a solver.

use crate::language::Purpose;
use crate::problems::moves::conventions::UCI;
use crate::protocol::ConventionOptions;
use crate::run::call::AnswerPlace;
use crate::run::exchange::Delivery;
use std::time::Duration;

/// The time for one case, unless the user sets it.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// The options that describe a solver. What they leave open is identified.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub convention: ConventionOptions,
    pub delivery: Option<Delivery>,
    pub place: Option<AnswerPlace>,
    /// The function to call.
    pub name: Option<String>,
    /// The expression of `--call`.
    pub call: Option<String>,
    pub is_stream: bool,
    pub ignores_exit_code: bool,
    /// Whether to show every probe of a solver that is not understood.
    pub keeps_transcript: bool,
    /// Whether to look for a small change that makes a wrong solver right.
    pub suggests: bool,
    pub timeout: Option<Duration>,
    pub jobs: usize,
    pub purpose: Purpose,
}

impl Options {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    pub fn is_uci(&self) -> bool {
        self.convention.input.as_deref() == Some(UCI)
    }

    /// Whether an option says how the solver is called. A judge would settle that, so none is looked for.
    pub fn describe_a_convention(&self) -> bool {
        self.convention != ConventionOptions::default()
            || self.delivery.is_some()
            || self.place.is_some()
            || self.call.is_some()
            || self.is_stream
    }
}
