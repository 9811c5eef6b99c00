//! The one function that gives a file its verdict.

use super::ground::{Ground, best, ground_of_failure};
use super::record::{Functions, Observed, Record, TestResult};
use serde::{Deserialize, Serialize};

/// The place of an entry, and of one of its readings.
pub type Pick = (usize, usize);

pub type Decision = Result<Verdict, Need>;

/// An observation that the record still lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Functions,
    /// The probes of an entry. One that is only a sibling is first called as the `leader` is.
    Probe {
        entry: usize,
        leader: Option<Pick>,
    },
    Test(Pick),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The file gets the result of the first of these tests. The others were run too.
    Checked(Vec<Pick>),
    NotUnderstood(Why),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    Empty,
    /// Its functions do not build or load.
    NotLoaded,
    NoEntry,
    CannotRun(usize),
    NoFit(usize),
    /// It fits, but only the user can say that this is meant.
    Doubted(Pick),
    /// It fails, but nothing shows that this is how it is meant to be called.
    Guessed(Pick),
    OtherQuestion(Pick),
    /// Its routes lack an end or run backwards, which may be meant.
    OtherForm(Pick),
    /// It fails, but that may be this machine's doing.
    Excused(Pick),
    /// Each of its pawns attacks backwards, as right ones do where square 0 is a8.
    UpsideDown(Pick),
    /// Either could be the solver.
    Rivals {
        passes: Pick,
        fails: Pick,
    },
    /// One entry was checked, but another could be the solver too, and was not.
    LeftOver {
        checked: Pick,
        why: Box<Why>,
    },
}

/// What comes of one entry.
type Settled = Result<Pick, Why>;

/// The verdict on `record`, or the next observation that it takes to reach one.
pub fn decide(record: &Record) -> Decision {
    Ok(match checked_entries(record)? {
        Ok(picks) => Verdict::Checked(picks),
        Err(why) => Verdict::NotUnderstood(why),
    })
}

fn checked_entries(record: &Record) -> Result<Result<Vec<Pick>, Why>, Need> {
    let source = &record.source;
    if source.is_empty {
        return Ok(Err(Why::Empty));
    }
    let has_program = record.entries.first().is_some_and(|entry| entry.is_program);
    let program = || Ok(record.settle(0, None)?.map(|pick| vec![pick]));
    // A program that reads input is the solver. Its functions matter only if it is not understood.
    let mut unknown_program: Option<Why> = None;
    if has_program && (source.reads_input || source.is_about_a_tour || record.functions == Functions::None) {
        match program()? {
            Err(why @ (Why::NoFit(_) | Why::Guessed(_))) if record.functions != Functions::None => {
                unknown_program = Some(why);
            }
            settled => return Ok(settled),
        }
    }
    let has_functions = record.entries.len() > usize::from(has_program);
    let of_functions = match record.functions {
        Functions::NotListed => return Err(Need::Functions),
        Functions::Failed { wants_input: true } if has_program => return program(),
        Functions::Failed { .. } => Err(Why::NotLoaded),
        _ if has_functions => record.settle_functions()?,
        // Its way to read input may be one that we do not know.
        _ if has_program => program()?.or(Err(Why::NoEntry)),
        _ => Err(Why::NoEntry),
    };
    let Some(why) = unknown_program else { return Ok(of_functions) };
    let is_a_demo = record.entries[0].probed.as_ref().is_some_and(|it| it.ignores_its_input);
    Ok(match of_functions {
        _ if has_functions && (is_a_demo || source.has_a_main_of_no_account) => of_functions,
        Ok(picks) if record.passes(picks[0]) => Err(Why::LeftOver { checked: picks[0], why: Box::new(why) }),
        Err(Why::NoFit(_) | Why::NotLoaded | Why::NoEntry | Why::CannotRun(_)) => Err(why),
        settled => settled,
    })
}

impl Record {
    pub fn reading(&self, (entry, at): Pick) -> &Observed {
        &self.entries[entry].probed.as_ref().expect("only what was probed has readings").readings[at]
    }

    pub fn passes(&self, pick: Pick) -> bool {
        self.reading(pick).test.as_ref().is_some_and(|test| test.result == TestResult::Passed)
    }

    /// The reading under which an entry gets a verdict, or why it gets none.
    fn settle(&self, entry: usize, leader: Option<Pick>) -> Result<Settled, Need> {
        let probed = self.entries[entry].probed.as_ref().ok_or(Need::Probe { entry, leader })?;
        let Some(at) = best(&probed.readings) else {
            return Ok(Err(if probed.cannot_run { Why::CannotRun(entry) } else { Why::NoFit(entry) }));
        };
        let (pick, reading) = ((entry, at), &probed.readings[at]);
        if reading.doubt.is_some() {
            return Ok(Err(Why::Doubted(pick)));
        }
        let test = reading.test.as_ref().ok_or(Need::Test(pick))?;
        Ok(match ground_of_failure(reading, &self.source) {
            _ if test.excuse.is_some() => Err(Why::Excused(pick)),
            _ if test.result == TestResult::Passed => Ok(pick),
            Ground::Stated | Ground::Shown => Ok(pick),
            Ground::Guessed => Err(Why::Guessed(pick)),
            Ground::OtherQuestion => Err(Why::OtherQuestion(pick)),
            Ground::OtherForm => Err(Why::OtherForm(pick)),
        })
    }

