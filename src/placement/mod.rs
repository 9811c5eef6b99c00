//! What safe-squares and its variant safe-grid share. Both ask how many squares of a board are safe from the
//! pieces placed on it.
//!
//! A [`Placement`] is a set of squares on a board. The other modules read, write and draw placements, send
//! them to solvers, model the faults of those solvers, and grade sets of placements as test cases.

pub mod attack_table;
pub mod chars;
#[cfg(feature = "cli")]
pub mod conventions;
pub mod count;
pub mod draw;
pub mod edges;
pub mod fault_cover;
pub mod fault_set;
pub mod formats;
#[cfg(feature = "cli")]
pub mod grade;
#[cfg(feature = "cli")]
pub mod likeness;
pub mod origin;
pub mod read;
mod squares;

pub use squares::{Placement, Size, check_size};

#[cfg(feature = "cli")]
mod problem;
#[cfg(feature = "cli")]
pub use problem::{PlacementProblem, RawAnswer};
