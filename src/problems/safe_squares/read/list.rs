//! Boards in brackets, as JSON, Python and NumPy print them, on one line or many.

use super::alphabet::CellRow;
use super::line::{cells_of, ragged};
use super::notation::Notation;
use crate::text::brackets::DEPTH_LIMIT;
use crate::text::markup::{STRAY_BYTE, is_invisible, is_quote};
use crate::text::{counted, quoted};

pub enum ListItem {
    Row(CellRow),
    /// A list of rows has closed, so they must make a board.
    EndOfRows,
}

/// An open bracket.
#[derive(Default)]
struct Level {
    cells: Vec<char>,
    rows: usize,
    has_content: bool,
    /// Whether a board has just closed inside it, so that a number is that board's expected answer.
    after_board: bool,
}

#[derive(Default)]
pub struct ListReader {
    levels: Vec<Level>,
}

impl ListReader {
    pub fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Adds what `line` holds to `items`.
    pub fn read(&mut self, line: &str, notation: Notation, items: &mut Vec<ListItem>) -> Result<(), String> {
        let is_gap = |c: char| c.is_whitespace() || is_invisible(c) || c == ',' || c == STRAY_BYTE;
        let mut rest = line.trim_start_matches(is_gap);
        while let Some(first) = rest.chars().next() {
            let after_first = &rest[first.len_utf8()..];
            rest = match first {
                '[' if self.levels.len() == DEPTH_LIMIT => {
                    return Err(format!("brackets are nested past the limit of {DEPTH_LIMIT}"));
                }
                '[' => {
                    self.levels.push(Level::default());
                    after_first
                }
                ']' => self.close(items).map(|()| after_first)?,
                '/' if after_first.starts_with('/') => "",
                _ if is_quote(first) => {
                    let (text, after) = split_string(after_first, first).ok_or("a quote is never closed")?;
                    self.add(text, notation, items).map(|()| after)?
                }
                _ => {
                    let (word, after) =
                        rest.split_at(rest.find(|c| is_gap(c) || c == ']').unwrap_or(rest.len()));
                    let level = self.levels.last_mut();
                    let is_answer = word.parse::<u8>().is_ok()
                        && level.is_some_and(|level| std::mem::take(&mut level.after_board));
                    if is_answer { after } else { self.add(word, notation, items).map(|()| after)? }
                }
            }
            .trim_start_matches(is_gap);
        }
        Ok(())
    }

    /// Adds a cell, a row or a whole board to the innermost list.
    fn add(&mut self, text: &str, notation: Notation, items: &mut Vec<ListItem>) -> Result<(), String> {
        let level =
            self.levels.last_mut().ok_or_else(|| format!("{} stands outside the list", quoted(text)))?;
        level.has_content = true;
        match cells_of(&text.replace("\\\"", "\"").replace("\\\\", "\\"), notation.fixed_chars())[..] {
            [_] if level.cells.len() == 64 => return Err("the list has more than 64 cells".into()),
            [cell] => level.cells.push(cell),
            ref cells => level.add_rows(cells, items)?,
        }
        Ok(())
    }

    fn close(&mut self, items: &mut Vec<ListItem>) -> Result<(), String> {
        let level = self.levels.pop().ok_or("a \"]\" closes nothing")?;
        let mut outermost = Level::default();
        let outer = self.levels.last_mut().unwrap_or(&mut outermost);
        outer.has_content = true;
        match (level.cells.len(), level.rows) {
            (0, 0) if level.has_content => Ok(()),
            (0, 0) => Err("the list is empty".into()),
            (0, 8) => {
                items.push(ListItem::EndOfRows);
                outer.after_board = true;
                Ok(())
            }
            (0, rows) => Err(format!("the list has {}; a board needs 8", counted(rows, "row"))),
            (_, 0) => outer.add_rows(&level.cells, items),
            _ => Err("the list mixes rows and single cells".into()),
        }
    }
}

impl Level {
    fn add_rows(&mut self, cells: &[char], items: &mut Vec<ListItem>) -> Result<(), String> {
        match (cells.len(), self.rows) {
            (8, 0..8) => self.rows += 1,
            (8, _) => return Err("the list has more than 8 rows".into()),
            (64, 0) => self.after_board = true,
            (length, _) => return Err(ragged(length)),
        }
        items.extend(cells.as_chunks::<8>().0.iter().map(|&row| ListItem::Row(row)));
        if cells.len() == 64 {
            items.push(ListItem::EndOfRows);
        }
        Ok(())
    }
}

/// The text up to the quote that matches `opening`, and the text after that quote.
fn split_string(text: &str, opening: char) -> Option<(&str, &str)> {
    let closing = match opening {
        '“' => '”',
        '‘' => '’',
        same => same,
    };
    let length = crate::text::brackets::string_length(text, closing)?;
    Some((&text[..length - closing.len_utf8()], &text[length..]))
}
