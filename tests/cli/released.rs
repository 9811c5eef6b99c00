//! The case ids, commands, options, report fields and file formats of each release. Only add to this file.

use crate::check::corner_file;
use crate::own_solver::RIGHT;
use crate::run::{Folder, ROOT, Ran, run};
use serde_json::Value;
use std::collections::HashSet;
use std::process::Command;

#[test]
fn every_released_case_keeps_its_id() {
    let listed: String = ["safe-squares", "distance-map", "reach", "distance", "safe-grid"]
        .map(|problem| run(&format!("cases {problem}")).out)
        .concat();
    let ids: HashSet<&str> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    let released = include_str!("../fixtures/released-ids.txt");
    assert!(released.lines().count() > 1000);
    assert_eq!(released.lines().filter(|id| !ids.contains(id)).collect::<Vec<_>>(), [""; 0]);
}

/// Each of `fields` is `name:type`, in the object at `place`.
#[track_caller]
fn has(document: &Value, place: &str, fields: &str) {
    for (name, wanted) in fields.split(' ').map(|field| field.split_once(':').unwrap()) {
        let kind = match document.pointer(&format!("{place}/{name}")) {
            None => "absent",
            Some(Value::Null) => "null",
            Some(Value::Bool(_)) => "bool",
            Some(Value::Number(_)) => "number",
            Some(Value::String(_)) => "text",
            Some(Value::Array(_)) => "list",
            Some(Value::Object(_)) => "object",
        };
        assert_eq!(kind, wanted, "{place}/{name} in {document}");
    }
}

#[test]
fn every_released_json_field_keeps_its_name_and_type() {
    const COUNTS: &str = "passed:number failed:number skipped:number";
    let folder = Folder::with("a.json", corner_file(60));
    let check = folder.run("check --cases a.json --solver naive --report json").json();
    has(&check, "", &format!("format:number problem:text solvers:list {COUNTS}"));
    has(&check, "/solvers/0", &format!("name:text description:text note:null {COUNTS}"));
    has(&check, "/solvers/0", "smallest:null diagnosis:null known_failures:list unexpected_passes:list");
    has(&check, "/solvers/0/groups/0", &format!("name:text {COUNTS}"));
    has(&check, "/solvers/0/failures/0", "case:text kind:text input:list expected:number actual:number");
    has(&check, "/solvers/0/failures/0", "detail:text stderr:text");
    has(&run("fuzz --runs 1 --report json").json(), "", "seed:number");

    let wrong =
        knightcheck::safe_squares::solver("wrong", |board| knightcheck::safe_squares::count(board & !1));
    let report = serde_json::to_value(knightcheck::fuzz(&wrong, 0, 10_000)).unwrap();
    has(&report, "/smallest", "kind:text input:list expected:number actual:number detail:text stderr:text");
    has(&report, "/diagnosis", "faults:list text:text missing:list extra:list missing/0/0:text");

    let grade = folder.run("grade a.json --report json").json();
    has(&grade, "", "format:number cases:number named_missed:list missed_from:list missed_to:list");
    for family in ["", "/dropped", "/added", "/moved", "/named"] {
        has(&grade, family, "caught:number faults:number");
    }
    has(&grade, "/wrong_cases/0", "case:text number:number input:list expected:number right:number");
    has(&run("map --knight a1 --path b3 --output json").json(), "", "distances:list path/1/1:number");
    let reach = run("reach --to 1,2 --within 1 --output json").json();
    has(&reach, "", "moves:number path/0/jump:list path/0/times:number squares/0/2:number");
}

// The second and third releases added all that follows.

/// The rows of a table whose columns stand between `|`s.
fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.trim().lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>().try_into().unwrap())
}

/// The words that `line` prints.
#[track_caller]
fn words_of(line: &str) -> HashSet<String> {
    let printed = run(line).exits(0).out;
    printed.split(|c: char| !c.is_alphanumeric() && c != '-').map(str::to_owned).collect()
}

