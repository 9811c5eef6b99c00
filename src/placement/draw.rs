//! Draws a board with its pieces, the squares that they attack, and where a solver's attacks differ.

use super::Placement;
use crate::picture::{Axes, Drawing, Sketch, sketch};
use crate::piece::Square;
use crate::text::{counted, listed};
#[cfg(feature = "cli")]
use anstyle::{AnsiColor, Style};

fn mark(board: &Placement, attacked: &Placement, square: Square) -> char {
    match (board.has(square), attacked.has(square)) {
        (true, _) => 'N',
        (false, true) => 'a',
        (false, false) => '*',
    }
}

/// Rows of `N` for a piece, `a` for an attacked square and `*` for a safe one.
#[cfg(feature = "cli")]
pub fn with_attacks(board: &Placement, attacked: &Placement, colour: bool) -> String {
    let cell = |square: Square| {
        let mark = mark(board, attacked, square);
        let style: Style = match mark {
            _ if !colour => Style::new(),
            'N' => Style::new().bold(),
            'a' => AnsiColor::Red.on_default(),
            _ => AnsiColor::Cyan.on_default(),
        };
        format!("{style}{mark}{style:#}")
    };
    let row = |y: usize| (0..board.width()).map(|x| cell(Square::new(x, y))).collect::<String>() + "\n";
    (0..board.height()).rev().map(row).collect()
}

/// The board with its `right` attacks. If the solver gave attacks of its own, their differences are drawn
/// beside it. `noun` is the legend's word for a piece.
pub fn failure(
    noun: &'static str,
    board: &Placement,
    right: &Placement,
    actual: Option<&Placement>,
) -> Drawing {
    let drawn = sketch(Axes::of_board(board.width(), board.height()), |square| mark(board, right, square));
    let drawn = drawn.titled("Expected attacks", &[["N", noun], ["a", "attacked"], ["*", "safe"]]);
    Drawing::of("", [drawn].into_iter().chain(actual.map(|actual| differences(board, right, actual))))
}

/// The pieces of `board`, with the squares where `actual` attacks differ from the `right` ones.
pub fn differences(board: &Placement, right: &Placement, actual: &Placement) -> Sketch {
    let drawn = sketch(Axes::of_board(board.width(), board.height()), |square| {
        match (right.has(square), actual.has(square)) {
            (false, true) => '+',
            (true, false) => '-',
            _ => mark(board, right, square),
        }
    });
    drawn.titled(
        "Actual attacks",
        &[["a", "rightly attacked"], ["+", "wrongly attacked"], ["-", "wrongly left out"]],
    )
}

/// The board in a few words, such as "2 knights on a1 and c2". `noun` is the word for a piece.
pub fn brief(noun: &str, board: &Placement) -> String {
    match board.count() {
        0 => "the empty board".into(),
        count => format!("{} on {}", counted(count, noun), listed(board.squares(), 6)),
    }
}
