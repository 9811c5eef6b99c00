//! The options that choose cases.

use crate::harness::job::CaseChoice;
use crate::model::{Problem, Property, Scope};
use crate::piece::{Piece, Region};
use crate::placement::{Size, check_size};
use crate::problems::list::Narrowing;
use crate::text::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CaseArgs {
    /// Use the cases in this file or folder, and not the built-in ones (may be repeated)
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Use only the cases whose id contains this text
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
}

impl CaseArgs {
    pub fn choice(&self) -> CaseChoice {
        CaseChoice { paths: self.cases.clone(), filter: self.filter.clone() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "For a solver that does not take every input")]
pub struct ScopeArgs {
    /// Use only inputs with these traits: knight, leaper, square, one-start, no-blockers, plane, quadrant, from-origin or near
    #[arg(long, value_name = "TRAIT,...", value_delimiter = ',')]
    only: Vec<Property>,
    #[command(flatten)]
    variant: VariantArgs,
    /// For reach, use only this region: plane or quadrant
    #[arg(long)]
    region: Option<Region>,
}

impl ScopeArgs {
    pub fn narrowing(&self) -> Narrowing {
        Narrowing { only: self.only.clone(), region: self.region, ..self.variant.narrowing() }
    }

    /// Those of its options that were given, with their values.
    pub fn options(&self) -> Vec<(&'static str, Option<String>)> {
        let Narrowing { only, piece, size, region } = self.narrowing();
        let only: Vec<&str> = only.iter().map(|property| property.name()).collect();
        let mut options = vec![
            ("--only", (!only.is_empty()).then(|| only.join(","))),
            ("--piece", piece.map(|piece| piece.to_string())),
            ("--size", size.map(|[width, height]| format!("{width}x{height}"))),
            ("--region", region.map(|region| region.to_string())),
        ];
        options.retain(|(_, value)| value.is_some());
        options
    }
}

#[derive(clap::Args)]
pub struct VariantArgs {
    /// Use another piece than the knight, such as king or 1,3
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    piece: Option<Piece>,
    /// For safe-squares, use a board of this size, up to 32x32 [default: 8x8]
    #[arg(long, value_name = "WxH", value_parser = variant_size)]
    size: Option<Size>,
}

impl VariantArgs {
    pub fn narrowing(&self) -> Narrowing {
        Narrowing { piece: self.piece.clone(), size: self.size, ..Narrowing::default() }
    }

    pub fn is_variant(&self) -> bool {
        self.narrowing().is_variant()
    }

    pub fn scope<P: Problem>(&self) -> Result<Scope, Error> {
        self.narrowing().scope::<P>()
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