#[test]
fn every_released_command_keeps_its_options_and_names() {
    const TESTING: &str = "--report text json junit markdown csv html --only --piece --size --region \
        --solver --function --judge --language --languages --build-arg --name --timeout --jobs --call \
        --stream --input --chars --separator --pass --answer --origin --ignore-exit-code --transcript";
    let table = format!(
        "check --help   | {TESTING} --cases --filter --known-failures --watch --suggest
        fuzz --help     | {TESTING} --seed --runs --time --save
        compare --help  | {TESTING} --seed --runs --rank bytes speed
        solve --help    | --show --solver --input --chars --piece --size
        grade --help    | --complete --report text json --piece --size
        cases --help    | --judge --export --cases --filter --input --chars --origin --expected --pairs \
                          --only --piece --size --region
        map --help      | --size --knight --block --piece --path --no-labels --reverse --output text json \
                          svg --scenario centre corner corner-blocked trapped one-exit two-knights
        reach --help    | --piece --region --from --to --within --no-labels --reverse --output text json svg
        languages -h    | --languages
        completions -h  | bash elvish fish powershell zsh
        solvers         | naive bitboard simd lookup lattice simd-avx512-gfni simd-avx512 simd-avx2 \
                          simd-ssse3 simd-neon simd-portable
        languages       | python javascript typescript ruby perl c cpp rust java python2 bash awk lua jq php \
                          haskell go csharp kotlin
        judges          | leetcode-1197 gfg-steps-by-knight interviewbit-knight codewars-knight-path \
                          cses-3217 foobar-volunteered odin-knights-travails hackerrank-knightl boj-7562 \
                          uva-439 spoj-nakanj kattis-knightjump"
    );
    for [line, released] in rows(&table) {
        let words = words_of(line);
        let lost: Vec<&str> = released.split_whitespace().filter(|it| !words.contains(*it)).collect();
        assert_eq!(lost, [""; 0], "{line}");
    }
}

#[test]
fn every_released_value_of_an_option_is_taken() {
    let table = "
        solve --piece {}          | knight camel zebra giraffe wazir ferz king major major-long alfil \
                                    dabbaba threeleaper tripper antelope flamingo gnu wizard squirrel \
                                    pawn black-pawn
        cases distance --only {}  | knight,leaper,square,no-blockers
        cases distance-map --only {} | knight,leaper,square,no-blockers,one-start
        cases reach --only {}     | knight,leaper,plane,from-origin,near quadrant
        cases reach --filter published --input {} | json text text,string text,plain json,plain
        cases --filter single/a1 --input {} | grid line json cells chars matrix flat complex points \
                                    squarepair flat,bools flat,inverted line,bytes grid,trailing grid,leading \
                                    indices,set indices,tuple indices,numpy indices,packed indices,spaces \
                                    bitboard,signed bitboard,string matrix,then-sizes matrix,sizes-first";
    let folder = Folder::new();
    for [line, values] in rows(table) {
        for value in values.split_whitespace() {
            let ran = Ran::of(folder.command(&line.replace("{}", value)), b"a1\n");
            assert!(ran.code == 0 && !ran.out.is_empty(), "{line} with {value}: {ran:?}");
        }
    }
}

/// The board has knights on c6, g2 and a1. A `;` stands for the end of a line.
#[test]
fn every_released_format_keeps_its_spelling() {
    let table = "
        bitboard             | 4398046527489
        bitboard,then-0      | 4398046527489;0
        hex                  | 0x0000040000004001
        hex,bare             | 0000040000004001
        hex --origin a8      | 0x0140000000040000
        hex --origin h1      | 0x0000200000000280
        hex --origin h8      | 0x8002000000200000
        rows                 | 1 64 0 0 0 4 0 0
        halves               | 16385;1024
        halves,high-first    | 1024;16385
        fen                  | 8/8/2N5/8/8/8/6N1/N7
        fen,full             | 8/8/2N5/8/8/8/6N1/N7 w - - 0 1
        squares              | c6 g2 a1
        names,upper          | C6 G2 A1
        words,joined         | c6g2a1
        words,comma-joined   | c6,g2,a1
        pairs                | 2 5;6 1;0 0
        lists                | 2 6 0;5 1 0
        indices,from-1       | 43 15 1
        indices,sorted       | 0 14 42
        indices,stride-9     | 47 15 0
        indices,stride-10    | 52 16 0
        indices,stride-12    | 62 18 0
        indices,stride-16    | 82 22 0
        indices,then-length  | 42 14 0;3
        indices,length-first | 3;42 14 0
        indices,terminated   | 42 14 0 -1
        indices,then-size    | 42 14 0;8
        indices,size-first   | 8;42 14 0
        indices,commas       | 42,14,0
        indices,lines        | 42;14;0
        indices,json         | [42,14,0]
        indices,python       | [42,14,0]
        square               | 0;14;42
        square,name          | a1;g2;c6
        square,xy,transposed | 0 0;1 6;5 2
        square,pair          | 0 0;6 1;2 5
        square,point         | 0 0;6 1;2 5
        square,colour-first  | 0 0;0 14;0 42
        square,then-colour   | 0 0;14 0;42 0";
    for [format, text] in rows(table) {
        let printed = run(&format!("cases --filter challenge/21 --input {format}")).exits(0).out;
        assert_eq!(printed.trim_end().replace('\n', ";"), text, "{format}");
    }
    let table = r#"
        --size 4x3 --filter single/b1 --input indices,then-shape  | 1;3;4
        --size 4x3 --filter single/b1 --input indices,shape-first | 3;4;1
        --size 4x3 --filter single/b1 --piece major --input json --pairs | ["****","****","*N**"] -> 9
        distance --filter uva-439-8x8-e2-to-e4 --input text | 8 8 1 2 4 1 4 3
        --judge uva-439 --filter sample --input judge | e2 e4
        --judge uva-439 --filter sample --expected | To get from e2 to e4 takes 2 knight moves."#;
    for [options, text] in rows(table) {
        let printed = run(&format!("cases {options}")).exits(0).out;
        assert_eq!(printed.trim_end().replace('\n', ";"), text, "{options}");
    }
}

