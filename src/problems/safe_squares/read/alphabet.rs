//! Turns 64 cells into a board, and detects which character is the knight if the user has not said.

use super::line::cells_of;
use crate::piece::diagram;
use crate::placement::chars::{Chars, is_usual_empty, is_usual_knight};
use crate::problems::safe_squares::Board;
use crate::text::counted;

/// The cells of one row.
pub type CellRow = [char; 8];

/// The index of a row, and what is wrong in it.
type RowError = (usize, String);

/// Reads the boards of one text, and remembers their characters.
pub struct Alphabet {
    chars: Option<Chars>,
    /// Whether the user gave the characters, so that they are not detected.
    named: bool,
    /// Whether a board has had other pieces on it, so that a `K` is a king.
    has_seen_position: bool,
}

impl Alphabet {
    pub fn new(named: Option<Chars>) -> Self {
        Self { chars: named, named: named.is_some(), has_seen_position: false }
    }

    /// The bytes of a knight and an empty square, if they are safe for the fast path: a line of only these
    /// two could be nothing but cells.
    pub fn plain_bytes(&self) -> Option<[u8; 2]> {
        if self.has_seen_position {
            return None;
        }
        let Chars { knight, empty } = self.chars?;
        let is_plain = "NnKkXx#".contains(knight) && "*._".contains(empty) || (knight, empty) == ('1', '0');
        is_plain.then_some([knight as u8, empty as u8])
    }

    pub fn read(&mut self, rows: &[CellRow; 8]) -> Result<Board, RowError> {
        let cells = rows.as_flattened();
        self.has_seen_position |= !self.named && diagram::is_position(cells);
        if self.has_seen_position && cells.iter().all(|&cell| diagram::is_cell(cell)) {
            let knights = (0..64).filter(|&index| diagram::is_knight(cells[index]));
            return Ok(Board(knights.map(|index| 1 << (index ^ 56)).sum()));
        }
        match self.chars.map(|chars| read_as(rows, chars)) {
            Some(read) if read.is_ok() || self.named => read,
            // A later board may change to other usual characters. An unusual one is a slip of the finger.
            Some(read)
                if !rows.as_flattened().iter().all(|&c| is_usual(c))
                    && self.chars.is_some_and(is_settled) =>
            {
                read
            }
            _ => {
                let chars = detect(rows)?;
                self.chars = Some(chars);
                read_as(rows, chars)
            }
        }
    }
}

/// Gives the same character for all those that mean the same, such as `n`, `N` and `♞`.
fn canonical(c: char) -> char {
    if diagram::is_knight(c) { 'N' } else { c.to_ascii_uppercase() }
}

/// Whether `c` usually stands for a knight, in either letter case, or for an empty square.
pub fn is_usual(c: char) -> bool {
    is_usual_knight(canonical(c)) || is_usual_empty(c)
}

/// Stands for a character that the board did not show.
const UNSEEN: char = '\n';

/// Whether both characters have been seen.
fn is_settled(chars: Chars) -> bool {
    chars.knight != UNSEEN && chars.empty != UNSEEN
}

fn read_as(rows: &[CellRow; 8], chars: Chars) -> Result<Board, RowError> {
    let mut board: u64 = 0;
    for (index, &cell) in rows.as_flattened().iter().enumerate() {
        if cell == chars.knight || (cell != chars.empty && canonical(cell) == canonical(chars.knight)) {
            board |= 1 << (index ^ 56);
        } else if canonical(cell) != canonical(chars.empty) {
            let Chars { knight, empty } = chars;
            let cause = format!(
                "cell {} is {cell:?}, but a knight is {knight:?} and an empty square {empty:?}",
                index % 8 + 1
            );
            return Err((index / 8, cause));
        }
    }
    Ok(Board(board))
}

/// Works out the knight and the empty square from the characters of one board.
fn detect(rows: &[CellRow; 8]) -> Result<Chars, RowError> {
    let cells = rows.as_flattened();
    let mut kinds: Vec<char> = Vec::new();
    for &cell in cells {
        if !kinds.iter().any(|&kind| canonical(kind) == canonical(cell)) {
            kinds.push(cell);
        }
    }
    // Of three or more, keep the likeliest two, so that the error points at the stray one.
    let times = |kind: char| cells.iter().filter(|&&cell| canonical(cell) == canonical(kind)).count();
    kinds.sort_by_cached_key(|&kind| (!is_usual(kind), std::cmp::Reverse(times(kind))));
    let likeness = |c: char| i32::from(is_usual_knight(canonical(c))) - i32::from(is_usual_empty(c));
    let pair = match kinds[..] {
        [only] => (only, UNSEEN),
        [first, ..] => {
            (first, kinds[1..].iter().copied().find(|&c| likeness(c) != likeness(first)).unwrap_or(kinds[1]))
        }
        [] => unreachable!("a board has 64 cells"),
    };
    match likeness(pair.0) - likeness(pair.1) {
        1.. => Ok(Chars { knight: pair.0, empty: pair.1 }),
        ..0 => Ok(Chars { knight: pair.1, empty: pair.0 }),
        0 => {
            let doubt = match pair {
                (only, UNSEEN) => format!("whether {only:?} is a knight or an empty square"),
                (first, second) => format!("which of {first:?} and {second:?} is the knight"),
            };
            Err((0, format!("it is ambiguous {doubt}: name the knight and the empty square with --chars")))
        }
    }
}

/// The board of a case: 8 strings, in `chars` or else in any usual characters.
pub fn board_of_rows(rows: &[String], chars: Option<Chars>) -> Result<Board, String> {
    let row = |(number, text): (usize, &String)| {
        let cells = cells_of(text, chars);
        CellRow::try_from(&cells[..])
            .map_err(|_| format!("row {number} has {}; it needs 8", counted(cells.len(), "cell")))
    };
    let rows: Vec<CellRow> = (1..).zip(rows).map(row).collect::<Result<_, _>>()?;
    let rows: &[CellRow; 8] = rows[..]
        .try_into()
        .map_err(|_| format!("the board has {}; it needs 8", counted(rows.len(), "row")))?;
    // A case cannot be given --chars, so it may use no unusual character.
    let is_detectable = || rows.as_flattened().iter().all(|&c| is_usual(c)) && detect(rows).is_ok();
    let chars = if chars.is_none() && !is_detectable() { Some(Chars::default()) } else { chars };
    Alphabet::new(chars).read(rows).map_err(|(row, cause)| format!("row {}: {cause}", row + 1))
}
