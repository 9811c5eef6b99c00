//! The recursive definition, by search, square by square.

use super::{as_answer, search, window};
use crate::reach::{Query, Reach};
use crate::solver::{Solvers, one_by_one};

pub fn solvers() -> Solvers<Reach> {
    let moves = |query: &Query| {
        as_answer(
            window::exactly(query, search::MOST_SQUARES, search::in_window)
                .map(|found| found.map(|(moves, _)| moves)),
        )
    };
    vec![Box::new(one_by_one("naive".into(), moves).described("the recursive definition, by search"))]
}
