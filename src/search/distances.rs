//! The fewest moves to each square.

use super::board::Board;
use crate::piece::Square;
use crate::text::{Error, counted};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// The fewest moves to each square of a board.
///
/// ```
/// use knightcheck::distance_map::{Board, distances};
/// use knightcheck::{Piece, Square};
///
/// let board = Board::from_rows(&["...", "...", "N.."], Piece::knight())?;
/// let map = distances(&board);
/// assert_eq!((map.get(Square::new(2, 0)), map.get(Square::new(1, 1))), (Some(2), None));
/// assert_eq!(map.route(&board, Square::new(2, 0)).unwrap()[1], Square::new(1, 2));
/// # Ok::<(), knightcheck::Error>(())
/// ```
#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<Vec<i32>>")]
pub struct Distances {
    width: usize,
    height: usize,
    cells: Cells,
}

/// Each cell holds its distance plus one, so that fresh zeroed memory is all unreachable.
#[derive(Clone)]
enum Cells {
    /// Up to 8x8, with no allocation.
    Small([u8; 64]),
    /// Two bytes a square, and two more only once some distance needs them.
    Large { low: Vec<u16>, high: Vec<u16> },
}

impl Distances {
    /// Rows are padded to whole tiles of this width, and by one more, which no jump within a tile can cross.
    pub(crate) const PADDING: usize = 16;

    /// A map on which nothing is reachable yet.
    pub(crate) fn unreached(width: usize, height: usize) -> Self {
        let low = vec![0; (width.next_multiple_of(Self::PADDING) + Self::PADDING) * height];
        Self { width, height, cells: Cells::Large { low, high: Vec::new() } }
    }

    /// From each square's distance plus one, in the order of a bitboard.
    #[inline]
    pub(crate) fn small(width: usize, height: usize, cells: [u8; 64]) -> Self {
        Self { width, height, cells: Cells::Small(cells) }
    }

    /// The cells in a padded row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width.next_multiple_of(Self::PADDING) + Self::PADDING
    }

    /// The low halves of the cells of a map made by [`unreached`](Self::unreached).
    pub(crate) fn low_cells(&mut self) -> &mut [u16] {
        match &mut self.cells {
            Cells::Large { low, .. } => low,
            Cells::Small(_) => unreachable!("a small map is made whole"),
        }
    }

    /// Sets the distance of the cell at `y * stride + x`, once.
    #[inline]
    pub(crate) fn set(&mut self, cell: usize, distance: i32) {
        let Cells::Large { low, high } = &mut self.cells else { unreachable!("a small map is made whole") };
        let value = distance.wrapping_add(1) as u32;
        low[cell] = value as u16;
        if value > 0xffff {
            if high.is_empty() {
                *high = vec![0; low.len()];
            }
            high[cell] = (value >> 16) as u16;
        }
    }

    /// The lower and the upper halves of the cells. The upper ones are empty unless some distance, or this
    /// `distance`, needs them.
    pub(crate) fn halves(&mut self, distance: u32) -> (&mut [u16], &mut [u16]) {
        let Cells::Large { low, high } = &mut self.cells else { unreachable!("a small map is made whole") };
        if distance >= 0xffff && high.is_empty() {
            *high = vec![0; low.len()];
        }
        (low, high)
    }

    /// Does [`set`](Self::set) for each of `cells`, whose distances must never fall.
    pub(crate) fn set_all(&mut self, cells: &[(u32, u32)]) {
        let (low, high) = self.halves(cells.last().map_or(0, |&(_, distance)| distance));
        for &(cell, distance) in cells {
            low[cell as usize] = (distance + 1) as u16;
        }
        let far = &cells[cells.partition_point(|&(_, distance)| distance < 0xffff)..];
        for &(cell, distance) in far {
            high[cell as usize] = ((distance + 1) >> 16) as u16;
        }
    }

    /// The number for a square on the board: -1 for none, or anything at all from a wrong solver.
    #[inline]
    pub(crate) fn raw(&self, square: Square) -> i32 {
        let value: u32 = match &self.cells {
            Cells::Small(cells) => cells[8 * square.y + square.x].into(),
            Cells::Large { low, high } => {
                let cell = square.y * self.stride() + square.x;
                u32::from(low[cell]) | high.get(cell).map_or(0, |&high| u32::from(high) << 16)
            }
        };
        (value as i32).wrapping_sub(1)
    }

    /// The number of files.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of ranks.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The fewest moves to `square`, or `None` if it is blocked, unreachable or off the board.
    #[inline]
    pub fn get(&self, square: Square) -> Option<u32> {
        (square.x < self.width && square.y < self.height).then(|| self.raw(square).try_into().ok())?
    }

    /// The distances as in a case file: the top row first, and -1 for none.
    pub fn rows(&self) -> Vec<Vec<i32>> {
        self.each_row().collect()
    }

    fn each_row(&self) -> impl Iterator<Item = Vec<i32>> {
        (0..self.height).rev().map(|y| (0..self.width).map(|x| self.raw(Square::new(x, y))).collect())
    }

    /// The squares of one shortest route on `board` from a start to `target`, both included.
    /// `None` if there is no route. The result means nothing unless these are `board`'s distances.
    pub fn route(&self, board: &Board, target: Square) -> Option<Vec<Square>> {
        let mut route = vec![target];
        for distance in (0..self.get(target)?).rev() {
            let here = *route.last()?;
            let origins = board.piece().jumps().iter().filter_map(|jump| here.offset(-jump.dx, -jump.dy));
            route.push({ origins }.find(|&origin| self.get(origin) == Some(distance))?);
        }
        route.reverse();
        Some(route)
    }
}

impl PartialEq for Distances {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height) && self.each_row().eq(other.each_row())
    }
}

impl Eq for Distances {}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.each_row().map(|row| fmt::from_fn(move |f| write!(f, "{row:?}"))))
            .finish()
    }
}

impl Serialize for Distances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.each_row())
    }
}

/// From rows as in a case file. They must be equally long, and not empty.
impl TryFrom<Vec<Vec<i32>>> for Distances {
    type Error = Error;

    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, Error> {
        let width = rows.first().map_or(0, Vec::len);
        if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
            return Err(Error::new(format!(
                "row {number} has {}, but row 1 has {width}",
                counted(row.len(), "distance")
            )));
        }
        super::size::check_size(width, rows.len())?;
        let mut map = Self::unreached(width, rows.len());
        for (y, row) in rows.iter().rev().enumerate() {
            (y * map.stride()..).zip(row).for_each(|(cell, &distance)| map.set(cell, distance));
        }
        Ok(map)
    }
}
