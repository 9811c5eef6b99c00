//! Recognises, in a table, the faults of a board that is kept in an integer: too few bits, a sign bit, or
//! another order of bits.

use super::findings::{EVERYWHERE, Findings};
use super::{AttackTable, Numbering};
use crate::piece::{bits, square_of};

/// The percentage of one half's attacks that must be wrong. It is below 100 because attacks between the
/// halves may survive.
const MOST_OF_A_HALF: u32 = 85;

/// The same for attacks that fold onto the other half, where some land on squares attacked anyway.
const MOST_THAT_FOLD: u32 = 70;

/// If this percentage of the lower half's attacks is lost as well, the cause is not a narrow integer.
const MUCH_OF_THE_OTHER_HALF: u32 = 60;

/// A knight with this many extra attacks in the upper half must have had a sign bit copied over that half.
const SIGN_EXTENDED_SQUARES: u32 = 16;

/// The shortest shift, by 6, copies the top bit onto at least this many wrong squares.
const SMEARED_SQUARES: u32 = 5;

/// Recognises a mask that is right, but whose bits are numbered from another corner or along the files.
pub fn other_origin(findings: &mut Findings) {
    let is_renumbered =
        |numbering: &Numbering| findings.table.0.map(|row| numbering.set(row)) == AttackTable::right().0;
    if let Some(numbering) = Numbering::all().skip(1).find(is_renumbered) {
        let (first, second) = (square_of(numbering.square(0)), square_of(numbering.square(1)));
        let advice = if (numbering.square(0), numbering.square(1)) == (56, 57) {
            " If that is meant, switch --origin."
        } else {
            ""
        };
        let sentence = format!(
            "The attacks are right, but the mask has {first} as bit 0 and {second} as bit 1.{advice}"
        );
        findings.report("origin", AttackTable::between(EVERYWHERE, EVERYWHERE), sentence);
    }
}

/// Recognises a 32-bit integer, which spoils the half of the board that the solver numbers from 32 up.
pub fn half_a_board(findings: &mut Findings) {
    let found = Numbering::all().map(Halves::of).find_map(|halves| Some((halves.symptom(findings)?, halves)));
    let Some((symptom, halves)) = found else { return };
    let (first, last) = (halves.upper.trailing_zeros() as usize, halves.upper.ilog2() as usize);
    let sentence = format!(
        "Only 32 bits work, as with a 32-bit shift or literal: the squares from {} to {} {symptom}.",
        square_of(first),
        square_of(last)
    );
    findings.report("32-bit", halves.explained(findings), sentence);
    findings.live = findings.live.without(halves.from_upper).without(halves.to_upper);
    findings.excuse(halves.upper);
}

/// The board as two halves of 32 bits, under one numbering of the squares.
struct Halves {
    upper: u64,
    /// XOR with this gives a square's twin: the same bit of the other half.
    twin: usize,
    right: AttackTable,
    from_upper: AttackTable,
    to_upper: AttackTable,
}

impl Halves {
    fn of(numbering: Numbering) -> Self {
        let upper = numbering.set(!0xffff_ffff);
        Self {
            upper,
            twin: numbering.square(0) ^ numbering.square(32),
            right: AttackTable::right(),
            from_upper: AttackTable::between(upper, EVERYWHERE),
            to_upper: AttackTable::between(EVERYWHERE, upper),
        }
    }

    fn twins(&self, squares: u64) -> u64 {
        bits(squares).map(|square| 1 << (square ^ self.twin)).sum()
    }

    /// The wrong attacks that arise if each attack, and each knight's own square, falls on its twin.
    fn folded(&self) -> AttackTable {
        AttackTable::by_row(|from| self.twins(self.right.0[from] | 1 << from)).without(self.right)
    }

    /// For each square, the attacks of its twin.
    fn borrowed(&self) -> AttackTable {
        AttackTable::by_row(|from| self.right.0[from ^ self.twin])
    }

    fn upper_attacks_nothing(&self, findings: &Findings) -> bool {
        findings.missing.covers_most_of(self.right.and(self.from_upper), MOST_OF_A_HALF)
    }

    /// What goes wrong with the squares of the upper half, as the end of a sentence. `None` if nothing does.
    fn symptom(&self, findings: &Findings) -> Option<&'static str> {
        let within_lower = self.right.without(self.from_upper).without(self.to_upper);
        let lower_is_sound = !findings.missing.covers_most_of(within_lower, MUCH_OF_THE_OTHER_HALF);
        let lent_to_lower = self.borrowed().without(self.right).without(self.from_upper);
        if self.upper_attacks_nothing(findings)
            && findings.extra.covers_most_of(lent_to_lower, MOST_OF_A_HALF)
        {
            Some("are read from the other half")
        } else if findings.uncounted == self.upper {
            Some("are never counted")
        } else if findings.extra.covers_most_of(self.folded().without(self.to_upper), MOST_THAT_FOLD) {
            Some("fall on the other half")
        } else if lower_is_sound && self.upper_attacks_nothing(findings) {
            Some("attack nothing")
        } else if lower_is_sound
            && findings.missing.covers_most_of(self.right.and(self.to_upper), MOST_OF_A_HALF)
        {
            Some("are never attacked")
        } else {
            None
        }
    }

    /// Every entry that some 32-bit fault can get wrong.
    fn explained(&self, findings: &Findings) -> AttackTable {
        let lost = self.right.and(self.from_upper.or(self.to_upper));
        let borrowed = self.borrowed();
        let misread =
            borrowed.or(AttackTable::by_row(|from| self.twins(borrowed.0[from]))).without(self.right);
        let sign_extended = AttackTable::by_row(|from| {
            let is_flooded = (findings.extra.0[from] & self.upper).count_ones() >= SIGN_EXTENDED_SQUARES;
            if is_flooded { self.upper } else { 0 }
        });
        let unseen = if self.upper_attacks_nothing(findings) { self.from_upper } else { AttackTable::NONE };
        [lost, self.folded(), misread, sign_extended, unseen].into_iter().collect()
    }
}

/// Recognises a signed right shift, which copies the top bit of the board into as many as 17 bits below it.
pub fn signed_shift(findings: &mut Findings) {
    let smear = |numbering: Numbering| {
        findings.extra.and(AttackTable::between(numbering.set(7 << 61), numbering.set(u64::MAX << 46)))
    };
    let smear = Numbering::all().map(smear).max_by_key(|smear| smear.count()).unwrap_or(AttackTable::NONE);
    if smear.0.iter().any(|row| row.count_ones() >= SMEARED_SQUARES) {
        findings.report(
            "signed-shift",
            smear,
            format!("A signed right shift copies the top bit: {}.", findings.also_attacks(smear)),
        );
    }
}
