//! Each verdict is given only where it is earned.

use crate::detection::python;
use crate::run::{Folder, Ran, run};
use libtest_mimic::Trial;
use serde_json::{Value, json};

const RIGHT: &str = "lambda b:safe(at(b))";
const WRONG: &str = "lambda b:safe(at(b))+sum(b)";

pub fn trials() -> Vec<Trial> {
    crate::tests![
        a_convention_that_fails_late_gives_way_to_one_that_does_not: ["python3"],
        a_misreading_is_not_a_bug: ["python3"],
        a_right_helper_does_not_pass_a_file: ["python3"],
        a_right_reference_does_not_pass_a_broken_solver: ["python3"],
        a_default_argument_is_not_filled_in: ["python3"],
        an_option_that_would_make_it_right_is_named: ["python3"],
        slow_is_not_wrong: ["python3"],
        loading_is_not_a_cases_time: ["python3"],
        an_engines_inputs_are_all_run: ["python3"],
        several_files_get_the_worst_exit_code: ["python3"],
        every_block_of_a_post_is_checked: ["python3"],
        a_call_covers_the_rest: ["python3", "cc"],
        an_option_without_effect_gets_a_warning: ["python3"],
        a_fork_is_not_believed_against_a_real_process: ["python3"],
        the_problem_is_found_and_each_skip_has_a_reason: ["python3"],
        a_language_can_be_added: ["sh"],
        a_compilers_error_is_on_the_users_line: ["cc", "c++", "rustc", "javac"],
        a_source_keeps_its_bytes: ["python3"],
    ]
}

fn verdicts(ran: &Ran) -> Vec<Value> {
    ran.json()["solvers"].as_array().unwrap().iter().map(|solver| solver["verdict"].clone()).collect()
}

fn a_convention_that_fails_late_gives_way_to_one_that_does_not() {
    // As a list it stumbles only on boards that no probe has.
    python("lambda k:safe(k)+(len(k)==2 and(0,0)in k and type(k)is list)+(type(k)is list and len(k)>9 and len(k)<50)")
        .run("check s.py")
        .exits(0)
        .prints("detected --input tuples,set");
}

fn a_misreading_is_not_a_bug() {
    for code in [
        "lambda k:safe([(x-3,y-3)for x,y in k])",
        "lambda k:safe([divmod(i,11)for i in k])",
        "lambda b:len(b)",
    ] {
        let ran = python(code).run("check s.py").exits(2).prints("NOT UNDERSTOOD").prints("--call");
        assert!(ran.out.lines().count() <= 15 && !ran.out.contains("nearest miss"), "{}", ran.out);
    }
    assert!(
        python("lambda b:len(b)").run("check s.py --transcript").exits(2).out.matches("sent   |").count()
            > 100
    );
    run("check reach @tests/fixtures/solvers/fewest_moves.py").exits(2);
}

fn a_right_helper_does_not_pass_a_file() {
    let helper = "def jumps(s):return[8*b+a for a,b in moves(s%8,s//8)]";
    python(&format!("{helper}\ndef f(x):return jumps(x.odd)"))
        .run("check s.py")
        .exits(2)
        .prints("f in s.py gave no answer");
    python(&format!("{helper}\nprint(jumps(input().odd))")).run("check s.py").exits(2);
    python(&format!("f={WRONG}\n{helper}"))
        .run("check s.py")
        .exits(1)
        .prints("function f;")
        .prints("Not checked: jumps");
}

fn a_right_reference_does_not_pass_a_broken_solver() {
    for (right, broken) in [
        ("brute", "def fast(b):return 0"),
        ("g", "def solve(b):return undefined"),
        ("g", "def count_safe(b):pass"),
    ] {
        let code = format!("{broken}\n{right}={RIGHT}");
        let refusal = python(&code).run("check s.py").exits(2).out;
        assert!(!refusal.contains(&format!("knightcheck check --name {right}")), "{refusal}");
    }
    let broken_main = format!("g={RIGHT}\nif __name__=='__main__':prnt(g([c=='N'for c in input()]))");
    python(&broken_main).run("check s.py").exits(2).prints("NameError").prints("line 3 | if __name__");
    python(&format!("g={RIGHT}\ndef is_safe(b,x,y):pass\ndef print_safe(b):pass")).run("check s.py").exits(0);
    let one_offset = "lambda k:64-len({(x+d,y+d)for x,y in k for d in range(-2,3)if 0<=x+d<8>y+d>=0})";
    python(one_offset).run("check s.py").exits(1).prints("dy-for-dx");
}

