//! Ways to make a list shorter, the boldest first.

/// The most ways to remove items that are tried in a round. Fewer than this many can each go alone.
const REMOVALS: usize = 128;

/// `items` less all of them, each half, each quarter and so on.
pub fn removals<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let runs = std::iter::successors(Some(items.len()), |&run| (run > 1).then(|| run.div_ceil(2)));
    let gaps = runs
        .filter(|&run| run > 0 && run * REMOVALS >= items.len())
        .flat_map(|run| (0..items.len()).step_by(run).map(move |start| (start, run)));
    gaps.map(|(start, run)| [&items[..start], items.get(start + run..).unwrap_or_default()].concat())
}

/// The same, but after none of them comes each alone: one piece shows most faults.
pub fn fewer<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let alone = items.iter().step_by(items.len().div_ceil(64).max(1)).map(|item| vec![item.clone()]);
    let mut fewer: Vec<Vec<T>> = removals(items).collect();
    if items.len() > 1 {
        fewer.splice(1..1, alone);
    }
    fewer
}
