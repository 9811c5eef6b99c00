//! A driver's process, and the records that it writes.
//!
//! A driver is a small program that loads a solver's source and answers a batch of requests. Each batch gets
//! a fresh process, in a temporary working folder. The recipes in `languages.toml` say how it is started.
//!
//! # Records
//!
//! A driver reads all of stdin before it runs any of the solver's code. It writes records to stdout: the byte
//! `\x1e`, a mark, some text and a newline. In the text, `\x1f` stands for a newline and `\x1d` separates
//! fields. Whatever stands between two records was printed by the solver.
//!
//! - `@NAME` `LEAST` `MOST` `TEXT` `PARAMETERS` announces a function. There is one for each, in the order of the
//!   source. It takes from `LEAST` to `MOST` arguments, where -1 is any number. `TEXT` holds every name that its
//!   body uses, which helps to choose the solver. `PARAMETERS` are their names with commas between, and may be
//!   left out. A bare lambda's name is empty. A table has `[]` after its name, and is called with its indices.
//! - `*NAME` names an initialiser that the driver called, for the report.
//! - `+PATH` says that loading is done. `PATH` is the interpreter itself, behind any wrapper, or is empty.
//! - `-WHY` says that loading failed, with the line of the source. Nothing follows.
//! - `=ANSWER` is what a call returned. It is empty for nothing, as from a `void` function.
//! - `!WHY` says that the call raised an error.
//! - `?` says that the arguments do not fit the function's types.
//!
//! If `WHY` ends in a space and `(line N)`, a refusal quotes that line of the source. Before that may stand
//! `, in FILE:N`, if the error was raised in another file of the project.
//!
//! An answer is a decimal integer, `true` or `false`, a string as it is, `[a,b,...]` for any collection, or
//! `{x:1,y:2}` for a record. A method gets a fresh object for each call. If its class needs arguments, it
//! gets the numbers that the file itself gives it.
//!
//! # Functions
//!
//! The first line of stdin is a number: flush after that many calls. At 1, what a call prints must come out
//! before its record, and before a hang. Each further line is one call, as JSON without spaces:
//! `[FUNCTION,CURRIED,ARGUMENT,...]`. `FUNCTION` counts the `@` records from 0. If `CURRIED` is 1, the
//! arguments are given one call at a time. An argument is one of these:
//!
//! - A number, `true`, `false`, a string or a list. Numbers fit in 64 bits, signed or unsigned.
//! - `{"record":[["key",VALUE],...]}` is a dictionary, an object or a hash.
//! - `{"big":"DIGITS"}` is a JavaScript `BigInt`.
//! - `{"tuple":[...]}`, `{"set":[...]}` and `{"array":[...]}` are a tuple, a set and a `numpy` array.
//! - `{"bytes":[78,...]}` and `{"complex":[X,Y]}` are a string of bytes and a complex number.
//! - `null` is the language's own, and `{"object":[RECORD]}` has the fields of a record as its attributes.
//! - `{"out":[]}` is a list for the function to fill, which is then the answer. In C, the function returns its length.
//!
//! A language gets the kinds from `big` onwards only if its `types` lists them. A compiled driver turns a
//! list into whichever collection the parameter is.
//!
//! A script's driver is given the arguments `CODE PATH [VARIABLES EXPRESSION]`. `CODE` is a file that holds
//! the source, with its lines at their own numbers. `PATH` is the place of the user's file in a copy of its project,
//! which imports and messages go by. The last two come from `--call`: the only `@` record is then for a function of those comma-separated
//! variables that evaluates the expression, in which a bare lambda is `f`.
//!
//! A script's driver may also serve tables. It only lists and evaluates, and knightcheck chooses what:
//!
//! - With `KNIGHTCHECK_OUTLINE` set, it writes `%NAME` `COUNT` `RESULT` `ASSIGNED` `TEXT` for each function, which
//!   needs `COUNT` arguments, returns a list or any value (`[8]`, `auto`), and assigns to those variables. The
//!   main program's name is empty. It writes `$NAME` `LENGTHS` `LARGEST` `TEXT` for each variable, as in `[64][]`
//!   with its largest number, which is 0 if it is blank and empty if that is not known.
//! - It evaluates each line of `KNIGHTCHECK_SETUP` after loading.
//! - Each line of `KNIGHTCHECK_TABLES` is an expression for a table, which is called after the last function.
//!
//! For a judge, the variable `KNIGHTCHECK_JUDGE` is set: to nothing, or to a dialect from the judge's row. A
//! driver may then supply what judges do.
//!
//! To be timed, a driver gets the variable `KNIGHTCHECK_TIME`, and requests that are all for one function. It
//! may then end with a record `#NANOSECONDS`: the time of all the calls but the first, without the
//! conversions. The variable gives the milliseconds for which it may repeat them. Without that record, the
//! whole process is timed.
//!
//! # Forked programs
//!
//! The arguments are `CODE PATH`. The first line of stdin is the most bytes that a case may print. Each
//! further line is one case: `[STDIN,ARGUMENT,...]`, all strings. After the `+` record, each case gets
//! `=STATUS` `STDOUT` `STDERR`, flushed at once. `STATUS` is the exit code, or minus the signal. A case that
//! prints too much is killed.
//!
//! Python, Ruby and Perl fork for each case. Java uses a fresh class loader instead, and JavaScript a fresh
//! context.
//!
//! # Warm starts
//!
//! If its recipe has `starts-warm`, a driver may find `KNIGHTCHECK_SERVER` set. Before it reads stdin, it then
//! becomes a [server](super::process::server) of forks. With the value `driver`, each fork goes on as the driver
//! would. With `program`, each is one run of the program.

