//! Following a recipe: writing its files, running its compiler, and saying how to start the result.

use super::adapters::Adapters;
use super::crate_copy;
use super::crate_copy::CrateCopy;
use super::project::{Includes, context_of, has_extension, package_root, text_of};
use super::recipe::{Glue, LargeHeader, Named, Recipe};
use super::snippet::{Snippet, text_byte_for_byte};
use super::template::Values;
use super::{CallExpression, Code, Language, Purpose, cutting, diagnostics, drivers, tool};
use crate::facts::Signature;
use crate::run::errors::Sign;
use crate::run::launch::Launch;
use crate::run::process::{Invocation, run_tool};
use crate::run::scratch::{self, Folder};
use crate::run::working_folder::WorkingFolders;
use crate::run::{mirror, surroundings};
use crate::text::{Error, shell_word};
use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const LIST_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The linker's option to drop what is never called.
const DROP_SECTIONS: &str =
    if cfg!(target_vendor = "apple") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" };

/// A driver that finds this set times its calls. A compiled one repeats them for so long.
const TIME_VARIABLE: &str = "KNIGHTCHECK_TIME";
const MILLISECONDS_OF_PASSES: &str = "40";

/// No more sources of its project than this are added to a build.
const MOST_SOURCES: usize = 16;

/// How the names of the sanitizers' reports begin, in the build folder.
pub const SANITIZER_LOG: &str = "knightcheck_sanitizer";

/// One build of one source.
pub struct Build<'a> {
    language: &'a Language,
    recipe: &'a Recipe,
    code: &'a Code<'a>,
    folder: &'a Path,
    /// What keeps that folder.
    scratch: &'a Folder,
    /// The source, after any changes that it needs in order to compile.
    source: Vec<u8>,
    /// The name of its copy in the folder, unless the user's own file will do.
    copy: Option<String>,
    values: Values,
    /// What the compiler said of the last build that worked.
    warnings: RefCell<String>,
    /// What it said of the last that did not, if the solver may need what was lacking there.
    complaint: RefCell<String>,
    /// What is added to the recipe's build command.
    options: Vec<OsString>,
    /// The project's headers and sources that are compiled with it.
    other_files: Vec<PathBuf>,
    unserved: Vec<Signature>,
    /// The place of the try that is being made.
    attempt: usize,
    /// The crate that the source is built in, if it does not build alone.
    in_crate: Option<CrateCopy>,
}

impl<'a> Build<'a> {
    pub fn new(
        language: &'a Language,
        recipe: &'a Recipe,
        code: &'a Code<'a>,
        scratch: &'a Folder,
    ) -> Result<Self, Error> {
        let (tool, folder) = (language.tool()?, scratch.path());
        let (path, mut values) = (place_project(language, code, folder)?, Values::default());
        let home = path.parent().unwrap_or(&path);
        values
            .set("tool", &tool)
            .set("tool-folder", Path::new(&tool).parent().unwrap_or(folder))
            .set("folder", folder)
            .set("path", &path)
            .set("cache", cache_folder().unwrap_or(folder.into()))
            .set("level", &language.row.levels[usize::from(code.purpose == Purpose::Time)])
            .set("is-timed", code.purpose.is_timed().to_string())
            .set("list-separator", LIST_SEPARATOR)
            .set("home", home)
            .set("root", home)
            .set("stem", code.path.file_stem().unwrap_or_default())
            .set("context", "")
            .set("large-header", large_header(language, code).map_or("", |it| &it.line))
            .set("package", "")
            .set("package-prefix", "")
            .set("drop-sections", DROP_SECTIONS)
            .set("binary", folder.join(format!("solver{}", env::consts::EXE_SUFFIX)));
        let mut source = code.bytes.to_vec();
        if let Some(opening) = &language.row.opening
            && !String::from_utf8_lossy(&source).contains(&opening.unless)
        {
            source.splice(..0, opening.text.bytes());
        }
        // The user's own folders are searched first.
        let (mut options, mut other_files) = (language.build_args.clone(), Vec::new());
        if !language.row.include_options.is_empty() {
            let Includes { folders, headers } =
                Includes::of(&String::from_utf8_lossy(&source), code.path, &options);
            let sources =
                options.iter().map(PathBuf::from).filter(|it| has_extension(it, &language.extensions));
            other_files = sources.chain(headers).collect();
            for folder in folders {
                options.extend(values.set("include", folder).words(&language.row.include_options));
            }
        }
        Ok(Self {
            language,
            recipe,
            code,
            folder,
            scratch,
            source,
            copy: None,
            values,
            warnings: RefCell::default(),
            complaint: RefCell::default(),
            options,
            other_files,
            unserved: Vec::new(),
            attempt: 0,
            in_crate: None,
        })
    }

