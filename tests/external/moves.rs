//! Games and engines, asked for a knight's moves among other pieces.

use crate::run::{Folder, ROOT, Ran, run};
use libtest_mimic::Trial;
use std::fs;

/// One square's cases are enough to show how a right function is called.
const FEW: &str = "--filter=-d4";

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::tests![
        an_engine_without_perft_is_refused: ["ethereal-chess"],
        an_engine_is_judged_only_if_it_follows_the_protocol: ["python3"],
        a_call_has_the_variables_of_moves: ["python3"],
        a_guess_at_the_pieces_gives_no_verdict: ["python3"],
        the_adapter_that_is_printed_leads_to_the_games_own_line: ["python3"],
        squares_off_the_board_are_named: ["gcc", "python3"],
        a_program_reads_a_fen_and_a_square: ["python3", "chess"],
    ];
    for engine in ["stockfish", "fairy-stockfish"] {
        let passes =
            move || drop(run(&format!("check moves --uci -- {engine}")).exits(0).prints("RIGHT, 666 passed"));
        trials.push(crate::test(format!("moves::{engine}"), &[engine], passes));
    }
    for (file, tool, input, code) in WRITTEN {
        let passes =
            move || drop(check(file, code, FEW).exits(0).prints(&format!("detected --input {input})")));
        trials.push(crate::test(format!("moves::{file}"), &[tool], passes));
    }
    trials
}

fn check(file: &str, code: &str, options: &str) -> Ran {
    Folder::with(file, code).run(&format!("check {file} {options}"))
}

fn example(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/examples/game/{name}")).unwrap()
}