fn a_default_argument_is_not_filled_in() {
    python("lambda b,n=63:safe(at(b[:n]))").run("check s.py").exits(1);
}

fn an_option_that_would_make_it_right_is_named() {
    let read = "n=safe(at(c=='N'for c in input()))";
    for (code, option) in [
        ("lambda b:'x'*safe(at(b))".to_owned(), "--answer unary"),
        (format!("{read};exit(n)"), "--answer exit-code"),
        (format!("{read};print(n)+1"), "--ignore-exit-code"),
    ] {
        let folder = python(&code);
        folder
            .run("check s.py --filter essential")
            .exits(2)
            .prints(&format!("knightcheck check {option} s.py"));
        folder.run(&format!("check s.py --filter essential {option}")).exits(0);
    }
    python(&format!("{read};print(n);n==48 and 1/0"))
        .run("check s.py --filter challenge")
        .exits(1)
        .prints("--ignore-exit-code");
}

fn slow_is_not_wrong() {
    let folder = python("import time\nlambda b:time.sleep(60*(sum(b)>8))or safe(at(b))");
    let ran = folder.run("check s.py --timeout 1 --report json").exits(1).prints("in time at 8 knights");
    assert_eq!(verdicts(&ran), ["too-slow"]);
    let folder = python("import time\nlambda b:time.sleep(len(b)==64 and b[0]+.4)or safe(at(b))");
    folder.run("check s.py --filter single/a1").exits(0);
}

fn loading_is_not_a_cases_time() {
    let folder = python(&format!("import time\ntime.sleep(1.5)\n{RIGHT}"));
    folder.run("check s.py --timeout 1 --filter single/a1").exits(0);
}

fn an_engines_inputs_are_all_run() {
    let ran = python("lambda s,t:(t%8,t//8)in moves(s%8,s//8)").run("check s.py --report json").exits(0);
    assert_eq!(ran.prints("right on all 4,096 pairs").json()["solvers"][0]["exhaustive"], true);
    let folder = python("lambda s:sum(1<<8*b+a for a,b in moves(s%8,s//8))//(s!=44)");
    let ran = folder.run("check s.py").exits(1).prints("63 passed, 1 failed").prints("expected mask 0x");
    assert_eq!(ran.out.matches("expected").count(), ran.out.matches("expected mask").count());
    assert_eq!(python(RIGHT).run("check s.py --report json").json()["solvers"][0]["exhaustive"], false);
}

fn several_files_get_the_worst_exit_code() {
    let folder = python(RIGHT);
    folder.write("wrong.py", format!("from helpers import*\n{WRONG}"));
    folder.write("broken.py", "(");
    let ran = folder.run("check broken.py s.py --report json absent.py wrong.py").exits(1);
    assert_eq!(verdicts(&ran), ["not-understood", "right", "not-understood", "wrong"]);
    assert_eq!(
        (&ran.json()["solvers"][0]["bytes"], &ran.json()["solvers"][1]["judge"]),
        (&json!(1), &json!(null))
    );
    folder.run("check s.py broken.py").exits(2).prints("764 passed").prints("broken.py: NOT UNDERSTOOD\n");
    folder.run("check broken.py --report junit").exits(2).prints("<error");
    folder.run("fuzz wrong.py --runs 100").exits(1);
}

fn every_block_of_a_post_is_checked() {
    let folder = python("");
    let block = |code: &str| format!("    from helpers import*\n    {code}\n\nOr:\n\n");
    let post = |codes: &[&str]| {
        folder.write(
            "p.md",
            format!("# Python 3, 9 bytes\n\n{}", codes.iter().map(|code| block(code)).collect::<String>()),
        )
    };
    post(&[
        WRONG,
        RIGHT,
        "what it does, told in so many words that this can be no new version of the answer",
    ]);
    let ran = folder.run("check p.md --report json").exits(1);
    assert_eq!(verdicts(&ran), ["wrong", "right"]);
    assert_eq!(
        (&ran.json()["solvers"][1]["name"], &ran.json()["solvers"][1]["bytes"]),
        (&json!("p.md:8"), &json!(21 + RIGHT.len()))
    );
    assert!(ran.err.contains("p.md:13 is passed over"), "{}", ran.err);
    post(&["lambda b:)", RIGHT]);
    folder.run("check p.md").exits(2).prints("line 4");
}