    /// Builds a program, or a driver that needs no entries.
    pub fn build(mut self) -> Result<Launch, Error> {
        if let Some(glue) = self.language.row.glue.as_ref().filter(|_| self.recipe.copy.is_some()) {
            let source = self.adapt_source(glue);
            self.keep_package(&source);
        }
        self.with_fellows(|build| {
            // The later tries are for older code, so their errors say less.
            let first: OnceCell<Error> = OnceCell::new();
            let explain =
                |build: &Self, output: &str| first.get_or_init(|| build.explain(output, Vec::new())).clone();
            build.try_each(|build| Ok(build.compile()?.map(|output| explain(build, &output))))
        })
    }

    /// Makes an `attempt`, and then more with the sources of the project that define what does not link.
    fn with_fellows(
        &mut self,
        attempt: impl Fn(&mut Self) -> Result<Launch, Error>,
    ) -> Result<Launch, Error> {
        let (options, other_files) = (self.options.clone(), self.other_files.clone());
        let (mut built, mut added) = (attempt(self), 0);
        loop {
            let complaint = self.complaint.borrow().clone();
            let sources =
                self.language.sources_defining(&diagnostics::missing_names(&complaint), self.code.path);
            let sources = self.language.fellows(sources, &self.other_files);
            added += sources.len();
            if sources.is_empty() || added > MOST_SOURCES {
                break;
            }
            self.options.extend(sources.iter().map(OsString::from));
            self.other_files.extend(sources);
            built = attempt(self);
        }
        if built.is_ok() || self.other_files == other_files {
            return built;
        }
        // What went wrong may be our choice of sources, for which the user is not to blame.
        (self.options, self.other_files) = (options, other_files);
        attempt(self)
    }

    pub fn build_functions(mut self, call: Option<&CallExpression>) -> Result<Launch, Error> {
        let Some(glue) = &self.language.row.glue else {
            let mut launch = self.build()?;
            if let Some(call) = call {
                let names: Vec<&str> = call.variables.iter().map(|(name, _)| name.as_str()).collect();
                launch.words.extend([names.join(",").into(), call.expression.clone().into()]);
            }
            return Ok(launch);
        };
        let whole = self.source.clone();
        let built = self.with_fellows(|build| build.build_snippet(glue, &whole, call));
        if built.is_ok() {
            return built;
        }
        let Some(lack) = self.missing_library() else {
            return self.in_context(glue, &whole, call).map_or(built, Ok);
        };
        let (source, mut rest) = (Snippet::new(&whole, glue), text_byte_for_byte(&whole));
        for _ in 0..cutting::MOST_ROUNDS {
            let complaint = self.complaint.take();
            if !cutting::cut(&mut rest, &cutting::errors_in(&complaint, &self.values.text("{source-name}"))) {
                break;
            }
            if let Ok(mut launch) =
                self.with_fellows(|build| build.build_snippet(glue, rest.as_bytes(), call))
            {
                let lost = cutting::lost_names(&source.outline, &Snippet::new(rest.as_bytes(), glue).outline);
                let needy =
                    Adapters::new(glue, &source, call, &self.values)?.needing(&lost, &lack.to_string());
                if needy.iter().any(|it| call.is_some() && it.name.is_empty()) {
                    break;
                }
                launch.unserved.extend(needy);
                return Ok(launch);
            }
        }
        built
    }

    /// Builds a header that counts on what its project includes before it.
    fn in_context(&mut self, glue: &Glue, code: &[u8], call: Option<&CallExpression>) -> Option<Launch> {
        let path = Some(self.code.path).filter(|it| self.language.is_header(it))?;
        let context = context_of(path, &self.language.extensions)?;
        self.other_files.extend(Includes::of(&context, path, &self.options).headers);
        self.values.set("context", context);
        self.with_fellows(|build| build.build_snippet(glue, code, call)).ok()
    }

