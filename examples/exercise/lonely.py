def lonely(rows):
    """How many knights does no other knight defend?"""
    knights = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "N"]
    return sum(all(abs(r - a) * abs(c - b) != 2 for a, b in knights) for r, c in knights)
