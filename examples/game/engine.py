"""The smallest engine that can be checked through UCI. Only its knights move, and they forget to capture."""
import sys

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

for line in sys.stdin:
    words = line.split()
    if words == ["uci"]:
        print("uciok", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[:2] == ["position", "fen"]:
        rows = ["".join("." * int(c) if c.isdigit() else c for c in row) for row in words[2].split("/")]
        board = {(x, 7 - y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        knight = "N" if words[3] == "w" else "n"
    elif words == ["go", "perft", "1"]:
        moves = [(x, y, x + dx, y + dy) for (x, y), cell in board.items() if cell == knight for dx, dy in JUMPS]
        moves = [move for move in moves if board.get(move[2:]) == "."]
        for x, y, to_x, to_y in moves:
            print(f"{'abcdefgh'[x]}{y + 1}{'abcdefgh'[to_x]}{to_y + 1}: 1")
        print(f"Nodes searched: {len(moves)}", flush=True)
