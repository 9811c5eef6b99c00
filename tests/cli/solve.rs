use crate::run::{Folder, Ran, feed, pasted_variously, run};

/// The challenge's last case, whose answer is 47.
const GRID: &str = "********\n********\n**N*****\n********\n********\n********\n******N*\nN*******\n";

fn in_every_format() -> Vec<(&'static str, String)> {
    let digits = GRID.replace('*', "0 ").replace('N', "1 ");
    let rows: Vec<&str> = GRID.lines().collect();
    let cells: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    vec![
        ("grid", GRID.to_owned()),
        ("line", rows.concat() + "\n"),
        ("json", serde_json::to_string(&rows).unwrap() + "\n"),
        ("json", serde_json::to_string_pretty(&rows).unwrap() + "\n"),
        ("cells", serde_json::to_string(&cells).unwrap() + "\n"),
        ("cells", serde_json::to_string_pretty(&cells).unwrap() + "\n"),
        ("flat", digits.replace('\n', "") + "\n"),
        ("matrix", digits),
        ("bitboard", "4398046527489\n".into()),
        ("hex", "0x0000040000004001\n".into()),
        ("squares", "c6 g2 a1\n".into()),
        ("fen", "8/8/2N5/8/8/8/6N1/N7\n".into()),
    ]
}

#[test]
fn every_format_is_read_however_it_was_saved() {
    for (format, text) in in_every_format() {
        assert_eq!(feed(&format!("solve --input {format}"), &text).out, "47\n", "{format}");
        for bytes in pasted_variously(&text.repeat(2)) {
            let ran = feed("solve", &bytes);
            assert_eq!(
                (ran.code, ran.out.as_str()),
                (0, "47\n47\n"),
                "{}\n{}",
                ran.err,
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn the_usual_spellings_give_the_same_answer() {
    let spaced = GRID.replace('*', ". ").replace('N', "N ");
    let labelled: String =
        (1..=8).rev().zip(spaced.lines()).map(|(rank, row)| format!("{rank} | {row}|\n")).collect();
    let numpy = format!("[[{}]]", GRID.trim().replace('*', "0 ").replace('N', "1 ").replace('\n', "]\n ["));
    for text in [
        GRID.to_lowercase(),
        GRID.replace('*', "."),
        GRID.replace('*', "-"),
        GRID.replace('*', "0").replace('N', "1"),
        GRID.replace('*', "0").replace('N', "1").replace('\n', ""),
        GRID.replace('*', "·").replace('N', "♞\u{fe0e}"),
        GRID.replace('*', ".").replace('N', "#"),
        GRID.replace('*', "*,").replace('N', "N,"),
        format!("Knights!\n========\n{GRID}"),
        format!("  +-----------------+\n{labelled}  +-----------------+\n    a b c d e f g h\n"),
        spaced,
        numpy,
        "C6, G2, A1".into(),
        "0X40000004001ULL".into(),
        "r3k3/8/2n5/8/8/8/PP4N1/N3K3 w q - 0 1".into(),
    ] {
        let ran = feed("solve", &text);
        assert_eq!((ran.code, ran.out.as_str()), (0, "47\n"), "{text}\n{}", ran.err);
    }
    assert_eq!(feed("solve", format!("Board 1\n{GRID}\nBoard 2\n{GRID}")).out, "47\n47\n");
    assert_eq!(feed("solve", "-\n0\n1\n100001\n1\n").exits(0).out.lines().count(), 5);
}

#[test]
fn the_challenges_own_file_gives_its_answers() {
    let answers = run("solve @tests/fixtures/challenge-tests.txt").exits(0).out.replace('\n', " ");
    assert_eq!(answers, "64 0 0 16 61 60 59 59 57 55 48 36 1 2 1 1 1 1 1 1 47 ");
}

#[test]
fn ambiguous_characters_need_chars() {
    let text = GRID.replace('*', "O").replace('N', "X");
    feed("solve", &text).refuses("--chars");
    assert_eq!(feed("solve --chars XO", &text).out, "47\n");
    assert_eq!(feed("solve --chars 'N '", GRID.replace('*', " ")).out, "47\n");
    feed("solve --input grid", GRID.replace('*', ".")).refuses("line 1: cell 1 is '.'");
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    let binary = GRID.replace('*', "0").replace('N', "1");
    for (text, message) in [
        (GRID[9..].to_owned(), "line 1: the board that starts here ends on line 7 with 7 rows"),
        (format!("{}\n{GRID}", &GRID[9..]), "line 1: the board that starts here ends on line 7"),
        (GRID.replace("**N*****", "**N****"), "line 3: the row has 7 cells"),
        (GRID.replace("**N*****", "**N**x**"), "line 3: cell 6 is 'x'"),
        (binary.replace("10000000", "1000000"), "line 8: the row has 7 cells"),
        (binary.replacen("00000000", "1000000", 1), "line 1: this is either a ragged row"),
        (format!("{}\n", "*".repeat(63)), "line 1: the row has 63 cells"),
        ("18446744073709551616".into(), "line 1: \"18446744073709551616\" is not a board"),
        ("0x1ffffffffffffffff".into(), "up to 16 digits"),
        ("a1 i9".into(), "\"i9\" is not a square"),
        ("8/8/8/8/8/8/8/7".into(), "rank 1 of the FEN has 7 squares"),
        ("8/8/8/8/8/8/8".into(), "8x7"),
        ("[\"********\"]".into(), "the list has 1 row"),
        ("[".repeat(100), "nested past the limit"),
        ("x".repeat(2 << 20), "longer than the limit"),
        ("hello there".into(), "line 1: \"hello there\" is not a board"),
        (String::new(), "no board found"),
    ] {
        assert_eq!(feed("solve", &text).refuses(message).out, "");
    }
    run("solve missing.txt").refuses("missing.txt: ");
}

#[test]
fn answers_before_a_bad_line_are_printed() {
    assert_eq!(
        feed("solve", format!("{GRID}47\n")).refuses("line 9: a short number beside a grid").out,
        "47\n"
    );
    assert_eq!(feed("solve", format!("1\n{GRID}")).refuses("line 1: a short number beside a grid").out, "");
    assert_eq!(feed("solve", "1\n2\n").exits(0).out, "61\n60\n");
    assert_eq!(feed("solve", "0x1\n0x0\nrubbish\n0x1\n").refuses("standard input: line 3").out, "61\n64\n");
    assert_eq!(feed("solve", format!("{GRID}{}", &GRID[9..])).refuses("line 9").out, "47\n");
}

#[test]
fn show_marks_attacks_and_colours_only_on_request() {
    let drawn = "********\n".repeat(5) + "*a******\n**a*****\nN*******\n61\n";
    assert_eq!(feed("solve --show --solver naive", "a1").out, drawn);
    let folder = Folder::new();
    let mut coloured = folder.command("solve --show");
    coloured.env("CLICOLOR_FORCE", "1");
    Ran::of(coloured, b"a1").prints("\x1b[31ma");
}
