//! The report for people: the smallest failure first, and never a wall of them.

#[cfg(feature = "cli")]
use super::Overview;
use super::view::{AnyReport, FailureView, View};
#[cfg(feature = "cli")]
use super::view::{totals, views};
use super::{Failure, GroupTally, Report, SolverVerdict, Suggestion};
use crate::model::{FailureKind, Problem};
use crate::picture::Drawing;
use crate::text::{counted, grouped, indented, listed, one_line, printable, table};
use std::fmt;

/// How many further failures to list.
const FEW: usize = 5;

/// A report that is not verbose leaves its board out if it would have more lines than this.
pub const SCREEN: usize = 30;

/// So many of those are kept for the remarks, and the blank lines round the failure.
const LINES_OF_REMARKS: usize = 5;

/// It shows so many lines of an input, and of what the solver said beside its answer.
const MOST_INPUT_LINES: usize = 12;
const MOST_ASIDE_LINES: usize = 4;

/// How many solvers get their failures in full.
#[cfg(feature = "cli")]
const SOLVERS_IN_FULL: usize = 3;

/// `reports` as text.
#[cfg(feature = "cli")]
pub fn write(reports: &[&dyn AnyReport], overview: &Overview) -> String {
    let (lacking, reports): (Vec<View<'_>>, Vec<View<'_>>) =
        views(reports).into_iter().partition(|report| report.details.is_unavailable);
    let mut parts: Vec<String> = match &reports[..] {
        [] => Vec::new(),
        [report] => vec![report.text(overview.is_verbose)],
        _ => several(&reports, overview.is_verbose),
    };
    if !lacking.is_empty() {
        let names = listed(lacking.iter().map(|report| one_line(report.name)), usize::MAX);
        parts.push(format!("Back ends that this CPU lacks: {names}.\n"));
    }
    let mut ending = overview.seed.map(|seed| format!("Seed {seed}.\n")).unwrap_or_default();
    if reports.len() != 1 || overview.is_verbose {
        let [passed, failed, skipped] = totals(&reports);
        ending += &format!("{passed} passed, {failed} failed, {skipped} skipped\n");
    }
    parts.extend(Some(ending).filter(|it| !it.is_empty()));
    parts.join("\n")
}

