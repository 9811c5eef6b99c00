//! Work on several threads, with its results in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// What `work` gives for each of `items`, worked out by so many `jobs` at a time.
pub fn each<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || -> Vec<(usize, R)> {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        places.map_while(|at| Some((at, work(items.get(at)?)))).collect()
    };
    let mut results: Vec<(usize, R)> = thread::scope(|threads| {
        let others: Vec<_> = (1..jobs.min(items.len())).map(|_| threads.spawn(worker)).collect();
        let own = worker();
        let others =
            others.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        others.flatten().chain(own).collect()
    });
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
