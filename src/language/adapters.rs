//! The code that joins a compiled driver to each function of a source.
//!
//! Each entry has a file of its own. A compiler's errors then tell which entries cannot be served.

use super::hints::has_word;
use super::recipe::Glue;
use super::snippet::Snippet;
use super::template::Values;
use super::{CallExpression, diagnostics};
use crate::facts::Signature;
use crate::facts::calls::Calls;
use crate::facts::names;
use crate::facts::outline::{Class, Function, Outline, Parameter};
use crate::facts::tables::{Table, tables};
use crate::facts::words::identifiers;
use crate::run::records::FIELD;
use crate::text::Error;
use std::collections::BTreeSet;

const STEM: &str = "knightcheck_entry_";

/// What becomes of an entry that does not compile.
#[derive(Clone, Copy, PartialEq)]
enum Fallback {
    /// It stays in the list, and answers `?`.
    Function,
    /// It is left out. It holds the user's own code, or a guess at its types, so one such must remain.
    Candidate,
    /// It is left out, since it may be no table after all.
    Table,
    /// It is left out, and was never in the list.
    Conversion,
}

struct Adapter {
    fallback: Fallback,
    values: Values,
    /// The text of its file, while it is served by one.
    file: Option<String>,
    is_given_up: bool,
    /// The place of its function in the outline.
    function: Option<usize>,
    /// The other file of the project that must include it, by its place.
    module: Option<usize>,
}

impl Adapter {
    fn unserved(&self, why: &str) -> Signature {
        let (name, count) = (self.values.text("{name}"), self.values.text("{most}").parse().unwrap_or(1));
        Signature {
            is_table: name.ends_with("[]"),
            name: name.trim_end_matches("[]").into(),
            least: count,
            most: count,
            names_used: self.values.text("{words}"),
            obstacle: Some(why.into()),
            ..Signature::default()
        }
    }
}

pub struct Adapters<'a> {
    glue: &'a Glue,
    calls: Calls<'a>,
    tables: Vec<Table>,
    entries: Vec<Adapter>,
    /// The initialisers of other files, each with the place of its entry.
    outside_initialisers: Vec<(usize, Function)>,
    /// The functions and tables that are not served, and why.
    pub unserved: Vec<Signature>,
    has_guesses: bool,
    /// Whether the entries name types that the source may not.
    needs_headers: bool,
}

impl<'a> Adapters<'a> {
    pub fn new(
        glue: &'a Glue,
        source: &'a Snippet,
        call: Option<&CallExpression>,
        values: &Values,
    ) -> Result<Self, Error> {
        let (outline, calls) = (&source.outline, Calls::of(&source.outline));
        let tables =
            tables(outline, &source.text, &values.text("{stem}"), &calls, &calls.initialisers(&|_| true));
        let (entries, outside_initialisers, unserved) = Default::default();
        let mut entries = Self {
            glue,
            calls,
            tables,
            entries,
            outside_initialisers,
            unserved,
            has_guesses: false,
            needs_headers: false,
        };
        if let Some(call) = call {
            entries.add_call(call, source, values)?;
        }
        for (at, function) in outline.functions.iter().enumerate().filter(|(_, it)| it.name != "main") {
            // With a call, only what fills the tables is still needed.
            if call.is_none() || entries.calls.is_initialiser(at) {
                let first = entries.entries.len();
                entries.add_function(function, source, values, call.is_none());
                entries.entries[first..].iter_mut().for_each(|entry| entry.function = Some(at));
            }
        }
        if call.is_none() {
            (0..entries.tables.len()).for_each(|at| entries.add_table(at, values));
        }
        outline.classes.iter().for_each(|class| entries.add_conversion(class, None, values));
        Ok(entries)
    }

