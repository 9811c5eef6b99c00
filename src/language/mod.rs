//! How to build and run a solver's source. Each language is a row of `languages.toml`.

mod adapters;
mod build;
mod crate_copy;
mod cutting;
mod diagnostics;
mod drivers;
mod hints;
mod precompiled;
mod project;
mod recipe;
mod snippet;
mod table;
mod template;
mod tool;

pub use build::SANITIZER_LOG;
pub use recipe::Switch;
pub use snippet::text_byte_for_byte;
pub use table::{Languages, located};
pub use template::fill;

use crate::facts::outline::Outline;
use crate::run::errors::ErrorWords;
use crate::run::launch::Launch;
use crate::run::scratch::{Folder, resolved};
use crate::text::Error;
use build::Build;
use hints::has_word;
use recipe::LanguageRow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A solver's source.
pub struct Code<'a> {
    /// The source, with each line at the number that it has in the user's file.
    pub bytes: &'a [u8],
    /// The user's file, as an absolute path.
    pub path: &'a Path,
    /// False for a block of a post, or a file that was transcoded or dedented.
    pub is_whole_file: bool,
    /// Whether the user's file may change during the check, so that only `bytes` can be trusted.
    pub is_snapshot: bool,
    pub purpose: Purpose,
    /// The only one of its recipe's tries to make, as for a copy of a source that has been built.
    pub attempt: Option<usize>,
}

impl Code<'_> {
    /// The real folder of the user's file.
    fn home(&self) -> PathBuf {
        resolved(self.path).parent().map(Path::to_owned).unwrap_or_default()
    }
}

/// What a build is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Check,
    Time,
    /// For code that gives other answers once it is optimised.
    TimeUnoptimised,
    /// To run one failing input under the compiler's sanitizers.
    Sanitize,
    /// To try many edits, each behind a [`Switch`]. An error is then the compiler's whole output.
    Switch,
}

impl Purpose {
    fn is_timed(self) -> bool {
        matches!(self, Self::Time | Self::TimeUnoptimised)
    }
}

/// What `--call` gives.
#[derive(Clone)]
pub struct CallExpression {
    /// An expression in the solver's language.
    pub expression: String,
    /// Each variable's name and kind. A compiled language's row gives a type for each kind.
    pub variables: Vec<(String, &'static str)>,
}

/// A row of the table.
#[derive(Clone, Debug)]
pub struct Language {
    /// In lower case.
    pub name: String,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// The optional kinds of argument that its driver knows.
    pub types: Vec<String>,
    /// What `--build-arg` adds to its build commands.
    pub build_args: Vec<OsString>,
    pub errors: Arc<ErrorWords>,
    row: Arc<LanguageRow>,
    old_tool: Arc<OnceLock<Option<String>>>,
}

impl Language {
    /// Whether it has a driver for functions.
    pub fn has_functions(&self) -> bool {
        self.row.function.is_some()
    }

    /// Whether its functions and tables are joined to its driver by a build, and not found when it loads.
    pub fn has_glue(&self) -> bool {
        self.row.glue.is_some()
    }

    pub fn is_header(&self, path: &Path) -> bool {
        project::has_extension(path, &self.row.headers)
    }

    /// Whether its code is optimised further to be timed.
    pub fn has_levels(&self) -> bool {
        self.row.levels[0] != self.row.levels[1]
    }

    /// Whether its code is compiled, and so searches far more quickly than a script.
    pub fn is_compiled(&self) -> bool {
        self.row.recipes().any(|recipe| !recipe.build.is_empty())
    }

    /// Whether a process takes tens of milliseconds to start, so that fewer probes can be afforded.
    pub fn starts_slowly(&self) -> bool {
        self.row.slow_start
    }

    /// Whether it has a driver for forked programs that needs no build.
    pub fn has_scripted_forker(&self) -> bool {
        self.row.forker.as_ref().is_some_and(|recipe| recipe.build.is_empty())
    }

    /// `code` without the comments that begin a line. One that follows code stays, since in golfed code its
    /// mark is as likely to be an operator or a character.
    pub fn without_comments(&self, code: &str) -> String {
        let (mut kept, mut rest) = (String::new(), code);
        while !rest.is_empty() {
            let line = rest.trim_start();
            let mut comments = self.row.comments.iter();
            let comment = comments.find(|[opening, _]| line.starts_with(opening) && !line.starts_with("#!"));
            rest = match comment {
                Some([opening, closing]) => line[opening.len()..].split_once(closing).unwrap_or_default().1,
                None => {
                    let (line, rest) = line.split_once('\n').unwrap_or((line, ""));
                    kept.extend([line, "\n"]);
                    rest
                }
            };
        }
        kept
    }

    /// A hint: whether `code` has one of the words that read input.
    pub fn has_input_word(&self, code: &str) -> bool {
        let code =
            self.row.not_input_words.iter().fold(code.to_owned(), |code, words| code.replace(words, " "));
        self.row.input_words.iter().any(|word| has_word(&code, word))
    }

    /// A hint: whether `code` could be a whole program.
    pub fn has_main(&self, code: &str) -> bool {
        self.row.main_words.is_empty() || self.row.main_words.iter().any(|word| has_word(code, word))
    }

    /// Whether `code` is compiled and has no function but `main`, so that a build of its functions is of no use.
    pub fn has_only_main(&self, code: &str) -> bool {
        self.row.glue.is_some() && matches!(&Outline::of(code).functions[..], [only] if only.name == "main")
    }

