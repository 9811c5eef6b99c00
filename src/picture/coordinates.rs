//! Squares in a solver's own coordinates. Diagnoses name squares as chess does, and this puts that in its terms.

use super::{Drawing, Part};

/// How a solver writes a square as two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    pub size: [usize; 2],
    /// The number from which it counts.
    pub first: i64,
    /// Whether it counts the files from the right, and whether the ranks from the top.
    pub flips: [bool; 2],
    pub is_row_first: bool,
}

impl Coordinates {
    /// Its number for the file (0) or the rank (1) that chess calls `name`.
    fn number(self, axis: usize, name: &str) -> Option<String> {
        let at = match (axis, name.as_bytes()) {
            (0, [letter @ b'a'..=b'z']) => usize::from(letter - b'a'),
            (0, _) => return None,
            _ => name.parse::<usize>().ok()?.checked_sub(1)?,
        };
        let from_the_end = self.size[axis].checked_sub(at + 1)?;
        Some((self.first + if self.flips[axis] { from_the_end } else { at } as i64).to_string())
    }

    fn pair(self, mut numbers: [String; 2]) -> String {
        numbers.rotate_left(self.is_row_first.into());
        format!("({})", numbers.join(","))
    }

    /// Our own `sentences`, with a square such as b1 as (1,0), and a rank or a file as (*,0) or (1,*).
    pub fn restate(self, sentences: &str) -> String {
        let (mut words, mut listed_axis): (Vec<String>, Option<usize>) = (Vec::new(), None);
        let axis_of =
            |word: &str| ["file", "rank"].iter().position(|it| word.trim_end_matches([' ', 's']) == *it);
        for piece in sentences.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
            let (word, end) =
                piece.split_at(piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).len());
            let heading = words.last().and_then(|it| axis_of(it));
            let line = heading.or(listed_axis).and_then(|axis| Some((axis, self.number(axis, word)?)));
            let square =
                word.split_at_checked(1).and_then(|(x, y)| Some([self.number(0, x)?, self.number(1, y)?]));
            let Some((axis, number)) = line else {
                listed_axis = listed_axis.filter(|_| ["", "and", "or"].contains(&word));
                // A rank of a FEN may look like a square.
                let is_in_a_fen = end == "/" || words.last().is_some_and(|it| it.ends_with('/'));
                words.push(square.filter(|_| !is_in_a_fen).map_or(piece.into(), |it| self.pair(it) + end));
                continue;
            };
            if let Some(noun) = words.pop_if(|_| heading.is_some()) {
                listed_axis = heading.filter(|_| noun.ends_with("s "));
            }
            // A list ends with the item after its "and".
            listed_axis = listed_axis.filter(|_| words.last().is_none_or(|it| it != "and " && it != "or "));
            words
                .push(self.pair([0, 1].map(|at| if at == axis { number.clone() } else { "*".into() })) + end);
        }
        words.concat()
    }

    /// The same for a drawing. Axes that are numbered already are left alone.
    pub fn redraw(self, mut drawing: Drawing) -> Drawing {
        for part in &mut drawing.0 {
            match part {
                Part::Line(line) => *line = self.restate(line),
                Part::Boards(boards) => {
                    for board in boards.iter_mut().filter(|it| it.files[0] == "a") {
                        let ranks = board.ranks.iter_mut().map(|(label, _)| (1, label));
                        for (axis, label) in ranks.chain(board.files.iter_mut().map(|label| (0, label))) {
                            *label = self.number(axis, label).unwrap_or_default();
                        }
                    }
                }
            }
        }
        drawing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_ranks_and_files_get_the_solvers_numbers() {
        let plain = Coordinates { size: [8, 8], first: 0, flips: [false; 2], is_row_first: false };
        let text = "On 8x8, b1 misses rank 1 or file a, files g and h, and a file on the left of u64.";
        let restated = "On 8x8, (1,0) misses (*,0) or (0,*), (6,*) and (7,*), and a file on the left of u64.";
        assert_eq!(plain.restate(text), restated);
        let grid = Coordinates { first: 1, flips: [false, true], is_row_first: true, ..plain };
        assert_eq!(grid.restate("b1, rank 8."), "(8,2), (1,*).");
    }
}
