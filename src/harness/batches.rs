//! Runs cases in batches on several threads, with the outcomes that one thread would have got.
//!
//! The batches depend only on the number of cases. A run that ends early is cut at the same case every time,
//! and its first failure stands only if it comes again with nothing else running. A timeout that the solver
//! spent computing need not come again.

use super::alone;
use super::ask::{Settings, ask_some, batch_size_at};
use super::verdict::Verdict;
use crate::corpus::KnownFailures;
use crate::model::{Case, FailureKind, Outcome, Problem, Solver};
use std::ops::{AddAssign, Range};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// An outcome for each case, or `None` where it was not run.
pub type Outcomes<P> = Vec<Option<Outcome<<P as Problem>::Answer>>>;

/// The counts by which a run decides to stop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Known failures are not counted.
    pub failures: usize,
    /// How many of the failures are timeouts.
    pub timeouts: usize,
    /// How many took further processes to pin on their case.
    pub costly_troubles: usize,
    /// The sum of [`Solver::cost`] over the cases.
    pub cost: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.failures += more.failures;
        self.timeouts += more.timeouts;
        self.costly_troubles += more.costly_troubles;
        self.cost += more.cost;
    }
}

/// Says when a run has seen enough.
pub type StopRule = fn(Tally) -> bool;

const AT_FIRST_FAILURE: StopRule = |tally| tally.failures > 0;

/// Cases that go to the solver together, and how far they have got.
struct Batch<A> {
    cases: Range<usize>,
    /// The outcomes of its first cases.
    outcomes: Vec<Outcome<A>>,
    /// A tally for each of the first outcomes.
    tallies: Vec<Tally>,
}

impl<A> Batch<A> {
    fn new(cases: Range<usize>) -> Self {
        Self { cases, outcomes: Vec::new(), tallies: Vec::new() }
    }

    fn first_failure(&self) -> Option<usize> {
        self.tallies.iter().position(|tally| tally.failures > 0)
    }
}

/// Runs lists of cases against one solver.
pub struct Batches<'a, P: Problem> {
    solver: &'a dyn Solver<P>,
    pub known: &'a KnownFailures,
    /// Its number of jobs falls to 1 if the solver fails only when several copies of it run.
    pub settings: Settings,
    /// Whether that has happened.
    pub runs_alone: bool,
    /// Whether a failure has come again alone, so that later ones need not.
    has_failed_alone: bool,
}

impl<'a, P: Problem> Batches<'a, P> {
    pub fn new(solver: &'a dyn Solver<P>, known: &'a KnownFailures, settings: &Settings) -> Self {
        Self { solver, known, settings: settings.clone(), runs_alone: false, has_failed_alone: false }
    }

    /// Runs `cases` in order, as far as the one at which `is_enough` first holds.
    pub fn run(&mut self, cases: &[&Case<P>], is_enough: StopRule) -> Outcomes<P> {
        let mut batches: Vec<Batch<P::Answer>> = Vec::new();
        let mut start = 0;
        while start < cases.len() {
            let end = cases.len().min(start + batch_size_at(self.solver, start as u64));
            batches.push(Batch::new(start..end));
            start = end;
        }
        let may_be_upset = self.solver.runs_apart() || (self.settings.jobs > 1 && batches.len() > 1);
        if may_be_upset && !self.runs_alone && !self.has_failed_alone {
            self.advance(cases, &mut batches, AT_FIRST_FAILURE);
            if let Some((batch, failure)) = batches.iter().find_map(|it| Some((it, it.first_failure()?))) {
                let is_its_own = batch.outcomes[failure].is_late_by_itself();
                if !is_its_own && !alone::confirm(self.solver, || self.fails_again(cases, batch, failure)) {
                    (self.settings.jobs, self.runs_alone) = (1, true);
                    return self.run(cases, is_enough);
                }
                self.has_failed_alone = true;
            }
        }
        if self.runs_alone {
            alone::run(|| self.advance(cases, &mut batches, is_enough));
        } else {
            self.advance(cases, &mut batches, is_enough);
        }

        let mut outcomes: Outcomes<P> = Vec::with_capacity(cases.len());
        let mut total = Tally::default();
        for (outcome, tally) in batches.into_iter().flat_map(|it| it.outcomes.into_iter().zip(it.tallies)) {
            outcomes.push(Some(outcome));
            total += tally;
            if is_enough(total) {
                break;
            }
        }
        outcomes.resize(cases.len(), None);
        outcomes
    }

    /// Whether the case at the place `failure` in `batch` is the first to fail again. It needs the cases round it
    /// only if they share its process.
    fn fails_again(&self, cases: &[&Case<P>], batch: &Batch<P::Answer>, failure: usize) -> bool {
        let at = batch.cases.start + failure;
        let mut again =
            [Batch::new(if self.solver.batch_size() == 1 { at..at + 1 } else { batch.cases.clone() })];
        Self { settings: Settings::default(), ..*self }.advance(cases, &mut again, AT_FIRST_FAILURE);
        again[0].first_failure() == Some(at - again[0].cases.start)
    }

