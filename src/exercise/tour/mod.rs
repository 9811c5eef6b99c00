//! A knight's tour as an answer. It is checked, and never compared with another.

mod reading;
mod search;

pub use search::{Found, find, numbered, tour_or_near_miss};

use super::draw::{board, square_name};
use super::{Answer, Rejection, Standard};
use crate::facts::words::Words;
use crate::model::Instance;
use crate::piece::{Point, is_within, points};
use crate::protocol::route::{Notation, PARTING, Written};
use reading::Reading;
use std::collections::HashMap;
use std::sync::Arc;

/// The right answer where there is none, and the one that stands for any tour.
pub const NO_TOUR: &str = "no tour";
pub const A_TOUR: &str = "a tour";

/// Words with which a program says that it has found none.
const DENIALS: [&str; 14] = [
    "no",
    "not",
    "none",
    "null",
    "nil",
    "undefined",
    "false",
    "cannot",
    "t",
    "impossible",
    "fail",
    "failed",
    "failure",
    "unable",
];

/// What an exercise asks of a tour.
#[derive(Clone, Copy)]
pub struct Rule {
    pub is_closed: bool,
    /// If it is set, the answer is nothing but a board, whose steps are counted from this number.
    pub first_step: Option<i64>,
    /// How the exercise writes squares.
    pub notation: Notation,
    /// Whether nothing says how the solver writes squares, or which way up it holds its board.
    pub is_loose: bool,
}

/// The first thing that is wrong with a tour.
enum Flaw {
    OffBoard(Point),
    Repeated(Point),
    NoJump(usize),
    /// The place of the first visit whose number is not the next.
    Misnumbered(usize),
    Missed(Point),
    WrongStart,
    NotClosed,
}

pub(super) fn is_jump(from: Point, to: Point) -> bool {
    ((from[0] - to[0]) * (from[1] - to[1])).abs() == 2
}

impl Reading {
    fn square(&self, at: usize) -> Point {
        self.visits[at].1
    }

    /// How many of its steps are jumps with the next number.
    fn jumps(&self) -> usize {
        self.visits.windows(2).filter(|it| it[0].0 + 1 == it[1].0 && is_jump(it[0].1, it[1].1)).count()
    }

    fn claims_every_square(&self) -> bool {
        self.visits.last().is_some_and(|(step, _)| step + 1 - self.first >= self.area() as i64)
    }

    fn area(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }
}

impl Rule {
    /// The ways in which a list may write its squares.
    fn notations(self) -> Vec<Notation> {
        let own = |written, first| Notation { written, first, ..self.notation };
        let mut notations = vec![self.notation, own(Written::Name, 0)];
        if self.is_loose {
            notations.extend(
                [0, 1].into_iter().flat_map(|first| [own(Written::Pair, first), own(Written::Index, first)]),
            );
        }
        notations
    }

    fn begins_well(self, reading: &Reading, start: Option<Point>) -> bool {
        let Some((start, &(_, first))) = start.zip(reading.visits.first()) else { return true };
        let from_edges =
            |point: Point| [0, 1].map(|axis| point[axis].min(reading.size[axis] - 1 - point[axis]));
        // Only rows and columns say which way up a board is printed.
        let is_turned_freely = self.is_loose || (reading.notation.is_none() && !self.notation.is_from_top);
        let [across, up] = from_edges(first);
        first == start || (is_turned_freely && [[across, up], [up, across]].contains(&from_edges(start)))
    }

    fn flaw(self, reading: &Reading, start: Option<Point>) -> Option<Flaw> {
        let (mut visits, area) = (&reading.visits[..], reading.area());
        // A list may end where it began.
        let returns = visits.len() == area + 1 && visits[0].1 == visits[area].1;
        let mut seen: HashMap<Point, usize> = HashMap::new();
        for (at, &(step, square)) in visits.iter().enumerate() {
            if !is_within(reading.size, square) {
                return Some(Flaw::OffBoard(square));
            } else if step != reading.first + at as i64 {
                return Some(Flaw::Misnumbered(at));
            } else if at > 0 && !is_jump(visits[at - 1].1, square) {
                return Some(Flaw::NoJump(at));
            } else if seen.insert(square, at).is_some() && !returns {
                return Some(Flaw::Repeated(square));
            }
        }
        visits = &visits[..visits.len() - usize::from(returns)];
        match points(reading.size).find(|square| !seen.contains_key(square)) {
            Some(square) => Some(Flaw::Missed(square)),
            None if !self.begins_well(reading, start) => Some(Flaw::WrongStart),
            None => (self.is_closed && !is_jump(visits[0].1, visits[area - 1].1)).then_some(Flaw::NotClosed),
        }
    }

