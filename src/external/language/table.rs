//! The table of languages: ours, and what a user's file adds or changes.

use super::recipe::Row;
use super::{Language, drivers};
use crate::text::{Error, file};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use toml::{Spanned, Table, Value};

/// Every language that is known.
#[derive(Clone, Default)]
pub struct Languages {
    languages: Vec<Language>,
    /// Each row as it was written, for later files to override.
    written: BTreeMap<String, Table>,
}

impl Languages {
    /// The languages of `languages.toml`.
    pub fn built_in() -> Self {
        let mut languages = Self::default();
        languages.extend(include_str!("languages.toml"), Path::new("")).expect("the built-in table is valid");
        languages
    }

    /// Adds the rows of a file. A row with a known name overrides just the keys that it gives.
    pub fn extend_from(&mut self, path: &Path) -> Result<(), Error> {
        let text = file::read(path, 1)?;
        let absolute = std::path::absolute(path).map_err(|error| Error::in_file(path, error))?;
        self.extend(&text, absolute.parent().unwrap_or(&absolute))
            .map_err(|error| Error::in_file(path, error))
    }

    /// Adds the rows of `text`, whose drivers are found from `folder`. After an error, nothing has changed.
    pub fn extend(&mut self, text: &str, folder: &Path) -> Result<(), Error> {
        let located = |error: toml::de::Error| located(text, &error);
        // Only the typed reading knows where a bad key stands, and only the untyped one can be merged.
        let typed: BTreeMap<Spanned<String>, Row> = toml::from_str(text).map_err(located)?;
        let mut untyped: BTreeMap<String, Table> = toml::from_str(text).map_err(located)?;
        let mut names: Vec<Spanned<String>> = typed.into_keys().collect();
        names.sort_by_key(|name| name.span().start);

        let mut extended = self.clone();
        for name in names {
            let keys = untyped.remove(name.get_ref()).unwrap_or_default();
            extended.add(name.get_ref(), keys, folder).map_err(|fault| {
                Error::at_byte(text, name.span().start, format!("{}: {fault}", name.get_ref()))
            })?;
        }
        *self = extended;
        Ok(())
    }

    fn add(&mut self, name: &str, mut keys: Table, folder: &Path) -> Result<(), String> {
        let name = name.to_lowercase();
        if name.is_empty() {
            return Err("a language needs a name".into());
        }
        locate_drivers(&mut keys, folder)?;
        let written = self.written.entry(name.clone()).or_default();
        merge(written, keys);
        let row: Row = written.clone().try_into().map_err(|error| error.message().to_owned())?;
        if let Some(fault) = row.fault() {
            return Err(fault);
        }
        let extensions = row.extensions.iter().map(|extension| extension.to_lowercase()).collect();
        let language = Language { name, extensions, types: row.types.clone(), row: Arc::new(row) };
        match self.languages.iter_mut().find(|known| known.name == language.name) {
            Some(known) => *known = language,
            None => self.languages.push(language),
        }
        Ok(())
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

fn merge(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => merge(inner, change),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

/// Makes the paths of a row's drivers independent of the file that named them.
fn locate_drivers(row: &mut Table, folder: &Path) -> Result<(), String> {
    let tables = row.iter_mut().filter_map(|(_, recipe)| recipe.get_mut("drivers")?.as_table_mut());
    for (_, driver) in tables.flat_map(Table::iter_mut) {
        if let Value::String(path) = driver {
            *path = drivers::locate(path, folder)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extended(text: &str) -> Result<Languages, String> {
        let mut languages = Languages::built_in();
        languages.extend(text, Path::new("nowhere")).map_err(|error| error.to_string())?;
        Ok(languages)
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
        assert_eq!(function.drivers.len(), 2);
        assert_eq!(languages.all().len(), Languages::built_in().all().len());
    }

    #[test]
    fn a_new_row_may_take_an_extension() {
        let languages = extended("[prolog]\nextensions = ['pl']\ntools = ['swipl']\nprogram.run = ['x']");
        assert_eq!(languages.unwrap().for_extension("pl").unwrap().name, "prolog");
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
