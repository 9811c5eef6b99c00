//! A teacher's own program that says whether an output is right, as a Kattis output validator does.

use super::reference::{at_fault, failed, not_loaded, open};
use crate::run::launch::Launch;
use crate::run::runner::limits;
use crate::run::validator;
use crate::submission::source::Source;
use crate::submission::{Given, Options, Setup, Submission};
use crate::text::Error;
use std::time::Duration;

const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;

pub struct Checker {
    source: Source,
    launch: Launch,
    timeout: Duration,
}

impl Checker {
    pub fn build(source: Source, options: &Options) -> Result<Self, Error> {
        let options = Options { timeout: options.timeout, ..Options::default() };
        let submission = Submission::new(Given::File(source.clone()), &options, None)?;
        let launch = open("checker", &submission, &Setup::JudgeProgram)?.launch.clone();
        Ok(Self { source, launch, timeout: options.timeout() })
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Why it rejects `output` for this `input`, whose `answer` is the reference's. `None` if it accepts.
    pub fn objection(&self, input: &str, answer: &str, output: &str) -> Result<Option<String>, Error> {
        let [answer, output] = [answer, output].map(|text| format!("{text}\n"));
        let run = validator::run(&self.launch, [input, &answer, &output], limits(&[], self.timeout));
        let (reply, feedback) = run.map_err(|error| not_loaded("checker", self.name(), &error))?;
        match reply.exit_code {
            Some(ACCEPTS) => Ok(None),
            Some(REJECTS) => {
                let said = [&feedback, &reply.output, &*reply.stderr]
                    .into_iter()
                    .find_map(|it| it.lines().find(|line| !line.trim().is_empty()));
                Ok(Some(format!(
                    "the checker rejects its answer{}",
                    said.map(|it| format!(": {}", it.trim())).unwrap_or_default()
                )))
            }
            Some(0) => {
                let what =
                    format!("ends with exit code 0, and not {ACCEPTS} to accept or {REJECTS} to reject");
                Err(at_fault("checker", self.name(), &what, input))
            }
            _ => Err(failed("checker", &self.source, &reply, input)),
        }
    }
}
