//! The groups of moves.

use crate::{File, file};
use cozy_chess::{BitBoard, Board, Square, get_knight_moves};
use knightcheck::Case;
use knightcheck::internal::{Generate, Scope, arranged, new_case, seeded};
use knightcheck::moves::{Answer, Moves, Position};

const SOURCE: &str =
    "Made by examples/generate_cases. Each answer is the knight's legal moves by cozy-chess 0.3.";

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

pub fn files() -> Vec<File> {
    vec![
        file("targets", SOURCE, each_knight().flat_map(targets)),
        file("alone", SOURCE, each_knight().map(alone)),
        file("between", SOURCE, between()),
        file("game", SOURCE, games()),
    ]
}

fn case(name: &str, why: &str, position: Position) -> Case<Moves> {
    let board: Board = position.fen().parse().expect("the position is legal");
    let mut targets = 0;
    board.generate_moves_for(BitBoard(1 << position.square()), |moves| {
        targets |= moves.to.0;
        false
    });
    new_case(name, why, position, Answer::from(targets))
}

/// The knight of a case, and what the case's name begins with.
type Knight = (Square, bool, String);

fn knight(square: Square, is_white: bool) -> Knight {
    (square, is_white, format!("{}-{square}", if is_white { "white" } else { "black" }))
}

fn each_knight() -> impl Iterator<Item = Knight> {
    [true, false].into_iter().flat_map(|is_white| Square::ALL.map(|square| knight(square, is_white)))
}

fn among(&(square, is_white, _): &Knight, own: u64, enemy: u64) -> Position {
    let seed = own ^ enemy.rotate_left(7) ^ (2 * square as u64 + u64::from(is_white));
    arranged(square as u8, is_white, own, enemy, seed).expect("the kings have room")
}

fn alone(knight: Knight) -> Case<Moves> {
    case(&knight.2, "", among(&knight, 0, 0))
}

/// Three positions, in which each target is in turn empty, a friend's and an enemy's.
fn targets(knight: Knight) -> [Case<Moves>; 3] {
    [0, 1, 2].map(|turn| {
        let third = |part: usize| -> u64 {
            get_knight_moves(knight.0)
                .iter()
                .skip((turn + part) % 3)
                .step_by(3)
                .map(|it| it.bitboard().0)
                .sum()
        };
        case(&format!("{}-{}", knight.2, turn + 1), "", among(&knight, third(1), third(2)))
    })
}

/// One piece on each square that a knight on d4 passes over, and then friends on all the targets of one on b2.
fn between() -> Vec<Case<Moves>> {
    let steps =
        |it: &Square| [(it.file() as i32 - 3).abs(), (it.rank() as i32 - 3).abs()].iter().sum::<i32>();
    let mut cases = Vec::new();
    for knight in [true, false].map(|is_white| knight(Square::D4, is_white)) {
        for square in Square::ALL.into_iter().filter(|it| (1..=2).contains(&steps(it))) {
            let bit = square.bitboard().0;
            for (side, own, enemy) in [("own", bit, 0), ("enemy", 0, bit)] {
                let name = format!("{}-{side}-{square}", knight.2);
                cases.push(case(&name, "A piece in between stops no jump.", among(&knight, own, enemy)));
            }
        }
        let smothered = among(&(Square::B2, knight.1, String::new()), get_knight_moves(Square::B2).0, 0);
        cases.push(case(&knight.2.replace("d4", "b2-smothered"), "It has no move.", smothered));
    }
    cases
}

fn games() -> Vec<Case<Moves>> {
    let start = ["b1", "g1", "b8", "g8"].map(|name| {
        let position =
            Position::new(START, name.parse().expect("this is a square")).expect("a knight is there");
        case(&format!("start-{name}"), "The opening position.", position)
    });
    let random = (0..100).map(|run| {
        case(&format!("seeded-{:03}", run + 1), "", Moves::generate(&mut seeded(33, run), &Scope::default()))
    });
    start.into_iter().chain(random).collect()
}
