//! The traits through which a problem describes the ways to call its solvers.

use super::{Shape, Value};
use crate::model::route::Route;
use crate::model::{Outcome, Problem, Scope, Trial};
use crate::picture::Coordinates;
use crate::text::Error;
use std::sync::Arc;
use std::time::Duration;

/// The options that say how a solver takes its input, as the user typed them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct ConventionOptions {
    pub input: Option<String>,
    pub chars: Option<String>,
    pub separator: Option<String>,
    pub answer: Option<String>,
    pub origin: Option<String>,
    /// The formats that `--call` uses.
    pub variables: Vec<&'static str>,
}

impl ConventionOptions {
    /// An error if an option is given that only a board of knights has a use for.
    pub(crate) fn check_is_plain(&self, problem: &str) -> Result<(), Error> {
        let Self { chars, separator, answer, origin, .. } = self;
        let options =
            [("--chars", chars), ("--separator", separator), ("--answer", answer), ("--origin", origin)];
        let given = options.iter().find(|(_, value)| value.is_some());
        given.map_or(Ok(()), |(option, _)| Err(Error::new(format!("{option} has no meaning for {problem}"))))
    }
}

/// What is known of a solver before it is called. The default is a program with no known source.
#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct Callee<'a> {
    pub is_function: bool,
    /// The optional types of its language.
    pub types: &'a [String],
    pub source: &'a str,
    /// The square that it or its project numbers 0, as in "a8", if it says so.
    pub first_square: Option<&'static str>,
    /// Whether it is one file of several, of which one that was not read may say that.
    pub is_in_a_project: bool,
    /// Whether the question changes when its board is mirrored, whatever its piece.
    pub has_a_lopsided_question: bool,
    /// What stands for white and for black in it or its project, if it says so.
    pub colours: [Option<&'a Value>; 2],
}

/// The arguments of one call. A program's is one text.
pub type Question = Vec<Value>;

/// The settings for one call of a solver, apart from its arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallSettings {
    /// Time on top of the timeout.
    pub extra_time: Duration,
    /// The environment variable that names the file to which a program writes its answer, if it uses one.
    pub output_variable: Option<Arc<str>>,
    /// The line that follows the last case in a program's input.
    pub last_line: Option<Arc<str>>,
    /// Whether the first number in each answer of a program is that of its case.
    pub numbers_its_cases: bool,
}

/// The likeness of an answer that is exactly right.
pub const EXACT_LIKENESS: u32 = 100;

/// The likeness of a wrong route or tour that is an attempt at a right one. It is above that of any wrong number.
pub const ATTEMPT_LIKENESS: u32 = 70;

/// A convention is accepted once this many of its first probes get exactly right answers. One answer is right
/// by chance one time in ten at most, and a few thousand conventions are tried.
pub const PROBES_TO_BE_SURE: usize = 9;

/// A problem that other processes can solve.
pub trait Protocol: Problem {
    /// A way to write its inputs and read its answers.
    type Convention: Convention<Self> + Clone;

    /// Each `--input` format: its name, its kind as a variable of `--call`, and what it is.
    fn formats() -> Vec<[&'static str; 3]>;

    /// The conventions that `options` leave open, in rounds from the likeliest. The first round is not empty.
    fn conventions(
        options: &ConventionOptions,
        scope: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<Self::Convention>>, Error>;

    /// How near a wrong answer is, from 1 to below `EXACT_LIKENESS`, or 0 if it shows that nothing was read.
    fn likeness(expected: &Self::Answer, actual: &Self::Answer) -> u32;

    /// How strongly `trials`, one for each probe, show that a solver reads its input as it was sent: 0 if
    /// not beyond doubt.
    fn evidence(trials: &[Trial<Self>]) -> u32;

    /// Whether a `wrong` route shows that the solver was looking for a right one.
    fn is_an_attempt(_input: &Self::Input, _wrong: &Route) -> bool {
        false
    }

    /// Makes sure of the right answers to the `inputs` of a failure, where a user's reference gave them.
    fn confirm_answers(_scope: &Scope, _inputs: &[Self::Input]) {}

    /// Whether an input that is too large for a function's types may be skipped. If not, a
    /// function that cannot take one is not understood.
    const TYPES_MAY_NARROW: bool = false;
}

/// Describes a solver's possible inputs where they are so few that all can be asked, which makes a pass a
/// proof.
#[derive(Clone, Copy, Debug)]
pub struct Domain {
    /// The group of built-in cases that asks them all.
    pub group: &'static str,
    /// What they are, as in "64 squares".
    pub words: &'static str,
}

/// What one argument of a function stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// All the pieces of a board, or a whole input.
    Board,
    Square,
    Coordinate,
    Size,
    Colour,
    /// The pieces that stand beside the one that moves.
    Pieces,
    /// An empty set that only fills a place.
    Nothing,
    Number,
}

/// What can be said of a convention without the types of its problem.
pub trait ConventionInfo {
    /// Its format. Conventions that share one tend to hang or crash alike.
    fn format(&self) -> &'static str;

