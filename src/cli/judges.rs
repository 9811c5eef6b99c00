//! `knightcheck judges`

use super::output::{self, Exit, Stop};
use crate::judge;
use crate::text::table;

pub fn run() -> Result<Exit, Stop> {
    let rows: Vec<Vec<String>> = judge::built_in().iter().map(|judge| judge.summary().to_vec()).collect();
    output::finish(&table(&rows), Exit::AllWell)
}
