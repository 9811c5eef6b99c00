//! An exercise about a board of knights, whose solvers take the formats of safe-squares. `--against` describes one.

use super::{Answer, Exercise, Standard, rules};
use crate::model::{Instance, Scope, Trial};
use crate::piece::{Piece, Square};
use crate::placement::chars::Chars;
use crate::placement::conventions::{PlacementConvention, formats, rounds};
use crate::placement::origin::Origin;
use crate::placement::{self, Placement, PlacementProblem, RawAnswer, Size};
use crate::protocol::{ATTEMPT_LIKENESS, Callee, ConventionOptions, Protocol};
use crate::text::{Error, integer};
use std::collections::HashMap;

pub const WANTED: &str = "a whole number or a truth value";

/// The likeness of a wrong answer that can be read, and is no attempt at a tour.
const WRONG_LIKENESS: u32 = 10;

pub fn rows(instance: &Instance) -> Vec<String> {
    Exercise::placement(instance).lines(Chars::default())
}

/// A board in any format of safe-squares.
pub fn read(text: &str, scope: &Scope) -> Result<Instance, String> {
    let (_, size) = scope.variant().ok_or("a case of a judge must be a JSON object")?;
    let knights = placement::read::board(text, size, None)?.squares().map(Square::point).collect();
    Ok(Instance { size: Some(size.map(|side| side as i64)), knights, ..Instance::default() })
}

impl Protocol for Exercise {
    type Convention = PlacementConvention;

    fn formats() -> Vec<[&'static str; 3]> {
        formats()
    }

    fn conventions(
        options: &ConventionOptions,
        scope: &Scope,
        callee: Callee<'_>,
    ) -> Result<Vec<Vec<PlacementConvention>>, Error> {
        let (piece, size) = scope.variant().expect("only an exercise about a board has formats");
        if let Some(kind) = options.answer.as_deref().filter(|kind| *kind != "count") {
            return Err(Error::new(format!("with --against an answer is {WANTED}, and cannot be {kind}")));
        }
        let probes = Self::probes(scope, &piece, size, false);
        let answers = |origin: Origin| {
            let knights =
                |it: &Instance| Self::placement(it).seen_from(origin).squares().map(Square::point).collect();
            let mirror = |it: &Instance| Instance { knights: knights(it), ..it.clone() };
            rules(scope).answers(&probes.iter().map(mirror).collect::<Vec<Instance>>())
        };
        let unturned = answers(Origin::A1);
        let has_a_lopsided_question = Origin::ALL.into_iter().any(|origin| answers(origin) != unturned);
        let options = ConventionOptions { answer: Some("count".into()), ..options.clone() };
        rounds(&options, Callee { has_a_lopsided_question, ..callee }, &piece, size)
    }

    fn likeness(expected: &Answer, actual: &Answer) -> u32 {
        match (&actual.standard, integer(&expected.text).zip(integer(&actual.text))) {
            (Standard::Rejected(rejection), _) if rejection.is_an_attempt => ATTEMPT_LIKENESS,
            (_, Some((right, said))) => 5 * WRONG_LIKENESS - 2 * right.abs_diff(said).min(20) as u32,
            _ => WRONG_LIKENESS,
        }
    }

    fn evidence(trials: &[Trial<Self>]) -> u32 {
        evidence(trials)
    }

    fn confirm_answers(scope: &Scope, inputs: &[Instance]) {
        rules(scope).ask_again(inputs);
    }
}

/// How strongly `trials` show that a solver is for their exercise: 0 if not beyond doubt.
///
/// Its answers must be right, or off by one same amount, far more often than if they were dealt out at random.
/// This is Cohen's kappa.
fn evidence(trials: &[Trial<Exercise>]) -> u32 {
    const LEAST_KAPPA: f64 = 0.4;
    // No tour comes by chance, so it is enough that half are tours from their start, or nearly so.
    let standards = || trials.iter().filter_map(|it| Some(&it.actual.as_ref()?.standard));
    if standards().any(|it| !matches!(it, Standard::Compared(_))) {
        let is_an_attempt = |it: &&Standard| !matches!(it, Standard::Rejected(why) if !why.is_an_attempt);
        return Some(100 * standards().filter(is_an_attempt).count() / trials.len())
            .filter(|it| *it >= 50)
            .unwrap_or(0) as u32;
    }
    let kappa = |offset: i128| {
        let agrees = |right: &Trial<Exercise>, said: &Trial<Exercise>| match &said.actual {
            Some(actual) if offset == 0 => actual.is_right(&right.expected),
            Some(actual) => integer(&actual.text)
                .zip(integer(&right.expected.text))
                .is_some_and(|it| it.0.checked_sub(it.1) == Some(offset)),
            None => false,
        };
        let count = trials.len() as f64;
        let seen = trials.iter().filter(|it| agrees(it, it)).count() as f64 / count;
        let by_chance = |right| trials.iter().filter(|said| agrees(right, said)).count();
        let chance = trials.iter().map(by_chance).sum::<usize>() as f64 / (count * count);
        (seen - chance) / (1.0 - chance)
    };
    let best = [0, 1, -1].map(kappa).into_iter().fold(0.0, f64::max);
    if best >= LEAST_KAPPA { (100.0 * best) as u32 } else { 0 }
}

impl PlacementProblem for Exercise {
    fn piece(_: &Instance) -> Piece {
        Piece::knight()
    }

    fn placement(instance: &Instance) -> Placement {
        let size = instance.size.unwrap_or_default().map(|side| side as usize);
        Placement::of(size, instance.knights.iter().copied().map(Square::at))
    }

    fn answer(said: RawAnswer) -> Option<Answer> {
        if let RawAnswer::Count(count) = said { Some(Answer::of_number(count)) } else { None }
    }

    /// Boards whose answers vary. Those with the commonest answer come last, since a solver that sees no knights
    /// may give that one too.
    fn probes(scope: &Scope, _: &Piece, _: Size, _: bool) -> Vec<Instance> {
        const PROBES: usize = 40;
        // A board's round of four with its answer, whether that is the commonest, its knights, and the answer.
        type Rank<'a> = (usize, bool, usize, &'a str);
        let stages = rules(scope).stages().into_iter().filter(|stage| stage.name == "random");
        let cases = Self::cases(rules(scope), "", &stages.flat_map(|stage| stage.inputs).collect::<Vec<_>>());
        let mut by_answer: HashMap<&str, Vec<&Instance>> = HashMap::new();
        cases.iter().for_each(|case| by_answer.entry(&case.expected.text).or_default().push(&case.input));
        let commonest = by_answer.values().map(Vec::len).max();
        let mut ranked: Vec<(Rank<'_>, &Instance)> = Vec::new();
        for (answer, boards) in &by_answer {
            let is_commonest = Some(boards.len()) == commonest;
            ranked.extend(
                boards
                    .iter()
                    .enumerate()
                    .map(|(turn, &it)| ((turn / 4, is_commonest, it.knights.len(), *answer), it)),
            );
        }
        ranked.sort_by_key(|(rank, board)| (*rank, &board.knights));
        // Each answer has its turn before any has a second.
        ranked.truncate(PROBES);
        let mut turns: HashMap<&str, usize> = HashMap::new();
        ranked
            .sort_by_cached_key(|(rank, _)| *turns.entry(rank.3).and_modify(|turn| *turn += 1).or_default());
        ranked.into_iter().map(|(_, board)| board.clone()).collect()
    }
}
