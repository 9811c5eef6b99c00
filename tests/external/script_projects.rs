//! A script loads as it does in its project, and no verdict rests on what had to be left out.

use crate::run::{Folder, Ran};
use libtest_mimic::Trial;

/// Each gives a knight's moves from a square. It needs `JUMPS`, and `@` is the side of its board.
const PYTHON: &str = "def knight_moves(x, y):
    return [(x + a, y + b) for a, b in JUMPS if 0 <= x + a < @ and 0 <= y + b < @]\n";
const JAVASCRIPT: &str = "function knightMoves(x, y) {
  return JUMPS.map(([a, b]) => [x + a, y + b]).filter((it) => it.every((v) => v >= 0 && v < @));\n}\n";
const RUBY: &str = "def knight_moves(x, y)
  JUMPS.map { |a, b| [x + a, y + b] }.select { |it| it.all? { |v| v >= 0 && v < @ } }\nend\n";
const LIST: &str = "[[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]";

/// A program that counts the safe squares. It needs `JUMPS`, and the board in `line`.
const COUNT: &str = "const at = (x, y) => x >= 0 && x < 8 && line[y * 8 + x] === 'N';
console.log([...Array(64).keys()].filter((s) => [[0, 0], ...JUMPS].every(([a, b]) => !at(s % 8 + a, (s >> 3) + b))).length);";
const AS_A_PROGRAM: &str = "--input line --chars N. --pass stdin --answer count --filter challenge";

pub fn trials() -> Vec<Trial> {
    crate::tests![
        javascript_imports_as_a_bundler_does: ["node"],
        typescript_imports_its_siblings: ["node", "tsc"],
        ruby_gets_what_its_main_requires: ["ruby"],
        python_needs_only_the_libraries_that_it_uses: ["python3"],
        javascript_needs_only_the_packages_that_it_uses: ["node"],
        ruby_needs_only_the_gems_that_it_uses: ["ruby"],
        a_prompt_or_a_demo_does_not_stop_the_load: ["python3", "node", "ruby"],
        what_is_left_out_lets_no_helper_pass: ["python3", "node", "ruby"],
        a_constructors_arguments_decide_nothing: ["python3", "node", "ruby"],
        a_target_may_have_a_default_and_a_lambda_a_helper: ["python3", "node"],
        a_program_takes_the_judges_branch_on_any_system: ["node"],
    ]
}

/// Checks the first of `files`. In each, `LIST` is the jumps, and `SOLVER(side)` is the function in its language.
fn check(options: &str, files: &[(&str, &str)]) -> Ran {
    let folder = Folder::with(".git", "");
    for (name, text) in files {
        let solver = match name.rsplit('.').next() {
            Some("py") => PYTHON,
            Some("rb") => RUBY,
            _ => JAVASCRIPT,
        };
        let mut text = text.replace("LIST", LIST);
        while let Some((before, rest)) = text.split_once("SOLVER(") {
            let (side, after) = rest.split_once(')').unwrap();
            text = format!("{before}{}{after}", solver.replace('@', side));
        }
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, text);
    }
    folder.run(&format!("check {options} {}", files[0].0))
}

/// Checks each text as the file `name`. It must give that exit code, and say those words.
fn each(name: &str, rows: &[(&str, i32, &str)]) {
    let outcomes = rows.iter().map(|(text, code, words)| (text, *code, words, check("", &[(name, text)])));
    let others: Vec<String> = outcomes
        .filter(|(_, code, words, ran)| {
            ran.code != *code || !format!("{}{}", ran.out, ran.err).contains(**words)
        })
        .map(|(text, _, _, ran)| format!("{text}\n{}{}", ran.out, ran.err))
        .collect();
    assert!(others.is_empty(), "{}", others.join("\n"));
}

fn javascript_imports_as_a_bundler_does() {
    let project = |options: &str, text: &str| {
        let siblings = [
            ("src/jumps.js", "export default LIST;"),
            ("src/rules/index.js", "export { default as JUMPS } from '../jumps';"),
            ("src/old.js", "require('./style.css'); module.exports = require('./list');"),
            ("src/list.json", "LIST"),
        ];
        check(options, &[&[("src/s.js", text)], &siblings[..]].concat())
    };
    let read = "const line = fs.readFileSync(0, 'utf8');";
    for import in [
        "import JUMPS from './jumps';",
        "import { JUMPS } from './rules';\nimport './style.css';\nimport icon from '../knight.png';",
        "import JUMPS from './list.json';",
        "const JUMPS = require('./old');",
    ] {
        project("", &format!("{import}\nSOLVER(8)")).exits(0);
        let fs =
            if import.starts_with("import") { "import fs from 'fs';" } else { "const fs = require('fs');" };
        project(AS_A_PROGRAM, &format!("{fs}\n{import}\n{read}\n{COUNT}")).exits(0);
    }
    project("", "import JUMPS from './jumps';\nexport SOLVER(7)").exits(1);
    project("", "import JUMPS from './gone';\nexport SOLVER(8)").exits(2).prints("Cannot find module");
}

