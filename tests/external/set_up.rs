//! A solution runs as its judge would run it, and is told where that judge is stricter.

use crate::judges::{BOJ, C_SEARCH, CLOSED_FORM, KNIGHTL, SEARCH, UVA, checked, python};
use crate::run::{Folder, Ran};
use libtest_mimic::Trial;
use serde_json::Value;
use std::process::Command;

/// The same closed form in the languages with braces. It needs `x` and `y`, and `max` and `abs`.
const FORMULA: &str =
    "x = abs(x); y = abs(y); int least = max(max((x + 1) / 2, (y + 1) / 2), (x + y + 2) / 3);
return x + y == 1 ? 3 : x == 2 && y == 2 ? 4 : least + (least + x + y) % 2;";

const OLD_PYTHON: &str = "class Solution(object):
    def minKnightMoves(self, x, y):
        x, y = abs(x), abs(y)
        least = max((x + 1) / 2, (y + 1) / 2, (x + y + 2) / 3)
        return 3 if x + y == 1 else 4 if x == y == 2 else least + (least + x + y) % 2";

/// SPOJ's NAKANJ in Java. `@` stands for the imports.
const JAVA: &str = "@ public class Main { public static void main(String[] words) {
    if (System.getProperty(\"ONLINE_JUDGE\") == null) throw new Error();
    Scanner in = new Scanner(System.in);
    for (int cases = in.nextInt(); cases-- > 0; ) {
        String a = in.next(), b = in.next();
        long level = 1L << (a.charAt(0) - 97) * 8 + a.charAt(1) - 49, target = 1L << (b.charAt(0) - 97) * 8 + b.charAt(1) - 49;
        int moves = 0;
        for (; (level & target) == 0; moves++) {
            long file = 0x0101010101010101L, one = level << 1 & file * 254 | level >>> 1 & file * 127, two = level << 2 & file * 252 | level >>> 2 & file * 63;
            level = one << 16 | one >>> 16 | two << 8 | two >>> 8;
        }
        System.out.println(moves);
    }
} }";

pub fn trials() -> Vec<Trial> {
    crate::tests![
        leetcodes_plain_python_is_python_2: ["python3"],
        a_real_python_2_is_used: ["python3", "python2"],
        hackerrank_gives_each_size_its_own_process: ["python3"],
        stdin_is_a_file: ["python3"],
        java_gets_its_property_and_a_warning_for_what_was_supplied: ["javac"],
        java_gets_pair_and_may_have_any_comment: ["javac"],
        javascript_gets_a_queue_and_is_told_what_to_install: ["node"],
        a_macro_does_not_reach_the_c_driver: ["gcc"],
        a_parameter_that_is_too_narrow_is_not_wrong: ["rustc"],
        other_standards_and_editions_are_tried: ["g++", "rustc"],
        typescript_keeps_its_lines: ["node", "tsc"],
        c_sharp_programs_run: ["mcs"],
        kotlin_programs_run: ["kotlinc"],
        golf_that_needs_gcc_is_not_wrong_under_clang: ["clang"],
        a_built_in_limit_warns_and_a_teachers_fails: ["python3", "gcc"],
        endless_allocation_is_stopped: ["gcc"],
        loose_spacing_and_a_second_file_get_warnings: ["python3"],
    ]
}

fn advice(solver: &Value) -> String {
    solver["advice"].to_string()
}

fn leetcodes_plain_python_is_python_2() {
    let imitating = |code: &str, exit_code: i32| {
        let folder = Folder::with("s.py", code);
        folder.write("no.toml", "[python]\nold-tools = []");
        folder.run("check s.py --languages no.toml").exits(exit_code)
    };
    python(&format!("from queue import Queue\nmaxint = 9\n{BOJ}"), "--judge boj-7562 --filter sample", 0);
    imitating(&OLD_PYTHON.replace("self, x, y", "self, x, y, end=xrange(1)"), 0);
    imitating(OLD_PYTHON, 0).prints("as python2").prints("only in the older version");
    imitating(&OLD_PYTHON.replace("x, y):", "x: int, y: int):"), 1);
    imitating(&OLD_PYTHON.replace("abs(x), ", "max(None, abs(x)), "), 2).prints("install python2");
}

fn a_real_python_2_is_used() {
    // A version manager's stub may be all that is there.
    let works = Command::new("python2").arg("--version").output().unwrap().status.success();
    checked("s.py", &OLD_PYTHON.replace("abs(x), ", "max(None, abs(x)), "), "", if works { 0 } else { 2 });
}

