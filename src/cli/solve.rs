//! `knightcheck solve`

use super::output::{self, Exit, Stop};
use super::selection::VariantArgs;
use super::solve_variant;
use super::source::Source;
use crate::cover::chars::Chars;
use crate::cover::formats::Format;
use crate::harness::ask_all;
use crate::model::{Outcome, Solver};
use crate::problems::safe_squares::draw::with_attacks;
use crate::problems::safe_squares::read::{BoardReader, Notation};
use crate::problems::safe_squares::{Answer, Board, SafeSquares, count_many};
use std::path::PathBuf;

const BATCH: usize = 1 << 14;

const DEFAULT_SOLVER: &str = "simd";

/// Count the safe squares of each board in a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'c6 g2 a1' | knightcheck solve --show
  knightcheck solve boards.txt
  knightcheck solve --chars XO boards.txt
  echo 'c6 j10' | knightcheck solve --piece camel --size 10x10 --show")]
pub struct Args {
    /// Boards in any format; without it, standard input
    file: Option<PathBuf>,
    /// Draw each board before its count, with attacked squares marked `a`
    #[arg(long)]
    show: bool,
    /// The built-in solver to use [default: the fastest]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Turn detection off: grid, line, json, matrix, cells, flat, bitboard, hex, squares or fen
    #[arg(long, value_name = "FORMAT")]
    input: Option<Format>,
    /// The character for a knight, then the one for an empty square
    #[arg(long, value_name = "XY", allow_hyphen_values = true)]
    chars: Option<Chars>,
    #[command(flatten)]
    variant: VariantArgs,
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    if args.variant.is_variant() {
        let source = Source::new(args.file.as_deref());
        let notation = Notation { format: args.input, chars: args.chars };
        return solve_variant::run(&source, notation, &args.variant, args.solver.as_deref(), args.show);
    }
    let name = args.solver.as_deref().unwrap_or(DEFAULT_SOLVER);
    let solver = crate::cli::solvers::built_in::<SafeSquares>(name)?;
    if let Some(reason) = solver.unavailable() {
        return Err(Stop::because(format!("{} cannot run: {reason}", solver.name())));
    }
    if let (Some(format), Some(_)) = (args.input.filter(|format| !format.has_chars()), args.chars) {
        output::note(format!("warning: --chars has no effect with --input {format}"));
    }
    let source = Source::new(args.file.as_deref());
    let notation = Notation { format: args.input, chars: args.chars };
    let mut reader = BoardReader::new(source.open()?, notation).map_err(|error| source.blame(error))?;
    let is_default = name == DEFAULT_SOLVER;
    let mut printer = Printer {
        solver: (!is_default).then_some(solver.as_ref()),
        show: args.show,
        counts: Vec::new(),
        text: Vec::new(),
    };
    let mut boards: Vec<u64> = Vec::new();
    loop {
        let before = boards.len();
        let read = reader.read_many(&mut boards);
        let is_last = read.is_err() || boards.len() == before;
        if is_last || boards.len() >= BATCH || reader.would_wait() {
            printer.answer(&boards)?;
            boards.clear();
        }
        if is_last {
            return read.map(|()| Exit::AllWell).map_err(|error| source.blame(error));
        }
    }
}

struct Printer<'a> {
    /// `None` for the default, whose kernel is called without wrapping each count in an outcome.
    solver: Option<&'a dyn Solver<SafeSquares>>,
    show: bool,
    counts: Vec<u8>,
    text: Vec<u8>,
}

impl Printer<'_> {
    fn answer(&mut self, boards: &[u64]) -> Result<(), Stop> {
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
