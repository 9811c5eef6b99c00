//! From a judge's solver to its report.

use super::Judge;
use super::cases::Plan;
use super::form::Form;
use super::plan::Inputs;
use super::sitting::{Sitting, USUAL_CASES, terms};
use super::table::{Cases, Doubt, Kind};
use crate::external::solver::{Calling, External};
use crate::external::stopwatch::Kept;
use crate::external::subject::{Mode, Way};
use crate::external::{Examined, Miss};
use crate::harness::report::{Details, Failure, Report, Standing};
use crate::model::{FailureKind, Scope, Solver, Travel};
use crate::piece::Trip;
use crate::problems::distance::{Distance, draw};
use crate::protocol::{Convention, Domain, Protocol, Question, Shape, Terms};
use crate::text::Error;
use std::time::Duration;

/// The most calls, and the most forks, in one process.
const MOST_CALLS: usize = 1 << 15;
const MOST_FORKS: usize = 32;

/// A judge's format as a convention.
#[derive(Clone)]
struct Posed {
    judge: Judge,
    is_function: bool,
    from: i64,
    scales_time: bool,
    /// The inputs that the solver is not held to.
    excused: Option<Doubt>,
}

impl Posed {
    fn form(&self) -> Form<'_> {
        Form { judge: &self.judge, is_function: self.is_function, from: self.from }
    }

    fn takes(&self, trip: &Trip) -> bool {
        let judge = &self.judge;
        judge.limits.admits(trip) && (self.excused.is_none() || judge.doubt(trip).is_none())
    }
}

fn trip_of<P: Travel>(input: &P::Input) -> Trip {
    P::trip(input).expect("only what can be expressed is asked")
}

impl<P: Travel> Convention<P> for Posed {
    fn format(&self) -> &'static str {
        "judge"
    }

    fn probes(&self, _: &Scope) -> Vec<P::Input> {
        self.judge.sample.iter().filter_map(P::input).collect()
    }

    /// One table answers for every leaper.
    fn domain(&self) -> Option<Domain> {
        self.judge.limits.piece.is_none().then_some(Domain { group: "all", words: "sizes" })
    }

    fn can_express(&self, input: &P::Input) -> bool {
        P::trip(input).is_some_and(|trip| self.takes(&trip))
    }

    fn limits(&self) -> String {
        format!("{} does not ask them", self.judge.name)
    }

    fn questions(&self, input: &P::Input) -> Vec<Question> {
        vec![self.form().question(&trip_of::<P>(input))]
    }

    fn shape(&self, input: &P::Input) -> Shape {
        self.form().shape(&trip_of::<P>(input))
    }

    fn terms(&self, input: &P::Input) -> Terms {
        terms(&self.judge, &trip_of::<P>(input), self.scales_time)
    }

    fn answer(&self, input: &P::Input, outputs: &[&str]) -> Result<P::Answer, (usize, String)> {
        let trip = trip_of::<P>(input);
        let numbers = self.form().read(&trip, outputs[0]).map_err(|wanted| (0, wanted))?;
        P::answer(&trip, &numbers).ok_or_else(|| (0, "made of distances".into()))
    }
}

