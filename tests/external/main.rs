//! Solvers in other languages. A test whose interpreter is missing shows as ignored.

mod class;
mod comparing;
#[cfg(target_os = "linux")]
mod confinement;
mod detection;
mod engines;
mod exercises;
mod explaining;
mod folders;
mod fuzzing;
mod judge_files;
mod judges;
mod languages;
mod moves;
mod other_problems;
#[cfg(unix)]
mod page;
mod properties;
mod readme;
mod reports;
#[path = "../support/run.rs"]
mod run;
#[path = "../support/samples.rs"]
mod samples;
mod schema;
mod script_projects;
mod set_up;
mod suggesting;
#[cfg(unix)]
mod unruly;
mod variants;
mod verdicts;
mod verdicts_of_samples;
#[cfg(target_os = "linux")]
mod waiting;

use libtest_mimic::{Arguments, Trial};
use std::process::{Command, ExitCode};

/// A test that runs only where the programs that it `needs` are on the PATH, or are Python modules.
fn test(name: impl Into<String>, needs: &[&str], body: impl FnOnce() + Send + 'static) -> Trial {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = |program: &&str| {
        std::env::split_paths(&path)
            .any(|folder| folder.join(program).with_extension(std::env::consts::EXE_EXTENSION).is_file())
    };
    let is_module = |name: &&str| {
        let import = || Command::new("python3").args(["-c", &format!("import {name}")]).output();
        ["numpy", "chess", "jsonschema"].contains(name)
            && import().is_ok_and(|output| output.status.success())
    };
    let run = move || {
        body();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(!needs.iter().all(|need| found(need) || is_module(need)))
}

/// A trial for each function named.
macro_rules! tests {
    ($($function:ident: $needs:expr),+ $(,)?) => {
        vec![$($crate::test(stringify!($function), &$needs, $function)),+]
    };
}
use tests;

fn main() -> ExitCode {
    let mut trials = languages::trials();
    trials.extend(detection::trials());
    trials.extend(engines::trials());
    trials.extend(moves::trials());
    trials.extend(judges::trials());
    trials.extend(judge_files::trials());
    trials.extend(exercises::trials());
    trials.extend(verdicts_of_samples::trials());
    trials.extend(properties::trials());
    trials.extend(schema::trials());
    trials.extend(script_projects::trials());
    trials.extend(set_up::trials());
    trials.extend(explaining::trials());
    trials.extend(suggesting::trials());
    trials.extend(folders::trials());
    trials.extend(verdicts::trials());
    trials.extend(variants::trials());
    trials.extend(comparing::trials());
    trials.extend(class::trials());
    #[cfg(target_os = "linux")]
    trials.extend(confinement::trials().into_iter().chain(waiting::trials()));
    #[cfg(unix)]
    trials.extend(page::trials());
    trials.extend(fuzzing::trials());
    trials.extend(readme::trials());
    trials.extend(reports::trials());
    trials.extend(other_problems::trials());
    #[cfg(unix)]
    trials.extend(unruly::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
