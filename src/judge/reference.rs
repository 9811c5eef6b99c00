//! A teacher's own solution, built once and asked for the right answers.

use super::Judge;
use crate::facts::entry::{self, Context};
use crate::language::{Language, Languages};
use crate::model::Instance;
use crate::protocol::{CallSettings, Question, Shape, Value};
use crate::run::call::{AnswerPlace, Call};
use crate::run::exchange::{Delivery, Reply, Request};
use crate::run::launch::LoadError;
use crate::run::process::LONGEST_START_UP;
use crate::run::runner::Runner;
use crate::submission::crash::{Crash, quoted_line};
use crate::submission::source::Source;
use crate::submission::{Given, Options, Runnable, Setup, Submission};
use crate::text::{Error, counted, indented, listed, one_line, printable};
use std::path::Path;
use std::sync::Arc;

/// It leaves room for an answer of some megabytes.
const LONGEST_ANSWER: Shape = Shape::Table(1, 1 << 18);

/// The most inputs for one process that calls a function, or forks for each.
const BATCH: usize = 64;

pub struct Reference {
    pub source: Source,
    pub runnable: Arc<Runnable>,
    pub options: Options,
    /// The place of its function, unless it is a program.
    function: Option<usize>,
    call_settings: CallSettings,
}

/// The one piece of code in the file at `path`.
pub fn load(path: &Path, languages: &Languages) -> Result<Source, Error> {
    Ok(Source::load(path, None, languages)?.swap_remove(0))
}

/// `source` in `setup`. The error calls it by its `role`.
pub fn open(role: &str, submission: &Submission, setup: &Setup) -> Result<Arc<Runnable>, Error> {
    submission.open(setup).map_err(|error| not_loaded(role, &submission.name, &error))
}

pub fn not_loaded(role: &str, name: &str, error: &LoadError) -> Error {
    let (what, cause) = match error {
        LoadError::NoTool(cause) => ("cannot be run", cause.to_string()),
        LoadError::Build(cause) => ("does not build", cause.to_string()),
        LoadError::Load(cause) => ("does not load", cause.to_string()),
        LoadError::Late(time) => {
            ("does not load", format!("It is still running after {} s.", time.as_secs()))
        }
    };
    Error::new(format!("the {role} {name} {what}:\n{}", indented("  ", &cause).trim_end()))
}

/// The error for a run of `source` that went wrong on the input that is `given`, with the line of a crash.
pub fn failed(role: &str, source: &Source, reply: &Reply, given: &str) -> Error {
    let detail = reply.trouble.as_ref().map_or("", |trouble| &trouble.detail);
    let what = match Crash::of(reply, Some(source)) {
        Some(Crash { message, line: Some((number, text)), .. }) => {
            format!(
                "crashes at line {number}: {}\n{}",
                one_line(&message),
                quoted_line(number, &text).trim_end()
            )
        }
        Some(crash) => format!("crashes: {}", one_line(&crash.message)),
        None if reply.is_late() => format!("runs out of time: {}", one_line(detail)),
        None => format!("fails: {}", one_line(detail)),
    };
    at_fault(role, &source.name, &what, given)
}

/// The error that says `what` a part of an exercise does on the input that is `given`.
pub fn at_fault(role: &str, name: &str, what: &str, given: &str) -> Error {
    const MOST_LINES: usize = 30;
    let more = given.lines().count().saturating_sub(MOST_LINES);
    let shown: String = given.split_inclusive('\n').take(MOST_LINES).collect();
    let more = if more > 0 { format!("  and {}\n", counted(more, "more line")) } else { String::new() };
    let input = indented("  ", &printable(&shown));
    Error::new(format!(
        "the {role} {name} {what}\nIts input was:\n{input}{more}That is the exercise's fault, so no solver was judged."
    ))
}

