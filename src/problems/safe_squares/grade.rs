//! Grades a set of cases for the knight on 8x8. Unlike a variant's grade, it also counts moved attacks and
//! named faults.

use super::faults::{EFFORT, all};
use super::{Board, SafeSquares};
use crate::model::Scope;
use crate::placement::Placement;
use crate::placement::fault_cover::Effort;
use crate::placement::fault_set::Faults;
use crate::placement::grade::Graded;

impl Graded for SafeSquares {
    fn faults(_: &Scope) -> Faults {
        all(true)
    }

    fn effort(_: usize) -> Effort {
        EFFORT
    }

    fn input(placement: Placement, _: &Scope) -> Board {
        placement.into()
    }
}