    /// Settles each piece. One that is wrong makes the file wrong, and it is right only if all are.
    fn settle_functions(&self) -> Result<Result<Vec<Pick>, Why>, Need> {
        let functions: Vec<usize> =
            (0..self.entries.len()).filter(|&at| !self.entries[at].is_program).collect();
        let are_rivals = |&one: &usize, &other: &usize| {
            let (one, other) = (&self.entries[one], &self.entries[other]);
            one.piece == other.piece && !one.is_for_moves && !other.is_for_moves
        };
        let (mut picks, mut unknown): (Vec<Pick>, Option<Why>) = (Vec::new(), None);
        for entries in functions.chunk_by(are_rivals) {
            match self.settle_piece(entries)? {
                Ok(more) => picks.extend(more),
                Err(why) if picks.is_empty() => return Ok(Err(why)),
                Err(why) => unknown = unknown.or(Some(why)),
            }
        }
        let is_a_pawn =
            |pick: &Pick| self.entries[pick.0].piece.as_ref().is_some_and(|it| it.ends_with("pawn"));
        let is_upside_down =
            |pick: &Pick| self.reading(*pick).test.as_ref().is_some_and(|it| it.faults == ["upside-down"]);
        let pawns: Vec<Pick> = picks.iter().copied().filter(is_a_pawn).collect();
        if !self.source.states_its_origin && !pawns.is_empty() && pawns.iter().all(is_upside_down) {
            picks.retain(|pick| !is_a_pawn(pick));
            unknown = unknown.or(Some(Why::UpsideDown(pawns[0])));
        }
        picks.sort_by_key(|&pick| self.passes(pick));
        Ok(match (picks.first(), unknown) {
            (None, Some(why)) => Err(why),
            (Some(&checked), Some(why)) if self.passes(checked) => {
                Err(Why::LeftOver { checked, why: Box::new(why) })
            }
            _ => Ok(picks),
        })
    }

    /// Settles the `entries` for one piece. A less likely one never takes the place of a likelier one that gets no
    /// verdict, but it can keep that one from passing.
    fn settle_piece(&self, entries: &[usize]) -> Result<Result<Vec<Pick>, Why>, Need> {
        let rank = |entry: usize| self.entries[entry].rank;
        let mut settled: Vec<(usize, Settled)> = Vec::new();
        for &entry in entries {
            let leader = settled.iter().find_map(|(_, it)| it.as_ref().ok().copied());
            let is_a_sibling = rank(entry) < rank(entries[0]);
            match leader {
                None if is_a_sibling => break,
                // A count that is wrong is the verdict, whatever the less likely functions do.
                Some(pick) if is_a_sibling && !self.passes(pick) && !self.reading(pick).is_partial => break,
                _ => settled.push((entry, self.settle(entry, leader.filter(|_| is_a_sibling))?)),
            }
        }
        let mut picks: Vec<Pick> = settled.iter().filter_map(|(_, it)| it.as_ref().ok().copied()).collect();
        // The attacks are only a step towards the count.
        picks.sort_by_key(|&pick| self.reading(pick).is_partial);
        let mut unknown = settled.iter().filter_map(|(entry, it)| Some((*entry, it.as_ref().err()?)));
        let Some(&leader) = picks.first() else {
            let why = unknown.min_by_key(|(_, why)| matches!(why, Why::NoFit(_)));
            return Ok(Err(why.map_or(Why::NoEntry, |(_, why)| why.clone())));
        };
        let is_as_likely = |entry: usize| rank(entry) >= rank(leader.0);
        let differs = |pick: &&Pick| self.passes(**pick) != self.passes(leader);
        let dissent = match self.passes(leader) {
            true => picks.iter().find(differs).map(|&fails| Why::Rivals { passes: leader, fails }),
            false => {
                let is_a_rival = |it: &&Pick| {
                    is_as_likely(it.0) && self.reading(**it).is_partial == self.reading(leader).is_partial
                };
                picks
                    .iter()
                    .filter(is_a_rival)
                    .find(differs)
                    .map(|&passes| Why::Rivals { passes, fails: leader })
            }
        };
        let left_over = unknown
            .find(|&(entry, why)| {
                (self.passes(leader) || is_as_likely(entry)) && self.could_be_the_solver(entry, why, leader)
            })
            .map(|(_, why)| Why::LeftOver { checked: leader, why: Box::new(why.clone()) });
        Ok(dissent.or(left_over).map_or(Ok(picks), Err))
    }

