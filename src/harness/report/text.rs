//! The report for people: the smallest failure first, and never a wall of them.

use super::{Failure, GroupTally, Report, totals};
use crate::text::{counted, grouped, indented, listed, one_line, printable, table};
use crate::{FailureKind, Problem};
use std::fmt;

/// How many further failures to list.
const FEW: usize = 5;

/// How many solvers get their failures in full.
const SOLVERS_IN_FULL: usize = 3;

/// `reports` as text. `seed` is that of a fuzz run.
pub fn write<P: Problem>(reports: &[Report<P>], seed: Option<u64>) -> String {
    let mut parts: Vec<String> = Vec::new();
    if let [report] = reports {
        parts.push(report.to_string());
    } else {
        let troubled =
            reports.iter().filter(|report| report.failed > 0 || !report.unexpected_passes.is_empty());
        parts.extend(troubled.take(SOLVERS_IN_FULL).map(Report::to_string));
        if reports.iter().any(|report| !report.groups.is_empty()) {
            parts.push(solvers_by_groups(reports));
        }
        let row = |report: &Report<P>| {
            vec![one_line(&report.name), report.standing(), one_line(&report.description)]
        };
        parts.push(table(&reports.iter().map(row).collect::<Vec<_>>()));
    }
    let seed = seed.map(|seed| format!("Seed {seed}.\n")).unwrap_or_default();
    let [passed, failed, skipped] = totals(reports);
    parts.push(format!("{seed}{passed} passed, {failed} failed, {skipped} skipped\n"));
    parts.join("\n")
}

fn solvers_by_groups<P: Problem>(reports: &[Report<P>]) -> String {
    let cell = |group: &GroupTally| match (group.passed, group.failed, group.skipped) {
        (0, 0, _) => "-".to_owned(),
        (passed, 0, _) => passed.to_string(),
        (passed, failed, _) => format!("{passed}/{}!", passed + failed),
    };
    let header =
        ["passed".to_owned()].into_iter().chain(reports[0].groups.iter().map(|group| one_line(&group.name)));
    let row = |report: &Report<P>| {
        [one_line(&report.name)].into_iter().chain(report.groups.iter().map(cell)).collect()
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

impl<P: Problem> Report<P> {
    fn standing(&self) -> String {
        match &self.note {
            Some(note) if self.passed + self.failed == 0 => format!("skipped: {}", one_line(note)),
            _ => counts(self.passed, self.failed, self.skipped),
        }
    }

    /// The smallest failure and the diagnosis.
    pub(crate) fn findings(&self) -> String {
        let mut text = String::new();
        if let Some(smallest) = &self.smallest {
            let title = if self.minimal { "Smallest failing input" } else { "Smallest failing input seen" };
            text += &format!("{title}:\n{}", indented("  ", &smallest.to_string()));
        }
        if let Some(diagnosis) = &self.diagnosis {
            let names =
                if diagnosis.faults.is_empty() { "none certain".into() } else { diagnosis.faults.join(", ") };
            text += &format!("\nDiagnosis ({names}):\n{}", indented("  ", &printable(&diagnosis.text)));
            text += &indented("  ", &diagnosis.picture);
        }
        text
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
                    if failure.case.is_empty() { String::new() } else { one_line(&failure.case) + ": " };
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

    fn drawn(&self) -> Option<&Failure<P>> {
        self.smallest.as_ref().or(self.failures.first())
    }
}

impl<P: Problem> fmt::Display for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let description =
            if self.description.is_empty() { String::new() } else { format!(" ({})", self.description) };
        let verdict = if self.failed > 0 { "WRONG, " } else { "" };
        writeln!(f, "{}: {verdict}{}", one_line(&format!("{}{description}", self.name)), self.standing())?;
        match self.drawn() {
            Some(_) if self.smallest.is_some() => write!(f, "\n{}", self.findings())?,
            Some(first) => write!(f, "\nFirst failure:\n{}", indented("  ", &first.to_string()))?,
            None => {}
        }
        if !self.groups.is_empty() {
            let row = |group: &GroupTally| {
                vec![one_line(&group.name), counts(group.passed, group.failed, group.skipped)]
            };
            write!(f, "\n{}", indented("  ", &table(&self.groups.iter().map(row).collect::<Vec<_>>())))?;
        }
        if self.failed > 0 {
            write!(f, "\nFailures:\n{}", self.samples())?;
            if let Some(note) = &self.note {
                writeln!(f, "  {note}")?;
            }
        }
        if !self.known_failures.is_empty() {
            writeln!(f, "\n{} counted as skipped.", counted(self.known_failures.len(), "known failure"))?;
        }
        if !self.unexpected_passes.is_empty() {
            let ids = one_line(&listed(&self.unexpected_passes, 20));
            writeln!(f, "\nListed as known failures, but now passing: {ids}")?;
        }
        Ok(())
    }
}

impl<P: Problem> Failure<P> {
    /// What went wrong, on one line.
    pub(crate) fn summary(&self) -> String {
        let (expected, detail) = (P::describe(&self.expected), one_line(&self.detail));
        match &self.actual {
            Some(actual) if detail.is_empty() => P::contrast(&self.expected, actual),
            Some(actual) => format!("{} ({detail})", P::contrast(&self.expected, actual)),
            None => format!("expected {expected}, but {}: {detail}", self.kind),
        }
    }

    fn stderr_tail(&self) -> String {
        indented("stderr | ", &printable(&self.stderr))
    }
}

impl<P: Problem> fmt::Display for Failure<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = P::draw(&self.input, &self.expected, self.actual.as_ref());
        write!(f, "{picture}{}\n{}", self.summary(), self.stderr_tail())
    }
}