    /// The error for the imports that the last build did not find, if there were any.
    fn missing_library(&self) -> Option<Error> {
        let (complaint, name) = (self.complaint.borrow(), self.values.text("{source-name}"));
        let source = String::from_utf8_lossy(&self.source);
        // Javac uses the same words for a slip such as `Sytem.out`.
        let is_of_an_import = |error: &&str| {
            let number = cutting::errors_in(error, &name)
                .first()
                .and_then(|it| it.split(':').next()?.parse::<usize>().ok());
            let line =
                number.and_then(|it| source.lines().nth(it.checked_sub(1)?)).unwrap_or_default().trim_start();
            line.starts_with('#') || (line.starts_with("import ") && !line.starts_with("import java."))
        };
        let errors = complaint.lines().filter(|it| self.language.errors.show(Sign::NoLibrary, it));
        let errors: Vec<&str> = errors.filter(is_of_an_import).collect();
        (!errors.is_empty()).then(|| self.explain(&errors.join("\n"), Vec::new()))
    }

    /// Builds the functions of `code`, alone or else in its crate.
    fn build_snippet(
        &mut self,
        glue: &Glue,
        code: &[u8],
        call: Option<&CallExpression>,
    ) -> Result<Launch, Error> {
        self.source = code.to_vec();
        let mut source = self.adapt_source(glue);
        self.keep_package(&source);
        let others: Vec<String> = self.other_files.iter().map(|path| text_of(path)).collect();
        others.iter().for_each(|text| source.outline.adopt_globals_of(text));
        let attempt = |build: &mut Self| {
            let mut entries = Adapters::new(glue, &source, call, &build.values)?;
            others.iter().for_each(|text| entries.add_initialisers_of(text, &source, &build.values));
            for (module, class) in build.in_crate.iter().flat_map(CrateCopy::types_used) {
                entries.add_conversion(&class, Some(module), &build.values);
            }
            build.compile_entries(entries, call)
        };
        let alone = self.try_each(attempt);
        if alone.is_ok() || self.recipe.module.is_none() {
            return alone;
        }
        let Some(copy) = CrateCopy::of(self.code.path, &String::from_utf8_lossy(&self.source)) else {
            return alone;
        };
        let [root, own] = [copy.root, copy.own].map(|at| &copy.modules[at].name);
        self.values.set("edition", &copy.edition).set("source", self.folder.join(root));
        self.values.set("source-name", own);
        (self.copy, self.in_crate) = (Some(own.clone()), Some(copy));
        let failure = attempt(self)?;
        self.launch(failure)
    }

    /// Lets a Java source that stands where its package says stay in that package, among its fellows.
    fn keep_package(&mut self, source: &Snippet) {
        if let Some(package) = &source.package
            && let Some(root) = package_root(package, self.code.path)
        {
            let imports = self.values.text("{imports}") + &format!("import {package}.*;");
            self.values.set("root", root).set("imports", imports);
            self.values
                .set("package", format!("package {package};"))
                .set("package-prefix", format!("{package}."));
        }
    }

    fn adapt_source(&mut self, glue: &Glue) -> Snippet {
        let source = Snippet::new(&self.source, glue);
        source.describe(glue, &mut self.values);
        self.source.clone_from(&source.bytes);
        source
    }

    /// Makes an `attempt` for each of the recipe's tries, until one gives no failure.
    fn try_each(
        &mut self,
        attempt: impl Fn(&mut Self) -> Result<Option<Error>, Error>,
    ) -> Result<Launch, Error> {
        for (name, driver) in &self.recipe.drivers {
            self.write(name, &drivers::read(driver)?)?;
        }
        self.place_source()?;
        let only_try = [Named::new()];
        let tries: &[Named] = if self.recipe.tries.is_empty() { &only_try } else { &self.recipe.tries };
        let mut failure = None;
        for (place, placeholders) in tries.iter().enumerate() {
            for (name, template) in placeholders {
                let value = self.values.word(template);
                self.values.set(name, value);
            }
            if self.code.attempt.is_some_and(|only| only != place) {
                continue;
            }
            self.attempt = place;
            failure = attempt(self)?;
            let is_final = |error: String| {
                diagnostics::is_final(&error) || self.language.errors.show(Sign::NoLibrary, &error)
            };
            if failure.as_ref().is_none_or(|error| is_final(error.to_string())) {
                break;
            }
        }
        self.launch(failure)
    }

