//! Solvers side by side: the right ones in rank order, and a line for each of the others.

use super::brief::VERDICTS;
use super::timing::{Overhead, Timing};
use super::view::{AnyReport, View, views};
use super::{Attacks, Details, Overview};
use crate::text::{counted, grouped, indented, one_line, table};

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
            view.is_right().then(|| (view.question(), view.details.code.is_aside, scores)),
        )
    });
}

/// A right solver's place among those for its question.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    pub place: usize,
    pub among: usize,
}

/// The rank of each of `views`, which are sorted. There are none unless the `overview` says by what.
pub(super) fn ranks(views: &[View<'_>], overview: &Overview) -> Vec<Option<Rank>> {
    let figures =
        |view: &View<'_>| match view.details.bytes.filter(|_| overview.ranked_by == Some(Measure::Bytes)) {
            Some(bytes) => (Some(bytes), None),
            None => (None, view.details.timing.map(|it| it.seconds_per_case)),
        };
    let rank = |(at, view): (usize, &View<'_>)| {
        let is_ranked = |view: &View<'_>| view.is_right() && !view.details.code.is_aside;
        let is_rival = |other: &&View<'_>| is_ranked(other) && other.question() == view.question();
        // Those with the same figures share a place.
        let ahead = views[..at].iter().filter(is_rival).filter(|other| figures(other) != figures(view));
        (is_ranked(view) && overview.ranked_by.is_some())
            .then(|| Rank { place: ahead.count() + 1, among: views.iter().filter(is_rival).count() })
    };
    views.iter().enumerate().map(rank).collect()
}

impl Measure {
    /// Says what the ranking is by.
    pub(super) fn sentence(self) -> String {
        let order = match self {
            Self::Bytes => "bytes, the fewest first",
            Self::Speed => "time for a case, the quickest first",
        };
        format!("The right solvers are ranked by {order}, among those for the same judge or problem.")
    }
}

/// To three figures, in the unit that suits.
pub(super) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds * scale >= 0.9995).unwrap_or((1e9, "ns"));
    let decimals = [99.95, 9.995].into_iter().filter(|&bound| seconds * scale < bound).count();
    format!("{:.decimals$} {unit}", seconds * scale)
}

const HEADINGS: [&str; 5] = ["Rank", "Solver", "Bytes", "Time for a case", "For"];

impl View<'_> {
    /// Its time with its spread and its marks, if it was timed.
    pub(super) fn time(&self) -> Option<String> {
        let timing = self.details.timing?;
        let marks: String =
            FOOTNOTES.iter().filter(|note| note.1(&timing)).flat_map(|note| [" ", note.0]).collect();
        let time = duration(timing.seconds_per_case);
        Some(match timing.is_noisy() {
            true => format!("{time}{marks}"),
            false => format!("{time} ± {:.0}%{marks}", 100.0 * timing.relative_spread()),
        })
    }

    /// How it differs from a solver of the whole question, in a few words.
    pub(super) fn part(&self) -> Option<&'static str> {
        self.details.attacks.map(|attacks| match attacks {
            Attacks { takes_one_square: true, .. } => "takes one square",
            Attacks { lists_squares: true, .. } => "lists squares",
            _ => "gives masks",
        })
    }
}

