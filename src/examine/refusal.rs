//! What to say of a solver that is not understood: what was seen, and a command only where one would help.

use super::adapter;
use super::excuse::Denial;
use super::inquiry::Inquiry;
use crate::facts::Facts;
use crate::facts::definitions::{Definition, definitions};
use crate::facts::files::input_file;
use crate::facts::position::HIDDEN_SIDE;
use crate::facts::words::are_same_name;
use crate::identify::{Screened, Search};
use crate::language::Language;
use crate::piece::SLIDERS;
use crate::problems::list::ProblemKind;
use crate::protocol::{EXACT_LIKENESS, Spelling};
use crate::run::errors::Sign;
use crate::run::launch::LoadError;
use crate::submission::crash::{Crash, quoted_line, shortened, split_line_number};
use crate::text::{indented, listed, one_line, quoted, shell_word};
use crate::verdict::{Excuse, Pick, Why};
use std::path::Path;

/// The most lines of a compiler's or an interpreter's own words.
const MOST_LINES: usize = 12;

const HOW_TO_STATE: &str = "Say how it reads and answers with --input, --chars, --pass or --answer, write the call with --call,\n\
                            or name its judge with --judge.";

#[derive(Default)]
pub struct Refusal {
    /// Why, in lines.
    cause: String,
    /// What a command to paste is for, and what it has beside the user's own options.
    pub next: Option<(String, String)>,
    /// Whether nothing in the code looks like a solver.
    pub holds_no_solver: bool,
}

impl Refusal {
    pub fn of(why: &Why, inquiry: &Inquiry<'_>) -> Self {
        let refusal = inquiry.with_surroundings(why, inquiry.refusal(why));
        let is_golfed =
            inquiry.submission.hints(Language::is_golfed_for_gcc) && !matches!(why, Why::Excused(_));
        if is_golfed {
            refusal.and("It was built with Clang, and golfed C often relies on GCC. It may need GCC.")
        } else {
            refusal
        }
    }

    /// In lines, of which the last is the `command` to paste, if there is one.
    pub fn message(&self, command: Option<&str>) -> String {
        let next = self.next.as_ref().zip(command).map(|((purpose, _), it)| format!("\n{purpose}\n  {it}"));
        format!("{}{}", self.cause.trim_end(), next.unwrap_or_default())
    }

    fn new(cause: String) -> Self {
        Self { cause, ..Self::default() }
    }

    fn and(self, sentence: &str) -> Self {
        Self { cause: format!("{}\n{sentence}", self.cause.trim_end()), ..self }
    }

    fn without(self, sentence: &str) -> Self {
        Self { cause: self.cause.replace(sentence, ""), ..self }
    }

    fn advising(self, purpose: &str, options: &str) -> Self {
        Self { next: Some((purpose.into(), options.into())), ..self }
    }

    fn of_no_solver(self) -> Self {
        Self { holds_no_solver: true, ..self }
    }
}

