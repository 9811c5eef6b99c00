//! From a user's solver to its report.
//!
//! `inquiry` gathers what [`verdict`](crate::verdict) asks for. Only then come the words: `describe` and `refusal` say
//! what was decided, and `explain` and `suggest` add the line of a fault and its fix.

mod adapter;
mod describe;
mod excuse;
pub mod folder;
pub mod fuzzing;
mod game;
mod inquiry;
mod refusal;
pub mod side_by_side;

use crate::exercise::Exercise;
use crate::explain::locate;
use crate::explain::slips::is_a_slip;
use crate::harness::job::{Job, Tested, Work};
use crate::harness::report::{AnyReport, Details, Report, SolverVerdict};
use crate::identify::Hint;
use crate::judge::Judge;
use crate::model::Rules;
use crate::problems::list::{Narrowing, ProblemKind, with_problem};
use crate::submission::example::Examples;
use crate::submission::source::Source;
use crate::submission::{Given, Options, Submission};
use crate::suggest::{FullCheck, Repair};
use crate::tasks::Tasks;
use crate::text::{Error, counted, json, shell_word};
use crate::verdict::{Pick, Verdict};
use describe::{coverage, describe, describe_source};
use inquiry::Inquiry;
use refusal::Refusal;
use std::path::Path;

/// It names a file in which to save what a verdict rested on, for the tests that replay it.
const RECORD_VARIABLE: &str = "KNIGHTCHECK_RECORD";

/// What the last checks of a watched file found.
#[derive(Default)]
pub struct Memory {
    /// How the last right version was called.
    hint: Option<Hint>,
    /// The id of the case that the last version failed.
    failure: Option<String>,
}

/// What the user asks to have done to each solver.
#[derive(Clone)]
pub struct Instructions {
    pub job: Job,
    pub options: Options,
    pub narrowing: Narrowing,
    pub problem: Option<ProblemKind>,
    pub judge: Option<Judge>,
    /// Whether the solvers are files. The problem of `--function` or of a command is never guessed.
    pub has_files: bool,
    /// Those of the user's own words that a command to paste must repeat.
    pub repeated_options: Vec<String>,
}

/// Examines one solver after another.
pub struct Examiner {
    tasks: Tasks,
    options: Options,
    repeated_options: Vec<String>,
    /// With `--suggest`, the same tasks for the full check of a changed copy.
    repair_tasks: Option<Tasks>,
}

/// How many random inputs a changed copy gets after its check, as far as they are affordable, and their seed.
const RANDOM_INPUTS: u64 = 10_000;
const SEED: u64 = 24;

impl Examiner {
    pub fn new(instructions: Instructions) -> Self {
        let Instructions { job, options, narrowing, problem, judge, has_files, repeated_options } =
            instructions;
        let tasks_of =
            |job: Job| Tasks::new(job, narrowing.clone(), (problem, judge.clone()), &options, has_files);
        let repair_job = job.quietly(Work::Compare { seed: SEED, runs: RANDOM_INPUTS });
        let (tasks, repair_tasks) = (tasks_of(job), options.suggests.then(|| tasks_of(repair_job)));
        Self { tasks, options, repeated_options, repair_tasks }
    }

    /// The report on `given`, or `None` if it is a block of a post that holds no solver. An error if the
    /// options suit no task.
    pub fn examine(&self, given: Given, memory: &mut Memory) -> Result<Option<Tested>, Error> {
        let submission = self.tasks.submission(given, &self.options)?;
        let mut inquiry = Inquiry::new(&submission, &self.tasks, memory);
        let verdict = inquiry.verdict();
        if let Some(judge) = self.tasks.own_exercise() {
            // A reference that changes its mind would make every solver seem to fit no format.
            if matches!(verdict, Ok(Verdict::NotUnderstood(_))) {
                judge.ask_again(&judge.probes());
            }
            judge.fault()?;
        }
        let verdict = verdict?;
        if let Some(path) = std::env::var_os(RECORD_VARIABLE) {
            std::fs::write(&path, json(&inquiry.record))
                .map_err(|error| Error::in_file(path.as_ref(), error))?;
        }
        let picks = match verdict {
            Verdict::Checked(picks) => picks,
            Verdict::NotUnderstood(why) => return Ok(self.refuse(&submission, &Refusal::of(&why, &inquiry))),
        };
        let (mut tested, examples) = inquiry.take_test(picks[0]);
        describe(tested.report.details_mut(), &inquiry, &picks);
        self.explain(tested.report.as_mut(), &inquiry, picks[0], examples);
        let hint = inquiry.record.passes(picks[0]).then(|| inquiry.reading(picks[0]).hint(true));
        let failure = tested.report.view().failures.first().map(|failure| failure.case.to_owned());
        *memory = Memory { hint: hint.or(memory.hint.clone()), failure };
        Ok(Some(tested))
    }

    fn refuse(&self, submission: &Submission, refusal: &Refusal) -> Option<Tested> {
        if refusal.holds_no_solver && submission.source().is_some_and(|source| source.is_aside) {
            let warning =
                format!("warning: {} is passed over: no solver was found in that block", submission.name);
            self.tasks.job.progress.note(&warning);
            return None;
        }
        let command = refusal.next.as_ref().map(|(_, options)| self.command(submission, options));
        let mut tested = self.not_understood(&submission.name, refusal.message(command.as_deref()));
        tested.report.details_mut().command = command;
        describe_source(tested.report.details_mut(), submission);
        Some(tested)
    }

