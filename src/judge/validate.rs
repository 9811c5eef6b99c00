//! Turns a row of the table into a judge, or says why no solver could be right for it.

use super::Judge;
use super::resources::Allowance;
use super::table::{Answer, Argument, Cases, JudgeProblem, JudgeRow, Origin, PLACEHOLDERS, PossibleForm};
use crate::exercise::Bound;
use crate::model::{Corner, Ground, Limits};
use crate::piece::Piece;
use crate::text::grouped;

/// The longest side, and the farthest target. Each answer costs a search.
const SIZE_LIMIT: i64 = 2000;

/// The same for a table of every leaper, and for a grid of blockers.
const LEAPERS_LIMIT: i64 = 40;
const BLOCKERS_LIMIT: i64 = 500;

impl JudgeRow {
    pub fn into_judge(mut self, name: &str, origin: Origin) -> Result<Judge, String> {
        self.check_kind()?;
        self.problem = if self.is_an_exercise() {
            JudgeProblem::Exercise
        } else {
            self.named_problem.unwrap_or_default()
        };
        let rows: Vec<Self> = self.forms.iter().flat_map(|form| self.in_form(form)).collect();
        let mut judges = rows
            .into_iter()
            .map(|row| row.into_one_judge(name, origin))
            .collect::<Result<Vec<Judge>, _>>()?;
        if judges.is_empty() {
            return self.into_one_judge(name, origin);
        }
        let first = judges.remove(0);
        Ok(Judge { other_forms: judges, ..first })
    }

    /// The row in one of its forms: counted from 0 and from 1, and for a program in each layout of its lines.
    fn in_form(&self, PossibleForm { sides, values }: &PossibleForm) -> Vec<Self> {
        let texts: Vec<String> = values.iter().map(Argument::text).collect();
        let mut layouts = vec![
            texts.join("\n"),
            texts.join(" ").replace("{side} {start", "{side}\n{start"),
            texts.join(" "),
        ];
        layouts.dedup();
        let is_flat = values.iter().all(|value| matches!(value, Argument::One(_)));
        let row = |from: i8, at: usize| Self {
            sides: *sides,
            from,
            stdin: is_flat.then(|| layouts[at].clone()),
            function: self.function.clone().filter(|_| at == 0),
            arguments: if at == 0 { values.clone() } else { Vec::new() },
            ..self.clone()
        };
        let firsts = 0..=i8::from(texts.concat().contains("-row}"));
        firsts
            .flat_map(|from| (0..if is_flat { layouts.len() } else { 1 }).map(move |at| (from, at)))
            .map(|(from, at)| row(from, at))
            .collect()
    }

    fn into_one_judge(mut self, name: &str, origin: Origin) -> Result<Judge, String> {
        let mut limits = self.limits()?;
        let call = self.function.as_ref().map(|_| self.arguments_text());
        let forms: Vec<&String> = self.stdin.iter().chain(&call).collect();
        if forms.is_empty() {
            return Err("it needs `stdin`, or `function` and `arguments`".into());
        }
        for (key, form) in [("stdin", &self.stdin), ("arguments", &call)] {
            form.iter().try_for_each(|form| {
                self.check_form(form, &limits).map_err(|fault| format!("in `{key}`, {fault}"))
            })?;
        }
        self.check_output()?;
        let has = |piece: &str| forms.iter().any(|form| form.contains(piece));
        let is_numbered = limits.ground == Ground::Plane(limits.most()) || (has("-x}") && !has("-row}"));
        limits.numbered_from = is_numbered.then_some(self.from.into());
        // One square has room for just one mark.
        let marks: Vec<char> = self.marks.iter().flat_map(|marks| marks.chars()).collect();
        limits.are_ends_apart = has("{grid}")
            && !self.problem.is_map()
            && marks.get(3).is_some_and(|target| ![marks[0], marks[2]].contains(target));
        let text: String = forms.iter().map(|form| form.as_str()).collect();
        let ranges = self.is_an_exercise().then(|| self.ranges(&text, &limits)).transpose()?;
        let samples = self.sample.iter().map(|sample| sample.inputs(&self, &limits, ranges.as_ref()));
        let sample = samples.collect::<Result<Vec<_>, _>>()?.concat();
        self.label_unreachable();
        let (name, (variables, other_forms, answers, as_written)) = (name.to_owned(), Default::default());
        let judge = Judge {
            name,
            sample,
            limits,
            ranges,
            row: self,
            origin,
            variables,
            other_forms,
            answers,
            as_written,
        };
        if origin != Origin::BuiltIn
            && judge.ranges.is_some()
            && judge.stages().iter().all(|it| it.inputs.is_empty())
        {
            return Err("no input lies within its `numbers`, its `knights` and its `sides` together".into());
        }
        Ok(judge)
    }

