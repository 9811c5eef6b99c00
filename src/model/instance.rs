//! One input of a judge, as plain values, and the rules that say which of them an exercise has.

use crate::piece::{Piece, Point, Trip};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Debug;

/// An input of any exercise. It has only the parts that the exercise mentions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Instance {
    /// Only a trip has one. An exercise's piece is its reference's business.
    #[serde(skip)]
    pub piece: Option<Piece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Point>,
    /// In rising order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blockers: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub knights: Vec<Point>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub numbers: BTreeMap<String, i64>,
    /// A number on each square, in rows from the top.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbered_board: Vec<Vec<i64>>,
}

impl Instance {
    /// Its board and its ends. An end that it lacks is the first square.
    pub fn trip(&self) -> Trip {
        let [start, target] = [self.start, self.target].map(Option::unwrap_or_default);
        let piece = self.piece.clone().unwrap_or_else(Piece::knight);
        Trip { piece, size: self.size, start, target, blockers: self.blockers.clone() }
    }

    pub fn area(&self) -> i64 {
        self.size.map_or(0, |[width, height]| width * height)
    }

    pub fn is_on_board(&self, point: Point) -> bool {
        self.size.is_none_or(|size| (0..2).all(|axis| (0..size[axis]).contains(&point[axis])))
    }
}

impl From<Trip> for Instance {
    fn from(Trip { piece, size, start, target, blockers }: Trip) -> Self {
        let (piece, start, target) = (Some(piece), Some(start), Some(target));
        Self { piece, size, start, target, blockers, ..Self::default() }
    }
}

/// Inputs that are run together. A failure among them ends the check.
#[derive(Clone)]
pub struct Stage {
    pub name: &'static str,
    pub inputs: Vec<Instance>,
}

/// What an exercise asks, and the right answers.
pub trait Rules: Debug + Send + Sync {
    /// A random input, the same for the same `seed`.
    fn generate(&self, seed: u64) -> Instance;

    fn admits(&self, instance: &Instance) -> bool;

    /// Its fixed list of inputs, from the cheapest.
    fn stages(&self) -> Vec<Stage>;

    /// The right answer to each input, where one can be had.
    fn answers(&self, inputs: &[Instance]) -> Vec<Option<String>>;

    /// Makes sure that those answers come again, before a solver is blamed for differing from them.
    fn ask_again(&self, inputs: &[Instance]);
}
