//! Which of a file's functions is the solver. Only the source decides that, and never a function's answers.

use super::calls::depth_first;
use super::game::{attacker, attacker_for, plays_the_game};
use super::names::{BLACK_PAWN, LEAPERS, is_a_slider};
use super::words::{Words, identifiers};
use super::{Facts, Signature};
use crate::text::{Error, grouped};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// Words in the name of a solver: of the whole question, of a version that replaces another, and of anything
/// about knights or their routes.
pub(super) const SOLVER_WORDS: [&str; 7] =
    ["safe", "solve", "solver", "solution", "answer", "unattacked", "unthreatened"];
const NEW_VERSIONS: [&str; 11] =
    ["fast", "faster", "fastest", "optimized", "optimised", "golf", "golfed", "my", "new", "latest", "final"];
const TOPIC_WORDS: [&str; 14] = [
    "knight", "knightl", "count", "attack", "attacked", "move", "step", "jump", "distance", "shortest",
    "min", "minimum", "path", "bfs",
];

/// A function with one of these in its name tries or shows the solver that it calls.
const SCAFFOLDING: [&str; 15] = [
    "test",
    "assert",
    "verify",
    "check",
    "compare",
    "demo",
    "example",
    "print",
    "show",
    "display",
    "draw",
    "render",
    "bench",
    "benchmark",
    "fuzz",
];

/// Words in the name of an oracle, or of a version that was given up.
const OTHER_VERSIONS: [&str; 24] = [
    "first version",
    "v 1",
    "brute",
    "bruteforce",
    "naive",
    "slow",
    "reference",
    "ref",
    "oracle",
    "expected",
    "old",
    "older",
    "original",
    "previous",
    "legacy",
    "backup",
    "baseline",
    "try",
    "attempt",
    "draft",
    "buggy",
    "broken",
    "wrong",
    "unused",
];

/// Words in the name of a small part that solvers are built from.
const UTILITIES: [&str; 17] = [
    "helper",
    "util",
    "valid",
    "inside",
    "bound",
    "parse",
    "convert",
    "format",
    "popcount",
    "bit",
    "lsb",
    "msb",
    "index",
    "name",
    "random",
    "generate board",
    "make board",
];

/// A function with one of these in its name does something to the user's files or to the solver's state.
const CHORES: [&str; 21] = [
    "save", "store", "write", "export", "dump", "log", "touch", "load", "read", "clean", "cleanup", "clear",
    "remove", "delete", "purge", "reset", "init", "setup", "upload", "download", "send",
];

/// A body that uses one of these may change files, or start programs.
const SIDE_EFFECTS: [&str; 12] = [
    "open",
    "fopen",
    "ofstream",
    "File",
    "Files",
    "writeFileSync",
    "unlink",
    "unlinkSync",
    "rmtree",
    "system",
    "subprocess",
    "glob",
];

/// Each function that may be the solver is probed, so their number is bounded.
const MOST_CONTENDERS: usize = 6;

/// Each function of a compiled file costs the compiler some milliseconds, so their number is bounded too.
const MOST_FUNCTIONS: usize = 1000;

/// An error if a file with so many `functions` is too large to look for its solver in.
pub fn check_count(functions: usize) -> Result<(), Error> {
    let [count, most] = [functions, MOST_FUNCTIONS].map(grouped);
    let why = format!("it has {count} functions, and the limit is {most}. Write the call with --call.");
    if functions > MOST_FUNCTIONS { Err(Error::new(why)) } else { Ok(()) }
}

/// The functions of one name: overloads, or a lambda under several types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// With its class or module. It is empty for a bare lambda, and for a whole program.
    pub name: String,
    /// Their places in the driver's list.
    pub functions: Vec<usize>,
    /// How much the source suggests that it is the solver. Entries of one rank are equally likely.
    pub rank: u8,
    /// The leaper that it is for, if that is another than the one asked for.
    pub piece: Option<&'static str>,
    /// How to call it, if it gives a knight's moves among other pieces.
    pub moves: Option<super::position::Calling>,
}

