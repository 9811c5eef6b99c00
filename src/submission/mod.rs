//! A user's solver, and the ways in which it can be run. Each is built when it is first needed.
//!
//! `source` reads a file, `solver` makes what was built a [`Solver`](crate::model::Solver), and `crash` reads its errors.

pub mod crash;
pub mod example;
pub mod game;
mod options;
pub mod post;
mod script;
pub mod solver;
pub mod source;
pub mod timing;

pub use options::Options;

use crate::facts::entry::check_count;
use crate::facts::numbering::Numbering;
use crate::facts::outline::Outline;
use crate::facts::words::Words;
use crate::facts::{Facts, Signature};
use crate::language::{CallExpression, Code, Language, Languages, Purpose};
use crate::protocol::Callee;
use crate::run::exchange::{Delivery, Target};
use crate::run::forked::Forked;
use crate::run::function::{Functions, Listing};
use crate::run::launch::{Launch, LoadError};
use crate::run::program::{PLACEHOLDER, Program};
use crate::run::runner::{Runner, limits};
use crate::run::scratch;
use crate::run::uci::Uci;
use crate::text::{Error, shell_word};
use clap::ValueEnum;
use source::Source;
use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A driver that finds this set supplies what judges do. Its value is a dialect, or empty.
const JUDGE_VARIABLE: &str = "KNIGHTCHECK_JUDGE";
const OLD_TOOL_VARIABLE: &str = "KNIGHTCHECK_OLD_TOOL";

/// What it [costs](crate::model::Solver::cost) to start a program for one case, in each way.
const NATIVE_START_COST: u64 = 1000;
const FORK_COST: u64 = 2000;
const COMMAND_START_COST: u64 = 3000;
const SLOW_START_COST: u64 = 10_000;

/// What the user asked to run.
#[derive(Clone)]
pub enum Given {
    /// `-- COMMAND`
    Command(Vec<OsString>),
    /// `--function FILE`
    Function(Source),
    /// A file that may hold functions or a whole program.
    File(Source),
}

impl Given {
    /// The same kind of solver, with other code.
    pub fn with_source(&self, source: Source) -> Self {
        if matches!(self, Self::Function(_)) { Self::Function(source) } else { Self::File(source) }
    }
}

/// Whether a function of a file is called, or the file is run as a whole program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Function,
    Program,
}

/// A way to run a submission.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setup {
    Functions,
    /// With what judges supply, in this old dialect of the language if it is not empty.
    JudgeFunctions(String),
    Program,
    /// A real process for each batch, whose stdin is a file.
    JudgeProgram,
    /// The same, with a fork for each case where the language has them.
    JudgeForks,
}

impl Setup {
    pub fn is_for_a_judge(&self) -> bool {
        !matches!(self, Self::Functions | Self::Program)
    }

    pub fn mode(&self) -> Mode {
        match self {
            Self::Functions | Self::JudgeFunctions(_) => Mode::Function,
            Self::Program | Self::JudgeProgram | Self::JudgeForks => Mode::Program,
        }
    }
}

/// A submission that has been built and loaded in one [`Setup`].
pub struct Runnable {
    pub setup: Setup,
    /// How a real process of it is started.
    pub launch: Launch,
    pub runner: Runner,
    /// A real process for each case, where `runner` forks.
    pub unforked: Option<Runner>,
    pub functions: Vec<Signature>,
    /// The functions that its driver calls first, to fill tables.
    pub initialisers: Vec<String>,
    /// The optional types of its language.
    pub types: Vec<String>,
    /// What it [costs](crate::model::Solver::cost) to start it for one case, by a fork or as a new process.
    pub start_cost: u64,
}

impl Runnable {
    pub fn runner(&self, may_fork: bool) -> &Runner {
        match &self.unforked {
            Some(unforked) if !may_fork => unforked,
            _ => &self.runner,
        }
    }

