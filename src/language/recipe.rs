//! The keys of a row, as the top of `languages.toml` describes them.

use crate::run::errors::ErrorWords;
use crate::run::mirror::Needs;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Templates, or paths, by name.
pub type Named = BTreeMap<String, String>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LanguageRow {
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    /// The extensions of its headers, which hold functions but are no programs.
    pub headers: Vec<String>,
    /// Words that suggest that a header is in this language.
    pub header_words: Vec<String>,
    pub tools: Vec<String>,
    pub types: Vec<String>,
    /// `{level}` for checking, and for timing.
    pub levels: [String; 2],
    pub input_words: Vec<String>,
    /// Words that hold one of the `input_words`, but read nothing.
    pub not_input_words: Vec<String>,
    pub argument_words: Vec<String>,
    pub line_words: Vec<String>,
    pub main_words: Vec<String>,
    pub quiet_write_words: Vec<String>,
    pub old_words: Vec<String>,
    pub old_tools: Vec<String>,
    /// Templates for the words with which a source brings in a file beside it.
    pub neighbour_words: Vec<String>,
    /// For each package that its recipes import, the classes that people use.
    pub supplied_imports: BTreeMap<String, Vec<String>>,
    /// What to add to a build command for the sanitizers.
    pub sanitize: Vec<String>,
    /// What to add to a build command that does not link, so that what is never called is dropped.
    pub drop_unused: Vec<String>,
    /// What to add to a build command for each `{include}` folder of the project.
    pub include_options: Vec<String>,
    pub most_edits: Option<usize>,
    /// The opening and the closing mark of each kind of comment.
    pub comments: Vec<[String; 2]>,
    pub slow_start: bool,
    pub project: Needs,
    pub errors: ErrorWords,
    pub environment: Named,
    /// Variables that let a copy find the modules beside the user's file.
    pub search_paths: Named,
    pub opening: Option<Opening>,
    pub large_header: Option<LargeHeader>,
    pub switch: Option<Switch>,
    pub glue: Option<Glue>,
    pub program: Option<Recipe>,
    pub function: Option<Recipe>,
    pub forker: Option<Recipe>,
    /// For a judge's program that has one of the `old_words`.
    pub old_program: Option<Recipe>,
}

/// Text to put before a source that lacks it, such as `<?php`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub text: String,
    pub unless: String,
}

/// A header that is worth compiling once for all the sources that begin with it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LargeHeader {
    /// The line that includes it.
    pub line: String,
    /// The name by which that line finds it, and the text of a file of that name which passes on to the real one.
    pub name: String,
    pub text: String,
    /// The command that compiles that file, and leaves the result beside it.
    pub build: Vec<String>,
    /// What to add to a build command so that it looks in the folder `{include}`.
    pub options: Vec<String>,
}

/// How a function holds several bodies, of which the variable `KNIGHTCHECK_EDIT` chooses one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Switch {
    /// It reads that variable into `knightcheck_edit`.
    pub opening: String,
    /// What to add to the build command.
    pub options: Vec<String>,
    /// How many edits may get a build of their own, as one outside every function must.
    pub most_builds: usize,
}

/// One way to run a source.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Recipe {
    /// Files to put in the build folder as they are.
    pub drivers: Named,
    /// Files to write there from templates.
    pub write: Named,
    /// A template for the copy of the source. With it, the user's own file is never used.
    pub copy: Option<String>,
    pub copy_name: Option<String>,
    /// For a source that builds only inside its crate: templates for its copy there, and for the crate's root.
    pub module: Option<String>,
    pub crate_root: Option<String>,
    pub build: Vec<String>,
    /// Further placeholders for each attempt at the build.
    pub tries: Vec<Named>,
    pub run: Vec<String>,
    pub starts_warm: bool,
    pub unix_only: bool,
}

