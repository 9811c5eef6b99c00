//! What the words of a source say about how far it depends on this machine's set-up.

use super::Language;
use super::snippet::Snippet;
use super::template::Values;
use crate::facts::outline::{Function, Outline};
use std::fs;
use std::path::Path;

impl Language {
    /// The classes that `code` uses with no import, and that build only because we import them.
    pub fn missing_imports(&self, code: &str) -> Vec<String> {
        let mut missing: Vec<String> = Vec::new();
        for (package, classes) in &self.row.supplied_imports {
            for class in classes {
                let has = |words: &str| has_word(code, words);
                let path = format!("{package}.{class}");
                if has(class)
                    && !has(&path)
                    && !has(&format!("{package}.*"))
                    && !has(&format!("class {class}"))
                {
                    missing.push(path);
                }
            }
        }
        missing
    }

    /// Whether `code` may open a file for writing in a way that fails without a word.
    pub fn may_write_quietly(&self, code: &str) -> bool {
        self.row.quiet_write_words.iter().any(|words| code.contains(words))
    }

    /// Whether every function must stand in a class, as in Java.
    pub fn keeps_functions_in_classes(&self) -> bool {
        self.row.glue.as_ref().is_some_and(|glue| glue.loose_functions.is_some())
    }

    /// The class that holds `main`, in a language where that must stand in a class.
    pub fn main_class(&self, code: &str) -> Option<String> {
        let glue = self.row.glue.as_ref().filter(|glue| glue.loose_functions.is_some())?;
        let mut values = Values::default();
        Snippet::new(code.as_bytes(), glue).describe(glue, &mut values);
        Some(values.text("{main-class}"))
    }

    /// The names of the files beside `path` that `code` brings in.
    pub fn neighbours_used(&self, code: &str, path: &Path) -> Vec<String> {
        let mut used: Vec<String> = Vec::new();
        for entry in fs::read_dir(path.parent().unwrap_or(path)).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let Some((stem, extension)) = name.rsplit_once('.') else { continue };
            let mut values = Values::default();
            values.set("name", &name);
            if self.extensions.iter().any(|own| own == extension) && !has_word(code, &format!("class {stem}"))
            {
                values.set("stem", stem);
            }
            if entry.path() != path
                && self.row.neighbour_words.iter().any(|it| has_word(code, &values.text(it)))
            {
                used.push(name);
            }
        }
        used.sort();
        used
    }

    /// Whether `code` is golfed C, with a function that has no type, and the compiler is Clang.
    pub fn is_golfed_for_gcc(&self, code: &str) -> bool {
        !self.untyped_functions(code).is_empty() && self.uses_clang()
    }

    /// The same, where such a function has no `return`. GCC then returns the last value that it computed.
    pub fn returns_as_only_gcc_does(&self, code: &str) -> bool {
        let lacks_return =
            |function: &Function| function.name != "main" && !has_word(&function.words, "return");
        self.untyped_functions(code).iter().any(lacks_return) && self.uses_clang()
    }

    fn untyped_functions(&self, code: &str) -> Vec<Function> {
        let mut functions = if self.name == "c" { Outline::of(code).functions } else { Vec::new() };
        functions.retain(|function| function.header.trim_start().starts_with(&format!("{}(", function.name)));
        functions
    }

    /// On macOS, `gcc` is Clang too.
    fn uses_clang(&self) -> bool {
        self.tool().ok().and_then(|tool| super::tool::version(&tool)).is_some_and(|it| it.contains("clang"))
    }
}

/// Whether `word` stands in `code`, and not as a part of a longer name.
pub(super) fn has_word(code: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '_';
    code.match_indices(word).any(|(at, _)| {
        let joins_left = word.starts_with(is_letter) && code[..at].ends_with(is_letter);
        let joins_right = word.ends_with(is_letter) && code[at + word.len()..].starts_with(is_letter);
        !joins_left && !joins_right
    })
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn a_missing_import_and_the_main_class_are_found() {
        let languages = Languages::built_in();
        let java = languages.named("java").unwrap();
        let code = "import java.util.List; class Set {} class A { void main() { List a; Queue b; Set c; } }";
        assert_eq!(java.missing_imports(code), ["java.util.Queue"]);
        assert_eq!(java.missing_imports(&code.replace("util.List", "util.*")), [""; 0]);
        assert_eq!(java.main_class(code).as_deref(), Some("A"));
    }

    #[test]
    fn a_function_without_a_type_is_golfed() {
        let languages = Languages::built_in();
        let untyped = languages.named("c").unwrap().untyped_functions("i;f(a){i=a;}int g(a){return a;}");
        assert_eq!(untyped.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["f"]);
    }
}
