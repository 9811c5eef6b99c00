//! The functions that give a knight's moves among other pieces, and the ways to call each that its source allows.

use super::definitions::{Definition, definitions, reached};
use super::entry::{Entry, short_name};
use super::names::{EVALUATION_WORDS, LEAPERS, is_a_slider};
use super::parameters::{Role, roles, tell_the_sides};
use super::pieces::{COLOUR_WORDS, Cells, Texts};
use super::words::{Words, are_same_name, identifiers};
use super::{Facts, Signature, game};
use crate::problems::moves::conventions::ADAPTER;

/// In a function's name, these promise only some of the moves, or something else.
const OTHER_WORDS: [&str; 25] = [
    "capture",
    "quiet",
    "count",
    "num",
    "check",
    "safe",
    "tour",
    "path",
    "distance",
    "min",
    "place",
    "draw",
    "print",
    "make",
    "do",
    "apply",
    "best",
    "random",
    "test",
    "highlight",
    "show",
    "threat",
    "control",
    "defend",
    "protect",
];
const MOVE_WORDS: [&str; 6] = ["move", "movement", "target", "destination", "legal", "valid"];

/// A function that uses one of these, and is given no colour, has its side from somewhere that we do not set.
const TURN_WORDS: [&str; 7] =
    ["turn", "to move", "current player", "current color", "current colour", "active color", "stm"];

/// No option mends this, so the report advises none.
pub const HIDDEN_SIDE: &str = "it may take its side from something that it is not given";

/// How a function may be called for moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calling {
    /// The values of `--input` to try, the likeliest first.
    pub inputs: Vec<String>,
    pub is_an_adapter: bool,
    /// Faults that a right function would show too, with why. `*` stands for any failure, and an empty name for one
    /// that has no known cause.
    pub excuses: Vec<(&'static str, &'static str)>,
}

/// What is known of a file beside its functions.
pub struct Game<'a> {
    pub facts: &'a Facts,
    /// Its text, and those of the files that it brings in.
    pub own: &'a str,
    pub others: &'a dyn Fn() -> Vec<String>,
    pub types: &'a [String],
    /// Whether the user says that it is for moves.
    pub is_named: bool,
}

/// Whether `function` is `knight_moves(fen, square)`. A driver may not tell its parameters.
pub fn is_an_adapter(function: &Signature) -> bool {
    let first = function.parameters.first().unwrap_or(&function.names_used);
    are_same_name(short_name(&function.name), "knight_moves")
        && function.takes(2)
        && Words::of(first).has("fen")
}

/// The function of `code` that gives a knight's moves, whether or not it can be called.
pub fn knights_method(code: &str) -> Option<Definition<'_>> {
    let mut all = definitions(code);
    let rank = |it: &Definition<'_>| {
        let (name, class) = (Words::of(it.name), Words::of(it.class.unwrap_or_default()));
        let is_for_moves = (name.has_any(&MOVE_WORDS) || it.name == "knight")
            && !is_for_something_else(&name)
            && !it.is_for_another_piece()
            && !Words::of(it.parameters).has("fen");
        let ranks = [name.has("knight"), class.has("knight"), Words::of(it.text).has("knight")];
        // A method that is only called `move` makes one.
        Some((ranks.iter().position(|&holds| holds && is_for_moves)?, name.phrase() == "move"))
    };
    let best = (0..all.len()).filter_map(|at| Some((rank(&all[at])?, at))).min()?;
    Some(all.swap_remove(best.1))
}

fn is_for_something_else(name: &Words) -> bool {
    name.has_any(&OTHER_WORDS)
        || name.has_any(&EVALUATION_WORDS)
        || name.has_any(&LEAPERS[1..])
        || is_a_slider(name.phrase())
}

