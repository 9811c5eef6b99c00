//! The entries of a file: its program and its functions, in the order in which each may be the solver.

use crate::facts::Signature;
use crate::facts::entry::{self, Context, Entry};
use crate::facts::game::attacker;
use crate::facts::position::{Calling, Game, is_an_adapter};
use crate::facts::words::{Words, identifiers};
use crate::judge::Judge;
use crate::language::Language;
use crate::problems::list::ProblemKind;
use crate::run::launch::LoadError;
use crate::submission::{Given, Mode, Runnable, Setup, Submission};
use crate::tasks::Tasks;
use crate::text::Error;
use std::sync::Arc;

/// The entries of one mode.
pub struct Entries {
    /// The submission as it was loaded to list them.
    pub listed: Arc<Runnable>,
    /// Those that may be the solver, the likeliest first, and then those for an engine's other leapers.
    pub all: Vec<Entry>,
}

/// The modes in which to look for the solver, in order.
pub fn modes(submission: &Submission, tasks: &Tasks) -> Vec<Mode> {
    let mut modes = submission.modes();
    if tasks.is_for_homework(&submission.facts) {
        // What a tour's functions need is often set by its main program, or by the top of its script.
        let has_a_program =
            submission.hints(Language::has_main) || !submission.language().is_some_and(Language::is_compiled);
        let is_open = matches!(submission.given, Given::File(_)) && submission.options.name.is_none();
        if has_a_program
            && is_open
            && modes.contains(&Mode::Function)
            && tasks.judge_named_in(submission).is_none()
        {
            modes = vec![Mode::Program, Mode::Function];
        }
    } else if let Some(judge) = tasks.named_judge() {
        let is_taken = |mode: &Mode| match mode {
            Mode::Program => judge.takes_programs(),
            Mode::Function => judge.function().is_some(),
        };
        modes.retain(is_taken);
        if modes.is_empty() {
            modes.extend([Mode::Program, Mode::Function].into_iter().find(is_taken));
        }
    } else if modes.len() > 1 && (has_a_judges_driver(submission, tasks) || has_an_adapter(submission, tasks))
    {
        modes = vec![Mode::Function];
    }
    modes
}

/// Whether the file has the class and the function of a judge that takes no programs. The program round them
/// is then only that judge's driver.
pub fn has_a_judges_driver(submission: &Submission, tasks: &Tasks) -> bool {
    let Some(judge) = tasks.judge_named_in(submission).filter(|judge| !judge.takes_programs()) else {
        return false;
    };
    identifiers(&submission.facts.code).any(|name| name == "Solution")
        && load_functions(submission, tasks)
            .is_ok_and(|loaded| loaded.functions.iter().any(|it| judge.calls(it)))
}

/// Whether the file has an adapter for moves, which is then the solver even if the game reads input.
fn has_an_adapter(submission: &Submission, tasks: &Tasks) -> bool {
    tasks.allow_moves(&submission.options)
        && submission.facts.words.has("fen")
        && load_functions(submission, tasks).is_ok_and(|loaded| loaded.functions.iter().any(is_an_adapter))
}

/// The file's functions. They get what judges supply if the file is for a judge, or loads only with that.
fn load_functions(submission: &Submission, tasks: &Tasks) -> Result<Arc<Runnable>, LoadError> {
    if submission.source().is_none() {
        return Err(LoadError::NoTool(Error::new(
            "the judge calls a function: give its FILE, and not a command",
        )));
    }
    let for_a_judge = || submission.open(&Setup::JudgeFunctions(String::new()));
    if tasks.named_judge().is_some() || tasks.judge_named_in(submission).is_some() {
        return for_a_judge();
    }
    match submission.open(&Setup::Functions) {
        Err(error @ LoadError::Load(_)) if !tasks.judges.is_empty() => for_a_judge().or(Err(error)),
        opened => opened,
    }
}

