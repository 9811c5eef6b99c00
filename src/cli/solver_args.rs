//! The options that choose solvers and say how to call them.

use crate::problems::list::ProblemKind;
use crate::problems::moves::conventions::UCI;
use crate::protocol::ConventionOptions;
use crate::run::call::AnswerPlace;
use crate::run::exchange::Delivery;
use crate::submission::Options;
use crate::text::{Error, choose_variant};
use clap::ValueEnum;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// What follows the examples in `--help`.
pub const HELP: &str = "\
A FILE may hold a function, a table, a whole program or a Markdown post, as its author wrote it.
A COMMAND is started for each case. It gets the case on stdin, or in place of an argument {}.
With neither, the built-in solvers are tested. `knightcheck formats` lists the formats of input.
On Linux a FILE may write only to its own scratch folders, but it can read all that you can.";

const CALLING: &str = "Calling the solver (all of this is normally detected)";

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing the solver", group(clap::ArgGroup::new("external").args(["function", "command"]).conflicts_with("solver")))]
pub struct SolverArgs {
    /// The files or folders to test. A problem may come first: safe-squares, safe-grid, moves, distance, distance-map or reach
    #[arg(value_name = "PROBLEM|FILE", value_hint = clap::ValueHint::FilePath)]
    words: Vec<PathBuf>,
    /// Test this built-in solver (may be repeated)
    #[arg(long, value_name = "NAME")]
    pub solver: Vec<String>,
    /// Test a function of this file, and never its main program
    #[arg(long, value_name = "FILE")]
    pub function: Option<PathBuf>,
    /// Test it for this online judge, or for your own judge file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = [
        "solver", "stream", "input", "chars", "separator", "pass", "answer", "origin", "only", "piece", "size", "region",
    ])]
    pub judge: Option<PathBuf>,
    /// Hold it to this solution of another question about a board of knights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["judge", "solver"])]
    pub against: Option<PathBuf>,
    /// Take the files to be in this language, whatever their names say
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    pub language: Option<String>,
    /// Read more languages, or other compilers, from this table
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub languages: Option<PathBuf>,
    /// Pass this to the compiler, as with -Iinclude or another source file (may be repeated)
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, conflicts_with = "command")]
    pub build_arg: Vec<String>,
    /// Let a solver write to this file or folder too (may be repeated)
    #[arg(long, value_name = "PATH", conflicts_with = "command", hide_short_help = true)]
    pub allow_write: Vec<PathBuf>,
    /// Test the function or table of this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "solver", "stream"])]
    name: Option<String>,
    /// Call it by this expression, in which each format is a variable, as in 'f(set(tuples), 8)'
    #[arg(help_heading = CALLING, long, value_name = "EXPR", allow_hyphen_values = true, conflicts_with_all = ["command", "solver", "stream"])]
    call: Option<String>,
    /// Start a program once for many cases, which follow one another on stdin
    #[arg(help_heading = CALLING, long, conflicts_with_all = ["function", "solver"])]
    stream: bool,
    /// Ask a chess engine for a knight's moves, by `position fen` and `go perft 1`
    #[arg(help_heading = CALLING, long, conflicts_with_all = ["function", "solver", "judge", "name", "call", "stream", "input", "pass"])]
    uci: bool,
    /// Give it its input in this format
    #[arg(help_heading = CALLING, long, value_name = "FORMAT")]
    input: Option<String>,
    /// Write a knight as X, and an empty square as Y
    #[arg(help_heading = CALLING, long, value_name = "XY", allow_hyphen_values = true)]
    chars: Option<String>,
    /// Put this between the rows of a grid [default: \n]
    #[arg(help_heading = CALLING, long, value_name = "TEXT", allow_hyphen_values = true)]
    separator: Option<String>,
    /// Pass a function its input as arguments, items or curried. Pass a program its input as stdin, no-newline, counted, argument or words
    #[arg(help_heading = CALLING, long, value_name = "HOW")]
    pass: Option<String>,
    /// Read its answer as count, mask, hex, squares, padded, terminated, moves or route. If it is not plainly returned, add printed, last-number, first-number, unary or exit-code
    #[arg(help_heading = CALLING, long, value_name = "KIND,...")]
    answer: Option<String>,
    /// Take its square 0 to be a1, a8, h1 or h8 [default: a1]
    #[arg(help_heading = CALLING, long, value_name = "SQUARE")]
    origin: Option<String>,
    /// Accept a right answer even if the solver then crashes
    #[arg(help_heading = CALLING, long)]
    ignore_exit_code: bool,
    /// If the solver is not understood, show each way of calling it that was tried
    #[arg(help_heading = CALLING, long)]
    transcript: bool,
    /// Allow this long for one case [default: 5]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Run this many processes at once [default: the number of cores, up to 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Test this program, which is run without a shell
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