/// The mirror stands for a user's program, and for the driver of a language of the user's own.
#[test]
#[cfg_attr(debug_assertions, ignore = "cargo long-tests runs it")]
fn a_solver_is_called_and_read_as_released() {
    let language = "[mirror]\nextensions = ['m']\ntools = ['rustc']\ntypes = ['tuple', 'big']\n\
        function.run = ['{home}/mirror', 'driver']";
    let folder = Folder::with("table.toml", language);
    folder.write("f.m", "f");
    let mirror = folder.path(&format!("mirror{}", std::env::consts::EXE_SUFFIX));
    let source = format!("{ROOT}/tests/fixtures/released/mirror.rs");
    assert!(Command::new("rustc").arg(source).arg("-o").arg(&mirror).status().unwrap().success());
    let mirror = format!("-- '{}'", mirror.display());
    let first_failure = |options: String| {
        folder.run(&format!("check --report json {options}")).exits(1).json()["solvers"][0]["failures"][0]
            .take()
    };

    let calls = r#"
        --filter single/b1 --input tuples,from-1 --pass arguments | [0,0,[{"tuple":[2,1]}]]
        --filter single/b1 --input halves --pass curried          | [0,1,2,0]
        --filter single/b1 --input indices --pass items --answer printed | [0,0,1]
        --filter single/b1 --input bitboard                       | [0,0,{"big":"2"}]
        --input two-pairs                       | [0,0,[0,0],[7,7]]
        --input two-tuples,size-first           | [0,0,4,{"tuple":[3,2]},{"tuple":[1,0]}]
        --input four-numbers,size-last,from-1   | [0,0,4,3,2,1,4]
        --input four-numbers,endless            | [0,0,-8,-8,15,15]
        --input two-names,sides-first           | [0,0,4,3,"b2","d2"]
        --input two-capitals,sides-last         | [0,0,"B2","D2",4,3]
        --input two-indices,side-10 --answer route | [0,0,0,99]
        --input two-points,height-width-first   | [0,0,3,4,{"record":[["x",1],["y",1]]},{"record":[["x",3],["y",1]]}]
        --input two-cells,height-width-last     | [0,0,{"record":[["row",1],["col",1]]},{"record":[["row",3],["col",1]]},3,4]"#;
    for [options, call] in rows(calls) {
        assert_eq!(
            first_failure(format!("--languages table.toml f.m {options}"))["detail"],
            call,
            "{options}"
        );
    }

    let passed = "stdin | <42 14 0/ \n no-newline | <42 14 0 \n counted | <1/42 14 0/ \n\
        argument | 42 14 0< \n words | 42+14+0<";
    for [how, sent] in rows(passed) {
        let failure =
            first_failure(format!("--filter challenge/21 --input indices --pass {how} {mirror} program"));
        assert_eq!(failure["stderr"].as_str().unwrap().trim_end(), sent, "{how}");
    }

    let answers = format!(
        "bitboard --answer count       | say 61
        bitboard --answer mask         | say 132096
        bitboard --answer hex          | say 20400
        indices --answer squares       | say '10 17'
        square --answer padded         | say [10,-1,17,-1,-1,-1,-1,-1]
        square --answer terminated     | say [10,17,-1,0,0,0,0,0]
        bitboard --answer last-number  | say 'Of 64 there are 61.'
        bitboard --answer first-number | say 'There are 61 of 64.'
        bitboard --answer unary        | say {}
        bitboard --answer exit-code    | exit 61",
        "x".repeat(61)
    );
    for [options, answer] in rows(&answers) {
        folder.run(&format!("check --filter single/a1 --input {options} {mirror} {answer}")).exits(0);
    }
}

