//! One calling convention: how it turns a board into calls of a solver, and their outputs into an answer.

use super::alphabets;
use super::answers::{self, AnswerKind};
use super::choices::Choices;
use super::input_formats::{COLOURS, INPUT_FORMATS, InputFormat, MadeOf, Takes};
use crate::model::Scope;
use crate::picture::Coordinates;
use crate::piece::{Jump, Piece, Square};
use crate::placement::chars::Chars;
use crate::placement::origin::Origin;
use crate::placement::{Placement, PlacementProblem, RawAnswer};
use crate::protocol::{
    self, ConventionInfo, ConventionOptions, Domain, Meaning, Question, Shape, Spelling, Value,
};
use crate::text::{shell_word, variant_name};
use std::sync::Arc;

/// A complete description of how a solver takes a board and gives its answer.
#[derive(Clone, Debug)]
pub struct PlacementConvention {
    /// One format, or under `--call` one for each variable.
    pub(super) formats: Vec<&'static InputFormat>,
    pub(super) choices: Choices,
    pub(super) piece: Piece,
    /// `None` until it is given or found.
    pub(super) answer: Option<AnswerKind>,
    /// Whether the user left out `--origin`, so that other origins may be tried.
    pub(super) is_origin_open: bool,
    /// Whether the solver's source says which square is 0.
    pub(super) is_origin_stated: bool,
    /// Whether it says what stands for the colour of this pawn.
    pub(super) is_colour_stated: bool,
    pub(super) has_a_lopsided_question: bool,
    pub(super) is_for_function: bool,
    /// Whether the solver is called through the expression of `--call`.
    pub(super) is_for_call: bool,
}

/// Each `--input` format: its name, its kind as a variable of `--call`, and what it is.
pub fn formats() -> Vec<[&'static str; 3]> {
    INPUT_FORMATS.iter().map(|format| [format.name, format.kind, format.about]).collect()
}

impl PlacementConvention {
    fn blank(&self) -> Placement {
        Placement::empty(self.choices.size)
    }

    /// Whether the piece has the same set of jumps after `turn` is applied to each.
    fn survives(&self, turn: impl Fn(Jump) -> Jump) -> bool {
        if self.has_a_lopsided_question {
            return turn(Jump::new(1, 2)) == Jump::new(1, 2);
        }
        self.piece.jumps().iter().all(|&jump| self.piece.jumps().contains(&turn(jump)))
    }

    fn is_same_transposed(&self) -> bool {
        self.choices.size[0] == self.choices.size[1] && self.survives(|jump| Jump::new(jump.dy, jump.dx))
    }

    /// Whether mirroring the board changes the piece's jumps, so that `--origin` makes a difference to a
    /// count.
    fn is_asymmetric(&self) -> bool {
        !Origin::ALL.iter().all(|origin| self.survives(|jump| origin.turn(jump)))
    }

    /// `board` as it is sent. Formats made of numbers apply the origin themselves. For the others, the board
    /// is mirrored here, but only if the piece is asymmetric, since otherwise it makes no difference.
    fn sent(&self, board: Placement) -> Placement {
        let is_turned = self.choices.origin != Origin::A1 && self.is_asymmetric() && !self.sends_numbers();
        if is_turned { board.seen_from(self.choices.origin) } else { board }
    }

    fn takes(&self) -> Takes {
        self.formats[0].takes
    }

    pub(super) fn is_made_of(&self, stuff: MadeOf) -> bool {
        self.formats.iter().any(|format| format.made_of == stuff)
    }

    /// The kind of answer that is read: the one given or found, or else the usual one for this format.
    fn kind(&self) -> AnswerKind {
        match (self.takes(), self.answer) {
            (Takes::Board(_), None) => AnswerKind::Count,
            (Takes::Move, _) | (Takes::Square, None) => AnswerKind::Mask,
            (_, Some(kind)) => kind,
        }
    }

    /// Whether `--origin` changes what is sent.
    fn sends_numbers(&self) -> bool {
        self.is_made_of(MadeOf::Numbers)
            && !self.choices.has("name")
            && self.fixed_text(self.blank()).is_none()
    }

    /// Whether it gives an engine's function a pawn's square as a number or a bit. Its origin is then taken from
    /// the source, and never from the answers.
    pub(super) fn numbers_a_pawns_squares(&self) -> bool {
        let has_notation = ["name", "xy", "pair", "point"].into_iter().any(|it| self.choices.has(it));
        self.piece.is_pawn() && ["square", "squarepair", "bitboard"].contains(&self.format()) && !has_notation
    }