    /// All the templates of the function's arguments together.
    pub fn arguments_text(&self) -> String {
        self.arguments.iter().map(Argument::text).collect()
    }

    /// Gives the words for no route the label of `output`, such as "Case #{case}: ", unless they have their own.
    fn label_unreachable(&mut self) {
        let Some((before, after)) = self.output.as_ref().and_then(|it| it.split_once("{case}")) else {
            return;
        };
        let signs = &after[..after.find(|c: char| c.is_alphanumeric() || c == '{').unwrap_or(after.len())];
        if let Some(words) = self.unreachable.as_mut().filter(|words| !words.contains("{case}")) {
            *words = format!("{before}{{case}}{signs}{words}");
        }
    }

    fn check_output(&self) -> Result<(), String> {
        let more: &[&str] =
            if self.answer == Answer::Route { &["answer", "case", "moves"] } else { &["answer", "case"] };
        for template in self.output.iter().chain(&self.unreachable) {
            self.check_placeholders(template, more).map_err(|fault| format!("in its `output`, {fault}"))?;
            let Some((before, _)) = template.split_once("{case}") else { continue };
            if before.contains(|c: char| c.is_ascii_digit() || c == '{')
                || template.matches("{case}").count() > 1
            {
                return Err("{case} must come once, before any other number of the output".into());
            }
            if self.function.is_some() || !self.output.as_ref().is_some_and(|it| it.contains("{case}")) {
                return Err("{case} is for the `output` of a program".into());
            }
        }
        Ok(())
    }

