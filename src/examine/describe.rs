//! What a report says of how a solver was called, and of what was left out.

use super::inquiry::Inquiry;
use crate::facts::entry::{other_leapers, reached, short_name};
use crate::facts::game::attacker;
use crate::facts::names::is_a_slider;
use crate::facts::position::knights_method;
use crate::harness::report::{Attacks, Details, Listing, SolverVerdict};
use crate::identify::has_a_judges_driver;
use crate::protocol::Spelling;
use crate::submission::{Mode, Setup, Submission};
use crate::text::{file, listed};
use crate::verdict::{Answers, Pick, Support};

/// Gives `details` the code of `submission` and its size.
pub fn describe_source(details: &mut Details, submission: &Submission) {
    if let Some(source) = submission.source() {
        // The bytes have each line at its place in the file.
        let blank_lines = |code: &[u8]| code.iter().take_while(|&&byte| byte == b'\n').count();
        let lines_before = blank_lines(source.bytes()).saturating_sub(blank_lines(source.text.as_bytes()));
        details.bytes = Some(source.size);
        details.code = Listing {
            text: source.text.clone(),
            lines_before,
            is_aside: source.is_aside,
            neighbours: Vec::new(),
        };
    }
}

/// Says in `details` what was called and how, what was not, and which options made no difference.
pub fn describe(details: &mut Details, inquiry: &Inquiry<'_>, picks: &[Pick]) {
    let (submission, reading, name) =
        (inquiry.submission, inquiry.reading(picks[0]), &inquiry.record.entries[picks[0].0].name);
    let (options, info, task) = (&submission.options, reading.convention.info(), reading.convention.task());
    details.task = Some(task.name.clone());
    describe_source(details, submission);
    // Only the count of safe squares is golfed.
    let is_golf = task.name.starts_with("safe-") && !info.is_partial();
    let mut parts = Vec::from_iter(submission.source().filter(|_| is_golf).map(|it| it.size_in_words()));
    match (reading.runnable.setup.mode(), &options.call) {
        (Mode::Program, _) if submission.source().is_none() => {}
        (Mode::Program, _) => {
            details.code.neighbours = neighbours(submission);
            parts.push("program".into());
        }
        (Mode::Function, Some(expression)) => details.entry = Some(expression.clone()),
        (Mode::Function, None) if name.is_empty() => details.entry = Some("lambda".into()),
        (Mode::Function, None) => {
            details.entry = Some(name.clone());
            let is_table = reading.runnable.functions[reading.call.function].is_table;
            parts.push(format!("{} {}", if is_table { "table" } else { "function" }, name));
        }
    }
    if !reading.runnable.initialisers.is_empty() {
        let calls: Vec<String> =
            reading.runnable.initialisers.iter().map(|name| format!("{name}()")).collect();
        parts.push(format!("after {}", calls.join(", ")));
    }
    if let Setup::JudgeFunctions(dialect) = &reading.runnable.setup
        && !dialect.is_empty()
    {
        parts.push(format!("as {dialect}"));
    }
    parts.push(match (&options.call, &options.convention.input) {
        _ if reading.judge().is_some() => format!("judge {}", task.name),
        (Some(_), _) => format!("--call {}", reading.options()).trim_end().to_owned(),
        (None, Some(_)) => reading.options(),
        _ if inquiry.search(picks[0].0).subject.is_an_adapter() => "adapter".into(),
        (None, None) => format!("detected {}", reading.options()),
    });
    parts.retain(|part| !part.is_empty());
    details.description = parts.join("; ");

    details.attacks = info.is_partial().then(|| Attacks {
        takes_one_square: info.domain().is_some(),
        lists_squares: info.answer_kind().is_some_and(|kind| kind == "squares"),
    });

    let mut ignored = info.ignored(&options.convention);
    if options.ignores_exit_code && reading.returns_its_answer() {
        ignored.push("--ignore-exit-code");
    }
    if options.call.is_some() && options.name.is_some() {
        ignored.push("--name");
    }
    details.warnings =
        ignored.iter().map(|it| format!("{it} has no effect with {}", reading.options())).collect();
    if submission
        .language()
        .is_some_and(|language| !language.build_args.is_empty() && !language.is_compiled())
    {
        details.warnings.push("--build-arg has no effect, since nothing is compiled".into());
    }
    if let Some((words, is_whole)) = coverage(details, inquiry, picks[0]) {
        let how = if details.verdict == Some(SolverVerdict::Right) { "is right" } else { "was run" };
        details.advice.insert(0, format!("It {how} on {words}."));
        details.exhaustive = is_whole;
    } else if let Some(held) = held_fixed(inquiry, picks[0]) {
        details.advice.push(format!("It was always called with {held}."));
    }
    details.advice.extend(info.caveat().filter(|_| options.convention.input.is_none()));
    if reading.runnable.setup.mode() == Mode::Program && details.groups.iter().all(|it| it.passed == 0) {
        details.advice.extend(inquiry.unread_input());
    }
    details.advice.extend(on_the_reading(inquiry, picks[0]));
    details.advice.extend(on_the_others(inquiry, picks));
    details.advice.extend(on_the_unchecked(inquiry, picks));
}

