//! The HTML page, in a browser.

use crate::comparing::{NAME, OUTPUT, example, unruly_folder};
use crate::run::{Folder, Ran, run};
use libtest_mimic::Trial;
use serde_json::{Value, json};
use std::process::{Command, Stdio};

pub fn trials() -> Vec<Trial> {
    crate::tests![
        the_page_of_a_comparison_works_at_any_width: ["python3", "chromium"],
        a_failure_on_the_page_has_its_input_line_and_key: ["python3", "chromium"],
        untimed_rows_sort_last_and_the_search_finds_what_is_meant: ["python3", "chromium"],
        the_page_names_its_variant_and_what_it_ranks_by: ["chromium"],
        the_page_marks_what_a_suggestion_changes: ["python3", "chromium"],
        the_page_shows_known_failures_and_ranks_nothing_in_a_check: ["python3"],
    ]
}

/// What `tests/fixtures/page_probe.js` finds in `page`, at the width of a phone and then of a desktop.
fn probed(page: &str) -> [Value; 2] {
    // A browser's window cannot be as narrow as a phone, but a frame can.
    let inside = format!("{page}<script>{}</script>", include_str!("../fixtures/page_probe.js"));
    let inside = inside.replace('&', "&amp;").replace('"', "&quot;");
    let frames =
        [390, 1200].map(|width| format!("<iframe width={width} height=800 srcdoc=\"{inside}\"></iframe>"));
    let report = "onload = () => document.body.textContent =
        [...JSON.stringify([frames[0].probe(), frames[1].probe()])].map(c => c.codePointAt(0) + '.').join('')";
    let outer = format!("<meta charset=utf-8><script>{report}</script><body>{}", frames.concat());
    let (folder, mut browser) = (Folder::with("page.html", outer), Command::new("chromium"));
    browser.args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]);
    browser
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(folder.path("page.html"));
    browser.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let dom = Ran::of(browser, b"").exits(0).out;
    let codes =
        dom.split("<body>").nth(1).unwrap().split('.').map_while(|it| char::from_u32(it.parse().ok()?));
    let found: [Value; 2] =
        serde_json::from_str(&codes.collect::<String>()).expect("the probe runs to its end");
    for found in &found {
        for fault in ["cutOff", "overlapping", "hiddenPoints", "hiddenPlaces", "brokenLinks", "foreign"] {
            assert_eq!(found[fault], json!([]), "{fault} at a width of {}", found["width"]);
        }
    }
    found
}

fn the_page_of_a_comparison_works_at_any_width() {
    let (folder, long) = (unruly_folder(), "very_long_name_".repeat(8) + ".py");
    // Copies have the same size and about the same time, so their points fall together.
    for name in ["b.py", "c.py", &long] {
        folder.write(name, example("right.py"));
    }
    folder.write("d.py", format!("lambda b:({}", "1+".repeat(300)));
    for found in probed(&folder.run("compare . --input line --runs 0 --report html").exits(1).out) {
        assert_eq!(
            (&found["points"], &found["rows"][4], &found["rows"][5]),
            (&json!(5), &json!("a.py"), &json!(NAME))
        );
        assert_eq!(found["byName"], json!([NAME, "a.py", "b.py", "c.py", "d.py", long, "z.py"]));
        assert_eq!((&found["wrongOnly"], &found["searched"]), (&json!([NAME]), &json!([long])));
        assert_eq!(found["listings"][0], example("right.py"));
        assert_eq!(found["listings"][5], format!("def f(b):raise Exception('{OUTPUT}')\n"));
        assert!(
            found["copied"][1][1].as_str().unwrap().starts_with("knightcheck check --input line --suggest")
        );
        assert_eq!(found["marked"].as_array().unwrap().len(), 2, "the crash and the syntax error");
        assert!(found["text"].as_str().unwrap().contains("ranked by bytes"));
        assert_eq!(found["ranks"], json!(["1 of 5", "1 of 5", "1 of 5", "1 of 5", "5 of 5"]));
        assert_ne!(found["looks"]["focused"], found["looks"]["chosen"]);
        assert_ne!(found["looks"]["focused"], found["looks"]["plain"]);
    }
}