    /// Whether an `entry` that gets no verdict, for the reason `why`, could be the solver in place of the `leader`.
    fn could_be_the_solver(&self, entry: usize, why: &Why, leader: Pick) -> bool {
        let (own, leading, reading) = (&self.entries[entry], &self.entries[leader.0], self.reading(leader));
        let takes_the_same = (own.arguments[0]..=own.arguments[1]).contains(&reading.arguments);
        let answers_alike = own.probed.as_ref().is_some_and(|it| it.answers_like_the_leader);
        match why {
            Why::OtherQuestion(_) => false,
            Why::NoFit(_) | Why::CannotRun(_) if own.rank >= leading.rank => {
                takes_the_same || own.promises_attacks
            }
            // An engine has many functions of one square that give a number.
            Why::NoFit(_) | Why::CannotRun(_) if reading.is_partial => takes_the_same && own.promises_attacks,
            Why::NoFit(_) | Why::CannotRun(_) => {
                takes_the_same
                    && (answers_alike
                        || (own.rank > 1 && own.parameters == leading.parameters && !own.promises_attacks))
            }
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Checked, NotUnderstood};
    use super::*;
    use crate::verdict::{Answers, Entry, Probed, Source, Test};
    use TestResult::{Passed, Wrong};

    /// A function that is exact on the probes and gets this `result`, or else fits nothing.
    fn function(rank: u8, result: Option<TestResult>) -> Entry {
        let reading = |result| {
            let test = Some(Test { result, ..Test::default() });
            Observed { arguments: 1, answers: Answers::Exact, test, ..Observed::default() }
        };
        let probed =
            Some(Probed { readings: result.map(reading).into_iter().collect(), ..Probed::default() });
        Entry { rank, arguments: [1, 1], probed, ..Entry::default() }
    }

    fn program(result: Option<TestResult>) -> Entry {
        Entry { is_program: true, ..function(0, result) }
    }

    fn decided<const N: usize>(entries: [Entry; N]) -> Decision {
        let source = Source { reads_input: true, ..Source::default() };
        decide(&Record { source, entries: entries.into(), functions: Functions::Listed })
    }

    fn left_over(checked: usize, why: Why) -> Decision {
        Ok(NotUnderstood(Why::LeftOver { checked: (checked, 0), why: Box::new(why) }))
    }

    #[test]
    fn it_asks_for_what_it_lacks() {
        let unprobed = Entry { probed: None, ..function(0, None) };
        assert_eq!(
            decide(&Record { functions: Functions::NotListed, ..Record::default() }),
            Err(Need::Functions)
        );
        assert_eq!(
            decided([function(2, Some(Passed)), unprobed]),
            Err(Need::Probe { entry: 1, leader: Some((0, 0)) })
        );
    }

    #[test]
    fn a_right_function_never_stands_for_a_likelier_one_or_for_the_program() {
        let right = || function(0, Some(Passed));
        assert_eq!(decided([function(2, None), right()]), Ok(NotUnderstood(Why::NoFit(0))));
        assert_eq!(decided([function(2, Some(Wrong)), right()]), Ok(Checked(vec![(0, 0)])));
        assert_eq!(decided([program(Some(Wrong)), right()]), Ok(Checked(vec![(0, 0)])));
        assert_eq!(decided([program(None), right()]), left_over(1, Why::NoFit(0)));
        assert_eq!(decided([program(None), function(0, Some(Wrong))]), Ok(Checked(vec![(1, 0)])));
    }

    #[test]
    fn a_sibling_that_fails_or_fits_nothing_keeps_a_file_from_passing() {
        let right = || function(2, Some(Passed));
        let rivals = Why::Rivals { passes: (0, 0), fails: (1, 0) };
        assert_eq!(decided([right(), function(0, Some(Wrong))]), Ok(NotUnderstood(rivals)));
        assert_eq!(decided([function(2, None), right()]), left_over(1, Why::NoFit(0)));
        assert_eq!(
            decided([right(), Entry { arguments: [3, 3], ..function(2, None) }]),
            Ok(Checked(vec![(0, 0)]))
        );
        assert_eq!(decided([right(), function(0, None)]), Ok(Checked(vec![(0, 0)])));
    }

    #[test]
    fn every_leaper_must_pass() {
        let king = |result| Entry { piece: Some("king".into()), ..function(0, result) };
        assert_eq!(
            decided([function(0, Some(Passed)), king(Some(Wrong))]),
            Ok(Checked(vec![(1, 0), (0, 0)]))
        );
        assert_eq!(decided([function(0, Some(Passed)), king(None)]), left_over(0, Why::NoFit(1)));
        assert_eq!(decided([function(0, Some(Wrong)), king(None)]), Ok(Checked(vec![(0, 0)])));
    }
}
