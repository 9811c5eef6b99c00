//! `knightcheck languages`

use super::output::{self, Exit, Stop};
use crate::language::{Language, Languages};
use crate::text::{self, Error, one_line};
use std::path::{Path, PathBuf};

/// List the languages that solvers can be written in, and whether each is installed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knightcheck languages\n  knightcheck languages --languages mine.toml")]
pub struct Args {
    /// More languages, or other commands for the built-in ones
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

/// The built-in languages, with those of the user's file.
pub fn table(more: Option<&Path>) -> Result<Languages, Error> {
    more.map_or_else(|| Ok(Languages::built_in()), Languages::with_file)
}

pub fn run(args: &Args) -> Result<Exit, Stop> {
    let row = |language: &Language| {
        let extensions: Vec<String> =
            language.extensions.iter().map(|extension| format!(".{extension}")).collect();
        let takes = if language.has_functions() { "functions, programs" } else { "programs" };
        let tool = language
            .tool()
            .map_or_else(|error| format!("missing: {error}"), |tool| format!("installed: {tool}"));
        [&language.name, &extensions.join(" "), takes, &tool].map(one_line).to_vec()
    };
    let rows: Vec<Vec<String>> = table(args.languages.as_deref())?.all().iter().map(row).collect();
    let tested =
        "The built-in languages are tested on Linux, all but python2. None has been run on macOS or Windows.";
    output::finish(&format!("{}\n{tested}\n", text::table(&rows)), Exit::AllWell)
}
