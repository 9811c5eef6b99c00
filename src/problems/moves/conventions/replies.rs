//! Reads what a solver of moves gives: a mask, a list of squares or moves, a board of marks, or yes and no.

use super::Form;
use crate::piece::Square;
use crate::problems::moves::{Answer, Position};
use crate::protocol::{Value, integer, truth};

/// How the keys of a move begin, for the square that it leaves and for the one that it comes to.
const FROM_KEYS: [&str; 7] = ["from", "start", "src", "source", "orig", "init", "old"];
const TO_KEYS: [&str; 7] = ["to", "end", "dest", "dst", "target", "new", "final"];

/// A word or a number in an item of a list, with the keys that lead to it, in lower case.
struct Field<'a> {
    keys: Vec<String>,
    word: &'a str,
}

/// The `asked` squares whose output is a yes.
pub fn yes_or_no(asked: &[Square], outputs: &[&str]) -> Result<Answer, (usize, String)> {
    let mut answer = Answer::default();
    for (at, (&square, output)) in asked.iter().zip(outputs).enumerate() {
        if truth(output).ok_or((at, "yes or no".into()))? {
            answer.add(square);
        }
    }
    Ok(answer)
}

pub fn squares(form: &Form, position: &Position, output: &str) -> Option<Answer> {
    let hex = output.strip_prefix("0x").and_then(|digits| i128::from_str_radix(digits, 16).ok());
    if let Some(mask) = integer(output).or(hex) {
        return u64::try_from(mask)
            .ok()
            .or(i64::try_from(mask).ok().map(i64::cast_unsigned))
            .map(Answer::from);
    }
    let items = items(output);
    if items.len() == 8 && items.iter().all(|row| row.len() == 8 && row[0].keys.is_empty()) {
        let marks: Vec<&str> = items.iter().flatten().map(|it| it.word).collect();
        let square = |at: Square| {
            let [row, col] = if form.is_transposed { [at.x, at.y] } else { [at.y, at.x] };
            Square::new(col, form.flipped(row as i128) as usize)
        };
        return yes_or_no(&Square::all(8, 8).map(square).collect::<Vec<Square>>(), &marks).ok();
    }
    let mut answer = Answer::default();
    for item in items {
        match destination(form, position, item)? {
            Destination::At(x @ 0..8, y @ 0..8, _) => answer.add(Square::new(x as usize, y as usize)),
            Destination::At(.., written) => answer.strays.push(written),
            Destination::OfAnotherPiece => {}
        }
    }
    answer.is_of_0x88 = form.stride == 16 && !answer.strays.is_empty();
    Some(answer)
}

