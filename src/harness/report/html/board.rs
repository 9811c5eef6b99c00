//! Drawings, as boards that shrink to fit the screen.

use super::markup::{Html, holding, shape, tag, text};
use crate::picture::{Drawing, Part, Sketch};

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

/// The side of a square, and about how wide a digit is, in the units of the SVG.
const SIDE: f64 = 28.0;
const DIGIT: f64 = 8.0;

/// `description` is for those who cannot see it.
pub fn picture(drawing: &Drawing, description: &str) -> Html {
    let part = |part: &Part| match part {
        Part::Line(line) => holding("p", "", line),
        Part::Boards(boards) => {
            tag("div", &[("class", "boards")], boards.iter().map(|it| figure(it, description)))
        }
    };
    drawing.0.iter().map(part).collect()
}

fn figure(board: &Sketch, description: &str) -> Html {
    let title = Some(board.title).filter(|it| !it.is_empty());
    let is_drawn = |mark: &str| board.ranks.iter().any(|(_, cells)| cells.iter().any(|it| it == mark));
    let entry = |[mark, meaning]: &[&str; 2]| {
        let sample = svg([SIDE, SIDE], &[("aria-hidden", "true")], [square(mark, [0.0, 0.0], SIDE, false)]);
        tag("li", &[], [sample, text(meaning)])
    };
    // A mark that is a pattern, such as any number, cannot be looked for.
    let key = board.key.iter().filter(|[mark, _]| is_drawn(mark) || !MARKS.iter().any(|it| it.0 == *mark));
    let parts = [squares(board, description), tag("ul", &[("class", "key")], key.map(entry))];
    tag("figure", &[], title.map(|title| holding("figcaption", "", title)).into_iter().chain(parts))
}

fn svg(size: [f64; 2], more: &[(&'static str, &str)], inside: impl IntoIterator<Item = Html>) -> Html {
    let (width, view) = (size[0].to_string(), format!("0 0 {} {}", size[0], size[1]));
    tag("svg", &[&[("class", "board"), ("width", &*width), ("viewBox", &*view)], more].concat(), inside)
}

fn squares(board: &Sketch, description: &str) -> Html {
    let length = |word: &str| word.chars().count() as f64;
    let cells = board.ranks.iter().flat_map(|(_, cells)| cells).chain(&board.files);
    let width = cells.map(|cell| length(cell) * DIGIT + 7.0).fold(SIDE, f64::max);
    let left = board.ranks.iter().map(|(rank, _)| length(rank) * DIGIT + 6.0).fold(0.0, f64::max);
    let bottom = SIDE * board.ranks.len() as f64;
    let label = |x: f64, y: f64, words: String| shape("text", "label", &[("x", x), ("y", y)], text(words));
    // The square a1 is dark, and so is 0,0.
    let first_file = board.files[0].parse::<i128>().unwrap_or(1);
    let mut parts: Vec<Html> = Vec::new();
    for (row, (rank, cells)) in board.ranks.iter().enumerate() {
        let y = SIDE * row as f64;
        parts.push(label(left / 2.0 - 1.0, y + SIDE / 2.0, rank.clone()));
        for (file, cell) in cells.iter().enumerate() {
            let is_dark = (first_file ^ file as i128 ^ rank.parse().unwrap_or(0)) & 1 == 0;
            parts.push(square(cell, [left + width * file as f64, y], width, is_dark));
        }
    }
    for (file, name) in board.files.iter().enumerate() {
        parts.push(label(left + width * (file as f64 + 0.5), bottom + 11.0, name.clone()));
    }
    let size = [left + width * board.files.len() as f64, bottom + 20.0];
    svg(size, &[("role", "img"), ("aria-label", description)], parts)
}

fn square(mark: &str, [x, y]: [f64; 2], width: f64, is_dark: bool) -> Html {
    let unmarked = ("", if mark.starts_with('!') { "extra number" } else { "number" }, mark);
    let (_, class, shown) = MARKS.into_iter().find(|it| it.0 == mark).unwrap_or(unmarked);
    let area = [("x", x), ("y", y), ("width", width), ("height", SIDE)];
    let ground = shape("rect", if is_dark { "dark" } else { "" }, &area, Html::default());
    if shown.is_empty() {
        return ground;
    }
    let sign = shape("text", "", &[("x", x + width / 2.0), ("y", y + SIDE / 2.0)], text(shown));
    tag("g", &[("class", class)], [ground, sign])
}
