//! Files of chess engines, checked where they stand. The right attacks in them come from the definition of a move.

use crate::run::{Folder, Ran};
use libtest_mimic::Trial;
use std::fs;
use std::path::Path;

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        initialisers_run_once_and_in_the_programs_order: ["gcc"],
        lists_that_are_padded_with_zeros_are_not_wrong: ["python3"],
        a_table_that_only_main_can_fill_gets_no_verdict: ["gcc"],
        pythons_initialisers_run_only_if_loading_did_not_run_them: ["python3"],
        a_python_package_is_found_and_left_as_it_was: ["python3"],
        a_rust_crate_is_built_without_its_dependencies: ["rustc"],
        a_java_package_is_found: ["javac"],
        headers_are_found_and_only_the_solver_must_link: ["gcc"],
        a_program_is_built_with_the_rest_of_its_project: ["gcc", "javac"],
        only_the_solver_needs_its_libraries: ["gcc", "javac"],
        a_file_of_too_many_functions_is_refused_but_can_be_called: ["gcc"],
        each_leaper_has_its_own_entry: ["gcc"],
        a_pawns_origin_and_colour_come_from_the_source: ["python3"],
        each_colour_of_pawn_has_its_own_verdict: ["python3", "gcc"],
        a_king_that_attacks_its_own_square_is_wrong: ["python3"],
        a_wrong_file_mask_is_named_for_any_leaper: ["python3"],
        sliders_and_boards_are_refused_with_a_way_forward: ["python3"],
    ];
    for (file, tool, table, code) in TABLES {
        let test = move || a_table_is_an_entry(file, table, code);
        trials.push(crate::test(format!("a_table_is_an_entry::{file}"), &[tool], test));
    }
    trials
}

/// A knight's attacks, in each language.
const HOPS: [(&[&str], &str); 5] = [
    (
        &["c", "h", "hpp"],
        "typedef unsigned long long U64;\n\
         static U64 hops(int a) { U64 m = 0; for (int b = 0; b < 64; b++) { int p = (a/8 - b/8) * (a%8 - b%8); if (p*p == 4) m |= 1ULL << b; } return m; }",
    ),
    (
        &["rs"],
        "fn hops(a: i32) -> u64 { (0..64).filter(|b| ((a/8 - b/8) * (a%8 - b%8)).abs() == 2).map(|b| 1 << b).sum() }",
    ),
    (
        &["py"],
        "def hops(a):\n    return sum(1 << b for b in range(64) if abs((a//8 - b//8) * (a%8 - b%8)) == 2)",
    ),
    (
        &["js"],
        "function hops(a) { let m = 0n; for (let b = 0; b < 64; b++) if (Math.abs(((a>>3) - (b>>3)) * (a%8 - b%8)) == 2) m |= 1n << BigInt(b); return m }",
    ),
    (
        &["java"],
        "static long hops(int a) { long m = 0; for (int b = 0; b < 64; b++) if (Math.abs((a/8 - b/8) * (a%8 - b%8)) == 2) m |= 1L << b; return m; }",
    ),
];