    /// How to start what was built, unless that ended in a `failure`.
    fn launch(&self, failure: Option<Error>) -> Result<Launch, Error> {
        let (is_timed, mut variables) = (self.code.purpose.is_timed(), self.environment());
        variables.extend(is_timed.then(|| (TIME_VARIABLE.into(), MILLISECONDS_OF_PASSES.into())));
        if self.code.purpose == Purpose::Sanitize {
            let log = self.folder.join(SANITIZER_LOG);
            let options = format!("detect_leaks=0:handle_abort=1:log_path='{}'", log.display());
            variables.push(("ASAN_OPTIONS".into(), options.into()));
        }
        let (words, folder) = (self.values.words(&self.recipe.run), Some(self.scratch.clone()));
        let (text, home) = (String::from_utf8_lossy(self.code.bytes).into_owned(), self.code.home());
        let working_folders = Some(WorkingFolders::new(text, &home, &self.language.row.project));
        let errors = self.language.errors.clone();
        let (warnings, unserved) = (self.warnings.take(), self.unserved.clone());
        let launch = Launch {
            words,
            variables,
            runs_alone: is_timed,
            starts_warm: self.recipe.starts_warm,
            attempt: self.attempt,
            folder,
            working_folders,
            warnings,
            unserved,
            errors,
        };
        failure.map_or(Ok(launch), Err)
    }

    /// Builds again and again, each time without the entries that did not compile.
    fn compile_entries(
        &mut self,
        mut entries: Adapters,
        call: Option<&CallExpression>,
    ) -> Result<Option<Error>, Error> {
        for (name, text) in entries.files() {
            self.write(&name, text.as_bytes())?;
        }
        // What was first cut from a crate is the cause of any error that comes after.
        let mut cause_of_cuts: Option<Error> = None;
        let mut unlinked = String::new();
        loop {
            entries.describe(&mut self.values);
            self.write_crate(&entries)?;
            let Some(output) = self.compile()? else {
                if let (Some(copy), Some(error)) = (&self.in_crate, &cause_of_cuts) {
                    entries.note_dropped(&copy.modules[copy.own].text, &error.to_string());
                }
                self.complaint.replace(if entries.serves_every_leaper() { String::new() } else { unlinked });
                self.unserved = entries.unserved;
                return Ok(None);
            };
            if self.in_crate.as_mut().is_some_and(|copy| copy.drop_failed_items(&output)) {
                let lacking = crate_copy::missing_imports(&output);
                cause_of_cuts.get_or_insert_with(|| match lacking.is_empty() {
                    true => self.explain(&output, Vec::new()),
                    false => Error::new(format!(
                        "{}\n{}",
                        self.explain(&lacking, Vec::new()),
                        crate_copy::NO_DEPENDENCIES
                    )),
                });
                continue;
            }
            if diagnostics::is_unlinked(&output) {
                let (error, options) = (self.explain(&output, Vec::new()), &self.language.row.drop_unused);
                let options = self.values.words(options);
                if options.first().is_some_and(|option| !self.options.contains(option)) {
                    // Only now, since golfed code may count on where its globals lie.
                    self.options.extend(options);
                } else if entries.give_up_unlinked(&output, &error.to_string()) {
                    unlinked += &output;
                } else {
                    return Ok(Some(error));
                }
                continue;
            }
            let own_file = self.values.text("{source-name}:");
            let is_own_error = |line: &str| line.contains(&own_file) && diagnostics::is_error(line);
            let has_own_error = output.lines().any(is_own_error);
            if has_own_error && !entries.has_guesses() {
                return Ok(Some(cause_of_cuts.unwrap_or_else(|| self.explain(&output, Vec::new()))));
            }
            if !entries.give_up_failed(&output) {
                return Ok(Some(match call {
                    Some(_) => {
                        Error::new(format!("the call does not compile: {}", diagnostics::cause(&output)))
                    }
                    None => cause_of_cuts.unwrap_or_else(|| {
                        self.explain(&entries.likeliest_errors(&output), entries.copies())
                    }),
                }));
            }
        }
    }

