//! Reads 8x8 boards from text in any format, one board or millions, in constant memory.
//!
//! `line` says what each line holds, and [`BoardReader`] gathers rows into boards. Once the format is clear,
//! `fast` takes over for as long as the lines stay regular.

mod alphabet;
mod conversions;
mod fast;
mod line;
mod list;
mod notation;

pub use alphabet::board_of_rows;
pub use conversions::{board_of_case, spellings_of_case};
pub use notation::Notation;

use super::Board;
use crate::piece::diagram;
use crate::placement::formats::Format;
use crate::text::markup::could_be_data;
use crate::text::{Error, Lines, counted, quoted};
use alphabet::{Alphabet, CellRow};
use line::Line;
use list::{ListItem, ListReader};
use std::collections::VecDeque;
use std::io::Read;

/// Yields each board of a text, and ends after the first error.
pub struct BoardReader<'a> {
    lines: Lines<'a>,
    text: String,
    notation: Notation,
    alphabet: Alphabet,
    list: ListReader,
    /// The rows of an unfinished board, each with its line number.
    rows: Vec<(u64, CellRow)>,
    /// A number that may be a board, with its line. It is held back until the next line shows that it is not
    /// a ragged row, nor a count of the grids that follow.
    doubtful: Option<(u64, Board)>,
    ready: VecDeque<Result<Board, Error>>,
    seen_board: bool,
    seen_grid: bool,
    /// The line of the first board that was written as a short decimal number.
    short_number: Option<u64>,
    /// The first line of prose before any board, if there was one.
    title: Option<(u64, String)>,
    /// Whether prose may stand here: between titled grids, or after a fence.
    prose_allowed: bool,
    /// The board just read, if it was a grid. Stockfish prints the same board as a FEN below its diagram, and
    /// that must not count twice.
    drawn: Option<Board>,
    finished: bool,
}

impl<'a> BoardReader<'a> {
    /// A reader of the boards in `text`.
    pub fn new(text: impl Read + 'a, notation: Notation) -> Result<Self, Error> {
        Ok(Self {
            lines: Lines::new(text)?,
            text: String::new(),
            notation,
            alphabet: Alphabet::new(notation.fixed_chars()),
            list: ListReader::default(),
            rows: Vec::new(),
            doubtful: None,
            ready: VecDeque::new(),
            seen_board: false,
            seen_grid: false,
            short_number: None,
            title: None,
            prose_allowed: true,
            drawn: None,
            finished: false,
        })
    }

    /// Whether asking for another board could wait for the writer.
    pub fn would_wait(&self) -> bool {
        self.ready.is_empty() && self.lines.would_wait()
    }

    /// Adds to `boards` all those that can be read without waiting. It adds at least one, unless the text has
    /// ended.
    pub fn read_many(&mut self, boards: &mut Vec<u64>) -> Result<(), Error> {
        let before = boards.len();
        self.read_plain(boards);
        if boards.len() == before {
            boards.extend(self.next().transpose()?.map(|board| board.0));
        }
        Ok(())
    }

    /// What the iterator would yield, by way of [`read_many`](Self::read_many).
    pub fn read_all(mut self) -> Vec<Result<u64, Error>> {
        let mut boards: Vec<u64> = Vec::new();
        loop {
            let before = boards.len();
            let error = self.read_many(&mut boards).err();
            if error.is_some() || boards.len() == before {
                return boards.into_iter().map(Ok).chain(error.map(Err)).collect();
            }
        }
    }

