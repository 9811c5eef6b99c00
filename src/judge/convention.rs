//! A judge's format as a convention, and the probes that show whether a solver is for that judge.

use super::form::{Form, Layout};
use super::table::{JudgeProblem, NeverAsked};
use super::{Judge, OwnSignature};
use crate::exercise::tour::A_TOUR;
use crate::exercise::{self, Answer, Exercise};
use crate::harness::report::Failure;
use crate::model::random::seeded;
use crate::model::{Corner, Instance, Outcome, Rules, Scope, Trial, TripProblem};
use crate::picture::Drawing;
use crate::piece::Trip;
use crate::problems::distance::{Distance, draw};
use crate::protocol::moves::is_steady;
use crate::protocol::{
    CallSettings, Convention, ConventionInfo, ConventionOptions, Domain, Meaning, Protocol, Question, Shape,
    Value,
};
use crate::search::trips::moves;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

/// Further time for each square. A plain search in Python takes a third of it.
const TIME_PER_SQUARE: Duration = Duration::from_micros(20);

/// How many probes a judge has. It takes more to tell two dialects of a language apart.
const PROBES: usize = 20;
const PROBES_FOR_DIALECTS: usize = 256;

#[derive(Clone)]
pub struct JudgeConvention {
    pub judge: Arc<Judge>,
    pub is_function: bool,
    pub layout: Layout,
    /// Whether a large board gets more time than `--timeout` has by default.
    pub scales_time: bool,
    /// What must be added to the timeout to leave room for the judge's limit of processor time.
    pub time_limit: Duration,
    /// The inputs that the solver is not held to.
    pub excused: Option<NeverAsked>,
}

impl JudgeConvention {
    pub fn form(&self) -> Form<'_> {
        Form { judge: &self.judge, is_function: self.is_function, layout: self.layout }
    }

    pub fn takes(&self, input: &Instance) -> bool {
        let is_as_on_the_plane = || moves(&input.trip()) == moves(&Trip { size: None, ..input.trip() });
        self.judge.admits(input)
            && (!self.judge.signature().is_some_and(OwnSignature::is_endless) || is_as_on_the_plane())
            && (self.excused.is_none() || self.judge.why_never_asked(input).is_none())
    }
}

/// A problem that a judge can set: one about trips, or the one behind every exercise.
pub trait Judged: Protocol {
    fn of_instance(instance: &Instance) -> Option<Self::Input>;

    fn instance(input: &Self::Input) -> Option<Instance>;

    /// What a solver's `output` comes to, or what should have been there.
    fn outcome(form: Form<'_>, instance: &Instance, output: &str) -> Result<Outcome<Self::Answer>, String>;

    /// How strongly a solver's answers show that it is for a judge: 0 if not beyond doubt.
    fn evidence_of_judge(trials: &[Trial<Self>]) -> u32;

    /// Whether a wrong `answer` may only be the solver's own way to say that there is none.
    fn may_mean_none(instance: &Instance, answer: &Self::Answer) -> bool;

    /// The picture of a failure in the judge's coordinates, where the problem's own has others. Unless the
    /// `instance` `is_failed`, it only comes before the one that is.
    fn draw_for(
        form: Form<'_>,
        instance: &Instance,
        failure: &Failure<Self>,
        is_failed: bool,
    ) -> Option<Drawing>;

    /// The right answer as a report should name it.
    fn named_for(_: &Judge, _: &Instance, expected: Self::Answer) -> Self::Answer {
        expected
    }
}

pub fn instance_of<P: Judged>(input: &P::Input) -> Instance {
    P::instance(input).expect("only what can be expressed is asked")
}

impl<P: Protocol + TripProblem> Judged for P {
    fn of_instance(instance: &Instance) -> Option<P::Input> {
        P::input(&instance.trip())
    }

    fn instance(input: &P::Input) -> Option<Instance> {
        P::trip(input).map(Instance::from)
    }

    fn outcome(form: Form<'_>, instance: &Instance, output: &str) -> Result<Outcome<P::Answer>, String> {
        let answer = |numbers: &[i128]| P::answer(&instance.trip(), numbers).map(Outcome::Answer);
        if !form.judge.wants_routes() {
            return answer(&form.read(instance, output)?).ok_or_else(|| "made of distances".into());
        }
        Ok(match form.read_route(instance, output)? {
            Outcome::Failed(trouble) => Outcome::Failed(trouble),
            outcome => outcome.answer().and_then(|&moves| answer(&[moves])).unwrap_or(Outcome::Declined),
        })
    }

    fn evidence_of_judge(trials: &[Trial<P>]) -> u32 {
        evidence(trials)
    }

    fn may_mean_none(instance: &Instance, answer: &P::Answer) -> bool {
        // A number from this up may stand for infinity.
        const LEAST_MARK: i128 = 99;
        !(0..LEAST_MARK).contains(&P::entries(&instance.trip(), answer)[0].1)
    }

