//! The conventions to try, in rounds from the likeliest.
//!
//! The whole product of the choices is too large. So each round varies one or two things, and holds the
//! rest at what is usual.

use super::answers::ANSWER_KINDS;
use super::choices::{Choices, Modifier};
use super::forms::{FORMS, Form, MadeOf, SPELLINGS, Takes};
use super::{Convention, alphabets};
use crate::cover::Size;
use crate::cover::chars::Chars;
use crate::cover::formats::{ORIGINS, Origin};
use crate::piece::{Jump, Piece};
use crate::protocol::{Callee, ConventionOptions};
use crate::text::{Error, choose};
use std::collections::{BTreeSet, HashSet};

/// People combine a format with this many modifiers at most.
const MOST_MODIFIERS: usize = 3;

/// Separators and modifiers are tried with only this many of the likeliest pairs of characters.
const LIKELIEST_PAIRS: usize = 8;

/// The modifiers that say nothing to a program.
const TYPES: [Modifier; 9] =
    ["tuple", "set", "numpy", "packed", "bytes", "string", "pair", "point", "then-0"];

/// The conventions that `options` leave open, for this piece on a board of this size.
pub fn rounds(
    options: &ConventionOptions,
    callee: Callee<'_>,
    piece: &Piece,
    size: Size,
) -> Result<Vec<Vec<Convention>>, Error> {
    let base = as_given(options, callee, piece, size)?;
    if options.input.is_some() {
        return Ok(vec![vec![base]]);
    }
    // Of the corners from which a lopsided piece looks the same, one stands for all.
    let mut looks: HashSet<BTreeSet<Jump>> = HashSet::new();
    let look = |origin: Origin| piece.jumps().iter().map(|&jump| origin.turn(jump)).collect();
    let origins = ORIGINS.into_iter().map(|(_, origin)| origin).filter(|&origin| looks.insert(look(origin)));
    let others: Vec<Origin> = origins.skip(1).filter(|_| options.origin.is_none()).collect();
    let with_mirrors = |round: Vec<Convention>| {
        let mirrored = |origin: &Origin, plain: &Convention| Convention {
            choices: Choices { origin: *origin, ..plain.choices.clone() },
            ..plain.clone()
        };
        let mirrors: Vec<Convention> =
            others.iter().flat_map(|origin| round.iter().map(move |it| mirrored(origin, it))).collect();
        round.into_iter().chain(mirrors).collect()
    };
    Ok(unmirrored(base, options, callee).into_iter().map(with_mirrors).collect())
}

fn unmirrored(base: Convention, options: &ConventionOptions, callee: Callee<'_>) -> Vec<Vec<Convention>> {
    let (likely, unlikely) = match options.chars {
        Some(_) => (vec![base.choices.chars], Vec::new()),
        None => (alphabets::likely(callee.source), alphabets::unlikely(callee.is_function)),
    };
    let likeliest = &likely[..likely.len().min(LIKELIEST_PAIRS)];
    let separators = match options.separator {
        Some(_) => Vec::new(),
        None => alphabets::separators(callee.source),
    };
    if !options.variables.is_empty() {
        return vec![vec![base.clone()], with_chars(&[base], &likely[1..])];
    }
    let [plain, single, double, triple] = by_modifiers(&base, callee);
    let with_bytes: Vec<Convention> =
        single.iter().filter(|each| each.choices.has("bytes")).cloned().collect();
    let grids = plain.iter().chain(&single).filter(|each| each.forms[0].name == "grid");
    let grids: Vec<Convention> = grids.filter(|each| each.argument_count() == 1).cloned().collect();
    let usual = likeliest.len().min(alphabets::MOST_USUAL);
    let separated = with_separators(&grids, &separators);
    vec![
        [
            &plain[..],
            &with_chars(&plain, &likeliest[1..usual]),
            &single,
            &with_chars(&plain, &likeliest[usual..]),
        ]
        .concat(),
        [
            with_chars(&plain, &likely[likeliest.len()..]),
            with_chars(&with_bytes, &likely[1..]),
            separated.clone(),
            double.clone(),
        ]
        .concat(),
        [with_chars(&single, &likeliest[1..]), with_chars(&separated, &likeliest[1..]), triple].concat(),
        [with_chars(&double, &likeliest[1..]), with_chars(&plain, &unlikely)].concat(),
    ]
}

