//! The report for a spreadsheet of marks: a header, and a row for each solver.

use super::Overview;
use super::brief::students;
use super::ranking::ranks;
use super::view::{AnyReport, View, views};
use crate::text::one_line;
use csv::{QuoteStyle, WriterBuilder};

const HEADER: &str = "name,verdict,judge,passed,failed,skipped,bytes,rank,diagnosis,faults,lines,failure,warnings,student,task,score\n";

/// `reports`, in their order.
pub fn write(reports: &[&dyn AnyReport], overview: &Overview) -> String {
    let views = views(reports);
    // Some spreadsheets also split at semicolons, unless they stand in quotes.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::from(HEADER));
    for ((view, rank), student) in views.iter().zip(ranks(&views, overview)).zip(students(&views)) {
        writer.write_record(row(view, rank.map(|it| it.place), student)).expect("the rows are of one length");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    // Excel reads UTF-8 only after this mark. Other readers may trip on it, so it is left out where it can be.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    format!("{mark}{}", String::from_utf8_lossy(&bytes))
}

fn row(view: &View<'_>, rank: Option<usize>, student: &str) -> [String; 16] {
    let number = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
    let lines: Vec<String> = view.details.lines.iter().map(|line| format!("line {line}")).collect();
    [
        as_text(view.name),
        view.verdict().replace(' ', "-"),
        as_text(view.details.judge.as_deref().unwrap_or_default()),
        view.passed.to_string(),
        view.failed.to_string(),
        view.skipped.to_string(),
        number(view.details.bytes),
        number(rank),
        as_text(&view.cause()),
        view.diagnosis.map(|it| it.faults.join(" ")).unwrap_or_default(),
        lines.join(", "),
        as_text(&view.failure_line().unwrap_or_default()),
        as_text(&view.warnings().join(" ")),
        as_text(student),
        as_text(view.details.task.as_deref().unwrap_or_default()),
        view.details.score.map(|it| it.to_string()).unwrap_or_default(),
    ]
}

/// `text` on one line, behind an apostrophe if a spreadsheet would take it for a formula, a number or a date.
fn as_text(text: &str) -> String {
    let line = one_line(text);
    let is_formula = line.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = line.contains(|c: char| c.is_ascii_digit())
        && line.chars().all(|c| !c.is_alphabetic() || c.eq_ignore_ascii_case(&'e'));
    if is_formula || is_number { format!("'{line}") } else { line }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn what_a_spreadsheet_would_work_out_stays_text() {
        for text in ["=1+1.py", "+a", "-a", "@SUM(A1)", "  =a", "＝a", "007", "1e5", "3/4"] {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        assert_eq!(["a=1.py", "2.py", "\t=a\n", ""].map(as_text), ["a=1.py", "2.py", "\\t=a\\n", ""]);
    }
}
