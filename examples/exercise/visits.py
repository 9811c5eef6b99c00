JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]

n, k = map(int, input().split())
seen = {tuple(map(int, input().split()))}
for _ in range(k):
    for row, column in list(seen):
        for down, right in JUMPS:
            if 1 <= row + down <= n and 1 <= column + right <= n:
                seen.add((row + down, column + right))
print(len(seen))
