//! Why a judge might refuse a program that passes here.

use crate::judge::Form;
use crate::model::Instance;
use crate::protocol::Shape;
use crate::run::exchange::{Delivery, Reply, Request};
use crate::run::launch::LoadError;
use crate::run::runner::Runner;
use crate::submission::Submission;
use crate::text::{listed, quoted};

impl Form<'_> {
    /// Runs a program once on `trips`, and returns all that it printed. Only the first is given to a program
    /// that takes one case.
    pub(super) fn run_whole(&self, runner: &Runner, trips: &[Instance]) -> Result<Reply, LoadError> {
        let (payload, call_settings) = (self.given(self.one_run_of(trips)), self.judge.call_settings());
        let (delivery, shape) = (Delivery::NoNewline, Shape::Word);
        let request = Request { payload, delivery, shape, call_settings, needs_print: false };
        Ok(runner.run(&[request])?.swap_remove(0))
    }

    /// What a right program prints for the same run.
    pub(super) fn whole_output(&self, trips: &[Instance]) -> String {
        self.outputs(self.one_run_of(trips))
    }

    /// As many of the first `trips` as one run may hold.
    pub(super) fn one_run_of<'t>(&self, trips: &'t [Instance]) -> &'t [Instance] {
        &trips[..trips.len().min(self.most_cases())]
    }
}

/// A sentence for each way in which the program of `submission` got more leniency than its judge would give.
pub fn warnings(form: Form<'_>, submission: &Submission, runner: &Runner) -> Vec<String> {
    let (judge, mut reasons): (_, Vec<String>) = (form.judge, Vec::new());
    if let Some((language, source)) = submission.language().zip(submission.source()) {
        let missing = language.missing_imports(&submission.facts.code);
        if !missing.is_empty() {
            reasons.push(format!("it does not import {}, which knightcheck supplied", listed(missing, 4)));
        }
        if let Some((wanted, own)) = judge.row.main_class.as_ref().zip(language.main_class(&source.text))
            && own != *wanted
        {
            reasons.push(format!("its main method is not in a class called {wanted}"));
        }
        let neighbours = language.neighbours_used(&submission.facts.code, source.path());
        if !neighbours.is_empty() {
            reasons.push(format!("it uses {}, and many judges take only one file", listed(neighbours, 4)));
        }
    }
    let trips: &Vec<Instance> = &judge.probes().into_iter().take(2).collect();
    if judge.row.exact_output
        && !judge.has_many_right_answers()
        && let Ok(reply) = form.run_whole(runner, trips)
    {
        let (printed, expected) = (reply.output.replace("\r\n", "\n"), form.whole_output(trips));
        let mut lines = printed.split_inclusive('\n').zip(expected.split_inclusive('\n').chain([""]));
        if let Some((line, right)) = lines.find(|(line, right)| line != right) {
            let right = if right.is_empty() { "nothing".into() } else { quoted(right) };
            reasons.push(format!("its spaces or blank lines differ: it prints {} for {right}", quoted(line)));
        }
    }
    reasons.iter().map(|reason| format!("Warning: {} may refuse it, as {reason}.", judge.name)).collect()
}
