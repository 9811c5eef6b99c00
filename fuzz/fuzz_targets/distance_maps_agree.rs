//! Every solver and back end gives the same map.
#![no_main]

use knightcheck::distance_map::{Board, DistanceMap};
use knightcheck_fuzz::Panel;
use std::sync::LazyLock;

static PANEL: LazyLock<Panel<DistanceMap>> = LazyLock::new(Panel::default);

libfuzzer_sys::fuzz_target!(|board: Board| PANEL.assert_unanimous(board));
