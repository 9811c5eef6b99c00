//! `check --suggest` finds a planted fault again, and its patch makes the file right.

use crate::run::{Folder, Ran, run};
use knightcheck::internal::{Rng, seeded};
use libtest_mimic::Trial;
use serde_json::Value;
use std::process::{Command, Stdio};

const JUMPS: &str = "1, 2, 2, 1, 2, -1, 1, -2, -1, -2, -2, -1, -2, 1, -1, 2";

/// The body of a function that gives the attacks from `s`, in the languages that are like C.
const BODY: &str = "
    for (int k = 0; k < 8; k++) {
        int x = s % 8 + J[2 * k], y = s / 8 + J[2 * k + 1];
        if (x >= 0 && x < 8 && y >= 0 && y < 8) m |= ONE << (8 * y + x);
    }
    return m;";

/// Slips of one token that every solver below can have.
const SLIPS: [(&str, &str); 6] = [
    ("x < 8", "x < 7"),
    ("y >= 0", "y > 0"),
    ("x >= 0", "x > 0"),
    ("y < 8", "y < 7"),
    ("x < 8", "x <= 8"),
    ("-2, 1, -1", "-2, 2, -1"),
];

/// A right solver in each language that has a driver, with the tool that it needs.
fn solvers() -> [(&'static str, &'static str, String); 8] {
    let like_c = format!(
        "int J[] = {{{JUMPS}}};\nunsigned long long f(int s) {{ unsigned long long m = 0;{}\n}}\n",
        BODY.replace("ONE", "1ULL")
    );
    [
        ("gcc", "s.c", like_c.clone()),
        ("g++", "s.cpp", like_c),
        (
            "javac",
            "S.java",
            format!(
                "class S {{ static int[] J = {{{JUMPS}}};\nstatic long f(int s) {{ long m = 0;{}\n}} }}\n",
                BODY.replace("ONE", "1L")
            ),
        ),
        (
            "node",
            "s.js",
            format!(
                "const J = [{JUMPS}];\nfunction f(s) {{ let m = 0n;{}\n}}\n",
                BODY.replace("int ", "let ").replace("s / 8", "(s >> 3)").replace("ONE << ", "1n << BigInt")
            ),
        ),
        (
            "rustc",
            "s.rs",
            format!(
                "const J: [i32; 16] = [{JUMPS}];\nfn f(s: i32) -> u64 {{\n    let mut m = 0;\n    for j in J.chunks(2) {{\n        let (x, y) = (s % 8 + j[0], s / 8 + j[1]);\n        if x >= 0 && x < 8 && y >= 0 && y < 8 {{ m |= 1 << (8 * y + x); }}\n    }}\n    m\n}}\n"
            ),
        ),
        (
            "python3",
            "s.py",
            format!(
                "J = [{JUMPS}]\ndef f(s):\n    m = 0\n    for k in range(0, 8):\n        x, y = s % 8 + J[2 * k], s // 8 + J[2 * k + 1]\n        if x >= 0 and x < 8 and y >= 0 and y < 8: m |= 1 << 8 * y + x\n    return m\n"
            ),
        ),
        (
            "ruby",
            "s.rb",
            format!(
                "J = [{JUMPS}]\ndef f(s)\n  J.each_slice(2).sum do |a, b|\n    x, y = s % 8 + a, s / 8 + b\n    x >= 0 && x < 8 && y >= 0 && y < 8 ? 1 << 8 * y + x : 0\n  end\nend\n"
            ),
        ),
        (
            "perl",
            "s.pl",
            format!(
                "my @J = ({JUMPS});\nsub f {{ my ($s, $m) = (shift, 0);\n  for my $k (0 .. 7) {{\n    my ($x, $y) = ($s % 8 + $J[2 * $k], ($s >> 3) + $J[2 * $k + 1]);\n    $m |= 1 << 8 * $y + $x if $x >= 0 && $x < 8 && $y >= 0 && $y < 8;\n  }}\n  $m }}\n"
            ),
        ),
    ]
}

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        the_change_that_a_person_would_make_is_shown: ["python3", "patch"],
        a_missing_jump_and_a_small_array_are_mended: ["python3", "gcc", "patch"],
        no_change_is_offered_that_mends_only_a_part: ["python3"],
        a_slip_that_needs_more_than_a_swap_is_mended: ["python3", "g++", "patch"],
        many_changes_share_a_build_unless_it_cannot_hold_them: ["gcc", "sh", "patch"],
        the_diagnosis_comes_before_the_search: ["python3"],
        git_applies_the_diff_of_a_name_with_spaces: ["python3", "git"],
        a_file_that_cannot_be_patched_is_told_why: ["python3"],
        only_a_file_can_be_mended: [],
    ];
    for (number, (tool, file, right)) in (0..).zip(solvers()) {
        trials.push(crate::test(format!("planted::{file}"), &[tool, "patch"], move || {
            let (old, new) = seeded(24, number).pick(&SLIPS);
            let wrong = right.replacen(old, new, 1);
            let line = right.lines().position(|line| line.contains(old)).unwrap() + 1;
            assert_eq!(mended(file, &wrong).0["lines"][0], line, "{wrong}");
        }));
    }
    trials
}