impl Inquiry<'_> {
    fn refusal(&self, why: &Why) -> Refusal {
        let file = &self.submission.name;
        match why {
            Why::Empty => Refusal::new(format!("{file} is an empty file.")).of_no_solver(),
            Why::NotLoaded => match self.functions.as_ref().and_then(|it| it.as_ref().err()) {
                // One file of a game may need the others to be loaded first.
                error @ Some(LoadError::Load(_)) => self.in_a_game(self.load_error(file, error)),
                error => self.load_error(file, error),
            },
            Why::CannotRun(entry) => self.load_error(&self.who(*entry), self.searches[entry].as_ref().err()),
            Why::NoEntry => self.no_entry(),
            Why::NoFit(entry) => self.no_fit(*entry),
            Why::Doubted(pick) => {
                let doubt = self.record.reading(*pick).doubt.as_ref().expect("it was doubted");
                let refusal = Refusal::new(format!("{file} is right only if {}.", doubt.condition));
                match &doubt.options {
                    Some(options) => refusal.advising(if options.starts_with("--judge") { "To check it for that judge:" } else { "To check it that way:" }, &self.naming(pick.0, options)),
                    None => self.in_a_game(refusal),
                }
            }
            Why::Guessed(pick) => {
                let cause = format!("The answers of {} resemble those for {}, but too little to show that it is for that.", self.who(pick.0), self.task(*pick));
                self.unless_it_is(Refusal::new(cause), *pick)
            }
            Why::OtherQuestion(pick) => {
                let refusal = Refusal::new(format!("{} seems to answer another question than {}.", self.who(pick.0), self.task(*pick)));
                match self.submission.facts.other_piece() {
                    Some(piece) => refusal.advising(&format!("If it is for the {piece}:"), &format!("--piece {piece}")),
                    None => self.unless_it_is(refusal.and("To check another question, give its reference solution with --against, or describe it in a judge file."), *pick),
                }
            }
            Why::OtherForm(pick) => {
                let cause = format!("The routes of {} do not run from the start to the target with both in them, and that may be meant.", self.who(pick.0));
                Refusal::new(cause).advising("If they should:", &self.naming(pick.0, &self.record.reading(*pick).options))
            }
            Why::Excused(pick) => self.excused(*pick),
            Why::UpsideDown(_) => Refusal::new(format!("The pawns of {file} attack backwards if square 0 is a1, and the file does not say which square is 0."))
                .advising("If it is a8:", "--origin a8"),
            Why::Rivals { passes, fails } => {
                let [right, wrong] = [passes, fails].map(|pick| self.name(pick.0));
                let refusal = Refusal::new(format!("In {file}, either could be the solver: {right} is right, but {wrong} fails."));
                match &*self.record.entries[fails.0].name {
                    "" => refusal,
                    name => refusal.advising("To see that failure:", &format!("--name {}", shell_word(name))),
                }
            }
            Why::LeftOver { checked, why } => {
                let (name, result) = (self.name(checked.0), if self.record.passes(*checked) { "is right" } else { "fails" });
                let inner = self.refusal(why);
                let narrowing = match &*self.record.entries[checked.0].name {
                    "" => String::new(),
                    own => format!("\nWith --name {own}, only {own} is checked, which says nothing of the rest."),
                };
                let cause = format!("In {file}, {name} {result}, but another part could be the solver too, and gets no verdict.\n{}{narrowing}", inner.cause.trim_end());
                Refusal { cause, holds_no_solver: false, ..inner }
            }
        }
    }

    /// Adds to the `refusal` of a solver that ran what it may have wanted of its surroundings, and did not get.
    fn with_surroundings(&self, why: &Why, refusal: Refusal) -> Refusal {
        if !matches!(
            why,
            Why::NotLoaded
                | Why::CannotRun(_)
                | Why::NoFit(_)
                | Why::Excused(_)
                | Why::LeftOver { .. }
                | Why::NoEntry
        ) {
            return refusal;
        }
        let Some(denial) = Denial::of(self.submission, &refusal.cause) else {
            return match self.unread_input() {
                Some(sentence) => Refusal { next: None, ..refusal.without(HOW_TO_STATE).and(&sentence) },
                None => refusal,
            };
        };
        let refusal = Refusal { next: None, holds_no_solver: false, ..refusal.without(HOW_TO_STATE) };
        let Some(path) = denial.path else {
            return refusal.and("A solver may not connect, send signals, or write outside its scratch folders and --allow-write.");
        };
        let existing = Path::new(&path).ancestors().find(|it| it.exists()).unwrap_or(Path::new("/"));
        refusal
            .and(&format!("It may not write to {}, which is outside its scratch folders.", one_line(&path)))
            .advising("To allow that:", &format!("--allow-write {}", shell_word(&existing.to_string_lossy())))
    }

    /// What to say of a program that has a file for its input, and did the same whatever it was given.
    pub fn unread_input(&self) -> Option<String> {
        let (name, is_reopened) = input_file(&self.submission.facts.code)?;
        let program = self.searches.get(&0)?.as_ref().ok().filter(|_| self.record.entries[0].is_program)?;
        let (how, mend) = if is_reopened {
            (" with freopen", "Remove the calls of freopen")
        } else {
            ("", "Read stdin instead")
        };
        let sentence = format!("It opens {}{how}, but its input is on stdin. {mend}.", one_line(name));
        program.prober.hears_the_same().is_some().then_some(sentence)
    }

    fn name(&self, entry: usize) -> &str {
        match &self.record.entries[entry] {
            entry if entry.is_program => "the program",
            entry if entry.name.is_empty() => "the lambda",
            entry => &entry.name,
        }
    }

    /// The entry with its file.
    fn who(&self, entry: usize) -> String {
        match &*self.record.entries[entry].name {
            "" => self.submission.name.clone(),
            name => format!("{name} in {}", self.submission.name),
        }
    }

    fn task(&self, pick: Pick) -> &str {
        &self.reading(pick).convention.task().name
    }

    /// `options`, with the name of the entry if they would not lead back to it.
    fn naming(&self, entry: usize, options: &str) -> String {
        let functions = self.record.entries.iter().filter(|it| !it.is_program).count();
        match &*self.record.entries[entry].name {
            name if name.is_empty() || functions == 1 || !options.contains("--input") => options.into(),
            name => format!("--name {} {options}", shell_word(name)),
        }
    }

    fn unless_it_is(&self, refusal: Refusal, pick: Pick) -> Refusal {
        let options = &self.record.reading(pick).options;
        if options.is_empty() || self.submission.call.is_some() {
            return refusal;
        }
        refusal.advising(&format!("If it is for {}, say so:", self.task(pick)), &self.naming(pick.0, options))
    }

    fn load_error(&self, who: &str, error: Option<&LoadError>) -> Refusal {
        let (what, cause) = match error.expect("it failed to load") {
            LoadError::Late(time) => {
                let seconds = time.as_secs();
                let cause = format!(
                    "{who} does not finish loading: the code outside its functions is still running after {seconds} s."
                );
                let refusal = Refusal::new(cause).of_no_solver();
                return match self.submission.options.timeout {
                    Some(_) => refusal,
                    None => refusal.advising("If it only needs more time:", "--timeout 60"),
                };
            }
            LoadError::NoTool(cause) => ("cannot be run", cause.to_string()),
            LoadError::Build(cause) if who != self.submission.name => {
                ("cannot be checked", cause.to_string())
            }
            LoadError::Build(cause) => ("does not build", cause.to_string()),
            LoadError::Load(cause) => {
                let lower = cause.to_string().to_lowercase();
                let is_syntax =
                    ["syntax", "indentationerror", "taberror"].iter().any(|it| lower.contains(it));
                (if is_syntax { "does not build" } else { "does not finish loading" }, cause.to_string())
            }
        };
        let mut lines: Vec<String> = cause.trim_end().lines().take(MOST_LINES).map(String::from).collect();
        if let ((_, Some(number)), Some(source)) = (split_line_number(&cause), self.submission.source()) {
            lines.extend(source.line(number).map(|text| quoted_line(number, &text)));
        }
        Refusal::new(format!("{who} {what}:\n{}", indented("  ", &lines.join("\n")))).of_no_solver()
    }

    fn no_entry(&self) -> Refusal {
        let listed_functions = self.functions.iter().flatten().flat_map(|it| &it.listed.functions);
        let names: Vec<&str> =
            listed_functions.filter(|it| it.most > 0 && !it.name.is_empty()).map(|it| &*it.name).collect();
        let what = match (&self.submission.options.name, &names[..]) {
            (Some(wanted), _) => format!("called {wanted}"),
            (None, []) => "that takes an argument, and it is not a program that reads input".into(),
            (None, _) => "that looks like a knight's solver".into(),
        };
        let mut refusal = Refusal::new(format!("{} defines no function {what}.", self.submission.name));
        if !names.is_empty() {
            refusal = refusal.and(&format!("It has {}, of which --name chooses one.", listed(names, 6)));
        }
        self.in_a_game(refusal).of_no_solver()
    }

    fn no_fit(&self, entry: usize) -> Refusal {
        let (search, who) = (self.search(entry), self.who(entry));
        let (asked, crash) = (search.screening_replies(), search.own_crash());
        let is_its_own = |crash: &Crash| {
            search.subject.is_an_adapter()
                || [Sign::Undefined, Sign::Missing, Sign::Denied].iter().any(|&it| crash.shows(it))
        };
        let never_ends =
            asked.iter().any(|(_, it)| it.is_late()) && asked.iter().all(|(_, it)| it.trouble.is_some());
        let mut cause = match &crash {
            Some(crash) => {
                let line =
                    crash.line.as_ref().map(|(number, text)| quoted_line(*number, text)).unwrap_or_default();
                let what = match is_its_own(crash) {
                    true => "fails before it gives an answer",
                    false => {
                        "gave no answer in any format that was tried, which may be the fault of the formats. Most often it said"
                    }
                };
                format!("{who} {what}:\n{}", indented("  ", &format!("{}\n{line}", one_line(&crash.message))))
            }
            None if never_ends => format!(
                "{who} did not finish in any format that was tried. It may be for another format, or have an endless loop.\n"
            ),
            None => format!("No input format fits {who}.\n"),
        };
        let keeps_transcript = self.submission.options.keeps_transcript;
        if keeps_transcript {
            cause.extend(asked.iter().map(|(screened, _)| exchange(search, screened)));
        }
        if self.record.entries[entry].promises_attacks
            && asked
                .iter()
                .any(|(it, reply)| it.reading.family().0 == "square" && ["0", "[]"].contains(&&*reply.output))
        {
            cause += "It attacks nothing. If other code must first fill a table, write that call too with --call.\n";
        }
        if let Some(screened) = search.nearest_miss().filter(|_| crash.is_none()) {
            cause += &format!("The nearest miss is {}", exchange(search, screened));
        }
        let mut refusal =
            Refusal { holds_no_solver: self.record.entries[entry].is_program, ..Refusal::new(cause) };
        if let Some(crash) = crash.filter(is_its_own) {
            return if crash.shows(Sign::Denied) { refusal } else { self.in_a_game(refusal) };
        }
        refusal = self.in_a_game(refusal.and(HOW_TO_STATE));
        // What some other function of a game said to our probes is of no use to its author.
        if let Some(offer) = refusal.cause.find(adapter::OPENING).filter(|_| !keeps_transcript) {
            refusal.cause.drain(..offer);
        }
        if keeps_transcript || asked.is_empty() || !refusal.cause.contains(HOW_TO_STATE) {
            return refusal;
        }
        refusal.advising("To see each input that was tried, and what came back:", "--transcript")
    }

    /// Adds the way in, if the source is a part of a game or an engine: UCI, or an adapter.
    fn in_a_game(&self, refusal: Refusal) -> Refusal {
        let (facts, is_named) =
            (&self.submission.facts, self.tasks.named_problem == Some(ProblemKind::Moves));
        let is_an_adapter =
            |it: &Definition<'_>| are_same_name(it.name, "knight_moves") && it.parameters.contains("fen");
        let has_an_adapter =
            self.submission.source().is_some_and(|it| definitions(&it.text).iter().any(is_an_adapter));
        let is_its_own = self.submission.options.describe_a_convention() || has_an_adapter;
        let offer = adapter::offer(self.submission, is_named)
            .filter(|_| !is_its_own && (is_named || is_about_chess(facts)));
        let refusal = match offer {
            Some(offer) => refusal.without(HOW_TO_STATE).and(&offer),
            None if facts.words.has_any(&SLIDERS) => {
                refusal.and("Sliders, castling, pins and check are out of scope.")
            }
            None => refusal,
        };
        if facts.words.has_any(&["uciok", "readyok"]) && !is_its_own {
            return refusal.and(
                "An engine that has `go perft 1` needs only `knightcheck check moves --uci -- ./ENGINE`.",
            );
        }
        refusal
    }

    fn excused(&self, pick: Pick) -> Refusal {
        let (file, reading) = (&self.submission.name, self.record.reading(pick));
        let fails = |error: &str, more: String| {
            Refusal::new(format!("{file} fails here:\n  {}\n{more}", one_line(error)))
        };
        match reading.test.as_ref().and_then(|test| test.excuse.as_ref()).expect("it was excused") {
            Excuse::NeedsGcc => Refusal::new(format!(
                "{file} fails here, and has a function without a return, which may work only with GCC.\nInstall GCC, and check it again."
            )),
            Excuse::LacksLibrary { error, command } => fails(
                error,
                format!(
                    "{} supplies that name from a library. Run `{command}`, and check it again.",
                    self.task(pick)
                ),
            ),
            Excuse::LacksModuleOrFile { error } => fails(
                error,
                "It needs something that this computer lacks, so it may be right where it has that.".into(),
            ),
            Excuse::Denied { error } if error.is_empty() => Refusal::new(format!("{file} fails here.")),
            Excuse::Denied { error } => fails(error, String::new()),
            Excuse::MayBePython2 { error } => {
                fails(error, "A real Python 2 might allow that. If it is Python 2, install python2.".into())
            }
            Excuse::MayBeMiscalled { why } if why == HIDDEN_SIDE => {
                self.in_a_game(Refusal::new(format!("{} gets no verdict, since {why}.", self.who(pick.0))))
            }
            Excuse::MayBeMiscalled { why } => {
                let cause = format!("{} fails with {}, but {why}.", self.who(pick.0), reading.options);
                self.in_a_game(Refusal::new(cause)).advising(
                    "If that is how it is meant to be called:",
                    &self.naming(pick.0, &reading.options),
                )
            }
            Excuse::NarrowTypes => Refusal::new(format!(
                "Some inputs do not fit the types of the parameters in {file}, with {}.\nWiden those types, or write the call with --call.",
                reading.options
            )),
            Excuse::UnknownForm => Refusal::new(format!(
                "Some output of {file} could not be read as a tour.\nIt should be a board of step numbers, or a list of squares."
            )),
            Excuse::CannotRun => self.load_error(file, self.tests[&pick].as_ref().err()),
        }
    }
}

