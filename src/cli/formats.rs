//! `knightcheck formats`

use super::output::{self, Exit, Stop};
use crate::judge::OwnSignature;
use crate::problems::list::ProblemKind;
use crate::text::{indented, table};

const OPENING: &str = "\
A solver's format is normally detected, and its report prints the options that select it again.
To name one yourself, use --input. Modifiers may follow the format, as in --input tuples,set,from-1.
";

const SIGNATURE_MODIFIERS: &str = "\
These are for 8x8, unless size-first, size-last, sides-first, sides-last or side-N follows.
Add from-1 if squares are counted from 1, and --answer route if the function gives a route.
";

pub fn run() -> Result<Exit, Stop> {
    let section =
        |title: &str, rows: Vec<Vec<String>>| format!("\n{title}:\n{}", indented("  ", &table(&rows)));
    let mut text = OPENING.to_owned();
    for problem in ProblemKind::FINDABLE.into_iter().chain([ProblemKind::Moves]) {
        let rows = problem.formats().into_iter().map(|[name, _, about]| vec![name.into(), about.into()]);
        text += &section(&format!("For {}", problem.name()), rows.collect());
    }
    text += &section("For a distance function of your own", OwnSignature::formats().map(Vec::from).collect());
    output::finish(&(text + SIGNATURE_MODIFIERS), Exit::AllWell)
}