    fn passes_a_colour(&self) -> bool {
        COLOURS.iter().any(|modifier| self.choices.has(modifier))
    }

    pub(super) fn argument_count(&self) -> usize {
        self.question(self.board_arguments(self.blank())).len()
    }

    fn board_arguments(&self, board: Placement) -> Vec<Value> {
        let of = |format: &&InputFormat| match format.takes {
            Takes::Board(arguments) => self.as_variable(arguments(&board, &self.choices)),
            _ => Vec::new(),
        };
        self.formats.iter().flat_map(of).collect()
    }

    /// Under `--call`, a variable holds one value, so several arguments are packed into a list.
    fn as_variable(&self, arguments: Vec<Value>) -> Vec<Value> {
        if self.is_for_call && arguments.len() > 1 { vec![Value::List(arguments)] } else { arguments }
    }

    /// The text that a program gets, if its format has one of its own and no modifier overrides that.
    fn fixed_text(&self, board: Placement) -> Option<String> {
        if self.is_for_function || !self.choices.modifiers.is_empty() {
            return None;
        }
        let format = self.formats[0].for_program?;
        Some(format.write(board, self.choices.chars, self.choices.origin))
    }

    /// One call with these `arguments`. A function gets them as they are, and a program gets them as one
    /// text.
    fn question(&self, arguments: Vec<Value>) -> Question {
        let length = match arguments.first() {
            Some(Value::Text(text)) => text.len(),
            first => first.and_then(Value::items).map_or(0, <[Value]>::len),
        };
        let arguments = self.choices.with_extras(arguments, length, |_, value| value);
        if self.is_for_function {
            return arguments;
        }
        let text = match (self.choices.spelling(), self.takes()) {
            (Some(spelling), _) => spelling.lines(&arguments),
            (None, Takes::Board(_)) => Spelling::Parted(" ").lines(&arguments),
            (None, _) => Spelling::Parted(" ").joined(&arguments, " "),
        };
        vec![Value::Text(text)]
    }
}

