//! `compare`, its reports, and `check --watch`.

use crate::run::{Folder, ROOT, run};
use libtest_mimic::Trial;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        built_in_solvers_are_timed_and_ranked: [],
        a_folder_is_ranked_whatever_else_it_holds: ["python3"],
        the_fuzz_run_catches_what_the_corpus_does_not: ["python3"],
        c_is_timed_inside_its_process: ["cc"],
        cpp_is_timed_inside_its_process: ["c++"],
        rust_is_timed_inside_its_process: ["rustc"],
        java_is_timed_inside_its_process: ["javac"],
        scripts_are_timed_inside_their_processes: ["python3", "node", "ruby", "perl"],
        a_program_is_marked_for_what_its_time_includes: ["perl"],
        compare_gives_the_verdict_of_check: ["python3"],
        a_solver_that_hangs_stops_no_other: ["python3"],
        a_watched_judge_is_asked_its_last_failure_first: ["python3"],
        a_watched_file_is_checked_at_each_save: ["python3"],
        a_slip_in_a_watched_file_is_wrong_under_the_last_right_convention: ["python3"],
        a_save_during_a_check_does_not_change_what_is_checked: ["python3"],
    ];
    if cfg!(unix) {
        trials.extend(crate::tests![names_code_and_output_stay_text_in_markdown: ["python3"]]);
    }
    trials
}

pub fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/examples/solvers/{name}")).unwrap()
}

pub fn column(report: &Value, field: &str) -> Value {
    report["solvers"].as_array().unwrap().iter().map(|solver| solver[field].clone()).collect()
}

fn built_in_solvers_are_timed_and_ranked() {
    let report = run("compare --solver naive --solver bitboard --rank speed --report json").exits(0).json();
    let times: Vec<f64> = serde_json::from_value(column(&report, "seconds_per_case")).unwrap();
    assert!(times.len() == 2 && times.is_sorted() && times[0] > 0.0, "{report}");
    assert_eq!((&report["solvers"][0]["passed"], &report["seed"]), (&json!(764), &json!(1)));
    run("compare nowhere").refuses("nowhere");
    run("compare .").refuses("no solver was found");
}

fn a_folder_is_ranked_whatever_else_it_holds() {
    let folder = Folder::with("a_long.py", format!("# A comment.\n{}", example("right.py")));
    folder.write("b_broken.py", "lambda b:(");
    folder.write("c_wrong.py", example("wrong.py"));
    folder.write("d_short.py", example("right.py"));
    folder.write("marks.csv", "name,mark\n");
    let ran = folder.run("compare . --solver naive --report json").exits(1);
    let report = ran.json();
    assert_eq!(
        column(&report, "name"),
        json!(["./d_short.py", "./a_long.py", "naive", "./c_wrong.py", "./b_broken.py"])
    );
    assert_eq!(column(&report, "verdict"), json!(["right", "right", "right", "wrong", "not-understood"]));
    assert!(ran.err.contains("marks.csv") && report["solvers"][3]["seconds_per_case"].is_null());
    folder
        .run("compare c_wrong.py")
        .exits(1)
        .prints("WRONG\n  1 knight on a8: expected 61, got 59. Attacks wrap round");
}

/// A solver that is right on the corpus alone.
fn learnt_by_heart() -> Folder {
    let corpus = run("cases --input line").out.lines().map(|line| format!("'{line}',")).collect::<String>();
    let right =
        "sum(all(b[j]<'N'or(i!=j and abs((i%8-j%8)*(i//8-j//8))!=2)for j in range(64))for i in range(64))";
    Folder::with("s.py", format!("KNOWN={{{corpus}}}\ndef f(b):return {right}+(b not in KNOWN)"))
}

fn the_fuzz_run_catches_what_the_corpus_does_not() {
    let folder = learnt_by_heart();
    folder.run("check s.py --input line").exits(0);
    let report = folder.run("compare s.py --input line --runs 1000 --report json").exits(1).json();
    assert_eq!(report["solvers"][0]["groups"].as_array().unwrap().last().unwrap()["failed"], 1);
}

fn compare_gives_the_verdict_of_check() {
    let report = learnt_by_heart().run("compare s.py --input line --report json").exits(0).json();
    assert!(report["solvers"][0]["verdict"] == "right" && report["solvers"][0]["seconds_per_case"].is_f64());
}

