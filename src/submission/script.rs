//! Loads a file's functions. For a script of an engine, it also has the driver run the initialisers and serve the
//! tables that `facts` finds, as a build does for a compiled one.

use super::Submission;
use crate::facts::calls::Calls;
use crate::facts::names::{attacker_of_table, names_a_leaper};
use crate::facts::outline::Enclosure;
use crate::facts::tables::tables;
use crate::facts::words::identifiers;
use crate::language::Language;
use crate::run::exchange::Target;
use crate::run::function::{Functions, Listing};
use crate::run::launch::{Launch, LoadError};
use crate::run::runner::limits;

/// `run/records.rs` says what a driver does with each.
const OUTLINE_VARIABLE: &str = "KNIGHTCHECK_OUTLINE";
const SETUP_VARIABLE: &str = "KNIGHTCHECK_SETUP";
const TABLES_VARIABLE: &str = "KNIGHTCHECK_TABLES";

/// The driver of `launch` and what it serves. `launch` gets whatever a later driver needs to do the same.
pub fn load(submission: &Submission, launch: &mut Launch) -> Result<(Functions, Listing), LoadError> {
    let (limits, facts) = (limits(&[], submission.options.timeout()), &submission.facts);
    let stem = submission.source().and_then(|it| it.path().file_stem()).unwrap_or_default().to_string_lossy();
    let names_a_table = |name: &str| {
        names_a_leaper(name)
            || attacker_of_table(name, &stem).is_some()
            || name.to_lowercase().contains("attacks")
    };
    if submission.language().is_some_and(Language::has_glue) || !identifiers(&facts.code).any(names_a_table) {
        let driver = Functions::new(launch.clone());
        return driver.list(limits).map(|listing| (driver, listing));
    }
    let list = |launch: &mut Launch| {
        let mut once = Launch { runs_alone: true, ..launch.clone() };
        once.variables.push((OUTLINE_VARIABLE.into(), "".into()));
        let driver = Functions::new(once);
        let listing = driver.list(limits);
        launch
            .words
            .splice(..usize::from(driver.interpreter().is_some()), driver.interpreter().map(Into::into));
        listing
    };
    let mut listing = list(launch)?;
    let initialisers = Calls::of(&listing.outline).initialisers(&|_| true);
    if !initialisers.is_empty() {
        let functions = initialisers.iter().map(|&at| &listing.outline.functions[at]);
        let calls: String = functions.map(|it| path(&it.scopes, &it.name) + "()\n").collect();
        launch.variables.push((SETUP_VARIABLE.into(), calls.into()));
        listing = list(launch)?;
        listing.initialisers =
            initialisers.iter().map(|&at| listing.outline.functions[at].name.clone()).collect();
    }
    if submission.call.is_none() {
        let found = tables(&listing.outline, &facts.code, &stem, &Calls::of(&listing.outline), &initialisers);
        let lines: String =
            found.iter().map(|it| path(&it.scopes, &it.variable) + &it.suffix + "\n").collect();
        launch.variables.push((TABLES_VARIABLE.into(), lines.into()));
        listing.functions.extend(found.iter().map(|table| table.signature(table.obstacle.clone())));
    }
    Ok((Functions::new(launch.clone()), listing))
}

fn path(scopes: &[Enclosure], name: &str) -> String {
    scopes.iter().map(|scope| format!("{}.", scope.name)).collect::<String>() + name
}
