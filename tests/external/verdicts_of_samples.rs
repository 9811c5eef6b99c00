//! The sample solvers get their verdicts and their causes with no options, and any advice on them holds.

use crate::run::{Folder, Ran, run};
use crate::samples::{Sample, samples};
use knightcheck::internal::replay;
use libtest_mimic::Trial;
use serde_json::Value;
use std::fs;

const CLANG: &str = "--languages @tests/fixtures/clang.toml";

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for sample in samples() {
        let (name, needs) = (format!("sample::{}/{}", sample.folder, sample.file), sample.needs.clone());
        let needs: Vec<&str> = needs.iter().map(String::as_str).collect();
        if let ([compiler @ ("gcc" | "g++")], "solvers") = (&needs[..], &*sample.folder) {
            let (clang, sample) = (if *compiler == "gcc" { "clang" } else { "clang++" }, sample.clone());
            trials.push(crate::test(format!("clang::{name}"), &[clang], move || {
                gets_its_verdict(&sample, CLANG)
            }));
        }
        trials.push(crate::test(name, &needs, move || gets_its_verdict(&sample, "")));
    }
    trials
}

fn gets_its_verdict(sample: &Sample, options: &str) {
    let (folder, check) = (Folder::new(), format!("check '{}' --report json {options}", sample.path()));
    let mut command = folder.command(&check);
    command.env("KNIGHTCHECK_RECORD", folder.path("record"));
    let code = [("right", 0), ("not-understood", 2)]
        .into_iter()
        .find(|it| it.0 == sample.verdict)
        .map_or(1, |it| it.1);
    let report = Ran::of(command, b"").exits(code).prints(sample.says.as_deref().unwrap_or("")).json();
    let solvers = report["solvers"].as_array().unwrap();
    let solver = solvers.iter().find(|solver| solver["verdict"] == *sample.verdict).unwrap();
    assert_eq!(solver["judge"].as_str(), sample.judge.as_deref(), "{}", solver["description"]);
    if let Some(entry) = &sample.entry {
        assert_eq!(solver["entry"], **entry);
    }
    if let Some(faults) = &sample.faults {
        assert_eq!(solver["diagnosis"]["faults"].as_array().cloned().unwrap_or_default(), *faults);
    }
    if let Some(saved) = sample.record().filter(|_| options.is_empty()) {
        let live = fs::read_to_string(folder.path("record")).unwrap();
        if std::env::var_os("SAVE_RECORDS").is_some() {
            fs::write(&saved, format!("{live}\n")).unwrap();
        }
        assert_eq!(replay(&live), replay(&fs::read_to_string(saved).unwrap()));
    }
    if solvers.len() == 1 && sample.verdict == "right" && sample.judge.is_none() && options.is_empty() {
        // The options that it prints select the same convention, which one case is enough to show.
        let (_, options) = solver["description"].as_str().unwrap().split_once("detected ").unwrap();
        let case = if solver["task"] == "distance" { "tiny" } else { "single/b1" };
        let again = run(&format!("{check} --filter {case} {options}")).exits(0).json();
        assert_eq!(
            (&again["solvers"][0]["task"], &again["solvers"][0]["entry"]),
            (&solver["task"], &solver["entry"])
        );
    }
    if let Some(advised) = advice(solver) {
        let again = run(&format!("{advised} --report json")).json();
        for solver in again["solvers"].as_array().unwrap() {
            assert_ne!(advice(solver), Some(advised), "it gives the same advice again");
        }
        assert!(!sample.is_broken || again["solvers"][0]["verdict"] != "right", "{advised} passes it");
    }
}

/// The command that ends a refusal, without the program's name.
fn advice(solver: &Value) -> Option<&str> {
    solver["note"].as_str()?.lines().last()?.trim().strip_prefix("knightcheck ")
}
