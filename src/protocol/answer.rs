//! One answer in a solver's output: where it ends among many, and whether it says yes.

/// Reads yes or no, as any language prints it.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        // Perl's false is empty.
        "false" | "0" | "no" | "" => Some(false),
        _ => None,
    }
}

/// The layout of one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One number.
    Word,
    /// So many words, however they are laid out.
    Words(usize),
    /// So many rows and columns of numbers: a line for each row, or a JSON list of lists.
    Table(usize, usize),
}

impl Shape {
    /// How many numbers an answer holds.
    pub fn numbers(self) -> usize {
        match self {
            Self::Word => 1,
            Self::Words(count) => count,
            Self::Table(rows, columns) => rows * columns,
        }
    }

    /// Takes one answer off the front of `output`.
    pub fn cut<'a>(self, output: &mut &'a str) -> Option<&'a str> {
        let text = output.trim_start();
        if self == Self::Words(0) {
            return Some("");
        } else if text.is_empty() {
            return None;
        }
        let length = match self {
            Self::Word => text.find(char::is_whitespace).unwrap_or(text.len()),
            Self::Words(count) => {
                let last = text.split_whitespace().nth(count - 1)?;
                last.as_ptr().addr() - text.as_ptr().addr() + last.len()
            }
            Self::Table(..) if text.starts_with('[') => {
                let mut depth: i64 = 0;
                let closes_last = |c: char| {
                    depth += i64::from(c == '[') - i64::from(c == ']');
                    depth == 0
                };
                text.find(closes_last)? + 1
            }
            Self::Table(rows, _) => {
                let last = text.lines().filter(|line| !line.trim().is_empty()).nth(rows - 1)?;
                last.as_ptr().addr() - text.as_ptr().addr() + last.len()
            }
        };
        *output = &text[length..];
        Some(&text[..length])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_cut_by_their_shape() {
        let mut output = " 7\r\n[[1],\n[2]]1 2\n\n3 4\n5 6\n";
        let shapes = [Shape::Word, Shape::Table(2, 1), Shape::Table(2, 2), Shape::Table(2, 2)];
        assert_eq!(
            shapes.map(|shape| shape.cut(&mut output)),
            [Some("7"), Some("[[1],\n[2]]"), Some("1 2\n\n3 4"), None]
        );
    }
}
