//! What to say of a solver that is not understood.

use crate::text::{Error, listed, one_line};

/// The most lines of a compiler's or an interpreter's own words.
const MOST_LINES: usize = 12;

const MOST_COLUMNS: usize = 100;

const ADVICE: &str = "Name its convention with --input, --chars, --pass or --answer, write the call with --call,\n\
    or choose a function with --name. --transcript shows every probe.";

/// One probe, and what came of it.
pub struct Exchange {
    pub likeness: u32,
    pub options: String,
    /// The function's place among the driver's.
    pub entry: usize,
    pub sent: String,
    pub wanted: String,
    pub got: String,
    pub asides: String,
}

impl Exchange {
    /// `function` is what to call the entry.
    pub fn shown(&self, function: &str) -> String {
        let asides = self.asides.lines().last().filter(|line| !self.got.contains(line)).unwrap_or_default();
        let rows =
            [("sent  ", &*self.sent), ("wanted", &self.wanted), ("got   ", &self.got), ("stderr", asides)];
        let row = |(label, text): (&str, &str)| {
            let text = one_line(text);
            let start: String = text.chars().take(MOST_COLUMNS).collect();
            format!("  {label} | {start}{}\n", if start.len() < text.len() { "..." } else { "" })
        };
        let rows: String = rows
            .into_iter()
            .filter(|(label, text)| *label != "stderr" || !text.is_empty())
            .map(row)
            .collect();
        format!("{function}{}\n{rows}", self.options)
    }
}

/// Why a solver is not understood. The later kinds tell the user more.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    /// It has no function that could be a solver.
    Empty(String),
    /// It does not build or load.
    Broken(String),
    /// No convention fits. The nearest has this likeness.
    NoFit { likeness: u32, nearest: String, transcript: String },
    /// Its judge is known, but it answers nothing.
    Mute(String),
    /// It is right with these options, which detection does not assume. Another part of it may have missed.
    Needs { options: String, because: &'static str, nearest: String },
}

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        Self::Broken(error.to_string().trim_end().lines().take(MOST_LINES).collect::<Vec<&str>>().join("\n"))
    }
}

impl Miss {
    pub fn needs(options: String, because: &'static str) -> Self {
        Self::Needs { options, because, nearest: String::new() }
    }

    /// The more telling of the two, and of equals the earlier. Transcripts are joined.
    pub fn or(self, later: Self) -> Self {
        match (self, later) {
            (
                Self::NoFit { likeness, nearest, transcript },
                Self::NoFit { likeness: other, nearest: rival, transcript: more },
            ) => {
                let nearest = if other > likeness || nearest.is_empty() { rival } else { nearest };
                Self::NoFit { likeness: likeness.max(other), nearest, transcript: transcript + &more }
            }
            (Self::NoFit { nearest, .. }, Self::Needs { options, because, .. }) => {
                Self::Needs { options, because, nearest }
            }
            (earlier, later) if std::mem::discriminant(&earlier) == std::mem::discriminant(&later) => earlier,
            (earlier, later) => earlier.max(later),
        }
    }

    /// Itself, with the `judges` to whose inputs the solver gave some kind of answer.
    pub fn with_candidates(mut self, judges: &[&str]) -> Self {
        if let (Self::NoFit { nearest, .. }, [_, ..]) = (&mut self, judges) {
            *nearest += &format!(
                "It also answers the inputs of {}. If it is for a judge, name it with --judge.\n",
                listed(judges, usize::MAX)
            );
        }
        self
    }

    /// In lines, about the solver called `name`.
    pub fn message(&self, name: &str) -> String {
        match self {
            Self::Empty(why) | Self::Broken(why) => format!("cannot load {name}: {why}"),
            Self::NoFit { nearest, .. } if nearest.is_empty() => {
                format!("no input format fits {name}.\n{ADVICE}")
            }
            Self::NoFit { nearest, transcript, .. } => {
                format!("no input format fits {name}.\n{transcript}The nearest miss is {nearest}{ADVICE}")
            }
            Self::Mute(exchange) => exchange.clone(),
            Self::Needs { options, because, nearest } => {
                let nearest = if nearest.is_empty() {
                    String::new()
                } else {
                    format!("\nOf the rest, the nearest miss is {}", nearest.trim_end())
                };
                format!("{name} {because}.\nIf that is meant, add {options}.{nearest}")
            }
        }
    }
}
