//! Bytes against time, both on logarithmic axes. A point that would hide another is moved aside.

use super::Listed;
use super::markup::{Html, holding, shape, tag, text};
use crate::harness::report::ranking::duration;
use crate::text::{grouped, one_line};

/// The room for the labels of the axes on the left, on the right, above and below.
const BORDERS: [f64; 4] = [58.0, 16.0, 14.0, 46.0];

/// A plot is as wide as a phone, so that its text need not shrink.
const WIDTH: f64 = 350.0;
const LEAST_HEIGHT: f64 = 190.0;

const RADIUS: f64 = 10.0;

/// The least distance between the centres of two points.
const GAP: f64 = 2.0 * RADIUS + 2.0;

/// The plot grows so that each point has this many times the room that it needs.
const ROOM_FOR_EACH: f64 = 4.0;

/// The room beyond the outermost points, as a share of their range or of one power of ten.
const MARGIN: f64 = 0.1;

/// The powers of ten of its bytes and of its time, if it has both.
fn measures(solver: &Listed<'_>) -> Option<[f64; 2]> {
    let details = solver.view.details;
    let seconds = details.timing?.seconds_per_case;
    (seconds > 0.0).then_some([details.bytes?.max(1) as f64, seconds].map(f64::log10))
}

/// Whether `solver` is on a plot, which takes a rival among `all`.
pub fn has_point(solver: &Listed<'_>, all: &[Listed<'_>]) -> bool {
    let is_rival =
        |other: &&Listed<'_>| other.view.question() == solver.view.question() && measures(other).is_some();
    measures(solver).is_some() && all.iter().filter(is_rival).nth(1).is_some()
}

