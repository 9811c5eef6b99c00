//! A failure in the solver's own terms: its call or its stdin, and its coordinates.

use super::Settled;
use crate::facts::entry::short_name;
use crate::harness::report::Report;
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
    report.details.coordinates = convention.coordinates();
    if let Some((diagnosis, coordinates)) = report.diagnosis.as_mut().zip(convention.coordinates()) {
        diagnosis.text = coordinates.restate(&diagnosis.text);
        diagnosis.draw(coordinates.redraw(diagnosis.drawing.clone()));
    }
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
