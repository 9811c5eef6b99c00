from pieces import Knight, Piece


def knight_moves(fen, square):
    rows = ["".join("." * int(c) if c.isdigit() else c for c in row) for row in fen.split()[0].split("/")]
    row, col, white = 8 - int(square[1]), "abcdefgh".index(square[0]), fen.split()[1] == "w"
    pieces = {(r, c): Piece(rows[r][c].isupper(), (r, c)) for r in range(8) for c in range(8) if rows[r][c] != "."}
    return Knight(white, (row, col)).legal_moves(pieces)