    fn draw_for(
        form: Form<'_>,
        instance: &Instance,
        failure: &Failure<P>,
        is_failed: bool,
    ) -> Option<Drawing> {
        let input =
            Distance::input(&instance.trip()).filter(|_| form.judge.row.problem == JudgeProblem::Distance)?;
        Some(draw::route(
            &input,
            form.judge.limits.numbered_from.filter(|_| failure.coordinates.is_none()),
            failure.route.as_ref().filter(|_| is_failed),
        ))
    }
}

impl Judged for Exercise {
    fn of_instance(instance: &Instance) -> Option<Instance> {
        Some(instance.clone())
    }

    fn instance(input: &Instance) -> Option<Instance> {
        Some(input.clone())
    }

    fn outcome(form: Form<'_>, instance: &Instance, output: &str) -> Result<Outcome<Answer>, String> {
        Ok(form.judged(instance, output)?.map_or(Outcome::Declined, Outcome::Answer))
    }

    fn evidence_of_judge(trials: &[Trial<Self>]) -> u32 {
        Self::evidence(trials)
    }

    fn may_mean_none(_: &Instance, _: &Answer) -> bool {
        false
    }

    fn draw_for(
        form: Form<'_>,
        instance: &Instance,
        failure: &Failure<Self>,
        is_failed: bool,
    ) -> Option<Drawing> {
        Some(exercise::picture(instance, form.notation(), failure.actual.as_ref().filter(|_| is_failed)))
    }

    fn named_for(judge: &Judge, instance: &Instance, expected: Answer) -> Answer {
        if judge.wants_tours() && judge.has_a_tour(instance) == Some(true) {
            Answer::of(A_TOUR)
        } else {
            expected
        }
    }
}

impl ConventionInfo for JudgeConvention {
    fn format(&self) -> &'static str {
        if self.judge.signature().is_some() { "signature" } else { "judge" }
    }

    fn options(&self) -> String {
        match self.judge.signature() {
            Some(_) if !self.judge.variables.is_empty() => String::new(),
            Some(signature) => format!("--input {signature}"),
            None => format!("--judge {}", self.judge.name),
        }
    }

    fn answer_kind(&self) -> Option<String> {
        self.judge.wants_routes().then(|| "route".into())
    }

    fn may_print(&self) -> bool {
        self.judge.wants_routes() || (self.judge.wants_tours() && self.judge.row.first_step.is_none())
    }

    /// One table answers for every leaper.
    fn domain(&self) -> Option<Domain> {
        self.judge.limits.piece.is_none().then_some(Domain { group: "all", words: "sizes" })
    }

    fn arguments(&self) -> Vec<(Meaning, Option<Value>)> {
        self.judge
            .meanings()
            .into_iter()
            .filter(|_| self.is_function)
            .map(|meaning| (meaning, None))
            .collect()
    }

    fn doubt(&self, given: &ConventionOptions, _: &str) -> Option<String> {
        if let Some(signature) = self.judge.signature() {
            return signature.doubt().filter(|_| given.input.is_none()).map(String::from);
        }
        let how = match self.layout {
            Layout::AsJudged => return None,
            Layout::Renumbered => format!("its squares are numbered from {}", self.form().first_coordinate()),
            Layout::Loose => "its board may lie another way up or be written otherwise".into(),
            Layout::Turned => "its target is the opposite corner".into(),
        };
        let homework =
            if self.judge.wants_tours() { ". For other homework, add --judge knights-tour" } else { "" };
        Some(format!("{how}, which {} would fail{homework}", self.judge.name))
    }
}

impl<P: Judged> Convention<P> for JudgeConvention {
    fn probes(&self, _: &Scope) -> Vec<P::Input> {
        self.judge.probes().iter().filter_map(P::of_instance).collect()
    }

    fn probes_at_limit(&self, _: &Scope) -> Vec<P::Input> {
        self.judge.hardest().as_ref().and_then(P::of_instance).into_iter().collect()
    }

    fn squares_searched(&self, input: &P::Input) -> u64 {
        self.judge.squares_searched(&instance_of::<P>(input).trip())
    }

    fn can_express(&self, input: &P::Input) -> bool {
        P::instance(input).is_some_and(|instance| self.takes(&instance))
    }

    fn limits(&self) -> String {
        if self.judge.is_loose() { String::new() } else { format!("{} does not ask them", self.judge.name) }
    }

    fn questions(&self, input: &P::Input) -> Vec<Question> {
        vec![self.form().question(&instance_of::<P>(input))]
    }

    fn shape(&self, input: &P::Input) -> Shape {
        self.form().shape(&instance_of::<P>(input))
    }