use super::launch::{Launch, LoadError};
use super::mirror::with_real_paths;
use super::process;
use super::process::{Finished, Heard, LONGEST_START_UP, RunLimits, Started};
use super::warm::WarmStarts;
use super::working_folder::Lease;
use crate::harness::alone;
use crate::model::FailureKind;
use crate::text::Error;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

const START: u8 = 0x1e;
pub const FIELD: char = '\x1d';

/// The marks of the records that end loading or a request.
const PROGRESS: &[u8] = b"+=!?";

pub struct Record {
    pub mark: u8,
    pub text: String,
    /// What the solver printed since the record before.
    pub printed: String,
}

/// Splits a stream into records, and keeps only the end of a flood of prints.
#[derive(Default)]
pub struct Splitter {
    pub records: Vec<Record>,
    printed: Vec<u8>,
    unfinished: Option<Vec<u8>>,
}

impl Splitter {
    pub fn hear(&mut self, mut bytes: &[u8], limits: RunLimits) -> Heard {
        let before = self.records.len();
        while !bytes.is_empty() {
            let end = if self.unfinished.is_some() { b'\n' } else { START };
            let at = bytes.iter().position(|&byte| byte == end);
            self.unfinished
                .as_mut()
                .unwrap_or(&mut self.printed)
                .extend_from_slice(&bytes[..at.unwrap_or(bytes.len())]);
            bytes = at.map_or(&[], |at| &bytes[at + 1..]);
            match self.unfinished.take_if(|_| at.is_some()) {
                Some(record) => self.push(&record),
                None if at.is_some() => self.unfinished = Some(Vec::new()),
                None => {}
            }
        }
        if self.printed.len() > 2 * limits.bytes {
            self.printed.drain(..self.printed.len() - limits.bytes);
        }
        // A forked program's record holds its stdout and its stderr.
        let is_too_long = self.unfinished.as_ref().is_some_and(|record| record.len() > 8 * limits.bytes);
        match self.records[before..].iter().any(|record| PROGRESS.contains(&record.mark)) {
            _ if is_too_long || self.records.len() > limits.lines + limits.bytes => Heard::TooMuch,
            true => Heard::Progress,
            false => Heard::Nothing,
        }
    }

    fn push(&mut self, record: &[u8]) {
        let Some((&mark, text)) = record.split_first() else { return };
        let text = String::from_utf8_lossy(text);
        let text = with_real_paths(&text);
        let text = if text.contains('\x1f') { text.replace('\x1f', "\n") } else { text.into_owned() };
        self.records.push(Record {
            mark,
            text,
            printed: String::from_utf8_lossy(&self.printed).into_owned(),
        });
        self.printed.clear();
    }
}