/// What the options say, with the default for what they do not.
fn as_given(
    options: &ConventionOptions,
    callee: Callee<'_>,
    piece: &Piece,
    size: Size,
) -> Result<Convention, Error> {
    let form =
        |name: &str| choose("safe-squares format", name, &FORMS.each_ref().map(|form| (form.name, form)));
    let mut words = options.input.as_deref().unwrap_or(FORMS[0].name).split(',');
    let mut forms = vec![form(words.next().unwrap_or_default())?];
    if !options.variables.is_empty() {
        forms = options.variables.iter().map(|name| form(name)).collect::<Result<_, Error>>()?;
    }
    if let Some(form) = forms.iter().find(|form| !form.holds(size)) {
        return Err(Error::new(format!(
            "the format {} cannot hold a {}x{} board",
            form.name, size[0], size[1]
        )));
    }
    let known = forms.iter().flat_map(|form| form.choices_for(size).concat());
    let known: Vec<(&str, Modifier)> = known.map(|modifier| (modifier, modifier)).collect();
    let modifier = |word: &str| choose(&format!("modifier of {}", forms[0].name), word, &known);
    let modifiers: Vec<Modifier> = words.map(modifier).collect::<Result<_, Error>>()?;
    for choice in forms[0].choices_for(size) {
        if let [first, second, ..] =
            modifiers.iter().filter(|modifier| choice.contains(modifier)).collect::<Vec<_>>()[..]
        {
            return Err(Error::new(format!("--input cannot have both {first} and {second}")));
        }
    }
    if forms.len() > 1 && forms.iter().any(|form| !matches!(form.takes, Takes::Board(_))) {
        return Err(Error::new("--call cannot mix a whole board with single squares"));
    }
    let choices = Choices {
        modifiers,
        chars: options.chars.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        separator: options.separator.as_deref().map_or("\n".into(), alphabets::unescaped).into(),
        origin: options.origin.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        size,
    };
    let answer =
        options.answer.as_deref().map(|name| choose("kind of answer", name, &ANSWER_KINDS)).transpose()?;
    Ok(Convention {
        forms,
        choices,
        piece: piece.clone(),
        answer,
        is_origin_open: options.origin.is_none(),
        is_for_function: callee.is_function,
        is_for_call: !options.variables.is_empty(),
    })
}

/// Every format, with no modifier, with one, and so on.
fn by_modifiers(base: &Convention, callee: Callee<'_>) -> [Vec<Convention>; MOST_MODIFIERS + 1] {
    let is_worth_trying = |modifier: &Modifier| match *modifier {
        "numpy" => callee.is_function && ["numpy", "scipy"].iter().any(|name| callee.source.contains(name)),
        _ if callee.is_function => !SPELLINGS.contains(modifier),
        _ => !TYPES.contains(modifier),
    };
    // A process for each of 4,096 pairs would take too long to try on a guess.
    let suits = |form: &&Form| {
        form.holds(base.choices.size) && (callee.is_function || !matches!(form.takes, Takes::Move))
    };
    let mut conventions: [Vec<Convention>; MOST_MODIFIERS + 1] = Default::default();
    for form in FORMS.iter().filter(suits) {
        let mut sets: Vec<Vec<Modifier>> = vec![Vec::new()];
        for choice in form.choices_for(base.choices.size) {
            let shorter = sets.clone().into_iter().filter(|set| set.len() < MOST_MODIFIERS);
            let modifiers = || choice.iter().copied().filter(is_worth_trying);
            sets.extend(
                shorter.flat_map(|set| modifiers().map(move |modifier| [&set[..], &[modifier]].concat())),
            );
        }
        for modifiers in sets {
            let choices = Choices { modifiers, ..base.choices.clone() };
            conventions[choices.modifiers.len()].push(Convention {
                forms: vec![form],
                choices,
                ..base.clone()
            });
        }
    }
    conventions
}

fn with_chars(conventions: &[Convention], pairs: &[Chars]) -> Vec<Convention> {
    let lettered = || conventions.iter().filter(|convention| convention.is_made_of(MadeOf::Characters));
    let with = |chars: Chars, convention: &Convention| {
        let mut convention = convention.clone();
        // Padding of empty squares follows the empty square.
        let Choices { separator, chars: old, .. } = &convention.choices;
        if separator.chars().all(|c| c == old.empty) {
            convention.choices.separator = separator.replace(old.empty, &chars.empty.to_string()).into();
        }
        convention.choices.chars = chars;
        convention
    };
    pairs.iter().flat_map(|&chars| lettered().map(move |convention| with(chars, convention))).collect()
}

fn with_separators(grids: &[Convention], separators: &[String]) -> Vec<Convention> {
    let with = |separator: &str, grid: &Convention| {
        let mut grid = grid.clone();
        grid.choices.separator = separator.into();
        grid
    };
    grids.iter().flat_map(|grid| separators.iter().map(move |separator| with(separator, grid))).collect()
}