impl Entry {
    /// The one entry of a whole program, or of `--call`.
    pub fn only() -> Self {
        Self { functions: vec![0], ..Self::default() }
    }

    /// Whether its name says that it gives a number of squares, and not the squares themselves.
    pub fn promises_a_count(&self) -> bool {
        promises_a_count(short_name(&self.name))
    }
}

pub(super) fn promises_a_count(name: &str) -> bool {
    let name = Words::of(name);
    name.has_any(&["count", "num", "number", "many"])
        || (name.has("safe") && !name.has_any(&["move", "attack", "mask", "jump"]))
}

/// What is known of a file beside its functions.
#[derive(Clone, Default)]
pub struct Context<'a> {
    /// The piece that is asked for, if it is not the knight.
    pub piece: Option<String>,
    pub code: &'a str,
    /// Whether it searches for routes, so that a table of moves is only a part of it.
    pub is_a_search: bool,
    /// The places of the functions that have the name and the parameters that some judge gives its own.
    pub judge_names: Vec<usize>,
}

/// The entries that may be the solver, the likeliest first.
pub fn choose(functions: &[Signature], context: &Context<'_>) -> Vec<Entry> {
    let mut places: Vec<usize> = (0..functions.len()).filter(|&at| functions[at].most > 0).collect();
    places.retain(|&at| {
        !functions[at].is_table || (attacker(&functions[at]).is_some() && !context.is_a_search)
    });
    let asked = context.piece.as_deref().unwrap_or("knight");
    let is_named = |&at: &usize| {
        Words::of(&functions[at].name).has(asked) || attacker_for(&functions[at], asked) == Some(asked)
    };
    // An engine's knight is never its pawn.
    let names_the_piece = is_a_pawn(asked) && places.iter().any(|&at| attacker(&functions[at]).is_some())
        || places.iter().any(is_named);
    // A knight's function is the one to try for another piece, unless that piece has its own.
    let piece = if names_the_piece { asked } else { "knight" };
    let plays =
        if context.is_a_search { vec![false; functions.len()] } else { plays_the_game(functions, piece) };
    let role_alone = |(function, plays): (&Signature, bool)| {
        Role::by_name(function, piece).max(if plays { Role::Scaffolding } else { Role::Solver })
    };
    let roles: Vec<Role> = functions.iter().zip(plays).map(role_alone).collect();
    let (mut is_a_helper, used) = (vec![false; functions.len()], used_by_each(functions));
    for caller in (0..functions.len()).filter(|&at| roles[at] <= Role::Utility) {
        for &at in &used[caller] {
            is_a_helper[at] |=
                calls(&functions[caller], &functions[at]) && !calls(&functions[at], &functions[caller]);
        }
    }
    let role = |at: usize| if is_a_helper[at] { roles[at].max(Role::Helper) } else { roles[at] };
    let ranks = ranks(functions, context);
    let key = |at: usize| (role(at), Reverse(ranks[at]), Reverse(at));
    places.sort_by_cached_key(|&at| key(at));
    let best_role = places.first().map(|&at| role(at)).filter(|&role| role < Role::OtherPiece);

    let mut entries: Vec<Entry> = Vec::new();
    for at in places {
        let name = &functions[at].name;
        if let Some(entry) = entries.iter_mut().find(|entry| entry.name == *name) {
            entry.functions.insert(0, at);
        } else if Some(role(at)) == best_role && entries.len() < MOST_CONTENDERS {
            entries.push(Entry {
                name: name.clone(),
                functions: vec![at],
                rank: ranks[at],
                ..Entry::default()
            });
        }
    }
    entries
}

/// The functions that no other calls, unless that is a main. A search for a tour begins in one of those.
pub fn outermost(functions: &[Signature]) -> Vec<Entry> {
    let is_main = |it: &Signature| short_name(&it.name) == "main";
    let mut places: Vec<usize> =
        (0..functions.len()).filter(|&at| !functions[at].is_table && !is_main(&functions[at])).collect();
    let callers = places.clone();
    places
        .retain(|&at| !callers.iter().any(|&other| other != at && calls(&functions[other], &functions[at])));
    let entry = |at: usize| {
        let name = Words::of(short_name(&functions[at].name));
        let rank = u8::from(!name.has_any(&SCAFFOLDING) && !name.has_any(&CHORES))
            * (1 + u8::from(name.has_any(&["tour", "solve", "warnsdorff"])));
        Entry { name: functions[at].name.clone(), functions: vec![at], rank, ..Entry::default() }
    };
    let mut entries: Vec<Entry> =
        places.into_iter().map(entry).filter(|it| it.rank > 0).take(MOST_CONTENDERS).collect();
    entries.sort_by_key(|it| Reverse(it.rank));
    entries
}