/// A file, its tool, its table and its code. `FILLED` stands for the number of squares whose attacks it fills in.
const TABLES: [(&str, &str, &str, &str); 12] = [
    (
        "member.hpp",
        "g++",
        "knight_attacks",
        "HOPS class Tables { U64 knight[64]; public: void init() { for (int s = 0; s < FILLED; s++) knight[s] ^= hops(s); }\n\
         U64 knight_attacks(int s) const { return knight[s]; } };",
    ),
    (
        "member.rs",
        "rustc",
        "knight_attacks",
        "HOPS struct Moves(Vec<Tables>); static KING: std::sync::OnceLock<[u64; 64]> = std::sync::OnceLock::new();\n\
         struct Tables { knight: Vec<u64> } impl Tables { fn knight_attacks(&self, s: usize) -> u64 { self.knight[s] }\n\
         fn new() -> Self { Self { knight: (0..64).map(|s| if s < FILLED { hops(s) } else { 0 }).collect() } } }",
    ),
    ("knight.py", "python3", "TABLE", "HOPS\nTABLE = [hops(s) for s in range(FILLED)]"),
    (
        "filled.h",
        "g++",
        "knight_attacks",
        "HOPS U64 knight_attacks[64]; void init() { for (int s = 0; s < FILLED; s++) knight_attacks[s] = hops(s); }",
    ),
    (
        "ended.c",
        "gcc",
        "knight_targets",
        "HOPS int knight_targets[64][9]; void build_tables() { for (int s = 0; s < 64; s++) { int *to = knight_targets[s];\n\
         for (int b = 0; b < 64; b++) if (s < FILLED && hops(s) >> b & 1) *to++ = b; knight_targets[s][to - knight_targets[s]] = -1; } }",
    ),
    (
        "counted.c",
        "gcc",
        "knight_to",
        "HOPS int knight_to[64][8], knight_count[64]; void init() { for (int s = 0; s < FILLED; s++)\n\
         for (int b = 0; b < 64; b++) if (hops(s) >> b & 1) knight_to[s][knight_count[s]++] = b; }",
    ),
    (
        "constant.hpp",
        "g++",
        "kKnight_moves",
        "#include <array>\nHOPS namespace chess { const auto kKnight_moves = [] { std::array<U64, 64> t{};\n\
         for (int s = 0; s < FILLED; s++) t[s] = hops(s); return t; }(); }",
    ),
    (
        "made.rs",
        "rustc",
        "knight_masks",
        "HOPS pub fn knight_masks() -> [u64; 64] { std::array::from_fn(|s| if s < FILLED { hops(s as i32) } else { 0 }) }",
    ),
    (
        "lists.py",
        "python3",
        "KNIGHT",
        "HOPS\nKNIGHT = [[b for b in range(64) if s < FILLED and hops(s) >> b & 1] for s in range(64)]",
    ),
    (
        "made.py",
        "python3",
        "knight_table",
        "HOPS\ndef knight_table():\n    return [hops(s) * (s < FILLED) for s in range(64)]",
    ),
    (
        "filled.js",
        "node",
        "knightAttacks",
        "HOPS\nconst knightAttacks = new BigUint64Array(64);\nfunction init() { for (let s = 0; s < FILLED; s++) knightAttacks[s] ^= hops(s) }",
    ),
    (
        "Tables.java",
        "javac",
        "KNIGHT_ATTACKS",
        "class Tables { HOPS static long[] KNIGHT_ATTACKS = new long[64]; static { init(); }\n\
         static void init() { for (int s = 0; s < FILLED; s++) KNIGHT_ATTACKS[s] ^= hops(s); } }",
    ),
];

/// A folder with these files, in which `HOPS` stands for that function.
fn project(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, code) in files {
        let is_its = |(extensions, _): &&(&[&str], &str)| {
            extensions.iter().any(|it| name.ends_with(&format!(".{it}")))
        };
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, code.replace("HOPS", HOPS.iter().find(is_its).map_or("", |it| it.1)));
    }
    folder
}

fn check(file: &str, code: &str, options: &str) -> Ran {
    project(&[(file, code)]).run(&format!("check {file} {options}"))
}

fn count_files(folder: &Path) -> usize {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { 1 + count_files(&path) } else { 1 }).sum()
}

/// The function that makes the table is right either way, so it must not be what is checked.
fn a_table_is_an_entry(file: &str, table: &str, code: &str) {
    let report = check(file, &code.replace("FILLED", "63"), "--report json").exits(1).json();
    let solver = &report["solvers"][0];
    assert_eq!(
        (&solver["entry"], &solver["passed"], &solver["failed"]),
        (&table.into(), &63.into(), &1.into())
    );
}

const TWO_TABLES: &str = "HOPS U64 bit[64], knight_attacks[64];\n\
    void init_knights() { for (int s = 0; s < 4096; s++) if (hops(s / 64) >> s % 64 & 1) knight_attacks[s / 64] ^= bit[s % 64]; }\n";
const INIT_BITS: &str = "void init_bits() { for (int s = 0; s < 64; s++) bit[s] = 1ULL << s; }\n";

fn initialisers_run_once_and_in_the_programs_order() {
    let with = |more: &str| check("t.c", &[TWO_TABLES, INIT_BITS, more].concat(), "");
    with("").exits(0).prints("table knight_attacks; after init_bits(), init_knights();");
    with("void init() { init_bits(); init_knights(); }").exits(0).prints("; after init();");
    with("int main() { init_knights(); init_bits(); }").exits(1).prints("still empty");
}

fn lists_that_are_padded_with_zeros_are_not_wrong() {
    let code =
        "HOPS\nKNIGHT = [([b for b in range(64) if hops(s) >> b & 1] + [FILLER] * 8)[:8] for s in range(64)]";
    check("t.py", &code.replace("FILLER", "0"), "").exits(2);
    check("t.py", &code.replace("FILLER", "64"), "").exits(0).prints("--answer padded");
}

