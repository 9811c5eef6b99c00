//! Squares, jumps and pieces.

pub mod fen;
mod square;

pub use square::Square;