/// How many processes to run at once, unless the user says.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(16)
}

/// Up to a year, which keeps sums of deadlines far from overflow.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (1e-3..=31_536_000.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected seconds, from 0.001 to 31536000".into())
}

impl SolverArgs {
    /// The problem, if one is named.
    pub fn problem(&self) -> Option<ProblemKind> {
        ProblemKind::from_str(self.words.first()?.to_str()?, false).ok()
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.words[usize::from(self.problem().is_some())..]
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Those of the options that describe a solver of the user's that were given, with their values.
    pub fn describing_options(&self) -> Vec<(&'static str, Option<String>)> {
        let text = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let mut options = vec![
            ("--judge", text(&self.judge)),
            ("--against", text(&self.against)),
            ("--input", self.input.clone()),
            ("--chars", self.chars.clone()),
            ("--separator", self.separator.clone()),
            ("--pass", self.pass.clone()),
            ("--answer", self.answer.clone()),
            ("--origin", self.origin.clone()),
            ("--name", self.name.clone()),
            ("--call", self.call.clone()),
            ("--language", self.language.clone()),
            ("--languages", text(&self.languages)),
        ];
        options.retain(|(_, value)| value.is_some());
        options.extend(self.build_arg.iter().map(|argument| ("--build-arg", Some(argument.clone()))));
        options
            .extend(self.allow_write.iter().map(|path| ("--allow-write", Some(path.display().to_string()))));
        let flags = [
            ("--uci", self.uci),
            ("--stream", self.stream),
            ("--ignore-exit-code", self.ignore_exit_code),
            ("--transcript", self.transcript),
        ];
        options.extend(flags.into_iter().filter(|(_, is_given)| *is_given).map(|(flag, _)| (flag, None)));
        options
    }

    pub fn options(&self) -> Result<Options, Error> {
        let words = self.answer.iter().flat_map(|words| words.split(','));
        let (readings, kinds): (Vec<&str>, Vec<&str>) =
            words.partition(|word| choose_variant::<AnswerPlace>("", word).is_ok());
        if let [first, second, ..] = if readings.len() > 1 { &readings[..] } else { &kinds[..] } {
            return Err(Error::new(format!("--answer cannot be both {first} and {second}")));
        }
        let delivery =
            self.pass.as_deref().map(|name| choose_variant::<Delivery>("way to pass", name)).transpose()?;
        let is_function = self.function.is_some() || self.name.is_some() || self.call.is_some();
        let is_program = !self.command.is_empty() || self.stream;
        if delivery.is_some_and(|delivery| if delivery.is_for_function() { is_program } else { is_function })
        {
            let other = if is_program { "function" } else { "program" };
            return Err(Error::new(format!(
                "--pass {} is for a {other}",
                self.pass.as_deref().unwrap_or_default()
            )));
        }
        let [input, chars, separator, origin] =
            [&self.input, &self.chars, &self.separator, &self.origin].map(Clone::clone);
        let input = input.or(self.uci.then(|| UCI.into()));
        let answer = kinds.first().map(|kind| (*kind).to_owned());
        Ok(Options {
            convention: ConventionOptions { input, chars, separator, answer, origin, variables: Vec::new() },
            delivery,
            place: readings.first().map(|name| choose_variant("", name)).transpose()?,
            name: self.name.clone(),
            call: self.call.clone(),
            is_stream: self.stream,
            ignores_exit_code: self.ignore_exit_code,
            keeps_transcript: self.transcript,
            timeout: self.timeout,
            jobs: self.jobs(),
            ..Options::default()
        })
    }
}