    /// Builds a changed `copy` of its source in the same way, for this `purpose`.
    pub fn build_copy(
        &self,
        copy: &Source,
        call: Option<&CallExpression>,
        purpose: Purpose,
    ) -> Result<Launch, Error> {
        let (language, folder) = (copy.language.as_ref().map_err(Error::clone)?, scratch::folder()?);
        let code = Code { is_whole_file: false, attempt: Some(self.launch.attempt), ..copy.code(purpose) };
        let mut launch = match self.setup {
            Setup::Functions | Setup::JudgeFunctions(_) => language.build_function(&code, call, &folder)?,
            Setup::JudgeProgram if language.seems_old(&copy.text) => {
                language.build_old_program(&code, &folder)?
            }
            _ => language.build_program(&code, &folder)?,
        };
        if language.tool().is_ok_and(|tool| launch.words[0] == *tool) {
            launch.words[0] =
                self.runner.target.interpreter().map_or(self.launch.words[0].clone(), Into::into);
        }
        launch.variables.splice(..0, self.launch.variables.iter().cloned());
        (launch.working_folders, launch.runs_alone) = (self.launch.working_folders.clone(), true);
        Ok(launch)
    }

    /// Runs such a copy as it is run itself. The copy is not loaded first, and so is only good for a few inputs.
    pub fn runner_of_copy(&self, launch: Launch, is_stream: bool) -> Runner {
        match self.setup {
            Setup::Functions | Setup::JudgeFunctions(_) => Runner::new(Functions::new(launch)),
            Setup::Program => Runner::new(Program::new(launch, is_stream)),
            Setup::JudgeProgram | Setup::JudgeForks => Runner::new(Program::for_judge(launch)),
        }
    }
}

type Opened = Result<Arc<Runnable>, LoadError>;

pub struct Submission {
    pub name: String,
    pub given: Given,
    pub options: Options,
    pub call: Option<CallExpression>,
    pub facts: Facts,
    /// How to start what was built in each mode.
    builds: [OnceCell<Result<Launch, LoadError>>; 2],
    opened: RefCell<Vec<(Setup, Opened)>>,
}

impl Submission {
    pub fn new(given: Given, options: &Options, call: Option<CallExpression>) -> Result<Self, Error> {
        let (name, facts) = match &given {
            Given::Command(words) if words.is_empty() => return Err(Error::new("no command follows --")),
            Given::Command(words) if options.is_stream && words.iter().any(|word| word == PLACEHOLDER) => {
                return Err(Error::new("--stream sends the cases on stdin, so no argument can be {}"));
            }
            Given::Command(words) => {
                let words: Vec<String> =
                    words.iter().map(|word| shell_word(&word.to_string_lossy())).collect();
                (words.join(" "), Facts::default())
            }
            Given::Function(source) | Given::File(source) => (source.name.clone(), facts_of(source)),
        };
        let (options, builds, opened) = (options.clone(), Default::default(), RefCell::default());
        Ok(Self { name, given, options, call, facts, builds, opened })
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.given {
            Given::Command(_) => None,
            Given::Function(source) | Given::File(source) => Some(source),
        }
    }

    pub fn language(&self) -> Option<&Language> {
        self.source()?.language.as_ref().ok()
    }

    /// Whether its language is known, and `hint` holds of its code.
    pub fn hints(&self, hint: fn(&Language, &str) -> bool) -> bool {
        self.language().is_some_and(|language| hint(language, &self.facts.code))
    }

    /// The modes that the options and the source allow. A program that reads input goes first.
    pub fn modes(&self) -> Vec<Mode> {
        let Options { name, call, delivery, is_stream, .. } = &self.options;
        let is_passed_to_function = delivery.map(Delivery::is_for_function);
        match &self.given {
            Given::Command(_) => vec![Mode::Program],
            _ if self.options.is_uci() => vec![Mode::Program],
            Given::Function(_) => vec![Mode::Function],
            _ if name.is_some() || call.is_some() || is_passed_to_function == Some(true) => {
                vec![Mode::Function]
            }
            _ if *is_stream || is_passed_to_function == Some(false) => vec![Mode::Program],
            _ if !self.language().is_some_and(Language::has_functions) => vec![Mode::Program],
            // What such an engine reads is no input of ours.
            _ if self.facts.words.has_any(&["uciok", "readyok", "xboard"]) => vec![Mode::Function],
            _ if self.hints(Language::has_only_main) => vec![Mode::Program],
            _ if self.hints(Language::reads_input) => vec![Mode::Program, Mode::Function],
            _ if self.hints(Language::has_main) => vec![Mode::Function, Mode::Program],
            _ => vec![Mode::Function],
        }
    }