    fn limits(&self) -> Result<Limits, String> {
        let piece = match self.piece.as_deref() {
            Some("every-leaper") => None,
            Some(text) => Some(text.parse::<Piece>().map_err(|error| error.to_string())?),
            None => Some(Piece::knight()),
        };
        let (is_map, is_table) = (self.problem == JudgeProblem::DistanceMap, piece.is_none());
        let most =
            [(is_table, LEAPERS_LIMIT), (self.blockers, BLOCKERS_LIMIT)].into_iter().find(|limit| limit.0);
        let (least, most) = (1 + i64::from(is_table), most.map_or(SIZE_LIMIT, |limit| limit.1));
        let ground = match (self.problem, self.radius, self.sides) {
            (JudgeProblem::Reach | JudgeProblem::Exercise, Some(radius @ 1..=SIZE_LIMIT), None) => {
                Ground::Plane(radius)
            }
            // An exercise with no board drops this one.
            (JudgeProblem::Exercise, None, None) => Ground::Boards { sides: [1, 1], is_oblong: false },
            (JudgeProblem::Reach, ..) => {
                return Err(format!("reach needs a `radius` up to {}, and no `sides`", grouped(SIZE_LIMIT)));
            }
            (_, None, Some(sides)) if [least, sides[0], sides[1], most].is_sorted() => {
                Ground::Boards { sides, is_oblong: self.oblong }
            }
            _ => return Err(format!("it needs `sides = [least, most]`, from {least} to {}", grouped(most))),
        };
        let is_plane = matches!(ground, Ground::Plane(_));
        let is_worded = self.output.is_some() || self.unreachable.is_some();
        let faults = [
            (
                is_plane && (self.blockers || self.from != 0 || self.start.or(self.target).is_some()),
                "reach has an infinite board, so it cannot have `blockers`, `start`, `target` or `from`",
            ),
            (
                is_plane && piece.as_ref().is_some_and(|piece| piece.longest() > 8),
                "for reach, a jump can be at most 8 squares along each axis",
            ),
            (
                is_table && (self.problem != JudgeProblem::Distance || self.oblong || self.blockers),
                "`every-leaper` is for distance on square boards without blockers",
            ),
            (
                self.answer == Answer::Route && (self.problem != JudgeProblem::Distance || is_table),
                "only distance, for one piece, can have a route as its `answer`",
            ),
            (
                self.last_line.is_some() && self.cases != Cases::UntilZero,
                "`last-line` needs `cases = \"until-zero\"`",
            ),
            (
                self.cases == Cases::UntilZero && self.last_line.is_none() && self.may_begin_with_zeros(),
                "the first line of a case can be all zeros, which would end its input. Give another `last-line`",
            ),
            (is_map && self.target.is_some(), "a map has no `target`"),
            ((is_map || is_table) && is_worded, "a table of numbers has no `output` or `unreachable`"),
            (
                self.output.as_ref().is_some_and(|it| it.matches("{answer}").count() != 1),
                "`output` must hold {answer} once",
            ),
            (
                self.unreachable.as_ref().is_some_and(|it| it.trim().is_empty()),
                "`unreachable` must not be empty",
            ),
            (
                self.marks.as_ref().is_some_and(|it| !(3..=4).contains(&it.chars().count())),
                "`marks` are 3 or 4 characters: free, blocked, start, target",
            ),
            (self.most_cases == Some(0), "`most-cases` must be at least 1"),
            (self.most_calls == Some(0), "`most-calls` must be at least 1"),
            (
                self.time_limit.is_some_and(|seconds| !(0.001..=3600.0).contains(&seconds)),
                "`time-limit` must be from 0.001 to 3,600 seconds",
            ),
            (
                self.memory_limit.is_some_and(|megabytes| !(1.0..=2048.0).contains(&megabytes)),
                "`memory-limit` must be from 1 to 2,048 megabytes",
            ),
            (
                self.allowances.values().flat_map(Allowance::numbers).any(|it| !(0.0..=2048.0).contains(&it)),
                "an allowance must be from 0 to 2,048",
            ),
            (
                self.output_variable.as_ref().is_some_and(|it| it.is_empty() || it.contains(['=', '\0'])),
                "`output-variable` must be a name",
            ),
            (
                self.function.is_some() == self.arguments.is_empty() && self.forms.is_empty(),
                "`function` and `arguments` go together",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|fault| fault.0) {
            return Err(fault.into());
        }
        // A map is of every target, so one stands for all.
        let ends =
            [self.start, if is_map { Some(self.start.unwrap_or(Corner::BottomLeft)) } else { self.target }];
        Ok(Limits {
            piece,
            ground,
            ends,
            has_blockers: self.blockers,
            are_ends_apart: false,
            numbered_from: None,
        })
    }

    fn may_begin_with_zeros(&self) -> bool {
        let first_line = self.stdin.iter().flat_map(|stdin| stdin.lines()).next().unwrap_or_default();
        let is_never_zero = |(name, bounds): (&toml::Spanned<String>, &[Bound; 2])| {
            first_line.contains(&format!("{{{}}}", name.get_ref())) && matches!(bounds[0], Bound::Fixed(1..))
        };
        let never_zero = ["{side}", "{width}", "{height}", "{grid}", "-name}", "-capital}"];
        let is_counted_from_1 = self.from >= 1
            && (first_line.contains("{start-") || first_line.contains("{target-") || !self.is_an_exercise());
        !is_counted_from_1
            && !never_zero.iter().any(|part| first_line.contains(part))
            && !self.numbers.iter().any(is_never_zero)
    }

    /// A solver cannot be right unless it is told all that varies.
    pub fn check_form(&self, form: &str, limits: &Limits) -> Result<(), String> {
        self.check_placeholders(form, &[])?;
        let has = |name: &str| form.contains(&format!("{{{name}}}"));
        let names = |end: &str| {
            let has = |part: &str| has(&format!("{end}-{part}"));
            ((has("x") || has("column")) && (has("y") || has("row")))
                || has("name")
                || has("capital")
                || has("index")
        };
        let (sides, is_oblong) = match limits.ground {
            Ground::Boards { sides, is_oblong } => (sides, is_oblong),
            Ground::Plane(_) if has("target-x") && has("target-y") && !has("grid") => return Ok(()),
            Ground::Plane(_) => {
                return Err("its input must give {target-x} and {target-y}, and no {grid}".into());
            }
        };
        let has_size = if is_oblong { has("width") && has("height") } else { has("side") || has("width") };
        let marks_target = has("grid") && self.marks.as_ref().is_some_and(|marks| marks.chars().count() == 4);
        // An exercise has only the ends that some form of its input mentions.
        let all = self.stdin.clone().unwrap_or_default() + &self.arguments_text();
        let lacks = |end: &str| self.is_an_exercise() && !all.contains(&format!("{{{end}-"));
        let marks_start = has("grid") && self.knights.is_none();
        let needs = [
            (sides[0] == sides[1] || has_size || has("grid") || has("numbered-board"), "must give the size"),
            (
                limits.ends[0].is_some() || names("start") || marks_start || lacks("start"),
                "must give the start",
            ),
            (
                limits.ends[1].is_some() || names("target") || marks_target || lacks("target"),
                "must give the target",
            ),
            (self.numbers.keys().all(|name| has(name.get_ref())), "must give each of its numbers"),
            (
                !self.blockers || has("grid") || has("blockers"),
                "must give the blockers, in a {grid} or as {blockers}",
            ),
            (
                sides[1] <= 26 || !(form.contains("-name}") || form.contains("-capital}")),
                "can name squares only up to 26 files",
            ),
        ];
        needs.into_iter().find(|need| !need.0).map_or(Ok(()), |(_, need)| Err(format!("its input {need}")))
    }

    /// An error if `template` has a placeholder that is neither for any template nor among `more`.
    fn check_placeholders(&self, template: &str, more: &[&str]) -> Result<(), String> {
        let is_for_it = |name: &&str| {
            self.is_an_exercise() || !["knights", "knight-count", "numbered-board"].contains(name)
        };
        let numbers = self.numbers.keys().map(|name| name.get_ref().as_str());
        let known: Vec<&str> =
            numbers.chain(PLACEHOLDERS.into_iter().filter(is_for_it)).chain(more.iter().copied()).collect();
        let mut used = template.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        match used.find(|(name, _)| !known.contains(name)) {
            Some((unknown, _)) => Err(format!("{{{unknown}}} is none of {}", known.join(", "))),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::judge::parse;

    #[test]
    fn a_description_that_cannot_work_is_refused_with_its_line() {
        let good = "\n[a]\nsides = [3, 9]\nstdin = '{side} {start-name} {target-name}'\n";
        assert!(parse(good).is_ok());
        for (old, new, start) in [
            ("sides", "side", "line 3: unknown field `side`"),
            ("[3, 9]", "[9, 3]", "line 3: a: it needs `sides"),
            ("[3, 9]", "[3, 27]", "line 4: a: in `stdin`, its input can name squares only"),
            ("{side} ", "", "line 4: a: in `stdin`, its input must give the size"),
            ("{target-name}", "{target-x}", "line 4: a: in `stdin`, its input must give the target"),
            ("{side}", "{n}", "line 4: a: in `stdin`, {n} is none of"),
            ("sides", "blockers = true\nsides", "line 5: a: in `stdin`, its input must give the blockers"),
            ("[a]", "", "line 3: this key is under no header"),
            ("sides", "output = '{answer} in case {case}'\nsides", "line 2: a: {case} must come once"),
            ("sides", "last-line = '0'\nsides", "line 3: a: `last-line` needs"),
            (
                "'{side} {start-name} {target-name}'",
                "\"{start-index}\\n{side} {target-index}\"\ncases = 'until-zero'",
                "line 2: a: the first line",
            ),
            (
                "sides",
                "sample = [{ side = 3, blockers = ['a1'] }]\nsides",
                "line 3: a: a blocker of a `sample`",
            ),
            ("sides", "time-limit = nan\nsides", "line 3: a: `time-limit` must be"),
            ("sides", "output = 'moves'\nsides", "line 3: a: `output` must hold"),
            ("sides", "sample = [{ side = 3, start = 'd1' }]\nsides", "line 3: a: a `sample` is outside"),
        ] {
            let error = parse(&good.replace(old, new)).err().unwrap().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
