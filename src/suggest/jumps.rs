//! The lists of a knight's jumps in a source, and the edits that make them right.

use super::diff::Edit;
use super::tokens::Token;
use crate::piece::Piece;
use std::collections::HashSet;

/// The places of the two numbers of each jump, among the tokens.
type JumpList = Vec<[usize; 2]>;

#[derive(Default)]
pub struct JumpLists {
    /// The places of the numbers in lists that are right. No edit of one of them can help.
    pub sound_tokens: HashSet<usize>,
    pub repairs: Vec<Edit>,
}

/// Looks for lists of seven or eight jumps: as pairs, as two lists side by side, or as two rows of one table.
pub fn lists(code: &str, tokens: &[Token<'_>]) -> JumpLists {
    let runs = runs_of_small_numbers(tokens);
    let side_by_side =
        |xs: &[usize], ys: &[usize]| -> JumpList { xs.iter().zip(ys).map(|(&x, &y)| [x, y]).collect() };
    let mut found = JumpLists::default();
    for (at, run) in runs.iter().enumerate() {
        let readings: Vec<JumpList> = match (run.len(), runs.get(at + 1)) {
            (14 | 16, _) => {
                let (xs, ys) = run.split_at(run.len() / 2);
                vec![run.as_chunks::<2>().0.to_vec(), side_by_side(xs, ys)]
            }
            (7 | 8, Some(next)) if next.len() == run.len() => vec![side_by_side(run, next)],
            _ => Vec::new(),
        };
        let Some(list) = readings.into_iter().min_by_key(|list| missing(list, tokens).len()) else {
            continue;
        };
        match missing(&list, tokens)[..] {
            [] => found.sound_tokens.extend(list.into_iter().flatten()),
            [jump] if list.len() == 7 => found.repairs.extend(additions(code, tokens, &list, jump)),
            [jump] => found.repairs.extend(corrections(tokens, &list, jump)),
            _ => {}
        }
    }
    found
}

/// The places of numbers from -3 to 3 that follow each other with only commas and brackets between them.
fn runs_of_small_numbers(tokens: &[Token<'_>]) -> Vec<Vec<usize>> {
    let mut runs: Vec<Vec<usize>> = vec![Vec::new()];
    for (at, token) in tokens.iter().enumerate() {
        if token.number().is_some_and(|number| number.abs() <= 3) {
            runs.last_mut().expect("there is always a run").push(at);
        } else if !",()[]{}+".contains(token.text) {
            runs.push(Vec::new());
        }
    }
    runs.retain(|run| run.len() >= 7);
    runs
}

fn jump_at(places: [usize; 2], tokens: &[Token<'_>]) -> [i64; 2] {
    places.map(|at| tokens[at].number().unwrap_or_default())
}

/// The knight's jumps that `list` lacks.
fn missing(list: &[[usize; 2]], tokens: &[Token<'_>]) -> Vec<[i64; 2]> {
    let all: Vec<[i64; 2]> = Piece::knight().jumps().iter().map(|it| [it.dx, it.dy].map(i64::from)).collect();
    all.into_iter().filter(|jump| list.iter().all(|&places| jump_at(places, tokens) != *jump)).collect()
}

/// The edits that put `jump` in the place of an entry which the list can do without. The smallest is first.
fn corrections(tokens: &[Token<'_>], list: &JumpList, jump: [i64; 2]) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for (at, places) in list.iter().enumerate() {
        if missing(&[&list[..at], &list[at + 1..]].concat(), tokens).len() == 1 {
            let changes =
                places.iter().zip(jump).filter(|(place, number)| tokens[**place].number() != Some(*number));
            edits.push(Edit(
                changes.map(|(&place, number)| (tokens[place].span(), number.to_string())).collect(),
            ));
        }
    }
    edits.sort_by_key(|edit| edit.0.len());
    edits
}

/// The edits that add `jump` at the end of `list`, written as the entry before it is. The second edit also
/// raises each 7 that may be the length of the list, and the third only those that are sizes of arrays.
fn additions(code: &str, tokens: &[Token<'_>], list: &JumpList, jump: [i64; 2]) -> Vec<Edit> {
    // An edit keeps to one line, so a separator that spans lines is cut down to its brackets and commas.
    let between = |one: usize, other: usize| -> String {
        let text = &code[tokens[one].span().end..tokens[other].start];
        if text.contains('\n') {
            tokens[one + 1..other].iter().map(|it| it.text.replace(',', ", ")).collect()
        } else {
            text.to_owned()
        }
    };
    let after = |place: usize, text: String| (tokens[place].span().end..tokens[place].span().end, text);
    let ([x_before, y_before], [x, y]) = (list[5], list[6]);
    let added = if y_before < x {
        vec![after(y, format!("{}{}{}{}", between(y_before, x), jump[0], between(x, y), jump[1]))]
    } else {
        vec![
            after(x, format!("{}{}", between(x_before, x), jump[0])),
            after(y, format!("{}{}", between(y_before, y), jump[1])),
        ]
    };
    let with_eights = |is_raised: &dyn Fn(usize) -> bool| {
        let sevens = (1..tokens.len()).filter(|&at| tokens[at].text == "7" && is_raised(at));
        let mut changes = added.clone();
        changes.extend(sevens.map(|at| (tokens[at].span(), "8".to_owned())));
        changes.sort_by_key(|(span, _)| span.start);
        Edit(changes)
    };
    let is_a_size = |at: usize| ["[", ";"].contains(&tokens[at - 1].text);
    vec![
        with_eights(&|_| false),
        with_eights(&|at| ![">", "<="].contains(&tokens[at - 1].text)),
        with_eights(&is_a_size),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suggest::tokens::tokens;

    fn repaired(code: &str) -> Vec<String> {
        let repairs = lists(code, &tokens(code, &[])).repairs;
        repairs.iter().map(|edit| String::from_utf8(edit.applied_to(code.as_bytes())).unwrap()).collect()
    }

    #[test]
    fn a_jump_is_added_or_corrected_in_the_lists_own_style() {
        let pairs = "[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]";
        assert_eq!(repaired(&pairs.replace(", (-1, 2)", ""))[0], pairs);
        assert_eq!(repaired(&pairs.replace("(-2, 1)", "(-2, -1)"))[1], pairs);
        assert_eq!(repaired(pairs), [""; 0]);
        let one_on_each_line = pairs.replace(", (-1, 2)", "").replace("), ", "),\n");
        assert!(repaired(&one_on_each_line)[0].ends_with("\n(-2, 1), (-1, 2)]"));
        let rows = "int dx[8] = {1,2,2,1,-1,-2,-2,-1}, dy[8] = {2,1,-1,-2,-2,-1,1,2};";
        assert_eq!(repaired(&rows.replace(",-1}", "}").replace(",2}", "}").replace('8', "7"))[1], rows);
    }
}
