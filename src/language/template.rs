//! Placeholders such as `{source}`. Braces round anything else stay, so a template can hold code.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::rc::Rc;

/// `template` with each placeholder that has a `value` filled in.
pub fn fill<T: AsRef<OsStr>>(template: &str, value: impl Fn(&str) -> Option<T>) -> OsString {
    let mut pieces = template.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_ref(), rest.as_ref()]),
            None => filled.extend([OsStr::new("{"), piece.as_ref()]),
        }
    }
    filled
}

/// What each placeholder stands for. Each function of a source has a copy, so the copies share their texts.
#[derive(Clone, Default)]
pub struct Values(BTreeMap<Rc<str>, Rc<OsStr>>);

impl Values {
    pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) -> &mut Self {
        self.0.insert(name.into(), value.as_ref().into());
        self
    }

    /// `template` filled in, in one pass: a value is never searched for placeholders.
    pub fn word(&self, template: &str) -> OsString {
        fill(template, |name| self.0.get(name))
    }

    pub fn words(&self, templates: &[String]) -> Vec<OsString> {
        templates.iter().map(|template| self.word(template)).collect()
    }

    pub fn text(&self, template: &str) -> String {
        self.word(template).to_string_lossy().into_owned()
    }

    /// A file in which `{code}` stands for `code`, which need not be UTF-8.
    pub fn file(&self, template: &str, code: &[u8]) -> Vec<u8> {
        let pieces: Vec<Vec<u8>> = template.split("{code}").map(|piece| self.text(piece).into()).collect();
        pieces.join(code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_are_filled_and_only_once() {
        let mut values = Values::default();
        values.set("a", "{b}").set("b", "2");
        assert_eq!(values.text("f(){{a}{b}{c}} {"), "f(){{b}2{c}} {");
        assert_eq!(values.file("{b}{code};", b"\xff{b}"), b"2\xff{b};");
    }
}
