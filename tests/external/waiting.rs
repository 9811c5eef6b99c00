//! What keeps a check short must not change what it sees: warm starts, timeouts that count once, and the cache.

use crate::run::{Folder, Ran};
use libtest_mimic::Trial;
use std::fs;
use std::time::Duration;

const ONE_CASE: &str = "check --filter single/a1 --input bitboard --report json";

pub fn trials() -> Vec<Trial> {
    crate::tests![
        batches_share_an_interpreter_but_no_state: ["python3", "ruby"],
        a_function_that_kills_its_parent_only_crashes: ["python3"],
        a_table_with_its_own_driver_gets_no_warm_start: ["python3"],
        no_solver_outlives_a_harness_that_is_killed: ["python3", "perl"],
        a_busy_hang_is_waited_for_once_and_an_idle_one_twice: ["perl"],
        a_short_timeout_holds_for_a_commands_first_run: ["perl"],
        a_cached_header_changes_no_build: ["g++"],
    ]
}

/// The lines that a solver has added to the file `log`.
fn log(folder: &Folder) -> Vec<String> {
    fs::read_to_string(folder.path("log")).unwrap_or_default().lines().map(String::from).collect()
}

fn batches_share_an_interpreter_but_no_state() {
    let python = "import os, sys\nsys.loads = getattr(sys, 'loads', 0) + 1\n\
                  print(os.getpid(), os.getppid(), sys.loads, file=open('LOG', 'a'), flush=True)\nf = lambda b: 0\n";
    let ruby = "$loads = $loads.to_i + 1\nFile.write('LOG', \"#{$$} #{Process.ppid} #{$loads}\\n\", mode: 'a')\ndef f(b) = 0\n";
    for (file, code) in [("s.py", python), ("s.rb", ruby)] {
        let folder = Folder::with("log", "");
        folder.write(file, code.replace("LOG", &folder.path("log").to_string_lossy()));
        let check = folder
            .command(&format!("check --input bitboard --jobs 1 --allow-write log {file}"))
            .spawn()
            .unwrap();
        let harness = check.id().to_string();
        assert_eq!(check.wait_with_output().unwrap().status.code(), Some(1));
        let loads: Vec<Vec<String>> =
            log(&folder).iter().map(|it| it.split(' ').map(String::from).collect()).collect();
        assert!(loads.len() > 3 && loads[0][0] != loads[1][0], "{loads:?}");
        assert!(loads.iter().all(|it| it[1] != harness && it[2] == "1"), "{loads:?}");
    }
}

fn a_function_that_kills_its_parent_only_crashes() {
    // It spares a parent that is not Python, which would be the harness.
    let code = "import os\ndef f(b):\n    if b == 1 and 'python' in os.readlink(f'/proc/{os.getppid()}/exe'):\n        \
                os.kill(os.getppid(), 9)\n    os._exit(3)\n";
    let report = Folder::with("s.py", code).run(&format!("{ONE_CASE} s.py")).exits(1).json();
    assert_eq!(report["solvers"][0]["failures"][0]["kind"], "crash");
}

fn a_table_with_its_own_driver_gets_no_warm_start() {
    let folder = Folder::with("s.py", "lambda b: 61");
    let first = "import os, sys\nprint('KNIGHTCHECK_SERVER' in os.environ, file=open('LOG', 'a'), flush=True)\n\
                 os.execv(sys.executable, [sys.executable, *sys.argv[1:]])\n";
    folder.write("log", "");
    folder.write("first.py", first.replace("LOG", &folder.path("log").to_string_lossy()));
    let run = format!(
        r#"["{{tool}}", {:?}, "{{folder}}/knightcheck_driver.py", "{{source}}", "{{path}}"]"#,
        folder.path("first.py")
    );
    folder.write("own.toml", format!("[python]\nfunction.run = {run}"));
    folder.run(&format!("{ONE_CASE} --languages own.toml --allow-write log s.py")).exits(0);
    assert!(!log(&folder).is_empty() && log(&folder).iter().all(|it| it == "False"));
}

fn no_solver_outlives_a_harness_that_is_killed() {
    let python = "import os, time\ndef f(b):\n    print(os.getpid(), file=open('LOG', 'a'), flush=True)\n    time.sleep(600)\n";
    let perl = "open F, '>>', 'LOG'; print F \"$$\\n\"; close F; sleep 600";
    for (file, code, solver) in [("s.py", python, "--allow-write log s.py"), ("s.pl", perl, "-- perl s.pl")] {
        let folder = Folder::with("log", "");
        folder.write(file, code.replace("LOG", &folder.path("log").to_string_lossy()));
        let mut command = folder.command(&format!("{ONE_CASE} --timeout 600 {solver}"));
        // A harness that is killed cannot remove its scratch folders.
        let mut harness = command.env("TMPDIR", folder.path("")).spawn().unwrap();
        while log(&folder).is_empty() {
            assert!(harness.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        harness.kill().unwrap();
        harness.wait().unwrap();
        let is_alive =
            |id: &String| fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|it| !it.contains(") Z "));
        let is_over = |_| {
            std::thread::sleep(Duration::from_millis(20));
            !log(&folder).iter().any(is_alive)
        };
        assert!((0..1000).any(is_over), "{solver}");
    }
}

fn a_busy_hang_is_waited_for_once_and_an_idle_one_twice() {
    for (hang, runs) in [("1 while 1", 1), ("sleep 60", 2)] {
        let folder =
            Folder::with("s.pl", format!("open F, '>>', 'log'; print F \"run\\n\"; close F; {hang}"));
        let report = folder.run(&format!("{ONE_CASE} --timeout 0.5 -- perl s.pl")).exits(1).json();
        assert_eq!(
            (&report["solvers"][0]["failures"][0]["kind"], log(&folder).len()),
            (&"timeout".into(), runs)
        );
    }
}

fn a_short_timeout_holds_for_a_commands_first_run() {
    let folder = Folder::with("s.pl", "sleep 5; open F, '>', 'log'; print F 'late'; print 61");
    folder.run(&format!("{ONE_CASE} --timeout 0.5 -- perl s.pl")).exits(1).prints("not done after 0.5 s");
    assert_eq!(log(&folder), [""; 0]);
}

fn a_cached_header_changes_no_build() {
    let header = "#include <bits/stdc++.h>\n";
    // Only the first of the language's tries defines this number so.
    let count = "int f(unsigned long long b) { return __cplusplus == 202002L ? 61 : 0; }\n";
    let folder = Folder::with("s.cpp", [header, header, count].concat());
    let compiled = || {
        let folders = fs::read_dir(folder.path("cache/knightcheck/headers")).unwrap().flatten();
        folders.filter(|it| it.path().join("bits/stdc++.h.gch").is_file()).count()
    };
    for expected in [0, 0, 1, 1] {
        let mut command = folder.command(&format!("{ONE_CASE} s.cpp"));
        command.env("XDG_CACHE_HOME", folder.path("cache"));
        Ran::of(command, b"").exits(0);
        assert_eq!(compiled(), expected);
    }
}
