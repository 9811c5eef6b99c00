//! A trip in a judge's own words, and the numbers in a solver's answer.

use super::Judge;
use super::table::{Cases, JudgeProblem};
use crate::language::fill;
use crate::piece::{Point, Square, Trip};
use crate::protocol::route::{Notation, Written};
use crate::protocol::{Question, Shape, Spelling, Value, integer};
use crate::run::exchange::Delivery;
use crate::search::{back_end, trips};
use crate::text::{counted, quoted};

pub const ANSWER: &str = "{answer}";

/// The cases in one stdin, unless the judge says.
const USUAL_CASES: u16 = 100;

/// How the squares are laid out. Other judges and exercises have the same format with another layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    AsJudged,
    /// From 1 where the judge counts from 0, or the reverse.
    Renumbered,
    /// The grid is given a half turn.
    Turned,
}

/// A judge's format for a function, or for a program.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    pub judge: &'a Judge,
    pub is_function: bool,
    pub layout: Layout,
}

impl Judge {
    pub(crate) fn form(&self, is_function: bool) -> Form<'_> {
        Form { judge: self, is_function, layout: Layout::AsJudged }
    }

    /// The program's form, if there is one.
    pub(crate) fn usual_form(&self) -> Form<'_> {
        self.form(self.row.stdin.is_none())
    }
}

