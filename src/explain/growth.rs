//! Why a search is too slow, from how its processor time grows with the size of its input.

use crate::model::Diagnosis;
use std::time::Duration;

/// The ladder of sizes ends at the first run that takes this long.
const LONG_ENOUGH: Duration = Duration::from_millis(500);

/// The timeout for each of its runs.
pub const RUNG_TIMEOUT: Duration = Duration::from_millis(1500);

/// Below this, beyond the start-up, a time is noise.
const MEASURABLE: Duration = Duration::from_millis(12);

/// The growth is taken from two times that are at least this far apart. On a busy machine one of them may be
/// doubled, and that must not turn one kind of growth into another.
const LEAST_TIME_RATIO: f64 = 16.0;

/// On so few squares, even a search that tries every route ends at once.
const TINY: u64 = 16;

/// One input, and what a plain search needs for it.
#[derive(Clone)]
pub struct Rung {
    /// Its size in words, as "a side of 18".
    pub size: String,
    pub squares: u64,
    /// The solver's processor time. For a run that was stopped, the time that it was allowed.
    pub time: Duration,
    pub was_stopped: bool,
}

/// Runs the solver on a ladder of growing inputs, as far as is needed. `run` runs the input at one place.
fn climb(late: &Rung, run: &dyn Fn(usize) -> Option<Rung>) -> Vec<Rung> {
    let mut rungs: Vec<Rung> = Vec::new();
    for rung in (0..).map_while(run) {
        let is_last =
            rung.was_stopped || rung.time >= LONG_ENOUGH + start_up(&rungs) || rung.squares >= late.squares;
        rungs.push(rung);
        if is_last {
            break;
        }
    }
    // A slow start can hide a short time, so each of those is the least of three runs.
    let start_up = start_up(&rungs);
    for (at, rung) in rungs.iter_mut().enumerate() {
        if !rung.was_stopped && (MEASURABLE..LONG_ENOUGH / 4).contains(&(rung.time - start_up)) {
            rung.time = [at; 2].into_iter().filter_map(run).map(|it| it.time).fold(rung.time, Duration::min);
        }
    }
    rungs
}

/// What the times of growing inputs say of the input that was `late`.
pub fn explain(late: &Rung, run: &dyn Fn(usize) -> Option<Rung>) -> Diagnosis {
    const NO_USE: &str = "More time will not help.";
    let size = &late.size;
    if late.squares <= TINY {
        return Diagnosis::named(
            "endless-loop",
            format!("It never finishes at {size}, so it has an endless loop. {NO_USE}"),
        );
    }
    let rungs = climb(late, run);
    let start_up = start_up(&rungs);
    let Some((last, earlier)) = rungs.split_last().filter(|(_, earlier)| !earlier.is_empty()) else {
        let cause = if late.squares <= 64 {
            "On so small a board, that means an endless loop, or a search that tries every route."
        } else {
            "If it is only slow, --timeout gives it more time."
        };
        return Diagnosis::observed(format!("It does not finish at {size}. {cause}"));
    };
    let seconds = |rung: &Rung| rung.time.saturating_sub(start_up).as_secs_f64();
    let lower = earlier.iter().rfind(|rung| LEAST_TIME_RATIO * seconds(rung) <= seconds(last));
    let power = lower.map(|lower| {
        let time_ratio = seconds(last) / seconds(lower).max(MEASURABLE.as_secs_f64());
        time_ratio.ln() / (last.squares as f64 / lower.squares as f64).ln()
    });
    let times = lower.map(|lower| format!("It takes {} and {}", took(lower, start_up), took(last, start_up)));
    let times = times.unwrap_or_else(|| format!("It takes {}", took(last, start_up)));
    // A run that was stopped may have met a loop at that one size, unless the time was rising before it.
    let is_growth = !last.was_stopped || earlier[earlier.len() - 1].time >= start_up + 3 * MEASURABLE;
    let foreseen = seconds(last) * (late.squares as f64 / last.squares as f64).max(1.0);
    match power.filter(|_| is_growth && seconds(last) >= LONG_ENOUGH.as_secs_f64()) {
        Some(2.8..) => Diagnosis::named(
            "exponential-time",
            format!(
                "{times}, so its work grows exponentially. Usually squares are never marked as seen, or only when they leave the queue. Mark each as it joins the queue. {NO_USE}"
            ),
        ),
        Some(1.5..) => Diagnosis::named(
            "quadratic-time",
            format!(
                "{times}, so its work grows about as the square of the board's area. Usually a list is searched where a set or a table is needed."
            ),
        ),
        _ if last.was_stopped => Diagnosis::observed(format!(
            "{times}, though it is quick at {}.",
            earlier[earlier.len() - 1].size
        )),
        _ if 3.0 * foreseen < late.time.as_secs_f64() => Diagnosis::observed(format!(
            "{times}, which is far too quick to explain this timeout. So this input probably sends it into an endless loop, or its search misses the target."
        )),
        _ => Diagnosis::observed(format!("{times}. It may only need more time, which --timeout gives.")),
    }
}

/// No run is quicker than its start-up.
fn start_up(rungs: &[Rung]) -> Duration {
    rungs.iter().map(|rung| rung.time).min().unwrap_or_default()
}

fn took(rung: &Rung, start_up: Duration) -> String {
    if rung.was_stopped {
        format!("too much time or memory at {}", rung.size)
    } else {
        format!("{:.2} s at {}", rung.time.saturating_sub(start_up).as_secs_f64(), rung.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The diagnosis of a solver that needs so many `seconds` for each side, and was late at the side `late`.
    fn explained(late: u64, seconds: fn(f64) -> f64) -> Diagnosis {
        let rung = |side: u64, time: f64, allowed: f64| Rung {
            size: side.to_string(),
            squares: side * side,
            time: Duration::from_secs_f64(time.min(allowed)),
            was_stopped: time >= allowed,
        };
        let sides = std::iter::successors(Some(4), |side| Some(side + side / 5 + 1));
        explain(&rung(late, 9.0, 9.0), &|at| {
            sides.clone().nth(at).map(|side| rung(side, 0.02 + seconds(side as f64), 3.0))
        })
    }

    #[test]
    fn each_kind_of_growth_is_told_from_the_others() {
        assert_eq!(explained(4, |_| 99.0).faults, ["endless-loop"]);
        assert_eq!(explained(26, |side| 1e-5 * 1.9_f64.powf(side)).faults, ["exponential-time"]);
        assert_eq!(explained(300, |side| 1e-8 * side.powi(4)).faults, ["quadratic-time"]);
        assert!(explained(1000, |side| 1e-5 * side * side).text.contains("--timeout"));
        assert!(explained(300, |side| 1e-5 * side * side).text.contains("endless loop"));
        assert_eq!(explained(129, |side| if side > 100.0 { 99.0 } else { 0.0 }).faults, [""; 0]);
    }

    #[test]
    fn a_doubled_time_does_not_change_the_kind_of_growth() {
        fn with_long_runs_doubled(seconds: f64) -> f64 {
            if seconds > 0.25 { 2.0 * seconds } else { seconds }
        }
        assert_eq!(
            explained(300, |side| with_long_runs_doubled(1e-6 * side.powi(4))).faults,
            ["quadratic-time"]
        );
        assert_eq!(explained(1000, |side| with_long_runs_doubled(1e-5 * side * side)).faults, [""; 0]);
    }
}
