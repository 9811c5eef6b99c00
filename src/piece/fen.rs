//! The piece placement of a FEN, on a board of any size.

use crate::text::counted;

/// The word of `text` that looks like a piece placement, without a pocket of captured pieces.
pub fn placement(text: &str) -> Option<&str> {
    let is_placement =
        |word: &&str| word.matches('/').count() >= 3 && !word.contains("//") && !word.starts_with('/');
    text.split(|c: char| c.is_whitespace() || "\"[],;".contains(c)).find(is_placement)
}

/// The letter on each square, top rank first. The ranks are equally long, and at most `widest`.
pub fn ranks(placement: &str, widest: usize) -> Result<Vec<Vec<Option<char>>>, String> {
    let height = placement.split('/').count();
    let mut ranks: Vec<Vec<Option<char>>> = Vec::new();
    for (number, text) in (1..=height).rev().zip(placement.split('/')) {
        let rank = rank(text, widest).map_err(|cause| format!("rank {number} of the FEN {cause}"))?;
        if let Some(top) = ranks.first().filter(|top| top.len() != rank.len()) {
            let (squares, top) = (counted(rank.len(), "square"), top.len());
            return Err(format!("rank {number} of the FEN has {squares}, but rank {height} has {top}"));
        }
        ranks.push(rank);
    }
    Ok(ranks)
}

fn rank(text: &str, widest: usize) -> Result<Vec<Option<char>>, String> {
    let mut squares: Vec<Option<char>> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        // On a board of up to nine files, "11" is two empty squares, as some programs write it.
        let digits = rest.bytes().take_while(u8::is_ascii_digit).take(widest.to_string().len()).count();
        match first {
            '1'..='9' => squares.resize(squares.len() + rest[..digits].parse().unwrap_or(widest + 1), None),
            'a'..='z' | 'A'..='Z' => squares.push(Some(first)),
            '~' => {}
            _ => {
                return Err(format!("has {first:?}, which is neither a piece nor a number of empty squares"));
            }
        }
        if squares.len() > widest {
            return Err(format!("has more than {widest} squares"));
        }
        rest = &rest[digits.max(1)..];
    }
    if squares.is_empty() { Err("is empty".into()) } else { Ok(squares) }
}
