//! Finds a knight's tour, or shows that there is none.

use crate::model::random::{Rng, seeded};
use crate::piece::{Piece, Point, is_within, points};

/// On a board of so many squares, every path can be tried.
const FEW_SQUARES: i64 = 24;

/// How often the search on a larger board begins anew, and how often it may then turn its path round.
const RESTARTS: u64 = 60;
const MOST_TURNS: usize = 3000;

#[derive(Debug, PartialEq, Eq)]
pub enum Found {
    Tour(Vec<Point>),
    None,
    /// None was found, but that proves nothing.
    Unknown,
}

/// A tour from `start`. Each `seed` may give another.
pub fn find(size @ [width, height]: Point, start: Point, is_closed: bool, seed: u64) -> Found {
    let (area, [short, long]) = (width * height, [width.min(height), width.max(height)]);
    // Each jump changes the colour, so on an odd board a tour begins and ends on the corners' colour.
    let is_of_the_wrong_colour = area % 2 == 1 && (is_closed || (start[0] + start[1]) % 2 == 1);
    // With four rows, the two outer ones lead only to the inner ones, so a tour begins and ends on an outer one.
    let is_inside_four_rows = (0..2).any(|axis| size[axis] == 4 && (is_closed || start[axis] % 3 != 0));
    if is_of_the_wrong_colour || is_inside_four_rows || (short <= 2 && long > 1) {
        return Found::None;
    }
    let place = |[x, y]: Point| (x * height + y) as usize;
    let squares: Vec<Point> = points(size).collect();
    let knight = Piece::knight();
    let jumps = |&from: &Point| knight.landings(from).filter(|&to| is_within(size, to)).map(place).collect();
    let mut walk =
        Walk { jumps: squares.iter().map(jumps).collect(), path: Vec::new(), is_used: Vec::new(), is_closed };
    walk.begin(place(start));
    let is_found = if area <= FEW_SQUARES {
        walk.tries_every_path()
    } else {
        (0..RESTARTS).any(|run| walk.begin(place(start)).turns_until_whole(&mut seeded(seed, run)))
    };
    let first = walk.path.iter().position(|&at| at == place(start)).unwrap_or(0);
    walk.path.rotate_left(first);
    match is_found {
        true => Found::Tour(walk.path.iter().map(|&at| squares[at]).collect()),
        false if area <= FEW_SQUARES => Found::None,
        false => Found::Unknown,
    }
}

struct Walk {
    /// For each square, those that are a jump away.
    jumps: Vec<Vec<usize>>,
    path: Vec<usize>,
    is_used: Vec<bool>,
    is_closed: bool,
}

impl Walk {
    fn begin(&mut self, start: usize) -> &mut Self {
        (self.path, self.is_used) = (vec![start], (0..self.jumps.len()).map(|at| at == start).collect());
        self
    }

