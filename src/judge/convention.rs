//! A judge's format as a convention, and the probes that show whether a solver is for that judge.

use super::form::{Form, Layout};
use super::table::NeverAsked;
use super::{Judge, OwnSignature};
use crate::model::random::seeded;
use crate::model::{Corner, Outcome, Scope, Trial, TripProblem};
use crate::piece::Trip;
use crate::protocol::moves::is_steady;
use crate::protocol::{
    CallSettings, Convention, ConventionInfo, ConventionOptions, Domain, Meaning, Question, Shape, Value,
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
    /// The processor time that a run may take, where that is enforced. The timeout must leave room for it.
    pub time_limit: Duration,
    /// The inputs that the solver is not held to.
    pub excused: Option<NeverAsked>,
}

impl JudgeConvention {
    pub fn form(&self) -> Form<'_> {
        Form { judge: &self.judge, is_function: self.is_function, layout: self.layout }
    }

    pub fn takes(&self, trip: &Trip) -> bool {
        let is_as_on_the_plane = || moves(trip) == moves(&Trip { size: None, ..trip.clone() });
        self.judge.limits.admits(trip)
            && (!self.judge.signature().is_some_and(OwnSignature::is_endless) || is_as_on_the_plane())
            && (self.excused.is_none() || self.judge.why_never_asked(trip).is_none())
    }
}

pub fn trip_of<P: TripProblem>(input: &P::Input) -> Trip {
    P::trip(input).expect("only what can be expressed is asked")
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
            Layout::Turned => "its target is the opposite corner".into(),
        };
        Some(format!("{how}, which {} would fail", self.judge.name))
    }
}

impl<P: TripProblem> Convention<P> for JudgeConvention {
    fn probes(&self, _: &Scope) -> Vec<P::Input> {
        self.judge.probes().iter().filter_map(P::input).collect()
    }

    fn probes_at_limit(&self, _: &Scope) -> Vec<P::Input> {
        self.judge.hardest().as_ref().and_then(P::input).into_iter().collect()
    }

    fn squares_searched(&self, input: &P::Input) -> u64 {
        self.judge.squares_searched(&trip_of::<P>(input))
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

    fn call_settings(&self, input: &P::Input) -> CallSettings {
        let trip = trip_of::<P>(input);
        let area = trip.size.map_or(trip.squares_searched(), |[width, height]| (width * height) as u64);
        let boards = if self.judge.limits.piece.is_none() { area } else { 1 };
        let squares = if self.scales_time { boards * area } else { 0 };
        CallSettings {
            extra_time: TIME_PER_SQUARE.mul_f64(squares as f64).max(self.time_limit),
            ..self.judge.call_settings()
        }
    }

    fn answer(&self, input: &P::Input, outputs: &[&str]) -> Result<P::Answer, (usize, String)> {
        let trip = trip_of::<P>(input);
        let numbers = self.form().read(&trip, outputs[0]).map_err(|wanted| (0, wanted))?;
        P::answer(&trip, &numbers).ok_or_else(|| (0, "made of distances".into()))
    }

    fn outcome(&self, input: &P::Input, outputs: &[&str]) -> Result<Outcome<P::Answer>, (usize, String)> {
        if !self.judge.wants_routes() {
            return Convention::<P>::answer(self, input, outputs).map(Outcome::Answer);
        }
        let trip = trip_of::<P>(input);
        Ok(match self.form().read_route(&trip, outputs[0]).map_err(|wanted| (0, wanted))? {
            Outcome::Failed(trouble) => Outcome::Failed(trouble),
            outcome => outcome
                .answer()
                .and_then(|&moves| P::answer(&trip, &[moves]))
                .map_or(Outcome::Declined, Outcome::Answer),
        })
    }
}

impl Judge {
    /// Small trips whose answers vary. Two near the front join opposite corners, which only a solver that
    /// numbers its squares as the judge does gets right.
    pub(crate) fn probes(&self) -> Vec<Trip> {
        let count = if self.row.dialects.is_empty() { PROBES } else { PROBES_FOR_DIALECTS };
        let sides = if self.limits.ends.contains(&None) { [8, 10] } else { [5, 8] };
        let small =
            (0..10 * count as u64).map(|run| self.limits.generate_up_to(&mut seeded(5, run), sides, false));
        let mut small: Vec<Trip> = small.filter(|trip| self.why_never_asked(trip).is_none()).collect();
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
            across.retain(|trip| self.limits.admits(trip) && self.why_never_asked(trip).is_none());
            small.splice(2..2, across);
        }
        small
    }
}

/// How strongly a solver's answers show that it is for a judge: 0 if not beyond doubt.
///
/// Half must be exact or off by one same amount, or else each must be the length of some route.
pub fn evidence<P: TripProblem>(trials: &[Trial<P>]) -> u32 {
    let mut pairs: Vec<(i128, Option<i128>)> = Vec::new();
    for trial in trials {
        let trip = trip_of::<P>(&trial.input);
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