    fn rejection(self, reading: &Reading, flaw: &Flaw, instance: &Instance) -> Rejection {
        let notation = reading.notation.unwrap_or(self.notation);
        let name = |square: Point| square_name(square, Some(reading.size), notation);
        let (why, fault) = match *flaw {
            Flaw::OffBoard(square) => (
                format!("its tour leaves the board, to {}", name(square)),
                ("off-board", "Its tour leaves the board."),
            ),
            Flaw::Repeated(square) => (
                format!("its tour comes to {} twice", name(square)),
                ("repeated-square", "Its tour comes to a square twice."),
            ),
            Flaw::NoJump(at) => {
                let (from, to) = (name(reading.square(at - 1)), name(reading.square(at)));
                (
                    format!("step {at} of its tour, from {from} to {to}, is no jump"),
                    ("not-a-jump", "A step of its tour is no knight's jump."),
                )
            }
            Flaw::Misnumbered(at) => {
                let (step, wanted) = (reading.visits[at].0, reading.first + at as i64);
                let why = match step < wanted {
                    true => format!(
                        "both {} and {} have the number {step}",
                        name(reading.square(at - 1)),
                        name(reading.square(at))
                    ),
                    false => format!("no square has the number {wanted}"),
                };
                (why, ("misnumbered", "Its board does not have each number once."))
            }
            Flaw::Missed(square) => (
                format!("its tour misses {}", name(square)),
                ("missed-square", "Its tour ends before it has been to every square."),
            ),
            Flaw::WrongStart => (
                format!("its tour begins at {}, which is not the start", name(reading.square(0))),
                ("wrong-start", "Its tour is whole, but does not begin on the square that it was given."),
            ),
            Flaw::NotClosed => (
                "the last square of its tour is no jump from the first".into(),
                ("not-closed", "Its tour is whole, but is not closed."),
            ),
        };
        let steps: HashMap<Point, i64> =
            reading.visits.iter().rev().map(|&(step, square)| (square, step)).collect();
        let picture =
            board(reading.size, notation, &|square| steps.get(&square).map_or(".".into(), i64::to_string));
        // No chance gives so many jumps in a row.
        let is_an_attempt =
            2 * reading.jumps() >= reading.area() && self.begins_well(reading, instance.start);
        Rejection { why, fault: Some(fault), picture, is_an_attempt }
    }

