//! Bit-parallel frontiers in tiles of 256 bits, chosen at run time. Jumps longer than 16 go to `naive`.

use super::tiles::{self, Lanes};
use crate::distance_map::{Board, DistanceMap, Distances};
use crate::solver::{Solvers, one_by_one};

type Kernel = fn(&Board) -> Distances;

#[inline]
fn avx2() -> Option<Kernel> {
    #[cfg(target_arch = "x86_64")]
    return tiles::avx2::kernel();
    #[cfg(not(target_arch = "x86_64"))]
    None
}

/// Sixteen plain lanes, which the compiler turns into SSE2 or NEON.
fn portable(board: &Board) -> Distances {
    tiles::distances::<Lanes>(board)
}

#[inline]
pub fn distances(board: &Board) -> Distances {
    avx2().unwrap_or(portable)(board)
}

pub fn solvers() -> Solvers<DistanceMap> {
    let solver = |name: &str, kernel: Option<Kernel>| {
        one_by_one(name.into(), move |board: &Board| Some(kernel?(board)))
    };
    let chosen = if avx2().is_some() { "avx2" } else { "portable" };
    vec![
        Box::new(
            solver("simd", Some(distances)).described(format!("16x16 tiles; vector back end: {chosen}")),
        ),
        Box::new(
            solver("simd-avx2", avx2())
                .described("the back end for AVX2")
                .lacking(avx2().is_none().then_some("AVX2")),
        ),
        Box::new(solver("simd-portable", Some(portable)).described("the back end for any CPU")),
    ]
}