    /// Writes the copy of the crate, if the source is built in one.
    fn write_crate(&self, entries: &Adapters) -> Result<(), Error> {
        let Some(copy) = &self.in_crate else { return Ok(()) };
        for (at, module) in copy.modules.iter().enumerate() {
            let mut bytes = format!("{}\n{}", module.text, entries.includes(Some(at))).into_bytes();
            for (place, template) in [(copy.own, &self.recipe.module), (copy.root, &self.recipe.crate_root)] {
                if let Some(template) = template.as_ref().filter(|_| place == at) {
                    bytes = self.values.file(template, &bytes);
                }
            }
            self.write(&module.name, &bytes)?;
        }
        Ok(())
    }

    /// Decides whether `{source}` is the user's file or a copy.
    fn place_source(&mut self) -> Result<(), Error> {
        let known = &self.language.extensions;
        let extension = self.code.path.extension().and_then(|extension| extension.to_str());
        let extension = extension.filter(|extension| known.iter().any(|known| known == extension));
        // Compilers go by the extension, and interpreters do not.
        let is_usable = self.code.is_whole_file && (extension.is_some() || self.recipe.build.is_empty());
        let runs_as_it_is = is_usable && self.recipe.copy.is_none() && self.source == self.code.bytes;
        if runs_as_it_is && !(self.code.is_snapshot && self.language.row.project.in_place) {
            let path = self.values.word("{path}");
            self.values.set("source", path);
            return Ok(());
        }
        let extension = extension.or(known.first().map(String::as_str)).unwrap_or("txt");
        let name = match &self.recipe.copy_name {
            _ if runs_as_it_is => self.place_among_neighbours()?,
            Some(template) => self.values.text(template),
            None => format!("knightcheck_source.{extension}"),
        };
        self.values.set("source", self.folder.join(&name)).set("source-name", &name);
        self.copy = Some(name);
        Ok(())
    }

    /// Makes room for a snapshot in a copy of the user's folder, where its compiler finds the modules beside it.
    fn place_among_neighbours(&self) -> Result<String, Error> {
        let needs = mirror::Needs { modules: self.language.extensions.clone(), ..Default::default() };
        let path = mirrored(self.code, self.folder, &needs)?;
        Ok(path.strip_prefix(self.folder).unwrap_or(&path).to_string_lossy().into_owned())
    }

    /// Writes the recipe's files and builds them. Gives the compiler's output if it fails.
    fn compile(&self) -> Result<Option<String>, Error> {
        // A header may be included again by one that it includes, and `#pragma once` would not know a copy.
        let is_as_saved = self.code.is_whole_file && !self.code.is_snapshot && self.source == self.code.bytes;
        let is_circular =
            self.other_files.iter().any(|it| self.code.path.canonicalize().is_ok_and(|own| own == *it));
        let code = if is_as_saved && is_circular {
            self.values.text("#include \"{path}\"").into()
        } else {
            self.source.clone()
        };
        let copy = self
            .copy
            .iter()
            .filter(|_| self.in_crate.is_none())
            .map(|name| (name, self.recipe.copy.as_deref().unwrap_or("{code}")));
        for (name, template) in copy.chain(self.recipe.write.iter().map(|(name, it)| (name, it.as_str()))) {
            self.write(name, &self.values.file(template, &code))?;
        }
        let mut words = self.values.words(&self.recipe.build);
        let more = self.values.words(match (self.code.purpose, &self.language.row.switch) {
            (Purpose::Sanitize, _) => &self.language.row.sanitize,
            (Purpose::Switch, Some(switch)) => &switch.options,
            _ => &[],
        });
        // With the sanitizers, the warnings are wanted too.
        words.retain(|word| word != "-w" || self.code.purpose != Purpose::Sanitize);
        if let Some(header) = large_header(self.language, self.code).filter(|_| self.attempt == 0)
            && let Some(folder) = cache_folder().and_then(|cache| header.folder(&cache, &self.values, &more))
        {
            words.extend(self.values.clone().set("include", folder).words(&header.options));
        }
        words.extend(more);
        let Some((program, arguments)) = words.split_first() else { return Ok(None) };
        let mut command = surroundings::command(program, self.folder, self.folder);
        command.args(arguments).args(&self.options).envs(self.environment());
        let mut writable = vec![self.folder.to_owned()];
        if self.language.row.environment.values().any(|it| it.contains("{cache}")) {
            writable.extend(cache_folder().filter(|it| fs::create_dir_all(it).is_ok()));
        }
        match run_tool(Invocation { command, writable: Some(writable), has_deep_stack: false }) {
            Ok((false, output)) => {
                self.complaint.replace(output.clone());
                Ok(Some(output))
            }
            Ok((true, warnings)) => {
                self.complaint.take();
                self.warnings.replace(warnings);
                Ok(None)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(tool::missing(&program.to_string_lossy()))
            }
            Err(error) => Err(Error::in_file(Path::new(program), error)),
        }
    }

