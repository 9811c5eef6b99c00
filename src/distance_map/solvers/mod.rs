//! The built-in solvers. `bitboard` and `simd` are one search over two sizes of tile; `naive` shares nothing with it.

mod tiles;

use super::DistanceMap;
use crate::solver::register_solvers;

// To add a solver, write a file beside this one with a `solvers()` function, and name it here.
register_solvers!(DistanceMap: naive, bitboard, simd);
