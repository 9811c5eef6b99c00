//! How a game writes its pieces, its empty squares and its colours, as far as its source shows.
//!
//! A right function that is given the wrong kind of board answers just as a wrong one does. So these come from what
//! the source says, and never from the answers.

use super::numbering::Numbering;
use super::words::{Words, identifiers};
use crate::problems::moves::conventions::RECORD_KEYS;
use crate::protocol::Spelling;

/// The texts that games put on an empty square.
const EMPTIES: [&str; 15] =
    [".", " ", "", "-", "--", "_", "*", "0", "  ", "..", "__", "00", "empty", "none", "\u{b7}"];
const NULLS: [&str; 4] = ["null", "None", "undefined", "nil"];

const SIDES: [[&str; 2]; 5] =
    [["white", "black"], ["White", "Black"], ["WHITE", "BLACK"], ["w", "b"], ["W", "B"]];

/// Each spelling of a knight, with some other pieces in the same style.
const KINDS: [[&str; 4]; 5] = [
    ["knight", "king", "queen", "pawn"],
    ["Knight", "King", "Queen", "Pawn"],
    ["KNIGHT", "KING", "QUEEN", "PAWN"],
    ["N", "K", "Q", "P"],
    ["n", "k", "q", "q"],
];

const CASE_TESTS: [&str; 8] = [
    "isupper",
    "islower",
    "is upper",
    "is lower",
    "is uppercase",
    "is lowercase",
    "ascii uppercase",
    "ascii lowercase",
];
const CASE_CHANGES: [&str; 6] = ["upper", "lower", "toupper", "tolower", "upcase", "downcase"];

/// With these, code takes the colour out of a cell such as `wN`.
const PART_TAKERS: [&str; 9] =
    ["[0]", "[1]", "[-1]", "charAt", "tartsWith", "tartswith", "ndswith", "includes", "split"];

/// With these, and no spaces, code compares two signs, or sets out a rank of black pawns.
const SIGN_TESTS: [&str; 5] = [">0)!=(", ">0)==(", "<0)!=(", "<0)==(", "-1,-1,-1,-1,-1,-1,-1,-1"];

pub const COLOUR_WORDS: [&str; 12] = [
    "color", "colour", "side", "white", "black", "own", "enemy", "friendly", "ally", "opponent", "team",
    "player",
];

/// The sources that speak of one function's pieces.
pub struct Texts<'a> {
    /// The function and all that it calls.
    pub reach: &'a str,
    /// Its file with the comments, and the files that it brings in.
    pub own: &'a str,
    pub others: &'a [String],
    /// The optional types of its language.
    pub types: &'a [String],
}

/// One way to write the pieces.
pub struct Cells {
    /// The words of `--input` that say so.
    pub words: String,
    /// The colours that a cell holds as they are, as in "w/b".
    pub sides: Option<String>,
}

/// Each string or character in `text`, with what stands before it on its line.
fn literals(text: &str) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    for line in text.lines() {
        let mut from = 0;
        while let Some(open) = line[from..].find(['"', '\'']).map(|at| from + at)
            && let Some(length) = line[open + 1..].find(&line[open..=open])
        {
            found.push((&line[..open], &line[open + 1..open + 1 + length]));
            from = open + length + 2;
        }
    }
    found
}

