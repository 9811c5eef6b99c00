//! The report to paste into a post.

use super::ranking::{HEADINGS, footnotes, passed_over, ranked, summary};
use super::view::{AnyReport, View, views};

/// `text`, which is one line, with nothing in it taken for markup.
fn escaped(text: &str) -> String {
    let is_markup = |c: &char| "\\`*_[]<>|&~$#!@:".contains(*c);
    let escaped: String =
        text.chars().flat_map(|c| is_markup(&c).then_some('\\').into_iter().chain([c])).collect();
    // Before a space, a colon opens no link and no emoji.
    escaped.replace("\\: ", ": ")
}

fn table<const COLUMNS: usize>(headings: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> Option<String> {
    let line = |cells: [String; COLUMNS]| format!("| {} |\n", cells.map(|cell| escaped(&cell)).join(" | "));
    let head = line(headings.map(String::from)) + &"|---".repeat(COLUMNS) + "|\n";
    (!rows.is_empty()).then(|| head + &rows.into_iter().map(line).collect::<String>())
}

/// `reports`, in their order. `seed` is that of a fuzz run, and the `files` hold no solver.
pub fn write(reports: &[&dyn AnyReport], seed: Option<u64>, files: &[String]) -> String {
    let views = views(reports);
    let right = table(HEADINGS, ranked(&views).into_iter().map(|(rank, view)| view.cells(rank)).collect());
    let other = |view: &View<'_>| [crate::text::one_line(view.name), view.verdict().into(), view.story()];
    let others =
        table(["Solver", "Verdict", "Why"], views.iter().filter(|it| !it.is_right()).map(other).collect());
    let notes = footnotes(&views).into_iter().map(|note| note + "\n");
    right
        .into_iter()
        .chain(notes)
        .chain(others)
        .chain(passed_over(files).map(|sentence| escaped(&sentence) + "\n"))
        .chain([summary(&views, seed) + "\n"])
        .collect::<Vec<String>>()
        .join("\n")
}