/// Each leaper other than the knight whose attacks `functions` give, with each colour of pawn.
pub fn other_leapers(functions: &[Signature]) -> Vec<&'static str> {
    let has = |piece: &&str| functions.iter().any(|it| it.most > 0 && attacker_for(it, piece) == Some(piece));
    LEAPERS[1..].iter().copied().chain([BLACK_PAWN]).filter(has).collect()
}

/// The likeliest entries for each of those.
pub fn for_other_leapers(functions: &[Signature], context: &Context<'_>) -> Vec<Entry> {
    let of_piece = |piece: &'static str| {
        let mut entries = choose(functions, &Context { piece: Some(piece.into()), ..context.clone() });
        entries.retain(|entry| attacker_for(&functions[entry.functions[0]], piece) == Some(piece));
        entries.into_iter().map(move |entry| Entry { piece: Some(piece), ..entry })
    };
    other_leapers(functions).into_iter().flat_map(of_piece).collect()
}

/// For each of `functions`, the places of those whose names it uses.
fn used_by_each(functions: &[Signature]) -> Vec<Vec<usize>> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, function) in functions.iter().enumerate() {
        places.entry(short_name(&function.name)).or_default().push(at);
    }
    let used = |it: &Signature| {
        identifiers(&it.names_used).filter_map(|name| places.get(name)).flatten().copied().collect()
    };
    functions.iter().map(used).collect()
}

/// The places of the functions at `from`, and of all that they come to use.
pub fn reached(functions: &[Signature], from: &[usize]) -> Vec<usize> {
    let used = used_by_each(functions);
    depth_first(from.to_vec(), &|at| used[at].clone())
}

/// Whether a source with these `functions` has neither a loop nor a recursion, and so answers in a few steps.
pub fn is_a_formula(facts: &Facts, functions: &[Signature]) -> bool {
    let definitions: usize =
        ["def ", "function", "=>", "lambda", "[&]"].iter().map(|it| facts.code.matches(it).count()).sum();
    let used = used_by_each(functions);
    let recurs = |at: usize| depth_first(used[at].clone(), &|next| used[next].clone()).contains(&at);
    // A function inside another is not listed, and may call itself.
    definitions <= functions.len()
        && !facts.has_loops()
        && !facts.may_be_a_search()
        && !(0..functions.len()).any(recurs)
}

/// The functions called `wanted`, with or without their class. Of several classes, the last has it.
pub fn named(functions: &[Signature], wanted: &str) -> Option<Entry> {
    let exact = functions.iter().rfind(|function| function.name == wanted);
    let name = &exact.or_else(|| functions.iter().rfind(|it| short_name(&it.name) == wanted))?.name;
    let places = (0..functions.len()).filter(|&at| functions[at].name == *name);
    Some(Entry { name: name.clone(), functions: places.collect(), ..Entry::default() })
}

fn is_a_pawn(piece: &str) -> bool {
    piece == "pawn" || piece == BLACK_PAWN
}

/// A function's name without its class or module.
pub fn short_name(name: &str) -> &str {
    identifiers(name.split('[').next().unwrap_or(name)).next_back().unwrap_or_default()
}

/// What a function is there for. Only functions of the first role that a file has may be its solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Solver,
    OtherVersion,
    Utility,
    /// A function of one of the roles above calls it.
    Helper,
    /// It tries or shows the solver, it may have side effects, or it plays a game of chess.
    Scaffolding,
    /// These two are never called unless `--name` asks for them.
    OtherPiece,
    Chore,
}

