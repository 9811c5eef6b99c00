//! A text report is short, and speaks in the solver's own terms.

use crate::run::{Folder, run};
use libtest_mimic::Trial;

pub fn trials() -> Vec<Trial> {
    crate::tests![
        a_report_fits_a_screen_and_verbose_has_the_rest: ["python3"],
        a_failure_is_the_solvers_own_call_in_its_own_coordinates: ["python3"],
        a_summary_names_the_blocker_that_makes_it_true: ["python3"],
        a_grid_or_a_table_is_told_in_rows_and_columns: ["python3"],
        a_program_that_counts_from_1_is_not_blamed_for_its_bounds: ["python3"],
        a_route_without_its_start_is_wrong_only_if_its_form_is_stated: ["python3"],
        a_java_square_may_be_an_object: ["javac"],
    ]
}

/// The fewest moves from `s` to `t` as a route without its start. It needs `JUMPS` and `inside`.
const SEARCH: &str = "
def knight_route(s, t):
    queue, seen = [(s, [])], {s}
    for (x, y), route in queue:
        if (x, y) == t: return route
        for n in [(x + a, y + b) for a, b in JUMPS]:
            if inside(*n) and n not in seen: seen.add(n); queue.append((n, route + [n]))
";
const JUMPS: &str = "JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]\n";

fn a_report_fits_a_screen_and_verbose_has_the_rest() {
    for file in ["safe.py", "boj_7562.py", "boj_crash.py"] {
        let text = run(&format!("check @examples/solvers/{file}")).exits(1).out;
        assert!(text.lines().count() <= 30 && text.matches(" passed").count() == 1, "{text}");
        assert_eq!(text.contains(" bytes"), file == "safe.py", "{text}");
    }
    run("check --verbose @examples/solvers/safe.py").exits(1).prints("a attacked").prints("Failures:");
}

fn a_failure_is_the_solvers_own_call_in_its_own_coordinates() {
    let function = "def valid_moves(x, y):\n return [(x + a, y + b) for a, b in JUMPS if 0 < x + a < 8 and 0 <= y + b < 8]";
    let ran = Folder::with("s.py", format!("{JUMPS}{function}")).run("check s.py").exits(1);
    let ran = ran.prints(":\n  valid_moves(1, 0)\n  expected attacks on (3,1), (0,2) and (2,2), got");
    let text = ran.prints("lands on (0,*)").out;
    assert!(text.matches("0 1 2 3 4 5 6 7").count() == 1 && !text.contains("b1"), "{text}");
}

fn a_summary_names_the_blocker_that_makes_it_true() {
    let judge = "[maze]\nsides = [3, 5]\nblockers = true\nfrom = 1\nunreachable = 'IMPOSSIBLE'\n\
                 stdin = \"{side} {start-x} {start-y} {target-x} {target-y} {blocker-count}\\n{blockers}\"";
    let main = "import sys\nn, a, b, c, d, _, *rest = map(int, sys.stdin.read().split())\n\
                inside = lambda x, y: 0 < x <= n and 0 < y <= n and (x, y) not in BLOCKED\n\
                route = knight_route((a, b), (c, d))\nprint(NONE if route is None else len(route))";
    let folder = Folder::with("maze.toml", judge);
    let check = |blocked: &str, none: &str| {
        folder.write(
            "s.py",
            format!("{JUMPS}{SEARCH}{}", main.replace("BLOCKED", blocked).replace("NONE", none)),
        );
        folder.run("check s.py --judge maze.toml --report csv").exits(1)
    };
    check("[]", "'IMPOSSIBLE'").prints(") blocked: expected");
    let text = check("set(zip(rest[::2], rest[1::2]))", "-1").prints("\"\"-1\"\" is not").out;
    assert!(!text.contains("no answer") && !text.contains("bad-output"), "{text}");
}

fn a_grid_or_a_table_is_told_in_rows_and_columns() {
    let moves = "inside = lambda x, y: 0 <= x < n and 0 <= y < n\n\
                 def moves(s, t):\n route = knight_route(s, t)\n return -1 if route is None else len(route)\n";
    let check = |judge: &str, main: &str| {
        let code = format!("n = int(input())\n{JUMPS}{SEARCH}{moves}{main}");
        Folder::with("s.py", code).run(&format!("check s.py --judge {judge}")).exits(1)
    };
    let ignores_blockers = "print(moves(divmod(''.join(input() for _ in range(n)).find('K'), n), (0, 0)))";
    check("kattis-knightjump", ignores_blockers).prints(" to (1,1), on 3x3, with (");
    let map = "for r in range(n): print(*[moves((0, 0), (r, c)) + ((r, c) == (0, 3)) for c in range(n)])";
    check("cses-3217", map).prints("on (0,3), got");
    let table = "for a in range(1, n):\n for b in range(1, n):\n  \
                 JUMPS = [(p * u, q * v) for p, q in ((a, b), (b, a)) for u in (1, -1) for v in (1, -1)]\n  \
                 print(moves((0, 0), (n - 1, n - 1)) + (a == b == 2), end=' ')\n print()";
    check("hackerrank-knightl", table).prints("(in row 2, column 2 of its table)");
}

fn a_program_that_counts_from_1_is_not_blamed_for_its_bounds() {
    let main = "n, a, b, c, d = map(int, input().split())\ninside = lambda x, y: 0 < x <= n and 0 < y <= n\n\
                route = knight_route((a, b), (c, d))\nprint(-1 if route is None else len(route))";
    let folder = Folder::with("s.py", format!("{}{SEARCH}{main}", JUMPS.replace(", (-1, 2)", "")));
    folder.run("check s.py").exits(1).prints("from-1").prints("Diagnosis (missing-jump)");
}

fn a_route_without_its_start_is_wrong_only_if_its_form_is_stated() {
    let search = SEARCH
        .replace("(s, t)", "(start, end)")
        .replace("    queue, seen", "    s, t = start, end\n    queue, seen");
    let folder =
        Folder::with("s.py", format!("{JUMPS}{}", search.replace("inside(*n)", "0 <= min(n) <= max(n) < 8")));
    folder.run("check s.py").exits(2).prints("that may be meant");
    folder.run("check s.py --input two-tuples --answer route").exits(1).prints("(missing-end)");
}

fn a_java_square_may_be_an_object() {
    let code = "record Node(int x, int y) {}
class Knight { static int bfs(Node start, Node end) {
    var queue = new ArrayList<>(List.of(start)); var moves = new HashMap<>(Map.of(start, 0));
    for (int i = 0; i < queue.size(); i++) for (int s = 0; s < 64; s++) {
        Node at = queue.get(i), next = new Node(s % 8, s / 8);
        boolean isJump = Math.abs((at.x() - next.x()) * (at.y() - next.y())) == 2;
        if (isJump && moves.putIfAbsent(next, moves.get(at) + 1) == null) queue.add(next);
    }
    return moves.get(end);
} }";
    Folder::with("Knight.java", code).run("check Knight.java").exits(0).prints("two-pairs");
}
