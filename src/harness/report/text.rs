//! The report for people: the smallest failure first, and never a wall of them.

use super::view::{AnyReport, FailureView, View};
#[cfg(feature = "cli")]
use super::view::{totals, views};
use super::{Failure, GroupTally, Report, SolverVerdict};
use crate::model::{FailureKind, Problem};
use crate::text::{counted, grouped, indented, listed, one_line, printable, table};
use std::fmt;

/// How many further failures to list.
const FEW: usize = 5;

/// How many solvers get their failures in full.
#[cfg(feature = "cli")]
const SOLVERS_IN_FULL: usize = 3;

/// `reports` as text. `seed` is that of a fuzz run.
#[cfg(feature = "cli")]
pub fn write(reports: &[&dyn AnyReport], seed: Option<u64>) -> String {
    let (lacking, reports): (Vec<View<'_>>, Vec<View<'_>>) =
        views(reports).into_iter().partition(|report| report.details.is_unavailable);
    let mut parts: Vec<String> = match &reports[..] {
        [] => Vec::new(),
        [report] => vec![report.to_string()],
        _ => several(&reports),
    };
    if !lacking.is_empty() {
        let names = listed(lacking.iter().map(|report| one_line(report.name)), usize::MAX);
        parts.push(format!("Back ends that this CPU lacks: {names}.\n"));
    }
    let seed = seed.map(|seed| format!("Seed {seed}.\n")).unwrap_or_default();
    let [passed, failed, skipped] = totals(&reports);
    parts.push(format!("{seed}{passed} passed, {failed} failed, {skipped} skipped\n"));
    parts.join("\n")
}

#[cfg(feature = "cli")]
fn several(reports: &[View<'_>]) -> Vec<String> {
    // Built-in solvers that fail tend to fail alike. Users' files each have their own story.
    let is_told = |(at, report): &(usize, &View<'_>)| {
        *at < SOLVERS_IN_FULL || report.details.bytes.is_some() || report.is_not_understood()
    };
    let troubled = reports.iter().filter(|report| report.is_troubled() || report.is_not_understood());
    let mut parts: Vec<String> =
        troubled.enumerate().filter(is_told).map(|(_, report)| report.to_string()).collect();
    if reports.iter().all(|report| report.details.bytes.is_none() && !report.details.groups.is_empty()) {
        parts.push(solvers_by_groups(reports));
    }
    let row = |report: &View<'_>| {
        vec![one_line(report.name), report.standing(), one_line(&report.details.description)]
    };
    parts.push(table(&reports.iter().map(row).collect::<Vec<_>>()));
    let untroubled = reports.iter().filter(|report| !report.is_troubled() && !report.is_not_understood());
    let remarks: String = untroubled
        .map(|report| indented(&format!("{}: ", one_line(report.name)), &report.remarks()))
        .collect();
    parts.extend(Some(remarks).filter(|remarks| !remarks.is_empty()));
    parts
}

#[cfg(feature = "cli")]
fn solvers_by_groups(reports: &[View<'_>]) -> String {
    let cell = |group: &GroupTally| match (group.passed, group.failed, group.skipped) {
        (0, 0, _) => "-".to_owned(),
        (passed, 0, _) => passed.to_string(),
        (passed, failed, _) => format!("{passed}/{}!", passed + failed),
    };
    let header = ["passed".to_owned()]
        .into_iter()
        .chain(reports[0].details.groups.iter().map(|group| one_line(&group.name)));
    let row = |report: &View<'_>| {
        [one_line(report.name)].into_iter().chain(report.details.groups.iter().map(cell)).collect()
    };
    let ran = reports.iter().filter(|report| report.passed + report.failed > 0);
    table(&[header.collect()].into_iter().chain(ran.map(row)).collect::<Vec<Vec<String>>>())
}

fn counts(passed: u64, failed: u64, skipped: u64) -> String {
    let some = |count: u64, word: &str| {
        if count > 0 { format!(", {} {word}", grouped(count)) } else { String::new() }
    };
    format!("{} passed{}{}", grouped(passed), some(failed, "failed"), some(skipped, "skipped"))
}

