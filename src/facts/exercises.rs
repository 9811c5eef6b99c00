//! The well-known exercises that are not built in. Each is a row of `exercises.toml`.

use super::words::Words;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
struct Table {
    exercise: Vec<Exercise>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exercise {
    title: String,
    words: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("exercises.toml")).expect("the built-in table is valid"));

/// The title of the exercise that `code` names, if it names one.
pub fn named_in(code: &Words) -> Option<&'static str> {
    let found = TABLE.exercise.iter().find(|it| code.has_any(&it.words) && !code.has_any(&it.unless))?;
    Some(&found.title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exercise_is_known_by_its_names() {
        let named = |code: &str| named_in(&Words::of(code));
        assert_eq!(named("def knight_dialer(n)"), Some("LeetCode 935, Knight Dialer"));
        assert_eq!(named("bool isSafe(); bool solveKTUtil();"), Some("the knight's tour"));
        assert_eq!(named("def tour(a, b): q = deque()"), None);
        assert_eq!(named("def detour(a, b)"), None);
    }
}
