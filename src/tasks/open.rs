//! The tasks that a solver may be for, by the user's options.

use super::{AnyProblem, ProblemTask};
use crate::facts::Facts;
use crate::facts::words::identifiers;
use crate::harness::job::Job;
use crate::judge;
use crate::judge::{Judge, Origin, OwnSignature};
use crate::language::CallExpression;
use crate::placement::check_size;
use crate::problems::list::{Narrowing, ProblemKind, with_problem};
use crate::problems::moves::Moves;
use crate::problems::moves::conventions::Form;
use crate::problems::safe_grid::SafeGrid;
use crate::protocol::{ConventionOptions, Protocol};
use crate::submission::Options;
use crate::submission::{Given, Mode, Submission};
use crate::text::{Error, choose};
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

type Prepared = Result<Rc<dyn AnyProblem>, Error>;

pub struct Tasks {
    pub job: Job,
    pub narrowing: Narrowing,
    pub named_problem: Option<ProblemKind>,
    /// Whether `judges` holds just the one that the user has named.
    is_judge_named: bool,
    pub judges: Vec<Arc<Judge>>,
    /// The exercise of `--against`, which takes the place of safe-squares.
    against: Option<Arc<Judge>>,
    /// Whether a function with a signature of its own may answer with a route, and whether with a number. It is
    /// empty if the options rule such functions out.
    pub signature_answers: Vec<bool>,
    /// The expression of `--call` if it is for the named judge, or why the options name no judge.
    judge_call: Result<Option<CallExpression>, Error>,
    /// The likeliest first. Each reads the job's files when it is first needed.
    problems: Vec<(ProblemKind, OnceCell<Prepared>)>,
}

impl Tasks {
    /// Unless it `may_find_problem`, a solver is for the default problem or for one of its judges.
    pub fn new(
        job: Job,
        narrowing: Narrowing,
        named: (Option<ProblemKind>, Option<Judge>),
        options: &Options,
        may_find_problem: bool,
    ) -> Self {
        let (mut named_problem, mut named_judge) = named;
        let against = named_judge.take_if(|judge| judge.origin == Origin::Against).map(Arc::new);
        named_problem = named_problem.or(against.as_ref().map(|_| ProblemKind::SafeSquares));
        named_problem =
            named_problem.or((named_judge.is_none() && means_moves(options)).then_some(ProblemKind::Moves));
        let (named_judge, judge_call) = match described_judge(named_judge, options, &narrowing) {
            _ if named_problem == Some(ProblemKind::Moves) => (None, Ok(None)),
            Ok((judge, call)) => (judge, Ok(call)),
            Err(error) => (None, Err(error)),
        };
        let is_judge_named = named_judge.is_some();
        let kinds = match named_judge.as_ref().and_then(Judge::problem).or(named_problem) {
            Some(problem) => vec![problem],
            None if may_find_problem => ProblemKind::FINDABLE.to_vec(),
            None => vec![ProblemKind::default()],
        };
        // A judge has its own convention, its own limits and its own cases.
        let answer = options.convention.answer.as_deref();
        let convention = ConventionOptions { answer: None, ..options.convention.clone() };
        let says_only_the_answer =
            !Options { convention, place: None, ..options.clone() }.describe_a_convention();
        let is_narrowed =
            Narrowing { piece: None, ..narrowing.clone() } != Narrowing::default() || job.chooses_cases();
        let signature_answers = match answer {
            _ if is_judge_named || is_narrowed || !says_only_the_answer => Vec::new(),
            _ if !kinds.contains(&ProblemKind::Distance) => Vec::new(),
            None => vec![true, false],
            Some("route") => vec![true],
            Some("moves") => vec![false],
            Some(_) => Vec::new(),
        };
        let is_open = !options.describe_a_convention() && !is_narrowed && narrowing.piece.is_none();
        let is_findable = |judge: &Judge| {
            judge.problem().map_or(named_problem.is_none() && may_find_problem, |it| kinds.contains(&it))
        };
        let judges = match named_judge {
            Some(judge) => vec![judge],
            None if is_open => judge::built_in().into_iter().filter(is_findable).collect(),
            None => Vec::new(),
        };
        let problems = kinds.into_iter().map(|kind| (narrowing.applied_to(kind), OnceCell::new())).collect();
        let judges = judges.into_iter().flat_map(Judge::in_every_form).map(Arc::new).collect();
        Self {
            job,
            narrowing,
            named_problem,
            is_judge_named,
            judges,
            against,
            signature_answers,
            judge_call,
            problems,
        }
    }

