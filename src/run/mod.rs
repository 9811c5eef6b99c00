//! A built solver's processes: what is sent to them, what comes back, and the folders that they work in.

pub mod call;
pub mod errors;
pub mod exchange;
pub mod forked;
pub mod function;
pub mod launch;
pub mod mirror;
pub mod parallel;
pub mod process;
pub mod program;
pub mod records;
pub mod runner;
pub mod scratch;
pub mod surroundings;
pub mod uci;
pub mod validator;
mod warm;
pub mod working_folder;

/// Kills every solver process and removes what was built. Call it only to exit.
pub fn clean_up() {
    process::group::kill_everything();
    scratch::remove_all();
}
