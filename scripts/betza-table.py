#!/usr/bin/env python3
"""Prints tests/fixtures/betza.txt: the jumps that Fairy-Stockfish gives each piece. Needs pyffish."""
import pyffish

ATOMS = "WFDNAHCZGK"
PREFIXES = ["", *"fblrsv", *"ff bb ll rr ss vv fl fr bl br lf rf lb rb fs bs lv rv fh bh lh rh".split()]
PREFIXES += "fb lr sf vr ffbs frbl fhbb fsb".split()
COMPOUNDS = "WF NW fFfsC fFfsZ fWbF fhNbK".split()


def jumps(number: int, betza: str) -> list[tuple[int, int]]:
    name = f"probe{number}"
    pyffish.load_variant_config(f"[{name}]\npawn = -\nking = -\ncastling = false\ncustomPiece1 = x:{betza}\nstartFen = 8/8/8/8/3X4/8/8/8 w - - 0 1\n")
    moves = pyffish.legal_moves(name, pyffish.start_fen(name), [])
    return sorted((ord(move[2]) - ord("d"), int(move[3]) - 4) for move in moves)


print(f"# Made by scripts/betza-table.py with pyffish {'.'.join(map(str, pyffish.version()))}: a piece, then its jumps.")
for number, betza in enumerate([prefix + atom for atom in ATOMS for prefix in PREFIXES] + COMPOUNDS):
    print(betza, *(f"{dx},{dy}" for dx, dy in jumps(number, betza)))