/// One run of a driver that loaded its source.
pub struct Run {
    /// Its functions, and the initialisers that it called.
    pub functions: Vec<Record>,
    pub answers: Vec<Record>,
    /// What was printed after the last record.
    pub printed: String,
    pub finished: Finished,
}

pub struct Driver {
    /// The real interpreter, once known: a version manager's wrapper can take longer to start than it does.
    interpreter: OnceLock<String>,
    /// Processes that are waiting for a batch, and have run none of the solver's code.
    spares: Mutex<VecDeque<(Started, Option<Lease>)>>,
    /// Last, so that its folder outlives those processes.
    warm: WarmStarts,
}

impl Driver {
    pub fn new(launch: Launch) -> Self {
        Self {
            warm: WarmStarts::new(launch, "driver"),
            interpreter: OnceLock::new(),
            spares: Mutex::default(),
        }
    }

    pub fn interpreter(&self) -> Option<&String> {
        self.interpreter.get()
    }

    pub fn launch(&self) -> &Launch {
        &self.warm.launch
    }

    /// Runs a batch. Without a warm start, the next batch's process starts up meanwhile.
    pub fn run(&self, input: String, limits: RunLimits) -> Result<Run, LoadError> {
        let _turn = alone::take_turn();
        // Loading may import a large library, or fill a table.
        let load_time = LONGEST_START_UP.max(limits.silence);
        let limits = RunLimits { start_up: load_time.saturating_sub(limits.silence), ..limits };
        let (mut splitter, mut input) = (Splitter::default(), input.into_bytes());
        let mut finish = |started: Started| {
            started.finish(std::mem::take(&mut input), limits, &mut |bytes| splitter.hear(bytes, limits))
        };
        let warm = Some(&self.warm).filter(|_| !limits.is_measured);
        let finished = match warm.and_then(|it| it.run(self.program(), None, &mut finish)) {
            Some(finished) => finished,
            None => {
                let spares = || self.spares.lock().unwrap_or_else(PoisonError::into_inner);
                let spare = spares().pop_front();
                let (started, _working_folder) = spare.map_or_else(|| self.start(), Ok)?;
                thread::scope(|threads| {
                    if !self.launch().runs_alone {
                        // If it cannot start, the batch that wants it will say so.
                        threads.spawn(|| self.start().map(|next| spares().push_back(next)));
                    }
                    finish(started)
                })
            }
        };
        let finished = finished.map_err(Error::new)?;
        let mut functions = splitter.records;
        let loaded =
            functions.iter().position(|record| !b"@*%$".contains(&record.mark)).unwrap_or(functions.len());
        let mut answers = functions.split_off(loaded);
        match answers.first() {
            Some(Record { mark: b'+', text, .. }) if Path::new(text).is_file() => {
                self.interpreter.get_or_init(|| text.clone());
            }
            Some(Record { mark: b'+', .. }) => {}
            Some(refusal) => return Err(Error::new(&refusal.text).into()),
            None => {
                let why = match finished.trouble {
                    Some((FailureKind::Timeout, _)) => return Err(LoadError::Late(load_time)),
                    Some((_, detail)) => format!("while loading, {detail}"),
                    None => "it ended while loading".into(),
                };
                return Err(Error::new(format!("{why}\n{}", finished.stderr)).into());
            }
        }
        answers.remove(0);
        Ok(Run {
            functions,
            answers,
            printed: String::from_utf8_lossy(&splitter.printed).into_owned(),
            finished,
        })
    }

    fn program(&self) -> &OsStr {
        self.interpreter.get().map_or(self.launch().words[0].as_os_str(), AsRef::as_ref)
    }

    fn start(&self) -> Result<(Started, Option<Lease>), LoadError> {
        let words = &self.launch().words;
        let (mut invocation, working_folder) = self.launch().command(self.program())?;
        invocation.command.args(&words[1..]);
        match process::start(invocation, None) {
            Ok(started) => Ok((started, working_folder)),
            Err(error) => Err(LoadError::cannot_start(&words[0], &error)),
        }
    }
}