fn a_solver_that_hangs_stops_no_other() {
    let folder = Folder::with("a.py", "def f(b):\n while 1:pass");
    folder.write("b.py", example("right.py"));
    let report = folder.run("compare . --input line --timeout 0.3 --report json").exits(1).json();
    assert_eq!(column(&report, "verdict"), json!(["right", "too-slow"]));
}

/// The `fields` of each of the right `solvers`, which are fixtures.
fn timed(solvers: &[&str], fields: &[&str]) -> Value {
    let folder = Folder::with("notes.csv", "");
    for name in solvers {
        folder.write(name, std::fs::read(format!("{ROOT}/tests/fixtures/solvers/{name}")).unwrap());
    }
    let report = folder.run("compare . --runs 10 --report json").exits(0).json();
    let row = |name: &&str| {
        let mut all = report["solvers"].as_array().unwrap().iter();
        let solver = all.find(|it| it["name"].as_str().unwrap().ends_with(name)).unwrap();
        assert!(solver["seconds_per_case"].as_f64() > Some(0.0), "{solver}");
        fields.iter().map(|field| solver[field].clone()).collect::<Value>()
    };
    solvers.iter().map(row).collect()
}

fn assert_timed_inside(solvers: &[&str]) {
    let wanted = json!(vec![json!(["nothing", false]); solvers.len()]);
    assert_eq!(timed(solvers, &["time_includes", "timed_unoptimised"]), wanted);
}

fn c_is_timed_inside_its_process() {
    assert_timed_inside(&["table_with_init.c"]);
    let code = "f(char*b){int n=0,i,j,s;for(i=64;i--;n+=s)for(s=b[i]<78,j=64;j--;)s&=b[j]<78|abs((i%8-j%8)*(i/8-j/8))!=2;\n\
                #ifdef __OPTIMIZE__\nn++;\n#endif\nreturn n;}";
    Folder::with("s.c", code).run("compare s.c").exits(0).prints("§ Built as for checking");
}

fn cpp_is_timed_inside_its_process() {
    // It marks its argument, so each call needs a fresh one.
    let code = "struct Solution{int safe(vector<string>&g){int n=0;for(int i=0;i<64;i++){\
                for(int j=0;j<64;j++)if(g[j/8][j%8]=='N'&&abs((i%8-j%8)*(i/8-j/8))==2&&g[i/8][i%8]=='*')g[i/8][i%8]='x';\
                if(g[i/8][i%8]=='*')g[i/8][i%8]='s',n++;else if(g[i/8][i%8]=='s')abort();}return n;}};";
    let report = Folder::with("s.cpp", code).run("compare s.cpp --report json").exits(0).json();
    assert_eq!(column(&report, "time_includes"), json!(["nothing"]));
    assert_eq!(column(&report, "timed_cases"), json!([764]));
}

fn rust_is_timed_inside_its_process() {
    assert_timed_inside(&["const_table.rs", "golf_closure_indices.rs"]);
}

fn java_is_timed_inside_its_process() {
    let code = "b->{int n=0;for(int i=0;i<64;i++){int s=b.charAt(i)<78?1:0;for(int j=0;j<64;j++)\
                if(b.charAt(j)>77&&Math.abs((i%8-j%8)*(i/8-j/8))==2)s=0;n+=s;}return n;}";
    let report = Folder::with("s.java", code).run("compare s.java --report json").exits(0).json();
    assert_eq!(column(&report, "time_includes"), json!(["nothing"]));
}

fn scripts_are_timed_inside_their_processes() {
    assert_timed_inside(&[
        "golf_complex_set.py",
        "golf_curried_lists.js",
        "golf_pairs.rb",
        "package_with_pod.pl",
    ]);
}

fn a_program_is_marked_for_what_its_time_includes() {
    assert_eq!(timed(&["golf_stdin.pl"], &["time_includes"]), json!([["process"]]));
    let code = "while(<>){@b=/./g;$n=0;for$i(0..63){$n+=!grep{$b[$_]eq N&&($_==$i||abs(($i%8-$_%8)*(($i>>3)-($_>>3)))==2)}0..63}say$n}";
    let ran = Folder::with("s.pl", code).run("compare s.pl --stream --input line --runs 10").exits(0);
    ran.prints("† Includes reading each case");
}