#[test]
fn every_later_report_field_keeps_its_name_and_type() {
    let folder = Folder::with("zero.rs", "fn knight(start: &str, target: &str) -> i32 { 0 }");
    let wrong = folder.run("check zero.rs --judge codewars-knight-path --report json").exits(1).json();
    has(&wrong, "/solvers/0", "verdict:text entry:text advice:list bytes:number judge:text exhaustive:bool");
    has(&wrong, "/solvers/0", "as_given:text lines:list patch:null");
    has(&wrong, "/solvers/0/diagnosis", "missing_jumps:list extra_jumps:list");
    if cfg!(unix) {
        has(&wrong, "/solvers/0", "slowest_seconds:number peak_bytes:number");
    }
    folder.write("empty.rs", "");
    let refused = folder.run("check empty.rs --report json").exits(2).json();
    has(&refused, "/solvers/0", "note:text judge:null as_given:null entry:null");
    assert_eq!([&wrong, &refused].map(|it| &it["solvers"][0]["verdict"]), ["wrong", "not-understood"]);

    let timed = run("compare --solver bitboard --rank speed --runs 1 --report json").exits(0).json();
    has(&timed, "/solvers/0", "seconds_per_case:number seconds_spread:number timed_cases:number");
    has(&timed, "/solvers/0", "time_includes:text timed_unoptimised:bool");
    assert_eq!(["verdict", "time_includes"].map(|it| &timed["solvers"][0][it]), ["right", "nothing"]);
    let columns =
        "name,verdict,judge,passed,failed,skipped,bytes,rank,diagnosis,faults,lines,failure,warnings";
    let sheet = run("check --solver bitboard --report csv").exits(0).prints(r#""bitboard","right","#).out;
    assert!(sheet.starts_with(columns), "{sheet}");

    folder.write("pairs.txt", folder.run("cases --size 4x3 --input json --pairs").out);
    let grade = folder.run("grade pairs.txt --size 4x3 --report json").exits(0).json();
    has(&grade, "", "caught:number faults:number dropped:object added:object moved:null named:null");
}

/// Each judge's samples are shown as their inputs and then their answers, with `;` for the end of a line.
#[test]
fn every_released_judge_file_keeps_its_meaning() {
    let samples = "
        camel-walk | 1;5 4;1 1 4 2 | 1 moves
        names      | e2 e4 12 28 | 2
        maze       | 3;---;---;-K- | 1
        map        | 4 | 5 2 3 0;2 1 4 3;3 4 1 2;2 3 2 5
        leapers    | 3 | 2 4;4 1
        plane      | fewest([5,-5], 7) | 4
        walls      | 3 1;2 0 1 2;0 1;3 0;2 0 1 1;0 0 0 | Case #1: 1;Case #2: none
        route      | A1 C5 | 2 moves: a1 b3 c5
        marked     | solve([\".T.\",\"...\",\"S..\"]) | 1";
    let files = [
        include_str!("../fixtures/released/judges-2.toml"),
        include_str!("../fixtures/released/judges-3.toml"),
    ];
    let judges: Vec<&str> = files.iter().flat_map(|file| file.split("\n\n").skip(1)).collect();
    assert_eq!(judges.len(), rows::<3>(samples).count());
    for (judge, [name, inputs, answers]) in judges.iter().zip(rows(samples)) {
        let folder = Folder::with("judge.toml", judge);
        let shown = ["--input judge", "--expected"].map(|part| {
            let printed =
                folder.run(&format!("cases --judge judge.toml --filter sample {part}")).exits(0).out;
            printed.trim_end().replace('\n', ";")
        });
        assert_eq!(shown, [inputs, answers], "{name}");
    }
}

/// The fixtures are the built-in tables of those releases, which hold every documented key. Never edit them.
#[test]
fn every_released_language_table_still_builds_a_solver() {
    let folder = Folder::with("attacks.rs", RIGHT);
    for release in [2, 3] {
        let table = format!("@tests/fixtures/released/languages-{release}.toml");
        folder.run(&format!("check attacks.rs --languages {table}")).exits(0).prints("64 passed");
    }
}
