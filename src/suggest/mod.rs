//! `check --suggest`: a search for a small change that makes a wrong solver right.
//!
//! `edits` lists the changes from the likeliest. Each changed copy is screened on a few inputs, the failing
//! ones first. One that passes those is then checked in full, as a user's own file would be.
//!
//! The diagnosis and its lines move some changes forward. The screening runs in a scratch folder, with a
//! short timeout, and `switched` lets many copies share a build. A copy must turn out to have the same entry, task
//! and convention as the original. The search ends after the language's `most-edits` changes, after 40 copies that
//! hang, or after 8 that fail only the full check.

mod diff;
mod edits;
mod jumps;
mod screen;
mod switched;
mod tokens;

use crate::explain::sanitizer;
use crate::explain::slips::is_a_slip;
use crate::facts::entry::short_name;
use crate::harness::job::Progress;
use crate::harness::report::{AnyReport, Suggestion};
use crate::model::Problem;
use crate::problems::moves::Moves;
use crate::submission::example::Examples;
use crate::submission::game::{knights_place, unrelated_lines};
use crate::submission::source::Source;
use crate::submission::{Runnable, Submission};
use crate::text::{counted, listed};
use diff::{Diff, Edit};
use edits::{Clues, edits};
use screen::{Outcome, Screen};

/// The search ends after so many copies that hang, and after so many that fail only the full check.
const MOST_HANGS: usize = 40;
const MOST_FULL_CHECKS: usize = 8;

/// Where no change can share a build, so many times a language's `most-builds` are tried.
const MORE_BUILDS: usize = 5;

/// An edit, with the file that it is for.
type Change<'a> = (&'a Source, Edit);

/// What the full check of a changed copy found.
pub enum FullCheck {
    /// It is right. The words say on what, and follow "it passes".
    Passed(String),
    /// The inputs that it failed, if it got so far as to be tested.
    Failed(Examples),
}

/// A search for a change to one solver.
pub struct Repair<'a> {
    pub submission: &'a Submission,
    /// The build that was tested.
    pub runnable: &'a Runnable,
    pub examples: Examples,
    /// For an adapter, the files of its game.
    pub game_files: &'a [Source],
    /// The longest side or the farthest target of its task.
    pub limit: i64,
    pub progress: &'a dyn Progress,
    pub check_in_full: &'a dyn Fn(Source) -> FullCheck,
}