/// Right functions, each with the convention that its source shows.
const WRITTEN: [(&str, &str, &str, &str); 7] = [
    ("records.py", "python3", "board,tuple,out,as=type:knight/color:white,objects,empty=null", "
def add_knight_moves(board, pos, moves):
    for r, c in [(r, c) for r in range(8) for c in range(8) if abs((r - pos[0]) * (c - pos[1])) == 2]:
        if board[r][c] is None or board[r][c].color != board[pos[0]][pos[1]].color:
            moves.append((r, c))"),
    ("columns.js", "node", "board,col,row,to-col,to-row,colour,transposed,as=wN,empty=--,sides=w/b", "
function canKnightMove(board, x1, y1, x2, y2, side) {
  const cell = board[x2][y2];
  return Math.abs((x1 - x2) * (y1 - y2)) === 2 && (cell === '--' || cell[0] !== side);
}"),
    ("bitboards.js", "node", "square,whites,blacks,white", "
function knightMoves(sq, white, black, isWhite) {
  const to = [...Array(64).keys()].filter((t) => Math.abs(((t >> 3) - (sq >> 3)) * (t % 8 - sq % 8)) === 2);
  return to.reduce((mask, t) => mask | (1n << BigInt(t)), 0n) & ~(isWhite ? white : black);
}"),
    ("signed.c", "gcc", "flat,square,out,0x88,as=2", "
int knight_moves(const int *board, int from, int *targets) {
    int steps[] = {14, 18, 31, 33, -14, -18, -31, -33}, count = 0;
    for (int i = 0; i < 8; i++)
        if (!((from + steps[i]) & 0x88) && board[from + steps[i]] * board[from] <= 0) targets[count++] = from + steps[i];
    return count;
}"),
    ("structs.cpp", "g++", "board,row,col,out", "#include <cctype>\n#include <vector>
struct Move { int from_row, from_col, to_row, to_col; };
void knightMoves(char board[8][8], int row, int col, std::vector<Move> &moves) {
    for (int r = 0; r < 8; r++)
        for (int c = 0; c < 8; c++)
            if ((r - row) * (r - row) + (c - col) * (c - col) == 5)
                if (board[r][c] == '.' || !isupper(board[r][c]) != !isupper(board[row][col])) moves.push_back({row, col, r, c});
}"),
    ("Names.java", "javac", "board,row,col,out,as=white_knight,empty=null", "
class Names {
    static String[] KINGS = {\"white_king\", \"black_king\"};
    static void knightMoves(String[][] board, int row, int col, List<int[]> moves) {
        for (int r = 0; r < 8; r++)
            for (int c = 0; c < 8; c++)
                if (Math.abs((r - row) * (c - col)) == 2)
                    if (board[r][c] == null || board[r][c].charAt(0) != board[row][col].charAt(0)) moves.add(new int[] {r, c});
    }
}"),
    ("occupied.rs", "rustc", "square,occupied,enemy", "
pub fn knight_targets(sq: i32, occupied: u64, enemies: u64) -> Vec<i32> {
    (0..64).filter(|to| ((to / 8 - sq / 8) * (to % 8 - sq % 8)).abs() == 2 && (!occupied | enemies) >> to & 1 == 1).collect()
}"),
];

fn an_engine_without_perft_is_refused() {
    run("check moves --uci -- ethereal-chess").refuses("answers `go perft 1` with a search");
}

fn an_engine_is_judged_only_if_it_follows_the_protocol() {
    let right = example("engine.py")
        .replace("== \".\"]", "in ([\".\", *\"pnbrq\"] if knight == \"N\" else [\".\", *\"PNBRQ\"])]");
    let uci = |code: &str| {
        Folder::with("e.py", code).run("check --uci --timeout 0.5 --filter=black-d4-1 -- python3 e.py")
    };
    uci(&right).exits(0);
    uci(&right.replace("f\"Nodes searched: {len(moves)}\"", "''")).exits(0);
    uci(&right.replace("words[2]", "'8/8/8/8/8/8/8/1N6'")).refuses("does not follow `position fen");
    uci(&right.replace("\"perft\"", "\"divide\"")).refuses("it lists no moves");
    uci(&right.replace("else \"n\"", "else sys.exit(3) if board[3, 3] == 'n' else 'n'"))
        .exits(1)
        .prints("exit status: 3");
}

fn a_call_has_the_variables_of_moves() {
    let code = "def f(s): return [t for t in range(64) if abs((t // 8 - s // 8) * (t % 8 - s % 8)) == 2]";
    for call in [
        "[t for t in f(square) if not own >> t & 1]",
        "[divmod(t, 8) for t in f(8 * row + col) if not (str.isupper if white else str.islower)(board[t // 8][t % 8])]",
        "sum(1 << t for t in f(knight.bit_length() - 1)) & (~occupied | enemy)",
    ] {
        check("t.py", code, &format!("{FEW} --call '{call}'")).exits(0).prints("(moves)");
    }
}

fn a_guess_at_the_pieces_gives_no_verdict() {
    let rules = example("rules.py");
    let with_test = |test: &str| rules.replace("(board[r][c] == \".\" or board[r][c].islower())", test);
    for (code, why) in [
        (rules.replace("0 <= r < 8 and 0 <= c < 8", "1 <= r <= 8 and 1 <= c <= 8"), "from 1"),
        // White's pieces are 1 to 6, and black's 7 to 12.
        (
            with_test("(not board[r][c] or (board[r][c] > 6) != (board[row][col] > 6))"),
            "does not show how a piece is written",
        ),
        (
            with_test("(board[r][c] == '.' or board[r][c].islower() == (turn == 0))") + "turn = 0\n",
            "may take its side from",
        ),
        (
            with_test("True")
                + "def legal(board, row, col):\n    return [m for m in knight_moves(board, row, col) if board[m[0]][m[1]].islower()]\n",
            "the function that calls it",
        ),
    ] {
        Folder::with("t.py", code).run("check moves t.py").exits(2).prints(why).prints("knight_adapter.py");
    }
}

fn the_adapter_that_is_printed_leads_to_the_games_own_line() {
    let folder = Folder::with("pieces.py", example("pieces.py"));
    let refusal = folder.run("check moves pieces.py").exits(2).prints("Knight.legal_moves").out;
    let adapter: String =
        refusal.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("      ")?))).collect();
    folder.write("knight_adapter.py", &adapter);
    folder.run("check knight_adapter.py").exits(2).prints("put the pieces of rows on your board here");

    let set_up = "pieces = {(r, c): Piece(rows[r][c].isupper(), (r, c)) for r in range(8) for c in range(8) if rows[r][c] != '.'}\n    \
                  knight = Knight(white, (row, col))  #";
    folder.write("knight_adapter.py", adapter.replace("raise", set_up));
    folder
        .run("check --suggest knight_adapter.py")
        .exits(1)
        .prints("pieces.py, line 10")
        .prints("colour != self.colour");
    assert_eq!(fs::read_to_string(folder.path("pieces.py")).unwrap(), example("pieces.py"));

    folder.write("pieces.py", example("pieces.py").replace("colour == self", "color != self"));
    folder.run("check knight_adapter.py").exits(1).prints("In pieces.py, line 10: AttributeError");
}

fn squares_off_the_board_are_named() {
    let code = example("rules.py").replace("0 <= r < 8 and 0 <= c", "r < 8 and c");
    let code = code.replace("islower()", "islower() != board[row][col].islower()");
    check("t.py", &code, "").exits(1).prints("(off-board, negative-index)");
    check(
        "t.c",
        &WRITTEN[3].3.replace("0x88", "0x08 /* 0x88 */").replace(
            "&& board[from + steps[i]] * board[from] <= 0",
            "&& board[(from + steps[i]) & 0x77] * board[from] <= 0",
        ),
        "",
    )
    .exits(1)
    .prints("(off-board, 0x88-test");
}

fn a_program_reads_a_fen_and_a_square() {
    let code = "import chess, sys\nfor line in sys.stdin:\n    fen, square = line.rsplit(None, 1)\n    \
                print(*[m.uci() for m in chess.Board(fen).legal_moves if m.uci()[:2] == square] or ['-'])";
    Folder::with("t.py", code)
        .run("check moves --stream --input fen,name -- python3 t.py")
        .exits(0)
        .prints("RIGHT, 666 passed");
}