    /// The fast path. It takes the regularly written boards at the start of the buffer, and leaves the reader
    /// in the state that `read_line` would have.
    fn read_plain(&mut self, boards: &mut Vec<u64>) {
        let is_idle =
            self.rows.is_empty() && self.doubtful.is_none() && self.ready.is_empty() && !self.list.is_open();
        if !is_idle || !self.seen_board || self.finished {
            return;
        }
        let allows = |format: Format| self.notation.format.is_none_or(|named| named == format);
        let (cells, has_numbers) = (self.alphabet.plain_bytes(), self.notation.chars.is_none());
        let takes_grids = allows(Format::Grid) && self.seen_grid && self.short_number.is_none();
        let plain = fast::FastFormats {
            hex: has_numbers && allows(Format::Hex),
            decimal: has_numbers && allows(Format::Bitboard),
            line: if allows(Format::Line) { cells } else { None },
            grid: if takes_grids { cells } else { None },
        };
        let taken = plain.read(self.lines.at_hand(), boards);
        if taken.bytes > 0 {
            self.lines.skip(taken.bytes, taken.lines);
            self.prose_allowed = taken.are_grids && self.title.is_some();
            self.drawn = if taken.are_grids { boards.last().copied().map(Board) } else { None };
        }
    }

    /// The general path. It reads one line, and adds any boards that the line completes to `ready`.
    fn read_line(&mut self) -> Result<(), Error> {
        if !self.lines.read(&mut self.text).inspect_err(|_| self.release_doubtful())? {
            self.finished = true;
            return self.finish();
        }
        let number = self.lines.number();
        let here = |cause: String| Error::at_line(number, cause);
        let line =
            if self.list.is_open() { Ok(Line::List) } else { line::classify(&self.text, self.notation) };
        let digits = self.text.trim();
        let (length, in_grid) = (digits.len(), (1..8).contains(&self.rows.len()));
        let is_short = length <= 3 && digits.parse::<u16>().is_ok();
        let is_ragged = in_grid
            && !matches!(line, Ok(Line::Row(_) | Line::Blank | Line::List))
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        if is_short && matches!(line, Ok(Line::Board(_))) && !in_grid {
            self.short_number.get_or_insert(number);
        }
        self.seen_grid |= matches!(line, Ok(Line::Row(_)));
        if let (Some(line), true) = (self.short_number, self.seen_grid) {
            return Err(Error::at_line(
                line,
                "a short number beside a grid could be a board, a label or an answer: remove it",
            ));
        }
        if let (Some((earlier, _)), Ok(Line::Row(_))) = (self.doubtful, &line) {
            let cause =
                "this is either a ragged row or a number among rows: for numbers, use --input bitboard";
            return Err(Error::at_line(earlier, cause));
        }
        if self.doubtful.is_some()
            && !self.seen_board
            && line.as_ref().is_err_and(|cause| cause.starts_with(line::RAGGED))
        {
            // It was the size of a grid that is not 8x8.
            self.doubtful = None;
        }
        if !matches!(line, Ok(Line::Blank)) {
            self.release_doubtful();
        }
        if is_ragged {
            return Err(here(line::ragged(length)));
        }
        match line.map_err(here)? {
            Line::Blank => Ok(()),
            Line::Comment => self.end_rows(),
            Line::Fence => self.end_rows().map(|()| self.prose_allowed = true),
            Line::Prose => self.prose(number),
            Line::Row(row) => self.push_row(number, row),
            Line::Cells(rows) => {
                self.end_rows().and_then(|()| self.push_rows(&rows.map(|row| (number, row))))
            }
            // It may be the number of grids that follow.
            Line::Board(board) if is_short && !self.seen_board && !self.lines.would_wait() => {
                self.doubtful = Some((number, board));
                Ok(())
            }
            Line::Board(board) => {
                self.end_rows()?;
                if !(self.drawn.take() == Some(board) && diagram::is_caption(&self.text)) {
                    self.emit(board);
                }
                Ok(())
            }
            Line::Binary(board) => {
                self.end_rows()?;
                self.doubtful = Some((number, board));
                Ok(())
            }
            Line::List => {
                let mut items: Vec<ListItem> = Vec::new();
                let read = self.list.read(&self.text, self.notation, &mut items);
                for item in items {
                    match item {
                        ListItem::Row(row) => self.push_row(number, row)?,
                        ListItem::EndOfRows => self.end_rows()?,
                    }
                }
                read.map_err(here)
            }
        }
    }