/// The inputs of a test that ran all of its kind, and whether each parameter took every value in it.
pub fn coverage(details: &Details, inquiry: &Inquiry<'_>, pick: Pick) -> Option<(String, bool)> {
    let domain = Some(&details.domain).filter(|_| details.exhaustive)?;
    Some(match held_fixed(inquiry, pick) {
        Some(held) => (format!("all {domain}, with {held}"), false),
        None => (format!("all {domain}: every input that it can be given"), true),
    })
}

/// The parameters that always got the same value, in words.
fn held_fixed(inquiry: &Inquiry<'_>, pick: Pick) -> Option<String> {
    let (reading, parameters) = (inquiry.reading(pick), &inquiry.record.entries[pick.0].parameters);
    let arguments = reading.convention.info().arguments();
    let name = |at: usize| {
        parameters
            .get(at)
            .filter(|it| !it.is_empty())
            .cloned()
            .unwrap_or_else(|| format!("argument {}", at + 1))
    };
    let held = arguments.iter().enumerate().filter_map(|(at, (_, value))| {
        Some(format!("{} held at {}", name(at), Spelling::Json.spell(value.as_ref()?)))
    });
    // Golfed code declares its variables as parameters of one letter.
    let defaults =
        parameters.iter().skip(inquiry.record.reading(pick).arguments).filter(|name| name.len() > 1);
    let all: Vec<String> = held.chain(defaults.map(|name| format!("{name} left at its default"))).collect();
    (!all.is_empty()).then(|| listed(all, 4))
}

/// The name and the text of each file beside `submission` that it uses.
fn neighbours(submission: &Submission) -> Vec<(String, String)> {
    const MOST_MEGABYTES: u64 = 1;
    let Some((language, source)) = submission.language().zip(submission.source()) else { return Vec::new() };
    let with_text = |name: String| {
        let text = file::read(&source.path().with_file_name(&name), MOST_MEGABYTES).ok()?;
        Some((name, text))
    };
    language
        .neighbours_used(&submission.facts.code, source.path())
        .into_iter()
        .filter_map(with_text)
        .collect()
}

/// Why the solver was called as it was, where its answers did not show that.
fn on_the_reading(inquiry: &Inquiry<'_>, pick: Pick) -> Option<String> {
    let (observed, entry) = (inquiry.record.reading(pick), &inquiry.record.entries[pick.0]);
    let is_found = inquiry.tasks.named_judge().is_none() && inquiry.reading(pick).judge().is_some();
    match (observed.support, observed.answers) {
        (Support::Remembered, _) => Some(format!(
            "It was called as the last right version was: {}. If that has changed, restart --watch.",
            observed.options
        )),
        (Support::Stated, Answers::None) if is_found && entry.is_program => Some(format!(
            "It takes the input of {}, and so was checked for that judge. For another exercise, use --judge.",
            observed.task
        )),
        (Support::Pinned, Answers::Readable) if inquiry.search(pick.0).subject.is_filled_as_in_the_program() => {
            Some("Its table is still empty after its set-up functions have run. They may be in the wrong order.".into())
        }
        _ => None,
    }
}

