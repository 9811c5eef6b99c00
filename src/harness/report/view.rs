//! A report with its problem's types put away, so that each way to write one is compiled once.

use super::{Details, Failure, Report, SolverVerdict};
use crate::model::{Diagnosis, FailureKind, Problem};
use crate::picture::{Coordinates, Drawing};
use crate::text::{counted, one_line, terminal_safe_json};

/// A [`Report`] on any problem.
pub trait AnyReport: Send {
    /// What there is to show of it.
    fn view(&self) -> View<'_>;

    fn details_mut(&mut self) -> &mut Details;

    fn diagnosis_mut(&mut self) -> &mut Option<Diagnosis>;

    /// Its entry in the JSON report.
    fn json(&self) -> String;
}

pub struct View<'a> {
    pub problem: &'static str,
    pub name: &'a str,
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    pub failures: Vec<FailureView<'a>>,
    pub smallest: Option<FailureView<'a>>,
    pub diagnosis: Option<&'a Diagnosis>,
    pub details: &'a Details,
}

pub struct FailureView<'a> {
    pub case: &'a str,
    pub kind: FailureKind,
    pub detail: &'a str,
    pub stderr: &'a str,
    /// What to call `stderr`. For a function it holds what was printed too.
    pub stderr_label: &'static str,
    /// Whether the solver lists squares, so that its answers are not shown as masks.
    lists_squares: bool,
    coordinates: Option<Coordinates>,
    /// Worded on demand, since most failures are never shown.
    wording: &'a dyn FailureWording,
}

impl FailureView<'_> {
    /// What went wrong, on one line and in the solver's own terms.
    pub fn summary(&self) -> String {
        let answers = self.wording.in_squares().filter(|_| self.lists_squares);
        self.told(&answers.unwrap_or_else(|| self.wording.answers()))
    }

    /// The same with the squares of a mask by name. `None` if the answers are no masks.
    #[cfg(feature = "cli")]
    pub fn in_squares(&self) -> Option<String> {
        self.wording.in_squares().map(|answers| self.told(&answers))
    }

    fn told(&self, answers: &Answers) -> String {
        let detail = one_line(self.detail);
        match answers {
            Answers::Contrast(contrast) if detail.is_empty() => self.restated(contrast),
            Answers::Contrast(contrast) => format!("{} ({detail})", self.restated(contrast)),
            Answers::Route => detail,
            Answers::Expected(expected) => {
                let what = match self.kind {
                    FailureKind::Timeout => "it was stopped",
                    FailureKind::Crash => "it crashed",
                    _ => "its output was not accepted",
                };
                format!("expected {}, but {what}: {detail}", self.restated(expected))
            }
        }
    }

    fn restated(&self, words: &str) -> String {
        self.coordinates.map_or(words.into(), |it| it.restate(words))
    }

    /// The input, on one line.
    pub fn brief(&self) -> String {
        self.restated(&self.wording.brief())
    }

    pub fn drawing(&self) -> Drawing {
        self.coordinates.into_iter().fold(self.wording.drawing(), |drawing, it| it.redraw(drawing))
    }
}

/// What there is to say of the answers to one input.
enum Answers {
    /// How the solver's differs from the right one.
    Contrast(String),
    /// The right one, since the solver gave none.
    Expected(String),
    /// Nothing, since the flaw of its route says it all.
    Route,
}

trait FailureWording {
    fn answers(&self) -> Answers;

    fn in_squares(&self) -> Option<Answers>;

    fn drawing(&self) -> Drawing;

    fn brief(&self) -> String;
}

impl<P: Problem> AnyReport for Report<P> {
    fn view(&self) -> View<'_> {
        let stderr_label = if self.details.entry.is_some() { "printed" } else { "stderr" };
        let lists_squares = self.details.attacks.is_some_and(|it| it.lists_squares);
        let labelled = |failure| FailureView { stderr_label, lists_squares, ..Failure::view(failure) };
        View {
            problem: P::NAME,
            name: &self.name,
            passed: self.passed,
            failed: self.failed,
            skipped: self.skipped,
            failures: self.failures.iter().map(labelled).collect(),
            smallest: self.smallest.as_ref().map(labelled),
            diagnosis: self.diagnosis.as_ref(),
            details: &self.details,
        }
    }

    fn details_mut(&mut self) -> &mut Details {
        &mut self.details
    }

    fn diagnosis_mut(&mut self) -> &mut Option<Diagnosis> {
        &mut self.diagnosis
    }

    fn json(&self) -> String {
        terminal_safe_json(self)
    }
}

