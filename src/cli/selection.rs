//! The options that choose cases.

use super::output;
use crate::corpus::{Corpus, narrow};
use crate::cover::{Size, check_size};
use crate::harness::foreign;
use crate::model::{Problem, Property, Scope};
use crate::piece::Piece;
use crate::problems::reach::Region;
use crate::problems::safe_grid::SafeGrid;
use crate::problems::safe_squares::SafeSquares;
use crate::text::Error;
use std::path::PathBuf;

#[derive(Default, clap::Args)]
pub struct CaseArgs {
    /// A case file, pasted cases or a folder, in place of the built-in corpus (repeats)
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Only the cases whose id contains TEXT
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
}

impl CaseArgs {
    pub fn names_files(&self) -> bool {
        !self.cases.is_empty()
    }

    /// Whether the options leave the built-in corpus whole.
    pub fn are_all_built_in(&self) -> bool {
        self.cases.is_empty() && self.filter.is_none()
    }

    pub fn load<P: Problem>(&self, scope: &Scope) -> Result<Corpus<P>, Error> {
        let corpus = if self.cases.is_empty() {
            Corpus::built_in_for(scope)
        } else {
            Corpus::load_in(&self.cases, scope)?
        };
        if let Some(objection) = self.names_files().then(|| foreign::objection(corpus.cases())).flatten() {
            output::note(format!("warning: {objection}"));
        }
        corpus.passed_over().iter().for_each(|file| output::note(format!("warning: {file}")));
        Ok(corpus)
    }

    pub fn select<P: Problem>(&self, corpus: Corpus<P>, scope: &Scope) -> Result<Corpus<P>, Error> {
        let filtered = if let Some(text) = &self.filter { corpus.filter(text)? } else { corpus };
        let rule =
            if scope.limits.is_some() { "the judge" } else { "--only, with --piece, --size and --region," };
        narrow(filtered, rule, &|case| P::admits(scope, &case.input))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Narrowing, for a solver that does not take every input")]
pub struct ScopeArgs {
    /// Any of knight, leaper, square, one-start, no-blockers, plane, quadrant, from-origin, near
    #[arg(long, value_name = "TRAIT,...", value_delimiter = ',')]
    only: Vec<Property>,
    #[command(flatten)]
    pub variant: VariantArgs,
    /// Only this region: plane or quadrant
    #[arg(long)]
    region: Option<Region>,
}

impl ScopeArgs {
    pub fn is_empty(&self) -> bool {
        self.only.is_empty()
            && self.variant.piece.is_none()
            && self.variant.size.is_none()
            && self.region.is_none()
    }

    pub fn scope<P: Problem>(&self) -> Result<Scope, Error> {
        self.variant.scope_with::<P>(&self.only, self.region)
    }
}

#[derive(clap::Args)]
pub struct VariantArgs {
    /// The piece: a name, an a,b leaper, Betza notation, or jumps
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    piece: Option<Piece>,
    /// For safe-squares, the board, up to 32x32 [default: 8x8]
    #[arg(long, value_name = "WxH", value_parser = variant_size)]
    size: Option<Size>,
}

impl VariantArgs {
    /// Whether safe-squares is meant for anything but the knight on 8x8.
    pub fn is_variant(&self) -> bool {
        self.piece.as_ref().is_some_and(|piece| !piece.is_knight())
            || self.size.is_some_and(|size| size != [8, 8])
    }

    pub fn scope<P: Problem>(&self) -> Result<Scope, Error> {
        self.scope_with::<P>(&[], None)
    }

    fn scope_with<P: Problem>(&self, only: &[Property], region: Option<Region>) -> Result<Scope, Error> {
        if P::NAME == SafeGrid::NAME && (self.piece.is_some() || self.size.is_some()) {
            let piece = self.piece.clone().unwrap_or_else(Piece::knight);
            return Ok(Scope {
                size: Some(self.size.unwrap_or([8, 8])),
                ..Scope::new::<P>(only, Some(piece), region)?
            });
        }
        match self.size {
            Some(_) if P::NAME != SafeSquares::NAME => {
                Err(Error::new(format!("--size has no meaning for {}", P::NAME)))
            }
            _ => Scope::new::<P>(only, self.piece.clone(), region),
        }
    }
}

fn variant_size(text: &str) -> Result<Size, String> {
    let size: Size = size(text)?.into();
    check_size(size).map(|()| size).map_err(|error| error.to_string())
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.trim().parse().ok().zip(height.trim().parse().ok()).ok_or("expected files by ranks, as in 12x9")
}
