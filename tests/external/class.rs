//! A whole class: students' folders, marks, and many solvers at once.

use crate::comparing::{column, example};
use crate::run::Folder;
use libtest_mimic::Trial;
use serde_json::json;
use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Command;

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        a_students_folder_is_one_submission: ["python3"],
        a_class_beside_main_is_no_solver: ["javac"],
        the_page_shows_each_file_of_a_program: ["cc"],
        an_ungolfed_version_gets_no_rank: ["python3"],
        a_students_sources_are_linked: ["cc"],
        a_program_that_keeps_crashing_is_scored_on_a_sample: ["python3"],
        a_class_gets_its_marks_and_a_note_each: ["python3"],
        marks_are_a_row_for_each_solver_and_need_no_timing: ["python3"],
        a_failure_that_a_neighbour_causes_does_not_count: ["python3"],
    ];
    if cfg!(unix) {
        trials.extend(crate::tests![an_interrupt_keeps_the_verdicts_so_far: ["python3", "kill"]]);
    }
    trials
}

/// A name that ends with a slash is an empty folder.
fn folder_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in files {
        fs::create_dir_all(folder.path(name.rsplit_once('/').map_or("", |it| it.0))).unwrap();
        if !name.ends_with('/') {
            folder.write(name, text);
        }
    }
    folder
}

fn a_students_folder_is_one_submission() {
    let [right, wrong] = ["right.py", "wrong.py"].map(|name| format!("count = {}", example(name)));
    let folder = folder_of(&[
        // The helper is right, and must not stand in for the program that spoils its answer.
        ("class/ann/main.py", "from board import count\nprint(count(input()) + 1)"),
        ("class/ann/board.py", &right),
        ("class/ann/README.md", "Run it:\n```sh\npython3 main.py\n```"),
        ("class/bob/knights.py", &right),
        (
            "class/bob/test_knights.py",
            "import knights\ndef test_empty(): assert knights.count('*' * 64) == 64",
        ),
        ("class/bob/run.py", "import knights\nprint(knights.count('*' * 64))"),
        ("class/bob/lib/count.py", "SIDE = 8"),
        ("class/cat/", ""),
        ("class/dan/essay.pdf", "%PDF"),
        ("class/eve/main.py", "\n"),
        ("fay/f.py", "import lib.board\ndef f(b): return lib.board.count(b)"),
        ("fay/lib/board.py", &right),
        ("class/two/a.py", &right),
        ("class/two/b.py", &wrong),
    ]);
    let options = "--input line --chars N* --filter essential --report json";
    let ran = folder.run(&format!("check class {options}")).exits(1);
    let (report, names) =
        (ran.json(), ["ann/main.py", "bob/knights.py", "cat", "dan", "eve/main.py", "two/a.py", "two/b.py"]);
    assert_eq!(column(&report, "name"), json!(names.map(|name| format!("class/{name}"))));
    let refused = "not-understood";
    assert_eq!(
        column(&report, "verdict"),
        json!(["wrong", "right", refused, refused, refused, "right", "wrong"])
    );
    for (at, words) in [(2, "is an empty folder"), (3, "only essay.pdf"), (4, "is an empty file")] {
        let note = report["solvers"][at]["note"].as_str().unwrap();
        assert!(note.contains(words), "{note}");
    }
    assert!(ran.err.contains("class/ann/board.py") && ran.err.contains("class/bob/run.py"), "{}", ran.err);
    let named = folder.run(&format!("check class/bob class/cat {options}")).exits(2).json();
    assert_eq!(column(&named, "verdict"), json!(["right", refused]));
    let alone = folder.run(&format!("check fay {options}")).exits(0).json();
    assert_eq!(column(&alone, "name"), json!(["fay/f.py"]));
    folder.run("check class/cat").refuses("class/cat (an empty folder)");
}

fn the_page_shows_each_file_of_a_program() {
    let main =
        "#include <stdio.h>\n#include \"part.h\"\nint main(void) { getchar(); printf(\"%d\", part()); }";
    let folder = folder_of(&[("main.c", main), ("part.h", "int part(void) { return 6 * 7; }")]);
    let ran = folder.run("check --input line --filter single/a1 --report html main.c").exits(1);
    ran.prints("Code of part.h").prints("return 6 * 7;");
}

