//! `knightcheck fuzz`

use crate::run::{Folder, ROOT, run};
use libtest_mimic::Trial;
use serde_json::json;

/// Wrong only when the four corners hold knights and some square is safe, which takes a while to find.
const RARE: &str = "def f(b):
 k=[i for i in range(64) if b>>i&1]
 n=sum(all((i%8-j%8)**2+(i//8-j//8)**2 not in(0,5) for j in k) for i in range(64))
 return n+(n>9 and {0,7,56,63}<=set(k))";

pub fn trials() -> Vec<Trial> {
    crate::tests![
        built_in_solvers_agree: [],
        a_seed_gives_the_same_run_whatever_the_jobs: ["python3"],
        saving_adds_a_case_and_keeps_the_rest: ["python3"],
    ]
}

fn built_in_solvers_agree() {
    let ran = run("fuzz --runs 5000 --solver simd --solver bitboard --report json").exits(0);
    assert_eq!(ran.json()["passed"], 10_000);
    assert!(ran.err.contains(&format!("--seed {}", ran.json()["seed"])));
    assert!(run("fuzz --time 0.05 --solver simd --report json").exits(0).json()["passed"].as_u64() > Some(0));
    run("fuzz --runs 10 --seed 3 --report junit")
        .exits(0)
        .prints("name=\"safe-squares/fuzz/3\"")
        .prints("<skipped");
    run("fuzz --runs 0").refuses("no case was run");
}

fn a_seed_gives_the_same_run_whatever_the_jobs() {
    let folder = Folder::with("s.py", RARE);
    let fuzz = |options: &str| {
        folder.run(&format!("fuzz --function s.py --runs 1000000 --report json {options}")).exits(1).json()
    };
    let report = fuzz("--seed 5 --jobs 1");
    assert_eq!(report, fuzz("--seed 5 --jobs 4"));
    assert_ne!(report["passed"], fuzz("--seed 6")["passed"]);
    assert_eq!(
        report["solvers"][0]["failures"][0]["case"],
        format!("safe-squares/fuzz/5-{}", report["passed"])
    );
    let (edge, empty) = ("N******N", "********");
    assert_eq!(
        report["solvers"][0]["smallest"]["input"],
        json!([edge, empty, empty, empty, empty, empty, empty, edge])
    );
}

fn saving_adds_a_case_and_keeps_the_rest() {
    let read = |path: &str| std::fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let pasted = format!(
        "Title\n```\n{}, // the last [one]\n```\n",
        read("tests/fixtures/challenge-tests.txt").trim()
    );
    for (before, cases) in [(String::new(), 1), (read("cases/safe-squares/cover.json"), 3), (pasted, 22)] {
        let folder = Folder::with("s.py", RARE);
        folder.write("found.json", &before);
        for added in ["added 1 new case", "added 0 new cases"] {
            assert!(
                folder
                    .run("fuzz --function s.py --seed 5 --runs 100000 --save found.json")
                    .exits(1)
                    .err
                    .contains(added)
            );
        }
        let after = std::fs::read_to_string(folder.path("found.json")).unwrap();
        let kept = before.bytes().zip(after.bytes()).take_while(|(old, new)| old == new).count();
        assert!(after.ends_with(&before[kept..]), "{after}");
        folder
            .run("check --solver naive --cases found.json")
            .exits(0)
            .prints(&format!("RIGHT, {cases} passed"));
    }
    let folder = Folder::with("found.json", "{ my notes");
    folder.run("fuzz --save found.json").refuses("found.json: ");
    assert_eq!(std::fs::read(folder.path("found.json")).unwrap(), b"{ my notes");
}
