//! The built-in solvers, which are the searches of distance-map. `naive` shares no move logic with the others.

use super::Distance;
use crate::model::register_solvers;

// To add a solver, write a file beside this one with a `solvers()` function, and name it here.
register_solvers!(Distance: naive, bitboard, simd);