fn an_ungolfed_version_gets_no_rank() {
    let ungolfed = "def safe(board):\n    knights = [divmod(at, 8) for at, cell in enumerate(board) if cell == 'N']\n    \
                    return sum(all((x - a) ** 2 + (y - b) ** 2 not in (0, 5) for a, b in knights) for x in range(8) for y in range(8))";
    let post =
        format!("# Python\n```\n{}\n```\n## Ungolfed\n```\n{ungolfed}\n```\n", example("right.py").trim());
    let ran = Folder::with("p.md", post).run("compare p.md --runs 0 --report csv").exits(0);
    let ranks: Vec<&str> = ran.out.lines().skip(1).filter_map(|row| row.split(',').nth(7)).collect();
    assert_eq!(ranks, ["1", "\"\""], "{}", ran.out);
}

fn a_class_beside_main_is_no_solver() {
    let bfs = "class Bfs { static int moves(int n, int x, int y, int p, int q) { return Main.lost(); } }";
    let main = "public class Main { public static void main(String[] a) { Bfs.moves(System.in.read()); } }";
    // Neither builds, which is quick. In `b.java`, `a.length` does not mean the file `a.java`.
    let folder = folder_of(&[
        ("class/a.java", "class Solution { int f(int x) { return y; } }"),
        ("class/b.java", "class Solution { int f(int[] a) { return a.length + y; } }"),
        ("class/ann/Bfs.java", bfs),
        ("class/ann/Main.java", main),
    ]);
    let report = folder.run("compare class --report json").exits(2).json();
    assert_eq!(column(&report, "name"), json!(["class/a.java", "class/b.java", "class/ann/Main.java"]));
}

fn a_students_sources_are_linked() {
    let main = "#include \"count.h\"\nint main() { char b[99]; read_board(b); printf(\"%d\\n\", count(b)); }";
    let count = "#include \"count.h\"\n#include \"jump.h\"\nvoid read_board(char *b) { scanf(\"%s\", b); }\n\
                 int count(char *b) { int n = 0; for (int i = 0; i < 64; i++) { int safe = b[i] != 'N';\n\
                 for (int j = 0; j < 64; j++) safe &= b[j] != 'N' || !jump(i, j); n += safe; } return n; }";
    let jump = "int jump(int i, int j) { int p = (i % 8 - j % 8) * (i / 8 - j / 8); return p * p == 4; }";
    let folder = folder_of(&[
        ("ann/main.c", main),
        ("ann/count.h", "#include <stdio.h>\nvoid read_board(char *); int count(char *);"),
        ("ann/count.c", count),
        ("ann/jump.h", "int jump(int, int);"),
        ("ann/jump.c", jump),
    ]);
    let report =
        folder.run("check . --input line --chars N* --filter essential --report json").exits(0).json();
    assert_eq!(column(&report, "name"), json!(["./ann/main.c"]));
}

fn marks_are_a_row_for_each_solver_and_need_no_timing() {
    let folder = Folder::with("=1+1,\"a\".py", example("wrong.py"));
    let telltale = "import os\nif 'KNIGHTCHECK_TIME' in os.environ: open(MARK, 'w')\n";
    folder.write(
        "b.py",
        telltale.replace("MARK", &format!("{:?}", folder.path("timed"))) + &example("right.py"),
    );
    let ran =
        folder.run("compare b.py =1+1,\"a\".py --allow-write . --input line --runs 0 --report csv").exits(1);
    let rows: Vec<Vec<String>> =
        csv::Reader::from_reader(ran.out.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert!(ran.out.starts_with("name,verdict,judge,passed,failed,skipped,bytes,rank,diagnosis,faults,"));
    assert_eq!((rows.len(), &rows[0][..5]), (2, &["b.py", "right", "", "764", "0"].map(String::from)[..]));
    assert_eq!(rows[1][..5], ["'=1+1,\"a\".py", "wrong", "", "463", "301"]);
    assert!(rows[1][8].starts_with("Attacks wrap round") && rows[1][9] == "file-wrap", "{rows:?}");
    assert!(!folder.path("timed").exists());
    folder.run("compare b.py --allow-write . --input line --runs 0 --report csv --rank speed");
    assert!(folder.path("timed").exists());
}

fn a_failure_that_a_neighbour_causes_does_not_count() {
    // While b works on the full board, a gets it wrong. They wait for each other once, so that this happens.
    let start = "import os, time
def wait_for(name):
    for _ in range(3000):
        if os.path.exists(HOME + name): break
        time.sleep(.01)
";
    let a = "def f(b):
    if '*' in b: return (RIGHT)(b)
    if not os.path.exists(HOME + 'met'): wait_for('busy')
    is_disturbed = os.path.exists(HOME + 'busy')
    if is_disturbed: open(HOME + 'met', 'w')
    return int(is_disturbed)";
    let b = "def f(b):
    if '*' not in b and not os.path.exists(HOME + 'met'):
        open(HOME + 'busy', 'w')
        wait_for('met')
        os.remove(HOME + 'busy')
    return (RIGHT)(b)";
    let folder = Folder::new();
    for (name, code) in [("a.py", a), ("b.py", b)] {
        let code = format!("{start}{code}").replace("RIGHT", example("right.py").trim());
        folder.write(name, code.replace("HOME", &format!("{:?}", folder.path(""))));
    }
    let options =
        "--allow-write . --name f --input line --chars N* --runs 0 --jobs 2 --timeout 60 --report csv";
    folder.run(&format!("compare a.py b.py {options}")).exits(0);
    assert!(folder.path("met").exists());
}

fn an_interrupt_keeps_the_verdicts_so_far() {
    let folder = Folder::with("a.py", example("right.py"));
    folder.write("b.py", "import time\ntime.sleep(600)\nlambda b:0");
    for command in ["compare", "check"] {
        let line = format!("{command} . --input line --timeout 600 --report json");
        let mut child = folder.command(&line).spawn().unwrap();
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        assert_eq!(notes.next().unwrap().unwrap(), "[1/2] ./a.py: RIGHT");
        // A test that runs in the background inherits an order to ignore SIGINT.
        assert!(Command::new("kill").args(["-TERM", &child.id().to_string()]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        let report = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), column(&report, "verdict")), (Some(130), json!(["right", null])));
        assert!(report["solvers"][1]["note"].as_str().unwrap().contains("interrupted"), "{report}");
    }
}

