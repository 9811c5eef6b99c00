#![no_main]
use knightcheck::safe_squares::{Board, mask_solver};
libfuzzer_sys::fuzz_target!(|board: Board| {
    knightcheck::assert_agrees(&mask_solver("mine", my_engine::knight_attacks), &[board]);
});