/// Draws an input, its right answer and the solver's.
type Draw<'a, P> =
    &'a dyn Fn(&<P as Problem>::Input, &<P as Problem>::Answer, Option<&<P as Problem>::Answer>) -> Drawing;

impl<P: Problem> Failure<P> {
    /// Its picture, after those of the cases that must come before it.
    pub(crate) fn drawn_by(&self, draw: Draw<'_, P>) -> Drawing {
        const MOST_DRAWN: usize = 3;
        let earlier = match self.earlier.len() {
            count if count > MOST_DRAWN => Drawing::of(&format!("After {count} other cases:"), []),
            _ => self.earlier.iter().fold(Drawing::default(), |drawn, case| {
                drawn.then(draw(&case.input, &case.expected, None)).then(Drawing::of("and then:", []))
            }),
        };
        earlier.then(draw(&self.input, &self.expected, self.actual.as_ref()))
    }

    pub(super) fn view(&self) -> FailureView<'_> {
        FailureView {
            case: &self.case,
            kind: self.kind,
            detail: &self.detail,
            stderr: &self.stderr,
            stderr_label: "stderr",
            lists_squares: false,
            coordinates: self.coordinates,
            wording: self,
        }
    }
}

impl<P: Problem> FailureWording for Failure<P> {
    fn answers(&self) -> Answers {
        let in_words = |answer: &P::Answer| match (P::describe(answer), &self.words_for_no_route) {
            (number, Some(words)) if number == "-1" => words.clone(),
            (described, _) => described,
        };
        let expected = in_words(&self.expected);
        match &self.actual {
            Some(actual) if self.words_for_no_route.is_some() => {
                Answers::Contrast(format!("expected {expected}, got {}", in_words(actual)))
            }
            Some(actual) => Answers::Contrast(P::contrast(&self.expected, actual)),
            None if self.route.is_some() => Answers::Route,
            None => Answers::Expected(expected),
        }
    }

    fn in_squares(&self) -> Option<Answers> {
        let expected = P::name_squares(&self.expected)?;
        Some(match &self.actual {
            Some(actual) => {
                Answers::Contrast(format!("expected {expected}, got {}", P::name_squares(actual)?))
            }
            None => Answers::Expected(expected),
        })
    }

    fn brief(&self) -> String {
        let own = self.headline.clone().unwrap_or_else(|| P::brief(&self.input, &self.expected));
        match self.earlier.len() {
            0 => own,
            count => format!("{own}, after {}", counted(count, "other case")),
        }
    }

    fn drawing(&self) -> Drawing {
        let with_route = || P::draw_route(&self.input, self.route.as_ref()?);
        self.picture.clone().or_else(with_route).unwrap_or_else(|| self.drawn_by(&P::draw))
    }
}

/// The verdict on a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Something ran, and all is well.
    Passed,
    /// A solver is wrong, or a known failure now passes.
    Failed,
    /// None is wrong, but one was not understood.
    NotUnderstood,
    /// Everything was skipped.
    NothingRan,
}

impl Status {
    /// The verdict on `reports` together.
    pub fn of(reports: &[&dyn AnyReport]) -> Self {
        let views = views(reports);
        if views.iter().any(View::is_troubled) {
            Self::Failed
        } else if views.iter().any(View::is_not_understood) {
            Self::NotUnderstood
        } else if views.iter().any(|view| view.passed > 0 || !view.details.known_failures.is_empty()) {
            Self::Passed
        } else {
            Self::NothingRan
        }
    }
}

impl View<'_> {
    pub fn is_not_understood(&self) -> bool {
        self.details.verdict == Some(SolverVerdict::NotUnderstood)
    }

    /// Its task, with the piece and the board of a variant.
    pub(super) fn with_variant(&self, task: &str) -> String {
        self.details.variant.iter().fold(task.into(), |task, variant| format!("{task}, {variant}"))
    }

    pub(super) fn is_troubled(&self) -> bool {
        self.failed > 0 || !self.details.unexpected_passes.is_empty()
    }
}

pub(super) fn views<'a>(reports: &[&'a dyn AnyReport]) -> Vec<View<'a>> {
    reports.iter().map(|report| report.view()).collect()
}

/// The passed, failed and skipped counts of `views` together.
pub(super) fn totals(views: &[View<'_>]) -> [u64; 3] {
    views.iter().fold([0; 3], |[passed, failed, skipped], view| {
        [passed + view.passed, failed + view.failed, skipped + view.skipped]
    })
}
