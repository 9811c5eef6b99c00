from collections import deque

dx = [2, 1, -1, -2, -2, -1, 1, 2]
dy = [1, 2, 2, 1, -1, -2, -2, -2]

for _ in range(int(input())):
    n = int(input())
    start = tuple(map(int, input().split()))
    goal = tuple(map(int, input().split()))
    moves = {start: 0}
    queue = deque([start])
    while queue and goal not in moves:
        x, y = queue.popleft()
        for i in range(8):
            to = (x + dx[i], y + dy[i])
            if 0 <= to[0] < n and 0 <= to[1] < n and to not in moves:
                moves[to] = moves[x, y] + 1
                queue.append(to)
    print(moves.get(goal, -1))
