//! The rest of a search whose frontier stays thin, as in a corridor.
//!
//! A step of a tile costs as much as several steps of one square. So the tiles hand over what is still
//! free, and the search goes on square by square.

use super::BITS_AS_BYTES;
use crate::piece::Jump;
use crate::search::{Board, Distances};
use std::ops::Range;

/// The jumps tried between checks of the queue's room.
const GROUP: usize = 8;

pub struct ThinSearch {
    /// A byte for each cell of the map, with a margin below and above that no jump can cross.
    free: Vec<u8>,
    margin: usize,
    /// The jumps, each as its change of index plus the margin. The last group is filled up with jumps that go
    /// nowhere.
    steps: Vec<[usize; GROUP]>,
    /// Cells of the map, each with its distance.
    queue: Vec<(u32, u32)>,
    is_a_knight: bool,
}

impl ThinSearch {
    /// `free_rows` gives the rows of the tile, `side` squares wide, at a column and row of tiles.
    #[inline(always)]
    pub fn new(
        board: &Board,
        stride: usize,
        side: usize,
        free_rows: impl Fn(usize, usize) -> [u16; 16],
    ) -> Self {
        let margin = margin_of(stride);
        let mut free: Vec<u8> = vec![0; board.height() * stride + 2 * margin];
        for (row, band) in
            free[margin..].chunks_exact_mut(side * stride).take(board.height().div_ceil(side)).enumerate()
        {
            for column in 0..board.width().div_ceil(side) {
                for (line, bits) in band.chunks_exact_mut(stride).zip(free_rows(column, row)) {
                    let bytes = bits.to_le_bytes().map(|byte| BITS_AS_BYTES[usize::from(byte)].to_le_bytes());
                    line[column * side..][..side].copy_from_slice(&bytes.as_flattened()[..side]);
                }
            }
        }
        let step =
            |jump: Jump| margin.wrapping_add_signed(jump.dy as isize * stride as isize + jump.dx as isize);
        let steps: Vec<usize> = board.usable_jumps().map(step).collect();
        let steps = steps
            .chunks(GROUP)
            .map(|group| std::array::from_fn(|at| group.get(at).copied().unwrap_or(margin)));
        Self {
            free,
            margin,
            steps: steps.collect(),
            queue: Vec::new(),
            is_a_knight: board.piece().is_knight(),
        }
    }

    /// Makes a cell of the map part of the frontier.
    pub fn add_to_frontier(&mut self, cell: usize, distance: u32) {
        self.queue.push((cell as u32, distance));
    }

    /// Searches on from the frontier, and writes every distance that it finds into `map`.
    pub fn finish(self, map: &mut Distances) {
        let Self { mut free, margin, steps, mut queue, is_a_knight } = self;
        let mut tail = queue.len();
        // It goes in runs, so that the inner loop never has to grow the queue.
        while tail > 0 {
            if let (1, true, [only]) = (tail, is_a_knight, &steps[..]) {
                queue[0] = follow(&mut free, only, queue[0], map);
            }
            let most = tail + tail / 2 + 1024;
            queue.resize(queue.len().max(most + GROUP * steps.len()), (0, 0));
            let head = match steps[..] {
                [only] => walk(&mut free, margin, &[only], &mut queue, &mut tail, most),
                _ => walk(&mut free, margin, &steps, &mut queue, &mut tail, most),
            };
            map.set_all(&queue[..head]);
            queue.copy_within(head..tail, 0);
            tail -= head;
        }
    }
}

/// Takes a knight on from a cell at a distance for as long as it has just one way on, which needs no queue. Returns
/// the cell at which it stopped, and that one's distance. Only the cells before that are written into `map`.
fn follow(
    free: &mut [u8],
    steps: &[usize; GROUP],
    (cell, distance): (u32, u32),
    map: &mut Distances,
) -> (u32, u32) {
    let (stride, (low, high)) = (map.stride(), map.halves(distance));
    // It stops where the upper half of the distance changes, so that no step has to work that out.
    let (upper, lowers) = (((distance + 1) >> 16) as u16, (distance + 1) as u16..0xffff);
    let (cell, moves) = if upper == 0 {
        trace(free, stride, steps, cell as usize, lowers, |cell, lower| low[cell] = lower)
    } else {
        let high = &mut high[..low.len()];
        trace(free, stride, steps, cell as usize, lowers, |cell, lower| {
            (low[cell], high[cell]) = (lower, upper)
        })
    };
    (cell as u32, distance + moves)
}

/// The steps of [`follow`]. It has each cell that it leaves written with the next of `values`, and returns the cell at
/// which it stopped and the number of moves. A knight's targets lie in pairs in four rows, which saves registers.
#[inline(never)]
fn trace(
    free: &mut [u8],
    stride: usize,
    steps: &[usize; GROUP],
    mut here: usize,
    values: Range<u16>,
    mut write: impl FnMut(usize, u16),
) -> (usize, u32) {
    let margin = margin_of(stride);
    let (window, rows) = (
        2 * margin,
        [margin - 2 * stride - 1, margin - stride - 2, margin + stride - 2, margin + 2 * stride - 1],
    );
    assert!(rows.iter().all(|&row| row < window && row + 4 < window));
    let (mut next, mut after) = (steps[0], steps[0]);
    for value in values.clone() {
        let around = &mut free[here..][..window];
        let pair = |row: usize, gap: usize| around[rows[row]] + around[rows[row] + gap];
        if pair(0, 2) + pair(1, 4) + pair(2, 4) + pair(3, 2) != 1 {
            return (here, (value - values.start).into());
        }
        // A corridor that runs straight or zigzags repeats the jump before the last.
        if around[next] == 0 {
            next = only_step(around, steps);
        }
        around[next] = 0;
        write(here, value);
        (here, next, after) = (here + next - margin, after, next);
    }
    (here, values.len() as u32)
}

#[cold]
#[inline(never)]
fn only_step(around: &[u8], steps: &[usize; GROUP]) -> usize {
    steps.iter().copied().find(|&step| around[step] != 0).unwrap_or_default()
}

fn margin_of(stride: usize) -> usize {
    (Distances::PADDING + 1) * stride
}

/// Moves on from the front of the queue until it ends or `tail` passes `most`. Returns how many it took.
#[inline(always)]
fn walk(
    free: &mut [u8],
    margin: usize,
    steps: &[[usize; GROUP]],
    queue: &mut [(u32, u32)],
    tail: &mut usize,
    most: usize,
) -> usize {
    // Checking the steps against the window once lets the compiler drop the checks in the loop.
    let window = 2 * margin;
    assert!(steps.as_flattened().iter().all(|&step| step < window));
    let (mut head, mut end) = (0, *tail);
    while head < end && end <= most {
        let (here, distance) = queue[head];
        head += 1;
        let around = &mut free[here as usize..][..window];
        for group in steps {
            for &step in group {
                if around[step] != 0 {
                    seldom();
                    around[step] = 0;
                    queue[end] = ((here as usize + step - margin) as u32, distance + 1);
                    end += 1;
                }
            }
        }
    }
    *tail = end;
    head
}

/// Marks a branch as the rare one. The usual case then falls through, which is quicker than a taken jump.
#[cold]
#[inline]
fn seldom() {}
