//! The verdict on a file, from the facts of its source and what its runs showed. Nothing here starts a process.
//!
//! A *reading* is an entry, a task and a convention. A [`Record`] holds the readings that were tried. [`decide`]
//! looks at it, and either asks for one more observation or gives the verdict, which nothing then changes.

mod decide;
mod ground;
mod record;

pub use decide::{Need, Pick, Verdict, Why, decide};
pub use ground::best;
pub use record::{
    Answers, Doubt, Entry, Excuse, Functions, Observed, Probed, Record, Source, Support, Test, TestResult,
};
