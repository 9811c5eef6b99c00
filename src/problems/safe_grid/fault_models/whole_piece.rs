//! The faults that change all of a piece's jumps alike, such as a mirror or a wrap round the board.

use super::{Fault, GridTrial, JumpModel, right_jumps, usable};
use crate::inference::Remark;
use crate::inference::jumps::leaper_of;
use crate::piece::Jump;
use crate::placement::edges::{Edges, FileMask};
use crate::placement::origin::Origin;
use crate::problems::safe_grid::Board;

/// A solver that moves as some other leaper is recognised if that leaper's jumps are no longer than this.
const LONGEST_OTHER_LEAP: i32 = 4;

const OCCUPIED_SAFE: &str = "A square that holds a piece is counted as safe, unless another attacks it.";
const OWN_SQUARE: &str = "Its attacks include the square that the piece stands on.";
const SWAPPED_AXES: &str = "Its jumps are the piece's with x and y swapped.";
const FILE_WRAP: &str = "Attacks wrap round the side of the board, as with a flat index.";
const TORUS: &str = "Attacks off each edge come back on the far side, as with an index modulo the size.";
const NEGATIVE_INDEX: &str =
    "Attacks off some edges come back on the far side, as with a negative index in Python.";

/// Whether a negative index wraps at the left, right, bottom and top, for each way in which solvers count.
const NEGATIVE_EDGES: [[bool; 4]; 7] = [
    [true, false, false, true],
    [true, false, true, false],
    [false, true, false, true],
    [false, true, true, false],
    [true, false, false, false],
    [false, false, false, true],
    [false, false, true, false],
];

/// The likeliest such fault that explains all of `trials`.
pub fn find(board: &Board, trials: &[GridTrial]) -> Option<Fault> {
    let (jumps, right) = (board.piece().jumps(), right_jumps(board));
    let of_rule = |remark: Remark, model: JumpModel| {
        model.fits(trials).then(|| Fault { remarks: vec![remark], other_piece: None, mistakes: 1 })
    };
    let of_edges = |fault: &'static str, sentence: &str, edges: Edges| {
        of_rule(Remark::new(fault, sentence), JumpModel::with_edges(jumps, edges))
    };
    let of_piece = |remark: Remark, made: Vec<Jump>| {
        let fault = of_rule(remark, JumpModel::of(&made))?;
        Some(Fault { other_piece: Some(usable(board, made)), ..fault })
    };

    let spares_pieces = JumpModel { spares_pieces: true, ..JumpModel::of(jumps) };
    let stays_too = JumpModel::of(&[jumps, &[Jump::new(0, 0)]].concat());
    let offset = |offset: i128| of_rule(Remark::offset(offset), JumpModel { offset, ..JumpModel::of(jumps) });
    let mirrored = |origin: Origin| {
        let (fault, how) = match origin {
            Origin::A8 => ("upside-down", "top to bottom"),
            _ => ("mirrored", "left to right, or both ways"),
        };
        let remark = Remark::new(fault, format!("Its jumps are the piece's, mirrored {how}."));
        of_piece(remark, jumps.iter().map(|&jump| origin.turn(jump)).collect())
    };
    let swapped = |origin: Origin| {
        let made = jumps.iter().map(|jump| origin.turn(Jump::new(jump.dy, jump.dx))).collect();
        of_piece(Remark::new("swapped-axes", SWAPPED_AXES), made)
    };
    let flat = |(next_row, gap)| of_edges("file-wrap", FILE_WRAP, Edges::flat(next_row, gap, FileMask::None));
    let negative = |edges: [bool; 4]| of_edges("negative-index", NEGATIVE_INDEX, Edges::wrapping(edges));
    let leaper = |(a, b): (i32, i32)| {
        let sentence = format!("It moves as a ({a},{b}) leaper.");
        let made = usable(board, leaper_of(Jump::new(a, b)));
        let is_other = !made.is_empty() && !right.is_empty() && made.iter().all(|jump| !right.contains(jump));
        of_piece(Remark { faults: vec!["missing-jump", "extra-jump"], sentence }, made).filter(|_| is_other)
    };
    of_rule(Remark::new("occupied-safe", OCCUPIED_SAFE), spares_pieces)
        .or_else(|| of_rule(Remark::new("own-square", OWN_SQUARE), stays_too))
        .or_else(|| [1, -1].into_iter().find_map(offset))
        .or_else(|| Origin::ALL.into_iter().skip(1).find_map(mirrored))
        .or_else(|| Origin::ALL.into_iter().find_map(swapped))
        .or_else(|| [(1, 0), (-1, 0), (1, 1), (-1, 1)].into_iter().find_map(flat))
        .or_else(|| of_edges("torus", TORUS, Edges::wrapping([true; 4])))
        .or_else(|| NEGATIVE_EDGES.into_iter().find_map(negative))
        .or_else(|| (1..=LONGEST_OTHER_LEAP).flat_map(|b| (0..=b).map(move |a| (a, b))).find_map(leaper))
}
