//! An input in a judge's own words.

use super::Judge;
use super::table::Cases;
use crate::language::fill;
use crate::model::Instance;
use crate::piece::{Point, Square};
use crate::protocol::route::{Notation, Written};
use crate::protocol::{Question, Shape, Spelling, Value};
use crate::run::exchange::Delivery;
use std::collections::HashSet;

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
    /// A tour may lie any way up, and be written in any way.
    Loose,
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

    /// The other layouts that a solver of this format may have, as far as the format leaves room for them.
    pub fn other_layouts(&self) -> Vec<Layout> {
        let (judge, Some(input)) = (self.judge, self.judge.probes().into_iter().next()) else {
            return Vec::new();
        };
        if judge.ranges.is_some() {
            let is_open = judge.wants_tours() && !judge.is_loose();
            return [Layout::Loose, Layout::Renumbered].into_iter().filter(|_| is_open).collect();
        }
        let differs =
            |layout: &Layout| Form { layout: *layout, ..*self }.question(&input) != self.question(&input);
        // The plane has no first square, and a grid that shows both ends is the same question when it is turned.
        let is_possible = [input.size.is_some(), judge.limits.ends[1].is_some()];
        let layouts = [Layout::Renumbered, Layout::Turned].into_iter().zip(is_possible);
        layouts
            .filter_map(|(layout, is_possible)| is_possible.then_some(layout))
            .find(differs)
            .into_iter()
            .collect()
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
        let has_rows =
            text.contains("{grid}") || !(text.contains("{knights}") || self.judge.ranges.is_none());
        let is_a_grid = written == Written::Pair && column.is_none() && has_rows;
        Notation {
            written,
            first: self.first_coordinate(),
            is_row_first: is_a_grid || rank < column,
            is_from_top: is_a_grid || place(&["row"]).is_some(),
        }
    }

    /// `squares` in its notation, each as a list of its words.
    pub(crate) fn written(&self, squares: &[Point], size: Option<Point>) -> Vec<Vec<String>> {
        let (notation, size) = (self.notation(), size.unwrap_or_default());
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

    /// The squares or the rows of numbers that a placeholder of this `name` stands for, each in words.
    fn list(&self, name: &str, input: &Instance) -> Option<Vec<Vec<String>>> {
        let in_words =
            |numbers: &[i64], first: i64| numbers.iter().map(|it| (it + first).to_string()).collect();
        Some(match name {
            "blockers" => self.written(&input.blockers, input.size),
            "knights" => input.knights.iter().map(|it| in_words(it, self.first_coordinate())).collect(),
            "numbered-board" => input.numbered_board.iter().map(|row| in_words(row, 0)).collect(),
            _ => return None,
        })
    }

    fn value(&self, name: &str, input: &Instance) -> Option<String> {
        if let Some(number) = input.numbers.get(name) {
            return Some(number.to_string());
        } else if let Some(list) = self.list(name, input) {
            return Some(list.iter().map(|words| words.join(" ")).collect::<Vec<String>>().join("\n"));
        }
        let [width, height] = input.size.unwrap_or_default();
        let (point, part) = match name.split_once('-') {
            Some(("start", part)) => (input.start?, part),
            Some(("target", part)) => (input.target?, part),
            _ => ([0, 0], name),
        };
        Some(match part {
            "side" | "width" => width.to_string(),
            "height" => height.to_string(),
            "grid" => self.rows(input).join("\n"),
            "blocker-count" => input.blockers.len().to_string(),
            "knight-count" => input.knights.len().to_string(),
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

    fn rows(&self, input: &Instance) -> Vec<String> {
        let marks: Vec<char> = self.judge.row.marks.as_deref().unwrap_or(".#N").chars().collect();
        let start = input.start.filter(|_| self.judge.row.knights.is_none());
        let knights: HashSet<&Point> = input.knights.iter().chain(&start).collect();
        let mark = |point: Point| match marks.get(3) {
            _ if knights.contains(&point) => marks[2],
            Some(&target) if Some(point) == input.target => target,
            _ => marks[usize::from(input.blockers.binary_search(&point).is_ok())],
        };
        let [width, height] = input.size.unwrap_or_default();
        let shown = |x: i64, y: i64| {
            if self.layout == Layout::Turned { [width - 1 - x, height - 1 - y] } else { [x, y] }
        };
        (0..height).rev().map(|y| (0..width).map(|x| mark(shown(x, y))).collect()).collect()
    }

    pub(crate) fn filled(&self, template: &str, input: &Instance) -> String {
        fill(template, |name| self.value(name, input)).to_string_lossy().into_owned()
    }

    pub fn question(&self, input: &Instance) -> Question {
        let row = &self.judge.row;
        let list = |template: &str| self.list(template.strip_prefix('{')?.strip_suffix('}')?, input);
        let argument = |template: &str| match (template, list(template)) {
            ("{grid}", _) => Value::list(self.rows(input), Value::Text),
            ("{numbered-board}", Some(rows)) => Value::list(rows, |row| Value::list(row, word_value)),
            (_, Some(squares)) => Value::list(squares, square_value),
            _ => word_value(self.filled(template, input)),
        };
        match &row.stdin {
            Some(stdin) if !self.is_function => {
                // An empty list takes up no line.
                let lines = stdin.trim_end().lines().filter(|it| list(it).is_none_or(|it| !it.is_empty()));
                vec![Value::Text(self.filled(&lines.collect::<Vec<&str>>().join("\n"), input))]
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

    /// Where the answer to `input` ends, in a stream.
    pub fn shape(&self, input: &Instance) -> Shape {
        match &self.judge.ranges {
            None => self.shape_of_moves(input),
            Some(_) if self.judge.has_many_right_answers() => {
                Shape::Table(1, 4 * input.area() as usize + (1 << 16))
            }
            Some(_) => Shape::Words(
                self.judge
                    .right_answer(input)
                    .map_or(0, |it| it.split([',', ' ', '\n', '\t']).filter(|it| !it.is_empty()).count()),
            ),
        }
    }

    /// `rows` of numbers as a function returns them, or as a program prints them.
    pub(super) fn table_in_words<'a, T: Copy + Into<i128> + 'a>(
        &self,
        rows: impl Iterator<Item = &'a [T]>,
    ) -> String {
        let rows = Value::list(rows, |row| Value::list(row, |&it| Value::Number(it.into())));
        if self.is_function { Spelling::Json } else { Spelling::Parted(" ") }.spell(&rows)
    }

    /// What a right solver gives for `inputs` in one run. Each answer ends in a newline.
    pub fn outputs(&self, inputs: &[Instance]) -> String {
        let output = |(case, input): (usize, &Instance)| match &self.judge.ranges {
            None => self.moves_in_words(input, case),
            Some(_) => {
                // The reference is asked each case alone, and so calls it the first.
                let answer = self.judge.right_answer(input).unwrap_or_default().trim_end().to_owned();
                if self.judge.numbers_its_cases() {
                    answer.replacen('1', &case.to_string(), 1)
                } else {
                    answer
                }
            }
        };
        (1..).zip(inputs).map(|case| output(case) + "\n").collect()
    }

    /// `input` as a case in a stdin, or as a call. It ends in a newline.
    pub fn case(&self, input: &Instance) -> String {
        let question = self.question(input);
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

    /// `inputs` as one stdin, or as a call on each line.
    pub fn given(&self, inputs: &[Instance]) -> String {
        let count = (self.delivery() == Delivery::Counted).then(|| format!("{}\n", inputs.len()));
        let cases = inputs.iter().map(|input| self.case(input));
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
