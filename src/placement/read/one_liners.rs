//! Reads the formats that write a board on one line and not cell by cell, on any size: hex, decimal, a list of
//! squares, and FEN.

use crate::piece::{Square, fen};
use crate::placement::{Placement, Size};
use crate::text::markup::{STRAY_BYTE, is_quote};
use crate::text::{counted, quoted};

/// With or without `0x`, and with the underscores and suffixes of source code.
pub fn hex(text: &str, size @ [width, height]: Size) -> Result<Placement, String> {
    let (blank, lower) = (Placement::empty(size), text.to_ascii_lowercase().replace('_', ""));
    let digits = lower.trim_end_matches("u64").trim_end_matches(['u', 'l', 'n']);
    let digits = digits.strip_prefix("0x").unwrap_or(digits).chars().rev().map(|c| c.to_digit(16));
    let Some(digits) = digits.collect::<Option<Vec<u32>>>().filter(|digits| !digits.is_empty()) else {
        return Err(format!("{} is not a hex number", quoted(text)));
    };
    let bits = (0..4 * digits.len()).filter(|bit| digits[bit / 4] >> (bit % 4) & 1 == 1);
    if bits.clone().any(|bit| bit >= blank.area()) {
        let most = counted(blank.area().div_ceil(4), "digit");
        return Err(format!("{} is off the {width}x{height} board, which takes up to {most}", quoted(text)));
    }
    Ok(Placement::of(size, bits.map(|bit| blank.square(bit))))
}

pub fn decimal(text: &str, size: Size) -> Result<Placement, String> {
    let most = Placement::empty(size).inverted().number();
    match text.parse() {
        Ok(number) if number <= most => Ok(Placement::of_number(size, number)),
        _ => Err(format!("{} is not a board: a whole number from 0 to {most}", quoted(text))),
    }
}

/// The names in a list of squares. A comma may be part of one, as in `3,4`, or stand between two.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || is_quote(c) || matches!(c, ';' | STRAY_BYTE));
    let names = words.flat_map(|word| {
        let is_one = word.parse::<Square>().is_ok();
        word.split(move |c: char| c == ',' && !is_one)
    });
    // Nc6 is a knight on c6.
    names.filter(|name| !name.is_empty()).map(|name| {
        name.strip_prefix(['N', '♞', '♘'])
            .filter(|square| matches!(square.as_bytes(), [b'a'..=b'h', b'1'..=b'8']))
            .unwrap_or(name)
    })
}

pub fn squares(text: &str, size @ [width, height]: Size) -> Result<Placement, String> {
    let square = |name: &str| match name.parse::<Square>() {
        Ok(square) if square.x < width && square.y < height => Ok(square),
        Ok(_) => Err(format!("{} is not a square: it is off the {width}x{height} board", quoted(name))),
        Err(_) => {
            Err(format!("{} is not a square from a1 to {}", quoted(name), Square::new(width - 1, height - 1)))
        }
    };
    let squares: Vec<Square> =
        if text == "-" { Vec::new() } else { names(text).map(square).collect::<Result<_, _>>()? };
    Ok(Placement::of(size, squares))
}

/// The knights of both colours in the piece placement of a FEN.
pub fn fen(placement: &str, size @ [width, height]: Size) -> Result<Placement, String> {
    let ranks = fen::ranks(placement, width)?;
    if [ranks[0].len(), ranks.len()] != size {
        return Err(format!(
            "the FEN is of a {}x{} board, not {width}x{height}",
            ranks[0].len(),
            ranks.len()
        ));
    }
    Ok(Placement::of_those(size, |square| matches!(ranks[height - 1 - square.y][square.x], Some('N' | 'n'))))
}
