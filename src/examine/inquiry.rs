//! Gathers the observations that a verdict needs, one at a time, as the decision asks for them.

use super::Memory;
use super::excuse::excuse;
use super::game;
use crate::facts::game::attacker;
use crate::harness::job::Tested;
use crate::harness::report::SolverVerdict;
use crate::identify::{self, Entries, Reading, Search, Subject};
use crate::language::Language;
use crate::run::errors::Sign;
use crate::run::launch::LoadError;
use crate::submission::crash::error_words;
use crate::submission::example::Examples;
use crate::submission::{Mode, Submission};
use crate::tasks::{Settled, Tasks, TestError};
use crate::text::Error;
use crate::verdict::{
    Entry, Excuse, Functions, Need, Pick, Probed, Record, Source, Test, TestResult, Verdict, decide,
};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Inquiry<'a> {
    pub submission: &'a Submission,
    pub tasks: &'a Tasks,
    memory: &'a Memory,
    pub record: Record,
    /// The file's functions, once they are listed.
    pub functions: Option<Result<Entries, LoadError>>,
    /// The search of each entry that was probed, or why it cannot be run.
    pub searches: HashMap<usize, Result<Search<'a>, LoadError>>,
    /// What came of each test.
    pub tests: HashMap<Pick, Result<(Tested, Examples), LoadError>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(submission: &'a Submission, tasks: &'a Tasks, memory: &'a Memory) -> Self {
        let (facts, options, modes) =
            (&submission.facts, &submission.options, identify::modes(submission, tasks));
        let source = Source {
            is_empty: submission.source().is_some_and(|source| source.text.trim().is_empty()),
            reads_input: submission.hints(Language::reads_input),
            is_about_a_tour: tasks.is_for_homework(facts),
            has_a_main_of_no_account: facts.is_of_a_game(),
            names_the_knight: facts.all_words.has("knight") || tasks.narrowing.piece.is_some(),
            states_its_origin: facts.numbering.first_square.is_some() || options.convention.origin.is_some(),
        };
        let program = modes.contains(&Mode::Program).then(|| Entry { is_program: true, ..Entry::default() });
        let functions = if modes.contains(&Mode::Function) { Functions::NotListed } else { Functions::None };
        let record = Record { source, entries: program.into_iter().collect(), functions };
        Self {
            submission,
            tasks,
            memory,
            record,
            functions: None,
            searches: HashMap::new(),
            tests: HashMap::new(),
        }
    }

    /// An error if the options do not suit the task that the solver turns out to have.
    pub fn verdict(&mut self) -> Result<Verdict, Error> {
        loop {
            match decide(&self.record) {
                Ok(verdict) => return Ok(verdict),
                Err(Need::Functions) => self.list_functions(),
                Err(Need::Probe { entry, leader }) => self.probe(entry, leader),
                Err(Need::Test(pick)) => self.test(pick)?,
            }
        }
    }

    pub fn search(&self, entry: usize) -> &Search<'a> {
        self.searches[&entry].as_ref().expect("only an entry that ran has readings")
    }

    pub fn reading(&self, (entry, at): Pick) -> &Reading {
        &self.search(entry).findings[at].reading
    }

    /// The report on a reading that got a verdict, with the inputs that show its failure.
    pub fn take_test(&mut self, pick: Pick) -> (Tested, Examples) {
        self.tests.remove(&pick).and_then(Result::ok).expect("a verdict rests on a test that ran")
    }

    fn begin(&self, activity: &str) {
        self.tasks.job.progress.begin(&format!("{activity} {}", self.submission.name), None);
    }

    fn list_functions(&mut self) {
        self.begin("building");
        let entries = Entries::of(self.submission, self.tasks, Mode::Function);
        self.record.functions = match &entries {
            Ok(_) => Functions::Listed,
            Err(LoadError::Load(error)) => Functions::Failed {
                wants_input: error_words(self.submission.source()).show(Sign::Misreading, &error.to_string()),
            },
            Err(_) => Functions::Failed { wants_input: false },
        };
        for Entries { listed, all } in entries.iter() {
            for entry in all {
                let signatures = || entry.functions.iter().filter_map(|&at| listed.functions.get(at));
                self.record.entries.push(Entry {
                    name: entry.name.clone(),
                    rank: entry.rank,
                    piece: entry.piece.map(String::from),
                    is_for_moves: entry.moves.is_some(),
                    arguments: signatures()
                        .fold([usize::MAX, 0], |[least, most], it| [least.min(it.least), most.max(it.most)]),
                    parameters: signatures().next().map(|it| it.parameters.clone()).unwrap_or_default(),
                    promises_attacks: signatures().any(|it| it.is_table || attacker(it).is_some()),
                    ..Entry::default()
                });
            }
        }
        self.functions = Some(entries);
    }

    fn probe(&mut self, entry: usize, leader: Option<Pick>) {
        let search = self.subject(entry, leader).and_then(|subject| {
            self.begin("finding how to call");
            identify::probe(subject)
        });
        let cannot_run = Probed { cannot_run: true, ..Probed::default() };
        self.record.entries[entry].probed = Some(search.as_ref().map_or(cannot_run, Search::observations));
        self.searches.insert(entry, search);
    }

    fn subject(&self, place: usize, leader: Option<Pick>) -> Result<Subject<'a>, LoadError> {
        let (submission, tasks, entries) = (self.submission, self.tasks, &self.record.entries);
        let first_function = usize::from(entries[0].is_program);
        let (listed, entry) = match (&self.functions, place.checked_sub(first_function)) {
            (Some(Ok(functions)), Some(at)) => (Arc::clone(&functions.listed), functions.all[at].clone()),
            _ => {
                self.begin("building");
                let Entries { listed, mut all } = Entries::of(submission, tasks, Mode::Program)?;
                (listed, all.remove(0))
            }
        };
        let remembered =
            self.memory.hint.clone().filter(|_| place <= first_function && entry.piece.is_none());
        let hint = leader.map(|pick| self.reading(pick).hint(false)).or(remembered);
        let subject = Subject { submission, tasks, entry, listed, hint };
        let obstacle = subject.signatures().map(|it| it.obstacle.as_ref()).collect::<Option<Vec<_>>>();
        match obstacle.and_then(|all| all.first().map(Error::new)) {
            Some(why) => Err(LoadError::Build(why)),
            None => Ok(subject),
        }
    }

    fn test(&mut self, pick: Pick) -> Result<(), Error> {
        let (reading, last_failure) = (self.reading(pick).clone(), self.memory.failure.as_deref());
        let settled = Settled {
            submission: self.submission,
            runnable: &reading.runnable,
            call: reading.call,
            last_failure,
        };
        let excused = |excuse: Excuse| Test { excuse: Some(excuse), ..Test::default() };
        let test = match reading.convention.test(&settled) {
            Err(TestError::Usage(error)) => return Err(error),
            Err(TestError::Misfit) => excused(Excuse::NarrowTypes),
            Err(TestError::Solver(error)) => {
                self.tests.insert(pick, Err(error));
                excused(Excuse::CannotRun)
            }
            Ok((tested, examples)) => {
                let mut test = self.observed(&tested, &reading);
                let calling = self.search(pick.0).subject.entry.moves.as_ref();
                test.excuse = test.excuse.or(calling.and_then(|it| game::excuse(tested.report.as_ref(), it)));
                self.tests.insert(pick, Ok((tested, examples)));
                test
            }
        };
        let probed = self.record.entries[pick.0].probed.as_mut().expect("only what was probed is tested");
        probed.readings[pick.1].test = Some(test);
        Ok(())
    }

    fn observed(&self, tested: &Tested, reading: &Reading) -> Test {
        const KNIGHTS_JUMPS: usize = 8;
        let view = tested.report.view();
        let diagnosis = view.diagnosis.cloned().unwrap_or_default();
        let names_only_jumps = diagnosis.faults.iter().all(|fault| fault.ends_with("-jump"));
        Test {
            result: match view.details.verdict {
                Some(SolverVerdict::Wrong) => TestResult::Wrong,
                Some(SolverVerdict::TooSlow) => TestResult::TooSlow,
                _ => TestResult::Passed,
            },
            faults: diagnosis.faults.iter().map(ToString::to_string).collect(),
            lacks_every_jump: names_only_jumps && diagnosis.missing_jumps.len() >= KNIGHTS_JUMPS,
            excuse: excuse(tested.report.as_ref(), self.submission, reading.judge().map(|it| &**it)),
        }
    }
}
