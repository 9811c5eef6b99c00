#![no_main]
use knightcheck::safe_squares::{Board, solver};
libfuzzer_sys::fuzz_target!(|board: Board| {
    knightcheck::assert_agrees(&solver("mine", my_engine::safe_squares), &[board]);
});
