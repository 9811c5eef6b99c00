//! Each misdeed gets the right kind on the right case, and leaves no process behind.

use crate::run::{Folder, Ran};
use libtest_mimic::Trial;
use serde_json::json;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const CHECK: &str = "check --filter challenge --input bitboard";
const SOLVER: &str = "-- perl @tests/fixtures/unruly.pl";

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        sloppy_output_is_no_failure: ["perl"],
        a_slow_stream_that_never_flushes_passes: ["perl"],
        a_fault_that_needs_a_stream_still_fails: ["perl"],
        a_solver_that_never_reads_is_wrong: ["perl"],
        a_wrong_exit_code_does_not_hide_the_format: ["perl"],
        escape_codes_and_markup_stay_text: ["perl"],
        an_interrupt_kills_every_process: ["perl", "kill"],
        a_flood_of_output_never_drowns_stderr: ["sh", "yes"],
        a_suspended_harness_blames_no_one: ["perl", "kill"],
        an_ignored_signal_stays_ignored: ["perl", "kill", "nohup"],
        what_was_said_beside_a_failure_is_kept: ["perl", "python3"],
        a_hopeless_solver_is_given_up: ["sleep"],
        known_failures_may_fail_and_must_not_pass: ["perl"],
    ];
    let misdeeds = [
        ("hang", "timeout"),
        ("endless-stderr", "timeout"),
        ("family", "timeout"),
        ("crash", "crash"),
        ("exit-code", "crash"),
        ("child", "crash"),
        ("daemon", "crash"),
        ("quiet-daemon", "crash"),
        ("silent", "bad-output"),
        ("extra", "bad-output"),
        ("endless", "bad-output"),
        ("bytes", "bad-output"),
        ("nearly", "bad-output"),
    ];
    // Only Linux lets the harness find a process that has left its group.
    for (misdeed, kind) in
        misdeeds.into_iter().filter(|(misdeed, _)| cfg!(target_os = "linux") || !misdeed.ends_with("daemon"))
    {
        for mode in ["", "--stream"] {
            trials.push(crate::test(format!("unruly::{misdeed}{mode}"), &["perl"], move || {
                is_pinned(misdeed, mode, kind)
            }));
        }
    }
    trials
}

fn survivors(folder: &Folder) -> Vec<i32> {
    let pids = std::fs::read_to_string(folder.path("pids")).unwrap_or_default();
    let is_alive = |pid: &i32| {
        Command::new("perl").args(["-e", &format!("exit !kill 0, {pid}")]).status().unwrap().success()
    };
    pids.lines().map(|pid| pid.parse().unwrap()).filter(is_alive).collect()
}

fn is_pinned(misdeed: &str, mode: &str, kind: &str) {
    let folder = Folder::new();
    let timeout = if kind == "timeout" { 1 } else { 20 };
    let report = folder
        .run(&format!("{CHECK} --timeout {timeout} --report json {mode} {SOLVER} {misdeed}"))
        .exits(1)
        .json();
    let failure = &report["solvers"][0]["failures"][0];
    assert_eq!((&report["passed"], &report["failed"]), (&json!(20), &json!(1)), "{report:#}");
    assert_eq!((&failure["case"], &failure["kind"]), (&json!("safe-squares/challenge/11"), &json!(kind)));
    let stderr = failure["stderr"].as_str().unwrap();
    let last_words = if misdeed == "endless-stderr" { "xxx" } else { "last words" };
    assert!(stderr.len() < 2000 && stderr.contains(last_words), "{stderr:?}");
    assert_eq!(survivors(&folder), [0; 0]);
}

fn sloppy_output_is_no_failure() {
    for mode in ["", "--stream"] {
        Folder::new().run(&format!("{CHECK} {mode} {SOLVER} sloppy")).exits(0).prints("21 passed");
    }
}

fn a_slow_stream_that_never_flushes_passes() {
    Folder::new()
        .run(&format!("check --filter challenge/1 --input bitboard --timeout 1.5 --stream {SOLVER} slow"))
        .exits(0);
}

fn a_fault_that_needs_a_stream_still_fails() {
    for (misdeed, kind) in [("tires", "timeout"), ("wears-out", "crash")] {
        let report = Folder::new()
            .run(&format!("{CHECK} --timeout 1 --report json --stream {SOLVER} {misdeed}"))
            .exits(1)
            .json();
        assert_eq!(report["solvers"][0]["failures"][0]["kind"], kind);
    }
}

fn a_solver_that_never_reads_is_wrong() {
    // A stream that goes wrong is costly, and so is given up sooner.
    for (mode, failed) in [("", 20), ("--stream", 10)] {
        assert_eq!(
            Folder::new().run(&format!("{CHECK} --report json {mode} {SOLVER} deaf")).exits(1).json()["failed"],
            failed
        );
    }
}

fn a_wrong_exit_code_does_not_hide_the_format() {
    Folder::new()
        .run(&format!("check --filter challenge {SOLVER} exit-code"))
        .exits(1)
        .prints("detected --input bitboard");
}

fn escape_codes_and_markup_stay_text() {
    let report = |kind: &str| Folder::new().run(&format!("{CHECK} --report {kind} {SOLVER} markup")).exits(1);
    for kind in ["text", "json", "junit"] {
        assert!(!report(kind).prints("[2J").out.contains(['\x1b', '\u{9b}', '\0']), "{kind}");
    }
    let junit = report("junit").out;
    let document = roxmltree::Document::parse(&junit).unwrap();
    let tagged = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    assert_eq!((tagged("testcase").count(), tagged("failure").count(), tagged("b").count()), (21, 1, 0));
    assert!(
        tagged("failure")
            .all(|node| node.attribute("type") == Some("bad-output")
                && node.text().unwrap().contains("<b>]]>"))
    );
}

