//! What the source and the options say for a reading, before any answer.

use super::reading::Reading;
use super::subject::Subject;
use crate::facts::entry::short_name;
use crate::facts::game::attacker;
use crate::facts::words::{Words, identifiers};
use crate::facts::{Agreement, Signature};
use crate::judge::Judge;
use crate::submission::source::Source;
use crate::submission::{Mode, Runnable};
use crate::verdict::Support;

/// Words that name the count of safe squares.
const SAFE_WORDS: [&str; 7] =
    ["safe", "unsafe", "unattacked", "unthreatened", "not attacked", "free", "remaining"];

/// In a function's name, these promise another count than that of the safe squares.
const OTHER_COUNTS: [&str; 14] = [
    "attacked",
    "threatened",
    "unsafe",
    "controlled",
    "covered",
    "dominated",
    "reachable",
    "pair",
    "move",
    "max",
    "maximum",
    "min",
    "minimum",
    "twice",
];

/// These promise something else than the fewest moves.
const OTHER_TRIPS: [&str; 8] =
    ["way", "count path", "count route", "num path", "longest", "max", "reachable", "exactly"];

impl Subject<'_> {
    /// The place of the judge that the user names, or whose own signature the entry has. To name a problem is to
    /// ask for all of it, and not just for the part that a judge takes.
    pub(super) fn stated_judge(&self) -> Option<usize> {
        let is_stated = |&at: &usize| self.support_of_judge(&self.tasks.judges[at]) == Support::Stated;
        let is_open = self.tasks.named_problem.is_none() || self.tasks.named_judge().is_some();
        (0..self.tasks.judges.len()).filter(|_| is_open).find(is_stated)
    }

    /// Whether the source has a function's name that only the judge at this place uses.
    pub(super) fn is_named_for(&self, at: usize) -> bool {
        let judge = &self.tasks.judges[at];
        self.tasks.named_judge().is_some() || (self.is_called_by(judge) && judge.has_own_function_name())
    }

    fn support_of_judge(&self, judge: &Judge) -> Support {
        let facts = &self.submission.facts;
        let is_its_own = judge.has_own_function_name();
        // To name such a judge does not say in which of its forms the solver is.
        if judge.is_loose() {
            return if self.tasks.is_for_homework(facts) { Support::Topic } else { Support::None };
        } else if self.tasks.named_judge().is_some() {
            return Support::Stated;
        }
        if self.mode() == Mode::Program {
            let is_stated = is_its_own && judge.takes_programs() && judge.is_named_in(&facts.code);
            return if is_stated { Support::Stated } else { Support::None };
        }
        let Some(function) = self.signatures().find(|it| judge.calls(it)) else { return Support::None };
        let is_as_judged = function.agreement(&judge.meanings()) == Agreement::Confirms
            || identifiers(&facts.code).any(|name| name == "Solution");
        match (is_its_own, is_as_judged) {
            // A signature of its own bears the function's name, which therefore states nothing.
            (true, true) if judge.signature().is_none() => Support::Stated,
            (true, _) => Support::Pinned,
            _ if judge.is_hinted_in(&facts.code) && facts.may_be_a_search() => Support::Pinned,
            _ => Support::None,
        }
    }

    pub fn support(&self, reading: &Reading) -> Support {
        let (facts, info, task) =
            (&self.submission.facts, reading.convention.info(), reading.convention.task());
        let (name, tasks) = (Words::of(short_name(&self.entry.name)), self.tasks);
        let of_judge = task.judge.as_ref().map_or(Support::None, |judge| self.support_of_judge(judge));
        let is_a_trip = task.judge.is_some() || !["safe-squares", "safe-grid"].contains(&&*task.name);
        let is_for_another_piece =
            facts.other_piece().is_some() && tasks.narrowing.piece.is_none() && self.entry.piece.is_none();
        let (promises_another, is_named) = match (is_a_trip, info.is_partial()) {
            (true, _) => {
                (name.has_any(&OTHER_TRIPS), facts.may_be_a_search() && facts.all_words.has("knight"))
            }
            (false, true) => (false, self.signatures().any(|it| attacker(it).is_some())),
            (false, false) => (
                name.has_any(&OTHER_COUNTS) && !name.has_any(&["safe", "not", "non"]),
                facts.all_words.has_any(&SAFE_WORDS),
            ),
        };
        if task.judge.as_ref().is_some_and(|judge| judge.ranges.is_some()) {
            return of_judge;
        }
        let is_a_function = self.signatures().any(|it| !it.is_table);
        if self.is_convention_named() || self.is_an_adapter() || of_judge == Support::Stated {
            Support::Stated
        } else if self.entry.moves.is_some() {
            Support::Topic
        } else if tasks.named_problem.is_none() && (promises_another || is_for_another_piece) {
            Support::Against
        } else if info.makes_up_a_value() && is_a_function {
            Support::MadeUp
        } else if of_judge == Support::Pinned
            || (is_named && info.is_partial() && self.pins_its_square(reading))
        {
            Support::Pinned
        } else if is_named || tasks.named_problem.is_some() || self.submission.call.is_some() {
            Support::Topic
        } else {
            Support::None
        }
    }

    /// Whether the parameters of a function for attacks say that they are one square, as `reading` gives it.
    fn pins_its_square(&self, reading: &Reading) -> bool {
        let info = reading.convention.info();
        let holds_a_value = info.arguments().iter().any(|(_, value)| value.is_some());
        info.domain().is_some() && !holds_a_value && self.agreement(reading) == Agreement::Confirms
    }

    /// Whether the entry gives attacks from a table, and all that could fill that table has run as it does in the
    /// program. Only then is an empty table the solver's fault.
    pub fn is_filled_as_in_the_program(&self) -> bool {
        let Runnable { functions, initialisers, .. } = &*self.listed;
        let Some(entry) = self.signatures().next() else { return false };
        let is_read =
            |table: &Signature| identifiers(&entry.names_used).any(|name| name == short_name(&table.name));
        let has_an_order =
            initialisers.len() == 1 || (initialisers.len() > 1 && self.submission.facts.words.has("main"));
        let stands_alone = |source: &Source| {
            let language = source.language.as_ref();
            language.is_ok_and(|it| it.build_args.is_empty() && it.project_texts(source.path()).is_empty())
        };
        (entry.is_table || functions.iter().any(|it| it.is_table && is_read(it)))
            && has_an_order
            && functions.iter().all(|it| it.obstacle.is_none())
            && self.submission.source().is_some_and(stands_alone)
    }
}