fn typescript_imports_its_siblings() {
    let project = |options: &str, text: &str| {
        let siblings = [
            ("rules/index.ts", "export * from '../jumps.js';\nexport type Side = number;"),
            ("jumps.ts", "export const JUMPS: number[][] = LIST;"),
        ];
        let text = format!("import {{ JUMPS, Side }} from './rules';\n{text}");
        check(options, &[&[("s.ts", &*text)], &siblings[..]].concat())
    };
    let table = "export const KNIGHT_ATTACKS: bigint[] = [];\nexport function init(): void {
  for (let s = 0; s < 64; s++) KNIGHT_ATTACKS[s] = knightMoves(s % 8, s >> 3).reduce((m, [x, y]) => m | 1n << BigInt(8 * y + x), 0n);\n}";
    project("", &format!("const N: Side = 8;\nSOLVER(N){table}")).exits(0).prints("KNIGHT_ATTACKS");
    project(AS_A_PROGRAM, &format!("const line: string = require('fs').readFileSync(0, 'utf8');\n{COUNT}"))
        .exits(0);
}

fn ruby_gets_what_its_main_requires() {
    let project = |text: &str, grid: &str| {
        let main =
            "require 'set'\nrequire './lib/base'\nrequire_relative 'lib/s'\nrequire_relative 'lib/other'
require_relative 'lib/grid'\nGrid.fill\nloop {}";
        let base = ("lib/base.rb", "module Rules\n  JUMPS = LIST\nend");
        let other = ("lib/other.rb", "WIDTH = 5\nSOLVER(WIDTH)");
        check("", &[("lib/s.rb", text), ("main.rb", main), base, other, ("lib/grid.rb", grid)])
    };
    let solver = "include Rules\nJUMPS = Rules::JUMPS.to_set\nSOLVER(Grid::WIDTH)";
    project(solver, "require_relative 's'\nmodule Grid\n  WIDTH = 8\nend").exits(0);
    project(solver, "module Grid\n  WIDTH = 7\nend").exits(1);
    let unfilled =
        "class Grid\n  @@width = nil\n  def self.fill = @@width = 8\n  def self.width = @@width\nend";
    project("include Rules\nSOLVER(Grid.width)", unfilled).exits(2);
}

fn python_needs_only_the_libraries_that_it_uses() {
    let game = "import no_game\nfrom no_game.locals import *\nJUMPS = LIST\nscreen = no_game.open()
class Sprite(no_game.Sprite):\n    pass\ndef draw(on: no_game.Surface): screen.blit(on)\nSOLVER(8)
while True:\n    try:\n        draw(no_game.wait())\n    except:\n        pass";
    let missing = "No module named 'no_game'";
    each(
        "s.py",
        &[
            (game, 0, ""),
            (&game.replace("SOLVER(8)", "SOLVER(7)"), 1, ""),
            (
                "try:\n    from no_game import N\nexcept ImportError:\n    N = 8\nimport no_game\nJUMPS = LIST\nSOLVER(N)",
                0,
                "",
            ),
            ("import no_game\nJUMPS = LIST\nN = 7 if no_game.SMALL else 8\nSOLVER(N)", 2, missing),
            ("from no_game import *\nJUMPS = LIST\nSOLVER(N)", 2, missing),
            ("import no_game\nJUMPS = [(1, 2), (2, 1)]\nno_game.mirror(JUMPS)\nSOLVER(8)", 2, missing),
            (
                "import no_game\nJUMPS = []\ndef go(): JUMPS.extend(LIST)\nno_game.on_start(go)\nSOLVER(8)",
                2,
                missing,
            ),
            (
                "import no_game\nJUMPS = LIST\nclass B:\n    def __gt__(_, v):\n        try: return v < no_game.N\n        except Exception: return v < 7\nN = B()\nSOLVER(N)",
                2,
                missing,
            ),
        ],
    );
    let rules = ("rules.py", "import no_game\nICON = no_game.load()\nJUMPS = LIST");
    check("", &[("s.py", "from rules import ICON, JUMPS\nSOLVER(8)"), rules]).exits(0);
    check("", &[("s.py", "import rules\nJUMPS = rules.JUMPS\nSOLVER(rules.ICON)"), rules])
        .exits(2)
        .prints(missing);
}

