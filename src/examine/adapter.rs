//! The adapter that a refusal offers to a game whose board we cannot make. `adapters.toml` has one for each language.

use crate::facts::definitions::class_in;
use crate::facts::position::knights_method;
use crate::facts::words::identifiers;
use crate::submission::Submission;
use crate::text::{indented, one_line};
use serde::Deserialize;
use std::collections::BTreeMap;

pub const OPENING: &str = "The knight's moves seem to come from";

/// A row of the table, whose header says what each key is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Template {
    language: String,
    only_with: Option<String>,
    file: String,
    #[serde(default)]
    names_first: bool,
    kept_lines: Option<String>,
    text: String,
}

/// The sentences that name the knight's method in `submission`, and the adapter to fill in. `None` if there is no such
/// method, unless the adapter `is_wanted` all the same.
pub fn offer(submission: &Submission, is_wanted: bool) -> Option<String> {
    let (source, language) = (submission.source()?, submission.language()?);
    let method = knights_method(&source.text);
    let title =
        method.as_ref().map(|it| it.class.map_or(it.name.into(), |class| format!("{class}.{}", it.name)));
    let opening = match &title {
        Some(title) => format!("{OPENING} {title}, but knightcheck cannot set up its board.\n"),
        None if is_wanted => String::new(),
        None => return None,
    };
    let templates: BTreeMap<String, Vec<Template>> =
        toml::from_str(include_str!("adapters.toml")).expect("the table of adapters is valid");
    let is_for_it = |it: &&Template| {
        it.language == language.name && it.only_with.as_ref().is_none_or(|text| source.text.contains(text))
    };
    let Some(template) = templates["adapter"].iter().find(is_for_it) else {
        return Some(
            opening
                + "Write a program that reads a FEN and a square from one line, and prints the knight's moves.\nCheck it with `knightcheck check moves PROGRAM`.",
        );
    };
    let argument = |parameter: &str| {
        let mut names =
            identifiers(parameter.split(['=', '[']).find(|it| identifiers(it).any(|name| name != "int"))?);
        let name = if template.names_first {
            names.find(|it| *it != "mut")
        } else {
            identifiers(parameter.split('=').next()?).rfind(|it| it.parse::<u8>().is_err())
        };
        name.filter(|it| *it != "self").map(String::from)
    };
    let call = method.as_ref().map_or("your_moves(row, col)".into(), |it| {
        let arguments: Vec<String> = it.parameters.split(',').filter_map(argument).collect();
        let object = it.class.map(|class| format!("{}.", class.to_lowercase())).unwrap_or_default();
        format!("{object}{}({})", it.name, arguments.join(", "))
    });
    let function = method.as_ref().filter(|it| it.class.is_none()).map(|it| it.name);
    let is_a_class = |line: &&str| {
        !line.starts_with([' ', '\t']) && !line.starts_with("impl") && !line.starts_with(['#', '/'])
    };
    let mut names: Vec<&str> =
        source.text.lines().filter(is_a_class).filter_map(class_in).chain(function).collect();
    names.dedup();
    names.truncate(12);
    let is_kept = |line: &&str| {
        template.kept_lines.as_ref().is_some_and(|start| line.starts_with(start))
            && !line.ends_with(['(', '\\'])
    };
    let kept: String =
        source.text.lines().filter(is_kept).take(6).map(|line| one_line(line) + "\n").collect();
    let path = source.path();
    let values = [
        ("{call}", call),
        ("{names}", if names.is_empty() { "your_moves".into() } else { names.join(", ") }),
        ("{dot}", if source.text.contains("from .") { "." } else { "" }.into()),
        ("{stem}", path.file_stem()?.to_string_lossy().into()),
        ("{file}", path.file_name()?.to_string_lossy().into()),
    ];
    let filled = |text: &str| {
        values.iter().fold(text.to_owned(), |text, (key, value)| text.replace(key, &one_line(value)))
    };
    let adapter = std::path::Path::new(&source.path_as_typed).with_file_name(filled(&template.file));
    Some(format!(
        "{opening}Fill in this adapter, and run `knightcheck check {}`:\n\n{}\n\
         It may return names such as \"f3\", moves such as \"g1f3\", or pairs of a row and a column.\n\
         Sliders, castling, pins and check are out of scope.",
        one_line(&adapter.to_string_lossy()),
        indented("    ", &(kept + &filled(&template.text))),
    ))
}
