//! Random journeys.

use super::Journey;
use crate::model::dice::Dice;
use crate::model::{Ground, Limits, Property, Scope};
use arbitrary::{Arbitrary, Unstructured};

/// Long enough for distances that do not fit in a signed byte.
const LONGEST_SIDE: i64 = 300;

pub(super) fn generate(dice: &mut impl Dice, scope: &Scope) -> Journey {
    let limits = Limits {
        // Past 8, to reach the jumps that are too long for a tile.
        piece: Some(scope.random_piece(dice, 10)),
        ground: Ground::Boards { sides: [1, LONGEST_SIDE], is_oblong: !scope.has(Property::Square) },
        ends: [None; 2],
        has_blockers: !scope.has(Property::NoBlockers) && dice.one_in(2),
        numbered_from: None,
    };
    Journey(limits.generate(dice))
}

impl<'a> Arbitrary<'a> for Journey {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(generate(bytes, &Scope::default()))
    }
}
