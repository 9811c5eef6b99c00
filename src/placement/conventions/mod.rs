//! The calling conventions of safe-squares and its variants: how a board is sent to a solver in another process, and
//! how its count or its attacks are read back.
//!
//! A convention is one format from the table in `input_formats`, together with a few independent `choices`.
//! `candidates` lists the conventions to try on a solver whose convention is not known.

mod alphabets;
mod answers;
mod candidates;
mod choices;
mod convention;
mod input_formats;

pub use answers::count as whole_number;
pub use candidates::rounds;
pub use convention::{PlacementConvention, formats};
