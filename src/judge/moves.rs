//! A judge's format, where the answer is a number of moves or a table of them.

use super::form::{ANSWER, Form, spaced};
use super::table::JudgeProblem;
use crate::model::Instance;
use crate::piece::Trip;
use crate::protocol::{Shape, integer};
use crate::search::{back_end, trips};
use crate::text::{counted, quoted};

impl Form<'_> {
    /// The rows and columns of the answer, if it is a table.
    fn table(&self, input: &Instance) -> Option<[usize; 2]> {
        let [width, height] = input.size?.map(|side| side as usize);
        match self.judge.row.problem {
            JudgeProblem::DistanceMap => Some([height, width]),
            _ => self.judge.limits.piece.is_none().then_some([width - 1; 2]),
        }
    }

    pub(super) fn shape_of_moves(&self, input: &Instance) -> Shape {
        let row = &self.judge.row;
        match (self.table(input), &row.output, &row.unreachable) {
            (Some([rows, columns]), ..) => Shape::Table(rows, columns),
            (None, None, None) => Shape::Word,
            (None, output, _) => Shape::Table(output.as_deref().map_or(1, |it| it.trim().lines().count()), 1),
        }
    }

    /// The numbers that answer `trip`: one, or a map's.
    fn right(&self, trip: &Trip) -> Vec<i128> {
        match trips::board(trip) {
            Ok(board) if self.judge.row.problem == JudgeProblem::DistanceMap => {
                back_end::distances(&board).rows().into_iter().flatten().map(i128::from).collect()
            }
            _ => vec![trips::moves(trip)],
        }
    }

    /// The same from a solver's `output`, or what should have been there.
    pub fn read(&self, input: &Instance, output: &str) -> Result<Vec<i128>, String> {
        // A judge compares words, so to it 3.0 is not 3.
        let number = |word: &str| if self.is_function { integer(word) } else { word.parse().ok() };
        let Some([rows, columns]) = self.table(input) else {
            return self.read_one(input, output, &number).map(|moves| vec![moves]);
        };
        let words = output.split(|c: char| c.is_whitespace() || (self.is_function && "[],".contains(c)));
        let numbers: Option<Vec<i128>> = words.filter(|word| !word.is_empty()).map(number).collect();
        let wanted = || format!("{} of {}", counted(rows, "row"), counted(columns, "whole number"));
        let numbers = numbers.filter(|numbers| numbers.len() == rows * columns).ok_or_else(wanted)?;
        let Some((a, b)) = input.trip().piece.as_leaper().filter(|_| self.judge.limits.piece.is_none())
        else {
            return Ok(numbers);
        };
        // A leaper has two entries, and is wrong if either is.
        let [first, second] =
            [(a, b), (b, a)].map(|(a, b)| numbers[(a as usize - 1) * columns + b as usize - 1]);
        Ok(vec![if first == second || first != trips::moves(&input.trip()) { first } else { second }])
    }

    fn read_one(
        &self,
        input: &Instance,
        output: &str,
        number: &dyn Fn(&str) -> Option<i128>,
    ) -> Result<i128, String> {
        let row = &self.judge.row;
        if row.output.is_none() && row.unreachable.is_none() {
            return number(output).ok_or_else(|| "one whole number".into());
        }
        let (output, template) =
            (spaced(output), spaced(&self.filled(row.output.as_deref().unwrap_or(ANSWER), input)));
        let unreachable = row.unreachable.as_ref().map(|words| spaced(&self.filled(words, input)));
        if unreachable.as_ref() == Some(&output) {
            return Ok(-1);
        }
        let (before, after) = template.split_once(ANSWER).unwrap_or_default();
        let moves = output.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).and_then(number);
        moves.filter(|&moves| moves != -1 || unreachable.is_none()).ok_or_else(|| {
            let other = unreachable.map(|words| format!(" or {}", quoted(&words))).unwrap_or_default();
            format!("worded as \"{}\"{other}", template.replace(ANSWER, "N"))
        })
    }

    /// How many numbers an answer to `input` has, if it is a table.
    pub fn table_size(&self, input: &Instance) -> Option<usize> {
        self.table(input).map(|[rows, columns]| rows * columns)
    }

    pub(super) fn moves_in_words(&self, input: &Instance, case: usize) -> String {
        let row = &self.judge.row;
        let worded = |template: &str| self.filled(&template.replace("{case}", &case.to_string()), input);
        let numbers: Vec<i128> = match self.table(input) {
            Some([side, _]) if self.judge.limits.piece.is_none() => {
                let sides = (1..=side as u32).flat_map(|a| (1..=side as u32).map(move |b| (a, b)));
                let leapers = sides.filter_map(|(a, b)| crate::piece::Piece::leaper(a, b).ok());
                leapers.map(|piece| trips::moves(&Trip { piece, ..input.trip() })).collect()
            }
            _ => self.right(&input.trip()),
        };
        match (self.table(input), &row.unreachable) {
            (Some([_, columns]), _) => self.table_in_words(numbers.chunks(columns)),
            (None, Some(words)) if numbers[0] < 0 => worded(words),
            _ => {
                let moves = numbers[0].to_string();
                let route = self.judge.wants_routes().then(|| self.shortest_route(&input.trip())).flatten();
                let template = worded(row.output.as_deref().unwrap_or(ANSWER));
                template.replace("{moves}", &moves).replace(ANSWER, route.as_ref().unwrap_or(&moves))
            }
        }
    }
}
