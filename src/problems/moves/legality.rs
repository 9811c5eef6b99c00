//! Which positions may be given to a game, so that one that gives only legal moves is right too.

use super::Position;
use super::input::{EMPTY, Letters};
use crate::piece::{bits, knight_attacks, square_of};

const DIRECTIONS: [(i32, i32); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Whether each side has one king, neither is in check, the knight is not pinned, and no pawn is on an end rank.
pub(super) fn is_legal(position: &Position) -> bool {
    holds(position, false)
}

/// Whether it is legal whatever kind each piece is taken for. Games number their kinds and turn their boards in
/// many ways, and one that we misread must still see no check.
pub(super) fn is_calm(position: &Position) -> bool {
    holds(position, true)
}

fn holds(position: &Position, is_any_kind: bool) -> bool {
    let (letters, mut without_knight) = (position.letters(), *position.letters());
    without_knight[usize::from(position.square())] = EMPTY;
    let [own, other] = if position.is_white() { *b"Kk" } else { *b"kK" };
    !letters[..8].iter().chain(&letters[56..]).any(|it| it.eq_ignore_ascii_case(&b'P'))
        && is_safe(&without_knight, own, is_any_kind)
        && is_safe(letters, other, is_any_kind)
}

/// Whether there is just one `king`, and nothing attacks it.
fn is_safe(letters: &Letters, king: u8, is_any_kind: bool) -> bool {
    let mut kings = (0..64).filter(|&at| letters[at] == king);
    let (Some(at), None) = (kings.next(), kings.next()) else { return false };
    let forward = if king == b'K' { 1 } else { -1 };
    let enemy = |letter: u8| {
        let is_enemy = letter != EMPTY && letter.is_ascii_uppercase() != king.is_ascii_uppercase();
        is_enemy.then(|| letter.to_ascii_uppercase())
    };
    let is_hit_along = |&(dx, dy): &(i32, i32)| {
        let ray = (1..8).map_while(|steps| {
            let to = square_of(at).offset(dx * steps, dy * steps).filter(|to| to.x < 8 && to.y < 8)?;
            Some((steps, letters[8 * to.y + to.x]))
        });
        let Some((steps, letter)) = { ray }.find(|&(_, letter)| letter != EMPTY) else { return false };
        enemy(letter).is_some_and(|kind| match kind {
            _ if is_any_kind => true,
            b'K' => steps == 1,
            b'P' => steps == 1 && dx != 0 && dy == forward,
            b'R' => dx * dy == 0,
            b'B' => dx * dy != 0,
            _ => kind == b'Q',
        })
    };
    let leaps = |from: usize| enemy(letters[from]).is_some_and(|kind| is_any_kind || kind == b'N');
    !DIRECTIONS.iter().any(is_hit_along) && !bits(knight_attacks(1 << at)).any(leaps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::{Rng, seeded};
    use cozy_chess::Board;

    #[test]
    fn cozy_chess_agrees_on_which_positions_are_legal() {
        let mut legal = 0;
        for mut rng in (0..2000).map(|run| seeded(0, run)) {
            let (mut letters, knight) = ([EMPTY; 64], rng.below(64) as u8);
            b"KkPpNnBbRrQq".iter().for_each(|&letter| letters[rng.below(64) as usize] = letter);
            letters[usize::from(knight)] = rng.pick(b"Nn");
            let position = Position::of(letters, knight);
            let is_free = |board: Board| board.checkers().is_empty() && board.pinned().0 >> knight & 1 == 0;
            let board = position.fen().parse::<Board>().ok();
            // It lets two kings stand side by side.
            let are_apart = |board: &Board| {
                let [white, black] = cozy_chess::Color::ALL.map(|colour| board.king(colour));
                !cozy_chess::get_king_moves(white).has(black)
            };
            assert_eq!(
                is_legal(&position),
                board.filter(are_apart).is_some_and(is_free),
                "{}",
                position.fen()
            );
            legal += usize::from(is_legal(&position));
        }
        assert!(legal > 50, "{legal}");
    }
}
