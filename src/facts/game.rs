//! Tells the attacks in an engine's file from the game that is built on them.
//!
//! A function that calls another is usually the likelier solver. A generator of moves or an evaluation is no solver
//! of ours, though, and must not hide the table that it reads.

use super::Signature;
use super::entry::{SOLVER_WORDS, calls, promises_a_count, short_name};
use super::names;
use super::names::{BLACK_PAWN, EVALUATION_WORDS};
use super::parameters::{roles, tell_the_sides};
use super::words::{Words, identifiers};

/// A function that makes moves with one of these in its body knows whose turn it is.
const POSITION_WORDS: [&str; 14] = [
    "color",
    "colour",
    "side",
    "turn",
    "white",
    "black",
    "enemy",
    "opponent",
    "friendly",
    "capture",
    "occupancy",
    "move list",
    "add move",
    "encode move",
];

/// In a file with several pieces, these name the game's own functions.
const GAME_WORDS: [&str; 10] =
    ["move", "perft", "search", "negamax", "quiescence", "fen", "uci", "magic", "hash", "new"];

/// The leaper whose attacks `function` gives, by its name.
pub fn attacker(function: &Signature) -> Option<&'static str> {
    let name = Words::of(short_name(&function.name));
    match function.is_table {
        true => names::attacker_of_table(&function.name, &function.names_used),
        false if !name.has("attack") && roles(function).is_some_and(|it| tell_the_sides(&it)) => None,
        false if name.has("move") && !name.has("attack") && knows_the_position(function) => None,
        false => names::attacker(&function.name),
    }
}

/// The same, where `piece` is asked for. A pawn's function that takes a colour serves black's pawn too.
pub fn attacker_for(function: &Signature, piece: &str) -> Option<&'static str> {
    match attacker(function) {
        Some("pawn") if piece == BLACK_PAWN && function.most > 1 && names::has_colours(&function.name) => {
            Some(BLACK_PAWN)
        }
        other => other,
    }
}

/// Whether `function` gives a knight's moves from a position that it is not given, such as a global board.
pub fn reads_a_position(function: &Signature) -> bool {
    let name = Words::of(short_name(&function.name));
    let has_a_board = identifiers(&function.names_used).any(|it| ["board", "pieces", "grid"].contains(&it));
    !function.is_table
        && !name.has("attack")
        && (has_a_board || (name.has("move") && knows_the_position(function)))
}

fn knows_the_position(function: &Signature) -> bool {
    Words::of(&function.names_used).has_any(&POSITION_WORDS)
}

/// For each of `functions`, whether it plays the game. None does unless one gives the attacks of `piece`. One that does
/// not link needs the rest of the engine, as no solver of ours does.
pub fn plays_the_game(functions: &[Signature], piece: &str) -> Vec<bool> {
    let attackers: Vec<Option<&str>> = functions.iter().map(|it| attacker_for(it, piece)).collect();
    if !attackers.contains(&Some(piece)) {
        return vec![false; functions.len()];
    }
    let is_another =
        |at: usize| attackers[at].is_some_and(|it| it != piece) || names::is_a_slider(&functions[at].name);
    let is_an_engine = (0..functions.len()).any(is_another);
    let may_play = |at: usize| {
        let name = short_name(&functions[at].name);
        attackers[at].is_none()
            && name.len() > 1
            && !Words::of(name).has_any(&SOLVER_WORDS)
            && !promises_a_count(name)
    };
    let plays_by_name = |at: usize| {
        let name = Words::of(short_name(&functions[at].name));
        name.has_any(&EVALUATION_WORDS)
            || functions[at].obstacle.is_some()
            || ((is_an_engine || name.has("move")) && knows_the_position(&functions[at]))
            || (is_an_engine && name.has_any(&GAME_WORDS))
    };
    let mut plays: Vec<bool> = (0..functions.len()).map(|at| may_play(at) && plays_by_name(at)).collect();
    // In an engine, so does whatever uses another piece, or a function that plays.
    let mut found: Vec<usize> =
        (0..functions.len()).filter(|&at| is_an_engine && (plays[at] || is_another(at))).collect();
    while let Some(callee) = found.pop() {
        for caller in 0..functions.len() {
            if !plays[caller] && calls(&functions[caller], &functions[callee]) && may_play(caller) {
                plays[caller] = true;
                found.push(caller);
            }
        }
    }
    // A function that a possible solver calls is a helper of that solver, even if its name suggests a game.
    let may_solve = |&at: &usize| {
        !plays[at] && attackers[at].is_none() && !is_another(at) && (!is_an_engine || !may_play(at))
    };
    let mut parts: Vec<usize> = (0..functions.len()).filter(may_solve).collect();
    while let Some(caller) = parts.pop() {
        for callee in 0..functions.len() {
            if plays[callee] && !functions[caller].is_table && calls(&functions[caller], &functions[callee]) {
                plays[callee] = false;
                parts.push(callee);
            }
        }
    }
    plays
}