impl View<'_> {
    fn standing(&self) -> String {
        let counts = counts(self.passed, self.failed, self.skipped);
        match (self.details.verdict, &self.details.note) {
            (Some(SolverVerdict::NotUnderstood), _) => "NOT UNDERSTOOD".into(),
            (Some(SolverVerdict::TooSlow), _) => format!("TOO SLOW, {counts}"),
            _ if self.failed > 0 => format!("WRONG, {counts}"),
            (_, Some(note)) if self.passed == 0 => format!("skipped: {}", one_line(note)),
            (Some(SolverVerdict::Right), _) => format!("RIGHT, {counts}"),
            _ => counts,
        }
    }

    /// Why cases were skipped, and what else the user should know, in lines.
    pub(super) fn remarks(&self) -> String {
        let known = &self.details.known_failures;
        let known = (!known.is_empty())
            .then(|| format!("{} counted as skipped.", counted(known.len(), "known failure")));
        let skips = self
            .details
            .note
            .iter()
            .filter(|_| self.passed + self.failed > 0)
            .map(|note| format!("Skipped: {note}."));
        let used = match (self.details.verdict, self.details.slowest_seconds, self.details.peak_bytes) {
            (Some(SolverVerdict::Right), Some(seconds), Some(bytes)) => Some(format!(
                "Its slowest run took {seconds:.2} s of processor time, and its peak memory was {} MB.",
                grouped(bytes.div_ceil(1 << 20))
            )),
            _ => None,
        };
        skips
            .chain(known)
            .chain(used)
            .chain(self.details.advice.iter().cloned())
            .map(|line| one_line(&line) + "\n")
            .collect()
    }

    /// The failure that is shown, the diagnosis, and any change that mends it.
    pub(crate) fn findings(&self) -> String {
        let Some(failure) = self.drawn() else { return String::new() };
        let title = match self.smallest {
            Some(_) if self.details.is_minimal => "Smallest failing input",
            Some(_) => "Smallest failing input seen",
            None => "First failure",
        };
        let mut text = format!("{title}:\n{}{}", indented("  ", &failure.to_string()), self.as_given());
        if !self.details.outputs.is_empty() {
            text += &format!("\n{}", self.details.outputs);
        }
        if let Some(diagnosis) = &self.diagnosis {
            let names = if diagnosis.faults.is_empty() {
                "no certain cause".into()
            } else {
                diagnosis.faults.join(", ")
            };
            text += &format!("\nDiagnosis ({names}):\n{}", indented("  ", &printable(&diagnosis.text)));
            text += &indented("  ", &diagnosis.picture);
        }
        if !self.details.suggestion.is_empty() {
            text += &format!("\nSuggested change:\n{}", indented("  ", &self.details.suggestion));
        }
        text
    }

    /// It is not indented, so that it can be pasted.
    fn as_given(&self) -> String {
        let title = if self.details.judge.is_some() { "As the judge would give it" } else { "The call" };
        let titled = |text: &String| format!("\n{title}:\n{}", printable(text));
        self.details.as_given.as_ref().map(titled).unwrap_or_default()
    }

    /// A few failures, at least one of each kind among them.
    fn samples(&self) -> String {
        let mut kinds: Vec<FailureKind> = Vec::new();
        let mut text = String::new();
        let mut shown = 0;
        for failure in &self.failures {
            let new_kind = !kinds.contains(&failure.kind);
            if new_kind || shown < FEW {
                let case =
                    if failure.case.is_empty() { String::new() } else { one_line(failure.case) + ": " };
                text += &format!("  {case}{}\n", failure.summary());
                if new_kind && self.drawn().is_some_and(|drawn| drawn.kind != failure.kind) {
                    text += &indented("    ", &failure.stderr_tail());
                }
                kinds.push(failure.kind);
                shown += 1;
            }
        }
        if self.failures.len() > shown {
            text += &format!("  and {} more\n", grouped(self.failures.len() - shown));
        }
        text
    }

    pub(crate) fn drawn(&self) -> Option<&FailureView<'_>> {
        self.smallest.as_ref().or(self.failures.first())
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let task = self.details.task.iter().chain(&self.details.variant).map(|it| one_line(it));
        let task = task.reduce(|task, variant| format!("{task}, {variant}")).map(|it| format!(" ({it})"));
        writeln!(f, "{}: {}{}", one_line(self.name), self.standing(), task.unwrap_or_default())?;
        if !self.details.description.is_empty() {
            writeln!(f, "  ({})", one_line(&self.details.description))?;
        }
        if self.is_not_understood() {
            return f
                .write_str(&indented("  ", &printable(self.details.note.as_deref().unwrap_or_default())));
        }
        if self.drawn().is_some() {
            write!(f, "\n{}", self.findings())?;
        }
        if !self.details.groups.is_empty() {
            let row = |group: &GroupTally| {
                vec![one_line(&group.name), counts(group.passed, group.failed, group.skipped)]
            };
            write!(
                f,
                "\n{}",
                indented("  ", &table(&self.details.groups.iter().map(row).collect::<Vec<_>>()))
            )?;
        }
        if self.failed > 0 {
            write!(f, "\nFailures:\n{}", self.samples())?;
        }
        let remarks = self.remarks();
        if !remarks.is_empty() {
            write!(f, "\n{remarks}")?;
        }
        if !self.details.unexpected_passes.is_empty() {
            let ids = one_line(&listed(&self.details.unexpected_passes, 20));
            writeln!(f, "\nListed as known failures, but now passing: {ids}")?;
        }
        Ok(())
    }
}

impl FailureView<'_> {
    fn stderr_tail(&self) -> String {
        // Java indents its traces with tabs, which would show as escapes.
        indented(&format!("{} | ", self.stderr_label), &printable(&self.stderr.replace('\t', "    ")))
    }
}

impl fmt::Display for FailureView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}\n{}", self.wording.picture(), self.summary(), self.stderr_tail())
    }
}

impl<P: Problem> fmt::Display for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl<P: Problem> fmt::Display for Failure<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
