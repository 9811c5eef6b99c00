//! Counts a batch of 8x8 boards, and prints the counts at speed.

use crate::cli::output::{self, Stop};
use crate::harness::ask_all;
use crate::model::{Outcome, Solver};
use crate::problems::safe_squares::draw::with_attacks;
use crate::problems::safe_squares::{Answer, Board, SafeSquares, count_many};

pub struct Printer<'a> {
    /// `None` for the default, whose kernel is called without wrapping each count in an outcome.
    solver: Option<&'a dyn Solver<SafeSquares>>,
    show: bool,
    counts: Vec<u8>,
    text: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub fn new(solver: Option<&'a dyn Solver<SafeSquares>>, show: bool) -> Self {
        Self { solver, show, counts: Vec::new(), text: Vec::new() }
    }

    pub fn answer(&mut self, boards: &[u64]) -> Result<(), Stop> {
        self.counts.resize(boards.len(), 0);
        match self.solver {
            Some(solver) => self.counts = counts_by(solver, boards)?,
            None => count_many(boards, &mut self.counts),
        }
        if self.show {
            let colour = output::wants_colour();
            let drawn =
                |(&board, count): (&u64, &u8)| format!("{}{count}\n", with_attacks(Board(board), colour));
            return output::print(boards.iter().zip(&self.counts).map(drawn).collect::<String>().as_bytes());
        }
        // Each count's line is written as four bytes, and the next starts where it really ends.
        self.text.resize(4 * boards.len(), 0);
        let mut end = 0;
        for &count in &self.counts {
            let (line, length) = LINES[usize::from(count)];
            self.text[end..end + 4].copy_from_slice(&line);
            end += usize::from(length);
        }
        output::print(&self.text[..end])
    }
}

/// For each count, its digits and a newline, and how many bytes those are.
const LINES: [([u8; 4], u8); 256] = {
    let mut lines = [([0; 4], 0); 256];
    let mut count = 0;
    while count < 256 {
        let digits = [count / 100, count / 10 % 10, count % 10];
        let line = u32::from_le_bytes([
            b'0' + digits[0] as u8,
            b'0' + digits[1] as u8,
            b'0' + digits[2] as u8,
            b'\n',
        ]);
        let zeros = (count < 100) as u8 + (count < 10) as u8;
        lines[count] = ((line >> (8 * zeros)).to_le_bytes(), 4 - zeros);
        count += 1;
    }
    lines
};

fn counts_by(solver: &dyn Solver<SafeSquares>, boards: &[u64]) -> Result<Vec<u8>, Stop> {
    let boards: Vec<Board> = boards.iter().copied().map(Board).collect();
    let count = |(board, outcome): (&Board, Outcome<Answer>)| {
        let count = match outcome {
            Outcome::Answer(Answer::Count(count)) => u8::try_from(count).ok(),
            Outcome::Answer(Answer::Mask(mask)) => Some((board.0 | mask as u64).count_zeros() as u8),
            _ => None,
        };
        count.ok_or_else(|| Stop::because(format!("{} gave no answer for {board:?}", solver.name())))
    };
    boards.iter().zip(ask_all(solver, &boards)).map(count).collect()
}
