"""A distance-map solver for contest-style input: W H A B, then the rows. It also works with --stream."""
import sys

words = iter(sys.stdin.read().split())
for width in words:
    width, height, a, b = int(width), int(next(words)), int(next(words)), int(next(words))
    grid = [next(words) for _ in range(height)]
    jumps = {(sx * p, sy * q) for p, q in ((a, b), (b, a)) for sx in (1, -1) for sy in (1, -1)}
    queue = [(x, y) for y in range(height) for x in range(width) if grid[y][x] == "N"]
    moves = dict.fromkeys(queue, 0)
    for x, y in queue:
        for to in ((x + dx, y + dy) for dx, dy in jumps):
            if 0 <= to[0] < width and 0 <= to[1] < height and grid[to[1]][to[0]] != "#" and to not in moves:
                moves[to] = moves[x, y] + 1
                queue.append(to)
    for y in range(height):
        print(*(moves.get((x, y), -1) for x in range(width)))
