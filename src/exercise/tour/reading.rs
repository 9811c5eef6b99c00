//! Finds what may be a tour in a solver's output: a numbered board, or a list of squares.

use crate::piece::{Point, Square};
use crate::protocol::route::{Notation, PARTING, Written};

/// No step or coordinate is so large. A larger number is cut to this, so that no product of two overflows.
const LARGEST: i64 = 1 << 20;

/// One way to take an output for a tour.
pub struct Reading {
    pub size: Point,
    /// Each square that is visited, with the number of its step, in that order.
    pub visits: Vec<(i64, Point)>,
    /// The number that the first step should have.
    pub first: i64,
    /// How its list writes squares. A numbered board has none.
    pub notation: Option<Notation>,
}

/// The whole numbers in `text`. A digit that follows a letter is part of a name.
fn numbers(text: &str) -> Vec<i64> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let parts = words
        .flat_map(|word| if word.parse::<i64>().is_ok() { vec![word] } else { word.split('-').collect() });
    parts.filter_map(|word| word.parse().ok()).map(|number: i64| number.clamp(-LARGEST, LARGEST)).collect()
}

/// The runs of lines that have equally many numbers. A list's bracket ends a line too.
fn runs(output: &str) -> Vec<Vec<Vec<i64>>> {
    let by = |ends: &[char]| {
        let lines: Vec<Vec<i64>> = output.split(ends).map(numbers).filter(|it| !it.is_empty()).collect();
        lines.chunk_by(|one, other| one.len() == other.len()).map(<[_]>::to_vec).collect::<Vec<_>>()
    };
    let mut runs = by(&['\n', PARTING]);
    if output.contains([']', ')', '}']) {
        runs.extend(by(&['\n', PARTING, ']', ')', '}']));
    }
    runs
}

/// A board whose `cells` come in rows from the top, counted from each of `firsts`.
fn boards(cells: &[i64], size @ [width, height]: Point, firsts: &[i64]) -> Vec<Reading> {
    let reading = |&first: &i64| {
        let squares = (0..).map(|at: i64| [at % width, height - 1 - at / width]);
        let mut visits: Vec<(i64, Point)> =
            cells.iter().copied().zip(squares).filter(|it| it.0 >= first).collect();
        visits.sort_unstable();
        Reading { size, visits, first, notation: None }
    };
    firsts.iter().filter(|_| cells.len() as i64 == width * height).map(reading).collect()
}

/// `output` as nothing but a numbered board, as a judge wants it.
pub fn bare_board(output: &str, size: Point, first: i64) -> Vec<Reading> {
    if output.contains(char::is_alphabetic) { Vec::new() } else { boards(&numbers(output), size, &[first]) }
}

/// Each reading of `output` for a board of `size`, or of any size. The later parts of the output come first, since
/// a program may show its progress. A list is read in each of `notations`.
pub fn readings(output: &str, size: Option<Point>, notations: &[Notation]) -> Vec<Reading> {
    let mut all: Vec<Reading> = Vec::new();
    let mut lists: Vec<Vec<Vec<i64>>> = Vec::new();
    for run in runs(output).iter().rev() {
        let count = run[0].len();
        // Each row may have its label at either end, and the columns may have theirs above or below.
        for [left, right] in [[0, 0], [1, 0], [1, 1], [0, 1]].into_iter().filter(|it| count > it[0] + it[1]) {
            let width = count - left - right;
            let heights = size.map_or(vec![width, run.len()], |size| vec![size[1] as usize]);
            for height in heights.into_iter().filter(|&height| height <= run.len()) {
                let found = [width as i64, height as i64];
                let spare = run.len() - height;
                for top in [spare, spare.saturating_sub(1), 0] {
                    let cells: Vec<i64> = run[top..top + height]
                        .iter()
                        .flat_map(|row| &row[left..count - right])
                        .copied()
                        .collect();
                    if size.map_or(width.min(height) >= 3, |size| size == found) {
                        all.extend(boards(&cells, found, &[1, 0]));
                    }
                }
            }
        }
        let last = &run[run.len() - 1];
        all.extend(size.iter().flat_map(|&size| boards(last, size, &[1, 0])));
        // A square has a line or a bracket of its own, perhaps after the number of its step, or all share one line.
        lists.extend(
            (1..=2.min(count))
                .filter(|each| count <= each + 1)
                .map(|each| run.iter().map(|it| it[count - each..].to_vec()).collect()),
        );
        lists.extend([2, 1].map(|each| last.chunks_exact(each).map(<[_]>::to_vec).collect()));
    }
    let words =
        output.split(|c: char| !c.is_alphanumeric()).filter(|word| word.starts_with(char::is_alphabetic));
    let names: Vec<Point> = words
        .filter_map(|word| word.to_lowercase().parse().ok())
        .map(|it: Square| it.point().map(|side| side.clamp(0, LARGEST)))
        .collect();
    for &notation in notations {
        match notation.written {
            Written::Name => all.extend(listed(names.iter().map(|it| it.to_vec()).collect(), size, notation)),
            _ => all.extend(lists.iter().flat_map(|list| listed(list.clone(), size, notation))),
        }
    }
    all
}

/// A list of squares as a tour. It may also be a list of moves, each of which begins where the last one ended.
fn listed(mut list: Vec<Vec<i64>>, size: Option<Point>, notation: Notation) -> Vec<Reading> {
    let Notation { written, is_row_first, .. } = notation;
    let first = if written == Written::Name { 0 } else { notation.first };
    if list.first().map(Vec::len) != Some(if written == Written::Index { 1 } else { 2 }) {
        return Vec::new();
    }
    if list.len() > 3 && list[1..].chunks_exact(2).all(|pair| pair[0] == pair[1]) {
        list.dedup();
    }
    let (column, row) = if is_row_first && written == Written::Pair { (1, 0) } else { (0, 1) };
    let most = |at: usize| list.iter().map(|it| it[at] - first + 1).max().unwrap_or(0);
    let size @ [width, height] = size.unwrap_or_else(|| match written {
        Written::Index => [most(0).max(0).isqrt(); 2],
        _ => [most(column), most(row)],
    });
    if width.min(height) < 1 || (list.len() as i64) < width.saturating_mul(height) / 2 {
        return Vec::new();
    }
    let square = |values: &Vec<i64>| match written {
        Written::Index => [(values[0] - first).rem_euclid(width), (values[0] - first).div_euclid(width)],
        Written::Pair => notation.square([values[0] - first, values[1] - first], height),
        Written::Name => [values[0], values[1]],
    };
    // A sentence may give the start before the list does.
    let without = |skipped: usize| {
        let visits = (0..).zip(list[skipped..].iter().map(square)).collect();
        Reading { size, visits, first: 0, notation: Some(notation) }
    };
    (0..=usize::from(list.len() > 1 && list[0] == list[1])).rev().map(without).collect()
}