    /// Adds the initialisers of another file of the build, which has this `text`, that fill what `source` uses.
    pub fn add_initialisers_of(&mut self, text: &str, source: &Snippet, values: &Values) {
        let outline = Outline::of(text);
        let calls = Calls::of(&outline);
        let used = calls.reached(&source.text);
        let is_read = |global: &str| has_word(&source.text, global) || used.iter().any(|it| it.uses(global));
        for at in calls.initialisers(&|_| true) {
            if calls.filled_by(at).into_iter().any(is_read) {
                let words: Vec<&str> = calls.with_callees(at).into_iter().map(|it| &*it.words).collect();
                let function = Function { words: words.join(" "), ..outline.functions[at].clone() };
                self.outside_initialisers.push((self.entries.len(), function.clone()));
                self.add_function(&function, source, values, false);
            }
        }
    }

    /// The entries to call first: those of other files, and then those of the source that they do not call.
    fn initialisers(&self) -> Vec<&Adapter> {
        let served = |at: usize| self.entries.iter().find(|it| it.function == Some(at) && !it.is_given_up);
        let own = self.calls.initialisers(&|at| served(at).is_some());
        let has_run = self
            .calls
            .run_at_load()
            .into_iter()
            .chain(own.iter().flat_map(|&at| self.calls.with_callees(at)));
        let has_run: Vec<&Function> = has_run.collect();
        let is_needed = |(at, function): &&(usize, Function)| {
            !self.entries[*at].is_given_up && !has_run.iter().any(|it| it.uses(&function.name))
        };
        let outside: Vec<&(usize, Function)> = self.outside_initialisers.iter().filter(is_needed).collect();
        let is_left = |entry: &&Adapter| !outside.iter().any(|(_, it)| it.uses(&entry.values.text("{name}")));
        let own = own.into_iter().filter_map(served).filter(is_left);
        outside.iter().map(|(at, _)| &self.entries[*at]).chain(own).collect()
    }

    /// Lets a struct of one field, or an enum, stand for a number. It may be in another `module` of the project.
    pub fn add_conversion(&mut self, class: &Class, module: Option<usize>, values: &Values) {
        let (glue, mut values) = (self.glue, values.clone());
        values
            .set("name", glue.path(&class.scopes, Some(&class.name)))
            .set("variants", class.variants.join(" "));
        values.set("field", class.only_field.as_deref().unwrap_or_default());
        let template = match &class.only_field {
            Some(_) => &glue.newtype,
            None if class.variants.is_empty() => return,
            None => &glue.enumeration,
        };
        self.add(Fallback::Conversion, values, template.as_ref());
        self.entries.last_mut().into_iter().for_each(|entry| entry.module = module);
    }

    fn add_table(&mut self, at: usize, values: &Values) {
        let (glue, table) = (self.glue, &self.tables[at]);
        let lengths = table.lengths.as_ref().map(|it| glue.path(&it.scopes, Some(&it.name)));
        let apart = lengths.as_ref().filter(|_| glue.length.is_empty());
        let apart = apart.map(|lengths| format!("the lengths of its lists are in {lengths}"));
        if let Some(obstacle) = table.obstacle.as_ref().or(apart.as_ref()) {
            return self.unserved.push(table.signature(Some(obstacle.clone())));
        }
        let index = |at: usize| declared("int {name}", &format!("kc_{at}"));
        let (name, scopes, words) = (table.variable.clone(), table.scopes.clone(), table.words.clone());
        let parameters = (0..table.indices).map(index).collect();
        let mut values =
            self.described(&Function { name, scopes, words, parameters, ..Function::default() }, values);
        values.set("name", format!("{}[]", table.name)).set("suffix", &table.suffix);
        let length = lengths.map(|lengths| values.set("lengths", lengths).text(&glue.length));
        let callee = glue.shared_callee.as_ref().filter(|_| table.is_a_member).unwrap_or(&glue.callee);
        let callee = values.text(callee);
        values.set("length", length.unwrap_or_default()).set("callee", callee);
        if glue.table.is_some() || !glue.table_row.is_empty() {
            self.add(Fallback::Table, values, glue.table.as_ref());
        }
    }

