//! A compiler's output, cut down to what the solver's author can act on.

use crate::facts::words::identifiers;
use crate::text::listed;
use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

/// What the names of our own files and symbols hold.
const OURS: [&str; 3] = ["knightcheck_", "Knightcheck", "kc_"];
const MOST_LINES: usize = 6;
const MOST_COLUMNS: usize = 240;

/// The first few lines of `output`, in which the `user`'s file stands for each of its `copies` in `folder`.
pub fn trimmed(output: &str, folder: &Path, copies: &[String], user: &Path) -> String {
    let missing = undefined_symbols(output);
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "is" } else { "are" };
        return format!("it does not link: {} {verb} used, but not defined in this file", listed(missing, 8));
    }
    // No compiler prints this, so the user's path cannot be mistaken for one of ours.
    const USER: &str = "\0";
    let mut output = output.replace(&*user.to_string_lossy(), USER);
    output = output.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
    for copy in copies {
        output = output.replace(&format!("./{copy}"), USER).replace(copy, USER);
    }
    let all: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let first_error = all.iter().position(|line| is_error(line) && !is_ours(line));
    let mut kept: Vec<&str> = Vec::new();
    let mut follows_ours = false;
    for line in all.iter().skip(first_error.unwrap_or(0)) {
        // An indented line belongs to the one above it.
        follows_ours = is_ours(line) || (follows_ours && line.starts_with(' '));
        if !follows_ours {
            kept.push(line);
        }
        // A caret ends a quoted line, and what comes next is about the error again.
        follows_ours &= line.trim() != "^";
    }
    if kept.is_empty() {
        kept = all;
    }
    let lines: Vec<String> = kept.iter().take(MOST_LINES).map(|line| shortened(line)).collect();
    lines.join("\n").replace(USER, &shown(user).to_string_lossy())
}

/// `path` as the user would type it.
pub fn shown(path: &Path) -> &Path {
    let relative = path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path);
    if relative.as_os_str().is_empty() { Path::new(".") } else { relative }
}

/// The symbols that a linker's `output` says are missing, as GNU ld, LLD and Apple's ld word it.
fn undefined_symbols(output: &str) -> BTreeSet<&str> {
    let symbols = output.lines().filter_map(|line| {
        let gnu = line.split_once("undefined reference to ").map(|(_, symbol)| symbol);
        let lld = line.split_once("undefined symbol: ").map(|(_, symbol)| symbol);
        let apple = line.strip_suffix(", referenced from:").map(|it| it.trim().trim_start_matches("\"_"));
        gnu.or(lld).or(apple)
    });
    symbols.map(|symbol| symbol.trim().trim_matches(['`', '\'', '"'])).collect()
}

/// Whether a build failed only because some symbols are missing.
pub fn is_unlinked(output: &str) -> bool {
    !undefined_symbols(output).is_empty()
}

/// The plain names of the symbols that are missing.
pub fn missing_names(output: &str) -> BTreeSet<&str> {
    undefined_symbols(output).into_iter().filter_map(plain_name).collect()
}

/// Those, and the names of the functions that GNU ld says use them.
pub fn unlinked_names(output: &str) -> BTreeSet<&str> {
    let users = output.lines().filter_map(|line| Some(line.split_once("in function `")?.1));
    let name = |user| identifiers(user).find(|it| it.starts_with(OURS[0])).or_else(|| plain_name(user));
    users.filter_map(name).chain(missing_names(output)).collect()
}

/// A symbol's name without its scopes and its parameters.
fn plain_name(symbol: &str) -> Option<&str> {
    identifiers(symbol.rsplit("(anonymous namespace)").next()?.split(['(', '<', '[', '.']).next()?)
        .next_back()
}

/// What the first error says, without its place.
pub fn cause(output: &str) -> String {
    let line = output.lines().find(|line| is_error(line)).or(output.lines().next()).unwrap_or_default();
    shortened(line.split_once(": error").and_then(|(_, rest)| rest.split_once(": ")).map_or(line, |it| it.1))
}

/// Whether `error` is a missing semicolon or a missing symbol, which no other standard or header can mend.
pub fn is_final(error: &str) -> bool {
    let cause = cause(error);
    let lacks_a_semicolon =
        cause.starts_with("expected") && ["';'", "‘;’", "`;`"].iter().any(|mark| cause.contains(mark));
    lacks_a_semicolon || cause.starts_with("it does not link")
}

pub fn is_error(line: &str) -> bool {
    line.contains(": error") || line.contains(": fatal error") || line.contains("undefined reference")
}

fn is_ours(line: &str) -> bool {
    // GCC remarks on the flags that are there for its later versions, and Go names its package.
    OURS.iter().any(|mark| line.contains(mark))
        || line.starts_with("cc1: note")
        || matches!(line, "At top level:" | "# command-line-arguments")
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_symbols_that_do_not_link_are_named() {
        let output = "/usr/bin/ld: knightcheck_main.c:(.text+0x1): undefined reference to `fill'\n\
                      ld.lld: error: undefined symbol: count(int)\n  \"_bits\", referenced from:\n";
        let shown = trimmed(output, Path::new("t"), &[], Path::new("s.c"));
        assert_eq!(
            shown,
            "it does not link: bits, count(int) and fill are used, but not defined in this file"
        );
    }

    #[test]
    fn the_users_of_a_missing_symbol_are_found() {
        let output = "ld: a.o: in function `eng::Board::play(int)':\na.cpp:(.text+0x1): undefined reference to `eng::hash(int)'";
        assert_eq!(Vec::from_iter(unlinked_names(output)), ["hash", "play"]);
    }

    #[test]
    fn an_error_points_at_the_users_file() {
        let output = "In file included from /t/knightcheck_main.c:2:\n/t/copy.c:3:1: error: no\n  3 | x\n\
                      /t/knightcheck_entry_0.h:1:1: error: so\n  1 | y\n";
        let output = output.replace('/', std::path::MAIN_SEPARATOR_STR);
        let folder = format!("{MAIN_SEPARATOR}t");
        let shown = trimmed(&output, Path::new(&folder), &["copy.c".into()], Path::new("post.md"));
        assert_eq!(shown, "post.md:3:1: error: no\n  3 | x");
    }
}
