//! Text as people save it, and text made safe to show.

mod decode;
pub mod file;
mod lines;
pub mod markup;

pub use decode::decode;
pub use lines::Lines;

use crate::Error;
use serde::Serialize;
use std::fmt::Display;

fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with everything that could steer a terminal, or that XML forbids, written as an escape.
/// Newlines stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => shown.push(c),
            '\t' | '\r' | '\u{fffe}' | '\u{ffff}' => shown.extend(c.escape_default()),
            _ if steers_terminal(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// [`printable`], on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// The start of `text`, on one line and in quotes.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(72).collect();
    format!("\"{}{}\"", one_line(&start), if start.len() < text.len() { "..." } else { "" })
}

/// `word` as a POSIX shell would need it typed.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+=./:,@%".contains(c);
    match word == "{}" || !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', "'\\''")),
    }
}

/// Each line of `text` behind `prefix`.
pub fn indented(prefix: &str, text: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}").trim_end().to_owned() + "\n").collect()
}

/// `rows` in columns, two spaces apart.
pub fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.chars().count()));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// "a", "a and b", "a, b and c". Past `most` items, the rest are counted.
pub fn listed(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len().saturating_sub(1) > most {
        let rest = items.split_off(most).len();
        items.push(format!("{rest} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The choice called `name`, in any letter case. The error lists the choices.
pub fn choose<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, choice)| choice.clone()).ok_or_else(|| {
        let names = listed(choices.iter().map(|(known, _)| known), choices.len());
        Error::new(format!("there is no {what} {}: the choices are {names}", quoted(name)))
    })
}

/// 1234567 as "1,234,567".
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let comma = |at: usize| (at > 0 && (digits.len() - at).is_multiple_of(3)).then_some(',');
    digits.char_indices().flat_map(|(at, digit)| comma(at).into_iter().chain([digit])).collect()
}

/// "1 knight", "2 knights".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `value` as JSON on one line.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only string keys")
}

/// [`json`], with escapes also for the control characters that JSON allows in a string.
pub fn terminal_safe_json(value: &impl Serialize) -> String {
    let mut safe = String::new();
    for c in json(value).chars() {
        if steers_terminal(c) { safe += &format!("\\u{:04x}", u32::from(c)) } else { safe.push(c) }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_text() {
        assert_eq!(printable("a\x1b[2J\u{9b}\r\u{202e}\n♞"), "a\\u{1b}[2J\\u{9b}\\r\\u{202e}\n♞");
        assert_eq!(quoted("a\nb"), r#""a\nb""#);
        assert!(quoted(&"x".repeat(500)).ends_with("x...\""));
    }

    #[test]
    fn lists_and_numbers_read_as_prose() {
        assert_eq!(listed(1..=1, 3), "1");
        assert_eq!(listed(1..=4, 3), "1, 2, 3 and 4");
        assert_eq!(listed(1..=5, 3), "1, 2, 3 and 2 more");
        assert_eq!(counted(1, "case"), "1 case");
        assert_eq!(counted(123_456, "case"), "123,456 cases");
    }
}
