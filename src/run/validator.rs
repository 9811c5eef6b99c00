//! Runs an output validator: `check INPUT ANSWER FEEDBACK_FOLDER < OUTPUT`.

use super::exchange::Reply;
use super::launch::{Launch, LoadError};
use super::process::{self, Heard, LONGEST_START_UP, RunLimits};
use super::scratch;
use crate::harness::alone;
use crate::text::{Error, file};
use std::fs;

/// The files in which a validator explains itself, to the student and to the teacher.
const MESSAGES: [&str; 2] = ["teammessage.txt", "judgemessage.txt"];

/// How the validator of `launch` ended on these texts, and what it wrote to its feedback folder.
pub fn run(
    launch: &Launch,
    [input, answer, output]: [&str; 3],
    limits: RunLimits,
) -> Result<(Reply, String), LoadError> {
    let _turn = alone::take_turn();
    let (folder, (mut invocation, _working_folder)) = (scratch::folder()?, launch.command(&launch.words[0])?);
    // The last slash lets a validator join a file's name straight to it, as on Kattis.
    let paths = ["input", "answer", "feedback/"].map(|name| folder.path().join(name));
    scratch::create(&paths[0], |path| fs::write(path, input))?;
    scratch::create(&paths[1], |path| fs::write(path, answer))?;
    scratch::create(&paths[2], |path| fs::create_dir(path))?;
    invocation.command.args(&launch.words[1..]).args(&paths);
    invocation.writable.iter_mut().for_each(|folders| folders.push(folder.path().into()));
    let mut printed: Vec<u8> = Vec::new();
    let mut listen = |bytes: &[u8]| {
        printed.extend(bytes);
        if printed.len() > limits.bytes { Heard::TooMuch } else { Heard::Nothing }
    };
    let finished = process::start(invocation, None)
        .and_then(|started| {
            started.finish(output.into(), RunLimits { start_up: LONGEST_START_UP, ..limits }, &mut listen)
        })
        .map_err(|error| LoadError::cannot_start(&launch.words[0], &error))?;
    let trouble = finished.trouble.clone().map(|trouble| finished.with_stderr(trouble));
    let (output, stderr) = (String::from_utf8_lossy(&printed).into(), finished.stderr.into());
    let reply = Reply { output, stderr, trouble, exit_code: finished.exit_code, ..Reply::default() };
    let message = |name: &str| -> Result<String, Error> { file::read(&paths[2].join(name), 1) };
    Ok((reply, MESSAGES.into_iter().flat_map(message).collect()))
}
