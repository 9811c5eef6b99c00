//! All that a verdict rests on, as plain data. It can be saved, and decided again with no compiler.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub source: Source,
    /// The whole program, if the file may be one, and then its functions and tables from the likeliest.
    pub entries: Vec<Entry>,
    pub functions: Functions,
}

/// What the source says of the whole file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    pub is_empty: bool,
    /// Whether its main program reads input.
    pub reads_input: bool,
    /// Whether it is about a tour, which a program can find with no input.
    pub is_about_a_tour: bool,
    /// Whether its program is a game of chess, or a judge's own driver, and so cannot be the solver.
    pub has_a_main_of_no_account: bool,
    pub names_the_knight: bool,
    /// Whether it, or the user, says which square is 0.
    pub states_its_origin: bool,
}

/// How far the file's functions are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Functions {
    /// It is only a program.
    #[default]
    None,
    NotListed,
    Listed,
    /// They do not build or load. That may be only because the code round them wants its input.
    Failed {
        wants_input: bool,
    },
}

/// A piece of code that could be the solver.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// It is empty for a bare lambda and for the program.
    pub name: String,
    pub is_program: bool,
    /// How likely the source makes it. Entries of one rank are equally likely.
    pub rank: u8,
    /// The leaper that it is for, if that is another than the one asked for.
    pub piece: Option<String>,
    /// Whether it gives a knight's moves among other pieces. Each such entry must pass, as each leaper must.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_for_moves: bool,
    /// The fewest and the most arguments that it takes.
    pub arguments: [usize; 2],
    pub parameters: Vec<String>,
    /// Whether its name promises a leaper's attacks.
    pub promises_attacks: bool,
    pub probed: Option<Probed>,
}

/// What the probes of an entry showed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Probed {
    /// Those that something speaks for, the likeliest first.
    pub readings: Vec<Observed>,
    /// Whether it does not build, load or link.
    pub cannot_run: bool,
    /// Whether it is a program that does the same whatever its input.
    pub ignores_its_input: bool,
    /// Whether it gives an answer of the right kind when it is called as the likeliest entry is.
    pub answers_like_the_leader: bool,
}

/// One reading of an entry.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Observed {
    /// It differs from task to task.
    pub task: String,
    /// The options that select it.
    pub options: String,
    /// How many arguments a function is given.
    pub arguments: usize,
    /// Whether it is a part of its task, such as an engine's attacks.
    pub is_partial: bool,
    /// Whether the entry has the format or the name that this reading's judge uses.
    pub is_its_judges: bool,
    pub support: Support,
    pub answers: Answers,
    /// Whether some probe got no answer, as when the solver cannot read a part of this format.
    pub has_crashed: bool,
    pub doubt: Option<Doubt>,
    pub test: Option<Test>,
}

/// What speaks for a reading apart from its answers, from the weakest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Support {
    /// The names in the source promise another question.
    Against,
    /// It passes a value that nothing vouches for.
    MadeUp,
    #[default]
    None,
    /// The source's words name its task.
    Topic,
    /// They also say what each argument is.
    Pinned,
    /// The user says so, or the entry has its judge's own signature, or takes in its judge's input.
    Stated,
    /// The last right version of a watched file was called so.
    Remembered,
}

/// How a reading's answers to the probes compare with the right ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answers {
    /// It was not asked, or nothing came that could be read.
    #[default]
    None,
    /// The calls go through, whatever they give.
    Readable,
    /// They follow the right ones, with so much evidence, and so many in a hundred are exact.
    Alike {
        evidence: u32,
        exact: u32,
    },
    Exact,
}

/// Why a reading that fits is still not assumed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Doubt {
    /// What must hold for the solver to be right. It follows "is right only if".
    pub condition: String,
    /// The options with which it is checked all the same, if there are any.
    pub options: Option<String>,
}

/// What the whole check of a reading showed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Test {
    pub result: TestResult,
    /// The faults whose simulation gives every answer.
    pub faults: Vec<String>,
    /// Whether it has none of the piece's jumps.
    pub lacks_every_jump: bool,
    pub excuse: Option<Excuse>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TestResult {
    #[default]
    Passed,
    Wrong,
    TooSlow,
}

/// Why a test may say nothing about the solver. An `error` is in the words of its language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Excuse {
    /// It has a function without a return, and was built with Clang.
    NeedsGcc,
    /// Its judge supplies a name that this `command` installs.
    LacksLibrary {
        error: String,
        command: String,
    },
    LacksModuleOrFile {
        error: String,
    },
    /// It was kept from a write, a connection or a signal.
    Denied {
        error: String,
    },
    MayBePython2 {
        error: String,
    },
    /// A right function of a game would fail so too, if it is meant to be called otherwise.
    MayBeMiscalled {
        why: String,
    },
    /// It passes what it can be given, but some inputs do not fit its types.
    NarrowTypes,
    /// Its task has no one form of output, and it gave one that cannot be read.
    UnknownForm,
    /// It could no longer be started.
    CannotRun,
}