fn javascript_needs_only_the_packages_that_it_uses() {
    let page =
        "const board = document.querySelector('.board');\nconst JUMPS = LIST;\nfor (let i = 0; i < 64; i++) {
  board.append(document.createElement('div'));\n}\nSOLVER(8)window.onload = () => board.focus();";
    let missing = "Cannot find module";
    each(
        "s.js",
        &[
            (page, 0, ""),
            (&page.replace("SOLVER(8)", "SOLVER(7)"), 1, ""),
            (&format!("import paint, {{ red }} from 'no-paint';\n{page}\nexport {{ knightMoves }};"), 0, ""),
            (
                "const { red } = require('no-paint');\nlet N = 7;\ntry { require('no-paint') } catch { N = 8 }\nconst JUMPS = LIST;\nSOLVER(N)",
                0,
                "",
            ),
            ("import { WIDE } from 'no-paint';\nconst JUMPS = LIST;\nSOLVER(7 + !WIDE)", 2, missing),
            ("const JUMPS = LIST;\nSOLVER(window.side)", 2, missing),
            (
                "const JUMPS = [];\nSOLVER(8)document.addEventListener('load', () => JUMPS.push(...LIST));",
                2,
                missing,
            ),
            (
                "const JUMPS = LIST;\nlet side = 7;\nconst grow = () => { side++; };\nwindow.onload = grow;\nSOLVER(side)",
                2,
                missing,
            ),
        ],
    );
    let rules = ("rules.js", "import 'no-paint';\nconst icon = new Image();\nexport const JUMPS = LIST;");
    check("", &[("s.js", "import { JUMPS } from './rules';\nSOLVER(8)"), rules]).exits(0);
    let rules = ("rules.js", "exports.JUMPS = LIST;\nexports.N = window.side;");
    check("", &[("s.js", "const { JUMPS, N } = require('./rules');\nSOLVER(N)"), rules])
        .exits(2)
        .prints(missing);
}

fn ruby_needs_only_the_gems_that_it_uses() {
    let game = "require 'no_game'\nJUMPS = LIST\nclass Window < NoGame::Window\n  def draw; end\nend\nSOLVER(8)loop { NoGame.tick }";
    each(
        "s.rb",
        &[
            (game, 0, ""),
            (&game.replace("SOLVER(8)", "SOLVER(7)"), 1, ""),
            ("begin\nrequire 'no_game'\nN = 7\nrescue LoadError\nN = 8\nend\nJUMPS = LIST\nSOLVER(N)", 0, ""),
            ("require 'no_game'\nJUMPS = LIST\nN = NoGame.side\nSOLVER(N)", 2, "no_game"),
            ("require 'no_game'\nJUMPS = LIST\nSOLVER(8.squares)", 2, "no_game"),
            ("require 'no_game'\nJUMPS = [[1, 2], [2, 1]]\nNoGame.mirror(JUMPS)\nSOLVER(8)", 2, "no_game"),
        ],
    );
}

fn a_prompt_or_a_demo_does_not_stop_the_load() {
    let asks = "JUMPS = LIST\ndef main():\n    while True:\n        try:\n            print(knight_moves(*map(int, input('? '))))
        except:\n            pass\nSOLVER(8)main()";
    check("--name knight_moves", &[("s.py", asks)]).exits(0);
    let asks = "JUMPS = LIST\nSOLVER(8)begin\n  p knight_moves(*gets.split)\nrescue Exception\n  retry\nend";
    check("--name knight_moves", &[("s.rb", asks)]).exits(0);
    each(
        "s.py",
        &[
            ("JUMPS = LIST\nSOLVER(8)moves = knight_moves(0)\nprint(moves)", 0, ""),
            ("JUMPS = LIST\nN = 7\nN += 1 // 0\nSOLVER(N)", 2, "does not finish loading"),
        ],
    );
    each(
        "s.js",
        &[
            ("const JUMPS = LIST;\nSOLVER(8)const x = knightMoves(0, 0)[9][0];\nconsole.log(x);", 0, ""),
            ("const JUMPS = LIST;\nlet N = 7;\nN += null.one;\nSOLVER(N)", 2, "does not finish loading"),
        ],
    );
    each(
        "s.rb",
        &[
            ("JUMPS = LIST\nSOLVER(8)p knight_moves(0)", 0, ""),
            ("JUMPS = LIST\n$n = 7\n$n += 1 / 0\nSOLVER($n)", 2, "does not finish loading"),
        ],
    );
}

