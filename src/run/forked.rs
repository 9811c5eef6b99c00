//! A whole program, with each case forked from an interpreter that has loaded it.

use super::exchange::{Attempt, Reply, Request, Target, Times, feed};
use super::launch::{Launch, LoadError};
use super::process::{RunLimits, both_ends};
use super::records::{Driver, FIELD, Record, Run};
use crate::model::FailureKind;
use crate::text::json;

pub struct Forked(Driver);

impl Forked {
    /// Compiles the program once, to see that it does.
    pub fn load(launch: Launch, limits: RunLimits) -> Result<Self, LoadError> {
        let driver = Driver::new(launch);
        driver.run(format!("{}\n", limits.bytes), limits)?;
        Ok(Self(driver))
    }

    pub fn launch(&self) -> &Launch {
        self.0.launch()
    }
}

fn reply(record: &Record) -> Reply {
    let mut fields = record.text.splitn(3, FIELD);
    let status: i32 = fields.next().and_then(|status| status.parse().ok()).unwrap_or(-1);
    let output = fields.next().unwrap_or_default().trim_start_matches('\u{feff}').to_owned();
    let stderr = both_ends(fields.next().unwrap_or_default()).into();
    let reply = Reply { output, stderr, exit_code: (status >= 0).then_some(status), ..Reply::default() };
    match status {
        0 => reply,
        1.. => reply.troubled((FailureKind::Crash, format!("it ended with exit status: {status}"))),
        _ => reply.troubled((FailureKind::Crash, format!("it ended with signal: {}", status.unsigned_abs()))),
    }
}

impl Target for Forked {
    fn interpreter(&self) -> Option<&String> {
        self.0.interpreter()
    }

    fn attempt(&self, requests: &[Request], limits: RunLimits) -> Result<Attempt, LoadError> {
        let mut input = format!("{}\n", limits.bytes);
        for request in requests.chunks(1) {
            let (stdin, arguments) = feed(request);
            input += &(json(&[&[stdin.as_str()], &arguments[..]].concat()) + "\n");
        }
        let Run { answers, finished, .. } = self.0.run(input, limits)?;
        let mut replies: Vec<Reply> = answers.iter().take(requests.len()).map(reply).collect();
        if replies.len() < requests.len() {
            let trouble =
                finished.trouble.clone().unwrap_or((FailureKind::Crash, "the interpreter ended".into()));
            replies.push(Reply::default().ended_by(trouble, &finished));
        }
        Ok(Attempt::Replies(
            replies,
            Times { start_up: finished.first_progress.unwrap_or_default(), calls: None },
        ))
    }
}
