//! The table that opens the page: every solver, with its verdict and a line on why.

use super::markup::{Html, holding, tag, text};
use super::{Listed, look_of, plot};
use crate::harness::report::Overview;
use crate::harness::report::brief::VERDICTS;
use crate::harness::report::ranking::{Measure, footnotes, tally};
use crate::harness::report::view::View;
use crate::text::{grouped, one_line};

/// The most characters of a cause or of a failure. The solver's section has the rest.
const LONGEST_LINE: usize = 150;

struct Column {
    heading: &'static str,
    class: &'static str,
    /// A cell, or `None` if there is nothing to say. A column with nothing in it is left out.
    cell: fn(&Listed<'_>, &[Listed<'_>]) -> Option<Html>,
    /// What it sorts by, if not by its text.
    number: Option<fn(&Listed<'_>) -> Option<f64>>,
}

const COLUMNS: [Column; 8] = [
    Column {
        heading: "Solver",
        class: "name",
        cell: |solver, _| Some(tag("a", &[("href", &solver.link("solver"))], [text(&solver.name)])),
        number: None,
    },
    Column {
        heading: "Verdict",
        class: "verdict",
        cell: |solver, _| Some(solver.badges()),
        number: Some(|solver| {
            VERDICTS.iter().position(|it| *it == solver.view.verdict()).map(|at| at as f64)
        }),
    },
    Column {
        heading: "Score",
        class: "rank",
        cell: |solver, _| solver.view.details.score.map(|score| text(format!("{score:.3}"))),
        number: Some(|solver| solver.view.details.score),
    },
    Column { heading: "Judge or problem", class: "question", cell: question, number: None },
    Column {
        heading: "Rank",
        class: "rank",
        cell: rank,
        number: Some(|solver| Some(solver.rank?.place as f64)),
    },
    Column {
        heading: "Bytes",
        class: "bytes",
        cell: |solver, all| {
            Some(text(grouped(solver.view.details.bytes.filter(|_| all.iter().any(|it| it.rank.is_some()))?)))
        },
        number: Some(|solver| Some(solver.view.details.bytes? as f64)),
    },
    Column {
        heading: "Time for a case",
        class: "time",
        cell: time,
        number: Some(|solver| Some(solver.view.details.timing?.seconds_per_case)),
    },
    Column { heading: "Diagnosis", class: "why", cell: why, number: None },
];

fn question(solver: &Listed<'_>, _: &[Listed<'_>]) -> Option<Html> {
    let view = solver.view;
    // The problem of one that never ran is only the default.
    let is_known = view.details.judge.is_some() || view.passed + view.failed + view.skipped > 0;
    let part = view.part().map(|part| holding("span", "badge plain", part));
    is_known.then(|| [text(one_line(&view.question()) + " ")].into_iter().chain(part).collect())
}

fn rank(solver: &Listed<'_>, _: &[Listed<'_>]) -> Option<Html> {
    solver.rank.filter(|rank| rank.among > 1).map(|rank| text(format!("{} of {}", rank.place, rank.among)))
}

fn time(solver: &Listed<'_>, all: &[Listed<'_>]) -> Option<Html> {
    let Some(time) = solver.view.time().map(text) else {
        let why = solver.view.details.why_untimed?;
        return Some([text("not timed"), holding("p", "note", why)].into_iter().collect());
    };
    Some(match plot::has_point(solver, all) {
        true => tag("a", &[("href", &solver.link("point")), ("title", "Find it on the plot")], [time]),
        false => time,
    })
}

fn why(solver: &Listed<'_>, _: &[Listed<'_>]) -> Option<Html> {
    let view = solver.view;
    let cause = view.cause();
    // The row names the file already.
    let cause = cause.strip_prefix(&one_line(view.name)).map_or(cause.clone(), |rest| format!("It{rest}"));
    let is_told_by_its_failure = view.diagnosis.is_none() && view.drawn().is_some();
    let lines = [
        Some(("", cause)).filter(|(_, cause)| !cause.is_empty() && !is_told_by_its_failure),
        view.failure_line().map(|line| (if is_told_by_its_failure { "" } else { "note" }, line)),
        view.warnings().into_iter().next().map(|warning| ("caution", warning)),
    ];
    let lines: Vec<Html> =
        lines.into_iter().flatten().map(|(class, line)| holding("p", class, shortened(&line))).collect();
    (!lines.is_empty()).then(|| lines.into_iter().collect())
}

/// The first sentences of `line` that fit, or else its first words.
fn shortened(line: &str) -> String {
    let Some((end, _)) = line.char_indices().nth(LONGEST_LINE) else { return line.to_owned() };
    let cut = line[..end].rfind(". ").map(|at| at + 1).or(line[..end].rfind(' ')).unwrap_or(end);
    format!("{} …", &line[..cut])
}

/// The buttons that count the verdicts, and the box to find a solver with.
fn filters(views: &[View<'_>]) -> Html {
    let button = |(verdict, count): (&str, usize)| {
        let (class, sign) = look_of(verdict);
        let class = format!("badge {class}");
        let attributes = [("class", &*class), ("data-verdict", verdict), ("aria-pressed", "false")];
        tag("button", &attributes, [text(format!("{sign} {count} {verdict}"))])
    };
    let search =
        Html::fixed(r#"<input type="search" placeholder="Find a solver" aria-label="Find a solver">"#);
    tag("div", &[("class", "filters")], tally(views).map(button).chain([search]))
}

/// The table of `solvers`, which are those of `views`, with its filters and its notes.
pub fn table(solvers: &[Listed<'_>], views: &[View<'_>], overview: &Overview) -> Html {
    let is_used = |column: &&Column| solvers.iter().any(|solver| (column.cell)(solver, solvers).is_some());
    let columns: Vec<&Column> = COLUMNS.iter().filter(is_used).collect();
    let heading = |column: &&Column| {
        tag("th", &[("scope", "col"), ("class", column.class)], [holding("button", "", column.heading)])
    };
    let row = |solver: &Listed<'_>| {
        let cell = |column: &&Column| {
            let number = column.number.and_then(|number| number(solver)).map(|it| it.to_string());
            let number = number.or(column.number.map(|_| String::new()));
            let mut attributes = vec![("class", column.class)];
            attributes.extend(number.as_deref().map(|number| ("data-number", number)));
            tag("td", &attributes, (column.cell)(solver, solvers))
        };
        let attributes = [
            ("id", &*solver.id("row")),
            ("data-verdict", solver.view.verdict()),
            ("data-path", solver.view.name),
            ("tabindex", "-1"),
        ];
        tag("tr", &attributes, columns.iter().map(cell))
    };
    let head = tag("thead", &[], [tag("tr", &[], columns.iter().map(heading))]);
    let table =
        tag("table", &[("aria-label", "Every solver")], [head, tag("tbody", &[], solvers.iter().map(row))]);
    let has_ranks = columns.iter().any(|column| column.class == "rank");
    let order = overview.ranked_by.filter(|_| has_ranks).map(Measure::sentence);
    let nothing = Html::fixed(r#"<p class="nothing" role="status" hidden>No solver matches.</p>"#);
    [filters(views)]
        .into_iter()
        .chain(order.map(|sentence| holding("p", "note", sentence)))
        .chain([tag("div", &[("class", "panel")], [table, nothing])])
        .chain(footnotes(views).into_iter().map(|note| holding("p", "note", note)))
        .collect()
}
