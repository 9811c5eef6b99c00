//! Names the faults in a table. Each test looks for a pattern among the wrong entries and takes those
//! that it explains, so several faults can be named at once. What is left is listed entry by entry.

use super::entries::Entries;
use super::geometry::{DIAGONAL_STEPS, Frame, KNIGHT_JUMPS, Offset, STRAIGHT_THREES, offsets};
use super::model::{ALWAYS, Mode, Model};
use super::{relabel, rules, wrapping};
use crate::Diagnosis;
use crate::bits::bits;
use crate::safe_squares::board::square_of;
use crate::safe_squares::{attacks, draw};
use crate::text::{counted, listed};

const EVERYWHERE: u64 = u64::MAX;

/// The wrong entries that are not yet explained, and what has been said so far.
pub struct Findings {
    /// The solver's attacks.
    table: Entries,
    pub missing: Entries,
    pub extra: Entries,
    /// The entries that no fault named so far would hide.
    pub live: Entries,
    /// The jumps that the solver makes.
    pub jumps: Vec<Offset>,
    /// Squares that a knight does not cover by standing on them.
    vacated: u64,
    /// Squares that are never safe.
    uncounted: u64,
    faults: Vec<&'static str>,
    sentences: Vec<String>,
    /// The knight to draw.
    example: Option<usize>,
}

/// Up to this many entries that fit no pattern are still a few.
const FEW: u32 = 48;

/// The diagnosis of `model`, or `None` if counts cannot be trusted to have placed its entries.
pub fn name(model: &Model) -> Option<Diagnosis> {
    let mut readings = vec![read(model, true)];
    if model.mode == Mode::Count {
        readings.push(read(&relabel::nearest_equivalent(model), true));
    }
    let best =
        readings.into_iter().min_by_key(|reading| (reading.unexplained, reading.diagnosis.faults.len()))?;
    // A pattern among many entries that fit none may be chance.
    let tolerance = match best.diagnosis.faults.len() {
        _ if !best.is_anchored && best.explained == 0 => 2,
        0..=3 => (best.explained / 4).clamp(8, 24),
        _ => 0,
    };
    if best.unexplained <= tolerance {
        return Some(best.diagnosis);
    }
    if model.mode == Mode::Mask {
        return Some(read(model, false).diagnosis);
    }
    let plain = read(&relabel::nearest_equivalent(model), false);
    (plain.is_anchored && plain.unexplained <= FEW).then_some(plain.diagnosis)
}

/// One way to account for a table.
struct Reading {
    diagnosis: Diagnosis,
    /// The wrong entries that belong to a pattern, and those that do not.
    explained: u32,
    unexplained: u32,
    /// Whether knights cover their own squares wherever no pattern says otherwise. Only that ties a count
    /// to the names of squares.
    is_anchored: bool,
}

fn read(model: &Model, with_patterns: bool) -> Reading {
    let right = Entries::by_row(|from| attacks(1 << from));
    let own = Entries::by_row(|from| 1 << from);
    let rows = Entries::by_row(|from| model.rows[from] as u64);
    let (table, vacated) = match model.mode {
        Mode::Count => (rows.without(own), own.without(rows).0.iter().sum()),
        Mode::Mask => (rows, 0),
    };
    let (mut missing, mut extra) = (right.without(table), table.without(right));
    let uncounted = model.rows[ALWAYS] as u64;
    let (live, jumps) = (Entries::between(EVERYWHERE, !uncounted), KNIGHT_JUMPS.to_vec());
    let (faults, sentences, example) = Default::default();
    let mut findings =
        Findings { table, missing, extra, live, jumps, vacated, uncounted, faults, sentences, example };

    rules::explain(&mut findings, model);
    if with_patterns {
        findings.other_origin();
        findings.half_a_board();
        findings.jump_set();
        findings.short_loops();
        wrapping::explain(&mut findings);
        findings.signed_shift();
    }
    findings.own_squares(own);
    let (leftovers, is_anchored) = (findings.missing.or(findings.extra), findings.vacated == 0);
    let unexplained = leftovers.count() + findings.vacated.count_ones();
    let explained = missing.or(extra).without(leftovers).count();
    if is_anchored || leftovers.count() == 0 {
        findings.leftovers();
    } else {
        findings.sentences.push("Some other attacks are wrong too, but its counts do not show which.".into());
        (missing, extra) = (missing.without(leftovers), extra.without(leftovers));
    }

    let picture =
        findings.example.map(|knight| draw::differences(1 << knight, right.0[knight], table.0[knight]));
    let (text, picture) = (findings.sentences.join("\n"), picture.unwrap_or_default());
    let diagnosis =
        Diagnosis { faults: findings.faults, text, missing: missing.pairs(), extra: extra.pairs(), picture };
    Reading { diagnosis, explained, unexplained, is_anchored }
}

