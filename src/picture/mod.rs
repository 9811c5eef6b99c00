//! Draws boards: as plain text for reports, and in colour for the `map` and `reach` commands.

#[cfg(feature = "cli")]
mod coloured;
mod coordinates;
mod drawing;
mod sketch;

#[cfg(feature = "cli")]
pub use coloured::{Cell, Picture, svg, terminal};
pub use coordinates::Coordinates;
pub use drawing::{Drawing, Part};
pub use sketch::{Axes, Sketch, side_by_side, sketch, sketch_around};
