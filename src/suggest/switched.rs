//! One build that holds many edits of a source, as mutation testers make.
//!
//! An edited function gets a copy of its body for each edit, and a variable chooses among them when it runs.

use super::diff::Edit;
use crate::facts::outline::Outline;
use crate::language::Switch;
use crate::run::launch::Launch;
use crate::text::Error;
use std::collections::BTreeMap;
use std::ops::Range;

const VARIABLE: &str = "KNIGHTCHECK_EDIT";

/// The copies in one build have no more bytes than this. Java allows a method 64 KB of code.
const MOST_BYTES: usize = 60_000;

/// How often a build is tried again without the edits that did not compile.
const MOST_ROUNDS: usize = 4;

/// What became of one edit.
pub enum Built {
    Runs(Launch),
    DoesNotCompile,
    /// It needs a build of its own.
    LeftOut,
}

/// The places of the bodies of a source's functions.
pub struct Bodies<'a> {
    code: &'a [u8],
    places: Vec<Range<usize>>,
    switch: &'a Switch,
}

impl<'a> Bodies<'a> {
    /// `text` is `code` with each place the same.
    pub fn of(code: &'a [u8], text: &str, switch: &'a Switch) -> Self {
        Self { code, places: Outline::of(text).functions.into_iter().map(|it| it.body).collect(), switch }
    }

    /// The body that holds the whole of `edit`.
    fn around(&self, edit: &Edit) -> Option<&Range<usize>> {
        self.places
            .iter()
            .find(|body| edit.0.iter().all(|(span, _)| body.start < span.start && span.end < body.end))
    }

    /// How many of the first `edits` fit in one build. It is at least one.
    pub fn fitting(&self, edits: &[&Edit]) -> usize {
        let mut bytes = 0;
        let fits = |edit: &&&Edit| {
            bytes += self.around(edit).map_or(0, Range::len);
            bytes <= MOST_BYTES
        };
        edits.iter().take_while(fits).count().max(1)
    }

    /// Has `build` compile `edits` together. If that works, it also gives a launch with no edit switched on.
    pub fn build(
        &self,
        edits: &[&Edit],
        build: &dyn Fn(Vec<u8>) -> Result<Launch, Error>,
    ) -> (Vec<Built>, Option<Launch>) {
        let mut kept: Vec<usize> = (0..edits.len()).filter(|&at| self.around(edits[at]).is_some()).collect();
        let mut built: Vec<Built> = edits.iter().map(|_| Built::LeftOut).collect();
        for _ in 0..MOST_ROUNDS {
            if kept.len() < 2 {
                break;
            }
            let (code, lines) = self.with_copies(edits, &kept);
            let error = match build(code) {
                Ok(launch) => {
                    kept.into_iter().for_each(|at| built[at] = Built::Runs(choosing(&launch, at + 1)));
                    return (built, Some(choosing(&launch, 0)));
                }
                Err(error) => error.to_string(),
            };
            let faulty = lines_of_errors(&error);
            let is_broken = |at: &usize| faulty.iter().any(|line| lines[at].contains(line));
            let broken: Vec<usize> = kept.iter().copied().filter(is_broken).collect();
            // An error in most copies is the doing of the copying, as when a label stands twice.
            if broken.is_empty() || 2 * broken.len() > kept.len() {
                break;
            }
            kept.retain(|at| !broken.contains(at));
            broken.into_iter().for_each(|at| built[at] = Built::DoesNotCompile);
        }
        (built, None)
    }

    /// The source with the `kept` edits behind the switch, and the numbers of the lines that each has there.
    fn with_copies(&self, edits: &[&Edit], kept: &[usize]) -> (Vec<u8>, BTreeMap<usize, Range<usize>>) {
        let (mut code, mut lines, mut done) = (Vec::<u8>::new(), BTreeMap::new(), 0);
        let next_line = |code: &[u8]| 1 + code.iter().filter(|&&byte| byte == b'\n').count();
        for body in &self.places {
            let own: Vec<usize> =
                kept.iter().copied().filter(|&at| self.around(edits[at]) == Some(body)).collect();
            if own.is_empty() || body.start < done {
                continue;
            }
            code.extend(
                [&self.code[done..body.start], b"{ ", self.switch.opening.as_bytes(), b"\n"].concat(),
            );
            for at in own {
                let (first, edited) = (next_line(&code), edits[at].applied_to(&self.code[..body.end]));
                code.extend(format!("if (knightcheck_edit == {}) ", at + 1).bytes());
                code.extend([&edited[body.start..], b" else\n"].concat());
                lines.insert(at, first..next_line(&code));
            }
            code.extend([&self.code[body.clone()], b" }"].concat());
            done = body.end;
        }
        code.extend(&self.code[done..]);
        (code, lines)
    }
}

fn choosing(launch: &Launch, edit: usize) -> Launch {
    let mut launch = launch.clone();
    launch.variables.push((VARIABLE.into(), edit.to_string().into()));
    launch
}

/// The line numbers in a compiler's errors, such as `main.c:12:5: error: ...`.
fn lines_of_errors(output: &str) -> Vec<usize> {
    let places = output.lines().filter_map(|line| Some(line.split_once(": error")?.0));
    places.filter_map(|place| place.split(':').find_map(|part| part.parse().ok())).collect()
}