pub fn squares(set: u64) -> String {
    listed(bits(set).map(square_of), 6)
}

/// "a knight on h1 also attacks b1, b3 and a4"
pub fn also_attacks(extra: Entries) -> String {
    format!("a knight on {} also attacks {}", square_of(extra.example()), squares(extra.0[extra.example()]))
}

/// "2 left, 1 down"
fn in_words((dx, dy): Offset) -> String {
    let part = |steps: i32, ways: [&str; 2]| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), ways[usize::from(steps > 0)]))
    };
    [part(dx, ["left", "right"]), part(dy, ["down", "up"])]
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join(", ")
}

/// "jump 2 left, 1 down is", "jumps (1 left, 2 up) and (1 right, 2 up) are"
fn jumps_are(jumps: &[Offset]) -> String {
    match jumps {
        [jump] => format!("jump {} is", in_words(*jump)),
        _ => format!("jumps {} are", listed(jumps.iter().map(|&jump| format!("({})", in_words(jump))), 8)),
    }
}

fn entries_of(jumps: &[Offset]) -> Entries {
    jumps.iter().map(|&jump| Entries::on_board(jump)).collect()
}

/// The name of a rank or a file, and its squares.
const EDGES: [(&str, u64); 4] = [
    ("rank 1", 0xff),
    ("rank 8", 0xff << 56),
    ("file a", 0x0101_0101_0101_0101),
    ("file h", 0x8080_8080_8080_8080),
];

impl Findings {
    /// Records a fault, and takes the wrong entries within `explained`.
    pub fn say(&mut self, fault: &'static str, explained: Entries, sentence: impl Into<String>) {
        let taken = self.missing.or(self.extra).and(explained);
        if taken.count() > 0 {
            let shown = Some(self.extra.and(explained)).filter(|extra| extra.count() > 0).unwrap_or(taken);
            self.example.get_or_insert(shown.example());
        }
        (self.missing, self.extra) = (self.missing.without(explained), self.extra.without(explained));
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
        self.sentences.push(sentence.into());
    }

    fn other_origin(&mut self) {
        let is_renumbered =
            |frame: &Frame| (0..64).all(|from| frame.set(self.table.0[from]) == attacks(1 << from));
        if let Some(frame) = Frame::all().skip(1).find(is_renumbered) {
            let (first, second) = (square_of(frame.square(0)), square_of(frame.square(1)));
            let advice = if (frame.square(0), frame.square(1)) == (56, 57) {
                " If that is meant, switch --origin."
            } else {
                ""
            };
            let sentence = format!(
                "The attacks are right, but the mask has {first} as bit 0 and {second} as bit 1.{advice}"
            );
            self.say("origin", Entries::between(EVERYWHERE, EVERYWHERE), sentence);
        }
    }

