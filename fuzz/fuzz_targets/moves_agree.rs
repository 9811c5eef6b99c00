//! Every solver gives the knight the same moves.
#![no_main]

use knightcheck::moves::{Moves, Position};
use knightcheck_fuzz::Panel;
use std::sync::LazyLock;

static PANEL: LazyLock<Panel<Moves>> = LazyLock::new(Panel::default);

libfuzzer_sys::fuzz_target!(|position: Position| PANEL.assert_unanimous(position));
