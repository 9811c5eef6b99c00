//! External solvers of distance-map and reach.

use crate::run::{Folder, ROOT, run};
use libtest_mimic::Trial;

pub fn trials() -> Vec<Trial> {
    crate::tests![
        a_contest_search_is_checked_on_what_its_format_can_say: ["python3"],
        a_function_gets_a_board_as_a_record: ["python3"],
        reach_functions_get_their_numbers: ["python3", "node", "ruby", "perl"],
    ]
}

fn a_contest_search_is_checked_on_what_its_format_can_say() {
    let report =
        run("check distance-map --report json --stream -- python3 @examples/solvers/bfs.py").exits(0).json();
    assert!(report["passed"].as_u64() > Some(80) && report["skipped"].as_u64() > Some(0));
    run("fuzz distance-map --runs 300 --stream -- python3 @examples/solvers/bfs.py")
        .exits(0)
        .prints("RIGHT, 300 passed (");
    let source = std::fs::read_to_string(format!("{ROOT}/examples/solvers/bfs.py")).unwrap();
    let folder = Folder::with("s.py", source.replace("== \"N\"]", "== \"N\"][:1]"));
    folder.run("check distance-map --stream -- python3 s.py").exits(1).prints("first-start");
    folder.run("check distance-map --only one-start --stream -- python3 s.py").exits(0);
    folder.run("fuzz distance-map --only one-start --runs 200 --stream -- python3 s.py").exits(0);
}

fn a_function_gets_a_board_as_a_record() {
    let source = "def f(case):
 g=case['grid'];d=[[0 if c=='N' else -1 for c in r] for r in g];q=[(x,y) for y,r in enumerate(g) for x,c in enumerate(r) if c=='N']
 for x,y in q:
  for a,b in case['moves']:
   if 0<=x+a<len(g[0]) and 0<=y-b<len(g) and g[y-b][x+a]=='.' and d[y-b][x+a]<0: d[y-b][x+a]=d[y][x]+1;q+=[(x+a,y-b)]
 return d";
    Folder::with("s.py", source)
        .run("check distance-map --function s.py")
        .exits(0)
        .prints("detected --input json")
        .prints(" passed (distance-map)");
    Folder::with("s.py", source.replace("y-b", "y+b"))
        .run("check distance-map --function s.py")
        .exits(1)
        .prints("upside-down");
}

fn reach_functions_get_their_numbers() {
    for (file, source, options) in [
        ("s.py", "lambda x,y:y if abs(x)<=3*y and(x+y)%2==0 else-1", "--piece major --input text"),
        ("s.py", "lambda s:sum(abs(int(t))for t in s.split())", "--piece wazir"),
        ("s.py", "class Solution:\n def moves(self,x,y):return abs(x)+abs(y)", "--piece wazir"),
        ("s.py", "class Solution:\n @staticmethod\n def moves(x,y):return abs(x)+abs(y)", "--piece wazir"),
        ("s.py", "import functools\n@functools.cache\ndef f(x,y):return abs(x)+abs(y)", "--piece wazir"),
        ("s.js", "(x,y)=>(x<0n?-x:x)+(y<0n?-y:y)", "--piece wazir"),
        (
            "s.js",
            "c=>Math.abs(c.target[0]-c.start[0])+Math.abs(c.target[1]-c.start[1])",
            "--piece wazir --only near,plane",
        ),
        ("s.rb", "->x,y{x.abs+y.abs}", "--piece wazir"),
        ("s.pl", "sub{abs($_[0])+abs$_[1]}", "--piece wazir --input text"),
    ] {
        let folder = Folder::with(file, source);
        folder.run(&format!("check reach {options} --function {file}")).exits(0);
        folder
            .run(&format!("fuzz reach {options} --runs 200 --function {file}"))
            .exits(0)
            .prints("200 passed");
    }
    Folder::with("s.js", "(x,y)=>Math.abs(x)+Math.abs(y)")
        .run("check reach --piece wazir --function s.js")
        .exits(0)
        .prints("--input text,plain")
        .prints("not exact past 2^48");
}