    /// Skips a line of words where a title may stand, and refuses it anywhere else.
    fn prose(&mut self, number: u64) -> Result<(), Error> {
        let text = self.text.trim();
        let is_label = text.ends_with(':');
        if (1..8).contains(&self.rows.len()) || !(self.prose_allowed || is_label) || could_be_data(text) {
            let error = Error::at_line(number, format!("{} is not a board, nor a row of one", quoted(text)));
            if self.rows.len() == 8 {
                self.end_rows()?;
            }
            return Err(error);
        }
        if !self.seen_board && self.title.is_none() {
            self.title = Some((number, quoted(text)));
        }
        self.end_rows()
    }

    /// Adds a row to the unfinished board. Blank lines may stand between rows, provided that the gap after
    /// the board is at least as wide. Without that rule, a board with too few rows would take some from the
    /// next.
    fn push_row(&mut self, number: u64, row: CellRow) -> Result<(), Error> {
        if self.rows.len() == 8 {
            let (after, widest) = self.widest_gap();
            if number - self.rows[7].0 < widest {
                self.rows.truncate(after);
            }
            self.end_rows()?;
        }
        self.rows.push((number, row));
        if self.rows.len() == 8 && self.widest_gap().1 <= 1 && !self.list.is_open() {
            self.end_rows()?;
        }
        Ok(())
    }

    /// How many rows stand before the widest gap between rows, and its width in lines.
    fn widest_gap(&self) -> (usize, u64) {
        let gaps = self.rows.windows(2).map(|pair| pair[1].0 - pair[0].0);
        (1..).zip(gaps).max_by_key(|&(_, gap)| gap).unwrap_or_default()
    }

    /// Turns the rows gathered so far into a board. It is an error if there are some, but not 8.
    #[inline]
    fn end_rows(&mut self) -> Result<(), Error> {
        let Some(&(first, _)) = self.rows.first() else { return Ok(()) };
        let rows = std::mem::take(&mut self.rows);
        match rows[..].try_into() {
            Ok(rows) => self.push_rows(rows)?,
            Err(_) => {
                let (count, last) = (counted(rows.len(), "row"), rows[rows.len() - 1].0);
                let cause =
                    format!("the board that starts here ends on line {last} with {count}; it needs 8");
                return Err(Error::at_line(first, cause));
            }
        }
        self.prose_allowed = self.title.is_some();
        self.drawn = self.ready.back().and_then(|board| board.as_ref().ok()).copied();
        Ok(())
    }

    fn push_rows(&mut self, rows: &[(u64, CellRow); 8]) -> Result<(), Error> {
        let board = self.alphabet.read(&rows.map(|(_, row)| row));
        self.emit(board.map_err(|(row, cause)| Error::at_line(rows[row].0, cause))?);
        Ok(())
    }

    fn emit(&mut self, board: Board) {
        (self.seen_board, self.prose_allowed, self.drawn) = (true, false, None);
        self.ready.push_back(Ok(board));
    }

    fn release_doubtful(&mut self) {
        if let Some((_, board)) = self.doubtful.take() {
            self.emit(board);
        }
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.release_doubtful();
        self.end_rows()?;
        match &self.title {
            _ if self.list.is_open() => Err(Error::at_line(self.lines.number(), "a \"[\" is never closed")),
            _ if self.seen_board => Ok(()),
            Some((number, text)) => {
                Err(Error::at_line(*number, format!("{text} is not a board, and none follows")))
            }
            None => Err(Error::new("no board found")),
        }
    }
}

impl Iterator for BoardReader<'_> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.finished {
            if let Err(error) = self.read_line() {
                self.ready.push_back(Err(error));
                self.finished = true;
            }
        }
        self.ready.pop_front()
    }
}
