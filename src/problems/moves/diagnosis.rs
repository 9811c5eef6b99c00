//! What is wrong with a solver of moves.
//!
//! Its answers on open boards give its jumps, which are named as those of any table are. A rule about the other
//! pieces is then named only if, with those jumps, it gives every answer on crowded boards.

use super::generator::{arranged, generate, on_the_way};
use super::{Answer, Moves, Position};
use crate::inference::{Remark, joined};
use crate::model::random::seeded;
use crate::model::{Diagnosis, Outcome, Probe};
use crate::piece::{bits, knight_attacks};
use crate::placement::attack_table::{AttackTable, Findings, name};

/// How many random positions it is asked about.
const CROWDED: u64 = 200;

/// A position, and the solver's answer if it gave one.
type Seen = (Position, Option<Answer>);

/// A position with its answer, and the squares that the solver gives that knight on an open board.
struct Trial<'a> {
    position: &'a Position,
    given: u64,
    open: u64,
}

pub(super) fn diagnose(prober: &dyn Probe<Moves>, failing: &[Position]) -> Option<Diagnosis> {
    let ask = |positions: Vec<Position>| -> Vec<Seen> {
        let heard = prober.ask_in_time(&positions).into_iter().zip(positions);
        let seen = |(outcome, position): (Option<Outcome<Answer>>, Position)| {
            outcome.filter(|it| *it != Outcome::Declined).map(|it| (position, it.answer().cloned()))
        };
        heard.filter_map(seen).collect()
    };
    let alone = |at: u8| arranged(at % 64, at < 64, 0, 0, at.into());
    let open = ask((0..128).filter_map(alone).collect());
    let random = (0..CROWDED).map(|run| generate(&mut seeded(0, run)));
    let crowded = ask(failing.iter().cloned().chain(random).collect());
    if open.len() < 128 || crowded.len() < failing.len() {
        return Some(Diagnosis::cut_short());
    }
    let all = || open.iter().chain(&crowded);
    let is_wrong = |(position, answer): &&Seen| prober.expected(position) != *answer;
    let mut remarks = of_lists(&all().filter_map(|it| it.1.as_ref()).collect::<Vec<&Answer>>());
    let mut of_jumps = Diagnosis::default();
    let has_wrong_0x88_test = remarks.iter().any(|it| it.faults.contains(&"0x88-test"));
    if let Some(rows) = open.iter().map(|it| Some(it.1.as_ref()?.squares())).collect::<Option<Vec<u64>>>()
        && !has_wrong_0x88_test
    {
        // A king may stand on a square that a wrong jump reaches, so there the other colour's answer counts.
        let table = AttackTable::by_row(|at| rows[at] | rows[at + 64] & open[at].0.occupied());
        let is_same = |at: usize| (table.0[at] ^ rows[at + 64]) & !open[at + 64].0.occupied() == 0;
        let answered = crowded.iter().filter_map(|(position, answer)| {
            let (given, open) = (answer.as_ref()?.squares(), table.0[usize::from(position.square())]);
            Some(Trial { position, given, open })
        });
        let trials: Vec<Trial<'_>> = answered.collect();
        if (0..64).all(is_same) {
            if table != AttackTable::right() {
                of_jumps = name(&[Findings::of(table, 0)], true).unwrap_or_default();
            }
            remarks.extend(of_pieces(&trials));
        }
        let meets_a_piece = |it: &Position| knight_attacks(1 << it.square()) & it.occupied() != 0;
        if trials.len() < crowded.len() && crowded.iter().all(|it| it.1.is_some() || meets_a_piece(&it.0)) {
            let sentence = "It answers on an open board, but not always where a piece stands on a target.";
            remarks.push(Remark::new("fails-at-a-piece", sentence));
        }
    }
    let [black, white] =
        [false, true].map(|is_white| all().filter(is_wrong).filter(|it| it.0.is_white() == is_white).count());
    // A rare fault may strike one side by chance.
    if black.min(white) == 0 && black + white > all().count() / 20 {
        let [right, wrong] = if white == 0 { ["white", "black"] } else { ["black", "white"] };
        let sentence = format!(
            "It is right for {right}'s knight, and wrong for {wrong}'s, as when one test of colour serves both sides."
        );
        return Some(Diagnosis::named("one-colour", sentence));
    }
    let jumps = Remark { faults: of_jumps.faults.clone(), sentence: of_jumps.text.clone() };
    let told = joined([jumps].into_iter().filter(|it| !it.sentence.is_empty()).chain(remarks));
    Some(match told.faults[..] {
        [] => Diagnosis::unexplained(black + white, all().count()),
        _ => Diagnosis { faults: told.faults, text: told.text, ..of_jumps },
    })
}