impl Reference {
    /// Of the user's `options`, only the timeout and the number of jobs apply to it.
    pub fn build(judge: &Judge, source: Source, options: &Options) -> Result<Self, Error> {
        let options = Options { timeout: options.timeout, jobs: options.jobs, ..Options::default() };
        let submission = Submission::new(Given::File(source.clone()), &options, None)?;
        let is_a_program = submission.hints(Language::reads_input)
            || !submission.language().is_some_and(Language::has_functions);
        let (runnable, function) = if judge.function().is_none() || (judge.takes_programs() && is_a_program) {
            let needs_a_process =
                judge.row.output_variable.is_some() || submission.hints(Language::seems_old);
            let setup = if needs_a_process { Setup::JudgeProgram } else { Setup::JudgeForks };
            (open("reference", &submission, &setup)?, None)
        } else {
            let runnable = open("reference", &submission, &Setup::JudgeFunctions(String::new()))?;
            let function = its_function(judge, &submission, &runnable)?;
            (runnable, Some(function))
        };
        runnable.runner.begin_testing(options.timeout());
        runnable.runner.expect_start_up(LONGEST_START_UP);
        let call_settings =
            CallSettings { last_line: None, numbers_its_cases: false, ..judge.call_settings() };
        Ok(Self { source, runnable, options, function, call_settings })
    }

    /// The error that says `what` it does on the input that is `given`.
    pub fn at_fault(&self, what: &str, given: &str) -> Error {
        at_fault("reference", &self.source.name, what, given)
    }

    pub fn is_function(&self) -> bool {
        self.function.is_some()
    }

    /// A call with these `arguments`, or a run on the one text among them.
    pub fn request(&self, arguments: Question) -> Request {
        let delivery = if self.is_function() { Delivery::Arguments } else { Delivery::NoNewline };
        let call = Call { function: self.function.unwrap_or(0), delivery, place: AnswerPlace::Plain };
        call.request(arguments, LONGEST_ANSWER, self.call_settings.clone(), &self.runnable.types)
    }

    /// One run on `inputs`, of which a function takes just one.
    pub fn request_for(&self, judge: &Judge, inputs: &[Instance]) -> Request {
        let form = judge.form(self.is_function());
        self.request(if self.is_function() {
            form.question(&inputs[0])
        } else {
            vec![Value::Text(form.given(inputs))]
        })
    }

    /// The replies to one or more of the first `requests`, from a `runner` of it or of a changed copy.
    pub fn some_replies(runner: &Runner, requests: &[Request]) -> Result<Vec<Reply>, LoadError> {
        runner.run(&requests[..requests.len().min(if runner.target.has_driver() { BATCH } else { 1 })])
    }

    /// The answer to each of `requests`. The error shows the input as `given` has it for that place.
    pub fn answers(
        &self,
        requests: &[Request],
        given: &dyn Fn(usize) -> String,
    ) -> Result<Vec<String>, Error> {
        let mut answers: Vec<String> = Vec::new();
        while answers.len() < requests.len() {
            let replies = Self::some_replies(&self.runnable.runner, &requests[answers.len()..]);
            for reply in replies.map_err(|error| not_loaded("reference", &self.source.name, &error))? {
                if reply.trouble.is_some() {
                    return Err(failed("reference", &self.source, &reply, &given(answers.len())));
                }
                answers.push(reply.output.replace("\r\n", "\n").trim_end().to_owned());
            }
        }
        Ok(answers)
    }
}

/// The place of the function that has the judge's name, or else of the one that the source suggests.
fn its_function(judge: &Judge, submission: &Submission, runnable: &Runnable) -> Result<usize, Error> {
    let (functions, count) = (&runnable.functions, judge.row.arguments.len());
    if let Some(at) = functions.iter().rposition(|it| judge.calls(it)) {
        return Ok(at);
    }
    let entries = entry::choose(functions, &Context { code: &submission.facts.code, ..Context::default() });
    let mut places: Vec<usize> = entries
        .iter()
        .filter_map(|it| it.functions.iter().copied().find(|&at| functions[at].takes(count)))
        .collect();
    let cause = match places[..] {
        [only] => return Ok(only),
        [] => format!("has no function that takes {}", counted(count, "argument")),
        _ => {
            let names = listed(places.drain(..).map(|at| &functions[at].name), 4);
            format!(
                "has several functions that could give the answers: {names}. Name the right one {}",
                judge.row.function.as_deref().unwrap_or_default()
            )
        }
    };
    Err(Error::new(format!("the reference {} {cause}", submission.name)))
}
