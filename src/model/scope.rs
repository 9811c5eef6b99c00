//! The part of a problem that a solver claims to handle.

use super::random::Rng;
use super::{Limits, Problem, TripProblem};
use crate::piece::{Jump, NAMED_PIECES, Piece, Region};
use crate::text::{Error, choose, listed};
use std::str::FromStr;

/// Something that an input may be required to have. `docs/reference/protocol.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Property {
    Knight,
    Leaper,
    Square,
    OneStart,
    NoBlockers,
    Plane,
    Quadrant,
    FromOrigin,
    Near,
}

const PROPERTIES: [(&str, Property); 9] = [
    ("knight", Property::Knight),
    ("leaper", Property::Leaper),
    ("square", Property::Square),
    ("one-start", Property::OneStart),
    ("no-blockers", Property::NoBlockers),
    ("plane", Property::Plane),
    ("quadrant", Property::Quadrant),
    ("from-origin", Property::FromOrigin),
    ("near", Property::Near),
];

impl Property {
    /// Its word in `--only`.
    pub fn name(self) -> &'static str {
        PROPERTIES[self as usize].0
    }
}

impl FromStr for Property {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose("trait", name, &PROPERTIES)
    }
}

/// Narrows the corpus, the fuzzer and the shrinker alike. The default admits everything.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub(crate) properties: Vec<Property>,
    pub(crate) piece: Option<Piece>,
    pub(crate) region: Option<Region>,
    /// The width and the height of a variant of safe-squares. With it, `piece` is set too.
    pub(crate) size: Option<[usize; 2]>,
    /// The limits of an online judge, if the solver is written for one.
    pub(crate) limits: Option<Limits>,
    /// The rules of an exercise, which stand for all the rest.
    #[cfg(feature = "cli")]
    pub(crate) rules: Option<std::sync::Arc<dyn super::Rules>>,
}

impl Scope {
    /// The scope that `--only`, `--piece` and `--region` give, unless they clash or `P` has no use for one.
    pub fn new<P: Problem>(
        properties: &[Property],
        piece: Option<Piece>,
        region: Option<Region>,
    ) -> Result<Self, Error> {
        let name = |wanted: &Property| PROPERTIES[*wanted as usize].0;
        if let Some(stray) = properties.iter().find(|wanted| !P::PROPERTIES.contains(wanted)) {
            let known = listed(P::PROPERTIES.iter().map(name), usize::MAX);
            return Err(Error::new(format!("{} has no trait {}: it has {known}", P::NAME, name(stray))));
        }
        if region.is_some() && !P::PROPERTIES.contains(&Property::Plane) {
            return Err(Error::new(format!("{} has no regions", P::NAME)));
        }
        if !P::PROPERTIES.contains(&Property::Leaper)
            && piece.as_ref().is_some_and(|piece| !piece.is_knight())
        {
            return Err(Error::new(format!("{} is for the knight only", P::NAME)));
        }
        let mut scope = Self { properties: properties.to_vec(), piece, region, ..Self::default() };
        for wanted in properties {
            let fits = match wanted {
                Property::Knight => scope.piece.get_or_insert_with(Piece::knight).is_knight(),
                Property::Leaper => scope.piece.as_ref().is_none_or(|piece| piece.as_leaper().is_some()),
                Property::Plane => *scope.region.get_or_insert(Region::Plane) == Region::Plane,
                Property::Quadrant => *scope.region.get_or_insert(Region::Quadrant) == Region::Quadrant,
                _ => true,
            };
            if !fits {
                return Err(Error::new(format!(
                    "--only {} clashes with the piece or region also asked for",
                    name(wanted)
                )));
            }
        }
        Ok(scope)
    }

    /// Safe squares for `piece` on a board of this width and height, which must be within the limits.
    pub fn of_variant(piece: Piece, size: [usize; 2]) -> Self {
        Self { piece: Some(piece), size: Some(size), ..Self::default() }
    }

    /// The one variant of safe-squares that it admits, if it names one.
    pub(crate) fn variant(&self) -> Option<(Piece, [usize; 2])> {
        self.piece.clone().zip(self.size)
    }

    /// Just the trips within `limits`.
    #[cfg(feature = "cli")]
    pub(crate) fn within(limits: Limits) -> Self {
        Self { piece: limits.piece.clone(), limits: Some(limits), ..Self::default() }
    }

    /// A random input within its limits, if it has any.
    pub(crate) fn limited_input<P: TripProblem>(&self, rng: &mut impl Rng) -> Option<P::Input> {
        P::input(&self.limits.as_ref()?.generate(rng))
    }

    /// Whether `input` keeps to its limits, if it has any.
    pub(crate) fn keeps_limits<P: TripProblem>(&self, input: &P::Input) -> bool {
        self.limits.as_ref().is_none_or(|limits| P::trip(input).is_some_and(|trip| limits.admits(&trip)))
    }

    pub(crate) fn has(&self, wanted: Property) -> bool {
        self.properties.contains(&wanted)
    }

    pub(crate) fn and(&self, wanted: Property) -> Self {
        Self { properties: [&self.properties[..], &[wanted]].concat(), ..self.clone() }
    }

    /// The scope of the inputs that both admit.
    #[cfg(feature = "cli")]
    pub(crate) fn meet(self, other: Self) -> Self {
        Self {
            properties: [self.properties, other.properties].concat(),
            piece: self.piece.or(other.piece),
            region: self.region.or(other.region),
            size: self.size.or(other.size),
            limits: self.limits.or(other.limits),
            rules: self.rules.or(other.rules),
        }
    }

    /// Whether the scope admits an input with this `piece`. `facts` says which properties the input has. It
    /// must have each of those that the scope requires.
    pub(crate) fn admits(&self, piece: &Piece, facts: &[(Property, bool)]) -> bool {
        let is_leaper = (Property::Leaper, piece.as_leaper().is_some());
        self.piece.as_ref().is_none_or(|only| only == piece)
            && facts.iter().chain([&is_leaper]).all(|&(fact, holds)| holds || !self.has(fact))
    }

    /// A piece that the scope admits. Unless it names one, no jump is longer than `longest`.
    pub(crate) fn random_piece(&self, rng: &mut impl Rng, longest: i64) -> Piece {
        if let Some(piece) = &self.piece {
            return piece.clone();
        }
        let longest = if rng.one_in(2) { longest } else { 3 };
        let piece = match rng.below(if self.has(Property::Leaper) { 2 } else { 6 }) {
            0 => Ok(Piece::knight()),
            1 => Piece::leaper(rng.between(0, longest) as u32, rng.between(1, longest) as u32),
            // A saved seed must go on giving the same pieces, so those that were named later are left out.
            2 => rng.pick(&NAMED_PIECES[..18]).1.parse(),
            // More than the eight jumps that solvers tend to have room for.
            3 => {
                let leapers = (0..rng.between(2, 4)).filter_map(|_| {
                    Piece::leaper(rng.between(0, longest) as u32, rng.between(1, longest) as u32).ok()
                });
                Piece::new(leapers.flat_map(|leaper| leaper.jumps().to_vec()))
            }
            _ => {
                let (count, lowest) = (rng.between(1, 6), if rng.one_in(3) { 1 } else { -longest });
                let jumps = (0..count).map(|_| {
                    Jump::new(rng.between(-longest, longest) as i32, rng.between(lowest, longest) as i32)
                });
                Piece::new(jumps.filter(|jump| jump.length() > 0))
            }
        };
        piece.unwrap_or_else(|_| Piece::knight())
    }
}