/// The faults that only a list can have: a square that is off the board, or given twice.
fn of_lists(answers: &[&Answer]) -> Vec<Remark> {
    let (strays, mut remarks): (Vec<&String>, _) =
        (answers.iter().flat_map(|it| &it.strays).collect(), Vec::new());
    if let Some(example) = strays.first() {
        remarks.push(Remark::new(
            "off-board",
            format!("It gives squares that are off the board, such as {example}."),
        ));
        if answers.iter().any(|it| it.is_of_0x88) {
            let sentence = "Its 0x88 test does not keep them out. The test is `(square & 0x88) != 0`, with those brackets.";
            remarks.push(Remark::new("0x88-test", sentence));
        } else if strays.iter().all(|stray| stray.contains('-')) {
            remarks.push(Remark::new(
                "negative-index",
                "Each has a negative index, so only the upper bounds are checked.",
            ));
        }
    }
    if answers.iter().any(|it| it.twice != 0) {
        remarks.push(Remark::new("repeated-move", "It gives some squares twice."));
    }
    remarks
}

/// The faults in how it treats the other pieces.
fn of_pieces(trials: &[Trial<'_>]) -> Vec<Remark> {
    let lands_on = |side: fn(&Position) -> u64| trials.iter().any(|it| it.given & side(it.position) != 0);
    let (lands_on_own, captures) = (lands_on(Position::own), lands_on(Position::enemy));
    let predicted = |it: &Trial<'_>| {
        let sides = [(it.position.own(), lands_on_own), (it.position.enemy(), captures)];
        sides.iter().filter(|(_, lands)| !lands).fold(it.open, |squares, (side, _)| squares & !side)
    };
    let lost = |it: &Trial<'_>| predicted(it) & !it.given;
    let losses: Vec<&Trial<'_>> = trials.iter().filter(|it| lost(it) != 0).collect();
    let meets_a_piece = |it: &&Trial<'_>| it.open & it.position.occupied() != 0;
    let is_blocked = |it: &&Trial<'_>| {
        bits(lost(it)).all(|to| on_the_way(it.position.square(), to) & it.position.occupied() != 0)
    };
    let loses_a_free_square = losses.iter().any(|it| lost(it) & !it.position.occupied() != 0);
    let further = match [losses.iter().all(is_blocked), losses.iter().all(meets_a_piece)] {
        _ if trials.iter().any(|it| it.given & !predicted(it) != 0) => return Vec::new(),
        _ if losses.is_empty() => None,
        [true, false] => Some(Remark::new(
            "blocked-jump",
            "A piece in between stops it, as it would stop a rook or a bishop. A knight jumps over any piece.",
        )),
        [false, true] if loses_a_free_square => Some(Remark::new(
            "stops-early",
            "A piece on one target makes it leave out others too, as when a loop has a break or a return in place of a continue.",
        )),
        _ => return Vec::new(),
    };
    let could_capture = trials.iter().any(|it| it.open & it.position.enemy() != 0);
    let own = lands_on_own.then(|| Remark::new("captures-own", "It lands on pieces of its own side."));
    let enemy = (could_capture && !captures)
        .then(|| Remark::new("no-captures", "It never lands on an enemy's piece."));
    [own, enemy, further].into_iter().flatten().collect()
}
