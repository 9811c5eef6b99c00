//! Exercises whose answers come from a reference, a checker or an oracle, and the grading of their tests.

use crate::run::{Folder, ROOT};
use libtest_mimic::Trial;
use std::fs;

pub fn trials() -> Vec<Trial> {
    crate::tests![
        a_wrong_student_is_shrunk_and_drawn_in_the_exercises_terms: ["python3"],
        items_may_come_in_any_order_and_numbers_may_be_a_little_off: ["python3"],
        a_checker_decides_in_place_of_the_comparison: ["python3"],
        a_program_with_numbered_cases_is_held_to_its_reference: ["python3"],
        a_faulty_reference_or_checker_marks_no_one: ["python3"],
        the_reference_is_asked_each_input_once: ["python3"],
        a_fault_of_the_judge_file_is_named_with_its_line: [""; 0],
        a_question_about_a_board_takes_any_format_and_keeps_its_cases: ["python3"],
        graded_tests_are_completed_and_then_catch_everything: ["python3"],
        an_export_for_a_maze_is_small_and_fails_a_program_that_ignores_the_blockers: ["python3"],
        a_tour_is_checked_in_each_form_and_its_flaw_is_named: ["python3"],
        each_further_built_in_exercise_is_found_and_its_usual_slip_is_caught: ["python3"],
        a_score_tells_a_partial_solution_from_a_right_one_and_from_none: ["python3"],
        a_judges_inputs_catch_each_small_change_that_random_ones_catch: ["cc"],
        the_inputs_for_a_valid_grid_catch_each_usual_slip: ["python3"],
    ]
}

const JUMPS: &str = "J = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]\n";

/// A folder with the example exercise of the guide for teachers.
fn visits() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("visits-tests")).unwrap();
    for name in [
        "visits.toml",
        "visits.py",
        "visits_student.py",
        "lonely.py",
        "lonely_golfed.py",
        "visits-tests/1.in",
        "visits-tests/1.out",
    ] {
        folder.write(name, fs::read(format!("{ROOT}/examples/exercise/{name}")).unwrap());
    }
    folder
}

fn a_wrong_student_is_shrunk_and_drawn_in_the_exercises_terms() {
    let folder = visits();
    let report = folder.run("check --judge visits.toml visits_student.py --report json").exits(1).json();
    let solver = &report["solvers"][0];
    assert_eq!(
        (&solver["task"], &solver["smallest"]["input"]["numbers"]["k"]),
        (&"visits".into(), &1.into())
    );
    assert_eq!(solver["smallest"]["input"]["size"], serde_json::json!([3, 3]));
    assert_eq!((&solver["smallest"]["expected"], &solver["smallest"]["actual"]), (&3.into(), &2.into()));
    folder
        .run("check --suggest --judge visits.toml visits_student.py")
        .exits(1)
        .prints("1 <= column + right <= n");
    folder.run("fuzz --seed 1 --runs 50 --judge visits.toml visits.py").exits(0);
}

fn items_may_come_in_any_order_and_numbers_may_be_a_little_off() {
    let judge = "[shares]\nreference = 'model.py'\nsides = [1, 6]\nfunction = 'shares'\narguments = ['{side}', '{start-x}', '{start-y}']\n\
                 answer = 'any-order'\ntolerance = 1e-3\n";
    let folder = Folder::with("j.toml", judge);
    let solver = |share: &str, order: &str| {
        format!(
            "{JUMPS}def shares(n, x, y):\n    to = [(x + a, y + b) for a, b in J{order} if 0 <= x + a < n > y + b >= 0]\n    return [[a, b, {share}] for a, b in to]\n"
        )
    };
    folder.write("model.py", solver("1 / len(to)", ""));
    folder.write("near.py", solver("round(1 / len(to), 4)", "[::-1]"));
    folder.write("far.py", solver("round(1 / len(to), 2)", "[::-1]"));
    folder.run("check --judge j.toml near.py").exits(0).prints("all 91 inputs");
    folder.run("check --judge j.toml far.py").exits(1).prints("0.33");
}

