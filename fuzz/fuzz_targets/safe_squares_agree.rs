//! Every solver and back end gives the same count.
#![no_main]

use knightcheck::safe_squares::{Board, SafeSquares};
use knightcheck_fuzz::Panel;
use std::sync::LazyLock;

static PANEL: LazyLock<Panel<SafeSquares>> = LazyLock::new(Panel::default);

libfuzzer_sys::fuzz_target!(|board: Board| PANEL.assert_unanimous(board));