    /// The report on a file or a folder from which no code can be had, for the reason `why`.
    pub fn without_code(&self, path: &Path, why: &Error) -> Tested {
        self.not_understood(&path.display().to_string(), why.to_string())
    }

    /// The report that stands for a solver if the user interrupts before it is examined.
    pub fn not_reached(&self, name: &str) -> Tested {
        let note = Some("The run was interrupted before it had a verdict.".into());
        self.blank(name, Details { note, ..Details::default() })
    }

    fn not_understood(&self, name: &str, note: String) -> Tested {
        let (verdict, note) = (Some(SolverVerdict::NotUnderstood), Some(note));
        self.blank(name, Details { verdict, note, ..Details::default() })
    }

    fn blank(&self, name: &str, details: Details) -> Tested {
        let details =
            Details { judge: self.tasks.named_judge().and_then(|judge| judge.real_name()), ..details };
        let report: Box<dyn AnyReport> = match self.tasks.own_exercise() {
            Some(_) => Box::new(Report::<Exercise>::blank(name, details)),
            None => {
                with_problem!(self.tasks.likeliest_problem(), P => Box::new(Report::<P>::blank(name, details)))
            }
        };
        Tested { report, save: None, stopwatch: None }
    }

    /// Adds to the `report` on a file that failed the line of its fault, and a fix if one is asked for.
    fn explain(&self, report: &mut dyn AnyReport, inquiry: &Inquiry<'_>, pick: Pick, examples: Examples) {
        let (submission, reading, progress) =
            (inquiry.submission, inquiry.reading(pick), &*self.tasks.job.progress);
        if examples.shown.is_empty() || submission.source().is_none() {
            return;
        }
        progress.begin("looking for the line", None);
        let is_an_adapter = inquiry.search(pick.0).subject.is_an_adapter();
        let game_files = &if is_an_adapter { submission.game_files() } else { Vec::new() };
        locate(
            report,
            submission,
            &reading.runnable.setup,
            &inquiry.record.entries[pick.0].name,
            &examples,
            game_files,
        );
        report.details_mut().advice.extend(game::whereabouts(game_files));
        let Some(tasks) = &self.repair_tasks else {
            let view = report.view();
            let is_wrong =
                view.details.verdict == Some(SolverVerdict::Wrong) && !view.diagnosis.is_some_and(is_a_slip);
            if is_wrong && !self.tasks.job.chooses_cases() {
                let (command, details) = (self.command(submission, "--suggest"), report.details_mut());
                if matches!(self.tasks.job.work, Work::Check { .. }) {
                    details.advice.push(format!("To look for a small change that mends it: {command}"));
                }
                details.command = Some(command);
            }
            return;
        };
        let check_in_full =
            |copy: Source| self.check_in_full(tasks, submission.given.with_source(copy), inquiry, pick);
        let (limit, runnable) = (reading.judge().map_or(8, |judge| judge.limits.most()), &reading.runnable);
        Repair { submission, runnable, examples, game_files, limit, progress, check_in_full: &check_in_full }
            .suggest(report);
    }

    /// Examines a changed copy from the start. It must turn out to be what the `original` was, since a
    /// change that makes it another solver only hides the fault.
    fn check_in_full(&self, tasks: &Tasks, copy: Given, original: &Inquiry<'_>, pick: Pick) -> FullCheck {
        let (failed, memory) = (FullCheck::Failed(Examples::default()), Memory::default());
        let Ok(submission) = tasks.submission(copy, &self.options) else { return failed };
        let mut inquiry = Inquiry::new(&submission, tasks, &memory);
        let Ok(Verdict::Checked(picks)) = inquiry.verdict() else { return failed };
        let call = |it: &Inquiry<'_>, pick: Pick| {
            let reading = it.record.reading(pick);
            (it.record.entries[pick.0].name.clone(), reading.task.clone(), reading.options.clone())
        };
        let Some(&same) = picks.iter().find(|&&it| call(&inquiry, it) == call(original, pick)) else {
            return failed;
        };
        let passes = inquiry.record.passes(picks[0]);
        let (tested, examples) = inquiry.take_test(same);
        let details = tested.report.view().details;
        let random = details.groups.iter().find(|group| group.name == "fuzz").map_or(0, |it| it.passed);
        match coverage(details, &inquiry, same) {
            _ if !passes => FullCheck::Failed(examples),
            Some((words, _)) => FullCheck::Passed(words),
            None => FullCheck::Passed(format!("the whole check, and {}", counted(random, "random input"))),
        }
    }

    /// The command that checks `submission` again, with `more` options.
    fn command(&self, submission: &Submission, more: &str) -> String {
        let solver = match &submission.given {
            Given::Command(_) => format!("-- {}", submission.name),
            Given::Function(source) => format!("--function {}", shell_word(&source.path_as_typed)),
            Given::File(source) => shell_word(&source.path_as_typed),
        };
        let repeated: Vec<String> = self.repeated_options.iter().map(|word| shell_word(word)).collect();
        let words = ["knightcheck check", &repeated.join(" "), more, &solver];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
    }
}
