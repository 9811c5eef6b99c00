//! Which inputs to run next, where there is no time for all. It learns the solver's pace as it goes.

use std::time::Duration;

/// The longest that one run is planned to take, so that a silent solver does not look hung.
const LONGEST_RUN: Duration = Duration::from_secs(4);

/// A stage has time for at least this many start-ups.
const FEWEST_RUNS: u32 = 5;

/// The share of the quickest run that is taken to be start-up.
const START_UP: f64 = 0.8;

/// Measures of the work in an input. A solver's time grows with each, at rates that are not known.
pub type Effort = [f64; 3];

/// Inputs that are run together, as far as their time goes.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub name: &'static str,
    /// Places in the list of inputs.
    pub inputs: Vec<usize>,
    /// So many of the first are run whatever they cost.
    pub required: usize,
    pub time: Duration,
    /// Its time also ends this long after the first stage began.
    pub deadline: Duration,
    /// If all that is left of it takes no longer than this, it is run regardless.
    pub worth_finishing: Duration,
}

pub struct Schedule<'a> {
    /// The next is the last.
    stages: Vec<Stage>,
    efforts: &'a [Effort],
    /// The effort and the seconds of each run so far.
    runs: Vec<(Effort, f64)>,
    elapsed: Duration,
    elapsed_in_stage: Duration,
}

fn sum(left: Effort, right: Effort) -> Effort {
    [0, 1, 2].map(|measure| left[measure] + right[measure])
}

impl<'a> Schedule<'a> {
    pub fn new(mut stages: Vec<Stage>, efforts: &'a [Effort]) -> Self {
        stages.reverse();
        Self { stages, efforts, runs: Vec::new(), elapsed: Duration::ZERO, elapsed_in_stage: Duration::ZERO }
    }

    /// The next run and its stage's name. Tell [`record`](Self::record) how long it took.
    pub fn next_run(&mut self) -> Option<(&'static str, Vec<usize>)> {
        loop {
            let mut stage = self.stages.pop()?;
            let chosen = self.take_affordable(&mut stage);
            if !chosen.is_empty() {
                let name = stage.name;
                self.stages.push(stage);
                return Some((name, chosen));
            }
            self.elapsed_in_stage = Duration::ZERO;
        }
    }

    pub fn record(&mut self, run: &[usize], time: Duration) {
        self.runs.push((self.effort_of(run), time.as_secs_f64()));
        self.elapsed += time;
        self.elapsed_in_stage += time;
    }

    fn effort_of(&self, inputs: &[usize]) -> Effort {
        inputs.iter().map(|&at| self.efforts[at]).fold([0.0; 3], sum)
    }

    fn quickest(&self) -> f64 {
        self.runs.iter().map(|(_, seconds)| *seconds).reduce(f64::min).unwrap_or(0.0)
    }

    /// Seconds, and if the start-up is judged well, too many rather than too few: a run with at most k times
    /// each measure of an earlier one takes at most k times as long.
    fn predict(&self, effort: Effort) -> f64 {
        let start_up = START_UP * self.quickest();
        let bound = |(earlier, seconds): &(Effort, f64)| {
            (seconds - start_up)
                * (0..3).map(|measure| effort[measure] / earlier[measure]).fold(0.0, f64::max)
        };
        start_up + self.runs.iter().map(bound).fold(f64::INFINITY, f64::min)
    }

    /// An input that does not fit is passed over, and stays for a later run.
    fn take_affordable(&self, stage: &mut Stage) -> Vec<usize> {
        // Whoever has waited long already will wait as long again for a surer verdict.
        let waited = self.elapsed - self.elapsed_in_stage;
        let time = stage.time.max(waited).max(Duration::from_secs_f64(self.quickest()) * FEWEST_RUNS);
        let mut left =
            time.saturating_sub(self.elapsed_in_stage).min(stage.deadline.saturating_sub(self.elapsed));
        if self.predict(self.effort_of(&stage.inputs)) <= stage.worth_finishing.as_secs_f64() {
            left = stage.worth_finishing;
        }
        let (mut chosen, mut effort): (Vec<usize>, Effort) = (Vec::new(), [0.0; 3]);
        let required = std::mem::take(&mut stage.required);
        stage.inputs.retain(|&at| {
            let (more, allowed) =
                (sum(effort, self.efforts[at]), if chosen.is_empty() { left } else { left.min(LONGEST_RUN) });
            let is_taken = chosen.len() < required || self.predict(more) <= allowed.as_secs_f64();
            if is_taken {
                effort = more;
                chosen.push(at);
            }
            !is_taken
        });
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a stage of 10 small inputs, and then one of 1,000 whose sizes rise to 1,000.
    fn simulate(required: usize, seconds_per_unit: f64) -> (Vec<usize>, f64) {
        let efforts: Vec<Effort> = (1..=1000).map(|size| [1.0, f64::from(size), 1.0]).collect();
        let stage = |inputs: Vec<usize>, required: usize| Stage {
            inputs,
            required,
            time: Duration::from_secs(10),
            deadline: Duration::from_secs(10),
            ..Stage::default()
        };
        let stages =
            vec![stage((0..10).collect(), 10), stage([999].into_iter().chain(10..999).collect(), required)];
        let (mut schedule, mut ran, mut total) = (Schedule::new(stages, &efforts), Vec::new(), 0.0);
        while let Some((_, run)) = schedule.next_run() {
            let seconds = 0.05 + run.iter().map(|&at| efforts[at][1]).sum::<f64>() * seconds_per_unit;
            schedule.record(&run, Duration::from_secs_f64(seconds));
            total += seconds;
            ran.extend(run);
        }
        (ran, total)
    }

    #[test]
    fn a_fast_solver_gets_everything_and_a_slow_one_keeps_to_the_time() {
        assert_eq!(simulate(0, 1e-7).0.len(), 1000);
        let (ran, seconds) = simulate(0, 1e-3);
        assert!(
            (50..500).contains(&ran.len()) && (8.0..=11.0).contains(&seconds),
            "{} in {seconds}",
            ran.len()
        );
    }

    #[test]
    fn a_required_input_runs_whatever_it_costs() {
        assert!(!simulate(0, 0.05).0.contains(&999));
        assert_eq!(simulate(1, 0.05).0[10..], [999]);
    }
}