    fn half_a_board(&mut self) {
        let right = entries_of(&KNIGHT_JUMPS);
        for frame in Frame::all() {
            let upper = frame.set(!0xffff_ffff);
            let (from_upper, to_upper) =
                (Entries::between(upper, EVERYWHERE), Entries::between(EVERYWHERE, upper));
            let half = frame.square(0) ^ frame.square(32);
            let twin = |set: u64| bits(set).map(|square| 1_u64 << (square ^ half)).sum::<u64>();
            let folded = Entries::by_row(|from| twin(right.0[from] | 1 << from)).without(right);
            let borrowed = Entries::by_row(|from| right.0[from ^ half]);
            let upper_is_lost = self.missing.cover(right.and(from_upper), 85);
            let is_misread =
                upper_is_lost && self.extra.cover(borrowed.without(right).without(from_upper), 85);
            let lower_is_sound = !self.missing.cover(right.without(from_upper).without(to_upper), 60);
            let symptom = match () {
                _ if is_misread => "are read from the other half",
                _ if self.uncounted == upper => "are never counted",
                _ if self.extra.cover(folded.and(Entries::between(EVERYWHERE, !upper)), 70) => {
                    "fall on the other half"
                }
                _ if lower_is_sound && upper_is_lost => "attack nothing",
                _ if lower_is_sound && self.missing.cover(right.and(to_upper), 85) => "are never attacked",
                _ => continue,
            };

            let sign_extended =
                Entries::by_row(
                    |from| if (self.extra.0[from] & upper).count_ones() >= 16 { upper } else { 0 },
                );
            let explained = right
                .and(from_upper.or(to_upper))
                .or(folded)
                .or(borrowed.or(Entries::by_row(|from| twin(borrowed.0[from]))).without(right))
                .or(sign_extended)
                .or(if upper_is_lost { from_upper } else { Entries::NONE });
            let (first, last) =
                (square_of(upper.trailing_zeros() as usize), square_of(upper.ilog2() as usize));
            self.say("32-bit", explained, format!("Only 32 bits work, as with a 32-bit shift or literal: the squares from {first} to {last} {symptom}."));
            self.live = self.live.without(from_upper).without(to_upper);
            (self.vacated, self.uncounted) = (
                if self.vacated == EVERYWHERE { EVERYWHERE } else { self.vacated & !upper },
                self.uncounted & !upper,
            );
            return;
        }
    }

    fn jump_set(&mut self) {
        let class = |jump: &Offset| Entries::on_board(*jump).and(self.live);
        let mut lost: Vec<Offset> =
            KNIGHT_JUMPS.into_iter().filter(|jump| self.missing.cover(class(jump), 90)).collect();
        let mut added: Vec<Offset> = offsets(4).filter(|jump| self.extra.cover(class(jump), 50)).collect();
        self.jumps.retain(|jump| !lost.contains(jump));
        self.jumps.extend(&added);

        let slope = |sign: i32| added.iter().all(|&(dx, dy)| dx == sign * dy);
        if lost.len() == 8 && added.len() >= 3 && (slope(1) || slope(-1)) {
            let explained = entries_of(&self.jumps).or(entries_of(&lost));
            return self.say(
                "dy-for-dx",
                explained,
                "Every jump runs along one diagonal: one offset is used for both axes, as in x+dy for x+dx.",
            );
        }
        if STRAIGHT_THREES.iter().all(|jump| added.contains(jump)) {
            added.retain(|jump| !STRAIGHT_THREES.contains(jump));
            self.say(
                "manhattan",
                entries_of(&STRAIGHT_THREES),
                "A knight also attacks 3 squares in a straight line, which |dx|+|dy| = 3 admits.",
            );
        }
        for family in KNIGHT_JUMPS.chunks(4) {
            let shortened = |&(dx, dy): &Offset| (dx.signum(), dy.signum());
            let typos: Vec<Offset> = family
                .iter()
                .copied()
                .filter(|jump| lost.contains(jump) && added.contains(&shortened(jump)))
                .collect();
            let steps: Vec<Offset> = typos.iter().map(shortened).collect();
            let rest_of_family_is_lost = KNIGHT_JUMPS[4..].iter().all(|jump| lost.contains(jump))
                && typos.len() < DIAGONAL_STEPS.len();
            if !typos.is_empty() && (family == &KNIGHT_JUMPS[4..] || !rest_of_family_is_lost) {
                let sentence = format!(
                    "The {} cut to one diagonal step, as when a 1 is typed for a 2.",
                    jumps_are(&typos)
                );
                self.say("diagonal-jumps", entries_of(&typos).or(entries_of(&steps)), sentence);
                lost.retain(|jump| !typos.contains(jump));
                added.retain(|jump| !steps.contains(jump));
            }
        }
        if self.jumps.is_empty() {
            self.say("missing-jump", entries_of(&lost), "No jump is ever made: knights attack nothing.");
        } else if !lost.is_empty() {
            self.say("missing-jump", entries_of(&lost), format!("The {} never made.", jumps_are(&lost)));
        }
        if (1..=8).contains(&added.len()) {
            self.say(
                "extra-jump",
                entries_of(&added),
                format!("The {} made, which no knight can do.", jumps_are(&added)),
            );
        }
    }