const CHECKER: &str = "import sys
n, x, y = map(int, open(sys.argv[1]).read().split())
a, b = map(int, sys.stdin.read().split())
if abs(a - x) * abs(b - y) == 2 and 0 <= a < n > b >= 0:
    sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('that is no jump on the board')
sys.exit(43)
";

fn with_a_checker() -> Folder {
    let folder = Folder::with(
        "j.toml",
        "[any-jump]\nreference = 'model.py'\nchecker = 'check.py'\nsides = [4, 4]\nstdin = '{side} {start-x} {start-y}'\n",
    );
    let solver = |choice: &str, bound: &str| {
        format!(
            "{JUMPS}n, x, y = map(int, input().split())\nprint(*{choice}((x + a, y + b) for a, b in J if 0 <= x + a {bound} n > y + b >= 0))\n"
        )
    };
    for (name, code) in [
        ("model.py", solver("min", "<")),
        ("other.py", solver("max", "<")),
        ("wide.py", solver("max", "<=")),
        ("check.py", CHECKER.into()),
    ] {
        folder.write(name, code);
    }
    folder
}

fn a_checker_decides_in_place_of_the_comparison() {
    let folder = with_a_checker();
    folder.run("check --judge j.toml other.py").exits(0);
    folder.run("check --judge j.toml wide.py").exits(1).prints("that is no jump on the board");
}

fn a_program_with_numbered_cases_is_held_to_its_reference() {
    let judge = "[sums]\nreference = 'model.py'\nnumbers = { n = [1, 900], k = [0, 'n'] }\nstdin = '{n} {k}'\ncases = 'counted'\n";
    let folder = Folder::with("j.toml", format!("{judge}output = 'Case {{case}}: {{answer}}'\n"));
    let solver = |answer: &str| {
        format!(
            "for case in range(int(input())):\n    n, k = map(int, input().split())\n    print(f'Case {{case + 1}}:', {answer})\n"
        )
    };
    folder.write("model.py", solver("n - k"));
    folder.write("right.py", solver("abs(k - n)"));
    folder.write("wrong.py", solver("(n - k) % 256"));
    folder.run("check --judge j.toml right.py").exits(0);
    folder.run("check --judge j.toml wrong.py").exits(1).prints("256 0\n");
    // Without its wording, the same right program must not be failed for the numbers of its cases.
    folder.write("j.toml", judge);
    folder.run("check --judge j.toml right.py").refuses("If it numbers its cases");
}

fn a_faulty_reference_or_checker_marks_no_one() {
    let folder = visits();
    let model = fs::read_to_string(folder.path("visits.py")).unwrap();
    folder.write("right.py", &model);
    for (last_line, cause) in [
        ("print(len(seen) if k != 20 else [][0])", "visits.py crashes at line 10"),
        ("print(len(seen)", "the reference visits.py"),
        ("while n == 12: pass\nprint(len(seen))", "visits.py runs out of time"),
        ("import os\nprint(os.urandom(8).hex())", "visits.py gives two answers to one input"),
    ] {
        folder.write("visits.py", model.replace("print(len(seen))", last_line));
        folder
            .run("compare --timeout 1 --judge visits.toml right.py visits_student.py --report csv")
            .refuses(cause);
    }
    let folder = with_a_checker();
    folder.write("check.py", CHECKER.replace("    sys.exit(42)", "    sys.exit(42 + 0 // (x + y - 6))"));
    folder.run("check --judge j.toml other.py").refuses("check.py crashes at line 5").refuses("4 3 3");
    folder.write("check.py", "import sys\nsys.exit(43)\n");
    folder.run("check --judge j.toml other.py").refuses("is given the reference's output");
}

fn the_reference_is_asked_each_input_once() {
    let folder = visits();
    let (model, log) = (fs::read_to_string(folder.path("visits.py")).unwrap(), folder.path("log"));
    ["one.py", "two.py"].iter().for_each(|name| folder.write(name, &model));
    folder.write("log", "");
    folder.write(
        "visits.py",
        model.replace("for _ in", &format!("open({log:?}, 'a').write(f'{{n}} {{k}} {{seen}}\\n')\nfor _ in")),
    );
    folder.run("check --allow-write log --judge visits.toml one.py two.py").exits(0);
    let log = fs::read_to_string(log).unwrap();
    let different: std::collections::HashSet<&str> = log.lines().collect();
    assert!(different.len() > 200 && different.len() == log.lines().count());
}