impl Form<'_> {
    pub fn first_coordinate(&self) -> i64 {
        let from = i64::from(self.judge.row.from);
        if self.layout == Layout::Renumbered { 1 - from } else { from }
    }

    /// The other layout that a solver of this format may have, if the format leaves room for one.
    pub fn other_layout(&self) -> Option<Layout> {
        let (judge, trip) = (self.judge, self.judge.probes().into_iter().next()?);
        let differs =
            |layout: &Layout| Form { layout: *layout, ..*self }.question(&trip) != self.question(&trip);
        // The plane has no first square, and a grid that shows both ends is the same question when it is turned.
        let is_possible = [trip.size.is_some(), judge.limits.ends[1].is_some()];
        let layouts = [Layout::Renumbered, Layout::Turned].into_iter().zip(is_possible);
        layouts.filter_map(|(layout, is_possible)| is_possible.then_some(layout)).find(differs)
    }

    /// How its input writes the start, or else the target. A grid has rows from the top, and then columns.
    pub fn notation(&self) -> Notation {
        let row = &self.judge.row;
        let text = row.stdin.clone().filter(|_| !self.is_function).unwrap_or_else(|| row.arguments_text());
        let place = |parts: &[&str]| parts.iter().filter_map(|part| text.find(&format!("-{part}}}"))).min();
        let (column, rank) = (place(&["x", "column"]), place(&["y", "row"]));
        let written = match (column, place(&["name", "capital"]), place(&["index"])) {
            (None, Some(_), _) => Written::Name,
            (None, None, Some(_)) => Written::Index,
            _ => Written::Pair,
        };
        let is_a_grid = written == Written::Pair && column.is_none() && text.contains("{grid}");
        Notation {
            written,
            first: self.first_coordinate(),
            is_row_first: is_a_grid || rank < column,
            is_from_top: is_a_grid || place(&["row"]).is_some(),
        }
    }

    /// `squares` in its notation, each as a list of its words.
    pub(crate) fn written(&self, squares: &[Point], trip: &Trip) -> Vec<Vec<String>> {
        let (notation, size) = (self.notation(), trip.size.unwrap_or_default());
        squares.iter().map(|&square| notation.words(square, size)).collect()
    }

    /// The line that ends a program's input, if one does. Unless the judge says, it has a zero for each value in
    /// the first line of a case.
    pub(crate) fn last_line(&self) -> Option<String> {
        let row = &self.judge.row;
        let first_line = row.stdin.as_ref().filter(|_| row.cases == Cases::UntilZero)?.lines().next()?;
        let zeros = || vec!["0"; first_line.split_whitespace().count()].join(" ");
        Some(row.last_line.clone().unwrap_or_else(zeros)).filter(|_| !self.is_function)
    }

    /// The most cases that one run may hold.
    pub(crate) fn most_cases(&self) -> usize {
        match &self.judge.row {
            row if self.is_function => row.most_calls.map_or(usize::MAX, usize::from),
            row if row.cases == Cases::One => 1,
            row => row.most_cases.unwrap_or(USUAL_CASES).into(),
        }
    }

    fn value(&self, name: &str, trip: &Trip) -> Option<String> {
        let [width, height] = trip.size.unwrap_or_default();
        let (point, part) = match name.split_once('-') {
            Some(("start", part)) => (trip.start, part),
            Some(("target", part)) => (trip.target, part),
            _ => ([0, 0], name),
        };
        Some(match part {
            "side" | "width" => width.to_string(),
            "height" => height.to_string(),
            "grid" => self.rows(trip).join("\n"),
            "blocker-count" => trip.blockers.len().to_string(),
            "blockers" => self
                .written(&trip.blockers, trip)
                .iter()
                .map(|it| it.join(" "))
                .collect::<Vec<_>>()
                .join("\n"),
            "case" => "1".into(),
            "row" => (height - 1 - point[1] + self.first_coordinate()).to_string(),
            "capital" => Square::at(point).to_string().to_uppercase(),
            "x" | "column" => (point[0] + self.first_coordinate()).to_string(),
            "y" => (point[1] + self.first_coordinate()).to_string(),
            "name" => Square::at(point).to_string(),
            "index" => (width * point[1] + point[0] + self.first_coordinate()).to_string(),
            _ => return None,
        })
    }

    fn rows(&self, trip: &Trip) -> Vec<String> {
        let marks: Vec<char> = self.judge.row.marks.as_deref().unwrap_or(".#N").chars().collect();
        let mark = |point: Point| match marks.get(3) {
            _ if point == trip.start => marks[2],
            Some(&target) if point == trip.target => target,
            _ => marks[usize::from(trip.is_blocked(point))],
        };
        let [width, height] = trip.size.unwrap_or_default();
        let shown = |x: i64, y: i64| {
            if self.layout == Layout::Turned { [width - 1 - x, height - 1 - y] } else { [x, y] }
        };
        (0..height).rev().map(|y| (0..width).map(|x| mark(shown(x, y))).collect()).collect()
    }

    pub(crate) fn filled(&self, template: &str, trip: &Trip) -> String {
        fill(template, |name| self.value(name, trip)).to_string_lossy().into_owned()
    }

    pub fn question(&self, trip: &Trip) -> Question {
        let row = &self.judge.row;
        let argument = |template: &str| match template {
            "{grid}" => Value::list(self.rows(trip), Value::Text),
            "{blockers}" => Value::list(self.written(&trip.blockers, trip), square_value),
            _ => word_value(self.filled(template, trip)),
        };
        match &row.stdin {
            Some(stdin) if !self.is_function => {
                // An empty list takes up no line.
                let lines =
                    stdin.trim_end().lines().filter(|it| *it != "{blockers}" || !trip.blockers.is_empty());
                vec![Value::Text(self.filled(&lines.collect::<Vec<&str>>().join("\n"), trip))]
            }
            _ => row.arguments.iter().map(|it| it.filled(&argument)).collect(),
        }
    }

    pub fn delivery(&self) -> Delivery {
        match self.judge.row.cases {
            _ if self.is_function => Delivery::Arguments,
            Cases::Counted => Delivery::Counted,
            _ => Delivery::Stdin,
        }
    }

    /// The rows and columns of the answer, if it is a table.
    fn table(&self, trip: &Trip) -> Option<[usize; 2]> {
        let [width, height] = trip.size?.map(|side| side as usize);
        match self.judge.row.problem {
            JudgeProblem::DistanceMap => Some([height, width]),
            _ => self.judge.limits.piece.is_none().then_some([width - 1; 2]),
        }
    }

    pub fn shape(&self, trip: &Trip) -> Shape {
        let row = &self.judge.row;
        match (self.table(trip), &row.output, &row.unreachable) {
            (Some([rows, columns]), ..) => Shape::Table(rows, columns),
            (None, None, None) => Shape::Word,
            (None, output, _) => Shape::Table(output.as_deref().map_or(1, |it| it.trim().lines().count()), 1),
        }
    }

    /// The numbers that answer `trip`: one, or a map's.
    pub fn right(&self, trip: &Trip) -> Vec<i128> {
        match trips::board(trip) {
            Ok(board) if self.judge.row.problem == JudgeProblem::DistanceMap => {
                back_end::distances(&board).rows().into_iter().flatten().map(i128::from).collect()
            }
            _ => vec![trips::moves(trip)],
        }
    }

    /// The same from a solver's `output`, or what should have been there.
    pub fn read(&self, trip: &Trip, output: &str) -> Result<Vec<i128>, String> {
        // A judge compares words, so to it 3.0 is not 3.
        let number = |word: &str| if self.is_function { integer(word) } else { word.parse().ok() };
        let Some([rows, columns]) = self.table(trip) else {
            return self.read_one(trip, output, &number).map(|moves| vec![moves]);
        };
        let words = output.split(|c: char| c.is_whitespace() || (self.is_function && "[],".contains(c)));
        let numbers: Option<Vec<i128>> = words.filter(|word| !word.is_empty()).map(number).collect();
        let wanted = || format!("{} of {}", counted(rows, "row"), counted(columns, "whole number"));
        let numbers = numbers.filter(|numbers| numbers.len() == rows * columns).ok_or_else(wanted)?;
        let Some((a, b)) = trip.piece.as_leaper().filter(|_| self.judge.limits.piece.is_none()) else {
            return Ok(numbers);
        };
        // A leaper has two entries, and is wrong if either is.
        let [first, second] =
            [(a, b), (b, a)].map(|(a, b)| numbers[(a as usize - 1) * columns + b as usize - 1]);
        Ok(vec![if first == second || first != trips::moves(trip) { first } else { second }])
    }

    fn read_one(
        &self,
        trip: &Trip,
        output: &str,
        number: &dyn Fn(&str) -> Option<i128>,
    ) -> Result<i128, String> {
        let row = &self.judge.row;
        if row.output.is_none() && row.unreachable.is_none() {
            return number(output).ok_or_else(|| "one whole number".into());
        }
        let (output, template) =
            (spaced(output), spaced(&self.filled(row.output.as_deref().unwrap_or(ANSWER), trip)));
        let unreachable = row.unreachable.as_ref().map(|words| spaced(&self.filled(words, trip)));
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

    /// How many numbers an answer to `trip` has, if it is a table.
    pub fn table_size(&self, trip: &Trip) -> Option<usize> {
        self.table(trip).map(|[rows, columns]| rows * columns)
    }

    /// What a right solver gives for `trips` in one run. Each answer ends in a newline.
    pub fn outputs(&self, trips: &[Trip]) -> String {
        (1..).zip(trips).map(|(case, trip)| self.output(trip, case) + "\n").collect()
    }

    fn output(&self, trip: &Trip, case: usize) -> String {
        let row = &self.judge.row;
        let worded = |template: &str| self.filled(&template.replace("{case}", &case.to_string()), trip);
        let numbers: Vec<i128> = match self.table(trip) {
            Some([side, _]) if self.judge.limits.piece.is_none() => {
                let sides = (1..=side as u32).flat_map(|a| (1..=side as u32).map(move |b| (a, b)));
                let leapers = sides.filter_map(|(a, b)| crate::piece::Piece::leaper(a, b).ok());
                leapers.map(|piece| trips::moves(&Trip { piece, ..trip.clone() })).collect()
            }
            _ => self.right(trip),
        };
        match (self.table(trip), &row.unreachable) {
            (Some([_, columns]), _) => {
                let rows = Value::list(numbers.chunks(columns), |row| {
                    Value::list(row.iter().copied(), Value::Number)
                });
                if self.is_function { Spelling::Json } else { Spelling::Parted(" ") }.spell(&rows)
            }
            (None, Some(words)) if numbers[0] < 0 => worded(words),
            _ => {
                let moves = numbers[0].to_string();
                let route = self.judge.wants_routes().then(|| self.shortest_route(trip)).flatten();
                let template = worded(row.output.as_deref().unwrap_or(ANSWER));
                template.replace("{moves}", &moves).replace(ANSWER, route.as_ref().unwrap_or(&moves))
            }
        }
    }

    /// `trip` as a case in a stdin, or as a call. It ends in a newline.
    pub fn case(&self, trip: &Trip) -> String {
        let question = self.question(trip);
        match &self.judge.row.function {
            Some(expression) if !self.judge.variables.is_empty() => {
                let values = self.judge.variables.iter().zip(&question);
                let values = values.map(|(name, value)| format!("{name} = {}", Spelling::Json.spell(value)));
                format!("{expression}, with {}\n", values.collect::<Vec<String>>().join(", "))
            }
            Some(name) if self.is_function => {
                format!("{name}({})\n", Spelling::Python.joined(&question, ", "))
            }
            _ => Spelling::Parted(" ").lines(&question) + "\n",
        }
    }

    /// `trips` as one stdin, or as a call on each line.
    pub fn given(&self, trips: &[Trip]) -> String {
        let count = (self.delivery() == Delivery::Counted).then(|| format!("{}\n", trips.len()));
        let cases = trips.iter().map(|trip| self.case(trip));
        count.into_iter().chain(cases).chain(self.last_line().map(|line| line + "\n")).collect()
    }
}

/// `text` with one space between its words, since spacing is free.
pub(crate) fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// What reads as a whole number is passed as one.
fn word_value(word: String) -> Value {
    word.parse().map_or(Value::Text(word), Value::Number)
}

/// A square that is written in these `words`, as a function has it.
pub(crate) fn square_value(mut words: Vec<String>) -> Value {
    if words.len() == 1 { word_value(words.remove(0)) } else { Value::list(words, word_value) }
}
