//! The report as one page that needs no network: a table of every solver, the plots, and a section for each.

mod board;
mod markup;
mod plot;
mod section;
mod table;

use super::Overview;
use super::brief::shared_folder;
use super::ranking::{Rank, known_failures, ranks};
use super::view::{AnyReport, View, views};
use crate::text::{counted, one_line};
use markup::{Html, holding, tag};

/// A solver, as the parts of the page know it.
struct Listed<'a> {
    view: &'a View<'a>,
    /// Its name without the folder that all share.
    name: String,
    rank: Option<Rank>,
    /// What the ids of its row, its point and its section end with.
    number: usize,
}

impl Listed<'_> {
    fn id(&self, part: &str) -> String {
        format!("{part}-{}", self.number)
    }

    fn link(&self, part: &str) -> String {
        format!("#{}", self.id(part))
    }

    /// Its verdict with a sign, so that colour is never needed, and then any known failures.
    fn badges(&self) -> Html {
        let (view, details) = (self.view, self.view.details);
        let (class, sign) = look_of(view.verdict());
        let known = counted(details.known_failures.len(), "known failure");
        let badges = [
            (true, class, format!("{sign} {}", view.verdict())),
            (!details.known_failures.is_empty(), "plain", format!("but for {known}")),
            (!details.unexpected_passes.is_empty(), "wrong", "✗ a known failure passes".into()),
        ];
        let shown = badges.into_iter().filter(|(is_shown, ..)| *is_shown);
        shown.map(|(_, class, words)| holding("span", &format!("badge {class}"), words)).collect()
    }
}

/// The class and the sign of a verdict.
fn look_of(verdict: &str) -> (&'static str, &'static str) {
    match verdict {
        "right" => ("right", "✓"),
        "wrong" | "too slow" => ("wrong", "✗"),
        _ => ("plain", "?"),
    }
}

/// `reports`, in their order.
pub fn write(reports: &[&dyn AnyReport], overview: &Overview) -> String {
    let views = views(reports);
    let folder = if views.len() > 1 { shared_folder(&views) } else { "" };
    let listed = |(number, (view, rank))| {
        let view: &View<'_> = view;
        Listed { view, name: one_line(&view.name[folder.len()..]), rank, number }
    };
    let solvers: Vec<Listed<'_>> = (1..).zip(views.iter().zip(ranks(&views, overview))).map(listed).collect();
    let title = match &solvers[..] {
        [only] => only.name.clone(),
        _ => counted(solvers.len(), "solver"),
    };
    let mut header = vec![holding("p", "brand", "♞ knightcheck"), holding("h1", "", &title)];
    if !["", "./"].contains(&folder) {
        header.push(holding("p", "note", format!("In {}", one_line(folder))));
    }
    header.extend(known_failures(&views).into_iter().map(|sentence| holding("p", "warning", sentence)));

    let plots = plot::plots(&solvers);
    let mut parts: Vec<Html> = Vec::new();
    if solvers.len() > 1 {
        parts.push(table::table(&solvers, &views, overview));
    }
    parts.extend(overview.notes.iter().map(|note| holding("p", "note", one_line(note))));
    parts.extend(plots);
    parts.push(holding("h2", if solvers.len() > 1 { "" } else { "unseen" }, "Each solver"));
    parts.extend(solvers.iter().map(|solver| section::section(solver, solvers.len() > 1)));

    let head = [
        Html::fixed(
            r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">"#,
        ),
        holding("title", "", format!("knightcheck: {title}")),
        tag("style", &[], [Html::fixed(include_str!("page.css"))]),
    ];
    let seed =
        overview.seed.map(|seed| holding("p", "note", format!("The random inputs came from seed {seed}.")));
    let body = [
        tag("header", &[], header),
        tag("main", &[], parts),
        tag("footer", &[], seed),
        tag("script", &[], [Html::fixed(include_str!("page.js"))]),
    ];
    format!(
        "<!doctype html>\n{}\n",
        tag("html", &[("lang", "en")], [tag("head", &[], head), tag("body", &[], body)]).into_string()
    )
}
