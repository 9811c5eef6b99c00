//! The reader of `map` never panics, and a board that it reads can be printed and read again.
#![no_main]

use knightcheck::distance_map::Board;
use knightcheck::internal::Grid;

fn read(text: &[u8]) -> Option<Board> {
    let mut grid = Grid::read(text).ok()?;
    grid.piece = None;
    grid.into_board().ok()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(board) = read(text) {
        assert_eq!(read(board.to_string().as_bytes()), Some(board));
    }
});
