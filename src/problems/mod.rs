//! A folder for each problem. None imports another: what two share lives in a lower layer.

pub mod distance;
pub mod distance_map;
#[cfg(feature = "cli")]
pub(crate) mod list;
pub mod moves;
pub mod reach;
pub mod safe_grid;
pub mod safe_squares;
