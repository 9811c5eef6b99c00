//! Cuts from a copy of a source the parts that do not build for want of a library. Every line keeps its number.

use crate::facts::outline::{Function, Outline, removable};
use std::collections::BTreeSet;

/// How often a build is tried again without the parts that failed.
pub const MOST_ROUNDS: usize = 16;

/// The errors that a compiler's `output` has for the file with this `name`, each from its line's number on.
pub fn errors_in<'a>(output: &'a str, name: &str) -> Vec<&'a str> {
    let errors = output.lines().filter_map(|line| Some(line.split_once(&format!("{name}:"))?.1));
    errors.filter(|rest| super::diagnostics::is_error(rest)).collect()
}

/// Blanks the parts of `text` that hold `errors`. False if there were none.
pub fn cut(text: &mut String, errors: &[&str]) -> bool {
    let part = |error: &&str| {
        let mut numbers = error.split(':').map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let start: usize = text.split_inclusive('\n').take(numbers.next()??).map(str::len).sum();
        let line = text[start..].lines().next()?;
        if line.trim_start().starts_with('#') && !line.contains('[') {
            return Some(start..start + line.len());
        }
        // Javac gives no column, and GCC counts a tab as several.
        let column = numbers.next().flatten().filter(|_| !line.contains('\t'));
        let column = column.and_then(|it| Some(line.char_indices().nth(it)?.0));
        removable(text, start + column.unwrap_or(line.len() - line.trim_start().len()))
    };
    let parts: Vec<_> = errors.iter().filter_map(part).collect();
    for part in &parts {
        let blank: String =
            text[part.clone()].bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(part.clone(), &blank);
    }
    !parts.is_empty()
}

/// The names of what was cut from the `whole` to leave the `rest`, and of the globals that it might have set.
pub fn lost_names<'a>(whole: &'a Outline, rest: &Outline) -> BTreeSet<&'a str> {
    let is_kept = |own: &Function| {
        let mut kept = rest.functions.iter().chain(&rest.constructors);
        kept.any(|it| (&it.header, &it.words) == (&own.header, &own.words))
    };
    // A main is never run, so nothing is lost with it.
    let cut: Vec<&Function> = whole
        .functions
        .iter()
        .chain(&whole.constructors)
        .filter(|it| it.name != "main" && !is_kept(it))
        .collect();
    let globals = whole.globals.iter().map(|it| it.name.as_str()).filter(|name| {
        rest.globals.iter().all(|it| it.name != *name) || cut.iter().any(|it| it.assigns(name))
    });
    globals.chain(cut.iter().map(|it| it.name.as_str())).collect()
}
