//! Reports what is still wrong in a table after every known pattern has explained its share.

use super::AttackTable;
use super::findings::{EVERYWHERE, Findings, squares};
use crate::piece::square_of;
use crate::text::counted;

/// The percentage of the knights' own squares that a mask must include. A second fault may hide a few.
const NEARLY_ALL: u32 = 90;

/// Reports a wrong treatment of the knights' own squares, and any squares that are never counted.
pub fn own_squares(findings: &mut Findings) {
    let own = AttackTable::own_squares();
    if findings.extra.covers_most_of(own.and(findings.live), NEARLY_ALL) {
        findings.report("own-square", own, "The mask includes the squares that the knights stand on.");
    }
    if findings.occupied_but_safe == EVERYWHERE {
        findings.occupied_but_safe = 0;
        findings.report(
            "occupied-safe",
            AttackTable::NONE,
            "A square that holds a knight is counted as safe, unless another attacks it.",
        );
    }
    if findings.uncounted != 0 {
        findings.report(
            "uncounted",
            AttackTable::NONE,
            format!("Even on an empty board, it takes {} to be attacked.", squares(findings.uncounted)),
        );
    }
}

/// Reports the remaining wrong entries one by one.
pub fn list(findings: &mut Findings) {
    if findings.occupied_but_safe != 0 {
        findings.report(
            "occupied-safe",
            AttackTable::NONE,
            format!("A knight's own square is counted as safe on {}.", squares(findings.occupied_but_safe)),
        );
    }
    let rows = (0..64).map(|from| (square_of(from), findings.missing.0[from], findings.extra.0[from]));
    let rows: Vec<_> = rows.filter(|(_, missing, extra)| missing | extra != 0).collect();
    let count: u32 =
        rows.iter().map(|(_, missing, extra)| missing.count_ones().max(extra.count_ones())).sum();
    let mut clauses: Vec<String> = (rows.iter().take(4))
        .map(|&(from, missing, extra)| match (missing, extra) {
            (_, 0) => format!("a knight on {from} does not attack {}", squares(missing)),
            (0, _) => format!("a knight on {from} also attacks {}", squares(extra)),
            _ => format!("a knight on {from} attacks {} instead of {}", squares(extra), squares(missing)),
        })
        .collect();
    if rows.len() > 4 {
        clauses.push(format!("and so on for {}", counted(rows.len() - 4, "more square")));
    }
    let heading = if count == 1 { "One wrong entry".to_owned() } else { format!("{count} wrong entries") };
    if count > 0 {
        findings.report(
            "wrong-entry",
            AttackTable::between(EVERYWHERE, EVERYWHERE),
            format!("{heading}: {}.", clauses.join("; ")),
        );
    }
}
