//! Recognises, in a table, missing and extra jumps.

use super::{AttackTable, Findings, REACH};
use crate::inference::jump_search::within;
use crate::inference::jumps::{JumpWording, WrongJumps};
use crate::piece::{Jump, Piece};

/// A jump counts as missing if this percentage of its attacks is missing. Another fault may put a few of them
/// back.
const LOST: u32 = 90;

/// The same for an added jump. It is lower, since a bounds check may cut such a jump short.
const ADDED: u32 = 50;

/// More extra jumps than this are unlikely to be mistakes in a list of jumps, and are left for other patterns
/// to explain.
const MOST_ADDED: usize = 8;

/// How the jumps of `table` are wrong, if they are the same from every square.
pub fn uniform(table: AttackTable) -> Option<WrongJumps> {
    let table = table.without(AttackTable::own_squares());
    let made: Vec<Jump> =
        within(REACH).filter(|&jump| AttackTable::of_jumps(&[jump]).without(table).count() == 0).collect();
    (AttackTable::of_jumps(&made) == table).then(|| WrongJumps::between(Piece::knight().jumps(), &made))
}

/// Reports the short jumps that are missing or extra from most squares, in a table that may have other faults
/// too.
pub fn explain(findings: &mut Findings) {
    let class = |jump: &Jump| AttackTable::of_jumps(&[*jump]).and(findings.live);
    let mut kept = Piece::knight().jumps().to_vec();
    kept.retain(|jump| !findings.missing.covers_most_of(class(jump), LOST));
    let added: Vec<Jump> =
        within(4).filter(|jump| findings.extra.covers_most_of(class(jump), ADDED)).collect();
    findings.jumps = [&kept[..], &added].concat();
    let reported = if added.len() > MOST_ADDED { &kept } else { &findings.jumps };
    tell(findings, &WrongJumps::between(Piece::knight().jumps(), reported));
}

/// Reports each of the `wrong` jumps, and marks its entries as explained.
pub fn tell(findings: &mut Findings, wrong: &WrongJumps) {
    for (remark, jumps) in wrong.remarks(JumpWording::Directions) {
        findings.remark(remark, AttackTable::of_jumps(&jumps));
    }
}
