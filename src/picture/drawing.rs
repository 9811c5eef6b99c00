//! The picture of a failure or of a fault, as a value from which each form of report is written.

use super::{Sketch, side_by_side};
use std::fmt;

/// Boards that are wider than this together stand one below the other.
const MOST_COLUMNS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Line(String),
    /// They stand side by side, and the last says the most.
    Boards(Vec<Sketch>),
}

impl Drawing {
    /// The lines of `text`, and then the `boards`.
    pub fn of(text: &str, boards: impl IntoIterator<Item = Sketch>) -> Self {
        let boards = Some(Vec::from_iter(boards)).filter(|it| !it.is_empty());
        Self(text.lines().map(|line| Part::Line(line.into())).chain(boards.map(Part::Boards)).collect())
    }

    pub fn then(self, next: Self) -> Self {
        Self([self.0, next.0].concat())
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| if let Part::Line(line) = part { Some(&**line) } else { None })
    }

    /// The board that says the most.
    pub fn last_board(&self) -> Option<&Sketch> {
        self.0
            .iter()
            .rev()
            .find_map(|part| if let Part::Boards(boards) = part { boards.last() } else { None })
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Line(line) => writeln!(f, "{line}"),
            Part::Boards(boards) => f.write_str(&as_text(boards)),
        })
    }
}

fn as_text(boards: &[Sketch]) -> String {
    let with_key = |board: &Sketch| {
        let key: String = board.key.iter().map(|[mark, meaning]| format!("{mark} {meaning}\n")).collect();
        let title = if boards.len() > 1 { format!("{}\n", board.title) } else { String::new() };
        title + &side_by_side(&[board.to_string(), key])
    };
    let blocks: Vec<String> = boards.iter().map(with_key).collect();
    let width: usize = blocks.iter().filter_map(|block| block.lines().map(str::len).max()).sum();
    if width <= MOST_COLUMNS { side_by_side(&blocks) } else { blocks.concat() }
}