fn hackerrank_gives_each_size_its_own_process() {
    let memo = "memo = {}\n".to_owned()
        + &KNIGHTL
            .replace("[[search(", "[[memo.setdefault((a, b), search(")
            .replace("a, b) for", "a, b)) for");
    assert_eq!(python(&memo, "", 0)["judge"], "hackerrank-knightl");
}

fn stdin_is_a_file() {
    let code = "import os\nn, *rows = os.read(0, os.fstat(0).st_size).decode().split()
cells = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
print(search(int(n), int(n), max(cells, key=cells.get), (0, 0), walls=[p for p in cells if cells[p] == '#']))";
    python(code, "--judge kattis-knightjump --filter tiny", 0);
}

fn java_gets_its_property_and_a_warning_for_what_was_supplied() {
    assert!(
        !advice(&checked("Main.java", &JAVA.replace('@', "import java.util.*;"), "", 0)).contains("Warning")
    );
    assert!(
        advice(&checked("Main.java", &JAVA.replace('@', ""), "", 0)).contains("import java.util.Scanner")
    );
}

fn java_gets_pair_and_may_have_any_comment() {
    let code = format!(
        "import static java.lang.Math.*;
class Solution {{ public int minKnightMoves(int x, int y) {{ x = new Pair<>(x, y).getKey(); {FORMULA} }} }}"
    );
    let folder = Folder::with("s.java", [b"// \xb3\xaa\xc0\xcc\n", code.as_bytes()].concat());
    folder.run("check s.java --judge leetcode-1197 --filter tiny").exits(0);
}

fn javascript_gets_a_queue_and_is_told_what_to_install() {
    let using = |words: &str| CLOSED_FORM.replace("Math.abs(x)", &format!("Math.abs({words})"));
    checked(
        "s.js",
        &using("new Queue().enqueue(x).enqueue(7).dequeue()"),
        "--judge leetcode-1197 --filter tiny",
        0,
    );
    let refused = checked("s.js", &using("new MinPriorityQueue()"), "", 2);
    assert!(refused["note"].as_str().unwrap().contains("npm install @datastructures-js/priority-queue"));
}

fn a_macro_does_not_reach_the_c_driver() {
    let code = "#define _Bool char\n#define int long long\n#define double float
unsigned int attacks(int s) { unsigned int m = 0; for (int t = 0; t < 64; t++) { int a = (s % 8 - t % 8) * (s / 8 - t / 8); m |= (unsigned int)(a * a == 4) << t; } return m; }";
    Folder::with("s.c", code).run("check s.c").exits(0).prints("64 passed");
}

fn a_parameter_that_is_too_narrow_is_not_wrong() {
    let code = "fn f(board: u32) -> u32 { let (b, file) = (u64::from(board), 0x0101010101010101);
let (one, two) = (b << 1 & file * 254 | b >> 1 & file * 127, b << 2 & file * 252 | b >> 2 & file * 63);
(b | one << 16 | one >> 16 | two << 8 | two >> 8).count_zeros() }";
    Folder::with("s.rs", code).run("check s.rs --input bitboard").exits(2).prints("do not fit the types");
}

fn other_standards_and_editions_are_tried() {
    // Only C++14 and C++17 have both a generic lambda and this way to read.
    let main = "#include <iostream>
int main() { char a[4], b[4]; int cases; std::cin >> cases; w = h = 8;
auto at = [](auto name) { return (name[1] - 97) * 8 + name[2] - 49; };
while (cases--) std::cin >> (a + 1) >> (b + 1), fill(at(a)), printf(\"%d\\n\", d[at(b)]); }";
    let code = format!("{}{main}", C_SEARCH.replace("i < w * h", "i < 64"));
    checked("s.cpp", &code, "--judge spoj-nakanj --filter sample", 0);
    let chain = "fn f(s: u64) -> u64 { (0..64).filter(|t| if let Some(a) = Some((s % 8).abs_diff(t % 8)) && a * (s / 8).abs_diff(t / 8) == 2 { true } else { false }).map(|t| 1 << t).sum() }";
    Folder::with("s.rs", chain).run("check s.rs").exits(0);
}

fn typescript_keeps_its_lines() {
    let typed = format!(
        "#!/bin/ts\ninterface Unused {{ x: number }}\nconst text = `a\nb`;\n{}",
        CLOSED_FORM.replace("(x, y)", "(x: number, y: number): number")
    );
    assert_eq!(checked("s.ts", &typed, "", 0)["judge"], "leetcode-1197");
    assert_eq!(checked("s.ts", &typed.replace("Math.ceil", "Math.ciel"), "", 1)["lines"][0], 7);
    let program = "import * as fs from 'fs';\nconst b: string = fs.readFileSync(0, 'utf8');
console.log([...Array(64).keys()].filter(i => [...b].every((c, j) => c != 'N' || ![0, 5].includes((i % 8 - j % 8) ** 2 + ((i >> 3) - (j >> 3)) ** 2))).length);";
    Folder::with("s.ts", program).run("check s.ts --input line --filter challenge").exits(0);
}

fn c_sharp_programs_run() {
    let code = "using System; using System.Linq; class P { static void Main() { var b = Console.ReadLine(); var all = Enumerable.Range(0, 64);
Console.WriteLine(all.Count(i => b[i] != 'N' && all.All(j => b[j] != 'N' || Math.Abs((i % 8 - j % 8) * (i / 8 - j / 8)) != 2))); } }";
    Folder::with("s.cs", code).run("check s.cs --input line --filter challenge/1").exits(0);
}

