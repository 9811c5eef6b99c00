//! The search over a grid of tiles. Only tiles that the frontier touches are visited.
//!
//! A tile notes the level at which it was entered, and each later level as an offset in bit planes.
//! One last pass unpacks them. A square that comes too late for the planes is written at once.

use super::spread::Spread;
use super::{PLANES, Tile, walk};
use crate::Square;
use crate::bits::bits;
use crate::distance_map::{Board, Distances};

/// How often the frontier's density is sampled, in levels.
const SAMPLE_PERIOD: u32 = 64;

/// Below this many squares for each active tile, a step for each square is cheaper.
const THIN: usize = 5;

/// What a step reads and writes in a neighbour, in one cache line.
#[derive(Clone, Copy)]
#[repr(C)]
struct Front<T> {
    /// Open squares not yet reached.
    free: T,
    /// Squares that the next level reaches.
    incoming: T,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The level at which the tile was entered, plus one. 0 until then.
    first: u32,
    /// Whether some of its squares are already in the map.
    has_late_squares: bool,
}

/// The tiles, with an empty one all round.
struct Tiles<T> {
    columns: usize,
    fronts: Vec<Front<T>>,
    planes: Vec<[T; PLANES]>,
    entries: Vec<Entry>,
}

impl<T: Tile> Tiles<T> {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let (columns, rows) = (board.width().div_ceil(T::SIDE) + 2, board.height().div_ceil(T::SIDE) + 2);
        let (empty, blockers) = (T::splat(false), &board.blockers);
        let mut fronts: Vec<Front<T>> = Vec::with_capacity(columns * rows);
        // Each band of rows is copied out, so that every tile is whole and the squares past the edge are blocked.
        let mut band: Vec<u8> = vec![255; 16 * 2 * columns];
        for row in 0..rows {
            let bottom = row.wrapping_sub(1).wrapping_mul(T::SIDE);
            for (y, line) in band.chunks_exact_mut(2 * columns).enumerate().take(T::SIDE) {
                let line = &mut line[T::SIDE / 8..][..blockers.stride];
                if row > 0 && bottom + y < board.height() {
                    line.copy_from_slice(
                        &blockers.bytes[(bottom + y) * blockers.stride..][..blockers.stride],
                    );
                    line[blockers.stride - 1] |=
                        255_u8.unbounded_shl((board.width() - 8 * (blockers.stride - 1)) as u32);
                } else {
                    line.fill(255);
                }
            }
            for column in 0..columns {
                let mut open = [0; 16];
                for (open, line) in open.iter_mut().zip(band.chunks_exact(2 * columns)) {
                    *open = !line[column * T::SIDE / 8..]
                        .first_chunk()
                        .copied()
                        .map_or(u16::MAX, u16::from_le_bytes);
                }
                fronts.push(Front { free: T::from_rows(open), incoming: empty });
            }
        }
        Self {
            columns,
            planes: vec![[empty; PLANES]; fronts.len()],
            entries: vec![Entry::default(); fronts.len()],
            fronts,
        }
    }

    #[inline(always)]
    fn squares(&self, index: usize, tile: T) -> impl Iterator<Item = Square> + use<T> {
        let (left, bottom) = ((index % self.columns - 1) * T::SIDE, (index / self.columns - 1) * T::SIDE);
        let rows = tile.rows();
        let words: [u64; 4] = std::array::from_fn(|at| {
            rows[4 * at..][..4].iter().rev().fold(0, |word, &row| word << 16 | u64::from(row))
        });
        (0..4).flat_map(move |at| {
            bits(words[at]).map(move |bit| Square::new(left + bit % 16, bottom + 4 * at + bit / 16))
        })
    }

    /// Notes that `reached` is at `level`.
    #[inline(always)]
    fn record(&mut self, index: usize, reached: T, level: u32, map: &mut Distances) {
        let entry = &mut self.entries[index];
        entry.first = if entry.first == 0 { level + 1 } else { entry.first };
        let offset = level + 2 - entry.first;
        if offset < 1 << PLANES && level < u16::MAX.into() {
            for (bit, plane) in self.planes[index].iter_mut().enumerate() {
                *plane = plane.or(reached.and(T::splat(offset >> bit & 1 == 1)));
            }
        } else {
            entry.has_late_squares = true;
            self.squares(index, reached)
                .for_each(|square| map.set(square.y * map.stride() + square.x, level as i32));
        }
    }

    #[inline(always)]
    fn unpack(&self, map: &mut Distances) {
        let stride = map.stride();
        for (row, band) in (1..).zip(map.low_cells().chunks_mut(T::SIDE * stride)) {
            for column in 1..self.columns - 1 {
                let index = row * self.columns + column;
                let Entry { first: first @ 1..=0xffff, has_late_squares } = self.entries[index] else {
                    continue;
                };
                let cells = T::unpack(self.planes[index], first as u16 - 1);
                for (line, cells) in band.chunks_exact_mut(stride).zip(&cells) {
                    let line = &mut line[(column - 1) * T::SIDE..][..T::SIDE];
                    // Reading fresh memory before writing it would fault each page twice.
                    if has_late_squares {
                        line.iter_mut().zip(cells).for_each(|(old, new)| *old |= new);
                    } else {
                        line.copy_from_slice(&cells[..T::SIDE]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
pub fn distances<T: Tile>(board: &Board, piece: &impl Spread<T>) -> Distances {
    let mut map = Distances::unreached(board.width(), board.height());
    let mut tiles = Tiles::<T>::new(board);
    // The tiles with incoming squares. It has room to write past its end, which spares a branch.
    let mut active: Vec<u32> = vec![0; tiles.fronts.len() + 9];
    let mut count: usize = 0;
    for start in board.starts() {
        let index = (start.y / T::SIDE + 1) * tiles.columns + start.x / T::SIDE + 1;
        let (front, mut rows) = (&mut tiles.fronts[index], [0; 16]);
        rows[start.y % T::SIDE] = 1 << (start.x % T::SIDE);
        active[count] = index as u32;
        count += usize::from(front.incoming.is_empty());
        front.incoming = front.incoming.or(T::from_rows(rows));
    }
    let mut frontier: Vec<(u32, T)> = Vec::new();
    let (mut level, mut thin_samples): (u32, u32) = (0, 0);
    while count > 0 {
        frontier.clear();
        for &index in &active[..count] {
            let front = &mut tiles.fronts[index as usize];
            let reached = std::mem::replace(&mut front.incoming, T::splat(false));
            front.free = front.free.xor(reached);
            tiles.record(index as usize, reached, level, &mut map);
            frontier.push((index, reached));
        }
        if level % SAMPLE_PERIOD == SAMPLE_PERIOD - 1 {
            let squares: u32 =
                frontier.iter().flat_map(|(_, reached)| reached.rows()).map(u16::count_ones).sum();
            thin_samples = if (squares as usize) < THIN * count { thin_samples + 1 } else { 0 };
            if thin_samples == 3 {
                break;
            }
        }
        count = 0;
        for &(index, reached) in &frontier {
            let corner = index as usize - tiles.columns - 1;
            for (row, parts) in piece.spread(reached).into_iter().enumerate() {
                let first = corner + row * tiles.columns;
                for ((front, part), index) in
                    tiles.fronts[first..first + 3].iter_mut().zip(parts).zip(first as u32..)
                {
                    let arriving = part.and(front.free);
                    active[count] = index;
                    count += usize::from(front.incoming.is_empty() & !arriving.is_empty());
                    front.incoming = front.incoming.or(arriving);
                }
            }
        }
        level += 1;
    }
    tiles.unpack(&mut map);
    if count > 0 {
        let free_rows =
            |column: usize, row: usize| tiles.fronts[(row + 1) * tiles.columns + column + 1].free.rows();
        let walker = walk::Walker::new(
            board,
            T::SIDE,
            free_rows,
            frontier.iter().flat_map(|&(index, tile)| tiles.squares(index as usize, tile)),
        );
        drop(tiles);
        walker.finish(level, &mut map);
    }
    map
}
