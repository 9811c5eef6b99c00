//! Scores a set of jumps, the same from every square, against the counts that a solver gave.

use super::table_model::BoardAnswer;
use crate::inference::jump_search::count_loss;
use crate::piece::{FILE_A, Jump};

/// The function that gives the [`count_loss`] of a set of jumps on `samples`. `covers_own_square` says
/// whether the solver counts a knight's own square as unsafe.
pub fn count_loss_of(samples: &[BoardAnswer], covers_own_square: bool) -> impl Fn(&[Jump], u64) -> u64 {
    let boards: Vec<u64> = samples.iter().map(|sample| sample.0).collect();
    move |jumps: &[Jump], bound| {
        let mut covered = if covers_own_square { boards.clone() } else { vec![0; boards.len()] };
        for jump in jumps {
            // The squares from which the jump stays on the board.
            let (files, ranks) =
                (u8::MAX >> jump.dx.abs() << (-jump.dx).max(0), FILE_A >> (8 * jump.dy.abs()));
            let sources = (u64::from(files) * ranks) << (8 * (-jump.dy).max(0));
            let shift = (8 * jump.dy + jump.dx).rem_euclid(64) as u32;
            covered
                .iter_mut()
                .zip(&boards)
                .for_each(|(set, board)| *set |= (board & sources).rotate_left(shift));
        }
        let miss = |(set, &(board, said)): (&u64, &BoardAnswer)| {
            (board.count_ones(), i64::from(set.count_zeros()) - said.clamp(-64, 128) as i64)
        };
        count_loss(covered.iter().zip(samples).map(miss), bound)
    }
}