/// The harness, once so many of its solver's `processes` are lingering.
fn started(folder: &Folder, options: &str, misdeed: &str, processes: usize) -> Child {
    let plain = folder.command(&format!("{CHECK} {options} {SOLVER} {misdeed}"));
    // Tests that run in the background inherit an order to ignore these signals, which knightcheck would obey.
    let mut command = Command::new("perl");
    command.args(["-e", "$SIG{$_} = 'DEFAULT' for qw(INT QUIT HUP); exec @ARGV"]);
    command.arg(plain.get_program()).args(plain.get_args()).current_dir(folder.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut harness = command.spawn().unwrap();
    while survivors(folder).len() < processes {
        assert!(harness.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    harness
}

fn send(signal: &str, harness: &Child) {
    Command::new("kill").args([signal, &harness.id().to_string()]).status().unwrap();
}

fn a_flood_of_output_never_drowns_stderr() {
    let report = Folder::with("flood.sh", "echo last words >&2; exec yes")
        .run("check --input grid --jobs 16 --timeout 60 --report json -- sh flood.sh")
        .exits(1)
        .json();
    let failures = report["solvers"][0]["failures"].as_array().unwrap();
    assert!(failures.len() >= 10);
    for failure in failures {
        assert_eq!((&failure["kind"], &failure["stderr"]), (&json!("bad-output"), &json!("last words")));
    }
}

fn a_suspended_harness_blames_no_one() {
    let folder = Folder::new();
    let mut harness = started(&folder, "--timeout 4", "waits", 1);
    send("-STOP", &harness);
    std::thread::sleep(Duration::from_secs(5));
    send("-CONT", &harness);
    folder.write("go", "");
    assert_eq!(harness.wait().unwrap().code(), Some(0));
}

fn an_interrupt_kills_every_process() {
    for signal in ["-INT", "-TERM", "-HUP", "-QUIT"] {
        let folder = Folder::new();
        let mut harness = started(&folder, "--timeout 60", "family", 2);
        send(signal, &harness);
        assert_eq!(harness.wait().unwrap().code(), Some(130));
        assert_eq!(survivors(&folder), [0; 0]);
    }
}

fn an_ignored_signal_stays_ignored() {
    let folder = Folder::new();
    let plain = folder.command(&format!("{CHECK} --timeout 60 {SOLVER} waits"));
    let mut command = Command::new("nohup");
    command.arg(plain.get_program()).args(plain.get_args()).current_dir(folder.path(""));
    let mut harness = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while survivors(&folder).is_empty() {
        assert!(harness.try_wait().unwrap().is_none());
    }
    send("-HUP", &harness);
    folder.write("go", "");
    assert_eq!(harness.wait().unwrap().code(), Some(0));
}

fn what_was_said_beside_a_failure_is_kept() {
    for (file, code, solver) in [
        ("s.pl", "warn 'my words';print 99", "-- perl s.pl"),
        ("s.py", "lambda b:print('my words')or 99", "--function s.py"),
        ("s.py", "import time\nlambda b:print('my words',end='')or time.sleep(60)", "--function s.py"),
        ("s.pl", "sub{print 'my words';sleep 60}", "--function s.pl"),
    ] {
        let check = format!("check --filter single/a1 --input bitboard --timeout 1 --report json {solver}");
        let report = Folder::with(file, code).run(&check).exits(1).json();
        assert!(
            report["solvers"][0]["failures"][0]["stderr"].as_str().unwrap().contains("my words"),
            "{report:#}"
        );
    }
}

fn a_hopeless_solver_is_given_up() {
    let report = Folder::new()
        .run("check --input grid --timeout 0.1 --jobs 1 --report json -- sleep 60")
        .exits(1)
        .json();
    assert_eq!((&report["passed"], &report["failed"]), (&json!(0), &json!(3)));
    assert!(
        report["skipped"].as_u64() > Some(700)
            && report["solvers"][0]["note"].as_str().unwrap().contains("gave up")
    );
}

fn known_failures_may_fail_and_must_not_pass() {
    let check = |list: &[u8], options: &str| -> Ran {
        Folder::with("known", list).run(&format!("{CHECK} --known-failures known {options} {SOLVER} silent"))
    };
    let id = "safe-squares/challenge/11";
    let mut lists = crate::run::pasted_variously(&format!("# Still to mend\n{id}  # since May\n"));
    lists.extend([id.to_uppercase().into(), format!("- `{id}`").into()]);
    for list in lists {
        check(&list, "").exits(0).prints("20 passed, 1 skipped").prints("1 known failure");
    }
    assert!(check(b"safe-squares/challenge/111", "").exits(1).err.contains("known: line 1: "));
    let stale = format!("{id}\nsafe-squares/challenge/12\n");
    check(stale.as_bytes(), "").exits(1).prints("now passing: safe-squares/challenge/12");
    check(stale.as_bytes(), "--report junit").exits(1).prints("type=\"unexpected-pass\"").prints("<skipped");
    assert_eq!(
        check(stale.as_bytes(), "--report json").json()["solvers"][0]["unexpected_passes"],
        json!(["safe-squares/challenge/12"])
    );
}
