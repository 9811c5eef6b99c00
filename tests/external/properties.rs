//! What holds of the verdict on any file, tried on changed copies of the samples.

use crate::run::Folder;
use crate::samples::samples;
use libtest_mimic::Trial;

/// Python samples, each with the function that decides its verdict.
const SAMPLES: [(&str, &str); 6] = [
    ("fast_beside_reference.py", "safe_squares"),
    ("two_searches.py", "hops"),
    ("size_held.py", "knight_targets"),
    ("one_pair_for_all.py", "knight_moves"),
    ("ten_by_ten_moves.py", "knight_moves"),
    ("menu_round_a_search.py", "fewest_moves"),
];

/// One says nothing, one is a judge's, and one promises another question.
const NAMES: [&str; 3] = ["tally", "min_knight_moves", "count_attacked"];

const HELPER: &str = "def knight_attacks(square):\n    \
    return sum(1 << to for to in range(64) if abs((to // 8 - square // 8) * (to % 8 - square % 8)) == 2)\n";

pub fn trials() -> Vec<Trial> {
    let trial = |(file, function): (&'static str, &'static str)| {
        let test = move || a_change_of_form_never_turns_a_verdict_round(file, function);
        crate::test(format!("a_change_of_form_never_turns_a_verdict_round::{file}"), &["python3"], test)
    };
    SAMPLES.into_iter().map(trial).collect()
}

fn a_change_of_form_never_turns_a_verdict_round(file: &str, function: &str) {
    let sample = samples().into_iter().find(|sample| sample.file == file).unwrap();
    let code = std::fs::read_to_string(sample.path()).unwrap();
    assert!(code.contains(function));
    let mut blocks: Vec<&str> = code.trim_end().split("\n\n\n").collect();
    let definitions = blocks.iter().rposition(|block| block.starts_with("def ")).unwrap();
    blocks[..=definitions].reverse();
    let renamed = NAMES.map(|name| code.replace(function, name));
    let others = [blocks.join("\n\n\n") + "\n", format!("{HELPER}\n\n{code}")];
    let false_code = if sample.verdict == "right" { 1 } else { 0 };
    for changed in renamed.iter().chain(&others) {
        let ran = Folder::with("s.py", changed).run("check s.py");
        assert_ne!(ran.code, false_code, "{changed}\n{}", ran.out);
    }
}
