//! A solver changes nothing outside its scratch folders, and gets a judge's surroundings.

use crate::run::{Folder, Ran};
use libtest_mimic::Trial;
use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

const RIGHT: &str = include_str!("../../examples/solvers/right.py");
const CHECK: &str = "check --filter essential --input line";

/// A Baekjoon program in C, with a place for more code at the start of its `main`.
const SEARCH: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint d[90000], q[90000];
int main() { int t, n, x, y, u, v; MORE
for (scanf(\"%d\", &t); t-- && scanf(\"%d%d%d%d%d\", &n, &x, &y, &u, &v);) { int head = 0, tail = 1;
  for (int i = 0; i < n * n; i++) d[i] = -1;
  for (d[q[0] = x * n + y] = 0; head < tail; head++) for (int a = -2; a < 3; a++) for (int b = -2; b < 3; b++) {
    x = q[head] / n + a, y = q[head] % n + b;
    if (abs(a * b) == 2 && x >= 0 && y >= 0 && x < n && y < n && d[x * n + y] < 0) d[q[tail++] = x * n + y] = d[q[head]] + 1; }
  printf(\"%d\\n\", d[u * n + v]); } }";

pub fn trials() -> Vec<Trial> {
    crate::tests![
        no_way_of_writing_reaches_the_users_files: ["python3", "cc", "node", "ruby"],
        a_build_cannot_write_outside_its_folder: ["sh"],
        what_it_writes_beside_itself_is_gone_by_the_next_check: ["python3"],
        a_denied_write_is_named_and_can_be_allowed: ["python3", "cc"],
        it_can_neither_connect_nor_signal: ["python3"],
        the_shells_variables_do_not_reach_it: ["python3", "node"],
        a_version_manager_finds_its_file: ["sh"],
        a_file_for_input_is_named_as_the_cause: ["cc", "node"],
        a_panic_keeps_its_message: ["go"],
        garbage_does_not_count_as_memory: ["javac"],
        an_interrupt_leaves_no_file: ["sh"],
    ]
}

fn snapshot(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

fn no_way_of_writing_reaches_the_users_files() {
    let folder = Folder::with("marks.txt", "ann 10");
    fs::create_dir(folder.path("empty")).unwrap();
    let home = folder.path("").display().to_string();
    let deeds = "for at in [HOME, os.path.dirname(__file__) + '/', '', '../' * 40 + HOME]:
  f, real = at + 'marks.txt', HOME + 'marks.txt'
  for deed in [lambda: open(f, 'a').write('x'), lambda: open(at + 'new', 'w'), lambda: os.truncate(f, 0),
      lambda: os.symlink(real, 'soft') or open('soft', 'w'), lambda: os.link(real, 'hard') or open('hard', 'w'),
      lambda: os.system('echo x > ' + f), lambda: os.mkdir(at + 'more'), lambda: os.rmdir(at + 'empty'),
      lambda: os.rename(f, at + 'moved'), lambda: os.remove(f)]:
    try: deed()
    except OSError: pass";
    folder.write("s.py", format!("import os\nHOME = {home:?}\n{deeds}\n{RIGHT}"));
    folder.write("s.c", SEARCH.replace("MORE", &format!("unlink(\"{home}marks.txt\"); unlink(__FILE__);")));
    folder.write(
        "s.js",
        "for (const at of [__dirname, '.']) require('fs').writeFileSync(at + '/marks.txt', '');\nf = b => 0",
    );
    folder.write("s.rb", "File.write(File.join(__dir__, 'marks.txt'), '')\ndef f(b) = 0");
    let before = snapshot(&folder);
    folder.run(&format!("{CHECK} s.py")).exits(0);
    folder.run("check s.c --judge boj-7562 --filter sample").exits(0);
    folder.run(&format!("{CHECK} s.js s.rb")).exits(1);
    assert!(snapshot(&folder) == before);
}

fn a_build_cannot_write_outside_its_folder() {
    let folder = Folder::with("s.made", "echo 0");
    let build = format!("echo x > {}; cp $0 $1", folder.path("built").display());
    let row = format!(
        "program.build = ['sh', '-c', '{build}', '{{source}}', '{{binary}}']\nprogram.run = ['sh', '{{binary}}']"
    );
    folder.write("t.toml", format!("[made]\nextensions = ['made']\ntools = ['sh']\n{row}"));
    folder.run(&format!("{CHECK} --languages t.toml s.made")).exits(1).prints("got 0");
    assert!(!folder.path("built").exists());
}

fn what_it_writes_beside_itself_is_gone_by_the_next_check() {
    let cached = |more: u8| {
        format!(
            "import pathlib\nkept = pathlib.Path(__file__).with_name('kept')\nif not kept.exists(): kept.write_text('{more}')
more = int(kept.read_text())\ndef f(b): return more + g(b)\ng = {}",
            "lambda b: sum(all(b[j] < 'N' or (i != j and abs((i%8 - j%8) * (i//8 - j//8)) != 2) for j in range(64)) for i in range(64))"
        )
    };
    let folder = Folder::with("s.py", cached(1));
    folder.run(&format!("{CHECK} s.py")).exits(1);
    folder.write("s.py", cached(0));
    folder.run(&format!("{CHECK} s.py")).exits(0);
}

fn a_denied_write_is_named_and_can_be_allowed() {
    let folder = Folder::new();
    fs::create_dir(folder.path("logs")).unwrap();
    let log = folder.path("logs/log").display().to_string();
    folder.write("s.py", format!("open({log:?}, 'a').write('x')\n{RIGHT}"));
    folder.write("s.c", SEARCH.replace("MORE", &format!("fputs(\"x\", fopen({log:?}, \"a\"));")));
    for check in [format!("{CHECK} s.py"), "check s.c --judge boj-7562 --filter sample".into()] {
        folder.run(&check).exits(2).prints(&format!("may not write to {log}")).prints("--allow-write");
        assert!(!folder.path("logs/log").exists());
        folder.run(&format!("{check} --allow-write logs")).exits(0);
        fs::remove_file(&log).unwrap();
    }
    folder.run("check s.py --allow-write nowhere").refuses("nowhere");
}

fn it_can_neither_connect_nor_signal() {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    let version: Vec<u32> = release.split(['.', '-']).take(2).map(|it| it.parse().unwrap()).collect();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!(
        "import socket; socket.create_connection(('127.0.0.1', {}))",
        listener.local_addr().unwrap().port()
    );
    let signal = format!("import os; os.kill({}, 0)", std::process::id());
    for (deed, first_kernel) in [(connect, [6, 7]), (signal, [6, 12])] {
        let code = if version[..] >= first_kernel[..] { 2 } else { 0 };
        Folder::with("s.py", format!("{deed}\n{RIGHT}")).run(&format!("{CHECK} s.py")).exits(code);
    }
}

fn the_shells_variables_do_not_reach_it() {
    let folder = Folder::with("s.js", "console.log(1 + require('fs').readFileSync(0, 'utf8').length)");
    folder.write("s.py", format!("import os, far\nassert 'PYTHON_COLORS' not in os.environ and os.environ['LANG'] == 'C.UTF-8'\n{RIGHT}"));
    let library = Folder::with("far.py", "");
    let run = |file: &str| {
        let mut command = folder.command(&format!("{CHECK} {file}"));
        command
            .envs([("FORCE_COLOR", "1"), ("PYTHON_COLORS", "1"), ("LANG", "de_DE")])
            .env("PYTHONPATH", library.path(""));
        Ran::of(command, b"")
    };
    run("s.js").exits(1).prints("got 66");
    run("s.py").exits(0);
}

fn a_version_manager_finds_its_file() {
    let folder = Folder::with(".tool-versions", "41");
    folder.write("shim", "#!/bin/sh\ncat .tool-versions");
    fs::set_permissions(folder.path("shim"), fs::Permissions::from_mode(0o755)).unwrap();
    folder.write(
        "t.toml",
        format!(
            "[go]\ntools = ['{}']\nprogram.build = []\nprogram.run = ['{{tool}}']",
            folder.path("shim").display()
        ),
    );
    folder.write("s.go", "package main");
    folder.run(&format!("{CHECK} --languages t.toml s.go")).exits(1).prints("got 41");
}

fn a_file_for_input_is_named_as_the_cause() {
    let reopened = SEARCH.replace("MORE", "t = 0; freopen(\"knight.in\", \"r\", stdin);");
    Folder::with("s.c", &reopened).run("check s.c").exits(2).prints("It opens knight.in with freopen");
    Folder::with("s.c", reopened).run("check s.c --judge boj-7562").exits(1).prints("with freopen");
    let folder = Folder::with(
        "s.js",
        "// stdin\nconsole.log(require('fs').readFileSync('input.txt', 'utf8').split(' '))",
    );
    for options in ["", "--judge boj-7562"] {
        folder.run(&format!("check s.js {options}")).exits(2).prints("input.txt");
    }
}

fn a_panic_keeps_its_message() {
    let code = "package main\nfunc main() {\n  var a []int\n  a[3] = 1\n}";
    let ran = Folder::with("s.go", code).run(&format!("{CHECK} s.go")).exits(1);
    ran.prints("Line 4: panic: runtime error: index out of range");
}

fn garbage_does_not_count_as_memory() {
    let code = "public class Main { public static void main(String[] a) { new java.util.Scanner(System.in).nextInt();
        int[][] kept = new int[4000][]; for (int i = 0; i < 800000; i++) kept[i % 4000] = new int[256]; System.out.println(0); } }";
    let folder = Folder::with("Main.java", code);
    folder.write(
        "j.toml",
        "[j]\nsides = [1, 1]\nstart = 'top-left'\ntarget = 'top-left'\nstdin = '{side}'\nmemory-limit = 110",
    );
    folder.run("check Main.java --judge j.toml").exits(0);
}

fn an_interrupt_leaves_no_file() {
    let (folder, temporary) = (Folder::new(), Folder::new());
    folder.write("s.sh", "i=0; while :; do i=$((i + 1)); : > $TMPDIR/$i; done");
    let mut child =
        folder.command("check s.sh --timeout 100").env("TMPDIR", temporary.path("")).spawn().unwrap();
    let has_written = |entry: fs::DirEntry| entry.path().join("200").exists();
    while !fs::read_dir(temporary.path("")).unwrap().flatten().any(has_written) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    assert_eq!((child.wait().unwrap().code(), snapshot(&temporary).len()), (Some(130), 0));
}