impl Role {
    fn by_name(function: &Signature, piece: &str) -> Self {
        let name = Words::of(short_name(&function.name));
        let is_on_topic = name.has_any(&SOLVER_WORDS) || name.has_any(&TOPIC_WORDS);
        let has_side_effects = identifiers(&function.names_used).any(|used| SIDE_EFFECTS.contains(&used));
        let is_bare_main = name.phrase() == "main" && function.least == 0;
        let is_a_predicate = name.phrase().starts_with("is ") || name.phrase().starts_with("in ");
        let whole_name = Words::of(&function.name);
        let is_for_another = match attacker_for(function, piece) {
            Some(attacker) => attacker != piece,
            // Of a pawn's many functions, only its attacks are asked for.
            None if is_a_pawn(piece) && whole_name.has("pawn") => {
                function.name.len() > "pawn".len()
                    && !name.has_any(&SOLVER_WORDS)
                    && !promises_a_count(&function.name)
            }
            None => (whole_name.has_any(&LEAPERS) || is_a_slider(&function.name)) && !whole_name.has(piece),
        };
        if function.is_table && attacker_for(function, piece) != Some(piece) {
            Self::OtherPiece
        } else if function.is_table {
            if whole_name.has_any(&OTHER_VERSIONS) { Self::OtherVersion } else { Self::Solver }
        } else if name.has_any(&CHORES) {
            if is_on_topic && !has_side_effects { Self::Scaffolding } else { Self::Chore }
        } else if is_for_another {
            Self::OtherPiece
        } else if name.has_any(&SCAFFOLDING) || is_bare_main || (has_side_effects && !is_on_topic) {
            Self::Scaffolding
        } else if whole_name.has_any(&OTHER_VERSIONS) {
            Self::OtherVersion
        } else if (is_a_predicate || name.has_any(&UTILITIES)) && !name.has(piece) && !name.has("safe square")
        {
            Self::Utility
        } else {
            Self::Solver
        }
    }
}

/// Whether `caller` takes arguments and uses `callee`. One that takes none is a demonstration.
pub(super) fn calls(caller: &Signature, callee: &Signature) -> bool {
    let name = short_name(&callee.name);
    caller.most > 0
        && short_name(&caller.name) != name
        && identifiers(&caller.names_used).any(|it| it == name)
}

/// How likely each of `functions` is. A name counts for more than an export.
fn ranks(functions: &[Signature], context: &Context<'_>) -> Vec<u8> {
    let exported = exported(context.code);
    let tables: HashSet<&str> = functions.iter().filter(|it| it.is_table).filter_map(attacker).collect();
    let rank = |(at, function): (usize, &Signature)| {
        // A table and a function that does not read it are equally likely, whichever is exported.
        let has_tables = attacker(function).is_some_and(|it| tables.contains(it));
        2 * rank_by_name(functions, at, context)
            + u8::from(has_tables || exported.contains(short_name(&function.name)))
    };
    functions.iter().enumerate().map(rank).collect()
}

fn rank_by_name(functions: &[Signature], at: usize, context: &Context<'_>) -> u8 {
    let name = Words::of(&functions[at].name);
    let is_golfed = short_name(&functions[at].name).len() <= 1;
    // A bare `new` is a constructor.
    let is_new = name.has_any(&NEW_VERSIONS) && short_name(&functions[at].name) != "new";
    if context.judge_names.contains(&at) {
        4
    } else if name.has_any(&SOLVER_WORDS) || is_new || is_golfed {
        3
    } else if name.has(context.piece.as_deref().unwrap_or("knight")) || functions[at].is_table {
        2
    } else {
        u8::from(name.has_any(&TOPIC_WORDS))
    }
}