    /// The deliveries to try in `mode` with every convention, and those to try only with the likeliest.
    pub fn deliveries(&self, mode: Mode) -> (Vec<Delivery>, Vec<Delivery>) {
        let only = match (&self.given, self.options.delivery) {
            (_, Some(delivery)) => vec![delivery],
            (Given::Command(words), _) if words.iter().any(|word| word == PLACEHOLDER) => {
                vec![Delivery::Argument]
            }
            _ if self.options.is_stream => vec![Delivery::Stdin, Delivery::Counted],
            _ => {
                let all = Delivery::value_variants().iter().copied();
                let for_mode = all.filter(|delivery| delivery.is_for_function() == (mode == Mode::Function));
                return for_mode.partition(|delivery| match delivery {
                    Delivery::Words => self.hints(Language::reads_arguments),
                    Delivery::Argument => {
                        self.hints(Language::reads_arguments) || !self.hints(Language::has_input_word)
                    }
                    Delivery::NoNewline | Delivery::Counted => false,
                    _ => true,
                });
            }
        };
        (only, Vec::new())
    }

    pub fn callee(&self, mode: Mode) -> Callee<'_> {
        Callee {
            is_function: mode == Mode::Function,
            types: self.language().map_or(&[], |language| &language.types),
            source: self.source().map_or("", |source| &source.text),
            first_square: self.facts.numbering.first_square,
            is_in_a_project: self.facts.numbering.is_in_a_project,
            has_a_lopsided_question: false,
            colours: self.facts.numbering.colours.each_ref().map(Option::as_ref),
        }
    }

    /// The submission in `setup`, or why it does not build or load.
    pub fn open(&self, setup: &Setup) -> Opened {
        if let Some((_, opened)) = self.opened.borrow().iter().find(|(known, _)| known == setup) {
            return opened.clone();
        }
        let opened = match setup {
            Setup::Functions | Setup::JudgeFunctions(_) => self.open_functions(setup),
            Setup::Program | Setup::JudgeForks => self.open_program(setup),
            Setup::JudgeProgram => self.open_judge_program(),
        };
        let opened = opened.map(Arc::new);
        self.opened.borrow_mut().push((setup.clone(), opened.clone()));
        opened
    }

    fn open_functions(&self, setup: &Setup) -> Result<Runnable, LoadError> {
        let mut launch = self.built(Mode::Function)?;
        if let Setup::JudgeFunctions(dialect) = setup {
            launch.variables.push((JUDGE_VARIABLE.into(), dialect.into()));
            if !dialect.is_empty() || self.hints(Language::seems_old) {
                self.offer_old_tool(&mut launch);
            }
        }
        let (driver, Listing { mut functions, initialisers, .. }) = script::load(self, &mut launch)?;
        for unserved in &launch.unserved {
            match functions.iter_mut().find(|it| it.name == unserved.name) {
                Some(listed) => listed.obstacle.clone_from(&unserved.obstacle),
                None => functions.push(unserved.clone()),
            }
        }
        functions.iter_mut().for_each(Signature::require_telling_defaults);
        Ok(Runnable { functions, initialisers, ..self.runnable(setup.clone(), launch, driver) })
    }

    fn open_program(&self, setup: &Setup) -> Result<Runnable, LoadError> {
        let mut launch = self.built(Mode::Program)?;
        if self.options.is_uci() {
            let engine = Uci::load(launch.clone(), limits(&[], self.options.timeout()))?;
            return Ok(self.runnable(setup.clone(), launch, engine));
        }
        let forked = self.load_forker(&mut launch)?;
        let program = match setup {
            Setup::JudgeForks => Program::for_judge(launch.clone()),
            _ => Program::new(launch.clone(), self.options.is_stream),
        };
        let unforked = self.runnable(setup.clone(), launch.clone(), program);
        let Some(forked) = forked else { return Ok(unforked) };
        let unforked = Some(unforked.runner);
        Ok(Runnable { unforked, start_cost: FORK_COST, ..self.runnable(setup.clone(), launch, forked) })
    }

    fn open_judge_program(&self) -> Result<Runnable, LoadError> {
        let mut forker: Option<(Launch, Duration)> = None;
        let launch = match self.language_and_code().filter(|_| self.hints(Language::seems_old)) {
            Some((language, code)) => {
                let folder = scratch::folder().map_err(LoadError::NoTool)?;
                let mut launch = language.build_old_program(&code, &folder).map_err(LoadError::Build)?;
                self.offer_old_tool(&mut launch);
                launch
            }
            None => {
                let (mut launch, start) = (self.built(Mode::Program)?, Instant::now());
                if self.language().is_some_and(Language::has_scripted_forker) {
                    forker = self.load_forker(&mut launch)?.map(|it| (it.launch().clone(), start.elapsed()));
                }
                launch
            }
        };
        let mut program = Program::for_judge(launch.clone());
        if let Some((forker, load_time)) = forker.filter(|(it, _)| it.starts_warm) {
            program = program.probed_through(forker, load_time);
        }
        Ok(self.runnable(Setup::JudgeProgram, launch, program))
    }

    /// The driver that forks the program of `launch`, if there is one. It also learns the real interpreter
    /// behind any wrapper, which is quicker to start and so takes the wrapper's place in `launch`.
    fn load_forker(&self, launch: &mut Launch) -> Result<Option<Forked>, LoadError> {
        let (Some((language, code)), Some(folder), false) =
            (self.language_and_code(), &launch.folder, self.options.is_stream)
        else {
            return Ok(None);
        };
        let Some(forker) = language.build_forker(&code, folder).map_err(LoadError::Build)? else {
            return Ok(None);
        };
        let has_same_tool = forker.words[0] == launch.words[0];
        // A driver may refuse a program that it cannot serve. One that is broken shows so in a real process too.
        let Ok(forked) = Forked::load(forker, limits(&[], self.options.timeout())) else { return Ok(None) };
        if has_same_tool && let Some(interpreter) = forked.interpreter() {
            launch.words[0] = interpreter.into();
        }
        Ok(Some(forked))
    }

    /// Tells the driver of a real interpreter for the old form of its language, which it would otherwise imitate.
    fn offer_old_tool(&self, launch: &mut Launch) {
        if let Some(tool) = self.language().and_then(Language::old_tool) {
            launch.variables.push((OLD_TOOL_VARIABLE.into(), tool.into()));
            // The driver may hand its process over to that interpreter.
            launch.starts_warm = false;
        }
    }

    fn language_and_code(&self) -> Option<(&Language, Code<'_>)> {
        self.language().zip(self.source().map(|source| source.code(self.options.purpose)))
    }

    fn built(&self, mode: Mode) -> Result<Launch, LoadError> {
        let source = match &self.given {
            Given::Command(words) => {
                let errors = Arc::clone(Languages::built_in_errors());
                return Ok(Launch { words: words.clone(), errors, ..Launch::default() });
            }
            Given::Function(source) | Given::File(source) => source,
        };
        let build = || {
            let language = source.language.as_ref().map_err(|error| LoadError::NoTool(error.clone()))?;
            let folder = language.tool().and_then(|_| scratch::folder()).map_err(LoadError::NoTool)?;
            if mode == Mode::Function && self.call.is_none() && language.is_compiled() {
                check_count(Outline::of(&source.text).functions.len()).map_err(LoadError::NoTool)?;
            }
            let code = source.code(self.options.purpose);
            let built = match mode {
                Mode::Function => language.build_function(&code, self.call.as_ref(), &folder),
                Mode::Program => language.build_program(&code, &folder),
            };
            built.map_err(LoadError::Build)
        };
        self.builds[mode as usize].get_or_init(build).clone()
    }

    fn runnable(&self, setup: Setup, launch: Launch, target: impl Target + 'static) -> Runnable {
        let (runner, types) = (Runner::new(target), self.callee(setup.mode()).types.to_vec());
        let start_cost = match self.language() {
            Some(language) if language.starts_slowly() => SLOW_START_COST,
            Some(_) => NATIVE_START_COST,
            None => {
                // A command may even build itself first, as `go run` does.
                runner.expect_start_up(self.options.timeout());
                COMMAND_START_COST
            }
        };
        let (functions, initialisers) = Default::default();
        Runnable { setup, launch, runner, unforked: None, functions, initialisers, types, start_cost }
    }
}

fn facts_of(source: &Source) -> Facts {
    let Ok(language) = &source.language else { return Facts::default() };
    let code = language.without_comments(&source.text);
    let words = Words::of(&code);
    let numbering = match words.has("pawn") {
        true => Numbering::of(&source.text, &language.project_texts(source.path())),
        false => Numbering::default(),
    };
    Facts { all_words: Words::of(&source.text), code, words, numbering }
}
