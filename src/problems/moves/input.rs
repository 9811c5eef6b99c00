//! A position of chess, with the knight that is to move.

use crate::piece::{Square, bit_of, fen, square_of};
use crate::text::{Error, as_json_object, quoted};
use serde::{Deserialize, Serialize};

/// What stands for an empty square among the letters of a FEN.
pub(super) const EMPTY: u8 = b'.';

/// The letter on each square, from a1 along the ranks.
pub(super) type Letters = [u8; 64];

/// A position, and one knight of the side to move. Bit 0 of each set of squares is a1, and bit 63 is h8.
///
/// The built-in and the generated ones are legal, with no check and no pin on the knight. As an
/// [`Arbitrary`](arbitrary::Arbitrary) it is the input of a fuzz target.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Position {
    letters: Letters,
    square: u8,
    own: u64,
    enemy: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a position, with a fen and a square")]
struct Written {
    fen: String,
    square: String,
}

impl Position {
    /// The knight on `square` in a FEN, of which only the pieces and the side to move are read.
    ///
    /// # Errors
    /// The FEN is not of a chessboard, or no knight of the side to move stands on `square`.
    pub fn new(fen: &str, square: Square) -> Result<Self, Error> {
        let mut fields = fen.split_whitespace();
        let ranks = fen::ranks(fields.next().unwrap_or_default(), 8).map_err(Error::new)?;
        let letters: String = ranks.iter().rev().flatten().map(|it| it.unwrap_or(EMPTY.into())).collect();
        if let Some(stray) = letters.chars().find(|&letter| !"PNBRQKpnbrqk.".contains(letter)) {
            return Err(Error::new(format!("the FEN has {stray:?}, which is no piece of chess")));
        }
        let letters = Letters::try_from(letters.as_bytes())
            .map_err(|_| Error::new("the FEN does not have 8 ranks of 8 squares"))?;
        let index = (square.x < 8 && square.y < 8).then(|| bit_of(square).trailing_zeros() as u8);
        let position = index
            .filter(|&index| letters[usize::from(index)].eq_ignore_ascii_case(&b'N'))
            .map(|index| Self::of(letters, index))
            .ok_or_else(|| Error::new(format!("the FEN has no knight on {square}")))?;
        match fields.next() {
            Some(side) if side != position.side() => Err(Error::new(format!(
                "the side to move is {}, but the knight on {square} needs \"{}\"",
                quoted(side),
                position.side()
            ))),
            _ => Ok(position),
        }
    }

    pub(super) fn of(letters: Letters, square: u8) -> Self {
        let set = |is_in: fn(&u8) -> bool| (0..64).filter(|&at| is_in(&letters[at])).map(|at| 1 << at).sum();
        let (white, black): (u64, u64) = (set(u8::is_ascii_uppercase), set(u8::is_ascii_lowercase));
        let (own, enemy) = if white >> square & 1 == 1 { (white, black) } else { (black, white) };
        Self { letters, square, own, enemy }
    }

    /// The knight's square, from 0 for a1 to 63 for h8.
    #[inline]
    pub fn square(&self) -> u8 {
        self.square
    }

    /// The pieces of the knight's side, with the knight itself.
    #[inline]
    pub fn own(&self) -> u64 {
        self.own
    }

    /// The pieces of the other side.
    #[inline]
    pub fn enemy(&self) -> u64 {
        self.enemy
    }

    /// All six fields of its FEN. Nobody may castle, or capture en passant.
    pub fn fen(&self) -> String {
        let ranks: Vec<_> = self.letters.chunks(8).rev().map(String::from_utf8_lossy).collect();
        let counted = |text: String, run: usize| text.replace(&".".repeat(run), &run.to_string());
        format!("{} {} - - 0 1", (1..=8).rev().fold(ranks.join("/"), counted), self.side())
    }

    pub(super) fn letters(&self) -> &Letters {
        &self.letters
    }

    pub(super) fn occupied(&self) -> u64 {
        self.own | self.enemy
    }

    pub(super) fn place(&self) -> Square {
        square_of(self.square.into())
    }

    pub(super) fn is_white(&self) -> bool {
        self.letters[usize::from(self.square)] == b'N'
    }

    fn side(&self) -> &'static str {
        if self.is_white() { "w" } else { "b" }
    }
}

impl TryFrom<Written> for Position {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self, Error> {
        Self::new(&written.fen, written.square.parse()?)
    }
}

impl From<Position> for Written {
    fn from(position: Position) -> Self {
        Self { fen: position.fen(), square: position.place().to_string() }
    }
}

/// Reads the input of a pasted case: JSON, or a FEN and then a square.
pub(super) fn read(text: &str) -> Result<Position, String> {
    as_json_object(text).unwrap_or_else(|| {
        let (fen, square) =
            text.trim().rsplit_once(' ').ok_or("expected a FEN, and then the knight's square")?;
        Position::try_from(Written { fen: fen.into(), square: square.into() }).map_err(|it| it.to_string())
    })
}
