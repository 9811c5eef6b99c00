//! Finds the readings of one entry that something speaks for. It observes, and `verdict` decides.
//!
//! `entries` takes the entries from the source, `plan` ranks an entry's readings, and [`probe`] works down that list.

mod entries;
mod intake;
mod plan;
mod prober;
mod reading;
mod search;
mod subject;
mod support;

pub use entries::{Entries, has_a_judges_driver, modes};
pub use reading::{Hint, Reading};
pub use search::{Screened, Search};
pub use subject::Subject;

use crate::run::launch::LoadError;
use plan::{Group, Plan, Step};
use prober::Prober;

/// Probes the entry of `subject`. An error if it cannot be run at all.
pub fn probe(subject: Subject<'_>) -> Result<Search<'_>, LoadError> {
    let plan = Plan::of(&subject);
    let mut search = Search::new(subject.clone(), Prober::new(&subject.submission.options));
    loop {
        for step in plan.steps() {
            // Once a reading fits, only its neighbours still get their turn.
            if search.is_done() || search.leader().is_some_and(|leader| !step.may_rival(leader)) {
                continue;
            }
            match step {
                Step::Screen(group, probe) => search.screen(&plan.readings(group)?, probe)?,
                Step::Homework { at, .. } => {
                    let facts = &subject.submission.facts;
                    if subject.tasks.is_for_homework(facts)
                        || facts.may_be_a_tour()
                        || search.has_seen_a_tour()
                    {
                        search.screen(&plan.readings(Group::Judge { at, gives_routes: false })?, 0)?;
                    }
                }
                Step::Intake { of_grids } => intake::find_judge(&mut search, of_grids)?,
                Step::Isolate => search.screen_in_isolation()?,
                Step::Challenge => search.challenge_leader(plan.all_readings()?)?,
            }
        }
        // A probe gets a short time at first, and the whole timeout only if nothing else fits.
        if search.leader().is_some() || !search.prober.become_patient() {
            break;
        }
    }
    search.add_claims(plan.stated_readings()?)?;
    Ok(search)
}
