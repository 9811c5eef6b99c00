//! Recognises, in a table, jumps that leave the board and come back on it somewhere else.

use super::{AttackTable, Findings, Numbering};
use crate::piece::Jump;
use crate::placement::edges::{Edges, FileMask};
use crate::text::listed;

/// The percentage of a jump's entries along an edge that must be wrong, to count as a pattern and not a
/// coincidence.
const MOSTLY: u32 = 75;

/// The attacks that `jump` makes in a solver with these `edges`, whose rows may be the files of the board.
fn made(jump: Jump, edges: Edges, by_files: bool) -> AttackTable {
    if !by_files {
        return AttackTable::of_jump(jump, edges);
    }
    let (theirs, numbering) = (AttackTable::of_jump(Jump::new(jump.dy, jump.dx), edges), Numbering::BY_FILES);
    AttackTable::by_row(|from| numbering.set(theirs.0[numbering.square(from)]))
}

/// Those of them that it makes only by leaving the board.
fn gained(jump: Jump, edges: Edges, by_files: bool) -> AttackTable {
    made(jump, edges, by_files).without(AttackTable::of_jumps(&[jump]))
}

pub fn explain(findings: &mut Findings) {
    // Jumps that run on into the next row and then off the end belong to both kinds at once.
    let mut off_both = AttackTable::NONE;
    for by_files in [false, true] {
        off_both = off_both.or(flat_array(findings, by_files));
    }
    far_side(findings, off_both);
}

/// Reports the wrap of a flat array, in which a jump off one end of a row lands in the next row.
///
/// Returns the attacks that such jumps would make if the two ends of the whole array were joined too.
fn flat_array(findings: &mut Findings, by_files: bool) -> AttackTable {
    let (mut wrapped, mut masked, mut joined) = (AttackTable::NONE, AttackTable::NONE, AttackTable::NONE);
    let masks = [FileMask::None, FileMask::Narrow { before: true }, FileMask::Narrow { before: false }];
    let layouts = masks.map(|mask| (0, mask)).into_iter().chain([(1, FileMask::None)]);
    for edges in layouts.flat_map(|(gap, mask)| [1, -1].map(|next_row| Edges::flat(next_row, gap, mask))) {
        let class = |jump: Jump| gained(jump, edges, by_files).and(findings.live);
        let mut jumps = findings.jumps.clone();
        jumps.retain(|&jump| findings.extra.covers_most_of(class(jump), MOSTLY));
        // With a gap between rows, only a jump that ends in its own row tells this from a wrap to the far side.
        let ends_in_own_row = |&Jump { dx, dy }: &Jump| {
            let (along, across) = if by_files { (dy, dx) } else { (dx, dy) };
            across == -edges.next_row * along.signum()
        };
        if edges.gap > 0 && !jumps.iter().any(ends_in_own_row) {
            continue;
        }
        for jump in jumps {
            let far_side = [false, false, true, true];
            let round_the_ends = made(jump, Edges { far_side, ..edges }, by_files);
            wrapped = wrapped.or(class(jump));
            joined = joined.or(round_the_ends.without(made(jump, Edges::wrapping(far_side), by_files)));
            masked = masked.or(wrongly_masked(findings, jump, by_files));
        }
    }
    // A wrap to the far side can give the same attacks. If it explains them all, leave them to `far_side`.
    if findings.extra.and(wrapped).without(far_side_of_whole_edges(findings)).count() == 0 {
        return AttackTable::NONE;
    }
    let example = findings.also_attacks(findings.extra.and(wrapped));
    let (fault, what) = match (masked.count(), by_files) {
        (0, false) => ("file-wrap", "Attacks wrap round the side of the board"),
        (0, true) => ("rank-wrap", "Attacks wrap round the top and bottom of the board"),
        _ => (
            "mirrored-masks",
            "The edge masks are mirrored, so real attacks are cut off and others wrap round",
        ),
    };
    findings.report(fault, wrapped.or(masked), format!("{what}: {example}."));
    joined
}

/// The right attacks of `jump` that are lost if it is masked for the opposite edge, before or after the
/// shift.
fn wrongly_masked(findings: &Findings, jump: Jump, by_files: bool) -> AttackTable {
    let lost = |before: bool| {
        let kept = made(jump, Edges::flat(1, 0, FileMask::Mirrored { before }), by_files);
        AttackTable::of_jumps(&[jump]).without(kept).and(findings.live)
    };
    [true, false]
        .map(lost)
        .into_iter()
        .filter(|&lost| findings.missing.covers_most_of(lost, MOSTLY))
        .collect()
}

const EDGES: [&str; 4] = ["left", "right", "bottom", "top"];

/// For each jump that can leave by the edge with this index, where it would come back on the far side.
fn far_side_classes(findings: &Findings, edge: usize) -> impl Iterator<Item = AttackTable> {
    let edges = Edges::wrapping(std::array::from_fn(|at| at == edge));
    let class = move |&jump: &Jump| gained(jump, edges, false).and(findings.live);
    findings.jumps.iter().map(class).filter(|class| class.count() > 0)
}

/// The attacks that come back on the far side, from those edges at which every jump does so.
fn far_side_of_whole_edges(findings: &Findings) -> AttackTable {
    let classes = |edge: usize| far_side_classes(findings, edge);
    let is_whole = |&edge: &usize| classes(edge).all(|class| findings.extra.covers_most_of(class, MOSTLY));
    (0..EDGES.len()).filter(is_whole).flat_map(classes).collect()
}

/// Reports jumps that leave by one edge and land at the opposite edge, in the same row or column.
fn far_side(findings: &mut Findings, off_both: AttackTable) {
    let found: [bool; 4] = std::array::from_fn(|edge| {
        far_side_classes(findings, edge).any(|class| findings.extra.covers_most_of(class, MOSTLY))
    });
    if !found.contains(&true) {
        return;
    }
    let classes = findings.jumps.iter().map(|&jump| gained(jump, Edges::wrapping(found), false));
    let explained = classes.collect::<AttackTable>().or(off_both);
    let names = listed(EDGES.iter().zip(found).filter(|(_, wraps)| *wraps).map(|(edge, _)| edge), 4);
    let (fault, cause) = match found {
        // An extra (1,6) or (2,7) jump lands where only some of the jumps would wrap to.
        _ if far_side_of_whole_edges(findings).count() == 0 && off_both.count() == 0 => return,
        [true, true, _, _] | [_, _, true, true] => ("torus", "as with an index modulo 8"),
        _ => ("negative-index", "as with a negative index in Python"),
    };
    let example = findings.also_attacks(findings.extra.and(explained));
    findings.report(
        fault,
        explained,
        format!("Attacks off the {names} come back on the far side, {cause}: {example}."),
    );
}
