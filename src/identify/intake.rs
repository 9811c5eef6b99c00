//! Whether a program reads a judge's input, whatever it then answers.
//!
//! It does if it takes in one whole case and no more. That shows in how far it reads a file in which the values
//! lie far apart. A program that reads everything at once shows it by what changes its outcome.

use super::prober::Prober;
use super::reading::Reading;
use super::search::Search;
use crate::facts::words::Words;
use crate::judge::Judge;
use crate::model::FailureKind;
use crate::protocol::{NO_VALUES, Shape, integer};
use crate::run::errors::Sign;
use crate::run::exchange::{Delivery, Reply, Request};
use crate::run::launch::LoadError;
use crate::submission::Submission;
use crate::submission::crash::Crash;
use crate::verdict::{Answers, Support};
use std::collections::HashSet;

/// The spaces before each value. They are more than the buffer in which a program reads ahead.
const GAP: usize = 20_000;

/// So many times the surplus are enough for a program that only wants more input to do something else.
const PLENTY: usize = 8;

/// Answers that begin with one of these are labelled as some other judge wants them.
const LABELS: [&str; 3] = ["case", "scenario", "test"];

/// Records the first judge whose input the program takes in. Only those `of_grids` are tried, or only the others,
/// since a program that reads a grid could as well be for a problem of ours.
pub fn find_judge(search: &mut Search<'_>, of_grids: bool) -> Result<(), LoadError> {
    let subject = search.subject.clone();
    let mut judges: Vec<_> = subject
        .tasks
        .judges
        .iter()
        .filter(|it| it.limits.has_blockers == of_grids && it.ranges.is_none())
        .collect();
    judges.sort_by_key(|judge| judge.is_worded_in(&subject.submission.facts.words) != Some(true));
    let mut possible: Vec<Reading> = Vec::new();
    for judge in judges {
        let Some(reading) = subject.for_judge(judge, false).into_iter().next() else { continue };
        match intake(judge, &reading, subject.submission, &search.prober)? {
            Intake::Whole => {
                possible = vec![reading];
                break;
            }
            Intake::Begun => possible.push(reading),
            Intake::None => {}
        }
    }
    if let [only] = &possible[..] {
        search.claim(only, Support::Stated, Answers::None);
    }
    Ok(())
}

/// How much of a judge's input a program takes in.
enum Intake {
    None,
    /// It gets further with a case than without one and wants no more, but crashes before it uses the last value.
    Begun,
    Whole,
}