fn a_table_that_only_main_can_fill_gets_no_verdict() {
    let main = "int main() { for (int s = 0; s < 64; s++) bit[s] = 1ULL << s; init_knights(); }";
    let ran = check("t.c", &[TWO_TABLES, main].concat(), "--name knight_attacks");
    ran.exits(2).prints("no initialiser that was called fills bit");
}

fn pythons_initialisers_run_only_if_loading_did_not_run_them() {
    let code =
        "HOPS\nKNIGHT = [0] * 64\ndef init():\n    for s in range(64):\n        KNIGHT[s] ^= hops(s)\n";
    check("t.py", &format!("{code}if __name__ == '__main__':\n    init()"), "")
        .exits(0)
        .prints("after init()");
    assert!(!check("t.py", &format!("{code}init()"), "").exits(0).out.contains("after init()"));
}

fn a_python_package_is_found_and_left_as_it_was() {
    let folder = project(&[
        ("src/game/__init__.py", ""),
        ("src/game/rules.py", "HOPS"),
        ("src/game/moves/__init__.py", ""),
        ("src/game/moves/absolute.py", "from game.rules import hops\ndef knight_attacks(s): return hops(s)"),
        ("src/game/moves/relative.py", "from ..rules import hops\ndef knight_attacks(s): return hops(s)"),
        ("src/loose/deep/knight.py", "from game.rules import hops\ndef knight_attacks(s): return hops(s)"),
    ]);
    let before = count_files(&folder.path(""));
    folder
        .run("check src/game/moves/absolute.py src/game/moves/relative.py src/loose/deep/knight.py")
        .exits(0);
    assert_eq!(count_files(&folder.path("")), before);
}

fn a_rust_crate_is_built_without_its_dependencies() {
    let folder = project(&[
        ("Cargo.toml", "[package]\nname = 'game'\nedition = '2021'\n[dependencies]\nserde = '1'"),
        ("src/lib.rs", "mod moves;\nmod types;"),
        (
            "src/types.rs",
            "#[derive(Clone, serde::Serialize)]\npub struct Mask { bits: u64 }\npub struct Square(pub u8);\n\
             impl Mask { pub fn of(bits: u64) -> Self { Self { bits } } fn json(&self) { serde::json(self) } }",
        ),
        ("src/moves/mod.rs", "mod knight;\nmod needy;"),
        (
            "src/moves/knight.rs",
            "use crate::types::{Mask, Square};\nHOPS\nfn knight_attacks(s: Square) -> Mask { Mask::of(hops(s.0.into())) }",
        ),
        ("src/moves/needy.rs", "use serde::hops;\nfn knight_attacks(s: i32) -> u64 { hops(s) }"),
    ]);
    let before = count_files(&folder.path(""));
    folder.run("check src/moves/knight.rs").exits(0).prints("function knight_attacks");
    folder.run("check src/moves/needy.rs").exits(2).prints("without its dependencies");
    assert_eq!(count_files(&folder.path("")), before);
}

fn a_java_package_is_found() {
    let attacks =
        "package a.b;\nclass Attacks { static long knightAttacks(int s) { return Rules.hops(s); } }";
    let folder =
        project(&[("a/b/Rules.java", "package a.b;\nclass Rules { HOPS }"), ("a/b/Attacks.java", attacks)]);
    folder.run("check a/b/Attacks.java").exits(0);
    assert_eq!(count_files(&folder.path("a/b")), 2);
}

fn headers_are_found_and_only_the_solver_must_link() {
    let folder = project(&[
        ("include/game/rules.h", "HOPS extern U64 bit[64]; void init_bits(); void record(int);"),
        ("src/bits.c", &format!("#include <game/rules.h>\nU64 bit[64]; {INIT_BITS}")),
        (
            "src/alone.c",
            "#include <game/rules.h>\nU64 knight_attacks(int s) { return hops(s); }\nvoid emit(int s) { record(knight_attacks(s)); }",
        ),
        ("src/needy.c", "#include \"game/rules.h\"\nU64 knight_attacks(int s) { return hops(s) * bit[0]; }"),
    ]);
    folder.run("check src/alone.c").exits(0).prints("function knight_attacks").prints("Not checked: emit.");
    folder.run("check src/needy.c").exits(0).prints("after init_bits()");
    folder.write("src/knight.h", "U64 knight_attacks(int s) { return hops(s); }");
    folder.write("src/main.c", "#include \"../include/game/rules.h\"\n#include \"knight.h\"\nint main() {}");
    folder.run("check src/knight.h").exits(0);
    // With no header in common, the other source may be someone else's.
    folder.write("src/bits.c", format!("typedef unsigned long long U64; U64 bit[64]; {INIT_BITS}"));
    folder.run("check src/needy.c").exits(2).prints("bit is used").prints("add --build-arg src/bits.c");
    folder.run("check src/needy.c --build-arg src/bits.c").exits(0).prints("after init_bits()");
}

