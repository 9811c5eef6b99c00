//! The text of each function of a source, found by its layout alone, so that it serves any language.
//!
//! A driver lists only what it can call, and only the names that those functions use. How a game writes its pieces
//! shows in their literals, and the method that a refusal should name is often one that cannot be called.

use super::names::{LEAPERS, is_a_slider};
use super::words::{Words, identifiers};

/// A heading starts with one of these, in languages that have no braces to tell it by.
const OPENERS: [&str; 4] = ["def", "fn", "function", "sub"];
const STATEMENTS: [&str; 10] =
    ["if", "for", "while", "switch", "catch", "match", "return", "else", "new", "with"];
const CLASS_WORDS: [&str; 3] = ["class", "struct", "impl"];

#[derive(Debug, PartialEq)]
pub struct Definition<'a> {
    pub name: &'a str,
    pub class: Option<&'a str>,
    /// What stands between the brackets of its heading.
    pub parameters: &'a str,
    /// With its heading.
    pub text: &'a str,
}

impl Definition<'_> {
    pub fn is_for_another_piece(&self) -> bool {
        let name = format!("{} {}", self.class.unwrap_or_default(), self.name);
        !Words::of(&name).has("knight") && (Words::of(&name).has_any(&LEAPERS) || is_a_slider(&name))
    }

    /// How often its text has the name `wanted`.
    pub fn mentions(&self, wanted: &str) -> usize {
        identifiers(self.text).filter(|name| *name == wanted).count()
    }
}

pub fn definitions(code: &str) -> Vec<Definition<'_>> {
    let lines: Vec<&str> = code.split_inclusive('\n').filter(|line| !line.trim().is_empty()).collect();
    let start =
        |at: usize| lines.get(at).map_or(code.len(), |line| line.as_ptr().addr() - code.as_ptr().addr());
    let indent = |at: usize| lines[at].len() - lines[at].trim_start().len();
    let definition = |at: usize| {
        let (name, qualifier, parameters) = heading(lines[at], &code[start(at)..])?;
        let is_inside =
            |&next: &usize| indent(next) > indent(at) || lines[next].trim_start().starts_with(['{', ')']);
        let end = (at + 1..lines.len()).find(|next| !is_inside(next)).unwrap_or(lines.len());
        let is_outer = |&before: &usize| {
            indent(before) < indent(at)
                && !lines[before].trim().ends_with("ic:")
                && lines[before].trim() != "{"
        };
        let class = (0..at).rev().find(is_outer).and_then(|outer| class_in(lines[outer]));
        Some(Definition { name, class: qualifier.or(class), parameters, text: &code[start(at)..start(end)] })
    };
    (0..lines.len()).filter_map(definition).collect()
}

/// The class that `line` opens.
pub fn class_in(line: &str) -> Option<&str> {
    identifiers(line).take(4).skip_while(|word| !CLASS_WORDS.contains(word)).nth(1)
}

/// The name, any class before it, and the parameters, if `line` is a heading. `rest` is the source from that line on.
fn heading<'a>(line: &'a str, rest: &'a str) -> Option<(&'a str, Option<&'a str>, &'a str)> {
    let first = identifiers(line).next()?;
    let Some(open) = line.find('(') else {
        return (first == "def").then_some((identifiers(line).next_back()?, None, ""));
    };
    let (before, (parameters, after)) = (&line[..open], rest[open + 1..].split_once(')')?);
    let after = after.trim_start().lines().next().unwrap_or_default();
    let has_an_opener = identifiers(before).any(|word| OPENERS.contains(&word));
    let (before, is_a_heading) = match before.split_once('=') {
        Some((variable, _)) => {
            (variable, has_an_opener || (after.starts_with(['=', ':']) && after.contains("=>")))
        }
        None => {
            let opens_a_block = after.contains('{') && !after.starts_with([';', ')', '.', '=', ',']);
            (before, has_an_opener || (opens_a_block && !before.contains('.')))
        }
    };
    let mut names = identifiers(before.split('<').next().filter(|_| has_an_opener).unwrap_or(before)).rev();
    let name = names
        .next()
        .filter(|name| is_a_heading && !STATEMENTS.contains(name) && !STATEMENTS.contains(&first))?;
    Some((name, names.next().filter(|_| before.trim_end().ends_with(&format!("::{name}"))), parameters))
}

/// The places of the functions called `name`, and of all that they come to use.
pub fn reached(all: &[Definition<'_>], name: &str) -> Vec<usize> {
    let mut found: Vec<usize> = (0..all.len()).filter(|&at| all[at].name == name).collect();
    let mut next = 0;
    while let Some(&caller) = found.get(next) {
        let used: Vec<&str> = identifiers(all[caller].text).collect();
        found.extend(
            (0..all.len())
                .filter(|at| !found.contains(at) && used.contains(&all[*at].name))
                .collect::<Vec<_>>(),
        );
        next += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_told_from_a_call_in_each_language() {
        for (code, expected) in [
            ("class N(P):\n  def go(self, b):\n    if f(b):\n      g(b)\nh(1)", "N.go(self, b) 3"),
            ("const go = (b, [r, c]) => {\n  if (f(b)) {\n    g(b);\n  }\n};", ".go(b, [r, c]) 4"),
            ("class N\n{\n  List<int[]> go(B b)\n  {\n    return f(b);\n  }\n}", "N.go(B b) 3"),
            ("std::vector<M> N::go(B &b) const {\n  xs.each(f) {\n}", "N.go(B &b) 2"),
            ("impl N {\n  pub fn go<T>(&self) -> u64 {\n    f(1)\n  }\n}", "N.go(&self) 2"),
        ] {
            let shown = |it: &Definition<'_>| {
                format!(
                    "{}.{}({}) {}",
                    it.class.unwrap_or_default(),
                    it.name,
                    it.parameters,
                    it.text.lines().count()
                )
            };
            assert_eq!(definitions(code).iter().map(shown).collect::<Vec<String>>(), [expected]);
        }
    }
}