/// How far the program of `reading`, which has had its first probe, reads as `judge`'s programs do.
fn intake(
    judge: &Judge,
    reading: &Reading,
    submission: &Submission,
    prober: &Prober<'_>,
) -> Result<Intake, LoadError> {
    let Some(whole) = prober.replies(reading, 0).and_then(|replies| replies.first().copied()) else {
        return Ok(Intake::None);
    };
    let crash = |reply: &Reply| Crash::of(reply, submission.source());
    let misreads = |reply: &Reply| crash(reply).is_some_and(|crash| crash.is_misreading);
    if misreads(whole)
        || crash(whole).is_some_and(|it| it.shows(Sign::Missing) || it.shows(Sign::Denied))
        || !could_answer(judge, whole, submission)
    {
        return Ok(Intake::None);
    }
    let run = |stdin: String| -> Result<Reply, LoadError> {
        let (delivery, shape, call_settings) = (Delivery::NoNewline, Shape::Word, judge.call_settings());
        let request = Request { payload: stdin, delivery, shape, call_settings, needs_print: false };
        Ok(prober.run(&reading.runnable, &[&request])?.swap_remove(0).unwrap_or_default())
    };
    let (form, trips) = (judge.form(false), judge.probes());
    let input = form.given(&trips[..1]);
    let is_counted = form.delivery() == Delivery::Counted;
    let begins_with_a_count = || -> Result<bool, LoadError> {
        let none = run("0\n".into())?;
        Ok(none.trouble.is_none() && !none.output.contains(|c: char| c.is_ascii_digit()))
    };
    let is_refuted = match input.split_whitespace().count() {
        _ if is_counted => !begins_with_a_count()?,
        // A program that takes the one number for a count of cases fails for lack of them.
        1 => run("x\n".into())?.says_the_same(whole) || (whole.trouble.is_some() && begins_with_a_count()?),
        _ => false,
    };
    if is_refuted {
        return Ok(Intake::None);
    }

    // It is offered more than it should read. A loop may run once too often or too seldom, or crash in its first turn.
    let (cases, whole_cases): (usize, &[usize]) = if is_counted { (3, &[2, 3, 4]) } else { (1, &[1]) };
    let surplus: String = trips[cases..cases + 2].iter().map(|trip| form.case(trip)).collect();
    let (spread, places) = spread_out(&(form.given(&trips[..cases]) + &surplus));
    let reply = run(spread)?;
    let values_read = places.iter().filter(|&&place| Some(place as u64) < reply.bytes_read).count();
    let ends_after = |cases: &usize| values_read == form.given(&trips[..*cases]).split_whitespace().count();
    if !misreads(&reply)
        && (whole_cases.iter().any(ends_after) || (reply.trouble.is_some() && ends_after(&1)))
    {
        return Ok(Intake::Whole);
    }
    // A signal before the end of one case shows only that the program could not read it.
    let is_killed = reply.exit_code.is_none();
    if is_killed && values_read < input.split_whitespace().count() {
        return Ok(Intake::None);
    }
    // The gaps themselves can upset a program that splits its lines at each space.
    if whole.is_late() || (values_read < places.len() && reply.trouble.is_none()) {
        return Ok(Intake::None);
    }
    let without_last_value = input.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).trim_end();
    let without_last_line = input.trim_end().rsplit_once('\n').map_or("", |(lines, _)| lines);
    let intake = if !run(format!("{without_last_value}\n"))?.says_the_same(whole)
        || misreads(&run(without_last_line.into())?)
    {
        Intake::Whole
    } else if is_counted && whole.trouble.is_some() && !run("1\n".into())?.says_the_same(whole) {
        Intake::Begun
    } else {
        return Ok(Intake::None);
    };
    Ok(if judge.reads_to_the_end() || run(input + &surplus.repeat(PLENTY))?.says_the_same(whole) {
        intake
    } else {
        Intake::None
    })
}

/// Whether the source and the reply to one case leave room for `judge`. Many exercises share a format, so
/// reading it is not enough.
fn could_answer(judge: &Judge, reply: &Reply, submission: &Submission) -> bool {
    let output = Words::of(&reply.output);
    if let Some(is_in_source) = judge.is_worded_in(&submission.facts.words) {
        return is_in_source || judge.is_worded_in(&output) == Some(true);
    }
    let is_silent = output.phrase().is_empty();
    let is_labelled = LABELS.iter().any(|label| output.phrase().starts_with(label));
    let is_about_routes = submission.facts.may_be_a_search() || submission.facts.words.has("knight");
    if !is_about_routes || (is_labelled && reply.trouble.is_none()) {
        return false;
    }
    let Some(size) = judge.form(false).table_size(&judge.probes()[0]) else {
        let is_no_number = NO_VALUES.contains(&reply.output.trim());
        return reply.trouble.is_some()
            || is_silent
            || is_no_number
            || reply.output.contains(|c: char| c.is_ascii_digit());
    };
    // A great many programs read one number. A tour also prints a table, but has each number in it just once.
    let numbers: Vec<i128> = reply.output.split_whitespace().filter_map(integer).collect();
    let is_a_table = numbers.len() == size && numbers.iter().collect::<HashSet<_>>().len() < size;
    let is_broken = reply.has_trouble(FailureKind::Crash)
        && submission.facts.words.has_any(&["q", "queue", "deque", "bfs"]);
    is_a_table || is_broken
}

/// `input` with a gap before each value, and the place at which each value then begins.
fn spread_out(input: &str) -> (String, Vec<usize>) {
    let (mut spread, mut places): (String, Vec<usize>) = Default::default();
    for line in input.lines() {
        for value in line.split_whitespace() {
            spread += &" ".repeat(GAP);
            places.push(spread.len());
            spread += value;
        }
        spread.push('\n');
    }
    (spread, places)
}