impl Texts<'_> {
    fn has_type(&self, name: &str) -> bool {
        self.types.iter().any(|it| it == name)
    }

    fn all_literals(&self) -> Vec<(&str, &str)> {
        self.others.iter().map(String::as_str).chain([self.own]).flat_map(literals).collect()
    }

    /// The ways to write the pieces that the source shows. A function that tests no colour may go by its file.
    pub fn shown_cells(&self) -> Vec<Cells> {
        let shown = self.cells_in(self.reach, true);
        let tests_no_colour = shown.is_empty() && !Words::of(self.reach).has_any(&COLOUR_WORDS);
        if tests_no_colour { self.cells_in(self.own, false) } else { shown }
    }

    /// The usual ways, for a source that shows none.
    pub fn usual_cells(&self) -> Vec<Cells> {
        let records = self.records(self.reach, false).into_iter();
        records.chain([letters(), prefixed("w", "b", "wN")]).chain(signed()).collect()
    }

    fn cells_in(&self, code: &str, is_the_function: bool) -> Vec<Cells> {
        if let Some(records) = self.records(code, true) {
            return vec![records];
        }
        let (words, own_literals, squeezed) = (Words::of(code), literals(code), code.replace(' ', ""));
        let mut cells: Vec<Cells> = Vec::new();
        if PART_TAKERS.iter().any(|it| code.contains(it)) {
            cells = self.two_part_cells();
            if cells.is_empty() && own_literals.iter().any(|(_, it)| ["w", "--"].contains(it)) {
                cells.push(prefixed("w", "b", "wN"));
            }
        }
        let tests_case = |&(before, text): &(&str, &str)| {
            (["a", "Z"].contains(&text) && before.trim_end_matches([' ', '=']).ends_with(['<', '>']))
                || (text.len() >= 6
                    && text.to_lowercase().trim_matches(['p', 'n', 'b', 'r', 'q', 'k']).is_empty())
        };
        if words.has_any(&CASE_TESTS)
            || (is_the_function && words.has_any(&CASE_CHANGES))
            || own_literals.iter().any(tests_case)
        {
            cells.push(letters());
        }
        let multiplies = squeezed.split('*').skip(1).any(|rest| {
            let after = rest.trim_start_matches(|c: char| c.is_alphabetic() || "_[]".contains(c));
            after.len() < rest.len() && ["<0", "<=0", ">0", ">=0"].iter().any(|test| after.starts_with(test))
        });
        let says_so = ["positive", "negative"].iter().all(|word| Words::of(self.own).has(word));
        let has_a_test = SIGN_TESTS.iter().any(|test| squeezed.contains(test));
        if multiplies || says_so || has_a_test || words.has_any(&["sign", "signum"]) {
            cells.extend(signed());
        }
        let compares_initials = squeezed.split("[0]!=").skip(1).any(|rest| {
            rest.trim_start_matches(|c: char| c.is_alphabetic() || "_=".contains(c)).starts_with("[0]")
        });
        if cells.is_empty() && is_the_function && compares_initials {
            cells.push(prefixed("w", "b", "wN"));
        }
        cells
    }

    /// Each spelling such as `wN` or `knight_white` that some literal has.
    fn two_part_cells(&self) -> Vec<Cells> {
        let (literals, mut cells) = (self.all_literals(), Vec::new());
        for (sides, kinds) in SIDES.iter().flat_map(|sides| KINDS.iter().map(move |kinds| (sides, kinds))) {
            for pattern in ["%#", "%_#", "%-#", "% #", "#%", "#_%", "#-%"] {
                let spelt = |side: &str, kind: &str| pattern.replace('%', side).replace('#', kind);
                let has = |cell: String| literals.iter().any(|(_, text)| *text == cell);
                if kinds.iter().any(|kind| sides.iter().all(|side| has(spelt(side, kind)))) {
                    cells.push(prefixed(sides[0], sides[1], &spelt(sides[0], kinds[0])));
                }
            }
        }
        cells
    }

    /// Records with the keys that `code` uses. If they `must_be_shown`, the source has their colours as literals.
    fn records(&self, code: &str, must_be_shown: bool) -> Option<Cells> {
        let code = code.replace("self.", "").replace("this.", "").replace('"', "'");
        let is_an_attribute = |key: &str| {
            code.split(&format!(".{key}"))
                .skip(1)
                .any(|it| !it.starts_with(|c: char| c.is_alphanumeric() || "_(".contains(c)))
        };
        let is_used = |key: &&str| {
            is_an_attribute(key)
                || code.contains(&format!("['{key}']"))
                || code.contains(&format!("get('{key}'"))
        };
        let [kind_key, colour_key] = RECORD_KEYS.map(|keys| keys.iter().copied().find(is_used));
        let (colour_key, all) = (colour_key?, self.all_literals());
        // A square may be a record too, with the piece inside it.
        let is_nested = kind_key.is_some_and(|key| {
            [".", "?.", "']['"].iter().any(|dot| {
                code.contains(&format!(".{key}{dot}{colour_key}"))
                    || code.contains(&format!("'{key}{dot}{colour_key}"))
            })
        });
        let is_relative = code.split(colour_key).skip(1).all(|rest| {
            let other = rest.trim_start_matches(['\'', ']', ')', ' ', '=', '!', '<', '>']);
            !rest.starts_with(|c: char| " =!<>']".contains(c))
                || !other.starts_with(|c: char| c.is_uppercase() || c.is_numeric() || "'-*".contains(c))
        });
        let shown = match Words::of(colour_key).has("white") {
            _ if is_nested => None,
            true => Some(["true", "false"]),
            false if Words::of(&code).has_any(&SIDES[0]) => sides_among(&literals(&code)),
            // Code that only compares one colour with another takes any two.
            false => sides_among(&literals(&code)).or(sides_among(&all)).or(is_relative.then_some(SIDES[0])),
        };
        let [white, black] = shown.or((!must_be_shown).then_some(SIDES[0]))?;
        let spelt_in = |literals: &[(&str, &str)]| {
            KINDS.iter().map(|it| it[0]).find(|it| literals.iter().any(|(_, text)| text == it))
        };
        let knight = spelt_in(&literals(&code)).or(spelt_in(&all)).unwrap_or("knight");
        let objects = if is_an_attribute(colour_key) && self.has_type("object") { ",objects" } else { "" };
        let words = format!("as={}:{knight}/{colour_key}:{white}{objects}", kind_key.unwrap_or("type"));
        Some(Cells { words, sides: Some(format!("{white}/{black}")) })
    }

    /// What the function takes for an empty square: what it compares a cell with, or a constant that it names so.
    pub fn shown_empties(&self) -> Vec<String> {
        let used: Vec<&str> = identifiers(self.reach).collect();
        let names_it = |before: &str| {
            identifiers(before).any(|it| Words::of(it).has_any(&["empty", "blank"]) && used.contains(&it))
        };
        let compares =
            |before: &str| ["==", "!=", "equals("].iter().any(|it| before.trim_end().ends_with(it));
        let constants = self
            .all_literals()
            .into_iter()
            .filter(|(before, text)| EMPTIES.contains(text) && !before.contains('(') && names_it(before));
        let compared = literals(self.reach).into_iter().filter(|(before, _)| compares(before));
        let texts: Vec<&str> = compared.chain(constants).map(|it| it.1).collect();
        let quoted = |text: &str| if text.starts_with('0') { format!("\"{text}\"") } else { text.into() };
        let mut empties: Vec<String> =
            EMPTIES.into_iter().filter(|it| texts.contains(it)).map(quoted).collect();
        let is_tested = |null: &&str| {
            ["==", "!=", "is", "not"]
                .iter()
                .any(|test| self.reach.replace(' ', "").contains(&format!("{test}{null}")))
        };
        empties.extend((self.has_type("null") && NULLS.iter().any(is_tested)).then(|| "null".into()));
        empties
    }

    /// What a function that compares a cell with nothing may take for empty. In a script it tests the cell's truth.
    pub fn usual_empties(&self) -> Vec<String> {
        let is_a_script = self.has_type("set");
        ["null", "", if is_a_script { "0" } else { "." }].map(String::from).into()
    }

    /// Whether the function uses a constant that gives its board another side than 8, as a variant of chess may.
    pub fn names_another_size(&self) -> bool {
        let sets_one = |line: &str| match identifiers(line).rev().collect::<Vec<&str>>()[..] {
            [number, name, ..]
                if number.parse().is_ok_and(|side: u8| (5..=16).contains(&side) && side != 8) =>
            {
                Words::of(name).has_any(&["size", "rows", "cols", "dimension"])
                    && identifiers(self.reach).any(|it| it == name)
            }
            _ => false,
        };
        self.others.iter().map(String::as_str).chain([self.own]).flat_map(str::lines).any(sets_one)
    }

    /// Whether both of the function's bounds are those of a board that is numbered from 1. One alone is a usual slip.
    pub fn counts_from_1(&self) -> bool {
        let code = self.reach.replace(' ', "");
        let has_any = |bounds: &[&str]| bounds.iter().any(|bound| code.contains(bound));
        has_any(&["1<=", ">=1", "<1", ">0", "0<", "<=0", "(1,9)"])
            && !has_any(&["0<=", ">=0"])
            && has_any(&["<=8", ">8", "<9", ">=9", "(1,9)"])
    }

    /// What the function takes for white and for black, if it compares with a literal or with a constant.
    pub fn shown_sides(&self) -> Option<String> {
        let of_constants = || match Numbering::of(self.own, self.others).colours {
            [Some(white), Some(black)] if Words::of(self.reach).has_any(&SIDES[0]) => {
                Some(Spelling::Parted("").joined(&[white, black], "/"))
            }
            _ => None,
        };
        sides_among(&literals(self.reach)).map(|sides| sides.join("/")).or_else(of_constants)
    }
}

/// A lone `b` may as well be a bishop.
fn sides_among(literals: &[(&str, &str)]) -> Option<[&'static str; 2]> {
    let has = |side: &&str| !side.eq_ignore_ascii_case("b") && literals.iter().any(|(_, text)| text == side);
    SIDES.into_iter().find(|sides| sides.iter().any(has))
}

fn letters() -> Cells {
    Cells { words: "as=N".into(), sides: None }
}

fn prefixed(white: &str, black: &str, knight: &str) -> Cells {
    Cells { words: format!("as={knight}"), sides: Some(format!("{white}/{black}")) }
}

fn signed() -> [Cells; 2] {
    ["as=2", "as=3"].map(|words| Cells { words: words.into(), sides: Some("1/-1".into()) })
}
