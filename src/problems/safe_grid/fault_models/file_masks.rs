//! Models a solver that shifts a bitboard for each jump, and has the wrong mask of files for some of them.

use super::{Fault, GridTrial, JumpModel, right_jumps};
use crate::inference::Remark;
use crate::inference::jump_search::climb;
use crate::piece::{Jump, bits};
use crate::placement::edges::{Edges, FileMask};
use crate::problems::safe_grid::Board;
use crate::text::listed;

/// For a piece with more jumps than this, the search would take too long.
const MOST_JUMPS: usize = 24;

/// With more wrong masks than this, a model would explain too much.
const MOST_MISTAKES: usize = 3;

const WRONG_MASKS: [FileMask; 7] = [
    FileMask::None,
    FileMask::Narrow { before: true },
    FileMask::Narrow { before: false },
    FileMask::Wide { before: true },
    FileMask::Wide { before: false },
    FileMask::Mirrored { before: true },
    FileMask::Mirrored { before: false },
];

/// A model, and how many of its masks are wrong.
type Masked = (JumpModel, usize);

/// The fewest wrong masks that explain the lone pieces among the first `fitted` of `trials`, if they explain the rest
/// too.
pub fn find(board: &Board, trials: &[GridTrial], fitted: usize) -> Option<Fault> {
    let (jumps, width) = (right_jumps(board), board.width() as i32);
    if jumps.len() > MOST_JUMPS {
        return None;
    }
    let lone: Vec<&GridTrial> =
        trials[..fitted].iter().filter(|it| it.input.placement.count() == 1).collect();
    let loss = |(model, _): &Masked, _| lone.iter().map(|trial| model.miss(trial).unsigned_abs()).sum();
    let fit = |(next_row, first_shift): (i32, [i32; 2])| {
        let right = JumpModel { first_shift, ..JumpModel::of(&jumps) };
        let (loss, (model, mistakes)) = climb((right, 0), |masked| neighbours(masked, next_row), loss);
        // A jump that is made from no file is missing, which is the simpler cause.
        let makes_all = model.jumps.iter().all(|&(jump, edges)| files(jump, edges, width) != 0);
        (loss == 0 && mistakes > 0 && makes_all).then_some((model, mistakes))
    };
    let layouts = [(1, [0, 0]), (1, [1, 0]), (1, [0, 1]), (-1, [0, 0])];
    let (model, mistakes) = layouts.into_iter().filter_map(fit).min_by_key(|(_, mistakes)| *mistakes)?;
    model.fits(trials).then(|| Fault { remarks: remarks(&model, width), other_piece: None, mistakes })
}

/// The models with one more wrong mask, which may serve one jump or several.
fn neighbours((model, mistakes): &Masked, next_row: i32) -> Vec<Masked> {
    let sharings: [fn(Jump, Jump) -> bool; 5] = [
        |one, other| one == other,
        |one, other| one.dx == other.dx,
        |one, other| one.dx.signum() == other.dx.signum(),
        |one, other| one.dx.abs() == other.dx.abs(),
        |_, _| true,
    ];
    let mut groups: Vec<Vec<bool>> = Vec::new();
    for (shares, &(one, _)) in sharings.iter().flat_map(|it| model.jumps.iter().map(move |at| (it, at))) {
        let group = model.jumps.iter().map(|&(other, _)| other.dx != 0 && shares(one, other)).collect();
        if *mistakes < MOST_MISTAKES && !groups.contains(&group) {
            groups.push(group);
        }
    }
    let changed = |group: &[bool], mask: FileMask| {
        let mut model = model.clone();
        for ((_, edges), _) in model.jumps.iter_mut().zip(group).filter(|(_, is_in)| **is_in) {
            *edges = Edges::flat(next_row, 0, mask);
        }
        (model, mistakes + 1)
    };
    groups.iter().flat_map(|group| WRONG_MASKS.map(|mask| changed(group, mask))).collect()
}

/// The files from which `jump` is made, and lands on some file.
fn files(jump: Jump, edges: Edges, width: i32) -> u32 {
    let lands = |file: i32| edges.next_row != 0 || (0..width).contains(&(file + jump.dx));
    (0..width).filter(|&file| lands(file) && !edges.mask.stops(jump, file, width)).map(|file| 1 << file).sum()
}

/// A sentence for each wrong mask.
fn remarks(model: &JumpModel, width: i32) -> Vec<Remark> {
    let mut masks: Vec<([u32; 2], Vec<Jump>)> = Vec::new();
    for &(jump, edges) in &model.jumps {
        let (made, right) = (files(jump, edges, width), files(jump, Edges::default(), width));
        let errors = [made & !right, right & !made];
        match masks.iter_mut().find(|(known, _)| *known == errors) {
            Some((_, jumps)) => jumps.push(jump),
            None if made != right => masks.push((errors, vec![jump])),
            None => {}
        }
    }
    let remark = |([wrapping, cut], jumps): ([u32; 2], Vec<Jump>)| {
        let wraps = format!("wraps round the side of the board from {}", named(wrapping));
        let is_cut = format!("is cut off from {}", named(cut));
        let (fault, effect) = match (wrapping, cut) {
            (_, 0) => ("file-wrap", wraps),
            (0, _) => ("wide-mask", is_cut),
            _ => ("mirrored-masks", format!("{wraps}, and {is_cut}")),
        };
        Remark::new(fault, format!("The file mask is wrong for {}: the jump {effect}.", listed(jumps, 8)))
    };
    masks.into_iter().map(remark).collect()
}

/// "file a", or "files g and h".
fn named(files: u32) -> String {
    let letters = bits(files.into()).map(|x| ('a'..='z').nth(x).map_or(x.to_string(), String::from));
    format!("{} {}", if files.count_ones() == 1 { "file" } else { "files" }, listed(letters, 8))
}