/// Templates that join a compiled driver to the functions of a language with braces.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Glue {
    /// Whether the compiler refuses a byte that is not UTF-8, even in a comment.
    pub needs_utf8: bool,
    /// What stands between a scope and a name in it.
    pub separator: String,
    /// Wraps functions that stand outside any class, where they may not.
    pub loose_functions: Option<String>,
    /// Wraps a bare lambda, where lambdas can stay in the source.
    pub bare_lambda: Option<String>,
    /// Declares a class that has methods but no definition, from a `member` for each.
    pub missing_class: String,
    pub member: String,

    /// The extension of an entry's file. The next eight are such files.
    pub extension: String,
    pub function: Option<String>,
    pub method: Option<String>,
    /// For a method that gives attacks, of a type whose `new()` makes its tables.
    pub made_method: Option<String>,
    pub lambda: Option<String>,
    pub call: Option<String>,
    pub newtype: Option<String>,
    pub enumeration: Option<String>,
    pub table: Option<String>,

    /// One of `{arities}`, for each number of arguments that a function takes.
    pub arity: String,
    pub callee: String,
    pub method_callee: String,
    /// For a member of the one instance that is initialised.
    pub shared_callee: Option<String>,
    /// One of `{conversions}` and of `{arguments}`, for each parameter.
    pub conversion: String,
    pub argument: String,
    /// The `{length}` of a table whose lists have theirs in the table `{lengths}`.
    pub length: String,
    /// One of `{usings}`, for each namespace round a function.
    pub using: String,
    /// One of `{bindings}`, for each lambda that a call may name.
    pub binding: String,

    /// One of `{includes}` and of `{rows}`, for each entry.
    pub include: String,
    pub row: String,
    pub row_without_file: String,
    /// The row of a table, in a language whose tables need no file.
    pub table_row: String,

    /// Declarations to try for a parameter without a type, and what they need.
    pub usual_types: Vec<String>,
    pub usual_headers: String,
    /// A declaration for each kind of variable in a call.
    pub kinds: Named,
}

impl LanguageRow {
    pub fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        [&self.program, &self.function, &self.forker, &self.old_program].into_iter().flatten()
    }

    /// What makes the row unusable, if anything.
    pub fn fault(&self) -> Option<String> {
        const TYPES: [&str; 9] =
            ["tuple", "set", "array", "bytes", "complex", "big", "null", "object", "out"];
        if self.tools.is_empty() {
            return Some("`tools` must name a compiler or an interpreter".into());
        }
        if self.program.is_none() && self.function.is_none() {
            return Some("it needs `program.run` or `function.run`".into());
        }
        if let Some(unknown) = self.types.iter().find(|name| !TYPES.contains(&name.as_str())) {
            return Some(format!("`{unknown}` is not one of the types {}", TYPES.join(", ")));
        }
        if let Some(bad) = self.extensions.iter().find(|name| !is_file_name(name) || name.starts_with('.')) {
            return Some(format!("`{bad}` is not an extension without its dot"));
        }
        if self.comments.iter().flatten().any(String::is_empty) {
            return Some("the marks of `comments` must not be empty".into());
        }
        if self.large_header.as_ref().is_some_and(|header| !header.name.split('/').all(is_file_name)) {
            return Some("`large-header.name` must be a plain relative path".into());
        }
        if self.glue.as_ref().is_some_and(|glue| !is_file_name(&glue.extension)) {
            return Some("`glue.extension` must be an extension".into());
        }
        self.recipes().find_map(Recipe::fault)
    }
}

impl Recipe {
    fn fault(&self) -> Option<String> {
        if self.run.is_empty() {
            return Some("`run` must give a command".into());
        }
        // A driver may go in a folder, as a header does.
        let drivers = self.drivers.keys().flat_map(|path| path.split('/'));
        let mut names = drivers.chain(self.write.keys().chain(&self.copy_name).map(String::as_str));
        names.find(|name| !is_file_name(name)).map(|name| format!("`{name}` is not a plain file name"))
    }
}

fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':'])
}
