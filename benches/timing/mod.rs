//! Timing shared by the benchmarks. Contenders take turns, so that a noisy spell falls on all alike.

use std::time::{Duration, Instant};

pub type Contender<'a> = (String, Box<dyn FnMut() + 'a>);

pub fn contender<'a, T>(name: &str, mut run: impl FnMut() -> T + 'a) -> Contender<'a> {
    (name.to_owned(), Box::new(move || drop(std::hint::black_box(run()))))
}

/// Arguments on the command line select the races whose titles contain them all.
pub fn is_selected(title: &str) -> bool {
    std::env::args().skip(1).all(|word| word.starts_with('-') || title.contains(&word))
}

/// Prints each contender's median time for one of `items`, and its ratio to the first contender's.
pub fn race(title: &str, items: usize, mut contenders: Vec<Contender<'_>>) {
    if !is_selected(title) {
        return;
    }
    let mut samples: Vec<Vec<f64>> = vec![Vec::new(); contenders.len()];
    let start = Instant::now();
    while samples[0].len() < 5 || start.elapsed() < Duration::from_secs(2) {
        for ((_, run), samples) in contenders.iter_mut().zip(&mut samples) {
            let (start, mut runs) = (Instant::now(), 0);
            while runs == 0 || start.elapsed() < Duration::from_millis(10) {
                // Reading the clock after every run would show in a run of a microsecond.
                let more: usize = runs / 4 + 1;
                (0..more).for_each(|_| run());
                runs += more;
            }
            samples.push(start.elapsed().as_secs_f64() / (runs * items) as f64);
        }
    }
    samples.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
    let median = |samples: &[f64]| samples[samples.len() / 2];
    println!("\n{title}");
    for ((name, _), times) in contenders.iter().zip(&samples) {
        let (scale, unit) = [(1e3, "ms"), (1e6, "µs")]
            .into_iter()
            .find(|(scale, _)| median(times) * scale >= 1.0)
            .unwrap_or((1e9, "ns"));
        println!(
            "  {name:<44} {:>9.2} {unit} {:>10.2}x",
            median(times) * scale,
            median(times) / median(&samples[0])
        );
    }
}
