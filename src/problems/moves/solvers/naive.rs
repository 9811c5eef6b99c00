//! The definition: each square that is two steps one way and one the other, unless a friend stands there.

use crate::model::{Reference, Solvers, each};
use crate::piece::Square;
use crate::problems::moves::{Answer, Moves, Position};

pub static REFERENCE: Reference<Moves> = Reference {
    name: "naive",
    description: "a look at the letter on each square",
    solve: |inputs| each(inputs, |position| Some(targets(position))),
};

pub fn solvers() -> Solvers<Moves> {
    vec![Box::new(&REFERENCE)]
}

fn targets(position: &Position) -> Answer {
    let (from, mut answer) = (position.place(), Answer::default());
    let friends = if position.is_white() { b"PNBRQK" } else { b"pnbrqk" };
    for (to, letter) in Square::all(8, 8).zip(position.letters()) {
        if to.x.abs_diff(from.x) * to.y.abs_diff(from.y) == 2 && !friends.contains(letter) {
            answer.add(to);
        }
    }
    answer
}