    fn call_settings(&self, input: &P::Input) -> CallSettings {
        let trip = instance_of::<P>(input).trip();
        let area = trip.size.map_or(trip.squares_searched(), |[width, height]| (width * height) as u64);
        let boards = if self.judge.limits.piece.is_none() { area } else { 1 };
        let squares = if self.scales_time { boards * area } else { 0 };
        CallSettings {
            extra_time: TIME_PER_SQUARE.mul_f64(squares as f64).max(self.time_limit),
            ..self.judge.call_settings()
        }
    }

    fn answer(&self, input: &P::Input, outputs: &[&str]) -> Result<P::Answer, (usize, String)> {
        Convention::<P>::outcome(self, input, outputs)?.answer().cloned().ok_or_else(|| (0, "right".into()))
    }

    fn outcome(&self, input: &P::Input, outputs: &[&str]) -> Result<Outcome<P::Answer>, (usize, String)> {
        P::outcome(self.form(), &instance_of::<P>(input), outputs[0]).map_err(|wanted| (0, wanted))
    }

    fn restate(&self, input: &P::Input, expected: P::Answer) -> P::Answer {
        P::named_for(&self.judge, &instance_of::<P>(input), expected)
    }
}

impl Judge {
    /// Small inputs whose answers vary.
    pub(crate) fn probes(&self) -> Vec<Instance> {
        match &self.ranges {
            Some(ranges) => self.exercise_probes(ranges),
            None => self.trips_to_probe().into_iter().map(Instance::from).collect(),
        }
    }

    /// Two near the front join opposite corners, which only a solver that numbers its squares as the judge does gets
    /// right.
    fn trips_to_probe(&self) -> Vec<Trip> {
        let is_asked = |trip: &Trip| self.why_never_asked(&trip.clone().into()).is_none();
        let count = if self.row.dialects.is_empty() { PROBES } else { PROBES_FOR_DIALECTS };
        let sides = if self.limits.ends.contains(&None) { [8, 10] } else { [5, 8] };
        let small =
            (0..10 * count as u64).map(|run| self.limits.generate_up_to(&mut seeded(5, run), sides, false));
        let mut small: Vec<Trip> = small.filter(is_asked).collect();
        let mut times: HashMap<i128, u64> = HashMap::new();
        // The first with each answer, then the second with each, and so on.
        small.sort_by_cached_key(|trip| {
            *times.entry(moves(trip)).and_modify(|times| *times += 1).or_default()
        });
        small.truncate(count);
        if let [_, _, Trip { piece, size: Some(size), .. }, ..] = &small[..] {
            let [first, last] = [Corner::BottomLeft, Corner::TopRight].map(|corner| corner.of(*size));
            let mut ends = vec![[first, last], [last, first]];
            // A step inwards from a corner takes longer than it would on a larger board, which shows the edges.
            if self.signature().is_some_and(|it| !it.is_endless())
                || (self.wants_routes() && self.row.stdin.is_none())
            {
                let inwards = |corner: [i64; 2]| corner.map(|side| (side - 1).abs());
                ends.extend(
                    Corner::ALL.map(|corner| corner.of(*size)).map(|corner| [corner, inwards(corner)]),
                );
            }
            let mut across: Vec<Trip> =
                ends.into_iter().map(|ends| self.limits.trip(piece, Some(*size), ends)).collect();
            across.retain(|trip| self.limits.admits(trip) && is_asked(trip));
            small.splice(2..2, across);
        }
        small
    }
}

/// Half of the answers must be exact or off by one same amount, or else each must be the length of some route.
fn evidence<P: TripProblem>(trials: &[Trial<P>]) -> u32 {
    let mut pairs: Vec<(i128, Option<i128>)> = Vec::new();
    for trial in trials {
        let Some(trip) = P::trip(&trial.input) else { continue };
        let said = trial.actual.as_ref().map(|actual| P::entries(&trip, actual)).unwrap_or_default();
        let right = P::entries(&trip, &trial.expected).into_iter().enumerate();
        pairs.extend(right.map(|(at, (_, right))| (right, said.get(at).map(|entry| entry.1))));
    }
    let is_some_route = |&(right, said): &(i128, Option<i128>)| {
        said.is_some_and(|said| said >= right && said.abs_diff(right).is_multiple_of(2))
    };
    let kinds = pairs.iter().map(|pair| pair.1).collect::<HashSet<_>>().len();
    // A tour numbers each square with the length of some route too, but gives each number just once.
    let are_routes = kinds >= 4 && !P::IS_MAP && pairs.iter().all(is_some_route);
    if !is_steady(&pairs) && !are_routes {
        return 0;
    }
    let exact = pairs.iter().filter(|(right, said)| *said == Some(*right)).count();
    1 + (100 * exact / pairs.len()) as u32
}
