//! Bytes against time, both on logarithmic axes.

use super::markup::{Html, holding, tag, text};
use crate::harness::report::ranking::duration;
use crate::harness::report::view::View;
use crate::text::grouped;

/// The left and the right of the area for points, and then its bottom and its top.
const AREA: [[f64; 2]; 2] = [[70.0, 400.0], [280.0, 16.0]];

/// The room beyond the outermost points, as a share of their range or of one power of ten.
const MARGIN: f64 = 0.08;

/// Round numbers between these powers of ten.
fn ticks([low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    let factors: &[f64] = match high - low {
        ..1.0 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
        ..2.5 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let decade = move |power: i32| factors.iter().map(move |factor| factor * 10_f64.powi(power));
    (low.floor() as i32..=high as i32)
        .flat_map(decade)
        .filter(move |tick| (low..=high).contains(&tick.log10()))
}

fn shape(name: &'static str, class: &str, numbers: &[(&'static str, f64)], inside: Html) -> Html {
    let numbers: Vec<(&str, String)> =
        numbers.iter().map(|&(key, number)| (key, format!("{number:.1}"))).collect();
    let attributes: Vec<(&'static str, &str)> =
        numbers.iter().map(|(key, number)| (*key, number.as_str())).collect();
    tag(name, &[&[("class", class)], &attributes[..]].concat(), [inside])
}

/// Each point bears its solver's rank. `None` with fewer than two.
pub fn plot(ranked: &[(usize, &View<'_>)]) -> Option<Html> {
    let point = |&(rank, view): &(usize, &View<'_>)| {
        let place =
            [view.details.bytes?.max(1) as f64, view.details.timing?.seconds_per_case].map(f64::log10);
        Some((place, rank, view.cells(rank)[1..4].join(", ")))
    };
    let points: Vec<([f64; 2], usize, String)> = ranked.iter().filter_map(point).collect();
    if points.len() < 2 {
        return None;
    }
    let ranges = [0, 1].map(|axis| {
        let values = || points.iter().map(move |point| point.0[axis]);
        let [low, high] = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
        let margin = MARGIN * (high - low).max(1.0);
        [low - margin, high + margin]
    });
    let at = |axis: usize, value: f64| {
        let ([low, high], [from, to]) = (ranges[axis], AREA[axis]);
        from + (to - from) * (value - low) / (high - low)
    };
    let marks = |axis: usize| ticks(ranges[axis]).map(move |tick| (at(axis, tick.log10()), tick));
    let ([[left, right], [bottom, top]], line) = (AREA, |[x1, y1, x2, y2]: [f64; 4]| {
        shape("line", "rule", &[("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)], Html::default())
    });
    let label = |class: &str, [x, y]: [f64; 2], words: String| {
        shape("text", class, &[("x", x), ("y", y)], text(words))
    };
    let across = marks(0).flat_map(|(x, bytes)| {
        [line([x, top, x, bottom]), label("middle", [x, bottom + 20.0], grouped(bytes as u64))]
    });
    let up = marks(1).flat_map(|(y, seconds)| {
        [
            line([left, y, right, y]),
            label("end", [left - 8.0, y + 4.0], duration(seconds).replace(".00", "").replace(".0", "")),
        ]
    });
    let dots = points.iter().rev().map(|([x, y], rank, title)| {
        let [x, y] = [at(0, *x), at(1, *y)];
        let dot = shape("circle", "dot", &[("cx", x), ("cy", y), ("r", 10.0)], Html::default());
        tag(
            "g",
            &[],
            [holding("title", "", title), dot, label("middle on-dot", [x, y + 4.0], rank.to_string())],
        )
    });
    let caption =
        label("middle", [(left + right) / 2.0, bottom + 42.0], "Bytes against time, by rank".into());
    let attributes = [
        ("viewBox", "0 0 420 330"),
        ("role", "img"),
        ("aria-label", "Time for a case against bytes. The ranking has the same figures."),
    ];
    Some(tag("svg", &attributes, across.chain(up).chain(dots).chain([caption])))
}
