//! Every solver that answers gives the same number of moves, and every route can be played.
//!
//! Targets up to 400 squares away are far enough for `lattice` to make most moves by arithmetic, and near
//! enough for the searches to check it. Beyond that, its answers are held to one another.
#![no_main]

use knightcheck::reach::{Query, Reach, Region, route};
use knightcheck_fuzz::Panel;
use std::sync::LazyLock;

static PANEL: LazyLock<Panel<Reach>> = LazyLock::new(Panel::default);

libfuzzer_sys::fuzz_target!(|query: Query| {
    PANEL.assert_unanimous(query.clone());
    let Ok(found) = route(&query) else { return assert_eq!(query.region(), Region::Quadrant, "{query}") };
    if let Some(route) = &found {
        let mut here = query.start().map(i128::from);
        for leg in route.legs() {
            here = [
                here[0] + i128::from(leg.jump.dx) * leg.times as i128,
                here[1] + i128::from(leg.jump.dy) * leg.times as i128,
            ];
            assert!(query.piece().jumps().contains(&leg.jump), "{query}: {route:?}");
            assert!(query.region() == Region::Plane || (here[0] >= 0 && here[1] >= 0), "{query}: {route:?}");
        }
        assert_eq!(here, query.target().map(i128::from), "{query}: {route:?}");
    }
    // On the plane, no square one jump back may be more than one move nearer.
    for jump in query.piece().jumps().iter().filter(|_| query.region() == Region::Plane) {
        let back = [query.target()[0] - i64::from(jump.dx), query.target()[1] - i64::from(jump.dy)];
        if let Ok(Ok(Some(before))) =
            Query::new(query.piece().clone(), Region::Plane, query.start(), back).as_ref().map(route)
        {
            assert!(found.as_ref().is_some_and(|route| route.moves() <= before.moves() + 1), "{query}");
        }
    }
});