impl ConventionInfo for PlacementConvention {
    fn format(&self) -> &'static str {
        self.formats[0].name
    }

    fn coordinates(&self) -> Option<Coordinates> {
        let Choices { size, origin, .. } = self.choices;
        let has = |modifier| self.choices.has(modifier);
        let has_pairs = ["squares", "tuples", "pairs", "points", "lists", "complex"].contains(&self.format())
            || ["xy", "pair", "point"].into_iter().any(has);
        // A wider board has no letters for its files.
        (has_pairs && self.sends_numbers() && size[0] <= 26).then(|| Coordinates {
            size,
            first: has("from-1").into(),
            flips: origin.flips(),
            is_row_first: has("transposed"),
        })
    }

    fn name(&self) -> String {
        [&[self.formats[0].name], &self.choices.modifiers[..]].concat().join(",")
    }

    fn options(&self) -> String {
        let Choices { chars, separator, origin, modifiers, .. } = &self.choices;
        let options = [
            (!self.is_for_call || !modifiers.is_empty(), "--input", self.name()),
            (self.is_made_of(MadeOf::Characters), "--chars", chars.to_string()),
            (
                self.formats[0].name == "grid" && **separator != *"\n",
                "--separator",
                alphabets::escaped(separator),
            ),
            (*origin != Origin::A1, "--origin", variant_name(origin)),
        ];
        let needed = options.into_iter().filter(|(is_needed, ..)| *is_needed);
        needed
            .map(|(_, option, value)| format!("{option} {}", shell_word(&value)))
            .collect::<Vec<String>>()
            .join(" ")
    }

    fn answer_kind(&self) -> Option<String> {
        let is_default = self.kind() == AnswerKind::Count || matches!(self.takes(), Takes::Move);
        if is_default { None } else { Some(variant_name(&self.kind())) }
    }

    fn ignored(&self, options: &ConventionOptions) -> Vec<&'static str> {
        let given = [
            ("--chars", &options.chars, self.is_made_of(MadeOf::Characters)),
            ("--separator", &options.separator, self.formats.iter().any(|format| format.name == "grid")),
            (
                "--origin",
                &options.origin,
                self.sends_numbers() || self.is_asymmetric() || self.kind() != AnswerKind::Count,
            ),
            ("--answer", &options.answer, !matches!(self.takes(), Takes::Move)),
        ];
        given
            .into_iter()
            .filter(|(_, value, matters)| value.is_some() && !matters)
            .map(|(name, ..)| name)
            .collect()
    }

    fn caveat(&self) -> Option<String> {
        if self.choices.has("inverted") {
            return Some(
                "It was given the empty squares in place of the knights. If that is not meant, its test for a knight is inverted."
                    .into(),
            );
        }
        let origin = self.choices.origin;
        if self.numbers_a_pawns_squares() && !self.choices.has("transposed") {
            let (square, other) = (variant_name(&origin), if origin.flips()[1] { "a1" } else { "a8" });
            let why = if self.is_origin_stated { "as its source has it" } else { "as is usual" };
            let caveat =
                format!("Square 0 was taken to be {square}, {why}. If it is {other}, add --origin {other}.");
            return self.is_origin_open.then_some(caveat);
        }
        if !self.is_origin_open && !self.choices.has("transposed") {
            return None;
        }
        let mirror = ["", "top to bottom", "left to right", "both ways"][origin as usize];
        let mut turns: Vec<String> = Vec::new();
        if !self.survives(|jump| origin.turn(jump)) {
            turns.push(format!("mirrored {mirror}"));
        }
        if self.choices.has("transposed") && !self.survives(|it| Jump::new(it.dy, it.dx)) {
            turns.push("with y before x".into());
        }
        if turns.is_empty() {
            return None;
        }
        let (turns, what) =
            (turns.join(", and "), if self.has_a_lopsided_question { "question" } else { "piece" });
        Some(format!(
            "It was given each board {turns}. This {what} is lopsided, so that matters: if it is not meant, the solver is wrong. --origin a1 rules it out."
        ))
    }

    fn arguments(&self) -> Vec<(Meaning, Option<Value>)> {
        let square =
            if self.choices.has("xy") { vec![Meaning::Coordinate; 2] } else { vec![Meaning::Square] };
        let own = match self.takes() {
            Takes::Board(_) => vec![Meaning::Board; self.board_arguments(self.blank()).len()],
            Takes::Square => square,
            Takes::Move => square.repeat(2),
        };
        let own = own.into_iter().map(|meaning| (meaning, None)).collect();
        self.choices
            .with_extras(own, 0, |meaning, value| (meaning, (meaning != Meaning::Number).then_some(value)))
    }

    fn makes_up_a_value(&self) -> bool {
        self.passes_a_colour() && !self.is_colour_stated
    }

    fn doubt_about(&self, outputs: &[&str]) -> Option<String> {
        self.kind()
            .has_unknown_filler(outputs)
            .then(|| "the square that fills the end of its lists stands for none".into())
    }

    fn is_partial(&self) -> bool {
        self.kind() != AnswerKind::Count
    }

    fn domain(&self) -> Option<Domain> {
        let is_chess = self.choices.size == [8, 8];
        let words = match self.takes() {
            Takes::Board(_) => return None,
            Takes::Square => ["squares", "64 squares"],
            Takes::Move => ["pairs of squares", "4,096 pairs of squares"],
        };
        Some(Domain { group: "single", words: words[usize::from(is_chess)] })
    }

    fn doubt(&self, given: &ConventionOptions, source: &str) -> Option<String> {
        let is_detected = given.chars.is_none() && self.is_made_of(MadeOf::Characters);
        let Chars { knight, empty } = self.choices.chars;
        if is_detected && alphabets::seem_swapped(self.choices.chars, source) {
            return Some(format!(
                "'{knight}' is a knight and '{empty}' is an empty square, so its test for a knight may be inverted"
            ));
        }
        if is_detected && let Some(letter) = alphabets::unsent_knight(self.choices.chars, source) {
            return Some(format!("a knight is '{knight}', though its code looks for '{letter}'"));
        }
        let is_turned = self.choices.origin.flips()[1] && self.is_origin_open;
        let is_an_engines =
            self.numbers_a_pawns_squares() || (self.piece.is_pawn() && self.domain().is_some());
        if is_an_engines && is_turned && !(self.numbers_a_pawns_squares() && self.is_origin_stated) {
            return Some("its rows count from black's side, and otherwise its pawn attacks backwards".into());
        }
        None
    }
}