    pub fn named_judge(&self) -> Option<&Arc<Judge>> {
        self.judges.first().filter(|_| self.is_judge_named)
    }

    /// The judge or the reference that the user has named, if its answers come from the user's own code.
    pub fn own_exercise(&self) -> Option<&Arc<Judge>> {
        self.against.as_ref().or(self.named_judge()).filter(|judge| judge.ranges.is_some())
    }

    /// Whether the user or the source says that the task is one with no format of its own, as a tour for homework is.
    pub fn is_for_homework(&self, facts: &Facts) -> bool {
        let is_meant =
            |judge: &Arc<Judge>| self.is_judge_named || judge.is_described_by(&facts.all_words, &facts.words);
        self.judges.iter().any(|judge| judge.is_loose() && is_meant(judge))
    }

    /// The judge whose function's name, which no other exercise uses, stands in the code of `submission`.
    pub fn judge_named_in(&self, submission: &Submission) -> Option<&Arc<Judge>> {
        // A name of one word, such as `knight`, tells only in the class that judges give it.
        let is_in_a_class = identifiers(&submission.facts.code).any(|name| name == "Solution");
        let is_telling = |judge: &&Arc<Judge>| {
            judge.has_compound_function_name() || (is_in_a_class && judge.has_own_function_name())
        };
        self.judges.iter().filter(is_telling).find(|judge| judge.is_named_in(&submission.facts.code))
    }

    /// The problem under which to report a solver that is not understood.
    pub fn likeliest_problem(&self) -> ProblemKind {
        self.problems[0].0
    }

    /// The problems to try, each with the error if the options do not suit it.
    pub fn problems(&self) -> impl Iterator<Item = Prepared> {
        let is_a_guess = self.named_problem.is_none();
        let open = self.problems.iter().filter(|_| !self.is_judge_named);
        open.map(move |(kind, prepared)| {
            let prepare = || match &self.against {
                Some(judge) => ProblemTask::against(judge, &self.job),
                None => with_problem!(*kind, P => ProblemTask::<P>::prepare(&self.job, &self.narrowing, "", is_a_guess)),
            };
            prepared.get_or_init(prepare).clone()
        })
    }

    /// Whether the options leave the piece and the board of safe-squares open.
    pub fn allow_variants(&self) -> bool {
        let is_offered =
            self.problems[0].0 == ProblemKind::SafeSquares && !self.is_judge_named && self.against.is_none();
        is_offered && self.narrowing == Narrowing::default() && !self.job.names_files()
    }

    /// Whether a function of a file may be found to be for moves.
    pub fn allow_moves(&self, options: &Options) -> bool {
        let is_open = self.problems.len() > 1 && !options.describe_a_convention() && self.moves().is_ok();
        self.named_problem == Some(ProblemKind::Moves)
            || (is_open && self.narrowing.only.is_empty() && !self.narrowing.is_variant())
    }

    pub fn moves(&self) -> Prepared {
        ProblemTask::<Moves>::prepare(&self.job, &self.narrowing, "", false)
    }

    /// Safe-squares for another `piece`, or on a board with another `side`.
    pub fn variant(&self, piece: Option<&str>, side: Option<usize>) -> Prepared {
        let narrowing = Narrowing {
            piece: piece.map(str::parse).transpose()?,
            size: side.map(|it| [it; 2]),
            ..Narrowing::default()
        };
        narrowing.size.map(check_size).transpose()?;
        let options = piece.map(|it| format!("--piece {it}")).or(side.map(|it| format!("--size {it}x{it}")));
        ProblemTask::<SafeGrid>::prepare(&self.job, &narrowing, &options.unwrap_or_default(), true)
    }

