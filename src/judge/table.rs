//! The table of judges, and a teacher's file in the same format. `docs/reference/judges.md` describes the keys.

use super::Judge;
use super::resources::Allowance;
use super::sample::Sample;
use super::signature::OwnSignature;
use crate::exercise::Bound;
use crate::exercise::oracles::Oracle;
use crate::language::located;
use crate::model::Corner;
use crate::protocol::{Meaning, Value};
use crate::text::{Error, choose, file};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::DeTable;

/// What the templates of a judge may hold in braces. Its output may also hold `answer`, `moves` and `case`.
pub const PLACEHOLDERS: [&str; 23] = [
    "side",
    "width",
    "height",
    "grid",
    "blockers",
    "blocker-count",
    "knights",
    "knight-count",
    "numbered-board",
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
    /// It stands for `--against`.
    Against,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    #[default]
    Moves,
    Route,
    AnyOrder,
    Tour,
    ClosedTour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JudgeProblem {
    #[default]
    Distance,
    DistanceMap,
    Reach,
    /// A row does not name it, but says where its answers come from.
    #[serde(skip)]
    Exercise,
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

/// One of the ways in which a solver may take its input, where no statement says how.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PossibleForm {
    pub sides: Option<[i64; 2]>,
    pub values: Vec<Argument>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct JudgeRow {
    pub title: String,
    #[serde(rename = "problem")]
    pub named_problem: Option<JudgeProblem>,
    #[serde(skip)]
    pub problem: JudgeProblem,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub oracle: Option<Oracle>,
    pub numbers: BTreeMap<Spanned<String>, [Bound; 2]>,
    pub knights: Option<[i64; 2]>,
    pub tolerance: Option<f64>,
    /// The number of a tour's first square. With it, a tour is nothing but a numbered board.
    pub first_step: Option<i64>,
    /// Whether only inputs that have a tour are asked.
    pub always_solvable: bool,
    pub forms: Vec<PossibleForm>,
    /// Phrases of which one marks a source as being for it, unless the source has one of the second list.
    pub words: Vec<String>,
    pub unless_words: Vec<String>,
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
    parse_in(include_str!("judges.toml"), Path::new(""), Origin::BuiltIn)
        .expect("the built-in table is valid")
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
    let folder = word.parent().unwrap_or(Path::new(""));
    let mut judges =
        parse_in(&file::read(word, 1)?, folder, Origin::File).map_err(|error| Error::in_file(word, error))?;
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
    parse_in(text, Path::new(""), Origin::File)
}

/// The same, where its paths start from `folder`.
fn parse_in(text: &str, folder: &Path, origin: Origin) -> Result<Vec<Judge>, Error> {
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
    let judge = |(name, mut row): (Spanned<String>, JudgeRow)| {
        // The place of a fault is that of the first key that it names.
        let blame = |fault: String| {
            let keys = table.get_ref().get(name.get_ref().as_str()).and_then(|row| row.get_ref().as_table());
            let place = |word: &str| Some(keys?.get_key_value(word.split(' ').next()?)?.0.span());
            let span = fault.split('`').skip(1).step_by(2).find_map(place).unwrap_or(name.span());
            Error::at_byte(text, span.start, format!("{}: {fault}", name.get_ref()))
        };
        for (key, path) in [("reference", &mut row.reference), ("checker", &mut row.checker)] {
            let Some(path) = path else { continue };
            *path = folder.join(&path);
            if !path.is_file() {
                return Err(blame(format!("its `{key}` is {}, but there is no such file", path.display())));
            }
        }
        row.into_judge(name.get_ref(), origin).map_err(blame)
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
            Some("grid" | "blockers" | "knights" | "board") => Meaning::Board,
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