    fn add(&mut self, fallback: Fallback, mut values: Values, template: Option<&String>) {
        values.set("entry", format!("{STEM}{}", self.entries.len()));
        let file = template.map(|template| values.text(template));
        self.entries.push(Adapter {
            fallback,
            file,
            values,
            is_given_up: false,
            function: None,
            module: None,
        });
    }

    fn add_call(&mut self, call: &CallExpression, source: &Snippet, values: &Values) -> Result<(), Error> {
        let parameter = |(name, kind): &(String, &str)| match self.glue.kinds.get(*kind) {
            Some(declaration) => Ok(declared(declaration, name)),
            None => Err(Error::new(format!("the table of languages gives no type for `{name}`"))),
        };
        let parameters = call.variables.iter().map(parameter).collect::<Result<Vec<Parameter>, Error>>()?;
        let mut values = self.described(&Function { parameters, ..Function::default() }, values);
        let lambdas = source.outline.functions.iter().filter_map(|it| Some((it, it.lambda.as_ref()?)));
        let bindings =
            lambdas.filter(|(function, _)| function.scopes.is_empty()).map(|(function, lambda)| {
                let mut values = self.described(function, &values);
                values.set("body", &source.text[lambda.body.clone()]).text(&self.glue.binding)
            });
        let bindings: String = bindings.collect();
        self.needs_headers = true;
        let words: Vec<&str> = identifiers(&call.expression).collect();
        values.set("expression", &call.expression).set("bindings", bindings).set("words", words.join(" "));
        self.add(Fallback::Candidate, values, self.glue.call.as_ref());
        Ok(())
    }

    fn add_function(&mut self, function: &Function, source: &Snippet, values: &Values, is_listed: bool) {
        let glue = self.glue;
        if glue.made_method.is_some() && needs_a_new_instance(function, &source.outline) {
            let function = Function { parameters: function.parameters[1..].to_vec(), ..function.clone() };
            let mut values = self.described(&function, values);
            values.set("is-listed", is_listed.to_string());
            return self.add(Fallback::Function, values, glue.made_method.as_ref());
        }
        let is_copied = function.lambda.is_some() && function.scopes.is_empty() && glue.lambda.is_some();
        let is_method = !function.is_static && function.owner().is_some_and(|it| source.outline.defines(it));
        let template = match (is_copied, is_method) {
            (true, _) => glue.lambda.as_ref(),
            (_, true) => glue.method.as_ref().or(glue.function.as_ref()),
            _ => glue.function.as_ref(),
        };
        let is_guessed = function.parameters.iter().any(|parameter| !parameter.is_typed)
            && (is_copied || glue.bare_lambda.is_some());
        self.has_guesses |= is_guessed;
        self.needs_headers |= is_guessed;
        let variants: Vec<Function> = match is_guessed {
            true => glue.usual_types.iter().map(|usual| typed_as(function, usual)).collect(),
            false => vec![function.clone()],
        };
        for variant in variants {
            let mut values = self.described(&variant, values);
            values.set("is-listed", is_listed.to_string());
            if let Some(lambda) = &function.lambda {
                let lines_above = source.text[..lambda.body.start].matches('\n').count();
                values.set("body", "\n".repeat(lines_above) + &source.text[lambda.body.clone()]);
            }
            let callee = match &glue.shared_callee {
                Some(shared) if is_method && self.needs_the_shared_instance(function) => shared,
                _ if is_method => &glue.method_callee,
                _ => &glue.callee,
            };
            let callee = values.text(callee);
            let counts = variant.least_arguments()..=variant.parameters.len();
            let arity = |count: usize| {
                let mut values = self.with_parameters(&variant.parameters[..count], &values);
                values.set("callee", &callee).text(&glue.arity)
            };
            let arities: String = counts.map(arity).collect();
            values.set("arities", arities);
            self.add(
                if is_copied || is_guessed { Fallback::Candidate } else { Fallback::Function },
                values,
                template,
            );
        }
    }