fn kotlin_programs_run() {
    let code = "fun main() { val b = readLine()!!
println((0..63).count { i -> b[i] != 'N' && (0..63).all { j -> b[j] != 'N' || Math.abs((i % 8 - j % 8) * (i / 8 - j / 8)) != 2 } }) }";
    Folder::with("s.kt", code).run("check s.kt --input line --filter challenge/1").exits(0);
}

fn golf_that_needs_gcc_is_not_wrong_under_clang() {
    let code = "i,j,n,s;f(char*b){for(n=i=0;i<64;i++,n+=s)for(s=b[i]<78,j=64;j--;)s&=b[j]<78|abs((i%8-j%8)*(i/8-j/8))!=2;i=n;}";
    let folder = Folder::with("s.c", code);
    folder
        .run("check s.c --input line --languages @tests/fixtures/clang.toml")
        .exits(2)
        .prints("may work only with GCC");
}

fn a_built_in_limit_warns_and_a_teachers_fails() {
    // It uses processor time and memory by the amount, so a busy machine changes nothing.
    let greedy = |seconds: f64, megabytes: u32| {
        format!(
            "{C_SEARCH}#include <stdlib.h>\n#include <string.h>\n#include <time.h>
int main() {{ scanf(\"%d\", &w); h = w; fill(0);
if (w == 8) for (memset(malloc({megabytes} << 20), 1, {megabytes} << 20); clock() < {seconds} * CLOCKS_PER_SEC;);
for (int i = 0; i < w * h; i++) printf(\"%d%c\", d[i], i % w == w - 1 ? 10 : 32); }}"
        )
    };
    let solver = checked("s.c", &greedy(1.1, 100), "--judge cses-3217 --filter sample", 0);
    assert!(
        advice(&solver).contains("over the limit of 1 s") && !advice(&solver).contains("limit of 512"),
        "{solver}"
    );
    assert!(
        solver["slowest_seconds"].as_f64() > Some(1.0) && solver["peak_bytes"].as_u64() > Some(100 << 20)
    );

    let judge = "[mine]\nproblem = 'distance-map'\nsides = [7, 9]\nstart = 'top-left'\nstdin = '{side}'\ntime-limit = 0.5\nmemory-limit = 64";
    let under_own_judge = |code: String| -> Ran {
        let folder = Folder::with("s.c", code);
        folder.write("mine.toml", judge);
        folder.run("check s.c --judge mine.toml")
    };
    under_own_judge(greedy(0.0, 1)).exits(0);
    under_own_judge(greedy(0.6, 1)).exits(1).prints("over the limit of 0.5 s");
    under_own_judge(greedy(0.0, 100)).exits(1).prints("over the limit of 64 MB");
    Folder::with("mine.toml", judge.replace("0.5", "0"))
        .run("cases --judge mine.toml")
        .refuses("`time-limit` must");
}

fn endless_allocation_is_stopped() {
    let code = "#include <stdlib.h>\n#include <string.h>\nint main() { getchar(); for (;;) memset(malloc(1 << 20), 1, 1 << 20); }";
    let ran = Folder::with("s.c", code).run("check s.c --input line --filter single/a1 --timeout 60");
    if cfg!(target_os = "linux") {
        ran.exits(1).prints("over the limit of 2,048 MB of memory");
    }
}

fn loose_spacing_and_a_second_file_get_warnings() {
    assert!(advice(&python(&UVA.replace("moves.'", "moves. '"), "", 0)).contains("spaces or blank lines"));
    let folder = Folder::with("s.py", format!("from routes import *\n{BOJ}"));
    folder.write("routes.py", SEARCH);
    folder.run("check s.py --judge boj-7562 --filter sample").exits(0).prints("it uses routes.py");
}
