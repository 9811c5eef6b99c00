//! A judge's inputs in words: printed for a solver to read, or summed up for a report.

use super::Judge;
use super::table::Cases;
use crate::exercise::Number;
use crate::model::{Ground, Instance, Stage};
use crate::text::{Error, counted, grouped, listed, quoted};
use std::collections::HashSet;

impl Judge {
    /// How many different questions `inputs` ask. One table answers for every leaper on its board.
    fn count(&self, inputs: &[Instance]) -> usize {
        match self.limits.piece {
            Some(_) => inputs.iter().collect::<HashSet<_>>().len(),
            None => inputs.iter().map(|input| input.size).collect::<HashSet<_>>().len(),
        }
    }

    /// What `all` its inputs are, as in "4,096 pairs of squares".
    pub(crate) fn domain(&self, all: &[Instance]) -> String {
        let noun = match (self.limits.ground, self.limits.ends) {
            _ if self.ranges.is_some() => "inputs",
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
    pub(crate) fn how_much(&self, passed: &[Instance]) -> String {
        let size = |input: &Instance| {
            input.size.map_or(input.target.iter().flatten().map(|it| it.abs()).sum(), |it| it[0].max(it[1]))
        };
        let measure = if matches!(self.limits.ground, Ground::Plane(_)) { "|x|+|y| =" } else { "a side of" };
        let longest =
            passed.iter().map(size).max().filter(|it| *it > 0).map(|it| format!("{measure} {}", grouped(it)));
        let highest = |number: &Number| {
            Some(format!(
                "{} = {}",
                number.name,
                grouped(passed.iter().filter_map(|it| it.numbers.get(&number.name)).max()?)
            ))
        };
        let most = listed(
            longest.into_iter().chain(self.ranges.iter().flat_map(|it| &it.numbers).filter_map(highest)),
            4,
        );
        let inputs = counted(self.count(passed), "different input");
        format!("It is right on {inputs}, up to {most}. Other inputs are possible, so this is not a proof.")
    }

    /// The inputs of each stage whose id holds `filter`, the sample first. None comes twice, and none is one that
    /// the judge may never ask.
    pub(crate) fn distinct_stages(&self, filter: &str) -> Result<Vec<Stage>, Error> {
        let (form, mut stages) = (self.usual_form(), self.stages_matching(filter));
        stages.sort_by_key(|stage| stage.name != "sample");
        let mut seen: HashSet<String> = HashSet::new();
        for stage in &mut stages {
            stage
                .inputs
                .retain(|input| self.why_never_asked(input).is_none() && seen.insert(form.case(input)));
        }
        if seen.is_empty() {
            return Err(Error::new(format!("the filter {} selects no case", quoted(filter))));
        }
        Ok(stages)
    }

    /// Its inputs whose id holds `filter`, their answers, or both. Then a warning, if they are more than one
    /// input may hold.
    pub fn cases(
        &self,
        filter: &str,
        [has_inputs, has_answers]: [bool; 2],
    ) -> Result<(String, Option<String>), Error> {
        let (form, inputs) = (self.usual_form(), self.distinct_stages(filter)?);
        let inputs: Vec<Instance> = inputs.into_iter().flat_map(|stage| stage.inputs).collect();
        let shown = |inputs: &[Instance]| match (has_inputs, has_answers) {
            (true, false) => form.given(inputs),
            (false, _) => form.outputs(inputs),
            _ if form.is_function => format!("{} -> {}", form.given(inputs).trim_end(), form.outputs(inputs)),
            _ => format!("Input\n{}Output\n{}\n", form.given(inputs), form.outputs(inputs)),
        };
        let size = match self.row.cases {
            _ if form.is_function => 1,
            Cases::One => 1,
            // A program that reads these from a pipe would stop after the first run.
            _ if has_inputs != has_answers => inputs.len(),
            _ => form.most_cases(),
        };
        let warning = (size > form.most_cases()).then(|| {
            let (count, most) = (counted(size, "case"), grouped(form.most_cases()));
            format!(
                "these are {count} in one input, but {} gives at most {most}. --export splits them",
                self.name
            )
        });
        Ok((inputs.chunks(size).map(shown).collect(), warning))
    }
}
