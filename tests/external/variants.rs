//! External solvers of safe squares for other pieces and sizes.

use crate::run::Folder;
use libtest_mimic::Trial;
use serde_json::json;

pub fn trials() -> Vec<Trial> {
    crate::tests![
        a_variants_convention_is_found: ["python3"],
        a_variants_typo_is_shrunk_diagnosed_and_saved: ["python3"],
        a_mirrored_reading_passes_and_is_said: ["python3"],
    ]
}

/// A function of rows, whose `jumps` are in columns and rows, as the rows are listed.
fn by_rows(jumps: &str) -> String {
    format!(
        "def f(g):\n c={{(x+a,y+b) for y,r in enumerate(g) for x,v in enumerate(r) if v=='N' for a,b in [(0,0),{jumps}]}}\n return sum((x,y) not in c for y,r in enumerate(g) for x in range(len(r)))"
    )
}

const CAMEL: &str = "(1,3),(3,1),(-1,3),(-3,1),(1,-3),(3,-1),(-1,-3),(-3,-1)";

fn a_variants_convention_is_found() {
    for (size, source) in [
        ("10x10", by_rows(CAMEL)),
        ("7x9", "lambda k,w,h:sum(all(abs((x-a)*(y-b))!=3 and(x,y)!=(a,b)for a,b in k)for x in range(w)for y in range(h))".into()),
        ("6x6", "lambda k,n:sum(all(abs((i%n-j%n)*(i//n-j//n))!=3 and i!=j for j in k)for i in range(n*n))".into()),
        ("9x5", "lambda m:sum(all(abs((i%9-j%9)*(i//9-j//9))!=3 and i!=j for j in range(45)if m>>j&1)for i in range(45))".into()),
    ] {
        Folder::with("s.py", source).run(&format!("check --piece camel --size {size} s.py")).exits(0).prints("detected");
    }
}

fn a_variants_typo_is_shrunk_diagnosed_and_saved() {
    let folder = Folder::with("s.py", by_rows(&CAMEL.replace("(-3,1)", "(-2,1)")));
    let report =
        folder.run("check --piece camel --size 10x9 s.py --report json").exits(1).json()["solvers"][0].take();
    assert_eq!(report["smallest"]["input"]["grid"].to_string().matches('N').count(), 1);
    let diagnosis = &report["diagnosis"];
    assert_eq!(
        (&diagnosis["missing_jumps"], &diagnosis["extra_jumps"]),
        (&json!([[-3, -1]]), &json!([[-2, -1]]))
    );
    folder.write("camel.py", by_rows(CAMEL));
    folder.run("check --piece zebra --size 9x9 camel.py").exits(1).prints("It moves as a (1,3) leaper.");
    for file in ["found.json", "found.txt"] {
        folder.run(&format!("fuzz --piece camel --size 10x9 s.py --seed 1 --save {file}")).exits(1);
        folder.run(&format!("check --piece camel --size 10x9 --cases {file}")).exits(0).prints("1 passed");
    }
}

fn a_mirrored_reading_passes_and_is_said() {
    let check = |jumps: &str, options: &str| {
        Folder::with("s.py", by_rows(jumps)).run(&format!("check --piece fN --size 7x6 s.py {options}"))
    };
    assert!(!check("(1,-2),(-1,-2)", "").exits(0).out.contains("mirrored"));
    check("(1,2),(-1,2)", "").exits(0).prints("mirrored top to bottom").prints("--origin a8");
    check("(1,2),(-1,2)", "--input json --origin a1").exits(1).prints("upside-down");
}
