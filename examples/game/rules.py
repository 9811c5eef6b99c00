JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def knight_moves(board, row, col):
    moves = []
    for dr, dc in JUMPS:
        r, c = row + dr, col + dc
        if 0 <= r < 8 and 0 <= c < 8 and (board[r][c] == "." or board[r][c].islower()):
            moves.append((r, c))
    return moves
