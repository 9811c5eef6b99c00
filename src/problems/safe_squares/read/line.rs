//! Classifies one line of text: a row, a whole board, part of a diagram's frame, a comment or prose.

use super::alphabet::{CellRow, is_usual};
use super::notation::Notation;
use crate::piece::{diagram, fen};
use crate::placement::chars::Chars;
use crate::placement::formats::Format;
use crate::placement::read::one_liners;
use crate::problems::safe_squares::Board;
use crate::text::markup::{self, STRAY_BYTE, is_quote};
use crate::text::{counted, quoted};

pub enum Line {
    /// Nothing, or a part of a diagram's frame.
    Blank,
    Comment,
    Fence,
    /// Words: a title, or rubbish.
    Prose,
    /// The start of a bracketed list.
    List,
    Row(CellRow),
    /// All 64 cells.
    Cells(Box<[CellRow; 8]>),
    Board(Board),
    /// A decimal board whose digits are all 0 and 1.
    Binary(Board),
}

/// The start of the message of [`ragged`], by which the reader recognises it.
pub const RAGGED: &str = "the row has";

pub fn ragged(cells: usize) -> String {
    format!("{RAGGED} {}; it needs 8, or 64 for a board on one line", counted(cells, "cell"))
}

pub fn classify(line: &str, notation: Notation) -> Result<Line, String> {
    let allows = |format: Format| notation.format.is_none_or(|named| named == format);
    // Exactly `0x` and 16 digits is the form that comes in millions.
    if allows(Format::Hex)
        && let Some(digits) =
            line.strip_prefix("0x").filter(|digits| digits.len() == 16 && !digits.starts_with('+'))
        && let Ok(board) = u64::from_str_radix(digits, 16)
    {
        return Ok(Line::Board(Board(board)));
    }
    let chars = if notation.format.is_none_or(is_made_of_cells) { notation.fixed_chars() } else { None };
    if let Some(exact) = chars.and_then(|chars| exact_cells(line, chars)) {
        return shaped(&exact, notation.format);
    }
    if markup::is_fence(line) {
        return Ok(Line::Fence);
    }
    if diagram::is_caption(line) && fen::placement(line).is_none() {
        return Ok(Line::Blank);
    }
    let visible: String = line.chars().filter(|&c| !markup::is_invisible(c)).collect();
    let bare = visible
        .trim_matches(|c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';' | STRAY_BYTE));
    let cells = cells_of(&visible, chars);
    let is_grid = matches!(cells.len(), 8 | 64) && looks_like_cells(&cells, chars);
    if bare.is_empty() && !is_grid || is_frame(&cells, bare) {
        return Ok(Line::Blank);
    }
    if markup::is_comment(bare) && !is_grid {
        return Ok(Line::Comment);
    }
    let is_number = bare.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
        && bare[1..].bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_binary = bare.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let format = match notation.format {
        Some(format) => format,
        None if bare.starts_with('{') => {
            return Err("this is a JSON object: check and grade read case files".into());
        }
        None if fen::placement(bare).is_some() => Format::Fen,
        None if bare.starts_with("0x") || bare.starts_with("0X") => Format::Hex,
        None if is_binary && (is_grid || bare.len() > 20 || bare.len() > 1 && bare.starts_with('0')) => {
            Format::Grid
        }
        None if is_number && is_binary && bare.len() > 5 => {
            return one_liners::decimal(bare, [8, 8]).map(|board| Line::Binary(board.into()));
        }
        None if is_number && !(is_grid && bare.contains('.')) => Format::Bitboard,
        None if looks_like_squares(bare) && !is_grid => Format::Squares,
        None => Format::Grid,
    };
    let board = match format {
        Format::Hex => one_liners::hex(bare, [8, 8]),
        Format::Bitboard => one_liners::decimal(bare, [8, 8]),
        Format::Squares => one_liners::squares(bare, [8, 8]),
        Format::Fen => match fen::placement(bare) {
            Some(placement) => one_liners::fen(placement, [8, 8]),
            None => Err(format!("{} is not a FEN", quoted(bare))),
        },
        _ if bare.starts_with('[') => {
            return Ok(Line::List);
        }
        _ if looks_like_cells(&cells, chars) => return shaped(&cells, notation.format),
        _ => return Ok(Line::Prose),
    };
    match board {
        Err(_) if notation.format.is_some() && is_words(bare) => Ok(Line::Prose),
        board => board.map(|board| Line::Board(board.into())),
    }
}

fn is_made_of_cells(format: Format) -> bool {
    format.has_chars() || matches!(format, Format::Matrix | Format::Flat)
}

/// Whether `text` is `-`, or starts with something like a square.
fn looks_like_squares(text: &str) -> bool {
    let like_square = |name: &str| {
        matches!(name.as_bytes(), [file, rank @ ..]
            if file.is_ascii_alphabetic() && matches!(rank.len(), 1 | 2) && rank.iter().all(u8::is_ascii_digit))
    };
    text == "-" || one_liners::names(text).next().is_some_and(like_square)
}