#[cfg(feature = "cli")]
fn several(reports: &[View<'_>], is_verbose: bool) -> Vec<String> {
    // Built-in solvers that fail tend to fail alike. Users' files each have their own story.
    let is_told = |(at, report): &(usize, &View<'_>)| {
        *at < SOLVERS_IN_FULL || report.details.bytes.is_some() || report.is_not_understood()
    };
    let troubled = reports.iter().filter(|report| report.is_troubled() || report.is_not_understood());
    let mut parts: Vec<String> =
        troubled.enumerate().filter(is_told).map(|(_, report)| report.text(is_verbose)).collect();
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

/// The first `most` lines of `text`, with a line that says what is left out.
fn excerpt(text: &str, most: usize) -> String {
    match text.lines().count() {
        count if count <= most => text.into(),
        count => {
            text.split_inclusive('\n').take(most - 1).collect::<String>()
                + &format!("... ({} more lines, which --verbose shows)\n", count + 1 - most)
        }
    }
}

impl View<'_> {
    fn standing(&self) -> String {
        let score = self.details.score.map(|score| format!(", score {score}")).unwrap_or_default();
        let counts = counts(self.passed, self.failed, self.skipped) + &score;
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

    /// The failure that is shown and the diagnosis, in full or else in about so much `room`.
    pub(crate) fn findings(&self, room: Option<usize>) -> String {
        let Some(failure) = self.drawn() else { return String::new() };
        let own = failure.drawing();
        let of_fault = self.diagnosis.map(|it| it.drawing.clone()).unwrap_or_default();
        let Some(room) = room else { return self.findings_with(failure, [&own, &of_fault], usize::MAX) };
        // A fault's own board says more than that of one failure.
        let board = own.last_board().filter(|_| of_fault.last_board().is_none()).cloned();
        let lines = match own.lines().collect::<Vec<&str>>() {
            lines
                if lines.is_empty()
                    || self
                        .details
                        .as_given
                        .as_ref()
                        .is_some_and(|it| it.lines().count() > MOST_INPUT_LINES) =>
            {
                failure.brief()
            }
            lines => lines.join("\n"),
        };
        let drawn = self.findings_with(failure, [&Drawing::of(&lines, board), &of_fault], MOST_INPUT_LINES);
        if drawn.lines().count() <= room {
            return drawn;
        }
        self.findings_with(
            failure,
            [&Drawing::of(&failure.brief(), []), &Drawing::default()],
            MOST_INPUT_LINES,
        )
    }

    fn findings_with(
        &self,
        failure: &FailureView<'_>,
        [own, of_fault]: [&Drawing; 2],
        most_lines: usize,
    ) -> String {
        let title = match self.smallest {
            Some(_) if self.details.is_minimal => "Smallest failing input".into(),
            Some(_) => "Smallest failing input seen".into(),
            // An id is in our terms, so it only stands in for a call or a stdin.
            None if self.details.as_given.is_some() || failure.case.is_empty() => "First failure".into(),
            None => format!("First failure, {}", one_line(failure.case)),
        };
        // A program's input is not indented, so that it can be pasted.
        let given = excerpt(&printable(self.details.as_given.as_deref().unwrap_or_default()), most_lines);
        let given = indented(if self.details.entry.is_some() { "  " } else { "" }, &given);
        // The end of a trace says the most.
        let asides: Vec<String> = failure.stderr_tail().lines().map(|line| format!("{line}\n")).collect();
        let most_asides = if most_lines == usize::MAX { most_lines } else { MOST_ASIDE_LINES };
        let asides = asides[asides.len().saturating_sub(most_asides)..].concat();
        let mut text =
            format!("{title}:\n{given}{}", indented("  ", &format!("{}\n{own}{asides}", failure.summary())));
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
            text += &indented("  ", &of_fault.to_string());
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

impl View<'_> {
    /// Its whole report. What `--suggest` adds comes last, so that the rest can be printed before the search.
    pub(crate) fn text(&self, is_verbose: bool) -> String {
        let task = self.details.task.as_ref().map(|it| format!(" ({})", one_line(&self.with_variant(it))));
        let mut head = format!("{}: {}{}\n", one_line(self.name), self.standing(), task.unwrap_or_default());
        if !self.details.description.is_empty() {
            head += &format!("  ({})\n", one_line(&self.details.description));
        }
        if self.is_not_understood() {
            return head + &indented("  ", &printable(self.details.note.as_deref().unwrap_or_default()));
        }
        let remarks = self.remarks();
        // The room does not depend on the remarks, since `--suggest` adds one after the rest is printed.
        let room = SCREEN - head.lines().count() - LINES_OF_REMARKS;
        let mut parts = vec![head, self.findings((!is_verbose).then_some(room))];
        if is_verbose {
            let row = |group: &GroupTally| {
                vec![one_line(&group.name), counts(group.passed, group.failed, group.skipped)]
            };
            parts.push(indented("  ", &table(&self.details.groups.iter().map(row).collect::<Vec<_>>())));
            parts.extend((self.failed > 0).then(|| format!("Failures:\n{}", self.samples())));
        }
        parts.push(remarks);
        if !self.details.unexpected_passes.is_empty() {
            let ids = one_line(&listed(&self.details.unexpected_passes, 20));
            parts.push(format!("Listed as known failures, but now passing: {ids}\n"));
        }
        parts.push(self.suggestion());
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    pub(crate) fn suggestion(&self) -> String {
        let titled = |it: &Suggestion| format!("Suggested change:\n{}", indented("  ", &it.to_string()));
        self.details.suggestion.as_ref().map(titled).unwrap_or_default()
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
        write!(f, "{}{}\n{}", self.drawing(), self.summary(), self.stderr_tail())
    }
}

impl<P: Problem> fmt::Display for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.view().text(true))
    }
}

impl<P: Problem> fmt::Display for Failure<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
