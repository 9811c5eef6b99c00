//! A knight's moves among other pieces: the answers, the strength of the corpus, and the names of faults.

use cozy_chess::{BitBoard, Board, Square, get_king_moves, get_knight_moves, get_pawn_attacks};
use knightcheck::internal::{Generate, Scope, seeded};
use knightcheck::moves::{self, Moves, Position};
use knightcheck::{Corpus, assert_attacks, check};
use std::collections::HashSet;

fn attacks(position: &Position) -> u64 {
    get_knight_moves(Square::index(position.square().into())).0
}

fn is_white(position: &Position) -> bool {
    position.fen().contains(" w ")
}

#[test]
fn generated_and_shrunk_positions_are_legal_and_cozy_chess_gives_the_same_moves() {
    for run in 0..crate::runs(4000) {
        let position = Moves::generate(&mut seeded(1, run), &Scope::default());
        for position in Moves::smaller(&position).iter().take(4).chain([&position]) {
            let (board, mut legal): (Board, u64) = (position.fen().parse().unwrap(), 0);
            board.generate_moves_for(BitBoard(1 << position.square()), |moves| {
                legal |= moves.to.0;
                false
            });
            assert_eq!(moves::targets(position), legal, "{}", position.fen());
            assert!(board.checkers().is_empty());
        }
    }
}

/// A fault here is wrong about one square, for one colour of knight on one square, when that square is in one state.
#[test]
fn the_corpus_catches_every_fault_in_one_entry() {
    let mut seen: HashSet<(bool, u8, u8, u64)> = HashSet::new();
    for case in Corpus::<Moves>::built_in().cases() {
        let it = &case.input;
        let state = |to: u8| (it.own() >> to & 1) + 2 * (it.enemy() >> to & 1);
        seen.extend((0..64).map(|to| (is_white(it), it.square(), to, state(to))));
    }
    let (mut of_targets, mut of_others) = (0, 0);
    for (colour, from) in [true, false].into_iter().flat_map(|it| (0..64).map(move |from| (it, from))) {
        for to in (0..64).filter(|&to| to != from) {
            let is_seen = |state: &u64| seen.contains(&(colour, from, to, *state));
            match get_knight_moves(Square::index(from.into())).0 >> to & 1 {
                1 => of_targets += (0..3).filter(is_seen).count(),
                // An extra jump shows unless a friend is always where it lands.
                _ => of_others += usize::from([0, 2].iter().any(is_seen)),
            }
        }
    }
    assert_eq!((of_targets, of_others), (2 * 336 * 3, 2 * (64 * 63 - 336)));
}

#[test]
fn each_fault_gets_its_name_and_the_fewest_pieces() {
    type Solve = fn(&Position) -> u64;
    let faults: [(Solve, &[&str], u32); 8] = [
        (attacks, &["captures-own"], 3),
        (|it| attacks(it) & !it.own() & !it.enemy(), &["no-captures"], 4),
        (|it| attacks(it) & !it.enemy(), &["captures-own", "no-captures"], 3),
        (|it| attacks(it) & !if is_white(it) { it.own() } else { it.enemy() }, &["one-colour"], 3),
        (
            |it| {
                let is_lame = (it.own() | it.enemy()) >> it.square() >> 8 & 1 == 1;
                moves::targets(it) & !if is_lame { 0b101 << 15 << it.square() } else { 0 }
            },
            &["blocked-jump"],
            3,
        ),
        (|it| moves::targets(it) & (attacks(it) & it.own()).wrapping_sub(1), &["stops-early"], 3),
        (|it| moves::targets(it) & !(1 << it.square() << 17), &["missing-jump"], 3),
        // No known fault explains a knight that spares the queen.
        (
            |it| moves::targets(it) & !it.fen().parse::<Board>().unwrap().pieces(cozy_chess::Piece::Queen).0,
            &[],
            4,
        ),
    ];
    let corpus = Corpus::built_in();
    for (solve, names, fewest) in faults {
        let report = check(&moves::solver("wrong", solve), &corpus);
        assert_eq!(report.diagnosis.as_ref().unwrap().faults, names, "{report}");
        let smallest = &report.smallest.as_ref().unwrap().input;
        // A king may or may not come to stand where the fault shows.
        assert!((fewest..=4).contains(&(smallest.own() | smallest.enemy()).count_ones()), "{report}");
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (fen, square, cause) in [
        ("8/8/8/8/8/8/8/N7 w", "b1", "no knight on b1"),
        ("8/8/8/8/8/8/8/N7 w", "j9", "no knight on j9"),
        ("8/8/8/8/8/8/8/N7 b", "a1", "side to move"),
        ("8/8/8/8/8/8/N7", "a1", "8 ranks of 8"),
        ("8/8/8/8/8/8/8/NX6", "a1", "no piece of chess"),
    ] {
        let error = Position::new(fen, square.parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_kings_and_a_pawns_table_are_tested_in_one_line() {
    assert_attacks("king", |at| get_king_moves(Square::index(at.into())).0);
    assert_attacks("black-pawn", |at| get_pawn_attacks(Square::index(at.into()), cozy_chess::Color::Black).0);
}

#[test]
#[should_panic(expected = "file-wrap")]
fn a_pawn_that_wraps_fails_that_test() {
    assert_attacks("pawn", |at| 1 << at << 7 | 1 << at << 9);
}
