use crate::run::{Folder, ROOT, pasted_variously, run};
use serde_json::json;

pub fn corner_file(expected: i32) -> String {
    let mut rows = ["********"; 8];
    rows[0] = "N*******";
    let case = json!({"name": "corner", "input": rows, "expected": expected});
    serde_json::to_string_pretty(
        &json!({"format": 1, "problem": "safe-squares", "source": "a test", "cases": [case]}),
    )
    .unwrap()
}

#[test]
fn every_built_in_solver_passes_and_the_back_end_is_named() {
    run("check").exits(0).prints("vector back end: ").prints("challenge").prints(" 0 failed");
    let report = run("check --filter challenge --solver naive --solver simd --report json").exits(0).json();
    assert_eq!(
        (&report["format"], &report["passed"], &report["skipped"]),
        (&json!(1), &json!(42), &json!(0))
    );
    assert_eq!(
        (&report["solvers"][1]["name"], &report["solvers"][1]["smallest"]),
        (&json!("simd"), &json!(null))
    );
}

#[test]
fn selecting_nothing_is_an_error() {
    run("check --filter nothing-like-it").refuses("selects none");
    run("cases --filter nothing-like-it").refuses("selects none");
    run("check --solver clever").refuses("the choices are naive, bitboard, simd");
    let foreign = if cfg!(target_arch = "x86_64") { "simd-neon" } else { "simd-avx2" };
    run(&format!("check --solver {foreign}")).refuses("no case was run");
    run("check --cases .").refuses("the corpus is empty");
}

#[test]
fn a_wrong_case_reads_differently_from_a_wrong_solver() {
    let folder = Folder::with("mine.json", corner_file(60));
    folder
        .run("check --cases mine.json")
        .exits(1)
        .prints("safe-squares/mine/corner")
        .prints("the case looks wrong");
    let report = folder.run("check --cases mine.json --solver naive --report json").json();
    let failure = &report["solvers"][0]["failures"][0];
    assert_eq!(
        (&failure["kind"], &failure["expected"], &failure["actual"]),
        (&json!("wrong-answer"), &json!(60), &json!(61))
    );
    assert!(report["solvers"][0]["diagnosis"].is_null());
}

#[test]
fn a_broken_case_file_is_refused_with_its_place() {
    let good = corner_file(61);
    for (text, message) in [
        (good.replace("N*******", "N******"), "row 1 has 7 cells; it needs 8 at line"),
        (good.replace("\"name\"", "\"nmae\""), "unknown field `nmae`"),
        (good.replace("61", "61.5"), "as a whole number"),
        (good.replace("\"format\": 1", "\"format\": 2, \"novel\": 0"), "format 2 is from a newer release"),
        (good.replace("safe-squares", "reach"), "its problem is \"reach\""),
        (good.replace("corner", "a/b"), "case 1: the name"),
        (good[..good.len() - 5].to_owned(), "EOF while parsing"),
        (corner_file(65), "not from 0 to 64"),
        ("[".repeat(100_000), "line 1: brackets are nested past the limit"),
        ("[[\n\"********\"], 64],".into(), "line 1: the board has 1 row"),
        (String::new(), "no cases found"),
    ] {
        Folder::with("bad.json", text).run("check --cases bad.json").refuses("bad.json: ").refuses(message);
    }
    Folder::with("a.json", &good)
        .run("check --cases a.json --cases a.json")
        .refuses("duplicate id safe-squares/a/corner");
}

#[test]
fn both_forms_are_read_however_they_were_saved() {
    let pasted = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/challenge-tests.txt")).unwrap();
    let mut files: Vec<(Vec<u8>, u32)> =
        pasted_variously(&pasted).into_iter().map(|bytes| (bytes, 21)).collect();
    files.extend(
        [pasted.to_lowercase(), pasted.replace('"', "'"), format!("[{pasted}]")]
            .map(|text| (text.into(), 21)),
    );
    files.extend(pasted_variously(&corner_file(61)).into_iter().map(|bytes| (bytes, 1)));
    for (bytes, cases) in files {
        Folder::with("t.txt", bytes)
            .run("check --solver naive --cases t.txt")
            .exits(0)
            .prints(&format!("RIGHT, {cases} passed"));
    }
    run("cases --cases @tests/fixtures/challenge-tests.txt")
        .prints("safe-squares/challenge-tests/0x0000040000004001");
}

#[test]
fn cases_and_solvers_are_listed() {
    assert_eq!(run("cases --filter attack/").exits(0).out.lines().count(), 336);
    run("solvers").exits(0).prints("naive").prints("simd-neon").prints("skipped: this CPU has no");
}

#[test]
fn a_stray_byte_changes_no_answer() {
    let rows = [vec!["\"········\""; 7], vec!["\"♞·······\""]].concat().join(",\n");
    let text = [b"Caf\xe9\n[[", rows.as_bytes(), b"],\xa061]\xa0\n"].concat();
    let folder = Folder::with("t.txt", text);
    assert_eq!(folder.run("solve t.txt").exits(0).out, "61\n");
    folder.run("check --solver naive --cases t.txt").exits(0).prints("RIGHT, 1 passed");
}

#[test]
fn a_clean_run_reads_as_clean() {
    let ran = run("check").exits(0).prints("Back ends that this CPU lacks: ");
    assert!(ran.out.ends_with(" 0 failed, 0 skipped\n") && ran.out.matches("skipped").count() == 1);
    assert!(run("check --report json").json()["skipped"].as_u64() > Some(0));
}
