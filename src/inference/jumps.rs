//! Describes how a solver's jumps differ from those of its piece, in words and as a picture.

use super::Remark;
use crate::model::Diagnosis;
use crate::picture::{Axes, Drawing, sketch};
use crate::piece::{Jump, Piece, Square};
use crate::text::listed;

/// The longest jump that is drawn.
const LONGEST_DRAWN: u32 = 10;

/// How a diagnosis speaks of jumps and edges. It should match the way the solver's author thinks of the
/// board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpWording {
    /// Left, right, up and down.
    Directions,
    /// Pairs of coordinates.
    Pairs,
}

/// How a solver's jumps differ from its piece's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongJumps {
    right: Vec<Jump>,
    pub missing: Vec<Jump>,
    pub extra: Vec<Jump>,
}

/// A remark, and the jumps that it is about.
type JumpRemark = (Remark, Vec<Jump>);

impl JumpWording {
    /// One jump in words: "2 left, 1 down", or "(-2,-1)".
    fn one(self, jump: Jump) -> String {
        if self == Self::Pairs {
            return jump.to_string();
        }
        let mut parts: Vec<String> = Vec::new();
        if jump.dx != 0 {
            parts.push(format!("{} {}", jump.dx.abs(), if jump.dx > 0 { "right" } else { "left" }));
        }
        if jump.dy != 0 {
            parts.push(format!("{} {}", jump.dy.abs(), if jump.dy > 0 { "up" } else { "down" }));
        }
        parts.join(", ")
    }

    /// The subject and verb of a sentence: "jump 2 left, 1 down is", or "jumps (1 left, 2 up) and (1 right, 2
    /// up) are".
    fn jumps_are(self, jumps: &[Jump]) -> String {
        let bracketed = |jump: &Jump| {
            if self == Self::Pairs { self.one(*jump) } else { format!("({})", self.one(*jump)) }
        };
        match jumps {
            [jump] => format!("jump {} is", self.one(*jump)),
            _ => format!("jumps {} are", listed(jumps.iter().map(bracketed), 8)),
        }
    }

    fn typo(self, typed: Jump, meant: Jump) -> String {
        format!("It jumps {} instead of {}. That looks like a typo.", self.one(typed), self.one(meant))
    }
}

/// Whether one slip turns `meant` into `typed`: one number is wrong, or the two are swapped.
pub fn is_typo(meant: Jump, typed: Jump) -> bool {
    meant.dx == typed.dx || meant.dy == typed.dy || (meant.dx, meant.dy) == (typed.dy, typed.dx)
}

/// The jumps of the leaper that has `jump`.
pub fn leaper_of(jump: Jump) -> Vec<Jump> {
    Piece::leaper(jump.dx.unsigned_abs(), jump.dy.unsigned_abs()).map_or(Vec::new(), |it| it.jumps().to_vec())
}

/// Removes `taken` from `jumps` if all of them are there, and returns whether it did.
fn take(jumps: &mut Vec<Jump>, taken: &[Jump]) -> bool {
    let has_all = taken.iter().all(|jump| jumps.contains(jump));
    if has_all {
        jumps.retain(|jump| !taken.contains(jump));
    }
    has_all
}

impl WrongJumps {
    /// Compares the jumps that a solver has `made` with the `right` ones.
    pub fn between(right: &[Jump], made: &[Jump]) -> Self {
        let only = |has: &[Jump], lacks: &[Jump]| {
            let mut jumps: Vec<Jump> = has.iter().copied().filter(|jump| !lacks.contains(jump)).collect();
            jumps.sort_unstable();
            jumps
        };
        Self { right: right.to_vec(), missing: only(right, made), extra: only(made, right) }
    }

    pub fn count(&self) -> usize {
        self.missing.len() + self.extra.len()
    }

    /// Whether the extra jumps are whole leapers, as a loose test of distance gives.
    pub fn are_leapers(&self) -> bool {
        self.extra.iter().flat_map(|&jump| leaper_of(jump)).all(|jump| self.extra.contains(&jump))
    }