fn what_is_left_out_lets_no_helper_pass() {
    let start = "import no_game\nJUMPS = LIST\nSOLVER(8)";
    each(
        "s.py",
        &[
            (
                &format!("{start}@no_game.jit\ndef count_safe(knights): return len(knight_moves(0, 0))"),
                2,
                "no_game",
            ),
            (&format!("{start}KNIGHT_ATTACKS = no_game.array([knight_moves(0, 0)] * 64)"), 2, "no_game"),
        ],
    );
    let start = "const _ = require('no-dash');\nconst JUMPS = LIST;\nSOLVER(8)";
    each(
        "s.js",
        &[
            (
                &format!("{start}const countSafe = _.memoize((knights) => knightMoves(0, 0).length);"),
                2,
                "no-dash",
            ),
            (&format!("{start}const KNIGHT_ATTACKS = _.times(64, knightMoves);"), 2, "no-dash"),
        ],
    );
    let class = "class Game < NoGame::Window\n  def count_safe(knights) = knight_moves(0, 0).size\nend";
    each("s.rb", &[(&format!("require 'no_game'\nJUMPS = LIST\nSOLVER(8){class}"), 2, "no_game")]);
}

fn a_constructors_arguments_decide_nothing() {
    let given = "is given";
    let class = |field: &str, side: &str| {
        let method = PYTHON.replace("(x, y)", "(self, x, y)").replace('@', side).replace("\n ", "\n     ");
        format!(
            "JUMPS = LIST\nclass Knight:\n    def __init__(self, colour):\n        self.n = 8\n        self.it = {field}\n    {method}"
        )
    };
    each(
        "s.py",
        &[
            (&class("colour", "self.n"), 0, ""),
            (&class("colour", "7"), 1, ""),
            (&class("'N' if colour == 'white' else 'n'", "8"), 0, ""),
            (&class("colour", "self.it"), 2, given),
            (&class("8 if colour == 'white' else 7", "self.it"), 2, given),
        ],
    );
    let class = |field: &str, side: &str| {
        let method = JAVASCRIPT.replace("function", "").replace('@', side);
        format!(
            "const JUMPS = LIST;\nclass Knight {{\n  constructor(colour) {{\n    this.n = 8;\n    this.it = {field};\n  }}\n{method}}}"
        )
    };
    each(
        "s.js",
        &[
            (&class("colour", "this.n"), 0, ""),
            (&class("colour === 'white' ? 'N' : 'n'", "8"), 0, ""),
            (&class("colour", "(this.it === 'white' ? 8 : 7)"), 2, given),
            (&class("colour === 'white' ? 8 : 7", "this.it"), 2, given),
        ],
    );
    let class = |field: &str, side: &str| {
        let method = RUBY.replace('@', side);
        format!(
            "JUMPS = LIST\nclass Knight\n  def initialize(colour)\n    @n = 8\n    @mark = {field}\n  end\n{method}end"
        )
    };
    each(
        "s.rb",
        &[
            (&class("colour", "@n"), 0, ""),
            (&class("colour == :white ? 'N' : 'n'", "8"), 0, ""),
            (&class("colour", "(@mark ? 7 : 8)"), 2, given),
            (&class("colour ? 7 : 8", "@mark"), 2, given),
        ],
    );
}

fn a_target_may_have_a_default_and_a_lambda_a_helper() {
    let search = "def fewest(start, target=(7, 7)):\n    level, moves = {tuple(start)}, 0
    while tuple(target) not in level:\n        level, moves = {to for at in level for to in knight_moves(*at)}, moves + 1
    return moves";
    check("", &[("s.py", &format!("JUMPS = LIST\nSOLVER(8){search}"))]).exits(0);
    let golf = "b=>R.filter(i=>b.every(([x,y])=>(d=D(x-i%8,y-(i>>3)))&&d-5)).length;R=[...Array(64).keys()];D=(x,y)=>x*x+y*y";
    each("s.js", &[(golf, 0, ""), (&golf.replace("(64)", "(63)"), 1, "")]);
}

fn a_program_takes_the_judges_branch_on_any_system() {
    let elsewhere = "Object.defineProperty(process, 'platform', { value: 'darwin', configurable: true });
const fs = require('fs'), read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => read(file === '/dev/stdin' ? 'nowhere' : file, ...rest);";
    let table = "[javascript]\nprogram.drivers.'other.cjs' = 'other.cjs'\nprogram.drivers.'shell.cjs' = 'built-in:shell.js'
program.run = ['{tool}', '-r', '{folder}/other.cjs', '-r', '{folder}/shell.cjs', '{source}']";
    // The timer keeps it from being forked.
    let program = format!(
        "const JUMPS = LIST; setImmediate(() => 0);
const line = require('fs').readFileSync(process.platform === 'linux' ? '/dev/stdin' : './input.txt', 'utf8');\n{COUNT}"
    );
    let files = [("s.js", &*program), ("other.cjs", elsewhere), ("t.toml", table)];
    check(&format!("{AS_A_PROGRAM} --languages t.toml"), &files).exits(0);
}
