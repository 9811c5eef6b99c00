//! A report names the line, the slip of output or the rate of growth.

use crate::judges::{BOJ, C_MAIN, C_SEARCH, SEARCH, UVA, checked, python};
use crate::run::Folder;
use libtest_mimic::Trial;
use serde_json::{Value, json};

/// A search that keeps what it has `seen` in a set, and marks each square as it joins the queue.
const QUEUE: &str = "def minKnightMoves(x: int, y: int):
    queue, seen = deque([(0, 0, 0)]), set()
    while True:
        a, b, moves = queue.popleft()
        if (a, b) == (x, y): return moves
        for p in [(a + i, b + j) for i in range(-2, 3) for j in range(-2, 3) if abs(i * j) == 2]:
            if p not in seen: seen.add(p); queue.append((*p, moves + 1))";

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        the_sanitizers_name_the_line: ["gcc", "g++"],
        a_large_local_array_is_not_called_recursion: ["gcc"],
        each_slip_of_output_is_named: ["python3"],
        a_judges_own_words_stand_for_no_route: ["python3"],
        an_endless_loop_is_named: ["python3"],
    ];
    // Each fails on its line 3, inside a call from another line.
    for (tool, file, code, words) in [
        (
            "python3",
            "s.py",
            "def g(x):\n  print('hi')\n  return [][x]\ndef minKnightMoves(x, y): return g(x)",
            "printed | hi",
        ),
        (
            "node",
            "s.js",
            "function minKnightMoves(x, y) { return g(x) }\nfunction g(x) {\n  return [][x].y }",
            "TypeError",
        ),
        ("ruby", "s.rb", "def min_knight_moves(x, y) = g(x)\ndef g(x)\n  x / 0\nend", "ZeroDivisionError"),
        (
            "perl",
            "s.pl",
            "sub minKnightMoves { g(@_) }\nsub g {\n  1 / ($_[0] - $_[0]) }",
            "Illegal division",
        ),
        (
            "rustc",
            "s.rs",
            "fn min_knight_moves(x: i32, y: i32) -> i32 { g(x) }\nfn g(x: i32) -> i32 {\n  vec![0; 0][x as usize] }",
            "out of bounds",
        ),
        (
            "javac",
            "Main.java",
            "class Main { public static void main(String[] a) { g(new java.util.Scanner(System.in).nextInt()); }\nstatic int g(int x) {\n  return g(x + 1) + 1; } }",
            "(stack-overflow)",
        ),
    ] {
        trials.push(crate::test(format!("line::{file}"), &[tool], move || {
            let (folder, judge) =
                (Folder::with(file, code), if tool == "javac" { "cses-3217" } else { "leetcode-1197" });
            let ran = folder.run(&format!("check {file} --judge {judge} --filter sample"));
            ran.exits(1)
                .prints("Line 3: ")
                .prints(&format!("line 3 | {}", code.lines().nth(2).unwrap().trim()))
                .prints(words);
        }));
    }
    // The stack runs out in the helper on line 1, since that goes deepest. The recursive call is on line 3.
    for (tool, file, code) in [
        (
            "python3",
            "f.py",
            "def g(x): return x + 1\ndef minKnightMoves(x, y):\n  x = g(x); return minKnightMoves(x, y)",
        ),
        (
            "python3",
            "p.py",
            "def g(x): return x + 1\ndef f(x):\n  x = g(x); return f(x)\nprint(f(int(input())))",
        ),
        (
            "ruby",
            "f.rb",
            "def g(x) = [x].map { _1 + 1 }[0]\ndef min_knight_moves(x, y)\n  min_knight_moves(g(x), y)\nend",
        ),
        (
            "node",
            "f.js",
            "function g(x) { return [x].map(a => a + 1)[0] }\nfunction minKnightMoves(x, y) {\n  return minKnightMoves(g(x), y) }",
        ),
        (
            "javac",
            "F.java",
            "class Solution { int g(int x) { return String.valueOf(x).length(); }\nint minKnightMoves(int x, int y) {\n  return minKnightMoves(g(x), y); } }",
        ),
        (
            "gcc",
            "f.c",
            "int g(int x) { volatile int a[4000]; a[0] = x; return a[0]; }\nint minKnightMoves(int x, int y) {\n  return minKnightMoves(g(x), y) + 1; }",
        ),
    ] {
        trials.push(crate::test(format!("recursive_call::{file}"), &[tool], move || {
            let judge = if file == "p.py" { "cses-3217" } else { "leetcode-1197" };
            let solver = checked(file, code, &format!("--judge {judge} --filter sample"), 1);
            assert_eq!(
                (&solver["lines"], &faults(&solver)[0]),
                (&json!([3]), &json!("stack-overflow")),
                "{solver}"
            );
        }));
    }
    trials
}

