//! The text report of the `grade` command.

use super::{FaultCount, Grade};
use crate::picture::{Axes, side_by_side, sketch};
use crate::text::{counted, grouped, indented, listed, one_line, table};
use std::fmt;

const WRONG_CASES_SHOWN: usize = 20;

/// Draws the number of missed faults on each square, with a darker shade for a larger number.
fn heat_map(title: &str, missed: &[Vec<u32>]) -> String {
    let (width, height) = (missed[0].len(), missed.len());
    let cell = |count: u32| match count {
        0 => "  .".to_owned(),
        _ => {
            let eighths_of_board = 8 * count as usize / (width * height);
            let shade = [' ', '░', '▒', '▓', '█'][eighths_of_board.div_ceil(2)];
            format!("{shade}{count:>2}")
        }
    };
    format!(
        "{title}\n{}",
        sketch(Axes::of_board(width, height), |square| cell(missed[height - 1 - square.y][square.x]))
    )
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for wrong in self.wrong_cases.iter().take(WRONG_CASES_SHOWN) {
            let (number, id) = (wrong.number, one_line(&wrong.case));
            writeln!(
                f,
                "WRONG: case {number} ({id}) expects {}, but the answer is {}.",
                wrong.expected, wrong.right
            )?;
        }
        if !self.is_sound() {
            writeln!(f, "{} in all.\n", counted(self.wrong_cases.len(), "wrong expected value"))?;
        }
        let strength = &self.strength;
        let FaultCount { caught, faults } = strength.one_attack;
        let cases = counted(self.cases, "case");
        writeln!(
            f,
            "{cases}: {} of the {} faults that add or drop one attack are caught.\n",
            grouped(caught),
            grouped(faults)
        )?;
        let row = |(name, FaultCount { caught, faults }): (&str, FaultCount)| {
            vec![
                name.to_owned(),
                format!("{:>6} of {:>6}", grouped(caught), grouped(faults)),
                format!("{:>3}%", (caught * 100).checked_div(faults).unwrap_or(100)),
            ]
        };
        let families = [
            ("one attack dropped", Some(strength.dropped)),
            ("one attack added", Some(strength.added)),
            ("one attack moved", strength.moved),
            ("named kinds", strength.named),
        ];
        let rows: Vec<_> =
            families.into_iter().filter_map(|(name, count)| Some(row((name, count?)))).collect();
        f.write_str(&indented("  ", &table(&rows)))?;
        if !strength.named_missed.is_empty() {
            writeln!(f, "\nNamed kinds let through: {}.", listed(&strength.named_missed, usize::MAX))?;
        }
        if caught < faults {
            let maps = [
                heat_map("by the knight's square", &strength.missed_from),
                heat_map("by the attacked square", &strength.missed_to),
            ];
            write!(
                f,
                "\nDropped and added attacks let through, of {} for each square:\n{}",
                strength.missed_from.concat().len() - 1,
                indented("  ", &side_by_side(&maps))
            )?;
        }
        Ok(())
    }
}