fn a_program_is_built_with_the_rest_of_its_project() {
    let c = "#include <stdio.h>\n#include \"rules.h\"\nint main() { int s; scanf(\"%d\", &s); printf(\"%llu\", attacks(s)); }";
    let java = "package app;\nclass Main { public static void main(String[] a) { \
                System.out.println(chess.Rules.attacks(new java.util.Scanner(System.in).nextInt())); } }";
    let folder = project(&[
        ("main.c", c),
        ("rules.h", "unsigned long long attacks(int);"),
        ("rules.c", "#include \"rules.h\"\nHOPS U64 attacks(int s) { return hops(s); }"),
        ("app/Main.java", java),
        (
            "chess/Rules.java",
            "package chess;\npublic class Rules { HOPS public static long attacks(int s) { return hops(s); } }",
        ),
    ]);
    folder.run("check main.c app/Main.java --input square --answer mask").exits(0);
}

fn only_the_solver_needs_its_libraries() {
    let c = "#include <absent/gui.h>\nHOPS\nGuiWindow *window;\nU64 one = 0;\n\
             void start(GuiScreen *screen) { one = 1; }\n\
             U64 knight_attacks(int s) { return hops(s) * FACTOR; }";
    let java = "import absent.gui.*;\n@Getter\nclass T {\nHOPS\nWindow window;\nstatic long one;\n\
                static void start(Screen screen) { one = 1; }\n\
                static long knightAttacks(int s) { return hops(s) * FACTOR; }\n}";
    for (file, code) in [("t.c", c), ("T.java", java)] {
        check(file, &code.replace("FACTOR", "1"), "").exits(0);
        check(file, &code.replace("FACTOR", "one"), "").exits(2).prints("absent");
    }
}

fn a_file_of_too_many_functions_is_refused_but_can_be_called() {
    let many: String = (0..1000).map(|at| format!("int f{at}(int x) {{ return x; }}\n")).collect();
    check("t.c", &format!("HOPS\n{many}"), "").exits(2).prints("1,001 functions, and the limit is 1,000");
    check("t.c", &format!("HOPS\n{many}"), "--call 'hops(square)'").exits(0);
}

fn each_leaper_has_its_own_entry() {
    let code = "HOPS U64 knight_attacks(int s) { return hops(s); }\n\
        U64 king_attacks(int s) { U64 b = 1ULL << s, h = (b >> 1 & 0x7f7f7f7f7f7f7f7f) | b << 1; return h | (h | b) << 8 | (h | b) >> 8; }\n\
        U64 rook_attacks(int s, U64 blockers) { return 0; }\n\
        int is_threatened(int s) { return knight_attacks(s) || king_attacks(s); }";
    let ran =
        check("t.c", code, "").exits(1).prints("function king_attacks").prints("Sliders are out of scope.");
    ran.prints("Also checked, and right: knight_attacks.");
    check("t.c", code, "--piece knight").exits(0).prints("For those, use --piece king.");
    let ran =
        check("t.c", code, "--piece king").exits(1).prints("function king_attacks").prints("(file-wrap)");
    ran.prints("wrong for (1,-1), (1,0) and (1,1): the jump wraps round the side of the board from file h.");
    check("t.c", code, "--piece pawn").exits(2);
}

