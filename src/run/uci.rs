//! A chess engine, asked for its moves by `position fen` and `go perft 1`.
//!
//! It gets each position only once it has answered the last, since an engine may count in another thread.

use super::exchange::{Attempt, Reply, Request, Target, Times};
use super::launch::{Launch, LoadError};
use super::process::{self, Finished, Heard, LONGEST_START_UP, RunLimits};
use crate::harness::alone;
use crate::model::FailureKind;
use crate::text::{Error, quoted};
use std::io::Write;
use std::time::Duration;

/// An engine must show that it understands this position, in which only the pieces on `TRIAL_SQUARES` can move.
const TRIAL: &str = "7k/8/8/8/8/2K5/5N2/8 w - - 0 1";
const TRIAL_SQUARES: [&str; 2] = ["c3", "f2"];

/// How long it may be silent about that position. An engine ignores a command that it does not know.
const TRIAL_TIME: Duration = Duration::from_secs(2);

/// The most that it may print about one position.
const MOST_BYTES: usize = 1 << 18;

pub struct Uci {
    launch: Launch,
    /// Whether a line with the total ends its moves. If not, its `readyok` does.
    gives_a_total: bool,
}

/// What came of one process.
#[derive(Default)]
struct Talk {
    is_ready: bool,
    /// The moves for each position that it answered, and those so far for the next.
    answers: Vec<String>,
    moves: Vec<String>,
    /// Whether it took `go` for an order to search.
    has_searched: bool,
}

impl Uci {
    /// An error unless the engine lists the moves of a position that it is given.
    pub fn load(launch: Launch, limits: RunLimits) -> Result<Self, LoadError> {
        let mut engine = Self { launch, gives_a_total: true };
        let limits =
            RunLimits { silence: limits.silence.min(TRIAL_TIME), start_up: LONGEST_START_UP, ..limits };
        let (talk, finished) = engine.talk(&[TRIAL], limits)?;
        let moves: Vec<&str> =
            talk.answers.iter().chain(&talk.moves).flat_map(|it| it.split_whitespace()).collect();
        let lacks_perft = "It needs the command `go perft 1`, with a line such as `g1f3: 1` for each move.\n\
                           For an engine without it, write an adapter: `knightcheck check moves FILE` prints one.";
        let cause = match finished.trouble {
            _ if talk.has_searched => format!("it answers `go perft 1` with a search.\n{lacks_perft}"),
            Some((FailureKind::Crash, how)) if moves.is_empty() => format!("{how}\n{}", finished.stderr),
            _ if !talk.is_ready => {
                "it does not answer `isready` with `readyok`, as a UCI engine does.".into()
            }
            _ if moves.is_empty() => format!("it lists no moves.\n{lacks_perft}"),
            _ => match moves.iter().find(|it| !TRIAL_SQUARES.iter().any(|square| it.starts_with(square))) {
                Some(stray) => {
                    format!("it does not follow `position fen {TRIAL}`: it lists {}.", quoted(stray))
                }
                None => {
                    engine.gives_a_total = !talk.answers.is_empty();
                    return Ok(engine);
                }
            },
        };
        Err(LoadError::NoTool(Error::new(cause)))
    }

    fn talk(&self, fens: &[&str], limits: RunLimits) -> Result<(Talk, Finished), LoadError> {
        let (_turn, words) = (alone::take_turn(), &self.launch.words);
        let (mut invocation, _working_folder) = self.launch.command(&words[0])?;
        invocation.command.args(&words[1..]);
        let cannot_start = |error| LoadError::cannot_start(&words[0], &error);
        let mut started = process::start(invocation, None).map_err(cannot_start)?;
        let mut stdin = started.take_stdin();
        // If it has ended, the run says how.
        let mut say = |text: &str| drop(stdin.as_mut().map(|stdin| stdin.write_all(text.as_bytes())));
        say("uci\nisready\n");
        let (mut talk, mut unread, mut heard, mut is_counting) =
            (Talk::default(), Vec::<u8>::new(), 0, false);
        let mut listen = |bytes: &[u8]| {
            let mut news = Heard::Nothing;
            unread.extend(bytes);
            heard += bytes.len();
            while let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&unread[..end]).trim().to_lowercase();
                unread.drain(..=end);
                talk.has_searched |= line.starts_with("bestmove");
                if line == "readyok" {
                    let moves = std::mem::take(&mut talk.moves).join(" ");
                    talk.answers.extend(talk.is_ready.then_some(moves));
                    let Some(fen) = fens.get(talk.answers.len()) else { return Heard::TooMuch };
                    say(&format!(
                        "position fen {fen}\ngo perft 1\n{}",
                        if self.gives_a_total { "" } else { "isready\n" }
                    ));
                    (talk.is_ready, is_counting, heard, news) = (true, true, 0, Heard::Progress);
                } else if let Some(word) = move_in(&line).filter(|_| is_counting) {
                    talk.moves.push(word.into());
                } else if is_counting && self.gives_a_total && is_a_total(&line, talk.moves.len()) {
                    is_counting = false;
                    say("isready\n");
                }
            }
            // This ends the process, as it does above once the last position is answered.
            if heard > MOST_BYTES || talk.has_searched { Heard::TooMuch } else { news }
        };
        let finished = started.finish(Vec::new(), RunLimits { bytes: MOST_BYTES, ..limits }, &mut listen);
        Ok((talk, finished.map_err(cannot_start)?))
    }
}

/// The move in a line such as `g1f3: 1` or `move: g1f3 nodes: 1`. It may end off the board.
fn move_in(line: &str) -> Option<&str> {
    let is_a_move = |word: &&str| matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', _, _, ..]);
    line.split([' ', '\t', ':', ',']).find(is_a_move).filter(|_| !line.starts_with("info depth"))
}

/// Whether `line` sums up so many `moves`, as `Nodes searched: 20` does. A line before the first move may be a title.
fn is_a_total(line: &str, moves: usize) -> bool {
    let numbers: Vec<usize> =
        line.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    let says_so = ["node", "total"].iter().any(|word| line.contains(word));
    (numbers.last() == Some(&moves) && (says_so || moves > 0))
        || (says_so && moves > 0 && !numbers.is_empty())
}

impl Target for Uci {
    /// Each request is a FEN and a square. Its reply is the moves of every piece.
    fn attempt(&self, requests: &[Request], limits: RunLimits) -> Result<Attempt, LoadError> {
        let fens: Vec<&str> =
            requests.iter().map(|it| it.payload.rsplit_once(' ').unwrap_or_default().0).collect();
        let (talk, finished) = self.talk(&fens, RunLimits { start_up: LONGEST_START_UP, ..limits })?;
        let blank = Reply { stderr: finished.stderr.as_str().into(), ..Reply::default() };
        let mut replies: Vec<Reply> =
            talk.answers.into_iter().map(|output| Reply { output, ..blank.clone() }).collect();
        if replies.len() < requests.len() {
            let ended = (FailureKind::Crash, "it ended before it had listed its moves".into());
            replies.push(blank.troubled(finished.trouble.unwrap_or(ended)));
        }
        Ok(Attempt::Replies(replies, Times::default()))
    }
}
