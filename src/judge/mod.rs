//! Solutions as they are submitted to an online judge. Each judge is a row of `judges.toml`.
//!
//! `form` writes a judge's input, and `inputs` and `exercise_inputs` have its fixed list of them. Its answers are
//! those of a problem, read by `moves` and `routes`, or else `answers` gets them from a reference or an oracle.

mod answers;
mod call;
mod cases;
mod checker;
mod convention;
mod exercise_inputs;
mod export;
mod form;
mod inputs;
mod moves;
mod ranges;
mod reference;
mod resources;
mod routes;
mod sample;
mod signature;
mod table;
mod validate;

pub use convention::{JudgeConvention, Judged, instance_of};
pub use export::{ExportLayout, write_all_new};
pub use form::{Form, Layout};
pub use inputs::case_name;
pub use reference::Reference;
pub use signature::OwnSignature;
pub use table::{Cases, JudgeProblem, NeverAsked, Origin, built_in, named, parse};

use crate::exercise::{Bound, Ranges};
use crate::facts::entry::short_name;
use crate::facts::words::{Words, are_same_name, identifiers};
use crate::facts::{Agreement, Signature};
use crate::model::{Ground, Instance, Limits, Scope};
use crate::piece::{Piece, Trip};
use crate::problems::list::ProblemKind;
use crate::protocol::{CallSettings, Meaning};
use crate::search::trips;
use crate::text::{Error, grouped};
use answers::Answers;
use std::path::Path;
use std::sync::Arc;
use table::{Answer, Argument, JudgeRow};

/// One exercise: its problem, its limits and its format.
#[derive(Clone, Debug)]
pub struct Judge {
    /// What `--judge` takes.
    pub name: String,
    pub(crate) limits: Limits,
    pub(crate) row: JudgeRow,
    /// It is set if it is an exercise, whose answers are not those of a problem.
    pub(crate) ranges: Option<Ranges>,
    answers: Arc<Answers>,
    /// The same exercise in each further form that a solver may have.
    other_forms: Vec<Judge>,
    sample: Vec<Instance>,
    pub(crate) origin: Origin,
    /// With `--call`, the names of the function's arguments.
    variables: Vec<String>,
    /// With `--call`, the judge that it was before.
    as_written: Option<Arc<Judge>>,
}

impl Judge {
    /// The exercise that `--against` describes: the `reference`'s question about pieces on a board of this size.
    pub(crate) fn against(reference: &Path, piece: Option<&Piece>, size: [usize; 2]) -> Result<Self, Error> {
        let [width, height] = size.map(|side| side as i64);
        let row = JudgeRow {
            reference: Some(reference.into()),
            sides: Some([width.min(height), width.max(height)]),
            oblong: width != height,
            knights: Some([0, width * height]),
            marks: Some("*#N".into()),
            stdin: Some("{grid}".into()),
            function: Some("reference".into()),
            arguments: vec![Argument::One("{grid}".into())],
            ..JudgeRow::default()
        };
        let mut judge =
            row.into_judge(&reference.display().to_string(), Origin::Against).map_err(Error::new)?;
        let ranges = judge.ranges.as_mut().expect("a reference makes it an exercise");
        (ranges.limits.piece, ranges.only_size) =
            (Some(piece.cloned().unwrap_or_else(Piece::knight)), Some([width, height]));
        Ok(judge)
    }

    /// The inputs that it may ask, and for an exercise the source of their answers.
    pub(crate) fn scope(self: &Arc<Self>) -> Scope {
        let Some(ranges) = &self.ranges else { return Scope::within(self.limits.clone()) };
        let size = ranges.only_size.map(|size| size.map(|side| side as usize));
        Scope {
            rules: Some(Arc::clone(self) as _),
            piece: ranges.limits.piece.clone(),
            size,
            ..Scope::default()
        }
    }

    /// An exercise has none.
    pub(crate) fn problem(&self) -> Option<ProblemKind> {
        match self.row.problem {
            JudgeProblem::Distance => Some(ProblemKind::Distance),
            JudgeProblem::DistanceMap => Some(ProblemKind::DistanceMap),
            JudgeProblem::Reach => Some(ProblemKind::Reach),
            JudgeProblem::Exercise => None,
        }
    }

    /// Itself, unless it is not for the `problem` that the user has named too.
    pub(crate) fn for_problem(self, problem: Option<ProblemKind>) -> Result<Self, Error> {
        match problem {
            Some(other) if Some(other) != self.problem() => {
                let (own, other) = (self.problem().map_or("its own", ProblemKind::name), other.name());
                Err(Error::new(format!("the problem of {} is {own}, and not {other}", self.name)))
            }
            _ => Ok(self),
        }
    }

