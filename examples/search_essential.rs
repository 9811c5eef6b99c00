//! Searches for the fewest boards that catch every one-attack fault and every named kind, and prints
//! them as a case file: `cargo run --release --example search_essential -- SEED VISITS`.
//!
//! The file's `source` records the arguments that made it.

use knightcheck::Case;
use knightcheck::internal::{essential_boards, new_case, write_cases};
use knightcheck::safe_squares::{Answer, Board, SafeSquares, count};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [seed, visits] = numbers[..] else { return Err("usage: search_essential SEED VISITS".into()) };
    let mut boards = essential_boards(seed, visits as usize);
    boards.sort_by_key(|board| board.count_ones());
    let case = |(number, board): (usize, u64)| {
        new_case(&format!("{number:02}"), "", Board(board), Answer::Count(count(board).into()))
    };
    let cases: Vec<Case<SafeSquares>> = (1..).zip(boards).map(case).collect();
    let source = format!(
        "Together these catch all 4,032 faults that add or drop one attack, and every named kind. Found by \
         `search_essential {seed} {visits}`; a test confirms the answers with cozy-chess."
    );
    print!("{}", write_cases(&source, &cases));
    Ok(())
}
