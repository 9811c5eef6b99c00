//! The list of problems, for code that learns only at run time which one it has.

use super::safe_grid::SafeGrid;
use super::safe_squares::SafeSquares;
use crate::model::{Problem, Property, Scope};
use crate::piece::{Piece, Region};
use crate::placement::Size;
use crate::protocol::Protocol;
use crate::text::Error;

/// A new problem is a folder in `problems/`, a name here, and an arm in `with_problem!`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ProblemKind {
    #[default]
    SafeSquares,
    DistanceMap,
    Reach,
    Distance,
    SafeGrid,
    Moves,
}

/// Evaluates an expression in which the name `$P` is the type of the problem `$kind`.
macro_rules! with_problem {
    ($kind:expr, $P:ident => $body:expr) => {{
        use $crate::problems::list::ProblemKind;
        match $kind {
            ProblemKind::SafeSquares => {
                type $P = $crate::problems::safe_squares::SafeSquares;
                $body
            }
            ProblemKind::DistanceMap => {
                type $P = $crate::problems::distance_map::DistanceMap;
                $body
            }
            ProblemKind::Reach => {
                type $P = $crate::problems::reach::Reach;
                $body
            }
            ProblemKind::Distance => {
                type $P = $crate::problems::distance::Distance;
                $body
            }
            ProblemKind::SafeGrid => {
                type $P = $crate::problems::safe_grid::SafeGrid;
                $body
            }
            ProblemKind::Moves => {
                type $P = $crate::problems::moves::Moves;
                $body
            }
        }
    }};
}
pub(crate) use with_problem;

impl ProblemKind {
    /// Those that a file may be found to solve, the likeliest first. A variant of safe-squares is never
    /// found: its options name it. Moves is found from the parameters of a function, and not by trying.
    pub const FINDABLE: [Self; 4] = [Self::SafeSquares, Self::DistanceMap, Self::Reach, Self::Distance];

    pub fn name(self) -> &'static str {
        with_problem!(self, P => P::NAME)
    }

    /// Each `--input` format: its name, its kind as a variable of `--call`, and what it is.
    pub fn formats(self) -> Vec<[&'static str; 3]> {
        with_problem!(self, P => P::formats())
    }
}

/// The options that narrow a problem, or choose a variant of safe-squares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narrowing {
    pub only: Vec<Property>,
    pub piece: Option<Piece>,
    pub size: Option<Size>,
    pub region: Option<Region>,
}

impl Narrowing {
    /// Whether safe-squares is meant for anything but the knight on 8x8.
    pub fn is_variant(&self) -> bool {
        self.piece.as_ref().is_some_and(|piece| !piece.is_knight())
            || self.size.is_some_and(|size| size != [8, 8])
    }

    /// `problem`, unless that is safe-squares and a variant of it is meant.
    pub fn applied_to(&self, problem: ProblemKind) -> ProblemKind {
        if problem == ProblemKind::SafeSquares && self.is_variant() { ProblemKind::SafeGrid } else { problem }
    }

    /// An error if `P` has no use for one of the options.
    pub fn scope<P: Problem>(&self) -> Result<Scope, Error> {
        if P::NAME == SafeGrid::NAME && (self.piece.is_some() || self.size.is_some()) {
            let piece = self.piece.clone().unwrap_or_else(Piece::knight);
            let scope = Scope::new::<P>(&self.only, Some(piece), self.region)?;
            return Ok(Scope { size: Some(self.size.unwrap_or([8, 8])), ..scope });
        }
        if self.size.is_some() && P::NAME != SafeSquares::NAME {
            return Err(Error::new(format!("--size has no meaning for {}", P::NAME)));
        }
        Scope::new::<P>(&self.only, self.piece.clone(), self.region)
    }
}
