//! The rest of a search whose frontier stays thin, as in a corridor.
//!
//! A step of a tile costs about as much as five steps of one square. So the tiles hand over what is
//! still free, as rows of bits, and the search goes on square by square.

use crate::Square;
use crate::distance_map::{Board, Distances};

pub struct Walker {
    /// A bit for each square, with a margin all round that no jump can cross.
    free: Vec<u8>,
    /// For each jump, the change in a square's bit and in its cell of the map.
    steps: Vec<[i32; 2]>,
    frontier: Vec<[i32; 2]>,
}

/// As wide as the widest tile, and so as the longest jump.
const MARGIN: usize = 16;

impl Walker {
    /// `free_rows` gives the rows of the tile, `side` squares wide, at a column and row of tiles.
    pub fn new(
        board: &Board,
        side: usize,
        free_rows: impl Fn(usize, usize) -> [u16; 16],
        frontier: impl Iterator<Item = Square>,
    ) -> Self {
        let map_stride = board.width().next_multiple_of(Distances::ALIGNMENT);
        let stride = map_stride + MARGIN;
        let bit = |x: usize, y: usize| (y + MARGIN) * stride + x + MARGIN;
        let mut free: Vec<u8> = vec![0; bit(0, board.height() + 2 * MARGIN) / 8];
        for row in 0..board.height().div_ceil(side) {
            for column in 0..board.width().div_ceil(side) {
                for (y, bits) in (row * side..).zip(&free_rows(column, row)[..side]) {
                    free[bit(column * side, y) / 8..][..2].copy_from_slice(&bits.to_le_bytes());
                }
            }
        }
        let steps = board
            .usable_jumps()
            .map(|jump| [stride, map_stride].map(|stride| jump.dy * stride as i32 + jump.dx));
        let frontier = frontier
            .map(|square| [bit(square.x, square.y) as i32, (square.y * map_stride + square.x) as i32]);
        Self { free, steps: steps.collect(), frontier: frontier.collect() }
    }

    /// Goes on from a frontier at `level`.
    pub fn finish(mut self, mut level: u32, map: &mut Distances) {
        let mut next: Vec<[i32; 2]> = Vec::new();
        while !self.frontier.is_empty() {
            level += 1;
            for [bit, cell] in &self.frontier {
                for [bit_step, cell_step] in &self.steps {
                    let there = (bit + bit_step) as usize;
                    let byte = &mut self.free[there / 8];
                    if *byte >> (there % 8) & 1 == 1 {
                        *byte ^= 1 << (there % 8);
                        map.set((cell + cell_step) as usize, level as i32);
                        next.push([there as i32, cell + cell_step]);
                    }
                }
            }
            std::mem::swap(&mut self.frontier, &mut next);
            next.clear();
        }
    }
}