    fn short_loops(&mut self) {
        let made = entries_of(&self.jumps).and(self.live);
        let is_dead = |region: Entries| {
            made.and(region).count() >= 8 && self.table.and(region).and(self.live).count() == 0
        };
        let dead_edges = |is_dead: &dyn Fn(u64) -> bool| {
            EDGES.into_iter().filter(|edge| is_dead(edge.1)).collect::<Vec<(&str, u64)>>()
        };
        let ignored = dead_edges(&|edge| is_dead(Entries::between(edge, EVERYWHERE)));
        let unreached = dead_edges(&|edge| is_dead(Entries::between(EVERYWHERE, edge)));
        let uncounted = dead_edges(&|edge| self.uncounted & edge == edge);
        for (edges, as_source, symptom) in [
            (ignored, true, "a knight on # attacks nothing"),
            (unreached, false, "no attack lands on #"),
            (uncounted, false, "no square on # is counted"),
        ] {
            if !edges.is_empty() {
                let set = edges.iter().fold(0, |set, edge| set | edge.1);
                let region = if as_source {
                    Entries::between(set, EVERYWHERE)
                } else {
                    Entries::between(EVERYWHERE, set)
                };
                let places = edges.iter().map(|edge| edge.0).collect::<Vec<&str>>().join(" or ");
                self.say(
                    "short-loops",
                    region,
                    format!("A loop or a bounds check stops short: {}.", symptom.replace('#', &places)),
                );
                self.live = self.live.without(region);
                self.uncounted &= !set;
                self.vacated &= if self.vacated == EVERYWHERE { EVERYWHERE } else { !set };
            }
        }
        let skipped: u64 =
            bits(self.vacated).filter(|&from| self.table.0[from] == 0).map(|from| 1 << from).sum();
        if (1..=8).contains(&skipped.count_ones()) && self.vacated != EVERYWHERE {
            let region = Entries::between(skipped, EVERYWHERE);
            self.say(
                "short-loops",
                region,
                format!("A loop stops short: it never sees a knight on {}.", squares(skipped)),
            );
            (self.live, self.vacated) = (self.live.without(region), self.vacated & !skipped);
        }
    }

    /// The top bit of a signed board is copied into as many as the 17 below it.
    fn signed_shift(&mut self) {
        let smear =
            |frame: Frame| self.extra.and(Entries::between(frame.set(7 << 61), frame.set(u64::MAX << 46)));
        let smear = Frame::all().map(smear).max_by_key(|smear| smear.count()).unwrap_or(Entries::NONE);
        if smear.0.iter().any(|row| row.count_ones() >= 5) {
            self.say(
                "signed-shift",
                smear,
                format!("A signed right shift copies the top bit: {}.", also_attacks(smear)),
            );
        }
    }

    fn own_squares(&mut self, own: Entries) {
        if self.extra.cover(own.and(self.live), 90) {
            self.say("own-square", own, "The mask includes the squares that the knights stand on.");
        }
        if self.vacated == EVERYWHERE {
            self.vacated = 0;
            self.say(
                "occupied-safe",
                Entries::NONE,
                "A square that holds a knight is counted as safe, unless another attacks it.",
            );
        }
        if self.uncounted != 0 {
            self.say(
                "uncounted",
                Entries::NONE,
                format!("Even on an empty board, it takes {} to be attacked.", squares(self.uncounted)),
            );
        }
    }

    fn leftovers(&mut self) {
        if self.vacated != 0 {
            self.say(
                "occupied-safe",
                Entries::NONE,
                format!("A knight's own square is counted as safe on {}.", squares(self.vacated)),
            );
        }
        let rows = (0..64).map(|from| (square_of(from), self.missing.0[from], self.extra.0[from]));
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
        clauses.extend(
            (rows.len() > 4).then(|| format!("and so on for {}", counted(rows.len() - 4, "more square"))),
        );
        let heading =
            if count == 1 { "One wrong entry".to_owned() } else { format!("{count} wrong entries") };
        if count > 0 {
            self.say(
                "wrong-entry",
                Entries::between(EVERYWHERE, EVERYWHERE),
                format!("{heading}: {}.", clauses.join("; ")),
            );
        }
    }
}
