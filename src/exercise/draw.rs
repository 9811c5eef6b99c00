//! An exercise's input in words and as a picture, with its squares as the exercise writes them.

use super::{Answer, Standard};
use crate::model::Instance;
use crate::picture::{Drawing, Sketch};
use crate::piece::{Point, Square, is_within};
use crate::protocol::route::{Notation, Written};
use crate::text::{counted, json, listed};

/// A larger board would not fit a terminal, and is not drawn.
const LONGEST_DRAWN: i64 = 26;

pub(super) fn square_name(point: Point, size: Option<Point>, notation: Notation) -> String {
    let is_on_board = size.is_some_and(|size| is_within(size, point));
    match notation.written {
        Written::Name if !is_on_board => format!("(file {}, rank {})", point[0] + 1, point[1] + 1),
        Written::Pair => format!("({})", notation.words(point, size.unwrap_or_default()).join(",")),
        _ => notation.words(point, size.unwrap_or_default()).concat(),
    }
}

/// The input on one line.
pub fn brief(instance: &Instance, notation: Notation) -> String {
    let name = |point: &Point| square_name(*point, instance.size, notation);
    let mut parts: Vec<String> =
        instance.size.iter().map(|[width, height]| format!("{width}x{height}")).collect();
    parts.extend(instance.numbers.iter().map(|(name, value)| format!("{name} = {value}")));
    parts.extend(instance.start.iter().map(|it| format!("from {}", name(it))));
    parts.extend(instance.target.iter().map(|it| format!("to {}", name(it))));
    for (noun, squares) in [("knight", &instance.knights), ("blocker", &instance.blockers)] {
        let words = format!("{} on {}", counted(squares.len(), noun), listed(squares.iter().map(name), 6));
        parts.extend(Some(words).filter(|_| !squares.is_empty()));
    }
    parts.extend(instance.numbered_board.first().map(|_| "a numbered board".into()));
    if parts.is_empty() { "no input".into() } else { parts.join(", ") }
}

/// A name for a case, the same for the same input.
pub(super) fn name(instance: &Instance) -> String {
    let mut parts: Vec<String> =
        instance.size.iter().map(|[width, height]| format!("{width}x{height}")).collect();
    parts.extend(instance.numbers.iter().map(|(name, value)| format!("{name}={value}")));
    let is_named = |point: &&Point| instance.size.is_some() && point[0] < LONGEST_DRAWN;
    parts.extend(
        instance.start.iter().chain(&instance.target).filter(is_named).map(|&it| Square::at(it).to_string()),
    );
    let rest = Instance { size: None, numbers: Default::default(), ..instance.clone() };
    let rest = Instance {
        start: rest.start.filter(|it| !is_named(&it)),
        target: rest.target.filter(|it| !is_named(&it)),
        ..rest
    };
    if rest != Instance::default() || parts.is_empty() {
        parts.push(format!("{:08x}", crate::model::fingerprint(&json(instance)) >> 32));
    }
    parts.join("-")
}

/// A board with the text of each square, and the rows and columns numbered as `notation` has them.
pub(super) fn board(
    size @ [width, height]: Point,
    notation: Notation,
    text_of: &dyn Fn(Point) -> String,
) -> Option<Sketch> {
    let is_named = notation.written != Written::Pair;
    let column = |x: i64| {
        if is_named { char::from(b'a' + x as u8).to_string() } else { (x + notation.first).to_string() }
    };
    let row = |y: i64| match is_named {
        true => y + 1,
        false => notation.first + if notation.is_from_top { size[1] - 1 - y } else { y },
    };
    let ranks =
        (0..height).rev().map(|y| (row(y).to_string(), (0..width).map(|x| text_of([x, y])).collect()));
    let drawn =
        || Sketch { ranks: ranks.collect(), files: (0..width).map(column).collect(), ..Sketch::default() };
    (width.max(height) <= LONGEST_DRAWN).then(drawn)
}

/// The input in words, and then its board. If the solver gave a tour, that is drawn instead.
pub fn picture(instance: &Instance, notation: Notation, actual: Option<&Answer>) -> Drawing {
    let Instance { start, target, blockers, knights, numbered_board, .. } = instance;
    let marks = [
        ("S", "start", start.as_slice()),
        ("T", "target", target.as_slice()),
        ("N", "knight", knights),
        ("#", "blocked", blockers),
    ];
    let drawn = match (actual.map(|it| &it.standard), instance.size) {
        (Some(Standard::Rejected(rejection)), _) if rejection.picture.is_some() => rejection.picture.clone(),
        (_, Some(size)) if !numbered_board.is_empty() => board(size, notation, &|[x, y]| {
            numbered_board[(size[1] - 1 - y) as usize][x as usize].to_string()
        }),
        (_, Some(size)) if marks.iter().any(|it| !it.2.is_empty()) => {
            let mark =
                |point: Point| marks.iter().find(|it| it.2.contains(&point)).map_or(".", |it| it.0).into();
            let used = marks.iter().filter(|it| !it.2.is_empty());
            board(size, notation, &mark)
                .map(|board| board.titled("", &used.map(|it| [it.0, it.1]).collect::<Vec<_>>()))
        }
        _ => None,
    };
    Drawing::of(&brief(instance, notation), drawn)
}