    /// Describes the wrong jumps. Each known pattern takes the jumps that it explains, and the rest are
    /// listed.
    pub fn remarks(&self, wording: JumpWording) -> Vec<JumpRemark> {
        let (mut rest, mut told) = (self.clone(), Vec::new());
        if self.right == Piece::knight().jumps() {
            if self.run_along_one_diagonal() {
                let sentence = "Every jump runs along one diagonal: one offset is used for both axes, as in x+dy for x+dx.";
                return vec![(Remark::new("dy-for-dx", sentence), [&self.missing[..], &self.extra].concat())];
            }
            let threes = leaper_of(Jump::new(0, 3));
            // If other whole leapers are extra too, then the solver's test is not |dx|+|dy| = 3.
            let is_alone = self.extra.iter().all(|jump| {
                threes.contains(jump) || !leaper_of(*jump).iter().all(|it| self.extra.contains(it))
            });
            if is_alone && take(&mut rest.extra, &threes) {
                let sentence = "It also jumps 3 squares in a straight line, which |dx|+|dy| = 3 admits.";
                told.push((Remark::new("manhattan", sentence), threes));
            }
            told.extend([2, 1].into_iter().filter_map(|height| rest.take_diagonal_steps(height, wording)));
        }
        let leapers = rest.take_leapers();
        match (&rest.missing[..], &rest.extra[..]) {
            (&[meant], &[typed]) if is_typo(meant, typed) => {
                let remark = Remark {
                    faults: vec!["missing-jump", "extra-jump"],
                    sentence: wording.typo(typed, meant),
                };
                told.push((remark, vec![meant, typed]));
            }
            (missing, extra) => {
                if !missing.is_empty() {
                    let sentence = if missing.len() == self.right.len() && self.extra.is_empty() {
                        "No jump is ever made.".into()
                    } else {
                        format!("The {} never made.", wording.jumps_are(missing))
                    };
                    told.push((Remark::new("missing-jump", sentence), missing.to_vec()));
                }
                if !extra.is_empty() {
                    let sentence = format!("The {} made too.", wording.jumps_are(extra));
                    told.push((Remark::new("extra-jump", sentence), extra.to_vec()));
                }
            }
        }
        told.extend(leapers);
        told
    }

    /// Whether the knight's jumps have all been replaced by ones along a single diagonal, as when dy is added
    /// to both coordinates. That gives four jumps, but three are enough here, since another fault may hide
    /// one.
    fn run_along_one_diagonal(&self) -> bool {
        let has_slope =
            |sign: i32| self.extra.iter().all(|jump| jump.dx == sign * jump.dy && jump.length() <= 2);
        self.missing == self.right && self.extra.len() >= 3 && (has_slope(1) || has_slope(-1))
    }

    /// Removes and describes the knight's jumps with |dy| = `height` that the solver makes as one diagonal
    /// step.
    fn take_diagonal_steps(&mut self, height: i32, wording: JumpWording) -> Option<JumpRemark> {
        let shortened = |jump: &Jump| Jump::new(jump.dx.signum(), jump.dy.signum());
        let missing = |height: i32| self.missing.iter().copied().filter(move |jump| jump.dy.abs() == height);
        let typos: Vec<Jump> = missing(height).filter(|jump| self.extra.contains(&shortened(jump))).collect();
        // A diagonal step could be a typo for a jump of either height. If all four jumps of height 1 are
        // missing, and not all of height 2, the steps are put down to those of height 1.
        if typos.is_empty() || (height == 2 && missing(1).count() == 4 && typos.len() < 4) {
            return None;
        }
        let steps: Vec<Jump> = typos.iter().map(shortened).collect();
        take(&mut self.missing, &typos);
        take(&mut self.extra, &steps);
        let sentence = match typos[..] {
            [meant] => wording.typo(steps[0], meant),
            _ => format!(
                "The {} cut to one diagonal step, as when a 1 is typed for a 2.",
                wording.jumps_are(&typos)
            ),
        };
        Some((Remark::new("diagonal-jumps", sentence), [typos, steps].concat()))
    }

    /// Removes and describes the extra jumps that form whole leapers.
    fn take_leapers(&mut self) -> Option<JumpRemark> {
        let mut firsts: Vec<Jump> =
            self.extra.iter().copied().filter(|it| (0..=it.dy).contains(&it.dx)).collect();
        firsts.retain(|&first| take(&mut self.extra, &leaper_of(first)));
        let sentence = match firsts.len() {
            0 => return None,
            1..=3 => {
                format!("It also jumps as {}.", listed(firsts.iter().map(|it| format!("a {it} leaper")), 3))
            }
            _ => format!("It also jumps as the leapers {}.", listed(&firsts, 12)),
        };
        Some((Remark::new("extra-jump", sentence), firsts.into_iter().flat_map(leaper_of).collect()))
    }

    /// Stores the missing and extra jumps in `diagnosis`, with a picture of them around one piece.
    pub fn show_in(&self, diagnosis: &mut Diagnosis) {
        (diagnosis.missing_jumps, diagnosis.extra_jumps) = (self.missing.clone(), self.extra.clone());
        let reach = self.right.iter().chain(&self.extra).map(|jump| jump.length()).max().unwrap_or(0);
        if reach > LONGEST_DRAWN || self.count() == 0 {
            return;
        }
        let mark = |at: Square| match Jump::new(at.x as i32 - reach as i32, at.y as i32 - reach as i32) {
            Jump { dx: 0, dy: 0 } => 'N',
            jump if self.extra.contains(&jump) => '+',
            jump if self.missing.contains(&jump) => '-',
            jump if self.right.contains(&jump) => 'o',
            _ => '.',
        };
        let (side, low) = (2 * reach as usize + 1, -i128::from(reach));
        let board = sketch(Axes { width: side, height: side, corner: Some((low, low)) }, mark);
        let key = [["o", "right jump"], ["+", "extra jump"], ["-", "missing jump"]];
        diagnosis.draw(Drawing::of("", [board.titled("Actual jumps", &key)]));
    }
}