fn a_program_that_keeps_crashing_is_scored_on_a_sample() {
    // Both fail the same inputs, but only the crash takes further runs to pin on its input.
    let [sampled, counted] = ["1 // 0", "print('99 moves')"].map(|failure| {
        let right = include_str!("../../examples/class/ada/main.py");
        let wrong =
            right.replace("    moves = ", &format!("    if x == y: {failure}; continue\n    moves = "));
        let folder =
            folder_of(&[("s.py", &wrong), ("search.py", include_str!("../../examples/class/ada/search.py"))]);
        let line = "check s.py --judge @examples/exercise/camel.toml --score --report json";
        folder.run(line).exits(1).json()["solvers"][0].take()
    });
    let score = |solver: &serde_json::Value| solver["score"].as_f64().unwrap();
    assert!((score(&sampled) - score(&counted)).abs() < 0.06, "{} and {}", score(&sampled), score(&counted));
    assert!(counted["skipped"] == 0 && sampled["skipped"].as_u64() > Some(1000));
}

fn a_class_gets_its_marks_and_a_note_each() {
    let right = include_str!("../../examples/exercise/answer.py");
    let folder = folder_of(&[
        ("class/Zoë Müller/main.py", right),
        ("class/bob.lee.py", "def bobs_secret(:"),
        ("class/cat/", ""),
        ("class/dan/work.zip", "PK"),
        ("class/eve/a.py", "input(); print('1 moves')"),
        ("class/eve/b.py", right),
    ]);
    let line = "compare class --judge @examples/exercise/camel.toml --feedback notes --report csv";
    let sheet = folder.run(line).exits(1).out;
    let mut reader = csv::Reader::from_reader(sheet.strip_prefix('\u{feff}').unwrap().as_bytes());
    let rows: Vec<HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    let students: Vec<&str> = rows.iter().map(|row| &*row["student"]).collect();
    assert_eq!(students, ["bob.lee", "Zoë Müller", "cat", "dan", "eve", "eve"]);
    assert!(rows.iter().all(|row| row["rank"].is_empty()), "{sheet}");
    for (name, words) in [
        ("bob.lee", "bobs_secret"),
        ("Zoë Müller", "RIGHT"),
        ("cat", "is an empty folder"),
        ("dan", "Unpack it"),
        ("eve", "WRONG"),
        ("eve (2)", "RIGHT"),
    ] {
        let note = fs::read_to_string(folder.path(&format!("notes/{name}.txt"))).unwrap();
        assert!(note.contains(words) && note.contains("bobs_secret") == (name == "bob.lee"), "{note}");
    }
    folder.write("notes/cat.txt", "The teacher's own words");
    folder.run(line).refuses("never overwrites");
    assert_eq!(fs::read_to_string(folder.path("notes/cat.txt")).unwrap(), "The teacher's own words");
    folder.run("check class/dan/work.zip").refuses("Unpack it");
}
