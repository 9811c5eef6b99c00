//! A route as an answer to distance, and the rule that says whether it is right.

use super::{FailureKind, Outcome, Trouble};
use crate::piece::{Point, Square, Trip};
use crate::text::counted;
use serde::Serialize;

/// The squares that a solver gave as its route. Some may be off the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Route {
    pub squares: Vec<Point>,
    /// The number of moves that it says the route has, if it says.
    pub count: Option<i128>,
    /// The word that stands where that number should, such as "undefined".
    #[serde(skip)]
    pub lost_count: Option<&'static str>,
}

/// The first thing that is wrong with a route. A step goes by its number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    WrongStart,
    NoJump(usize),
    OffBoard(usize),
    Blocked(usize),
    WrongEnd,
    TooLong,
    WrongCount(i128),
    LostCount(&'static str),
}

/// Whether the piece of `trip` gets from one point to the other in one move.
pub fn is_jump(trip: &Trip, from: Point, to: Point) -> bool {
    let offset = [0, 1].map(|axis| to[axis].saturating_sub(from[axis]));
    trip.piece.jumps().iter().any(|jump| [jump.dx, jump.dy].map(i64::from) == offset)
}

impl Route {
    pub fn through(squares: Vec<Point>) -> Self {
        Self { squares, ..Self::default() }
    }

    pub fn moves(&self) -> i128 {
        self.squares.len() as i128 - 1
    }

    pub fn joins_the_ends(&self, trip: &Trip) -> bool {
        (self.squares.first(), self.squares.last()) == (Some(&trip.start), Some(&trip.target))
    }

    /// Why the piece could not follow it from the start to the target, if there is a reason.
    pub fn illegality(&self, trip: &Trip) -> Option<Flaw> {
        if self.squares.first() != Some(&trip.start) {
            return Some(Flaw::WrongStart);
        }
        for (step, pair) in (1..).zip(self.squares.windows(2)) {
            if !is_jump(trip, pair[0], pair[1]) {
                return Some(Flaw::NoJump(step));
            } else if !trip.is_on_board(pair[1]) {
                return Some(Flaw::OffBoard(step));
            } else if trip.is_blocked(pair[1]) {
                return Some(Flaw::Blocked(step));
            }
        }
        (self.squares.last() != Some(&trip.target)).then_some(Flaw::WrongEnd)
    }

    /// What is wrong with it, if a shortest route has `fewest` moves.
    pub fn flaw(&self, trip: &Trip, fewest: i128) -> Option<Flaw> {
        match (self.illegality(trip), self.count) {
            (Some(flaw), _) => Some(flaw),
            _ if self.moves() > fewest => Some(Flaw::TooLong),
            (_, Some(count)) if count != self.moves() => Some(Flaw::WrongCount(count)),
            (_, None) if self.lost_count.is_some() => self.lost_count.map(Flaw::LostCount),
            _ => None,
        }
    }

    /// Its number of moves if it is right, and else the failure. A route with no squares says that there is none.
    pub fn judged(self, trip: &Trip, fewest: i128, numbered_from: Option<i64>) -> Outcome<i128> {
        let Some(flaw) = self.flaw(trip, fewest).filter(|_| !self.squares.is_empty()) else {
            return Outcome::Answer(self.moves());
        };
        let name = |at: usize| square_name(trip, self.squares[at], numbered_from);
        let moves = counted(self.squares.len() - 1, "move");
        let detail = match flaw {
            Flaw::WrongStart => format!("its route begins at {}, which is not the start", name(0)),
            Flaw::NoJump(step) => {
                format!("step {step} of its route, from {} to {}, is no jump", name(step - 1), name(step))
            }
            Flaw::OffBoard(step) => format!("step {step} of its route leaves the board, to {}", name(step)),
            Flaw::Blocked(step) => {
                format!("step {step} of its route lands on {}, which is blocked", name(step))
            }
            Flaw::WrongEnd => {
                format!("its route ends at {}, which is not the target", name(self.squares.len() - 1))
            }
            Flaw::TooLong => format!("its route takes {moves}, but the shortest takes {fewest}"),
            Flaw::WrongCount(count) => format!("its route is right and takes {moves}, but it says {count}"),
            Flaw::LostCount(word) => format!("its route is right and takes {moves}, but it says {word}"),
        };
        let trouble = Trouble::new(FailureKind::WrongAnswer, detail, String::new());
        Outcome::Failed(Box::new(Trouble { route: Some(self), ..trouble }))
    }
}

/// `point` as a pair of numbers if squares are `numbered_from` some number, and else by its name in chess.
pub fn square_name(trip: &Trip, point: Point, numbered_from: Option<i64>) -> String {
    let [x, y] = point.map(|side| side.saturating_add(numbered_from.unwrap_or(0)));
    match numbered_from {
        None if trip.is_on_board(point) && x < 26 => Square::at(point).to_string(),
        None if !trip.is_on_board(point) => {
            format!("(file {}, rank {})", x.saturating_add(1), y.saturating_add(1))
        }
        _ => format!("({x},{y})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::piece::Piece;

    #[test]
    fn each_rule_of_a_route_is_held_to() {
        let trip = Trip::new(&Piece::knight(), Some([8, 8]), [0, 0], [3, 3]).blocked_by([[2, 1]]);
        let flaw =
            |squares: &[Point], count| Route { count, ..Route::through(squares.to_vec()) }.flaw(&trip, 2);
        assert_eq!(flaw(&[[0, 0], [1, 2], [3, 3]], Some(2)), None);
        assert_eq!(flaw(&[[0, 0], [1, 2], [3, 3]], Some(3)), Some(Flaw::WrongCount(3)));
        assert_eq!(flaw(&[[1, 2], [3, 3]], None), Some(Flaw::WrongStart));
        assert_eq!(flaw(&[[0, 0], [1, 2]], None), Some(Flaw::WrongEnd));
        assert_eq!(flaw(&[[0, 0], [1, 2], [2, 2]], None), Some(Flaw::NoJump(2)));
        assert_eq!(flaw(&[[0, 0], [-1, 2], [3, 3]], None), Some(Flaw::OffBoard(1)));
        assert_eq!(flaw(&[[0, 0], [2, 1], [3, 3]], None), Some(Flaw::Blocked(1)));
        assert_eq!(flaw(&[[0, 0], [1, 2], [2, 4], [4, 5], [3, 3]], None), Some(Flaw::TooLong));
    }
}
