//! The options that choose cases.

use super::output;
use crate::corpus::{Corpus, narrow};
use crate::model::{Problem, Property, Scope};
use crate::piece::Piece;
use crate::problems::reach::Region;
use crate::text::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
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

    pub fn load<P: Problem>(&self) -> Result<Corpus<P>, Error> {
        let corpus = if self.cases.is_empty() { Corpus::built_in() } else { Corpus::load(&self.cases)? };
        corpus.passed_over().iter().for_each(|file| output::note(format!("warning: {file}")));
        Ok(corpus)
    }

    pub fn select<P: Problem>(&self, corpus: Corpus<P>, scope: &Scope) -> Result<Corpus<P>, Error> {
        let filtered = if let Some(text) = &self.filter { corpus.filter(text)? } else { corpus };
        let rule = if scope.limits.is_some() { "the judge" } else { "--only, with --piece and --region," };
        narrow(filtered, rule, |case| P::admits(scope, &case.input))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Narrowing, for a solver that does not take every input")]
pub struct ScopeArgs {
    /// Any of knight, leaper, square, one-start, no-blockers, plane, quadrant, from-origin, near
    #[arg(long, value_name = "TRAIT,...", value_delimiter = ',')]
    only: Vec<Property>,
    /// Only this piece: a name, an a,b leaper, Betza notation, or jumps
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    piece: Option<Piece>,
    /// Only this region: plane or quadrant
    #[arg(long)]
    region: Option<Region>,
}

impl ScopeArgs {
    pub fn is_empty(&self) -> bool {
        self.only.is_empty() && self.piece.is_none() && self.region.is_none()
    }

    pub fn scope<P: Problem>(&self) -> Result<Scope, Error> {
        Scope::new::<P>(&self.only, self.piece.clone(), self.region)
    }
}
