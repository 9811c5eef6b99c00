//! How a problem's inputs and answers travel to and from another process.

use crate::scope::Scope;
use crate::text::choose;
use crate::{Error, Piece, Problem, dice};
use std::fmt;

/// The options that say how a solver takes its input, as the user typed them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct FormatOptions {
    pub input: Option<String>,
    pub chars: Option<String>,
    pub answer: Option<String>,
    pub origin: Option<String>,
}

/// The likeness of an answer that is exactly right.
pub const EXACT: u32 = 100;

/// A problem that other processes can solve.
pub trait Protocol: Problem {
    /// A way to write its inputs and read its answers.
    type Format: Format<Self>;

    /// The most arguments that a function gets.
    const MOST_ARGUMENTS: usize = 1;

    /// Lines of advice for when no format fits.
    const ADVICE: &'static str = "";

    /// The formats that `options` leave open, the likeliest first. There is at least one.
    fn formats(options: &FormatOptions, scope: &Scope) -> Result<Vec<Self::Format>, Error>;

    /// Inputs in `scope` that tell formats apart, even for a solver with a bug. The first two screen them.
    fn probes(scope: &Scope) -> Vec<Self::Input>;

    /// How far a wrong answer suggests that the input was understood, from 0 to below [`EXACT`].
    fn likeness(expected: &Self::Answer, actual: &Self::Answer) -> u32;
}

/// A way to write a problem's inputs and read its answers.
pub trait Format<P: Problem>: Clone + Send + Sync {
    /// The value of `--input`. Formats that differ only in their characters share it.
    fn name(&self) -> String;

    /// The options that select this format.
    fn options(&self) -> String {
        format!("--input {}", self.name())
    }

    /// Whether it differs from another format only for a Python function.
    fn is_for_python(&self) -> bool {
        false
    }

    /// Whether `input` can be written in this format.
    fn can_express(&self, _input: &P::Input) -> bool {
        true
    }

    /// The part of `scope` that the format can express.
    fn narrow(&self, scope: &Scope) -> Scope {
        scope.clone()
    }

    /// `input` for a program, without a final newline.
    fn text(&self, input: &P::Input) -> String;

    /// `input` for a function.
    fn native(&self, input: &P::Input) -> Native;

    /// Where the answer to `input` ends, in a stream.
    fn shape(&self, _input: &P::Input) -> Shape {
        Shape::Word
    }

    /// Reads one answer, or says what it should have been.
    fn parse(&self, text: &str) -> Result<P::Answer, String>;
}

/// The formats of a problem that has no choice of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The case's input, on one line.
    Json,
    /// As in a programming contest.
    Text,
}

impl Style {
    /// The styles that `options` leave open.
    pub(crate) fn candidates<P: Problem>(options: &FormatOptions) -> Result<Vec<Self>, Error> {
        let others =
            [("--chars", &options.chars), ("--answer", &options.answer), ("--origin", &options.origin)];
        if let Some((option, _)) = others.iter().find(|(_, value)| value.is_some()) {
            return Err(Error::new(format!("{option} has no meaning for {}", P::NAME)));
        }
        let named = |name: &str| {
            choose(&format!("{} format", P::NAME), name, &[("json", Self::Json), ("text", Self::Text)])
        };
        Ok(options
            .input
            .as_deref()
            .map(named)
            .transpose()?
            .map_or(vec![Self::Json, Self::Text], |style| vec![style]))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Json { "json" } else { "text" })
    }
}

/// A few generated inputs in `scope` that are `easy`, for the knight unless the scope names a piece.
pub(crate) fn generated_probes<P: Problem>(scope: &Scope, easy: impl Fn(&P::Input) -> bool) -> Vec<P::Input> {
    let scope = Scope { piece: scope.piece.clone().or_else(|| Some(Piece::knight())), ..scope.clone() };
    (0..1000).map(|run| P::generate(&mut dice::seeded(0, run), &scope)).filter(easy).take(8).collect()
}

/// A value in a scripting language.
#[derive(Clone, Debug)]
pub enum Native {
    /// An ordinary number.
    Number(i128),
    /// A number that JavaScript needs as a BigInt.
    Big(i128),
    /// A string.
    Text(String),
    /// A list or an array.
    List(Vec<Native>),
    /// A list of lists, which Python gets as a list of tuples.
    Tuples(Vec<Native>),
    /// A dict, an object or a hash.
    Record(Vec<(&'static str, Native)>),
    /// The numbers as separate arguments for a function that takes several, and else as one string.
    Spread(Vec<Native>),
}

impl Native {
    /// The jumps of `piece`, as pairs of `number`s.
    pub fn jumps(piece: &Piece, number: fn(i128) -> Self) -> Self {
        Self::list(piece.jumps(), |jump| Self::list([jump.dx, jump.dy], |side| number(side.into())))
    }

    /// A list of `items`.
    pub fn list<T>(items: impl IntoIterator<Item = T>, native: impl Fn(T) -> Self) -> Self {
        Self::List(items.into_iter().map(native).collect())
    }
}

/// The outline of one answer.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// One number.
    Word,
    /// So many rows and columns of numbers: a line for each row, or a JSON list of lists.
    Table(usize, usize),
}

impl Shape {
    /// How many numbers an answer holds.
    pub(super) fn numbers(self) -> usize {
        match self {
            Self::Word => 1,
            Self::Table(rows, columns) => rows * columns,
        }
    }

    /// Takes one answer off the front of `output`.
    pub(super) fn cut<'a>(self, output: &mut &'a str) -> Option<&'a str> {
        let text = Some(output.trim_start()).filter(|text| !text.is_empty())?;
        let length = match self {
            Self::Word => text.find(char::is_whitespace).unwrap_or(text.len()),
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

/// The integer that `text` is exactly, such as `47`, `47.0` or `4.7e1`. It never passes through a float.
pub fn integer(text: &str) -> Option<i128> {
    if let Ok(plain) = text.parse() {
        return Some(plain);
    }
    // Node prints a BigInt as 47n.
    let text = text.strip_suffix('n').unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !whole.ends_with(|c: char| c.is_ascii_digit()) || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
    let scale = 10_i128.checked_pow(u32::try_from(shift.unsigned_abs()).ok()?)?;
    if shift >= 0 { digits.checked_mul(scale) } else { (digits % scale == 0).then_some(digits / scale) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_read_exactly() {
        for text in ["47", "+47", "047", "47.", "47.000", "4.7e1", "4.70E+01", "4700e-2", "47n"] {
            assert_eq!(integer(text), Some(47), "{text}");
        }
        for text in
            ["", "-", ".", "47.5", "47.00000000000000000001", "471e-1", "4 7", "47.-0", "1e99", "0x2f", "NaN"]
        {
            assert_eq!(integer(text), None, "{text}");
        }
        assert_eq!(integer("-1.0"), Some(-1));
        assert_eq!(integer("28000000000000000001.0"), Some(28_000_000_000_000_000_001));
    }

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