impl Game<'_> {
    /// An entry for each function that gives a knight's moves, or for the one that is `wanted`. An adapter stands alone.
    pub fn entries(&self, functions: &[Signature], wanted: Option<&str>) -> Vec<Entry> {
        let entry = |at: usize, calling: Calling| Entry {
            name: functions[at].name.clone(),
            functions: vec![at],
            moves: Some(calling),
            ..Entry::default()
        };
        let is_wanted = |&at: &usize| wanted.is_none_or(|name| name == functions[at].name);
        let places = || (0..functions.len()).filter(is_wanted);
        if let Some(at) = places().rfind(|&at| is_an_adapter(&functions[at])) {
            return vec![entry(
                at,
                Calling { inputs: vec![ADAPTER.into()], is_an_adapter: true, excuses: Vec::new() },
            )];
        }
        let name = |at: usize| Words::of(short_name(&functions[at].name));
        let is_for_moves = |&at: &usize| {
            // A piece attacks the friends that it defends, too.
            let is_an_attack = name(at).has("attack")
                && roles(&functions[at]).is_some_and(|it| !it.contains(&Role::Fixed("own")));
            wanted.is_some()
                || !(is_for_something_else(&name(at))
                    || is_an_attack
                    || name(at).phrase().starts_with("move "))
        };
        let is_the_knights = |&at: &usize| wanted.is_some() || Words::of(&functions[at].name).has("knight");
        let mut found: Vec<usize> = places().filter(is_for_moves).filter(is_the_knights).collect();
        // One function may serve every piece.
        if found.is_empty() && (self.is_named || self.facts.is_of_a_game()) {
            let is_general = |&at: &usize| {
                name(at).has("move") && name(at).phrase() != "move" && !functions[at].name.contains('.')
            };
            found = places().filter(is_for_moves).filter(is_general).collect();
        }
        let called: Vec<(usize, Calling)> =
            found.into_iter().filter_map(|at| Some((at, self.calling(&functions[at])?))).collect();
        let is_a_helper = |at: usize| {
            called.iter().any(|(caller, _)| super::entry::calls(&functions[*caller], &functions[at]))
        };
        called.iter().filter(|(at, _)| !is_a_helper(*at)).map(|(at, it)| entry(*at, it.clone())).collect()
    }

    fn calling(&self, function: &Signature) -> Option<Calling> {
        let (roles, name) = (roles(function)?, short_name(&function.name));
        let has = |word: &'static str| roles.contains(&Role::Fixed(word));
        let only_fills_a_list =
            roles.len() == 2 + usize::from(has("row")) && has("out") && !game::reads_a_position(function);
        if !tell_the_sides(&roles) && !only_fills_a_list {
            return None;
        }
        let others = (self.others)();
        let in_file = definitions(self.own);
        let all: Vec<Definition<'_>> =
            others.iter().map(String::as_str).chain([self.own]).flat_map(definitions).collect();
        let lines = reached(&all, name).into_iter().flat_map(|at| all[at].text.split_inclusive('\n'));
        let is_code =
            |line: &&str| !["# ", "//", "/*", "* "].iter().any(|mark| line.trim_start().starts_with(mark));
        let reach: String = lines.filter(is_code).collect();
        let own = in_file.iter().find(|it| it.name == name);
        let texts = Texts { reach: &reach, own: self.own, others: &others, types: self.types };
        let mut excuses: Vec<(&str, &str)> = Vec::new();

        let board = roles.iter().position(|it| *it == Role::Board).map(|at| &function.parameters[at]);
        let ignores_the_board = board.zip(own).is_some_and(|(board, own)| own.mentions(board) == 1);
        let mut cells = if board.is_some() {
            texts.shown_cells()
        } else {
            vec![Cells { words: String::new(), sides: None }]
        };
        // A tour or a search has a board too, but of other things than pieces.
        let is_another_exercise =
            cells.is_empty() || self.facts.may_be_a_search() || self.facts.words.has("tour");
        if board.is_some() && is_another_exercise && !self.is_named && !self.facts.is_of_a_game() {
            return None;
        }
        if cells.is_empty() {
            cells = texts.usual_cells();
            excuses.extend(
                (!ignores_the_board).then_some(("*", "its source does not show how a piece is written")),
            );
        }
        let mut empties = texts.shown_empties();
        let is_signed = |it: &Cells| it.sides.as_deref() == Some("1/-1");
        if board.is_some()
            && empties.is_empty()
            && !cells.iter().all(|it| is_signed(it) || it.words.contains(':'))
        {
            excuses.push(("one-colour", "its source does not show what stands on an empty square"));
        }
        if empties.is_empty() {
            empties = texts.usual_empties();
        }
        let sides = texts.shown_sides();
        if has("colour") && sides.is_none() && cells.iter().any(|it| it.sides.is_none()) {
            excuses.push(("*", "its source does not show what stands for white"));
        }
        if board.is_some() {
            excuses.push(("fails-at-a-piece", "its pieces may have more to them than its source shows"));
        }
        if cells.iter().any(is_signed) {
            excuses.push(("", "it may number the kinds of piece otherwise"));
        }
        let takes_a_colour = ["colour", "white", "black"].into_iter().any(has);
        if takes_a_colour && board.is_some() && cells.iter().any(|it| it.sides.is_none() || is_signed(it)) {
            excuses.push((
                "captures-own no-captures",
                "its white pieces may be the ones that were taken for black",
            ));
        }
        let (words, name_words) = (Words::of(&reach), Words::of(name));
        let is_a_pieces =
            own.and_then(|it| it.class).is_some_and(|it| Words::of(it).has_any(&["knight", "piece"]))
                && !own.is_some_and(|it| it.text.contains("static "))
                && words.has_any(&COLOUR_WORDS);
        if !takes_a_colour && board.is_some() && (is_a_pieces || words.has_any(&TURN_WORDS)) {
            excuses.push(("*", HIDDEN_SIDE));
        }
        if texts.counts_from_1() {
            excuses.push(("*", "it seems to number its rows and columns from 1"));
        }
        if texts.names_another_size() {
            excuses.push(("*", "its board may have another size than 8x8"));
        }
        if name_words.has_any(&["white", "black"]) {
            excuses.push(("one-colour", "its name says that it is for one side"));
        }
        let is_a_caller = |it: &Definition<'_>| {
            it.name != name && it.mentions(name) > 0 && !Words::of(it.name).has_any(&["main", "test", "demo"])
        };
        let is_a_predicate = has("to-row") || roles.contains(&Role::To);
        if (is_a_predicate || ignores_the_board) && in_file.iter().any(is_a_caller) {
            excuses.push(("captures-own", "the function that calls it may be the one to look at the pieces"));
        }

        let mut inputs: Vec<String> = Vec::new();
        for cells in &cells {
            let sides = sides
                .as_ref()
                .or(cells.sides.as_ref())
                .filter(|_| has("colour"))
                .map(|it| format!(",sides={it}"));
            let has_empties = board.is_some() && !is_signed(cells);
            for empty in empties.iter().take(if has_empties { usize::MAX } else { 1 }) {
                let empty = if has_empties { format!(",empty={empty}") } else { String::new() };
                let more = format!(",{}{empty}{}", cells.words, sides.as_deref().unwrap_or_default());
                let more = more.replace(",as=N,", ",").replace(",empty=.,", ",").replace(",,", ",");
                let more = more.strip_suffix(",empty=.").unwrap_or(&more).trim_end_matches(',');
                inputs.extend(self.layouts(&roles, cells).into_iter().map(|it| it + more));
            }
        }
        Some(Calling { inputs, is_an_adapter: false, excuses })
    }

    /// The arguments, in each shape that the board and the squares may have.
    fn layouts(&self, roles: &[Role], cells: &Cells) -> Vec<String> {
        let is_0x88 = identifiers(&self.facts.code).any(|it| it.eq_ignore_ascii_case("0x88"));
        let (index, pair) = (
            if is_0x88 { ",0x88" } else { "" },
            if self.types.iter().any(|it| it == "tuple") { "tuple" } else { "pair" },
        );
        let takes_pairs = !roles.contains(&Role::Square);
        // Each is the word for the board, the word for a square, and any modifiers.
        let mut shapes: Vec<(&str, &str, String)> = Vec::new();
        if roles.contains(&Role::Board) {
            for rows in ["board"].into_iter().chain((cells.words == "as=N").then_some("strings")) {
                let squares =
                    [pair, "record", "point", "name"].into_iter().take(if takes_pairs { 1 } else { 4 });
                shapes.extend(squares.flat_map(|it| ["", ",transposed"].map(|more| (rows, it, more.into()))));
                shapes.extend(
                    ["name", "square"]
                        .into_iter()
                        .filter(|_| !takes_pairs)
                        .map(|it| (rows, it, ",from-a1".into())),
                );
            }
            shapes.push(("flat", "square", format!("{index}{}", if takes_pairs { ",from-a1" } else { "" })));
        } else if takes_pairs {
            shapes.extend([",from-a1", ""].map(|more| ("", "", more.into())));
        } else {
            shapes.extend([
                ("", "square", index.into()),
                ("", "knight", String::new()),
                ("", "name", String::new()),
            ]);
        }
        let written = |(board, square, more): (&str, &str, String)| {
            let word = |role: &Role| match role {
                Role::Fixed(word) => (*word).to_owned(),
                Role::Board => board.into(),
                Role::Square => square.into(),
                Role::To => format!("to-{square}"),
                Role::Piece => "piece".into(),
            };
            roles.iter().map(word).collect::<Vec<String>>().join(",") + &more
        };
        shapes.into_iter().map(written).collect()
    }
}
