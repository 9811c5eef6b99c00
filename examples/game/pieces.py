class Piece:
    def __init__(self, colour, place):
        self.colour, self.place = colour, place


class Knight(Piece):
    def legal_moves(self, pieces):
        row, col = self.place
        for to in [(r, c) for r in range(8) for c in range(8) if abs((r - row) * (c - col)) == 2]:
            if to not in pieces or pieces[to].colour == self.colour:
                yield to