    /// The error for a compiler's `output`. Each of `copies` is a further file that holds the user's lines.
    fn explain(&self, output: &str, mut copies: Vec<String>) -> Error {
        if self.code.purpose == Purpose::Switch {
            return Error::new(output);
        }
        copies.extend(self.copy.clone());
        let mut lines = diagnostics::trimmed(output, self.folder, &copies, self.code.path);
        if let Some(copy) = &self.in_crate {
            let home = diagnostics::shown(&copy.home).display();
            lines = format!("\n{lines}")
                .replace(&format!("\n{}", crate_copy::FOLDER), &format!("\n{home}"))
                .split_off(1);
        }
        if diagnostics::is_unlinked(output) {
            let sources = self.language.sources_defining(&diagnostics::missing_names(output), self.code.path);
            let words = sources.iter().map(|it| shell_word(&diagnostics::shown(it).to_string_lossy()));
            let options: String = words.map(|word| format!(" --build-arg {word}")).collect();
            lines += "\nTo build it with another source file, add";
            lines += if options.is_empty() { " --build-arg FILE" } else { &options };
        }
        Error::new(if lines.is_empty() { "the compiler failed without a message" } else { &lines })
    }

    fn environment(&self) -> Vec<(String, OsString)> {
        let row = &self.language.row;
        let mut variables: Vec<(String, OsString)> =
            row.environment.iter().map(|(name, value)| (name.clone(), self.values.word(value))).collect();
        for (name, template) in row.search_paths.iter().filter(|_| self.copy.is_some()) {
            let mut paths = self.values.word(template);
            if let Some(inherited) = env::var_os(name).filter(|paths| !paths.is_empty()) {
                paths.extend([LIST_SEPARATOR.into(), inherited]);
            }
            variables.push((name.clone(), paths));
        }
        variables
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        scratch::create(&self.folder.join(name), |path| fs::write(path, bytes))
    }
}

/// The header to take from the cache for `code`. A build for timing is too rare to be worth a large file there.
fn large_header<'a>(language: &'a Language, code: &Code<'_>) -> Option<&'a LargeHeader> {
    let header = language.row.large_header.as_ref()?;
    let is_opened = header.opens(&language.without_comments(&String::from_utf8_lossy(code.bytes)));
    (is_opened && !code.purpose.is_timed()).then_some(header)
}

/// Gives the build in `folder` what it needs of the project of `code`. Returns the path of the user's file there.
fn place_project(language: &Language, code: &Code<'_>, folder: &Path) -> Result<PathBuf, Error> {
    let needs = &language.row.project;
    mirror::copy_versions(&[&code.home(), &env::current_dir().unwrap_or_default()], folder, needs);
    if needs.in_place { Ok(code.path.to_owned()) } else { mirrored(code, folder, needs) }
}

/// The path of `code` in a copy of its project, which is made in `folder` unless it is there.
fn mirrored(code: &Code<'_>, folder: &Path, needs: &mirror::Needs) -> Result<PathBuf, Error> {
    let home = code.home();
    let path = mirror::place(folder, &home.join(code.path.file_name().unwrap_or_default()));
    if !path.exists() {
        scratch::create(&path, |path| fs::write(path, code.bytes))?;
        mirror::copy(folder, &home, &String::from_utf8_lossy(code.bytes), needs);
    }
    Ok(path)
}

/// Where a compiler may keep what it has built of its own library. No solver may write there.
fn cache_folder() -> Option<PathBuf> {
    let usual = || Some(env::home_dir()?.join(".cache"));
    Some(env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(usual)?.join("knightcheck"))
}