fn a_fault_of_the_judge_file_is_named_with_its_line() {
    let folder = visits();
    let judge = fs::read_to_string(folder.path("visits.toml")).unwrap();
    for (old, new, error) in [
        ("[0, 20]", "[20, 0]", "line 5: visits: in `numbers`, k has an empty range"),
        ("[0, 20]", "[0, \"j\"]", "line 5: visits: in `numbers`, k is bounded by \"j\""),
        ("{start-row}", "{row}", "line 7: visits: in `stdin`, {row} is none of k, side"),
        ("visits.py", "gone.py", "line 3: visits: its `reference` is gone.py, but there is no such file"),
        ("k = 1,", "k = 21,", "line 8: visits: a `sample` is outside its limits"),
        ("from = 1", "problem = 'reach'", "line 6: visits: it has a `problem`"),
    ] {
        folder.write("bad.toml", judge.replace(old, new));
        folder.run("cases --judge bad.toml").refuses(&format!("bad.toml: {error}"));
    }
}

fn a_question_about_a_board_takes_any_format_and_keeps_its_cases() {
    let folder = visits();
    folder.write("pairs.py", "f=lambda k:sum(all((x-a)**2+(y-b)**2-5for a,b in k)for x,y in k)");
    folder.run("check --against lonely.py pairs.py").exits(0).prints("(lonely.py");
    folder.run("check --against lonely.py --size 5x4 pairs.py").exits(0);
    folder
        .run("fuzz --seed 1 --against lonely.py --save found.json lonely_golfed.py")
        .exits(1)
        .prints("2 knights");
    folder.run("check --against lonely.py --cases found.json lonely_golfed.py").exits(1);
    folder.run("check --against lonely.py --cases found.json pairs.py").exits(0);

    // This question has a top, so a solver's own origin matters.
    folder.write(
        "top.py",
        "def is_top_heavy(rows):\n    return ''.join(rows[:4]).count('N') > ''.join(rows[4:]).count('N')\n",
    );
    folder.write("from_the_top.py", "f=lambda k:sum(1if y<4else-1for x,y in k)>0");
    folder.run("check --against top.py from_the_top.py").exits(0);
}

fn graded_tests_are_completed_and_then_catch_everything() {
    let folder = visits();
    let before = folder
        .run("grade --judge visits.toml visits-tests --complete visits-tests --report json")
        .exits(0)
        .json();
    let missed = before["missed"].as_array().unwrap();
    assert!(missed.iter().any(|it| it["line"] == 8 && it["after"].as_str().unwrap().contains("right < n")));
    let after = folder.run("grade --judge visits.toml visits-tests --report json").exits(0).json();
    assert_eq!((&after["caught"], &after["changes"]), (&before["changes"], &before["changes"]));
    assert!(after["tests"].as_u64().unwrap() <= 10);
    folder.write("visits-tests/1.out", "4\n");
    folder.write("visits.py", "print(3)\n");
    folder.run("grade --judge visits.toml visits-tests").exits(1).prints("1.in is wrong: expected 3, got 4");
}

fn an_export_for_a_maze_is_small_and_fails_a_program_that_ignores_the_blockers() {
    let folder = Folder::with(
        "j.toml",
        "[maze]\nsides = [3, 30]\nblockers = true\nmarks = '.#SE'\nstdin = \"{side}\\n{grid}\"\n",
    );
    folder.run("cases --judge j.toml --export all --all").exits(0);
    folder.run("cases --judge j.toml --export few --layout kattis").exits(0).prints(".ans");
    let count = |name: &str| fs::read_dir(folder.path(name)).unwrap().count() / 2;
    assert!(count("all") > 150 && count("few/sample") == 1 && (10..=25).contains(&count("few/secret")));
    let script = format!(
        "{}import glob\npassed = []\nfor name in glob.glob('few/*/*.in'):\n    n, *rows = open(name).read().split()\n    \
         at = lambda mark: next((r, row.index(mark)) for r, row in enumerate(rows) if mark in row)\n    \
         passed.append(search(int(n), int(n), at('S'), at('E')) == int(open(name[:-2] + 'ans').read()))\nprint(100 * sum(passed) // len(passed))",
        crate::judges::SEARCH
    );
    let output = std::process::Command::new("python3")
        .args(["-c", &script])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).trim().parse::<u32>().unwrap() <= 45);
}

