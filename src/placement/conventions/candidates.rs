//! Lists the conventions to try on a solver, in rounds from the likeliest to the least likely.
//!
//! There are too many combinations of format, modifiers, characters and separator to try them all. So each
//! round varies one or two of these, and keeps the rest at their usual values.

use super::alphabets;
use super::answers::AnswerKind;
use super::choices::{Choices, Modifier};
use super::convention::PlacementConvention;
use super::input_formats::{ANY_SIZES, COLOURS, INPUT_FORMATS, InputFormat, MadeOf, SPELLINGS, Takes};
use crate::piece::{Jump, Piece};
use crate::placement::Size;
use crate::placement::chars::Chars;
use crate::placement::origin::Origin;
use crate::protocol::{Callee, ConventionOptions, Value};
use crate::text::{Error, choose, choose_variant};
use std::collections::{BTreeSet, HashSet};

/// People combine a format with this many modifiers at most.
const MOST_MODIFIERS: usize = 3;

/// Separators and modifiers are tried with only this many of the likeliest pairs of characters.
const LIKELIEST_PAIRS: usize = 8;

/// The modifiers that choose a type in the solver's language. A program reads only text, so they mean nothing
/// to it.
const TYPES: [Modifier; 9] =
    ["tuple", "set", "numpy", "packed", "bytes", "string", "pair", "point", "then-0"];

/// The conventions that `options` leave open, for this piece on a board of this size.
pub fn rounds(
    options: &ConventionOptions,
    callee: Callee<'_>,
    piece: &Piece,
    size: Size,
) -> Result<Vec<Vec<PlacementConvention>>, Error> {
    let base = as_given(options, callee, piece, size)?;
    // A pawn that attacks backwards is a right one as seen from a8, so the answers cannot tell its origin.
    let stated = callee.first_square.filter(|_| piece.is_pawn() && options.origin.is_none());
    let stated: Option<Origin> = stated.map(|square| choose_variant("origin", square)).transpose()?;
    let as_stated = |mut convention: PlacementConvention| {
        if let (Some(origin), true) = (stated, convention.numbers_a_pawns_squares()) {
            convention.choices.origin = origin;
        }
        convention
    };
    // A user who names the format gets exactly that convention.
    if options.input.is_some() {
        return Ok(vec![vec![as_stated(base)]]);
    }
    // An asymmetric piece must also be tried with the board mirrored. Corners from which its jumps look the
    // same give the same counts, so only one of those is tried.
    let mut looks: HashSet<BTreeSet<Jump>> = HashSet::new();
    let look = |origin: Origin| piece.jumps().iter().map(|&jump| origin.turn(jump)).collect();
    let origins = Origin::ALL
        .into_iter()
        .filter(|&origin| looks.insert(look(origin)) || callee.has_a_lopsided_question);
    let others: Vec<Origin> = if options.origin.is_none() { origins.skip(1).collect() } else { Vec::new() };
    let is_unknown = stated.is_none() && callee.is_in_a_project;
    let with_mirrors = |round: Vec<PlacementConvention>| {
        let mirrored = |origin: &Origin, plain: &PlacementConvention| PlacementConvention {
            choices: Choices { origin: *origin, ..plain.choices.clone() },
            ..plain.clone()
        };
        let open = || round.iter().filter(|it| is_unknown || !it.numbers_a_pawns_squares());
        let mirrors: Vec<PlacementConvention> =
            others.iter().flat_map(|origin| open().map(move |it| mirrored(origin, it))).collect();
        round.into_iter().map(as_stated).chain(mirrors).collect()
    };
    Ok(unmirrored(base, options, callee).into_iter().map(with_mirrors).collect())
}