fn faults(solver: &Value) -> &Value {
    &solver["diagnosis"]["faults"]
}

fn the_sanitizers_name_the_line() {
    let solver = checked("s.c", &format!("{}{C_MAIN}", C_SEARCH.replace("q[1000000]", "q[20]")), "", 1);
    assert_eq!((&solver["lines"], &faults(&solver)[0]), (&json!([9]), &json!("out-of-bounds")), "{solver}");
    assert!(solver["diagnosis"]["text"].as_str().unwrap().starts_with("Line 9: index 20 is past the end of"));
    let solver = checked("s.cpp", "int minKnightMoves(int x, int y) {\nif (x > 900) return 0;\n}", "", 1);
    assert_eq!((&solver["lines"], &faults(&solver)[0]), (&json!([3]), &json!("missing-return")), "{solver}");
}

fn a_large_local_array_is_not_called_recursion() {
    let code =
        "int minKnightMoves(int x, int y) { volatile int d[30000][30000]; d[0][0] = x; return d[0][0]; }";
    let text =
        checked("s.c", code, "--judge leetcode-1197 --filter sample", 1)["diagnosis"]["text"].to_string();
    assert!(text.contains("a local array is too large") && !text.contains("because the recursion"), "{text}");
}

fn each_slip_of_output_is_named() {
    for (code, fault) in [
        (BOJ.replace("'st']))", "'st']), end='')"), "no-newline"),
        (BOJ.replace("n = int(input())", "n = int(input('Side: '))"), "prompt"),
        (BOJ.replace("n = int(input())", "n = int(input()); print('side', n)"), "debug-print"),
        (UVA.replace("'To get", "'to get"), "letter-case"),
        (UVA.replace("open(0)", "(lambda it: it + it[-1:])([*open(0)])"), "repeated-answer"),
    ] {
        assert_eq!(*faults(&python(&code, "", 1)), json!([fault]), "{code}");
    }
    let ran =
        Folder::with("s.py", SEARCH.to_owned() + &UVA.replace("moves.", "moves")).run("check s.py").exits(1);
    ran.prints("knight moves.\nIts output:\n  | To get from").prints("Apart from that, it is right");
}

fn a_judges_own_words_stand_for_no_route() {
    let answer = include_str!("../../examples/exercise/answer.py").replace("\"impossible\"", "\"0 moves\"");
    let ran = Folder::with("s.py", answer).run("check s.py --judge @examples/exercise/camel.toml").exits(1);
    assert!(!ran.prints("expected \"impossible\", got 0").out.contains("expected -1"));
}

/// The rules that name a kind of growth are tested on saved times, beside their code.
fn an_endless_loop_is_named() {
    let solver = checked("s.py", &QUEUE.replace("queue.popleft()", "queue[0]"), "--timeout 1", 1);
    assert_eq!((&solver["verdict"], faults(&solver)), (&json!("too-slow"), &json!(["endless-loop"])));
    assert!(!solver["advice"].to_string().contains("--timeout"));
}
