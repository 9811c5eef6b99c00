//! The table of languages: ours, and what a user's file adds or changes.

use super::recipe::LanguageRow;
use super::{Language, drivers, project};
use crate::run::errors::ErrorWords;
use crate::text::{Error, file};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

const BUILT_IN: &str = include_str!("languages.toml");

/// Every language that is known.
#[derive(Clone, Default)]
pub struct Languages {
    languages: Vec<Language>,
}

/// A saved table may define these languages in full, and their built-in keys must not leak into its rows.
const ADDED_AFTER_FORMAT_1: [&str; 3] = ["typescript", "csharp", "kotlin"];

/// Each row as it was written, for a later one to override.
type Written<'a> = Vec<(String, Spanned<DeValue<'a>>)>;

impl Languages {
    /// The languages of `languages.toml`.
    pub fn built_in() -> Self {
        Self::with("", Path::new("")).expect("the built-in table is valid")
    }

    /// Those, and the rows of a file. A row with a known name overrides just the keys that it gives.
    pub fn with_file(path: &Path) -> Result<Self, Error> {
        let text = file::read(path, 1)?;
        let absolute = std::path::absolute(path).map_err(|error| Error::in_file(path, error))?;
        Self::with(&text, absolute.parent().unwrap_or(&absolute)).map_err(|error| Error::in_file(path, error))
    }

    /// The same for a `text` whose drivers are found from `folder`.
    pub fn with(text: &str, folder: &Path) -> Result<Self, Error> {
        let (mut languages, mut written): (Self, Written<'_>) = Default::default();
        for text in [BUILT_IN, text] {
            let table = DeTable::parse(text).map_err(|error| located(text, &error))?.into_inner();
            let mut rows: Vec<_> = table.into_iter().collect();
            rows.sort_by_cached_key(|(name, _)| name.span().start);
            for (name, mut keys) in rows {
                let blame = |fault: String| {
                    Error::at_byte(text, name.span().start, format!("{}: {fault}", name.get_ref()))
                };
                drop_retired_keys(keys.get_mut());
                locate_drivers(keys.get_mut(), folder).map_err(blame)?;
                let name = name.get_ref().to_lowercase();
                let has = |key: &str| keys.get_ref().get(key).is_some();
                let can_stand_alone = has("tools") && (has("program") || has("function"));
                let replaces = can_stand_alone && ADDED_AFTER_FORMAT_1.contains(&name.as_str());
                if !replaces && let Some((_, earlier)) = written.iter().rfind(|(known, _)| *known == name) {
                    keys = merged(earlier.clone(), keys);
                }
                let row = LanguageRow::deserialize(ValueDeserializer::from(keys.clone()))
                    .map_err(|error| located(text, &error))?;
                languages.add(name.clone(), row).map_err(blame)?;
                written.push((name, keys));
            }
        }
        let errors = Arc::new(ErrorWords::of_all(languages.all().iter().map(|it| &it.row.errors)));
        languages.languages.iter_mut().for_each(|language| language.errors = Arc::clone(&errors));
        Ok(languages)
    }

    /// How the built-in languages word their errors. A command may be in any of them.
    pub fn built_in_errors() -> &'static Arc<ErrorWords> {
        static ERRORS: LazyLock<Arc<ErrorWords>> =
            LazyLock::new(|| Languages::built_in().all()[0].errors.clone());
        &ERRORS
    }

    fn add(&mut self, name: String, mut row: LanguageRow) -> Result<(), String> {
        if let Some(fault) = name.is_empty().then(|| "a language needs a name".into()).or_else(|| row.fault())
        {
            return Err(fault);
        }
        let extensions: Vec<String> =
            row.extensions.iter().map(|extension| extension.to_lowercase()).collect();
        row.project.modules.extend(extensions.iter().filter(|_| !row.project.in_place).cloned());
        let language = Language {
            name,
            extensions,
            types: row.types.clone(),
            build_args: Vec::new(),
            errors: Arc::default(),
            row: Arc::new(row),
            old_tool: Arc::default(),
        };
        match self.languages.iter_mut().find(|known| known.name == language.name) {
            Some(known) => *known = language,
            None => self.languages.push(language),
        }
        Ok(())
    }

    /// The same languages, with these `arguments` for their compilers.
    pub fn with_build_args(mut self, arguments: &[String]) -> Self {
        for language in &mut self.languages {
            language.build_args =
                arguments.iter().map(|argument| project::absolute_argument(argument)).collect();
        }
        self
    }

    /// The language of the header at `path`. C and C++ share `.h`, so its words and the sources near it decide.
    pub fn for_header(&self, path: &Path) -> Option<&Language> {
        let languages = || self.languages.iter().filter(|it| it.is_header(path));
        let is_among = |files: Vec<PathBuf>| {
            languages()
                .rfind(|language| files.iter().any(|file| project::has_extension(file, &language.extensions)))
        };
        let path = std::path::absolute(path).ok()?;
        let near =
            [path.with_file_name("."), path.with_file_name("../src"), path.with_file_name("../../src")];
        let text = project::text_of(&path);
        let has_its_words =
            |language: &&Language| language.row.header_words.iter().any(|it| text.contains(it));
        let (last, by_words) = (languages().next_back()?, languages().rfind(has_its_words));
        // C++ may have the words of C too, but not the reverse.
        let by_neighbours = || near.iter().find_map(|folder| is_among(project::contents(folder)));
        by_words.filter(|it| it.name == last.name).or_else(by_neighbours).or(by_words).or(Some(last))
    }

