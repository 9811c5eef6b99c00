//! Reads the formats that write a board on one line and not cell by cell: hex, decimal, a list of squares,
//! and FEN.

use crate::piece::{Square, bit_of, fen};
use crate::problems::safe_squares::Board;
use crate::text::markup::STRAY_BYTE;
use crate::text::quoted;

/// Exactly `0x` and 16 digits: the form that comes in millions.
#[inline]
pub fn clean_hex(line: &str) -> Option<Board> {
    let digits = line.strip_prefix("0x").filter(|digits| digits.len() == 16 && !digits.starts_with('+'))?;
    u64::from_str_radix(digits, 16).ok().map(Board)
}

/// With or without `0x`, and with the underscores and suffixes of source code.
pub fn hex(text: &str) -> Result<Board, String> {
    let lower = text.to_ascii_lowercase().replace('_', "");
    let digits = lower.trim_end_matches("u64").trim_end_matches(['u', 'l', 'n']);
    let digits = digits.strip_prefix("0x").unwrap_or(digits);
    match u64::from_str_radix(digits, 16) {
        Ok(board) if !digits.starts_with('+') => Ok(Board(board)),
        _ => Err(format!("{} is not a hex board of up to 16 digits", quoted(text))),
    }
}

pub fn decimal(text: &str) -> Result<Board, String> {
    text.parse()
        .map(Board)
        .map_err(|_| format!("{} is not a board: a whole number from 0 to {}", quoted(text), u64::MAX))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| {
        c.is_whitespace() || matches!(c, ',' | ';' | STRAY_BYTE) || crate::text::markup::is_quote(c)
    };
    // Nc6 is a knight on c6.
    let words = text.split(separates).filter(|word| !word.is_empty());
    words.map(|word| {
        word.strip_prefix(['N', '♞', '♘'])
            .filter(|square| matches!(square.as_bytes(), [b'a'..=b'h', b'1'..=b'8']))
            .unwrap_or(word)
    })
}

/// Whether `text` is `-`, or starts with something like a square.
pub fn looks_like_squares(text: &str) -> bool {
    let like_square = |word: &str| {
        matches!(word.as_bytes(), [file, rank @ ..]
            if file.is_ascii_alphabetic() && matches!(rank.len(), 1 | 2) && rank.iter().all(u8::is_ascii_digit))
    };
    text == "-" || words(text).next().is_some_and(like_square)
}

pub fn squares(text: &str) -> Result<Board, String> {
    let bit = |word: &str| match word.parse::<Square>() {
        Ok(square) if square.x < 8 && square.y < 8 => Ok(bit_of(square)),
        _ => Err(format!("{} is not a square from a1 to h8", quoted(word))),
    };
    if text == "-" {
        Ok(Board(0))
    } else {
        words(text).try_fold(Board(0), |board, word| Ok(Board(board.0 | bit(word)?)))
    }
}

/// The knights of both colours.
pub fn fen(text: &str) -> Result<Board, String> {
    let placement = fen::placement(text).ok_or_else(|| format!("{} is not a FEN", quoted(text)))?;
    let ranks = fen::ranks(placement, 8)?;
    if (ranks[0].len(), ranks.len()) != (8, 8) {
        return Err(format!("the FEN is of a {}x{} board, not 8x8", ranks[0].len(), ranks.len()));
    }
    let knights = (0..64).zip(ranks.iter().rev().flatten()).filter(|(_, piece)| fen::is_knight(piece));
    Ok(Board(knights.map(|(index, _)| 1 << index).sum()))
}