    /// The value of `--input`.
    fn name(&self) -> String {
        self.format().to_owned()
    }

    /// The command-line options that select it, apart from `--answer`.
    fn options(&self) -> String {
        format!("--input {}", self.name())
    }

    /// Its word in `--answer`, unless that is the default.
    fn answer_kind(&self) -> Option<String> {
        None
    }

    /// Whether an answer is a route.
    fn gives_routes(&self) -> bool {
        self.answer_kind().is_some_and(|kind| kind == "route")
    }

    /// Whether a function may print its answer as well as return it.
    fn may_print(&self) -> bool {
        self.gives_routes()
    }

    /// Those of `options` that make no difference to it.
    fn ignored(&self, _options: &ConventionOptions) -> Vec<&'static str> {
        Vec::new()
    }

    /// Whether it is for a part of a solver, such as an engine's attacks, and not for the whole question.
    fn is_partial(&self) -> bool {
        false
    }

    /// Its questions, if they are few enough to ask them all.
    fn domain(&self) -> Option<Domain> {
        None
    }

    /// How it writes a square, if that is as two numbers.
    fn coordinates(&self) -> Option<Coordinates> {
        None
    }

    /// What the user should know of a solver that was found to need it.
    fn caveat(&self) -> Option<String> {
        None
    }

    /// What each argument stands for, with its value if that is always the same.
    fn arguments(&self) -> Vec<(Meaning, Option<Value>)> {
        Vec::new()
    }

    /// Whether it passes a value that nothing in the source vouches for, such as 0 for white.
    fn makes_up_a_value(&self) -> bool {
        false
    }

    /// Why these `outputs` may not mean what it takes them for, in words that follow "It is right only if".
    fn doubt_about(&self, _outputs: &[&str]) -> Option<String> {
        None
    }

    /// Why a solver with this `source` might fit this convention only because of a bug, if there is such a
    /// reason. The convention is then suggested to the user, and never assumed. The text completes the
    /// sentence "It is right only if ...".
    fn doubt(&self, _given: &ConventionOptions, _source: &str) -> Option<String> {
        None
    }
}

/// A way to write a problem's inputs and read its answers.
pub trait Convention<P: Problem>: ConventionInfo + Send + Sync + 'static {
    /// The ways to read the answers to its questions that the options leave open, the likeliest first.
    /// It is empty if there is no choice.
    fn variants(&self) -> Vec<Arc<dyn Convention<P>>> {
        Vec::new()
    }

    /// Inputs in `scope` that tell conventions apart, even for a solver with a bug.
    fn probes(&self, scope: &Scope) -> Vec<P::Input>;

    /// Inputs at the limit of the task. A solver that fails only these may have been written for a smaller one.
    fn probes_at_limit(&self, _scope: &Scope) -> Vec<P::Input> {
        Vec::new()
    }

    /// About how many squares a plain search visits to answer `input`, where that can be many.
    fn squares_searched(&self, _input: &P::Input) -> u64 {
        0
    }

    /// Whether `input` can be written in it.
    fn can_express(&self, _input: &P::Input) -> bool {
        true
    }

    /// What it cannot express, as the reason for a skip.
    fn limits(&self) -> String {
        String::new()
    }

    /// The part of `scope` that it can express.
    fn narrow(&self, scope: &Scope) -> Scope {
        scope.clone()
    }

    /// The calls that it takes to learn the solver's answer to `input`.
    fn questions(&self, input: &P::Input) -> Vec<Question>;

    /// Where the answer to `input` ends, in a stream.
    fn shape(&self, _input: &P::Input) -> Shape {
        Shape::Word
    }

    /// What a solver gets for `input` beside its question.
    fn call_settings(&self, _input: &P::Input) -> CallSettings {
        CallSettings::default()
    }

    /// Reads the answer to `input` from the outputs of its questions. The error gives the index of an
    /// unreadable output, and what was expected there.
    fn answer(&self, input: &P::Input, outputs: &[&str]) -> Result<P::Answer, (usize, String)>;

    /// The same, where an answer can be wrong in more than its value, as a route can.
    fn outcome(&self, input: &P::Input, outputs: &[&str]) -> Result<Outcome<P::Answer>, (usize, String)> {
        self.answer(input, outputs).map(Outcome::Answer)
    }

    /// `expected` in the form in which the solver answers.
    fn restate(&self, _input: &P::Input, expected: P::Answer) -> P::Answer {
        expected
    }
}
