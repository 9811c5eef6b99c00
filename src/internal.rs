//! What this repository's binary, tests, benchmarks and fuzz targets need beyond the public API.
//! It is no part of that API, and may change in any release.

pub use crate::dice::{Dice, seeded};
pub use crate::scope::*;

pub use crate::piece::NAMED_PIECES;

pub mod distance_map {
    pub use crate::distance_map::draw::*;
    pub use crate::distance_map::generator::maze;
    pub use crate::distance_map::grid::Grid;
}

pub mod external {
    pub use crate::external::*;
}

pub mod harness {
    pub use crate::harness::*;
}

pub mod picture {
    pub use crate::picture::*;
}

pub mod reach {
    pub use crate::reach::draw::*;
    pub use crate::reach::facts::*;
}

pub mod text {
    pub use crate::text::*;
}

pub mod safe_squares {
    pub use crate::safe_squares::draw::*;
    pub use crate::safe_squares::faults::*;
    pub use crate::safe_squares::formats::*;
    pub use crate::safe_squares::grade::*;
    pub use crate::safe_squares::read::*;
    pub use crate::safe_squares::solvers::simd::available_back_ends;
}