/// Tests a solver within a scope, by the judge's own inputs or by others.
type Test<'a, P> = &'a dyn Fn(&dyn Solver<P>, Scope, &Plan<'_>) -> Report<P>;

/// The report on a solver whose judge is known. One that is wrong is tried in the judge's old dialect too.
pub fn examine<P: Protocol + Travel>(sitting: &Sitting<'_>, test: Test<'_, P>) -> Result<Examined<P>, Miss> {
    let examined = examine_once(sitting, test)?;
    let old = Some(sitting)
        .filter(|_| examined.0.details.verdict == Some(Standing::Wrong))
        .and_then(Sitting::in_dialect);
    Ok(old
        .and_then(|old| examine_once(&old, test).ok())
        .filter(|(report, _)| report.is_ok())
        .unwrap_or(examined))
}

fn examine_once<P: Protocol + Travel>(sitting: &Sitting<'_>, test: Test<'_, P>) -> Result<Examined<P>, Miss> {
    let (judge, subject) = (sitting.judge(), sitting.subject);
    let posed = Posed {
        judge: judge.clone(),
        is_function: sitting.form.is_function,
        from: sitting.form.from,
        scales_time: subject.options.timeout.is_none(),
        excused: sitting.excused()?,
    };
    let solver = External::<P, _>::new(
        &subject.name,
        sitting.way_to_test()?,
        Calling::new(posed.clone(), sitting.manner()),
        subject.options,
    );
    solver.compare_forks(judge.sample.iter().find_map(P::input).as_ref());
    let scope = Scope::within(judge.limits.clone());
    let mut report = test(&solver, scope.clone(), &Plan { judge, takes: &|trip| posed.takes(trip) });
    solver.fatal()?;
    let shown = report.smallest.as_mut().or(report.failures.first_mut());
    let passes_alone = |failure: &Failure<P>| {
        let is_unanswered = failure.actual.is_none() && failure.kind != FailureKind::Timeout;
        is_unanswered
            && failure.earlier.is_empty()
            && solver.solve(std::slice::from_ref(&failure.input))[0].answer().is_some()
    };
    // What is offered for pasting must show the failure.
    report.details.as_given =
        shown.and_then(|failure| Some(show(failure, sitting.form)).filter(|_| !passes_alone(failure)));
    sitting.describe(&mut report.details, posed.excused);
    Ok((report, Box::new(Kept::new(sitting.subject, &solver, scope))))
}

/// Draws `failure` in the judge's coordinates, and returns it in the judge's form.
fn show<P: Travel>(failure: &mut Failure<P>, form: Form<'_>) -> String {
    if form.judge.problem() == Kind::Distance {
        let journey = |input: &P::Input| Distance::input(&trip_of::<P>(input));
        let route =
            |input: &P::Input| journey(input).map(|it| draw::route(&it, form.judge.limits.numbered_from));
        failure.picture = Some(failure.drawn_by(&|input, _, _| route(input).unwrap_or_default()));
    }
    let inputs = failure.earlier.iter().map(|case| &case.input).chain([&failure.input]);
    form.given(&inputs.map(trip_of::<P>).collect::<Vec<Trip>>())
}

impl<'a> Sitting<'a> {
    fn way_to_test(&self) -> Result<&Way, Error> {
        let row = &self.judge().row;
        let (way, batch): (&Way, usize) = match row.cases {
            _ if self.form.is_function => (&self.way, MOST_CALLS),
            Cases::One if row.output_variable.is_some() || self.subject.seems_old() => (&self.way, 1),
            Cases::One => (self.subject.way(Mode::Program, None)?, MOST_FORKS),
            _ => (&self.way, row.most_cases.unwrap_or(USUAL_CASES).into()),
        };
        way.runner.fix_batch_size(batch);
        Ok(way)
    }

    /// The kind of unconfirmed input that it does not answer as we would, if there is one.
    fn excused(&self) -> Result<Option<Doubt>, Error> {
        const MOST_ASKED: usize = 100;
        let judge = self.judge();
        if judge.row.unconfirmed.is_empty() {
            return Ok(None);
        }
        let mut doubtful = Inputs::of(judge, &|trip| judge.doubt(trip).is_some()).trips;
        doubtful.truncate(MOST_ASKED);
        self.way.runner.begin_probing(Duration::from_secs(1));
        let replies = self.hear(&doubtful, true)?;
        let is_right = |(at, trip): &(usize, &Trip)| {
            let reply = replies.get(*at).filter(|reply| reply.trouble.is_none());
            reply.is_some_and(|reply| self.form.read(trip, reply.output.trim()) == Ok(self.form.right(trip)))
        };
        Ok(doubtful.iter().enumerate().find(|it| !is_right(it)).and_then(|(_, trip)| judge.doubt(trip)))
    }

    fn describe(&self, details: &mut Details, excused: Option<Doubt>) {
        let (judge, source) = (self.judge(), self.subject.source());
        let dialect = Some(self.dialect).filter(|it| !it.is_empty()).map(|it| format!("as {it}"));
        let parts = [
            source.map(|it| it.size_in_words()),
            source.map(|_| self.title()),
            dialect,
            Some(format!("judge {}", judge.name)),
        ];
        details.description = parts.into_iter().flatten().collect::<Vec<String>>().join("; ");
        (details.bytes, details.judge) = (source.map(|source| source.size), Some(judge.name.clone()));
        if let Some(doubt) = excused.filter(|_| details.verdict == Some(Standing::Right)) {
            let inputs = match doubt {
                Doubt::Unreachable => "It does not give -1 for a target that cannot be reached",
                Doubt::SameSquare => "It does not give 0 when the start is the target",
            };
            details.advice.push(format!("{inputs}. The judge may never ask that, so it does not count."));
        }
    }
}
