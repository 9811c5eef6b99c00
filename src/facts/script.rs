//! The outline of a script, from what its driver lists once it has loaded. `run/records.rs` defines the fields.

use super::outline::{Enclosure, Function, Global, Outline, Parameter};

/// A table with no larger number than this holds scores or squares, and no masks.
const LARGEST_SCORE: f64 = 1e6;

impl Outline {
    /// Adds the function that a `%` record describes.
    pub fn add_listed_function(&mut self, [name, count, result, assigned, words]: [&str; 5]) {
        let (scopes, name) = scoped(if name.is_empty() { "main" } else { name });
        if let Some(main) = self.functions.iter_mut().find(|it| it.name == "main" && name == "main") {
            return main.words.extend([" ", words]);
        }
        self.functions.push(Function {
            name,
            scopes,
            is_static: true,
            parameters: vec![Parameter::default(); count.parse().unwrap_or(1)],
            result: result.into(),
            words: words.into(),
            assigned: assigned.split(' ').map(String::from).collect(),
            ..Function::default()
        });
    }

    /// Adds the variable that a `$` record describes. Its type is spelt as C would have it.
    pub fn add_listed_variable(&mut self, [name, lengths, largest, words]: [&str; 4]) {
        let ((scopes, name), largest) = (scoped(name), largest.parse::<f64>().ok());
        let item = match largest {
            Some(largest) if largest > 0.0 && largest <= LARGEST_SCORE => "int",
            None if lengths.is_empty() => "auto",
            _ => "long",
        };
        let kind = format!("static {item} {lengths}");
        self.globals.push(Global {
            name,
            scopes,
            kind,
            has_value: largest != Some(0.0),
            items: None,
            words: words.into(),
        });
    }
}

fn scoped(path: &str) -> (Vec<Enclosure>, String) {
    let (owner, name) = path.rsplit_once('.').map_or((None, path), |(owner, name)| (Some(owner), name));
    (owner.map(|it| Enclosure { name: it.into(), is_namespace: false }).into_iter().collect(), name.into())
}
