//! A board as it is put together, row by row.

use super::Board;
use super::size::{SIDE_LIMIT, SQUARES_LIMIT, check_size};
use super::square_set::SquareSet;
use crate::piece::{Piece, Square, diagram, fen};
use crate::text::{Error, counted, markup};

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
pub(crate) fn cell(c: char) -> Option<[bool; 2]> {
    match c {
        _ if diagram::is_knight(c) => Some([true, false]),
        '#' => Some([false, true]),
        '.' | '*' | '·' | '_' | '-' => Some([false, false]),
        _ => None,
    }
}

pub(crate) fn cells_of(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&c| !markup::is_separator(c))
}

impl Grid {
    /// An empty board.
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// Knights of both colours are starts, and every other piece blocks.
    pub(crate) fn push_fen(&mut self, placement: &str) -> Result<(), String> {
        let mark = |piece: &Option<char>| {
            piece.map_or('.', |piece| if piece.eq_ignore_ascii_case(&'n') { 'N' } else { '#' })
        };
        // A few digits can stand for a long rank, so the width is bounded by what the limit leaves.
        let widest = (SQUARES_LIMIT / 100 / placement.split('/').count()).clamp(10, SIDE_LIMIT);
        fen::ranks(placement, widest)?
            .iter()
            .try_for_each(|rank| self.push_row(&rank.iter().map(mark).collect::<String>()))
    }

    /// Adds a row below the others.
    pub(crate) fn push_row(&mut self, row: &str) -> Result<(), String> {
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

    /// For the knight, unless it names a piece.
    pub fn into_board(self) -> Result<Board, Error> {
        Board::new(
            self.width,
            self.height,
            self.piece.clone().unwrap_or_else(Piece::knight),
            self.starts(),
            self.blockers(),
        )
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
