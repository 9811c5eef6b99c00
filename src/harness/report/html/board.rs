//! The text report's pictures, with their squares drawn as a board's.

use super::markup::{Html, holding, tag, text};
use std::ops::Range;

/// The class of each mark, and what stands for it. Each keeps a shape of its own, so that colour is never needed.
const MARKS: [(&str, &str, &str); 9] = [
    ("N", "piece", "♞"),
    ("T", "target", "◎"),
    ("#", "blocked", "■"),
    ("a", "attacked", "•"),
    ("o", "attacked", "•"),
    ("+", "extra", "+"),
    ("-", "missing", "−"),
    ("*", "", ""),
    (".", "", ""),
];

fn words(line: &str) -> Vec<Range<usize>> {
    let start = |word: &str| word.as_ptr() as usize - line.as_ptr() as usize;
    line.split(' ')
        .filter(|word| !word.is_empty())
        .map(|word| start(word)..start(word) + word.len())
        .collect()
}

fn is_cell(word: &str) -> bool {
    MARKS.iter().any(|mark| mark.0 == word) || word.trim_start_matches('!').parse::<i64>().is_ok()
}

fn square(word: &str, width: usize, is_dark: bool) -> Html {
    let unmarked = ("", if word.starts_with('!') { "extra" } else { "" }, word);
    let (_, class, shown) = MARKS.into_iter().find(|mark| mark.0 == word).unwrap_or(unmarked);
    let class = format!("square {class}{}", if is_dark { " dark" } else { "" });
    tag("span", &[("class", &class), ("style", &format!("width:{width}ch"))], [text(shown)])
}

/// A rank is a number that is one off the number above or below it, and then cells at even steps.
fn line(line: &str, neighbours: [&str; 2]) -> Html {
    let (spans, mut parts, mut done) = (words(line), Vec::new(), 0);
    let number_ending_at = |line: &str, end: usize| line.get(..end)?.rsplit(' ').next()?.parse::<i64>().ok();
    for (at, label) in spans.iter().enumerate() {
        let rank = number_ending_at(line, label.end).filter(|&rank| {
            let fits = |other: &str, step: i64| number_ending_at(other, label.end) == rank.checked_add(step);
            label.start >= done && (fits(neighbours[0], 1) || fits(neighbours[1], -1))
        });
        let (Some(rank), Some(first)) = (rank, spans.get(at + 1)) else { continue };
        let step = first.end - label.end;
        let is_in_step = |(file, cell): &(i64, &Range<usize>)| {
            cell.end == label.end + step * *file as usize && is_cell(&line[(*cell).clone()])
        };
        let cells: Vec<(i64, &Range<usize>)> = (1..).zip(&spans[at + 1..]).take_while(is_in_step).collect();
        parts.push(holding("span", "label", &line[done..label.end]));
        done = label.end + step * cells.len();
        let squares =
            cells.into_iter().map(|(file, cell)| square(&line[cell.clone()], step, (file ^ rank) & 1 == 0));
        parts.push(tag(
            "span",
            &[("class", "rank"), ("style", &format!("left:{}ch", step as f64 / 2.0 - 0.5))],
            squares,
        ));
    }
    let rest = &line[done..];
    let key = MARKS.iter().find(|mark| {
        rest.trim_start().strip_prefix(mark.0).is_some_and(|it| it.starts_with(' ')) && done > 0
    });
    match key.and_then(|mark| Some((mark.0, rest.split_once(mark.0)?))) {
        Some((mark, (before, after))) => {
            parts.extend([text(before), square(mark, 2, false), holding("span", "label", after)])
        }
        None => parts.push(holding("span", "label", rest)),
    }
    parts.into_iter().chain([text("\n")]).collect()
}

/// `description` is for those who cannot see it.
pub fn picture(drawn: &str, description: &str) -> Html {
    let lines: Vec<&str> = [""].into_iter().chain(drawn.lines()).chain([""]).collect();
    let rows = lines.windows(3).map(|rows| line(rows[1], [rows[0], rows[2]]));
    tag("pre", &[("class", "board"), ("role", "img"), ("aria-label", description), ("tabindex", "0")], rows)
}
