//! Reports to stdout, and the exit code that they come to.

use super::output::{self, Exit, Stop};
use super::progress::Terminal;
use crate::harness::job::Tested;
use crate::harness::report::{self, AnyReport, Overview, Status};
use crate::text::one_line;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ReportKind {
    Text,
    Json,
    Junit,
    Markdown,
    Html,
    Csv,
}

impl ReportKind {
    pub fn lists_every_case(self) -> bool {
        matches!(self, Self::Junit)
    }

    pub fn shows_times(self) -> bool {
        !matches!(self, Self::Junit | Self::Csv)
    }
}

/// Prints the reports and their warnings, saves what a fuzz run found, and gives the verdict.
pub fn conclude(
    tested: &[Tested],
    overview: &Overview,
    kind: ReportKind,
    terminal: &Terminal,
) -> Result<Exit, Stop> {
    let reports: Vec<&dyn AnyReport> = tested.iter().map(|tested| tested.report.as_ref()).collect();
    let (reports, is_brief) = (&reports[..], overview.is_comparison && !overview.is_verbose);
    for warning in reports.iter().flat_map(|report| &report.view().details.warnings) {
        output::note(format!("warning: {warning}"));
    }
    if !(matches!(kind, ReportKind::Text) && is_brief) {
        overview.notes.iter().for_each(|note| output::note(one_line(note)));
    }
    let text = match kind {
        ReportKind::Text if is_brief => report::ranking::write(reports, overview),
        ReportKind::Markdown => report::markdown::write(reports, overview),
        ReportKind::Html => report::html::write(reports, overview),
        ReportKind::Csv => report::csv::write(reports, overview),
        ReportKind::Text if overview.is_comparison => {
            let overview = Overview { notes: Vec::new(), ..overview.clone() };
            let each = reports.iter().map(|report| report.view().text(true) + "\n");
            each.chain([report::ranking::write(reports, &overview)]).collect()
        }
        ReportKind::Text => terminal.rest_of(&report::text::write(reports, overview)).into(),
        ReportKind::Json => report::json::write(reports, overview.seed),
        ReportKind::Junit => report::junit::write(reports, overview.seed),
    };
    let exit = match Status::of(reports) {
        Status::Passed => output::finish(&text, Exit::AllWell),
        Status::Failed => output::finish(&text, Exit::Wrong),
        Status::NotUnderstood if matches!(kind, ReportKind::Text) => {
            output::finish(&text, Exit::NotUnderstood)
        }
        Status::NotUnderstood => {
            let views = reports.iter().map(|report| report.view()).filter(|view| view.is_not_understood());
            let reasons: Vec<&str> = views.filter_map(|view| view.details.note.as_deref()).collect();
            output::finish(&text, Exit::AllWell).and(Err(Stop::because(reasons.join("\n"))))
        }
        Status::NothingRan => {
            output::finish(&text, Exit::AllWell).and(Err(Stop::because("no case was run: all were skipped")))
        }
    };
    // The report comes first, so that a file that cannot be written loses nothing.
    tested.iter().filter_map(|tested| tested.save.as_ref()).try_for_each(|save| save())?;
    exit
}