/// The report on `wrong`, and the file after its patch. That file must be right, and no other may change.
fn mended(file: &str, wrong: &str) -> (Value, String) {
    let folder = Folder::with(file, wrong);
    let solver =
        folder.run(&format!("check --suggest {file} --report json")).exits(1).json()["solvers"][0].take();
    let read = || std::fs::read_to_string(folder.path(file)).unwrap();
    assert_eq!((read(), std::fs::read_dir(folder.path("")).unwrap().count()), (wrong.to_owned(), 1));
    let mut patch = Command::new("patch");
    patch
        .arg("--binary")
        .arg(folder.path(file))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let diff = solver["patch"].as_str().unwrap_or_else(|| panic!("{}: {wrong}", solver["advice"]));
    Ran::of(patch, diff.as_bytes()).exits(0);
    folder.run(&format!("check {file}")).exits(0);
    (solver, read())
}

fn the_change_that_a_person_would_make_is_shown() {
    let right = solvers()[5].2.replace('\n', "\r\n");
    let wrong = right.replace("(0, 8)", "(0, 7)");
    assert_eq!(mended("s.py", &wrong).1, right);
    let folder = Folder::with("s.py", wrong);
    folder.run("check s.py").exits(1).prints("knightcheck check --suggest s.py");
    let shown = "s.py, line 4\n  -    for k in range(0, 7):\n  +    for k in range(0, 8):\n  With this change it passes all 64 squares";
    folder.run("check --suggest s.py").exits(1).prints(shown);
    folder.run("check --suggest s.py --report html").exits(1).prints("+    for k in range(0, <ins>8</ins>):");
}

fn a_missing_jump_and_a_small_array_are_mended() {
    let right = solvers()[5].2.replace("range(0, 8)", "range(len(J) // 2)");
    assert_eq!(mended("s.py", &right.replace(", -1, 2]", "]")).1, right);
    let search = crate::judges::C_SEARCH.replace("d[1000000]", "d[10000]");
    assert!(mended("s.c", &(search + crate::judges::C_MAIN)).1.contains("d[90601]"));
}

fn a_slip_that_needs_more_than_a_swap_is_mended() {
    let shifts = "NOT_A, NOT_AB = 0xFEFEFEFEFEFEFEFE, 0xFCFCFCFCFCFCFCFC\nNOT_H, NOT_GH = 0x7F7F7F7F7F7F7F7F, 0x3F3F3F3F3F3F3F3F\n\
        def safe(b):\n    one = (b << 1) & NOT_A | (b >> 1) & NOT_H\n    two = (b << 2) & NOT_AB | (b >> 2) & NOT_GH\n    \
        taken = b | one << 16 | one >> 16 | two << 8 | two >> 8\n    return 64 - bin(taken & 0xFFFFFFFFFFFFFFFF).count('1')\n";
    assert_eq!(mended("s.py", &shifts.replace("1) & NOT_H", "1) & NOT_A")).1, shifts);
    assert!(
        mended("s.py", &shifts.replace("taken & 0xFFFFFFFFFFFFFFFF", "taken"))
            .1
            .contains("& 0xFFFFFFFFFFFFFFFF")
    );
    let route = "def steps(start, end):\n    routes = [[start]]\n    for route in routes:\n        if route[-1] == end:\n            return len(route) - 1\n        \
        ends = {it[-1] for it in routes}\n        routes += [route + [to] for to in range(64) if to not in ends\n            \
        and abs((to % 8 - route[-1] % 8) * (to // 8 - route[-1] // 8)) == 2]\n";
    assert_eq!(mended("s.py", &route.replace("len(route) - 1", "len(route)")).1, route);
    let search = "#include <cstdio>\n#include <queue>\nint seen[300][300]; std::queue<int> q;\n\
        int main() { int t, n, x, y, u, v; scanf(\"%d\", &t);\n while (t--) { scanf(\"%d%d%d%d%d\", &n, &x, &y, &u, &v);\n\
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) seen[i][j] = 0;\n\
        q = {}; q.push(300 * x + y); seen[x][y] = 1;\n\
        while (!q.empty()) { x = q.front() / 300, y = q.front() % 300; q.pop(); if (x == u && y == v) break;\n\
        for (int a = x - 2; a < x + 3; a++) for (int b = y - 2; b < y + 3; b++)\n\
        if ((a - x) * (a - x) + (b - y) * (b - y) == 5 && a >= 0 && b >= 0 && a < n && b < n && !seen[a][b])\n\
        seen[a][b] = seen[x][y] + 1, q.push(300 * a + b); }\n\
        printf(\"%d\\n\", seen[u][v] - 1); } }\n";
    for (right, wrong) in [("i < n", "i < 100"), ("q = {}; ", "")] {
        assert_eq!(mended("s.cpp", &search.replace(right, wrong)).1, search, "{right}");
    }
}

