//! The `knightcheck` command: one thin file for each subcommand.

mod cases;
mod check;
mod compare;
mod drawing;
mod exercise_args;
mod formats;
mod fuzz;
mod grade;
mod help;
mod input;
mod judges;
mod languages;
mod many;
mod map;
mod output;
mod progress;
mod reach;
mod reporting;
mod selection;
mod signals;
mod solve;
mod solver_args;
mod solvers;
mod testing;
mod watch;

use clap::{CommandFactory, Parser, Subcommand};
use output::{Exit, Stop};
use std::io::{self, Write};
use std::process::ExitCode;

/// Check that a knight-move solver is right, and find out what is wrong with it if it is not.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
For example, `knightcheck check answer.py` checks your solver.
The exit code is 0 if all is well, and 1 if a solver is wrong or too slow. It is 2 if a solver
is not understood, if the usage or an input is bad, or if no case was run.";

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Fuzz(fuzz::Args),
    Compare(compare::Args),
    Solve(solve::Args),
    Grade(grade::Args),
    Cases(cases::Args),
    /// List the built-in solvers
    #[command(after_help = "Example:\n  knightcheck solvers")]
    Solvers,
    Languages(languages::Args),
    /// List the formats in which a solver can take its input
    #[command(after_help = "Example:\n  knightcheck formats")]
    Formats,
    /// List the online judges that are built in
    #[command(after_help = "Example:\n  knightcheck judges")]
    Judges,
    Map(map::Args),
    Reach(reach::Args),
    /// Print a script that completes commands and options in your shell
    #[command(
        after_help = "Example:\n  knightcheck completions bash > ~/.local/share/bash-completion/completions/knightcheck"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<Exit, Stop> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Fuzz(args) => fuzz::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Cases(args) => cases::run(&args),
        Command::Languages(args) => languages::run(&args),
        Command::Formats => formats::run(),
        Command::Judges => judges::run(),
        Command::Map(args) => map::run(&args),
        Command::Reach(args) => reach::run(&args),
        Command::Completions { shell } => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "knightcheck", &mut script);
            output::finish(&String::from_utf8_lossy(&script), Exit::AllWell)
        }
        Command::Solvers => solvers::run(),
    }
}

/// Runs the command line that this process was given.
pub fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(usage) if usage.use_stderr() => usage.exit(),
        // clap's own exit would hide a full disk.
        Err(mut help) => {
            if std::env::args_os().any(|word| word == "-h") {
                help = help::shortened(Cli::command()).try_get_matches().err().unwrap_or(help);
            }
            help.print().and_then(|()| io::stdout().flush()).map(|()| Exit::AllWell).map_err(Stop::from)
        }
    };
    crate::run::clean_up();
    output::exit_code(result)
}
