//! Names the faults in a table.
//!
//! Each test looks for a pattern among the wrong entries, and marks those that it explains, so several faults
//! can be named at once. What is left is listed entry by entry.

use super::{Findings, integers, jumps, leftovers, loops, wrapping};
use crate::inference::jumps::WrongJumps;
use crate::inference::{Remark, joined};
use crate::model::Diagnosis;
use crate::picture::Drawing;
use crate::piece::knight_attacks;
use crate::placement::{Placement, draw};

/// The most wrong entries that are listed when they fit no pattern. It is the attacks of six knights.
const FEW: u32 = 48;

/// Fewer wrong entries than this are taken for typos in a table, even if they are all that some long jump
/// would give.
const FEWEST_FOR_A_JUMP: u32 = 4;

/// A jump that wraps round the board looks like a long extra jump. From this many of those, the wrap is the
/// simpler explanation.
const WHOLE_WRAP: usize = 4;

/// On a torus, each of a knight's jumps can wrap along either axis or both.
const TORUS_JUMPS: usize = 24;

const WRAPS: [&str; 5] = ["file-wrap", "rank-wrap", "mirrored-masks", "negative-index", "torus"];

/// The patterns that a table is searched for.
#[derive(Clone, Copy)]
enum Patterns<'a> {
    None,
    All,
    /// Only these wrong jumps.
    Just(&'a WrongJumps),
}

/// The diagnosis of a solver whose answers fit each of `tables`, of which the last is the nearest to the right one.
/// `is_certain` says that the solver gave its attacks itself.
///
/// Returns `None` if the tables were only fitted to counts, and have too many wrong entries outside any pattern.
/// Such a table may give the right counts by chance, with its entries on the wrong squares.
pub fn name(tables: &[Findings], is_certain: bool) -> Option<Diagnosis> {
    let interpretations = tables.iter().map(|table| read(table.clone(), Patterns::All));
    let best = interpretations.min_by_key(|reading| (reading.unexplained, reading.diagnosis.faults.len()))?;
    if let Some(diagnosis) = tables.iter().find_map(|table| by_jumps(table, &best)) {
        return Some(diagnosis);
    }
    if best.unexplained <= best.tolerance() {
        return Some(best.diagnosis);
    }
    let plain = read(tables.last()?.clone(), Patterns::None);
    (is_certain || (plain.is_anchored && plain.unexplained <= FEW)).then_some(plain.diagnosis)
}

/// If the table has the same wrong jumps from every square, the diagnosis that says so. `None` if it has not,
/// or if `best` explains them more simply as a wrap round the board.
fn by_jumps(findings: &Findings, best: &Interpretation) -> Option<Diagnosis> {
    if findings.missing.or(findings.extra).count() < FEWEST_FOR_A_JUMP {
        return None;
    }
    let wrong = jumps::uniform(findings.table)?;
    let wraps = best.unexplained == 0
        && best.diagnosis.faults.iter().any(|fault| WRAPS.contains(fault))
        && (!wrong.are_leapers()
            || best.diagnosis.faults.contains(&"torus") && wrong.extra.len() == TORUS_JUMPS);
    let long = wrong.extra.iter().filter(|jump| jump.length() > 4).count();
    if wraps && long >= WHOLE_WRAP {
        return None;
    }
    let mut diagnosis = if wraps {
        let text =
            format!("{}\nThat gives the same answers as the extra jumps drawn here.", best.diagnosis.text);
        Diagnosis { text, ..best.diagnosis.clone() }
    } else {
        read(findings.clone(), Patterns::Just(&wrong)).diagnosis
    };
    wrong.show_in(&mut diagnosis);
    Some(diagnosis)
}

/// One way to account for a table.
struct Interpretation {
    diagnosis: Diagnosis,
    /// How many wrong entries belong to a pattern.
    explained: u32,
    /// How many belong to none.
    unexplained: u32,
    /// Whether each knight covers its own square, except where a pattern says otherwise. Counts alone do not
    /// say which square is attacked; it is a knight's own square that ties a column of the table to a name.
    is_anchored: bool,
}

impl Interpretation {
    /// The most entries that may be left unexplained. With more, the patterns that were found could be
    /// chance.
    fn tolerance(&self) -> u32 {
        match self.diagnosis.faults.len() {
            // Nothing ties the entries to squares, so only one moved attack is believed.
            _ if !self.is_anchored && self.explained == 0 => 2,
            // A quarter as many as the patterns explain: from one knight's attacks to three knights'.
            0..=3 => (self.explained / 4).clamp(8, 24),
            // So many patterns can be made to fit nearly anything.
            _ => 0,
        }
    }
}

/// Searches a table for `patterns`, and lists what they leave unexplained.
fn read(mut findings: Findings, patterns: Patterns<'_>) -> Interpretation {
    let (mut missing, mut extra) = (findings.missing, findings.extra);
    if let Patterns::Just(wrong) = patterns {
        jumps::tell(&mut findings, wrong);
    } else if let Patterns::All = patterns {
        // The widest patterns go first, so that a narrower one does not take part of their entries.
        integers::other_origin(&mut findings);
        integers::half_a_board(&mut findings);
        jumps::explain(&mut findings);
        loops::explain(&mut findings);
        wrapping::explain(&mut findings);
        integers::signed_shift(&mut findings);
    }
    leftovers::own_squares(&mut findings);
    let (leftovers, is_anchored) = (findings.missing.or(findings.extra), findings.occupied_but_safe == 0);
    let unexplained = leftovers.count() + findings.occupied_but_safe.count_ones();
    let explained = missing.or(extra).without(leftovers).count();
    if is_anchored || leftovers.count() == 0 {
        leftovers::list(&mut findings);
    } else {
        findings
            .remarks
            .push(Remark::observed("Some other attacks are wrong too, but its counts do not show which."));
        (missing, extra) = (missing.without(leftovers), extra.without(leftovers));
    }

    let picture = findings.example.map(|knight| {
        let sets = [1 << knight, knight_attacks(1 << knight), findings.table.0[knight]];
        let [board, right, actual] = sets.map(|set| Placement::of_number([8, 8], set.into()));
        draw::differences(&board, &right, &actual)
    });
    let mut diagnosis =
        Diagnosis { missing: missing.pairs(), extra: extra.pairs(), ..joined(findings.remarks) };
    diagnosis.draw(Drawing::of("", picture));
    Interpretation { diagnosis, explained, unexplained, is_anchored }
}
