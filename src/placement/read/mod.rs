//! Reads boards of any size from text, given that size.
//!
//! Boards of 8x8 usually go to the reader in `problems/safe_squares/read` instead. That one streams, is far
//! faster, detects unusual characters and knows chess diagrams, but it depends on every row having 8 cells. The
//! two share `one_liners`.

pub mod one_liners;

use super::chars::{Chars, is_usual_empty, is_usual_knight};
use super::{Placement, Size, check_size};
use crate::piece::Square;
#[cfg(feature = "cli")]
use crate::text::Error;
use crate::text::counted;
use crate::text::markup::{self, STRAY_BYTE};

/// Whether `c` only separates cells or squares.
fn is_gap(c: char) -> bool {
    markup::is_separator(c) || c == STRAY_BYTE || "[]()".contains(c)
}

/// For each cell of `row`, whether it holds a piece. The error is the first character that is neither a cell
/// nor a gap.
fn cells(row: &str, chars: Option<Chars>) -> Result<Vec<bool>, char> {
    let cell = |c: char| match chars {
        Some(Chars { knight, empty }) if c == knight || c == empty => Some(Ok(c == knight)),
        _ if is_gap(c) => None,
        None if is_usual_knight(c) => Some(Ok(true)),
        None if is_usual_empty(c) => Some(Ok(false)),
        _ => Some(Err(c)),
    };
    row.chars().filter_map(cell).collect()
}

/// The board with these rows, top first.
pub fn of_rows(rows: &[impl AsRef<str>], chars: Option<Chars>) -> Result<Placement, String> {
    let row = |(number, row): (usize, &str)| {
        cells(row, chars)
            .map_err(|c| format!("row {number} has {c:?}, but a piece is N and an empty square *"))
    };
    of_cells(&(1..).zip(rows.iter().map(AsRef::as_ref)).map(row).collect::<Result<Vec<Vec<bool>>, String>>()?)
}

fn of_cells(rows: &[Vec<bool>]) -> Result<Placement, String> {
    let size = [rows.first().map_or(0, Vec::len), rows.len()];
    if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.len() != size[0]) {
        return Err(format!("row {number} has {}, but row 1 has {}", counted(row.len(), "cell"), size[0]));
    }
    check_size(size).map_err(|error| error.to_string())?;
    Ok(Placement::of_those(size, |square| rows[size[1] - 1 - square.y][square.x]))
}

/// Reads one board of `size`, in any of the formats that `solve` takes.
pub fn board(text: &str, size @ [width, height]: Size, chars: Option<Chars>) -> Result<Placement, String> {
    let text = text.replace("\\n", "\n");
    let spaced = text.replace(|c: char| is_gap(c) && !matches!(c, ',' | '\n'), " ");
    let bare = spaced.trim_matches(is_gap);
    // A grid of 0s and 1s could also be read as a number, so a text with one cell for each square is a grid.
    if !cells(&text, chars).is_ok_and(|cells| cells.len() == width * height) {
        // Digits with a leading zero are more likely a row of cells.
        let is_decimal = bare.parse::<u128>().is_ok() && (bare == "0" || !bare.starts_with('0'));
        let are_squares =
            !bare.is_empty() && one_liners::names(bare).all(|name| name.parse::<Square>().is_ok());
        match bare {
            "-" | "0x" => return Ok(Placement::empty(size)),
            _ if bare.starts_with("0x") || bare.starts_with("0X") => return one_liners::hex(bare, size),
            _ if is_decimal => return one_liners::decimal(bare, size),
            _ if bare.contains('/') => {
                return one_liners::fen(bare.split(' ').next().unwrap_or_default(), size);
            }
            _ if are_squares => return one_liners::squares(bare, size),
            _ => {}
        }
    }
    let found = of_grid(&text, size, chars)?;
    match found.size() {
        same if same == size => Ok(found),
        [files, ranks] => Err(format!("the board is {files}x{ranks}, but --size is {width}x{height}")),
    }
}

/// Reads a grid. Its rows end at newlines, quotes or brackets, or else all its cells stand in one run.
fn of_grid(text: &str, size: Size, chars: Option<Chars>) -> Result<Placement, String> {
    let ends_row = |c: char| c == '\n' || c == ']' || (markup::is_quote(c) && text.matches('[').count() <= 1);
    let rows: Vec<&str> = text.split(ends_row).filter(|row| cells(row, chars) != Ok(Vec::new())).collect();
    let all: Vec<bool> = rows.iter().filter_map(|row| cells(row, chars).ok()).flatten().collect();
    let is_one_run = all.len() == size[0] * size[1] && (rows.len() == 1 || rows.len() == all.len());
    if !is_one_run {
        return of_rows(&rows, chars);
    }
    let rows: Vec<Vec<bool>> = all.chunks(size[0]).map(<[bool]>::to_vec).collect();
    of_cells(&rows)
}

/// Reads every board of `size` in `text`. It skips comments, and prose above the first board or outside code
/// fences.
#[cfg(feature = "cli")]
pub fn boards(text: &str, size: Size, chars: Option<Chars>) -> Result<Vec<Placement>, Error> {
    let mut boards: Vec<Placement> = Vec::new();
    // The lines of the board that is being read, each with its number.
    let mut pending: Vec<(u64, &str)> = Vec::new();
    let finish = |pending: &mut Vec<(u64, &str)>| {
        let (lines, rows): (Vec<u64>, Vec<&str>) = pending.drain(..).unzip();
        board(&rows.join("\n"), size, chars).map_err(|cause| Error::at_line(lines[0], cause))
    };
    let (mut depth, mut fences): (i64, usize) = (0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let row = cells(line, chars).ok().map(|cells| cells.len());
        let is_aside = markup::is_fence(line) || (row.is_none() && markup::is_comment(line.trim()));
        fences += usize::from(markup::is_fence(line));
        let is_outside = boards.is_empty() || (fences > 0 && fences % 2 == 0);
        let is_title = is_outside && pending.is_empty() && row.is_none() && !markup::could_be_data(line);
        let is_prose = is_title && !line.contains(['[', '/']) && board(line, size, chars).is_err();
        if is_aside || is_prose || (row == Some(0) && !line.contains(['[', ']'])) {
            continue;
        }
        pending.push((number, line));
        depth += line.matches('[').count() as i64 - line.matches(']').count() as i64;
        let is_in_grid = row == Some(size[0]) && pending.len() < size[1] && !pending[0].1.contains('[');
        if depth <= 0 && !is_in_grid {
            boards.push(finish(&mut pending)?);
            depth = 0;
        }
    }
    if !pending.is_empty() {
        boards.push(finish(&mut pending)?);
    }
    if boards.is_empty() { Err(Error::new("no board found")) } else { Ok(boards) }
}
