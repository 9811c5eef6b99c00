//! The tables of attacks in a source. Each is served as a function of a square.

use super::Signature;
use super::calls::Calls;
use super::names;
use super::names::LEAPERS;
use super::outline::{Enclosure, Function, Global, Outline};
use super::words::{Words, identifiers};

/// A table of these holds scores or lengths, since a mask does not fit in one.
const SMALL_TYPES: [&str; 19] = [
    "int", "short", "char", "byte", "bool", "boolean", "float", "double", "int8_t", "int16_t", "int32_t",
    "uint8_t", "i8", "i16", "i32", "u8", "f32", "Score", "Value",
];

/// Each of these in a type stands for one level of a table.
const LIST_TYPES: [&str; 7] = ["array", "vector", "set", "Vec", "List", "ArrayList", "Set"];

/// How many items a table has: for 64 squares, or for a board with a border, or a few too few.
const LENGTHS: std::ops::RangeInclusive<usize> = 60..=128;

pub struct Table {
    /// As reports give it.
    pub name: String,
    /// The global or the function that gives it.
    pub variable: String,
    pub scopes: Vec<Enclosure>,
    /// Whether it belongs to an instance of a class.
    pub is_a_member: bool,
    /// What follows that name: `()` for a function, or an index such as `[KNIGHT]`.
    pub suffix: String,
    /// How many indices a square takes: two with a colour, or with a rank and a file.
    pub indices: usize,
    /// The names that are used to make it, with those of the functions that fill it.
    pub words: String,
    /// The table that holds the length of each of its lists, if there is one.
    pub lengths: Option<Global>,
    /// Why it cannot be checked, if it cannot.
    pub obstacle: Option<String>,
}

impl Table {
    pub fn signature(&self, obstacle: Option<String>) -> Signature {
        let (name, names_used, count) = (self.name.clone(), self.words.clone(), self.indices);
        Signature {
            name,
            least: count,
            most: count,
            parameters: Vec::new(),
            names_used,
            is_table: true,
            obstacle,
        }
    }
}

/// The tables of a source, once its `initialisers` have been called. The `stem` of its file's name may name the piece.
pub fn tables(
    outline: &Outline,
    text: &str,
    stem: &str,
    calls: &Calls,
    initialisers: &[usize],
) -> Vec<Table> {
    let mut has_run = calls.run_at_load();
    has_run.extend(initialisers.iter().flat_map(|&at| calls.with_callees(at)));
    // A member is read from a fresh instance.
    has_run.extend(outline.constructors.iter().flat_map(|it| [vec![it], calls.reached(&it.words)].concat()));
    let may_hold_attacks = |it: &&Global| {
        names::names_a_leaper(&format!("{stem} {}", titled(&it.scopes, &it.name)))
            || it.name.to_lowercase().contains("attack")
    };
    let globals = outline.globals.iter().filter(may_hold_attacks);
    let globals = globals.flat_map(|global| of_global(global, outline, text, stem, &has_run));
    globals.chain(outline.functions.iter().filter_map(|it| of_function(it, outline))).collect()
}

/// A global is one table, or one for each piece that it is indexed with.
fn of_global(
    global: &Global,
    outline: &Outline,
    text: &str,
    stem: &str,
    has_run: &[&Function],
) -> Vec<Table> {
    let is_assigned =
        outline.functions.iter().chain(&outline.constructors).any(|it| it.assigns(&global.name));
    // One that nothing assigns by name may be filled through a pointer.
    let fills = |it: &&&Function| {
        if is_assigned { it.assigns(&global.name) } else { !global.has_value && it.uses(&global.name) }
    };
    let stem = identifiers(stem).collect::<Vec<&str>>().join(" ");
    let fillers: Vec<&&Function> = has_run.iter().filter(fills).collect();
    let words = fillers.iter().flat_map(|it| [&*it.name, &*it.words]).chain([&*global.words, &*stem]);
    let words = words.collect::<Vec<&str>>().join(" ");
    let is_filled = !fillers.is_empty()
        || global.items.is_some()
        || (global.has_value && (outline.is_loaded || !is_assigned));
    let is_left_empty = |other: &&Global| {
        let assigns = |function: &Function| function.assigns(&other.name);
        other.kind.contains('[')
            && !other.has_value
            && fillers.iter().any(|it| it.uses(&other.name))
            && outline.functions.iter().any(assigns)
            && !has_run.iter().copied().any(assigns)
    };
    // A script's blank list that nothing is known to fill may be anything, such as the moves of a game so far.
    let is_sized = identifiers(&global.kind).any(|it| it.starts_with(char::is_numeric));
    let is_a_guess = outline.is_loaded && !is_sized && fillers.is_empty();
    if is_a_guess
        && !Words::of(&format!("{} {}", global.name, global.words)).has_any(&["attack", "table", "64"])
    {
        return Vec::new();
    }
    let unfilled = if is_filled { outline.globals.iter().find(is_left_empty) } else { Some(global) };

    let opening = format!("{}[", global.name);
    let indices = text.split(&opening).skip(1).filter_map(|rest| Some(rest.split_once("][")?.0));
    let mut pieces: Vec<&str> = indices.filter(|index| LEAPERS.contains(&&*index.to_lowercase())).collect();
    pieces.sort_unstable();
    pieces.dedup();
    let suffixes = pieces.iter().map(|piece| format!("[{piece}]"));
    let table = |suffix: String| {
        let name = titled(&global.scopes, &global.name) + &suffix;
        let piece = names::attacker_of_table(&name, &words)?;
        let (indices, holds_lists) =
            shape(&name, &spelled_out(&global.kind, outline), global.items.filter(|_| suffix.is_empty()))?;
        let lengths =
            outline.globals.iter().find(|it| holds_lists && names::holds_lengths(&it.name, piece)).cloned();
        let obstacle = unfilled.map(|it| format!("no initialiser that was called fills {}", it.name));
        let (variable, scopes, words) = (global.name.clone(), global.scopes.clone(), words.clone());
        let is_a_member = global.owner().is_some() && !global.kind.contains("static");
        Some(Table { name, variable, scopes, is_a_member, suffix, indices, words, lengths, obstacle })
    };
    if pieces.is_empty() {
        table(String::new()).into_iter().collect()
    } else {
        suffixes.filter_map(table).collect()
    }
}