fn a_failure_on_the_page_has_its_input_line_and_key() {
    let folder = Folder::with("boj.py", example("boj_7562.py"));
    let squares = "def knight_moves(s):\n return [t for t in range(63) if abs((s%8-t%8)*(s//8-t//8))==2]";
    folder.write("squares.py", squares);
    let crash = "def f(b):\n    if len(set(b)) == 1: return 1 // 0\n    return (RIGHT)(b)";
    let crash = crash.replace("RIGHT", example("right.py").trim());
    folder.write("post.md", format!("# Python\n\n```\n{crash}\n```\n"));
    for found in probed(&folder.run("check boj.py squares.py post.md --report html").exits(1).out) {
        assert_eq!(found["copied"][0], json!(["Input, as boj-7562 gives it", "1\n4\n0 0\n1 1\n"]));
        assert_eq!(found["marked"], json!([["5", "    if len(set(b)) == 1: return 1 // 0\n"]]));
        let figures = found["figures"].as_array().unwrap();
        assert!(
            figures.contains(&json!(["Expected attacks", "♞knight", "•attacked", "safe"])),
            "{figures:?}"
        );
        let actual = json!(["Actual attacks", "•rightly attacked", "−wrongly left out"]);
        assert_eq!(figures.iter().filter(|it| **it == actual).count(), 1, "{figures:?}");
        let text = found["text"].as_str().unwrap();
        assert!(text.contains("takes one square") && text.contains("h8, got attacks on"), "{text}");
        assert!(!text.contains("0x"), "{text}");
    }
}

fn untimed_rows_sort_last_and_the_search_finds_what_is_meant() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    let right = example("right.py");
    let fails_when_timed = "import os\nif 'KNIGHTCHECK_TIME' in os.environ: os._exit(1)\n";
    folder.write("class/a.py", fails_when_timed.to_owned() + &right);
    folder.write("class/b.py", format!("def f(b):\n sum(range(50000))\n return ({})(b)", right.trim()));
    folder.write("class/c.py", &right);
    // Its diagnosis has the word "right".
    folder.write(
        "class/d.py",
        format!("def f(b):\n assert '*' in b, 'not right'\n return ({})(b)", right.trim()),
    );
    for found in probed(&folder.run("compare class --input line --report html").exits(1).out) {
        let [up, down] = [0, 1].map(|at| found["byTime"][at].as_array().unwrap().clone());
        assert_eq!((&up[0], &up[1]), (&down[1], &down[0]));
        assert_eq!([&up[2..], &down[2..]], [["a.py", "d.py"]; 2]);
        assert!(found["text"].as_str().unwrap().contains("not timedit "), "{}", found["text"]);
        assert_eq!(found["searches"], json!({"right": ["a.py", "b.py", "c.py"], "class/b.py": ["b.py"]}));
        assert_eq!(found["afterBack"], json!(["c.py"]));
    }
}

fn the_page_names_its_variant_and_what_it_ranks_by() {
    for found in probed(&run("compare --piece camel --size 10x10 --report html").exits(0).out) {
        let text = found["text"].as_str().unwrap();
        assert!(text.contains("ranked by time") && text.contains("camel on 10x10"), "{text}");
    }
}

fn the_page_marks_what_a_suggestion_changes() {
    for found in probed(&run("check --suggest @examples/solvers/safe.py --report html").exits(1).out) {
        assert_eq!(found["changed"], json!(["<", "<="]));
        assert_eq!(found["copied"][0], json!(["The call", "count_safe([(2,6)])\n"]));
    }
}

fn the_page_shows_known_failures_and_ranks_nothing_in_a_check() {
    let folder = Folder::with("right.py", example("right.py"));
    folder.write("wrong.py", example("wrong.py"));
    folder.write("known.txt", "safe-squares/single/a8\n");
    let check = "check right.py wrong.py --input line --filter single/a8 --known-failures known.txt";
    for kind in ["html", "markdown"] {
        let ran = folder
            .run(&format!("{check} --report {kind}"))
            .exits(1)
            .prints("The run fails, because 1 solver");
        assert!(!ran.prints("It has 1 known failure").out.contains("Rank"));
    }
}