    /// Whether `method` fills a member's table, or gives attacks from one that such a method fills.
    fn needs_the_shared_instance(&self, method: &Function) -> bool {
        let mut filled = self.tables.iter().filter(|it| it.is_a_member && it.obstacle.is_none());
        let reached = [vec![method], self.calls.reached(&method.words)].concat();
        let is_for_tables = method.parameters.is_empty() || names::attacker(&method.name).is_some();
        is_for_tables && filled.any(|table| reached.iter().any(|it| it.uses(&table.variable)))
    }

    fn described(&self, function: &Function, values: &Values) -> Values {
        let glue = self.glue;
        let mut values = self.with_parameters(&function.parameters, values);
        let variable = if function.name.is_empty() { "f" } else { &function.name };
        let namespaces = (1..=function.scopes.len()).map(|depth| &function.scopes[..depth]);
        let usings: String = namespaces
            .filter(|scopes| scopes.last().is_some_and(|it| it.is_namespace && !it.name.is_empty()))
            .map(|scopes| Values::default().set("name", glue.path(scopes, None)).text(&glue.using))
            .collect();
        // A function that fills a table is a part of that table, and no user of it.
        let is_filled =
            |word: &str| function.assigns(word) && self.tables.iter().any(|it| it.variable == word);
        let words = function.words.split(' ').filter(|word| !is_filled(word));
        values
            .set("name", &function.name)
            .set("variable", variable)
            .set("qualified", glue.path(&function.scopes, Some(variable)))
            .set("owner", glue.path(&function.scopes, None))
            .set("usings", usings)
            .set("least", function.least_arguments().to_string())
            .set("most", function.parameters.len().to_string())
            .set("words", words.collect::<Vec<&str>>().join(" "))
            .set("parameters", function.parameters.iter().map(plain_name).collect::<Vec<String>>().join(","))
            .set("is-setup", "false")
            .set("is-listed", "true");
        values
    }

    fn with_parameters(&self, parameters: &[Parameter], values: &Values) -> Values {
        let each = |template: &str| -> Vec<String> {
            let fill = |(index, parameter): (usize, &Parameter)| {
                let name = if parameter.name.is_empty() { &format!("kc_{index}") } else { &parameter.name };
                Values::default()
                    .set("index", index.to_string())
                    .set("before", &parameter.before)
                    .set("name", name)
                    .set("after", &parameter.after)
                    .text(template)
            };
            parameters.iter().enumerate().map(fill).collect()
        };
        let mut values = values.clone();
        values
            .set("count", parameters.len().to_string())
            .set("declarations", each("{before}{name}{after}").join(", "))
            .set("conversions", each(&self.glue.conversion).concat())
            .set("arguments", each(&self.glue.argument).join(", "));
        values
    }

    /// The name and the text of each entry's file.
    pub fn files(&self) -> impl Iterator<Item = (String, &str)> {
        self.entries.iter().filter_map(|it| Some((self.file_name(it), it.file.as_deref()?)))
    }

    /// The files that hold a lambda of the user's, at its own lines.
    pub fn copies(&self) -> Vec<String> {
        let copies =
            self.entries.iter().filter(|it| it.fallback == Fallback::Candidate && self.glue.lambda.is_some());
        copies.map(|entry| self.file_name(entry)).collect()
    }

    fn file_name(&self, entry: &Adapter) -> String {
        entry.values.text("{entry}.") + &self.glue.extension
    }