/// Whether `text` holds a word, by three different letters in a row, and is no FEN or hex number.
fn is_words(text: &str) -> bool {
    let chars: Vec<char> = text.to_lowercase().chars().collect();
    let is_word = |run: &[char]| {
        run.iter().all(|c| c.is_alphabetic()) && run[0] != run[1] && run[1] != run[2] && run[0] != run[2]
    };
    let is_hex = chars.starts_with(&['0', 'x']) || chars.iter().all(char::is_ascii_hexdigit);
    chars.windows(3).any(is_word) && !is_hex && fen::placement(text).is_none()
}

/// The line as it stands, if it is a row or a board in the named characters, which may be spaces.
fn exact_cells(line: &str, chars: Chars) -> Option<Vec<char>> {
    let cells: Vec<char> = line.chars().take_while(|&c| c == chars.knight || c == chars.empty).collect();
    (matches!(cells.len(), 8 | 64) && cells.len() == line.chars().count()).then_some(cells)
}

/// The characters of `text`, less separators and a diagram's rank labels.
pub fn cells_of(text: &str, chars: Option<Chars>) -> Vec<char> {
    if let Some(row) = diagram::boxed_row(text) {
        return row.to_vec();
    }
    let is_named = |c: char| chars.is_some_and(|chars| c == chars.knight || c == chars.empty);
    let separates = |c: char| markup::is_separator(c) || matches!(c, '│' | '║');
    let mut cells: Vec<char> = text.chars().filter(|&c| is_named(c) || !separates(c)).collect();
    // A stray byte is a cell only where the row is whole with it, as for a Latin-1 middle dot.
    if !matches!(cells.len(), 8 | 64) {
        cells.retain(|&c| c != STRAY_BYTE);
    }
    let is_label = |c: char, neighbour: Option<char>| {
        // Among 0s and 1s a leading 1 could as well be a ninth cell.
        matches!(c, '1'..='8') && neighbour.is_some_and(separates) && (c != '1' || !cells.contains(&'0'))
    };
    let text = text.trim();
    let leads = cells.first().is_some_and(|&c| is_label(c, text.chars().nth(1)));
    let trails = cells.last().is_some_and(|&c| is_label(c, text.chars().nth_back(1)));
    match cells.len() {
        9 if leads => cells[1..].to_vec(),
        9 if trails => cells[..8].to_vec(),
        10 if leads && trails => cells[1..9].to_vec(),
        _ => cells,
    }
}

/// A diagram's border or file labels, or the underline of a title.
fn is_frame(cells: &[char], bare: &str) -> bool {
    let is_rule = |c: &char| matches!(c, '-' | '=' | '+' | ':' | '\u{2500}'..='\u{257f}');
    let could_be_empty_squares = bare == "-"
        || matches!(cells.len(), 7..=9 | 64)
            && cells.iter().all(|&c| c == '-')
            && bare.split(['|', ' ']).all(|dashes| dashes.len() <= 1 || dashes.len() == cells.len());
    let is_plus_and_minus = matches!(cells.len(), 8 | 64) && cells.iter().all(|c| matches!(c, '+' | '-'));
    cells.iter().map(char::to_ascii_lowercase).eq('a'..='h')
        || cells.iter().all(is_rule) && !could_be_empty_squares && !is_plus_and_minus
}

/// Whether these are meant as cells, however badly: few different characters, or mostly usual ones.
fn looks_like_cells(cells: &[char], chars: Option<Chars>) -> bool {
    let is_known = |c: char| is_usual(c) || chars.is_some_and(|chars| c == chars.knight || c == chars.empty);
    let mut kinds: Vec<char> = cells.iter().map(char::to_ascii_lowercase).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let known = cells.iter().filter(|&&c| is_known(c)).count();
    let is_rank = cells.len() == 8 && cells.iter().all(|&c| diagram::is_cell(c));
    is_rank || (kinds.len() <= 2 && cells.len() > 2) || (known * 3 >= cells.len() * 2 && kinds.len() <= 5)
}

/// `cells` as one row or as a whole board, if their number suits the `format`.
fn shaped(cells: &[char], format: Option<Format>) -> Result<Line, String> {
    let (rows, rest) = cells.as_chunks::<8>();
    match (rows, rest, format) {
        (&[row], [], None | Some(Format::Grid | Format::Matrix)) => Ok(Line::Row(row)),
        (rows, [], None | Some(Format::Line | Format::Flat)) if rows.len() == 8 => {
            Ok(Line::Cells(Box::new(std::array::from_fn(|y| rows[y]))))
        }
        (_, _, None) => Err(ragged(cells.len())),
        (_, _, Some(format)) => {
            Err(format!("a line of {} is not in the format {format}", counted(cells.len(), "cell")))
        }
    }
}