    fn last(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    fn is_whole(&self) -> bool {
        self.path.len() == self.jumps.len()
            && (!self.is_closed || self.jumps[self.last()].contains(&self.path[0]))
    }

    fn free_from(&self, square: usize) -> impl Iterator<Item = usize> {
        self.jumps[square].iter().copied().filter(|&next| !self.is_used[next])
    }

    fn go_to(&mut self, square: usize) {
        self.path.push(square);
        self.is_used[square] = true;
    }

    fn tries_every_path(&mut self) -> bool {
        for next in self.free_from(self.last()).collect::<Vec<usize>>() {
            self.go_to(next);
            if self.tries_every_path() {
                return true;
            }
            self.path.pop();
            self.is_used[next] = false;
        }
        self.is_whole()
    }

    /// Goes where the fewest jumps lead on, which is Warnsdorff's rule. At a dead end it joins the last square to an
    /// earlier one and reverses the path between them, which is Pósa's rotation.
    fn turns_until_whole(&mut self, rng: &mut impl Rng) -> bool {
        for _ in 0..MOST_TURNS {
            // A closed tour can begin anywhere, so either end may move.
            if self.is_closed && rng.one_in(2) {
                self.path.reverse();
            }
            while let Some(next) =
                self.free_from(self.last()).min_by_key(|&it| (self.free_from(it).count(), rng.bits()))
            {
                self.go_to(next);
            }
            if self.is_whole() {
                return true;
            }
            let joined = rng.pick(&self.jumps[self.last()]);
            let at =
                self.path.iter().rposition(|&square| square == joined).expect("all round a dead end is used");
            self.path[at + 1..].reverse();
        }
        false
    }
}

/// A board that is numbered from 0, in rows from the top. It is a tour from the top left, or differs from one in
/// as little as possible: it begins elsewhere, or just one of its steps is no jump.
pub fn tour_or_near_miss(size @ [width, height]: Point, rng: &mut impl Rng) -> Vec<Vec<i64>> {
    let (corner, kind, last) = ([0, height - 1], rng.below(10), (width * height - 1) as usize);
    let start = match kind {
        0 => [rng.between(0, width - 1), rng.between(0, height - 1)],
        1 => [2, height - 2],
        _ => corner,
    };
    let is_on_board = start[0] < width && start[1] >= 0;
    let mut path = match is_on_board.then(|| find(size, start, false, rng.bits())) {
        Some(Found::Tour(path)) => path,
        _ => {
            let mut path: Vec<Point> = points(size).collect();
            path.sort_by_cached_key(|&square| (square != corner || kind == 0, rng.bits()));
            path
        }
    };
    let mut step = || rng.between(0, last as i64) as usize;
    match kind {
        // The corner is the second square, so now only the last step is wrong.
        1 => path.rotate_left(1),
        2 => path.reverse(),
        3 => path[1.min(last)..].reverse(),
        4 => path.swap(step(), step()),
        5..=7 => path[step().max(1).min(last)..].reverse(),
        _ => {}
    }
    numbered(size, &path, 0)
}

/// The steps of `path` on its board, counted from `first`, in rows from the top.
pub fn numbered([width, height]: Point, path: &[Point], first: i64) -> Vec<Vec<i64>> {
    let mut rows = vec![vec![0; width as usize]; height as usize];
    (first..).zip(path).for_each(|(step, [x, y])| rows[(height - 1 - y) as usize][*x as usize] = step);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starts(size: Point, is_closed: bool) -> usize {
        let has_a_tour = |&start: &Point| match find(size, start, is_closed, 0) {
            Found::Tour(path) => {
                let mut squares = path.clone();
                squares.sort_unstable();
                let back = [path[path.len() - 1], start];
                let mut steps = path.windows(2).chain(is_closed.then_some(&back[..]));
                assert!(steps.all(|it| ((it[0][0] - it[1][0]) * (it[0][1] - it[1][1])).abs() == 2));
                assert_eq!((path[0], squares), (start, points(size).collect()));
                true
            }
            Found::None => false,
            Found::Unknown => panic!("{size:?} from {start:?}"),
        };
        points(size).filter(has_a_tour).count()
    }

    /// Conrad, Hindrichs, Morsy and Wegener (1994) give the starts on square boards, and Schwenk (1991) the boards
    /// with a closed tour.
    #[test]
    fn a_tour_is_found_just_where_there_is_one() {
        assert_eq!(
            [1, 2, 3, 4, 5, 6, 7, 8].map(|side| starts([side; 2], false)),
            [1, 0, 0, 0, 13, 36, 25, 64]
        );
        assert_eq!([[3, 4], [3, 5], [3, 6], [4, 5]].map(|size| starts(size, false)), [6, 0, 0, 10]);
        assert_eq!(
            [[3, 8], [4, 7], [5, 5], [3, 10], [5, 6]].map(|size| starts(size, true)),
            [0, 0, 0, 30, 30]
        );
    }
}