    /// Sets the placeholders through which the main file reaches the entries.
    pub fn describe(&self, values: &mut Values) {
        let glue = self.glue;
        let row = |entry: &Adapter| match (&entry.file, entry.fallback) {
            (_, Fallback::Conversion) => "",
            (Some(_), _) => &glue.row,
            (None, Fallback::Function) => &glue.row_without_file,
            (None, Fallback::Table) => &glue.table_row,
            (None, Fallback::Candidate) => "",
        };
        // A driver prints an entry's words as they are, so the next field of its record can go with them.
        let listed = |entry: &Adapter| {
            let words = entry.values.text(&format!("{{words}}{FIELD}{{parameters}}"));
            entry.values.clone().set("words", words).text(row(entry))
        };
        let mut rows: String = self.entries.iter().map(listed).collect();
        // The driver calls the initialisers in the order of their rows, so each gets a second one.
        for entry in self.initialisers() {
            rows += &entry.values.clone().set("is-listed", "false").set("is-setup", "true").text(row(entry));
        }
        values
            .set("includes", self.includes(None))
            .set("rows", rows)
            .set("usual-headers", if self.needs_headers { glue.usual_headers.as_str() } else { "" });
    }

    /// The lines that bring in the entries of the user's file, or those of another `module`.
    pub fn includes(&self, module: Option<usize>) -> String {
        let served = self.entries.iter().filter(|entry| entry.file.is_some() && entry.module == module);
        served.map(|entry| entry.values.text(&self.glue.include)).collect()
    }

    /// Whether `entry` has one of these names, or comes to use one.
    fn needs_any(&self, entry: &Adapter, missing: &BTreeSet<&str>) -> bool {
        let mut words = entry.values.text("{entry} {variable} {words}");
        // A table is of no use without the functions that fill it.
        for _ in 0..2 {
            words.extend(self.calls.reached(&words).into_iter().flat_map(|it| [" ", &it.words]));
            let is_read = |it: &&Table| identifiers(&words).any(|word| word == it.variable);
            let read: Vec<&Table> = self.tables.iter().filter(is_read).collect();
            let is_a_filler = entry.function.is_some_and(|at| self.calls.is_initialiser(at));
            words.extend(read.into_iter().filter(|_| !is_a_filler).flat_map(|it| [" ", &it.words]));
        }
        identifiers(&words).any(|word| missing.contains(word))
    }

    /// The functions and tables that need any of the `missing` names, which are missing for the reason `why`.
    pub fn needing(&self, missing: &BTreeSet<&str>, why: &str) -> Vec<Signature> {
        let listed = self.entries.iter().filter(|it| it.fallback != Fallback::Conversion);
        listed.filter(|it| self.needs_any(it, missing)).map(|it| it.unserved(why)).collect()
    }

    /// Whether some entry gives a leaper's attacks, and none that does was given up.
    pub fn serves_every_leaper(&self) -> bool {
        let is_for_one = |it: &&Adapter| {
            it.fallback == Fallback::Table || names::attacker(&it.values.text("{name}")).is_some()
        };
        let mut leapers = self.entries.iter().filter(is_for_one).peekable();
        leapers.peek().is_some() && leapers.all(|it| !it.is_given_up)
    }

    /// Gives up the entries that need what a linker's `output` lacks, which is `why`. False if that cannot help.
    pub fn give_up_unlinked(&mut self, output: &str, why: &str) -> bool {
        let missing = diagnostics::unlinked_names(output);
        let served = || (0..self.entries.len()).filter(|&at| self.entries[at].file.is_some());
        let mut unlinked: Vec<usize> =
            served().filter(|&at| self.needs_any(&self.entries[at], &missing)).collect();
        if unlinked.is_empty() {
            // The need may hide in a header. What is for no leaper is then the likeliest to have it.
            let is_for_a_leaper = |entry: &Adapter| {
                let name = entry.values.text("{name}");
                entry.fallback != Fallback::Function
                    || names::attacker(&name).is_some()
                    || names::sets_up(&name)
            };
            unlinked = served().filter(|&at| !is_for_a_leaper(&self.entries[at])).collect();
        }
        for &at in &unlinked {
            let entry = &mut self.entries[at];
            (entry.file, entry.is_given_up) = (None, true);
            self.unserved.push(entry.unserved(why));
        }
        let is_listed = |it: &Adapter| it.file.is_some() && it.values.text("{is-listed}") == "true";
        !unlinked.is_empty() && self.entries.iter().any(is_listed)
    }

