//! Conventions are found, and the options that are printed select them again.

use crate::run::Folder;
use libtest_mimic::Trial;

/// `safe(k)` counts for a list of (x, y), and `moves(x, y)` lists a knight's.
const HELPERS: &str = "\
safe=lambda k:sum(all((x-a)**2+(y-b)**2 not in(0,5)for a,b in k)for x in range(8)for y in range(8))
moves=lambda x,y:[(a,b)for a in range(8)for b in range(8)if abs((a-x)*(b-y))==2]
at=lambda cells,n=8:[(i%n,i//n)for i,c in enumerate(cells)if c]
";

/// The options, and a Python function that needs them.
const FUNCTIONS: [(&str, &str); 21] = [
    ("--input tuples,from-1,set", "lambda k:safe([(x-1,y-1)for x,y in k|k])"),
    ("--input indices,from-1", "lambda k:safe([divmod(i-1,8)for i in k])"),
    ("--input indices,stride-16", "lambda k:safe([divmod(i,16)for i in k])"),
    ("--input names", "lambda k:safe([(ord(a)-97,int(b)-1)for a,b in k])"),
    ("--input complex", "lambda k:safe([(z.real,z.imag)for z in k])"),
    ("--input lists", "lambda X,Y:safe([*zip(X,Y)])"),
    ("--input lists --pass curried", "lambda X:lambda Y:safe([*zip(X,Y)])"),
    ("--input flat,bools,inverted", "lambda b:safe(at(c is False for c in b))"),
    ("--input line,bytes --chars 'N*'", "lambda b:safe(at(c>70 for c in b))"),
    (
        "--input rows --pass items",
        "lambda a,b,c,d,e,f,g,h:safe(at(r>>x&1 for r in(a,b,c,d,e,f,g,h)for x in range(8)))",
    ),
    (
        "--input bitboard,signed",
        "lambda n:safe(at(c&1<<x for c in n.to_bytes(8,'little',signed=True)for x in range(8)))",
    ),
    (
        "--input grid --chars 'N*' --separator '<>'",
        "lambda s:safe(at(c=='N'for r in s.split('<>')[::-1]for c in r[:8]))",
    ),
    ("--input line --chars 'q?'", "lambda s:safe(at({'q':1,'?':0}[c]for c in s))"),
    ("--input matrix,then-size", "lambda b,n:safe(at(sum(b,[]),n))"),
    ("--input flat --answer printed", "lambda b:print(safe(at(b)))"),
    ("--input flat --answer last-number", "lambda b:print('Of 64,',safe(at(b)),'are safe.')"),
    (
        "--input bitboard --answer hex",
        "lambda n:'%x'%sum({1<<8*b+a for k in at(n>>i&1 for i in range(64))for a,b in moves(*k)})",
    ),
    ("--input square --answer mask", "lambda s:sum(1<<8*b+a for a,b in moves(s%8,s//8))"),
    (
        "--input square,name --answer squares",
        "lambda s:[chr(97+a)+str(b+1)for a,b in moves(ord(s[0])-97,int(s[1])-1)]",
    ),
    ("--input square,xy,from-1 --answer squares", "lambda x,y:[(a+1,b+1)for a,b in moves(x-1,y-1)]"),
    ("--input squarepair", "lambda s,t:(t%8,t//8)in moves(s%8,s//8)"),
];

/// The same for whole programs.
const PROGRAMS: [(&str, &str); 4] = [
    ("--input matrix,json", "import json\nprint(safe(at(sum(json.loads(input()),[]))))"),
    ("--input indices --pass words", "import sys\nprint(safe([divmod(int(i),8)for i in sys.argv[1:]]))"),
    (
        "--input squares,length-first",
        "print(safe([[*map(int,input().split())]for _ in range(int(input()))]))",
    ),
    (
        "--input line --chars 'N*' --pass counted",
        "for _ in range(int(input())):print(safe(at(c=='N'for c in input()[:64])))",
    ),
];

/// A folder in which `s.py` is `code`, with the helpers kept where they are not taken for solvers.
pub fn python(code: &str) -> Folder {
    let folder = Folder::with("s.py", format!("from helpers import*\n{code}\n"));
    folder.write("helpers.py", HELPERS);
    folder
}

pub fn trials() -> Vec<Trial> {
    let trial = |(options, code): (&'static str, &'static str)| {
        crate::test(format!("finds::{options}"), &["python3"], move || {
            let folder = python(code);
            folder
                .run("check s.py --filter essential")
                .exits(0)
                .prints("s.py: RIGHT, 28 passed (")
                .prints(&format!("detected {options})\n"));
            folder
                .run(&format!("check s.py --filter essential {options}"))
                .exits(0)
                .prints("s.py: RIGHT, 28 passed (")
                .prints(&format!("{options})\n"));
        })
    };
    FUNCTIONS.into_iter().chain(PROGRAMS).map(trial).collect()
}
