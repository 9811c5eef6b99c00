//! The built-in solvers. They share no move logic, so that their agreement means something.

use super::Moves;
use crate::model::register_solvers;

// To add a solver, write a file beside this one with a `solvers()` function, and name it here.
register_solvers!(Moves: naive, bitboard);
