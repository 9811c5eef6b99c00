//! The definition: a plain queue.

use crate::model::{Reference, Solvers, each};
use crate::problems::distance::{Distance, as_answer};
use crate::search::queue;

pub static REFERENCE: Reference<Distance> = Reference {
    name: "naive",
    description: "a plain queue",
    solve: |inputs| each(inputs, |it| Some(as_answer(queue::distances(&it.board()).get(it.target())))),
};

pub fn solvers() -> Solvers<Distance> {
    vec![Box::new(&REFERENCE)]
}