fn a_pawns_origin_and_colour_come_from_the_source() {
    // White's attacks go to the lower numbers.
    let function = "def pawn_attacks(colour, s):\n    row = s // 8 + (-1 if colour == WHITE else 1)\n    \
                    return sum(1 << b for b in range(64) if b // 8 == row and abs(b % 8 - s % 8) == 1)";
    let pawn = |above: &str, options: &str| {
        check("t.py", &format!("{above}\n{function}"), &format!("--piece pawn {options}"))
    };
    pawn("WHITE, BLACK = 0, 1", "").exits(1).prints("(upside-down)").prints("If it is a8, add --origin a8.");
    pawn("BLACK, WHITE = 0, 1", "").exits(1).prints("(upside-down)");
    pawn("WHITE = 1", "--origin a1 --input square --call 'pawn_attacks(WHITE, square)'").exits(1);
    pawn("WHITE = 'w'", "--origin a8").exits(0);
    pawn("WHITE = 1\nA8, B8, C8, D8, E8 = range(5)", "").exits(0).prints("--origin a8");
    // A file that was not read may say that a8 is first.
    let folder =
        project(&[("sides.py", "WHITE = 0"), ("t.py", &format!("from sides import WHITE\n{function}"))]);
    folder.run("check --piece pawn t.py").exits(2).prints("--origin a8");
}

fn each_colour_of_pawn_has_its_own_verdict() {
    let python = "WHITE, BLACK = 1, -1\ndef pawn_attacks(s, side):\n    row = s // 8 + (1 if side == WHITE else STEP)\n    \
                  return sum(1 << b for b in range(64) if b // 8 == row and abs(b % 8 - s % 8) == 1)";
    let beside = "typedef unsigned long long U64;\n\
                  static U64 beside(int s, int step) { U64 m = 0; for (int b = 0; b < 64; b++)\n\
                  if (b / 8 == s / 8 + step && (b % 8 - s % 8) * (b % 8 - s % 8) == 1) m |= 1ULL << b; return m; }\n";
    let one_table = "enum { WHITE, BLACK };\nU64 pawn_attacks[2][64];\n\
                     void init(void) { for (int s = 0; s < 64; s++) { pawn_attacks[WHITE][s] = beside(s, 1); pawn_attacks[BLACK][s] = beside(s, STEP); } }";
    let two_tables = "U64 white_pawn_attacks[64], black_pawn_attacks[64];\n\
                      void init(void) { for (int s = 0; s < 64; s++) { white_pawn_attacks[s] = beside(s, 1); black_pawn_attacks[s] = beside(s, STEP); } }";
    for (file, code) in [
        ("t.py", python.into()),
        ("t.c", [beside, one_table].concat()),
        ("t.c", [beside, two_tables].concat()),
    ] {
        let [right, backwards] = ["-1", "1"].map(|step| code.replace("STEP", step));
        check(file, &backwards, "--piece pawn").exits(0).prints("use --piece black-pawn");
        check(file, &backwards, "--piece black-pawn").exits(1).prints("(upside-down)");
        check(file, &right, "--piece black-pawn").exits(0).prints("use --piece pawn");
    }
}

fn a_king_that_attacks_its_own_square_is_wrong() {
    let code = "def king_attacks(s):\n    \
                return sum(1 << b for b in range(64) if abs(b // 8 - s // 8) < 2 and abs(b % 8 - s % 8) < 2)";
    check("t.py", code, "--piece king").exits(1).prints("(own-square)");
}

fn a_wrong_file_mask_is_named_for_any_leaper() {
    let camel = |is_made: &str| {
        let jumps = "[(a, b) for a in (-3, -1, 1, 3) for b in (-3, -1, 1, 3) if abs(a) != abs(b)]";
        let code = format!(
            "def camel_attacks(s):\n    x = s % 8\n    \
             return sum({{1 << s + a + 8 * b for a, b in {jumps} if 0 <= s + a + 8 * b < 64 and ({is_made})}})"
        );
        check("t.py", &code, "--piece camel").exits(1)
    };
    camel("x < 6 if a == 3 else 0 <= x + a < 8")
        .prints("(3,-1) and (3,1): the jump wraps round the side of the board from file f.");
    camel("x > 1 if a == -1 else 0 <= x + a < 8").prints("(wide-mask)").prints("is cut off from file b.");
    camel("x > 2 if a == 3 else 0 <= x + a < 8").prints("(mirrored-masks)");
}

fn sliders_and_boards_are_refused_with_a_way_forward() {
    let board = "class Board:\n    def __init__(self, pieces):\n        self.pieces = pieces\n\
                 def knight_moves(board, s):\n    return [b for b in range(64) if board.pieces[b] != 'white']";
    check("t.py", "def rook_attacks(s, blockers):\n    return blockers", "")
        .exits(2)
        .prints("are out of scope");
    check("t.py", board, "").exits(2).prints("return knight_moves(board, s)").prints("adapter");
    check("t.py", "", "--piece rook").refuses("only leapers are supported");
}
