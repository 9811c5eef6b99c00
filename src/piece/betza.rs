//! Betza notation for leapers, as Fairy-Stockfish reads it.

use super::Jump;

const VERTICAL: &str = "fbv";
const HORIZONTAL: &str = "lrs";

/// The jumps of `text`: atoms in capitals, each after its directions in lower case.
pub fn jumps(text: &str) -> Result<Vec<Jump>, String> {
    let mut jumps: Vec<Jump> = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (prefix, tail) = rest.split_at(rest.find(|c: char| !c.is_lowercase()).unwrap_or(rest.len()));
        let atom = tail.chars().next().ok_or_else(|| format!("no capital letter follows {prefix}"))?;
        let bases = bases(atom)?;
        rest = &tail[1..];
        if let Some(next) = rest.chars().next().filter(|&next| next == atom || next.is_ascii_digit()) {
            return Err(format!("{atom}{next} is a rider, and only leapers are supported"));
        }
        let is_orthogonal = matches!(bases, [(_, 0)]);
        let directions = directions(prefix, is_orthogonal)?;
        let all = bases.iter().flat_map(|&(a, b)| Jump::new(a, b).images());
        let before = jumps.len();
        jumps.extend(
            all.filter(|&jump| prefix.is_empty() || directions.iter().any(|&pair| selects(pair, jump))),
        );
        if jumps.len() == before {
            return Err(format!("{prefix}{atom} selects no jump"));
        }
    }
    Ok(jumps)
}

fn bases(atom: char) -> Result<&'static [(i32, i32)], String> {
    Ok(match atom {
        'W' => &[(1, 0)],
        'F' => &[(1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' => &[(3, 1)],
        'Z' => &[(3, 2)],
        'G' => &[(3, 3)],
        'K' => &[(1, 0), (1, 1)],
        'L' | 'J' => {
            return Err(format!(
                "programs disagree on {atom}: write C for the camel (3,1) or Z for the zebra (3,2)"
            ));
        }
        'R' | 'B' | 'Q' => return Err(format!("{atom} is a rider, and only leapers are supported")),
        _ => return Err(format!("{atom:?} is none of the Betza atoms W, F, D, N, A, H, C, Z, G and K")),
    })
}

/// The letters in pairs. A lone letter is paired with itself.
fn directions(prefix: &str, is_orthogonal: bool) -> Result<Vec<(char, char)>, String> {
    let mut pairs: Vec<(char, char)> = Vec::new();
    let mut letters = prefix.chars().peekable();
    while let Some(first) = letters.next() {
        if !VERTICAL.contains(first) && !HORIZONTAL.contains(first) {
            return Err(format!(
                "{first:?} is not supported there: the directions are f, b, l, r, v, s, and h after one of them"
            ));
        }
        let other_axis = if VERTICAL.contains(first) { HORIZONTAL } else { VERTICAL };
        match letters
            .next_if(|&next| next == first || next == 'h' || other_axis.contains(next))
            .unwrap_or(first)
        {
            // A straight jump has one direction, so two letters are two jumps.
            'h' if is_orthogonal => pairs.push((first, first)),
            second if is_orthogonal => pairs.extend([(first, first), (second, second)]),
            second => pairs.push((first, second)),
        }
    }
    Ok(pairs)
}

/// The second letter gives the way of the jump's long side, and the first that of its short side.
fn selects((first, second): (char, char), Jump { dx, dy }: Jump) -> bool {
    let goes = |letter: char| match letter {
        'f' => dy >= 0,
        'b' => dy <= 0,
        'r' => dx >= 0,
        'l' => dx <= 0,
        _ => true,
    };
    let is_long_way = match second {
        'h' => true,
        _ if VERTICAL.contains(second) => dy.abs() >= dx.abs(),
        _ => dx.abs() >= dy.abs(),
    };
    (first == second || !matches!(first, 's' | 'v')) && is_long_way && goes(first) && goes(second)
}
