//! The right answers to the built-in exercises. A row of `judges.toml` names one with its key `oracle`.

use super::tour::is_jump;
use crate::model::Instance;
use crate::piece::{Piece, Point, points};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Oracle {
    Probability,
    Dialer,
    IsATour,
    TwoKnights,
}

impl Oracle {
    /// `None` if `instance` lacks a value that this oracle needs.
    pub fn answer(self, instance: &Instance) -> Option<String> {
        let number = || instance.numbers.values().next().copied();
        Some(match self {
            Self::Probability => probability(instance, number()?)?.to_string(),
            Self::Dialer => dialer(number()?).to_string(),
            Self::IsATour => is_a_tour(&instance.numbered_board)?.to_string(),
            Self::TwoKnights => (1..=number()?).map(|side| format!("{}\n", two_knights(side))).collect(),
        })
    }
}

/// The chance that a knight is still on the board after so many random `moves`.
fn probability(instance: &Instance, moves: i64) -> Option<f64> {
    let mut chances: BTreeMap<Point, f64> = [(instance.start?, 1.0)].into();
    for _ in 0..moves {
        for (from, chance) in std::mem::take(&mut chances) {
            for to in Piece::knight().landings(from).filter(|&to| instance.is_on_board(to)) {
                *chances.entry(to).or_default() += chance / 8.0;
            }
        }
    }
    Some(chances.values().fold(0.0, |sum, chance| sum + chance))
}

/// How many numbers of so many `digits` a knight can dial on a telephone's keys, modulo 10^9 + 7.
fn dialer(digits: i64) -> u64 {
    const MODULUS: u64 = 1_000_000_007;
    let keys: Vec<Point> = points([3, 4]).filter(|key| ![[0, 0], [2, 0]].contains(key)).collect();
    let before = |key: &Point| {
        Piece::knight().landings(*key).filter_map(|it| keys.iter().position(|key| *key == it)).collect()
    };
    let before: Vec<Vec<usize>> = keys.iter().map(before).collect();
    let mut ways: Vec<u64> = vec![1; keys.len()];
    for _ in 1..digits {
        ways = before.iter().map(|keys| keys.iter().map(|&key| ways[key]).sum::<u64>() % MODULUS).collect();
    }
    ways.iter().sum::<u64>() % MODULUS
}

/// Whether the numbers, from 0 at the top left, follow a knight.
fn is_a_tour(rows: &[Vec<i64>]) -> Option<bool> {
    let size = [rows.len() as i64, rows.first()?.len() as i64];
    let mut squares: Vec<Point> = points(size).collect();
    squares.sort_by_key(|&[row, column]| rows[row as usize][column as usize]);
    Some(squares[0] == [0, 0] && squares.windows(2).all(|step| is_jump(step[0], step[1])))
}

/// In how many ways two knights can stand on a board without attacking. Each block of 2x3 holds two pairs that do.
fn two_knights(side: i64) -> i128 {
    let side = i128::from(side);
    side * side * (side * side - 1) / 2 - 4 * (side - 1) * (side - 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are the examples in the statements of LeetCode 688, 935 and 2596, and of CSES 1072.
    #[test]
    fn each_oracle_gives_the_published_values() {
        let board =
            |side| Instance { size: Some([side; 2]), start: Some([0, side - 1]), ..Instance::default() };
        assert_eq!([probability(&board(3), 2), probability(&board(1), 0)], [Some(0.0625), Some(1.0)]);
        assert_eq!([1, 2, 3131].map(dialer), [10, 20, 136_006_598]);
        let tour = [
            [0, 11, 16, 5, 20],
            [17, 4, 19, 10, 15],
            [12, 1, 8, 21, 6],
            [3, 18, 23, 14, 9],
            [24, 13, 2, 7, 22],
        ];
        assert_eq!(is_a_tour(&tour.map(Vec::from)), Some(true));
        assert_eq!(is_a_tour(&[[0, 3, 6], [5, 8, 1], [2, 7, 4]].map(Vec::from)), Some(false));
        assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(two_knights), [0, 6, 28, 96, 252, 550, 1056, 1848]);
    }
}
