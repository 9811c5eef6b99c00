//! Reads the number of safe squares that a case expects, and finds the piece that such numbers were meant
//! for.

use super::Placement;
use crate::piece::{NAMED_PIECES, Piece};
use crate::text::{integer, quoted};
use serde::de::{self, Deserializer, Visitor};
use std::fmt;

const WANTED: &str = "the number of safe squares, as a whole number";

/// Reads the count of a pasted case, in decimal or in hex.
pub fn read(text: &str) -> Result<i128, String> {
    let hex = || i128::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    integer(text).or_else(hex).ok_or_else(|| format!("{} is not {WANTED}", quoted(text)))
}

/// The name of a piece for which each board has the count beside it. Cases that disagree with the reference solver
/// were often written for another piece.
pub fn piece_that_fits(counts: impl Iterator<Item = Option<(Placement, i128)>>) -> Option<&'static str> {
    let counts: Vec<(Placement, i128)> = counts.collect::<Option<_>>()?;
    let fits =
        |piece: Piece| counts.iter().all(|(board, count)| i128::from(board.safe(piece.jumps())) == *count);
    let (name, _) = NAMED_PIECES.into_iter().find(|(_, notation)| notation.parse().is_ok_and(fits))?;
    Some(name)
}

/// Reads the count of a JSON case. Unlike serde's own integers, its error says what the number is for.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i128, D::Error> {
    deserializer.deserialize_any(CountVisitor)
}

struct CountVisitor;

impl Visitor<'_> for CountVisitor {
    type Value = i128;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WANTED)
    }

    fn visit_i64<E: de::Error>(self, count: i64) -> Result<i128, E> {
        Ok(count.into())
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<i128, E> {
        Ok(count.into())
    }
}
