//! A change to a source, and the same as a diff of the user's file.

use crate::harness::report::Change;
use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path};

/// The lines of context round a change.
const CONTEXT: usize = 3;

/// A change to a source: pieces of its text in rising order, each with what takes its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit(pub Vec<(Range<usize>, String)>);

impl Edit {
    pub fn applied_to(&self, code: &[u8]) -> Vec<u8> {
        let mut changed = code.to_vec();
        for (span, text) in self.0.iter().rev() {
            changed.splice(span.clone(), text.bytes());
        }
        changed
    }
}

pub struct Diff<'a> {
    file: Vec<&'a [u8]>,
    pub changes: Vec<Change>,
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

impl<'a> Diff<'a> {
    /// The change from `before` to `after`, which are code with each line at its number in `file`. The file may
    /// have more on a line, such as the indent of a post. `None` unless each change keeps to a line of UTF-8.
    pub fn of(file: &'a [u8], before: &[u8], after: &[u8]) -> Option<Self> {
        let (file, before, after) = (lines(file), lines(before), lines(after));
        if before.len() != after.len() {
            return None;
        }
        let mut changes: Vec<Change> = Vec::new();
        for at in (0..before.len()).filter(|&at| before[at] != after[at]) {
            let [old, from, to] =
                [*file.get(at)?, before[at], after[at]].map(|line| str::from_utf8(line).ok());
            let (old, from, to) = (old?, from?.trim(), to?.trim());
            let start = old.rfind(from)?;
            let new = [&old[..start], to, &old[start + from.len()..]].concat();
            changes.push(Change { number: at + 1, old: old.to_owned(), new });
        }
        (!changes.is_empty()).then_some(Self { file, changes })
    }

    /// The unified diff of the file at `path`, for `patch` and `git apply`. It has a hunk for each line if its context
    /// would not be UTF-8.
    pub fn unified(&self, path: &Path) -> String {
        let (first, last) = (self.changes[0].number - 1, self.changes[self.changes.len() - 1].number - 1);
        let whole = self.hunk(first.saturating_sub(CONTEXT), self.file.len().min(last + CONTEXT + 1));
        let hunks = whole.unwrap_or_else(|| {
            self.changes.iter().filter_map(|it| self.hunk(it.number - 1, it.number)).collect()
        });
        format!("--- {}\n+++ {}\n{hunks}", header("a", path), header("b", path))
    }

    fn hunk(&self, start: usize, end: usize) -> Option<String> {
        let line = |mark: char, text: &str| {
            let ending = if text.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            format!("{mark}{text}{ending}")
        };
        let mut hunk = format!("@@ -{0},{1} +{0},{1} @@\n", start + 1, end - start);
        for at in start..end {
            hunk += &match self.changes.iter().find(|change| change.number == at + 1) {
                Some(change) => line('-', &change.old) + &line('+', &change.new),
                None => line(' ', str::from_utf8(self.file[at]).ok()?),
            };
        }
        Some(hunk)
    }
}

/// `path` as Git writes it for one `side` of a diff.
fn header(side: &str, path: &Path) -> String {
    let relative = path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path);
    let name =
        format!("{side}/{}", relative.to_string_lossy().replace(MAIN_SEPARATOR, "/").trim_start_matches('/'));
    let is_special = |c: char| c.is_ascii_control() || "\"\\".contains(c);
    if name.contains(is_special) {
        let escaped =
            name.chars().map(|c| if is_special(c) { format!("\\{:03o}", c as u8) } else { c.into() });
        return format!("\"{}\"", escaped.collect::<String>());
    }
    // A tab shows where a name with spaces ends.
    if name.contains(' ') { name + "\t" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_diff_is_of_the_file_as_it_was_saved() {
        let unified =
            |file: &[u8]| Diff::of(file, b"\nf(7)\n", b"\nf(8)\n").map(|diff| diff.unified("p".as_ref()));
        assert_eq!(
            unified(b"# A\r\n    f(7)").unwrap(),
            "--- a/p\n+++ b/p\n@@ -1,2 +1,2 @@\n # A\r\n-    f(7)\n\\ No newline at end of file\n+    f(8)\n\\ No newline at end of file\n"
        );
        assert_eq!(unified(b"\xff\nf(7)\n").unwrap(), "--- a/p\n+++ b/p\n@@ -2,1 +2,1 @@\n-f(7)\n+f(8)\n");
        assert_eq!(unified(b"\nf\x00(\x007\x00)\x00\n"), None);
    }
}