    /// Works on `batches` in order. Each goes on until it ends, or it and those before it have seen enough.
    fn advance(&self, cases: &[&Case<P>], batches: &mut [Batch<P::Answer>], is_enough: StopRule) {
        let threads_wanted = self.settings.jobs.min(batches.len());
        let shared = Mutex::new((batches.iter_mut(), Tally::default()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next_batch = || {
            let (waiting, total) = &mut *lock();
            if is_enough(*total) { None } else { Some((waiting.next()?, *total)) }
        };
        let work = || {
            while let Some((batch, mut seen)) = next_batch() {
                let mut own = Tally::default();
                for place in 0..batch.cases.len() {
                    let tally = self.tally_at(cases, batch, place);
                    own += tally;
                    seen += tally;
                    if tally.failures > 0 {
                        // The other threads should hear of a failure at once.
                        lock().1 += std::mem::take(&mut own);
                    }
                    if is_enough(seen) {
                        break;
                    }
                }
                lock().1 += own;
            }
        };
        thread::scope(|threads| {
            for _ in 1..threads_wanted {
                threads.spawn(work);
            }
            work();
        });
    }

    /// The tally of the case at `place` in `batch`. The solver is asked if that case has no outcome yet.
    fn tally_at(&self, cases: &[&Case<P>], batch: &mut Batch<P::Answer>, place: usize) -> Tally {
        if let Some(&tally) = batch.tallies.get(place) {
            return tally;
        }
        let rest = &cases[batch.cases.start + place..batch.cases.end];
        if place == batch.outcomes.len() {
            let inputs: Vec<P::Input> = rest.iter().map(|case| case.input.clone()).collect();
            batch.outcomes.extend(ask_some(self.solver, &inputs));
            self.settings.advance(batch.outcomes.len() - place);
        }
        let case = rest[0];
        let mut tally = Tally { cost: self.solver.cost(&case.input), ..Tally::default() };
        if let Verdict::<P>::Failed(failure) =
            Verdict::of(&case.input, &case.expected, &batch.outcomes[place])
            && !self.known.contains(case)
        {
            tally.failures = 1;
            let trouble_cost = if failure.actual.is_none() { self.solver.cost_of_trouble() } else { 0 };
            tally.cost += trouble_cost;
            tally.costly_troubles = usize::from(trouble_cost > 0);
            tally.timeouts = usize::from(failure.kind == FailureKind::Timeout);
        }
        batch.tallies.push(tally);
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;
    use crate::problems::safe_squares::{Answer, Board, SafeSquares, count};
    use std::collections::HashSet;

    /// It takes one board at a time, and is wrong wherever its function says so.
    struct OneByOne<F>(F);

    impl<F: Fn(u64) -> bool + Send + Sync> Solver<SafeSquares> for OneByOne<F> {
        fn name(&self) -> &str {
            ""
        }

        fn solve(&self, boards: &[Board]) -> Vec<Outcome<Answer>> {
            let board = boards[0].0;
            vec![Outcome::Answer(Answer::Count(i128::from(count(board)) + i128::from(self.0(board))))]
        }

        fn batch_size(&self) -> usize {
            1
        }
    }

    fn run(solver: &dyn Solver<SafeSquares>, jobs: usize) -> (Outcomes<SafeSquares>, bool) {
        let (corpus, known) = (Corpus::<SafeSquares>::built_in(), KnownFailures::default());
        let mut batches = Batches::new(solver, &known, &Settings { jobs, ..Settings::default() });
        let outcomes = batches.run(&corpus.cases().iter().collect::<Vec<_>>(), |tally| tally.failures >= 7);
        (outcomes, batches.runs_alone)
    }

    #[test]
    fn a_run_is_cut_at_the_same_case_with_any_number_of_jobs() {
        let is_wrong = |board: u64| board.is_multiple_of(11);
        let corpus = Corpus::<SafeSquares>::built_in();
        let mut wrong = corpus.cases().iter().enumerate().filter(|(_, case)| is_wrong(case.input.0));
        let seventh = wrong.nth(6).unwrap().0;
        for jobs in [1, 2, 16] {
            let (outcomes, runs_alone) = run(&OneByOne(is_wrong), jobs);
            assert_eq!((outcomes.iter().flatten().count(), runs_alone), (seventh + 1, false));
            assert!(outcomes[seventh].is_some());
        }
    }

    #[test]
    fn a_failure_that_does_not_come_again_makes_the_rest_run_alone() {
        let failed = Mutex::new(HashSet::new());
        let (outcomes, runs_alone) =
            run(&OneByOne(|board| board == 1 && failed.lock().unwrap().insert(1)), 4);
        let corpus = Corpus::<SafeSquares>::built_in();
        let expected = corpus.cases().iter().map(|case| Some(Outcome::Answer(case.expected)));
        assert!(runs_alone && expected.eq(outcomes));
    }
}