    /// In the order of the table.
    pub fn all(&self) -> &[Language] {
        &self.languages
    }

    /// The language with this name, alias or extension, in any case.
    pub fn named(&self, name: &str) -> Option<&Language> {
        let name = name.to_lowercase();
        let has_alias =
            |language: &&Language| language.row.aliases.iter().any(|it| it.to_lowercase() == name);
        (self.languages.iter().find(|language| language.name == name))
            .or_else(|| self.languages.iter().rfind(has_alias))
            .or_else(|| self.for_extension(&name))
    }

    /// The language of such files. A later row takes an extension from an earlier one.
    pub fn for_extension(&self, extension: &str) -> Option<&Language> {
        let extension = extension.trim_start_matches('.').to_lowercase();
        self.languages.iter().rfind(|language| language.extensions.contains(&extension))
    }
}

/// What is wrong in the TOML `text`, and on which line.
pub fn located(text: &str, error: &toml::de::Error) -> Error {
    Error::at_byte(text, error.span().map_or(0, |span| span.start), error.message())
}

/// `changes`, with the keys of `base` that it does not give. It keeps its own places, which errors name.
fn merged<'a>(base: Spanned<DeValue<'a>>, mut changes: Spanned<DeValue<'a>>) -> Spanned<DeValue<'a>> {
    if let (DeValue::Table(base), DeValue::Table(changes)) = (base.into_inner(), changes.get_mut()) {
        // Only the driver that it was said of can start warm.
        let is_another_driver = changes.contains_key("run") || changes.contains_key("drivers");
        for (key, old) in
            base.into_iter().filter(|(key, _)| !is_another_driver || key.get_ref() != "starts-warm")
        {
            match changes.get_mut(&key) {
                Some(new) => *new = merged(old, new.clone()),
                None => drop(changes.insert(key, old)),
            }
        }
    }
    changes
}

/// Lets a copy of an earlier release's table open, though some of its keys mean nothing now.
fn drop_retired_keys(row: &mut DeValue<'_>) {
    if let DeValue::Table(keys) = row {
        keys.remove("gives-way");
    }
}

/// Makes the paths of a row's drivers independent of the file that named them.
fn locate_drivers(row: &mut DeValue<'_>, folder: &Path) -> Result<(), String> {
    let recipes = entries(row).flat_map(|(_, recipe)| entries(recipe));
    for (_, driver) in recipes.filter(|(key, _)| *key == "drivers").flat_map(|(_, drivers)| entries(drivers))
    {
        if let DeValue::String(path) = driver {
            *path = drivers::locate(path, folder)?.into();
        }
    }
    Ok(())
}

/// None unless `value` is a table.
fn entries<'a, 'b>(value: &'a mut DeValue<'b>) -> impl Iterator<Item = (&'a str, &'a mut DeValue<'b>)> {
    let table = if let DeValue::Table(table) = value { Some(table) } else { None };
    table.into_iter().flatten().map(|(key, value)| (key.get_ref().as_ref(), value.get_mut()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extended(text: &str) -> Result<Languages, String> {
        Languages::with(text, Path::new("nowhere")).map_err(|error| error.to_string())
    }

    #[test]
    fn a_language_has_many_names() {
        let languages = Languages::built_in();
        for (asked, name) in [("Python", "python"), ("PY", "python"), ("c++", "cpp"), ("golang", "go")] {
            assert_eq!(languages.named(asked).unwrap().name, name);
        }
        assert!(languages.named("cobol").is_none());
        assert!(languages.for_extension("node").is_none());
    }

    #[test]
    fn a_known_row_keeps_the_keys_that_are_not_given() {
        let languages = extended("[Python]\ntools = ['pypy3']\nfunction.run = ['x']").unwrap();
        let python = languages.named("py").unwrap();
        let function = python.row.function.as_ref().unwrap();
        assert_eq!(python.row.tools, ["pypy3"]);
        assert_eq!(function.run, ["x"]);
        assert_eq!((function.drivers.len(), function.starts_warm), (6, false));
        assert_eq!(languages.all().len(), Languages::built_in().all().len());
    }

    #[test]
    fn a_new_row_may_take_an_extension() {
        let languages = extended("[prolog]\nextensions = ['pl']\ntools = ['swipl']\nprogram.run = ['x']");
        assert_eq!(languages.unwrap().for_extension("pl").unwrap().name, "prolog");
    }

    #[test]
    fn a_row_that_could_stand_alone_inherits_nothing() {
        let languages =
            extended("[typescript]\nextensions = ['ts']\ntools = ['deno']\nprogram.run = ['x']").unwrap();
        let row = &languages.named("ts").unwrap().row;
        assert!(row.function.is_none() && row.program.as_ref().unwrap().build.is_empty());
    }

    #[test]
    fn an_error_gives_its_line() {
        for (text, start) in [
            ("[c]\n\ntool = 1", "line 3: unknown field `tool`"),
            ("[c]\ntools = 1", "line 2: invalid type"),
            ("\n[zig]\ntools = ['zig']", "line 2: zig: it needs"),
            ("[c]\nprogram.run = []", "line 1: c: `run` must"),
            ("[c]\nprogram.write.'../x' = ''", "line 1: c: `../x` is not"),
            ("[c]\nfunction.drivers.x = 'missing.c'", "line 1: c: there is no driver"),
        ] {
            let error = extended(text).err().unwrap();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
