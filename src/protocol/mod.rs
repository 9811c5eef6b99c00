//! How inputs and answers travel to and from a solver in another process, for no problem in particular.
//!
//! A [`Convention`] is one way to write a problem's inputs and read its answers. A problem lists its
//! conventions by implementing [`Protocol`].

mod answer;
mod convention;
mod json_or_text;
pub mod moves;
pub mod route;
mod spelling;
mod value;

pub use crate::text::integer;
pub use answer::{Shape, truth};
pub use convention::{
    ATTEMPT_LIKENESS, CallSettings, Callee, Convention, ConventionInfo, ConventionOptions, Domain,
    EXACT_LIKENESS, Meaning, PROBES_TO_BE_SURE, Protocol, Question,
};
pub(crate) use json_or_text::generated_probes;
pub use json_or_text::{JsonOrText, PlainConvention};
pub use spelling::Spelling;
pub use value::Value;

/// What languages print in place of a number that was never worked out.
pub const NO_VALUES: [&str; 7] = ["undefined", "NaN", "None", "null", "nil", "inf", "Infinity"];
