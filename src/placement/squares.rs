//! A set of squares on a board of up to 32 a side, kept as one word of bits for each row.

use super::chars::Chars;
use super::origin::Origin;
use crate::piece::{Jump, Square, bits};
use crate::text::Error;

/// The longest side. A row is one `u32`.
const SIDE_LIMIT: usize = 32;

/// The width and the height.
pub type Size = [usize; 2];

/// Refuses a size that a [`Placement`] cannot hold.
pub fn check_size([width, height]: Size) -> Result<(), Error> {
    match (width.min(height), width.max(height)) {
        (1.., ..=SIDE_LIMIT) => Ok(()),
        _ => Err(Error::new(format!(
            "a {width}x{height} board is outside the limits of 1 to {SIDE_LIMIT} a side"
        ))),
    }
}

/// A set of squares, such as those that hold a piece or those that are attacked, together with the board's
/// size.
///
/// Row 0 is the bottom row, and bit 0 of a row is its leftmost square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    size: [u8; 2],
    rows: [u32; SIDE_LIMIT],
}

impl Placement {
    /// `size` must be within the limits.
    pub fn empty(size: Size) -> Self {
        Self { size: size.map(|side| side as u8), rows: [0; SIDE_LIMIT] }
    }

    /// Each of `squares` must be on the board.
    pub fn of(size: Size, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut placement = Self::empty(size);
        squares.into_iter().for_each(|square| placement.rows[square.y] |= 1 << square.x);
        placement
    }

    /// The squares for which `holds` is true.
    pub fn of_those(size: Size, mut holds: impl FnMut(Square) -> bool) -> Self {
        Self::of(size, Self::empty(size).all_squares().filter(|&square| holds(square)))
    }

    /// The squares whose bits are set in `number`, with a1 as bit 0. Bits past the board are ignored.
    pub fn of_number(size: Size, number: u128) -> Self {
        let mut placement = Self::empty(size);
        let row = |y: usize| number.unbounded_shr((y * size[0]) as u32) as u32;
        (0..size[1]).for_each(|y| placement.rows[y] = row(y) & placement.whole_row());
        placement
    }

    /// The set as a number, with a1 as bit 0. Only the first 128 squares fit.
    pub fn number(&self) -> u128 {
        let row = |(y, &row): (usize, &u32)| u128::from(row).unbounded_shl((y * self.width()) as u32);
        self.rows().iter().enumerate().map(row).fold(0, |number, row| number | row)
    }

    pub fn size(&self) -> Size {
        self.size.map(usize::from)
    }

    pub fn width(&self) -> usize {
        self.size[0].into()
    }

    pub fn height(&self) -> usize {
        self.size[1].into()
    }

    pub fn area(&self) -> usize {
        self.width() * self.height()
    }