/// A plot for each question that has two timed solvers. `None` if there is no such question.
pub fn plots(solvers: &[Listed<'_>]) -> Option<Html> {
    let shown: Vec<&Listed<'_>> = solvers.iter().filter(|solver| has_point(solver, solvers)).collect();
    let figures = shown.chunk_by(|a, b| a.view.question() == b.view.question()).map(plot);
    let note = "Each point bears its solver's rank, and leads to its row. A hollow one has a noisy time. \
                One that was moved aside has a line to its true place.";
    let parts = [
        holding("h2", "", "Bytes against time"),
        holding("p", "note", note),
        tag("div", &[("class", "plots")], figures),
    ];
    (!shown.is_empty()).then(|| parts.into_iter().collect())
}

/// Round numbers between these powers of ten.
fn ticks([low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    let factors: &[f64] = match high - low {
        ..0.8 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
        ..2.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let decade = move |power: i32| factors.iter().map(move |factor| factor * 10_f64.powi(power));
    (low.floor() as i32..=high as i32)
        .flat_map(decade)
        .filter(move |tick| (low..=high).contains(&tick.log10()))
}

/// For each of `places`, the nearest spot within `area` that is clear of those before it, and hides no other
/// true place.
fn spread(places: &[[f64; 2]], [[left, right], [bottom, top]]: [[f64; 2]; 2]) -> Vec<[f64; 2]> {
    const STEP: f64 = 4.0;
    let mut spots: Vec<[f64; 2]> = Vec::new();
    for (own, &[x, y]) in places.iter().enumerate() {
        let ring = |ring: u32| {
            let (radius, count) = (STEP * f64::from(ring), 6 * ring + 1);
            let angles = (0..count).map(move |at| std::f64::consts::TAU * f64::from(at) / f64::from(count));
            angles.map(move |angle| [x + radius * angle.cos(), y + radius * angle.sin()])
        };
        let is_free = |&[x, y]: &[f64; 2]| {
            let is_clear = |(at, place): (usize, &[f64; 2])| {
                (at == own && *place == [x, y]) || (place[0] - x).hypot(place[1] - y) >= RADIUS + STEP
            };
            (left + RADIUS..=right).contains(&x)
                && (top..=bottom - RADIUS).contains(&y)
                && spots.iter().all(|spot| (spot[0] - x).hypot(spot[1] - y) >= GAP)
                && places.iter().enumerate().all(is_clear)
        };
        let rings = ((right - left).hypot(bottom - top) / STEP) as u32;
        spots.push((0..=rings).flat_map(ring).find(is_free).unwrap_or([x, y]));
    }
    spots
}

/// The left and the right of the area for so many `points`, and then its bottom and its top.
fn area(points: usize) -> [[f64; 2]; 2] {
    let [left, right, top] = [BORDERS[0], WIDTH - BORDERS[1], BORDERS[2]];
    let height = (points as f64 * ROOM_FOR_EACH * GAP * GAP / (right - left)).round().max(LEAST_HEIGHT);
    [[left, right], [top + height, top]]
}

fn line(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Html {
    shape("line", class, &[("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)], Html::default())
}

fn label(class: &str, [x, y]: [f64; 2], words: String) -> Html {
    shape("text", class, &[("x", x), ("y", y)], text(words))
}

fn circle(class: &str, [x, y]: [f64; 2], radius: f64) -> Html {
    shape("circle", class, &[("cx", x), ("cy", y), ("r", radius)], Html::default())
}

fn plot(rivals: &[&Listed<'_>]) -> Html {
    let (measures, area): (Vec<[f64; 2]>, _) =
        (rivals.iter().filter_map(|it| measures(it)).collect(), area(rivals.len()));
    let ranges = [0, 1].map(|axis| {
        let values = || measures.iter().map(move |point| point[axis]);
        let [low, high] = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
        // A range of a third of a power of ten always holds a tick or two.
        let margin = (MARGIN * (high - low)).max((0.35 - (high - low)) / 2.0);
        [low - margin, high + margin]
    });
    let at = |axis: usize, value: f64| {
        let ([low, high], [from, to]) = (ranges[axis], area[axis]);
        from + (to - from) * (value - low) / (high - low)
    };
    let [[left, right], [bottom, top]] = area;
    let marks = |axis: usize| ticks(ranges[axis]).map(move |tick| (at(axis, tick.log10()), tick));
    let across = marks(0).flat_map(|(x, bytes)| {
        [line("rule", [x, top], [x, bottom]), label("", [x, bottom + 13.0], grouped(bytes.round() as u64))]
    });
    let up = marks(1).flat_map(|(y, seconds)| {
        let time = duration(seconds).replace(".00 ", " ").replace(".0 ", " ").replace(".50 ", ".5 ");
        [line("rule", [left, y], [right, y]), label("end", [left - 6.0, y], time)]
    });
    let places: Vec<[f64; 2]> = measures.iter().map(|&[x, y]| [at(0, x), at(1, y)]).collect();
    let spots = spread(&places, area);
    let moved = places.iter().zip(&spots).filter(|(place, spot)| place != spot);
    let leads = moved.flat_map(|(&place, &spot)| [line("lead", place, spot), circle("place", place, 2.0)]);
    let points = rivals.iter().zip(&spots).map(|(solver, &spot)| point(solver, spot));
    let axis = label("", [(left + right) / 2.0, bottom + 34.0], "Bytes".into());
    let (question, view) =
        (one_line(&rivals[0].view.question()), format!("0 0 {WIDTH} {}", bottom + BORDERS[3]));
    let attributes = [("class", "plot"), ("viewBox", &*view), ("role", "group"), ("aria-label", &*question)];
    let svg = tag("svg", &attributes, across.chain(up).chain([axis]).chain(leads).chain(points));
    let caption = holding("figcaption", "", format!("{question}: time for a case"));
    tag("figure", &[("class", "panel")], [caption, svg])
}

fn point(solver: &Listed<'_>, spot: [f64; 2]) -> Html {
    let (view, rank) = (solver.view, solver.rank.map(|rank| rank.place.to_string()).unwrap_or_default());
    let bytes = grouped(view.details.bytes.unwrap_or_default());
    let title = format!("{}: {bytes} bytes, {}", solver.name, view.time().unwrap_or_default());
    let class = if view.details.timing.is_some_and(|it| it.is_noisy()) { "point noisy" } else { "point" };
    let attributes = [("class", class), ("id", &*solver.id("point")), ("href", &*solver.link("row"))];
    tag("a", &attributes, [holding("title", "", title), circle("", spot, RADIUS), label("", spot, rank)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_points_in_one_corner_are_spread_apart() {
        for count in [2, 27, 150] {
            let area = area(count);
            let spots = spread(&vec![[area[0][1], area[1][1]]; count], area);
            for (at, one) in spots.iter().enumerate() {
                assert!(spots[..at].iter().all(|it| (it[0] - one[0]).hypot(it[1] - one[1]) >= 2.0 * RADIUS));
                assert!(one[0] + RADIUS <= WIDTH && one[1] >= RADIUS);
            }
        }
    }
}
