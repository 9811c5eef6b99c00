//! A user's solver, and the ways in which it can be run. Each is built when it is first needed.

use super::entries::Entry;
use super::exchange::Target;
use super::forked::Forked;
use super::function::Functions;
use super::language::{CallExpression, Code, Language, Launch};
use super::manner::{DELIVERIES, Delivery};
use super::program::{PLACEHOLDER, Program};
use super::runner::{Runner, limits};
use super::source::Source;
use super::{Options, scratch};
use crate::protocol::Callee;
use crate::text::{Error, shell_word};
use std::cell::OnceCell;
use std::ffi::OsString;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Function,
    Program,
}

/// How a [`Way`] is made.
#[derive(Clone)]
pub enum Origin {
    /// Its functions, in a driver that has these further variables.
    Functions(Option<CallExpression>, Vec<(String, OsString)>),
    Program,
    /// The program as a judge runs it, with a real process for each batch.
    Stream,
}

/// The solver, built in one mode.
pub struct Way {
    pub origin: Origin,
    pub mode: Mode,
    pub runner: Runner,
    /// A real process for each case, where `runner` forks.
    pub unforked: Option<Runner>,
    pub entries: Vec<Entry>,
    pub types: Vec<String>,
    /// False if its source has no word for reading input.
    pub seems_to_read: bool,
}

impl Way {
    pub fn runner(&self, may_fork: bool) -> &Runner {
        self.unforked.as_ref().filter(|_| !may_fork).unwrap_or(&self.runner)
    }
}

pub struct Subject<'a> {
    pub name: String,
    pub given: Given,
    pub options: &'a Options,
    /// How to start what was built in each mode.
    builds: [OnceCell<Result<Launch, Error>>; 2],
    ways: [OnceCell<Result<Way, Error>>; 2],
}

impl<'a> Subject<'a> {
    pub fn new(given: Given, options: &'a Options) -> Result<Self, Error> {
        let name = match &given {
            Given::Command(words) if words.is_empty() => return Err(Error::new("no command follows --")),
            Given::Command(words) if options.is_stream && words.iter().any(|word| word == PLACEHOLDER) => {
                return Err(Error::new("--stream sends the cases on stdin, so no argument can be {}"));
            }
            Given::Command(words) => words
                .iter()
                .map(|word| shell_word(&word.to_string_lossy()))
                .collect::<Vec<String>>()
                .join(" "),
            Given::Function(source) | Given::File(source) => source.name.clone(),
        };
        Ok(Self { name, given, options, builds: Default::default(), ways: Default::default() })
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

    /// Whether the source's language is known, and `hint` holds of its text.
    fn hints(&self, hint: fn(&Language, &str) -> bool) -> bool {
        self.language().zip(self.source()).is_some_and(|(language, source)| hint(language, &source.text))
    }

    /// The modes to try, the likelier first.
    pub fn modes(&self) -> Vec<Mode> {
        let Options { name, call, delivery, is_stream, .. } = self.options;
        let by_delivery = delivery.map(Delivery::is_for_function);
        match &self.given {
            Given::Command(_) => vec![Mode::Program],
            Given::Function(_) => vec![Mode::Function],
            _ if name.is_some() || call.is_some() || by_delivery == Some(true) => vec![Mode::Function],
            _ if *is_stream || by_delivery == Some(false) => vec![Mode::Program],
            Given::File(source) => match &source.language {
                Ok(language) if !language.has_functions() => vec![Mode::Program],
                Ok(language) if language.reads_input(&source.text) => vec![Mode::Program, Mode::Function],
                _ => vec![Mode::Function, Mode::Program],
            },
        }
    }

    /// The deliveries to try in `mode`, the likeliest first.
    pub fn deliveries(&self, mode: Mode) -> Vec<Delivery> {
        let all = DELIVERIES.into_iter().map(|(_, delivery)| delivery);
        match (&self.given, self.options.delivery) {
            (_, Some(delivery)) => vec![delivery],
            (Given::Command(words), _) if words.iter().any(|word| word == PLACEHOLDER) => {
                vec![Delivery::Argument]
            }
            _ if self.options.is_stream => vec![Delivery::Stdin, Delivery::Counted],
            _ => all.filter(|delivery| delivery.is_for_function() == (mode == Mode::Function)).collect(),
        }
    }

    /// Whether `delivery` is likely enough to be tried with every convention.
    pub fn is_usual(&self, delivery: Delivery) -> bool {
        match delivery {
            _ if self.options.delivery.is_some() || self.options.is_stream => true,
            Delivery::Words => self.hints(Language::reads_arguments),
            Delivery::NoNewline | Delivery::Counted => false,
            _ => true,
        }
    }

    pub fn callee(&self, mode: Mode) -> Callee<'_> {
        Callee {
            is_function: mode == Mode::Function,
            types: self.language().map_or(&[], |language| &language.types),
            source: self.source().map_or("", |source| &source.text),
        }
    }

