//! A file's functions, and which of them is likeliest to be the solver.

use std::cmp::Reverse;

/// Words in the name of a solver, the more telling first.
const TELLING_WORDS: [&[&str]; 2] = [&["safe", "solve", "solution"], &["knight"]];

/// An engine has like functions for these, which are not wrong knights.
const OTHER_PIECES: [&str; 8] = ["king", "queen", "rook", "bishop", "pawn", "camel", "zebra", "slid"];

/// A function with one of these in its name tries or shows the solver that it calls.
const SCAFFOLDING: [&str; 9] =
    ["test", "assert", "verify", "demo", "main", "print", "show", "display", "bench"];

/// Words in the name of a function that is there to check the solver.
const REFERENCE_WORDS: [&str; 5] = ["brute", "naive", "slow", "reference", "oracle"];

/// Each costs a search of every convention.
const MOST_TRIED: usize = 12;

/// One function, as its driver lists it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Empty for a bare lambda.
    pub name: String,
    pub least: usize,
    pub most: usize,
    /// It holds the names that the body uses.
    pub text: String,
}

/// The functions of one name: overloads, or a lambda under several types.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub entries: Vec<usize>,
    /// Whether another function that takes arguments calls it.
    pub is_helper: bool,
}

impl Choice {
    /// Whether it is more likely than `other` to be the solver, and could take the same arguments.
    pub fn outranks(&self, other: &Self, entries: &[Entry]) -> bool {
        let [own, others] = [self, other].map(|choice| &entries[choice.entries[0]]);
        (own.name_has(TELLING_WORDS[0]) || others.name_has(&REFERENCE_WORDS))
            && !own.name_has(&SCAFFOLDING)
            && own.takes(others.least)
    }
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Entry {
    pub fn takes(&self, arguments: usize) -> bool {
        (self.least..=self.most).contains(&arguments)
    }

    /// Without its class or module.
    pub fn short_name(&self) -> &str {
        words(&self.name).next_back().unwrap_or_default()
    }

    fn calls(&self, other: &Self) -> bool {
        self.most > 0
            && !self.name_has(&SCAFFOLDING)
            && self.short_name() != other.short_name()
            && words(&self.text).any(|word| word == other.short_name())
    }

    fn name_has(&self, parts: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        // "attacking" is no king.
        parts.iter().any(|part| name.replace("acking", "").replace("ecking", "").contains(part))
    }
}

/// The functions worth trying, the likeliest first. With `wanted`, those of that name.
pub fn ranked(entries: &[Entry], wanted: Option<&str>) -> Vec<Choice> {
    let is_candidate = |entry: &Entry| match wanted {
        Some(wanted) => entry.name == wanted || entry.short_name() == wanted,
        None => entry.most > 0 && (!entry.name_has(&OTHER_PIECES) || entry.name_has(&["knight"])),
    };
    let is_helper = |entry: &Entry| {
        wanted.is_none() && entries.iter().any(|other| other.calls(entry) && !entry.calls(other))
    };
    let mut order: Vec<usize> = (0..entries.len()).filter(|&at| is_candidate(&entries[at])).collect();
    order.sort_by_cached_key(|&at| {
        (
            is_helper(&entries[at]),
            entries[at].name_has(&SCAFFOLDING),
            entries[at].name_has(&REFERENCE_WORDS),
            TELLING_WORDS.map(|words| !entries[at].name_has(words)),
            Reverse(at),
        )
    });
    let mut choices: Vec<Choice> = Vec::new();
    for at in order {
        let (name, is_helper) = (entries[at].name.clone(), is_helper(&entries[at]));
        match choices.iter_mut().find(|choice| choice.name == name) {
            Some(choice) => choice.entries.insert(0, at),
            None => choices.push(Choice { name, entries: vec![at], is_helper }),
        }
    }
    choices.truncate(MOST_TRIED);
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(functions: &[(&str, usize, &str)], wanted: Option<&str>) -> Vec<String> {
        let entry = |&(name, most, text): &(&str, usize, &str)| Entry {
            name: name.into(),
            least: most,
            most,
            text: text.into(),
        };
        let choices = ranked(&functions.iter().map(entry).collect::<Vec<_>>(), wanted);
        choices.into_iter().map(|choice| choice.name + if choice.is_helper { "?" } else { "" }).collect()
    }

    #[test]
    fn callers_go_before_their_helpers_and_later_before_earlier() {
        assert_eq!(
            order(&[("f", 1, "g(b)+f(b)"), ("g", 2, ""), ("h", 1, "gg"), ("main", 0, "f h")], None),
            ["h", "f", "g?"]
        );
        assert_eq!(order(&[("odd", 1, "even"), ("even", 1, "odd")], None), ["even", "odd"]);
    }

    #[test]
    fn names_tell() {
        let engine =
            [("count_safe", 1, ""), ("knightAttacking", 1, ""), ("attacking", 1, ""), ("king_moves", 1, "")];
        assert_eq!(order(&engine, None), ["count_safe", "knightAttacking", "attacking"]);
        assert_eq!(order(&engine, Some("king_moves")), ["king_moves"]);
        assert_eq!(order(&[("A.f", 1, ""), ("g", 1, "self.f")], Some("f")), ["A.f"]);
    }
}
