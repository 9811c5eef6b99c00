//! Where a jump lands if a solver mishandles the edges of the board, for any piece on any size.

use super::Size;
use crate::piece::{Jump, Square};

/// The mask of files that should stop a jump at the side of a bitboard. Each wrong one comes in two forms,
/// since it may be applied before the shift or after it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum FileMask {
    #[default]
    None,
    /// It is a file too narrow.
    Narrow { before: bool },
    /// It is a file too wide.
    Wide { before: bool },
    /// It is the mask for the other side.
    Mirrored { before: bool },
}

impl FileMask {
    /// Whether it stops `jump` from this `file` of a board of this `width`.
    pub fn stops(self, jump: Jump, file: i32, width: i32) -> bool {
        let (step, from_edge) = (jump.dx.abs(), if jump.dx > 0 { width - 1 - file } else { file });
        match self {
            Self::None => false,
            Self::Narrow { before: true } => from_edge < step - 1,
            Self::Narrow { before: false } => (1..step).contains(&from_edge),
            Self::Wide { before: true } => from_edge <= step,
            Self::Wide { before: false } => from_edge < step || from_edge == width - 1,
            Self::Mirrored { before: true } => from_edge >= width - step,
            Self::Mirrored { before: false } => (step..2 * step).contains(&from_edge),
        }
    }
}

/// What a solver does with a jump at the edges. The default is right: a jump that leaves the board stays off it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Edges {
    /// Where the rows lie end to end in a flat array, a jump off the side lands in another row. This is 1 if the
    /// next row of the array is the one above, -1 if it is the one below, and 0 if the array is not flat.
    pub next_row: i32,
    /// The cells between two rows of a flat array. There is one in a string with newlines.
    pub gap: i32,
    pub mask: FileMask,
    /// Whether a jump off the left, right, bottom and top comes back on the far side.
    pub far_side: [bool; 4],
}

impl Edges {
    pub fn flat(next_row: i32, gap: i32, mask: FileMask) -> Self {
        Self { next_row, gap, mask, far_side: [false; 4] }
    }

    pub fn wrapping(far_side: [bool; 4]) -> Self {
        Self { far_side, ..Self::default() }
    }

    /// The coordinates at which `jump` lands, on or off the board. `None` if the mask stops it.
    #[inline]
    pub fn land(self, size: Size, from: Square, jump: Jump) -> Option<[i32; 2]> {
        let [width, height] = size.map(|side| side as i32);
        let (mut x, mut y) = (from.x as i32 + jump.dx, from.y as i32 + jump.dy);
        if self.next_row != 0 {
            (x, y) = (x.rem_euclid(width + self.gap), y + self.next_row * x.div_euclid(width + self.gap));
        }
        let wrapped = |at: i32, side: i32, low: bool, high: bool| {
            if at < 0 && low || at >= side && high { at.rem_euclid(side) } else { at }
        };
        let [left, right, bottom, top] = self.far_side;
        let place = [wrapped(x, width, left, right), wrapped(y, height, bottom, top)];
        (!self.mask.stops(jump, from.x as i32, width)).then_some(place)
    }

    /// The square that `jump` attacks, if any.
    pub fn target(self, size: Size, from: Square, jump: Jump) -> Option<Square> {
        let [x, y] = self.land(size, from, jump)?;
        Square::new(0, 0).offset(x, y).filter(|to| to.x < size[0] && to.y < size[1])
    }
}
