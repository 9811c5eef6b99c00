//! Reads a solver's output, which may be a count, a mask, a list of squares, or yes or no.

use super::choices::Choices;
use crate::piece::Square;
use crate::placement::Placement;
use crate::protocol::integer;

/// The values of `--answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum AnswerKind {
    Count,
    Mask,
    /// A mask in hex without `0x`.
    Hex,
    Squares,
    /// The numbers of squares, with a filler in each unused place.
    Padded,
    /// The same up to the first filler, after which may come anything.
    Terminated,
}

/// The numbers with which engines mark a place in a list that holds no square.
const FILLERS: [&str; 6] = ["-1", "64", "65", "99", "127", "255"];

impl AnswerKind {
    pub fn is_a_list(self) -> bool {
        matches!(self, Self::Squares | Self::Padded | Self::Terminated)
    }

    /// The list in `text` without its fillers. Only a list with a place for each of eight jumps has any, so
    /// that a jump off the board is not taken for a filler.
    fn without_fillers(self, text: &str) -> String {
        let items: Vec<&str> = text.trim_matches(['[', ']']).split(',').map(str::trim).collect();
        let Some(at) = items.iter().position(|item| FILLERS.contains(item)) else { return text.into() };
        let is_a_filler = items.len() >= 8;
        match self {
            _ if !is_a_filler => text.into(),
            Self::Terminated if items[at..].iter().all(|it| [items[at], "0"].contains(it)) => {
                items[..at].join(",")
            }
            Self::Padded => items.iter().copied().filter(|it| *it != items[at]).collect::<Vec<_>>().join(","),
            _ => text.into(),
        }
    }

    /// Whether all of `lists` have one length, and some end in a run of one number that is none of our fillers. A
    /// corner has fewer attacks than the centre, so such lists have unused places.
    pub fn has_unknown_filler(self, lists: &[&str]) -> bool {
        let ends_in_a_run = |list: &&str| {
            let kept = self.without_fillers(list);
            matches!(kept.trim_end_matches(']').rsplit(',').collect::<Vec<_>>()[..], [a, b, c, ..] if a == b && b == c)
        };
        let length = |list: &&str| list.matches(',').count();
        self.is_a_list()
            && lists.iter().all(|it| length(it) == length(&lists[0]))
            && lists.iter().any(ends_in_a_run)
    }

    /// What an answer of this kind should look like on a board of this many `squares`, for an error message.
    pub fn wanted(self, squares: usize) -> String {
        match self {
            Self::Count => "one whole number".into(),
            Self::Mask => format!("one {squares}-bit mask, in decimal or 0x hex"),
            Self::Hex => format!("one {squares}-bit mask in hex"),
            Self::Squares | Self::Padded | Self::Terminated => "a list of squares of the board".into(),
        }
    }

    /// Reads the attacked squares from `text`. Also returns any bits of a mask that lie past the board.
    /// Squares that are given by name go through `renamed`, which undoes any mirroring of the board that was
    /// sent.
    pub fn attacks(
        self,
        text: &str,
        choices: &Choices,
        renamed: impl Fn(Placement) -> Placement,
    ) -> Option<(Placement, u128)> {
        let hex =
            |digits: &str| if digits.starts_with('+') { None } else { u128::from_str_radix(digits, 16).ok() };
        let mask = match (self, text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))) {
            (Self::Squares, _) => return Some((squares(text, choices, renamed)?, 0)),
            (Self::Padded | Self::Terminated, _) => {
                return Some((squares(&self.without_fillers(text), choices, renamed)?, 0));
            }
            (_, Some(digits)) => hex(digits)?,
            (Self::Hex, None) => hex(text)?,
            _ => match integer(text)? {
                negative @ ..0 => i64::try_from(negative).ok()?.cast_unsigned().into(),
                number => number.cast_unsigned(),
            },
        };
        let attacked = Placement::of_number(choices.size, mask);
        if attacked.area() > 128 {
            return None;
        }
        Some((attacked.seen_from(choices.origin), mask ^ attacked.number()))
    }
}

/// Reads a count. True and false stand for 1 and 0, because a recursive solver that stops at once may return
/// one.
pub fn count(text: &str) -> Option<i128> {
    integer(text).or_else(|| text.to_ascii_lowercase().parse::<bool>().ok().map(i128::from))
}

/// Reads a list of squares as names, indices or pairs of coordinates. A label that ends in a colon may come
/// first.
fn squares(text: &str, choices: &Choices, renamed: impl Fn(Placement) -> Placement) -> Option<Placement> {
    let (list, blank) = (text.rsplit(':').next()?, Placement::empty(choices.size));
    let words: Vec<&str> =
        list.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty()).collect();
    let find = |is_it: &dyn Fn(Square) -> bool| blank.all_squares().find(|&square| is_it(square));
    let Some(numbers) = words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<i128>>>() else {
        let named: Option<Vec<Square>> = words.into_iter().map(|word| destination(word, &blank)).collect();
        return Some(renamed(Placement::of(choices.size, named?)));
    };
    let is_paired = ["pair", "point", "xy"].into_iter().any(|notation| choices.has(notation))
        || list.matches(['[', '(']).count() > 1;
    let squares: Option<Vec<Square>> = if is_paired {
        let is_at = |square: Square, pair: &[i128]| match choices.coordinates(square) {
            [x, y] if choices.has("gives-row-first") => [y, x] == pair,
            coordinates => coordinates == pair,
        };
        numbers.chunks(2).map(|pair| find(&|square| is_at(square, pair))).collect()
    } else {
        numbers.iter().map(|&index| find(&|square| choices.index(square) == index)).collect()
    };
    Some(Placement::of(choices.size, squares?))
}

/// The square that `word` names, or that a move such as g1f3 ends on.
fn destination(word: &str, board: &Placement) -> Option<Square> {
    let on_board = |name: &str| name.parse::<Square>().ok().filter(|&square| board.is_on_board(square));
    let (from, to) = word.split_at(word.rfind(char::is_alphabetic)?);
    if from.is_empty() || on_board(from).is_some() { on_board(to) } else { None }
}
