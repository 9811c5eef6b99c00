//! To which squares a knight can move, among its own and the enemy's pieces. Pins and check play no part.
//!
//! ```
//! use knightcheck::moves::{self, Position};
//!
//! let position = Position::new("4k3/8/8/8/8/5p2/4P3/4K1N1 w - - 0 1", "g1".parse()?)?;
//! let (f3, h3) = (1 << 21, 1 << 23);
//! assert_eq!(moves::targets(&position), f3 | h3);
//! # Ok::<(), knightcheck::Error>(())
//! ```

mod answer;
#[cfg(feature = "cli")]
pub(crate) mod conventions;
mod diagnosis;
mod draw;
pub(crate) mod generator;
mod input;
mod legality;
mod solvers;

pub use answer::Answer;
pub use input::Position;

use crate::model::random::Rng;
use crate::model::{
    Catalogue, Diagnosis, Explain, Generate, Probe, Problem, Property, Reference, Scope, Solver, one_by_one,
};
use crate::picture::Drawing;
use crate::text::counted;

/// The squares to which the knight can move. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
#[inline]
pub fn targets(position: &Position) -> u64 {
    solvers::bitboard::targets(position)
}

/// A solver from a function that gives those squares.
///
/// ```
/// use knightcheck::moves;
/// use knightcheck::safe_squares::attacks;
///
/// knightcheck::assert_conforms(&moves::solver("mine", |it| attacks(1 << it.square()) & !it.own()));
/// ```
pub fn solver<F: Fn(&Position) -> u64 + Send + Sync>(name: &str, targets: F) -> impl Solver<Moves> + use<F> {
    one_by_one(name.to_owned(), move |position: &Position| Some(Answer::from(targets(position))))
}

/// The moves [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves;

impl Problem for Moves {
    const NAME: &'static str = "moves";
    const REFERENCES: &'static [&'static Reference<Self>] =
        &[&solvers::bitboard::REFERENCE, &solvers::naive::REFERENCE];

    type Input = Position;
    type Answer = Answer;

    fn solvers() -> Vec<Box<dyn Solver<Self>>> {
        solvers::all()
    }
}

impl Generate<Self> for Moves {
    const BATCH_LIMIT: usize = 1 << 12;
    const PROPERTIES: &'static [Property] = &[Property::Knight];

    fn generate(rng: &mut impl Rng, _: &Scope) -> Position {
        generator::generate(rng)
    }

    fn admits(_: &Scope, _: &Position) -> bool {
        true
    }

    fn smaller(position: &Position) -> Vec<Position> {
        generator::smaller(position)
    }

    fn size(position: &Position) -> u128 {
        position.occupied().count_ones().into()
    }
}

impl Explain<Self> for Moves {
    fn describe(answer: &Answer) -> String {
        answer.to_string()
    }

    fn contrast(expected: &Answer, actual: &Answer) -> String {
        actual.contrast(expected)
    }

    fn magnitude(position: &Position) -> String {
        counted(position.occupied().count_ones(), "piece")
    }

    fn draw(position: &Position, expected: &Answer, actual: Option<&Answer>) -> Drawing {
        draw::failure(position, expected.squares(), actual.map(Answer::squares))
    }

    fn diagnose(prober: &dyn Probe<Self>, failing: &[Position]) -> Option<Diagnosis> {
        diagnosis::diagnose(prober, failing)
    }
}

impl Catalogue<Self> for Moves {
    const STRONGEST_GROUPS: &'static [&'static str] = &["targets", "alone"];

    fn validate(_: &Position, _: &Answer) -> Result<(), String> {
        Ok(())
    }

    fn read_input(text: &str, _: &Scope) -> Result<Position, String> {
        input::read(text)
    }

    fn read_answer(text: &str) -> Result<Answer, String> {
        Answer::of_names(text.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty()))
    }
}
