//! Solvers side by side: the right ones in rank order, and a line for each of the others.

use super::Standing;
use super::view::{AnyReport, View, views};
use crate::model::Overhead;
use crate::text::{grouped, indented, one_line, table};

/// What the right solvers are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    Bytes,
    Speed,
}

/// Puts the right solvers first, each among those for the same question. The others keep their order.
pub fn sort<T>(solvers: &mut [T], report_of: impl Fn(&T) -> &dyn AnyReport, measure: Measure) {
    solvers.sort_by_cached_key(|solver| {
        let view = report_of(solver).view();
        // Times are positive, and so their bits are in order too.
        let time = view.details.timing.map_or(u64::MAX, |timing| timing.seconds_per_case.to_bits());
        let bytes = view.details.bytes.map_or(u64::MAX, |bytes| bytes as u64);
        let scores = if measure == Measure::Bytes { [bytes, time] } else { [time, bytes] };
        (
            !view.is_right(),
            view.is_not_understood(),
            view.is_right().then(|| (view.question().to_owned(), scores)),
        )
    });
}

/// A right solver's place among those for its question, which must be sorted.
pub(super) fn ranked<'a, 'b>(views: &'a [View<'b>]) -> Vec<(usize, &'a View<'b>)> {
    let right: Vec<&View<'_>> = views.iter().filter(|view| view.is_right()).collect();
    right
        .chunk_by(|a, b| a.question() == b.question())
        .flat_map(|rivals| (1..).zip(rivals.iter().copied()))
        .collect()
}

/// To three figures, in the unit that suits.
pub(super) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds * scale >= 0.9995).unwrap_or((1e9, "ns"));
    let decimals = [99.95, 9.995].into_iter().filter(|&bound| seconds * scale < bound).count();
    format!("{:.decimals$} {unit}", seconds * scale)
}

pub(super) const HEADINGS: [&str; 5] = ["Rank", "Solver", "Bytes", "Time for a case", "For"];

impl View<'_> {
    pub(crate) fn is_right(&self) -> bool {
        self.details.verdict == Some(Standing::Right)
    }

    /// Its judge, or else its problem.
    pub(super) fn question(&self) -> &str {
        self.details.judge.as_deref().unwrap_or(self.problem)
    }

    /// Its cells under [`HEADINGS`].
    pub(super) fn cells(&self, rank: usize) -> [String; 5] {
        let time = self.details.timing.map_or("-".into(), |timing| {
            let spread = 100.0 * timing.seconds_spread / timing.seconds_per_case;
            format!("{} ± {spread:.0}%{}", duration(timing.seconds_per_case), mark(timing.time_includes))
        });
        let bytes = self.details.bytes.map_or("-".into(), grouped);
        [rank.to_string(), one_line(self.name), bytes, time, one_line(self.question())]
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match self.details.verdict {
            Some(Standing::Right) => "right",
            Some(Standing::Wrong) => "wrong",
            Some(Standing::TooSlow) => "too slow",
            Some(Standing::NotUnderstood) => "not understood",
            None => "not run",
        }
    }

    /// The smallest failing input and the diagnosis, or why there are none, on one line.
    pub(super) fn story(&self) -> String {
        let Some(failure) = self.drawn() else {
            return one_line(
                self.details.note.as_deref().and_then(|note| note.lines().next()).unwrap_or_default(),
            );
        };
        let diagnosis =
            self.diagnosis.map(|it| format!(" {}", it.text.replace('\n', " "))).unwrap_or_default();
        one_line(&format!("{}: {}.{diagnosis}", failure.wording.brief(), failure.wording.summary()))
    }
}

fn mark(overhead: Overhead) -> &'static str {
    ["", " †", " ‡"][overhead as usize]
}

/// What the marks beside the times of `views` mean.
pub(super) fn footnotes(views: &[View<'_>]) -> Vec<String> {
    let notes = [
        (
            Overhead::Pipe,
            "Includes passing the case and its answer through a pipe, which hides a time under about 1 µs.",
        ),
        (Overhead::Process, "Includes a process for each case, which hides the solver's own time."),
    ];
    let is_used = |overhead: Overhead| {
        views.iter().any(|view| view.details.timing.is_some_and(|it| it.time_includes == overhead))
    };
    notes
        .into_iter()
        .filter(|note| is_used(note.0))
        .map(|(overhead, note)| format!("{} {note}", mark(overhead).trim()))
        .collect()
}

/// "3 right, 2 wrong, 1 not understood."
pub(super) fn summary(views: &[View<'_>], seed: Option<u64>) -> String {
    let counts =
        ["right", "wrong", "too slow", "not understood", "not run"].into_iter().filter_map(|verdict| {
            let count = views.iter().filter(|view| view.verdict() == verdict).count();
            (count > 0).then(|| format!("{count} {verdict}"))
        });
    counts.collect::<Vec<String>>().join(", ") + &seed.map_or(".".into(), |seed| format!(". Seed {seed}."))
}

/// `reports`, which are in rank order, as text.
pub fn write(reports: &[&dyn AnyReport], seed: Option<u64>) -> String {
    let views = views(reports);
    let rows: Vec<Vec<String>> =
        ranked(&views).into_iter().map(|(rank, view)| view.cells(rank).into()).collect();
    let mut parts: Vec<String> = Vec::new();
    if !rows.is_empty() {
        parts.push(
            table(&[vec![HEADINGS.map(String::from).into()], rows].concat())
                + &indented("", &footnotes(&views).join("\n")),
        );
    }
    let other = |view: &View<'_>| {
        format!("{}: {}\n  {}\n", one_line(view.name), view.verdict().to_uppercase(), view.story())
    };
    parts.push(views.iter().filter(|view| !view.is_right()).map(other).collect());
    parts.push(summary(&views, seed) + "\n");
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_time_has_three_figures() {
        assert_eq!(
            [2.346e-9, 9.9996e-7, 0.0456, 123.4].map(super::duration),
            ["2.35 ns", "1.00 µs", "45.6 ms", "123 s"]
        );
    }
}
