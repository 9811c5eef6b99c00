//! The options that choose cases.

use crate::output::Stop;
use knightcheck::internal::Scope;
use knightcheck::internal::harness::corpus::narrow;
use knightcheck::{Corpus, Problem};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CaseArgs {
    /// A case file, pasted cases or a folder, in place of the built-in corpus (repeats)
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Only the cases whose id contains TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

impl CaseArgs {
    pub fn load<P: Problem>(&self) -> Result<Corpus<P>, Stop> {
        Ok(if self.cases.is_empty() { Corpus::built_in() } else { Corpus::load(&self.cases)? })
    }

    pub fn select<P: Problem>(&self, corpus: Corpus<P>, scope: &Scope) -> Result<Corpus<P>, Stop> {
        let filtered = corpus.filter(self.filter.as_deref().unwrap_or_default())?;
        Ok(narrow(filtered, "--only, with --piece and --region,", |case| P::admits(scope, &case.input))?)
    }
}

#[derive(clap::Args)]
pub struct ScopeArgs {}

impl ScopeArgs {
    pub fn scope<P: Problem>(&self) -> Result<Scope, Stop> {
        Ok(Scope::default())
    }
}