impl<P: PlacementProblem> protocol::Convention<P> for PlacementConvention {
    fn variants(&self) -> Vec<Arc<dyn protocol::Convention<P>>> {
        use AnswerKind::{Count, Hex, Mask, Padded, Squares, Terminated};
        let kinds = match (self.answer, self.takes()) {
            (Some(_), _) | (_, Takes::Move) => vec![self.kind()],
            (None, Takes::Square) => vec![Mask, Squares, Hex, Padded, Terminated],
            // Turning a square board over changes no right count. It could only put a bug on the wrong side.
            (None, Takes::Board(_)) if self.choices.has("transposed") && self.is_same_transposed() => {
                vec![Mask, Hex, Squares]
            }
            (None, Takes::Board(_)) => vec![Count, Mask, Hex, Squares],
        };
        // If the input does not show the origin, the squares in the answer may still be numbered from any corner.
        let is_origin_free = self.is_origin_open && !self.sends_numbers() && !self.is_asymmetric();
        let origins = |kind: AnswerKind| {
            if is_origin_free && kind != AnswerKind::Count {
                Origin::ALL.to_vec()
            } else {
                vec![self.choices.origin]
            }
        };
        let variant = |kind: AnswerKind, origin: Origin| -> Arc<dyn protocol::Convention<P>> {
            let mut variant = Self { answer: Some(kind), ..self.clone() };
            variant.choices.origin = origin;
            Arc::new(variant)
        };
        let variants = kinds.into_iter().flat_map(|kind| origins(kind).into_iter().map(move |it| (kind, it)));
        variants.map(|(kind, origin)| variant(kind, origin)).collect()
    }

    fn probes(&self, scope: &Scope) -> Vec<P::Input> {
        P::probes(scope, &self.piece, self.choices.size, !matches!(self.takes(), Takes::Board(_)))
    }

    fn can_express(&self, input: &P::Input) -> bool {
        !P::HAS_VARIANTS || (P::piece(input) == self.piece && P::placement(input).size() == self.choices.size)
    }

    fn limits(&self) -> String {
        let [width, height] = self.choices.size;
        let variant =
            format!("they are not for --piece {} on {width}x{height}", shell_word(&self.piece.to_string()));
        if P::HAS_VARIANTS { variant } else { String::new() }
    }

    fn questions(&self, input: &P::Input) -> Vec<Question> {
        let board = self.sent(P::placement(input));
        let square = |square: Square| self.choices.square(square);
        let ask = |arguments: Vec<Value>| self.question(self.as_variable(arguments));
        match (self.takes(), self.fixed_text(board)) {
            (_, Some(text)) => vec![vec![Value::Text(text)]],
            (Takes::Board(_), _) => vec![self.question(self.board_arguments(board))],
            (Takes::Square, _) => board.squares().map(|from| ask(square(from))).collect(),
            (Takes::Move, _) => {
                let moves = board.squares().flat_map(|from| board.all_squares().map(move |to| (from, to)));
                moves.map(|(from, to)| ask([square(from), square(to)].concat())).collect()
            }
        }
    }

    fn shape(&self, _: &P::Input) -> Shape {
        if self.kind().is_a_list() { Shape::Table(1, self.blank().area()) } else { Shape::Word }
    }

    fn answer(&self, _: &P::Input, outputs: &[&str]) -> Result<P::Answer, (usize, String)> {
        let (kind, blank) = (self.kind(), self.blank());
        let unreadable = |at: usize| (at, kind.wanted(blank.area()));
        if kind == AnswerKind::Count {
            return answers::count(outputs[0])
                .map(RawAnswer::Count)
                .and_then(P::answer)
                .ok_or_else(|| unreadable(0));
        }
        let (mut attacked, mut past) = (blank, 0);
        for (at, output) in outputs.iter().enumerate() {
            let (more, beyond) = match self.takes() {
                Takes::Move => {
                    let is_move = protocol::truth(output).ok_or_else(|| (at, "true or false".into()))?;
                    // The questions go through every target for each knight in turn.
                    let target = blank.square(at % blank.area());
                    let attacked = if is_move { blank.flipped(target) } else { blank };
                    (self.sent(attacked), 0)
                }
                _ => kind
                    .attacks(output, &self.choices, |named| self.sent(named))
                    .ok_or_else(|| unreadable(at))?,
            };
            (attacked, past) = (attacked.or(&more), past | beyond);
        }
        P::answer(RawAnswer::Attacks(attacked, past)).ok_or_else(|| unreadable(0))
    }

    fn restate(&self, input: &P::Input, expected: P::Answer) -> P::Answer {
        if self.kind() == AnswerKind::Count {
            return expected;
        }
        let attacks = P::placement(input).attacks(self.piece.jumps());
        P::answer(RawAnswer::Attacks(attacks, 0)).unwrap_or(expected)
    }
}
