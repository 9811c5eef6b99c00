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

/// The verdict on a saved record, as reports spell it, with the name of the entry and its faults. An error if the
/// record cannot be read, or lacks something that the decision needs.
pub fn replay(saved: &str) -> Result<(&'static str, String, Vec<String>), String> {
    let record: Record = serde_json::from_str(saved).map_err(|error| error.to_string())?;
    let Verdict::Checked(picks) = decide(&record).map_err(|need| format!("it lacks {need:?}"))? else {
        return Ok(("not-understood", String::new(), Vec::new()));
    };
    let Test { result, faults, .. } = record.reading(picks[0]).test.clone().unwrap_or_default();
    Ok((["right", "wrong", "too-slow"][result as usize], record.entries[picks[0].0].name.clone(), faults))
}
