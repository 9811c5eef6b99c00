JUMPS = [(a, b) for a in range(-3, 4) for b in range(-3, 4) if abs(a * b) == 3]

for _ in range(int(input())):
    width, height = map(int, input().split())
    x, y, *target = map(int, input().split())
    level, seen, moves = {(x, y)}, set(), 0
    while level and tuple(target) not in level:
        seen |= level
        level = {(x + a, y + b) for x, y in level for a, b in JUMPS}
        level = {(x, y) for x, y in level - seen if 1 <= x <= width and 1 <= y <= height}
        moves += 1
    print(f"{moves} moves" if level else "impossible")
