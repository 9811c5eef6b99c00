//! A solver that is made ready for one judge, and what it says to a few trips.

use super::Judge;
use super::form::Form;
use super::plan::effort;
use super::table::Cases;
use crate::external::Miss;
use crate::external::entries::ranked;
use crate::external::exchange::{Reply, Request};
use crate::external::manner::{Manner, Reading};
use crate::external::subject::{Given, Mode, Origin, Subject, Way};
use crate::model::FailureKind;
use crate::piece::Trip;
use crate::protocol::Terms;
use crate::text::{Error, counted};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

/// A driver that finds this set supplies what judges do. Its value is a dialect, or empty.
const JUDGE_VARIABLE: &str = "KNIGHTCHECK_JUDGE";

/// Further time for each square. A plain search in Python takes a third of it.
const TIME_PER_SQUARE: Duration = Duration::from_micros(20);

/// The cases in one stdin, unless the judge says.
pub const USUAL_CASES: u16 = 100;

#[derive(Clone)]
pub struct Sitting<'a> {
    pub form: Form<'a>,
    pub(super) subject: &'a Subject<'a>,
    pub(super) way: Rc<Way>,
    /// The function's place among the driver's. A program's is 0.
    pub(super) entry: usize,
    /// Whether the function has the name that the judge gives it.
    pub(super) is_named: bool,
    /// Empty, or the old form of its language that it is run as.
    pub(super) dialect: &'a str,
}

/// So that `min_knight_moves` is `minKnightMoves`.
pub fn plain_name(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// Its functions, with what judges supply.
pub fn functions(subject: &Subject<'_>, dialect: &str) -> Result<Rc<Way>, Error> {
    match subject.given {
        Given::Command(_) => Err(Error::new("the judge calls a function: give its FILE, and not a command")),
        _ => {
            subject.open(Origin::Functions(None, vec![(JUDGE_VARIABLE.into(), dialect.into())])).map(Rc::new)
        }
    }
}

impl<'a> Sitting<'a> {
    pub fn judge(&self) -> &'a Judge {
        self.form.judge
    }

    /// `way` is from [`Origin::Stream`].
    pub(super) fn of_program(judge: &'a Judge, subject: &'a Subject<'a>, way: &Rc<Way>) -> Self {
        Self { form: judge.form(false), subject, way: Rc::clone(way), entry: 0, is_named: false, dialect: "" }
    }

    /// The functions of `way` that take the judge's arguments: those with its name, or else the likeliest few.
    pub(super) fn of_functions(
        judge: &'a Judge,
        subject: &'a Subject<'a>,
        way: &Rc<Way>,
    ) -> Result<Vec<Self>, Miss> {
        let (name, count) = (judge.row.function.as_deref().unwrap_or_default(), judge.row.arguments.len());
        let sitting = |entry: usize| {
            let is_named = plain_name(way.entries[entry].short_name()) == plain_name(name);
            Self { form: judge.form(true), subject, way: Rc::clone(way), entry, is_named, dialect: "" }
        };
        let wanted = subject.options.name.as_deref();
        let choices = ranked(&way.entries, wanted).into_iter().filter(|choice| !choice.is_helper);
        let likely: Vec<usize> = choices.flat_map(|choice| choice.entries).collect();
        let named = (0..way.entries.len()).rev().filter(|&entry| wanted.is_none() && sitting(entry).is_named);
        let fits = |entries: &mut dyn Iterator<Item = usize>| -> Vec<Self> {
            entries.filter(|&entry| way.entries[entry].takes(count)).map(sitting).collect()
        };
        let found =
            [fits(&mut { named }), fits(&mut likely.into_iter())].into_iter().find(|it| !it.is_empty());
        let missing =
            format!("it defines no function {} with {}", wanted.unwrap_or(name), counted(count, "parameter"));
        found.ok_or(Miss::Empty(missing))
    }

    /// The same function in the old dialect that its judge runs, if there is one.
    pub(super) fn in_dialect(&self) -> Option<Self> {
        let dialect = self.judge().row.dialects.get(&self.subject.language()?.name)?;
        let way = functions(self.subject, dialect)
            .ok()
            .filter(|_| self.form.is_function && self.dialect.is_empty())?;
        (way.entries.len() == self.way.entries.len()).then(|| Self { way, dialect, ..self.clone() })
    }

    pub(super) fn manner(&self) -> Manner {
        Manner { entry: self.entry, delivery: self.form.delivery(), reading: Reading::Plain }
    }

    /// What to call it in a report.
    pub(super) fn title(&self) -> String {
        self.way
            .entries
            .get(self.entry)
            .map_or("program".into(), |entry| format!("function {}", entry.name).trim_end().into())
    }

    pub(super) fn takes_many_cases(&self) -> bool {
        self.way.mode == Mode::Function || self.judge().row.cases != Cases::One
    }

    /// The replies to `trips`, in one batch if `are_together`, as far as the first that does not come in time.
    pub(super) fn hear(&self, trips: &[Trip], are_together: bool) -> Result<Vec<Reply>, Error> {
        let request = |trip: &Trip| {
            let terms = terms(self.judge(), trip, true);
            self.manner().request(self.form.question(trip), self.form.shape(trip), terms, &self.way.types)
        };
        let requests: Vec<Request> = trips.iter().map(request).collect();
        let most = if are_together && self.takes_many_cases() {
            self.judge().row.most_cases.unwrap_or(USUAL_CASES)
        } else {
            1
        };
        let mut replies: HashMap<&str, Reply> = HashMap::new();
        let mut new: Vec<&Request> = Vec::new();
        requests
            .iter()
            .for_each(|it| new.extend(new.iter().all(|old| old.payload != it.payload).then_some(it)));
        while replies.len() < new.len()
            && !replies.values().any(|reply| reply.has_trouble(FailureKind::Timeout))
        {
            let batch: Vec<Request> =
                new[replies.len()..].iter().take(most.into()).copied().cloned().collect();
            let payloads = new[replies.len()..].iter().map(|request| request.payload.as_str());
            replies.extend(payloads.zip(self.way.runner.run(&batch)?));
        }
        Ok(requests.iter().map_while(|request| replies.get(request.payload.as_str()).cloned()).collect())
    }
}

/// With `scales_time`, a large board gets more time.
pub fn terms(judge: &Judge, trip: &Trip, scales_time: bool) -> Terms {
    let [_, squares, met] = effort(trip);
    let boards = if judge.limits.piece.is_none() { squares } else { 1.0 };
    let extra_time = TIME_PER_SQUARE.mul_f64(if scales_time { boards * squares.max(met) } else { 0.0 });
    Terms { extra_time, output_variable: judge.row.output_variable.as_deref().map(Into::into) }
}
