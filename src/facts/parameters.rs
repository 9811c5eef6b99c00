//! What the parameters of a function for a knight's moves stand for, by their names.

use super::Signature;
use super::words::Words;
use Role::{Board, Fixed, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It has this one word in `--input`.
    Fixed(&'static str),
    Board,
    /// The knight's square, in any notation.
    Square,
    /// The square to move to.
    To,
    /// The knight's own cell.
    Piece,
}

/// Words in the name of a parameter, and its role. The first row that fits counts.
const ROLES: [(&[&str], Option<Role>); 19] = [
    (
        &[
            "enemy color",
            "enemy colour",
            "opponent color",
            "opp color",
            "count",
            "size",
            "last",
            "king",
            "depth",
        ],
        None,
    ),
    (&["fen"], Some(Fixed("fen"))),
    (&["is white", "white turn", "white to move"], Some(Fixed("white"))),
    (&["is black"], Some(Fixed("black"))),
    (&["color", "colour"], Some(Fixed("colour"))),
    (&["enemy", "enemies", "their", "them", "opponent", "opp", "foe"], Some(Fixed("enemy"))),
    (
        &["own", "friendly", "friendlies", "friend", "our", "ally", "allies", "my piece", "us bb", "same"],
        Some(Fixed("own")),
    ),
    (&["white"], Some(Fixed("whites"))),
    (&["black"], Some(Fixed("blacks"))),
    (&["occ", "occupied", "occupancy", "blocker", "all piece"], Some(Fixed("occupied"))),
    (&["empty"], Some(Fixed("vacant"))),
    (&["side", "turn", "player", "team"], Some(Fixed("colour"))),
    (&["row", "rank", "r", "y", "i", "sr", "fr", "tr", "er", "sy", "ty", "ey"], Some(Fixed("row"))),
    (
        &["col", "column", "file", "c", "f", "x", "j", "sc", "fc", "tc", "ec", "sx", "tx", "ex"],
        Some(Fixed("col")),
    ),
    (&["moves", "list", "movelist", "out", "result", "targets", "buffer"], Some(Fixed("out"))),
    (&["board", "chessboard", "grid", "squares", "cells", "b"], Some(Board)),
    (&["to", "end", "dest", "destination", "dst", "target", "new"], Some(Role::To)),
    (
        &[
            "sq", "s", "square", "pos", "position", "from", "start", "src", "source", "origin", "index",
            "idx", "loc", "location", "coord", "cell", "knight",
        ],
        Some(Square),
    ),
    (&["piece"], Some(Piece)),
];

/// The role of each parameter, if they give the knight's square and nothing that is unknown.
pub fn roles(function: &Signature) -> Option<Vec<Role>> {
    let names = function
        .parameters
        .get(..function.most.min(function.parameters.len()))
        .filter(|_| !function.is_table)?;
    let of_name = |name: &String| match ROLES.iter().find(|(words, _)| Words::of(name).has_any(words)) {
        // A pattern, such as `[row, col]`, has no name.
        None if name.is_empty() => Some(Square),
        row => row?.1,
    };
    let mut roles: Vec<Role> = names.iter().map(of_name).collect::<Option<_>>()?;
    let has_both_colours = roles.contains(&Fixed("whites")) && roles.contains(&Fixed("blacks"));
    let takes_pairs = roles.contains(&Fixed("row"));
    for at in 0..roles.len() {
        let is_repeated = roles[..at].contains(&roles[at]);
        roles[at] = match roles[at] {
            Fixed("row") if is_repeated => Fixed("to-row"),
            Fixed("col") if is_repeated => Fixed("to-col"),
            Square if is_repeated => Role::To,
            Square if takes_pairs && names[at] == "knight" => Piece,
            Square if takes_pairs => return None,
            Fixed("whites") if !has_both_colours => Fixed("white"),
            Fixed("blacks") if !has_both_colours => Fixed("black"),
            _ if is_repeated => return None,
            role => role,
        };
    }
    let has = |word: &'static str| roles.contains(&Fixed(word));
    let is_paired = has("row") == has("col") && has("to-row") == has("to-col");
    // Beside a board, such a name is for a colour or for a list.
    let is_mixed = roles.contains(&Board) && ["own", "enemy", "whites", "occupied"].into_iter().any(has);
    (is_paired && !is_mixed && (takes_pairs || roles.contains(&Square))).then_some(roles)
}

/// Whether a function with these `roles` is told which pieces are its own.
pub fn tell_the_sides(roles: &[Role]) -> bool {
    let has = |word: &'static str| roles.contains(&Fixed(word));
    roles.contains(&Board)
        || has("fen")
        || has("own")
        || has("whites")
        || (has("enemy") && (has("occupied") || has("vacant")))
}