    /// The submission of what was `given`. An error if the options suit no problem.
    pub fn submission(&self, given: Given, options: &Options) -> Result<Submission, Error> {
        let call = match self.judge_call.clone()? {
            None => options.call.as_deref().map(|expression| self.call_expression(expression)).transpose()?,
            call => call,
        };
        let submission = Submission::new(given, options, call)?;
        let mut first_error: Option<Error> = None;
        for problem in self.problems() {
            let checked = match problem {
                Ok(problem) if options.describe_a_convention() => {
                    problem.conventions(&submission, Mode::Program).map(drop)
                }
                prepared => prepared.map(drop),
            };
            match checked {
                Ok(()) => return Ok(submission),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_error.map_or(Ok(submission), Err)
    }

    /// `expression`, with the formats that it names as its variables. They are those of the first problem that has any.
    fn call_expression(&self, expression: &str) -> Result<CallExpression, Error> {
        for (problem, _) in &self.problems {
            let used = problem
                .formats()
                .into_iter()
                .filter(|[name, ..]| identifiers(expression).any(|it| it == *name));
            let variables: Vec<(String, &'static str)> =
                used.map(|[name, kind, _]| (name.to_owned(), kind)).collect();
            if !variables.is_empty() {
                return Ok(CallExpression { expression: expression.to_owned(), variables });
            }
        }
        let names: Vec<&str> =
            self.likeliest_problem().formats().into_iter().map(|[name, ..]| name).collect();
        Err(Error::new(format!("--call must use the input, as one of these variables: {}", names.join(", "))))
    }
}

/// Whether `--input`, or the variables of `--call`, give a square among other pieces.
fn means_moves(options: &Options) -> bool {
    let of_call = |call: &str| {
        // What follows a dot is a member of the user's own, and what comes before a bracket is a function.
        let is_free = |name: &&str| {
            let start = name.as_ptr().addr() - call.as_ptr().addr();
            !call[..start].ends_with('.') && !call[start + name.len()..].starts_with('(')
        };
        let is_a_variable = |name: &&str| Moves::formats().iter().any(|[known, ..]| known == name);
        identifiers(call).filter(is_free).filter(is_a_variable).collect::<Vec<&str>>().join(",")
    };
    options
        .convention
        .input
        .clone()
        .or(options.call.as_deref().map(of_call))
        .is_some_and(|it| Form::is_meant_by(&it))
}

/// The judge that the options name or describe, and the expression of `--call` if that is for it. A signature of
/// someone's own is described by `--input`, or by a `--call` that has a square for a variable.
fn described_judge(
    named: Option<Judge>,
    options: &Options,
    narrowing: &Narrowing,
) -> Result<(Option<Judge>, Option<CallExpression>), Error> {
    let mut signature = options.convention.input.as_deref().and_then(OwnSignature::parse).transpose()?;
    if let Some(call) = options.call.as_deref().filter(|call| Judge::has_square_in(call)) {
        let has = |names: &[&str]| identifiers(call).any(|word| names.contains(&word));
        let has_a_format = |kind: &ProblemKind| kind.formats().iter().any(|[name, ..]| has(&[name]));
        if !ProblemKind::FINDABLE.iter().any(has_a_format) {
            signature.get_or_insert(OwnSignature::of_call(has(&["side", "width", "height"])));
        }
    }
    let of_signature = |signature: OwnSignature| -> Result<Judge, Error> {
        let answer = options.convention.answer.as_deref().unwrap_or("moves");
        let gives_routes = choose("answer of distance", answer, &[("moves", false), ("route", true)])?;
        Ok(signature.judge(narrowing.piece.as_ref(), gives_routes))
    };
    let judge = if named.is_some() { named } else { signature.map(of_signature).transpose()? };
    match (judge, &options.call) {
        (Some(judge), Some(call)) => judge.called_by(call).map(|(judge, call)| (Some(judge), Some(call))),
        (judge, _) => Ok((judge, None)),
    }
}
