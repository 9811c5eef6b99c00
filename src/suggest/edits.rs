//! The small changes that might mend a source, from the likeliest. `edits.toml` has the table of them.

use super::diff::Edit;
use super::jumps;
use super::tokens::{Token, tokens};
use crate::language::Language;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

/// How much sooner an edit is tried if it suits the diagnosis, and if it is on a line that the report names.
const BONUS: i32 = 3;

/// What is known of the fault.
pub struct Clues<'a> {
    pub faults: &'a [&'static str],
    pub lines: &'a [usize],
    /// The longest side or the farthest target that the solver must handle.
    pub limit: i64,
    /// Whether a list of jumps that is right is left alone, as it is in a search for a fix.
    pub spares_right_jumps: bool,
}

/// A row of the table. Each kind of row uses one of the last four keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct EditRule {
    rank: i32,
    for_faults: Vec<String>,
    sets: Vec<Vec<String>>,
    pairs: Vec<[String; 2]>,
    names: Vec<String>,
    spellings: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct EditTable {
    swap: Vec<EditRule>,
    names: EditRule,
    sides: EditRule,
    steps: EditRule,
    bounds: EditRule,
    wide_one: EditRule,
    mask: EditRule,
    clear: EditRule,
}

/// A change to one place.
struct Replacement {
    span: Range<usize>,
    line: usize,
    text: String,
    rank: i32,
}

/// Every edit of `code`, in the order in which to try them.
pub fn edits(code: &str, language: &Language, clues: &Clues<'_>) -> Vec<Edit> {
    let table: EditTable = toml::from_str(include_str!("edits.toml")).expect("the table of edits is valid");
    let tokens = tokens(code, language.comments());
    let lists = jumps::lists(code, &tokens);
    let names: BTreeSet<&str> =
        tokens.iter().filter(|it| it.is_name() && !it.is_quoted).map(|it| it.text).collect();
    // Replacements of the same text by the same text, which may be wanted together.
    let mut alike: BTreeMap<(&str, String), Vec<Replacement>> = BTreeMap::new();
    for at in (0..tokens.len()).filter(|at| !(clues.spares_right_jumps && lists.sound_tokens.contains(at))) {
        for mut replacement in table.replacements(&tokens, at, &names, language, clues) {
            replacement.rank += if tokens[at].is_quoted { 2 * BONUS } else { 0 };
            replacement.rank -= if clues.lines.contains(&replacement.line) { BONUS } else { 0 };
            alike
                .entry((&code[replacement.span.clone()], replacement.text.clone()))
                .or_default()
                .push(replacement);
        }
    }
    let mut ranked: Vec<(i32, Edit)> = lists.repairs.into_iter().map(|edit| (i32::MIN, edit)).collect();
    ranked.extend(table.additions(&tokens, language, clues));
    for same in alike.values() {
        let mut groups: Vec<(i32, &[Replacement])> = same.chunks(1).map(|one| (0, one)).collect();
        groups.extend(same.chunk_by(|one, other| one.line == other.line).map(|on_a_line| (0, on_a_line)));
        groups.extend(same.windows(2).filter(|two| two[1].line - two[0].line <= 2).map(|two| (1, two)));
        groups.push((2, same));
        for (penalty, group) in groups {
            let rank = group.iter().map(|it| it.rank).min().unwrap_or_default() + penalty;
            ranked.push((rank, Edit(group.iter().map(|it| (it.span.clone(), it.text.clone())).collect())));
        }
    }
    ranked.sort_by_key(|(rank, edit)| (*rank, edit.0.len(), edit.0[0].0.start));
    let mut seen: HashSet<Edit> = HashSet::new();
    ranked.into_iter().map(|(_, edit)| edit).filter(|edit| seen.insert(edit.clone())).collect()
}

impl EditRule {
    fn rank(&self, clues: &Clues<'_>) -> i32 {
        self.rank - if self.suits(clues) { BONUS } else { 0 }
    }

    fn suits(&self, clues: &Clues<'_>) -> bool {
        self.for_faults.iter().any(|fault| clues.faults.contains(&fault.as_str()))
    }

    fn has_name(&self, name: &str) -> bool {
        self.names.iter().any(|it| it == name)
    }
}

impl EditTable {
    /// The edits that add code, each with its rank. They are made only for a fault that calls for them.
    fn additions(&self, tokens: &[Token<'_>], language: &Language, clues: &Clues<'_>) -> Vec<(i32, Edit)> {
        let spelling =
            |rule: &EditRule| rule.spellings.get(&language.name).filter(|_| rule.suits(clues)).cloned();
        let (mask, clear) = (spelling(&self.mask), spelling(&self.clear));
        let mut edits: Vec<(i32, Edit)> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            if let Some(mask) = mask.as_ref().filter(|_| self.mask.has_name(token.text))
                && let value = expression(&tokens[at + 1..])
                && let Some((first, last)) = value.first().zip(value.last())
                && value.iter().any(Token::is_name)
            {
                let (opening, closing) = if value.len() > 1 { ("(", ")") } else { ("", "") };
                let (start, end) = (first.start, last.span().end);
                let parts = vec![(start..start, opening.into()), (end..end, format!("{closing} & {mask}"))];
                edits.push((self.mask.rank + i32::from(token.text != "return"), Edit(parts)));
            }
            if let (Some(clear), [name, dot, method, ..]) = (&clear, &tokens[at..])
                && dot.text == "."
                && self.clear.has_name(method.text)
                && at
                    .checked_sub(1)
                    .is_some_and(|it| tokens[it].line < name.line || [";", "{"].contains(&tokens[it].text))
            {
                edits.push((
                    self.clear.rank,
                    Edit(vec![(name.start..name.start, clear.replace("{name}", name.text))]),
                ));
            }
        }
        edits
    }

