//! Times a solver that is in this process.

use super::{Lap, Stopwatch, Workload};
use crate::harness::ask_all;
use crate::harness::report::timing::Overhead;
use crate::model::{Problem, Scope, Solver};
use std::time::{Duration, Instant};

/// A lap is the fastest of the passes that fit in this time.
const PASSES: Duration = Duration::from_millis(40);

pub struct BuiltIn<P: Problem> {
    solver: Box<dyn Solver<P>>,
    scope: Scope,
    passed: Vec<P::Input>,
    inputs: Vec<P::Input>,
}

impl<P: Problem> BuiltIn<P> {
    pub fn new(solver: Box<dyn Solver<P>>, scope: Scope, passed: Vec<P::Input>) -> Self {
        Self { solver, scope, passed, inputs: Vec::new() }
    }
}

impl<P: Problem> Stopwatch for BuiltIn<P> {
    fn scope(&self) -> Scope {
        self.scope.clone()
    }

    fn takes(&self, workload: &Workload) -> Vec<bool> {
        ask_all(&*self.solver, &workload.inputs::<P>(&self.passed))
            .iter()
            .map(|outcome| outcome.answer().is_some())
            .collect()
    }

    fn ready(&mut self, workload: &Workload) -> usize {
        self.inputs = workload.inputs::<P>(&self.passed);
        self.inputs.len()
    }

    fn lap(&mut self, cases: usize) -> Option<Lap> {
        let (begun, mut fastest) = (Instant::now(), Duration::MAX);
        while fastest == Duration::MAX || begun.elapsed() < PASSES {
            let start = Instant::now();
            let _outcomes = ask_all(&*self.solver, &self.inputs[..cases]);
            fastest = fastest.min(start.elapsed());
        }
        Some(Lap { time: fastest, includes: Overhead::Nothing, is_unoptimised: false })
    }
}