/// The items of a list. Without brackets, each word is one.
fn items(text: &str) -> Vec<Vec<Field<'_>>> {
    let is_a_sign = |c: char| c.is_whitespace() || "[](){},;:=\"'".contains(c);
    let outermost = usize::from(text.starts_with(['[', '{', '(']));
    // It holds the key at each depth of brackets.
    let (mut items, mut keys): (Vec<Vec<Field<'_>>>, Vec<String>) = (vec![Vec::new()], vec![String::new()]);
    for part in text.split_inclusive(is_a_sign) {
        let word = part.trim_end_matches(is_a_sign);
        let (sign, depth) = (&part[word.len()..], keys.len() - 1);
        match sign {
            ":" | "=" if depth > outermost => keys[depth] = word.to_lowercase(),
            // Before a bracket stands the name of a class.
            "[" | "{" | "(" => keys.push(String::new()),
            _ if ["", "-"].contains(&word) => {}
            _ => {
                let keys = keys.iter().filter(|key| !key.is_empty()).cloned().collect();
                items.last_mut().expect("there is always one").push(Field { keys, word });
            }
        }
        if depth == outermost && (sign == "," || (outermost == 0 && !["[", "{", "("].contains(&sign))) {
            items.push(Vec::new());
        }
        if ["]", "}", ")"].contains(&sign) && depth > 0 {
            keys.pop();
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

enum Destination {
    /// Its file and its rank from 0, and how the solver wrote it.
    At(i128, i128, String),
    OfAnotherPiece,
}

fn destination(form: &Form, position: &Position, mut fields: Vec<Field<'_>>) -> Option<Destination> {
    let is_under = |field: &Field<'_>, starts: &[&str], digit: char| {
        field.keys.iter().any(|key| key.ends_with(digit) || starts.iter().any(|it| key.starts_with(it)))
    };
    let has_a_to = fields.iter().any(|it| is_under(it, &TO_KEYS, '2'));
    fields.retain(|it| if has_a_to { is_under(it, &TO_KEYS, '2') } else { !is_under(it, &FROM_KEYS, '1') });
    let on_axis = |ends: &[&str], letter: &str| {
        let is_it = |key: &String| {
            let key = key.trim_end_matches('2');
            key == letter || (ends.iter().any(|end| key.ends_with(end)) && !["index", "idx"].contains(&key))
        };
        fields.iter().find(|it| it.keys.last().is_some_and(is_it)).and_then(|it| integer(it.word))
    };
    let of_pair = |row: i128, col: i128, [a, b]: [i128; 2]| {
        Destination::At(col, form.flipped(row.clamp(-1, 8)), format!("({a},{b})"))
    };
    if let Some((row, col)) =
        on_axis(&["row", "rank", "y"], "r").zip(on_axis(&["col", "column", "file", "x"], "c"))
    {
        return Some(of_pair(row, col, [row, col]));
    }
    let is_a_name = |word: &&str| integer(word).is_none() && word.contains(|c: char| c.is_ascii_digit());
    if let Some(word) = fields.iter().map(|it| it.word).rfind(is_a_name) {
        return named(word, position);
    }
    let pair = |a: i128, b: i128| match form.place_of("col") < form.place_of("row") {
        true => of_pair(b, a, [a, b]),
        false => of_pair(a, b, [a, b]),
    };
    let of_index =
        |at: i128| Destination::At(at.rem_euclid(form.stride), at.div_euclid(form.stride), at.to_string());
    let takes_an_index = (form.has("square") || form.has("knight")) && !form.has("row");
    let from = position.place();
    let is_from = |it: Destination| matches!(it, Destination::At(x, y, _) if [x, y] == [from.x as i128, from.y as i128]);
    match fields.iter().filter_map(|it| integer(it.word)).collect::<Vec<i128>>()[..] {
        [to] => Some(of_index(to)),
        [first, to, ..] if takes_an_index && form.index(from) == Value::Number(first) => Some(of_index(to)),
        [a, b] if !takes_an_index => Some(pair(a, b)),
        [a, b, c, d, ..] if is_from(pair(a, b)) => Some(pair(c, d)),
        _ => None,
    }
}

/// Reads `f3`, `Nxf3`, `g1f3` or `g1-f3`.
fn named(word: &str, position: &Position) -> Option<Destination> {
    let word = word.strip_prefix('N').unwrap_or(word).to_ascii_lowercase();
    let (is_a_move, to) = match word.split_at_checked(2) {
        Some((from, to)) if to.len() > 1 && from == position.place().to_string() => (true, to),
        Some((from, to)) if to.len() > 1 && matches!(from.as_bytes(), [b'a'..=b'h', b'1'..=b'8']) => {
            return Some(Destination::OfAnotherPiece);
        }
        _ => (false, &*word),
    };
    let to = to.strip_prefix(['x', '-']).filter(|rest| rest.len() > 1).unwrap_or(to);
    let (file, rank) = to.trim_end_matches(['+', '#']).split_at_checked(1)?;
    let rank = rank.parse::<i64>().ok().or(is_a_move.then_some(0))?;
    Some(Destination::At(i128::from(file.as_bytes()[0]) - i128::from(b'a'), i128::from(rank) - 1, to.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_and_moves_are_read_in_each_notation() {
        let position = Position::new("k7/8/8/8/8/8/8/K5N1", Square::new(6, 0)).unwrap();
        let read = |input: &str, output: &str| {
            squares(&input.parse().unwrap(), &position, output).map(|it| Vec::from(it).join(" "))
        };
        for (input, output, expected) in [
            ("fen,name", "[g1h3,g1f3,a1a2]", Some("f3 h3")),
            ("fen,name", "Nxf3 g1-h3, f3 g1i2", Some("f3 f3 h3 i2")),
            ("fen,name", "[]", Some("")),
            ("fen,name", "[undefined3]", None),
            ("square,own", "10485760", Some("f3 h3")),
            ("flat,square", "[[6,21],[6,-9]]", Some("f3 -9")),
            ("flat,square,0x88", "[37,24]", Some("f3 24")),
            ("board,row,col", "[[5,5],[6,8]]", Some("f3 (6,8)")),
            ("board,col,row", "[[[6,7],[7,5]]]", Some("h3")),
            ("board,row,col", "[[0,0,5,5]]", None),
            ("board,pair", "[{from:{row:7,col:6},to:{row:5,col:7},color:w}]", Some("h3")),
            (
                "board,row,col",
                "[java.awt.Point[x=7,y=5],Move[fromRow=7, fromCol=6, toRow=5, toCol=5]]",
                Some("f3 h3"),
            ),
        ] {
            assert_eq!(read(input, output).as_deref(), expected, "{output}");
        }
    }
}
