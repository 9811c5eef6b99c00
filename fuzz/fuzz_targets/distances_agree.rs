//! Every solver gives the same number of moves.
#![no_main]

use knightcheck::distance::{Distance, Journey};
use knightcheck_fuzz::Panel;
use std::sync::LazyLock;

static PANEL: LazyLock<Panel<Distance>> = LazyLock::new(Panel::default);

libfuzzer_sys::fuzz_target!(|journey: Journey| PANEL.assert_unanimous(journey));