/// The right ones among `views`, under a row of headings. Without a ranking there are no figures.
pub(super) fn rows(views: &[View<'_>], overview: &Overview) -> Vec<Vec<String>> {
    let row = |(view, rank): (&View<'_>, Option<Rank>)| {
        let part = view.part().map(|part| format!(" ({part})")).unwrap_or_default();
        [
            rank.map(|rank| rank.place.to_string()).unwrap_or_default(),
            one_line(view.name),
            view.details.bytes.map_or("-".into(), grouped),
            view.time().unwrap_or("-".into()),
            one_line(&view.question()) + &part,
        ]
    };
    let right = views.iter().zip(ranks(views, overview)).filter(|(view, _)| view.is_right());
    let shown = |[rank, name, bytes, time, question]: [String; 5]| match overview.ranked_by {
        Some(_) => vec![rank, name, bytes, time, question],
        None => vec![name, question],
    };
    [HEADINGS.map(String::from)].into_iter().chain(right.map(row)).map(shown).collect()
}

/// A mark, the times that bear it, and what it means.
type Footnote = (&'static str, fn(&Timing) -> bool, &'static str);

const FOOTNOTES: [Footnote; 4] = [
    ("(noisy)", Timing::is_noisy, "Its turns differed too much for this time to be trusted."),
    ("†", |it| it.time_includes == Overhead::Pipe, "Includes reading each case and writing its answer."),
    (
        "‡",
        |it| it.time_includes == Overhead::Process,
        "Includes starting a process, which hides the solver's own time.",
    ),
    (
        "§",
        |it| it.timed_unoptimised,
        "Built as for checking, because its optimised build failed on these inputs.",
    ),
];

/// What the marks beside the figures of `views` mean.
pub(super) fn footnotes(views: &[View<'_>]) -> Vec<String> {
    let timings: Vec<Timing> = views.iter().filter_map(|view| view.details.timing).collect();
    let used = FOOTNOTES.iter().filter(|(_, applies, _)| timings.iter().any(applies));
    let mut notes: Vec<String> = used.map(|(mark, _, meaning)| format!("{mark} {meaning}")).collect();
    let untimed = |view: &View<'_>| {
        Some(format!("{} was not timed: {}.", one_line(view.name), view.details.why_untimed?))
    };
    notes.extend(views.iter().filter_map(untimed));
    if views.iter().any(|view| view.details.timing.is_some() && view.part().is_some()) {
        notes.push(
            "One that gives masks, lists squares or takes one square counts no safe squares, so it has less to do."
                .into(),
        );
    }
    notes
}

/// Sentences on the known failures, which the verdicts leave out.
pub(super) fn known_failures(views: &[View<'_>]) -> Vec<String> {
    let count =
        |ids: fn(&Details) -> &Vec<String>| views.iter().filter(|it| !ids(it.details).is_empty()).count();
    let (failing, passing) = (count(|it| &it.known_failures), count(|it| &it.unexpected_passes));
    let mut sentences: Vec<String> = Vec::new();
    if failing > 0 {
        sentences.push(format!("The known failures of {} count as skipped.", counted(failing, "solver")));
    }
    if passing > 0 {
        let solvers = counted(passing, "solver");
        sentences.push(format!(
            "The run fails, because {solvers} passed a case that is listed as a known failure."
        ));
    }
    sentences
}

/// How many of `views` have each verdict, where any has.
pub(super) fn tally(views: &[View<'_>]) -> impl Iterator<Item = (&'static str, usize)> {
    let count = |verdict| (verdict, views.iter().filter(|view| view.verdict() == verdict).count());
    VERDICTS.map(count).into_iter().filter(|&(_, count)| count > 0)
}

/// "3 right, 2 wrong, 1 not understood."
pub(super) fn summary(views: &[View<'_>], overview: &Overview) -> String {
    let counts: Vec<String> = tally(views).map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let seed = overview.seed.map(|seed| format!("Seed {seed}."));
    let sentences = [counts.join(", ") + "."].into_iter().chain(known_failures(views)).chain(seed);
    sentences.collect::<Vec<String>>().join(" ")
}

/// `reports`, which are in rank order, as text.
pub fn write(reports: &[&dyn AnyReport], overview: &Overview) -> String {
    let views = views(reports);
    let (rows, mut parts) = (rows(&views, overview), Vec::<String>::new());
    if rows.len() > 1 {
        let notes: Vec<String> =
            overview.ranked_by.map(Measure::sentence).into_iter().chain(footnotes(&views)).collect();
        parts.push(table(&rows) + &indented("", &notes.join("\n")));
    }
    let told = |view: &View<'_>| {
        let lines = view.story();
        (!lines.is_empty()).then(|| format!("{}\n{}", view.verdict_line(), indented("  ", &lines.join("\n"))))
    };
    parts.push(views.iter().filter_map(told).collect());
    parts.push(overview.notes.iter().map(|note| one_line(note) + "\n").collect());
    parts.push(summary(&views, overview) + "\n");
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::report::{Report, SolverVerdict};
    use crate::problems::safe_squares::SafeSquares;

    #[test]
    fn a_noisy_time_is_marked_and_equals_share_a_rank() {
        let timed = |seconds_per_case: f64, seconds_spread: f64| {
            let (timed_cases, time_includes, timed_unoptimised) = (1, Overhead::Nothing, false);
            let timing =
                Timing { seconds_per_case, seconds_spread, timed_cases, time_includes, timed_unoptimised };
            let details =
                Details { verdict: Some(SolverVerdict::Right), timing: Some(timing), ..Details::default() };
            Report::<SafeSquares>::blank("s", details)
        };
        let reports = [timed(1.0, 0.1), timed(1.0, 50.0), timed(2.0, 0.0)];
        let overview = Overview { ranked_by: Some(Measure::Speed), ..Overview::default() };
        let rows = rows(&reports.each_ref().map(AnyReport::view), &overview);
        let cells: Vec<[&str; 2]> = rows[1..].iter().map(|row| [&*row[0], &*row[3]]).collect();
        assert_eq!(cells, [["1", "1.00 s ± 10%"], ["1", "1.00 s (noisy)"], ["3", "2.00 s ± 0%"]]);
    }

    #[test]
    fn a_time_has_three_figures() {
        assert_eq!(
            [2.346e-9, 9.9996e-7, 0.0456, 123.4].map(super::duration),
            ["2.35 ns", "1.00 µs", "45.6 ms", "123 s"]
        );
    }
}