fn a_call_covers_the_rest() {
    let folder = python("lambda word,k:safe(k)if word=='please'else 0");
    folder.run(r#"check s.py --call 'f("please", set(tuples))'"#).exits(0);
    folder.run(r#"check s.py --call 'f("now", tuples)'"#).exits(2);
    folder.run("check s.py --call 'f(1)'").refuses("--call must use the input");
    folder.write("s.c", "int is(int a,int b,int c){a=(a%8-b%8)*(a/8-b/8);return a*a==c;}\nlong f(int s,int c){long m=0;for(int t=0;t<64;t++)m|=(long)is(s,t,c)<<t;return m;}");
    folder.run("check s.c --call 'f(square, 4)'").exits(0).prints("64 passed");
}

fn an_option_without_effect_gets_a_warning() {
    let folder = python(RIGHT);
    for (options, idle) in [
        ("--input flat --chars 01", "--chars"),
        ("--origin a8", "--origin"),
        ("--ignore-exit-code", "--ignore-exit-code"),
    ] {
        let ran = folder.run(&format!("check s.py --filter challenge {options}")).exits(0);
        assert!(ran.err.contains(&format!("warning: {idle} has no effect")), "{}", ran.err);
    }
    assert_eq!(folder.run("check s.py --input flat").err, "");
}

fn a_fork_is_not_believed_against_a_real_process() {
    // Only a fork's first frame has a caller.
    let start = "import sys\nforked=sys._getframe().f_back is not None\nn=safe(at(c=='N'for c in input()))";
    python(&format!("{start}\nprint(n+(forked and n==48))")).run("check s.py --filter challenge").exits(0);
    python(&format!("{start}\nprint(n+(not forked))")).run("check s.py --filter challenge").exits(1);
}

fn the_problem_is_found_and_each_skip_has_a_reason() {
    let report = run("check @examples/solvers/bfs.py --filter piece --report json").exits(0).json();
    assert_eq!(report["problem"], "distance-map");
    assert!(report["solvers"][0]["note"].as_str().unwrap().contains("can give only an (a,b) leaper"));
    let folder = Folder::with("s.py", "lambda x,y:min(abs(x)+abs(y),999)");
    folder.run("check s.py --piece wazir").exits(2).prints("--only near");
    folder.run("check reach s.py --piece wazir").exits(1);
}

fn a_language_can_be_added() {
    let folder = Folder::with("s.one", "read board; echo 61");
    folder.run("check s.one").exits(2).prints("--languages");
    folder.write("more.toml", "[one]\nextensions=['one']\ntools=['sh']\nprogram.run=['{tool}','{source}']\n[ruby]\ntools=['absent']");
    folder.run("check s.one --languages more.toml --input hex --filter single/a1").exits(0);
    folder.run("languages --languages more.toml").exits(0).prints(".one").prints("absent is not installed");
    folder
        .run("check s.one --languages more.toml --language ruby")
        .exits(2)
        .prints("absent is not installed");
    folder.run("check s.one --language cobol").refuses("the choices are");
}

fn a_compilers_error_is_on_the_users_line() {
    for (file, code) in [
        ("s.c", "int f(int b){\nreturn oops;}"),
        ("s.cpp", "int f(int b){\nreturn oops;}"),
        ("s.rs", "fn f(b:u64)->u8{\noops}"),
        ("s.java", "class A{int f(long b){\nreturn oops;}}"),
    ] {
        let folder = Folder::with(file, code);
        let ran = folder.run(&format!("check {file}")).exits(2).prints(&format!("{file}:2")).prints("oops");
        assert!(
            !ran.out.contains("knightcheck-") && std::fs::read_dir(folder.path("")).unwrap().count() == 1,
            "{}",
            ran.out
        );
    }
}

fn a_source_keeps_its_bytes() {
    let folder = python("");
    folder.write("s.py", b"# coding: latin-1\nfrom helpers import*\nlambda b:safe(at(b))+ord('\xe9')-233");
    folder.run("check s.py --filter challenge").exits(0);
}