    /// What a solver's `output` comes to, or what should have been there. It is given whether `instance` has a tour.
    pub fn judge(self, instance: &Instance, output: &str, has_a_tour: bool) -> Result<Answer, String> {
        let readings = match (self.first_step, instance.size) {
            (Some(first), Some(size)) => reading::bare_board(output, size, first),
            _ => reading::readings(output, instance.size, &self.notations()),
        };
        let text = output.replace(PARTING, "\n").trim().to_owned();
        let mut flawed: Vec<(&Reading, Flaw)> = Vec::new();
        for reading in readings.iter().filter(|it| instance.size.is_some() || it.size[0].min(it.size[1]) >= 3)
        {
            match self.flaw(reading, instance.start) {
                Some(flaw) => flawed.push((reading, flaw)),
                None => return Ok(Answer { text, standard: Standard::Accepted }),
            }
        }
        // The reading that has the most jumps for its board. A board whose last square stays 0 ties with itself.
        let lacks = |(reading, flaw): &&(&Reading, Flaw)| {
            (
                reading.area().saturating_sub(reading.jumps() + 2) * 100 / reading.area(),
                !matches!(flaw, Flaw::WrongStart | Flaw::NotClosed),
            )
        };
        let best = flawed
            .iter()
            .min_by_key(lacks)
            .filter(|(it, _)| self.first_step.is_some() || 3 * it.jumps() >= it.area());
        let denies = Words::of(output).has_any(&DENIALS) || ["", "[]", "-1", "0"].contains(&text.as_str());
        let rejected = |rejection: Rejection| {
            Ok(Answer { text: text.clone(), standard: Standard::Rejected(Arc::new(rejection)) })
        };
        match best {
            _ if !has_a_tour && (denies || !best.is_some_and(|(it, _)| it.claims_every_square())) => {
                Ok(Answer { text, standard: Standard::Accepted })
            }
            // With no input, a program that gives up may only have been asked how far it gets.
            Some((reading, flaw)) if instance.size.is_some() || !denies => {
                rejected(self.rejection(reading, flaw, instance))
            }
            None if denies && instance.size.is_some() && self.first_step.is_none() => rejected(Rejection {
                why: "it gives no tour, but there is one".into(),
                fault: Some(("tour-not-found", "It gives up where there is a tour.")),
                ..Rejection::default()
            }),
            _ if self.first_step.is_some() => Err("a board of step numbers, and nothing else".into()),
            _ => Err("a tour, as a numbered board or a list of squares".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second example of LeetCode 2664.
    const TOUR: &str = "0 3 6 9\n11 8 1 4\n2 5 10 7";
    const SQUARES: &str =
        "(0,0)->(1,2)->(2,0)->(0,1)->(1,3)->(2,1)->(0,2)->(2,3)->(1,1)->(0,3)->(2,2)->(1,0)";

    fn verdict(output: &str, size: Option<Point>, has_a_tour: bool) -> String {
        let notation = Notation { written: Written::Pair, first: 0, is_row_first: true, is_from_top: true };
        let rule = Rule { is_closed: false, first_step: None, notation, is_loose: size.is_none() };
        let instance = Instance { size, start: size.map(|size| [0, size[1] - 1]), ..Instance::default() };
        match rule.judge(&instance, output, has_a_tour).map(|answer| answer.standard) {
            Ok(Standard::Rejected(rejection)) => rejection.why.clone(),
            Ok(_) => "right".into(),
            Err(_) => "unreadable".into(),
        }
    }

    #[test]
    fn a_tour_is_taken_in_each_usual_form() {
        for output in [
            TOUR,
            "[[1,4,7,10],[12,9,2,5],[3,6,11,8]]",
            "A tour of 3 x 4:\n  0 1 2 3\n +--+\n0|0|3|6|9|\n1|11|8|1|4|\n2|2|5|10|7|\nIt took 12 ms",
            SQUARES,
            &SQUARES.replace("->", "\n"),
            "Start: a3\na3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2",
            &format!("0 -1 -1 -1\n-1 -1 1 -1\n-1 -1 -1 -1\n\nDone after 1 try:\n{TOUR}"),
        ] {
            assert_eq!(
                [verdict(output, Some([4, 3]), true), verdict(output, None, true)],
                ["right"; 2],
                "{output}"
            );
        }
    }

    #[test]
    fn the_first_flaw_is_named() {
        for (output, has_a_tour, expected) in [
            (&*TOUR.replace("10 7", "7 10"), true, "step 7 of its tour, from (0,2) to (2,2), is no jump"),
            ("1 4 7 10\n0 9 2 5\n3 6 11 8", true, "its tour misses (1,0)"),
            (&TOUR.replace("11", "10"), true, "step 10 of its tour, from (0,3) to (1,0), is no jump"),
            (&SQUARES.replace("(1,0)", "(0,1)"), true, "its tour comes to (0,1) twice"),
            (&SQUARES.replace("(1,0)", "(3,0)"), true, "its tour leaves the board, to (3,0)"),
            ("2 5 10 7\n11 8 1 4\n0 3 6 9", true, "its tour begins at (2,0), which is not the start"),
            ("No solution", true, "it gives no tour, but there is one"),
            ("No solution", false, "right"),
            ("17", true, "unreadable"),
        ] {
            assert_eq!(verdict(output, Some([4, 3]), has_a_tour), expected, "{output}");
        }
    }
}