impl Repair<'_> {
    /// Adds to `report` the first change that passes, or else how many were tried.
    pub fn suggest(mut self, report: &mut dyn AnyReport) {
        let Some((source, language)) = self.submission.source().zip(self.submission.language()) else {
            return;
        };
        let view = report.view();
        if view.diagnosis.is_some_and(is_a_slip) {
            let sentence =
                "No change was tried: this slip needs a statement added or taken out, as the diagnosis says.";
            return report.details_mut().advice.push(sentence.into());
        }
        let faults = view.diagnosis.map_or(&[][..], |diagnosis| &diagnosis.faults);
        let clues = Clues { faults, lines: &view.details.lines, limit: self.limit, spares_right_jumps: true };
        // In a game, the fault is in the knight's code, and likelier in the game's own files than in an adapter.
        let files: Vec<Source> = self.game_files.iter().chain([source]).cloned().collect();
        let entry = view.details.entry.as_deref().filter(|_| view.problem == Moves::NAME);
        let unrelated =
            entry.map_or_else(|| vec![Vec::new(); files.len()], |it| unrelated_lines(&files, short_name(it)));
        let mut lists: Vec<Vec<(&Source, Edit)>> = Vec::new();
        for (file, unrelated) in files.iter().zip(unrelated) {
            let is_related = |diff: Diff<'_>| {
                diff.changes.iter().all(|change| unrelated.iter().all(|it| !it.contains(&change.number)))
            };
            let all = edits(&file.text_byte_for_byte(), language, &clues).into_iter();
            let usable = all.filter(|edit| diff(file, edit).is_some_and(is_related));
            lists.push(usable.take(language.most_edits()).map(|edit| (file, edit)).collect());
        }
        let knights_file = knights_place(&files).map(|(file, ..)| file.path());
        // The files take turns, since a test of colour may be in any of them. The knight's own gets the most.
        let turn = |at: usize, file: &Source| if Some(file.path()) == knights_file { at } else { 4 * at + 1 };
        let mut turns: Vec<_> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
        // An adapter comes last, since a change to it could make up for a fault of the game.
        turns.sort_by_key(|(at, (file, _))| (file.path() == source.path(), turn(*at, file)));
        let edits: Vec<(&Source, Edit)> =
            turns.into_iter().map(|it| it.1).take(language.most_edits()).collect();
        let file = &source.path_as_typed;
        if edits.is_empty() {
            let why = match str::from_utf8(source.as_saved()).is_ok() {
                true => "has nothing that a small change could mend",
                false => "is not saved as UTF-8, so no diff of it can be written. Save it as UTF-8",
            };
            return report.details_mut().advice.push(format!("No change was tried: {file} {why}."));
        }
        self.progress.preview(report);
        let attempts = counted(edits.len(), "small change");
        self.progress.note(&format!("{}. Trying up to {attempts}.", view.verdict_line()));
        let (tried, found) = self.first_that_passes(source, &edits, faults);
        let details = report.details_mut();
        let Some((changed_file, diff, passed)) =
            found.and_then(|((file, edit), passed)| Some((file, diff(file, edit)?, passed)))
        else {
            let others = language.neighbours_used(&self.submission.facts.code, source.path());
            let others = (!others.is_empty() && self.game_files.is_empty())
                .then(|| format!(" No change was tried in {}.", listed(others, 4)));
            let attempts = counted(tried, "attempt");
            let file = if self.game_files.is_empty() { file } else { &format!("{file} or its game") };
            details.advice.push(format!(
                "No small change to {file} was found that makes it right, in {attempts}.{}",
                others.unwrap_or_default()
            ));
            return;
        };
        details.patch = Some(diff.unified(changed_file.path()));
        let changed: Vec<usize> = diff
            .changes
            .iter()
            .filter(|_| changed_file.path() == source.path())
            .map(|it| it.number)
            .collect();
        details.suggestion =
            Some(Suggestion { file: changed_file.path_as_typed.clone(), changes: diff.changes, passed });
        details.lines.retain(|line| !changed.contains(line));
        details.lines.splice(..0, changed);
    }

    /// How many of `edits` were tried, and the first that passes with what it passed.
    fn first_that_passes<'e>(
        &mut self,
        source: &Source,
        edits: &'e [Change<'e>],
        faults: &[&str],
    ) -> (usize, Option<(&'e Change<'e>, String)>) {
        let (mut tried, mut hangs, mut full_checks) = (0, 0, 0);
        let mut screen = Screen::new(self.submission, self.runnable, source, &self.examples, edits);
        self.progress.begin("trying small changes", Some(edits.len() as u64));
        for change in edits {
            if hangs >= MOST_HANGS || full_checks >= MOST_FULL_CHECKS {
                break;
            }
            self.progress.advance(1);
            let outcome = screen.next(&self.examples);
            tried += usize::from(outcome != Outcome::NotTried);
            hangs += usize::from(outcome == Outcome::Hangs);
            if outcome != Outcome::Passes {
                continue;
            }
            full_checks += 1;
            let copy = changed(source, change);
            if self.only_hides(faults, &copy) {
                continue;
            }
            match (self.check_in_full)(copy) {
                FullCheck::Passed(passed) => return (tried, Some((change, passed))),
                FullCheck::Failed(more) => self.examples.others.extend(more.shown),
            }
        }
        (tried, None)
    }

    /// Whether the sanitizers still find one of the `faults` in `copy`. An overrun that has only been moved to
    /// harmless memory can pass every input.
    fn only_hides(&self, faults: &[&str], copy: &Source) -> bool {
        if !faults.iter().any(|fault| ["out-of-bounds", "bad-pointer"].contains(fault)) {
            return false;
        }
        let original = self.submission;
        let given = original.given.with_source(copy.clone());
        let Ok(changed) = Submission::new(given, &original.options, original.call.clone()) else {
            return true;
        };
        sanitizer::cause(&changed, &self.runnable.setup, "", &self.examples, self.game_files)
            .is_some_and(|it| faults.contains(&it.fault))
    }
}

/// The copy of `source` that a change to it, or to a file of its game, makes.
fn changed(source: &Source, (file, edit): &Change<'_>) -> Source {
    match edit.applied_to(file.bytes()) {
        bytes if file.path() == source.path() => source.changed_to(bytes),
        bytes => source.beside_changed(file, &bytes).unwrap_or_else(|| source.clone()),
    }
}

/// Copies of `source` with one small change each, the likeliest slips first. `limit` is its task's longest side.
pub fn changed_copies(source: &Source, limit: i64) -> Vec<Source> {
    const MOST: usize = 200;
    let Ok(language) = &source.language else { return Vec::new() };
    let edits = edits(
        &source.text_byte_for_byte(),
        language,
        &Clues { faults: &[], lines: &[], limit, spares_right_jumps: false },
    );
    // A report shows one line of each.
    let most = language.switch().map_or(language.most_edits(), |switch| MORE_BUILDS * switch.most_builds);
    let of_one_place = edits.iter().filter(|edit| edit.0.len() == 1).take(most.min(MOST));
    of_one_place.map(|edit| source.changed_to(edit.applied_to(source.bytes()))).collect()
}

fn diff<'s>(source: &'s Source, edit: &Edit) -> Option<Diff<'s>> {
    Diff::of(source.as_saved(), source.bytes(), &edit.applied_to(source.bytes()))
}
