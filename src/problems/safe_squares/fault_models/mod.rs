//! Models of what a wrong solver of safe-squares may be doing.
//!
//! The diagnosis uses them to name a fault. The evidence for a calling convention uses them too, because answers
//! that a simple fault explains show that the solver read its boards correctly.

pub mod jump_sets;
pub mod misreadings;
pub mod table_model;