impl Entries {
    pub fn of(submission: &Submission, tasks: &Tasks, mode: Mode) -> Result<Self, LoadError> {
        let only = |listed: Arc<Runnable>| Self { listed, all: vec![Entry::only()] };
        if mode == Mode::Program {
            let setup = if tasks.judges.is_empty() { Setup::Program } else { Setup::JudgeProgram };
            return submission.open(&setup).map(only);
        }
        let listed = load_functions(submission, tasks)?;
        if submission.call.is_some() {
            return Ok(only(listed));
        }
        let functions = &listed.functions;
        entry::check_count(functions.len()).map_err(LoadError::NoTool)?;
        let is_a_judges = |at: &usize| {
            // Engines have a `knight_moves` too, so that name tells only in code that takes its squares as Odin's does.
            let may_be_meant =
                |judge: &Judge| !judge.wants_routes() || judge.is_hinted_in(&submission.facts.code);
            tasks.judges.iter().any(|judge| judge.calls(&functions[*at]) && may_be_meant(judge))
        };
        let context = Context {
            piece: tasks.narrowing.piece.as_ref().filter(|it| !it.is_knight()).map(ToString::to_string),
            code: &submission.facts.code,
            is_a_search: submission.facts.is_a_search(),
            judge_names: (0..functions.len()).filter(is_a_judges).collect(),
        };
        // A judge calls its own function, whatever else calls that too.
        let judge = tasks.named_judge().or(tasks.judge_named_in(submission));
        let judges_own = judge.and_then(|judge| functions.iter().rfind(|it| judge.calls(it)));
        let all = match submission.options.name.as_ref().or(judges_own.map(|it| &it.name)) {
            Some(name) => entry::named(functions, name).into_iter().collect(),
            None if tasks.is_for_homework(&submission.facts) => entry::outermost(functions),
            None if tasks.allow_variants() && !context.is_a_search => {
                [entry::choose(functions, &context), entry::for_other_leapers(functions, &context)].concat()
            }
            None => entry::choose(functions, &context),
        };
        let all = if judges_own.is_none() && !tasks.is_for_homework(&submission.facts) {
            with_moves(all, functions, submission, tasks)
        } else {
            all
        };
        Ok(Self { listed, all })
    }
}

/// The functions for a knight's moves among other pieces, with those of the `usual` entries that still count.
fn with_moves(
    usual: Vec<Entry>,
    functions: &[Signature],
    submission: &Submission,
    tasks: &Tasks,
) -> Vec<Entry> {
    let (options, is_named) = (&submission.options, tasks.named_problem == Some(ProblemKind::Moves));
    let Some((language, source)) =
        submission.language().zip(submission.source()).filter(|_| tasks.allow_moves(options))
    else {
        return usual;
    };
    let others = || language.project_texts(source.path());
    let game = Game {
        facts: &submission.facts,
        own: &source.text,
        others: &others,
        types: &language.types,
        is_named,
    };
    let wanted = options.name.as_ref().map(|_| usual.first().map_or("", |it| &it.name));
    let mut moves = game.entries(functions, wanted);
    if options.convention.input.is_some() {
        moves.iter_mut().for_each(|entry| entry.moves = None);
    }
    if moves.is_empty() {
        return if is_named && wanted.is_none() && options.convention.input.is_none() {
            Vec::new()
        } else {
            usual
        };
    }
    let callings = || moves.iter().filter_map(|it| it.moves.as_ref());
    if is_named || callings().any(|it| it.is_an_adapter) {
        return moves;
    }
    let is_another = |entry: &Entry| moves.iter().all(|it| it.name != entry.name);
    let counts = |entry: &Entry| {
        attacker(&functions[entry.functions[0]]).is_some() || Words::of(&entry.name).has("safe")
    };
    let mut rest: Vec<Entry> = usual.iter().filter(|it| is_another(it) && counts(it)).cloned().collect();
    // A function that we may be unable to call must not cost an engine the verdict on its tables.
    let is_unsure = |it: &Calling| {
        it.excuses.iter().any(|(fault, _)| *fault == "*") || it.inputs[0].split(',').any(|it| it == "out")
    };
    if rest.iter().any(|it| it.piece.is_none()) && callings().any(is_unsure) {
        return usual;
    }
    let run = entry::reached(functions, &moves.iter().map(|it| it.functions[0]).collect::<Vec<usize>>());
    rest.retain(|entry| !run.contains(&entry.functions[0]));
    [moves, rest].concat()
}
