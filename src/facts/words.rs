//! The whole words in a name or a source, so that "shortest" is never taken for "test".

/// Words in lower case, each between spaces.
#[derive(Clone, Debug, Default)]
pub struct Words(String);

impl Words {
    /// Splits `text` at signs, at capitals and at digits: `solveKTUtil_v2` is "solve kt util v 2".
    pub fn of(text: &str) -> Self {
        let letters: Vec<char> = text.chars().collect();
        let mut words = String::from(" ");
        for (at, &letter) in letters.iter().enumerate() {
            let before = at.checked_sub(1).map_or(' ', |before| letters[before]);
            let is_before_lower_case = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            let begins_a_word = letter.is_numeric() != before.is_numeric()
                || (letter.is_uppercase() && (before.is_lowercase() || is_before_lower_case));
            if (begins_a_word || !letter.is_alphanumeric()) && !words.ends_with(' ') {
                words.push(' ');
            }
            if letter.is_alphanumeric() {
                words.extend(letter.to_lowercase());
            }
        }
        if !words.ends_with(' ') {
            words.push(' ');
        }
        Self(words)
    }

    /// Whether `phrase`, which is in lower case, stands in it as whole words. A final "s" makes no difference.
    pub fn has(&self, phrase: &str) -> bool {
        let is_whole = |(at, _): (usize, &str)| {
            let after = &self.0[at + phrase.len()..];
            self.0[..at].ends_with(' ') && after.strip_prefix('s').unwrap_or(after).starts_with(' ')
        };
        self.0.contains(phrase) && self.0.match_indices(phrase).any(is_whole)
    }

    pub fn has_any(&self, phrases: &[impl AsRef<str>]) -> bool {
        phrases.iter().any(|phrase| self.has(phrase.as_ref()))
    }

    /// The words with a space between them.
    pub fn phrase(&self) -> &str {
        self.0.trim()
    }
}

/// The names in `code`, as the language would read them.
pub fn identifiers(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// Whether two names differ only in style, as `min_knight_moves` and `minKnightMoves` do.
pub fn are_same_name(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace('_', "");
    letters(one) == letters(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_into_whole_words() {
        assert_eq!(Words::of("A.solveKTUtil_v2").phrase(), "a solve kt util v 2");
        let name = Words::of("shortest_marking_remaining_knights");
        assert!(!name.has_any(&["test", "king", "main"]));
        assert!(name.has("knight") && name.has("marking remaining"));
    }
}