    /// The changes to the token at `at`. `names` are all those of the file.
    fn replacements(
        &self,
        tokens: &[Token<'_>],
        at: usize,
        names: &BTreeSet<&str>,
        language: &Language,
        clues: &Clues<'_>,
    ) -> Vec<Replacement> {
        let token = tokens[at];
        let text_at = |place: usize| tokens.get(place).map_or("", |it| it.text);
        let (before, after) = (text_at(at.wrapping_sub(1)), text_at(at + 1));
        let mut texts: Vec<(String, i32)> = Vec::new();
        for rule in &self.swap {
            let others = rule.sets.iter().filter(|set| set.iter().any(|it| it == token.text)).flatten();
            texts.extend(others.filter(|it| *it != token.text).map(|it| (it.clone(), rule.rank(clues))));
        }
        if let Some(number) = token.number() {
            let is_a_size =
                ["[", ";", "=", "*", "(", "%"].contains(&before) || tokens[at.saturating_sub(1)].is_name();
            texts.extend(
                other_numbers(number, is_a_size, clues).into_iter().map(|(it, rank)| (it.to_string(), rank)),
            );
        }
        if token.text == "1" && after == "<<" {
            texts.extend(
                self.wide_one.spellings.get(&language.name).map(|it| (it.clone(), self.wide_one.rank(clues))),
            );
        }
        if token.is_name() {
            let similar = names.iter().filter(|name| self.are_similar(token.text, name));
            texts.extend(similar.map(|name| ((*name).to_owned(), self.names.rank(clues))));
        }
        let ends_a_line = tokens.get(at + 1).is_none_or(|next| next.line > token.line);
        let step_rank = if self.sides.has_name(token.text) && ["]", ")", ","].contains(&after) {
            Some(self.sides.rank(clues) + i32::from(before != "[") * 2)
        } else {
            let ends_a_value = ends_a_line || [";", ")", "]", ",", ":", "&&", "and", "<<"].contains(&after);
            (ends_a_value && may_lack_a_step(tokens, at, &self.steps)).then(|| self.steps.rank(clues))
        };
        texts.extend(
            step_rank
                .into_iter()
                .flat_map(|rank| ["+ 1", "- 1"].map(|step| (format!("{} {step}", token.text), rank))),
        );
        if token.number().is_some_and(|it| it >= 7)
            && [before, text_at(at.wrapping_sub(2))].iter().any(|it| self.bounds.has_name(it))
        {
            let sides = names.iter().filter(|name| self.sides.has_name(name));
            texts.extend(sides.map(|name| ((*name).to_owned(), self.bounds.rank(clues))));
        }
        let replacement =
            |(text, rank): (String, i32)| Replacement { span: token.span(), line: token.line, text, rank };
        let mut replacements: Vec<Replacement> = texts.into_iter().map(replacement).collect();
        // A person would take out a "+ 1", and not turn it into "+ 0".
        if token.text == "1" && ["+", "-"].contains(&before) && at >= 2 && tokens[at - 2].line == token.line {
            replacements.retain(|it| it.text != "0");
            let span = tokens[at - 2].span().end..token.span().end;
            replacements.push(Replacement { span, line: token.line, text: String::new(), rank: 3 });
        }
        replacements
    }

    fn are_similar(&self, one: &str, other: &str) -> bool {
        let turns_into = |from: &str, old: &str, new: &str, to: &str| {
            from.match_indices(old).any(|(at, _)| [&from[..at], new, &from[at + old.len()..]].concat() == to)
        };
        let differ_in = |[first, second]: &[String; 2]| {
            turns_into(one, first, second, other) || turns_into(other, first, second, one)
        };
        // Long names that differ in a letter or two are of one family, as the masks of files are.
        let start = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        let end = one
            .bytes()
            .skip(start)
            .rev()
            .zip(other.bytes().skip(start).rev())
            .take_while(|(a, b)| a == b)
            .count();
        let are_of_a_family = start + end >= 3
            && one.len().max(other.len()) <= start + end + 2
            && one.len().min(other.len()) > start + end;
        one != other
            && (one.eq_ignore_ascii_case(other) || are_of_a_family || self.names.pairs.iter().any(differ_in))
    }
}

/// The first of `tokens` that make one expression. It ends with its brackets, its statement or its line.
fn expression<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    let ends_before = |&at: &usize| {
        let (text, is_outside) = (tokens[at].text, depth == 0);
        depth += i32::from(["(", "[", "{"].contains(&text)) - i32::from([")", "]", "}"].contains(&text));
        depth < 0
            || (is_outside
                && ([";", ","].contains(&text) || (at > 0 && tokens[at].line > tokens[at - 1].line)))
    };
    &tokens[..(0..tokens.len()).find(ends_before).unwrap_or(tokens.len())]
}