    /// Itself in each form that it has.
    pub(crate) fn in_every_form(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.other_forms);
        [vec![self], others].concat()
    }

    /// Whether it has no one format, and no limits of time.
    pub(crate) fn is_loose(&self) -> bool {
        !self.row.forms.is_empty()
    }

    /// Whether a source with these `words` in its `code` or its comments says that it is for this judge.
    pub(crate) fn is_described_by(&self, words: &Words, code: &Words) -> bool {
        words.has_any(&self.row.words) && !code.has_any(&self.row.unless_words)
    }

    /// Whether its input is anything at all.
    pub(crate) fn has_input(&self) -> bool {
        !self.row.arguments.is_empty() || self.row.stdin.as_ref().is_some_and(|it| !it.is_empty())
    }

    pub(crate) fn reference(&self) -> Option<&Reference> {
        self.answers.reference.as_ref()
    }

    pub(crate) fn wants_tours(&self) -> bool {
        self.row.wants_tours()
    }

    /// Whether an answer cannot be compared with one right answer, so that nothing tells where it ends.
    pub(crate) fn has_many_right_answers(&self) -> bool {
        self.wants_routes() || self.wants_tours() || self.row.checker.is_some()
    }

    fn numbers_its_cases(&self) -> bool {
        self.row.output.as_ref().is_some_and(|it| it.contains("{case}"))
    }

    /// The signature that it stands for, if it is no real judge.
    pub(crate) fn signature(&self) -> Option<OwnSignature> {
        if let Origin::Signature(signature) = self.origin { Some(signature) } else { None }
    }

    /// Its name for reports, unless it only stands for a signature.
    pub(crate) fn real_name(&self) -> Option<String> {
        self.signature().is_none().then(|| self.name.clone())
    }

    /// The same judge, with the name that a solver has given its function.
    pub(crate) fn calling(mut self, function: &str) -> Self {
        if !function.is_empty() && self.variables.is_empty() && self.row.function.is_some() {
            self.row.function = Some(short_name(function).to_owned());
        }
        self
    }

    pub(crate) fn wants_routes(&self) -> bool {
        self.row.answer == Answer::Route
    }

    /// What the author of its file should know.
    pub fn warning(&self) -> Option<String> {
        let forms = self.row.stdin.iter().cloned().chain([self.row.arguments_text()]);
        let mixes = |form: &String| form.contains("{grid}") && form.contains("-y}");
        { forms }.any(|form| mixes(&form)).then(|| {
            format!(
                "{} counts y from the bottom, but prints its grid from the top. If y means a row of that grid, write \
                 {{start-row}} and {{target-row}} instead.",
                self.name
            )
        })
    }

    pub(crate) fn takes_programs(&self) -> bool {
        self.row.stdin.is_some()
    }

    /// Whether a program reads cases until its input ends.
    pub(crate) fn reads_to_the_end(&self) -> bool {
        self.row.cases == Cases::UntilEnd
    }

    /// The name of the function that it calls, and the number of its arguments.
    pub(crate) fn function(&self) -> Option<(&str, usize)> {
        Some((self.row.function.as_deref()?, self.row.arguments.len()))
    }

    /// What each argument of that function stands for.
    pub(crate) fn meanings(&self) -> Vec<Meaning> {
        self.row.arguments.iter().map(Argument::meaning).collect()
    }

    /// Whether `function` has the name of the one that it calls, and parameters that suit that one's.
    pub(crate) fn calls(&self, function: &Signature) -> bool {
        self.function().is_some_and(|(name, count)| {
            are_same_name(short_name(&function.name), name) && function.takes(count)
        }) && function.agreement(&self.meanings()) > Agreement::Contradicts
    }

    /// Whether the name of its function is of several words, so that no other exercise would use it.
    pub(crate) fn has_compound_function_name(&self) -> bool {
        let is_compound = self.function().is_some_and(|(name, _)| Words::of(name).phrase().contains(' '));
        // Only a name that other code has too is given hints.
        is_compound && self.row.code_hints.is_empty() && !self.is_loose()
    }

    /// Whether no other exercise would have a function of that name and so many parameters.
    pub(crate) fn has_own_function_name(&self) -> bool {
        self.has_compound_function_name() || self.row.arguments.len() > 4
    }

    /// Whether the name of its function stands in `code`.
    pub(crate) fn is_named_in(&self, code: &str) -> bool {
        self.function().is_some_and(|(name, _)| identifiers(code).any(|word| are_same_name(word, name)))
    }

    /// Whether `code` treats its arguments as this judge's.
    pub(crate) fn is_hinted_in(&self, code: &str) -> bool {
        let code = code.to_lowercase();
        self.row.code_hints.iter().any(|hint| code.contains(&hint.to_lowercase()))
    }

    /// Whether `text` has all but one of the phrases round the answer. `None` if the judge has no wording.
    pub(crate) fn is_worded_in(&self, text: &Words) -> Option<bool> {
        let parts =
            self.row.output.as_ref()?.split('{').map(|part| part.split_once('}').map_or(part, |it| it.1));
        let phrases: Vec<Words> = parts.map(Words::of).filter(|phrase| phrase.phrase().len() > 2).collect();
        let found = phrases.iter().filter(|phrase| text.has(phrase.phrase())).count();
        Some(found > 0 && found + 1 >= phrases.len())
    }

    /// The command that installs the library in which the judge has this `name`, if it has.
    pub(crate) fn command_to_install(&self, name: &str) -> Option<&String> {
        let mut libraries = self.row.libraries.iter();
        libraries.find(|(_, names)| names.iter().any(|it| it == name)).map(|(command, _)| command)
    }

    /// The old dialect in which it runs the language of this name, if it has one.
    pub(crate) fn dialect(&self, language: &str) -> Option<&String> {
        self.row.dialects.get(language)
    }

    /// What a program gets beside its input.
    pub(crate) fn call_settings(&self) -> CallSettings {
        CallSettings {
            output_variable: self.row.output_variable.as_deref().map(Into::into),
            last_line: self.form(false).last_line().map(Into::into),
            numbers_its_cases: self.numbers_its_cases(),
            ..CallSettings::default()
        }
    }

    /// Its name, its title, its limits and what it takes.
    pub fn summary(&self) -> [String; 4] {
        let limits = match self.limits.ground {
            Ground::Plane(radius) => format!("|x|+|y| to {}", grouped(radius)),
            Ground::Boards { sides: [least, most], .. } if least == most => format!("{most}x{most}"),
            Ground::Boards { sides: [least, most], .. } => format!("sides {least} to {}", grouped(most)),
        };
        let forms = [
            self.row.stdin.as_ref().map(|_| "a program".into()),
            self.row
                .function
                .as_ref()
                .map(|name| if self.is_loose() { "a function".into() } else { format!("{name}()") }),
        ];
        let forms: Vec<String> = forms.into_iter().flatten().collect();
        [
            self.name.clone(),
            self.row.title.clone(),
            self.sides_and_numbers().unwrap_or(limits),
            forms.join(" or "),
        ]
    }

    /// The ranges of an exercise that has numbers, in words.
    fn sides_and_numbers(&self) -> Option<String> {
        let ranges = self.ranges.as_ref().filter(|it| !it.numbers.is_empty())?;
        let bound = |bound: &Bound| match bound {
            Bound::Fixed(number) => grouped(number),
            Bound::Named(name) => name.clone(),
        };
        let numbers = ranges
            .numbers
            .iter()
            .map(|it| format!("{} {} to {}", it.name, bound(&it.bounds[0]), bound(&it.bounds[1])));
        let sides = self.row.sides.map(|[least, most]| format!("sides {least} to {}", grouped(most)));
        Some(sides.into_iter().chain(numbers).collect::<Vec<String>>().join(", "))
    }

    /// Reads `output` as the answer to its sample, from a program and from a function.
    pub(crate) fn read_any_answer(&self, output: &str) {
        let forms = [false, true].map(|is_function| self.form(is_function));
        let inputs = if self.sample.is_empty() { self.probes() } else { self.sample.clone() };
        for (form, input) in forms.iter().zip(inputs.iter().cycle()) {
            match &self.ranges {
                Some(_) => drop(form.judged(input, output)),
                None if self.wants_routes() => drop(form.read_route(input, output)),
                None => drop(form.read(input, output)),
            }
        }
    }

    /// Why the judge may never ask `input`, if there is a reason.
    pub(crate) fn why_never_asked(&self, input: &Instance) -> Option<NeverAsked> {
        self.row.unconfirmed.iter().copied().find(|doubt| match doubt {
            NeverAsked::SameSquare => input.start.is_some() && input.start == input.target,
            NeverAsked::Unreachable if self.wants_tours() => self.has_a_tour(input) == Some(false),
            NeverAsked::Unreachable => !is_surely_connected(&input.trip()) && trips::moves(&input.trip()) < 0,
        })
    }
}

/// Saves a search: a knight gets everywhere on an open board from 4x4 up.
fn is_surely_connected(trip: &Trip) -> bool {
    trip.piece.is_knight()
        && trip.blockers.is_empty()
        && trip.size.is_none_or(|[width, height]| width.min(height) >= 4)
}