fn many_changes_share_a_build_unless_it_cannot_hold_them() {
    let folder = Folder::with("builds", "");
    let script = format!("echo >>{:?}; exec gcc \"$@\"\n", folder.path("builds"));
    folder.write("count.sh", script);
    let build = format!(
        r#"["sh", {:?}, "-o", "{{binary}}", "knightcheck_main.c", "knightcheck_runtime.c"]"#,
        folder.path("count.sh")
    );
    folder.write("own.toml", format!("[c]\nfunction.build = {build}"));
    folder.write("s.c", solvers()[0].2.replace("return m", "return m * (s != 9) * (s * s != 400)"));
    let report = folder.run("check --suggest --languages own.toml --allow-write builds s.c").exits(1).out;
    let attempts: usize =
        report.split_once("right, in ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    let builds = std::fs::read_to_string(folder.path("builds")).unwrap().len();
    assert!(attempts > 100 && builds < 30, "{attempts} attempts took {builds} builds");
    // A label may stand only once in a function.
    let with_a_label = solvers()[0].2.replace("return m", "end: return m");
    assert_eq!(mended("s.c", &with_a_label.replace("x >= 0", "x > 0")).1, with_a_label);
}

fn no_change_is_offered_that_mends_only_a_part() {
    // It has two faults, and a change to either number mends only one of them.
    let wrong = solvers()[5].2.replace("return m", "return m * (s != 9) * (s * s != 400)");
    let solver =
        Folder::with("s.py", wrong).run("check --suggest s.py --report json").exits(1).json()["solvers"][0]
            .take();
    assert!(
        solver["patch"].is_null()
            && solver["advice"].to_string().contains("No small change to s.py was found"),
        "{solver}"
    );
}

fn only_a_file_can_be_mended() {
    run("check --suggest").refuses("add its FILE");
    run("check --suggest -- cat").refuses("cannot be used with");
}

fn the_diagnosis_comes_before_the_search() {
    let folder = Folder::with("s.py", solvers()[5].2.replace("(0, 8)", "(0, 7)"));
    // In one pipe, the note that begins the search shows what had been printed by then.
    let (pipe, end) = std::io::pipe().unwrap();
    let mut child =
        folder.command("check --suggest s.py").stdout(end.try_clone().unwrap()).stderr(end).spawn().unwrap();
    let text = std::io::read_to_string(pipe).unwrap();
    let places = ["Diagnosis", "Trying up to", "Suggested change"].map(|it| text.find(it).unwrap());
    assert!(places.is_sorted() && text.matches("Diagnosis").count() == 1, "{text}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

fn git_applies_the_diff_of_a_name_with_spaces() {
    let (folder, right) = (Folder::new(), solvers()[5].2.clone());
    std::fs::create_dir(folder.path("week 4")).unwrap();
    folder.write("week 4/my moves.py", right.replace("(0, 8)", "(0, 7)"));
    let report = folder.run("check --suggest './week 4/my moves.py' --report json").exits(1).json();
    folder.write("fix.diff", report["solvers"][0]["patch"].as_str().unwrap());
    assert!(
        Command::new("git")
            .args(["apply", "fix.diff"])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(std::fs::read_to_string(folder.path("week 4/my moves.py")).unwrap(), right);
}

fn a_file_that_cannot_be_patched_is_told_why() {
    let wrong = format!("\u{feff}{}", solvers()[5].2.replace("(0, 8)", "(0, 7)"));
    let folder = Folder::with("s.py", wrong.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    folder.run("check --suggest s.py").exits(1).prints("No change was tried: s.py is not saved as UTF-8");
}
