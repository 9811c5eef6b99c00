//! Boards for the terminal and as SVG.

mod sketch;

pub use sketch::{Axes, side_by_side, sketch};