const TOUR: &str = "def extend(n, path):
    if len(path) == n * n:
        return path
    free = lambda x, y: [(x + a, y + b) for a, b in J if 0 <= x + a < n > y + b >= 0 and (x + a, y + b) not in path]
    for square in sorted(free(*path[-1]), key=lambda it: len(free(*it))):
        if whole := extend(n, path + [square]):
            return whole
def tour(n, row, col):
    return None if n % 2 and (row + col) % 2 else extend(n, [(row, col)])
";

fn a_tour_is_checked_in_each_form_and_its_flaw_is_named() {
    let (folder, code) = (Folder::new(), format!("{JUMPS}{TOUR}"));
    let board = "for r in range(6): print(*[path.index((r, c)) + 1 for c in range(6)])\n";
    for (text, exit, said) in [
        (code.clone(), 0, "(knights-tour)"),
        (code.replace("== n * n", "== n * n - 1"), 1, "its tour misses"),
        (code.replace("n % 2 and", "n > 4 and"), 1, "it gives no tour, but there is one"),
        (format!("{code}path = tour(6, 0, 0)\n{board}"), 0, "only the one tour"),
        (format!("{code}path = tour(6, 0, 0)\npath[-2:] = path[:-3:-1]\n{board}"), 1, "step 34 of its tour"),
        (
            format!("{code}print(tour(6, 0, 0) is None)\n")
                .replace("def tour(n, row, col)", "def tour(n, row, col, a, b)"),
            2,
            "",
        ),
    ] {
        folder.write("s.py", text);
        folder.run("check s.py").exits(exit).prints(said);
    }
    folder.write("closed.toml", "[closed]\nanswer = 'closed-tour'\nsides = [6, 6]\nfunction = 'tour'\narguments = ['{side}', '{start-row}', '{start-column}']\n");
    folder.write("s.py", code);
    folder.run("check --judge closed.toml s.py").exits(1).prints("not-closed");
}

fn the_inputs_for_a_valid_grid_catch_each_usual_slip() {
    let right = "class Solution:
    def checkValidGrid(self, grid):
        at = {step: (r, c) for r, row in enumerate(grid) for c, step in enumerate(row)}
        gaps = [(abs(at[i][0] - at[i + 1][0]), abs(at[i][1] - at[i + 1][1])) for i in range(0, len(at) - 1)]
        return at[0] == (0, 0) and all(a * b == 2 for a, b in gaps)
";
    let folder = Folder::with("s.py", right);
    folder.run("check s.py").exits(0).prints("(leetcode-2596)");
    for (old, new) in [
        ("at[0] == (0, 0) and", ""),
        ("len(at) - 1", "len(at) - 2"),
        ("range(0", "range(1"),
        ("a * b == 2", "a + b == 3"),
    ] {
        folder.write("s.py", right.replace(old, new));
        folder.run("check s.py").exits(1);
    }
}

