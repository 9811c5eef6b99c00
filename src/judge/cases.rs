//! A judge's inputs in words: printed for a solver to read, or summed up for a report.

use super::Judge;
use super::table::Cases;
use crate::model::Ground;
use crate::piece::Trip;
use crate::text::{Error, counted, grouped, quoted};
use std::collections::HashSet;

impl Judge {
    /// How many different questions `trips` ask. One table answers for every leaper on its board.
    fn count(&self, trips: &[Trip]) -> usize {
        match self.limits.piece {
            Some(_) => trips.iter().collect::<HashSet<_>>().len(),
            None => trips.iter().map(|trip| trip.size).collect::<HashSet<_>>().len(),
        }
    }

    /// What `all` its inputs are, as in "4,096 pairs of squares".
    pub(crate) fn domain(&self, all: &[Trip]) -> String {
        let noun = match (self.limits.ground, self.limits.ends) {
            (Ground::Plane(_), _) => "targets",
            (_, [Some(_), Some(_)]) => "sizes",
            (Ground::Boards { sides: [least, most], .. }, [None, None]) if least == most => {
                "pairs of squares"
            }
            _ => "inputs",
        };
        format!("{} {noun}", grouped(self.count(all)))
    }

    /// A sentence on the inputs that `passed`, which are not all that the judge has.
    pub(crate) fn how_much(&self, passed: &[Trip]) -> String {
        let size = |trip: &Trip| {
            trip.size.map_or(trip.target[0].abs() + trip.target[1].abs(), |it| it[0].max(it[1]))
        };
        let measure = if matches!(self.limits.ground, Ground::Plane(_)) { "|x|+|y| =" } else { "a side of" };
        let (inputs, most) = (
            counted(self.count(passed), "different input"),
            grouped(passed.iter().map(size).max().unwrap_or(0)),
        );
        format!(
            "It is right on {inputs}, up to {measure} {most}. Other inputs are possible, so this is not a proof."
        )
    }

    /// The inputs of each stage whose id holds `filter`, the sample first. None comes twice, and none is one that
    /// the judge may never ask.
    pub(crate) fn distinct_stages(&self, filter: &str) -> Result<Vec<Vec<Trip>>, Error> {
        let (form, mut stages) = (self.usual_form(), self.stages_matching(filter));
        stages.sort_by_key(|stage| stage.name != "sample");
        let mut seen: HashSet<String> = HashSet::new();
        for stage in &mut stages {
            stage.trips.retain(|trip| self.why_never_asked(trip).is_none() && seen.insert(form.case(trip)));
        }
        if seen.is_empty() {
            return Err(Error::new(format!("the filter {} selects no case", quoted(filter))));
        }
        Ok(stages.into_iter().map(|stage| stage.trips).collect())
    }

    /// Its inputs whose id holds `filter`, their answers, or both. Then a warning, if they are more than one
    /// input may hold.
    pub fn cases(
        &self,
        filter: &str,
        [has_inputs, has_answers]: [bool; 2],
    ) -> Result<(String, Option<String>), Error> {
        let (form, trips) = (self.usual_form(), self.distinct_stages(filter)?.concat());
        let shown = |trips: &[Trip]| match (has_inputs, has_answers) {
            (true, false) => form.given(trips),
            (false, _) => form.outputs(trips),
            _ if form.is_function => format!("{} -> {}", form.given(trips).trim_end(), form.outputs(trips)),
            _ => format!("Input\n{}Output\n{}\n", form.given(trips), form.outputs(trips)),
        };
        let size = match self.row.cases {
            _ if form.is_function => 1,
            Cases::One => 1,
            // A program that reads these from a pipe would stop after the first run.
            _ if has_inputs != has_answers => trips.len(),
            _ => form.most_cases(),
        };
        let warning = (size > form.most_cases()).then(|| {
            let (count, most) = (counted(size, "case"), grouped(form.most_cases()));
            format!(
                "these are {count} in one input, but {} gives at most {most}. --export splits them",
                self.name
            )
        });
        Ok((trips.chunks(size).map(shown).collect(), warning))
    }
}