/// The names that stand in a line of `code` after a word that exports them, and before any body.
fn exported(code: &str) -> HashSet<&str> {
    let headings = code.lines().map(|line| identifiers(line.split('(').next().unwrap_or_default()));
    let exports = |word: &&str| ["export", "exports", "pub", "public"].contains(word);
    headings.flat_map(|words| words.skip_while(|it| !exports(it)).skip(1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The entries of functions that are written as `name` or `name:what it uses`. Equals are joined by `=`.
    fn chosen(functions: &str, context: &Context<'_>) -> String {
        let signature = |function: &str| {
            let (name, names_used) = function.split_once(':').unwrap_or((function, ""));
            let count = usize::from(name != "main");
            let (is_table, name) = (name.ends_with("[]"), name.trim_end_matches("[]").into());
            Signature {
                name,
                least: count,
                most: count,
                names_used: names_used.into(),
                is_table,
                ..Signature::default()
            }
        };
        let entries = choose(&functions.split(' ').map(signature).collect::<Vec<_>>(), context);
        let ranks = entries.chunk_by(|one, other| one.rank == other.rank);
        let names = |rank: &[Entry]| rank.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join("=");
        ranks.map(names).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_source_chooses_the_entry() {
        for (functions, expected) in [
            ("bfs shortest_knight_path:bfs", "shortest_knight_path"),
            ("attacks by_marking:attacks", "by_marking"),
            ("attacks remaining:attacks main:remaining", "remaining"),
            ("f test_f:f print_board:f", "f"),
            ("count_safe count_safe_old", "count_safe"),
            ("expected my_answer", "my_answer"),
            ("breadth_first_search other", "other=breadth_first_search"),
            ("attacks brute:attacks", "brute"),
            ("count save clean", "count"),
            ("f tidy:glob", "f"),
            ("save", ""),
            ("king_attacks knightAttacking popcount is_safe", "knightAttacking"),
            ("count_safe knight_attacks lsh f", "f=count_safe knight_attacks lsh"),
            ("odd:even even:odd", "even=odd"),
        ] {
            assert_eq!(chosen(functions, &Context::default()), expected, "{functions}");
        }
    }

    #[test]
    fn an_engines_attacks_are_chosen_and_not_its_game() {
        for (functions, expected) in [
            ("mask_knight KNIGHT_ATTACKS[]:mask_knight", "KNIGHT_ATTACKS"),
            ("KNIGHT_ATTACKS[] knight_attacks:KNIGHT_ATTACKS", "knight_attacks"),
            ("KNIGHT_ATTACKS[] knight_attacks", "knight_attacks=KNIGHT_ATTACKS"),
            ("KNIGHT_ATTACKS[] remaining:KNIGHT_ATTACKS", "remaining"),
            ("mg_knight_table[] HISTORY[]", ""),
            ("KNIGHT[] KING[] attackers:KNIGHT,KING in_check:attackers perft", "KNIGHT"),
            ("KNIGHT[] KING[] count_safe:KNIGHT,KING", "count_safe"),
            ("KNIGHT[] add_knight_moves:KNIGHT,enemy knight_mobility:KNIGHT", "KNIGHT"),
            ("KNIGHT[] legal_moves:KNIGHT,side route:legal_moves", "route"),
        ] {
            assert_eq!(chosen(functions, &Context::default()), expected, "{functions}");
        }
        let pawn = Context { piece: Some("pawn".into()), ..Context::default() };
        assert_eq!(chosen("pawn_pushes black_pawn_attacks white_pawn_attacks", &pawn), "white_pawn_attacks");
        assert_eq!(chosen("knight_attacks", &pawn), "");
        let black = Context { piece: Some(BLACK_PAWN.into()), ..Context::default() };
        assert_eq!(chosen("black_pawn_attacks white_pawn_attacks pawn_pushes", &black), "black_pawn_attacks");
        assert_eq!(chosen("knight_attacks pawn_attacks", &black), "");
    }

    #[test]
    fn the_piece_the_exports_and_a_judge_have_their_say() {
        let king = Context { piece: Some("king".into()), ..Context::default() };
        assert_eq!(chosen("king_attacks knight_attacks", &king), "king_attacks");
        assert_eq!(chosen("rook_attacks knight_attacks", &king), "knight_attacks");
        assert_eq!(
            chosen("f g", &Context { code: "export const f = (b) => g", ..Context::default() }),
            "f g"
        );
        assert_eq!(
            chosen("knight solve", &Context { judge_names: vec![0], ..Context::default() }),
            "knight solve"
        );
    }
}
