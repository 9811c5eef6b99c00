//! Imports point only down.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top.
const LAYERS: [&str; 25] = [
    "cli",
    "examine",
    "grading",
    "suggest",
    "identify",
    "tasks",
    "explain",
    "judge",
    "submission",
    "language",
    "run",
    "verdict",
    "exercise",
    "facts",
    "harness",
    "corpus",
    "problems",
    "placement",
    "inference",
    "search",
    "protocol",
    "model",
    "picture",
    "piece",
    "text",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The paths in `code` that the module `own` may not use. Unit tests and comments may use any.
fn forbidden(own: &[&str], code: &str) -> Vec<String> {
    let depth = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let code = code.split("#[cfg(test)]").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'));
    let is_forbidden = |word: &&str| {
        let parts: Vec<&str> = word.split("::").collect();
        let climbs = parts.iter().take_while(|part| **part == "super").count();
        let path = match parts[0] {
            "crate" if parts.len() > 1 => parts[1..].to_vec(),
            "super" => [&own[..own.len().saturating_sub(climbs)], &parts[climbs..]].concat(),
            _ => return false,
        };
        let is_in_a_problem = own[0] == "problems" && own.get(1) != Some(&"list");
        let is_another_problem = is_in_a_problem && path[0] == "problems" && path.get(1) != own.get(1);
        depth(path[0]) < depth(own[0]) || is_another_problem
    };
    words.filter(is_forbidden).map(String::from).collect()
}

#[test]
fn no_import_points_up_or_from_one_problem_to_another() {
    let mut folders = 0;
    for folder in fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()) {
        if !folder.is_dir() || folder.ends_with("bin") {
            continue;
        }
        assert!(LAYERS.iter().any(|layer| folder.ends_with(layer)), "{} is in no layer", folder.display());
        folders += 1;
        for path in sources(&folder) {
            let module = path.with_extension("");
            let own: Vec<&str> = module
                .iter()
                .skip(1)
                .map(|part| part.to_str().unwrap())
                .filter(|part| *part != "mod")
                .collect();
            assert_eq!(
                forbidden(&own, &fs::read_to_string(&path).unwrap()),
                [""; 0],
                "in {}",
                path.display()
            );
        }
    }
    assert_eq!(folders, LAYERS.len());
}

#[test]
fn each_way_of_pointing_up_is_seen() {
    let own = ["problems", "reach", "draw"];
    for code in [
        "use crate::harness::Settings;",
        "use crate::Error;",
        "use crate::{text, harness};",
        "let map = crate::problems::distance_map::distances(board);",
        "use super::super::safe_squares::count;",
    ] {
        assert_eq!(forbidden(&own, code).len(), 1, "{code}");
    }
    assert_eq!(forbidden(&own, "use crate::text::Error;\nuse super::Query;\npub(crate) fn f() {}"), [""; 0]);
}

#[test]
fn every_problem_has_the_same_modules() {
    let problems: Vec<PathBuf> = fs::read_dir("src/problems")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect();
    assert_eq!(
        problems.len(),
        fs::read_dir("cases").unwrap().filter(|it| it.as_ref().unwrap().path().is_dir()).count()
    );
    for module in ["input", "generator", "conventions", "draw", "diagnosis", "solvers"] {
        for path in problems.iter().map(|problem| problem.join(module)) {
            assert!(path.is_dir() || path.with_extension("rs").is_file(), "{} is missing", path.display());
        }
    }
}

/// Finding out how to call a solver must not depend on how its faults are diagnosed.
#[test]
fn no_module_of_a_problem_imports_its_diagnosis_but_the_problem_itself() {
    for problem in fs::read_dir("src/problems").unwrap().map(|entry| entry.unwrap().path()) {
        if !problem.is_dir() {
            continue;
        }
        for path in sources(&problem) {
            let is_allowed = path == problem.join("mod.rs")
                || path.with_extension("").starts_with(problem.join("diagnosis"));
            let code = fs::read_to_string(&path).unwrap();
            assert!(is_allowed || !code.contains("diagnosis::"), "{} imports the diagnosis", path.display());
        }
    }
}
