//! A failure in the solver's own terms: its call or its stdin, and its coordinates.

use super::Settled;
use crate::facts::entry::short_name;
use crate::harness::report::{Failure, Report};
use crate::judge::Form;
use crate::model::{Instance, Problem};
use crate::picture::Coordinates;
use crate::problems::distance::draw::WINDOW;
use crate::protocol::{Protocol, Question, Spelling};
use crate::run::exchange::{Delivery, Request, feed};
use crate::submission::solver::External;
use crate::text::shell_word;

/// Puts the failure and the diagnosis of `report` in the terms of `solver`.
pub fn restate<P: Protocol>(report: &mut Report<P>, solver: &External<P>, settled: &Settled<'_>) {
    let Some(failure) = report.smallest.as_ref().or(report.failures.first()) else { return };
    let convention = &solver.calling.convention;
    let inputs = failure.earlier.iter().map(|case| &case.input).chain([&failure.input]);
    report.details.as_given = Some(match settled.call.delivery.is_for_function() {
        true => inputs.flat_map(|it| convention.questions(it)).map(|it| call(it, settled) + "\n").collect(),
        false => typed(&inputs.flat_map(|it| solver.requests(it)).collect::<Vec<Request>>()),
    });
    report
        .failures
        .iter_mut()
        .chain(&mut report.smallest)
        .for_each(|it| it.coordinates = convention.coordinates());
    if let Some((diagnosis, coordinates)) = report.diagnosis.as_mut().zip(convention.coordinates()) {
        diagnosis.text = coordinates.restate(&diagnosis.text);
        diagnosis.draw(coordinates.redraw(diagnosis.drawing.clone()));
    }
}

/// Has a `failure` on `input` told in the rows and columns of its judge's `form`, where that has them.
pub fn place_in_rows<P: Problem>(failure: &mut Failure<P>, input: &Instance, form: Form<'_>) {
    let (notation, Some(size)) = (form.notation(), input.size) else { return };
    let is_a_table = form.table_size(input).is_some();
    if let Some((a, b)) =
        input.trip().piece.as_leaper().filter(|_| is_a_table && form.judge.limits.piece.is_none())
    {
        if failure.actual.is_some() && failure.detail.is_empty() {
            let mirrored = if a == b { String::new() } else { format!(", or in row {b}, column {a}") };
            failure.detail = format!("in row {a}, column {b} of its table{mirrored}");
        }
        return;
    }
    // A larger board is numbered as it is drawn, and so is a wrong route.
    let is_named = size.iter().all(|&side| side <= WINDOW as i64) && !form.judge.wants_routes();
    let (is_from_top, is_row_first) =
        (is_a_table || notation.is_from_top, is_a_table || notation.is_row_first);
    let (size, first) = (size.map(|side| side as usize), notation.first);
    failure.coordinates = (is_named && (is_from_top || is_row_first)).then_some(Coordinates {
        size,
        first,
        flips: [false, is_from_top],
        is_row_first,
    });
}

/// What a program is given for `requests`.
fn typed(requests: &[Request]) -> String {
    let with_arguments = |request: &[Request]| {
        let words: Vec<String> = feed(request).1.into_iter().map(shell_word).collect();
        format!("As arguments: {}\n", words.join(" "))
    };
    match feed(requests) {
        (stdin, arguments) if arguments.is_empty() => stdin,
        _ => requests.chunks(1).map(with_arguments).collect(),
    }
}

fn call(mut question: Question, settled: &Settled<'_>) -> String {
    let has_tuples = settled.runnable.types.iter().any(|it| it == "tuple");
    let spelling = if has_tuples { Spelling::Python } else { Spelling::Json };
    if let Some(call) = &settled.submission.call {
        let values = call.variables.iter().zip(&question);
        let values: Vec<String> =
            values.map(|((name, _), it)| format!("{name} = {}", spelling.spell(it))).collect();
        return format!("{}, with {}", call.expression, values.join(", "));
    }
    if let (Delivery::Items, Some(items)) = (settled.call.delivery, question.last().and_then(|it| it.items()))
    {
        question = items.to_vec();
    }
    let function = &settled.runnable.functions[settled.call.function];
    let name = Some(short_name(&function.name)).filter(|it| !it.is_empty()).unwrap_or("f");
    match settled.call.delivery {
        _ if function.is_table => format!("{}[{}]", function.name, spelling.joined(&question, "][")),
        Delivery::Curried => format!("{name}({})", spelling.joined(&question, ")(")),
        _ => format!("{name}({})", spelling.joined(&question, ", ")),
    }
}
