//! The far method at two distances, against the search.

mod timing;

use knightcheck::Problem;
use knightcheck::internal::NAMED_PIECES;
use knightcheck::reach::{Query, Reach, Region, route};
use std::hint::black_box;
use timing::{contender, race};

fn main() {
    let naive = Reach::solvers().swap_remove(0);
    for (name, _) in NAMED_PIECES {
        let query = |target: [i64; 2]| {
            Query::new(name.parse().expect("it is named"), Region::Plane, [0, 0], target)
                .expect("it is in range")
        };
        // The diagonal, an axis, the line of a jump and a square of no special kind.
        let targets =
            |far: i64| [[far, far], [0, far], [far / 2 + 2, far], [far / 7 * 2, far - 2]].map(query);
        let (near, far, searched) =
            (targets(10_000), targets(1_000_000_000_000_000_000), [0; 4].map(|_| query([1000, 1000])));
        let contenders = vec![
            contender("lattice, 10^18", || black_box(&far).each_ref().map(route)),
            contender("lattice, 10^4", || black_box(&near).each_ref().map(route)),
            contender("the search to (1000,1000)", || naive.solve(&searched)),
        ];
        race(&format!("{name}, time a target"), 4, contenders);
    }
}