fn is_about_chess(Facts { words, .. }: &Facts) -> bool {
    const GAME_WORDS: [&str; 10] =
        ["pawn", "bishop", "rook", "queen", "castling", "occupancy", "enemy", "opponent", "white", "color"];
    words.has_any(&GAME_WORDS) || (words.has("knight") && words.has_any(&["piece", "player", "rnbqkbnr"]))
}

/// The options of a reading, and what was sent and came back for the first probe that it got wrong.
fn exchange(search: &Search<'_>, Screened { reading, probe, .. }: &Screened) -> String {
    let is_wrong =
        |probe: &usize| search.likeness(reading, *probe).is_some_and(|likeness| likeness != EXACT_LIKENESS);
    let probe =
        [*probe].into_iter().chain(reading.convention.probes()[0].clone()).find(is_wrong).unwrap_or(*probe);
    let replies = search.prober.replies(reading, probe).unwrap_or_default();
    let Some(reply) = replies.first() else { return reading.options() + "\n" };
    let spelling =
        if reading.call.delivery.is_for_function() { Spelling::Python } else { Spelling::Parted(" ") };
    let got = match &reply.trouble {
        Some(trouble) => format!("{}: {}", trouble.kind, trouble.detail),
        None => quoted(&reply.output),
    };
    let mut rows = vec![
        ("sent  ", spelling.joined(&reading.convention.question(probe), ", ")),
        ("wanted", reading.convention.wanted(probe)),
        ("got   ", got.clone()),
    ];
    if let Some(last) = reply.asides().lines().last().filter(|line| !got.contains(line)) {
        rows.push(("stderr", last.to_owned()));
    }
    let rows: String =
        rows.iter().map(|(label, text)| format!("  {label} | {}\n", shortened(text))).collect();
    format!("{}\n{rows}", reading.options())
}
