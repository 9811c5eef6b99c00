//! A trip is one piece going from a start to a target. Every problem about distances can be stated as trips.

use super::{Piece, Square};

/// `[x, y]`, from the bottom left of a board.
pub type Point = [i64; 2];

/// A start and a target, on a board or on the plane.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    pub piece: Piece,
    /// The width and the height, or `None` on the plane.
    pub size: Option<Point>,
    pub start: Point,
    pub target: Point,
    /// The squares on which the piece may not land, sorted.
    pub blockers: Vec<Point>,
}

impl Trip {
    /// With no blockers.
    pub fn new(piece: &Piece, size: Option<Point>, start: Point, target: Point) -> Self {
        Self { piece: piece.clone(), size, start, target, blockers: Vec::new() }
    }

    pub fn offset(&self) -> Point {
        [0, 1].map(|axis| self.target[axis] - self.start[axis])
    }

    pub fn is_on_board(&self, point: Point) -> bool {
        self.size.is_none_or(|size| is_within(size, point))
    }

    pub fn is_blocked(&self, point: Point) -> bool {
        self.blockers.binary_search(&point).is_ok()
    }

    /// About how many squares a knight's breadth-first search meets before it finds the target.
    #[cfg(feature = "cli")]
    pub fn squares_searched(&self) -> u64 {
        let [dx, dy] = self.offset().map(i64::unsigned_abs);
        let moves = (dx.max(dy) / 2).max((dx + dy) / 3) + 2;
        // A knight reaches about 14 n² squares in n moves.
        let met = 14 * moves * moves;
        self.size.map_or(met, |[width, height]| met.min((width * height) as u64))
    }

    /// The same trip with these `blockers`, leaving out any that are off the board or on its start or target.
    pub fn blocked_by(self, blockers: impl IntoIterator<Item = Point>) -> Self {
        let is_free = |point: &Point| self.is_on_board(*point) && ![self.start, self.target].contains(point);
        let mut blockers: Vec<Point> = blockers.into_iter().filter(is_free).collect();
        blockers.sort_unstable();
        blockers.dedup();
        Self { blockers, ..self }
    }
}

/// Every point of a board of `size`, in sorted order.
pub fn points([width, height]: Point) -> impl Iterator<Item = Point> + Clone {
    (0..width).flat_map(move |x| (0..height).map(move |y| [x, y]))
}

pub fn is_within([width, height]: Point, [x, y]: Point) -> bool {
    (0..width).contains(&x) && (0..height).contains(&y)
}

impl Piece {
    /// Where each of its jumps lands from a point.
    pub(crate) fn landings(&self, [x, y]: Point) -> impl Iterator<Item = Point> {
        self.jumps().iter().map(move |jump| [x + i64::from(jump.dx), y + i64::from(jump.dy)])
    }
}

impl Square {
    pub(crate) fn point(self) -> Point {
        [self.x as i64, self.y as i64]
    }

    /// `point` must be on a board.
    pub(crate) fn at([x, y]: Point) -> Self {
        Self::new(x as usize, y as usize)
    }
}
