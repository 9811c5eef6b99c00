//! The table of judges, and a teacher's file in the same format. `docs/reference/judges.md` describes the keys.

use super::Judge;
use super::resources::Allowance;
use super::signature::OwnSignature;
use crate::language::located;
use crate::model::Corner;
use crate::piece::Point;
use crate::protocol::{Meaning, Value};
use crate::text::{Error, choose, file};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;
use toml::de::DeTable;

/// What the templates of a judge may hold in braces. Its output may also hold `answer`, `moves` and `case`.
pub const PLACEHOLDERS: [&str; 20] = [
    "side",
    "width",
    "height",
    "grid",
    "blockers",
    "blocker-count",
    "start-x",
    "start-y",
    "start-row",
    "start-column",
    "start-name",
    "start-capital",
    "start-index",
    "target-x",
    "target-y",
    "target-row",
    "target-column",
    "target-name",
    "target-capital",
    "target-index",
];

/// Where a judge comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The machines of a real judge are not ours, so a solver gets twice its limit of time.
    BuiltIn,
    File,
    Signature(OwnSignature),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    #[default]
    Moves,
    Route,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JudgeProblem {
    #[default]
    Distance,
    DistanceMap,
    Reach,
}

impl JudgeProblem {
    pub fn is_map(self) -> bool {
        self == Self::DistanceMap
    }
}

/// How many cases one stdin holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    #[default]
    One,
    Counted,
    UntilEnd,
    UntilZero,
}

/// Inputs that the judge may never give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NeverAsked {
    Unreachable,
    SameSquare,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "an argument must be a string, or a list of them")]
pub enum Argument {
    One(String),
    List(Vec<Argument>),
    /// Only people's own signatures have these two.
    #[serde(skip)]
    Tuple(Vec<Argument>),
    #[serde(skip)]
    Record(Vec<(&'static str, Argument)>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a square must be a name such as \"e4\", or [x, y]")]
pub enum Place {
    Name(String),
    Pair([i32; 2]),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sample {
    pub side: Option<i64>,
    pub size: Option<Point>,
    pub start: Option<Place>,
    pub target: Option<Place>,
    pub blockers: Vec<Place>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct JudgeRow {
    pub title: String,
    pub problem: JudgeProblem,
    pub piece: Option<String>,
    pub radius: Option<i64>,
    pub sides: Option<[i64; 2]>,
    pub oblong: bool,
    pub start: Option<Corner>,
    pub target: Option<Corner>,
    pub blockers: bool,
    pub from: i8,
    pub function: Option<String>,
    pub arguments: Vec<Argument>,
    pub stdin: Option<String>,
    pub marks: Option<String>,
    pub cases: Cases,
    /// What ends an input that is read until a zero.
    pub last_line: Option<String>,
    pub most_cases: Option<u16>,
    pub answer: Answer,
    pub output: Option<String>,
    pub unreachable: Option<String>,
    pub output_variable: Option<String>,
    pub unconfirmed: Vec<NeverAsked>,
    /// Pieces of code, of which a function with a common name must have one to be taken for this judge's.
    pub code_hints: Vec<String>,
    /// The names that the judge defines for a solver, under the command that installs them here.
    pub libraries: BTreeMap<String, Vec<String>>,
    /// The most calls of the function in one process.
    pub most_calls: Option<u16>,
    /// In seconds of processor time, and in megabytes.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    /// By the name of the language.
    pub allowances: BTreeMap<String, Allowance>,
    pub main_class: Option<String>,
    /// Whether the judge minds spaces and blank lines.
    pub exact_output: bool,
    pub dialects: BTreeMap<String, String>,
    pub sample: Vec<Sample>,
}

/// The judges of `judges.toml`.
pub fn built_in() -> Vec<Judge> {
    let judges = parse(include_str!("judges.toml")).expect("the built-in table is valid");
    judges.into_iter().map(|judge| Judge { origin: Origin::BuiltIn, ..judge }).collect()
}

/// The built-in judge of that name, or else the one judge in the file at that path.
pub fn named(word: &Path) -> Result<Judge, Error> {
    let judges = built_in();
    let by_name: Vec<(&str, &Judge)> = judges.iter().map(|judge| (judge.name.as_str(), judge)).collect();
    match choose("judge", &word.to_string_lossy(), &by_name) {
        Ok(judge) => return Ok(judge.clone()),
        Err(error) if !word.exists() && word.extension().is_none() => return Err(error),
        Err(_) => {}
    }
    let mut judges = parse(&file::read(word, 1)?).map_err(|error| Error::in_file(word, error))?;
    match judges.len() {
        1 => Ok(judges.swap_remove(0)),
        count => Err(Error::in_file(
            word,
            format!("it must describe one judge, under [its-name], and has {count}"),
        )),
    }
}

/// The judges that `text` describes, in its order.
pub fn parse(text: &str) -> Result<Vec<Judge>, Error> {
    let table = DeTable::parse(text).map_err(|error| located(text, &error))?;
    let loose_keys = table.get_ref().iter().filter(|(_, value)| !value.get_ref().is_table());
    if let Some(at) = loose_keys.map(|(key, _)| key.span().start).min() {
        let cause = "this key is under no header. Put the judge's name in brackets above it, as in [week-4]";
        return Err(Error::at_byte(text, at, cause));
    }
    let rows: BTreeMap<Spanned<String>, JudgeRow> =
        toml::from_str(text).map_err(|error| located(text, &error))?;
    let mut rows: Vec<(Spanned<String>, JudgeRow)> = rows.into_iter().collect();
    rows.sort_by_cached_key(|(name, _)| name.span().start);
    let judge = |(name, row): (Spanned<String>, JudgeRow)| {
        let blame =
            |fault: String| Error::at_byte(text, name.span().start, format!("{}: {fault}", name.get_ref()));
        row.into_judge(name.get_ref()).map_err(blame)
    };
    rows.into_iter().map(judge).collect()
}

impl Argument {
    /// Each string as `fill` makes it.
    pub fn filled(&self, fill: &dyn Fn(&str) -> Value) -> Value {
        match self {
            Self::One(template) => fill(template),
            Self::List(items) => Value::list(items, |item| item.filled(fill)),
            Self::Tuple(items) => Value::Typed("tuple", items.iter().map(|item| item.filled(fill)).collect()),
            Self::Record(fields) => {
                Value::Record(fields.iter().map(|(key, it)| (*key, it.filled(fill))).collect())
            }
        }
    }

    pub fn meaning(&self) -> Meaning {
        let Self::One(template) = self else { return Meaning::Square };
        match template.trim_matches(['{', '}']).rsplit('-').next() {
            Some("side" | "width" | "height") => Meaning::Size,
            Some("x" | "y" | "row" | "column") => Meaning::Coordinate,
            Some("name" | "capital" | "index") => Meaning::Square,
            Some("grid" | "blockers") => Meaning::Board,
            _ => Meaning::Number,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::One(template) => template.clone(),
            Self::List(items) | Self::Tuple(items) => items.iter().map(Self::text).collect(),
            Self::Record(fields) => fields.iter().map(|(_, field)| field.text()).collect(),
        }
    }
}
