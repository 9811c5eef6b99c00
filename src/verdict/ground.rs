//! Which reading of an entry is taken, and on what ground.

use super::record::{Answers, Observed, Source, Support};

/// So many exact answers in a hundred are a fair share. Chance gives at most half as many.
const FAIR_SHARE: u32 = 15;

/// These name what was seen, and are no one mistake that gives every answer.
const LOOSE_FAULTS: [&str; 2] = ["inconsistent", "wrong-entry"];

/// A solver with this fault is also a right one for another question.
const OTHER_QUESTION_FAULT: &str = "inverted";

/// A route with one of these faults may be written so on purpose, where no judge says how to write it.
const FAULTS_OF_FORM: [&str; 2] = ["missing-end", "backwards"];

/// What a verdict on a reading would rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Stated,
    Shown,
    /// It gives no verdict.
    Guessed,
    /// It fails, but the solver is most likely for another question. That gives no verdict either.
    OtherQuestion,
    /// It fails by the form of its routes, which nothing states. Nor does that give a verdict.
    OtherForm,
}

/// The ground for calling a solver wrong under a `reading` whose test it failed.
pub fn ground_of_failure(reading: &Observed, source: &Source) -> Ground {
    let test = reading.test.clone().unwrap_or_default();
    let is_explained = test.faults.iter().any(|fault| !LOOSE_FAULTS.contains(&fault.as_str()));
    let is_named = reading.support >= Support::Topic;
    let is_another_piece = test.lacks_every_jump && !source.names_the_knight;
    let counts_the_rest = test.faults.iter().any(|it| it == OTHER_QUESTION_FAULT) && !is_named;
    let is_of_form = test.faults.iter().any(|it| FAULTS_OF_FORM.contains(&it.as_str()));
    match (reading.support, reading.answers) {
        (Support::Stated | Support::Remembered, _) => Ground::Stated,
        _ if is_of_form && !reading.is_its_judges => Ground::OtherForm,
        (_, Answers::Exact) => Ground::Shown,
        (Support::Against, _) => Ground::OtherQuestion,
        (Support::MadeUp, _) => Ground::Guessed,
        _ if is_another_piece || counts_the_rest => Ground::OtherQuestion,
        (_, Answers::Alike { exact, .. }) if exact >= FAIR_SHARE || is_explained || is_named => Ground::Shown,
        (Support::Pinned, Answers::Readable) => Ground::Shown,
        _ => Ground::Guessed,
    }
}

/// The place of the reading that fits best, if there is any. Each of the others is a neighbour that had its turn.
///
/// An exact reading comes first, then a remembered one, then one whose answers are alike, and last one that only
/// the source or the user speaks for.
pub fn best(readings: &[Observed]) -> Option<usize> {
    let all = || readings.iter().enumerate();
    // To number the squares otherwise than its judge does is a usual slip, and no format of the solver's own.
    let exact = all()
        .filter(|(_, it)| it.answers == Answers::Exact)
        .min_by_key(|(_, it)| (!it.is_its_judges, it.doubt.is_some()));
    let remembered = || all().find(|(_, it)| it.support == Support::Remembered);
    let claimed = || all().min_by_key(|(_, it)| (std::cmp::Reverse(it.support), it.answers == Answers::None));
    exact.or_else(remembered).or_else(|| nearest(readings)).or_else(claimed).map(|(at, _)| at)
}