    /// The solver in `mode`, or why it does not build or load. `call` must be the same each time.
    pub fn way(&self, mode: Mode, call: Option<&CallExpression>) -> Result<&Way, Error> {
        let origin = || match mode {
            Mode::Function => Origin::Functions(call.cloned(), Vec::new()),
            Mode::Program => Origin::Program,
        };
        self.ways[mode as usize].get_or_init(|| self.open(origin())).as_ref().map_err(Error::clone)
    }

    pub fn seems_old(&self) -> bool {
        self.hints(Language::seems_old)
    }

    /// A new way to run what was built.
    pub fn open(&self, origin: Origin) -> Result<Way, Error> {
        match &origin {
            Origin::Functions(call, variables) => {
                let mut launch = self.built(Mode::Function, call.as_ref())?;
                launch.variables.extend_from_slice(variables);
                let (functions, entries) = Functions::load(launch, limits(&[], self.options.timeout()))?;
                Ok(Way { entries, ..self.way_by(origin, functions) })
            }
            Origin::Program => self.program(),
            Origin::Stream => {
                let launch = match self.code().filter(|_| self.seems_old()) {
                    Some((language, code)) => language.build_old_program(&code, &scratch::folder()?)?,
                    None => self.built(Mode::Program, None)?,
                };
                Ok(self.way_by(origin, Program::for_judge(launch)))
            }
        }
    }

    fn code(&self) -> Option<(&Language, Code<'_>)> {
        self.language().zip(self.source().map(|source| source.code(self.options.purpose)))
    }

    fn built(&self, mode: Mode, call: Option<&CallExpression>) -> Result<Launch, Error> {
        let source = match &self.given {
            Given::Command(words) => return Ok(Launch { words: words.clone(), ..Launch::default() }),
            Given::Function(source) | Given::File(source) => source,
        };
        let build = || {
            let (language, folder) = (source.language.as_ref().map_err(Error::clone)?, scratch::folder()?);
            match mode {
                Mode::Function => language.build_function(&source.code(self.options.purpose), call, &folder),
                Mode::Program => language.build_program(&source.code(self.options.purpose), &folder),
            }
        };
        self.builds[mode as usize].get_or_init(build).clone()
    }

    fn way_by(&self, origin: Origin, target: impl Target + 'static) -> Way {
        let mode = if matches!(origin, Origin::Functions(..)) { Mode::Function } else { Mode::Program };
        Way {
            origin,
            mode,
            runner: Runner::new(target, self.options.jobs),
            unforked: None,
            entries: Vec::new(),
            types: self.callee(mode).types.to_vec(),
            seems_to_read: self.source().is_none() || self.hints(Language::reads_input),
        }
    }

    fn program(&self) -> Result<Way, Error> {
        let mut launch = self.built(Mode::Program, None)?;
        let program =
            |launch: Launch| self.way_by(Origin::Program, Program::new(launch, self.options.is_stream));
        let forker = match self.code().zip(launch.folder.as_ref()).filter(|_| !self.options.is_stream) {
            Some(((language, code), folder)) => language.build_forker(&code, folder)?,
            None => None,
        };
        let Some(forker) = forker else { return Ok(program(launch)) };
        let has_same_tool = forker.words[0] == launch.words[0];
        // A driver may refuse a program that it cannot serve. One that is broken shows so in a real process too.
        let Ok(forked) = Forked::load(forker, limits(&[], self.options.timeout())) else {
            return Ok(program(launch));
        };
        if let Some(interpreter) = forked.interpreter().filter(|_| has_same_tool) {
            launch.words[0] = interpreter.into();
        }
        Ok(Way { unforked: Some(program(launch).runner), ..self.way_by(Origin::Program, forked) })
    }
}