/// Whether the token at `at` ends a value that follows one of the names of `rule`, and is no sum.
fn may_lack_a_step(tokens: &[Token<'_>], at: usize, rule: &EditRule) -> bool {
    let (mut depth, token) = (0, tokens[at]);
    let is_of_the_value = |it: &&Token<'_>| {
        depth += i32::from([")", "]"].contains(&it.text)) - i32::from(["(", "["].contains(&it.text));
        let is_a_part = (it.is_name() && !rule.has_name(it.text)) || [".", "(", "["].contains(&it.text);
        it.line == token.line && (depth > 0 || (depth == 0 && is_a_part))
    };
    let length = tokens[..=at].iter().rev().take_while(is_of_the_value).count();
    let before = |back: usize| at.checked_sub(length + back).map_or("", |it| tokens[it].text);
    length > 0 && (rule.has_name(before(0)) || (before(0) == "(" && rule.has_name(before(1))))
}

/// What `number` may have been meant to be, each with its rank. One that `is_a_size` may be that of an array.
fn other_numbers(number: i64, is_a_size: bool, clues: &Clues<'_>) -> Vec<(i64, i32)> {
    let is_usual = |it: i64| [0, 1, 7, 8, 64, clues.limit].contains(&it);
    let rank = |it: i64| {
        if is_usual(it) && it != 7 { 3 } else { 4 + i32::from(is_usual(number)) + i32::from(it < 0) }
    };
    let mut others: Vec<(i64, i32)> = [number + 1, number - 1].map(|it| (it, rank(it))).into();
    if number != 0 {
        others.push((-number, 7));
    }
    if is_a_size && number > 8 {
        let has_clue =
            ["size-limit", "move-limit", "out-of-bounds", "narrow-box", "bad-pointer", "key-collision"]
                .iter()
                .any(|fault| clues.faults.contains(fault));
        let rank = if has_clue { 1 } else { 5 };
        let side = clues.limit + 1;
        let larger = [side, 2 * side + 8, side * side].into_iter().find(|&size| size > number);
        others.extend(larger.map(|size| (size, rank)));
        others.push((number * 10, rank + 1));
    }
    others
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    /// The place of `mended` among the edits of `code`.
    fn place(language: &str, code: &str, mended: &str) -> Option<usize> {
        place_for(&[], language, code, mended)
    }

    fn place_for(faults: &[&'static str], language: &str, code: &str, mended: &str) -> Option<usize> {
        let clues = Clues { faults, lines: &[], limit: 300, spares_right_jumps: true };
        let edits = edits(code, Languages::built_in().named(language).unwrap(), &clues);
        edits.iter().position(|edit| edit.applied_to(code.as_bytes()) == mended.as_bytes())
    }

    #[test]
    fn each_kind_of_edit_is_made() {
        for (language, code, mended) in [
            ("c", "if (a > N || b > N)", "if (a >= N || b >= N)"),
            ("c", "int d[100][100];", "int d[301][301];"),
            ("c", "m |= 1 << s;", "m |= 1ULL << s;"),
            ("java", "new int[n][n]", "new int[n + 1][n + 1]"),
            ("python", "ny = y + dx; dy", "ny = y + dy; dy"),
            ("python", "return d + 1", "return d"),
            ("python", "q.pop()", "q.popleft()"),
            ("python", "return len(path)", "return len(path) - 1"),
            ("c", "cout << d[x][y] << e; x = a.b;", "cout << d[x][y] << e; x = a.b - 1;"),
            ("c", "int n; i < 100;", "int n; i < n;"),
            ("c", "b & notAFile | notHFile", "b & notHFile | notHFile"),
        ] {
            assert!(place(language, code, mended).is_some(), "{mended}");
        }
    }

    #[test]
    fn a_named_fault_gets_its_own_edit_first() {
        for (fault, language, code, mended) in [
            (
                "bits-past-64",
                "python",
                "return (a |\n b) | c\nx",
                "return ((a |\n b) | c) & 0xFFFFFFFFFFFFFFFF\nx",
            ),
            ("leftover-state", "java", "{ q.add(a); break; }", "{ q.clear(); q.add(a); break; }"),
        ] {
            assert_eq!(
                (place_for(&[fault], language, code, mended), place(language, code, mended)),
                (Some(0), None)
            );
        }
    }

    #[test]
    fn what_a_person_would_write_comes_first() {
        let place = |mended: &str| place("python", "range(0, 7)", mended).unwrap();
        assert!(place("range(0, 8)") < place("range(-1, 7)"));
    }
}
