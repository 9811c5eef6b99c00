//! Every solver counts the same safe squares, for any piece and size.
#![no_main]

use knightcheck::safe_grid::{Board, SafeGrid};
use knightcheck_fuzz::Panel;
use std::sync::LazyLock;

static PANEL: LazyLock<Panel<SafeGrid>> = LazyLock::new(Panel::default);

libfuzzer_sys::fuzz_target!(|board: Board| PANEL.assert_unanimous(board));