    /// A hint: whether `code` looks like a whole program that reads stdin or its arguments.
    pub fn reads_input(&self, code: &str) -> bool {
        self.has_main(code) && (!self.has_functions() || self.has_input_word(code))
    }

    /// A hint: whether `code` may mind which of its values share a line.
    pub fn reads_by_line(&self, code: &str) -> bool {
        self.row.line_words.is_empty() || self.row.line_words.iter().any(|word| has_word(code, word))
    }

    /// A hint: whether `code` looks at its arguments.
    pub fn reads_arguments(&self, code: &str) -> bool {
        self.row.argument_words.iter().any(|word| has_word(code, word))
    }

    /// The first of its compilers or interpreters that is installed.
    pub fn tool(&self) -> Result<String, Error> {
        tool::find(&self.row.tools)
    }

    /// The interpreter of its old form, if one is installed and works. A version manager's stub may not.
    pub fn old_tool(&self) -> Option<&String> {
        let working = |name: &String| {
            let path = tool::find(std::slice::from_ref(name)).ok()?;
            tool::version(&path).map(|_| path)
        };
        self.old_tool.get_or_init(|| self.row.old_tools.iter().find_map(working)).as_ref()
    }

    /// Whether its compiler can be asked for sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        !self.row.sanitize.is_empty()
    }

    /// The opening and the closing mark of each kind of comment.
    pub fn comments(&self) -> &[[String; 2]] {
        &self.row.comments
    }

    /// How many changed copies of a source `--suggest` may try.
    pub fn most_edits(&self) -> usize {
        const FOR_A_SCRIPT: usize = 600;
        self.row.most_edits.unwrap_or(FOR_A_SCRIPT)
    }

    /// How to put many edits of a source into one build, if that can be done.
    pub fn switch(&self) -> Option<&Switch> {
        self.row.switch.as_ref()
    }

    /// Builds, in the empty `folder`, a driver that serves the functions of `code`.
    pub fn build_function(
        &self,
        code: &Code,
        call: Option<&CallExpression>,
        folder: &Folder,
    ) -> Result<Launch, Error> {
        let recipe = self.row.function.as_ref().ok_or_else(|| self.lacks("functions"))?;
        Build::new(self, recipe, code, folder)?.build_functions(call)
    }

    /// Builds `code` as a whole program, in the empty `folder`.
    pub fn build_program(&self, code: &Code, folder: &Folder) -> Result<Launch, Error> {
        let recipe = self.row.program.as_ref().ok_or_else(|| self.lacks("whole programs"))?;
        Build::new(self, recipe, code, folder)?.build()
    }

    /// Builds a driver that runs many cases of the program that `build_program` left in `folder`.
    pub fn build_forker(&self, code: &Code, folder: &Folder) -> Result<Option<Launch>, Error> {
        let recipe = self.row.forker.as_ref().filter(|recipe| cfg!(unix) || !recipe.unix_only);
        recipe.map(|recipe| Build::new(self, recipe, code, folder)?.build()).transpose()
    }

    /// A hint: whether `code` is in an old form of the language, which judges still take.
    pub fn seems_old(&self, code: &str) -> bool {
        self.row.old_program.is_some() && self.row.old_words.iter().any(|word| has_word(code, word))
    }

    /// Builds `code` as a whole program in that old form, in the empty `folder`.
    pub fn build_old_program(&self, code: &Code, folder: &Folder) -> Result<Launch, Error> {
        let recipe = self.row.old_program.as_ref().ok_or_else(|| self.lacks("old programs"))?;
        Build::new(self, recipe, code, folder)?.build()
    }

    /// `code` as its compiler would get it, after all the steps of a build that read it. `None` for a script.
    pub(crate) fn prepared_for_compiler(&self, code: &[u8]) -> Option<Vec<u8>> {
        let (glue, mut values) = (self.row.glue.as_ref()?, template::Values::default());
        let snippet = snippet::Snippet::new(code, glue);
        snippet.describe(glue, &mut values);
        // The same text stands in for the compiler's errors.
        let mut entries = adapters::Adapters::new(glue, &snippet, None, &values).ok()?;
        entries.give_up_failed(&snippet.text);
        diagnostics::trimmed(
            &entries.likeliest_errors(&snippet.text),
            "b".as_ref(),
            &entries.copies(),
            "s".as_ref(),
        );
        Some(snippet.bytes)
    }

    fn lacks(&self, what: &str) -> Error {
        Error::new(format!("the table of languages does not say how to run {what} in {}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_told_by_its_words() {
        let languages = Languages::built_in();
        let reads = |name: &str, code: &str| languages.named(name).unwrap().reads_input(code);
        assert!(reads("python", "print(len(input()))"));
        assert!(!reads("python", "def f(user_input): return 1"));
        assert!(reads("c", "main(){scanf(\"%d\",&n);}"));
        assert!(!reads("c", "f(){scanf(\"%d\",&n);}"));
        assert!(!reads("c", "int main(){return f(1);}"));
        assert!(reads("jq", "length"));
        assert!(!reads("javascript", "if (process.argv[1] == __filename) demo()"));
    }

    #[test]
    fn only_comments_that_begin_a_line_are_dropped() {
        let languages = Languages::built_in();
        let code = |name: &str, text: &str| languages.named(name).unwrap().without_comments(text);
        assert_eq!(code("python", "# input()\nx=1#y\n  \"\"\"a\nb\"\"\"\nz"), "x=1#y\nz\n");
        assert_eq!(code("perl", "#!perl -p\n$#a"), "#!perl -p\n$#a\n");
        assert_eq!(code("c", "/* a\n*/ int b;\n// c"), "int b;\n");
    }
}
