//! Maps and failures as pictures.

use super::{Board, Distances};
use crate::picture::{Axes, Drawing, sketch_around};
#[cfg(feature = "cli")]
use crate::picture::{Cell, Picture};
use crate::piece::Square;
use crate::text::{counted, listed};
use std::collections::HashSet;

/// The largest window of a failure that is drawn.
const WINDOW: (usize, usize) = (12, 20);

/// The picture of `distances` on `board`.
#[cfg(feature = "cli")]
pub fn picture<'a>(board: &'a Board, distances: &'a Distances) -> Picture<'a> {
    let axes = Axes::of_board(board.width(), board.height());
    let starts = match board.starts().nth(3) {
        Some(_) => counted(board.starts().count(), "start"),
        None => listed(board.starts().map(|start| axes.name(start)), 3),
    };
    let title = format!("{} from {starts}, on {}x{}", board.piece().title(), board.width(), board.height());
    let cell = |square: Square| match distances.get(square) {
        Some(moves) => Cell::Moves(moves),
        None if board.is_blocked(square) => Cell::Blocked,
        None => Cell::Unreached,
    };
    Picture::new(title, axes, board.piece(), "unreachable", cell)
}

/// A map in a few words.
pub(super) fn outline(map: &Distances) -> String {
    let reached: Vec<i32> = map.rows().into_iter().flatten().filter(|&distance| distance >= 0).collect();
    let (farthest, sum) = (
        reached.iter().max().unwrap_or(&0),
        reached.iter().map(|&distance| i64::from(distance)).sum::<i64>(),
    );
    format!("{}x{} ({} reached, farthest {farthest}, sum {sum})", map.width(), map.height(), reached.len())
}

/// The squares that differ, if the maps are of one size.
fn differences<'a>(
    expected: &'a Distances,
    actual: &'a Distances,
) -> Option<impl Iterator<Item = Square> + 'a> {
    let squares = Axes::of_board(expected.width(), expected.height()).squares();
    let same_size = (actual.width(), actual.height()) == (expected.width(), expected.height());
    same_size.then(|| squares.filter(|&square| actual.raw(square) != expected.raw(square)))
}

/// The square nearest to a start on which the maps differ.
fn first_difference(expected: &Distances, actual: &Distances) -> Option<Square> {
    differences(expected, actual)?.min_by_key(|&square| expected.raw(square) as u32)
}

pub(super) fn contrast(expected: &Distances, actual: &Distances) -> String {
    let Some(square) = first_difference(expected, actual) else {
        return format!(
            "expected a {}x{} map, got {}x{}",
            expected.width(),
            expected.height(),
            actual.width(),
            actual.height()
        );
    };
    let wrong = counted(differences(expected, actual).into_iter().flatten().count(), "wrong square");
    let name = Axes::of_board(expected.width(), expected.height()).name(square);
    format!("expected {} on {name}, got {}; {wrong}", expected.raw(square), actual.raw(square))
}

/// The board and both maps, with `!` on the squares that differ. Of a large board, the part around the
/// nearest such square.
pub(super) fn failure(board: &Board, expected: &Distances, actual: Option<&Distances>) -> Drawing {
    let wrong: HashSet<Square> =
        actual.and_then(|actual| differences(expected, actual)).into_iter().flatten().collect();
    let differs = |square: Square| wrong.contains(&square);
    let focus = actual.and_then(|actual| first_difference(expected, actual)).unwrap_or(Square::new(0, 0));
    let window = |(width, height): (usize, usize), text_of: &dyn Fn(Square) -> String| {
        sketch_around(Axes { width, height, corner: None }, focus, WINDOW.into(), text_of)
    };
    let map = |title: &'static str, map: &Distances| {
        let text_of =
            |square: Square| format!("{}{}", if differs(square) { "!" } else { "" }, map.raw(square));
        window((map.width(), map.height()), &text_of).titled(title, &[])
    };
    let (width, height) = (board.width(), board.height());
    let marks = window((width, height), &|square| board.mark(square).to_string());
    let mut boards = vec![marks.titled("board", &[]), map("expected", expected)];
    let key = &[["!", "differs"]][..usize::from(!wrong.is_empty())];
    boards.extend(actual.map(|actual| map("actual", actual).titled("actual", key)));
    let names = |squares: &mut dyn Iterator<Item = Square>| {
        listed(squares.map(|it| Axes::of_board(width, height).name(it)), 4)
    };
    let blocked = board.blockers().next().map(|_| format!(", with {} blocked", names(&mut board.blockers())));
    let (piece, starts) = (board.piece().title(), names(&mut board.starts()));
    Drawing::of(&format!("{piece} from {starts}, on {width}x{height}{}", blocked.unwrap_or_default()), boards)
}
