//! A snippet made into something that compiles, with every line at its own number.

use super::recipe::Glue;
use super::template::Values;
use crate::facts::outline::{Enclosure, Outline};
use std::collections::BTreeSet;
use std::ops::Range;

/// A source in a language with braces.
pub struct Snippet {
    /// What the compiler gets.
    pub bytes: Vec<u8>,
    /// What the outline's places refer to. It still holds any lambda that `bytes` has lost.
    pub text: String,
    pub outline: Outline,
    /// The package whose declaration was taken out.
    pub package: Option<String>,
}

impl Snippet {
    pub fn new(bytes: &[u8], glue: &Glue) -> Self {
        let mut source = Self::read(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).to_vec());
        if glue.needs_utf8 {
            source.bytes = source.text.clone().into_bytes();
        }
        if let Some(package) = source.outline.package.clone().filter(|_| glue.loose_functions.is_some()) {
            let name =
                source.text[package.clone()].trim_start_matches("package").trim_matches([' ', ';']).into();
            blank(&mut source.bytes, package);
            source = Self { package: Some(name), ..Self::read(source.bytes) };
        }
        let functions = &source.outline.functions;
        if let Some(wrapper) = &glue.loose_functions
            && functions.iter().any(|function| function.scopes.is_empty() && function.lambda.is_none())
        {
            let after_imports = source.outline.imports_end..source.bytes.len();
            wrap(&mut source.bytes, after_imports, wrapper);
            source = Self { package: source.package, ..Self::read(source.bytes) };
        }
        for function in source.outline.functions.iter().rev().filter(|function| function.scopes.is_empty()) {
            let Some(statement) = function.lambda.as_ref().map(|it| it.statement.clone()) else { continue };
            let is_item =
                ["const ", "static ", "pub "].iter().any(|it| source.text[statement.clone()].starts_with(it));
            match &glue.bare_lambda {
                Some(wrapper) if function.name.is_empty() => wrap(&mut source.bytes, statement, wrapper),
                None if glue.lambda.is_some() && !is_item => blank(&mut source.bytes, statement),
                _ => {}
            }
        }
        source
    }

    fn read(bytes: Vec<u8>) -> Self {
        let text = text_byte_for_byte(&bytes);
        Self { outline: Outline::of(&text), bytes, text, package: None }
    }

    /// Sets the placeholders that say something of the whole source.
    pub fn describe(&self, glue: &Glue, values: &mut Values) {
        let Outline { functions, classes, .. } = &self.outline;
        let outermost = || classes.iter().filter(|class| class.scopes.is_empty());
        let class = outermost().find(|class| class.is_public).or(outermost().next());
        let class = class.map_or("Object", |class| &class.name);
        let public = outermost().find(|class| class.is_public).map_or("knightcheck_source", |it| &it.name);
        let main = functions.iter().filter(|it| it.name == "main").min_by_key(|it| !it.is_static);
        values
            .set("class", class)
            .set("public-class", public)
            .set("main-class", main.map_or(class.into(), |main| glue.path(&main.scopes, None)))
            .set("imports", self.text[..self.outline.imports_end].split(';').map(import).collect::<String>())
            .set("missing-classes", self.missing_classes(glue));
    }

    /// Declarations of the classes that a judge would have supplied, such as `Solution`.
    fn missing_classes(&self, glue: &Glue) -> String {
        let functions = || self.outline.functions.iter().filter(|function| function.scopes.len() == 1);
        let owners: BTreeSet<&str> = functions().filter_map(|function| function.owner()).collect();
        let declare = |owner: &str| {
            let members = functions().filter(|function| function.owner() == Some(owner));
            let members: String =
                members.map(|it| Values::default().set("header", &it.header).text(&glue.member)).collect();
            Values::default().set("name", owner).set("members", members).text(&glue.missing_class)
        };
        owners.into_iter().filter(|owner| !self.outline.defines(owner)).map(declare).collect()
    }
}

impl Glue {
    /// A name as it is written from outside its scopes.
    pub fn path(&self, scopes: &[Enclosure], name: Option<&str>) -> String {
        let parts = scopes.iter().map(|scope| scope.name.as_str()).chain(name);
        parts.filter(|part| !part.is_empty()).collect::<Vec<&str>>().join(&self.separator)
    }
}

/// `bytes` with `?` for each that is not UTF-8, so that a place in the text is a place in the bytes.
pub fn text_byte_for_byte(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len())).collect()
}

/// The import that ends `statement`, on one line and without the comments above it.
fn import(statement: &str) -> String {
    let last_line = statement.lines().last().unwrap_or_default().trim();
    if last_line.starts_with("import ") { format!("{last_line};") } else { String::new() }
}

fn blank(bytes: &mut [u8], range: Range<usize>) {
    bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

fn wrap(bytes: &mut Vec<u8>, range: Range<usize>, template: &str) {
    let wrapped = Values::default().file(template, &bytes[range.clone()]);
    bytes.splice(range, wrapped);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    fn adapted(language: &str, code: &[u8]) -> Vec<u8> {
        Snippet::new(code, Languages::built_in().named(language).unwrap().row.glue.as_ref().unwrap()).bytes
    }

    #[test]
    fn a_snippet_is_completed_without_moving_its_lines() {
        assert_eq!(
            adapted("java", b"package p;\nimport a.B;\nint f(){}"),
            b"          \nimport a.B; class Solution { \nint f(){}\n}"
        );
        assert_eq!(adapted("cpp", b"//\xff\n[](int a){}"), b"//\xff\nauto f = [](int a){};");
        assert_eq!(adapted("rust", b"use a;|b|\nb"), b"use a;   \n ");
    }
}