/// A mirrored or shifted reading of one same bug can get a tenth more evidence by luck, so of those with about the
/// most, the likeliest is taken. One on which the solver crashes gives way, since that may be the format's doing.
fn nearest(readings: &[Observed]) -> Option<(usize, &Observed)> {
    let scores = |reading: &Observed| match reading.answers {
        Answers::Alike { evidence, exact } => Some([evidence, exact].map(u64::from)),
        _ => None,
    };
    let mut alike: Vec<_> =
        readings.iter().enumerate().filter_map(|(at, it)| Some((at, it, scores(it)?))).collect();
    if alike.iter().any(|it| it.1.is_its_judges) {
        alike.retain(|it| it.1.is_its_judges);
    }
    let is_near = |own: u64, most: Option<u64>| own * 9 >= most.unwrap_or(0) * 8;
    // Each task weighs evidence in its own way, so tasks are compared by their exact answers.
    let most_exact = |task: Option<&str>| {
        alike.iter().filter(|it| task.is_none_or(|task| it.1.task == task)).map(|it| it.2[1]).max()
    };
    let in_a_near_task =
        || alike.iter().filter(|it| is_near(most_exact(Some(&it.1.task)).unwrap_or(0), most_exact(None)));
    let most_evidence = in_a_near_task().map(|it| it.2[0]).max();
    let contenders = in_a_near_task().filter(|it| is_near(it.2[0], most_evidence));
    contenders.min_by_key(|it| it.1.has_crashed).map(|it| (it.0, it.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::{Doubt, Test};
    use Answers::{Exact, Readable};

    fn alike(evidence: u32, exact: u32) -> Answers {
        Answers::Alike { evidence, exact }
    }

    fn seen(support: Support, answers: Answers) -> Observed {
        Observed { support, answers, ..Observed::default() }
    }

    #[test]
    fn the_best_fit_is_taken_and_of_like_fits_the_likeliest() {
        let plain = |answers| seen(Support::None, answers);
        let doubted =
            Observed { doubt: Some(Doubt { condition: String::new(), options: None }), ..plain(Exact) };
        for (readings, expected) in [
            (vec![], None),
            (vec![seen(Support::Stated, Readable), plain(alike(1, 0))], Some(1)),
            (vec![plain(alike(80, 0)), plain(alike(90, 0))], Some(0)),
            (vec![plain(alike(79, 0)), plain(alike(90, 0))], Some(1)),
            (vec![Observed { has_crashed: true, ..plain(alike(90, 0)) }, plain(alike(80, 0))], Some(1)),
            (vec![plain(alike(900, 5)), Observed { task: "other".into(), ..plain(alike(9, 50)) }], Some(1)),
            (vec![plain(alike(900, 0)), seen(Support::Remembered, Answers::None)], Some(1)),
            (vec![seen(Support::Remembered, Answers::None), plain(Exact), plain(Exact)], Some(1)),
            (vec![doubted.clone(), plain(Exact)], Some(1)),
            (vec![plain(Exact), Observed { is_its_judges: true, ..doubted }], Some(1)),
        ] {
            assert_eq!(best(&readings), expected, "{readings:?}");
        }
    }

    #[test]
    fn a_failure_counts_only_on_a_ground_that_is_stated_or_shown() {
        for (support, answers, fault, expected) in [
            (Support::Stated, Answers::None, "", Ground::Stated),
            (Support::Against, Exact, "", Ground::Shown),
            (Support::None, alike(9, 15), "", Ground::Shown),
            (Support::None, alike(9, 14), "", Ground::Guessed),
            (Support::None, alike(9, 0), "xor", Ground::Shown),
            (Support::None, alike(9, 0), "wrong-entry", Ground::Guessed),
            (Support::Topic, alike(9, 0), "", Ground::Shown),
            (Support::Topic, Readable, "", Ground::Guessed),
            (Support::Pinned, Readable, "", Ground::Shown),
            (Support::Pinned, Answers::None, "", Ground::Guessed),
            (Support::MadeUp, alike(9, 90), "xor", Ground::Guessed),
            (Support::Against, alike(9, 90), "xor", Ground::OtherQuestion),
            (Support::None, alike(9, 0), "inverted", Ground::OtherQuestion),
            (Support::Topic, alike(9, 0), "inverted", Ground::Shown),
            (Support::Topic, alike(9, 0), "missing-end", Ground::OtherForm),
            (Support::Stated, alike(9, 0), "missing-end", Ground::Stated),
        ] {
            let test =
                Test { faults: fault.split_terminator(' ').map(String::from).collect(), ..Test::default() };
            let reading = Observed { test: Some(test), ..seen(support, answers) };
            assert_eq!(ground_of_failure(&reading, &Source::default()), expected, "{reading:?}");
        }
    }
}
