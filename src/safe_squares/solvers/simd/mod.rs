//! Table lookups by byte shuffle, over batches, with the back end chosen at run time.
//!
//! A rank is a byte. Its two nibbles look up the files one away and two away from its knights. Those
//! spreads move two ranks and one rank each way, and a last lookup counts the squares left over.

#![allow(unsafe_code)]

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod blocks;
#[cfg(target_arch = "x86_64")]
mod gfni;
#[macro_use]
mod lookup;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::safe_squares::SafeSquares;
use crate::safe_squares::plug_in::over_batches;
use crate::solver::Solvers;
use std::sync::LazyLock;

/// Slices of equal length. A kernel is handed out only on a CPU that can run it.
type Kernel = fn(&[u64], &mut [u8]);

/// The name of each back end and the CPU feature that it needs, fastest first.
const BACK_ENDS: [(&str, &str); 6] = [
    ("avx512-gfni", "AVX-512 with GFNI"),
    ("avx512", "AVX-512"),
    ("avx2", "AVX2"),
    ("ssse3", "SSSE3"),
    ("neon", "NEON"),
    ("portable", "any CPU"),
];

fn kernel(back_end: &str) -> Option<Kernel> {
    match back_end {
        "portable" => Some(portable::count_many),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        "neon" => neon::kernel(),
        #[cfg(target_arch = "x86_64")]
        _ => x86::kernel(back_end),
        #[cfg(not(target_arch = "x86_64"))]
        _ => None,
    }
}

static FASTEST: LazyLock<(&str, Kernel)> = LazyLock::new(|| {
    let fastest = BACK_ENDS.iter().find_map(|&(name, _)| Some((name, kernel(name)?)));
    fastest.expect("every CPU has the portable back end")
});

pub fn count_many(boards: &[u64], counts: &mut [u8]) {
    assert_eq!(boards.len(), counts.len(), "count_many needs as many counts as boards");
    FASTEST.1(boards, counts);
}

/// The back ends that this CPU has, by name.
pub fn available_back_ends() -> Vec<(&'static str, Kernel)> {
    BACK_ENDS.iter().filter_map(|&(name, _)| Some((name, kernel(name)?))).collect()
}

pub fn solvers() -> Solvers<SafeSquares> {
    let chosen = over_batches("simd", count_many).described(format!("vector back end: {}", FASTEST.0));
    let mut solvers: Solvers<SafeSquares> = vec![Box::new(chosen)];
    for (name, feature) in BACK_ENDS {
        let kernel = kernel(name);
        let run = move |boards: &[u64], counts: &mut [u8]| {
            kernel.expect("the CPU lacks this back end")(boards, counts)
        };
        let solver =
            over_batches(&format!("simd-{name}"), run).described(format!("the back end for {feature}"));
        solvers.push(Box::new(solver.lacking(kernel.is_none().then_some(feature))));
    }
    solvers
}