fn of_function(function: &Function, outline: &Outline) -> Option<Table> {
    let is_a_list = |word: &str| word == "auto" || LIST_TYPES.contains(&word) || word.contains("Table");
    let gives_a_list = function.result.contains(['[', '*']) || identifiers(&function.result).any(is_a_list);
    let name = titled(&function.scopes, &function.name);
    if !function.parameters.is_empty() || !gives_a_list || names::attacker(&name).is_none() {
        return None;
    }
    let (variable, scopes, words) = (function.name.clone(), function.scopes.clone(), function.words.clone());
    let (indices, _) = shape(&name, &function.result, None)?;
    let is_a_member = !function.is_static && function.owner().is_some_and(|owner| outline.defines(owner));
    Some(Table {
        name,
        variable,
        scopes,
        is_a_member,
        suffix: "()".into(),
        indices,
        words,
        lengths: None,
        obstacle: None,
    })
}

/// `name`, after that of its class if only that names the piece.
fn titled(scopes: &[Enclosure], name: &str) -> String {
    match scopes.last() {
        Some(scope) if !names::names_a_leaper(name) && names::names_a_leaper(&scope.name) => {
            format!("{}.{name}", scope.name.trim_end_matches("()"))
        }
        _ => name.to_owned(),
    }
}

/// A `kind` with the types of the lists that it names by an alias. The innermost comes last, as in C.
fn spelled_out(kind: &str, outline: &Outline) -> String {
    let is_a_list = |it: &str| {
        !it.contains('{') && (it.contains('[') || identifiers(it).any(|word| LIST_TYPES.contains(&word)))
    };
    // An alias can use only those that come before it.
    let lists = outline.aliases.iter().rev().filter(|(_, meaning)| is_a_list(meaning));
    lists.fold(kind.into(), |kind: String, (name, meaning)| {
        if identifiers(&kind).any(|word| word == name) { format!("{kind} {meaning}") } else { kind }
    })
}

/// How many indices a table of this `kind` takes, and whether it then gives lists. `None` if it is no table of
/// attacks, as a list of eight jumps is not. Its value lists so many `items`, if that is known.
fn shape(name: &str, kind: &str, items: Option<usize>) -> Option<(usize, bool)> {
    let has = |words: &[&str]| identifiers(kind).filter(|word| words.contains(word)).count();
    let sizes: Vec<usize> = identifiers(kind).filter_map(|word| word.parse().ok()).collect();
    let is_by_rank = sizes.starts_with(&[8, 8]) && !sizes.contains(&64);
    let levels = kind.matches(['[', '*']).count() + has(&LIST_TYPES);
    let is_for_one_colour = matches!(sizes[..], [length] if LENGTHS.contains(&length) && levels == 1);
    let indices = if is_by_rank || (names::has_colours(name) && !is_for_one_colour) { 2 } else { 1 };
    let holds_lists = levels > indices + usize::from(name.ends_with(']'));
    let is_small = has(&SMALL_TYPES) > 0 && has(&["long"]) == 0;
    let is_long = is_by_rank || sizes.iter().any(|size| LENGTHS.contains(size));
    let has_few_items = indices == 1 && items.is_some_and(|items| items < *LENGTHS.start());
    let is_short = !is_long && (has_few_items || sizes.len() >= levels.max(1));
    let is_one_value = levels == 0
        && has(&["u64", "U64", "uint64_t", "long", "Bitboard", "BitBoard"]) > 0
        && !kind.contains('<');
    (!is_one_value && (holds_lists || !is_small) && !is_short).then_some((indices, holds_lists))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_may_hold_attacks_is_a_table() {
        let source = "const int knight_moves[8][2] = {{1, 2}, {2, 1}}, knight_table[64] = {-50, -40};\n\
                      U64 knight_mask = 10, knight_attacks[64], pawn_attacks[2][64], Attacks[8][SQUARES], king_moves[64];\n\
                      void init() { knight_attacks[0] = pawn_attacks[0][0] = Attacks[KING][0] = 1; }\n\
                      vector<vector<int>> camel_moves() {} void zebra_moves(int s) { king_moves[s] = 0; }\n\
                      using Rank = array<U64, 8>; typedef array<Rank, 8> Ranks; Ranks giraffe_attacks {{{1}, {2}}};";
        let outline = Outline::of(source);
        let tables = tables(&outline, source, "", &Calls::of(&outline), &[0]);
        let shown = |it: &Table| {
            format!("{}/{}{}", it.name, it.indices, if it.obstacle.is_some() { "!" } else { "" })
        };
        let expected = [
            "knight_attacks/1",
            "pawn_attacks/2",
            "Attacks[KING]/1",
            "king_moves/1!",
            "giraffe_attacks/2",
            "camel_moves/1",
        ];
        assert_eq!(tables.iter().map(shown).collect::<Vec<_>>(), expected);
    }
}
