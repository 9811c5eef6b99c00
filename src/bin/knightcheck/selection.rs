//! The options that choose cases.

use crate::output::Stop;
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

    pub fn filter<P: Problem>(&self, corpus: Corpus<P>) -> Result<Corpus<P>, Stop> {
        Ok(corpus.filter(self.filter.as_deref().unwrap_or_default())?)
    }
}
