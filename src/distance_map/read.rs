//! A board from a text grid or a FEN.

use super::board::{SIDE_LIMIT, SquareSet, check_size};
use super::{Board, DistanceMap};
use crate::piece::fen;
use crate::text::{Lines, counted, markup};
use crate::{Corpus, Error, Piece, Square, text};
use std::io::Read;

/// What stands on each square, before a piece is chosen. It may have no start yet.
#[derive(Default)]
#[doc(hidden)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// The piece, if the text named one.
    pub piece: Option<Piece>,
    /// The starts and the blockers, with the top row first.
    sets: Option<[SquareSet; 2]>,
}

/// Whether a character is a start or a blocker, if it is a cell at all.
fn cell(c: char) -> Option<[bool; 2]> {
    match c {
        'N' | 'n' | '♞' | '♘' => Some([true, false]),
        '#' => Some([false, true]),
        '.' | '*' | '·' | '_' | '-' => Some([false, false]),
        _ => None,
    }
}

fn cells_of(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&c| {
        !(c.is_whitespace() || markup::is_invisible(c) || markup::is_quote(c) || ",;|".contains(c))
    })
}

impl Grid {
    /// An empty board.
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// The ready board called `name`, which is also a case.
    pub fn scenario(name: &str) -> Result<Self, Error> {
        let corpus = Corpus::<DistanceMap>::built_in();
        let scenarios = corpus.cases().iter().filter(|case| case.group == "scenario");
        Self::of(text::choose(
            "scenario",
            name,
            &scenarios.map(|case| (case.name.as_str(), &case.input)).collect::<Vec<_>>(),
        )?)
    }

    fn of(board: &Board) -> Result<Self, Error> {
        let mut grid = Self { piece: Some(board.piece().clone()), ..Self::default() };
        board.rows().iter().try_for_each(|row| grid.push_row(row)).map_err(Error::new)?;
        Ok(grid)
    }

    /// Reads rows of `N`, `#` and `.`, perhaps after `W H A B`; or a FEN; or a case's input on one line.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let (mut lines, mut line) = (Lines::new(source)?, String::new());
        let (mut grid, mut declared): (Self, Option<(u64, usize, usize)>) = Default::default();
        // Once the board is whole, prose may follow, but no more rows.
        let mut closed = false;
        // The line of each row, to see afterwards where blank lines fell.
        let mut row_lines: Vec<u64> = Vec::new();
        while lines.read(&mut line)? {
            let (number, text) = (lines.number(), line.trim());
            let here = |cause: String| Error::at_line(number, cause);
            let (length, cells) = cells_of(text)
                .fold((0, 0), |(length, cells), c| (length + 1, cells + usize::from(cell(c).is_some())));
            let is_underline = grid.height == 0 && length > 2 && text.chars().all(|c| c == '-');
            let is_row = cells * 2 > length && !is_underline;
            let placement = if cells < length { fen::placement(text) } else { None };
            if closed && (is_row || placement.is_some()) {
                return Err(here("a second board starts here, and map takes one".into()));
            } else if markup::is_fence(text) {
                closed = grid.height > 0;
            } else if length == 0 || closed || (markup::is_comment(text) && !is_row) {
                continue;
            } else if let (Some(placement), 0) = (placement, grid.height) {
                grid.push_fen(placement).map_err(here)?;
                closed = true;
            } else if text.starts_with('{') && grid.height == 0 {
                (grid, closed) = (
                    Self::of(
                        &serde_json::from_str(text).map_err(|error| here(format!("in the JSON, {error}")))?,
                    )?,
                    true,
                );
            } else if is_row || grid.height > 0 {
                grid.push_row(text).map_err(here)?;
                row_lines.push(number);
            } else if let Ok(&[width, height, a, b]) =
                text.split_whitespace().map(str::parse).collect::<Result<Vec<u32>, _>>().as_deref()
            {
                grid.piece = Some(Piece::leaper(a, b).map_err(|error| here(error.to_string()))?);
                declared = Some((number, width as usize, height as usize));
            }
        }
        grid.check_is_one_board(&row_lines)?;
        match declared {
            _ if grid.height == 0 => Err(Error::new("no board found: expected rows of N, # and . or a FEN")),
            Some((line, width, height)) if (width, height) != (grid.width, grid.height) => {
                Err(Error::at_line(
                    line,
                    format!("this says {width}x{height}, but the grid is {}x{}", grid.width, grid.height),
                ))
            }
            _ => Ok(grid),
        }
    }

    /// A wider gap than elsewhere, with starts on both sides of it, more likely parts two boards.
    fn check_is_one_board(&self, row_lines: &[u64]) -> Result<(), Error> {
        let gaps = || row_lines.windows(2).map(|pair| pair[1] - pair[0]);
        let narrowest = gaps().min().unwrap_or(0);
        let Some(above) = gaps().position(|gap| gap > narrowest).map(|gap| gap + 1) else { return Ok(()) };
        let has_start =
            |is_above: bool| self.starts().any(|start| (start.y >= self.height - above) == is_above);
        if has_start(true) && has_start(false) {
            return Err(Error::at_line(
                row_lines[above],
                "a second board seems to start here: remove it, or the gap before it",
            ));
        }
        Ok(())
    }

    /// Knights of both colours are starts, and every other piece blocks.
    fn push_fen(&mut self, placement: &str) -> Result<(), String> {
        let mark = |piece: &Option<char>| {
            piece.map_or('.', |piece| if piece.eq_ignore_ascii_case(&'n') { 'N' } else { '#' })
        };
        // A few digits can stand for a long rank, so the width is bounded by what the limit leaves.
        let widest = (super::board::SQUARES_LIMIT / 100 / placement.split('/').count()).clamp(10, SIDE_LIMIT);
        fen::ranks(placement, widest)?
            .iter()
            .try_for_each(|rank| self.push_row(&rank.iter().map(mark).collect::<String>()))
    }

    /// Adds a row below the others.
    pub(super) fn push_row(&mut self, row: &str) -> Result<(), String> {
        let width = cells_of(row).count();
        if self.height > 0 && width != self.width {
            return Err(format!("the row has {}, but the first has {}", counted(width, "cell"), self.width));
        }
        check_size(width, self.height + 1).map_err(|error| error.to_string())?;
        let sets = self.sets.get_or_insert_with(|| [0; 2].map(|_| SquareSet::empty(width, 0)));
        for set in sets.iter_mut() {
            set.bytes.resize(set.stride * (self.height + 1), 0);
        }
        for (x, c) in cells_of(row).enumerate() {
            let holds = cell(c).ok_or_else(|| format!("cell {} is {c:?}, but must be N, # or .", x + 1))?;
            sets.iter_mut()
                .zip(holds)
                .filter(|(_, holds)| *holds)
                .for_each(|(set, _)| set.insert(Square::new(x, self.height)));
        }
        (self.width, self.height) = (width, self.height + 1);
        Ok(())
    }

    fn squares(&self, set: usize) -> impl Iterator<Item = Square> {
        let from_top = self.sets.iter().flat_map(move |sets| sets[set].squares());
        from_top.map(|square| Square::new(square.x, self.height - 1 - square.y))
    }

    /// Its starts.
    pub fn starts(&self) -> impl Iterator<Item = Square> {
        self.squares(0)
    }

    /// Its friendly pieces.
    pub fn blockers(&self) -> impl Iterator<Item = Square> {
        self.squares(1)
    }
}
