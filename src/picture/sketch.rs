//! One board with a text on each square. It prints as aligned plain text, and the page draws it too.

use crate::piece::Square;
use std::fmt;

/// The size of a board, and what its files and ranks are called.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    /// The number of files.
    pub width: usize,
    /// The number of ranks.
    pub height: usize,
    /// The coordinates of the bottom left square, where the axes are numbered and not named as in chess.
    pub corner: Option<(i128, i128)>,
}

impl Axes {
    /// Named as in chess while the alphabet lasts, and numbered from 0 on a wider board.
    pub fn of_board(width: usize, height: usize) -> Self {
        Self { width, height, corner: (width > 26).then_some((0, 0)) }
    }

    /// Every square, bottom row first.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        Square::all(self.width, self.height)
    }

    /// Whether `square` has the colour of a1, or of 0,0.
    #[cfg(feature = "cli")]
    pub fn is_dark(&self, square: Square) -> bool {
        let (left, bottom) = self.corner.unwrap_or_default();
        (left + bottom + (square.x + square.y) as i128) % 2 == 0
    }

    /// The label of column `x`.
    pub fn file(&self, x: usize) -> String {
        self.corner.map_or_else(
            || char::from(b'a' + x as u8).to_string(),
            |(left, _)| (left + x as i128).to_string(),
        )
    }

    /// The label of row `y`.
    pub fn rank(&self, y: usize) -> String {
        (self.corner.map_or(1, |(_, bottom)| bottom) + y as i128).to_string()
    }

    /// What these axes call `square`.
    pub fn name(&self, square: Square) -> String {
        let gap = if self.corner.is_some() { "," } else { "" };
        format!("{}{gap}{}", self.file(square.x), self.rank(square.y))
    }

    /// The length of the longest file label.
    #[cfg(feature = "cli")]
    pub fn file_label_width(&self) -> usize {
        self.file(0).len().max(self.file(self.width - 1).len())
    }

    /// The length of the longest rank label.
    #[cfg(feature = "cli")]
    pub fn rank_label_width(&self) -> usize {
        self.rank(0).len().max(self.rank(self.height - 1).len())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch {
    pub title: &'static str,
    /// The label and the squares of each rank, from the top.
    pub ranks: Vec<(String, Vec<String>)>,
    pub files: Vec<String>,
    /// Marks with their meanings.
    pub key: Vec<[&'static str; 2]>,
}

impl Sketch {
    pub fn titled(self, title: &'static str, key: &[[&'static str; 2]]) -> Self {
        Self { title, key: key.to_vec(), ..self }
    }
}

/// Its squares, with ranks on the left and files below.
impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.ranks.iter().flat_map(|(_, cells)| cells).chain(&self.files);
        let width = cells.map(|text| text.chars().count()).max().unwrap_or(1);
        let margin = self.ranks.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        for (label, cells) in
            self.ranks.iter().map(|(label, cells)| (&**label, cells)).chain([("", &self.files)])
        {
            let cells: String = cells.iter().map(|cell| format!(" {cell:>width$}")).collect();
            writeln!(f, "{label:>margin$}{cells}")?;
        }
        Ok(())
    }
}

/// The board of `axes`, with each square's text.
pub fn sketch<T: ToString>(axes: Axes, text_of: impl Fn(Square) -> T) -> Sketch {
    let row = |y: usize| (0..axes.width).map(|x| text_of(Square::new(x, y)).to_string()).collect();
    let ranks = (0..axes.height).rev().map(|y| (axes.rank(y), row(y))).collect();
    Sketch { ranks, files: (0..axes.width).map(|x| axes.file(x)).collect(), ..Sketch::default() }
}

/// Like [`sketch`], but draws at most `most` files and ranks around `focus`. If that is only part of the
/// board, the axes are numbered.
pub fn sketch_around(
    whole: Axes,
    focus: Square,
    most: [usize; 2],
    text_of: &dyn Fn(Square) -> String,
) -> Sketch {
    let (width, height) = (whole.width.min(most[0]), whole.height.min(most[1]));
    let low = |at: usize, shown: usize, side: usize| at.saturating_sub(shown / 2).min(side - shown);
    let (left, bottom) = (low(focus.x, width, whole.width), low(focus.y, height, whole.height));
    let first = whole.corner.or(((width, height) != (whole.width, whole.height)).then_some((0, 0)));
    let corner = first.map(|(x, y)| (x + left as i128, y + bottom as i128));
    sketch(Axes { width, height, corner }, |at| text_of(Square::new(left + at.x, bottom + at.y)))
}

/// Blocks of plain text, next to each other.
pub fn side_by_side(blocks: &[String]) -> String {
    let blocks: Vec<Vec<&str>> = blocks.iter().map(|block| block.lines().collect()).collect();
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let row = |y: usize| blocks.iter().map(|lines| format!("{}  ", lines.get(y).unwrap_or(&""))).collect();
    crate::text::table(&(0..height).map(row).collect::<Vec<Vec<String>>>())
}