    /// The bits of each row, bottom row first.
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.height()]
    }

    fn whole_row(&self) -> u32 {
        u32::MAX >> (SIDE_LIMIT - self.width())
    }

    pub fn is_on_board(&self, square: Square) -> bool {
        square.x < self.width() && square.y < self.height()
    }

    pub fn has(&self, square: Square) -> bool {
        self.is_on_board(square) && self.rows[square.y] >> square.x & 1 == 1
    }

    #[inline]
    pub fn count(&self) -> u32 {
        // Two rows at a time, since a processor counts 64 bits as quickly as 32.
        let pairs = self.rows[..self.height().next_multiple_of(2)].as_chunks::<2>().0;
        pairs.iter().map(|&[low, high]| (u64::from(high) << 32 | u64::from(low)).count_ones()).sum()
    }

    /// The square numbered `index`, from a1 along the ranks.
    pub fn square(&self, index: usize) -> Square {
        Square::new(index % self.width(), index / self.width())
    }

    pub fn index(&self, square: Square) -> usize {
        square.y * self.width() + square.x
    }

    /// Every square of its board, in the order of their numbers.
    pub fn all_squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        Square::all(self.width(), self.height())
    }

    /// Its squares, in the order of their numbers.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.height()).flat_map(|y| self.on_rank(y))
    }

    /// Its squares, from the top row down.
    pub fn in_reading_order(&self) -> impl Iterator<Item = Square> {
        (0..self.height()).rev().flat_map(|y| self.on_rank(y))
    }

    fn on_rank(&self, y: usize) -> impl Iterator<Item = Square> + use<> {
        bits(self.rows[y].into()).map(move |x| Square::new(x, y))
    }

    /// The cells of each row, top first: true for one of its squares.
    pub fn cells(&self) -> impl Iterator<Item = impl Iterator<Item = bool>> {
        self.rows().iter().rev().map(|&row| (0..self.width()).map(move |x| row >> x & 1 == 1))
    }

    /// The rows as text, top first.
    pub fn lines(&self, chars: Chars) -> Vec<String> {
        self.cells().map(|row| row.map(|cell| chars.of(cell)).collect()).collect()
    }

    /// Combines each row with the same row of `other`, by the bitwise operation `join`.
    #[inline]
    pub fn with(mut self, other: &Self, join: impl Fn(u32, u32) -> u32) -> Self {
        let (height, whole) = (self.height(), self.whole_row());
        self.rows[..height]
            .iter_mut()
            .zip(&other.rows)
            .for_each(|(row, &other)| *row = join(*row, other) & whole);
        self
    }

    pub fn or(self, other: &Self) -> Self {
        self.with(other, |own, other| own | other)
    }

    pub fn and(self, other: &Self) -> Self {
        self.with(other, |own, other| own & other)
    }

    pub fn inverted(self) -> Self {
        self.with(&self, |own, _| !own)
    }

    /// The same set with `square` added if it was absent, or removed if it was present.
    pub fn flipped(mut self, square: Square) -> Self {
        self.rows[square.y] ^= 1 << square.x;
        self
    }

    /// The set mirrored so that the corner `origin` comes to a1.
    pub fn seen_from(mut self, origin: Origin) -> Self {
        let ([flips_files, flips_ranks], [width, height]) = (origin.flips(), self.size());
        if flips_ranks {
            self.rows[..height].reverse();
        }
        if flips_files {
            self.rows[..height].iter_mut().for_each(|row| *row = row.reverse_bits() >> (SIDE_LIMIT - width));
        }
        self
    }

    /// The squares that pieces on these squares attack, if they move by `jumps`.
    #[inline]
    pub fn attacks(&self, jumps: &[Jump]) -> Self {
        if self.height() <= SIDE_LIMIT / 2 { self.shifted::<16>(jumps) } else { self.shifted::<32>(jumps) }
    }

    /// Does the work of [`attacks`](Self::attacks). The number of rows is a constant, so that the compiler
    /// can vectorise the loop.
    #[inline]
    fn shifted<const ROWS: usize>(&self, jumps: &[Jump]) -> Self {
        let mut padded = [[0_u32; ROWS]; 3];
        padded[1].copy_from_slice(&self.rows[..ROWS]);
        let mut attacked = [0_u32; ROWS];
        for jump in jumps.iter().filter(|jump| jump.fits(self.width(), self.height())) {
            let sources = &padded.as_flattened()[(ROWS as i32 - jump.dy) as usize..][..ROWS];
            let (left, right) = (jump.dx.max(0) as u32, (-jump.dx).max(0) as u32);
            attacked.iter_mut().zip(sources).for_each(|(row, source)| *row |= source << left >> right);
        }
        let (mut placement, whole) = (Self::empty(self.size()), self.whole_row());
        for (y, row) in attacked.into_iter().enumerate() {
            placement.rows[y] = if y < self.height() { row & whole } else { 0 };
        }
        placement
    }

    /// How many squares are neither in this set nor attacked from it.
    #[inline]
    pub fn safe(&self, jumps: &[Jump]) -> u32 {
        self.area() as u32 - self.attacks(jumps).or(self).count()
    }

    /// The squares from which a piece that moves by `jumps` attacks a square of this set.
    pub fn attackers(&self, jumps: &[Jump]) -> Self {
        // A half turn reverses every jump.
        self.seen_from(Origin::H8).attacks(jumps).seen_from(Origin::H8)
    }

    /// The fullest board on which these squares are safe: it has pieces everywhere but on them and their
    /// attackers.
    pub fn guard(&self, jumps: &[Jump]) -> Self {
        self.attackers(jumps).or(self).inverted()
    }
}