pub const NAME: &str = "<img src=x>|*a*[b](c)`.py";
pub const OUTPUT: &str = "</pre><h5>loud</h5> | _x_";

/// Two right solvers, and a wrong one whose name, code and output are markup.
pub fn unruly_folder() -> Folder {
    let folder = Folder::with(NAME, format!("def f(b):raise Exception('{OUTPUT}')"));
    folder.write("z.py", example("right.py"));
    folder.write("a.py", format!("# A comment.\n{}", example("right.py")));
    folder
}

fn names_code_and_output_stay_text_in_markdown() {
    use pulldown_cmark::{Event, Options, Parser};
    let markdown = unruly_folder().run("compare . --input line --report markdown").exits(1).out;
    let (mut text, mut cells) = (String::new(), 0);
    for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(more) => text += &more,
            Event::Start(pulldown_cmark::Tag::TableCell) => cells += 1,
            _ => {}
        }
    }
    assert!(text.contains(NAME) && text.contains(OUTPUT) && cells == 3 * 5 + 2 * 3, "{markdown}");
}

/// The line of each verdict of `check --watch` with these `options`, as `s.py` goes through `versions`.
fn watched(folder: &Folder, options: &str, versions: &[&str]) -> Vec<String> {
    let mut watcher = folder.command(&format!("check --watch s.py {options}")).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut verdict = || lines.find(|line| line.starts_with("s.py: ")).unwrap_or_default();
    let mut seen = vec![verdict()];
    for version in versions {
        folder.write("new", version);
        std::fs::rename(folder.path("new"), folder.path("s.py")).unwrap();
        seen.push(verdict());
    }
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    seen
}

fn a_watched_judge_is_asked_its_last_failure_first() {
    let wrong = "def solution(a,b):
    open('@asked','a').write('.')
    level, moves = {a}, 0
    while b not in level:
        level, moves = {t for s in level for t in range(64) if abs((s%8-t%8)*(s//8-t//8)) == 2}, moves + 1
    return moves + (a + b == 125)";
    let folder = Folder::new();
    let wrong = wrong.replace('@', &folder.path("").to_string_lossy().replace('\\', "/"));
    folder.write("s.py", wrong.replace("asked", "before"));
    let seen = watched(&folder, "--allow-write . --judge foobar-volunteered", &[&wrong]);
    assert!(seen.iter().all(|line| line.contains("WRONG")), "{seen:?}");
    let calls = |name: &str| folder.path(name).metadata().unwrap().len();
    assert!(calls("asked") < 4096 && calls("before") > 4096, "{}", calls("asked"));
}

fn a_watched_file_is_checked_at_each_save() {
    let (right, wrong) = (example("right.py"), example("wrong.py"));
    let versions = [&wrong, "lambda b:(", &wrong, right.trim_end()];
    let seen = watched(&Folder::with("s.py", &right), "", &versions);
    let later = |(verdict, version): (&str, &str)| {
        let change = version.len() as i64 - right.len() as i64;
        format!("s.py: {verdict}, {} bytes ({change:+} since the last right version)", version.len())
    };
    let later = ["WRONG", "NOT UNDERSTOOD", "WRONG", "RIGHT"].into_iter().zip(versions).map(later);
    assert_eq!(
        seen,
        [format!("s.py: RIGHT, {} bytes", right.len())].into_iter().chain(later).collect::<Vec<_>>()
    );
}

fn a_slip_in_a_watched_file_is_wrong_under_the_last_right_convention() {
    let slip = "lambda b:7";
    Folder::with("s.py", slip).run("check s.py").exits(2);
    let seen = watched(&Folder::with("s.py", example("right.py")), "", &[slip]);
    assert!(seen[1].starts_with("s.py: WRONG, 10 bytes"), "{seen:?}");
}

fn a_save_during_a_check_does_not_change_what_is_checked() {
    let folder = Folder::with("right.py", example("right.py"));
    // As soon as it is loaded, it puts a right version in its own place.
    let undo = format!("import shutil;shutil.copy({:?},{:?})", folder.path("right.py"), folder.path("s.py"));
    let wrong = format!("{undo}\n{}", example("wrong.py"));
    folder.write("s.py", &wrong);
    assert_eq!(watched(&folder, "--allow-write .", &[]), [format!("s.py: WRONG, {} bytes", wrong.len())]);
}