/// The other entries that were checked, by their results.
fn on_the_others(inquiry: &Inquiry<'_>, picks: &[Pick]) -> Vec<String> {
    let name = |pick: &Pick| {
        let entry = &inquiry.record.entries[pick.0];
        let name = if entry.name.is_empty() { "the lambda" } else { &entry.name };
        entry.piece.as_ref().map_or(name.into(), |piece| format!("{name} (--piece {piece})"))
    };
    let (right, wrong): (Vec<Pick>, Vec<Pick>) =
        picks[1..].iter().partition(|&&pick| inquiry.record.passes(pick));
    let groups = [("wrong", wrong), ("right", right)].into_iter().filter(|(_, picks)| !picks.is_empty());
    groups
        .map(|(result, picks)| format!("Also checked, and {result}: {}.", listed(picks.iter().map(name), 6)))
        .collect()
}

/// What the file has that no test came to run.
fn on_the_unchecked(inquiry: &Inquiry<'_>, picks: &[Pick]) -> Vec<String> {
    let (submission, reading) = (inquiry.submission, inquiry.reading(picks[0]));
    let (functions, mut sentences) = (&reading.runnable.functions, Vec::new());
    if functions.is_empty() || submission.call.is_some() {
        return sentences;
    }
    if inquiry.record.source.reads_input && submission.modes().len() > 1 {
        let why = if has_a_judges_driver(submission, inquiry.tasks) {
            "is only there to call this function"
        } else {
            "reads input in no known format"
        };
        sentences.push(format!("Its main was not checked: it {why}."));
    }
    let asked = inquiry.tasks.narrowing.piece.as_ref().map(ToString::to_string);
    let is_checked = |piece: &str| {
        asked.as_deref() == Some(piece)
            || picks.iter().any(|pick| inquiry.record.entries[pick.0].piece.as_deref() == Some(piece))
    };
    let knight = functions
        .iter()
        .any(|it| asked.as_ref().is_some_and(|it| it != "knight") && attacker(it) == Some("knight"));
    let pieces =
        knight.then_some("knight").into_iter().chain(other_leapers(functions)).filter(|it| !is_checked(it));
    let options: Vec<String> = pieces.map(|piece| format!("--piece {piece}")).collect();
    if !options.is_empty() {
        sentences.push(format!(
            "It has other leapers, which were not checked. For those, use {}.",
            options.join(", then ")
        ));
    }
    let is_a_games =
        |name: &&str| picks.iter().all(|it| short_name(&inquiry.record.entries[it.0].name) != *name);
    if reading.convention.info().is_partial()
        && submission.facts.is_of_a_game()
        && picks.iter().all(|it| !inquiry.record.entries[it.0].is_for_moves)
        && let Some(name) =
            submission.source().and_then(|it| knights_method(&it.text)).map(|it| it.name).filter(is_a_games)
    {
        sentences.push(format!(
            "Its moves among other pieces were not checked. For {name}, use `knightcheck check moves`."
        ));
    }
    let run = reached(
        functions,
        &picks.iter().map(|&pick| inquiry.reading(pick).call.function).collect::<Vec<_>>(),
    );
    let is_left = |at: &usize| {
        let function = &functions[*at];
        let is_an_overload = run.iter().any(|&other| functions[other].name == function.name);
        !is_an_overload
            && function.most > 0
            && !function.name.is_empty()
            && attacker(function).is_none_or(|it| it == "knight" && !knight)
    };
    let mut names: Vec<&str> = (0..functions.len()).filter(is_left).map(|at| &*functions[at].name).collect();
    names.dedup();
    let (sliders, rest): (Vec<&str>, Vec<&str>) = names.into_iter().partition(|name| is_a_slider(name));
    let left = [(sliders, " Sliders are out of scope."), (rest, "")]
        .into_iter()
        .filter(|(names, _)| !names.is_empty());
    sentences.extend(left.map(|(names, more)| format!("Not checked: {}.{more}", listed(names, 6))));
    sentences
}