fn each_further_built_in_exercise_is_found_and_its_usual_slip_is_caught() {
    let dialer = "def knightDialer(n):
    ways, near = [1] * 10, ['46', '68', '79', '48', '039', '', '017', '26', '13', '24']
    for _ in range(n - 1): ways = [sum(ways[int(key)] for key in keys) % (10**9 + 7) for keys in near]
    return sum(ways) % (10**9 + 7)";
    let pairs = "for k in range(1, int(input()) + 1): print((k**4 - 9 * k * k + 24 * k - 16) // 2)";
    let search = format!("{JUMPS}{}", TOUR.split("def tour").next().unwrap());
    let cses = format!(
        "{search}x, y = map(int, input().split())\npath = extend(8, [(y - 1, x - 1)])\nfor r in range(8): print(*[path.index((r, c)) + 1 for c in range(8)])"
    );
    let small = format!(
        "{}def tourOfKnight(m, n, r, c):\n    global M\n    M, path = m, None\n    path = extend(n, [(r, c)])\n    return [[path.index((i, j)) for j in range(n)] for i in range(m)]",
        search.replace("n * n", "M * n").replace("x + a < n > y", "x + a < M and n > y")
    );
    for (judge, code, [old, new]) in [
        ("leetcode-935", dialer, ["return sum(ways) % (10**9 + 7)", "return sum(ways)"]),
        ("cses-1072", pairs, ["// 2", "// 2 % 2**32"]),
        (
            "cses-1689",
            &cses.replace(
                "key=lambda it: len(free(*it))",
                "key=lambda it: (len(free(*it)), -abs(complex(*it) - 3.5 - 3.5j))",
            ),
            ["(r, c)) + 1", "(r, c)) % 63 + 1"],
        ),
        ("leetcode-2664", &small, ["(i, j))", "(i, j)) + 1"]),
    ] {
        Folder::with("s.py", code).run("check s.py").exits(0).prints(&format!("({judge})"));
        Folder::with("s.py", code.replace(old, new)).run("check s.py").exits(1).prints(&format!("({judge})"));
    }
}

fn a_score_tells_a_partial_solution_from_a_right_one_and_from_none() {
    let judge = "[maze]\nsides = [3, 12]\nblockers = true\nmarks = '.#SE'\nfunction = 'maze'\narguments = ['{grid}']\n";
    let folder = Folder::with("j.toml", judge);
    let solver = |walls: &str| {
        format!(
            "{}def maze(rows):\n    at = lambda mark: [(r, c) for r, row in enumerate(rows) for c in range(len(row)) if row[c] == mark]\n    \
             return search(len(rows), len(rows), at('S')[0], at('E')[0], walls={walls})",
            crate::judges::SEARCH
        )
    };
    for (name, code) in
        [("a.py", solver("at('#')")), ("b.py", solver("[]")), ("c.py", "def maze(rows): return 2".into())]
    {
        folder.write(name, code);
    }
    let report = folder.run("check --score --judge j.toml a.py b.py c.py --report json").exits(1).json();
    let scores = [0, 1, 2].map(|at| report["solvers"][at]["score"].as_f64().unwrap());
    assert!(scores[0] == 1.0 && (0.5..0.95).contains(&scores[1]) && scores[2] < 0.4, "{scores:?}");
}

/// A right program for Baekjoon 7562, whose arrays are just large enough and are cleared for each case.
const BAEKJOON: &str = "#include <stdio.h>
int d[300][300], q[90000];
int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};
int main(void) {
    int t, n, x, y, a, b;
    for (scanf(\"%d\", &t); t--;) {
        scanf(\"%d %d %d %d %d\", &n, &x, &y, &a, &b);
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) d[i][j] = 0;
        int head = 0, tail = 0;
        d[x][y] = 1;
        q[tail++] = x * n + y;
        while (head < tail && !d[a][b]) {
            x = q[head] / n, y = q[head++] % n;
            for (int k = 0; k < 8; k++) {
                int u = x + dx[k], v = y + dy[k];
                if (u < 0 || v < 0 || u >= n || v >= n || d[u][v]) continue;
                d[u][v] = d[x][y] + 1;
                q[tail++] = u * n + v;
            }
        }
        printf(\"%d\\n\", d[a][b] - 1);
    }
}
";

fn a_judges_inputs_catch_each_small_change_that_random_ones_catch() {
    let grade = Folder::with("s.c", BAEKJOON)
        .run("grade --judge boj-7562 --reference s.c --report json")
        .exits(0)
        .json();
    assert!(grade["caught"].as_u64().unwrap() > 80 && grade["missed"] == serde_json::json!([]), "{grade}");
}
