//! Functions and programs are loaded, and their formats found.

use crate::run::{Folder, Ran, run, saved_variously};
use libtest_mimic::Trial;
use std::process::Command;

/// The squares that `knights`, a list of (x, y), cover, and the count that follows.
const HELPERS: &str = "import re
def covered(knights): return {(x,y) for x in range(8) for y in range(8) for a,b in knights if (x-a)**2+(y-b)**2 in (0,5)}
def grid(rows, knight): return [(x,y) for y in range(8) for x in range(8) if rows[y][x]==knight]
def bits(n): return [(i%8,i//8) for i in range(64) if n>>i&1]
";

/// For each format, Python that takes the knights from the argument `b`.
const READERS: [(&str, &str); 13] = [
    ("grid --chars 'N*'", "grid(b.split('\\n'),'N')"),
    ("grid --chars X.", "[(x,y) for x in range(8) for y in range(8) if {'X':1,'.':0}[b[9*y+x]]]"),
    ("line --chars N.", "[(i%8,i//8) for i in range(64) if b[i]!='.']"),
    ("line --chars 10", "bits(int(b,2))"),
    ("json --chars 'N*'", "grid([row.strip() for row in b],'N')"),
    ("cells --chars 'N*'", "grid([row+[] for row in b],'N')"),
    ("matrix", "grid(b,1)"),
    ("flat", "[(i%8,i//8) for i in range(64) if b[i]==1]"),
    ("bitboard", "bits(b)"),
    ("hex", "bits(int(b[2:],16))"),
    ("squares", "b"),
    ("tuples", "{*b}"),
    ("fen", "grid(re.sub(r'\\d',lambda m:'.'*int(m[0]),b).split('/'),'N')"),
];

const PYTHON: &str =
    "lambda b:sum(all((x-a)**2+(y-c)**2not in(0,5)for a,c in b)for x in range(8)for y in range(8))";
const JAVASCRIPT: &str =
    "b=>[...Array(64).keys()].filter(i=>b.every(([x,y],d)=>(d=(x-i%8)**2+(y-(i>>3))**2)&&d-5)).length";
const RUBY: &str = "->b{(0..63).count{|i|b.all?{|x,y|![0,5].include?((x-i%8)**2+(y-i/8)**2)}}}";
const PERL: &str =
    "sub{my$k=pop;0+grep{my$i=$_;!grep{(($$_[0]-$i%8)**2+($$_[1]-($i>>3))**2)=~/^[05]$/}@$k}0..63}";

/// The interpreter, the file, the bare lambda, and the ways to define `f` from it, written `@`. `@@` is a real `@`.
const LANGUAGES: [(&str, &str, &str, &[&str]); 4] = [
    (
        "python3",
        "s.py",
        PYTHON,
        &[
            "f=@",
            "class Solution:\n def f(self,b):return(@)(b)",
            "g=@\nf=lambda*k:g(k)",
            "def helper(c):return 0\nclass Solution:\n def f(self,b):return(@)(b)",
            "def f(b):return g(b,0)\ndef g(b,k):return(@)(b)+k",
            "import functools\ng=lambda b,k=1:(@)(b)+k\nf=functools.partial(g,k=0)",
            "async def f(b):return(@)(b)",
            "f=\\\n@\nimport re\nR=range",
            "g=@\ndef f(b):\n print('hi',end='');return float(g(b))\ndef main():pass\nif __name__=='__main__':input()",
        ],
    ),
    (
        "node",
        "s.js",
        JAVASCRIPT,
        &[
            "f=@",
            "const fs=require('fs'),g=@;\nfunction f(b){console.log('hi');fs.writeSync(1,'ho');return g(b)}\nfunction main(){}",
            "import fs from 'fs'\nexport const f=@",
            "module.exports={f:@}",
            "const g=@\nexport {g as f}",
            "g=@;f=(...k)=>g(k)",
            "function f(b){return g(b,0)}\nfunction g(b,k){return(@)(b)+k}",
            "g=b=>1+(@)(b);f=function(){return g(arguments[0])-1}",
            "g=@;class Solution{h(b){return g(b)}\nf(b){return this.h(b)}}",
            "const f=async k=>(@)(k);\nif(import.meta.url==`file://${process.argv[1]}`)throw 1;\nexport{f}",
        ],
    ),
    (
        "ruby",
        "s.rb",
        RUBY,
        &[
            "f=@",
            "G=@\nf=->*k{G[k]}",
            "G=@\nmodule M\ndef self.f(b)=g(b,0)\ndef self.g(b,k)=G[b]+k\nend",
            "require 'set'\nG=@\ndef f(b)\n print 'hi'\n G[b]\nend",
        ],
    ),
    (
        "perl",
        "s.pl",
        PERL,
        &[
            "$f=@",
            "$g=@;sub f{my@@k=@@_;$g->(\\@@k)}",
            "$g=@;$f=sub{$g->([map{$_}@@_])}",
            "$g=@;sub f{$g->(@@_)}",
            "use strict;my $g=@;\nsub f { print 'hi'; my $h=sub{1}; $g->(pop) }\n1;",
        ],
    ),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        the_example_functions_get_their_verdicts: ["python3", "node"],
        the_example_programs_get_their_verdicts: ["cc", "node"],
        badly_wrong_solvers_are_still_detected: ["node"],
        a_case_can_be_an_argument: ["python3"],
        masks_follow_the_origin: ["python3"],
        python_streams_with_and_without_buffering: ["python3"],
        a_function_that_misbehaves_fails_that_case: ["python3"],
        perl_may_take_its_time_to_end: ["perl"],
        a_broken_script_is_one_message: ["python3", "node", "perl"],
        other_odd_solvers_get_the_right_words: ["python3", "node"],
        nothing_fitting_shows_the_exchange: ["sh"],
        what_cannot_start_is_one_message: [],
    ];
    for (options, reader) in READERS {
        trials.push(crate::test(format!("detects::{options}"), &["python3"], move || {
            is_detected(options, reader)
        }));
    }
    for (interpreter, file, lambda, forms) in LANGUAGES {
        trials.push(crate::test(format!("loads::{interpreter}"), &[interpreter], move || {
            loads(file, lambda, forms)
        }));
    }
    trials
}

fn is_detected(options: &str, reader: &str) {
    let sides = "{(x,y) for a,c in k if a==0 for x,y in [(7,c)]}";
    for (code, count) in [
        (0, "64-len(covered(k))"),
        (1, "64-len(covered(k)-set(map(tuple,k)))"),
        (1, &format!("64-len(covered(k)|{sides})")),
    ] {
        let folder = Folder::with("s.py", format!("{HELPERS}def f(b):\n k={reader}\n return {count}\n"));
        folder
            .run("check --filter challenge --function s.py")
            .exits(code)
            .prints(&format!("detected --input {options})"));
    }
}

fn loads(file: &str, lambda: &str, forms: &[&str]) {
    let check = |source: &[u8], options: &str| {
        Folder::with(file, source).run(&format!("check --filter challenge --function {file} {options}"))
    };
    check(lambda.as_bytes(), "")
        .exits(0)
        .prints(&format!("({} bytes; detected --input squares)", lambda.len()));
    for form in forms {
        let source = form.split("@@").map(|part| part.replace('@', lambda)).collect::<Vec<_>>().join("@");
        check(source.as_bytes(), "--input squares").exits(0).prints("; function ").prints("f; --input");
        check(source.as_bytes(), "--input squares --name f").exits(0);
        check(source.as_bytes(), "--name absent").refuses("no function called absent");
    }
    let post = format!("# My answer, 90 bytes\n\n```\n{lambda}\n```\nTry it online!\n");
    for source in saved_variously(&format!("  {lambda}\n")).into_iter().skip(5).chain([post.into()]) {
        check(&source, "--input squares").exits(0);
    }
    for options in ["", "--input grid"] {
        let ran =
            check(format!("\n{lambda})").as_bytes(), options).refuses(&format!("{file} does not build:"));
        assert!(ran.err.contains("line 2") || ran.err.contains(".rb:2:"), "{}", ran.err);
        assert!(ran.out.is_empty() && ran.err.matches("does not build").count() == 1);
    }
    check(lambda.as_bytes(), "--input bitboard").exits(1);
}

fn the_example_functions_get_their_verdicts() {
    run("check --function @examples/solvers/right.py").exits(0).prints("RIGHT, 764 passed (");
    run("check --function @examples/solvers/wrong.py").exits(1).prints("expected 61, got 59");
    let text = run("check --verbose --function @examples/solvers/wrong.js").exits(1).out;
    assert!(text.lines().count() < 50 && text.find("Smallest") < text.find("challenge"), "{text}");
}

fn the_example_programs_get_their_verdicts() {
    let folder = Folder::new();
    for name in ["right", "wrong"] {
        let source = format!("{}/examples/solvers/{name}.c", crate::run::ROOT);
        assert!(Command::new("cc").arg(source).arg("-o").arg(folder.path(name)).status().unwrap().success());
    }
    folder.run("check -- ./right").exits(0);
    folder.run("check --stream -- ./right").exits(0);
    folder.run("check --stream -- node @examples/solvers/right.js").exits(0);
    folder.run("check --answer mask --stream -- ./wrong").exits(1).prints("got mask 0xffff");
}

fn badly_wrong_solvers_are_still_detected() {
    let half =
        format!("g={JAVASCRIPT};f=n=>g([...Array(32).keys()].filter(i=>n>>BigInt(i)&1n).map(i=>[i%8,i>>3]))");
    for (source, fault) in [(half, "32-bit"), (format!("n=0;g={JAVASCRIPT};f=k=>n+=g(k)"), "inconsistent")] {
        Folder::with("s.js", source)
            .run("check --function s.js")
            .exits(1)
            .prints(&format!("Diagnosis ({fault}"));
    }
}

fn a_case_can_be_an_argument() {
    let folder = Folder::with(
        "s.py",
        format!("{HELPERS}import sys\nprint(64-len(covered(grid(sys.argv[1].split(),'#'))))"),
    );
    folder
        .run("check --filter challenge/2 --input grid --chars '#$' -- python3 s.py {}")
        .exits(0)
        .prints("2 passed");
}

fn masks_follow_the_origin() {
    let mask = "m=sum(1<<8*y+x for x in range(8) for y in range(8) if any(abs((x-a)*(y-c))==2 for a,c in grid(b,'N')))";
    for result in ["m", "hex(m)", "m-(m>>63<<64)"] {
        let folder =
            Folder::with("s.py", format!("{HELPERS}del covered\ndef f(b):\n {mask}\n return {result}"));
        folder.run("check --filter challenge --answer mask --origin a8 --function s.py").exits(0);
        folder.run("check --filter challenge --answer mask --origin a1 --function s.py").exits(2);
        folder.run("check --filter challenge --function s.py").exits(0).prints("--origin a8 --answer mask");
    }
}

fn python_streams_with_and_without_buffering() {
    let folder = Folder::with(
        "s.py",
        format!("{HELPERS}import sys\nfor line in sys.stdin: print(64-len(covered(bits(int(line)))))"),
    );
    for unbuffered in ["", "1"] {
        let mut command = folder.command("check --filter single --input bitboard --stream -- python3 s.py");
        command.env("PYTHONUNBUFFERED", unbuffered);
        Ran::of(command, b"").exits(0);
    }
}

fn a_function_that_misbehaves_fails_that_case() {
    for (misdeed, kind) in [
        ("1/0", "crash"),
        ("exit()", "crash"),
        ("os._exit(0)", "crash"),
        ("time.sleep(60)", "timeout"),
        ("None", "bad-output"),
        ("48.5", "bad-output"),
        ("49", "wrong-answer"),
    ] {
        let folder = Folder::with(
            "s.py",
            format!("import os,time\ng={PYTHON}\nf=lambda b:{misdeed} if g(b)==48 else g(b)"),
        );
        let report =
            folder.run("check --filter challenge --timeout 1 --report json --function s.py").exits(1).json();
        let failures = report["solvers"][0]["failures"].as_array().unwrap();
        assert!(
            failures.len() == 1
                && failures[0]["kind"] == kind
                && failures[0]["case"] == "safe-squares/challenge/11",
            "{report:#}"
        );
    }
}

fn perl_may_take_its_time_to_end() {
    let code = "sub f { my $b = shift; scalar grep { my $i = $_; !grep { substr($b, $_, 1) eq 'N' && \
                ($i == $_ || abs(($i % 8 - $_ % 8) * (($i >> 3) - ($_ >> 3))) == 2) } 0..63 } 0..63 }\n\
                END { my $until = (times)[0] + 0.07; $n++ while (times)[0] < $until }";
    Folder::with("s.pl", code).run("check --function s.pl --input line --filter essential").exits(0);
}

fn a_broken_script_is_one_message() {
    let folder = Folder::with("broken", "print(1))");
    for command in
        ["python3", "node", "perl"].map(|name| [format!("{name} broken"), format!("{name} absent")]).concat()
    {
        for options in ["", "--input line", "--input line --stream"] {
            let ran = folder
                .run(&format!("check {options} -- {command}"))
                .refuses(&format!("error: {command} does not "));
            assert_eq!(ran.out, "");
        }
    }
    folder.write("evaluates", "print(eval(input()))");
    folder
        .run("check --filter challenge/21 --input line -- python3 evaluates")
        .exits(1)
        .prints("SyntaxError");
}

fn other_odd_solvers_get_the_right_words() {
    let pairs = include_str!("../fixtures/challenge-tests.txt");
    Folder::with("s.py", format!("T={{''.join(r):n for r,n in[{pairs}]}}\nf=lambda b:T.get(b)"))
        .run("check --input line --function s.py")
        .exits(1)
        .prints("Diagnosis (hard-coded)");
    let once = format!("{HELPERS}print(64-len(covered(bits(int(input())))))");
    let ran = Folder::with("s.py", once)
        .run("check --filter challenge/2 --input bitboard --stream -- python3 s.py");
    assert!(!ran.exits(1).prints("drop --stream").out.contains("inconsistent"));
    Folder::with(
        "s.mjs",
        format!("import fs from 'fs'\nexport default function (b){{return({JAVASCRIPT})(b)}}"),
    )
    .run("check --filter challenge --function s.mjs")
    .exits(0);
}

fn nothing_fitting_shows_the_exchange() {
    let advice = "knightcheck check --transcript -- sh -c 'echo 48'";
    run("check -- sh -c 'echo 48'").refuses("No input format fits sh -c 'echo 48'").refuses(advice);
    run(&advice["knightcheck ".len()..]).refuses("sent   | ******N*\\n").refuses("got    | \"48\\n\"");
}

fn what_cannot_start_is_one_message() {
    for options in ["check", "check --input grid", "fuzz --input grid --stream"] {
        assert_eq!(run(&format!("{options} -- ./absent")).refuses("cannot start \"./absent\"").out, "");
    }
    let folder = Folder::with("s.rb", RUBY);
    let mut command = folder.command("check --function s.rb");
    command.env("PATH", folder.path(""));
    Ran::of(command, b"").refuses("ruby is not installed");
    Folder::with("s.lua", "print(1)").run("check --function s.lua").refuses("functions in lua");
    run("check --function s.py").refuses("s.py: ");
    run("check --stream -- cat {}").refuses("no argument can be {}");
    run("check --input grid").refuses("--function FILE or -- COMMAND");
    run("check --solver naive -- cat").refuses("cannot be used with");
}