/// The rounds of conventions that keep the origin of `base`.
fn unmirrored(
    base: PlacementConvention,
    options: &ConventionOptions,
    callee: Callee<'_>,
) -> Vec<Vec<PlacementConvention>> {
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
    let with_bytes: Vec<PlacementConvention> =
        single.iter().filter(|each| each.choices.has("bytes")).cloned().collect();
    let grids = plain.iter().chain(&single).filter(|each| each.formats[0].name == "grid");
    let grids: Vec<PlacementConvention> = grids.filter(|each| each.argument_count() == 1).cloned().collect();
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

/// The convention that the options describe, with the default for whatever they leave out.
fn as_given(
    options: &ConventionOptions,
    callee: Callee<'_>,
    piece: &Piece,
    size: Size,
) -> Result<PlacementConvention, Error> {
    let format = |name: &str| {
        choose("safe-squares format", name, &INPUT_FORMATS.each_ref().map(|format| (format.name, format)))
    };
    let mut words = options.input.as_deref().unwrap_or(INPUT_FORMATS[0].name).split(',');
    let mut formats = vec![format(words.next().unwrap_or_default())?];
    if !options.variables.is_empty() {
        formats = options.variables.iter().map(|name| format(name)).collect::<Result<_, Error>>()?;
    }
    if let Some(format) = formats.iter().find(|format| !format.holds(size)) {
        return Err(Error::new(format!(
            "the format {} cannot hold a {}x{} board",
            format.name, size[0], size[1]
        )));
    }
    let known = formats.iter().flat_map(|format| format.choices_for(size).concat());
    let known: Vec<(&str, Modifier)> = known.map(|modifier| (modifier, modifier)).collect();
    let modifier = |word: &str| choose(&format!("modifier of {}", formats[0].name), word, &known);
    let modifiers: Vec<Modifier> = words.map(modifier).collect::<Result<_, Error>>()?;
    for choice in formats[0].choices_for(size) {
        if let [first, second, ..] =
            modifiers.iter().filter(|modifier| choice.contains(modifier)).collect::<Vec<_>>()[..]
        {
            return Err(Error::new(format!("--input cannot have both {first} and {second}")));
        }
    }
    if formats.len() > 1 && formats.iter().any(|format| !matches!(format.takes, Takes::Board(_))) {
        return Err(Error::new("--call cannot mix a whole board with single squares"));
    }
    let choices = Choices {
        modifiers,
        chars: options.chars.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        separator: options.separator.as_deref().map_or("\n".into(), alphabets::unescaped).into(),
        origin: options
            .origin
            .as_deref()
            .map(|name| choose_variant("origin", name))
            .transpose()?
            .unwrap_or_default(),
        size,
        colour: colour_of(piece, callee).cloned().unwrap_or(Value::Number(piece.is_black_pawn().into())),
    };
    let answer = options.answer.as_deref().map(|name| choose_variant("kind of answer", name)).transpose()?;
    let is_of_squares = !matches!(formats[0].takes, Takes::Board(_));
    if is_of_squares && answer == Some(AnswerKind::Count) {
        return Err(Error::new(format!(
            "--answer count is the number of safe squares on a whole board, so it cannot go with --input {}. \
             For another question, describe it in a judge file",
            formats[0].name
        )));
    }
    Ok(PlacementConvention {
        formats,
        choices,
        piece: piece.clone(),
        answer,
        is_origin_open: options.origin.is_none(),
        is_origin_stated: callee.first_square.is_some(),
        is_colour_stated: colour_of(piece, callee).is_some(),
        has_a_lopsided_question: callee.has_a_lopsided_question,
        is_for_function: callee.is_function,
        is_for_call: !options.variables.is_empty(),
    })
}

/// What `callee` takes for the colour of `pawn`, if its source says so.
fn colour_of<'a>(pawn: &Piece, callee: Callee<'a>) -> Option<&'a Value> {
    callee.colours[usize::from(pawn.is_black_pawn())]
}

/// Every format with every set of modifiers, grouped by the number of modifiers in the set.
fn by_modifiers(
    base: &PlacementConvention,
    callee: Callee<'_>,
) -> [Vec<PlacementConvention>; MOST_MODIFIERS + 1] {
    let is_a_number = |modifier: &Modifier| *modifier == "then-0" || ANY_SIZES.contains(modifier);
    let is_worth_trying = |modifier: &Modifier| match *modifier {
        "numpy" => callee.is_function && ["numpy", "scipy"].iter().any(|name| callee.source.contains(name)),
        _ if COLOURS.contains(modifier) => base.piece.is_pawn(),
        // A pawn's function would take such a number for a colour, and maybe for black.
        _ if base.piece.is_pawn() && base.choices.size == [8, 8] && is_a_number(modifier) => false,
        _ if callee.is_function => !SPELLINGS.contains(modifier),
        _ => !TYPES.contains(modifier),
    };
    // A program is not tried with pairs of squares unless the user asks: it would need 4,096 processes.
    let suits = |format: &&InputFormat| {
        let gives_counts = matches!(format.takes, Takes::Board(_));
        format.holds(base.choices.size)
            && (callee.is_function || !matches!(format.takes, Takes::Move))
            && (gives_counts || base.answer != Some(AnswerKind::Count))
    };
    let mut conventions: [Vec<PlacementConvention>; MOST_MODIFIERS + 1] = Default::default();
    for format in INPUT_FORMATS.iter().filter(suits) {
        let mut sets: Vec<Vec<Modifier>> = vec![Vec::new()];
        for choice in format.choices_for(base.choices.size) {
            let shorter = sets.clone().into_iter().filter(|set| set.len() < MOST_MODIFIERS);
            let modifiers = || choice.iter().copied().filter(is_worth_trying);
            sets.extend(
                shorter.flat_map(|set| modifiers().map(move |modifier| [&set[..], &[modifier]].concat())),
            );
        }
        for modifiers in sets {
            let choices = Choices { modifiers, ..base.choices.clone() };
            conventions[choices.modifiers.len()].push(PlacementConvention {
                formats: vec![format],
                choices,
                ..base.clone()
            });
        }
    }
    conventions
}

/// Those of `conventions` that write characters, once with each of `pairs`.
fn with_chars(conventions: &[PlacementConvention], pairs: &[Chars]) -> Vec<PlacementConvention> {
    let lettered = || conventions.iter().filter(|convention| convention.is_made_of(MadeOf::Characters));
    let with = |chars: Chars, convention: &PlacementConvention| {
        let mut convention = convention.clone();
        // If rows are padded with empty squares, the padding must change to the new character too.
        let Choices { separator, chars: old, .. } = &convention.choices;
        if separator.chars().all(|c| c == old.empty) {
            convention.choices.separator = separator.replace(old.empty, &chars.empty.to_string()).into();
        }
        convention.choices.chars = chars;
        convention
    };
    pairs.iter().flat_map(|&chars| lettered().map(move |convention| with(chars, convention))).collect()
}

/// Each of `grids` with each of `separators` between its rows.
fn with_separators(grids: &[PlacementConvention], separators: &[String]) -> Vec<PlacementConvention> {
    let with = |separator: &str, grid: &PlacementConvention| {
        let mut grid = grid.clone();
        grid.choices.separator = separator.into();
        grid
    };
    grids.iter().flat_map(|grid| separators.iter().map(move |separator| with(separator, grid))).collect()
}