    /// Notes that the functions and tables which are no longer in `code` were dropped from it, and `why`.
    pub fn note_dropped(&mut self, code: &str, why: &str) {
        for entry in self.entries.iter().filter(|it| it.is_given_up && it.fallback != Fallback::Conversion) {
            if !has_word(code, &entry.values.text("{variable}")) {
                self.unserved.push(entry.unserved(why));
            }
        }
    }

    /// Whether an error in the user's own file may be the fault of an entry.
    pub fn has_guesses(&self) -> bool {
        self.has_guesses
    }

    /// Gives up the entries that a compiler's `output` names. False if building again cannot help.
    pub fn give_up_failed(&mut self, output: &str) -> bool {
        let mut has_changed = false;
        for rest in output.split(STEM).skip(1) {
            let digits = &rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())];
            if let Some(entry) = digits.parse().ok().and_then(|index: usize| self.entries.get_mut(index)) {
                if entry.fallback == Fallback::Table && entry.file.is_some() {
                    self.unserved.push(entry.unserved("its type is not one that knightcheck can read"));
                }
                has_changed |= entry.file.take().is_some();
                entry.is_given_up = true;
            }
        }
        let has =
            |fallback: Fallback| self.entries.iter().any(|it| it.fallback == fallback && it.file.is_some());
        let had_candidates = self.entries.iter().any(|entry| entry.fallback == Fallback::Candidate);
        let has_named_others = self.has_guesses && has(Fallback::Function);
        has_changed && (!had_candidates || has(Fallback::Candidate) || has_named_others)
    }

    /// The part of `output` on the lambda's copy with the fewest errors, whose types are the likeliest.
    pub fn likeliest_errors(&self, output: &str) -> String {
        let errors = |name: &String| output.lines().filter(|line| line.contains(name)).collect::<Vec<&str>>();
        let fewest = self.copies().iter().map(errors).filter(|it| !it.is_empty()).min_by_key(Vec::len);
        fewest.map_or_else(|| output.to_owned(), |lines| lines.join("\n"))
    }
}

/// Whether `function` is a Rust method of a struct that is made by a `new()` and is no mere number.
fn needs_a_new_instance(function: &Function, outline: &Outline) -> bool {
    let is_new =
        |it: &Function| it.name == "new" && it.parameters.is_empty() && it.owner() == function.owner();
    let is_a_number = |it: &Class| Some(&*it.name) == function.owner() && it.only_field.is_some();
    function.parameters.len() > 1
        && function.parameters[0].name == "&self"
        && outline.functions.iter().any(is_new)
        && !outline.classes.iter().any(is_a_number)
}

/// A parameter's name without `mut` or `&`. It is empty for a pattern, such as `(x, y)`.
fn plain_name(parameter: &Parameter) -> String {
    let name = identifiers(&parameter.name).next_back().filter(|_| !parameter.name.contains(','));
    name.unwrap_or_default().into()
}

/// The parameter that a template such as `int {name}[8]` declares.
fn declared(template: &str, name: &str) -> Parameter {
    let (before, after) = template.split_once("{name}").unwrap_or((template, ""));
    Parameter {
        before: before.into(),
        name: name.into(),
        after: after.into(),
        is_typed: true,
        is_optional: false,
    }
}

fn typed_as(function: &Function, usual: &str) -> Function {
    let mut typed = function.clone();
    for parameter in typed.parameters.iter_mut().filter(|parameter| !parameter.is_typed) {
        *parameter = declared(usual, &parameter.name);
    }
    typed
}
