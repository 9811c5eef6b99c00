//! What the name of an engine's function or table says about it.

use super::words::Words;
use crate::piece::SLIDERS;

/// The leapers that engines have like functions for.
pub const LEAPERS: [&str; 8] = ["knight", "king", "pawn", "camel", "zebra", "giraffe", "wazir", "ferz"];

/// Beside a piece, these promise the squares that it attacks.
const ATTACK_WORDS: [&str; 23] = [
    "attack",
    "attacked",
    "att",
    "atk",
    "capture",
    "move",
    "jump",
    "leap",
    "hop",
    "target",
    "destination",
    "neighbor",
    "neighbour",
    "mask",
    "table",
    "lookup",
    "lut",
    "bb",
    "bitboard",
    "data",
    "map",
    "pattern",
    "to",
];

/// These say how many squares each list of a table has.
const LENGTH_WORDS: [&str; 8] = ["count", "cnt", "num", "number", "n", "len", "length", "size"];

/// These are about the worth of a position.
pub const EVALUATION_WORDS: [&str; 20] = [
    "eval",
    "evaluate",
    "evaluation",
    "score",
    "value",
    "bonus",
    "penalty",
    "weight",
    "pst",
    "psqt",
    "mg",
    "eg",
    "outpost",
    "mobility",
    "safety",
    "zone",
    "ring",
    "shield",
    "shelter",
    "area",
];

/// These are about some other set of squares, or about the jumps themselves.
const OTHER_WORDS: [&str; 16] = [
    "dist",
    "distance",
    "offset",
    "delta",
    "dir",
    "direction",
    "dx",
    "dy",
    "castle",
    "castling",
    "fork",
    "fill",
    "east",
    "west",
    "left",
    "right",
];

/// The name of black's pawn as a piece. The piece `pawn` is white's.
pub const BLACK_PAWN: &str = "black-pawn";
const WHITE_WORDS: [&str; 2] = ["white", "w"];
const BLACK_WORDS: [&str; 2] = ["black", "b"];

/// A pawn's moves are not its attacks.
const PAWN_WORDS: [&str; 4] = ["attack", "att", "atk", "capture"];
const NOT_PAWN_WORDS: [&str; 6] = ["span", "double", "single", "passant", "ep", "front"];

/// Parts of the name of a function that fills tables, and parts that only look like those.
const SETUP_PARTS: [&str; 4] = ["init", "precomp", "precalc", "setup"];
const NOT_SETUP_PARTS: [&str; 5] = ["deinit", "uninit", "finit", "isinit", "test"];

/// Such a function may also have one of these in its name.
const MAKING_WORDS: [&str; 11] = [
    "generate",
    "gen",
    "build",
    "fill",
    "compute",
    "calc",
    "calculate",
    "populate",
    "create",
    "make",
    "prepare",
];

/// The words of `name`, with a piece set apart from what follows it, as in `KNIGHTMOVES`.
fn words(name: &str) -> Words {
    let phrase = format!(" {}", Words::of(name).phrase());
    let parted = |phrase: String, piece: &&str| phrase.replace(&format!(" {piece}"), &format!(" {piece} "));
    Words::of(&LEAPERS.iter().fold(phrase, parted))
}

/// The leaper whose attacks `name` promises. The name may have its class in front.
pub fn attacker(name: &str) -> Option<&'static str> {
    let (whole, own) = (words(name), words(name.rsplit(['.', ':']).next()?));
    let mut pieces = LEAPERS.into_iter().filter(|piece| whole.has(piece));
    let (piece, None) = (pieces.next()?, pieces.next()) else { return None };
    let promises = match piece {
        "pawn" => whole.has_any(&PAWN_WORDS) && !whole.has_any(&NOT_PAWN_WORDS),
        _ => whole.has_any(&ATTACK_WORDS),
    };
    (promises && (own.has(piece) || own.has_any(&ATTACK_WORDS)) && !is_something_else(&whole))
        .then_some(if piece == "pawn" && whole.has_any(&BLACK_WORDS) { BLACK_PAWN } else { piece })
}

fn is_something_else(name: &Words) -> bool {
    name.has_any(&EVALUATION_WORDS) || name.has_any(&OTHER_WORDS) || name.has_any(&LENGTH_WORDS)
}

/// The leaper whose attacks a table of this `name` holds. Its piece is enough, as in `KNIGHT`. If it names none, as
/// `ATTACKS` does, that is the one piece among the names that it is `made_with`, its file's included.
pub fn attacker_of_table(name: &str, made_with: &str) -> Option<&'static str> {
    let (own, makers) = (words(name), words(made_with));
    if own.has_any(&LEAPERS) || is_a_slider(name) {
        return attacker(name).or_else(|| LEAPERS.into_iter().find(|piece| own.phrase() == *piece));
    }
    let mut pieces = LEAPERS.into_iter().filter(|piece| makers.has(piece));
    let (piece, None) = (pieces.next()?, pieces.next()) else { return None };
    let promises = own.has("attack") || ["table", "moves", "masks", "lookup"].contains(&own.phrase());
    (promises && !is_something_else(&own) && !is_a_slider(made_with)).then_some(piece)
}

/// Whether a table of this `name` may hold the length of each list of the attacks of `piece`.
pub fn holds_lengths(name: &str, piece: &str) -> bool {
    let name = words(name);
    name.has(piece) && name.has_any(&LENGTH_WORDS)
}

/// Whether a table of this `name` has a part for each colour.
pub fn has_colours(name: &str) -> bool {
    let name = words(name);
    name.has("pawn") && !name.has_any(&WHITE_WORDS) && !name.has_any(&BLACK_WORDS)
}

pub fn names_a_leaper(name: &str) -> bool {
    words(name).has_any(&LEAPERS)
}

pub fn is_a_slider(name: &str) -> bool {
    let name = Words::of(name);
    name.has_any(&SLIDERS) || name.has_any(&["slider", "sliding", "slide"])
}

/// Whether `name` is that of an initialiser, whatever it then does.
pub fn sets_up(name: &str) -> bool {
    let name = name.to_lowercase().replace('_', "");
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    has(&SETUP_PARTS) && !has(&NOT_SETUP_PARTS)
}

/// Whether `name` is that of an initialiser, provided that it fills a table.
pub fn makes(name: &str) -> bool {
    Words::of(name).has_any(&MAKING_WORDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_promises_the_attacks_of_one_leaper() {
        for (name, piece) in [
            ("mask_knight_attacks", Some("knight")),
            ("KINGMOVES", Some("king")),
            ("PseudoAttacks[KNIGHT]", Some("knight")),
            ("Knight.attacks", Some("knight")),
            ("KnightMoves.solve", None),
            ("whitePawnCaptures", Some("pawn")),
            ("black_pawn_attacks", Some("black-pawn")),
            ("pawn_moves", None),
            ("marking_table", None),
            ("mg_knight_table", None),
            ("knight_move_count", None),
            ("knight_and_king_attacks", None),
        ] {
            assert_eq!(attacker(name), piece, "{name}");
        }
    }

    #[test]
    fn a_table_may_have_its_piece_from_its_maker() {
        assert_eq!(attacker_of_table("KING", ""), Some("king"));
        assert_eq!(attacker_of_table("ATTACKS", "mask_knight s"), Some("knight"));
        assert_eq!(attacker_of_table("ATTACKS", "mask_knight mask_king"), None);
        assert_eq!(attacker_of_table("ROOK_ATTACKS", "mask_knight"), None);
    }
}
