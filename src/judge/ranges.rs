//! The ranges of an exercise's row, or why it can have no inputs. Only what its input mentions varies.

use super::table::{Answer, JudgeRow, PLACEHOLDERS};
use crate::exercise::{Bound, Number, Ranges};
use crate::model::Limits;
use crate::text::{grouped, quoted};

/// The largest size of a number, the most knights, and the longest side for a tour.
const NUMBER_LIMIT: i64 = 1_000_000_000_000_000_000;
const KNIGHTS_LIMIT: i64 = 100_000;
const TOUR_LIMIT: i64 = 100;

impl JudgeRow {
    pub fn wants_tours(&self) -> bool {
        matches!(self.answer, Answer::Tour | Answer::ClosedTour)
    }

    /// Whether its answers come from elsewhere than one of the problems.
    pub fn is_an_exercise(&self) -> bool {
        self.reference.is_some() || self.checker.is_some() || self.oracle.is_some() || self.wants_tours()
    }

    /// An error if it has a key that only an exercise can have, or one that an exercise cannot.
    pub fn check_kind(&self) -> Result<(), String> {
        let for_exercises = [
            ("`numbers`", !self.numbers.is_empty()),
            ("`knights`", self.knights.is_some()),
            ("`tolerance`", self.tolerance.is_some()),
            ("any order for its `answer`", self.answer == Answer::AnyOrder),
        ];
        let for_tours =
            [("`first-step`", self.first_step.is_some()), ("`always-solvable`", self.always_solvable)];
        let for_problems = [
            ("a `problem`", self.named_problem.is_some()),
            ("a route as its `answer`", self.answer == Answer::Route),
            ("every leaper as its `piece`", self.piece.as_deref() == Some("every-leaper")),
        ];
        let first = |keys: &[(&str, bool)], need: &str| {
            keys.iter().find(|key| key.1).map_or(Ok(()), |key| Err(format!("it has {}, {need}", key.0)))
        };
        first(if self.wants_tours() { &[] } else { &for_tours }, "which is for a tour")?;
        match self.is_an_exercise() {
            true => first(&for_problems, "but its answers come from a reference, a checker or a tour"),
            false => first(&for_exercises, "and so needs a reference"),
        }
    }

    /// `text` is all that its forms of input say.
    pub fn ranges(&self, text: &str, limits: &Limits) -> Result<Ranges, String> {
        let has = |name: &str| text.contains(&format!("{{{name}}}"));
        let has_marks = |count: usize| {
            has("grid") && self.marks.as_ref().map_or(3, |marks| marks.chars().count()) >= count
        };
        let has_board = self.sides.is_some();
        let has_ends = [
            text.contains("{start-")
                || self.start.is_some()
                || self.radius.is_some()
                || (has_marks(3) && self.knights.is_none()),
            text.contains("{target-") || self.target.is_some() || has_marks(4),
        ];
        let mut numbers: Vec<_> = self.numbers.iter().collect();
        numbers.sort_by_key(|(name, _)| name.span().start);
        let numbers: Vec<Number> = numbers
            .into_iter()
            .map(|(name, bounds)| Number { name: name.get_ref().clone(), bounds: bounds.clone() })
            .collect();
        for (at, Number { name, bounds }) in numbers.iter().enumerate() {
            let is_earlier = |other: &String| {
                (has_board && Bound::NAMES.contains(&other.as_str()))
                    || numbers[..at].iter().any(|it| it.name == *other)
            };
            let fault = match bounds {
                _ if PLACEHOLDERS.contains(&name.as_str()) || ["answer", "case"].contains(&name.as_str()) => {
                    "is a placeholder already".into()
                }
                [Bound::Fixed(least), Bound::Fixed(most)] if least > most => {
                    format!("has an empty range, from {least} to {most}")
                }
                [Bound::Named(other), _] | [_, Bound::Named(other)] if !is_earlier(other) => {
                    format!("is bounded by {}, which is no earlier value", quoted(other))
                }
                [Bound::Fixed(bound), _] | [_, Bound::Fixed(bound)]
                    if bound.unsigned_abs() > NUMBER_LIMIT as u64 =>
                {
                    "has a bound past 10^18".into()
                }
                _ => continue,
            };
            return Err(format!("in `numbers`, {name} {fault}"));
        }
        let of_a_board =
            PLACEHOLDERS.iter().find(|name| has(name)).filter(|_| !has_board && self.radius.is_none());
        let is_on_a_board =
            self.knights.is_some() || self.blockers || (self.wants_tours() && !text.is_empty());
        let faults = [
            (of_a_board.is_some() || (is_on_a_board && !has_board), "it has a board, and so needs `sides = [least, most]`".into()),
            (
                self.knights.is_some_and(|[fewest, most]| ![0, fewest, most, KNIGHTS_LIMIT].is_sorted()),
                format!("`knights` must be [least, most], from 0 to {}", grouped(KNIGHTS_LIMIT)),
            ),
            (self.knights.is_some() && !has("knights") && !has("grid"), "its input must give the `knights`, in a {grid} or as {knights}".into()),
            (self.knights.is_none() && (has("knights") || has("knight-count")), "its input has knights, and so it needs `knights = [least, most]`".into()),
            (self.tolerance.is_some_and(|it| !(0.0..=1e9).contains(&it)), "`tolerance` must be a number from 0 up".into()),
            (
                self.wants_tours() && (self.blockers || self.knights.is_some() || has_ends[1] || !limits.piece.as_ref().is_some_and(|it| it.is_knight())),
                "a tour as its `answer` is the knight's, on an empty board and with no target. For another, write a checker".into(),
            ),
            (
                (self.wants_tours() || has("numbered-board")) && limits.most() > TOUR_LIMIT,
                format!("for a tour, its `sides` can be at most {TOUR_LIMIT}"),
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|fault| fault.0) {
            return Err(fault);
        }
        let limits =
            Limits { are_ends_apart: limits.are_ends_apart && has_ends == [true; 2], ..limits.clone() };
        Ok(Ranges {
            limits,
            has_board,
            only_size: None,
            has_ends,
            knights: self.knights,
            numbers,
            has_numbered_board: has("numbered-board"),
        })
    }
}
