//! The ways to write a square, and finding the squares in a text.

use crate::piece::{Point, Square};
use std::ops::Range;

/// The names that a record gives to the two numbers of a square.
const KEYS: [&str; 11] = ["x", "y", "row", "col", "column", "r", "c", "i", "j", "file", "rank"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Written {
    #[default]
    Pair,
    Name,
    Index,
}

/// How a square is written. The default is `x y`, from 0 and from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    pub written: Written,
    pub first: i64,
    pub is_row_first: bool,
    pub is_from_top: bool,
}

/// A square, and its place in a text.
#[derive(Clone, Debug)]
pub struct Mention {
    pub place: Range<usize>,
    pub square: Point,
}

impl Notation {
    /// By name, as in e4.
    pub const CHESS: Self =
        Self { written: Written::Name, first: 0, is_row_first: false, is_from_top: false };

    /// The number or the two numbers of `square` on a board of `size`, or else its name.
    pub fn words(self, [x, y]: Point, [width, height]: Point) -> Vec<String> {
        let row = if self.is_from_top { height - 1 - y } else { y };
        let numbers = match self.written {
            Written::Name => return vec![Square::at([x, y]).to_string()],
            Written::Index => vec![width * row + x],
            Written::Pair if self.is_row_first => vec![row, x],
            Written::Pair => vec![x, row],
        };
        numbers.into_iter().map(|number| (number + self.first).to_string()).collect()
    }

    /// The square that `pair`, counted from 0, stands for.
    pub fn square(self, pair: Point, height: i64) -> Point {
        let [x, row] = if self.is_row_first { [pair[1], pair[0]] } else { pair };
        [x, if self.is_from_top { height - 1 - row } else { row }]
    }

    /// Each way to read the squares in `text`, the likeliest first. A solver may answer in another notation than
    /// it was asked in, and then nothing says which way round its board lies.
    pub fn readings(self, text: &str, [width, height]: Point) -> impl Iterator<Item = Vec<Mention>> {
        let numbers = numbers_in(text);
        let pairs = |is_gap: &dyn Fn(&str) -> bool| pairs_in(text, &numbers, is_gap);
        let listed = pairs(&|gap| [",", ";", "]["].contains(&&*gap.replace([' ', '"', '\''], "")));
        let keyed =
            pairs(&|gap| matches!(words_in(gap).collect::<Vec<_>>()[..], [(_, word)] if is_key(word)));
        let spaced = pairs(&|gap| gap.trim_matches([' ', '\t']).is_empty());
        let swap =
            |Mention { place, square: [a, b] }: &Mention| Mention { place: place.clone(), square: [*b, *a] };
        let swapped = keyed.iter().map(swap).collect();
        let indices =
            numbers.iter().map(|(place, index)| Mention { place: place.clone(), square: [*index, 0] });

        let mut found = vec![(Written::Name, names_in(text))];
        found.splice(..0, [listed, keyed, swapped, spaced].map(|mentions| (Written::Pair, mentions)));
        // Every number could be an index, but brackets round some of them show that they are pairs.
        if self.written == Written::Index || !text.contains(['(', '{']) && text.matches('[').count() < 2 {
            found.push((Written::Index, indices.collect()));
        }
        found.retain(|(_, mentions)| !mentions.is_empty());
        found.sort_by_key(|(written, _)| *written != self.written);
        found.into_iter().flat_map(move |(written, mentions)| {
            self.guesses(written).into_iter().map(move |notation| {
                let read = |Mention { place, square: [a, b] }: &Mention| {
                    let [a, b] = [a - notation.first, b - notation.first];
                    let pair = if written == Written::Index { [a % width, a / width] } else { [a, b] };
                    Mention { place: place.clone(), square: notation.square(pair, height) }
                };
                mentions.iter().map(read).collect()
            })
        })
    }

    /// What a solver that was asked in this notation may mean by squares that are `written` so.
    fn guesses(self, written: Written) -> Vec<Self> {
        if written == self.written {
            return vec![if written == Written::Name { Self { written, ..Self::default() } } else { self }];
        }
        let mut guesses: Vec<Self> = Vec::new();
        for first in if written == Written::Name { 0..1 } else { 0..2 } {
            guesses.extend(
                [(false, false), (true, false), (false, true), (true, true)]
                    .map(|(is_row_first, is_from_top)| Self { written, first, is_row_first, is_from_top }),
            );
        }
        guesses
    }
}

fn is_key(word: &str) -> bool {
    KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// Each run of letters and digits, and where it begins.
pub fn words_in(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// The whole numbers in `text`. A dash after a letter, a digit or a bracket parts two squares, and is no sign.
pub fn numbers_in(text: &str) -> Vec<(Range<usize>, i64)> {
    let number = |(start, word): (usize, &str)| {
        let value = i64::from(word.parse::<i32>().ok()?);
        let is_negative = text[..start]
            .strip_suffix('-')
            .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || "])-".contains(c)));
        Some((start - usize::from(is_negative)..start + word.len(), if is_negative { -value } else { value }))
    };
    words_in(text).filter_map(number).collect()
}

fn pairs_in(text: &str, mut numbers: &[(Range<usize>, i64)], is_gap: &dyn Fn(&str) -> bool) -> Vec<Mention> {
    let mut pairs: Vec<Mention> = Vec::new();
    while let [(first, a), (second, b), ..] = numbers {
        let gap = &text[first.end..second.start];
        // In `moves: 2, x: 0`, the gap has a key but the number before it is no coordinate.
        let key_before = words_in(&text[..first.start]).next_back().is_some_and(|(_, word)| is_key(word));
        if is_gap(gap) && (key_before || words_in(gap).next().is_none()) {
            pairs.push(Mention { place: first.start..second.end, square: [*a, *b] });
            numbers = &numbers[2..];
        } else {
            numbers = &numbers[1..];
        }
    }
    pairs
}

fn names_in(text: &str) -> Vec<Mention> {
    let name = |(start, word): (usize, &str)| {
        let file = word.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase();
        let rank: u8 = word[1..].parse().ok()?;
        Some(Mention { place: start..start + word.len(), square: [file as i64 - 97, i64::from(rank) - 1] })
    };
    words_in(text).filter_map(name).collect()
}
