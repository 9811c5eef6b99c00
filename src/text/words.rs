//! Numbers and lists as they read in a sentence.

use std::fmt::Display;

/// "a", "a and b", "a, b and c". Past `most` items, the rest are counted.
pub fn listed(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    sentence_of(items.into_iter().map(|item| item.to_string()).collect(), most)
}

fn sentence_of(mut items: Vec<String>, most: usize) -> String {
    if items.len().saturating_sub(1) > most {
        let rest = items.split_off(most).len();
        items.push(format!("{rest} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// 1234567 as "1,234,567".
pub fn grouped(number: impl Display) -> String {
    with_commas(&number.to_string())
}

fn with_commas(digits: &str) -> String {
    let comma = |at: usize| (at > 0 && (digits.len() - at).is_multiple_of(3)).then_some(',');
    digits.char_indices().flat_map(|(at, digit)| comma(at).into_iter().chain([digit])).collect()
}

/// "1 knight", "2 knights".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_numbers_read_as_prose() {
        assert_eq!(listed(1..=1, 3), "1");
        assert_eq!(listed(1..=4, 3), "1, 2, 3 and 4");
        assert_eq!(listed(1..=5, 3), "1, 2, 3 and 2 more");
        assert_eq!(counted(1, "case"), "1 case");
        assert_eq!(counted(123_456, "case"), "123,456 cases");
    }
}
