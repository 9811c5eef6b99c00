//! Recognises, in a table, a loop or a bounds check that stops short and so misses a line along an edge.

use super::AttackTable;
use super::findings::{EVERYWHERE, Findings, squares};
use crate::piece::{FILE_A, bits};

/// The name of a rank or a file, and its squares.
type Edge = (&'static str, u64);

const EDGES: [Edge; 4] =
    [("rank 1", 0xff), ("rank 8", 0xff << 56), ("file a", FILE_A), ("file h", FILE_A << 7)];

/// An edge is judged only if the solver should have at least this many attacks there, one for each of its
/// squares.
const FEWEST_ATTACKS: u32 = 8;

/// A loop that is off by one misses at most one rank of squares.
const MOST_UNSEEN: u32 = 8;

fn from(squares: u64) -> AttackTable {
    AttackTable::between(squares, EVERYWHERE)
}

fn onto(squares: u64) -> AttackTable {
    AttackTable::between(EVERYWHERE, squares)
}

/// Reports the edges from which no knight attacks, on which no attack lands, or whose squares are never
/// counted.
pub fn explain(findings: &mut Findings) {
    let made = AttackTable::of_jumps(&findings.jumps).and(findings.live);
    let is_dead = |region: AttackTable| {
        made.and(region).count() >= FEWEST_ATTACKS
            && findings.table.and(region).and(findings.live).count() == 0
    };
    let ignored = edges_where(|edge| is_dead(from(edge)));
    let unreached = edges_where(|edge| is_dead(onto(edge)));
    let uncounted = edges_where(|edge| findings.uncounted & edge == edge);
    report_edges(findings, &ignored, from, |edges| format!("a knight on {edges} attacks nothing"));
    report_edges(findings, &unreached, onto, |edges| format!("no attack lands on {edges}"));
    report_edges(findings, &uncounted, onto, |edges| format!("no square on {edges} is counted"));
    unseen_knights(findings);
}

fn edges_where(holds: impl Fn(u64) -> bool) -> Vec<Edge> {
    EDGES.into_iter().filter(|&(_, squares)| holds(squares)).collect()
}

fn report_edges(
    findings: &mut Findings,
    edges: &[Edge],
    region: fn(u64) -> AttackTable,
    symptom: fn(&str) -> String,
) {
    if edges.is_empty() {
        return;
    }
    let squares = edges.iter().fold(0, |all, (_, squares)| all | squares);
    let names = edges.iter().map(|(name, _)| *name).collect::<Vec<&str>>().join(" or ");
    let sentence = format!("A loop or a bounds check stops short: {}.", symptom(&names));
    findings.report("short-loops", region(squares), sentence);
    findings.live = findings.live.without(region(squares));
    findings.excuse(squares);
}

/// Reports squares on which the solver does not see a knight at all: it neither attacks nor covers its own
/// square.
fn unseen_knights(findings: &mut Findings) {
    let unseen: u64 =
        bits(findings.occupied_but_safe).filter(|&at| findings.table.0[at] == 0).map(|at| 1 << at).sum();
    if (1..=MOST_UNSEEN).contains(&unseen.count_ones()) && findings.occupied_but_safe != EVERYWHERE {
        let sentence = format!("A loop stops short: it never sees a knight on {}.", squares(unseen));
        findings.report("short-loops", from(unseen), sentence);
        findings.live = findings.live.without(from(unseen));
        findings.occupied_but_safe &= !unseen;
    }
}
